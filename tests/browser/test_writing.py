"""Write it yourself: the assignment with its mistakes, and the walls around the student's code."""

import json

from playwright.sync_api import expect

from tests.browser.app import PATIENCE_MS
from tests.made_up import SOLUTION
from tests.student_code import FIRST_WEEK

# Gives the worker's own global object, and then has it try each way out.
REACHING = """
import js
for name in ("document", "localStorage", "parent"):
    print(name, hasattr(js, name))
print("origin", js.origin)

def attempt(name, act):
    try:
        act()
        print(name, "reached")
    except Exception:
        print(name, "refused")

def request():
    asking = js.XMLHttpRequest.new()
    asking.open("GET", "ADDRESS", False)
    asking.send()

attempt("network", request)
attempt("storage", lambda: js.indexedDB.open("linreg"))
attempt("cache", lambda: js.caches.keys)
"""

ENDLESS = """print('so far', end='')
def cost(X, y, theta):
    print('inside', end='')
    while True: pass
"""


def opened(app):
    app.view("Working").press("Write it yourself")
    expect(app.field("Your code")).to_be_visible()
    return app


def run(app, code=None):
    if code is not None:
        app.field("Your code").fill(code)
    app.button("Run").click()
    expect(app.button("Run")).to_be_enabled(timeout=PATIENCE_MS)
    return app


def verdicts(app):
    cells = app.table("Checks").locator("tbody td:last-child")
    return [text.strip() for text in cells.all_inner_texts()]


def test_the_assignment_with_mistakes_in_the_offline_file(offline):
    app = opened(offline)
    run(app).shows("X has shape (932, 3)").shows("No function is written yet.")
    run(app, "x = 1\nprint(x)\nprint(x / 0)").shows("Line 3: print(x / 0)")

    run(app, SOLUTION.replace("X.T @ (X @ theta - y) / len(y)", "X.T @ (X @ theta - y)"))
    assert [text[:5] for text in verdicts(app)] == ["Right", "Wrong", "Wrong", "Right", "Right"]
    assert "no 1/m" in verdicts(app)[1]
    app.shows("Beyond that, it diverges").press("See your descent beside ours")
    app.shows("Your own code").view("Working")

    early_return = SOLUTION.replace("    return theta, history", "        return theta, history")
    run(app, early_return).shows("Your descent is not drawn: it gives the same theta")
    expect(app.button("See your descent beside ours")).to_have_count(0)
    run(app, "input()").shows("This page has no input()")

    app.field("Your code").fill(ENDLESS)
    app.button("Run").click()
    # Nothing on the page tells when the print has been reached.
    app.shows("Running…").page.wait_for_timeout(2000)
    app.button("Stop").click()
    app.shows("Stopped. Your code is kept.")
    expect(app.field("Printed output")).to_have_text("so far Checking cost… inside")

    run(app, FIRST_WEEK).shows("it takes one feature, and this model has 2.")
    assert verdicts(app) == ["Right, for one feature only."] * 3

    assert [text[:5] for text in verdicts(run(app, SOLUTION))] == ["Right"] * 5
    app.press("See your descent beside ours").shows("Your own code")
    assert app.saved()["code"] == SOLUTION


def test_code_from_a_file_waits_for_run_and_reaches_nothing(new_app, site, tmp_path):
    app = new_app(expected=("Content Security Policy",)).open(site)
    work = app.saved()
    work |= {"code": REACHING.replace("ADDRESS", site + "notices.txt?leak"), "view": "Working"}
    work["scene"]["isWriting"] = True
    (path := tmp_path / "work.linreg.json").write_text(json.dumps(work))
    expect(app.upload(path).field("Your code")).to_contain_text("import js")
    expect(app.page.locator("iframe")).to_have_count(0)

    assert run(app).field("Printed output").inner_text().splitlines() == [
        *("document False", "localStorage False", "parent False", "origin null"),
        *("network refused", "storage refused", "cache refused"),
    ]


def test_starting_a_scene_again_clears_the_last_run(app):
    run(opened(app.menu("Examples", "Momentum")), "print('first try')")
    expect(app.field("Printed output")).to_have_text("first try")
    opened(app.press("Start again"))
    expect(app.field("Printed output")).to_have_count(0)
