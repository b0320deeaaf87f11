"""The package as a notebook uses it, on made-up frames."""

import pickle
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from linreg_core import LinregError, LinregWarning, fit, read_table, suggest
from linreg_core.__main__ import main
from linreg_core.sklearn import LinregRegressor

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
flags_ignored = pytest.mark.filterwarnings("ignore::linreg_core.LinregWarning")


def made_up(rows=80):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "dose": random.uniform(50, 200, rows),
            "visits": pd.array(random.integers(1, 30, rows), dtype="Int64"),
            "kind": pd.Categorical(random.choice(list("aaabbc"), rows)),
            "treated": random.random(rows) > 0.6,
            # Midnight there is the day before in Greenwich.
            "day": pd.date_range("2020-01-01", periods=rows, freq="9D", tz="Asia/Tokyo"),
        }
    )
    frame["growth"] = 3 * frame.dose + 30 * (frame.kind == "b") + random.normal(0, 9, rows)
    frame.loc[3, "visits"] = frame.loc[5, "kind"] = frame.loc[7, "day"] = None
    return frame


FRAME = made_up()
FEATURES = list(FRAME.columns[:-1])
X, Y = np.random.default_rng(1).normal(size=(len(FRAME), 3)), FRAME.growth.to_numpy()
FORMS = {
    "pandas": lambda frame: frame,
    "objects": lambda frame: frame.astype(object),
    "polars": pl.from_pandas,
    "arrow": pa.table,
    "lists": lambda frame: {name: list(frame[name]) for name in frame},
    "series": lambda frame: pl.from_pandas(frame).to_dict(),
    "records": lambda frame: frame.to_dict("records"),
}


@flags_ignored
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_frame_equals_the_same_data_as_csv(form, tmp_path):
    path = tmp_path / "trial.csv"
    FRAME.assign(day=FRAME.day.dt.strftime("%Y-%m-%d")).to_csv(path, index=False)
    expected, model = (fit(data, "growth", features=FEATURES) for data in (path, form(FRAME)))
    assert (model.names, model.rows_used) == (expected.names, expected.rows_used)
    assert_allclose(model.theta, expected.theta, rtol=1e-9)
    assert_allclose(model.predict(form(FRAME.iloc[:, ::-1])), expected.predict(path), rtol=1e-9)


def test_coefficients_and_intervals_equal_statsmodels():
    frame = FRAME.dropna().query("dose > 60")
    model = fit(frame, "growth", features=["kind", "dose"], intervals="classical")
    expected = smf.ols("growth ~ kind + dose", frame).fit()
    low, high = expected.conf_int().T.to_numpy()
    columns = [expected.params, expected.bse, expected.tvalues, expected.pvalues, low, high]
    assert_allclose(pd.DataFrame(model.coefficients).iloc[:, 1:].T, columns, rtol=1e-6)
    ranges = expected.get_prediction(frame[:3]).summary_frame()
    assert_allclose(
        pd.DataFrame(model.predict_interval(frame[:3]))[["value", "low", "high"]],
        ranges[["mean", "obs_ci_lower", "obs_ci_upper"]],
    )
    assert f"R-squared: {expected.rsquared:.4g}" in model.summary()


def test_a_series_is_a_row_or_a_column():
    line = np.polyval(np.polyfit(FRAME.dose, Y, 1), FRAME.dose)
    assert_allclose(fit(FRAME, "growth", features="dose").predict(FRAME.iloc[2]), line[2:3])
    assert_allclose(fit(FRAME.dose, FRAME.growth).predict(FRAME.dose[10:13]), line[10:13])


def test_numbered_columns_can_be_named_by_number():
    model = fit(pd.DataFrame(np.c_[X, Y]), 3, features=[0, 1, 2])
    assert_allclose(model.theta[1:], LinearRegression().fit(X, Y).coef_)


