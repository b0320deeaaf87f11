"""Against certified and published answers for public data sets."""

import json

import numpy as np
import pandas as pd
import pytest

from linreg_core import fit, read_table
from linreg_core.__main__ import main
from linreg_core.valuing.listings import read_listings
from linreg_core.valuing.valuation import value_listings
from tests.made_up import LISTED, analysed, fitted, session, suggest
from tests.support import NIST, correct_digits, every_fifth_held_out, nist, reference

HOUSING = {
    "kc_house_data.csv": ("price", {"id", "sqft_above"}),
    "AmesHousing.txt": (
        "SalePrice",
        {"Order", "PID", "1st Flr SF", "Bsmt Unf SF", "Yr Sold", "Mo Sold"},
    ),
    "california_housing.csv": ("median_house_value", set()),
    "taiwan_real_estate_valuation.csv": ("Y house price of unit area", {"No"}),
}
COURSE = ["ex1data1.txt", "ex1data2.txt", "portland_semicolons.csv"]


@pytest.mark.parametrize("name", NIST)
def test_nist(name):
    text, settings, theta, se = nist(name)
    model = fitted(text, **settings)
    assert correct_digits(model.theta, theta) >= 13
    assert correct_digits(model.se, se) >= 7 if se.all() else np.isnan(model.se).all()


