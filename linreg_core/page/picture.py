"""A feature's curve over the sales, adjusted for the other features."""

from typing import Literal, TypedDict

import numpy as np

from ..arrays import Floats, Ints
from ..fitting.effects import Effects
from ..messages import counted
from ..reading import Column, Table
from ..terms import Feature
from .plain import MOST_POINTS, Numbers
from .workspace import Workspace

# With more rows than this, the most extreme would squeeze all the others into a corner.
_MOST_UNTRIMMED = 1000
_EXTREMES = 50
_FEWEST_A_MONTH = 5


class Sale(TypedDict):
    x: float
    y: float
    label: str
    # None for a month of sales.
    line: int | None


class Picture(TypedDict):
    feature: str
    # A market is a date with enough sales for an index, which takes the place of the sales.
    kind: Literal["number", "date", "market", "category"]
    # Of a category, in the order of `x`.
    levels: list[str]
    x: Numbers
    y: Floats
    low: Floats
    high: Floats
    sales: list[Sale]
    is_trimmed: bool


def picture(work: Workspace, name: str, with_outliers: bool) -> Picture | None:
    """The feature's curve, over prices adjusted to a house that is average in all else."""
    model, design, effects = work.model, work.design, work.effects
    feature = next((each for each in design.features if each.name == name), None)
    if not feature or model.estimate.diverged:
        return None
    tail = 0.005 if model.rows_used > _MOST_UNTRIMMED and not with_outliers else 0.0
    some = effects.sample(MOST_POINTS)
    if with_outliers:
        some = with_extremes(
            some, feature.places(feature.column, model.rows), model.estimate.residuals
        )
    rows = model.rows[some]
    along = feature.sweep(*usual_range(feature, rows, tail) if tail else ())
    values, margins = effects.curve(feature, along)
    y, low, high = (design.to_target_units(values + each) for each in (0, -margins, margins))
    places = feature.places(feature.column, rows)
    own = effects.parts(model.estimate.problem.x[some])[:, design.blocks.index(feature)]
    adjusted = design.to_target_units(effects.average + own + model.estimate.residuals[some])

    kind: Literal["number", "date", "market", "category"] = "category"
    x, levels = along.values, []
    if feature.column.is_numeric:
        kind = "date" if feature.column.role == "date" else "number"
    else:
        order = np.argsort(values, kind="stable")
        y, low, high, levels = y[order], low[order], high[order], [along.levels[n] for n in order]
        x, places = (
            np.arange(len(order), dtype=float),
            np.argsort(order).astype(float)[places.astype(np.intp)],
        )
    bottom, top = _trimmed(adjusted, tail)
    is_shown = (places >= x[0]) & (places <= x[-1]) & (adjusted >= bottom) & (adjusted <= top)
    labels = sale_labels(model.table, design.target, rows[is_shown])
    sales: list[Sale] = [
        {"x": at, "y": price, "label": label, "line": line}
        for at, price, label, line in zip(
            places[is_shown],
            adjusted[is_shown],
            labels,
            model.table.lines[rows[is_shown]],
            strict=True,
        )
    ]
    if kind == "date" and (months := market_by_month(effects, feature)):
        kind, base = "market", months[0]["y"] / 100
        y, low, high = y / base, low / base, high / base
        sales = [{**month, "y": month["y"] / base} for month in months]
    return {
        "feature": name,
        "kind": kind,
        "levels": levels,
        "x": x,
        "y": y,
        "low": low,
        "high": high,
        "sales": sales,
        "is_trimmed": tail > 0,
    }


def market_by_month(effects: Effects, feature: Feature) -> list[Sale]:
    """The mean adjusted price of each month's sales. Empty where they are too few to say."""
    model = effects.model
    dates = feature.column.values[model.rows]
    is_dated = ~np.isnan(dates)
    dates, residuals = dates[is_dated], model.estimate.residuals[is_dated]
    days = np.floor((dates - 1970) * 365.2425 + 1e-4).astype("datetime64[D]")
    months = days.astype("datetime64[M]").astype(np.intp)
    counts = np.bincount(months - months.min())
    full = np.flatnonzero(counts >= _FEWEST_A_MONTH)
    if len(full) < 3 or counts[full].sum() < 0.7 * len(dates):
        return []
    middles, gaps = (
        np.bincount(months - months.min(), each)[full] / counts[full] for each in (dates, residuals)
    )
    trend = effects.values_along(feature, Column(feature.name, "date", values=middles))
    prices = model.design.to_target_units(trend + gaps)
    if not (prices > 0).all():
        return []
    return [
        {
            "x": at,
            "y": price,
            "label": f"{feature.column.shown(at)[:7]}: {counted(count, 'sale')}",
            "line": None,
        }
        for at, price, count in zip(
            middles.tolist(), prices.tolist(), counts[full].tolist(), strict=True
        )
    ]


def sale_labels(table: Table, target: Column, rows: Ints) -> list[str]:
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


def usual_range(feature: Feature, rows: Ints, tail: float) -> tuple[float, float]:
    """Without a share `tail` at each end, unless that would leave one value."""
    if not feature.column.is_numeric:
        return np.nan, np.nan
    low, high = _trimmed(feature.column.values[rows], tail)
    return (low, high) if low < high else (np.nan, np.nan)


def _trimmed(values: Floats, tail: float) -> tuple[float, float]:
    ordered = np.sort(values[np.isfinite(values)])
    if not len(ordered):
        return np.nan, np.nan
    cut = int(tail * len(ordered))
    return float(ordered[cut]), float(ordered[-1 - cut])
