"""Formulas, lists and weights beside the judge's cleaning. The files are made up."""

import csv

import numpy as np
import pytest

from linreg_core import read_table
from linreg_core.explaining.accuracy import accuracy
from tests.made_up import INPUTS, LISTED, fitted, least_squares, notice, refusal, session, suggest

FAULTS = INPUTS / "faults"
AGE = {"columns": {"age": "yr_sold - yr_built"}, "features": ["sqft", "age"]}


def numbers(name):
    rows = list(csv.DictReader((FAULTS / name).read_text("utf-8").splitlines()))
    return {key: np.array([float(row[key] or "nan") for row in rows]) for key in rows[0]}


def features(model):
    return [column.name for column in model.design.columns]


def test_a_year_of_0_is_a_gap_in_a_formula_too():
    given = numbers("year_zero.csv")
    x = np.column_stack([given["sqft"], given["yr_sold"] - given["yr_built"]])
    is_known = given["yr_built"] > 0
    model = fitted(FAULTS / "year_zero.csv", **AGE, missing="drop")
    assert model.theta == pytest.approx(least_squares(x[is_known], given["price"][is_known]))
    assert "yr_built is the year 0" in notice(model, "read_as_missing").message


@pytest.mark.parametrize("settings", [{}, AGE])
@pytest.mark.parametrize("column", ["yr_built", "sqft"])
def test_a_new_0_is_as_a_blank_though_the_table_has_none(column, settings):
    model, house = fitted(FAULTS / "years.csv", **settings), {"sqft": 1500, "yr_built": 1980}
    zero, blank = (model.predict(house | {"yr_sold": 2023, column: cell}) for cell in (0, None))
    assert zero == blank
    assert 200_000 < zero < 400_000


def dated_sale(n):
    """Made up, and exact: 100 a square foot, less 500 for each year of age."""
    sqft, built, year = 1000 + n * 137 % 1500, 1950 + n * 31 % 60, 2020 + n % 5
    return f"{year}-{1 + n % 12:02}-15,{sqft},{built},{100_000 + 100 * sqft - 500 * (year - built)}"


DATED = "\n".join(["sold,sqft,built,price", *map(dated_sale, range(60))])
AGE_AT_SALE = {"columns": {"age": "year(sold) - built"}, "log_target": False}


def test_an_age_at_the_sale_takes_the_place_of_the_year_built():
    assert features(fitted(DATED, **AGE_AT_SALE)) == ["sold", "sqft", "age"]


@pytest.mark.parametrize(
    ("listed", "as_of", "age"),
    [
        ("sqft,built\n1500,1980", None, 44),
        ("sold,sqft,built\n,1500,1980", None, 44),
        ("sold,sqft,built\n2021-03-01,1500,1980", None, 41),
        ("sold,sqft,built\n2021-03-01,1500,1980", "2023-01-01", 43),
    ],
)
def test_an_age_is_as_of_the_date_of_the_value(listed, as_of, age):
    wanted = pytest.approx(250_000 - 500 * age)
    model = fitted(DATED, **AGE_AT_SALE, as_of=as_of)
    assert model.predict(read_table(listed))[0] == wanted
    call = session(DATED, listed, **AGE_AT_SALE, as_of=as_of)
    assert call("valued_list", **LISTED)["rows"][0]["value"] == wanted


def test_a_house_for_sale_among_the_sales_has_an_age_too():
    call = session(f"{DATED}\n,1500,1980,", **AGE_AT_SALE)
    assert call("valued_list", **LISTED)["rows"][0]["value"] == pytest.approx(228_000)


def test_a_filter_on_a_computed_column_sees_the_cleaned_values():
    given = numbers("concessions.csv")
    net = given["price"] - np.nan_to_num(given["concessions"])
    settings = {"columns": {"net": "price - concessions"}, "target": "net", "features": ["sqft"]}
    whole = fitted(FAULTS / "concessions.csv", **settings)
    assert whole.theta == pytest.approx(least_squares(given["sqft"], net))
    rule = {"column": "net", "test": "below", "value": "300000"}
    some = fitted(FAULTS / "concessions.csv", **settings, filters=[rule])
    assert some.rows_used == np.count_nonzero(net >= 300_000)


