"""The heavy sums of PAM, a few rows of the matrix at a time."""

import numpy as np

from clusterlib._old.arrays import Labels, Matrix, Vector, blocks
from clusterlib._old.distances import TILE
from clusterlib._old.parallel import in_parallel


def capped_sums(D: Matrix, caps: Vector, labels: Labels | None = None) -> Matrix:
    """Return the sums over each cluster's points i of min(D[i, l], caps[i]), for all l.

    Without labels, all points are one cluster.
    """
    labels = np.zeros(len(D), dtype=np.intp) if labels is None else labels
    size, sums = max(2**16 // len(D), 4), np.zeros((labels.max() + 1, len(D)))
    members = np.split(labels.argsort(kind="stable"), np.bincount(labels).cumsum()[:-1])
    jobs = [
        (c, rows[part])
        for c, rows in enumerate(members)
        for part in blocks(len(rows), 8 * size)
    ]

    def add_up(job: tuple[int, Labels]) -> tuple[int, Vector]:
        c, rows = job
        total = np.zeros(len(D))
        for part in blocks(len(rows), size):
            block = D[rows[part]]
            total += np.minimum(block, caps[rows[part], None], out=block).sum(axis=0)
        return c, total

    for c, total in (in_parallel if len(D) > 2 * TILE else map)(add_up, jobs):
        sums[c] += total
    return sums
