import csv
import io
import re

import numpy as np
import pytest

from linreg_core.choosing.ledger import lines_left_out
from tests.made_up import (
    CLEAN,
    EXPECTED,
    HOUSES,
    LISTED,
    LOOKING,
    fitted,
    least_squares,
    normal_numbers,
    sales,
    session,
    to_keep,
    written,
)

DATA = np.array(HOUSES, dtype=float)
X, Y = np.column_stack([np.ones(14), DATA[:, :2]]), DATA[:, 2]
RUN = {"method": "gradient", "alpha": 0.01, "iterations": 400}
DESCENT = {"student": [], "axes": None, "overlays": [], "keep_step": None, "by_rows": False}
KEPT = {"alpha": 0.1, "batch_size": 3, "seed": 0, "momentum": 0.5, "is_accelerated": False}
SALES = sales(40)
HOUSE = {"area": "1500", "beds": "3", "district": "Quay"}
REQUESTS = {
    "fit": {"may_take_long": False},
    "price": {"house": HOUSE},
    "decisions": {},
    "window": {"looking": LOOKING | {"sort": "miss"}, "start": 0, "count": 50},
    "sketches": {"first_column": 0},
    "scatter": {"name": "area"},
    "correlations": {},
    "compare": {"house": {}},
    "descent": DESCENT | {"overlays": [KEPT, KEPT | {"alpha": 9}], "by_rows": True},
    "error_curve": {"along": "rows"},
    "working": {"house": {}},
    "diagnostics": {},
    "validation": {},
    "ratios": {"by": "district", "of": None},
    "subject": {"house": HOUSE, "row": None},
    "sales_map": {},
    "valued_list": LISTED,
    "why": {"house": {}, "row": 0, "grids": {}},
    "verdict": {"house": {}, "row": None, "typed": "300000"},
    "find_sales": {"text": "A1"},
    "rates": {},
    "list_totals": {"by": None},
    "predictions_csv": {"decimal": "."},
    "coefficients_csv": {"decimal": ","},
    "accuracy": {"may_take_long": False},
    "picture": {"name": "area", "with_outliers": False},
    "sales_csv": {"decimal": "."},
    "values_csv": {"decimal": "."},
    "kept_models": {"models": to_keep({}, {"features": ["nosuch"]}), "refit": None, "decimal": "."},
    "script": {},
    "tests": {},
    "mean_interval": {"house": {}},
    "shrinkage": {},
}


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def term_by_hand(name, row):
    """A term's value in a row, from its name alone."""
    if " × " in name:
        return np.prod([term_by_hand(part, row) for part in name.split(" × ")])
    if bend := re.fullmatch(r"(.+) above (.+)", name):
        return max(term_by_hand(bend[1], row) - term_by_hand(bend[1], {"area": bend[2]}), 0)
    if power := re.fullmatch(r"(.+)\^(\d+)", name):
        return term_by_hand(power[1], row) ** int(power[2])
    if level := re.fullmatch(r"(.+) = (.+)", name):
        return row[level[1]] == level[2]
    if log := re.fullmatch(r"log\((.+)\)", name):
        return np.log(float(row[log[1]]))
    return 1 if name == "intercept" else float(row[name])


def by_hand(model, row):
    total = sum((term["theta"] or 0) * term_by_hand(term["name"], row) for term in model["terms"])
    return np.exp(total) if model["log_target"] else total


def textbook(steps, ddof=1, rate=0.01, start=0):
    z = np.column_stack([np.ones(14), (X[:, 1:] - X[:, 1:].mean(0)) / X[:, 1:].std(0, ddof=ddof)])
    theta = np.full(3, float(start))
    for _ in range(steps):
        theta -= rate * z.T @ (z @ theta - Y) / 14
    return theta, z.T @ (z @ theta - Y) / 14, np.sum((z @ theta - Y) ** 2) / 28


