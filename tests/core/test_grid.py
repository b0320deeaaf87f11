"""The grid as a reviewer checks it, and the value that it concludes on. All sales are made up."""

import math

import numpy as np
import pytest

from linreg_core.valuing.grid import UNCHANGED
from tests.made_up import normal_numbers, session
from tests.page import Page

NOISE = normal_numbers(3, 200)


def table(price, count=120, header="MLS #,address,sold,sqft,beds,price"):
    """One sale a week from 2023 on. `price` takes the years since then, the area and the beds."""
    rows = [header]
    for n in range(count):
        sqft, beds = 1000 + n * 137 % 1500, 2 + n % 3
        day = np.datetime64("2023-01-01") + np.timedelta64(7 * n, "D")
        paid = price(7 * n / 365.2425, sqft, beds) + 500 * NOISE[n]
        rows.append(f"{7_000_003 + n * 7919},{n + 1} Elm St,{day},{sqft},{beds},${paid:.0f}")
    return "\n".join(rows)


STRAIGHT = table(lambda years, sqft, beds: 100_000 + 12_000 * years + 100 * sqft)
HOUSE = {"sqft": "1500", "beds": "3"}
PLAIN = {"features": ["sold", "sqft", "beds"], "log_target": False}


def why(call, address="", house=HOUSE, **choices):
    return call("why", house=house, row=None, grids={"typed": UNCHANGED | choices}, address=address)


def sale(call, number):
    return call("find_sales", text=str(number + 1))[0]["id"]


def only(call, *numbers, **choices):
    """Sales are counted from 1."""
    return why(call, added=[sale(call, n) for n in numbers], count=0, **choices)


def rows_of(found):
    return {row["name"]: row for row in found["grid"]["adjustments"]}


@pytest.mark.parametrize(
    ("typed", "period", "a_year", "words"),
    [
        ("$1,000/mo", "year", 12_000, "$1,000 a month"),
        ("1000 per month", "year", 12_000, "$1,000 a month"),
        ("$1k monthly", "year", 12_000, "$1,000 a month"),
        ("1000", "month", 12_000, "$1,000 a month"),
        ("1000", "year", 1000, "$1,000 a year"),
        ("-2,000 a quarter", "month", -8000, "−$2,000 a quarter"),
        ("6% a year", "month", 0.06, "6% of the price a year"),
        ("6% p.a.", "month", 0.06, "6% of the price a year"),
        ("0.5%/mo", "year", 0.06, "0.5% of the price a month"),
        ("0.5%", "month", 0.06, "0.5% of the price a month"),
    ],
)
def test_a_rate_for_time_keeps_its_unit(typed, period, a_year, words):
    found = only(session(STRAIGHT, **PLAIN), 1, rates={"sold": typed}, period=period)
    row, price = rows_of(found)["sold"], found["grid"]["sales"][0]["price"]
    expected = a_year * 7 * 119 / 365.2425 * (price if "%" in typed else 1)
    assert (row["amounts"], row["rating"]["applied"]) == ([round(expected, -2)], words)


@pytest.mark.parametrize(
    ("name", "typed", "amount", "words"),
    [
        ("sqft", "$60/sf", 30_000, "$60 per sqft"),
        ("sqft", "$60 psf", 30_000, "$60 per sqft"),
        ("sqft", "6,000 per 100 sq ft", 30_000, "$6,000 per 100 sqft"),
        ("sqft", "1000 per m²", 46_500, "$1,000 per m²"),
        ("beds", "5,000 a bedroom", 5000, "$5,000 each"),
        ("beds", "5,000 each", 5000, "$5,000 each"),
    ],
)
def test_other_rates_keep_theirs(name, typed, amount, words):
    # The first sale has 1,000 square feet and 2 beds.
    row = rows_of(only(session(STRAIGHT, **PLAIN), 1, rates={name: typed}))[name]
    assert (row["amounts"], row["rating"]["applied"]) == ([amount], words)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("sqft", "60 a month"),
        ("sold", "60/sqft"),
        ("beds", "9 per acre"),
        ("sqft", "a lot"),
        ("beds", "9 per half bed"),
        ("beds", "9 a bath"),
        ("sold", "9 per decade"),
    ],
)
def test_a_rate_in_a_unit_that_does_not_fit_is_not_applied(name, typed):
    call = session(STRAIGHT, **PLAIN)
    found = only(call, 1, rates={name: typed})
    assert rows_of(found)[name]["rating"]["fault"]
    assert found["grid"]["indicated"] == only(call, 1)["grid"]["indicated"]


def test_time_takes_a_rate_though_the_model_leaves_it_out():
    call = session(STRAIGHT, features=["sqft"], log_target=False, as_of="2024-01-01")
    assert rows_of(only(call, 1, rates={"sold": "500"}))["sold"]["amounts"] == [6000]


