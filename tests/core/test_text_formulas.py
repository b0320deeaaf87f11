"""Functions of text, and the parts of a text that the judge proposes. The tables are made up."""

import math

import numpy as np
import pytest

from linreg_core import read_table
from linreg_core.explaining.script import numpy_script
from linreg_core.formulas import FormulaError, computed_column
from linreg_core.valuing.listings import read_listings
from tests.made_up import fitted, least_squares, refusal, session, to_keep

CELLS = ["12 Elm St, Leeds (3 bed)", "Liverpool - flat with pools / floor: 4", "N/A"]
SMALL = "about,price\n" + "\n".join(f'"{cell}",{n}' for n, cell in enumerate(CELLS))
NAN = np.nan

PREMIUMS = {"Ashby": 0, "Elm Cross": 150_000, "Oakham": 70_000}
TOWNS = [list(PREMIUMS)[n * n % 7 % 3] for n in range(90)]
AREAS = [800 + 137 * n % 2300 for n in range(90)]
PRICES = [
    round(150 * area + PREMIUMS[town] + 5000 * math.sin(7 * n), -2)
    for n, (area, town) in enumerate(zip(AREAS, TOWNS, strict=True))
]
SALES = "address,sqft,price\n" + "\n".join(
    f'"{n} Mill Rd, {town}",{area},{price}'
    for n, (town, area, price) in enumerate(zip(TOWNS, AREAS, PRICES, strict=True))
)
TOWN = "last part of address"
THETA = least_squares(
    [[area, town == "Ashby", town == "Oakham"] for area, town in zip(AREAS, TOWNS, strict=True)],
    PRICES,
)
VALUE = pytest.approx(THETA @ [1, 1500, 0, 1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("piece(about, 2)", ["Leeds", "flat with pools", ""]),
        ("piece(about, -1)", ["3 bed", "floor: 4", ""]),
        ('piece(about, 1, "e")', ["12 Elm St, L", "Liv", ""]),
        ("piece(about, 4)", ["", "", ""]),
        ("word(piece(about, 1), -1)", ["St", "Liverpool", ""]),
        ("LEFT(about; 3)", ["12", "Liv", ""]),
    ],
)
def test_functions_that_give_text(text, expected):
    column = computed_column(read_table(SMALL), "new", text)
    assert (column.role, column.texts([0, 1, 2])) == ("category", expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("number(about)", [12, 4, NAN]),
        ("number(about, 'bed')", [3, NAN, NAN]),
        ("number(about, “Floor”) + price", [NAN, 5, NAN]),
        ("number(word(about, 1)) * 2", [24, NAN, NAN]),
        ('contains(about, "pool")', [0, 1, 0]),
        ('contains(about, "liver")', [0, 0, 0]),
        ('contains(about, "(3 b.d")', [0, 0, 0]),
    ],
)
def test_functions_that_give_numbers(text, expected):
    values = computed_column(read_table(SMALL), "new", text).values
    assert values == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("cell", "word", "expected"),
    [
        ("85,5 qm", "m²", 85.5),
        ("1,200 sq. ft", "m2", 111.484),
        ("Beds: 4 Baths: 2", "baths", 2),
        ("80 + 8 m² 3 rum", "m²", 80),
        ("66,5+45 m2", "m²", 66.5),
    ],
)
def test_a_number_beside_a_unit(cell, word, expected):
    table = read_table(f'about,price\n"Nice, {cell}",1\nnothing,2')
    values = computed_column(table, "new", f'number(about, "{word}")').values
    assert values[0] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("word(about, 1) * 2", "word gives text"),
        ("word(about)", "as in word(address, -1)"),
        ("word(about, 0)", "other than 0"),
        ("left(price + 1, 2)", "closing bracket|as in left"),
        ("contains(about, pool)", "a word in quotes"),
        ('about = "flat"', "belong in a function of text"),
        ("word(nosuch, 1)", "nosuch"),
    ],
)
def test_a_mistake_says_how_to_write_it(text, words):
    with pytest.raises(FormulaError) as caught:
        computed_column(read_table(SMALL), "new", text)
    assert any(each in str(caught.value) for each in words.split("|"))


