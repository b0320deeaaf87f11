"""Reports as their recipient reads them, and the home owner's phone."""

import json
import re

import pypdfium2
from playwright.sync_api import expect

NAMES = ["AboveGradeFinishedArea", "BelowGradeFinishedArea", "BathroomsTotalInteger"]


def export():
    """Made up: 60 sales and three houses for sale, the second of them a bargain."""
    rows = [f"UnparsedAddress,CloseDate,{','.join(NAMES)},StandardStatus,ListPrice,ClosePrice"]
    for n in range(63):
        above, below, baths = 900 + n * 371 % 2500, n * 173 % 1100, 1 + n % 4
        price = 700_000 + 220 * above + 90 * below + 30_000 * baths + n * 7919 % 40_000
        asked = price - 200_000 * (n == 61) + n * 977 % 9000
        sold, end = (f"2025-{n % 11 + 1:02}-15", f"Closed,{asked},{price}")
        if n >= 60:
            sold, end = "", f"Active,{asked},"
        rows.append(f"{100 + n} Northumberland Boulevard,{sold},{above},{below},{baths},{end}")
    return "\n".join(rows)


def printed(app):
    """The text on A4 and on Letter. Nothing may be cut short or run into the margin."""
    expect(app.button("Print or save as PDF")).to_be_enabled()
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "bottom", "left", "right"), "1.5cm")
        texts = []
        for page in pypdfium2.PdfDocument(app.page.pdf(format=paper, margin=margin)):
            text = page.get_textpage()
            right = max(text.get_rect(n)[2] for n in range(text.count_rects()))
            assert right < page.get_width() - 40
            texts.append(text.get_text_range())
        whole = " ".join(" ".join(texts).split())
        assert "…" not in whole
        long_words = re.findall(r"\b(?:Above|Below|Bathr|North)\w*", whole)
        assert set(long_words) <= {*NAMES, "Northumberland"}
        yield whole


def test_the_report_is_of_the_house_on_screen_and_whole_on_paper(app):
    app.paste(export()).view("Value a list").shows("for row 2").press("3 why?")
    app.type(f"Your rate for {NAMES[0]}", 61)
    sales = app.table("Comparable sales").locator("thead .sale > span").all_text_contents()
    app.button("Export").click()
    app.button("Report of this house").click()
    app.field("Prepared by").fill("A. Valuer")
    app.field("Remarks").fill("Seen from the street.")
    for text in printed(app):
        assert "Estimate of value: 162 Northumberland Boulevard" in text
        for words in (*NAMES, "by A. Valuer", "Seen from the street.", "own rate: 61"):
            assert words in text
        assert [sale for sale in sales if sale not in text] == []
        assert re.search(r"Weight( \d+%){6}", text)
    app.page.go_back()
    app.shows("for row 3").button("Report of every row").click()
    for text in printed(app):
        assert f"ListPrice Gap 95% low 95% high {NAMES[0]}" in text
        assert "Ratio study" in text


def test_a_phone_leads_with_the_price_and_shows_sales_as_cards(started):
    app = started(width=375, height=740)
    app.shows("estimates a home's price").paste(export())
    expect(app.field("Prediction")).to_be_in_viewport()
    expect(app.field("Prediction")).to_contain_text("per sqft")
    expect(app.page.get_by_text("On its own training rows")).to_be_hidden()
    app.type("Compare with", "9,000,000").shows("which is outside the 95% range")
    app.press("Why this price")
    cards = app.page.get_by_role("list", name="Comparable sales").get_by_role("listitem")
    expect(cards).to_have_count(6)
    assert app.page.evaluate("document.documentElement.scrollWidth") <= 375


def test_other_data_meets_nothing_about_homes(app):
    words = re.compile(r"\b(house|home|sale|compar(able|e with)|apprais|ratio study|market)", re.I)
    rows = [f"{n},{n * 7 % 11},{3 * n + n * 5 % 7 if n < 40 else ''}" for n in range(1, 43)]
    app.paste("\n".join(["dose,hours,growth", *rows])).press("Why this prediction")
    for view in ("Result", "Diagnostics", "Value a list"):
        assert words.findall(app.view(view).results.inner_text()) == [], view
    for report in ("Report", "Report of every row"):
        app.button(report).click()
        for text in printed(app):
            assert words.findall(text) == [], report
        app.press("Back")


