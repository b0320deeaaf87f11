"""Effects are for steps that people use, and are measured from one typical house."""

import numpy as np
import pytest

from tests.made_up import least_squares, normal_numbers, sales, session
from tests.page import as_text

NOISE = normal_numbers(4, 200, 2)
EVERY = np.arange(200)


def described(name, values, **settings):
    y = 50 + 3 * values / values.std() + NOISE[:, 1]
    call = session(as_text(zip(values, y, strict=True), (name, "y")), textbook=True, **settings)
    return call, call("fit", may_take_long=False)["model"], y


@pytest.mark.parametrize(
    ("name", "values", "words", "size"),
    [
        ("sqft", np.round(1800 + 500 * NOISE[:, 0]), "100 more sqft", 100),
        ("baths", 1 + EVERY % 7 / 2, "one more bath", 1),
        ("acres", 0.1 + (EVERY / 180) ** 3, "0.01 more acres", 0.01),
        ("educ", 6.0 + EVERY % 13, "a rise of 1 in educ", 1),
        ("built", 1900.0 + EVERY % 115, "a rise of 10 in built", 10),
        ("lat", 47.5 + 0.15 * NOISE[:, 0], "a rise of 0.1 in lat", 0.1),
        (
            "renovated",
            (EVERY % 10 == 0) * (1980.0 + EVERY // 10),
            "renovated 1990 rather than 0",
            1990,
        ),
        ("term", 36.0 + 24 * (EVERY % 2), "term 60 rather than 36", 24),
    ],
)
def test_an_effect_is_for_a_usual_step(name, values, words, size):
    _, model, y = described(name, values)
    [row] = model["rows_by_feature"]
    assert row["detail"] == f"for {words}"
    assert model["terms"][1]["meaning"].startswith(f"{words}: ")
    slope = least_squares(values[:, None], y)[1]
    assert float(row["effect"]) == pytest.approx(slope * size, rel=0.005)


def test_a_logged_feature_rises_by_a_tenth():
    values = np.exp(7 + 0.4 * NOISE[:, 0])
    _, model, y = described("lot", values, logs=["lot"], log_target=True)
    [row], slope = model["rows_by_feature"], least_squares(np.log(values)[:, None], np.log(y))[1]
    assert row["detail"] == "for 10% more lot"
    assert float(row["effect"].rstrip("%")) == pytest.approx(100 * (1.1**slope - 1), abs=0.05)


def test_yes_or_no_is_two_points_and_the_typical_row_is_one_of_them():
    values = 1.0 * (EVERY % 2)
    call, model, y = described("pool", values)
    picture = call("picture", name="pool", with_outliers=False)
    assert (picture["kind"], picture["x"]) == ("pair", [0, 1])
    assert picture["y"] == pytest.approx([y[::2].mean(), y[1::2].mean()])
    assert model["inputs"][0]["typical"] == "0"


@pytest.mark.parametrize("products", [[], [["area", "district"]]], ids=["plain", "product"])
def test_there_is_one_typical_house(products):
    call = session(sales(), log_target=True, products=products)
    model, price = call("fit", may_take_long=False)["model"], call("price", house={})
    why = call("why", house={}, row=None, grids={})
    picture = call("picture", name="area", with_outliers=False)
    dot = np.interp(price["places"]["area"], picture["x"], picture["y"])
    assert [model["typical_price"], why["typical"], dot] == pytest.approx(
        [price["value"]] * 3, 1e-3
    )
    assert why["steps"] == []
