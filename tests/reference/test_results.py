"""Each result of a model beside statsmodels', on a made-up frame."""

import matplotlib
import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from matplotlib import pyplot
from numpy.testing import assert_allclose
from scipy import stats

from linreg_core import LinregError, fit, read_table

matplotlib.use("agg")

ROWS, GAPS = 60, [4, 17]
RANDOM = np.random.default_rng(3)
FRAME = pd.DataFrame(
    RANDOM.normal(size=(ROWS, 3)), columns=list("abc"), index=[f"r{n}" for n in range(ROWS)][::-1]
)
FRAME["w"] = RANDOM.uniform(0.5, 3, ROWS)
FRAME["y"] = 2 + FRAME.a - 0.3 * FRAME.b + RANDOM.normal(size=ROWS)
FRAME.iloc[GAPS[0], 0] = FRAME.iloc[GAPS[1], -1] = np.nan
USED = FRAME.dropna()
CASES = {
    "ordinary": {},
    "weighted": {"weights": "w"},
    "no intercept": {"intercept": False},
    "another level": {"level": 0.8},
}
every_case = pytest.mark.parametrize("settings", CASES.values(), ids=CASES)


def ours(data=FRAME, **settings):
    return fit(data, "y", features=list("abc"), textbook=True, **settings)


def theirs(weights=None, intercept=True, level=None):
    """The fit, and the influence of its rows, which statsmodels has only for unweighted ones."""
    x = sm.add_constant(USED[list("abc")]) if intercept else USED[list("abc")]
    w = USED[weights] if weights else pd.Series(1.0, USED.index)
    whitened = sm.OLS(USED.y * w**0.5, x.mul(w**0.5, axis=0)).fit()
    return sm.WLS(USED.y, x, w).fit(), whitened.get_influence()


@every_case
def test_the_figures(settings):
    model, (expected, _) = ours(test=["b", "c"], **settings), theirs(**settings)
    names = {
        "r_squared": "rsquared",
        "adjusted_r_squared": "rsquared_adj",
        "aic": "aic",
        "f": "fvalue",
        "f_p": "f_pvalue",
        "df_residual": "df_resid",
    }
    for name, other in names.items():
        assert getattr(model, name) == pytest.approx(getattr(expected, other)), name
    assert model.residual_se == pytest.approx(expected.scale**0.5)
    assert model.rmse == pytest.approx(np.mean(expected.resid**2) ** 0.5)
    test = expected.f_test("b = 0, c = 0")
    assert [model.test["f"], model.test["p"]] == pytest.approx([test.fvalue, test.pvalue])
    assert model.test["df"] == (2, expected.df_resid)
    assert f"Test: F {test.fvalue:.5g} on 2 and {expected.df_resid:.0f} df" in model.summary()


@every_case
def test_the_analysis_of_variance(settings):
    model, (expected, _) = ours(**settings), theirs(**settings)
    sources = {
        "regression": (expected.ess, expected.df_model, expected.mse_model),
        "residual": (expected.ssr, expected.df_resid, expected.mse_resid),
        "total": (
            expected.ess + expected.ssr,
            expected.df_model + expected.df_resid,
            expected.mse_total,
        ),
    }
    lines = [line.split() for line in model.summary().splitlines()]
    for name, figures in sources.items():
        assert [model.anova[name][key] for key in ("ss", "df", "ms")] == pytest.approx(figures)
        assert [name.title(), *(f"{each:.7g}" for each in figures)] in [line[:4] for line in lines]


@every_case
def test_the_intervals(settings):
    model, (expected, _) = ours(**settings), theirs(**settings)
    assert model.level == settings.get("level", 0.95)
    bounds = pd.DataFrame(model.coefficients)[["low", "high"]]
    assert_allclose(bounds, expected.conf_int(1 - model.level))
    ranges = expected.get_prediction().conf_int(obs=True, alpha=1 - model.level)
    assert_allclose(pd.DataFrame(model.predict_interval(USED))[["low", "high"]], ranges)


@every_case
def test_the_observations(settings):
    found, (expected, influence) = pd.DataFrame(ours(**settings).observations), theirs(**settings)
    columns = {
        "fitted": expected.fittedvalues,
        "residual": expected.resid,
        "leverage": influence.hat_matrix_diag,
        "studentised": influence.resid_studentized_external,
        "cooks": influence.cooks_distance[0],
    }
    assert list(found) == ["index", *columns, "held_out"]
    assert list(found["index"]) == list(USED.index)
    for name, values in columns.items():
        assert_allclose(found[name], values, err_msg=name)


