"""Real data sets, bundled so that no chapter needs the network."""

import gzip
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from clusterlib.core.arrays import Labels, Matrix
from clusterlib.core.validation import encode_labels

FOLDER = Path(__file__).parent / "data"
# By the stem of its file: each set's name, its creators, and the end of its DOI.
SETS = {
    "iris": ("Iris", "Fisher", "C56C76"),
    "wine": ("Wine", "Aeberhard and Forina", "C5PC7J"),
    "breast_cancer_diagnostic": (
        "Breast cancer, diagnostic",
        "Wolberg, Mangasarian, Street and Street",
        "C5DW2B",
    ),
    "breast_cancer_original": ("WBC", "Wolberg", "C5HP4Z"),
    "waveform40": ("Waveform", "Breiman and Stone", "C56014"),
    "spect": ("SPECT", "Cios, Kurgan and Goodenday", "C5P304"),
    "spambase": ("Spambase", "Hopkins, Reeber, Forman and Suermondt", "C53G6X"),
    "mfeat": ("Mfeat", "Duin", "C5HC70"),
}


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A table of measurements, with the classes that its collectors recorded.

    Attributes
    ----------
    name : str
        The data set's name.
    data : ndarray, shape (n, d)
        One row per point.
    target : ndarray, shape (n,)
        Each point's class, numbered from 0.
    feature_names : list of str
        The columns' names.
    target_names : ndarray of str
        The classes' names, so that ``target_names[target]`` names every point's.
    credit : str
        Who made the data, and its licence.
    views : dict of str to ndarray
        Groups of columns that describe the points in different ways; only in Mfeat.

    Examples
    --------
    >>> from clusterlib.datasets import load_iris
    >>> iris = load_iris()
    >>> iris.feature_names[0], str(iris.target_names[iris.target[0]])
    ('sepal_length', 'setosa')
    """

    name: str
    data: Matrix
    target: Labels
    feature_names: list[str]
    target_names: Any
    credit: str
    views: dict[str, Matrix] = field(default_factory=dict)

    def __repr__(self) -> str:
        sizes = zip(self.target_names, np.bincount(self.target), strict=True)
        names = self.feature_names
        shown = names if len(names) <= 15 else [*names[:5], "…", names[-1]]
        return (
            f"{self.name}: {len(self.data)} points, {self.data.shape[1]} features\n"
            f"features: {', '.join(shown)}\n"
            f"classes: {', '.join(f'{name} ({size})' for name, size in sizes)}\n"
            f"credit: {self.credit}"
        )


Loaded: TypeAlias = Dataset | tuple[Matrix, Labels]


def load_iris(*, return_X_y: bool = False) -> Loaded:
    """Load Fisher's Iris: 150 flowers of three species, four lengths in centimetres.

    Parameters
    ----------
    return_X_y : bool, default False
        Return ``(data, target)`` in place of a `Dataset`.

    Examples
    --------
    >>> from clusterlib.datasets import load_iris
    >>> iris = load_iris()
    >>> iris.data.shape, iris.target_names.tolist()
    ((150, 4), ['setosa', 'versicolor', 'virginica'])
    """
    return _load("iris", return_X_y)


def load_wine(*, return_X_y: bool = False) -> Loaded:
    """Load Wine: 178 wines of three cultivars, 13 chemical measurements.

    Parameters
    ----------
    return_X_y : bool, default False
        Return ``(data, target)`` in place of a `Dataset`.

    Examples
    --------
    >>> import numpy as np
    >>> from clusterlib.datasets import load_wine
    >>> X, y = load_wine(return_X_y=True)
    >>> X.shape, np.bincount(y).tolist()
    ((178, 13), [59, 71, 48])
    """
    return _load("wine", return_X_y)


def load_breast_cancer(*, return_X_y: bool = False) -> Loaded:
    """Load the diagnostic breast cancer set: 569 tumours, 30 measures of cell nuclei.

    `return_X_y` is as for `load_iris`.

    Examples
    --------
    >>> from clusterlib.datasets import load_breast_cancer
    >>> load_breast_cancer().target_names.tolist()
    ['malignant', 'benign']
    """
    return _load("breast_cancer_diagnostic", return_X_y)


def load_wbc(*, complete: bool = True, return_X_y: bool = False) -> Loaded:
    """Load WBC, the original Wisconsin breast cancer set: 9 scores from 1 to 10.

    Of its 699 rows, the 683 complete ones are kept. With ``complete=False`` all are,
    and the 16 missing cells are NaN. `return_X_y` is as for `load_iris`.

    Examples
    --------
    >>> from clusterlib.datasets import load_wbc
    >>> load_wbc().data.shape
    (683, 9)
    """
    return _load("breast_cancer_original", return_X_y, complete)


def load_waveform(*, return_X_y: bool = False) -> Loaded:
    """Load Waveform: 5,000 noisy mixtures of waves, in three classes.

    The last 19 of the 40 features are pure noise. `return_X_y` is as for `load_iris`.

    Examples
    --------
    >>> from clusterlib.datasets import load_waveform
    >>> load_waveform().data.shape
    (5000, 40)
    """
    return _load("waveform40", return_X_y)


def load_spect(*, return_X_y: bool = False) -> Loaded:
    """Load SPECT: 267 heart scans in two classes, with 22 features of 0 or 1.

    `return_X_y` is as for `load_iris`.

    Examples
    --------
    >>> import numpy as np
    >>> from clusterlib.datasets import load_spect
    >>> np.bincount(load_spect().target).tolist()
    [55, 212]
    """
    return _load("spect", return_X_y)


def load_spambase(*, return_X_y: bool = False) -> Loaded:
    """Load Spambase: 4,601 e-mails, spam or not, with 57 features such as word rates.

    `return_X_y` is as for `load_iris`.

    Examples
    --------
    >>> from clusterlib.datasets import load_spambase
    >>> load_spambase().data.shape
    (4601, 57)
    """
    return _load("spambase", return_X_y)


def load_mfeat(*, return_X_y: bool = False) -> Loaded:
    """Load Mfeat: 2,000 handwritten digits, with 649 features in six views.

    The view "pix" is an image of 16 rows and 15 columns. `return_X_y` is as for
    `load_iris`.

    Examples
    --------
    >>> from clusterlib.datasets import load_mfeat
    >>> {name: view.shape[1] for name, view in load_mfeat().views.items()}
    {'fou': 76, 'fac': 216, 'kar': 64, 'pix': 240, 'zer': 47, 'mor': 6}
    """
    found = _load("mfeat", return_X_y)
    if isinstance(found, Dataset):
        prefixes = np.array([name[:3] for name in found.feature_names])
        for prefix in dict.fromkeys(prefixes.tolist()):
            found.views[prefix] = found.data[:, prefixes == prefix]
    return found


def credit(creators: str, doi: str) -> str:
    """Return the line of credit for a set of the UCI repository."""
    return f"{creators}; UCI repository, doi:10.24432/{doi}; CC BY 4.0"


def _load(stem: str, return_X_y: bool, complete: bool = True) -> Loaded:
    with gzip.open(FOLDER / f"{stem}.csv.gz", "rt", encoding="utf-8") as file:
        header, *lines = (line.strip().replace(",,", ",nan,") for line in file)
    lines = [line for line in lines if not (complete and ",nan," in line)]
    numbers, labels = zip(*(line.rsplit(",", 1) for line in lines), strict=True)
    data = np.loadtxt(numbers, delimiter=",")
    target, classes = encode_labels(labels)
    if stem == "breast_cancer_diagnostic":  # to number the classes as scikit-learn does
        target, classes = len(classes) - 1 - target, classes[::-1]
    if return_X_y:
        return data, target
    name, *source = SETS[stem]
    features = header.split(",")[:-1]
    return Dataset(name, data, target, features, np.array(classes), credit(*source))
