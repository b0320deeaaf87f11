"""Offline, private, and honest about failure."""

import base64
import gzip
import hashlib
import itertools
import os
import shutil
import threading
import time

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.app import OFFLINE_FILE, App
from tests.made_up import CLEAN, HOUSES, INPUTS, THETA
from tests.support import ROOT, Server

DIST = ROOT / "dist"
RELEASES = itertools.count(1)
READY = "Ready for offline use"


def test_the_site_works_with_its_server_stopped(new_app, site, server, tmp_path):
    app = new_app(service_workers="allow").open(site)
    app.shows(READY)
    server.stop()
    assert app.reload().upload(INPUTS / "workbook.xlsx").theta() == THETA
    app.download("Offline copy").save_as(tmp_path / "copy.html")
    assert (tmp_path / "copy.html").stat().st_size <= 16_000_000

    copy = new_app(offline=True).open((tmp_path / "copy.html").as_uri())
    assert copy.upload(INPUTS / "workbook.xlsx").reload().theta() == THETA
    notices = copy.download("third-party notices")
    assert "NumPy Developers" in notices.path().read_text("utf-8")


def test_at_most_6_5_mb_and_no_workbook_reader_before_the_first_result(new_app, site, server):
    new_app().open(site)
    files = [DIST / path[1:] for path in server.requests if not path.endswith("/")]
    assert 5e6 < sum(file.stat().st_size for file in files) <= 6.5e6
    assert not any(file.name.startswith(("python_cal", "chardet", "micropip")) for file in files)


def release(folder, title):
    """Publishes the site with a changed page, as a new build would."""

    def digests(content):
        digest = hashlib.sha256(content).digest()
        return digest.hex(), base64.b64encode(digest).decode()

    shutil.copytree(DIST / "site", folder, dirs_exist_ok=True)
    old = (folder / "index.html").read_bytes()
    new = old.replace(b"<title>", f"<title>{title} ".encode())
    worker = (folder / "service-worker.js").read_text("utf-8")
    for before, after in zip(digests(old), digests(new), strict=True):
        worker = worker.replace(before, after)
    (folder / "index.html").write_bytes(new)
    (folder / "service-worker.js").write_text(worker, "utf-8")
    # The server dates files to the second, and would call a quicker release "not modified".
    os.utime(folder / "service-worker.js", (time.time() + next(RELEASES),) * 2)


def test_a_release_arrives_whole_and_leaves_other_copies_alone(new_app, tmp_path):
    release(tmp_path, "outer")
    release(tmp_path / "inner", "inner")
    host = Server(tmp_path)
    app = new_app(origins=[host.url], expected=["integrity"], service_workers="allow")
    app.open(host.url).shows(READY).paste(CLEAN)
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
    app.open(site if build == "site" else OFFLINE_FILE)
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
    ],
)
def test_a_faulty_download_is_reported_and_pasted_data_survives(
    new_app, site, server, fault, part, words
):
    def interfere(handler):
        if part not in handler.path:
            return False
        handler.send_response(404 if fault == "missing" else 200)
        handler.end_headers()
        handler.wfile.write((DIST / handler.path[1:]).read_bytes()[:50_000])
        return True

    server.interfere = interfere
    app = new_app(expected=["404"])
    app.page.goto(site)
    app.pasted.fill(CLEAN)
    expect(app.settle().alert).to_contain_text(words)
    server.interfere = lambda handler: False
    assert app.press("Try again").theta() == THETA


def test_what_is_pasted_while_python_loads_is_fitted(new_app, site, server):
    pasted = threading.Event()
    server.interfere = lambda handler: "numpy-" in handler.path and not pasted.wait(60)
    app = new_app()
    app.page.goto(site)
    app.pasted.fill(CLEAN)
    expect(app.page.get_by_role("progressbar")).to_be_visible()
    expect(app.results).to_have_attribute("aria-busy", "true")
    expect(app.page.get_by_role("tabpanel")).to_have_css("opacity", "0.4")
    pasted.set()
    assert app.settle().theta() == THETA


