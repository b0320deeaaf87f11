"""The market's course in time: an index by month, its rates, and each sale moved to one date."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..fitting.effects import Effects
from ..fitting.listings import Listings
from ..messages import figure, rounded
from ..reading import Column
from ..terms import Feature
from .analysis import Analysis
from .typical import as_listing

_FEWEST_A_MONTH, _FEWEST_MONTHS = 5, 3
# The share of the sales that must lie in months with enough of them.
_LEAST_COVERED = 0.7
_DAYS_AT_ONCE = 1000
# Two periods are one if prices moved the same way, at rates this close, a month.
_ALIKE = 0.004
# A period that lasts under so many years, and moves prices by less than this, joins the next.
_LONG, _LEAST_MOVE = 0.25, 0.005
# Up to this rate a month, prices have hardly moved.
_STEADY = 0.0005


class Month(NamedTuple):
    # Both are means of its sales, the price as of a house that is typical in all else.
    date: float
    price: float
    sales: int


class Period(NamedTuple):
    start: str
    end: str
    # Shares a month: the rate, and the ends of its confidence interval, or NaN.
    rate: float
    low: float
    high: float

    @property
    def may_be_zero(self) -> bool:
        return self.low < 0 < self.high


def market_periods(model: Analysis, house: Listings) -> list[Period]:
    """How this house's value moved over the time of the sales. Empty without a market."""
    sold, covariance = model.design.sale_date, model.estimate.covariance
    is_market = model.data.subject.is_about_homes and not model.data.subject.is_in_logs
    if not sold or not is_market or model.estimate.diverged:
        return []
    dates = np.array(sold.corners)
    copies = house.take(np.zeros(len(dates), np.intp), with_text=False).by_name
    x = model.design.matrix({**copies, sold.name: Column(sold.name, "date", values=dates)})
    levels = model.estimate.apply(x)
    if len(dates) < 2 or not (model.design.to_target_units(levels) > 0).all():
        return []

    def rate(start: int, end: int, error: float = 0.0) -> float:
        before, after = model.design.to_target_units(levels[[start, end]] + [0, error])
        return float(max(after / before, 0) ** (1 / (12 * (dates[end] - dates[start]))) - 1)

    bends = [0]
    for at in range(1, len(dates) - 1):
        before, after = rate(bends[-1], at), rate(at, at + 1)
        has_moved = abs(before) * 12 * (dates[at] - dates[bends[-1]]) > _LEAST_MOVE
        is_long = dates[at] - dates[bends[-1]] > _LONG
        if (has_moved or is_long) and (before * after <= 0 or abs(after - before) > _ALIKE):
            bends.append(at)
    periods = []
    for start, end in pairwise([*bends, len(dates) - 1]):
        se = covariance.contrast_se(x[end] - x[start]) if covariance else np.nan
        margin = covariance.critical * se if covariance else np.nan
        first, last = map(sold.column.shown, dates[[start, end]].tolist())
        periods.append(Period(first, last, *(rate(start, end, e) for e in (0, -margin, margin))))
    return periods


def typical_market(model: Analysis) -> list[Period]:
    return market_periods(model, as_listing(model, model.typical))


def monthly(rate: float) -> str:
    return f"{'+' if rate > 0 else ''}{_per_cent(rate)}"


def _per_cent(rate: float) -> str:
    return f"{figure(rounded(100 * rate, 2))}%"


def _move_words(rate: float) -> str:
    if abs(rate) <= _STEADY:
        return "hardly moved"
    return f"{'rose' if rate > 0 else 'fell'} {_per_cent(abs(rate))} a month"


def market_words(periods: list[Period], whose: str) -> str:
    """As in "rose 0.4% a month from 2024-01-03 to 2024-09-01, then fell 0.2% a month to …"."""
    if not periods:
        return ""
    first, *later = periods
    parts = [f"{_move_words(first.rate)} from {first.start} to {first.end}"]
    parts += [f"{_move_words(period.rate)} to {period.end}" for period in later]
    has_moved = any(abs(period.rate) > _STEADY for period in periods)
    is_unsure = has_moved and all(period.may_be_zero for period in periods)
    doubt = " That cannot be told from no change." if is_unsure else ""
    return f"By the model, the value of {whose} {', then '.join(parts)}.{doubt}"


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