@pytest.mark.parametrize(
    "settings",
    [
        {},
        RUN,
        RUN | {"alpha": 5},
        RUN | {"alpha": 1e300},
        RUN | {"iterations": 0},
        RUN | {"batch_size": 7, "momentum": 0.5},
        {"features": ["district"]},
        {"features": ["area"], "intercept": False},
        {"ridge": "auto", "degree": 3, "log_target": True, "logs": ["area"], "bends": ["area"]},
        {"products": [["area", "district"], ["area", "beds"]], "cluster": "beds"},
        {"weights": "beds", "errors": "hc3", "test": ["area", "district"]},
        RUN | {"weights": "beds", "batch_size": 7},
        {"loss": "huber", "cluster": "district"},
        RUN | {"loss": "huber", "ridge": 1},
        {"lasso": "auto"},
        {"lasso": 1e12},
        RUN | {"lasso": 0.01, "alpha": 1e300},
        {"lasso": 0.01, "loss": "huber", "weights": "beds"},
        {"degree": 20, "lasso": 1000, "skip_lines": list(range(12, 42))},
        {"degree": 20, "ridge": 1, "skip_lines": list(range(12, 42))},
        {"degree": 20, "method": "gradient", "iterations": 50, "skip_lines": list(range(12, 42))},
    ],
)
def test_every_view_follows_from_theta_for_every_kind_of_model(settings):
    call = session(SALES + "\nB1,1500,3,Quay,", **settings)
    views = {method: call(method, **arguments) for method, arguments in REQUESTS.items()}
    assert not any(view.get("error") for view in views.values() if isinstance(view, dict))

    skipped = settings.get("skip_lines", [])
    sold = [row for line, row in enumerate(read_csv(SALES), start=2) if line not in skipped]
    areas, prices = (np.array([float(row[name]) for row in sold]) for name in ("area", "price"))
    assert views["scatter"]["r"] == pytest.approx(np.corrcoef(areas, prices)[0, 1])

    model = views["fit"]["model"]
    values = [
        *(views[name]["value"] for name in ("price", "subject")),
        views["valued_list"]["rows"][0]["value"],
        float(read_csv(views["values_csv"])[0]["price"] or 0) or None,
    ]
    if settings.get("alpha", 0) > 1:
        assert (model["terms"][0]["theta"], set(values)) == (None, {None})
        return
    value = pytest.approx(by_hand(model, HOUSE), rel=1e-6)
    assert [*values, views["why"]["value"]] == [value] * 5
    misses = prices - [by_hand(model, row) for row in sold]
    rmse = pytest.approx(np.sqrt(np.mean(misses**2)), rel=1e-6)
    assert [model["rmse"], views["validation"]["training"]["rmse"]] == [rmse] * 2


def test_the_views_of_the_default_model_hold_the_textbooks_figures():
    call = session()
    theta = least_squares(X[:, 1:], Y)
    residuals, inverse = Y - X @ theta, np.linalg.inv(X.T @ X)
    variance, leverage = residuals @ residuals / 11, np.diag(X @ inverse @ X.T)

    def figures(rows, key):
        return pytest.approx([float(row[key]) for row in rows])

    terms = read_csv(call("coefficients_csv", decimal="."))
    assert theta == figures(terms, "theta")
    assert np.sqrt(variance * np.diag(inverse)) == figures(terms, "se")
    assert X @ theta == figures(read_csv(call("sales_csv", decimal=".")), "fitted price")
    points = call("diagnostics")["points"]
    assert residuals == figures(points, "residual")
    assert leverage == figures(points, "leverage")
    assert residuals**2 * leverage / (3 * variance * (1 - leverage) ** 2) == figures(points, "cook")
    assert call("correlations")["r"] == pytest.approx(np.corrcoef([Y, *X.T[1:]]))
    house = np.array([1, 1650, 3])
    # 2.200985 is Student's t at 97.5%, with 11 degrees of freedom.
    margin = 2.200985 * np.sqrt(variance * house @ inverse @ house)
    interval = call("mean_interval", house={"area": "1650", "bedrooms": "3"})
    assert interval == pytest.approx([house @ theta - margin, house @ theta + margin])


