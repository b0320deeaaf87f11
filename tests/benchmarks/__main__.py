"""python3 build.py bench [start] [fit] [size] [accuracy]: ratios, measured within one run."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from linreg_core import fit, read_table
from tests import support
from tests.benchmarks.valuation import valuation
from tests.browser.app import App
from web.tooling.environment import CACHE, ROOT, run

HARNESS = "tests/benchmarks/harness.html"
EQUATION_SHOWN = """word => new Promise((resolve, reject) => setInterval(() => {
    const alert = document.querySelector('[role=alert]')
    if (alert) reject(new Error(alert.textContent))
    if (document.querySelector('.equation')?.textContent.includes(word)) resolve(performance.now())
}, 20))"""
SHAPES = [(100_000, 20, 3), (1_000_000, 10, 3), (20_000, 100, 2)]


def wheels(*folders):
    return [f"/.cache/{f}/{path.name}" for f in folders for path in (CACHE / f).glob("*.whl")]


def in_worker(browser, server, task, **arguments):
    page = browser.new_page()
    page.goto(server.url + HARNESS)
    arguments["wheels"] = wheels("wheels") if task == "stock" else wheels("runtime", "core")
    result = page.evaluate("([task, given]) => window.measure(task, given)", [task, arguments])
    page.close()
    return result


def start(browser, server):
    ours, stock = [], []
    for _ in range(11):
        stock.append(in_worker(browser, server, "stock"))
        page = browser.new_page()
        server.requests.clear()
        page.goto(server.url + "dist/site/")
        ours.append(page.evaluate(EQUATION_SHOWN, "sqft"))
        paths = [ROOT / path[1:] for path in server.requests]
        size = sum((p / "index.html" if p.is_dir() else p).stat().st_size for p in paths)
        page.close()
    # Pair by pair, since the speed of a shared machine drifts.
    ratios = [a / b for a, b in zip(ours, stock, strict=True)]
    detail = (
        f"{statistics.median(ours):,.0f} ms; stock {statistics.median(stock):,.0f} ms; "
        f"pairs from {min(ratios):.2f} to {max(ratios):.2f}"
    )
    yield "Cold start to theta ÷ stock start", f"{statistics.median(ratios):.2f}", "≤ 0.6", detail
    yield "Download before the first result", f"{size / 1e6:.2f} MB", "≤ 9", ""
    yield "Offline copy", f"{(ROOT / 'dist/linreg.html').stat().st_size / 1e6:.1f} MB", "≤ 16", ""


def fit_speed(browser, server):
    for rows, columns, target in SHAPES:
        shape = {"rows": rows, "columns": columns}
        ours = in_worker(browser, server, "linreg", **shape)
        peers = {
            name: in_worker(browser, server, name, **shape)
            for name in ("mathjs", "ml-regression", "webR")
        }
        for name, peer in peers.items():
            assert abs(peer["slope"] / ours["slope"] - 1) < 1e-6, f"{name} fitted something else"
        times = "; ".join(f"{name} {peer['ms']:,.0f}" for name, peer in peers.items())
        ratio = min(peer["ms"] for peer in peers.values()) / ours["ms"]
        label = f"Fastest peer ÷ fit, {rows:,} × {columns}"
        yield label, f"{ratio:.1f}", f"≥ {target}", f"{ours['ms']:,.0f} ms; {times}"
        if rows == 1_000_000:
            ratio = ours["descentMs"] / ours["ms"]
            yield "1,500 descent steps ÷ that fit", f"{ratio:.2f}", "≤ 2", ""


def size(browser, server):
    header, rows = support.reference("housing/kc_house_data.csv").read_text("utf-8").split("\n", 1)
    first = None
    for copies in (1, 10, 25):
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            path = Path(folder) / "sales.csv"
            path.write_text(f"{header}\n{rows * copies}", "utf-8")
            app = App(browser.new_page()).open(server.url + "dist/site/")
            app.page.get_by_text("Ready for offline use").wait_for()
            started = time.perf_counter()
            app.page.get_by_label("Data file").set_input_files(path)
            app.page.evaluate(EQUATION_SHOWN, "bedrooms")
            seconds = time.perf_counter() - started
            app.page.close()
            used = in_worker(browser, server, "heap", file=f"/{path.relative_to(ROOT).as_posix()}")
            file_bytes = path.stat().st_size
        first = first or seconds
        if copies == 1:
            yield "King County, upload to theta", f"{seconds:.2f} s", "about 1", ""
            continue
        yield f"Time at {copies}× ÷ time at 1×", f"{seconds / first:.1f}", f"≤ {copies}", ""
        ratio = (used["heap"] - used["matrix"]) / file_bytes
        detail = f"heap {used['heap'] / 1e6:,.0f} MB; matrix {used['matrix'] / 1e6:,.0f} MB"
        yield f"(Heap − matrix) ÷ file at {copies}×", f"{ratio:.1f}", "≤ 6", detail


def accuracy(browser, server):
    for name in support.NIST:
        text, settings, theta, se = support.nist(name)
        model = fit(read_table(text), **settings)
        errors = f"standard errors {support.correct_digits(model.se, se):.1f}" if se.all() else ""
        yield (
            f"Correct digits, {name}",
            f"{support.correct_digits(model.theta, theta):.1f}",
            "≥ 13",
            errors,
        )


def main(names):
    benchmarks = {
        "start": start,
        "fit": fit_speed,
        "size": size,
        "accuracy": accuracy,
        "valuation": valuation,
    }
    run("node", ROOT / "tests/benchmarks/bundle-peers.mjs")
    server = support.Server(ROOT)
    with sync_playwright() as playwright:
        browser = support.launch_chromium(playwright)
        print(f"Chromium {browser.version}\n{'Measure':<42}{'Result':>10}  {'Target':<9}Detail")
        for name in names or benchmarks:
            if name in ("size", "accuracy", "valuation") and not support.REFERENCE:
                print(f"{name}: skipped, because LINREG_REFERENCE_DATA is not set")
                continue
            for measure, result, target, detail in benchmarks[name](browser, server):
                print(f"{measure:<42}{result:>10}  {target:<9}{detail}", flush=True)


main(sys.argv[1:])
