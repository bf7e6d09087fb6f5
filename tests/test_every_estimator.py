"""What must hold for every estimator, with its default widths and floors."""

import pickle

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import clusterlib as cl
from clusterlib.core.base import BaseClusterer
from clusterlib.datasets import make_blobs
from clusterlib.distributed import DaskFuzzyCMeans, DaskKMeans
from tests.common import BAD_TABLES, SAME_NUMBERS, B, assert_same_partition, refused

X, GROUPS = make_blobs(90, centers=[[0, 0], [7, 0], [11, 11]], random_state=0)
X = (4 * X).round() / 4  # exact in float32, and after a shift by 1e10
SEEDED = {"n_clusters": 3, "random_state": 0}
LINKAGES = ["single", "complete", "average", "weighted", "ward", "centroid", "median"]
MODELS = [
    *(cl.KMeans(algorithm=name, **SEEDED) for name in ("lloyd", "hamerly")),
    cl.MiniBatchKMeans(**SEEDED),
    cl.KMedoids(3),
    *(
        cl.GaussianMixture(3, shape, random_state=0)
        for shape in ("full", "tied", "diag", "spherical")
    ),
    *(cl.AgglomerativeClustering(3, linkage=name) for name in LINKAGES),
    *(
        kind(**SEEDED)
        for kind in (
            cl.FuzzyCMeans,
            cl.FSC,
            cl.FWKM,
            cl.EWKM,
            cl.ASC,
            cl.SCFO,
            cl.SubspaceKMeans,
        )
    ),
    *(cl.MeanShift(kernel=name) for name in ("flat", "gaussian")),
    cl.DBSCAN(),
    cl.HDBSCAN(),
    *(
        cl.SpectralClustering(affinity=name, **SEEDED)
        for name in ("nearest_neighbors", "rbf")
    ),
]
OTHERS = [cl.ParzenDensity(), cl.CollaborativeFuzzyCMeans(**SEEDED)]
ON_DASK = [DaskKMeans(**SEEDED), DaskFuzzyCMeans(**SEEDED)]  # these take no frames


def each(models):
    return pytest.mark.parametrize("model", models, ids=repr)


def having(name):
    return [
        model
        for model in [*MODELS, *OTHERS, *ON_DASK]
        if hasattr(model, name) or name in model.get_params()
    ]


def given(model, table):
    """Put the table in the form that the model takes."""
    if isinstance(model, DaskKMeans | DaskFuzzyCMeans):
        return da.from_array(np.asarray(table), chunks=40)
    return [table, table] if isinstance(model, cl.CollaborativeFuzzyCMeans) else table


def fit(model, table, **changes):
    return clone(model).set_params(**changes).fit(given(model, table))


def numbers(model):
    """Return all that was fitted, in arrays of floats."""
    found = {name: value for name, value in vars(model).items() if name.endswith("_")}
    arrays = {
        name: np.asarray(value)
        for name, value in found.items()
        if isinstance(value, np.ndarray | da.Array | float)
    }
    return {name: value for name, value in arrays.items() if value.dtype.kind == "f"}


def test_the_list_has_every_estimator():
    public = {kind for kind in map(vars(cl).get, cl.__all__) if hasattr(kind, "fit")}
    assert public == set(map(type, [*MODELS, *OTHERS]))


@each([*MODELS, OTHERS[1], *ON_DASK])
def test_no_unit_origin_or_order_changes_the_partition(model):
    labels = fit(model, X).labels_
    assert labels.min() < labels.max()
    for unit, origin in [
        (1, 1e10),
        (2.0**-280, 0),
        (2.0**280, 0),
        (0.3, -1e6),
        (1e-19, 0),
    ]:
        # EWKM's gamma is in squared units, as chapter 13 explains.
        changes = (
            {"gamma": np.clip(0.5 * unit**2, 1e-100, 1e100)}
            if isinstance(model, cl.EWKM)
            else {}
        )
        if changes and not 1e-20 < unit < 1e20:
            continue
        table = X * unit + origin
        changed = fit(model, table, **changes)
        assert_same_partition(changed.labels_, labels)
        if hasattr(model, "predict"):
            assert_array_equal(changed.predict(given(model, table)), changed.labels_)
    assert_same_partition(fit(model, X[::-1]).labels_[::-1], labels)


@each([*MODELS, *ON_DASK])
def test_a_constant_column_changes_nothing(model):
    assert_same_partition(
        fit(model, np.c_[X, np.full(len(X), 7)]).labels_, fit(model, X).labels_
    )


@each([*MODELS, *OTHERS, *ON_DASK])
@pytest.mark.parametrize("form", SAME_NUMBERS)
def test_the_form_of_a_table_changes_nothing_and_it_is_not_changed(model, form):
    table = SAME_NUMBERS[form](4 * X)
    expected = numbers(fit(model, 4 * X))
    np.testing.assert_equal(numbers(fit(model, table)), expected)
    assert_array_equal(table, 4 * X)


@each([*MODELS, *OTHERS])
def test_bad_tables_are_refused_with_cause_and_place(model):
    fitted = fit(model, X)
    before = numbers(fitted)
    for table, phrases in BAD_TABLES:
        with refused(*phrases):
            fitted.fit(given(model, table))
    np.testing.assert_equal(numbers(fitted), before)


