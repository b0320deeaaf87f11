"""Suggest in the page, beside LightGBM, with every fifth row held out."""

import csv
import time

import lightgbm
import numpy as np

from linreg_core import fit, read_table
from tests import support
from tests.browser.app import App

TARGETS = {"kc_house_data.csv": 8.1, "california_housing.csv": 10.4, "AmesHousing.txt": 5.6}


def boosted(training, held_out):
    """On the log of the price and the same columns, with trees added until they stop helping."""
    table = read_table(training + "\n" + held_out.split("\n", 1)[1])
    choice, count = fit(table).choice, len(read_table(training))
    x = np.column_stack([c.values if c.is_numeric else c.codes for c in choice.features])
    categories = [n for n, column in enumerate(choice.features) if not column.is_numeric]
    sales = lightgbm.Dataset(
        x[:count],
        np.log(choice.target.values[:count]),
        categorical_feature=categories,
        free_raw_data=False,
    )
    options = {"objective": "l2", "learning_rate": 0.03, "verbose": -1, "seed": 1}
    stop = [lightgbm.early_stopping(50, verbose=False)]
    trees = len(
        lightgbm.cv(options, sales, 3000, nfold=3, stratified=False, callbacks=stop)[
            "valid l2-mean"
        ]
    )
    return np.exp(lightgbm.train(options, sales, trees).predict(x[count:]))


def suggested(app, training, held_out):
    def file(text):
        return {"name": "sales.txt", "mimeType": "text/plain", "buffer": text.encode()}

    app.upload(file(training)).view("Value a list")
    started = time.perf_counter()
    app.suggest()
    seconds = time.perf_counter() - started
    saved = app.upload(file(held_out), "Listings file").download("Predictions (CSV)", "Export")
    with saved.path().open(encoding="utf-8-sig", newline="") as text:
        header, *rows = csv.reader(text)
    low = next(n for n, name in enumerate(header) if name.startswith("95% low"))
    cells = [[float(cell or "nan") for cell in row[low - 1 : low + 2]] for row in rows]
    return *np.array(cells).T, seconds


def valuation(browser, server):
    for name, target in TARGETS.items():
        training, held_out = support.every_fifth_held_out(f"housing/{name}")
        prices = fit(read_table(held_out)).design.target.values
        app = App(browser.new_page()).open(server.url + "dist/site/")
        values, low, high, seconds = suggested(app, training, held_out)
        app.page.close()
        ours, theirs = (
            100 * np.median(np.abs(each / prices - 1))
            for each in (values, boosted(training, held_out))
        )
        covered = np.mean((low <= prices) & (prices <= high))
        detail = f"LightGBM {theirs:.1f}%; intervals held {covered:.1%}; Suggest {seconds:.0f} s"
        yield f"Median miss, {name}", f"{ours:.1f}%", f"≤ {target}", detail
