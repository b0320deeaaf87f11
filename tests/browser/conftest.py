"""Every test gets a fresh profile. A console error or a request to another origin fails it."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.app import App
from tests.support import ROOT, Server, launch_chromium


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def server():
    served = Server(ROOT / "dist")
    yield served
    served.stop()


@pytest.fixture
def site(server):
    """Under a sub-path, as on GitHub Pages."""
    return server.url + "site/"


@pytest.fixture
def new_app(browser, server):
    """Opens profiles. `expected` holds words of the console errors that the test provokes."""
    contexts, faults = [], []

    def create(expected=(), origins=(), **options):
        usual = {"viewport": {"width": 1366, "height": 768}, "ignore_https_errors": True}
        context = browser.new_context(**usual | options)
        contexts.append(context)
        own = (server.url, "data:", "blob:", "file:", *origins)

        def on_console(message):
            if message.type == "error" and not any(words in message.text for words in expected):
                faults.append(message.text)

        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
        return App(context.new_page())

    yield create
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def app(new_app, site):
    return new_app().open(site)
