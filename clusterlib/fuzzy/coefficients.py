"""The coefficients of collaboration: given, or set by Parzen windows (chapter 12)."""

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Matrix, Vector
from clusterlib.core.distances import squared_distances
from clusterlib.density import parzen

LARGEST_BETA = 1e6  # beyond it, rounding blurs the equilibrium
EQUAL = 1e-3  # counts this close may differ only by where the local fit stopped


def density_profile(X: Matrix, centers: Matrix, h: float) -> Vector:
    """Return the Gaussian count at each centre, eq. (12.1), over the largest one."""
    D2 = squared_distances(centers, X)
    log_counts = parzen.log_gaussian_count(D2 - D2.min(), h)  # scales all counts alike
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
        return parzen.shrinking_bandwidth(h1, len(X))
    spread = np.sqrt(X.var(axis=0).mean())
    return parzen.scott_bandwidth(spread, *X.shape) or 1.0  # any suits equal points


def density_profiles(sites: list[Matrix], centers: list[Matrix], h1: Data) -> Matrix:
    """Return each site's profile as a row, for centres that are already matched."""
    widths = map(site_bandwidth, sites, h1)
    return np.array(list(map(density_profile, sites, centers, widths)))


def warn_if_uninformative(K: Matrix) -> None:
    """Warn of profiles that are too flat or too short to be correlated."""
    if flat := np.flatnonzero(np.ptp(K, axis=1) <= EQUAL).tolist():
        cause = f"The density is the same at every centre of the site(s) {flat}"
        validation.warn(f"{cause}, so their beta is 0. Instead, give a number.")
    elif K.shape[1] == 2:
        validation.warn("With two clusters, 'parzen' gives only 0 or 1: give a number.")


def check_beta(beta: Data, P: int) -> Matrix | None:
    """Return the coefficients of P sites as a matrix, or None if the data sets them."""
    if isinstance(beta, str):
        validation.check_option(beta, "beta, if it is a name,", ["parzen"])
        return None
    beta = 1 / (P - 1) if beta is None else beta
    if np.ndim(beta) == 0:
        beta = np.full((P, P), validation.check_real(beta, "beta"))
    if (shape := np.shape(beta)) != (P, P):
        raise ValueError(f"beta has shape {shape}, but {P} sites need {(P, P)}.")
    beta = validation.check_numbers(beta, "beta") * (1 - np.eye(P))
    for p, q in np.argwhere((beta < 0) | (beta > LARGEST_BETA)):
        found = f"{beta[p, q]:g} in row {p}, column {q}"
        raise ValueError(f"beta must be from 0 to {LARGEST_BETA:g}, but is {found}.")
    return beta


def check_h1(h1: Data, n_sites: int) -> list[float | None]:
    """Return each site's h₁, or None for the default."""
    each = list(h1) if np.ndim(h1) else [h1] * n_sites
    if len(each) != n_sites:
        raise ValueError(f"h1 has {len(each)} values for {n_sites} sites.")
    return [None if h is None else validation.check_length(h, "h1") for h in each]
