"""The Gaussian density, and the covariances that fit weighted points (chapter 17).

Covariances are (k, d, d) matrices, or (k, d) variances if the axes are not tilted.
"""

from typing import Any

import numpy as np

from clusterlib._old.arrays import Matrix, Vector
from clusterlib._old.moments import Moments

SHAPES = {  # how many numbers the covariances of k components take
    "full": lambda k, d: k * d * (d + 1) // 2,
    "tied": lambda k, d: d * (d + 1) // 2,
    "diag": lambda k, d: k * d,
    "spherical": lambda k, d: k,
}


def log_gaussians(points: Moments, means: Matrix, covariances: Matrix) -> Matrix:
    """Return the (n, k) log densities of the points in each Gaussian, eq. (17.1)."""
    if covariances.ndim == 2:
        D2 = points.weighted_distances(means, 1 / covariances, order="F")
        log_determinants = np.log(covariances).sum(axis=1)
    else:
        roots: Any = np.linalg.cholesky(covariances)
        D2 = points.mahalanobis_distances(means, roots)
        log_determinants = 2 * np.log(roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
    constants = log_determinants + means.shape[1] * np.log(2 * np.pi)
    return -0.5 * (D2 + constants)


def fit_covariances(points: Moments, R: Matrix, means: Matrix, shape: str) -> Matrix:
    """Return the covariances of the given shape that fit best, eq. (17.9)."""
    sizes = R.sum(axis=0)
    if shape == "full":
        return points.scatter_matrices(R, means) / sizes[:, None, None]
    if shape == "tied":
        shared = points.scatter_matrices(R, means).sum(axis=0) / sizes.sum()
        return np.array([shared] * len(means))
    variances = points.soft_dispersions(R, means) / sizes[:, None]
    if shape == "spherical":
        variances[:] = variances.mean(axis=1, keepdims=True)
    return variances


def regularize(covariance: Matrix, size: float, overall: Matrix, k: int) -> Matrix:
    """Return Fraley and Raftery's estimate for one of k components, eq. (17.12).

    It has `size` points and this covariance. `overall` is the covariance of all points.
    """
    d = len(overall)
    return (overall / k ** (2 / d) + size * covariance) / (size + 2 * d + 4)


def raise_to_floor(covariances: Matrix, floors: Vector) -> tuple[Matrix, int]:
    """Widen each Gaussian where it is thinner than the floors, and count those places.

    This gives the best fit among all Gaussians that are nowhere thinner.
    """
    if covariances.ndim == 2:
        return np.maximum(covariances, floors), int(np.sum(covariances < floors))
    units = np.outer(floors**0.5, floors**0.5)
    variances, axes = np.linalg.eigh(covariances / units)
    least = np.maximum(1, 1e-14 * variances[:, -1:])  # or rounding would undo it
    extra = np.maximum(least - variances, 0)
    widening = (axes * extra[:, None]) @ axes.swapaxes(1, 2)
    return covariances + units * widening, int(np.count_nonzero(extra))
