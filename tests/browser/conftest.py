"""A console error or a request to another origin fails any test.

Python takes seconds to start, so most tests take a page that an earlier one has used and cleared.
A test of starting, or one that alters the browser, makes a profile of its own with `new_app`.
"""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.app import OFFLINE_FILE, App
from tests.support import ROOT, Server, launch_chromium

SCREEN = {"width": 1366, "height": 768}
# The offline cache would fetch the whole site at every start.
USUAL = {"viewport": SCREEN, "ignore_https_errors": True, "service_workers": "block"}
CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def lasting_site():
    served = Server(ROOT / "dist")
    yield served.url + "site/"
    served.stop()


@pytest.fixture
def server():
    served = Server(ROOT / "dist")
    yield served
    served.stop()


@pytest.fixture
def site(server):
    """Under a sub-path, as on GitHub Pages."""
    return server.url + "site/"


def in_new_profile(browser, origins, expected=(), **options):
    """`expected` holds words of the console errors that the test provokes."""
    context = browser.new_context(**USUAL | options)
    app, own = App(context.new_page()), ("data:", "blob:", "file:", *origins)

    def on_console(message):
        if message.type == "error" and not any(words in message.text for words in expected):
            app.faults.append(message.text)

    context.on("console", on_console)
    context.on("weberror", lambda error: app.faults.append(str(error.error)))
    context.on("request", lambda r: r.url.startswith(own) or app.faults.append(r.url))
    return app


@pytest.fixture
def new_app(browser, server, lasting_site):
    made = []

    def create(origins=(), **options):
        made.append(in_new_profile(browser, [server.url, lasting_site, *origins], **options))
        return made[-1]

    yield create
    for app in made:
        app.page.context.close()
    assert [fault for app in made for fault in app.faults] == []


@pytest.fixture(scope="session")
def idle_apps():
    return []


@pytest.fixture
def started(browser, lasting_site, idle_apps, request):
    """Gives a page on the sample, each time in another profile."""
    taken, failed_before = [], request.session.testsfailed

    def take(address=lasting_site, **viewport):
        if app := next((each for each in idle_apps if each.page.url == address), None):
            idle_apps.remove(app)
        elif address == OFFLINE_FILE:
            app = in_new_profile(browser, [], offline=True, has_touch=True).open(address)
        else:
            app = in_new_profile(browser, [address], permissions=CLIPBOARD).open(address)
        taken.append(app)
        app.page.set_viewport_size(SCREEN | viewport)
        return app

    yield take
    for app in taken:
        if request.session.testsfailed > failed_before or app.clear().faults:
            app.page.context.close()
        else:
            idle_apps.append(app)
    assert [fault for app in taken for fault in app.faults] == []


@pytest.fixture
def app(started):
    return started()


@pytest.fixture
def offline(started):
    return started(OFFLINE_FILE)
