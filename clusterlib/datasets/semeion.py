"""The one data set that is downloaded, and not bundled."""

from pathlib import Path
from typing import Any

import numpy as np

from clusterlib.datasets.real import Dataset, credit

URL = "https://archive.ics.uci.edu/ml/machine-learning-databases/semeion/semeion.data"
SHA256 = "f43228ae3da5ea6a3c95069d53450b86166770e3b719dcc333182128fe08d4b1"


def fetch_semeion(
    *, data_home: str | Path | None = None, return_X_y: bool = False
) -> Any:
    """Fetch Semeion: 1,593 handwritten digits, each 16 × 16 pixels of 0 or 1.

    The file is downloaded once, and checked against its SHA-256 hash at every call.

    Parameters
    ----------
    data_home : path, optional
        The folder for the file ``semeion.data``. By default, clusterlib's folder in
        your system's cache.
    return_X_y : bool, default False
        Return ``(data, target)`` in place of a `Dataset`.

    Raises
    ------
    OSError
        If no true copy is in the folder and none can be downloaded. The message says
        how to put one there by hand.

    Examples
    --------
    >>> from clusterlib.datasets import fetch_semeion
    >>> X, y = fetch_semeion(return_X_y=True)  # doctest: +SKIP
    """
    import pooch  # slow to import, and needed nowhere else

    folder = Path(data_home or pooch.os_cache("clusterlib")).expanduser()
    path = folder / "semeion.data"
    try:
        pooch.retrieve(URL, f"sha256:{SHA256}", path.name, folder)
    except (OSError, ValueError) as error:
        cause = "the download has the wrong hash"
        if isinstance(error, OSError):
            cause = f"the download failed ({type(error).__name__})"
        found = "has the wrong hash" if path.exists() else "does not exist"
        raise OSError(
            f"Semeion is not available: {path} {found}, and {cause}. On a computer "
            f"with internet access, download {URL}, and copy it unchanged to that "
            "path. No chapter needs it."
        ) from error
    cells = np.loadtxt(path)
    data, target = cells[:, :256].copy(), cells[:, 256:].argmax(axis=1)
    if return_X_y:
        return data, target
    features = [f"pixel_{j}" for j in range(1, 257)]
    makers = credit("Semeion Research Center and Tattile", "C5SC8V")
    return Dataset("Semeion", data, target, features, np.arange(10).astype(str), makers)