@pytest.mark.parametrize("smooth", [False, True])
def test_a_product_is_shared_out_to_the_features_that_differ(smooth):
    text = table(lambda years, sqft, beds: 100_000 + 30 * sqft * beds)
    settings = {"features": ["sqft", "beds"], "products": [["sqft", "beds"]], "smooth": smooth}
    found = only(session(text, **settings, log_target=False), 1, 2)
    rows = rows_of(found)
    assert set(rows) == {"sold", "sqft", "beds"}
    # From 1,000 square feet and 2 beds, and from 1,137 and 3: each at the other's midpoint.
    assert rows["sqft"]["amounts"] == pytest.approx([30 * 500 * 2.5, 30 * 363 * 3], abs=600)
    assert rows["beds"]["amounts"] == [pytest.approx(30 * 1250, abs=600), 0]
    assert not any("×" in step["label"] for step in found["steps"])


@pytest.mark.parametrize("log_target", [False, True])
def test_the_amounts_are_round_and_add_up(log_target):
    found = why(session(STRAIGHT, **PLAIN | {"log_target": log_target}))["grid"]
    amounts = np.array([row["amounts"] for row in found["adjustments"]])
    prices, adjusted, weights = (
        np.array([each[key] for each in found["sales"]]) for key in ("price", "adjusted", "weight")
    )
    assert amounts.any()
    assert not (amounts % 100).any()
    assert (prices + amounts.sum(axis=0)).tolist() == adjusted.tolist()
    assert (weights.sum(), found["indicated"]) == (100, pytest.approx(weights @ adjusted / 100))


def test_a_rate_that_may_be_chance_is_marked():
    lines = STRAIGHT.splitlines()
    x = np.array([[1, 7 * n / 365.2425, 1000 + n * 137 % 1500, 2 + n % 3] for n in range(120)])
    y = np.array([float(row.rpartition("$")[2]) for row in lines[1:]])
    theta, [squares], *_ = np.linalg.lstsq(x, y, rcond=None)
    t = theta / np.sqrt(squares / 116 * np.diag(np.linalg.inv(x.T @ x)))
    rows = rows_of(only(session(STRAIGHT, **PLAIN), 1, house={"sqft": "1500", "beds": "9"}))
    assert [rows[name]["may_be_chance"] for name in PLAIN["features"]] == [False, False, True]
    assert (np.abs(t[1:]) < 1.98).tolist() == [False, False, True]


def test_days_on_the_market_are_no_adjustment():
    header, *lines = STRAIGHT.splitlines()
    rows = (f"{n * 31 % 90},{row}" for n, row in enumerate(lines))
    call = session("\n".join([f"DOM,{header}", *rows]), features=["sqft", "DOM"])
    assert "DOM" not in rows_of(why(call))


def test_sales_carry_their_numbers_and_their_marks():
    call = session(STRAIGHT, **PLAIN, as_of="2023-01-08")
    found = only(call, 1, 2, 3, address="2 Elm Street, Exampleton", house={"sqft": "1137"})
    sales = found["grid"]["sales"]
    assert [each["number"] for each in sales] == [f"MLS # {n}" for n in (7000003, 7007922, 7015841)]
    assert [each["marks"] for each in sales] == [
        [],
        ["a sale of this house"],
        ["after the effective date"],
    ]


def test_a_listed_house_knows_its_own_earlier_sale():
    call = session(STRAIGHT, "address,sqft,beds\n120 Elm St,2303,4\n120 Oak St,2303,4", **PLAIN)
    own, other = (call("why", house={}, row=row, grids={})["grid"]["sales"][0] for row in (0, 1))
    assert (own["line"], own["marks"], other["marks"]) == (121, ["a sale of this house"], [])


def test_a_struck_sale_is_named_and_an_added_one_says_if_it_would_return():
    call = session(STRAIGHT, **PLAIN)
    best = why(call)["grid"]["sales"][0]["id"]
    found = why(call, added=[best, sale(call, 1)], struck=[sale(call, 2)])["grid"]
    assert [each["is_automatic"] for each in found["sales"]] == [True] * 7 + [False]
    assert found["struck"][0]["label"].startswith("2 Elm St, MLS # 7007922, $21")


@pytest.mark.parametrize(
    ("typed", "weights"),
    [([50, 30, 20], [50, 30, 20]), ([1, 1, 1], [34, 33, 33]), ([100], [100, 0, 0])],
)
def test_the_preparers_weights(typed, weights):
    call = session(STRAIGHT, **PLAIN)
    own = dict(zip((sale(call, n) for n in (1, 2, 3)), typed, strict=False))
    found = only(call, 1, 2, 3, weights=own)["grid"]
    assert [each["weight"] for each in found["sales"]] == weights


def test_the_headline_is_the_opinion_or_a_changed_grid_or_the_model():
    call = session(STRAIGHT, **PLAIN)
    plain, changed = why(call), why(call, rates={"sqft": "10"})
    assert plain["conclusion"] == {"basis": "model", "value": plain["value"], "fault": ""}
    assert changed["conclusion"]["value"] == changed["grid"]["indicated"] != changed["value"]
    assert why(call, opinion="$281,500")["conclusion"]["value"] == 281_500
    assert why(call, opinion="high")["conclusion"]["fault"] == '"high" is not a price.'
    said = call("verdict", house=HOUSE, row=None, typed="270,000", concluded=300_000)
    assert said == ["$270,000 is 10% less than this value."]


