"""Saved files, links and reloads."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.app import App
from tests.made_up import CLEAN, HOUSES, INPUTS, THETA, least_squares, sales
from tests.support import ROOT

STORED = ROOT / "tests" / "stored"
# As the version 2 page showed them.
THETAS = json.loads((STORED / "version-2-theta.json").read_text("utf-8"))
VERSION_3 = json.loads((STORED / "version-3-theta.json").read_text("utf-8"))


def link_from(app, with_rows=False):
    app.menu("File", "Share")
    if with_rows:
        app.tick("Put my rows in the link")
    link = app.link()
    app.press("Close")
    return link


def reload_as_left(app, kept):
    """With `kept` in the tab's storage, in place of what the page writes there as it goes."""
    leave = "kept => addEventListener('pagehide', () => { sessionStorage['linreg /site/'] = kept })"
    app.page.evaluate(leave, kept)
    return app.reload()


def open_link(app, name):
    return app.open(app.page.url + (STORED / name).read_text("utf-8").strip())


def test_saved_work_opens_in_the_offline_copy(app, offline):
    app.upload(INPUTS / "workbook.xlsx").descend(0.05, 30).predict(1234, 2)
    theta, prediction = app.theta(), app.predict()
    saved = app.view("Value a list").type("Paste listings", "1650,3").download("Save")
    offline.upload(saved.path(), "Open saved work")
    expect(offline.field("Paste listings")).to_have_value("1650,3")
    assert (offline.settle().view("Result").theta(), offline.predict()) == (theta, prediction)


def test_version_1_file_and_links_open_whole(app):
    def assert_restored():
        expect(app.field("Paste listings")).to_have_value("area,bedrooms\n1650,3\n")
        assert app.settle().view("Result").theta() == THETA
        expect(app.field("Alpha")).to_have_value("0.5")
        expect(app.page.get_by_role("textbox", name="area")).to_have_value("1234")

    app.upload(STORED / "version-1.linreg.json", "Open saved work")
    assert_restored()
    open_link(app, "version-1-example-link.txt")
    expect(app.pasted).to_have_value(re.compile(r"^f1,.*price\n(.*\n){19}[\d,]+$"))
    open_link(app, "version-1-link.txt")
    assert_restored()


def test_damaged_and_newer_files_leave_the_work_alone(app, tmp_path):
    good = (STORED / "version-1.linreg.json").read_text("utf-8")
    app.paste(CLEAN)
    for text, words in [
        (good[:200], "is damaged"),
        (json.dumps(json.loads(good) | {"settings": {"degree": "two"}}), "is damaged"),
        (json.dumps(json.loads(good) | {"version": 6}), "newer version"),
        (json.dumps(json.loads(good) | {"version": 3, "settings": {"new": 1}}), "newer version"),
    ]:
        (tmp_path / "work.json").write_text(text, "utf-8")
        expect(app.upload(tmp_path / "work.json", "Open saved work").alert).to_contain_text(words)
        expect(app.press("Dismiss").pasted).to_have_value(CLEAN)


def test_open_takes_a_table_even_if_it_starts_with_a_brace(app, tmp_path):
    assert app.upload(INPUTS / "workbook.xlsx", "Open saved work").theta() == THETA
    assert app.paste(sales(60)).theta() != THETA
    (tmp_path / "sales.csv").write_text(f"{{Spring sales}}\n{CLEAN}", "utf-8")
    assert app.upload(tmp_path / "sales.csv", "Open saved work").theta() == THETA


def test_renamed_work_opens_however_it_arrives(app, tmp_path):
    path = tmp_path / "renamed.txt"
    app.paste(CLEAN).download("Save").save_as(path)
    for arrive in (
        lambda: app.upload(path, "Open saved work"),
        lambda: app.upload(path),
        lambda: app.drop("main", path.name, path.read_text("utf-8")).settle(),
    ):
        assert app.paste(sales(60)).theta() != THETA
        assert arrive().theta() == THETA


def test_links_hold_rows_only_when_asked(app, new_app, site, server):
    app.paste(CLEAN.replace("area", "secret")).tick("bedrooms", False).descend(0.2, 25).view(
        "Descent"
    )
    plain, with_rows = link_from(app), link_from(app, with_rows=True)
    # On a server that only this test uses, so that its requests can be read.
    plain, with_rows = (link.replace(app.page.url, site) for link in (plain, with_rows))
    other = new_app().open(plain)
    expect(other.page.get_by_role("tab", selected=True)).to_have_text("Descent")
    expect(other.field("Alpha")).to_have_value("0.2")
    assert "secret" not in other.download("Save").path().read_text("utf-8")
    other.open(with_rows).shows("θ₁ secret").settle()
    assert other.view("Result").theta() == app.view("Result").theta()
    assert not any("work=" in path for path in server.requests)

    damaged = new_app().open(with_rows[:-15])
    expect(damaged.alert).to_contain_text("This link is damaged")
    assert len(damaged.theta()) == 3


