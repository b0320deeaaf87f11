"""What a file says beyond its cells: sheets, formulas, number formats and its encoding."""

import pytest

from linreg_core import read_table
from linreg_core.reading.formats.cell_formats import sign_of
from linreg_core.valuing.listings import read_listings
from tests.made_up import CLEAN, INPUTS, fitted, notice, refusal, session

CLAIMS, FAULTS = INPUTS / "claims", INPUTS / "faults"


def test_alike_sheets_are_offered_and_joined():
    [fix] = notice(fitted(CLAIMS / "years.xlsx"), "alike_sheets").fixes
    model = fitted(CLAIMS / "years.xlsx", **fix.change)
    lines = model.table.lines.tolist()
    assert (model.rows_used, model.table.names[0]) == (45, "sheet")
    assert lines == sorted(set(lines))


def test_joined_sheets_are_shared():
    call = session((CLAIMS / "years.xlsx").read_bytes(), all_sheets=True)
    reply = call("shared", kept=[], house={}, is_example=False, noted=[], sales=[])
    assert (len(read_table(reply["data"]["text"])), reply["settings"]["all_sheets"]) == (45, False)


def test_formulas_without_values_are_named():
    found = notice(fitted(CLAIMS / "nocache_feature.xlsx"), "no_stored_values")
    assert "column D" in found.message


def test_zeros_that_stand_for_formulas_without_values_are_gaps():
    model = fitted(FAULTS / "formula_cached_zero.xlsx")
    assert "column B" in notice(model, "no_stored_values").message
    assert model.table["beds"].texts(range(5)) == ["", "4", "1", "3", ""]


@pytest.mark.parametrize(
    ("name", "units"),
    [("two_currencies_prefixed.xlsx", "€ and zł"), ("units_in_formats.xlsx", "sqft and m²")],
)
def test_two_units_in_the_formats_of_a_column_are_asked_about(name, units):
    question = refusal(FAULTS / name)
    assert (question.code, units in question.message) == ("mixed_units", True)


def test_a_duration_is_a_number_of_minutes_in_a_list_too():
    model = fitted(FAULTS / "duration.xlsx")
    commute = model.table["commute"]
    assert (commute.unit, commute.values[:3].tolist()) == ("min", [10, 17, 24])
    text = "sqft,beds,commute\n900,2,1:05\n950,2,20\n990,3,2 hours"
    assert read_listings(model.design, text).find(commute).values.tolist() == [
        65,
        20,
        120,
    ]


def column_of(cells):
    """Parted by tabs, which say nothing of the decimal mark."""
    return read_table("n\tx\n" + "\n".join(f"{n}\t{cell}" for n, cell in enumerate(cells)))["x"]


@pytest.mark.parametrize(
    ("cells", "minutes"),
    [
        (["0:25", "0:40", "1:05", "0:08:30"], [25, 40, 65, 8.5]),
        (["7:30", "26:00", "12:15", "9:00"], [450, 1560, 735, 540]),
        (["PT26H30M00S", "01:30:00", "1h05", "0h45"], [1590, 90, 65, 45]),
        (["09:30", "14:00", "11:15", "02:00"], []),
    ],
)
def test_durations_in_text_are_numbers_and_times_of_day_are_not(cells, minutes):
    assert column_of(cells).values.tolist() == minutes


def test_rents_in_a_workbook_need_no_question():
    model = fitted(FAULTS / "needless_question.xlsx")
    assert model.table["price"].values[0] == 2550
    assert model.theta[1] == pytest.approx(15.7, abs=0.05)


@pytest.mark.parametrize(
    "cells",
    [
        ["2.551 €/Monat", "1.672 €/Monat"],
        ["£2,551 pcm", "£1,672 pcm", "£1,403 pcm", "£1,204 pcm"],
        ["€ 2.550", "€ 1.675", "€ 1.400", "€ 1.225", "€ 1.299"],
        ["2,551 sqft", "1,672 sqft"],
    ],
)
def test_a_unit_can_show_that_three_digits_are_grouped(cells):
    column = column_of(cells)
    assert (column.question, column.values[0] // 10) == (None, 255)


@pytest.mark.parametrize("written", ["€1,{}9", "1,{}9 $/l", "1.{}0 km"])
def test_what_may_have_three_decimals_is_still_asked_about(written):
    assert column_of(map(written.format, range(25, 31))).question.code == "decimal_mark"


def test_hidden_sheets_are_named():
    origin = read_table(INPUTS / "judgement" / "hidden_sheet.xlsx").origin
    assert origin.hidden_sheets == ("Old",)


def test_a_per_cent_format_is_the_unit():
    model = fitted(CLAIMS / "pct.xlsx")
    listings = read_listings(model.design, CLAIMS / "pct_list.csv")
    assert (model.table["rate"].unit, model.table["rate"].values[0]) == ("%", 0.059)
    assert listings.find(model.table["rate"]).values[0] == 0.05


@pytest.mark.parametrize(
    ("code", "sign"),
    [
        ("[$€-2] #,##0", "€"),
        ("#,##0\\ [$zł-415];[Red]-#,##0", "zł"),
        ('_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "$"),
        ("#,##0.00\\ \\k\\r", "kr"),
        ("0.0%", "%"),
        ('General" m²"', "m²"),
        ("#,##0\\ \\m\\2", "m2"),
        ('#,##0 "sq. ft."', "sq. ft."),
        ('0" m"', "m"),
        ('"$"#,##0"/mo"', "$/mo"),
        ('#,##0," €"', "€"),
        *((code, "") for code in ('0.0,," m"', '0.0," km"', '"No. "0', "0.00E+00", "0\\%")),
        *((code, "") for code in ('0"%"', "General", "[$-409]d-mmm-yy", "#,##0_€", '"$"0,"k"')),
    ],
)
def test_the_sign_of_a_number_format(code, sign):
    assert sign_of(code) == sign


def test_greek_is_found():
    assert read_table(CLAIMS / "greek_cp1253.csv").names[0] == "εμβαδόν"


@pytest.mark.parametrize("address", ["Flat 2\n12, 14, High St\nLeeds", "Flat 2\nHigh St, 12, 14"])
def test_an_address_on_several_lines_is_one_cell(address):
    assert len(read_table(f'address,area,price\na,1,2\n"{address}",2,5\nc,3,7\n')) == 3


def test_two_stray_quotes_swallow_no_rows():
    lines = CLEAN.splitlines()
    lines[2], lines[6] = '"' + lines[2], '"' + lines[6]
    assert refusal("\n".join(lines)).code == "unclosed_quote"
