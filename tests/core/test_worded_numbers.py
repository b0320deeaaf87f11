"""Numbers inside words, and the text that only looks like them."""

import pytest

from linreg_core import read_table
from linreg_core.reading.cells.columns import read_like
from linreg_core.reading.cells.packed import Cells


def column_of(cells, **settings):
    rows = [f"{50 + 7 * row}\t{cell}\t{1000 + row**2}" for row, cell in enumerate(cells.split("|"))]
    return read_table("\n".join(["area\tit\tprice", *rows]), **settings)["it"]


def each(wording, numbers):
    return "|".join(map(wording.format, numbers)), list(numbers)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("3 of 8|1 of 4|12 of 12|Ground", [3, 1, 12, 0]),
        ("3/8|1/4|9/12|2/2", [3, 1, 9, 2]),
        ("Ground out of 2|1 out of 3|4 out of 9", [0, 1, 4]),
        ("этаж 3 из 8|этаж 1 из 5|этаж 2 из 5", [3, 1, 2]),
        ("1|2|Ground|4", [1, 2, 0, 4]),
        ("1st floor|2nd floor|3rd floor|11th floor", [1, 2, 3, 11]),
        ("1|2|3|4|5 or more", [1, 2, 3, 4, 5]),
        ("1|2|3|4|5 und mehr|5  und mehr", [1, 2, 3, 4, 5, 5]),
        ("1|2|3|4|5+", [1, 2, 3, 4, 5]),
        ("3+1|2+1|1+0", [4, 3, 1]),
        ("1100|1200 - 1400|900|1500", [1100, 1300, 900, 1500]),
        ("1,200-1,400 sqft|950-990 sqft|800 to 900 sqft", [1300, 970, 850]),
        ("70 m²|ca. 85 m²|90 m²|ca. 60 m²|75 m²", [70, 85, 90, 60, 75]),
        each("{} min to the station", [12, 3, 25, 7]),
        each("{} m to the beach", [120, 300, 250, 70]),
        each("駅徒歩{}分", [12, 3, 25, 7]),
        each("built {}", [1987, 2001, 1950, 2020]),
        each("approx. {} m²", [85, 60.5, 120, 44]),
        each("{} BHK", [2, 3, 1]),
        each("{} BHK Apartment", [2, 3, 1, 4]),
    ],
)
def test_the_same_words_round_a_number(cells, values):
    column = column_of(cells)
    assert column.values.tolist() == values
    alone = [read_like(column, Cells.of([cell])).values[0] for cell in cells.split("|")]
    assert alone == values
    assert read_like(column, Cells.of(["6"])).values[0] == 6


@pytest.mark.parametrize(
    "cells",
    [
        "12 Elm St|14 Elm St|3 Elm St|40 Elm St",
        "12 rue Pasteur|14 rue Pasteur|3 rue Pasteur|40 rue Pasteur",
        "12 Elm St|7 Oak Rd|3 High Street|9 Mill Lane",
        "District 1|District 2|District 7|District 9",
        "2A|2B|1C|4D",
        "A-1|A-2|A-3|A-4",
        "1Story|2Story|1.5Fin|SLvl",
        "555-1234|212-9921|871-1002|333-4180",
        "3/2|4/2|2/1|3/1",
        "10 x 20|12 x 30|8 x 15|9 x 40",
        "18-24|25-34|35-44|18-24|25-34|35-44",
    ],
)
def test_names_and_codes_stay_text(cells):
    assert not column_of(cells).is_numeric


@pytest.mark.parametrize("slip", ["12O,000", "120,000 or so", "555-1234"])
def test_a_slip_stays_one(slip):
    assert column_of(f"110,000|95,500|{slip}|130,250|99,000").unreadable.tolist() == [2]


def test_eight_digits_are_a_number():
    assert column_of("79500000|20100000|31200000").values.tolist() == [795e5, 201e5, 312e5]


def test_half_baths_are_offered_and_not_assumed():
    text = "baths,price\n2.1,300\n1,200\n2.2,400\n1.1,250"
    written = read_table(text)["baths"]
    assert written.values.tolist() == [2.1, 1, 2.2, 1.1]
    counted = read_table(text, **written.notices[0].fixes[0].change)["baths"]
    assert counted.values.tolist() == [2.5, 1, 3, 1.5]
    assert read_like(counted, Cells.of(["3.1", "3.5"])).values.tolist() == [3.5, 3.5]
    assert not read_table(text.replace("2.2", "2.5"))["baths"].notices
