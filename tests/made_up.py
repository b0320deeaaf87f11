"""Made-up houses with a known answer. Needs only NumPy, so it loads in WebAssembly too."""

import json
import math
import random
from pathlib import Path

import numpy as np
import pytest

from linreg_core import LinregError, Table, fit, read_table
from linreg_core.api.model import analysis_of
from linreg_core.page.bridge import Session
from linreg_core.pipeline import Pipeline
from linreg_core.settings import DEFAULTS

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text("utf-8"))
THETA = pytest.approx(EXPECTED["theta"], rel=1e-9)
CLEAN = (INPUTS / "clean.csv").read_text("utf-8")
HOUSES = [tuple(map(int, line.split(","))) for line in CLEAN.splitlines()[1:]]
LISTED = {"start": 0, "count": 50, "sort": None, "is_descending": False}
LOOKING = {"sort": "line", "is_descending": False, "search": "", "group": None, "first_column": 0}


def written(header, row):
    """The 14 houses as text. `row(area, beds, price, index)` writes one line."""
    lines = [row(*house, index) for index, house in enumerate(HOUSES)]
    return "\n".join([header, *lines] if header else lines) + "\n"


def analysed(*data, **settings):
    """As `fit`, but with the model's parts in reach."""
    return analysis_of(fit(*data, **settings))


def fitted(source, **settings):
    return analysed(read_table(source, **settings), **settings)


def suggest(table, settings=DEFAULTS, listings=None):
    return Pipeline(table, settings).suggestion(listings)


def to_keep(*models):
    """Each is some settings."""
    return [{"settings": settings} for settings in models]


def refusal(source, **settings):
    with pytest.raises(LinregError) as caught:
        fitted(source, **settings)
    return caught.value.notice


def notice(model, code):
    return next(found for found in model.notices if found.code == code)


def normal_numbers(seed, *shape):
    source = random.Random(seed)
    return np.array([source.gauss(0, 1) for _ in range(int(np.prod(shape)))]).reshape(shape)


def as_table(x, y):
    return Table.from_numbers({f"x{j + 1}": x[:, j] for j in range(x.shape[1])} | {"y": y})


def least_squares(x, y):
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), x]), y, rcond=None)[0]


def sales(count=300, seed=1):
    """Prices that grow by proportion, with a district, as CSV."""
    source = random.Random(seed)
    lines = ["id,area,beds,district,price"]
    for index in range(count):
        area, beds = source.randint(600, 3600), source.randint(1, 5)
        district = source.choice(["North", "North", "South", "Quay"])
        premium = {"North": 0, "South": -0.4, "Quay": 0.6}[district]
        price = round(40_000 * np.exp(area / 1100 + premium + source.gauss(0, 0.1)))
        lines.append(f"A{index},{area},{beds},{district},{price}")
    return "\n".join(lines)


AREAS = [800 + 137 * n % 2300 for n in range(60)]
PRICES = [round(60_000 + 150 * area + 20_000 * math.sin(7 * n), -2) for n, area in enumerate(AREAS)]


def sixty_sales(**columns):
    """Of AREAS and PRICES, with any other columns between them."""
    columns = {"sqft": AREAS, **columns, "price": PRICES}
    rows = zip(*columns.values(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in (columns, *rows))


def located_sales(count=500):
    """150 a square foot and 10,000 a bedroom, and up to 200,000 more on a hill."""
    random = np.random.default_rng(5)
    rows = ["ref,sold,sqft,beds,latitude,longitude,price"]
    for n in range(count):
        sqft, beds = random.integers(900, 3000), random.integers(1, 6)
        north, east = random.uniform(-0.1, 0.1, 2)
        hill = 200_000 * np.exp(-(north**2 + east**2) / 0.05**2)
        price = 150 * sqft + 10_000 * beds + hill + random.normal(0, 8000)
        place = f"{47.55 + north:.4f},{-122.25 + east:.4f}"
        rows.append(f"S{n},2025-{n % 12 + 1:02}-15,{sqft},{beds},{place},{price:.0f}")
    return "\n".join(rows)


def session(data=CLEAN, listings="", **settings):
    opened = Session()
    opened.load("data", data)
    opened.load("list", listings)

    def call(method, **arguments):
        request = json.dumps(arguments | {"settings": settings})
        reply = json.loads(opened.call(method, request, lambda *_: None))
        return reply.get("value", reply)

    return call


# The course's first assignment, done right.
SOLUTION = """import numpy as np
def cost(X, y, theta):
    return np.sum((X @ theta - y) ** 2) / (2 * len(y))
def gradient(X, y, theta):
    return X.T @ (X @ theta - y) / len(y)
def gradient_descent(X, y, theta, alpha, iterations):
    history = []
    for _ in range(iterations):
        theta = theta - alpha * gradient(X, y, theta)
        history.append(cost(X, y, theta))
    return theta, history
def scale(X):
    mean, sd = X.mean(axis=0), X.std(axis=0)
    return (X - mean) / sd, mean, sd
def normal_equation(X, y):
    return np.linalg.inv(X.T @ X) @ X.T @ y
"""
