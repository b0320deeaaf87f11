"""Why the normal equation works, in Working and as a lesson."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.made_up import CLEAN, HOUSES, least_squares

AREA, BEDROOMS, PRICE = np.array(HOUSES, dtype=float).T
X = np.column_stack([np.ones(len(PRICE)), AREA, BEDROOMS])


def test_the_sums_are_zero_at_the_answer_and_not_at_a_typed_theta(app):
    app.paste(CLEAN).view("Working")
    line = np.polyfit(AREA, PRICE, 1)[::-1]
    assert app.figures("The solution of both equations")[-2:] == pytest.approx(line)
    tried = [50_000, 100, 2000]
    for name, value in zip(["intercept", "area", "bedrooms"], tried, strict=True):
        app.type(f"Try θ of {name}", value)
    answer, there, elsewhere = np.array(app.numbers("Xᵀe")).T
    assert answer == pytest.approx(least_squares(X[:, 1:], PRICE))
    assert not there.any()
    assert elsewhere == pytest.approx(X.T @ (PRICE - X @ tried))
    assert app.figures("J at both")[1] == pytest.approx(np.mean((PRICE - X @ tried) ** 2) / 2)
    assert not np.array(app.press("Move to the answer").numbers("Xᵀe"))[:, 2].any()
    expect(app.results).not_to_contain_text("Cholesky")


def test_the_lesson_turns_its_picture_and_cures_its_trough(app):
    app.menu("Examples", "A right angle")
    picture = app.page.get_by_role("region", name="Why it works").get_by_role("img")
    before = picture.inner_html()
    app.field("Turn the projection").fill("120")
    expect(picture).not_to_have_js_property("innerHTML", before)

    app.press("Next")
    assert app.view("Result").theta()[-1] is None
    prediction = app.predict()[0]
    app.view("Working").press("Use this ridge")
    assert None not in app.view("Result").theta()
    app.press(re.compile("^Undo")).view("Working").press("Untick rooms")
    assert None not in app.view("Result").theta()
    assert app.predict()[0] == pytest.approx(prediction)
