"""Work that outlasts its tab, where the user has asked for that."""

from playwright.sync_api import expect

from tests.browser.app import App
from tests.browser.test_keeping import large_file
from tests.made_up import CLEAN, THETA, sales


def new_tab(app):
    return App(app.page.context.new_page()).open(app.page.url)


def records(app, database):
    [origin] = app.page.context.storage_state(indexed_db=True)["origins"]
    stores = [s for db in origin["indexedDB"] if db["name"] == database for s in db["stores"]]
    return [record for store in stores for record in store["records"]]


def test_it_is_offered_once_and_is_off_until_chosen(app):
    expect(app.tick("baths").button("Remember it")).to_have_count(0)
    other = new_tab(app.paste(CLEAN).press("No")).shows("Used 932 of 932")
    expect(other.paste(CLEAN).button("Remember it")).to_have_count(0)
    assert records(app, "linreg remembered") == []


def test_a_new_tab_opens_on_the_last_work_and_offers_the_others(app, tmp_path):
    app.page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true) }")
    app.upload(large_file(tmp_path, "large.csv")).press("Remember it").remembered("large.csv")
    assert app.page.evaluate("window.asked")
    app.paste(sales(40)).tick("beds", False).remembered('"beds":false').reload()
    other = new_tab(app).shows("Used 40 of 40")
    expect(other.page.get_by_role("checkbox", name="beds")).not_to_be_checked()
    assert other.press("large.csv").theta() == THETA
    other.upload(tmp_path / "large.csv").reload()
    assert len(records(app, "linreg remembered")) == 2
    assert sum(str(r["key"]).startswith("file") for r in records(app, "linreg")) == 1
    other.menu("File", "Remembered work").tick("Remember my work", False)
    expect(other.button("large.csv")).to_have_count(0)
    new_tab(app).shows("Used 932 of 932")
    assert records(app, "linreg remembered") == []


def test_two_tabs_that_change_one_piece_keep_both_versions(app):
    other = new_tab(app.paste(CLEAN).press("Remember it").remembered("412500"))
    other.predict(1111, 2)
    other.remembered('"1111"')
    app.predict(2222, 2)
    app.remembered('"2222"').remembered('"1111"')
    app.menu("File", "Clear all that Linreg keeps").press("Clear everything").shows("Cleared.")
    assert records(app, "linreg remembered") == []