@pytest.mark.parametrize("name", NIST)
def test_nist_with_its_rows_repeated(name):
    text, settings, theta, _ = nist(name)
    repeated = "\n".join([text] * (50_000 // len(text.splitlines()) + 1))
    assert correct_digits(fitted(repeated, **settings).theta, theta) >= 12


def test_descent_on_portland_stops_when_it_has_arrived():
    model = fitted(reference("course/ex1data2.txt"), method="gradient", alpha=0.01)
    assert model.theta == pytest.approx([89597.9095428, 139.21067402, -8738.01911233], rel=1e-9)
    assert (model.converged, model.estimate.run.steps <= 7000) == (True, True)


def test_published_thetas_through_the_command(capsys):
    for name, case in json.loads(reference("expected.json").read_text("utf-8")).items():
        features = [f"--feature={feature}" for feature in case["features"]]
        main(
            [
                str(reference(name)),
                "--target",
                case["target"],
                *features,
                "--missing=drop",
                "--json",
            ]
        )
        result = json.loads(capsys.readouterr().out)
        assert [term["theta"] for term in result["terms"]] == pytest.approx(case["theta"], rel=1e-9)
        assert result["rows_used"] == case["rows_used"]


@pytest.mark.parametrize("name", HOUSING)
def test_defaults_are_an_analysts_choice(name):
    model = fitted(reference(f"housing/{name}"))
    unused = {name for name, reason in model.choice.reasons.items() if reason.kind != "idle"}
    assert (model.design.target.name, unused) == HOUSING[name]
    assert (model.choice.gaps, [e.title for e in model.choice.rows.exclusions]) in [
        ([], []),
        ([], ["no total_bedrooms"]),
    ]


def test_king_county_traps():
    model = fitted(reference("housing/kc_house_data.csv"), log_target=False)
    assert model.choice.reasons["sqft_above"].text == "it equals sqft_living − sqft_basement"
    assert model.theta[model.names.index("sqft_living")] == pytest.approx(208.8, abs=0.05)
    assert (model.table["zipcode"].role, model.table["date"].role) == ("category", "date")


def test_munich_rent_per_square_metre_stays_out():
    model = fitted(reference("saved/de_mietspiegel_semicolon.csv"))
    assert {name: reason.text for name, reason in model.choice.reasons.items()} == {
        "nmqm": "computed from the target: nm ÷ wfl"
    }


@pytest.mark.parametrize(
    "name", [*(f"housing/{n}" for n in HOUSING), *(f"course/{n}" for n in COURSE)]
)
def test_default_descent_matches_the_normal_equation(name):
    table = read_table(reference(name))
    descended = fit(table, method="gradient")
    assert descended.converged
    assert descended.theta == pytest.approx(fit(table).theta, rel=1e-7, abs=0, nan_ok=True)


@pytest.mark.parametrize(
    ("name", "most"),
    [("kc_house_data.csv", 0.11), ("california_housing.csv", 0.137), ("AmesHousing.txt", 0.072)],
)
def test_suggested_models_on_held_out_sales(name, most):
    training, held_out = every_fifth_held_out(f"housing/{name}")
    table = read_table(training)
    model = analysed(table, suggest(table).settings)
    valued = value_listings(model, read_listings(model.design, held_out))
    prices = read_table(held_out)[model.design.target.name].values
    assert np.mean(np.abs(valued.value / prices - 1)) <= most
    held = ((valued.low <= prices) & (prices <= valued.high))[np.argsort(valued.value)]
    assert 0.93 <= held.mean() <= 0.97
    assert min(fifth.mean() for fifth in np.array_split(held, 5)) >= 0.9


def test_rare_places_keep_their_own_price():
    lines = reference("housing/kc_house_data.csv").read_text("utf-8").splitlines()
    model = fitted("\n".join(lines[::10][:2001]), log_target=False)
    houses = [lines[1].replace("98178", place) for place in ("98039", "98032")]
    listings = read_listings(model.design, "\n".join([lines[0], *houses]))
    valued = value_listings(model, listings)
    # The two medians are 1.6 million and 248,000.
    assert valued.value[0] - valued.value[1] > 800_000
    assert "few_sales" in [notice.code for notice in valued.notices[0]]


@pytest.mark.parametrize(
    ("options", "at", "expected"),
    [
        (["--curve=rows"], 3, [3.286595, 45.010231]),
        (["--curve=rows"], 12, [22.373906, 29.433818]),
        (["--curve=degree"], 1, [22.373906, 29.433818]),
        (["--curve=lambda", "--degree=8"], 3, [4.901351, 3.822907]),
    ],
)
def test_the_bias_and_variance_exercise(capsys, options, at, expected):
    training, validation = (
        str(reference(f"course/ex5_{n}.csv")) for n in ("training", "validation")
    )
    main([training, "--predict", validation, *options, "--json"])
    (point,) = (each for each in json.loads(capsys.readouterr().out)["curve"] if each["at"] == at)
    assert [point["training"], point["held_out"]] == pytest.approx(expected, abs=1e-6)


def test_the_textbook_learning_curve_scales_once():
    files = (reference(f"course/ex5_{n}.csv") for n in ("training", "validation"))
    training, validation = (file.read_text("utf-8") for file in files)
    ask = session(training, validation, textbook=True, degree=8, ridge=1)
    found = {point["at"]: point["held_out"] for point in ask("error_curve", along="rows")["points"]}
    own, other = (np.loadtxt(t.splitlines()[1:], delimiter=",") for t in (training, validation))
    powers = np.vstack([own, other])[:, :1] ** np.arange(1, 9)
    scaled = (powers - powers[:12].mean(axis=0)) / powers[:12].std(axis=0, ddof=1)
    x, penalty = np.column_stack([np.ones(len(scaled)), scaled]), np.diag([0] + [1] * 8)
    for rows in range(2, 13):
        theta = np.linalg.solve(x[:rows].T @ x[:rows] + penalty, x[:rows].T @ own[:rows, 1])
        assert found[rows] == pytest.approx(np.mean((x[12:] @ theta - other[:, 1]) ** 2) / 2)
    assert found[3] == pytest.approx(5.53, abs=0.01)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("89600 139 -8740", "the optimum, in the data's units, to 3 digits"),
        ("340412.659574 504777.903988 -34952.076449", "This is the optimum, scaled by the range"),
        ("89597 140 -8739", "None matches"),
        ("x1=139.21, x2=-8738.02, intercept=89597.91", "This is the optimum"),
        ("w: [139.21 -8738.02], b: 89597.91", "This is the optimum"),
        ("x2=89597.91, x1=139.21, intercept=-8738.02", "labels may be swapped"),
    ],
)
def test_homework_on_portland(typed, verdict):
    ask = session(reference("course/ex1data2.txt").read_text("utf-8"))
    assert verdict in ask("check", text=typed)["verdict"]


