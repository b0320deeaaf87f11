"""The course's own case for descent: 1,000 made-up rows of 10,001 features."""

import tempfile
import timeit
from pathlib import Path

import numpy as np
import pandas as pd

from linreg_core import fit
from tests.benchmarks.harness import paired, quiet_page
from tests.browser.app import App

# Notes the page's clock at each input, and after the first frame that shows new coefficients.
_WATCH = """() => {
    for (const kind of ['input', 'click'])
        addEventListener(kind, () => { self.askedAt = performance.now() }, true)
    let shown
    new MutationObserver(() => {
        const text = document.querySelector('table[aria-label=Coefficients]')?.textContent
        if (!text || text === shown) return
        shown = text
        requestAnimationFrame(() => setTimeout(() => { self.shownAt = performance.now() }))
    }).observe(document, { childList: true, characterData: true, subtree: true })
}"""


def _write(path):
    source = np.random.default_rng(7)
    x = source.normal(size=(1000, 10_001))
    y = x[:, :20] @ source.normal(size=20) + source.normal(size=1000)
    header = ",".join([*(f"x{j + 1}" for j in range(x.shape[1])), "y"])
    np.savetxt(path, np.column_stack([x, y]), "%.2f", ",", header=header, comments="")


def _by_hand(path):
    """Theta alone: the columns are taken as they come, and no error is held out."""
    numbers = pd.read_csv(path).to_numpy()
    x, y = numbers[:, :-1], numbers[:, -1]
    z = (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)
    return z.T @ np.linalg.solve(z @ z.T + 50 * np.eye(len(y)), y - y.mean())


def _in_the_page(browser, server, path):
    app = App(quiet_page(browser)).open(server.url + "dist/site/").more_options()
    app.page.evaluate(_WATCH)
    for name, action in (
        ("The file", lambda: app.upload(path)),
        ("Gradient descent, on every feature", lambda: app.method("Gradient descent")),
        ("Ridge, with an automatic lambda", lambda: _ridge(app)),
        ("Another lambda", lambda: app.type("Lambda", 50)),
        ("One tick", lambda: app.tick("x5", checked=False)),
    ):
        action()
        seconds = app.page.evaluate("self.shownAt - self.askedAt") / 1000
        yield f"Wide, to theta: {name}", f"{seconds:.1f} s", "≤ 5 s", ""
    app.page.close()


def _ridge(app):
    app.method("Normal equation").choose("Penalty", "ridge")


def wide(browser, server):
    with tempfile.TemporaryDirectory() as folder:
        _write(path := Path(folder) / "wide.csv")
        yield from _in_the_page(browser, server, path)
        ways = (lambda: fit(path, ridge=50).summary()), (lambda: _by_hand(path))
        runs = [[1000 * timeit.timeit(way, number=1) for way in ways] for _ in range(3)]
    ratio, detail = paired(*zip(*runs, strict=True))
    yield "Wide, file to summary ÷ pandas and NumPy", ratio, "≤ 4", detail
