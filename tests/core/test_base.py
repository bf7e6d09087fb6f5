import pickle
import subprocess
import sys

import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone, is_clusterer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from clusterlib import FuzzyCMeans, KMeans, NotFittedError, cluster_profile
from clusterlib.datasets import load_wine
from clusterlib.preprocessing import standardize
from tests.common import B, refused

FRAME = pd.DataFrame({"age": B[:, 0], "<b>": B[::-1, 0]})


def test_works_inside_scikit_learn():
    X, model = load_wine().data, KMeans(3, random_state=0)
    pipeline = make_pipeline(StandardScaler(), clone(model)).fit(X)
    assert is_clusterer(model)
    assert_array_equal(pipeline.predict(X), model.fit_predict(standardize(X)))
    search = GridSearchCV(pipeline, {"kmeans__n_clusters": [1, 6]}, cv=3).fit(X)
    assert search.best_params_ == {"kmeans__n_clusters": 6}


def test_importing_the_library_loads_nothing_heavy():
    code = "import sys, clusterlib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "IPython", "pandas", "sklearn"} & set(loaded)


def test_parameters():
    model = KMeans(2).set_params(init=B[:2], tol=0)
    assert repr(model) == "KMeans(n_clusters=2, init=<array of shape (2, 1)>, tol=0)"
    with refused("no parameter 'k'", "n_clusters"):
        model.set_params(k=3)


def test_a_fitted_model_pickles():
    model = KMeans(2).fit(FRAME)
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(FRAME), model.labels_)


@pytest.mark.parametrize("method", ["predict", "transform", "score"])
def test_new_data_must_have_the_fitted_columns(method):
    with pytest.raises(NotFittedError, match="Call fit"):
        getattr(KMeans(), method)(B)
    call = getattr(KMeans(2).fit(FRAME), method)
    with refused("['<b>', 'age']", "['age', '<b>']", "same order"):
        call(FRAME[["<b>", "age"]])
    with refused("1 features", "expecting 2"):
        call(B)


def test_a_new_fit_forgets_old_names_and_a_failed_fit_loses_nothing():
    model = KMeans(2).fit(FRAME)
    with refused("distinct"):
        model.fit([[0], [0]])
    assert_array_equal(model.predict(FRAME), model.labels_)
    assert not hasattr(model.fit(B), "feature_names_in_")


def test_a_fitted_model_shows_its_clusters():
    assert KMeans()._repr_html_() is None
    html = KMeans(2, init=[[0, 12], [12, 0]]).fit(FRAME)._repr_html_()
    assert "objective 8, converged" in html
    assert "<th>&lt;b&gt;</th>" in html
    assert "<td>0</td><td>3</td><td>1.00</td><td>11.00</td>" in html


def test_a_fitted_model_shows_the_values_that_were_chosen_for_it():
    assert repr(FuzzyCMeans(2)) == "FuzzyCMeans(n_clusters=2)"
    assert repr(FuzzyCMeans(2, 3).fit(B)) == "FuzzyCMeans(n_clusters=2, m=3)"
    model = FuzzyCMeans(2).fit(B)
    assert repr(model) == "FuzzyCMeans(n_clusters=2) with m_=2"
    assert "with m_=2" in model._repr_html_()


def test_small_means_keep_their_digits_beside_large_ones():
    X = [[0.3], [0.4], [250_000], [250_000]]
    for shown in (KMeans(2).fit(X), cluster_profile(X, [0, 0, 1, 1])):
        assert "<td>0.35</td>" in shown._repr_html_()
        assert "<td>250000</td>" in shown._repr_html_()
