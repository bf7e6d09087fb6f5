"""Work on blocks of rows on several cores. The result never depends on their number."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

R = TypeVar("R")
BLOCK_CELLS = 2**17  # of float64, which stay in a core's cache together
_in_use = Lock()  # BLAS has one thread count per process, so one caller may set it


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def cores() -> Iterator[int]:
    """Take over the cores of NumPy's matrix products, and return how many they are.

    So ``OMP_NUM_THREADS`` limits our threads too. A second caller gets one core.
    """
    if not _in_use.acquire(blocking=False):
        yield 1
        return
    try:
        count = min([8, *(pool["num_threads"] for pool in _blas().info())])
        with _blas().limit(limits=1):
            yield count if _blas().lib_controllers else 1
    finally:
        _in_use.release()


def in_parallel(work: Callable[[Any], R], items: Iterable[Any]) -> Iterator[R]:
    """Yield ``work(item)`` for each item in order, computed on threads."""
    with cores() as count, ThreadPoolExecutor(count) as pool:
        yield from (pool.map if count > 1 else map)(work, items)


def blocks(stop: int, size: int, start: int = 0) -> list[slice]:
    """Cut ``range(start, stop)`` into slices of at most `size` items."""
    return [slice(i, min(i + size, stop)) for i in range(start, stop, size)]


def map_blocks(work: Callable[[slice], R], rows: int, columns: int) -> list[R]:
    """Work on a matrix of this shape a few rows at a time, and list the results."""
    parts = blocks(rows, max(BLOCK_CELLS // columns, 32))
    return list((in_parallel if len(parts) > 2 else map)(work, parts))


def map_and_join(work: Callable[[slice], Any], rows: int, columns: int) -> Any:
    """Do as `map_blocks`, and join the blocks' tuples of arrays into one tuple."""
    results = map_blocks(work, rows, columns) or [work(slice(0))]
    return tuple(map(np.concatenate, zip(*results, strict=True)))
