"""Real data sets that come with the library, and generators of made-up ones."""

from clusterlib.datasets.real import (
    Dataset,
    load_breast_cancer,
    load_iris,
    load_mfeat,
    load_spambase,
    load_spect,
    load_waveform,
    load_wbc,
    load_wine,
)
from clusterlib.datasets.semeion import fetch_semeion
from clusterlib.datasets.synthetic import (
    farm_shop_file,
    fourteen_points,
    make_blobs,
    make_circles,
    make_moons,
    make_subspaces,
)

__all__ = [
    "Dataset",
    "farm_shop_file",
    "fetch_semeion",
    "fourteen_points",
    "load_breast_cancer",
    "load_iris",
    "load_mfeat",
    "load_spambase",
    "load_spect",
    "load_waveform",
    "load_wbc",
    "load_wine",
    "make_blobs",
    "make_circles",
    "make_moons",
    "make_subspaces",
]
