"""A feature's curve over the sales, adjusted for the other features."""

from typing import Literal, TypedDict

import numpy as np

from ..arrays import Floats, Ints
from ..explaining.contrasts import named_ends, trimmed, usual_range
from ..explaining.market import market_by_month, market_words, typical_market
from ..messages import counted
from ..reading import Column, Table
from .plain import MOST_POINTS, Numbers
from .workspace import Workspace

# With more rows than this, the most extreme would squeeze all the others into a corner.
_MOST_UNTRIMMED = 1000
_EXTREMES = 50

# A pair is a number with two values. A market is a date with enough sales for an index, which
# takes the place of the sales.
Kind = Literal["number", "pair", "date", "market", "category"]


class Sale(TypedDict):
    x: float
    y: float
    label: str
    # None for a month of sales.
    line: int | None


class Picture(TypedDict):
    feature: str
    kind: Kind
    # Of a category, in the order of `x`, and the positions of those that its sentence names.
    levels: list[str]
    named: list[int]
    x: Numbers
    y: Floats
    low: Floats
    high: Floats
    sales: list[Sale]
    is_trimmed: bool
    # Of the date of sale among homes: the trend in words.
    market: str


def picture(work: Workspace, name: str, with_outliers: bool) -> Picture | None:
    """The feature's curve, over prices adjusted to a house that is typical in all else."""
    model, design, effects = work.model, work.design, work.model.effects
    feature = next((each for each in design.features if each.name == name), None)
    if not feature or model.estimate.diverged:
        return None
    tail = 0.005 if model.rows_used > _MOST_UNTRIMMED and not with_outliers else 0.0
    some = effects.sample(MOST_POINTS)
    if with_outliers:
        everywhere = feature.places(feature.column, model.rows)
        some = with_extremes(some, everywhere, model.estimate.residuals)
    rows = model.rows[some]
    along = feature.sweep(*usual_range(feature, rows, tail) if tail else ())
    values, margins = effects.curve(feature, along)
    y, low, high = (design.to_target_units(values + each) for each in (0, -margins, margins))
    places = feature.places(feature.column, rows)
    own = effects.parts(model.estimate.problem.x[some])[:, design.blocks.index(feature)]
    adjusted = design.to_target_units(effects.typical_value + own + model.estimate.residuals[some])

    kind: Kind = "category"
    x, levels, named = along.values, [], []
    if feature.column.role == "date":
        kind = "date"
    elif feature.column.is_numeric:
        kind = "pair" if len(x) == 2 else "number"
    else:
        order = np.argsort(values, kind="stable")
        y, low, high, levels = y[order], low[order], high[order], [along.levels[n] for n in order]
        x = np.arange(len(order), dtype=float)
        places = np.argsort(order).astype(float)[places.astype(np.intp)]
        named = [levels.index(along.levels[n]) for n in named_ends(model, feature, values)]
    bottom, top = trimmed(adjusted, tail)
    is_shown = (places >= x[0]) & (places <= x[-1]) & (adjusted >= bottom) & (adjusted <= top)
    sales = labelled_points(
        model.table, design.target, rows[is_shown], places[is_shown], adjusted[is_shown]
    )
    if kind == "date" and (months := market_by_month(effects, feature)):
        kind, base = "market", months[0].price / 100
        y, low, high = y / base, low / base, high / base
        sales = [
            {
                "x": month.date,
                "y": month.price / base,
                "label": f"{feature.column.shown(month.date)[:7]}: {counted(month.sales, 'sale')}",
                "line": None,
            }
            for month in months
        ]
    periods = typical_market(model) if feature.is_sale_date else []
    return {
        "feature": name,
        "kind": kind,
        "levels": levels,
        "named": named,
        "x": x,
        "y": y,
        "low": low,
        "high": high,
        "sales": sales,
        "is_trimmed": tail > 0,
        "market": market_words(periods, "the typical house"),
    }


def labelled_points(table: Table, target: Column, rows: Ints, x: Floats, y: Floats) -> list[Sale]:
    points = zip(x, y, row_labels(table, target, rows), table.lines[rows], strict=True)
    return [
        {"x": across, "y": up, "label": label, "line": line} for across, up, label, line in points
    ]


def row_labels(table: Table, target: Column, rows: Ints) -> list[str]:
    """Each row's line, whatever names it, and its price."""
    naming = table.naming_column
    names = naming.texts(rows) if naming else [""] * len(rows)
    lines, prices = table.lines[rows].tolist(), target.values[rows].tolist()
    return [
        ", ".join(filter(None, [f"Line {line}", name[:60], f"{target.name} {target.shown(price)}"]))
        for line, name, price in zip(lines, names, prices, strict=True)
    ]


def with_extremes(sample: Ints, *measures: Floats) -> Ints:
    """A sample of positions, with those at either end of each measure."""
    is_shown = np.zeros(len(measures[0]), dtype=bool)
    is_shown[sample] = True
    for values in measures:
        order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
        is_shown[order[:_EXTREMES]] = is_shown[order[-_EXTREMES:]] = True
    return np.flatnonzero(is_shown)
