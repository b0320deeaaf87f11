"""Columns made from others, which a list to value must get in the same way."""

import pytest

from linreg_core import read_table
from linreg_core.reading.cells.dates import format_date
from linreg_core.valuing.comparing import compared
from linreg_core.valuing.listings import read_listings
from tests.made_up import INPUTS, fitted, session, written

HEADINGS = written("title,price", lambda a, b, p, i: f"Nice {b}-bed home of {a} sq ft,{a * 200}")
UNITS = written(
    "size,unit,price",
    lambda a, b, p, i: f"{b},marla,{b * 27225}" if i % 4 == 0 else f"{a},sqft,{a * 100}",
)
MONTHS = written(
    "area,Year Built,Mo Sold,Yr Sold,price",
    lambda a, b, p, i: f"{a},{1990 + b},{i % 12 + 1},{2020 + i % 3},{p}",
)


@pytest.mark.parametrize(
    ("text", "feature", "house", "value"),
    [
        (HEADINGS, "floor area", {"id": 7, "title": "Cottage with 1 200 sqft"}, "1200"),
        (UNITS, "size", {"size": 4, "unit": "marla"}, "1089"),
        (MONTHS, "date of sale", {"Yr Sold": 2021, "Mo Sold": 7}, "2021-07-01"),
    ],
)
def test_a_list_is_read_as_the_table_was(text, feature, house, value):
    model = fitted(text, features=[feature], log_target=False)
    expected = pytest.approx(model.predict({feature: value}))
    listing = ",".join(house) + "\n" + ",".join(map(str, house.values()))
    assert model.predict(house) == expected
    assert model.predict(read_listings(model.design, listing)) == expected
    own = read_listings(model.design, text)
    assert own.columns[0].values.tolist() == model.table[feature].values.tolist()
    assert model.predict(read_table(text)) == pytest.approx(model.predict(own))


@pytest.mark.parametrize("text", [HEADINGS, UNITS, MONTHS])
def test_only_the_files_own_columns_are_shared_and_edited(text):
    call = session(text)
    shared = call("shared", kept=[], house={}, is_example=False, noted=[], sales=[])
    assert shared["data"]["text"] == text
    editable = [each["name"] for each in call("sketches", first_column=0) if each["is_editable"]]
    assert editable == text.splitlines()[0].split(",")


def test_an_area_inside_a_heading():
    model = fitted(INPUTS / "judgement/area_inside_heading.csv", features=["floor area"])
    assert model.theta[1] == pytest.approx(3272, rel=0.1)
    assert model.table["rooms"].values[:3].tolist() == [4, 2, 2]


@pytest.mark.parametrize("name", ["area", "wielkość"])
def test_a_heading_adds_no_second_area(name):
    text = written(f"title,{name},price", lambda a, b, p, i: f"Home of {a} sqft,{a},{p}")
    assert read_table(text).names == ["title", name, "price"]


def test_prices_are_counted_in_the_commonest_multiple():
    path = INPUTS / "judgement/price_unit_in_own_column.csv"
    model = fitted(path, features=["area"])
    assert model.theta[1] == pytest.approx(0.0124935, rel=1e-4)
    assert model.table["price_in"].replaced_by == "price"
    listings = read_listings(model.design, path)
    assert compared(model, listings).prices[:2].tolist() == [2.49, 0.89]


@pytest.mark.parametrize("form", ["{}", "${}", "{} €"])
def test_a_multiple_beside_an_amount_of_money(form):
    rows = [("2.5", "Cr"), ("85", "Lakh"), ("1.25", "Cr")]
    text = "price,in\n" + "\n".join(f"{form.format(number)},{unit}" for number, unit in rows)
    assert read_table(text)["price"].values.tolist() == [2.5, 0.85, 1.25]


def test_two_currencies_in_a_column_of_their_own_are_asked_about():
    text = written("area,currency,price", lambda a, b, p, i: f"{a},{['USD', 'EUR'][i % 2]},{p}")
    model = fitted(text)
    assert (model.rows_used, model.questions[0].columns) == (7, ("currency",))


def test_a_year_a_month_and_a_day_are_a_date_of_sale():
    table = read_table("Jahr,Monat,Tag,Preis\n2021,März,5,300\n2022,Mai,31,200\n2022,Juli,1,250")
    days = list(map(format_date, table["date of sale"].values))
    assert days == ["2021-03-05", "2022-05-31", "2022-07-01"]
    assert [column.replaced_by for column in table.file_columns] == ["date of sale"] * 3 + [""]


@pytest.mark.parametrize("header", ["year built,month built,price", "year,month,rainfall"])
def test_other_years_and_months_are_no_date_of_sale(header):
    assert len(read_table(f"{header}\n2001,3,300\n2002,5,200\n2004,7,250").columns) == 3
