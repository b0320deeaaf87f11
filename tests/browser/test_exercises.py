"""An exercise is set, answered by made-up students, and marked, all in the offline file."""

import csv
import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.app import PATIENCE_MS
from tests.browser.test_lessons import add_scene, offline_copy
from tests.browser.test_writing import opened
from tests.made_up import SOLUTION

HOURS, SCORE = [1, 2, 4, 7, 10, 12], [12, 15, 28, 44, 59, 73]
TABLE = "hours,score\n" + "".join(f"{x},{y}\n" for x, y in zip(HOURS, SCORE, strict=True))
INTERCEPT, SLOPE = np.polyfit(HOURS, SCORE, 1)[::-1]
RIGHT = f"{INTERCEPT:.4f}, {SLOPE:.4f}"
SECRET = "# the lecturer's trial\n"


def set_exercise(app):
    opened(app.paste(TABLE)).field("Your code").fill(SECRET + SOLUTION)
    add_scene(app, 1, "Find theta", "Why is the slope positive?").tick("An exercise:")
    app.shows("cannot keep a secret").type("Title of the lesson", "Week 1").press("Close")
    return app


def answer(student, theta):
    return student.type("Your theta", theta).press("Check")


def hand_in(student, name, folder):
    student.press("Hand in").type("Your name", name)
    file = student.download("Save the file to hand in", menu=None)
    file.save_as(folder / file.suggested_filename)
    return folder / file.suggested_filename


def test_three_students_answer_and_are_marked(offline, new_app, tmp_path):
    lecturer = set_exercise(offline)
    add_scene(lecturer, 2, "Afterwards", "Compare.").press("Close")
    lecturer.menu("File", "Share the lesson").tick("Put my rows").shows("none of your code")
    shared = lecturer.download("Download the file to send", menu=None).path().read_text("utf-8")
    assert "lecturer's trial" not in shared
    copy = offline_copy(lecturer, tmp_path / "lesson.html")
    lecturer.press("Close")

    student = answer(new_app(offline=True).open(copy), RIGHT).shows("Your first answer was")
    student.field("Your code").fill(SOLUTION)
    student.page.get_by_role("textbox", name="Your reply").fill("=More hours, more marks")
    files = [hand_in(student.press("Next"), "Student A", tmp_path)]

    student = answer(new_app(offline=True).open(copy), "0, 0")
    student.field("Your code").fill(SOLUTION.replace(" / len(y)", ""))
    files.append(hand_in(answer(student, RIGHT), "Student B", tmp_path))

    student = answer(new_app(offline=True).open(copy), "1, 5")
    files.append(hand_in(student, "Student C", tmp_path))
    assert max(file.stat().st_size for file in files) < 2000

    (tmp_path / "notes.txt").write_text("not an answer")
    lecturer.button("File").click()
    lecturer.upload([*files, files[0], tmp_path / "notes.txt"], "Files handed in")
    dialog = lecturer.shows('"notes.txt" is damaged').page.get_by_role("dialog")
    rows = lecturer.table("Results of the class").locator("tbody tr")
    expect(rows).to_contain_text(["Code: Not run", "Code: Not run", "Theta: Wrong"])
    expect(lecturer.page.locator("iframe")).to_have_count(0)
    dialog.get_by_role("button", name="Run", exact=True).click()
    expect(dialog.get_by_role("button", name="Save as CSV")).to_be_enabled(timeout=PATIENCE_MS)
    with lecturer.page.expect_download() as started:
        dialog.get_by_role("button", name="Save as CSV").click()
    marks = list(csv.DictReader(started.value.path().read_text("utf-8-sig").splitlines(True)))
    assert [(m["student"], m["Find theta: theta"], m["Find theta: code"]) for m in marks] == [
        ("Student A", "Right", "5 of 5 right"),
        ("Student B", "Right after seeing theta", "3 of 5 right"),
        ("Student C", "Wrong", "None"),
    ]
    assert marks[0]["Find theta: reply"] == "'=More hours, more marks"


def test_no_view_gives_theta_away_until_a_readable_answer(app):
    set_exercise(app)
    for view in ("Result", "Data", "Working", "Diagnostics", "Value a list", "Descent"):
        expect(app.view(view).results).not_to_contain_text(f"{SLOPE:.3f}"[:4])
    app.tick("Drag the line")
    assert app.figures("J of the line") == pytest.approx([np.mean(np.square(SCORE)) / 2])
    expect(app.page.locator(".best, .bowl")).to_have_count(0)
    app.button("Export").click()
    expect(app.button("Coefficients (CSV)")).to_be_disabled()
    app.page.keyboard.press("Escape")

    answer(app, "no idea").shows("Show theta without answering")
    answer(app, "1, 1").reload().shows("Your first answer was 1, 1")
    assert app.figures("The normal equation's answer") == pytest.approx([INTERCEPT, SLOPE])


def test_a_theta_belongs_to_its_exercise_whether_or_not_it_was_checked(app, tmp_path):
    lesson = set_exercise(app).download("Save").path()
    answer(app.menu("File", "Close the lesson").view("Working"), "1, 1")
    expect(app.upload(lesson, "Open saved work").field("Your theta")).to_have_value("")
    expect(app.press("Present").field("Your code")).to_have_count(0)
    app.press("Leave").type("Your theta", RIGHT).reload().shows("Show theta without answering")
    given = json.loads(hand_in(app, "Student A", tmp_path).read_text("utf-8"))
    assert given["answers"][0]["first"] == RIGHT
    app.press("Close").press("Check").shows("This is the optimum")
    app.reload().shows("This is the optimum").press("Undo").shows("Show theta without answering")
    expect(app.results).not_to_contain_text("This is the optimum")
    app.upload(lesson, "Open saved work").shows("Undo brings them back")


def test_an_answer_is_for_the_scene_as_set_and_for_its_own_lesson(app, tmp_path):
    set_exercise(app).more_options().tick("No intercept")
    file = hand_in(answer(app, RIGHT), "Student A", tmp_path)
    given = json.loads(file.read_text("utf-8"))
    app.press("Close").drop("main", "a.json", json.dumps(given)).shows("Theta: Right")
    given["answers"][0]["id"] = "another"
    app.drop("dialog", "b.json", json.dumps(given)).shows('"b.json" answers another lesson')
    app.press("Close").menu("File", "Close the lesson")
    app.drop("main", "a.json", json.dumps(given)).shows("Open its lesson")