def test_kept_models_explain_standard_errors_only_where_they_have_some():
    call = session(CLEAN)
    plain, ridge = (
        call("kept_models", models=to_keep(m), refit=0, decimal=".")["table"]
        for m in ({}, {"ridge": 1})
    )
    assert plain["note"].startswith("Standard errors in brackets")
    assert ridge["note"] == ""


@pytest.mark.parametrize("step", [0, 7, 2345])
def test_any_step_of_a_run_is_readable(step):
    run = session(**RUN | {"iterations": 3000})("descent", **DESCENT | {"keep_step": step})
    frame = run["path"]["step"].index(step)
    theta, gradient, cost = textbook(step)
    assert run["theta"][frame] == pytest.approx(theta)
    assert run["gradient"][frame] == pytest.approx(gradient, abs=1e-4)
    assert run["path"]["cost"][frame] == pytest.approx(cost)


def test_a_kept_run_keeps_its_automatic_momentum():
    ask = session(method="gradient", degree=4)
    run = ask("descent", **DESCENT)
    kept = {"alpha": run["alpha"], "batch_size": None, "seed": 0, "momentum": 0}
    again = ask("descent", **DESCENT | {"overlays": [kept | {"is_accelerated": True}]})
    assert run["is_accelerated"]
    assert again["overlays"][0]["x"][:10] == pytest.approx(run["path"]["x"][:10])


def test_the_bowl_is_the_cost():
    bowl = session(scaling="none", iterations=5)("descent", **DESCENT)["bowl"]
    assert bowl["minimum"] == pytest.approx(EXPECTED["theta"][1:])
    assert bowl["curvature"] == pytest.approx((X.T @ X / 14)[[1, 1, 2], [1, 2, 2]])


@pytest.mark.parametrize(
    ("theta", "verdict"),
    [
        ("-144,917.69  401.58  −71,458.28", "the optimum, in the data's units"),
        ("θ₀ = -1.4492e5 theta1=401.58, theta[2]: -71458", "the optimum, in the data's units"),
        ("Theta found by the normal equation: -144918 401.6 -71458", "the optimum"),
        ("theta =\n 1.0e+05 *\n -1.4492\n 0.0040\n -0.7146", "the optimum, in the data's units"),
        ("[np.float64(-144917.7), np.float64(401.58), np.float64(-71458.3)]", "the optimum"),
        ("theta = [-1.4492e+05; 4.0158e+02; -7.1458e+04]", "the optimum, in the data's units"),
        (str(textbook(30_000)[0].round(3)), "the optimum, scaled by the sample SD"),
        (str(textbook(30_000, ddof=0)[0].round(3)), "the optimum, scaled by the population SD"),
        (str(textbook(400)[0].round(4).tolist()), "current run's result, scaled by the sample SD"),
        (str(textbook(400, ddof=0)[0].round(4)), "same steps, scaled by the population SD"),
        ("-144917.69 401.58 -71458.31", "to 5 digits"),
        ("-144917.69 401.58 -71488.28", "None matches"),
        ("0 0 0", "None matches"),
        ("-145000 402 -71500", "the optimum, in the data's units, to 3 digits"),
        ("-144917 403 -71459", "Furthest off is area: you have 403, and it should be 401.58"),
        ("x1=401.58, x2=-71458.28, intercept=-144917.69", "is the optimum, in"),
        ("w: [401.58 -71458.28], b: -144917.69", "is the optimum, in"),
        ("{'bedrooms': -71458.28, 'area': 401.58, 'const': -144917.69}", "is the optimum, in"),
        ("x2=-144917.69, x1=401.58, intercept=-71458.28", "labels may be swapped"),
        ("matrix([[-144917.69], [401.58], [-71458.28]])", "This is the optimum"),
        ("-144917,69; 401,58; -71458,28", "This is the optimum"),
        ("NaN NaN NaN", "overflowed"),
        (str(textbook(400, rate=0.02)[0].round(4)), "with 2/m in the gradient"),
        (str(textbook(400, start=1)[0].round(4)), "from a start of ones"),
    ],
)
def test_check_my_answer(theta, verdict):
    assert verdict in session(**RUN)("check", text=theta)["verdict"]


