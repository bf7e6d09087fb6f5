"""Inputs and helpers that many tests share."""

import re
import sys
import warnings
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st
from scipy.optimize import minimize

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PACKAGES = ["clusterlib"] + [
    f"clusterlib.{name}"
    for name in [
        "core", "datasets", "distributed", "embedding", "hierarchical", "metrics",
        "plot", "preprocessing", "selection", "spectral", "teach",
    ]
]  # fmt: skip

B = np.array([[0.0], [1], [2], [10], [11], [12]])
B_LABELS = np.array([0, 0, 0, 1, 1, 1])


@st.composite
def labelled_tables(draw):
    """Draw points, on both sides of the switch to matrix products, and labels."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n, d, k = (
        draw(st.integers(12, 60)),
        draw(st.integers(1, 9)),
        draw(st.integers(2, 9)),
    )
    return rng.normal(size=(n, d)), rng.permutation(np.arange(n) % k)


def refused(*phrases):
    """Expect a ValueError or TypeError whose message has the phrases, in order."""
    pattern = ".*".join(map(re.escape, phrases))
    return pytest.raises((ValueError, TypeError), match=pattern)


def treat_as_large(monkeypatch, tile):
    """Send every table down the route for large ones, in tiles of this size."""
    monkeypatch.setattr("clusterlib.fast.distances.TILE", tile)
    monkeypatch.setattr("clusterlib.fast.threads.BLOCK_CELLS", 64)
    for name, module in list(sys.modules.items()):
        if name.startswith("clusterlib.") and hasattr(module, "is_small"):
            monkeypatch.setattr(module, "is_small", lambda X: False)


def minimise_on_simplex(f, size):
    """Return the non-negative shares with sum 1 at which SLSQP finds f least."""
    # Older versions of SLSQP warn when they clip their own step to the bounds.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        result = minimize(
            f,
            np.full(size, 1 / size),
            method="SLSQP",
            bounds=[(1e-12, 1)] * size,
            constraints={"type": "eq", "fun": lambda shares: shares.sum() - 1},
            options={"ftol": 1e-14, "maxiter": 500},
        )
    return result.x


def cells(path):
    return nbformat.read(path, as_version=4).cells


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def assert_same_partition(first, second):
    first, second = np.asarray(first), np.asarray(second)
    assert (
        len(set(zip(first, second, strict=True))) == len(set(first)) == len(set(second))
    )


def read_only(X):
    X = X.copy()
    X.flags.writeable = False
    return X


def with_cell(value):
    frame = pd.DataFrame(np.c_[B, B**2], columns=["a", "b"]).astype({"b": object})
    frame.loc[4, "b"] = value
    return frame


SAME_NUMBERS = {
    "integers": lambda X: X.astype(np.int16),
    "float32": lambda X: X.astype(np.float32),
    "read-only": read_only,
    "Fortran": np.asfortranarray,
    "frame": pd.DataFrame,
}
BAD_TABLES = [  # each has six rows
    (with_cell(np.nan), ["missing", "column 'b', row 4"]),
    (with_cell(np.inf), ["infinity", "column 'b', row 4"]),
    (with_cell("x"), ["text 'x'", "column 'b', row 4"]),
    (with_cell("1,5"), ["column 'b', row 4", "decimal"]),
    (B[:, 0], ["1-D", "reshape"]),
    (B * 1e170, ["overflow"]),
    (B * 1e-170, ["round to zero"]),
]
