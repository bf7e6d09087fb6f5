"""An iteration as a map over blocks of rows, and a sum of what they report."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from clusterlib.core.arrays import Matrix, Vector
from clusterlib.core.driver import has_settled
from clusterlib.core.euclidean import distances_from, squared_distances
from clusterlib.core.limits import WEIGHTLESS
from clusterlib.distributed.blocks import Blocks
from clusterlib.fuzzy.cmeans import objective, update_memberships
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

    weights: Vector  # (k,)
    sums: Matrix  # (k, d)
    objective: float
    worst: Vector  # (d,): the point farthest from any centre, to refill a cluster


def report(block: Matrix, centers: Matrix, weigh: Weigh, origin: Vector) -> Report:
    """Return a block's sufficient statistics, eq. (20.9), measured from the origin."""
    D2 = distances_from(block)(centers)
    W = weigh(D2)
    worst = block[D2.min(axis=1).argmax()].copy()
    return Report(W.sum(axis=0), W.T @ (block - origin), objective(D2, W), worst)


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
        reports = blocks.map(report, centers, weigh, blocks.origin)
        weights, sums, objectives, worst = map(np.array, zip(*reports, strict=True))
        weights, sums, J = weights.sum(axis=0), sums.sum(axis=0), objectives.sum()
        if weights.min() < WEIGHTLESS:
            D2 = squared_distances(worst, centers)
            centers = refill(worst, centers, D2, empty=int(weights.argmin()))
            continue
        yield DistributedState(centers, float(J))
        previous, centers = centers, blocks.origin + sums / weights[:, None]
        if has_settled(previous, centers, tol * J / (weights.sum() * sums.shape[1])):
            return
