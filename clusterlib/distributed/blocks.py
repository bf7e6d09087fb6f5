"""A Dask array as blocks of whole rows, which stay where they are."""

from collections.abc import Callable
from typing import Any

import dask.array
import numpy as np
from dask.base import compute
from dask.delayed import delayed
from numpy.random import Generator

from clusterlib.core.arrays import Data, Matrix
from clusterlib.core.validation import check_data
from clusterlib.fast.threads import cores


def whole_rows(X: Data) -> Any:
    """Return a 2-D Dask array, with no row split between blocks."""
    if not isinstance(X, dask.array.Array):
        raise TypeError("X must be a Dask array. Use from_array or to_dask_array.")
    if X.ndim != 2 or 0 in X.shape:
        raise ValueError(f"X has shape {X.shape}, but needs rows and columns.")
    if np.isnan(X.shape).any():
        raise ValueError("X's blocks have unknown sizes. Call X.compute_chunk_sizes().")
    return X.rechunk({1: -1})


def check_block(block: Data, start: int) -> Matrix:
    """Check one block, which begins at this row of X."""
    return check_data(block, f"X[{start}:{start + len(block)}]", whole=False)


class Blocks:
    """The blocks of X that hold rows. Each is checked by the worker that reads it."""

    def __init__(self, X: Data):
        X = whole_rows(X)
        sizes = np.array(X.chunks[0])
        self.starts = (np.cumsum(sizes) - sizes)[sizes > 0]
        self.n, self.d = X.shape
        parts = zip(X.to_delayed()[sizes > 0, 0], self.starts, strict=True)
        self.parts = [delayed(check_block)(part, start) for part, start in parts]

    def map(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Fetch ``function(block, *arguments)``, computed beside each block."""
        calls = [delayed(function)(part, *arguments) for part in self.parts]
        with cores():  # so that Dask's threads do not each start more of their own
            return compute(*calls)

    def sample(self, size: int, rng: Generator) -> Matrix:
        """Fetch this many random rows, or all if there are fewer."""
        rows = np.sort(rng.choice(self.n, min(size, self.n), replace=False))
        groups = np.split(rows, np.searchsorted(rows, self.starts[1:]))
        each = zip(self.parts, groups, self.starts, strict=True)
        return np.vstack(compute(*(part[group - start] for part, group, start in each)))
