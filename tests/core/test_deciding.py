"""From a value to a decision: the grid, a price beside the value, and the ratio study."""

import csv
import io

import numpy as np
import pytest

from linreg_core.valuing.comparing import gap_words, miss_words
from linreg_core.valuing.grid import UNCHANGED
from tests.made_up import INPUTS, LISTED, session

FEATURES = ["sold", "sqft", "beds"]
HOUSES = "PARID,sqft,beds,Original List Price,List Price\n8680300010,1500,3,390000,380000\n"
HOUSES += "3935900232,2000,4,300000,290000"
HEADER = "PARID,address,sold,sqft,beds,Concessions,VALID,price"


def sale(n):
    """Made up, and exact: 100 a square foot, 9,000 a bedroom and 12,000 a year."""
    sqft, beds, year = 1000 + n * 137 % 1500, 2 + n % 3, 2020 + n % 5
    price = 100_000 + 100 * sqft + 9000 * beds + 12_000 * (year - 2020)
    terms = f"{3000 * (n % 4 == 0)},{'Q' if n % 7 else 'U'}"
    return f"{1_000_000_007 + n * 7919**2},{n} Elm St,{year}-01-01,{sqft},{beds},{terms},{price}"


SALES = "\n".join([HEADER, *map(sale, range(60))])


def opened(listings=HOUSES, **settings):
    return session(SALES, listings, **{"features": FEATURES, "log_target": False} | settings)


def grid(call, row=0, **choices):
    """The choices are made for the first house."""
    key = call("why", house={}, row=0, grids={})["key"]
    return call("why", house={}, row=row, grids={key: UNCHANGED | choices})["grid"]


def ids(found):
    return [each["id"] for each in found["sales"]]


def test_a_struck_sale_belongs_to_one_house_and_need_not_be_replaced():
    call = opened("ref,sqft,beds\nmine,1500,3\nits twin,1500,3")
    first, *rest = ids(grid(call))
    assert ids(grid(call, struck=[first], count=5)) == rest
    assert ids(grid(call, row=1, struck=[first], count=5)) == [first, *rest]


def test_the_grid_by_hand():
    call = opened()
    added = [call("find_sales", text=text)[0]["id"] for text in ("12 elm", "13 elm")]
    found = grid(call, added=added, count=0, rates={"sqft": "60"})
    # 1,144 sq ft and 2 beds in 2022, and 1,281 and 3 in 2023, against 1,500 and 3 in 2024.
    prices = np.array([256_400, 291_100])
    # 60 × 356 and 60 × 219, to the nearest hundred.
    amounts = np.array([[-3000, 0], [24_000, 12_000], [21_400, 13_100], [9000, 0]])
    rows = found["adjustments"]
    assert [row["name"] for row in rows] == ["Concessions", *FEATURES]
    assert [row["amounts"] for row in rows] == amounts.tolist()
    assert (rows[2]["rating"]["applied"], rows[2]["rating"]["usual"]) == ("60 per sqft", 100)
    assert [each["adjusted"] for each in found["sales"]] == [307_800, 316_200]
    net, gross = amounts.sum(axis=0) / prices, np.abs(amounts).sum(axis=0) / prices
    assert [each["net"] for each in found["sales"]] == pytest.approx(net)
    assert [each["gross"] for each in found["sales"]] == pytest.approx(gross)
    # 1 ÷ 0.274 against 1 ÷ 0.136.
    assert [each["weight"] for each in found["sales"]] == [33, 67]
    assert found["indicated"] == pytest.approx(0.33 * 307_800 + 0.67 * 316_200)


@pytest.mark.parametrize(
    ("formula", "compared"), [("price - Concessions", "List Price"), ("price / sqft", None)]
)
def test_other_amounts_are_not_mixed_into_a_computed_target(formula, compared):
    call = opened(columns={"made": formula}, target="made")
    assert "Concessions" not in [row["name"] for row in grid(call)["adjustments"]]
    assert call("valued_list", **LISTED)["compared"] == compared


@pytest.mark.parametrize(
    ("price", "words"),
    [
        (100.2, "is the same as the estimate"),
        (90, "is 10% less than the estimate, which is within the usual miss"),
        (120, "20% more than the estimate, which is more than the usual miss, but inside the 95%"),
        (60, "is 40% less than the estimate, which is outside the 95% range"),
    ],
)
def test_a_gap_in_words(price, words):
    beside = miss_words(price, {"value": 100, "low": 75, "high": 130}, 0.12, 0.95)
    assert words in gap_words(price, 100, "the estimate") + beside


def test_the_list_keeps_its_parcels_and_leads_with_the_best_gap_to_the_latest_price():
    call = opened()
    found = call("valued_list", **LISTED)
    assert (found["columns"][0]["name"], found["compared"]) == ("PARID", "List Price")
    assert [row["cells"][0] for row in found["rows"]] == ["3935900232", "8680300010"]
    first, _ = csv.DictReader(io.StringIO(call("predictions_csv", decimal=".")))
    assert float(first["gap to List Price"]) == pytest.approx(325 / 380 - 1, abs=1e-3)
    assert first["value as of"] == "2024-01-01"


def test_a_roll_needs_no_terms_of_sale_and_what_all_rows_share_flags_none():
    found = opened(features=[*FEATURES, "VALID"])("valued_list", **LISTED)
    assert '"VALID" is taken to be "Q", the commonest.' in [n["message"] for n in found["remarks"]]
    blank = opened("ref,sqft,beds\na,1500,\nb,1600,")("valued_list", **LISTED)
    assert "missing_value" in [notice["code"] for notice in blank["remarks"]]
    assert {row["doubt"] for row in found["rows"] + blank["rows"]} == {""}


def test_the_time_factor_moves_each_sale_to_the_latest_date():
    for row in csv.DictReader(io.StringIO(opened()("sales_csv", decimal="."))):
        moved = float(row["price"]) + 12_000 * (2024 - int(row["sold"][:4]))
        assert float(row["price as of 2024-01-01"]) == pytest.approx(moved, abs=40)
        assert float(row["time factor"]) == pytest.approx(moved / float(row["price"]), abs=1e-3)


def test_no_band_of_a_fair_model_is_flagged_for_its_level():
    call = session((INPUTS / "claims/ratio.csv").read_text("utf-8"))
    overall, *bands = call("ratios", by=None, of=None)["groups"]
    assert (len(bands), sum(band["count"] for band in bands)) == (10, overall["count"])
    assert not any(band["cells"][0]["is_flagged"] for band in bands)


def test_a_lists_study_counts_only_its_sales_each_at_its_own_date():
    rows = [f"{sale(n)},{'Active' if n < 65 else 'Sold'}" for n in range(60, 100)]
    listings = "\n".join([f"{HEADER},Status", *rows])
    rule = {"column": "VALID", "test": "is", "value": "U"}
    call = opened(listings, hold_out="list", as_of="2030-01-01", filters=[rule])
    found = call("ratios", by=None, of=None)
    # Six are not valid, and four of the others are for sale.
    assert found["groups"][0]["count"] == 30
    assert "6 rows (" in found["note"]
    assert "4 rows (not sold)" in found["note"]
    assert found["groups"][0]["cells"][0]["value"] == pytest.approx(1, abs=1e-3)


def test_share_holds_no_notes_of_absent_houses():
    earlier = opened()
    kept, gone = (earlier("why", house={}, row=row, grids={})["key"] for row in (0, 1))
    call = opened(HOUSES.rsplit("\n", 1)[0])
    sent = call("shared", kept=[], house={}, is_example=False, noted=[kept, gone], sales=[])
    assert sent["moved"]["houses"] == {kept: kept}
