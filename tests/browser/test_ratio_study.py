"""The ratio study in Diagnostics. The sales are made up."""

from playwright.sync_api import expect

from tests.core.test_ratio_groups import areas, roll


def test_an_assessor_types_the_legal_level_and_sorts_the_districts(app):
    app.paste(roll()).view("Diagnostics")
    expect(app.results.get_by_role("heading", level=2).first).to_contain_text("Ratio study")
    expect(app.field("Legal level, %")).to_have_count(0)
    app.choose("Study", "assessed value").choose("Group by", "district")
    hint = app.page.get_by_text("type that share as the legal level")
    expect(hint).to_be_visible()
    app.type("Legal level, %", 35).shows("0.315 to 0.385")
    expect(hint).to_have_count(0)

    table = app.table("Ratio study")
    heading = table.get_by_role("columnheader", name="Median ratio")
    for direction, order in (("ascending", (9, 1, 10, 11, 2)), ("descending", (2, 11, 10, 1, 9))):
        app.press("Median ratio")
        expect(heading).to_have_attribute("aria-sort", direction)
        expect(table.get_by_role("rowheader")).to_have_text(["IAAO's range", *areas(*order)])


def test_a_chosen_curve_leads_from_the_next_visit(app):
    first = app.results.get_by_role("heading", level=2).first
    app.view("Diagnostics").choose("Trace it against", "degree")
    expect(first).to_contain_text("Ratio study")
    app.view("Result").view("Diagnostics")
    expect(first).to_contain_text("Bias and variance")
