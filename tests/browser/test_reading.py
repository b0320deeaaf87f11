import re

import pytest
from playwright.sync_api import expect

from tests.made_up import CLEAN, INPUTS, THETA, sales, written


def test_questions_take_one_click(app):
    app.paste("area;price\n1.250;3\n2.375;5\n3.500;7\n")
    expect(app.alert).to_contain_text("does not settle")
    assert app.press("Read it as 1250").theta()[1] == pytest.approx(2 / 1125)
    app.upload(INPUTS / "mixed_units.csv").press("Convert all to sqft").shows("Used 14 of 14 rows")
    app.paste(written("sold,area,price", lambda a, b, p, i: f"{i % 12 + 1}/3/2024,{a},{p}"))
    expect(app.press("Day first").view("Data").table("Rows")).to_contain_text("2024-03-02")


def test_each_decision_is_summed_up_listed_and_reversed(app):
    app.paste(CLEAN + "900,2,1\n1000,,250000\n0,3,300000\n" + CLEAN.split("\n", 1)[1])
    app.shows("Filled gaps in 2 rows").drop_gaps()
    app.shows("Set aside: 1 token price; 1 row with no area; 1 row with no bedrooms.")
    assert app.theta() == THETA
    expect(app.press("Review").field("Set aside")).to_contain_text("price is a token sum")
    expect(app.field("Separator").locator("option:checked")).to_have_text("Found: Comma")
    app.field("Use line 16").click()
    app.shows("brought back by you").shows("Used 29 of 31")
    app.press(re.compile("^Take them as written")).shows("Used 30 of 31")
    app.press(re.compile("^Fill them in")).shows("Used 31 of 31")
    # The row that was brought back obeys this later rule too.
    app.about("price").type("is at least", "$200,000").type("and at most", "1M")
    app.press("Keep those rows").press("Close")
    app.shows("Used 22 of 31").button(re.compile("^Remove the rule")).last.click()
    app.shows("Used 26 of 31")


def test_a_guessed_target_has_its_runners_up_a_click_away(app):
    app.upload(INPUTS / "judgement/target_abbreviated.csv").shows('"VK" is only a guess')
    app.press("Predict WF").shows("WF =")


def test_other_files_that_need_more_than_the_first_download(app):
    for name, term in [("korean_cp949.csv", "면적"), ("web_table.xls", "sqft")]:
        app.upload(INPUTS / "judgement" / name).shows(name).settle()
        expect(app.table("Coefficients")).to_contain_text(term)


def test_roles_encodings_and_sheets_can_be_changed(app, tmp_path):
    (tmp_path / "jp.csv").write_bytes(CLEAN.replace("area", "面積").encode("cp932"))
    app.upload(tmp_path / "jp.csv").review().choose("Encoding", "Japanese")
    app.about("bedrooms").choose("Role of bedrooms", "category")
    app.choose("Reading of bedrooms", "Baseline: 2").press("Close").view("Result")
    expect(app.table("Coefficients")).to_contain_text("面積")
    expect(app.table("Coefficients")).to_contain_text("3 rather than 2")
    app.menu("Examples", "Sacramento sales")
    app.upload(INPUTS / "workbook.xlsx").choose("Sheet", "About")
    expect(app.alert).to_contain_text("No table of numbers")
    assert app.press('Use sheet "Sales"').theta() == THETA


def test_mending_a_cell_keeps_the_choices(app):
    app.paste(CLEAN + "1800,3,12O000\n").tick("bedrooms", False).paste(CLEAN + "1800,3,120000\n")
    expect(app.alert).to_have_count(0)
    assert len(app.theta()) == 2


def test_choices_follow_a_renamed_column(app):
    app.paste(f"Sales\n{CLEAN}").tick("bedrooms", False)
    before = app.theta()
    assert app.paste(f"Sales\n{CLEAN}".replace("area", "size")).theta() == before
    app.shows("× size")


def test_markup_is_shown_as_text(app):
    markup = "<img src=x onerror=alert(1)>"
    text = (
        sales(60)
        .replace("area", markup)
        .replace("Quay", "<b>Quay</b>")
        .replace("beds", "__proto__")
    )
    app.paste(text.replace("district", "constructor"))
    for view in ("Data", "Descent", "Working", "Diagnostics", "Value a list", "Result"):
        app.view(view)
        expect(app.page.locator("main img, main b:text('Quay')")).to_have_count(0)
    expect(app.table("Coefficients")).to_contain_text(markup)
    expect(app.reload().table("Coefficients")).to_contain_text("<b>Quay</b>")


def test_a_file_over_the_limit_is_refused_and_nothing_is_lost(app, tmp_path):
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(100 * 1024 * 1024 + 1)
    app.paste(CLEAN).upload(tmp_path / "big.csv")
    expect(app.alert).to_contain_text("over the limit of 100 MB")
    assert app.theta() == THETA


def test_a_million_rows_show_progress_and_can_be_stopped(app, tmp_path):
    header, rows = CLEAN.split("\n", 1)
    # With bars, which are read a line at a time. Commas would leave no time to press Stop.
    (tmp_path / "many.csv").write_text(f"{header}\n{rows * 71_428}".replace(",", "|"), "utf-8")
    app.field("Data file").set_input_files(tmp_path / "many.csv")
    app.shows("Reading the file").press("Stop").shows("Stopped.")
    assert app.press("Try again").shows("Used 999,992 of").theta() == THETA
    (tmp_path / "more.csv").write_text(f"{header}\n{rows * 71_429}", "utf-8")
    app.upload(tmp_path / "more.csv")
    expect(app.alert).to_contain_text("limit of 1,000,000 rows")
