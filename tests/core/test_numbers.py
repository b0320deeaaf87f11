from datetime import date

import numpy as np
import pytest

from linreg_core import read_table
from tests.made_up import CLEAN, HOUSES, THETA, fitted, notice, refusal, written

NAN = np.nan


def column_of(cells, **settings):
    text = "\n".join(["x;k;y", *(f"{cell};{n % 2};{n * n}" for n, cell in enumerate(cells))])
    return read_table(text, **settings)["x"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.250,5", "2.000", "3"], [1250.5, 2000, 3]),
        (["1,250.5", "2,000", "3"], [1250.5, 2000, 3]),
        (["1,250", "0,5", "3"], [1.25, 0.5, 3]),
        (["1.250", "0.125", "3"], [1.25, 0.125, 3]),
        (["950", "1.600", "2.104"], [950, 1600, 2104]),
        (["1'250'000", "2’500.5", "7"], [1250000, 2500.5, 7]),
        (["1 250 000,5", "2\u202f500", "7"], [1250000.5, 2500, 7]),
        (["12,34,567", "1,00,000", "7"], [1234567, 100000, 7]),
        (["($1,200.50)", "$ (3)", "-$4", "$-5", "6-", "−7"], [-1200.5, -3, -4, -5, -6, -7]),
        (["CHF 500.-", "CHF 1'200.–", "CHF 3.50"], [500, 1200, 3.5]),
        (["5%", "12.5 %", "0"], [0.05, 0.125, 0]),
        (["1.2m", "950k", "2M", "875000"], [1.2e6, 950e3, 2e6, 875e3]),
        (["500 m", "20m", "7"], [500, 20, 7]),
        (["45 Lac", "1.25 Cr", "₹ 80 L", "9 lakhs"], [45e5, 1.25e7, 80e5, 9e5]),
        (["3 Zimmer", "4 Zimmer", "2,5 Zimmer"], [3, 4, 2.5]),
        (["1 bed", "2 beds", "3 bd"], [1, 2, 3]),
        (["1e3", "2.5E-2", "+4", ".5"], [1000, 0.025, 4, 0.5]),
        (["１２３", "٤٥", '="007"', "'8"], [123, 45, 7, 8]),
        (["1", "NA", "n/a", "#N/A", "null", "?", "—", "$ -", "", "None", "NaN"], [1] + [NAN] * 10),
    ],
)
def test_formats(cells, values):
    column = column_of(cells)
    assert column.values == pytest.approx(np.array(values), nan_ok=True)
    assert not len(column.unreadable)
    assert column.question is None


@pytest.mark.parametrize(
    "bad", ["12O,000", "12O", "inf", "1e999", "1,2,3", "2-3", "10²", "call", "5%"]
)
def test_a_bad_cell_is_named_and_its_row_left_out(bad):
    model = fitted(CLEAN + f'1800,3,"{bad}"\n')
    assert model.theta == THETA
    assert f'Line 16, "price": "{bad}" ' in notice(model, "bad_cell").message


def test_one_slip_does_not_change_the_reading_of_a_column():
    text = written("area\tbeds\tprice", lambda a, b, p, i: f"{a}\t{b}\t${p % 10**6:,}")
    prices = read_table(text + "1800\t3\t$412,50\n")["price"]
    assert (prices.values[0], prices.unreadable.tolist()) == (412500, [14])


@pytest.mark.parametrize(
    ("cell", "mark", "value"), [("1.250", ".", 1.25), ("1.250", ",", 1250), ("1,250", ",", 1.25)]
)
def test_an_open_decimal_mark_is_asked_for(cell, mark, value):
    text = f"x;y\n{cell};1\n{cell.replace('1', '2')};3\n{cell.replace('5', '7')};4\n"
    question = refusal(text)
    assert question.code == "decimal_mark"
    assert {"decimal": mark} in [fix.change for fix in question.fixes]
    assert read_table(text, decimal=mark)["x"].values[0] == value


