"""Numbers and words that suit the reader and the data."""

import re

import pytest
from playwright.sync_api import expect

SACRAMENTO = [60850.544376, 161.335882, -26035.145212]
EXAMS = "hours,group,score\n" + "".join(
    f"{1 + n % 9},{'ABC'[n % 4 % 3]},{40 + 4 * (n % 9) + n * 7 % 11}\n" for n in range(60)
)
HOUSE_WORDS = re.compile(r".*\b(?:house|home|sale|price|sold|apprais)\w*.*", re.IGNORECASE)


def test_a_spanish_reader_reads_and_types_a_decimal_comma_everywhere(new_app, site):
    app = new_app(locale="es-ES").open(site)
    app.shows("price = 60\u202f851 + 161,34 × sqft − 26\u202f035 × beds")
    expect(app.table("Coefficients")).to_contain_text(re.compile(r"161,34.*beds: \+.?\$16.134"))
    expected = SACRAMENTO[0] + 2175 * SACRAMENTO[1] + 2.5 * SACRAMENTO[2]
    assert app.predict("2.175", "2,5")[0] == pytest.approx(expected)
    app.descend("1,125", 3).shows("3 steps at alpha 1,125")
    app.type("Iterations", "1.500").type("Alpha", "2,175").shows("with alpha 2,175, the steps")
    app.shows(re.compile(r"The largest stable alpha here is 1,\d+\."))

    app.clear().paste("x,v1.5\n0,1.125\n1,3.5\n2,5.875\n3,8.25\n")
    app.view("Working").type("Your theta", "1,125; 2,375").press("Check")
    app.shows("intercept = 1,125; x = 2,375")
    app.view("Result").more_options().choose("Penalty", "ridge").type("Lambda", "0,5")
    kept = app.press("Keep this model").table("Kept models")
    expect(kept).to_contain_text("ridge, lambda 0,5")
    expect(kept).to_contain_text("v1.5")
    app.menu("Examples", "Momentum").shows("Each step keeps 0,8 of the last")


def test_a_refused_number_goes_with_its_field(app):
    app.method("Gradient descent").type("Alpha", -1)
    expect(app.alert).to_have_text("Must be above zero; still using automatic.")
    app.type("Momentum", 2).method("Normal equation")
    expect(app.alert).to_have_count(0)
    assert app.theta() == pytest.approx(SACRAMENTO)

    app.more_options().choose("Penalty", "ridge").type("Lambda", -1)
    expect(app.alert).to_contain_text("Must be at least 0")
    app.more_options()
    expect(app.alert).to_have_count(0)
    assert len(app.theta()) == 3
    app.more_options().choose("Penalty", "none")
    expect(app.alert).to_have_count(0)
    assert app.theta() == pytest.approx(SACRAMENTO)


def test_exam_scores_get_no_house_words(app):
    app.paste(EXAMS).shows("score =")
    app.predict(500)
    app.press(re.compile("^Why "))
    found = {}
    for tab in app.page.get_by_role("tab").all():
        tab.click()
        app.settle()
        found[tab.inner_text()] = HOUSE_WORDS.findall(app.results.inner_text())
    assert len(found) > 4
    assert {view: lines for view, lines in found.items() if lines} == {}
