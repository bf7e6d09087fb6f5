"""The one driver of iterations: restarts, `max_iter`, the history and the warning."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from clusterlib._old.arrays import Matrix, Vector
from clusterlib._old.parallel import in_parallel, raise_if_cancelled, threads
from clusterlib._old.parameters import check_integer
from clusterlib._old.warn import warn

LONG_CALLS = 200_000  # cells; with fewer, threads mostly wait for Python's lock


from clusterlib.core.base import ConvergenceWarning
class State(Protocol):
    """One moment of an iterative method."""

    @property
    def objective(self) -> float:
        """The value that the method tries to lower."""


S = TypeVar("S", bound=State)
Start = TypeVar("Start")


@dataclass(frozen=True, eq=False)
class Run(Generic[S]):
    """A method followed from one start to its end."""

    last: S
    history: Vector  # the objective at the start and after every update that moved
    n_iter: int  # updates made, counting the one that found nothing to move
    converged: bool
    replay: Callable[[], Iterator[S]]  # yields every state again


def run_once(method: Callable[[Start], Iterator[S]], start: Start, cap: int) -> Run[S]:
    """Follow a method from one start until it ends or has made `cap` updates."""

    def states() -> Iterator[S]:
        return islice(method(start), cap + 1)

    history = []
    for state in states():
        raise_if_cancelled()
        history.append(state.objective)
    n_states = len(history)
    return Run(state, np.array(history), min(n_states, cap), n_states <= cap, states)


def best_run(
    method: Callable[[Start], Iterator[S]],
    starts: Iterable[Start],
    max_iter: int,
    score: Callable[[S], float] = lambda state: state.objective,
    *,
    cells: int = 0,
    quiet: bool = False,
) -> Run[S]:
    """Run a method from each start, and keep the run that ends lowest.

    Parameters
    ----------
    method : callable
        Takes a start and yields states, the first of them before any update.
    starts : iterable
        At least one start.
    max_iter : int
        The most updates in one run.
    score : callable, optional
        What to compare the runs' last states by, if not by their objective.
    cells : int, optional
        The size of an iteration's arrays. If they are large, runs share the cores.
    quiet : bool, default False
        Leave the warning to the caller.

    Warns
    -----
    ConvergenceWarning
        If `max_iter` cut the best run short.
    """
    max_iter = check_integer(max_iter, "max_iter")
    starts = iter(starts)
    first = list(islice(starts, 2))
    threaded = len(first) > 1 and cells >= LONG_CALLS
    each: Any = in_parallel if threaded else map
    runs = each(lambda start: run_once(method, start, max_iter), chain(first, starts))
    with threads() if threaded else nullcontext():
        best = next(runs)
        for run in runs:
            # The earlier run keeps a tie, so that rounding does not choose the labels.
            if score(run.last) < score(best.last) - 1e-10 * abs(score(best.last)):
                best = run
    if not (best.converged or quiet):
        warn_unsettled(max_iter)
    return best


def warn_unsettled(max_iter: int, remedy: str = "Raise max_iter or tol.") -> None:
    """Say that `max_iter` cut a run short."""
    warn(
        f"The run that was kept had not settled after max_iter={max_iter} "
        f"iterations. {remedy}",
        ConvergenceWarning,
    )


def has_settled(previous: Matrix, centers: Matrix, limit: float) -> bool:
    """Tell whether the centres' squared moves sum to at most `limit`, eq. (2.6)."""
    moves = centers - previous
    return bool(np.vdot(moves, moves) <= limit)
