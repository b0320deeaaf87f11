import numpy as np
import pytest

from linreg_core import LinregError, fit, read_table
from linreg_core.valuing.comparables import Comparables
from linreg_core.valuing.listings import read_listings
from linreg_core.valuing.valuation import value_listings
from tests.made_up import CLEAN, EXPECTED, INPUTS, fitted, sales, session, suggest, written

WORTH = pytest.approx([np.dot(EXPECTED["theta"], house) for house in ([1, 1650, 3], [1, 2100, 4])])


def value(model, text):
    return value_listings(model, read_listings(model.design, text))


@pytest.mark.parametrize(
    "text",
    [
        "area,bedrooms\n1650,3\n2100,4",
        "Ref;BEDROOMS; Area \na;3;1650\nb;4;2100",
        "1650,3\n2100,4",
        "1650 3 0\n2100 4 0",
        'area,bedrooms,price\n"1,650 sqft",3 bd,\n"2,100 sqft",4 bd,',
        "For sale\n\narea\tbedrooms\n1650\t3\n\n2100\t4\n",
    ],
)
def test_columns_match_by_name_or_position(text):
    assert value(fitted(CLEAN), text).value == WORTH


def test_numbers_are_read_as_in_training():
    assert value(fitted(INPUTS / "german_excel.csv"), "1.650;3\n2.100;4").value == WORTH


def test_listings_in_another_unit_are_converted():
    text = f"{1650 * 0.09290304} m²,3\n{2100 * 0.09290304} m²,4"
    assert value(fitted(INPUTS / "k_and_m.csv"), text).value == WORTH


@pytest.mark.parametrize("text", ["1650\n2,100", "area\n1650\n2100", "1,650\n2,100"])
def test_a_single_feature_needs_a_single_column(text):
    model = fitted(CLEAN, features=["area"])
    assert value(model, text).value == pytest.approx(
        model.theta[0] + model.theta[1] * np.array([1650, 2100])
    )


def test_a_missing_column_is_named():
    with pytest.raises(LinregError, match='no column "bedrooms"') as caught:
        value(fitted(CLEAN), "area,baths\n1650,2")
    assert caught.value.notice.fixes[0].change == {"features": ["area"], "ticks": {}}


def test_each_flag_stays_with_its_row():
    rows = [
        "a,2000,3,north",
        "b,2000,3,Moon",
        "c,,3,Quay",
        "d,9000,3,Quay",
        "e,2OOO,3,Quay",
        "f,600,3,South",
        "g,,,",
    ]
    valued = value(fitted(sales(), log_target=False), "\n".join(["id,area,beds,district", *rows]))
    codes = [[each.code for each in notices] for notices in valued.notices]
    assert codes[:5] == [[], ["unseen_category"], ["missing_value"], ["out_of_range"], ["bad_cell"]]
    assert "not_positive" in codes[5]
    assert valued.value[5] < 0
    assert np.isnan(valued.value).tolist() == [False] * 6 + [True]
    assert codes[6] == ["no_features"]


@pytest.mark.parametrize("ridge", [0, 5])
def test_intervals_cover_new_houses(ridge):
    model = fitted(sales(1000), log_target=True, ridge=ridge)
    new = sales(2000, seed=2)
    valued, prices = value(model, new), read_table(new)["price"].values
    assert 0.93 < np.mean((valued.low <= prices) & (prices <= valued.high)) < 0.97
    assert 0.93 < model.ranges.coverage(model.validation.chosen()) < 0.97
    assert 0.45 < np.mean(prices < valued.value) < 0.55


def test_predict_takes_rows_a_dict_or_a_table():
    model = fitted(CLEAN)
    assert model.predict([[1650, 3], [2100, 4]]) == WORTH
    assert model.predict({"bedrooms": [3, 4], "area": ["1,650", "2100"]}) == WORTH
    assert model.predict(read_table("bedrooms,area\n3,1650\n4,2100")) == WORTH


def test_predict_checks_a_table_as_a_list_is_checked():
    split = read_table("area,bedrooms\n1650,3\n2100,4\n1,650,3")
    assert np.isnan(fitted(CLEAN).predict(split)).tolist() == [False, False, True]
    with pytest.raises(LinregError, match="one value for each of area"):
        fitted(CLEAN, features=["area"]).predict([[1650, 3]])

    model = fitted(written("date,area,price", lambda a, b, p, i: f"{2010 + i}-06-30,{a},{p}"))
    listing = "date,area\n02/11/2015,1650"
    worth = model.predict([["2015-11-02", 1650]])
    assert model.predict(read_table(listing, date_order="dmy")) == pytest.approx(worth)
    with pytest.raises(LinregError, match="do not settle"):
        model.predict(read_table(listing))


