"""Check that two implementations agree, then measure them."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.testing import assert_allclose

from clusterlib.datasets import make_blobs

Call = Callable[[], Any]


def assert_close(ours: Any, theirs: Any) -> None:
    """Require the same numbers, up to rounding."""
    assert_allclose(ours, theirs, rtol=1e-6, atol=1e-6)


def unchecked(ours: Any, theirs: Any) -> None:
    """Require nothing, where the results are of different kinds, as pictures are."""


@dataclass
class Job:
    """One public call on one input, and the same work done by each peer."""

    case: str
    ours: Call
    peers: dict[str, Call] = field(default_factory=dict)
    agree: Callable[[Any, Any], None] = assert_close
    per_result: bool = False  # each call returns a count, which divides its time


class Result(NamedTuple):
    """Our milliseconds and megabytes, and those of the fastest peer."""

    case: str
    ms: float
    mb: float
    peer: str = ""
    peer_ms: float | None = None
    peer_mb: float | None = None

    def __str__(self) -> str:
        line = f"  {self.case:<40}{self.ms:>9.1f}{self.mb:>8.1f}  {self.peer:<17}"
        if self.peer_ms is None:
            return line
        ratio = self.peer_ms / self.ms
        return f"{line}{self.peer_ms:>9.1f}{self.peer_mb:>8.1f}{ratio:>8.2f}"


def tables(shapes, k=6, width=4, seed=0):
    """Yield a name, overlapping blobs and their groups for each shape."""
    for n, d in shapes:
        X, y = make_blobs(n, d, centers=k, cluster_std=width, random_state=seed)
        yield f"{n:,} × {d}", X, y


def seconds(call: Call) -> float:
    """Return the best time of three calls or more, or of fewer if they take 2 s."""
    time.sleep(0.15)  # the previous library's idle threads spin for a while
    times: list[float] = []
    while sum(times) < (2 if len(times) < 3 else 0.25):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def result_and_megabytes(call: Call) -> tuple[Any, float]:
    """Return the result, and the peak of what Python and NumPy allocated for it."""
    tracemalloc.start()
    try:
        return call(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def measure(job: Job) -> Result:
    """Check and time a job and its peers."""
    result, memory = result_and_megabytes(job.ours)
    peers = []
    for name, call in job.peers.items():
        their_result, their_memory = result_and_megabytes(call)
        if not job.per_result:
            job.agree(result, their_result)
        count = their_result if job.per_result else 1
        peers.append((1e3 * seconds(call) / count, their_memory, name))
    ours = 1e3 * seconds(job.ours) / (result if job.per_result else 1)
    if not peers:
        return Result(job.case, ours, memory)
    theirs, their_memory, name = min(peers)
    return Result(job.case, ours, memory, name, theirs, their_memory)