def test_another_column_settles_the_mark_and_the_user_can_overrule_it():
    text = "x;y\n1.250;1,5\n2.375;3\n4.125;4\n"
    assert read_table(text)["x"].values[0] == 1250
    assert read_table(text, decimals={"x": "."})["x"].values[0] == 1.25


def test_three_decimals_in_a_plain_csv_are_decimals():
    assert read_table("x,y\n1.251,2.375\n2.500,4.125\n")["x"].values[0] == 1.251


def test_mixed_units_convert_once_the_unit_is_chosen():
    def row(area, beds, price, index):
        return (
            f"{area * 0.09290304} m2,{beds},{price}" if index % 3 else f"{area} sqft,{beds},{price}"
        )

    text = written("area,beds,price", row)
    assert refusal(text).code == "mixed_units"
    assert fitted(text, units={"area": "sqft"}).theta == THETA


def test_currencies_are_never_added_together():
    text = CLEAN.replace(",412500", ",$412500") + "1800,3,€500000\n"
    assert refusal(text).code == "mixed_units"
    assert fitted(text, units={"price": "$"}).theta == THETA


DAYS = [date(2021, 3, 4), date(2021, 12, 25), date(2023, 1, 2)]


@pytest.mark.parametrize(
    "shape",
    [
        "%Y-%m-%d",
        "%Y%m%dT000000",
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d.%m.%Y",
        "%d-%b-%y",
        '"%B %d, %Y"',
        "%Y-%m-%d 00:00:00+02:00",
        "%B-%d-%Y",
        "%a %b %d 00:00:00 EDT %Y",
        "%a %b %d %Y 09:30:00 GMT+0100 (CET)",
        "%Y年%m月%d日",
    ],
)
def test_dates_become_years(shape):
    column = column_of([day.strftime(shape) for day in DAYS])
    assert (column.role, column.question) == ("date", None)
    assert np.diff(column.values) * 365.2425 == pytest.approx([296, 373])


@pytest.mark.parametrize(
    "cells",
    [
        ("2020-Q4", "Q2 2021"),
        ("Oct-20", "Apr-21"),
        ("1. Oktober 2020", "1. April 2021"),
        ("1er oct. 2020", "avril 2021"),
        ("1 de octubre de 2020", "mar, 1 abr 2021"),
        ("1 października 2020", "1 aprile 2021"),
    ],
)
def test_quarters_months_and_other_languages(cells):
    assert (
        column_of(cells).values.tolist() == column_of(["2020-10-01", "2021-04-01"]).values.tolist()
    )


@pytest.mark.parametrize(
    "text",
    [
        "210.4\t3\t399.900\n160.5\t3\t329.900\n240\t4\t369.000",
        "a,b\n1,399.900\n2,210.4\n3,329.900\n4,369.000",
    ],
)
def test_a_short_decimal_does_not_turn_round_thousands_into_fractions(text):
    assert refusal(text).code == "decimal_mark"


@pytest.mark.parametrize("cells", [("44259", "44555"), ("20210304", "20211225")])
def test_bare_digits_are_dates_only_under_a_name_that_says_so(cells):
    table = read_table("sale date,lot,price\n" + "\n".join(f"{c},{c},1" for c in cells))
    assert table["sale date"].values.tolist() == column_of(DAYS[:2]).values.tolist()
    assert table["lot"].role == "number"


def test_day_and_month_are_never_guessed():
    text = written("sold,area,price", lambda a, b, p, i: f"{i % 12 + 1}/3/2024,{a},{p}")
    assert refusal(text).code == "date_order"
    day_first, month_first = (read_table(text, date_order=o)["sold"].values for o in ("dmy", "mdy"))
    assert (day_first[1] - day_first[0]) * 365.2425 == pytest.approx(1)
    assert (month_first[1] - month_first[0]) * 365.2425 == pytest.approx(31)
    assert fitted(text, features=["area"]).rows_used == len(HOUSES)


def test_a_column_in_both_date_orders_is_asked_about_and_never_swapped():
    cells = ["25/12/2021", "12/25/2021", "03/04/2021"]
    assert column_of(cells).question.code == "date_order"
    assert column_of(cells, date_order="dmy").unreadable.tolist() == [1]
