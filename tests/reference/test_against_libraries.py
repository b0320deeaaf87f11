"""Against statsmodels, SciPy, scikit-learn and mpmath."""

import mpmath
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.stats.outliers_influence import variance_inflation_factor

from linreg_core import Table, fit
from linreg_core.explaining import report
from linreg_core.fitting.listings import listings_from
from linreg_core.fitting.splits import by_folds
from linreg_core.statistics.diagnostics import influence
from linreg_core.statistics.distributions import f_tail, t_critical, t_two_sided
from linreg_core.valuing.valuation import value_listings
from tests.made_up import analysed, as_table, fitted, normal_numbers
from tests.support import reference


def close(values, rel=1e-7):
    return pytest.approx(np.asarray(values), rel=rel, abs=1e-290)


def assert_agrees(model, x, y):
    exog = sm.add_constant(x) if model.design.intercept else x
    theirs = sm.OLS(y, exog).fit()
    terms, summary = pd.DataFrame(report.terms(model)), report.summary(model)
    low, high = theirs.conf_int().T
    by_term = {
        "theta": theirs.params,
        "se": theirs.bse,
        "t": theirs.tvalues,
        "low": low,
        "high": high,
    }
    for key, values in by_term.items():
        assert terms[key].to_numpy() == close(values), key
    assert terms["p"].to_numpy() == close(theirs.pvalues, 1e-5)
    by_model = [theirs.rsquared, theirs.rsquared_adj, theirs.fvalue, theirs.f_pvalue]
    assert [summary[key] for key in ("r_squared", "adjusted_r_squared", "f", "f_p")] == close(
        by_model, 1e-6
    )
    if model.design.intercept:
        inflation = [variance_inflation_factor(exog, j) for j in range(1, exog.shape[1])]
        assert terms["vif"].to_numpy()[1:] == close(inflation)
    ours, expected = influence(model.estimate.inference), theirs.get_influence()
    assert ours.leverage == close(expected.hat_matrix_diag)
    assert ours.cooks_distance == close(expected.cooks_distance[0], 1e-5)
    return theirs