def test_a_time_of_day_is_kept():
    times = pd.Series(pd.date_range("2024-03-01 20:00", periods=len(Y), freq="10min"))
    years = (times - times[0]) / pd.Timedelta(days=365.2425)
    frame = pd.DataFrame({"time": times, "y": 4000 * years + Y / 1e4})
    line = np.polyfit(years, frame.y, 1)
    for form in FORMS.values():
        model = fit(form(frame), "y")
        assert model.theta[1] == pytest.approx(line[0], rel=1e-6)
        assert_allclose(model.predict(form(frame)), np.polyval(line, years), atol=1e-6)
    assert model.predict({"time": times[7]}) == pytest.approx(np.polyval(line, years[7]))


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_duration_is_a_number_of_days(form):
    days = FRAME.dose.round(2).where(FRAME.index != 4)
    frame = pd.DataFrame({"wait": pd.to_timedelta(days, "D"), "growth": Y})
    model, line = fit(form(frame), "growth"), np.polyfit(days.dropna(), Y[days.notna()], 1)
    assert (model.names, model.theta) == (["intercept", "wait"], pytest.approx(line[::-1]))
    assert_allclose(model.predict(form(frame[:3])), np.polyval(line, days[:3]))
    for wait in (pd.Timedelta(hours=2412), np.timedelta64(2412, "h")):
        assert model.predict({"wait": wait}) == pytest.approx(np.polyval(line, 100.5))


@pytest.mark.parametrize("form", [FORMS[name] for name in ("pandas", "polars", "arrow")])
@pytest.mark.parametrize("levels", [["AA", "Aa", "aa"], ["1", "01", "1.0"], ["EU", "NA", "N/A"]])
def test_a_categorical_keeps_levels_that_a_file_would_merge(form, levels):
    frame = FRAME[["dose", "kind", "growth"]].dropna()
    frame["kind"] = frame["kind"].cat.rename_categories(levels)
    expected = smf.ols("growth ~ dose + kind", frame).fit()
    model = fit(form(frame), "growth", features=["dose", "kind"])
    for each in (model, model.refit(textbook=True), pickle.loads(pickle.dumps(model))):
        assert each.r_squared == pytest.approx(expected.rsquared)
        assert_allclose(each.predict(frame.astype({"kind": str})), expected.fittedvalues)
    assert f"kind = {levels[1]}" not in model.refit(baselines={"kind": levels[1]}).names


def test_any_other_categorical_still_takes_a_level_in_either_case():
    model = fit(FRAME, "growth", features="kind")
    assert model.predict({"kind": "B"}) == pytest.approx(FRAME.growth[FRAME.kind == "b"].mean())


@flags_ignored
@pytest.mark.parametrize("make", [fit, suggest])
def test_a_model_with_a_computed_column_pickles(make):
    model = make(FRAME, "growth", columns={"square": "dose * dose"}, features=["square", "kind"])
    loaded = pickle.loads(pickle.dumps(model))
    assert loaded.summary() == model.summary()
    assert_allclose(loaded.predict(FRAME), model.predict(FRAME))


def test_an_error_pickles():
    error = pickle.loads(pickle.dumps(LinregError("code", "Words.")))
    assert (error.notice.code, str(error)) == ("code", "Words.")


def test_html_is_escaped_and_repr_is_short():
    name = "<img src=x>"
    model = fit({name: X[:, 0], "<b>": Y}, "<b>", features=name)
    html = model._repr_html_()
    assert "&lt;img src=x&gt;" in html
    assert "<img" not in html
    assert "<b>" not in html
    assert len(repr(model)) < 80


def test_a_notebook_shows_a_short_table_however_many_terms_there_are():
    html = fit(np.random.default_rng(2).normal(size=(len(Y), 40)), Y)._repr_html_()
    assert html.count("<tr>") <= 16
    assert "31 more terms" in html


