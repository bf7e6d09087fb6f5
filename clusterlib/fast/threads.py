"""Work on blocks of rows on several cores. The result never depends on their number."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from math import ceil
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

R = TypeVar("R")
BLOCK_CELLS = 2**18  # of float64, which stay in a core's cache together
_in_use = Lock()  # BLAS has one thread count per process, so one caller may set it
_team: ContextVar[tuple[Any, int]] = ContextVar("team", default=(map, 1))


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def cores() -> Iterator[int]:
    """Take over the cores of NumPy's matrix products, and return how many they are.

    So ``OMP_NUM_THREADS`` limits our threads too. Hold them for a whole job: after each
    product of its own, BLAS keeps the cores busy for a while. Other threads get one.
    """
    if not _in_use.acquire(blocking=False):
        yield _team.get()[1]
        return
    try:
        count = min(8, min((each["num_threads"] for each in _blas().info()), default=1))
        with _blas().limit(limits=1), ThreadPoolExecutor(count) as pool:
            _team.set((pool.map if count > 1 else map, count))
            yield count
    finally:
        _team.set((map, 1))
        _in_use.release()


def in_parallel(work: Callable[[Any], R], items: Iterable[Any]) -> Iterator[R]:
    """Yield ``work(item)`` for each item in order, computed on threads."""
    with cores():
        yield from _team.get()[0](work, items)


def blocks(stop: int, size: int, start: int = 0) -> list[slice]:
    """Cut ``range(start, stop)`` into slices of at most `size` items."""
    return [slice(i, min(i + size, stop)) for i in range(start, stop, size)]


def map_blocks(work: Callable[[slice], R], rows: int, columns: int) -> list[R]:
    """Work on a matrix of this shape a few rows at a time, and list the results."""
    if rows * columns <= BLOCK_CELLS // 2:
        return [work(slice(0, rows))]
    # An even number of equal blocks, so that two cores finish together.
    count = 2 * ceil(rows / (2 * max(BLOCK_CELLS // columns, 64)))
    return list(in_parallel(work, blocks(rows, ceil(rows / count))))


def map_and_join(work: Callable[[slice], Any], rows: int, columns: int) -> Any:
    """Do as `map_blocks`, and join the blocks' tuples of arrays into one tuple."""
    results = map_blocks(work, rows, columns)
    return tuple(map(np.concatenate, zip(*results, strict=True)))