def test_homework_without_scaling_is_recognised():
    theta = np.zeros(3)
    for _ in range(50):
        theta -= 1e-8 * X.T @ (X @ theta - Y) / 14
    call = session(method="gradient", alpha=1e-8, iterations=50)
    assert "same steps without scaling" in call("check", text=str(theta))["verdict"]


def test_a_missing_one_over_m_is_named():
    typed = str(textbook(20, rate=0.14)[0].round(3))
    assert "no 1/m" in session(**RUN | {"iterations": 20})("check", text=typed)["verdict"]


def test_updating_each_theta_in_turn_is_named():
    z = np.column_stack([np.ones(14), (X[:, 1:] - X[:, 1:].mean(0)) / X[:, 1:].std(0, ddof=1)])
    theta = np.zeros(3)
    for j in [0, 1, 2] * 400:
        theta[j] -= 0.01 * z[:, j] @ (z @ theta - Y) / 14
    found = session(**RUN)("check", text=str(theta.round(2).tolist()))
    assert ("updated in turn" in found["verdict"], found["matched"]) == (True, False)


@pytest.mark.parametrize("form", ["w,b found by gradient descent: {w} {b}", "b,w found: {b},{w}"])
def test_two_labels_before_their_numbers(form):
    b, *w = least_squares(X[:, 1:], Y).round(3).tolist()
    assert session()("check", text=form.format(w=w, b=b))["matched"]


def test_any_minimiser_of_a_redundant_design_is_accepted():
    x = np.column_stack([X, X[:, 1] + 100 * X[:, 2]])
    rows = [",".join(map(str, row)) for row in np.column_stack([x[:, 1:], Y])]
    call = session("\n".join(["a,b,c,y", *rows]), features=["a", "b", "c"])
    assert call("check", text=str((np.linalg.pinv(x) @ Y).round(4).tolist()))["matched"]
    assert not call("check", text=str((np.linalg.pinv(x) @ Y + [0, 0, 0, 1]).tolist()))["matched"]


def test_a_typed_theta_gets_its_cost_and_gradient():
    reading = session()("check", text="1000, 200, -50")["readings"][0]
    errors = X @ [1000, 200, -50] - Y
    assert reading["cost"] == pytest.approx(errors @ errors / 28)
    assert reading["gradient"] == pytest.approx(X.T @ errors / 14)
    assert "needs 3 numbers" in session()("check", text="1 2")["error"]["message"]


def test_working_holds_the_textbook_matrices():
    working = session(**RUN)("working", house={"area": "1650", "bedrooms": "3"})
    assert np.array(working["xtx"]) == pytest.approx(X.T @ X)
    assert working["xty"] == pytest.approx(X.T @ Y)
    assert working["update"]["after"] == pytest.approx(textbook(1)[0])
    assert working["house"] == [1, 1650, 3]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "Same answer"),
        (RUN, "Stopped early"),
        (RUN, "Different units"),
        (RUN | {"alpha": 3}, "Diverged"),
    ],
)
def test_the_gap_between_methods_has_its_actual_cause(settings, cause):
    assert cause in [
        text.split(":")[0] for text in session(**settings)("compare", house={})["causes"]
    ]


def test_no_line_vanishes():
    text = f"Sales\n{CLEAN}\n1,1,\nx,2,300000\n1400,,250000\n6,7\nTotal,,9\n"
    lines = lines_left_out(fitted(text, missing="drop").choice)
    assert [(each["line"], each["reason"]) for each in lines] == [
        (1, "above the table"),
        (17, "empty"),
        (18, "no price"),
        (19, '"area": "x" is not a number'),
        (20, "no bedrooms"),
        (21, "2 cells where the table has 3"),
        (22, "a total or other summary"),
    ]


