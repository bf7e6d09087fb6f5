"""The least eigenvalues of a normalised Laplacian, by whichever solver suits."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from scipy.linalg import cho_factor, eigh
from scipy.linalg.blas import dtrsv
from scipy.sparse import csc_array, eye_array, issparse
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh, splu

from clusterlib._old.arrays import Matrix, Vector
from clusterlib._old.limits import check_matrix_size

SHIFT = 1e-7  # makes the Laplacian invertible
LONG = 25  # edges across; a longer graph is quick to factor and slow to iterate on


def least_eigenpairs(N: Any, q: int) -> tuple[Vector, Matrix]:
    """Return the q least eigenvalues of I − N, rising, and their eigenvectors."""
    n, N = N.shape[0], N.tocsr() if issparse(N) else N
    remedy = f"Ask for at most {n // 10}."
    if n > 300 and q <= n // 10:
        with suppress(ArpackError):  # Lanczos stalls if many eigenvalues nearly tie
            return _by_lanczos(N, n, q)
        remedy = "The graph nearly falls into pieces. Strengthen its weakest edges."
    check_matrix_size(n, n, f"Finding {q} eigenvectors", remedy)
    N = N.toarray() if issparse(N) else N
    values, vectors = eigh(np.eye(n) - N, subset_by_index=(0, q - 1))
    return values.clip(min=0), vectors


def _by_lanczos(N: Any, n: int, q: int) -> tuple[Vector, Matrix]:
    if issparse(N) and _is_short_and_even(N):
        values, vectors = _greatest(lambda z: z + N @ z, n, q, spare=20, restarts=n)
        return (2 - values).clip(min=0), vectors
    if issparse(N):
        L = csc_array((1 + SHIFT) * eye_array(n) - N)
        L.indices, L.indptr = np.int32(L.indices), np.int32(L.indptr)
        symmetric = {"SymmetricMode": True}
        solve = splu(L, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options=symmetric).solve
    else:
        L = -N
        L.flat[:: n + 1] += 1 + SHIFT
        U = cho_factor(L.T, overwrite_a=True, check_finite=False)[0]

        def solve(z: Vector) -> Vector:  # for one vector, faster than cho_solve
            return dtrsv(U, dtrsv(U, z, trans=1))

    values, vectors = _greatest(solve, n, q, spare=8, restarts=100)
    return (1 / values - SHIFT).clip(min=0), vectors


def _greatest(
    times: Callable[[Vector], Vector], n: int, q: int, spare: int, restarts: int
) -> tuple[Vector, Matrix]:
    """Return the q greatest eigenvalues of a matrix with none negative, falling.

    One run of Lanczos can miss copies of a repeated eigenvalue, so we look again.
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


def _is_short_and_even(N: Any) -> bool:
    N.indices, N.indptr = np.int32(N.indices), np.int32(N.indptr)
    hops = dijkstra(N, indices=0, unweighted=True, limit=LONG)
    return bool(hops.max() < np.inf and N.data.min() > 1e-4 * N.data.max())
