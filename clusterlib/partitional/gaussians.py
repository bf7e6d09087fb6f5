"""The Gaussian density, and the covariances that fit weighted points (chapter 17).

Covariances are (k, d, d) matrices, or (k, d) variances if the axes are not tilted.
"""

import numpy as np

from clusterlib.core.arrays import Matrix, Vector

SHAPES = {  # how many numbers the covariances of k components take
    "full": lambda k, d: k * d * (d + 1) // 2,
    "tied": lambda k, d: d * (d + 1) // 2,
    "diag": lambda k, d: k * d,
    "spherical": lambda k, d: k,
}


def log_gaussian(X: Matrix, mean: Vector, covariance: Matrix) -> Vector:
    """Return the log density of each point in one Gaussian, eq. (17.1)."""
    if covariance.ndim == 1:  # only the diagonal
        D2 = (X - mean) ** 2 @ (1 / covariance)
        log_determinant = np.log(covariance).sum()
    else:
        L = np.linalg.cholesky(covariance)  # triangular, with L @ L.T = covariance
        Z = np.linalg.inv(L) @ (X - mean).T
        D2, log_determinant = (
            np.einsum("ji,ji->i", Z, Z),
            2 * np.log(L.diagonal()).sum(),
        )
    return -0.5 * (D2 + (log_determinant + len(mean) * np.log(2 * np.pi)))


def log_gaussians(X: Matrix, means: Matrix, covariances: Matrix) -> Matrix:
    """Return the (n, k) log densities of the points in each Gaussian, eq. (17.1)."""
    pairs = zip(means, covariances, strict=True)
    return np.array([log_gaussian(X, mean, covariance) for mean, covariance in pairs]).T


def fit_covariances(X: Matrix, R: Matrix, means: Matrix, shape: str) -> Matrix:
    """Return the covariances of the given shape that fit best, eq. (17.9)."""
    fits = []
    for r, mean in zip((R / R.sum(axis=0)).T, means, strict=True):
        if shape in ("full", "tied"):
            Z = np.sqrt(r) * (X - mean).T
            fits.append(Z @ Z.T)
        else:
            fits.append(r @ (X - mean) ** 2)
    covariances = np.array(fits)
    if shape == "tied":
        covariances[:] = np.average(covariances, axis=0, weights=R.sum(axis=0))
    if shape == "spherical":
        covariances[:] = covariances.mean(axis=1, keepdims=True)
    return covariances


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
