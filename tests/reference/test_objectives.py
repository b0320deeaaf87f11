"""Weights, Huber's loss, the lasso and the tests, against statsmodels and scikit-learn."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import Lasso, Ridge
from statsmodels.stats.diagnostic import het_breuschpagan

from linreg_core import LinregError, Table, fit, read_table
from linreg_core.explaining import report
from linreg_core.explaining.hypotheses import chosen_test, mean_intervals
from linreg_core.explaining.latex import tabular
from linreg_core.explaining.script import numpy_script
from linreg_core.fitting.listings import listings_from
from linreg_core.statistics.breusch_pagan import breusch_pagan
from linreg_core.statistics.diagnostics import influence
from linreg_core.statistics.distributions import chi_squared_tail
from tests.made_up import INPUTS, analysed

SOURCE = np.random.default_rng(5)
ROWS = 160
FRAME = pd.DataFrame(
    {
        "a": SOURCE.normal(50, 9, ROWS),
        "b": SOURCE.uniform(0, 3, ROWS),
        "idle": SOURCE.normal(0, 1, ROWS),
        "kind": ["p", "p", "q", "r", "s"] * (ROWS // 5),
        "w": SOURCE.uniform(0.2, 5, ROWS),
        "g": [f"g{n}" for n in SOURCE.integers(0, 35, ROWS)],
    }
)
FRAME["y"] = 2 * FRAME.a - 6 * FRAME.b + 5 * (FRAME.kind == "r") + 3 * SOURCE.standard_t(2, ROWS)
TABLE = read_table(FRAME.to_csv(index=False))
FEATURES = ["a", "b", "idle", "kind"]
X = pd.get_dummies(FRAME[FEATURES], drop_first=True, dtype=float).to_numpy()
ONES, Y, W = sm.add_constant(X), FRAME.y.to_numpy(), FRAME.w.to_numpy()
Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
METHODS = pytest.mark.parametrize("method", ["normal", "gradient"])
ERRORS = [
    ({}, {}),
    ({"errors": "hc1"}, {"cov_type": "HC1"}),
    ({"errors": "hc3"}, {"cov_type": "HC3"}),
    ({"cluster": "g"}, {"cov_type": "cluster", "cov_kwds": {"groups": FRAME.g.factorize()[0]}}),
]


def ours(**settings):
    return analysed(TABLE, target="y", features=FEATURES, **settings)


@METHODS
@pytest.mark.parametrize(("own", "theirs"), ERRORS)
def test_weights_are_weighted_least_squares(method, own, theirs):
    model = ours(weights="w", method=method, test=["b", "kind"], **own)
    expected = sm.WLS(Y, ONES, W).fit(use_t=True, **theirs)
    assert model.theta == pytest.approx(expected.params, rel=1e-8)
    assert model.se == pytest.approx(expected.bse, rel=1e-7)
    summary = report.summary(model)
    assert [
        summary[key] for key in ("r_squared", "adjusted_r_squared", "aic", "f")
    ] == pytest.approx(
        [expected.rsquared, expected.rsquared_adj, expected.aic, expected.fvalue], rel=1e-7
    )
    test, wald = chosen_test(model), expected.f_test(np.eye(7)[[2, 4, 5, 6]])
    assert [test["f"], test["p"], *test["df"]] == pytest.approx(
        [wald.fvalue, wald.pvalue, wald.df_num, wald.df_denom], rel=1e-6
    )


def test_weighted_intervals_and_influence():
    model, expected = ours(weights="w"), sm.WLS(Y, ONES, W).fit()
    listings = listings_from(model.design, TABLE)
    frame = expected.get_prediction(ONES, weights=W).summary_frame()
    assert mean_intervals(model, listings)[0] == pytest.approx(frame.mean_ci_lower.to_numpy())
    _, high = model.ranges.of(model.predicted(listings), listings)
    assert high == pytest.approx(frame.obs_ci_upper.to_numpy())
    whitened = sm.OLS(Y * W**0.5, ONES * W[:, None] ** 0.5).fit().get_influence()
    found = influence(model.estimate.inference)
    assert found.cooks_distance == pytest.approx(whitened.cooks_distance[0])


def test_whole_weights_repeat_their_rows_to_the_last_digits():
    x, counts = np.arange(30.0) + 100, 1 + np.arange(30) % 3
    y = np.sin(x) + x**3 / 1e3
    weighted = fit(Table.from_numbers({"x": x, "w": counts, "y": y}), weights="w", degree=5)
    repeated = fit(Table.from_numbers({"x": x.repeat(counts), "y": y.repeat(counts)}), degree=5)
    assert weighted.theta == pytest.approx(repeated.theta, rel=1e-11)


@pytest.mark.parametrize("rows", [ROWS, 6])
def test_weighted_ridge(rows):
    x = SOURCE.normal(size=(rows, 9))
    table = Table.from_numbers(
        {**dict(zip("abcdefghi", x.T, strict=True)), "w": W[:rows], "y": Y[:rows]}
    )
    model = fit(table, features=list("abcdefghi"), weights="w", ridge=2.0, scaling="none")
    expected = Ridge(2.0).fit(x, Y[:rows], sample_weight=W[:rows])
    assert model.theta == pytest.approx([expected.intercept_, *expected.coef_])


@METHODS
def test_huber_is_the_default_robust_linear_model(method):
    model, expected = ours(loss="huber", method=method), sm.RLM(Y, ONES).fit(tol=1e-13, maxiter=500)
    assert model.converged
    assert model.theta == pytest.approx(expected.params, rel=1e-6)
    assert model.se == pytest.approx(expected.bse, rel=1e-6)
    assert model.estimate.inference.p[3] == pytest.approx(expected.pvalues[3], rel=1e-5)
    assert model.estimate.robust_weights == pytest.approx(expected.weights, rel=1e-5)


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("strength", [0.05, 0.8, 100])
def test_lasso_is_scikit_learns(strength, weights):
    model = ours(lasso=strength, weights=weights)
    expected = Lasso(strength, tol=1e-14).fit(Z, Y, sample_weight=W if weights else None)
    assert model.converged
    assert model.estimate.run
    assert model.theta_scaled == pytest.approx([expected.intercept_, *expected.coef_], rel=1e-7)
    assert ((model.theta[1:] == 0) == (expected.coef_ == 0)).all()
    assert model.estimate.training.solution.theta == pytest.approx(model.theta, rel=1e-7)


def test_the_automatic_lasso_drops_most_idle_terms_of_a_wide_table():
    x = np.random.default_rng(1).normal(size=(40, 80))
    columns = {f"x{n}": values for n, values in enumerate(x.T)}
    y = 5 * x[:, 0] - 4 * x[:, 1] + 0.3 * np.sin(np.arange(40))
    model = analysed(Table.from_numbers({**columns, "y": y}), lasso="auto")
    assert model.theta[1:3] == pytest.approx([5, -4], abs=0.3)
    assert np.count_nonzero(model.theta[3:]) < 25


@pytest.mark.parametrize(
    "settings",
    [
        {"weights": "w"},
        {"weights": "w", "method": "gradient", "batch_size": 16, "iterations": 50},
        {"loss": "huber", "weights": "w", "ridge": 3.0},
        {"loss": "huber", "method": "gradient"},
        {"lasso": 0.8},
        {"lasso": 0.3, "loss": "huber", "intercept": False},
    ],
)
def test_the_script_gives_the_same_theta(settings):
    model = ours(**settings)
    run = subprocess.run(
        [sys.executable, "-"], input=numpy_script(model), capture_output=True, text=True, check=True
    )
    printed = [float(line.split("\t")[1]) for line in run.stdout.splitlines()]
    assert printed == pytest.approx(model.theta, rel=1e-6)


def test_breusch_pagan_and_standardised_effects():
    model, expected = ours(), sm.OLS(Y, ONES).fit()
    found = breusch_pagan(model.estimate.inference)
    assert [found["lm"], found["p"]] == pytest.approx(het_breuschpagan(expected.resid, ONES)[:2])
    standardised = [term["standardised"] for term in report.terms(model)[1:]]
    assert standardised == pytest.approx(sm.OLS(stats.zscore(Y, ddof=1), Z).fit().params)


@pytest.mark.parametrize("df", [1, 2, 7, 300])
def test_the_chi_squared_tail(df):
    for x in (0.01, df, 3 * df + 40):
        assert chi_squared_tail(x, df) == pytest.approx(stats.chi2.sf(x, df), rel=1e-10)


def chances(name, **settings):
    model = analysed(read_table(INPUTS / "claims" / name), **settings)
    return {term["name"]: term["p"] for term in report.terms(model)}, model


def test_a_town_with_one_sale_has_no_robust_p():
    p, model = chances("one_sale.csv", errors="hc3")
    lone = [term.name for term in model.design.terms if term.support == 1]
    assert lone
    assert [name for name in p if np.isnan(p[name])] == lone


def test_the_clusters_themselves_have_no_p():
    p, model = chances("cluster_town.csv", cluster="town")
    assert all(np.isnan(p[name]) == name.startswith("town") for name in list(p)[1:])
    assert "few_clusters" in [notice.code for notice in model.notices]


def test_refit_obeys_every_setting():
    model = fit(TABLE, target="y", features=FEATURES)
    expected = sm.OLS(Y, ONES).fit(**ERRORS[3][1])
    assert model.refit(cluster="g").se == pytest.approx(expected.bse)
    assert len(model.refit(degree=2).theta) == 10
    assert model.refit(features=["a"]).theta == pytest.approx(np.polyfit(X[:, 0], Y, 1)[::-1])
    with pytest.raises(LinregError, match="read_table"):
        model.refit(separator=";")


@pytest.mark.parametrize("seed", range(4))
def test_a_column_far_from_zero_keeps_twelve_digits(seed):
    source = np.random.default_rng(seed)
    x = 1e14 + source.uniform(0, 1e4, 500)
    y = 3 * (x - 1e14) + source.normal(0, 1000, 500)
    exact_x, exact_y = ([Fraction(value) for value in each] for each in (x, y))
    mean = sum(exact_x) / 500
    slope = sum((a - mean) * b for a, b in zip(exact_x, exact_y, strict=True))
    slope /= sum((a - mean) ** 2 for a in exact_x)
    expected = [float(sum(exact_y) / 500 - slope * mean), float(slope)]
    assert fit(Table.from_numbers({"x": x, "y": y})).theta == pytest.approx(expected, rel=1e-13)


def test_latex_needs_no_package_for_any_name():
    text = tabular(["", "(1)"], [["age ≤ 5", "₹1.2**"], ["面", "1"]], [], "")
    assert r"age $\leq$ 5 & Rs1.2$^{**}$" in text
    assert r"\anychar{面}{9762}" in text
