"""scikit-learn's own checks, for every estimator that takes one table."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn import cluster, config_context
from sklearn.base import clone
from sklearn.exceptions import UnsetMetadataPassedError
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.utils import estimator_checks

import clusterlib
from clusterlib.core.base import BaseClusterer, Estimator
from clusterlib.datasets import make_blobs
from tests.common import ROOT

EXCEPTIONS = {
    "check_estimators_unfitted": "our NotFittedError does not inherit from theirs",
    "check_dtype_object": "a cell that is no number raises our own ValueError",
    "check_complex_data": "the wording differs",
    "check_estimators_empty_data_messages": "the wording differs",
    "check_fit2d_predict1d": "the wording differs",
    "check_sample_weight_equivalence_on_dense_data": "it shuffles; theirs fails it too",
}
X = make_blobs(60, centers=[[0, 0], [9, 0]], random_state=0)[0]
FRAME = pd.DataFrame(X, columns=["a", "b"], index=range(100, 160))
WITH_TRANSFORM = [clusterlib.KMeans, clusterlib.MiniBatchKMeans]
CLASSES = [
    each
    for each in map(vars(clusterlib).get, clusterlib.__all__)
    if isinstance(each, type)
    and issubclass(each, Estimator)
    and each is not clusterlib.CollaborativeFuzzyCMeans  # it takes a list of tables
]
# Their random tables have no groups, which draws our warnings.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("kind", CLASSES)
def test_the_general_checks(kind):
    model = kind(2) if kind in WITH_TRANSFORM else kind()  # some have 4 distinct rows
    results = estimator_checks.check_estimator(model, on_fail=None, on_skip=None)
    failed = {each["check_name"] for each in results if each["status"] == "failed"}
    assert len(results) > 30 and failed <= EXCEPTIONS.keys()


@pytest.mark.parametrize(
    "kind", [each for each in CLASSES if issubclass(each, BaseClusterer)]
)
def test_the_clustering_checks(kind):
    model = kind(3) if kind is clusterlib.GaussianMixture else kind()
    estimator_checks.check_clusterer_compute_labels_predict(kind.__name__, model)
    for readonly in (False, True):
        estimator_checks.check_clustering(
            kind.__name__, model, readonly_memmap=readonly
        )


def test_the_page_of_differences_lists_every_exception():
    page = (ROOT / "book" / "differences.md").read_text("utf-8")
    assert [name for name in EXCEPTIONS if name not in page] == []


@pytest.mark.parametrize(
    "model",
    [
        clusterlib.KMedoids(2, metric="precomputed"),
        clusterlib.AgglomerativeClustering(2, metric="precomputed", linkage="average"),
        clusterlib.DBSCAN(2, metric="precomputed"),
        clusterlib.HDBSCAN(metric="precomputed"),
        clusterlib.SpectralClustering(2, "precomputed"),
    ],
    ids=repr,
)
def test_cross_validation_slices_both_axes_of_a_precomputed_matrix(model):
    D = np.exp(-cdist(X, X)) if hasattr(model, "affinity") else cdist(X, X)
    found = cross_validate(model, D, cv=3, scoring=lambda m, T, y=None: T.shape[1])
    assert found["test_score"].tolist() == [40, 40, 40]


@pytest.mark.parametrize("kind", WITH_TRANSFORM)
def test_a_pipeline_gives_scikit_learns_frames(kind):
    def pipeline(kind):
        return make_pipeline(StandardScaler(), kind(2, n_init=1, random_state=0))

    theirs = pipeline(getattr(cluster, kind.__name__)).set_output(transform="pandas")
    expected, plain = theirs.fit_transform(FRAME), pipeline(kind)
    ours = clone(pipeline(kind).set_output(transform="pandas"))
    frames = [ours.fit_transform(FRAME), ours.transform(FRAME)]
    with config_context(transform_output="pandas"):
        frames.append(plain.fit_transform(FRAME))
    for frame in frames:
        assert frame.index.equals(expected.index)
        assert frame.columns.equals(expected.columns)
        assert_allclose(
            frame, cdist(ours[0].transform(FRAME), ours[1].cluster_centers_)
        )
    assert_array_equal(ours.get_feature_names_out(), theirs.get_feature_names_out())
    assert ours.set_output(transform="polars").transform(FRAME).shape == (60, 2)
    assert isinstance(
        plain.set_output(transform="default").transform(FRAME), np.ndarray
    )


@pytest.mark.parametrize("kind", WITH_TRANSFORM)
@pytest.mark.parametrize(
    "check",
    [
        "set_output_transform",
        "set_output_transform_pandas",
        "global_output_transform_pandas",
        "set_output_transform_polars",
    ],
)
def test_the_checks_of_set_output(kind, check):
    getattr(estimator_checks, f"check_{check}")(kind.__name__, kind(2))


@pytest.mark.parametrize("kind", [*WITH_TRANSFORM, clusterlib.FuzzyCMeans])
def test_weights_are_routed_on_request(kind):
    model, weights = kind(2, random_state=0), np.arange(60)
    with config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(FunctionTransformer(), model)
        assert pipeline.fit(X).score(X) == model.score(X)
        with pytest.raises(UnsetMetadataPassedError, match="set_fit_request"):
            pipeline.fit(X, sample_weight=weights)
        model.set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
        routed = clone(pipeline).fit(X, sample_weight=weights)
        expected = model.fit(X, sample_weight=weights).score(X, sample_weight=weights)
        assert routed.score(X, sample_weight=weights) == expected
        assert_array_equal(routed.fit_predict(X, sample_weight=weights), model.labels_)


@pytest.mark.parametrize("kind", [each for each in CLASSES if hasattr(each, "score")])
def test_a_pipeline_scores_with_routing_enabled(kind):
    with config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(FunctionTransformer(), kind()).fit(X)
        assert pipeline.score(X) == pipeline[-1].score(X)