@pytest.mark.parametrize("copies", [1, 4000])
def test_a_reload_brings_back_this_tab_and_no_other(new_app, site, tmp_path, copies):
    app = new_app().open(site)
    app.upload(large_file(tmp_path, "mine.csv", copies)).method("Gradient descent").predict(1234, 2)
    assert app.reload().shows("mine.csv").theta() == THETA
    expect(app.page.get_by_role("textbox", name="area")).to_have_value("1234")
    context = app.page.context
    app.page.close()
    # The first screen needs no Python.
    other = App(context.new_page())
    other.page.goto(site)
    other.shows("Used 932 of 932")
    left_behind = json.dumps(context.storage_state(indexed_db=True))
    assert "mine.csv" not in left_behind
    assert "412500" not in left_behind


def test_leaving_asks_only_while_own_data_is_unsaved(new_app, site):
    app = new_app().open(site)
    asked = []
    app.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    app.tick("baths").reload()
    assert asked == []
    app.paste(CLEAN).tick("bedrooms", False).reload()
    assert asked == ["beforeunload"]
    app.download("Save")
    app.reload()
    assert len(asked) == 1


LATER = "const now = Date.now; Date.now = () => now() + 600000"


def test_a_tab_reopened_later_starts_afresh_and_says_so(new_app, site):
    app = new_app().open(site)
    app.paste(CLEAN).page.goto("about:blank")
    app.page.context.add_init_script(LATER)
    app.open(site).shows("Used 932 of 932").shows("was cleared after 2 minutes away")
    expect(app.button("Undo")).to_have_count(0)
    assert "412500" not in app.page.evaluate("JSON.stringify(sessionStorage)")


def test_a_page_that_the_browser_kept_alive_is_cleared_too(new_app, site):
    app = new_app().open(site)
    event = "dispatchEvent(new PageTransitionEvent('{}', {{persisted: true}}))"
    app.paste(CLEAN).page.evaluate(f"{event.format('pagehide')}; {event.format('pageshow')}")
    assert app.settle().theta() == THETA
    app.page.evaluate(f"{event.format('pagehide')}; {LATER}; {event.format('pageshow')}")
    app.shows("Used 932 of 932").shows("was cleared")


def large_file(folder, name, copies=4000):
    header, rows = CLEAN.split("\n", 1)
    (folder / name).write_text(f"{header}\n{rows * copies}", "utf-8")
    return folder / name


def test_a_duplicated_tab_keeps_its_file_and_no_alert_flashes(app, tmp_path):
    app.upload(large_file(tmp_path, "first.csv"))
    app.page.wait_for_function("JSON.stringify(sessionStorage).includes('secret')")
    # A window that a page opens gets a copy of its storage, as a duplicated tab does.
    with app.page.expect_popup() as opened:
        app.page.evaluate("open(location.href)")
    twin = App(opened.value).settle()
    for number in range(4):
        app.upload(large_file(tmp_path, f"{number}.csv", 4001 + number))
    twin.page.add_init_script(
        """new MutationObserver(() => window.alerted ||= !!document.querySelector('[role=alert]'))
        .observe(document, {subtree: true, childList: true, attributes: true})"""
    )
    assert twin.reload().shows("first.csv").theta() == THETA
    assert twin.page.evaluate("window.alerted") is False


def test_one_file_that_cannot_be_stored_costs_only_that_file(new_app, site, tmp_path):
    app = new_app()
    app.page.add_init_script("IDBObjectStore.prototype.put = () => { throw new Error('full') }")
    app.open(site).view("Value a list").type("Paste listings", "area\n1650").view("Result")
    app.upload(large_file(tmp_path, "large.csv")).tick("bedrooms", False)
    app.shows('a reload would lose "large.csv"').reload().shows('not bring back "large.csv"')
    assert len(app.upload(tmp_path / "large.csv").theta()) == 2
    expect(app.view("Value a list").field("Paste listings")).to_have_value("area\n1650")


