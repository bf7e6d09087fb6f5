"""The great-circle distance, `metric="haversine"`, by way of straight chords."""

import numpy as np

from clusterlib._old.arrays import Data, Matrix


def on_sphere(X: Matrix) -> Matrix:
    """Turn rows of latitude and longitude, in radians, into unit vectors."""
    needs = "metric='haversine' needs two columns, latitude and longitude, in radians"
    if X.shape[1] != 2:
        raise ValueError(f"{needs}, but X has {X.shape[1]}.")
    if (outside := abs(X) > np.pi * np.array([0.5, 2]) + 1e-6).any():
        i, j = np.argwhere(outside)[0]
        raise ValueError(
            f"{needs}, but X has {X[i, j]:g} in column {j}, row {i}. Check their "
            "order, and convert degrees with np.radians."
        )
    (cos_lat, cos_lon), (sin_lat, sin_lon) = np.cos(X.T), np.sin(X.T)
    return np.column_stack([cos_lat * cos_lon, cos_lat * sin_lon, sin_lat])


def arc_length(squared_chords: Data) -> Data:
    """Return the arcs of the unit circle over chords of these squared lengths."""
    return 2 * np.arcsin(np.minimum(np.sqrt(squared_chords) / 2, 1))


def squared_chord(arcs: Data) -> Data:
    """Undo `arc_length`."""
    return (2 * np.sin(np.minimum(arcs, np.pi) / 2)) ** 2
