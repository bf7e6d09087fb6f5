"""The coefficients of collaboration: given, or set by Parzen windows (chapter 12)."""

from numbers import Real

import numpy as np

from clusterlib._old.arrays import Data, Matrix, Vector
from clusterlib._old.checks import check_numbers
from clusterlib._old.euclidean import squared_distances
from clusterlib._old.limits import LARGEST_BETA
from clusterlib._old.means import overall_mean
from clusterlib._old.parameters import check_length, check_option, check_real
from clusterlib._old.warn import warn
from clusterlib.density.parzen import (
    log_gaussian_count,
    scott_bandwidth,
    shrinking_bandwidth,
)

EQUAL = 1e-3  # counts this close may differ only by where the local fit stopped


def density_profile(X: Matrix, centers: Matrix, h: float) -> Vector:
    """Return the Gaussian count at each centre, eq. (12.1), over the largest one."""
    D2 = squared_distances(centers, X)
    log_counts = log_gaussian_count(D2 - D2.min(), h)  # scales all counts alike
    return np.exp(log_counts - log_counts.max())


def correlate(K: Matrix) -> Matrix:
    """Turn the sites' profiles, one per row, into coefficients: eqs. (12.2), (12.3)."""
    varies = np.ptp(K, axis=1) > EQUAL
    deviations = K[varies] - K[varies].mean(axis=1, keepdims=True)
    Z = np.zeros_like(K)  # a flat profile correlates with nothing
    Z[varies] = deviations / np.linalg.norm(deviations, axis=1, keepdims=True)
    beta = np.clip(Z @ Z.T, 0, 1)
    np.fill_diagonal(beta, 0)
    return beta


def site_bandwidth(X: Matrix, h1: float | None) -> float:
    """Return h₁/√n, or by default Scott's width for the site's overall spread."""
    if h1 is not None:
        return shrinking_bandwidth(h1, len(X))
    spread = np.sqrt(np.mean((X - overall_mean(X)) ** 2))
    return scott_bandwidth(spread, *X.shape) or 1.0  # equal points fit any window


def density_profiles(
    sites: list[Matrix], centers: list[Matrix], h1: list[float | None]
) -> Matrix:
    """Return each site's profile as a row, for centres that are already matched."""
    widths = map(site_bandwidth, sites, h1)
    return np.array(list(map(density_profile, sites, centers, widths)))


def warn_if_uninformative(K: Matrix) -> None:
    """Warn of profiles that are too flat or too short to be correlated."""
    remedy = "Leave beta at its default, or give a number."
    if flat := np.flatnonzero(np.ptp(K, axis=1) <= EQUAL).tolist():
        warn(
            f"The density is the same at every centre of the site(s) {flat}, so it "
            f"correlates with nothing, and their beta is 0. {remedy}"
        )
    elif K.shape[1] == 2:
        warn(
            "With two clusters every correlation is 1 or -1, so beta='parzen' gives "
            f"only 1 or 0. {remedy}"
        )


def check_beta(beta: Data, n_sites: int) -> Matrix | None:
    """Return the given coefficients as a matrix, or None if the data must set them."""
    if isinstance(beta, str):
        check_option(beta, "beta, if it is not a number or a matrix,", ["parzen"])
        return None
    beta = 1 / (n_sites - 1) if beta is None else beta
    if isinstance(beta, Real):
        beta = np.full((n_sites, n_sites), check_real(beta, "beta"))
    beta = check_numbers(beta, "beta")
    if beta.shape != (n_sites, n_sites):
        raise ValueError(
            f"beta has shape {beta.shape}, but {n_sites} sites need "
            f"{(n_sites, n_sites)}: row p says how much site p listens to each site."
        )
    matrix = beta * (1 - np.eye(n_sites))
    if (outside := (matrix < 0) | (matrix > LARGEST_BETA)).any():
        p, q = np.argwhere(outside)[0]
        raise ValueError(
            f"beta must be from 0 to {LARGEST_BETA:g}, but is {matrix[p, q]:g} in "
            f"row {p}, column {q}."
        )
    return matrix


def check_h1(h1: Data, n_sites: int) -> list[float | None]:
    """Return each site's h₁, or None for the default."""
    each = list(h1) if np.ndim(h1) else [h1] * n_sites
    if len(each) != n_sites:
        raise ValueError(f"h1 has {len(each)} values for {n_sites} sites.")
    return [None if h is None else check_length(h, "h1") for h in each]
