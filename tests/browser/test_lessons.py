"""Making, sharing and following a lesson; embeds and images."""

import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_writing import opened, run
from tests.made_up import CLEAN, HOUSES, sales
from tests.support import reference

ARABIC = "اسحب الخط <b>الآن</b></script>"
AREA, _, PRICE = np.array(HOUSES, dtype=float).T


def add_scene(app, number, title, prompt):
    app.menu("File", "Add this as a scene").type(f"Title of scene {number}", title)
    app.page.get_by_role("textbox", name=f"Prompt of scene {number}").fill(prompt)
    return app


def offline_copy(app, path):
    app.download("Offline copy with this lesson", menu=None).save_as(path)
    return path.as_uri()


def test_a_lesson_of_ones_own_is_followed_from_an_offline_copy(app, new_app, tmp_path):
    app.paste("Private title\n\n" + CLEAN).view("Working")
    add_scene(app, 1, "Work it out", "Read down to theta.").press("Close")
    app.tick("bedrooms", False).view("Descent").tick("Drag the line")
    add_scene(app, 2, "الخط", ARABIC).button("Move up").last.click()
    app.press("Close").menu("File", "Share the lesson")
    without_rows = app.link()
    app.tick("Put my rows").shows("14 rows and 3 columns")
    copy = offline_copy(app, tmp_path / "lesson.html")
    app.page.goto(without_rows)
    app.shows("the Sacramento sample has replaced them")

    student = new_app(offline=True).open(copy).shows("1 of 2")
    expect(student.page.get_by_text(ARABIC)).to_have_css("direction", "rtl")
    student.page.get_by_role("button", name="The line's right end").press("ArrowUp")
    best = np.polyfit(AREA, PRICE, 1)[::-1]
    assert student.settle().figures("The normal equation's answer") == pytest.approx(best)
    moved = student.figures("J of the line")
    heading = student.page.get_by_role("heading", name="At step 0,").locator("data")
    assert moved == pytest.approx([float(heading.get_attribute("value"))])
    assert moved[0] < np.mean(PRICE**2) / 2
    student.press("Next").shows("Read down to theta.").shows("The normal equation")
    assert student.press("Previous").figures("J of the line") == moved
    student.press("Start again")
    assert student.figures("J of the line") == pytest.approx([np.mean(PRICE**2) / 2])
    saved = Path(student.download("Save").path()).read_text("utf-8")
    assert len(json.loads(saved)["lesson"]["scenes"]) == 2
    assert "Private title" not in saved

    student.menu("File", "Edit the lesson").button("Remove").first.click()
    student.press("Close").menu("File", "Share the lesson").tick("Put my rows")
    student.open(offline_copy(student, tmp_path / "again.html")).shows("1 of 1")


def test_shared_code_waits_for_run_and_a_line_far_from_zero_can_be_fitted(app, new_app, tmp_path):
    hours, score = [1, 2, 4, 7, 10], [52, 55, 68, 84, 99]
    app.paste("hours,score\n" + "".join(f"{x},{y}\n" for x, y in zip(hours, score, strict=True)))
    add_scene(app.view("Descent").tick("Drag the line"), 1, "Fit", "Make J small.").press("Close")
    opened(app).field("Your code").fill("print('started')")
    expect(app.menu("File", "Add this as a scene").field("Title of scene 2")).to_be_focused()
    app.tick("Share this scene's code,").press("Close")
    app.menu("File", "Share the lesson").tick("Put my rows")

    student = new_app(offline=True).open(offline_copy(app, tmp_path / "lesson.html"))
    assert student.figures("J of the line") == pytest.approx([np.var(score) / 2])
    student.press("Present")
    for shown in [student.field("Prompt"), student.field("Learning rate")]:
        expect(shown).to_be_in_viewport(ratio=0.99)
    expect(student.field("Prompt")).to_contain_text("Make J small.")
    expect(student.press("Next").button("File")).to_be_hidden()
    student.page.keyboard.press("PageUp")
    expect(student.field("Prompt")).to_be_visible()
    expect(student.press("Next").press("Leave").button("File")).to_be_visible()
    expect(student.field("Your code")).to_have_text("print('started')")
    expect(student.page.locator("iframe")).to_have_count(0)
    expect(run(student).field("Printed output")).to_have_text("started")


