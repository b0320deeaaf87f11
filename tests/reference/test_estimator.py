"""The estimator beside scikit-learn's own, on made-up numbers."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from linreg_core.sklearn import LinregRegressor

ROWS = 40
RANDOM = np.random.default_rng(0)
X, Y = RANDOM.normal(size=(ROWS, 3)), RANDOM.normal(5, size=ROWS)
WEIGHTS = RANDOM.integers(0, 4, ROWS) * RANDOM.uniform(0.5, 2, ROWS)
COLUMNS = {
    "independent": X,
    "constant": np.c_[np.full(ROWS, 0.1), X, np.zeros(ROWS)],
    "duplicated": np.c_[X, X[:, 0], 2 * X[:, 1] - X[:, 2] + 1],
    "one-hot": np.c_[np.eye(4)[np.arange(ROWS) % 4], X],
    "wide": RANDOM.normal(size=(ROWS, 70)),
}
NAMES = ["y", "zipcode", "id", "sample weight", *map("c{}".format, range(70))]
FORMS = {
    "array": np.asarray,
    "sparse": sparse.csc_array,
    "pandas": lambda x: pd.DataFrame(x, columns=NAMES[: x.shape[1]]),
    "numbered": pd.DataFrame,
    "polars": lambda x: pl.DataFrame(x, schema=NAMES[: x.shape[1]], orient="row"),
}


def assert_same(ours, theirs):
    assert_allclose([ours.intercept_, *ours.coef_], [theirs.intercept_, *theirs.coef_], atol=1e-9)


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["unweighted", "weighted"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("x", COLUMNS.values(), ids=COLUMNS)
def test_it_equals_linear_regression(x, form, intercept, weights):
    ours = LinregRegressor(intercept=intercept).fit(form(x), Y, weights)
    theirs = LinearRegression(fit_intercept=intercept).fit(x, Y, weights)
    assert_same(ours, theirs)
    new = np.random.default_rng(1).normal(size=(5, x.shape[1]))
    assert_allclose(ours.predict(form(new)), theirs.predict(new), atol=1e-9)


def test_no_intercept_among_the_settings():
    ours = LinregRegressor(settings={"intercept": False}).fit(X, Y)
    assert_same(ours, LinearRegression(fit_intercept=False).fit(X, Y))


def test_booleans_and_whole_numbers_have_one_coefficient_each():
    frame = pd.DataFrame(
        {
            "x": X[:, 0],
            "flag": X[:, 1] > -0.5,
            "always": True,
            "row": range(1, ROWS + 1),
            "date": 20240101 + np.arange(ROWS) % 28,
        }
    )
    ours, theirs = LinregRegressor().fit(frame, Y), LinearRegression().fit(frame, Y)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-9)
    assert_allclose(ours.predict(frame), theirs.predict(frame))


def test_rows_are_paired_by_position():
    frame, y = pd.DataFrame(X, columns=list("abc")), pd.Series(Y, index=range(ROWS)[::-1], name="a")
    weights = pd.Series(WEIGHTS, index=range(7, ROWS + 7))
    assert_same(LinregRegressor().fit(frame, y, weights), LinearRegression().fit(X, Y, WEIGHTS))


def test_text_becomes_dummies_under_weights():
    frame = pd.DataFrame({"x": X[:, 0], "kind": list("abca") * (ROWS // 4)})
    dummies = pd.get_dummies(frame, drop_first=True)
    ours, theirs = LinregRegressor(), LinearRegression().fit(dummies, Y, WEIGHTS + 1)
    assert_same(ours.fit(frame, Y, WEIGHTS + 1), theirs)
    assert_allclose(ours.predict(frame), theirs.predict(dummies))


def test_a_gap_beside_redundant_columns_still_gets_a_value():
    frame = pd.DataFrame(COLUMNS["constant"])
    ours, new = LinregRegressor().fit(frame, Y), frame[:2].copy()
    new.iloc[0, 0] = np.nan
    assert_allclose(ours.predict(new), LinearRegression().fit(frame, Y).predict(frame[:2]))


def test_it_passes_the_checks():
    results = check_estimator(LinregRegressor(), on_fail=None, on_skip=None)
    assert any("sample_weight_equivalence_on_sparse" in r["check_name"] for r in results)
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


def test_a_parallel_search_over_a_pipeline_drops_a_ruinous_penalty():
    pipeline = make_pipeline(StandardScaler(), LinregRegressor())
    search = GridSearchCV(pipeline, {"linregregressor__ridge": [1e4, 0]}, n_jobs=2, cv=3)
    assert search.fit(pd.DataFrame(X), Y + 9 * X[:, 0]).best_params_ == {
        "linregregressor__ridge": 0
    }