@pytest.mark.parametrize(
    ("name", "listing", "year"),
    [
        ("sale date", "area\n1800", 2024),
        ("date", "date,area\n,1800", 2024),
    ],
)
def test_an_undated_house_is_valued_as_of_the_latest_sale(name, listing, year):
    rows = [f"{2016 + n}-01-01,{1000 + n * 370 % 900},{n**2 + n % 3 + 200}000" for n in range(9)]
    model = fitted("\n".join([f"{name},area,price", *rows]))
    valued = value(model, listing)
    assert valued.value == pytest.approx(model.predict([[f"{year}-01-01", 1800]]))
    assert f"{year}-01-01" in valued.notices[0][0].message


def test_a_house_that_contradicts_a_redundant_column_is_flagged():
    text = written("area,beds,spare,price", lambda a, b, p, i: f"{a},{b},{a - b},{p}")
    model = fitted(text, features=["area", "beds", "spare"])
    agreeing, contradicting = value(model, "1650,3,1647\n1650,4,1647").notices
    assert agreeing == []
    assert '"spare" is 1647, but the other numbers make it 1646' in contradicting[0].message


def test_suggest_adds_no_column_that_the_listings_lack():
    model = fitted(sales(), features=["area", "beds"])
    listings = read_listings(model.design, "area,beds\n1650,3")
    found = suggest(model.table, model.settings, listings)
    assert "district" not in found.settings.features
    assert found.settings.log_target


@pytest.mark.parametrize(("fee", "logs"), [(50, ("fee",)), (0, ())])
def test_suggest_takes_no_log_of_what_is_zero_in_the_listings(fee, logs):
    rows = [f"{n},{1000 * n**0.5 + n % 5:.0f}" for n in range(1, 200)]
    model = fitted("\n".join(["fee,y", *rows]), log_target=False)
    listings = read_listings(model.design, f"fee\n{fee}")
    assert suggest(model.table, model.settings, listings).settings.logs == logs


def test_suggest_finds_the_log_and_the_category():
    table = read_table(sales())
    found = suggest(table, fit(table, features=["area", "beds"], log_target=False).settings)
    assert found.settings.log_target
    assert "district" in found.settings.features
    # The noise has a standard deviation of 10%, so its mean size is 8%.
    assert found.before > 0.2
    assert found.after == pytest.approx(0.08, abs=0.012)


@pytest.mark.parametrize("shape", [{"bends": ["sold"]}, {"powers": {"sold": 3}}, {}])
def test_only_a_straight_trend_is_carried_beyond_the_sales(shape):
    # A rising market, with a dip in its last month.
    days = np.datetime64("2024-01-01") + np.arange(360).astype("timedelta64[D]")
    areas = 1000 + np.arange(360) * 37 % 900
    prices = 200 * areas + 100 * np.arange(360) - 2000 * np.maximum(np.arange(360) - 335, 0)
    rows = (f"{day},{area},{price}" for day, area, price in zip(days, areas, prices, strict=True))
    model = fitted("\n".join(["sold,area,price", *rows]), **shape)
    houses = "sold,area\n2024-12-25,1500\n2026-01-01,1500"
    valued = value_listings(model, read_listings(model.design, houses, model.settings))
    latest, later = valued.value
    [notice] = valued.notices[1]
    assert ("as of 2024-12-25" in notice.message) == bool(shape)
    assert later == latest if shape else later > latest + 10_000


def test_a_comparable_is_not_adjusted_for_what_it_shares_with_the_house():
    rows = [
        f"{900 + n * 37 % 2000},Town {n % 30},{200_000 + n * 7919 % 90_000 + 3001 * (n % 30)}"
        for n in range(600)
    ]
    model = fitted("\n".join(["sqft,town,price", *rows]))
    for town in range(30):
        house = read_listings(model.design, f"sqft,town\n1500,Town {town}")
        (found,) = Comparables(model).of(house)
        in_town = [sale for sale in found if (sale["line"] - 2) % 30 == town]
        assert {name for sale in in_town for name in sale["adjustments"]} == {"sqft"}


def test_rules_leave_out_rows_of_a_list_though_one_is_about_a_label():
    rules = [{"column": "id", "test": "is", "value": "A1"}]
    rules.append({"column": "beds", "test": "above", "value": "4"})
    model = fitted(sales(), filters=rules)
    listings = read_listings(model.design, sales(40, seed=2))
    left_out = model.sold(listings).left_out
    assert left_out["id is A1"] == 1
    assert left_out["beds is above 4"] > 0


def test_a_priced_list_that_lacks_a_feature_is_not_said_to_lack_only_prices():
    call = session(CLEAN, "area,price\n1000,200000\n1500,280000\n2000,390000", hold_out="list")
    assert "with the features" in call("validation")["error"]["message"]