def test_held_out_values_are_those_of_fits_without_each_fold():
    # With five rows, each is a fold, and its held-out residual is e / (1 − h).
    few = USED[:5]
    model, expected = fit(few[["a"]], few.y), sm.OLS(few.y, sm.add_constant(few.a)).fit()
    misses = expected.get_influence().resid_press
    assert_allclose(model.observations["held_out"], few.y - misses)
    assert model.held_out["rmse"] == pytest.approx(np.mean(misses**2) ** 0.5)


@pytest.mark.parametrize(
    "index",
    [
        FRAME.index,
        pd.date_range("2024-01-01", periods=ROWS, tz="Asia/Tokyo"),
        pd.MultiIndex.from_product([["x", "y"], range(ROWS // 2)]),
        pd.Index([7, 8] * (ROWS // 2)),
    ],
)
def test_rows_go_by_the_frames_own_index(index):
    frame = FRAME.set_axis(index)
    models = [
        ours(frame),
        ours(read_table(frame)),
        ours(dict(frame.items())),
        fit(frame[list("abc")], frame.y),
        fit(frame[list("abc")].to_numpy(), frame.y).refit(ridge=1),
    ]
    for model in models:
        assert list(pd.DataFrame(model.left_out)["index"]) == list(index[GAPS])
        assert list(pd.DataFrame(model.observations)["index"]) == list(index.delete(GAPS))


def test_rows_without_an_index_go_by_position(tmp_path):
    FRAME.to_csv(tmp_path / "data.csv", index=False)
    for data, first_line in ((pl.from_pandas(FRAME), 1), (tmp_path / "data.csv", 2)):
        left_out = ours(data).left_out
        assert list(left_out["index"]) == GAPS
        assert list(left_out["line"]) == [row + first_line for row in GAPS]
        assert [reason.split()[-1] for reason in left_out["reason"]] == ["a", "y"]


def test_what_a_penalty_leaves_undefined():
    model = ours(ridge=1)
    assert np.isnan([model.aic, model.f, *model.observations["leverage"]]).all()
    assert (model.anova, model.test, model.breusch_pagan) == (None, None, None)
    assert "Analysis of variance" not in model.summary()


def test_a_model_shows_none_of_its_parts():
    parts = {"estimate", "design", "choice", "data", "table", "spec", "validation", "rerun"}
    assert not parts & set(dir(ours()))


def test_changing_a_result_does_not_change_the_model():
    model, (expected, _) = ours(), theirs()
    for values in (model.theta, model.coefficients["theta"], model.observations["residual"]):
        values[:] = 0
    assert_allclose([model.theta, model.coefficients["theta"]], [expected.params] * 2)
    assert_allclose(model.observations["residual"], expected.resid)


@pytest.fixture
def figures_closed():
    yield
    pyplot.close("all")


@every_case
def test_the_four_charts(settings, figures_closed):
    charts, (expected, influence) = ours(**settings).plot().axes, theirs(**settings)
    standardised = np.asarray(influence.resid_studentized_internal)
    scores = stats.norm.ppf((stats.rankdata(standardised) - 0.375) / (len(USED) + 0.25))
    points = [
        (expected.fittedvalues, expected.resid),
        (scores, standardised),
        (expected.fittedvalues, np.abs(standardised) ** 0.5),
        (influence.hat_matrix_diag, standardised),
    ]
    for chart, own in zip(charts, points, strict=True):
        assert_allclose(chart.collections[0].get_offsets().T, own, atol=1e-9)
    assert charts[3].texts[0].get_text() == USED.index[np.argmax(influence.cooks_distance[0])]


def test_charts_without_leverage_and_with_a_name_that_is_no_mathematics(figures_closed):
    figure = fit(USED[["a"]], USED.y.rename(r"$\oops$"), ridge=1).plot()
    figure.canvas.draw()
    assert [bool(chart.collections) for chart in figure.axes] == [True, True, True, False]
    last = figure.axes[3]
    assert last.bbox.overlaps(last.texts[0].get_window_extent())
    with pytest.raises(LinregError, match="diverged"):
        ours(method="gradient", alpha=100).plot()