@pytest.mark.parametrize("method", ["normal", "gradient"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("rows", [7, 200, 6000])
def test_generated_data(rows, intercept, method):
    x = normal_numbers(rows, rows, 4) @ (np.eye(4) + 0.5) * [1, 100, 0.01, 5] + [0, 300, 0, -8]
    y = 3 + x @ [1, 0.02, 0, -0.1] + normal_numbers(1, rows)
    model = analysed(as_table(x, y), intercept=intercept, method=method)
    theirs = assert_agrees(model, x, y)
    valued = value_listings(model, listings_from(model.design, 2 * x[:3]))
    new = sm.add_constant(2 * x[:3]) if intercept else 2 * x[:3]
    assert np.column_stack([valued.low, valued.high]) == close(
        theirs.get_prediction(new).conf_int(obs=True)
    )


@pytest.mark.parametrize("method", ["normal", "gradient"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("errors", ["hc1", "hc3", "cluster"])
def test_robust_and_clustered_errors(errors, intercept, method):
    x, groups = normal_numbers(1, 1500, 3) * [1, 50, 1] + [0, 200, 3], np.arange(1500) % 17
    y = np.exp((x[:, 0] + groups / 9 + normal_numbers(2, 1500) * x[:, 2]) / 10)
    table = Table.from_numbers({"a": x[:, 0], "b": x[:, 1], "c": x[:, 2], "g": groups, "y": y})
    ours = {"cluster": "g"} if errors == "cluster" else {"errors": errors}
    shape = {"features": ["a", "b", "c"], "intercept": intercept, "log_target": True}
    model = analysed(table, method=method, **shape, **ours)
    theirs = sm.OLS(np.log(y), sm.add_constant(x) if intercept else x).fit(
        cov_type=errors, cov_kwds={"groups": groups} if errors == "cluster" else None, use_t=True
    )
    terms, summary = pd.DataFrame(report.terms(model)), report.summary(model)
    assert terms["se"].to_numpy() == close(theirs.bse)
    assert terms["p"].to_numpy() == close(theirs.pvalues, 1e-5)
    assert terms[["low", "high"]].to_numpy() == close(theirs.conf_int())
    by_model = [theirs.fvalue, theirs.f_pvalue, np.sqrt(theirs.scale)]
    assert [summary[key] for key in ("f", "f_p", "residual_se")] == close(by_model, 1e-6)


def test_real_data_with_a_category_and_a_log():
    path = reference("housing/california_housing.csv")
    frame = pd.read_csv(path).dropna()
    y = np.log(frame.pop("median_house_value").to_numpy())
    x = pd.get_dummies(frame, dtype=float).drop(columns="ocean_proximity_<1H OCEAN").to_numpy()
    assert_agrees(fitted(path, log_target=True), x, y)


def test_a_data_frame_is_matched_by_name():
    x, y = normal_numbers(1, 9, 2), normal_numbers(2, 9)
    predicted = fit(as_table(x, y)).predict(pd.DataFrame({"x2": x[:, 1], "x1": x[:, 0]}))
    assert predicted == close(sm.OLS(y, sm.add_constant(x)).fit().fittedvalues)


def test_a_row_of_leverage_one_has_no_cooks_distance():
    x = np.column_stack([normal_numbers(1, 12), np.arange(12) == 5])
    found = influence(analysed(as_table(x, normal_numbers(2, 12))).estimate.inference)
    assert np.flatnonzero(np.isnan(found.cooks_distance)).tolist() == [5]


@pytest.mark.parametrize("df", [1, 2, 5, 44, 1000, 999_989])
def test_distributions(df):
    for level in (0.5, 0.9, 0.95, 0.999):
        assert t_critical(df, level) == pytest.approx(stats.t.ppf((1 + level) / 2, df), rel=1e-8)
    for value in (0, 0.01, 0.7, 2, 9, 30):
        assert t_two_sided(value, df) == close(2 * stats.t.sf(value, df))
        for top in (1, 3, 250):
            assert f_tail(value, top, df) == close(stats.f.sf(value, top, df))


def test_cross_validation_learns_from_training_folds_only():
    x, y = normal_numbers(3, 90, 5) * [1, 10, 100, 1, 1], normal_numbers(4, 90)
    model = analysed(as_table(x, y), ridge=20, scaling="zscore-population")
    folds = [(split.training, split.held_out) for split in by_folds(model.data, model.rows)]
    predicted = cross_val_predict(make_pipeline(StandardScaler(), Ridge(20)), x, y, cv=folds)
    assert model.validation.chosen().residuals == close(y - predicted)


@pytest.mark.parametrize("degree", [2, 5])
def test_powers_of_years_against_exact_arithmetic(degree):
    years, y = np.arange(1950.0, 2020), normal_numbers(5, 70)
    with mpmath.workdps(120):
        x = mpmath.matrix([[mpmath.mpf(year) ** p for p in range(degree + 1)] for year in years])
        exact = [float(value) for value in mpmath.lu_solve(x.T * x, x.T * mpmath.matrix(y))]
    assert analysed(as_table(years[:, None], y), degree=degree).theta == close(exact, 1e-13)


def test_ten_thousand_features():
    source = np.random.default_rng(1)
    x = source.normal(size=(1000, 10_001))
    y = x[:, :50].sum(axis=1) + source.normal(size=1000)
    table = as_table(x, y)
    theirs = Ridge(100).fit(StandardScaler().fit_transform(x), y)
    for method in ("normal", "gradient"):
        model = analysed(table, ridge=100, scaling="zscore-population", method=method)
        assert model.theta_scaled[1:] == pytest.approx(theirs.coef_, abs=1e-9)
    assert np.abs(analysed(table, method="gradient").estimate.residuals).max() < 1e-8
