"""The manual, which the site and the offline file both carry."""

from playwright.sync_api import expect

from tests.browser.app import OFFLINE_FILE
from tests.made_up import CLEAN, THETA


def opened(app):
    return app.menu("File", "Help").page.get_by_role("dialog", name="Help")


def test_the_offline_file_carries_the_manual_and_reading_it_keeps_the_work(started):
    app = started(OFFLINE_FILE, width=375, height=700).paste(CLEAN)
    manual = opened(app)
    expect(manual.get_by_role("heading", name="Fit your own file")).to_be_visible()
    pictures = manual.get_by_role("img").all()
    assert len(pictures) >= 3
    for picture in pictures:
        assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 300

    manual.get_by_role("link", name="what Share holds").click()
    heading = manual.get_by_role("heading", name="What Share holds")
    expect(heading).to_be_in_viewport()
    expect(heading).to_be_focused()
    for link in manual.get_by_role("navigation").get_by_role("link").all():
        link.click()
        expect(manual.get_by_role("heading", level=1)).to_have_text(link.inner_text())
        assert manual.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")

    app.page.keyboard.press("Escape")
    expect(manual).to_have_count(0)
    expect(app.button("File")).to_be_focused()
    expect(app.pasted).to_have_value(CLEAN)
    assert (app.theta(), app.page.url) == (THETA, OFFLINE_FILE)


def test_the_site_fetches_the_manual_when_asked_and_says_if_it_cannot(new_app, site, server):
    app = new_app(expected=["404"]).open(site)
    assert not any("manual" in path for path in server.requests)
    server.interfere = lambda handler: "manual" in handler.path and not handler.send_error(404)
    expect(opened(app).get_by_role("alert")).to_contain_text("The server does not have")
    server.interfere = lambda handler: False
    manual = opened(app.press("Close"))
    expect(manual.get_by_role("heading", name="Fit your own file")).to_be_visible()


def test_help_reopens_where_it_was_left(app):
    opened(app).get_by_role("link", name="what Share holds").click()
    heading = app.page.get_by_role("heading", name="What Share holds")
    expect(heading).to_be_in_viewport()
    opened(app.press("Close"))
    expect(heading).to_be_in_viewport()
