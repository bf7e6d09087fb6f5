"""Use several cores, with results that do not depend on how many there are."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from threading import Event, Lock
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from clusterlib._old.arrays import blocks

T = TypeVar("T")
R = TypeVar("R")
BLOCK_CELLS = 2**18
MOST_THREADS = 8  # each holds a result in memory

_in_use = Lock()  # BLAS has one thread count per process, so one caller may set it
_team: ContextVar[tuple[ThreadPoolExecutor | None, int]] = ContextVar(
    "team", default=(None, 1)
)
_cancelled: ContextVar[Event | None] = ContextVar("cancelled", default=None)


@contextmanager
def threads() -> Iterator[tuple[ThreadPoolExecutor | None, int]]:
    """Lend a pool of threads and its size. Within the block, all callers share it.

    The threads replace those of NumPy's matrix products, which serve small matrices
    poorly and leave the other operations on one core. There are as many as the
    products were allowed, so ``OMP_NUM_THREADS`` limits both.
    """
    if not _in_use.acquire(blocking=False):
        yield _team.get()
        return
    try:
        allowed = min((pool["num_threads"] for pool in _blas().info()), default=1)
        size = min(allowed, MOST_THREADS)
        ended = Event()
        pool = ThreadPoolExecutor(size, initializer=lambda: _cancelled.set(ended))
        with _blas().limit(limits=1):
            try:
                _team.set((pool if size > 1 else None, size))
                yield _team.get()
            finally:  # after Ctrl-C or an error, nobody waits for the work that is left
                ended.set()
                pool.shutdown(cancel_futures=True)
    finally:
        _team.set((None, 1))
        _in_use.release()


def raise_if_cancelled() -> None:
    """End a long task on a lent thread, if its caller has left. Ctrl-C reaches none."""
    if (ended := _cancelled.get()) and ended.is_set():
        raise CancelledError


def in_parallel(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Yield ``function(item)`` for each item in order, computed on threads."""
    with threads() as (pool, size):
        if pool is None:
            yield from map(function, items)
            return
        pending: deque[Future[R]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > size:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def map_blocks(
    work: Callable[[slice], R], rows: int, columns: int, *, threaded: bool = True
) -> list[R]:
    """Work on a matrix of this shape a few rows at a time, and list the results."""
    size = max(BLOCK_CELLS // columns, 32)
    if not threaded or rows * columns < BLOCK_CELLS // 2:
        return list(map(work, blocks(rows, size)))
    n_blocks = 2 * -(-rows // (2 * size))  # even, so that two cores finish together
    return list(in_parallel(work, blocks(rows, -(-rows // n_blocks))))


def join_blocks(results: list[tuple[Any, Any]]) -> tuple[Any, Any]:
    """Join the blocks' pairs of arrays into one pair."""
    first, second = zip(*results, strict=True)
    return np.concatenate(first), np.concatenate(second)


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")