@pytest.mark.parametrize(
    "call",
    [
        lambda: fit(X, Y, method="normal", alpha=10),
        lambda: fit(X, Y).predict(X * 1e3),
        lambda: fit(X, Y).predict_interval(X * 1e300),
        lambda: fit(X, Y).refit(method="gradient", alpha=1e9),
        lambda: LinregRegressor(alpha=10).fit(X, Y),
        lambda: LinregRegressor().fit(X, Y).predict(X * 1e3),
    ],
)
def test_a_warning_points_at_the_caller(call):
    with warnings.catch_warnings(record=True, action="always") as caught:
        call()
    assert {(each.category, each.filename) for each in caught} == {(LinregWarning, __file__)}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: read_table("sales.csv"), "pass Path"),
        (lambda: fit(FRAME, alpha=10), "For a penalty, give ridge"),
        (lambda: fit(FRAME, featurs="dose"), "Did you mean features"),
        (lambda: fit(FRAME, weights=Y), "name of a column"),
        (lambda: fit(FRAME, intercept=Y), "intercept cannot be"),
        (lambda: fit(FRAME, ridge=10**400), "ridge cannot be"),
        (lambda: fit(FRAME, FRAME.growth), "X holds the target"),
        (lambda: fit(FRAME[FEATURES], FRAME.growth[::-1]), "different indexes"),
        (lambda: fit({"dose": FRAME.dose.sort_values(), "y": FRAME.growth}), "one DataFrame"),
        (lambda: fit({"dose": FRAME.dose.sort_values()}, FRAME.growth), "different indexes"),
        (
            lambda: fit(X, Y).predict({"x1": FRAME.dose, "x2": FRAME.dose[::-1]}),
            "different indexes",
        ),
        (lambda: fit(X, Y, test="y"), "not a feature"),
        (lambda: fit(X, Y, test="x1", ridge=1), "no F test under a penalty"),
        (lambda: LinregRegressor().fit(X, Y, -Y), "from zero up"),
        (lambda: LinregRegressor(settings={"weights": "x1"}).fit(X, Y, Y), "not both"),
        (lambda: fit(FRAME[FEATURES], Y[:5]), '"y" has 5, and "dose" has 80'),
        (lambda: fit(FRAME[["dose", "dose"]]), "name of its own"),
        (lambda: fit({1: Y, "1": Y}), "name of its own"),
        (lambda: fit({"a": 1}), "one value a row"),
        (lambda: fit(FRAME[:0]), "no rows"),
        (lambda: fit(None), "is no table"),
        (lambda: fit(X, np.ones(len(X))), "nothing to explain"),
        (lambda: fit(X * 1e200, Y), "too large"),
        (lambda: fit(X * np.inf, Y), "infinite"),
        (lambda: fit([[10**400], [1]], [1, 2]), "infinite"),
        (lambda: fit([["a"], ["b"]], [1, 2]), "numbers alone"),
        (lambda: fit(X, Y).predict(X[:, :2]), "one value for each"),
        (lambda: fit(X, Y).predict([X[:2], X[:2, :2]]), "same number of values"),
        (lambda: LinregRegressor(settings=3).fit(X, Y), "must be a dict"),
    ],
)
def test_bad_input_is_told_what_to_do(call, words):
    with pytest.raises(LinregError, match=words):
        call()


@pytest.fixture
def command(tmp_path):
    FRAME[["dose", "growth"]].to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "new.csv").write_text("dose\n100\n150\n")
    return [
        str(tmp_path / "data.csv"),
        "--target",
        "growth",
        "--predict",
        str(tmp_path / "new.csv"),
    ]


def test_the_command_writes_its_predictions_as_csv(command, tmp_path, capsys):
    assert main([*command, "--csv", str(tmp_path / "out.csv")]) == 0
    expected = np.polyval(np.polyfit(FRAME.dose, Y, 1), [100, 150])
    assert_allclose(pd.read_csv(tmp_path / "out.csv").iloc[:, 1], expected, rtol=1e-4)
    printed = capsys.readouterr()
    assert ("Prediction 1" in printed.out, printed.err) == (False, "")


@pytest.mark.parametrize("name", ["data.csv", "new.csv"])
def test_the_csv_never_replaces_an_input(command, tmp_path, capsys, name):
    before = (tmp_path / name).read_bytes()
    assert main([*command, "--csv", str(tmp_path / name)]) == 1
    assert "would write over" in capsys.readouterr().err
    assert (tmp_path / name).read_bytes() == before


def test_a_gap_of_pandas_in_an_array_leaves_its_row_out():
    columns = FRAME[["dose", "visits"]]
    expected = smf.ols("growth ~ dose + visits", FRAME.astype({"visits": float})).fit()
    assert_allclose(fit(columns.to_numpy(dtype=object), Y).theta, expected.params)
