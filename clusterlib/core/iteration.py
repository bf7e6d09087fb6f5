"""What every iterative method shares: restarts, a limit, a history and an end."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import Any, TypeAlias

import numpy as np

from clusterlib.core.arrays import Matrix, Vector
from clusterlib.core.validation import check_integer

Method: TypeAlias = Callable[[Any], Iterator[Any]]  # from a start to its states


@dataclass(frozen=True, eq=False)
class Run:
    """A method followed from one start to its end.

    Attributes
    ----------
    method, start, max_iter
        As given to `best_run`.
    last : state
        The last state that the method yielded.
    history : ndarray
        The objective of each state.
    """

    method: Method
    start: Any
    max_iter: int
    last: Any
    history: Vector

    @property
    def converged(self) -> bool:
        """Whether the method ended by itself."""
        return len(self.history) <= self.max_iter

    def replay(self) -> Iterator[Any]:
        """Yield every state again."""
        return islice(self.method(self.start), self.max_iter + 1)


def run_once(method: Method, start: Any, max_iter: int) -> Run:
    """Follow a method from one start until it ends or has made `max_iter` updates."""
    history = []
    for state in islice(method(start), max_iter + 1):
        history.append(state.objective)
    return Run(method, start, max_iter, state, np.array(history))


def best_run(
    method: Method,
    starts: Iterable[Any],
    max_iter: int = 300,
    score: Callable[[Any], float] = attrgetter("objective"),
) -> Run:
    """Run a method from each start, and keep the run that ends lowest.

    Parameters
    ----------
    method : callable
        Takes a start and yields states, the first of them before any update. A state
        is any object with an attribute ``objective``.
    starts : iterable
        At least one start.
    max_iter : int, default 300
        The most updates in one run.
    score : callable, optional
        What to compare the runs' last states by, if not by their objective.

    Examples
    --------
    >>> from types import SimpleNamespace
    >>> from clusterlib.core import best_run
    >>> def halve(x):
    ...     return (SimpleNamespace(objective=x / 2**t) for t in range(3))
    >>> best_run(halve, [8, 4]).history
    array([4., 2., 1.])
    """
    max_iter = check_integer(max_iter, "max_iter")
    runs = (run_once(method, start, max_iter) for start in starts)
    best = next(runs)
    for run in runs:
        # The earlier run keeps a tie, so that rounding does not choose the labels.
        if score(run.last) < score(best.last) - 1e-10 * abs(score(best.last)):
            best = run
    return best


def has_settled(previous: Matrix, centers: Matrix, limit: float) -> bool:
    """Tell whether the centres' squared moves sum to at most `limit`, eq. (2.6).

    Examples
    --------
    >>> import numpy as np
    >>> from clusterlib.core import has_settled
    >>> has_settled(np.array([[0, 0]]), np.array([[3, 4]]), limit=25)
    True
    """
    return bool(np.sum((centers - previous) ** 2) <= limit)
