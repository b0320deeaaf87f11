"""Saved files, links and reloads."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.app import App
from tests.made_up import CLEAN, INPUTS, THETA
from tests.support import ROOT

STORED = ROOT / "tests" / "stored"
OFFLINE_FILE = (ROOT / "dist" / "linreg.html").as_uri()


def link_from(app, with_rows=False):
    app.press("Share")
    if with_rows:
        app.tick("Put my rows in the link")
    expect(app.field("Link")).not_to_have_value("")
    link = app.field("Link").input_value()
    app.press("Close")
    return link


def test_saved_work_opens_in_the_offline_copy(app, new_app):
    app.upload(INPUTS / "workbook.xlsx").descend(0.05, 30).predict(1234, 2)
    theta, prediction = app.theta(), app.predict()
    saved = app.view("Value a list").type("Paste listings", "1650,3").download("Save")
    offline = new_app(offline=True).open(OFFLINE_FILE).upload(saved.path(), "Open saved work")
    expect(offline.field("Paste listings")).to_have_value("1650,3")
    assert (offline.settle().view("Result").theta(), offline.predict()) == (theta, prediction)
    assert offline.download("Share").path().read_text().startswith('{"format":"linreg"')


def test_version_1_file_and_links_open_whole(app, site):
    def assert_restored():
        expect(app.field("Paste listings")).to_have_value("area,bedrooms\n1650,3\n")
        assert app.settle().view("Result").theta() == THETA
        expect(app.field("Alpha")).to_have_value("0.5")
        expect(app.page.get_by_role("textbox", name="area")).to_have_value("1234")

    app.upload(STORED / "version-1.linreg.json", "Open saved work")
    assert_restored()
    app.open(site + (STORED / "version-1-example-link.txt").read_text().strip())
    expect(app.pasted).to_have_value(re.compile(r"^f1,.*price\n(.*\n){19}[\d,]+$"))
    app.open(site + (STORED / "version-1-link.txt").read_text().strip())
    assert_restored()


def test_damaged_and_newer_files_leave_the_work_alone(app, tmp_path):
    good = (STORED / "version-1.linreg.json").read_text()
    app.paste(CLEAN)
    for text, words in [
        (good[:200], "is damaged"),
        (json.dumps(json.loads(good) | {"settings": {"degree": "two"}}), "is damaged"),
        (json.dumps(json.loads(good) | {"version": 2}), "newer version"),
    ]:
        (tmp_path / "work.json").write_text(text)
        expect(app.upload(tmp_path / "work.json", "Open saved work").alert).to_contain_text(words)
        expect(app.press("Dismiss").pasted).to_have_value(CLEAN)


def test_links_hold_rows_only_when_asked(app, new_app, server):
    app.paste(CLEAN.replace("area", "secret")).tick("bedrooms", False).descend(0.2, 25).view(
        "Descent"
    )
    plain, with_rows = link_from(app), link_from(app, with_rows=True)
    other = new_app().open(plain)
    expect(other.page.get_by_role("tab", selected=True)).to_have_text("Descent")
    expect(other.field("Alpha")).to_have_value("0.2")
    assert "secret" not in other.download("Save").path().read_text()
    other.open(with_rows).shows("θ₁ secret").settle()
    assert other.view("Result").theta() == app.view("Result").theta()
    assert not any("work=" in path for path in server.requests)

    damaged = new_app().open(with_rows[:-15])
    expect(damaged.alert).to_contain_text("This link is damaged")
    assert len(damaged.theta()) == 3


@pytest.mark.parametrize("copies", [1, 4000])
def test_a_reload_brings_back_this_tab_and_no_other(app, site, tmp_path, copies):
    header, rows = CLEAN.split("\n", 1)
    (tmp_path / "mine.csv").write_text(f"{header}\n{rows * copies}")
    app.upload(tmp_path / "mine.csv").method("Gradient descent").predict(1234, 2)
    assert app.reload().shows("mine.csv").theta() == THETA
    expect(app.page.get_by_role("textbox", name="area")).to_have_value("1234")
    context = app.page.context
    app.page.close()
    App(context.new_page()).open(site).shows("Used 932 of 932")
    left_behind = json.dumps(context.storage_state(indexed_db=True))
    assert "mine.csv" not in left_behind
    assert "412500" not in left_behind


def test_a_tab_reopened_later_starts_afresh(app, site):
    app.paste(CLEAN).page.goto("about:blank")
    app.page.context.add_init_script("const now = Date.now; Date.now = () => now() + 600000")
    app.open(site).shows("Used 932 of 932")


def test_forbidden_storage_is_reported(new_app, site):
    app = new_app()
    app.page.add_init_script(
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    expect(app.open(site).paste(CLEAN).alert).to_contain_text("storage is full or turned off")
    assert app.theta() == THETA