def test_a_few_rows_left_out_far_apart():
    # Sparse line numbers take NumPy down a path that imports more of it.
    rows = [f"{i},{'' if i % 100 == 50 else 2 * i + i % 7}" for i in range(2, 5000)]
    call = session("\n".join(["area,price", *rows]))
    lines = call("window", looking=LOOKING | {"group": 0}, start=0, count=99)["rows"]
    assert [each["line"] for each in lines] == list(range(50, 5000, 100))


def test_a_list_without_dates_says_so_once():
    data = written("date,area,price", lambda a, b, p, i: f"{2010 + i}-06-30,{a},{p}")
    valued = session(data, "area\n1700\n2000")("valued_list", **LISTED)
    assert [remark["message"] for remark in valued["remarks"]] == [
        "Valued as of 2023-06-30, the latest sale."
    ]
    assert (valued["thin"], [row["notices"] for row in valued["rows"]]) == (0, [[], []])
    text = session(data, "area\n1700")("predictions_csv", decimal=".")
    [row] = read_csv(text)
    assert (row["flags"], row["notes"]) == ("", "Valued as of 2023-06-30, the latest sale.")


def test_contributions_lead_from_the_typical_house():
    why = session()("why", house={"area": "1650", "bedrooms": "4"}, row=None, grids={})
    theta, typical = least_squares(X[:, 1:], Y), np.median(X, axis=0)
    assert why["typical"] == pytest.approx(theta @ typical)
    parts = sorted(theta[1:] * ([1650, 4] - typical[1:]), key=abs, reverse=True)
    assert [step["after"] - step["before"] for step in why["steps"]] == pytest.approx(parts)


def test_exports_keep_text_as_text_and_flag_prices_below_zero():
    listings = "=ref,area,bedrooms,lon\n=1+1,1650,3,-122.5\n@x,100,5,-1\n-2+3,900,3,+4\n"
    text = session(listings=listings)("predictions_csv", decimal=".")
    header, good, negative, low = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    assert [row[0] for row in (header, good, negative, low)] == ["'=ref", "'=1+1", "'@x", "'-2+3"]
    assert good[3] == "-122.5"
    assert float(good[4]) == pytest.approx(np.dot(EXPECTED["theta"], [1, 1650, 3]))
    assert float(negative[4]) < 0 < float(negative[5])
    assert "zero or less" in negative[7]
    assert float(low[4]) > float(low[5]) > 0


def test_a_long_normal_equation_asks_first():
    rows = [f"{n},k{n % 2600},{n * n % 997}" for n in range(5200)]
    call = session("\n".join(["x,kind,y", *rows]), roles={"kind": "category"}, pool_below=1)
    error = call("fit", may_take_long=False)["error"]
    assert (error["code"], error["fixes"][0]["change"]) == ("slow", {"method": "gradient"})


def test_a_typical_house_has_the_commonest_level_whatever_the_baseline():
    text = written("area,garage,price", lambda a, b, p, i: f"{a},{'yes' if i % 4 else 'no'},{p}")
    for call in (session(text), session(text, baselines={"garage": "no"})):
        assert call("price", house={})["typical"]["garage"] == "yes"
        assert call("price", house={})["value"] == call("price", house={"garage": "yes"})["value"]


def test_a_large_table_gives_the_curve_a_sample_and_says_so():
    x, noise = normal_numbers(1, 2, 3000)
    rows = (f"{a},{a + a * a + e / 10}" for a, e in zip(x, noise, strict=True))
    found = session("\n".join(["x,y", *rows]))("error_curve", along="degree")
    assert found["sample"] == [2400, 600]
    # Half the variance that is left: of x², and then of the noise alone.
    assert [point["held_out"] for point in found["points"][:2]] == pytest.approx([1, 0.005], 0.25)
    assert session()("error_curve", along="degree")["sample"] is None