def test_a_tab_left_by_version_1_opens(app):
    stored = json.loads((STORED / "version-1.linreg.json").read_text("utf-8"))
    stored["settings"] |= {"start": [1, 2, 3], "iterations": 0}
    kept = {"leftAt": 0, "works": [{"stored": json.dumps(stored | {"view": "Result"})}]}
    assert reload_as_left(app, json.dumps(kept)).theta(column=1) == [1, 2, 3]
    assert app.tick("area", False).theta(column=1) == [1, 3]


def test_version_1_work_is_taken_as_written(app, tmp_path):
    stored = json.loads((STORED / "version-1.linreg.json").read_text("utf-8"))
    stored |= {"data": {"name": "", "text": CLEAN + "900,2,1"}, "settings": {}, "view": "Result"}
    (tmp_path / "old.json").write_text(json.dumps(stored), "utf-8")
    app.upload(tmp_path / "old.json", "Open saved work").shows("Used 15 of 15")


def recorded(name):
    return pytest.approx(THETAS[name], rel=1e-9)


def models_of(saved):
    return [saved["settings"], *(model["settings"] for model in saved["kept"])]


def assert_version_2_is_whole(app, **unspelled):
    old, new = json.loads((STORED / "version-2.linreg.json").read_text("utf-8")), app.saved()
    old["settings"] |= unspelled
    assert app.theta() == recorded("sales")
    assert [row[0] for row in app.numbers("Kept models")[:5]] == recorded("sales")
    for part in ("data", "list", "house", "view"):
        assert new[part] == old[part]
    # Later fields arrive with their defaults.
    assert new["overlays"] == [run | {"is_accelerated": False} for run in old["overlays"]]
    assert new["scene"].items() >= old["scene"].items()
    for before, after in zip([old["settings"], *old["kept"]], models_of(new), strict=True):
        assert before.pop("struck_lines") == []
        # A bare line has become an identity, which starts with that line.
        lines = [int(str(row).partition(":")[0]) for row in after["skip_lines"]]
        assert {name: after[name] for name in before} | {"skip_lines": lines} == before


def test_version_2_files_and_links_open_whole(app):
    assert_version_2_is_whole(app.upload(STORED / "version-2.linreg.json", "Open saved work"))
    open_link(app, "version-2-example-link.txt")
    assert app.shows("Used 932 of 932").settle().theta() == recorded("example")
    open_link(app, "version-2-link.txt")
    assert_version_2_is_whole(app.shows("of 120").settle())
    # Its hidden row and column were fitted then, so they still are.
    app.upload(STORED / "version-2-workbook.linreg.json", "Open saved work")
    assert app.theta() == recorded("workbook")


def test_a_tab_left_by_version_2_opens_with_its_undo_steps(app):
    kept = (STORED / "version-2-tab.json").read_text("utf-8")
    assert_version_2_is_whole(reload_as_left(app, kept), target=None, features=None)
    app.press(re.compile("^Undo")).press(re.compile("^Undo"))
    earlier = app.saved()
    assert (earlier["list"]["text"], earlier["settings"]["log_target"]) == ("", False)
    assert app.theta() == recorded("sales")


@pytest.mark.parametrize("version", [1, 2])
def test_earlier_work_is_in_straight_money_unless_it_says_log(app, version):
    stored = json.loads((STORED / "version-2.linreg.json").read_text("utf-8"))
    stored |= {"version": version, "settings": {}, "kept": [{}, {"log_target": True}]}
    saved = app.drop("main", "old.json", json.dumps(stored)).shows("of 120").settle().saved()
    assert [model["log_target"] for model in models_of(saved)] == [False, False, True]


def assert_version_3_is_whole(app):
    filled = app.theta()
    # Version 3 left out its few rows with a gap, which are now filled.
    assert app.drop_gaps().theta() == pytest.approx(VERSION_3["sales"], rel=1e-9)
    assert app.predict()[0] == pytest.approx(VERSION_3["prediction"], rel=1e-9)
    expect(app.table("Kept models")).not_to_contain_text("earlier data")
    expect(app.view("Value a list").field("Paste listings")).to_have_value(re.compile("1650"))
    # The second is the model that was saved.
    second = [row[1] for row in app.view("Result").numbers("Kept models")[:2]]
    assert second == pytest.approx(filled[:2], rel=1e-9)
    app.press(re.compile("^Undo"))


def test_version_3_files_and_links_open_whole(app):
    old = json.loads((STORED / "version-3.linreg.json").read_text("utf-8"))
    assert_version_3_is_whole(app.upload(STORED / "version-3.linreg.json", "Open saved work"))
    new = app.saved()
    for part in ("data", "list", "house"):
        assert new[part] == old[part]
    assert old["settings"].pop("struck_lines") == []
    added = {"textbook": False, "size": None, "place": None, "answered": [], "list_edits": []}
    added |= {"level": None, "legal_level": None, "ranks_own_rows": None}
    assert new["settings"] == old["settings"] | added
    open_link(app, "version-3-link.txt")
    assert_version_3_is_whole(app.shows("of 90").settle())


