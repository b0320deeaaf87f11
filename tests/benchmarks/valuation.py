"""Suggest in the page, beside a tuned LightGBM, with every fifth row held out."""

import csv

import lightgbm
import numpy as np

from linreg_core import fit, read_table
from linreg_core.api.model import analysis_of
from tests import support
from tests.browser.app import App

TARGETS = {"kc_house_data.csv": 11.0, "california_housing.csv": 13.7, "AmesHousing.txt": 7.2}
# Suggest may use Huber's loss, so its rival does too.
LOSS = {"objective": "huber", "alpha": 0.1, "metric": "l1"}
COMMON = LOSS | {"learning_rate": 0.05, "verbose": -1, "seed": 1, "num_threads": 1}
SETTINGS = [
    {"num_leaves": 8, "min_data_in_leaf": 10, "feature_fraction": 0.3},
    {"num_leaves": 31, "min_data_in_leaf": 20, "feature_fraction": 0.5},
    {"num_leaves": 127, "min_data_in_leaf": 20, "feature_fraction": 0.7},
]


def rotated(location):
    """Trees cut along the axes only, so they are given more axes."""
    east, north = location.of_sales.T
    return [east * np.cos(a) + north * np.sin(a) for a in np.radians([30, 60, 120, 150])]


def boosted(training, held_out):
    """On the log of the price, with the setting and the number of trees cross-validated."""
    table = read_table(training + "\n" + held_out.split("\n", 1)[1])
    choice, count = analysis_of(fit(table)).choice, len(read_table(training))
    columns = [c.values if c.is_numeric else c.codes for c in choice.features]
    x = np.column_stack(columns + (rotated(choice.data.location) if choice.data.location else []))
    categories = [n for n, column in enumerate(choice.features) if not column.is_numeric]

    def sales():
        y = np.log(choice.target.values[:count])
        return lightgbm.Dataset(x[:count], y, categorical_feature=categories, free_raw_data=False)

    def errors(options):
        stop = [lightgbm.early_stopping(50, verbose=False)]
        found = lightgbm.cv(options, sales(), 3000, nfold=3, stratified=False, callbacks=stop)
        return found["valid l1-mean"]

    tried = [(errors(COMMON | setting), COMMON | setting) for setting in SETTINGS]
    by_tree, options = min(tried, key=lambda each: each[0][-1])
    return np.exp(lightgbm.train(options, sales(), len(by_tree)).predict(x[count:]))


def suggested(app, training, held_out):
    """Values, lows and highs."""

    def file(text):
        return {"name": "sales.txt", "mimeType": "text/plain", "buffer": text.encode()}

    app.upload(file(training)).view("Value a list").suggest()
    saved = app.upload(file(held_out), "Listings file").download("Predictions (CSV)", "Export")
    with saved.path().open(encoding="utf-8-sig", newline="") as text:
        header, *rows = csv.reader(text)
    low = next(n for n, name in enumerate(header) if name.startswith("95% low"))
    cells = [[float(cell or "nan") for cell in row[low - 1 : low + 2]] for row in rows]
    return np.array(cells).T


def valuation(browser, server):
    for name, target in TARGETS.items():
        training, held_out = support.every_fifth_held_out(f"housing/{name}")
        prices = analysis_of(fit(read_table(held_out))).design.target.values
        app = App(browser.new_page()).open(server.url + "dist/site/")
        values, low, high = suggested(app, training, held_out)
        app.page.close()
        ours, theirs = (
            100 * np.mean(np.abs(each / prices - 1))
            for each in (values, boosted(training, held_out))
        )
        yield f"Mean miss, {name}", f"{ours:.2f}%", f"≤ {target}", f"LightGBM {theirs:.2f}%"
        held = ((low <= prices) & (prices <= high))[np.argsort(values)]
        worst = min(fifth.mean() for fifth in np.array_split(held, 5))
        yield (
            "  Ranges held, worst fifth of value",
            f"{worst:.1%}",
            "≈ 95",
            f"{held.mean():.1%} in all",
        )
