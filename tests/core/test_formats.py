"""What a file says beyond its cells: sheets, formulas, number formats and its encoding."""

import pytest

from linreg_core import read_table
from linreg_core.reading.formats.cell_formats import sign_of
from linreg_core.valuing.listings import read_listings
from tests.made_up import CLEAN, INPUTS, fitted, notice, refusal, session

CLAIMS = INPUTS / "claims"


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


def test_a_per_cent_format_is_the_unit():
    model = fitted(CLAIMS / "pct.xlsx")
    listings = read_listings(model.design, model.table, CLAIMS / "pct_list.csv")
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
