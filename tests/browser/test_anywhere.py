"""Offline, private, and honest about failure."""

import base64
import hashlib
import itertools
import json
import os
import shutil
import subprocess
import threading
import time

import pytest
from playwright.sync_api import expect

from tests.browser.app import App
from tests.made_up import CLEAN, INPUTS, THETA
from tests.support import ROOT, Server

DIST = ROOT / "dist"
RELEASES = itertools.count(1)
READY = "Ready for offline use"


def test_the_site_works_with_its_server_stopped(app, server, new_app, tmp_path):
    app.shows(READY)
    server.stop()
    assert app.reload().upload(INPUTS / "workbook.xlsx").theta() == THETA
    app.download(app.page.get_by_role("link", name="Offline copy")).save_as(tmp_path / "copy.html")
    assert (tmp_path / "copy.html").stat().st_size <= 16_000_000

    copy = new_app(offline=True).open((tmp_path / "copy.html").as_uri())
    assert copy.upload(INPUTS / "workbook.xlsx").reload().theta() == THETA
    notices = copy.download(copy.page.get_by_role("link", name="third-party notices"))
    assert "NumPy Developers" in notices.path().read_text()


def test_at_most_9_mb_and_no_workbook_reader_before_the_first_result(new_app, site, server):
    new_app(service_workers="block").open(site)
    files = [DIST / path[1:] for path in server.requests if not path.endswith("/")]
    assert 5e6 < sum(file.stat().st_size for file in files) <= 9e6
    assert not any("calamine" in file.name for file in files)


def release(folder, title):
    """Publishes the site with a changed page, as a new build would."""

    def digests(content):
        digest = hashlib.sha256(content).digest()
        return digest.hex(), base64.b64encode(digest).decode()

    shutil.copytree(DIST / "site", folder, dirs_exist_ok=True)
    old = (folder / "index.html").read_bytes()
    new = old.replace(b"<title>", f"<title>{title} ".encode())
    worker = (folder / "service-worker.js").read_text()
    for before, after in zip(digests(old), digests(new), strict=True):
        worker = worker.replace(before, after)
    (folder / "index.html").write_bytes(new)
    (folder / "service-worker.js").write_text(worker)
    # The server dates files to the second, and would call a quicker release "not modified".
    os.utime(folder / "service-worker.js", (time.time() + next(RELEASES),) * 2)


def test_a_release_arrives_whole_and_leaves_other_copies_alone(new_app, tmp_path):
    release(tmp_path, "outer")
    release(tmp_path / "inner", "inner")
    host = Server(tmp_path)
    app = (
        new_app(origins=[host.url], expected=["integrity"]).open(host.url).shows(READY).paste(CLEAN)
    )
    inner = App(app.page.context.new_page()).open(host.url + "inner/").shows(READY)
    update = """async () => {
        const registration = await (await navigator.serviceWorker.getRegistration()).update();
        const worker = registration.installing;
        while (worker?.state === "installing") await new Promise(go => setTimeout(go, 50));
        return worker?.state;
    }"""

    release(tmp_path, "half")
    shutil.copy(DIST / "site/index.html", tmp_path)
    assert app.page.evaluate(update) == "redundant"
    release(tmp_path, "newer")
    assert app.page.evaluate(update) == "installed"
    assert app.shows("A new version is ready").page.title().startswith("outer")
    with app.page.expect_navigation():
        app.button("Reload into the new version").click()
    assert app.page.title().startswith("newer")

    host.stop()
    assert app.reload().theta() == THETA
    assert inner.reload().page.title().startswith("inner")


@pytest.mark.parametrize("build", ["site", "file"])
def test_other_origins_are_blocked_from_page_and_worker(new_app, site, tmp_path, build):
    other = Server(tmp_path)
    app = new_app(expected=["Content Security Policy", "404"], origins=[other.url])
    app.open(site if build == "site" else (DIST / "linreg.html").as_uri())
    attempt = "url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'blocked')"
    outcomes = [place.evaluate(attempt, other.url) for place in (app.page, app.page.workers[0])]
    assert (outcomes, other.requests) == (["blocked", "blocked"], [])
    # The same request from a page without the policy does arrive.
    unguarded = app.page.context.new_page()
    unguarded.goto(other.url)
    assert unguarded.evaluate(attempt, other.url) == "sent"
    other.stop()


@pytest.mark.parametrize(
    ("fault", "part", "words"),
    [
        ("missing", "pyodide-", "The server does not have"),
        ("truncated", "numpy-", "did not arrive whole"),
        ("stalled", "python_stdlib-", "stalled"),
    ],
)
def test_a_faulty_download_is_reported_and_pasted_data_survives(
    new_app, site, server, fault, part, words
):
    released = threading.Event()

    def interfere(handler):
        if part not in handler.path:
            return False
        handler.send_response(404 if fault == "missing" else 200)
        handler.end_headers()
        handler.wfile.write((DIST / handler.path[1:]).read_bytes()[:50_000])
        return fault != "stalled" or released.wait(60)

    server.interfere = interfere
    app = new_app(expected=["404"], service_workers="block")
    app.page.goto(site)
    if fault == "stalled":
        app.shows("Loading Python:")
    app.pasted.fill(CLEAN)
    expect(app.settle().alert).to_contain_text(words)
    server.interfere = lambda handler: False
    released.set()
    assert app.press("Try again").theta() == THETA


def test_what_is_pasted_while_python_loads_is_fitted(new_app, site, server):
    pasted = threading.Event()
    server.interfere = lambda handler: "numpy-" in handler.path and not pasted.wait(60)
    app = new_app()
    app.page.goto(site)
    app.pasted.fill(CLEAN)
    expect(app.page.get_by_role("progressbar")).to_be_visible()
    pasted.set()
    assert app.settle().theta() == THETA


def test_pages_that_cannot_start_say_why(new_app, site, server, tmp_path):
    from_disk = new_app()
    from_disk.page.goto((DIST / "site/index.html").as_uri())
    expect(from_disk.alert).to_contain_text("open linreg.html instead")

    old = new_app()
    old.page.add_init_script("delete window.DecompressionStream")
    old.page.goto(site)
    expect(old.alert).to_contain_text("too old")

    (tmp_path / "cut.html").write_bytes((DIST / "linreg.html").read_bytes()[:5_000_000])
    cut = new_app()
    cut.page.goto((tmp_path / "cut.html").as_uri())
    expect(cut.alert).to_contain_text("incomplete")

    server.interfere = lambda handler: handler.path.endswith(".js") and not handler.send_error(404)
    scriptless = new_app(expected=["404"])
    scriptless.page.goto(site)
    expect(scriptless.alert).to_contain_text("did not arrive")


def test_a_dead_worker_is_replaced_with_the_work_intact(app):
    app.paste(CLEAN).page.workers[0].evaluate("setTimeout(() => close())")
    assert app.method("Gradient descent").theta() == THETA
    expect(app.alert).to_have_count(0)


def test_the_offline_file_fits_and_predicts_in_firefox():
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox:
        pytest.skip("Firefox is not on the PATH")
    driver = ROOT / "tests/browser/firefox.mjs"
    arguments = [firefox, (DIST / "linreg.html").as_uri(), INPUTS / "workbook.xlsx"]
    found = json.loads(subprocess.check_output(["node", driver, *arguments], timeout=300))
    assert found["theta"] == THETA
    assert found["prediction"] == pytest.approx(
        sum(a * b for a, b in zip(found["theta"], [1, 1650, 3], strict=True))
    )