def test_four_scenes_on_a_large_table_are_stored_once_and_outlast_a_reload(app):
    table = sales(6000)
    assert len(table) > 150_000
    app.drop("main", "sales.csv", table).shows("6,000").settle()
    for number, view in enumerate(["Result", "Data", "Diagnostics", "Result"], 1):
        add_scene(app.view(view), number, view, "Look.").press("Close")
    theta = app.theta()
    app.reload().shows("4 of 4").press("Previous").press("Previous").press("Previous")
    assert app.reload().shows("1 of 4").theta() == theta
    expect(app.alert).to_have_count(0)
    app.menu("File", "Share the lesson").tick("Put my rows")
    shared = app.download("Download the file to send", menu=None).path().read_text("utf-8")
    saved = app.press("Close").download("Save").path().read_text("utf-8")
    assert shared.count("A5999") == 1
    # Save holds the file's own bytes, in base64.
    assert len(table) < len(saved) < 1.5 * len(table)


def test_code_outlasts_other_scenes_and_other_work(app):
    saved = app.download("Save").path()
    opened(app.menu("Examples", "Momentum")).field("Your code").fill("print('mine')")
    expect(opened(app.press("Next")).field("Your code")).to_have_text("print('mine')")
    app.upload(saved, "Open saved work")
    expect(opened(app).field("Your code")).to_have_text("print('mine')")


def test_an_embed_warns_before_it_loses_code_and_hands_it_to_the_whole_page(app, new_app):
    opened(app).menu("File", "Share").link()
    address = app.field("Or embed the results in a page").input_value().split('"')[1]
    frame = new_app(viewport={"width": 760, "height": 520}).open(address)
    whole = frame.page.get_by_role("link", name="Open in Linreg")
    expect(frame.button("Save it as a file")).to_have_count(0)
    before = whole.get_attribute("href")
    frame.field("Your code").click()
    frame.field("Your code").fill("print('mine')")
    frame.shows("This frame does not keep what you write.")
    expect(whole).not_to_have_attribute("href", before)
    carried = new_app().open(whole.get_attribute("href"))
    expect(carried.field("Your code")).to_have_text("print('mine')")
    asked = []
    frame.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    frame.reload()
    assert asked == ["beforeunload"]


def test_an_embed_fits_its_frame_and_a_chart_becomes_an_image(app, new_app):
    app.menu("File", "Save a chart as an image")
    with app.page.expect_download() as started:
        app.page.get_by_role("dialog").get_by_role("button").nth(1).click()
    image = Path(started.value.path()).read_bytes()
    assert (image[1:4], len(image) > 20_000) == (b"PNG", True)
    app.menu("File", "Share").link()
    address = app.field("Or embed the results in a page").input_value().split('"')[1]
    frame = new_app(viewport={"width": 760, "height": 520}).open(address)
    expect(frame.page.get_by_role("img").first).to_be_in_viewport(ratio=0.99)
    expect(frame.table("Coefficients")).to_be_in_viewport(ratio=0.99)
    expect(frame.button("File")).to_have_count(0)


def test_present_holds_every_key_and_tab_stays_in_it(app):
    app.menu("Examples", "Mini-batch descent")
    for seed in (1, 2):
        app.type("Seed", seed).press("Keep this run")
    app.press("Present")
    expect(app.page.locator(".key").last).to_be_in_viewport(ratio=0.99)
    for _ in range(20):
        app.page.keyboard.press("Tab")
        assert app.page.evaluate("document.activeElement.matches('body, .stage *')")
    app.press("Leave").type("Rows a step", "").type("Alpha", 0.01).type("Step", 3)
    expect(app.press("Carry on to the optimum").field("Step")).not_to_have_value("3")


def test_the_learning_curve_is_of_one_model_and_outlasts_a_click(app):
    app.upload(reference("course/ex5_training.csv")).view("Value a list")
    app.upload(reference("course/ex5_validation.csv"), "Listings file").view("Diagnostics")
    app.more_options().type("Polynomial degree", 8).choose("Trace it against", "rows")
    app.shows("Fewer rows than its 9 terms").page.get_by_text("The figures").click()
    whole = app.numbers("Curve")
    assert len(whole) == len(range(9, 13))
    assert app.press("Use rows 10").shows("Used 10 of 12").numbers("Curve") == whole