@pytest.mark.parametrize(
    ("settings", "date"),
    [
        (PLAIN, "2025-04-13, that of the latest sale"),
        (PLAIN | {"as_of": "2026-01-01", "bends": ["sold"]}, "2026-01-01"),
        ({"features": ["sqft"], "as_of": "2024-02-03"}, "2024-02-03"),
    ],
)
def test_one_effective_date(settings, date):
    call = session(STRAIGHT, "sqft,beds\n1500,3", **settings)
    listed = call("valued_list", start=0, count=1, sort=None, is_descending=False)
    reports = [listed, *(call("subject", house={}, row=row) for row in (None, 0))]
    assert {each["effective_date"] for each in reports} == {f"Effective date: {date}."}


def test_the_market_is_told_by_period_and_agrees_with_the_adjustments():
    # Up 1% a month until the knot at 70% of the sales, and then down 0.5%.
    turn = 7 * 84 / 365.2425

    def price(years, sqft, _):
        months = 12 * min(years, turn), 12 * max(years - turn, 0)
        return 1e6 * math.exp(sqft / 5000) * 1.01 ** months[0] * 0.995 ** months[1]

    call = session(table(price), features=["sold", "sqft"], bends=["sold"], log_target=True)
    found = only(call, 100)
    assert found["grid"]["market"] == (
        "By the model, the value of this house rose 1% a month from 2023-01-01 to 2024-08-11, "
        "then fell 0.5% a month to 2025-04-13."
    )
    assert rows_of(found)["sold"]["amounts"][0] < 0
    assert [r["effect"] for r in call("rates") if r["name"] == "sold"] == ["+1%", "−0.5%"]


@pytest.mark.parametrize(
    ("assessed", "words"),
    [(0.35, "in line with the neighbours'"), (0.42, "20% higher than"), (0.28, "20% lower than")],
)
def test_an_assessment_beside_the_neighbours(assessed, words):
    # All are assessed at about 35% of what they would fetch on the date of the last sale.
    header, *lines = table(lambda years, sqft, _: 100 * sqft + 60_000 * years).splitlines()
    worth = [100 * (1000 + n * 137 % 1500) + 60_000 * 7 * 119 / 365.2425 for n in range(120)]
    rows = (f"{row},{0.35 * worth[n] * (1 + NOISE[-n] / 50):.0f}" for n, row in enumerate(lines))
    call = session("\n".join([f"{header},Assessed value", *rows]), **PLAIN)
    typed = f"{assessed * (150_000 + 60_000 * 7 * 119 / 365.2425):.0f}"
    _, said = call("verdict", house=HOUSE, row=None, typed=typed)
    assert words in said
    assert "typically 35% of the price" in said


def test_the_price_per_area():
    # 100,000 + 12,000 × 2.28 years + 150,000, over 1,500.
    assert session(STRAIGHT, **PLAIN)("price", house=HOUSE)["per_area"] == "$185 per sqft"


def test_another_date_keeps_the_held_out_fits_and_another_level_does_not():
    page = Page(STRAIGHT, **PLAIN, intervals="classical", hold_out="folds")
    page.ask("accuracy", may_take_long=True)

    def has_held_out_values(**changes):
        return page.change(**changes).rows()[0]["held_out"] is not None

    assert has_held_out_values(as_of="2024-01-01")
    assert not has_held_out_values(level=0.9)


def test_whole_coordinates_are_no_row_numbers():
    n = np.arange(100)
    sqft = 900 + n * 7 % 50 * 30
    columns = sqft, n * 37 % 100 * 9, n * 9 + n % 4, 150 * sqft + n * 13 % 17 * 1000
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    found = session("\n".join(["sqft,easting,northing,price", *rows]))("fit", may_take_long=True)
    assert found["model"]["coordinates"] == ["easting", "northing"]


def test_a_sale_at_no_price_gets_no_weight():
    header, first, *rest = STRAIGHT.splitlines()
    text = "\n".join([header, first.rpartition(",")[0] + ",$0", *rest])
    call = session(text, **PLAIN, as_written=True, keep_lines=[2])
    assert [each["weight"] for each in only(call, 1, 2)["grid"]["sales"]] == [0, 100]


@pytest.mark.parametrize("name", ["Seller Concessions", "Seller Credit", "Seller Paid Costs"])
def test_concessions_come_off_and_are_no_feature(name):
    header, *lines = STRAIGHT.splitlines()
    rows = (f"{3000 * (n % 3 == 0)},{row}" for n, row in enumerate(lines))
    call = session("\n".join([f"{name},{header}", *rows]))
    assert rows_of(only(call, 1))[name]["amounts"] == [-3000]
    assert name not in call("fit", may_take_long=True)["model"]["features"]


def test_a_grid_that_gives_less_than_nothing_heads_no_report():
    found = only(session(STRAIGHT, **PLAIN), 1, rates={"sqft": "-5%"})["conclusion"]
    assert (found["basis"], "Check your rates" in found["fault"]) == ("model", True)
