"""The second lesson: hands on, Present, the step rules, and bias and variance."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.app import OFFLINE_FILE
from tests.made_up import CLEAN
from tests.support import reference


@pytest.fixture
def classroom(started):
    """A projector's screen."""
    return started(OFFLINE_FILE, width=1024, height=768)


def middle_of(app, name):
    box = app.page.get_by_role("button", name=name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def houses(app):
    return np.loadtxt(app.pasted.input_value().splitlines()[1:], delimiter=",").T


def cost_at(app, step):
    heading = app.type("Step", step).page.get_by_role("heading", name=f"At step {step:,},")
    return float(heading.locator("data").get_attribute("value"))


def test_hands_on_by_mouse_touch_and_keyboard(classroom):
    app = classroom.menu("Examples", "Hands on: drag the line").press("Present")
    before, (x, y) = houses(app), middle_of(app, "House 3")
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    app.page.mouse.move(x, y - 60, steps=4)
    # Before the button is let go.
    size, price = houses(app)
    assert price[2] > before[1][2] + 0.5
    best = np.polyfit(size, price, 1)[::-1]
    assert app.figures("The normal equation's answer") == pytest.approx(best)
    app.page.mouse.up()

    (x, y), touch = (
        middle_of(app, "The line's left end"),
        app.page.context.new_cdp_session(app.page),
    )
    for kind, points in (("Start", [y]), ("Move", [y + 40]), ("Move", [y + 80]), ("End", [])):
        fingers = [{"x": x, "y": each} for each in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    app.page.get_by_role("button", name="The line's right end").press("ArrowUp")
    intercept, slope = (row[0] for row in app.settle().numbers("At this step"))
    assert (intercept < 2.5, intercept + 4 * slope > 1.85) == (True, True)
    cost = np.mean((intercept + slope * size - price) ** 2) / 2
    assert app.figures("J of the line") == pytest.approx([cost])

    expect(app.press("Let descent finish").button("Play")).to_be_visible()
    assert [row[0] for row in app.numbers("At this step")] == pytest.approx(best)


def test_a_house_that_is_dragged_far_off_stays_in_the_fit(classroom):
    app = classroom.menu("Examples", "Hands on: drag the line")
    house = app.page.get_by_role("button", name="House 7")
    house.scroll_into_view_if_needed()
    x, y = middle_of(app, "House 7")
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    app.page.mouse.move(x, y + 215, steps=4)
    app.page.mouse.up()
    assert houses(app.settle())[1][6] < 1
    app.shows("Used 7 of 7")
    expect(house).to_be_visible()


def test_present_fills_a_projector_and_the_surface_turns(classroom):
    app = classroom.menu("Examples", "Momentum").press("Present").tick("3-D")
    for shown in [*app.page.locator(".stage [role=img]").all(), app.field("Learning rate")]:
        expect(shown).to_be_in_viewport(ratio=0.99)
        assert shown.bounding_box()["width"] > 400
    surface = app.page.get_by_role("img", name="surface of J")
    before = surface.inner_html()
    app.field("Turn the surface").fill("120")
    assert surface.inner_html() != before
    app.page.keyboard.press("Escape")
    expect(app.button("Present")).to_be_visible()


def test_each_lesson_is_true_of_its_run(classroom):
    app = classroom.menu("Examples", "Too large an alpha")
    expect(app.field("Step")).to_have_value("0")
    first, second, last = (cost_at(app, step) for step in (0, 1, 40))
    assert second < first < last

    app.menu("Examples", "Stochastic descent").shows("A noisy run").shows("rows read")
    lowest = app.numbers("Both methods")[2][0]
    assert lowest < cost_at(app, 931) < 1.1 * lowest

    def roughness():
        return np.std([cost_at(app, step) for step in range(100, 150, 7)])

    app.menu("Examples", "Mini-batch descent")
    calm = roughness()
    app.type("Rows a step", 1)
    assert roughness() > 5 * calm

    with_momentum = cost_at(app.menu("Examples", "Momentum"), 60)
    assert with_momentum < cost_at(app.type("Momentum", 0), 60)
    mean_price = app.numbers("Both methods")[7][0]
    assert (
        app.type("Momentum", 0.95).type("Step", 13).numbers("At this step")[0][0] > 1.5 * mean_price
    )

    app.menu("Examples", "Bias and variance").page.get_by_text("The figures").click()
    training, held_out = np.array(app.numbers("Curve")).T
    assert (np.diff(training) <= 0).all()
    assert (held_out.argmin(), held_out[-1] > held_out[0]) == (1, True)
    chart = app.page.get_by_role("img", name="J against degree")
    chart.click(position={"x": 125, "y": 100})
    expect(app.settle().more_options().field("Polynomial degree")).to_have_value("2")


def test_the_courses_bias_and_variance_answers(app):
    app.upload(reference("course/ex5_training.csv")).view("Value a list")
    app.upload(reference("course/ex5_validation.csv"), "Listings file").view("Diagnostics")
    app.choose("Trace it against", "rows").page.get_by_text("The figures").click()
    by_rows = app.numbers("Curve")
    assert by_rows[1] + by_rows[-1] == pytest.approx([3.286595, 45.010231, 22.373906, 29.433818])
    app.press("Use rows 3").shows("Used 3 of 12").press("Undo")
    app.more_options().type("Polynomial degree", 8).choose("Trace it against", "lambda")
    assert min(app.numbers("Curve"), key=lambda row: row[1]) == pytest.approx([4.901351, 3.822907])


def test_the_scene_survives_typing_and_a_link(app, new_app):
    app.descend(0.01, 5000).view("Descent").type("Step", 3001).press("Next step")
    app.shows("At step 3,002,").press("Back").press("Back").shows("At step 3,000,")
    app.tick("Log of the distance").choose("Slice across", "θ₀ intercept").press("Keep this run")
    app.type("Alpha", "").field("Alpha").press_sequentially("0.1", delay=200)
    app.settle().menu("File", "Share")
    other = new_app().open(app.link())
    other.shows("At step 3,000,").shows("J − minimum").shows("alpha 0.01")
    expect(other.field("Slice across").locator("option:checked")).to_have_text("θ₀ intercept")


def test_carrying_on_keeps_the_focus_and_says_what_it_changes(app):
    app.paste(CLEAN).descend(0.00001, 50).press("Carry on with a better alpha")
    expect(app.page.get_by_role("tabpanel")).to_be_focused()
    app.choose("Scaling", "none").view("Working").shows("The features are not scaled.")
    app.shows("θ is descent's after")