@each(having("n_clusters") + having("n_components"))
def test_more_clusters_than_distinct_points_are_refused(model):
    with refused("2 distinct"):
        fit(model, B // 10 * 4)


@pytest.mark.filterwarnings("ignore::UserWarning")  # ours; NumPy's are of another class
@each([*MODELS, OTHERS[1], *ON_DASK])
@pytest.mark.parametrize(
    "table",
    [
        np.repeat([[0.0, 0], [4, 1], [9, 9]], 8, axis=0),
        np.vstack([X, [[1e12, 0]]]),
        np.vstack([X, X + 1e12]),
        X * [1e-12, 1e12],
        np.c_[X[:, 0], 2 * X[:, 0]],
        X[:, :1],
        np.random.default_rng(0).integers(2, size=(12, 40)),
    ],
    ids=["repeats", "outlier", "two scales", "units", "a line", "one feature", "wide"],
)
def test_odd_geometry_gives_no_nan_and_sound_results(model, table):
    fitted = fit(model, table)
    results = numbers(fitted)
    assert [name for name, value in results.items() if np.isnan(value).any()] == []
    for name in results.keys() & {"memberships_", "feature_weights_", "weights_"}:
        assert results[name].min() >= 0
        assert_allclose(results[name].sum(axis=-1), 1)
    assert len(fitted.labels_) == len(table)


@each([*MODELS, *OTHERS])
def test_it_pickles_and_keeps_its_column_names_as_text(model):
    names = ["<b>", "$a_$ 身高"]
    frame = pd.DataFrame(X, columns=names)
    fitted = fit(model, frame)
    copy = pickle.loads(pickle.dumps(fitted))
    np.testing.assert_equal(numbers(copy), numbers(fitted))
    if isinstance(model, BaseClusterer):
        assert "<b>" not in copy._repr_html_()
    for method in {
        "predict",
        "predict_proba",
        "transform",
        "score",
        "score_samples",
    } & set(dir(model)):
        assert_array_equal(
            *(getattr(m, method)(given(model, frame)) for m in (copy, fitted))
        )
        with refused("same columns in the same order"):
            getattr(copy, method)(given(model, frame[names[::-1]]))
        with pytest.raises(cl.NotFittedError):
            getattr(clone(model), method)(given(model, frame))


@each(ON_DASK)
def test_on_dask_bad_cells_are_refused_and_a_fit_pickles(model):
    for value, cause in [
        (np.nan, "missing"),
        (np.inf, "infinity"),
        (1e170, "overflow"),
    ]:
        with refused("X[40:80]", cause):
            fit(model, np.insert(X, 44, [0, value], axis=0))
    with refused("round to zero"):
        fit(model, X * 1e-170)
    with pytest.raises(cl.NotFittedError):
        model.predict(given(model, X))
    fitted = fit(model, X)
    stored = numbers(fitted)
    stored.pop("memberships_", None)  # it is lazy, and would bring all the data along
    np.testing.assert_equal(numbers(pickle.loads(pickle.dumps(fitted))), stored)


@each(having("predict"))
def test_any_new_point_is_placed(model):
    fitted = fit(model, X)
    for table in ([[0, 0]], [[0, 0], [1e-120, 0]], [[1e100, -1e100]]):
        labels = np.asarray(fitted.predict(given(model, table)))
        assert set(labels) <= set(np.asarray(fitted.labels_))
        if hasattr(model, "predict_proba"):
            assert_allclose(fitted.predict_proba(given(model, table)).sum(axis=-1), 1)


# The others say why their objective can rise.
RISING = (
    cl.MiniBatchKMeans,
    cl.ASC,
    cl.SCFO,
    cl.SubspaceKMeans,
    cl.MeanShift,
    cl.CollaborativeFuzzyCMeans,
)


@each([model for model in having("max_iter") if not isinstance(model, RISING)])
@pytest.mark.parametrize("seed", range(3))
def test_the_objective_never_rises(model, seed):
    table = make_blobs(80, 3, centers=4, cluster_std=3, random_state=seed)[0]
    history = fit(model, table).objective_history_
    assert (np.diff(history) <= 1e-10 * abs(history[:-1])).all()


@each([*MODELS, *OTHERS, *ON_DASK])
def test_a_bad_parameter_is_refused_by_name(model):
    for name in model.get_params():
        for value in ("nonsense", -1, np.nan):
            with pytest.raises((TypeError, ValueError), match=name):
                fit(model, X, **{name: value})


@each(having("random_state"))
def test_a_seed_repeats(model):
    np.testing.assert_equal(
        numbers(fit(model, X, random_state=5)), numbers(fit(model, X, random_state=5))
    )


@each(having("random_state"))
@pytest.mark.parametrize("seed", [5, None])
def test_numpys_global_generator_is_untouched(model, seed):
    before = np.random.get_state()  # noqa: NPY002
    fit(model, X, random_state=seed)
    np.testing.assert_equal(np.random.get_state(), before)  # noqa: NPY002


@pytest.mark.filterwarnings("ignore::UserWarning")  # some methods dislike flags
@each([*MODELS, *OTHERS, *ON_DASK])
def test_booleans_count_as_floats(model):
    table = np.random.default_rng(0).random((40, 6)) > 0.5
    np.testing.assert_equal(
        numbers(fit(model, table)), numbers(fit(model, 1.0 * table))
    )