@pytest.mark.parametrize("formula", ["price / sqft", "log(price)", "price - concessions"])
def test_other_prices_stay_out_of_a_target_that_is_computed_from_the_price(formula):
    model = fitted(FAULTS / "with_list_price.csv", columns={"made": formula}, target="made")
    assert not {"price", "list_price"} & set(features(model))


@pytest.mark.parametrize("name", ["log_price", "z"])
def test_a_computed_log_is_not_logged_again(name):
    settings = {"columns": {name: "log(price)"}, "target": name}
    model = fitted(FAULTS / "homes.csv", **settings)
    assert (model.design.target_name, model.currency) == (name, "")
    assert "%" not in accuracy(model, None)["sentence"]
    assert not suggest(model.table, model.settings).settings.log_target


def test_the_miss_of_a_log_is_in_log_units():
    given = numbers("log_price.csv")
    residuals = given["log_price"] - np.polyval(
        np.polyfit(given["sqft"], given["log_price"], 1), given["sqft"]
    )
    found = accuracy(fitted(FAULTS / "log_price.csv", features=["sqft"]), None)
    assert float(found["headline"]) == pytest.approx(np.abs(residuals).mean(), rel=0.05)
    assert "log units" in found["sentence"]
    assert np.isnan(found["median_miss"])


def test_the_year_of_a_year_is_that_year():
    model = fitted(FAULTS / "years.csv", columns={"y": "year(yr_built)"})
    assert model.table["y"].values.tolist() == numbers("years.csv")["yr_built"].tolist()


@pytest.mark.parametrize("text", ["max(sqft - 1,500, 0)", "min(sqft, 2,000)", "max(sqft-1,5; 0)"])
def test_a_comma_inside_a_number_is_refused(text):
    assert "between digits" in refusal(FAULTS / "years.csv", columns={"over": text}).message
    call = session((FAULTS / "years.csv").read_text("utf-8"), columns={"over": text})
    assert "between digits" in call("fit", may_take_long=False)["notices"][0]["message"]


@pytest.mark.parametrize("text", ["max(sqft-1500,0)", "max(0,sqft-1500)", "max(sqft-1500, 0, -1)"])
def test_a_comma_between_values_is_not(text):
    over = fitted(FAULTS / "years.csv", columns={"over": text}).table["over"].values
    assert over.tolist() == np.maximum(numbers("years.csv")["sqft"] - 1500, 0).tolist()


def test_a_weight_of_99_is_99():
    given = numbers("weight_99.csv")
    roots = np.sqrt(given["sales"])
    x = np.column_stack([np.ones(200), given["sqft"], given["beds"]]) * roots[:, None]
    model = fitted(FAULTS / "weight_99.csv", weights="sales", log_target=False)
    assert model.theta == pytest.approx(np.linalg.lstsq(x, given["price"] * roots)[0])


@pytest.mark.parametrize("method", ["normal", "gradient"])
def test_huber_gives_no_p_where_its_scale_is_zero(method):
    model = fitted(FAULTS / "line_with_two_slips.csv", target="y", loss="huber", method=method)
    assert np.isnan(model.se).all()


@pytest.mark.parametrize("typed", ["9999", " 9999.0", "9,999"])
def test_a_typed_code_for_unknown_is_flagged_as_not_believed(typed):
    rows = [(900 + 37 * n, 2 + n % 4, 90_000 + 5100 * n + 700 * (n % 7)) for n in range(30)]
    rows[3] = (rows[3][0], 9999, rows[3][2])
    text = "sqft,beds,price\n" + "\n".join(",".join(map(str, row)) for row in rows)
    [flag] = session(text)("price", house={"beds": typed})["notices"]
    assert flag["code"] == "odd_value"