def test_a_report_says_that_a_sale_was_struck_out(app):
    app.press("Why this price").button(re.compile("^Strike out")).first.click()
    app.settle().button("Report").click()
    app.shows(re.compile(r"The preparer struck out line \d+, \$[\d,]+\."))


def test_an_opinion_heads_a_short_report_and_the_next_house_starts_afresh(app):
    app.paste(export()).predict("2025-06-15", 2000, 500, 2)
    app.press("Why this price").type("Your rate for CloseDate", "$1,000/mo")
    app.shows("applied: 1,000 a month").type("Add a sale", "159 North").press(re.compile("^Add L"))
    app.page.get_by_label(re.compile("^Your weight for")).first.fill("40")
    app.type("Opinion of value", "1,262,500").button("Report").click()
    app.field("Address").fill("9 First Lane")
    for text in printed(app):
        assert text.startswith("Opinion of value: 9 First Lane 1,262,500")
        for words in ("Effective date: 2025-06-15.", "own rate: 1,000 a month", "Weight 40%"):
            assert words in text
        assert ("Appendix" in text, "From the typical" in text, "?" in text) == (False,) * 3
    # Seven sales are two tables, each whole on its page.
    pages = pypdfium2.PdfDocument(app.page.pdf(format="A4"))
    for text in (page.get_textpage().get_text_range() for page in pages):
        assert text.count("Sold ") == text.count("Net adjustment")
    app.page.get_by_label("Theta, as an appendix").check()
    app.shows("Appendix: theta").press("Back").reload().press("New house")
    app.press("Why this price").button("Report").click()
    expect(app.page.get_by_role("heading", level=2)).to_have_text("Estimate of value")
    expect(app.table("Comparable sales").locator(".sale")).to_have_count(6)
    app.press("Back").press(re.compile("^Undo"))
    expect(app.field("Opinion of value")).to_have_value("1,262,500")


def test_the_date_under_predict_is_that_of_the_list_too(app):
    app.paste(export()).predict("2025-03-04")
    app.view("Value a list").shows("as of 2025-03-04").type("Value as of", "2025-05-06")
    expect(app.view("Result").page.get_by_role("textbox", name="CloseDate")).to_have_value(
        "2025-05-06"
    )


def test_striking_an_added_sale_removes_it_though_it_is_among_the_best(app):
    sales = app.press("Why this price").table("Comparable sales").locator(".sale")
    line = re.search(r"line (\d+)", sales.first.text_content())[1]
    app.type("Add a sale", line).button(re.compile(f"^Add Line {line},")).click()
    expect(sales).to_have_count(7)
    app.press(f"Strike out line {line}")
    expect(sales).to_have_count(6)
    expect(sales.filter(has_text=re.compile(rf"line {line}\b"))).to_have_count(0)


def test_a_file_ranks_its_own_rows_and_gives_totals(app):
    app.view("Value a list").tick("Rank the rows").shows("932 rows of your data")
    app.shows("a fit that has not seen it").choose("Totals by", "type")
    rows = app.table("Totals").locator("tbody th")
    expect(rows).to_have_text(["All", "Condo", "Multi_Family", "Residential"])


def test_a_stored_rate_for_time_with_no_period_is_for_a_year(app, tmp_path):
    app.paste(export()).press("Why this price").type("Your rate for CloseDate", "6%")
    app.shows("applied: 6% of the price a month")
    work = app.saved()
    for later in ("period", "weights", "opinion"):
        del work["appraisal"]["grids"]["typed"][later]
    (tmp_path / "earlier.linreg.json").write_text(json.dumps(work), "utf-8")
    app.upload(tmp_path / "earlier.linreg.json").shows("applied: 6% of the price a year")


def test_a_rate_follows_its_column_to_a_new_name(app):
    app.paste(export()).press("Why this price").type(f"Your rate for {NAMES[0]}", 61)
    app.paste(export().replace(NAMES[0], "GLA"))
    expect(app.field("Your rate for GLA")).to_have_value("61")


def test_ranking_every_row_explains_the_first_of_them(app):
    app.paste(export()).view("Value a list").shows("for row 2").tick("Rank the rows")
    app.shows("63 rows of your data")
    first = app.table("Values").get_by_role("button", name=re.compile(r"why\?$")).first
    expect(first).to_have_attribute("aria-pressed", "true")
