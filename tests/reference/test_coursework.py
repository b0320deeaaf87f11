"""What a statistics course asks of the page, against statsmodels."""

import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.stats.outliers_influence import OLSInfluence

from tests.made_up import normal_numbers, session
from tests.page import Page

NOISE = normal_numbers(7, 120, 4)
ROWS = pd.DataFrame({"a": 10 + NOISE[:, 0], "b": 5 + NOISE[:, 1], "w": np.exp(NOISE[:, 2] / 2)})
ROWS["g"] = np.array(["p", "q", "r"])[np.arange(120) % 3]
ROWS["y"] = 20 + 2 * ROWS["a"] - ROWS["b"] + NOISE[:, 3] * ROWS["b"] / 4
TEXT = ROWS.to_csv(index=False)
PLAIN = {"textbook": True, "target": "y", "features": ["a", "b"]}
MODELS = pytest.mark.parametrize(
    ("settings", "theirs"),
    [
        ({}, smf.ols("y ~ a + b", ROWS)),
        ({"intercept": False}, smf.ols("y ~ a + b - 1", ROWS)),
        ({"log_target": True}, smf.ols("np.log(y) ~ a + b", ROWS)),
        ({"weights": "w"}, smf.wls("y ~ a + b", ROWS, weights=ROWS["w"])),
        ({"features": ["a", "g"], "errors": "hc3"}, smf.ols("y ~ a + g", ROWS)),
    ],
    ids=["plain", "no intercept", "log", "weights", "category"],
)


@MODELS
def test_each_rows_figures_in_the_csv(settings, theirs):
    text = session(TEXT, **PLAIN | settings)("sales_csv", decimal=".")
    ours, fit = pd.read_csv(io.StringIO(text)), theirs.fit()
    influence = OLSInfluence(sm.OLS(theirs.wendog, theirs.wexog).fit())
    expected = {
        "fitted log(y)" if "log_target" in settings else "fitted y": fit.fittedvalues,
        "residual": fit.resid,
        "leverage": influence.hat_matrix_diag,
        "studentised residual": influence.resid_studentized_external,
        "Cook's distance": influence.cooks_distance[0],
    }
    for name, values in expected.items():
        assert list(ours[name]) == pytest.approx(list(values)), name


@MODELS
def test_the_analysis_of_variance(settings, theirs):
    anova = session(TEXT, **PLAIN | settings)("fit", may_take_long=False)["model"]["anova"]
    fit = theirs.fit()
    found = [anova[source][key] for source in ("regression", "residual") for key in ("ss", "df")]
    assert found == pytest.approx([fit.ess, fit.df_model, fit.ssr, fit.df_resid])
    assert anova["total"]["ms"] == pytest.approx(fit.mse_total)
    assert (anova["f"], anova["p"]) == pytest.approx((fit.fvalue, fit.f_pvalue), rel=1e-6, abs=0)


@pytest.mark.parametrize("level", [0.5, 0.9, 0.999])
def test_one_level_sets_every_interval(level):
    call, house = session(TEXT, "a,b\n11,4", level=level, **PLAIN), {"a": "11", "b": "4"}
    fit = smf.ols("y ~ a + b", ROWS).fit()
    terms = pd.DataFrame(call("fit", may_take_long=False)["model"]["terms"])
    assert terms[["low", "high"]].to_numpy() == pytest.approx(fit.conf_int(1 - level).to_numpy())
    theirs = fit.get_prediction(pd.DataFrame({"a": [11], "b": [4]}))
    price = call("price", house=house)
    single = pytest.approx(theirs.conf_int(obs=True, alpha=1 - level)[0])
    assert price["is_classical"]
    assert [price["low"], price["high"]] == single
    assert call("mean_interval", house=house) == pytest.approx(theirs.conf_int(alpha=1 - level)[0])
    listed = pd.read_csv(io.StringIO(call("predictions_csv", decimal=".")))
    assert [listed[f"{100 * level:g}% {end}"][0] for end in ("low", "high")] == single


@pytest.mark.parametrize("level", [0.5, 0.8, 0.99])
def test_a_range_from_held_out_errors_holds_its_level_on_fresh_rows(level):
    random = np.random.default_rng(0)
    x = random.uniform(1, 10, 24_000)
    rows = pd.DataFrame({"x": x, "y": 3 * x + x * random.standard_t(4, len(x))})
    training, fresh = rows[:4000].to_csv(index=False), rows[4000:]
    settings = {"level": level, "intervals": "held-out", "target": "y"}
    call = session(training, fresh[["x"]].to_csv(index=False), **settings)
    listed = pd.read_csv(io.StringIO(call("predictions_csv", decimal=".")))
    low, high = (listed[f"{100 * level:g}% {end}"].to_numpy() for end in ("low", "high"))
    chance = 3 * np.sqrt(level * (1 - level) / 4000)
    assert fresh["y"].between(low, high).mean() == pytest.approx(level, abs=chance)
    assert not call("price", house={})["is_classical"]


def test_only_a_feature_of_several_terms_has_an_f_row():
    [row] = session(TEXT, **PLAIN | {"features": ["a", "g"]})("tests")["features"]
    theirs = smf.ols("y ~ a + g", ROWS).fit().f_test("g[T.q] = 0, g[T.r] = 0")
    assert (row["name"], row["f"]) == ("g", pytest.approx(theirs.fvalue))


def test_a_columns_summary_is_of_the_rows_in_use():
    [ours] = session(TEXT, skip_lines=[2, 3], **PLAIN)("column_summaries", names=["w", "g"])
    found = [ours["count"], ours["mean"], ours["sd"], *ours["quartiles"]]
    assert found == pytest.approx(list(ROWS["w"][2:].describe()))


def test_whites_test_from_kept_columns():
    page = Page(TEXT, **PLAIN).do("keep_column", measure="residual")
    page.do("keep_column", measure="fitted")
    page.change(columns={"u2": "residual^2"})
    page.change(target="u2", features=["fitted"], ticks={}, degree=2)
    first = smf.ols("y ~ a + b", ROWS).fit()
    second = pd.DataFrame({"u2": first.resid**2, "f": first.fittedvalues})
    theirs = smf.ols("u2 ~ f + I(f**2)", second).fit()
    assert page.ask("fit", may_take_long=False)["model"]["f"] == pytest.approx(theirs.fvalue)


def test_chance_is_judged_by_the_pair_that_is_named():
    """A rare level makes the feature matter, while the two common ones hardly differ."""
    rows = ROWS.assign(g=np.where(np.arange(120) < 3, "rare", np.tile(["none", "shed"], 60)))
    rows["y"] += 15 * (rows["g"] == "rare")
    fit = smf.ols("y ~ a + b + g", rows).fit()
    assert fit.pvalues["g[T.shed]"] > 0.05 > fit.f_test("g[T.rare] = 0, g[T.shed] = 0").pvalue
    call = session(rows.to_csv(index=False), **PLAIN | {"features": ["a", "b", "g"]})
    row = call("fit", may_take_long=False)["model"]["rows_by_feature"][-1]
    low, high = ("none", "shed") if fit.params["g[T.shed]"] > 0 else ("shed", "none")
    assert row["detail"] == f"from {low} to {high}; of its 3 levels, 1 rare one lies beyond these"
    assert row["caution"] == "not distinguishable from zero"
    picture = call("picture", name="g", with_outliers=False)
    assert [picture["levels"][n] for n in picture["named"]] == [low, high]