def test_a_tab_left_by_version_3_opens_with_its_undo_steps(app):
    kept = (STORED / "version-3-tab.json").read_text("utf-8")
    assert_version_3_is_whole(reload_as_left(app, kept))
    for _ in range(3):
        app.press(re.compile("^Undo"))
    assert len(app.saved()["kept"]) == 1


def test_a_version_3_lesson_opens_with_every_scene(app):
    first, second = (pytest.approx(theta, rel=1e-9) for theta in VERSION_3["scenes"])
    app.upload(STORED / "version-3-lesson.linreg.json", "Open saved work").shows("2 of 2")
    assert app.drop_gaps().theta() == second
    kept = app.numbers("Kept models")[0]
    assert app.press("Previous").shows("Read theta.").theta()[:1] == pytest.approx(kept)
    assert app.drop_gaps().theta() == first


@pytest.mark.parametrize("place", ["file", "tab", "device"])
def test_a_version_4_lesson_opens_whole(started, new_app, server, site, place):
    if place == "file":
        app = started().upload(STORED / "version-4-lesson.linreg.json", "Open saved work")
    elif place == "tab":
        app = reload_as_left(started(), (STORED / "version-4-tab.json").read_text("utf-8"))
    else:
        remembered = json.loads((STORED / "version-4-remembered.json").read_text("utf-8"))
        origins = [remembered | {"origin": server.url.rstrip("/")}]
        app = new_app(storage_state={"cookies": [], "origins": origins}).open(site)
    assert app.shows("2 of 2").saved()["code"] == "print('given')"
    area, _, price = np.array(HOUSES).T
    assert app.view("Result").theta() == pytest.approx(least_squares(area, price))
    assert app.press("Previous").shows("Read theta.").theta() == THETA


def test_a_sale_struck_for_every_house_opens_as_struck_for_each(app):
    stored = json.loads((STORED / "version-2.linreg.json").read_text("utf-8"))
    stored["settings"]["struck_lines"] = [9]
    app.drop("main", "old.json", json.dumps(stored)).shows("of 120").settle()
    app.press("Why this price").shows("You struck out")
    grids = app.saved()["appraisal"]["grids"]
    houses = len(stored["list"]["text"].strip().splitlines()) - 1
    assert [grid["struck"][0][:2] for grid in grids.values()] == ["9:"] * (1 + houses)


def test_saved_work_holds_the_judges_decisions_and_they_are_obeyed(app):
    saved = app.paste(CLEAN).saved()
    assert (saved["version"], saved["settings"]["features"]) == (5, None)
    # As another release's judge might have decided.
    reason = {"code": "unproven", "fields": {"rows": 14}, "is_sure": True}
    saved["judged"]["judgement"]["left_out"]["bedrooms"] = reason
    app.drop("main", "work.json", json.dumps(saved)).shows("14 sales are too few").settle()
    assert len(app.theta()) == len(app.method("Gradient descent").reload().theta()) == 2
    # One of another shape is made afresh.
    del saved["judged"]["judgement"]["formulas"]
    assert (
        app.drop("main", "work.json", json.dumps(saved)).shows("× bedrooms").settle().theta()
        == THETA
    )


def test_one_control_clears_all_that_is_kept(new_app, site, tmp_path):
    app = new_app(service_workers="allow").open(site)
    app.shows("Ready for offline use").paste(CLEAN).upload(large_file(tmp_path, "mine.csv"))
    app.page.wait_for_function("JSON.stringify(sessionStorage).includes('secret')")
    app.menu("File", "Clear all that Linreg keeps").press("Clear everything").shows("Cleared.")
    state = app.shows("Used 932 of 932").page.context.storage_state(indexed_db=True)
    stores = [s for o in state["origins"] for db in o["indexedDB"] for s in db["stores"]]
    assert [record for store in stores for record in store["records"]] == []
    assert app.page.evaluate("caches.keys()") == []
    assert not re.search("mine|412500", app.page.evaluate("JSON.stringify(sessionStorage)"))
    expect(app.reload().button("Undo")).to_have_count(0)


def test_forbidden_storage_is_reported(new_app, site):
    app = new_app()
    app.page.add_init_script(
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    expect(app.open(site).paste(CLEAN).alert).to_contain_text("storage is full or turned off")
    assert app.theta() == THETA
