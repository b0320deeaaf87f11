"""Shapes, products and baselines, and the names that choose them."""

import numpy as np
import pytest

from linreg_core import LinregError, Table, fit, read_table
from linreg_core.valuing.listings import read_listings
from linreg_core.valuing.valuation import value_listings
from tests.made_up import (
    CLEAN,
    HOUSES,
    analysed,
    fitted,
    least_squares,
    normal_numbers,
    notice,
    refusal,
    sales,
    written,
)

AREA, BEDS, PRICE = np.array(HOUSES, dtype=float).T


def test_each_feature_has_its_own_degree():
    model = fitted(CLEAN, powers={"area": 3})
    assert model.names == ["intercept", "area", "area^2", "area^3", "bedrooms"]
    x = np.column_stack([AREA / 1e3, (AREA / 1e3) ** 2, (AREA / 1e3) ** 3, BEDS])
    assert model.theta * [1, 1e3, 1e6, 1e9, 1] == pytest.approx(least_squares(x, PRICE))
    assert fitted(CLEAN, degree=2, powers={"area": 1}).names[1:3] == ["area", "bedrooms"]


@pytest.mark.parametrize("method", ["normal", "gradient"])
def test_a_product_of_a_log_and_a_category_prices_a_list(method):
    rows = [line.split(",") for line in sales().splitlines()[1:]]
    size, price = np.log([float(row[1]) for row in rows]), [float(row[4]) for row in rows]
    quay, south = (np.array([row[3] == name for row in rows]) for name in ("Quay", "South"))
    expected = least_squares(np.column_stack([size, quay, south, size * quay, size * south]), price)
    shape = {"features": ["area", "district"], "logs": ["area"], "products": [("area", "district")]}
    model = fitted(sales(), method=method, **shape)
    assert model.names[-1] == "log(area) × district = South"
    assert model.theta == pytest.approx(expected)
    listings = read_listings(model.design, "district,area\nquay,2000")
    worth = expected @ [1, np.log(2000), 1, 0, np.log(2000), 0]
    assert value_listings(model, listings).value == pytest.approx([worth])


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), ("Y", "N"), ("TRUE", "FALSE")])
def test_no_is_the_baseline_of_yes_or_no(yes, no):
    text = written("area,pool,price", lambda a, b, p, i: f"{a},{yes if i % 4 else no},{p}")
    assert fitted(text).names[2] == f"pool = {yes}"
    assert fitted(text, baselines={"Pool": yes.lower()}).names[2] == f"pool = {no}"
    assert refusal(text, baselines={"pool": "maybe"}).code == "no_level"


@pytest.mark.parametrize(
    "setting",
    [
        {"logs": ["nosuch"]},
        {"bends": ["nosuch"]},
        {"powers": {"nosuch": 2}},
        {"products": [("area", "nosuch")]},
        {"baselines": {"nosuch": "a"}},
        {"roles": {"nosuch": "category"}},
        {"units": {"nosuch": "sqft"}},
        {"cluster": "nosuch"},
    ],
)
def test_an_unknown_name_is_refused(setting):
    assert 'no column "nosuch"' in refusal(CLEAN, **setting).message


def test_a_name_is_found_however_it_is_spelt():
    assert "bedrooms = 2" in fitted(CLEAN, roles={"Bedrooms": "category"}, logs=["AREA"]).names
    assert fitted(CLEAN, logs=["AREA"]).names[1] == "log(area)"


def test_no_setting_is_passed_over_in_silence():
    with pytest.raises(LinregError, match="read without roles"):
        fit(read_table(CLEAN), roles={"bedrooms": "category"})
    unused = fitted(CLEAN, features=["area"], products=[("area", "bedrooms")])
    assert '"bedrooms" is not used' in notice(unused, "idle_shape").message


def test_folds_of_a_polynomial_far_from_zero_predict_as_the_plain_powers_do():
    x = 145 + normal_numbers(1, 60) / 10
    y = np.sin(20 * x) + normal_numbers(2, 60) / 10
    model = analysed(Table.from_numbers({"x": x, "y": y}), target="y", degree=3)
    expected = np.empty(60)
    for split in model.validation.splits("folds"):
        powers = np.vander(x - 145, 4)
        theta = np.linalg.lstsq(powers[split.training], y[split.training])[0]
        expected[split.held_out] = powers[split.held_out] @ theta
    assert model.validation.by("folds").values == pytest.approx(expected)


def test_a_power_that_rounding_hides_is_lost_to_the_folds_too_and_is_not_called_a_repeat():
    year = 2005.0 + np.arange(200) % 20
    y = ((year - 2014.5) / 5) ** 5 - 4 * ((year - 2014.5) / 5) ** 3 + normal_numbers(1, 200) / 20
    model = analysed(Table.from_numbers({"year": year, "y": y}), target="y", degree=5)
    quartic = np.polyval(np.polyfit(year - 2014, y, 4), year - 2014)
    assert np.isnan(model.theta[-1])
    assert np.std(model.validation.by("folds").residuals) > np.std(y - quartic)
    assert "rounding hides" in notice(model, "redundant").message
