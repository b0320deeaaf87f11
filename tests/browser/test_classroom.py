import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.app import OFFLINE_FILE
from tests.made_up import CLEAN, HOUSES, THETA
from tests.support import ROOT

VIEWS = ["Result", "Data", "Descent", "Working", "Diagnostics", "Value a list"]
AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
DATA = np.array(HOUSES, dtype=float)
Z = np.column_stack([np.ones(14), ((DATA - DATA.mean(0)) / DATA.std(0, ddof=1))[:, :2]])


def gradient(theta):
    return Z.T @ (Z @ theta - DATA[:, 2]) / 14


def markers(app):
    return app.page.locator(".trace, .marker").evaluate_all("all => all.map(e => e.outerHTML)")


def test_play_step_and_scrub_move_three_pictures_together(app):
    app.paste(CLEAN).descend(0.1, 60).view("Descent").field("Scrub through the run").fill("0")
    at_start = markers(app)
    app.press("Next step")
    first = -0.1 * gradient(np.zeros(3))
    readout = np.array(app.numbers("At this step"))
    assert readout[:, :2] == pytest.approx(np.column_stack([first, gradient(first)]))
    assert len(at_start) == 4
    assert not set(at_start) & set(markers(app))
    app.press("Play")
    expect(app.field("Step")).not_to_have_value("1")
    app.press("Pause")
    paused = app.field("Step").input_value()
    app.page.wait_for_timeout(400)
    assert app.field("Step").input_value() == paused != "60"
    app.tick("Log of the distance").shows("J − minimum (log scale)")


def test_unscaled_theta_is_shown_once(app):
    app.paste(CLEAN).descend(1e-8, 5).view("Descent")
    expect(app.table("At this step")).to_contain_text("data's units")
    app.choose("Scaling", "none")
    expect(app.table("At this step").locator("thead th")).to_have_count(3)


def test_start_overlay_and_alpha(app):
    app.paste(CLEAN).descend(0.1, 60).view("Descent").type("θ₁ area", "50,000").type("Step", 0)
    assert [row[0] for row in app.numbers("At this step")] == [0, 50_000, 0]
    contours = app.page.get_by_role("img", name="contours of J")
    contours.click(position={"x": 80, "y": 60})
    _, across, up = (row[0] for row in app.settle().numbers("At this step"))
    assert across < 50_000 < up
    lines = contours.locator("[data-mark=line]").count()
    app.press("Keep this run").field("Learning rate").fill("0.1")
    app.settle().shows("so the run diverges").shows("Diverged: alpha")
    expect(contours.locator("[data-mark=line]")).to_have_count(lines + 1)


def test_reduced_motion_plays_as_stills(app):
    app.page.emulate_media(reduced_motion="reduce")
    app.descend(0.1, 2000).view("Descent")
    expect(app.field("Step")).to_have_value("2000")
    expect(app.press("Play").field("Step")).not_to_have_value("2000")
    seen = set()
    for _ in range(300):
        seen.add(app.field("Step").input_value())
        if "2000" in seen:
            break
        app.page.wait_for_timeout(40)
    assert 2 <= len(seen) <= 8


def test_working_and_check_my_answer(app):
    app.paste(CLEAN).view("Working")
    formulas = app.page.locator("math")
    expect(formulas.nth(1)).to_contain_text(f"{DATA[:, 0] @ DATA[:, 0]:,.0f}")
    expect(formulas.nth(2)).to_contain_text("401.5834")
    assert app.numbers("Scaling")[0] == pytest.approx([DATA[:, 0].mean(), DATA[:, 0].std(ddof=1)])
    app.type("Your theta", "-144917.69, 401.58, -71458.28").press("Check")
    app.shows("This is the optimum, in the data's units")
    app.type("Your theta", "1 2 3").press("Check").shows("None matches")


def test_a_point_leads_to_its_row_which_can_leave_and_return(app):
    app.paste(CLEAN + "3000,3,1900000\n").press("No, bring back").view("Diagnostics")
    dot = (
        app.page.get_by_role("img", name="residual against fitted")
        .locator("[data-mark=dot] circle")
        .last
    )
    dot.hover(force=True)
    app.shows("Line 16")
    # Every click counts, the second as much as the first.
    app.page.locator("[data-mark=dot] circle").first.click(force=True)
    dot.click(force=True)
    training, held_out = app.settle().numbers("Errors")[0]
    assert held_out > training
    expect(app.press("Find in Data").page.locator("tr.chosen")).to_contain_text("1900000")
    app.view("Diagnostics")
    assert app.press("Leave this row out").view("Result").theta() == THETA
    app.view("Data").field("Use line 16").click()
    app.shows("Used 15 of 15")


def test_the_lesson_plan_in_the_offline_file(started):
    app = started(OFFLINE_FILE, width=1024).view("Working").shows("The normal equation")
    app.menu("Examples", "One feature").shows("Contours of J.").press("Play").press("Pause")
    app.menu("Examples", "Too large an alpha").shows("The largest stable alpha here is 1.16682")
    app.type("Alpha", 1.1).type("Iterations", "").shows("Same answer")
    app.menu("Examples", "Why scale the features").shows("Stopped early")
    app.choose("Scaling", "z-score, sample SD").shows("Same answer")
    app.menu("Examples", "A redundant column").shows("rooms = beds + baths")
    before = app.predict()
    assert app.tick("baths", False).predict()[0] == pytest.approx(before[0])
    app.menu("Examples", "More features than houses").shows("31 terms need at least 31 rows")
    assert len(app.press("Use ridge").theta()) == 30
    app.menu("Examples", "A polynomial that overfits").view("Diagnostics")
    training, held_out = app.numbers("Errors")[0]
    straight = app.more_options().type("Polynomial degree", 1).numbers("Errors")[0]
    assert training < straight[0] < straight[1] < held_out
    app.menu("Examples", "So many features that descent wins").shows("Same answer")
    assert app.page.evaluate("document.documentElement.scrollWidth") <= 1024


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 375)])
def test_every_view_is_accessible_and_fits(started, scheme, width):
    app = started(width=width)
    app.page.emulate_media(color_scheme=scheme)
    app.page.evaluate(AXE)

    def check(what):
        app.measured()
        found = app.page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        serious = [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        assert serious == [], what
        assert app.page.evaluate("document.documentElement.scrollWidth") <= width, what

    app.menu("Examples", "Hands on: drag the line").tick("3-D")
    check("hands on")
    app.menu("Examples", "Bias and variance")
    check("curve")
    app.menu("Examples", "Sacramento sales").more_options().tick("type").view("Value a list").type(
        "Paste listings", "1650,3,Condo\n50,9,Hut"
    )
    for view in VIEWS:
        app.view(view)
        check(view)
    for alpha in (0.001, 9):
        app.view("Result").descend(alpha, 50)
        check(f"alpha {alpha}")
    app.method("Normal equation").tick("zip").press("Keep this model").press("Why this price")
    check("features")
    app.review()
    check("data")
    app.about("sqft")
    check("column")
    app.press("Close").press("Add a column")
    check("formula")
    app.press("Close").menu("File", "Share")
    check("share")
    app.press("Close").menu("File", "Type in a new table")
    check("new table")


def test_tabs_work_by_keyboard(app):
    app.page.get_by_role("tab", name="Result").press("ArrowLeft")
    expect(app.page.get_by_role("tab", selected=True)).to_have_text("Value a list")
    app.page.keyboard.press("ArrowRight")
    expect(app.page.get_by_role("tab", name="Result")).to_be_focused()
