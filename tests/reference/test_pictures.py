"""A feature's picture, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from tests.made_up import normal_numbers, session

NOISE = normal_numbers(1, 600, 3)
SALES = pd.DataFrame(
    {
        "area": np.round(1800 + 400 * NOISE[:, 0]),
        "lot": np.round(6000 + 900 * NOISE[:, 1]),
        "town": np.array(["Quay", "Hill", "Mill"])[np.arange(600) % 3],
        "date": pd.date_range("2020-01-01", periods=600),
    }
)
PREMIUM = SALES["town"].map({"Quay": 50_000, "Hill": 0, "Mill": -30_000})
SPRING = 60_000 * (SALES["date"].dt.to_period("M") == "2020-05")
SALES["price"] = np.round(SALES["area"] * SALES["lot"] / 30 + PREMIUM + SPRING + 9000 * NOISE[:, 2])
TEXT = SALES.to_csv(index=False)


def test_a_curve_its_band_and_the_adjusted_sales():
    call = session(TEXT, features=["area", "lot"], powers={"area": 2})
    picture = call("picture", name="area", with_outliers=False)
    theirs = smf.ols("price ~ area + I(area**2) + lot", SALES).fit()
    along = theirs.get_prediction(
        pd.DataFrame({"area": picture["x"], "lot": SALES["lot"].median()})
    )
    assert picture["y"] == pytest.approx(along.predicted_mean)
    assert np.column_stack([picture["low"], picture["high"]]) == pytest.approx(along.conf_int())
    adjusted = SALES["price"] - theirs.params["lot"] * (SALES["lot"] - SALES["lot"].median())
    assert [sale["y"] for sale in picture["sales"]] == pytest.approx(adjusted)


def test_a_product_is_shared_out_to_its_features():
    call = session(TEXT, features=["area", "lot"], products=[["area", "lot"]])
    picture, theirs = (
        call("picture", name="area", with_outliers=False),
        smf.ols("price ~ area * lot", SALES).fit(),
    )
    slope = theirs.params["area"] + theirs.params["area:lot"] * SALES["lot"].median()
    assert np.diff(picture["y"]) / np.diff(picture["x"]) == pytest.approx(slope)
    rows = call("fit", may_take_long=False)["model"]["rows_by_feature"]
    assert [row["name"] for row in rows] == ["area", "lot", "area × lot"]


def test_what_two_houses_have_does_not_lead_the_table():
    pool = (np.arange(600) % 300 == 0) * 1
    sales = SALES.assign(pool=pool, price=SALES["price"] + 1_200_000 * pool)
    call = session(sales.to_csv(index=False), features=["pool", "area", "lot"], as_written=True)
    rows = call("fit", may_take_long=False)["model"]["rows_by_feature"]
    theta = smf.ols("price ~ area + lot + pool", sales).fit().params[1:]
    moves = ((sales[theta.index] - sales[theta.index].mean()) * theta).abs().mean()
    assert [row["name"] for row in rows] == ["area", "lot", "pool"]
    assert [row["share"] for row in rows] == pytest.approx(list(moves / moves.max()))


def test_levels_come_in_order_and_a_date_gives_the_market_by_month():
    call = session(TEXT, products=[["area", "lot"]])
    assert call("picture", name="town", with_outliers=False)["levels"] == ["Mill", "Hill", "Quay"]
    index = {
        month["label"][:7]: month["y"]
        for month in call("picture", name="date", with_outliers=False)["sales"]
    }
    assert (len(index), index["2020-01"]) == (20, pytest.approx(100))
    rise = 100 * 60_000 / SALES["price"][SPRING == 0].mean()
    assert index["2020-05"] - index["2020-04"] == pytest.approx(rise, abs=2)