@pytest.mark.parametrize("log_target", [None, False])
@pytest.mark.parametrize("name", ["kc_house_data.csv", "california_housing.csv", "AmesHousing.txt"])
def test_default_ranges_hold_in_every_fifth_of_value(name, log_target):
    training, held_out = every_fifth_held_out(f"housing/{name}")
    model = fitted(training, log_target=log_target)
    valued = value_listings(model, read_listings(model.design, held_out))
    prices = read_table(held_out)[model.design.target.name].values
    is_inside = ((valued.low <= prices) & (prices <= valued.high))[np.argsort(valued.value)]
    assert 0.93 <= is_inside.mean() <= 0.97
    assert min(fifth.mean() for fifth in np.array_split(is_inside, 5)) >= 0.89
    assert valued.low.min() > 0
    assert log_target is False or valued.value.min() > 0


def test_twelve_sales_miss_by_under_16_per_cent():
    sales = pd.read_csv(reference("housing/kc_house_data.csv"))
    columns = ["sqft_living", "bedrooms", "bathrooms", "sqft_lot", "yr_built", "grade", "price"]
    misses = []
    for _, of_zip in sales.groupby("zipcode"):
        shuffled = of_zip[columns].sample(frac=1, random_state=0)
        known, others = shuffled[:12], shuffled[12:]
        model = fitted(known.to_csv(index=False))
        misses.append(np.median(np.abs(model.predict(others) / others["price"] - 1)))
        assert "rough_guide" in [notice.code for notice in model.notices]
    assert np.mean(misses) <= 0.16


def test_portland_stays_as_the_course_has_it_under_a_header():
    text = "area,bedrooms,price\n" + reference("course/ex1data2.txt").read_text("utf-8")
    model = fitted(text)
    valued = value_listings(model, read_listings(model.design, "1650,3"))
    found = np.concatenate([valued.value, valued.low, valued.high])
    assert found == pytest.approx([293_081.46, 158_238.17, 427_924.76], abs=0.01)


def test_ames_says_none_and_marks_what_a_few_pools_decide():
    reply = session(reference("housing/AmesHousing.txt").read_text("utf-8"))
    model = reply("fit", may_take_long=False)["model"]
    rows = {row["name"]: row for row in model["rows_by_feature"]}
    assert rows["Pool QC"]["caution"].startswith("from only")
    assert not any(row["caution"] for row in model["rows_by_feature"][:10])
    meanings = {term["name"]: term["meaning"] for term in model["terms"]}
    assert meanings["Pool QC = Ex"].startswith("Ex rather than none")
    assert "at the same Gr Liv Area" in rows["2nd Flr SF"]["detail"]


def test_a_portals_sales_are_fitted_and_its_homes_for_sale_are_the_list():
    call = session(reference("exports/portal.csv").read_text("utf-8"))
    # Of its 300 sales, one has 33 bedrooms.
    summary = call("fit", may_take_long=False)["summary"]
    assert summary.startswith("299 sales; 40 for sale")
    assert "1 row with no BEDS" in summary
    assert call("valued_list", **LISTED)["count"] == 40


def test_an_agents_export_has_one_date_of_sale_which_can_be_changed():
    path = reference("exports/agents.csv")
    for chosen, other in (("Close Date", "Contract Date"), ("Contract Date", "Close Date")):
        model = fitted(path, sale_date=chosen if chosen == "Contract Date" else None)
        assert (chosen in model.names, other in model.names) == (True, False)
    assert (model.rows_used, "Concessions unknown" in model.names) == (272, False)


def test_an_assessors_codes_are_places_and_the_prior_valuation_is_asked_about():
    model = fitted(reference("exports/assessor.csv"))
    assert "NBHD" in model.spec.subject.places
    assert (model.table["GRADE"].role, model.choice.reasons["PRIOR_AV"].kind) == ("number", "leak")
