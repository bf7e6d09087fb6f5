"""Labels: from whatever the user calls the clusters to 0 … k − 1."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterlib._old.arrays import Data, Labels
from clusterlib._old.cells import is_missing

NOISE = -1  # the label of a point that is in no cluster


def encode_labels(
    labels: Data, n: int | None = None, name: str = "labels"
) -> tuple[Labels, list[Any]]:
    """Give the clusters the numbers 0 … k − 1.

    Parameters
    ----------
    labels : sequence of hashable values, shape (n,)
        One label per point.
    n : int, optional
        The number of points that there must be labels for.
    name : str
        What to call the labels in an error message.

    Returns
    -------
    codes : ndarray, shape (n,)
        Each point's cluster number.
    names : list, length k
        The label behind each number; sorted, if the labels can be.
    """
    values = _as_vector(labels, name)
    if n is not None and len(values) != n:
        raise ValueError(
            f"{name} has {len(values)} entries for {n} points. Give one per point."
        )
    if values.dtype.kind in "OUS":
        codes, names = _encode_objects(values.tolist(), name)
    elif values.dtype.kind in "iub" and (counted := _encode_small_integers(values)):
        return counted
    else:
        distinct, codes = np.unique(values, return_inverse=True)
        names = distinct.tolist() if values.dtype.kind in "iu" else list(distinct)
    if missing := [c for c, label in enumerate(names) if is_missing(label)]:
        raise ValueError(
            f"{name} has a missing value in row {np.isin(codes, missing).argmax()}. "
            "Drop that point or give it a label."
        )
    return codes, names


def name_noise(codes: Labels, names: list[Any]) -> tuple[Labels, list[Any], bool]:
    """Call the label −1 "noise" and put it last, for display. Say if there is any."""
    if NOISE not in names:
        return codes, names, False
    c = names.index(NOISE)
    codes = np.where(codes == c, len(names) - 1, codes - (codes > c))
    return codes, [*names[:c], *names[c + 1 :], "noise"], True


def _as_vector(labels: Data, name: str) -> NDArray[Any]:
    if np.ma.is_masked(labels):
        labels = labels.tolist()  # a masked label becomes None
    if isinstance(labels, list | tuple):
        # Left to itself, NumPy would merge 1 with "1" and unpack tuples.
        return np.fromiter(labels, dtype=object, count=len(labels))
    values = np.asarray(labels)
    if values.ndim != 1:
        raise ValueError(
            f"{name} must be 1-D, one label per point; got a {type(labels).__name__} "
            f"of shape {values.shape}. Flatten a single column with np.ravel."
        )
    return values


def _encode_small_integers(values: NDArray[Any]) -> tuple[Labels, list[Any]] | None:
    """Encode the labels without sorting, if they lie in a range of about n."""
    low, high = (int(values.min()), int(values.max())) if len(values) else (0, 2**63)
    if high - low > 2 * len(values) or high >= 2**63:
        return None
    codes = values.astype(np.intp, copy=False)
    codes = codes - low if low else codes
    used = np.bincount(codes) > 0
    names = (np.flatnonzero(used) + low).astype(values.dtype).tolist()
    return codes if used.all() else (np.cumsum(used) - 1)[codes], names


def _encode_objects(values: list[Any], name: str) -> tuple[Labels, list[Any]]:
    try:
        names = list(dict.fromkeys(values))
    except TypeError as error:
        raise TypeError(
            f"{name} must hold one number or name per point ({error})."
        ) from None
    # Labels that cannot be sorted keep their order of appearance.
    with suppress(TypeError, ArithmeticError):
        names = sorted(names)
    code_of = {label: c for c, label in enumerate(names)}
    return np.fromiter(map(code_of.__getitem__, values), np.intp, len(values)), names


def in_order_of_appearance(labels: Labels) -> Labels:
    """Renumber the labels 0, 1, … in the order of their first points."""
    _, first, codes = np.unique(labels, return_index=True, return_inverse=True)
    return first.argsort().argsort()[codes]
