"""A few eigenvectors of a large symmetric matrix, by the method of Lanczos."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from scipy.linalg import cho_factor, eigh
from scipy.linalg.blas import dtrsv
from scipy.sparse import csc_array, eye_array, issparse
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh, splu

from clusterlib.core.arrays import Matrix, Vector
from clusterlib.core.validation import check_matrix_size

SHIFT = 1e-7  # makes the Laplacian invertible
LONG = 25  # edges across; a longer graph is quick to factor and slow to iterate on


def largest_eigenpairs(A: Matrix, q: int) -> tuple[Vector, Matrix]:
    """Return a dense matrix's q largest eigenvalues, rising, and their vectors."""
    if not A.any():  # ARPACK refuses a matrix of zeros
        return np.zeros(q), np.eye(len(A), q)
    return eigsh(A, q, which="LA", v0=np.random.default_rng(0).normal(size=len(A)))


def least_eigenpairs(N: Any, q: int) -> tuple[Vector, Matrix]:
    """Return the q least eigenvalues of a Laplacian I − N, rising, and their vectors.

    Lanczos finds the largest, so it runs on I + N, or on the inverse of I − N.
    """
    n, N = N.shape[0], N.tocsr() if issparse(N) else N
    remedy = f"Ask for at most {n // 10}."
    if q <= n // 10:
        with suppress(ArpackError):  # Lanczos stalls if many eigenvalues nearly tie
            if issparse(N) and _is_short_and_even(N):
                values, Z = _lanczos(lambda z: z + N @ z, n, q, spare=20, restarts=n)
                return 2 - values, Z
            values, Z = _lanczos(_inverse(N, n), n, q, spare=8, restarts=100)
            return 1 / values - SHIFT, Z
        remedy = "The graph is nearly disconnected. Strengthen its weakest edges."
    check_matrix_size(n, n, f"Finding {q} eigenvectors", remedy)
    return eigh(np.eye(n) - N, subset_by_index=(0, q - 1))


def _is_short_and_even(N: Any) -> bool:
    N.indices, N.indptr = np.int32(N.indices), np.int32(N.indptr)  # for older SciPy
    hops = dijkstra(N, indices=0, unweighted=True, limit=LONG)
    return bool(hops.max() < np.inf and N.data.min() > 1e-4 * N.data.max())


def _inverse(N: Any, n: int) -> Callable[[Vector], Vector]:
    """Factor (1 + SHIFT) I − N, and return a function that applies its inverse."""
    L = (1 + SHIFT) * eye_array(n) - N
    if not issparse(N):
        U = cho_factor(L.T, overwrite_a=True, check_finite=False)[0]
        return lambda z: dtrsv(U, dtrsv(U, z, trans=1))  # faster than cho_solve
    L, options = csc_array(L), {"SymmetricMode": True}
    L.indices, L.indptr = np.int32(L.indices), np.int32(L.indptr)
    return splu(L, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options=options).solve


def _lanczos(times: Any, n: int, q: int, spare: int, restarts: int) -> Any:
    """Return the q largest eigenpairs, falling, of the matrix that `times` applies.

    None of its eigenvalues is negative. One run can miss copies of a repeated one, so
    we look again at right angles to the vectors found.
    """
    rng, values, found = np.random.default_rng(0), np.empty(0), np.empty((n, 0))

    def among_the_rest(z: Vector) -> Vector:
        z = times(z - found @ (z @ found))
        return z - found @ (z @ found)

    def search(count: int, tol: float) -> tuple[Vector, Matrix]:
        rest = LinearOperator((n, n), among_the_rest, dtype=float)
        v0, ncv = rng.normal(size=n), 2 * count + spare
        return eigsh(rest, count, which="LA", v0=v0, ncv=ncv, maxiter=restarts, tol=tol)

    while len(values) == 0 or search(1, 1e-4)[0][0] > values[q - 1] * (1 + 1e-7):
        more, vectors = search(q, 1e-9)
        values, found = np.append(values, more), np.hstack([found, vectors])
        order = np.argsort(-values)
        values, found = values[order], found[:, order]
    return values[:q], found[:, :q]
