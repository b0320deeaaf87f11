"""The market's course in time: an index by month, and each sale moved to one date."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..fitting.effects import Effects
from ..reading import Column
from ..terms import Feature

_FEWEST_A_MONTH, _FEWEST_MONTHS = 5, 3
# The share of the sales that must lie in months with enough of them.
_LEAST_COVERED = 0.7
_DAYS_AT_ONCE = 1000


class Month(NamedTuple):
    # Both are means of its sales, the price as of a house that is typical in all else.
    date: float
    price: float
    sales: int


def market_by_month(effects: Effects, feature: Feature) -> list[Month]:
    """Empty where the sales are too few to say."""
    model = effects.model
    dates = feature.column.values[model.rows]
    is_dated = ~np.isnan(dates)
    dates, residuals = dates[is_dated], model.estimate.residuals[is_dated]
    days = np.floor((dates - 1970) * 365.2425 + 1e-4).astype("datetime64[D]")
    months = days.astype("datetime64[M]").astype(np.intp)
    counts = np.bincount(months - months.min())
    full = np.flatnonzero(counts >= _FEWEST_A_MONTH)
    if len(full) < _FEWEST_MONTHS or counts[full].sum() < _LEAST_COVERED * len(dates):
        return []
    middles, gaps = (
        np.bincount(months - months.min(), each)[full] / counts[full] for each in (dates, residuals)
    )
    prices = model.design.to_target_units(_trend(effects, feature, middles) + gaps)
    if not (prices > 0).all():
        return []
    return list(map(Month, middles.tolist(), prices.tolist(), counts[full].tolist()))


def prices_as_of(effects: Effects, sold: Feature, date: float) -> Floats:
    """Each price of the table, moved by the market's trend from its own date to this one."""
    design, dates = effects.model.design, sold.column.values
    days = np.sort(dates[~np.isnan(dates)])
    days = days[np.diff(days, prepend=-np.inf) > 0]
    parts = np.array_split(days, len(days) // _DAYS_AT_ONCE + 1)
    trend = np.concatenate([_trend(effects, sold, some) for some in parts])
    steps = _trend(effects, sold, np.array([date]))[0] - np.interp(dates, days, trend)
    return design.to_target_units(design.on_model_scale(design.target.values) + steps)


def _trend(effects: Effects, feature: Feature, dates: Floats) -> Floats:
    return effects.values_along(feature, Column(feature.name, "date", values=dates))
