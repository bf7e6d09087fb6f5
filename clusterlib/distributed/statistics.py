"""An iteration as a map over blocks of rows, and a sum of what they report."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from clusterlib.core.arrays import Matrix, Vector
from clusterlib.core.distances import squared_distances
from clusterlib.core.iteration import has_settled
from clusterlib.core.validation import NEGLIGIBLE
from clusterlib.distributed.blocks import Blocks
from clusterlib.fuzzy.cmeans import objective, update_centers, update_memberships
from clusterlib.partitional.lloyd import assign, refill

Weigh: TypeAlias = Callable[[Matrix], Matrix]  # from squared distances to weights


def crisp_weights(D2: Matrix) -> Matrix:
    """Give each point the weight 1 at its nearest centre, as k-means does."""
    return (assign(D2) == np.arange(D2.shape[1])[:, None]).T.astype(float)


def fuzzy_weights(D2: Matrix, m: float) -> Matrix:
    """Give each point the weights uᵐ, as fuzzy c-means does."""
    return update_memberships(D2, m) ** m


class Report(NamedTuple):
    """All that an iteration needs to know of one block."""

    totals: Vector  # (k,)
    means: Matrix  # (k, d)
    objective: float
    worst: Vector  # (d,): the point farthest from any centre, to refill a cluster


def report(block: Matrix, centers: Matrix, weigh: Weigh) -> Report:
    """Return a block's total weight and weighted mean for each centre, eq. (20.9)."""
    D2 = squared_distances(block, centers)
    W = weigh(D2)
    totals, means = W.sum(axis=0), centers.copy()
    means[totals > 0] = update_centers(block, W[:, totals > 0])
    worst = block[D2.min(axis=1).argmax()].copy()
    return Report(totals, means, objective(D2, W), worst)


def combine(totals: Matrix, means: Matrix) -> Matrix:
    """Average the blocks' means for each centre, by their totals, eq. (20.10)."""
    return np.sum(totals[:, :, None] * means, axis=0) / totals.sum(axis=0)[:, None]


@dataclass(frozen=True, eq=False)
class DistributedState:
    """One moment of a run: the centres, and the objective with the best weights."""

    centers: Matrix
    objective: float


def alternate(
    blocks: Blocks, centers: Matrix, weigh: Weigh, tol: float
) -> Iterator[DistributedState]:
    """Send the centres to every block, add up the reports, and move the centres."""
    while True:
        reports = blocks.map(report, centers, weigh)
        totals, means, objectives, worst = map(np.array, zip(*reports, strict=True))
        sizes, J = totals.sum(axis=0), float(objectives.sum())
        if sizes.min() < NEGLIGIBLE:
            D2 = squared_distances(worst, centers)
            centers = refill(worst, centers, D2, empty=int(sizes.argmin()))
            continue
        yield DistributedState(centers, J)
        previous, centers = centers, combine(totals, means)
        if has_settled(previous, centers, tol * J / (sizes.sum() * blocks.d)):
            return