def test_the_town_in_an_address_is_proposed_and_follows_into_lists_and_the_script(capsys):
    model = fitted(SALES)
    assert (model.theta, model.inputs) == (pytest.approx(THETA), ["sqft", "address"])
    assert model.predict({"address": "9 New St, Oakham", "sqft": 1500}) == VALUE
    assert model.predict({TOWN: "oakham", "sqft": 1500}) == VALUE
    listings = read_listings(model.design, 'sqft,address\n1500,"9 New St, Oakham"')
    assert model.predict(listings) == VALUE
    exec(numpy_script(model), {})
    printed = [float(line.split("\t")[1]) for line in capsys.readouterr().out.splitlines()]
    assert printed == pytest.approx(THETA)


def test_predict_asks_for_the_town_and_share_keeps_it():
    call, house = session(SALES), {"sqft": "1500", TOWN: "Oakham"}
    inputs = call("fit", may_take_long=False)["model"]["inputs"]
    assert [(each["name"], each["levels"]) for each in inputs] == [
        ("sqft", None),
        (TOWN, list(PREMIUMS)),
    ]
    assert call("price", house=house)["value"] == VALUE
    assert (
        call("shared", kept=[], house=house, is_example=False, noted=[], sales=[])["house"] == house
    )


def test_any_setting_can_name_a_part_whether_or_not_it_was_proposed():
    assert fitted(SALES, features=["sqft", TOWN]).theta == pytest.approx(THETA)
    assert fitted(SALES, ticks={TOWN: False}).names == ["intercept", "sqft"]
    only = fitted(SALES, filters=[{"column": TOWN, "test": "is not", "value": "Oakham"}])
    assert only.rows_used == TOWNS.count("Oakham")
    other = fitted(SALES, features=["last word of address"])
    assert "last word of address = Oakham" in other.names
    assert "There is no column" in refusal(SALES, features=["last word of sqft"]).message


def test_a_kept_model_keeps_its_town():
    call = session(SALES, ticks={TOWN: False})
    kept = to_keep({"features": ["sqft", TOWN]})
    terms = call("kept_models", models=kept, refit=None, decimal=".")["table"]["terms"]
    assert [row["cells"][0]["value"] for row in terms] == pytest.approx(THETA)


def test_a_formula_of_text_and_numbers_asks_for_both(capsys):
    formula = {"near": 'sqft * contains(address, "Oakham")'}
    model = fitted(SALES, columns=formula, features=["sqft", "near"])
    x = [[area, area * (town == "Oakham")] for area, town in zip(AREAS, TOWNS, strict=True)]
    theta = least_squares(x, PRICES)
    assert model.predict({"sqft": 1500, "address": "Oakham"}) == pytest.approx(
        theta @ [1, 1500, 1500]
    )
    call = session(SALES, columns=formula, features=["sqft", "near"])
    value = call("price", house={"sqft": "1500", "address": "Ashby"})["value"]
    assert value == pytest.approx(theta @ [1, 1500, 0])
    exec(numpy_script(model), {})
    assert float(capsys.readouterr().out.split()[-1]) == pytest.approx(theta[-1])


def test_a_price_inside_a_heading_is_no_place():
    rows = [
        f"Home at {price // 20_000 * 20_000},{area},{price // 20_000 * 20_000}"
        for area, price in zip(AREAS, PRICES, strict=True)
    ]
    assert fitted("\n".join(["title,sqft,price", *rows])).inputs == ["sqft"]


@pytest.mark.parametrize(
    "address", ["{0} Elm St {1} CA", '"{0} Elm St, {2}{1}, TX, USA"', "{0} Elm St - {1}"]
)
@pytest.mark.parametrize("count", [14, 90])
def test_the_town_in_other_forms_of_address_and_among_few_sales(address, count):
    rows = [
        f"{address.format(n, town, '' if n % 4 else 'Apt 4, ')},{area},{price}"
        for n, (town, area, price) in enumerate(zip(TOWNS, AREAS, PRICES, strict=True))
    ]
    text = "\n".join(["address,sqft,price", *rows[:count]])
    for model in (fitted(text), fitted(text, place="address")):
        assert (len(model.names), model.theta[1]) == (4, pytest.approx(150, rel=0.03))
