import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize_scalar
from scipy.stats import invwishart, norm
from sklearn import mixture

from clusterlib import GaussianMixture
from clusterlib.datasets import load_iris, make_blobs
from clusterlib.partitional.gaussians import regularize
from clusterlib.selection import choose_k
from tests.common import B, assert_same_partition, labelled_tables, refused

every_shape = pytest.mark.parametrize("shape", ["full", "tied", "diag", "spherical"])
IRIS = load_iris().data


@every_shape
@pytest.mark.filterwarnings("ignore:.*not settled", "ignore:.*did not converge")
@pytest.mark.parametrize(
    "X", [IRIS, make_blobs(9000, 5, cluster_std=7, random_state=0)[0]]
)
def test_it_follows_scikit_learn_from_the_same_start(shape, X):
    ours = GaussianMixture(3, shape, means_init=X[[0, 60, 110]], max_iter=5, tol=0)
    start = next(ours.steps(X)).mixture
    P = (
        np.linalg.inv(start.covariances)
        if shape in ("full", "tied")
        else 1 / start.covariances
    )
    theirs = mixture.GaussianMixture(
        3,
        covariance_type=shape,
        max_iter=5,
        tol=0,
        reg_covar=0,
        weights_init=start.weights,
        means_init=start.means,
        precisions_init={"tied": P[0], "spherical": P[:, 0]}.get(shape, P),
    ).fit(X)
    ours.fit(X)
    for name in ("weights_", "means_", "covariances_"):
        assert_allclose(getattr(ours, name), getattr(theirs, name))
    for name in ("predict_proba", "predict", "score", "score_samples", "bic", "aic"):
        assert_allclose(
            getattr(ours, name)(X + 1), getattr(theirs, name)(X + 1), atol=1e-9
        )


@every_shape
@pytest.mark.filterwarnings("ignore:.*no width", "ignore:.*not settled")
@given(labelled_tables())
def test_the_likelihood_never_falls_even_on_the_floor(shape, table):
    X, labels = table
    model = GaussianMixture(
        int(labels.max()), shape, n_init=1, max_iter=20, random_state=0
    )
    assert np.all(np.diff(model.fit(X).objective_history_) <= 1e-7)
    assert_allclose(model.predict_proba(X).sum(axis=1), 1)
    assert_array_equal(model.predict(X), model.labels_)
    assert_allclose(model.score(X), -model.objective_)


@every_shape
@pytest.mark.parametrize("unit", [1e-4, 1e-90, 1e90])
def test_the_floor_follows_the_unit(shape, unit):
    model = GaussianMixture(2, shape).fit(B * unit)
    assert_allclose(model.covariances_, 2 / 3 * unit**2)


@every_shape
def test_groups_far_apart_keep_their_own_variances(shape):
    model = GaussianMixture(2, shape).fit(np.vstack([B[:3], B[:3] + 1e12]))
    assert_allclose(model.covariances_, 2 / 3)


@pytest.mark.parametrize("shape", ["full", "tied", "diag"])
def test_a_constant_column_changes_no_label(shape):
    model = GaussianMixture(3, shape, random_state=0)
    padded = np.column_stack([IRIS, np.full(150, 0.1)])
    assert_same_partition(model.fit_predict(IRIS), model.fit_predict(padded))


@pytest.mark.parametrize("far", [50, 1e12])
def test_a_collapsed_component_is_reported(far):
    with pytest.warns(UserWarning, match="no width"):
        GaussianMixture(2).fit(np.vstack([IRIS, [far] * 4]))


def test_a_run_that_collapsed_does_not_win_by_its_likelihood():
    options = {
        "init_params": "random_from_data",
        "random_state": np.random.default_rng(0),
    }
    with pytest.warns(UserWarning, match="no width"):
        ends = [
            GaussianMixture(5, n_init=1, **options).run(IRIS).last for _ in range(30)
        ]
    assert min(ends, key=lambda end: end.objective).mixture.n_floored > 0
    best = GaussianMixture(5, n_init=30, **options | {"random_state": 0}).fit(IRIS)
    sound = [end.objective for end in ends if not end.mixture.n_floored]
    assert_allclose(best.objective_, min(sound))


@pytest.mark.parametrize("seed", range(8))
def test_a_small_group_with_a_singular_covariance_is_kept(seed):
    rng, groups = np.random.default_rng(seed), np.repeat(range(4), [200, 200, 200, 15])
    X = rng.normal(0, 2, (4, 20))[groups] + rng.normal(size=(615, 20))
    with pytest.warns(UserWarning, match="no width"):
        assert_same_partition(GaussianMixture(4, random_state=0).fit_predict(X), groups)


def test_the_regularised_variance_maximises_the_posterior():
    x, overall, k = np.array([-1.0, 0, 1]), 8.0, 2
    prior = invwishart(df=3, scale=overall / k**2)

    def cost(s):  # the last term is from the prior of the mean, whose variance is ∝ s
        return -norm(0, s**0.5).logpdf(x).sum() - prior.logpdf(s) + np.log(s) / 2

    best = minimize_scalar(cost, bounds=(0.01, 10), method="bounded").x
    assert_allclose(regularize(x.var(), 3, np.array([overall]), k), best, rtol=1e-4)


@pytest.mark.parametrize("shape", ["full", "tied"])
def test_too_many_features_for_a_matrix_are_refused_naming_diag(shape):
    with refused("The limit", "'diag'"):
        GaussianMixture(3, shape).fit(np.eye(200, 20_000))


def test_choose_k_sets_the_number_of_components():
    assert (
        choose_k(IRIS, [2, 3], estimator=GaussianMixture(), random_state=0).best_k == 2
    )


@pytest.mark.parametrize(
    ("options", "phrases"),
    [
        ({"n_components": 7}, ["n_components=7", "6 distinct"]),
        ({"n_components": 0}, ["n_components must be"]),
        ({"covariance_type": "round"}, ["covariance_type", "'spherical'"]),
        ({"reg_covar": 0}, ["reg_covar must be positive"]),
        ({"means_init": B}, ["means_init has shape"]),
        ({"init_params": "x"}, ["init_params"]),
    ],
)
def test_bad_parameters_are_refused(options, phrases):
    with refused(*phrases):
        GaussianMixture(**options).fit(B)
