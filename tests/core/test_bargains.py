"""A table that ranks its own rows, and a list's totals. All the listings are made up."""

import csv
import io

import numpy as np
import pytest

from tests.made_up import LISTED, least_squares, normal_numbers, session

COUNT, BARGAIN, SLIP, VILLAGE = 90, 40, 50, 60
AREAS = 40 + np.arange(COUNT) * 37 % 90
PRICES = np.round(3000 * AREAS * (1 + normal_numbers(1, COUNT) / 30), -2)
PRICES[[BARGAIN, SLIP, VILLAGE]] *= 0.75, 0.01, 0.7
TOWNS = ["Faraway" if n == VILLAGE else ("Town 10", "Town 2")[n % 2] for n in range(COUNT)]
ALL = LISTED | {"count": 999}


def table(price="asking price"):
    rows = (f"{n} Elm St,{AREAS[n]},{TOWNS[n]},{PRICES[n]:.0f}" for n in range(COUNT))
    return "\n".join([f"address,area m2,town,{price}", *rows])


@pytest.fixture(params=["named", "ticked", "given as the list"])
def call(request):
    return {
        "named": lambda: session(table()),
        "ticked": lambda: session(table("price"), ranks_own_rows=True),
        "given as the list": lambda: session(table("price"), table("price")),
    }[request.param]()


def test_the_bargain_leads_and_the_slip_is_last(call):
    found = call("valued_list", **ALL)
    first, *_, thin, last = found["rows"]
    assert [row["row"] for row in (first, thin, last)] == [BARGAIN, VILLAGE, SLIP]
    assert [row["doubt"] for row in (first, thin, last)] == ["", "thin data", "probable error"]
    assert (found["thin"], found["probable_errors"], found["is_own"]) == (1, 1, True)
    assert last["notices"][0]["message"].startswith("The fit set this row aside")


def test_every_door_gives_the_held_out_value_and_no_row_is_its_own_comparable(call):
    [first] = call("valued_list", **LISTED | {"count": 1})["rows"]
    why = call("why", house={}, row=BARGAIN, grids={})
    rows, values, listed = (
        list(csv.DictReader(io.StringIO(call(export, decimal=".").lstrip("\ufeff"))))[BARGAIN]
        for export in ("sales_csv", "values_csv", "predictions_csv")
    )
    [held_out] = (float(text) for name, text in rows.items() if name.startswith("held-out"))
    [exported] = (float(text) for name, text in listed.items() if name.startswith("predicted"))
    found = first["value"], why["value"], why["steps"][-1]["after"], exported
    assert [*found, float([*values.values()][1])] == pytest.approx([held_out] * 5)
    assert BARGAIN + 2 not in [sale["line"] for sale in why["grid"]["sales"]]


def test_a_rows_own_price_does_not_move_its_value():
    def value(price):
        text = table().replace(f",{PRICES[BARGAIN]:.0f}\n", f",{price}\n")
        return session(text)("why", house={}, row=BARGAIN, grids={})["value"]

    assert value(300_000) == pytest.approx(value(400_000))


def test_other_tables_rank_nothing_unasked():
    assert not session(table("price"))("fit", may_take_long=True)["model"]["ranks_own_rows"]


def test_a_new_list_is_valued_by_the_whole_fit_and_a_far_price_goes_last():
    listings = "area m2,list price\n100,30000\n100,280000\n100,310000"
    call = session(table("price"), listings, features=["area m2"], log_target=False)
    used = np.arange(COUNT) != SLIP
    value = least_squares(AREAS[used], PRICES[used]) @ [1, 100]
    rows = call("valued_list", **ALL)["rows"]
    assert [(row["row"], row["doubt"]) for row in rows] == [(1, ""), (2, ""), (0, "probable error")]
    assert [row["value"] for row in rows] == pytest.approx([value] * 3)


def test_a_past_sale_is_not_called_an_asking_price():
    header, *rows = table("price").splitlines()
    rows = [f"{row},{'Sold' if n % 9 else 'Active'}" for n, row in enumerate(rows)]
    call = session("\n".join([f"{header},status", *rows]), ranks_own_rows=True)
    [said] = call("verdict", house={}, row=BARGAIN, typed="")
    assert said.startswith(f"price, {PRICES[BARGAIN]:,.0f}, is ")
    assert "ask" not in said


def test_totals_by_group():
    listings = "area m2,town,assessed value\n50,Town 10,100000\n100,Town 2,200000\n70,Town 10,"
    call = session(table("price"), listings)
    a, b, c = (row["value"] for row in call("valued_list", **ALL | {"sort": "row"})["rows"])
    found = call("list_totals", by=None)
    assert [(each["name"], each["count"], each["compared"]) for each in found["groups"]] == [
        ("All", 3, 300_000),
        ("Town 2", 1, 200_000),
        ("Town 10", 2, 100_000),
    ]
    assert [each["value"] for each in found["groups"]] == pytest.approx([a + b + c, b, a + c])
    assert found["groups"][2]["gap"] == pytest.approx(a / 100_000 - 1)


def test_a_house_that_is_listed_twice_is_not_its_own_comparable():
    again = f"{BARGAIN} Elm St,{AREAS[BARGAIN]},{TOWNS[BARGAIN]},{PRICES[BARGAIN] - 5000:.0f}"
    sales = session(f"{table()}\n{again}")("why", house={}, row=BARGAIN, grids={})["grid"]["sales"]
    assert f"{BARGAIN} Elm St" not in [sale["identifier"] for sale in sales]


def test_a_slip_in_a_size_is_a_probable_error_and_not_missing():
    text = table().replace(f"\n7 Elm St,{AREAS[7]},", f"\n7 Elm St,{AREAS[7]}00,")
    [row] = (each for each in session(text)("valued_list", **ALL)["rows"] if each["row"] == 7)
    assert (row["doubt"], row["notices"][0]["code"]) == ("probable error", "odd_value")


def test_gaps_to_an_assessment_are_at_the_legal_level_and_no_wild_value_is_summed():
    listings = "area m2,assessed value\n100,105000\n90000,105000"
    settings = {"features": ["area m2"], "log_target": False, "legal_level": 0.35}
    call = session(table("price"), listings, **settings)
    row = call("valued_list", **ALL)["rows"][0]
    found = call("list_totals", by=None)
    [total] = found["groups"]
    assert row["gap"] == total["gap"] == pytest.approx(0.35 * row["value"] / 105_000 - 1)
    assert (total["value"], found["left_out"]) == (row["value"], 1)


def test_a_place_of_0_0_is_unknown():
    north, east = np.arange(COUNT) * 7 % 50, np.arange(COUNT) * 11 % 50
    columns = AREAS, 41 + north / 500, -81 + east / 500, 3000 * AREAS + 900 * north
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    text = "\n".join(["area m2,latitude,longitude,price", *rows])
    found = session(text, "area m2,latitude,longitude\n80,0,0\n80,,")("valued_list", **ALL)
    zero, blank = (row["value"] for row in found["rows"])
    assert zero == blank == pytest.approx(240_000 + 900 * 25, rel=0.03)