@pytest.mark.parametrize("locale", ["en-US", "es-ES"])
def test_the_first_screen_needs_no_python_and_is_what_python_says(new_app, site, server, locale):
    released = threading.Event()
    server.interfere = lambda handler: "pyodide-" in handler.path and not released.wait(90)
    app = new_app(locale=locale)
    app.page.goto(site)

    def screen():
        app.shows("Half of its predictions are within").settle()
        panel = app.page.get_by_role("tabpanel")
        dots = panel.locator("[data-mark=dot]").first.inner_html()
        return panel.inner_text(), app.theta(), app.predict(), dots

    from_the_build = screen()
    released.set()
    app.started().tick("baths").tick("baths", False)
    assert screen() == from_the_build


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
    server.interfere = lambda handler: False
    assert len(scriptless.press("Try again").theta()) == 3


def test_an_altered_offline_copy_says_that_it_is_damaged(new_app, tmp_path):
    page = (DIST / "linreg.html").read_text("utf-8")
    at = page.index('id="python_stdlib.zip">') + 1000
    (tmp_path / "altered.html").write_text(page[:at] + "A" * 40 + page[at + 40 :], "utf-8")
    app = new_app().open((tmp_path / "altered.html").as_uri())
    expect(app.alert).to_contain_text("This copy of Linreg is damaged")


def test_a_dead_worker_is_replaced_with_the_work_intact(app):
    app.paste(CLEAN).page.workers[0].evaluate("setTimeout(() => close())")
    assert app.method("Gradient descent").theta() == THETA
    expect(app.alert).to_have_count(0)


def test_a_stalled_download_is_waited_for_until_the_user_tries_again(new_app, site, server):
    released = threading.Event()
    server.interfere = lambda handler: "python_stdlib-" in handler.path and released.wait(90)
    app = new_app()
    app.page.clock.install()
    app.page.goto(site)
    app.shows("Loading Python:").pasted.fill(CLEAN)
    for _ in range(10):
        app.page.wait_for_timeout(200)
        app.page.clock.fast_forward("01:00")
    expect(app.shows("Still waiting").alert).to_have_count(0)
    server.interfere = lambda handler: False
    assert app.press("Try again").theta() == THETA
    released.set()


def test_no_clock_ends_a_slow_or_suspended_start(new_app, server):
    page, arrived = (DIST / "linreg.html").read_bytes(), threading.Event()

    def trickle(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", "text/html")
        handler.end_headers()
        handler.wfile.write(page[:1_000_000])
        arrived.wait(60)
        return handler.wfile.write(page[1_000_000:])

    server.interfere = trickle
    app = new_app()
    app.page.clock.install()
    app.page.goto(server.url + "linreg.html", wait_until="commit")
    app.shows("Loading…").page.clock.fast_forward("10:00")
    expect(app.alert).to_have_count(0)
    arrived.set()
    app.pasted.fill(CLEAN)
    while app.results.get_attribute("aria-busy") == "true":
        app.page.clock.fast_forward("10:00")
        app.page.wait_for_timeout(500)
    assert (app.theta(), app.alert.count(), len(app.page.workers)) == (THETA, 0, 1)


@pytest.mark.parametrize(
    ("wasm", "reason"),
    [
        (b"not", "CompileError"),
        # A valid module, which imports a function that nothing provides.
        (b"\0asm\1\0\0\0\1\4\1\x60\0\0\2\x09\1\3env\1?\0\0", "LinkError"),
    ],
    ids=["compiling", "linking"],
)
def test_a_runtime_that_cannot_run_gives_the_browsers_reason(new_app, site, server, wasm, reason):
    # Brotli's header for one stored block of this length.
    header = (0x80000B | (len(wasm) - 1) << 7).to_bytes(3, "little")

    def garble(handler):
        if "pyodide-" not in handler.path:
            return False
        handler.send_response(200)
        handler.end_headers()
        return handler.wfile.write(gzip.compress(header + wasm + b"\x03"))

    server.interfere = garble
    app = new_app().open(site)
    expect(app.alert).to_contain_text(f"Python could not start: {reason}")
    expect(app.alert).not_to_contain_text("memory")
    server.interfere = lambda handler: False
    assert len(app.press("Try again").theta()) == 3


def test_a_look_at_another_view_does_not_restart_python(app, tmp_path):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [("area", "beds", "price"), *HOUSES * 14_000]:
        sheet.append(row)
    book.save(tmp_path / "large.xlsx")
    worker = app.upload(tmp_path / "large.xlsx").page.workers[0]
    app.page.get_by_role("tab", name="Diagnostics").click()
    assert app.view("Result").theta() == THETA
    assert app.page.workers == [worker]
