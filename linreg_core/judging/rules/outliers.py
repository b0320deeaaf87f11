"""Rows that are not sales of such homes: no real price, a rent, or a size or price far out."""

import math
from collections.abc import Iterator

import numpy as np

from ...arrays import Flags, Floats, logs_of, median, ranked
from ..case import Case
from ..reason import Reason
from ..verdicts import SetAside
from .missing_codes import codes_in

_FEWEST_ROWS = 6
# No market has an empty stretch of prices this wide, as a ratio, inside it.
_EMPTY_STRETCH = 12
# In robust standard deviations of the log.
_FAR = 4.5
# A token price is at most the dearest over this.
_TOKEN = 3000


def unreal_prices(case: Case) -> Iterator[SetAside]:
    target = case.target
    name, prices = target.name, np.where(case.rows.usable, target.values, np.nan)
    if not case.is_judged(target) or not (prices > 0).any():
        return
    is_unreal = (prices <= 0) | np.isin(prices, codes_in(prices, times_beyond=5))
    yield SetAside(is_unreal, Reason.of("no_price", target=name))
    prices[is_unreal] = np.nan
    # Other goods have no one scale: a dinghy and a yacht are both boats.
    if np.count_nonzero(prices > 0) < _FEWEST_ROWS or not case.subject.is_about_homes:
        return
    sizes = case.floor_area
    area = np.where(sizes.values > 0, sizes.values, np.nan) if sizes else None
    is_low = _far_below(prices, area)
    rest = np.where(is_low, np.nan, prices)
    is_token = is_low & (prices <= np.nanmax(rest) / _TOKEN)
    yield SetAside(is_token, Reason.of("token", target=name))
    yield SetAside(is_low, Reason.of("far_below", target=name))
    is_high = _beyond_an_empty_stretch(rest, area)
    yield SetAside(is_high, Reason.of("far_above", target=name))
    rest[is_high] = np.nan
    is_wild = _far_above(rest, None if area is None else rest / area)
    yield SetAside(is_wild, Reason.of("wild_price", column=name))


def wild_areas(case: Case) -> Iterator[SetAside]:
    prices = np.where(case.target.values > 0, case.target.values, np.nan)
    for name in case.subject.floor_areas if case.subject.is_about_homes else ():
        if case.is_judged(area := case.table[name]):
            sizes = np.where(case.rows.usable & (area.values > 0), area.values, np.nan)
            is_wild = _far_above(sizes, sizes / prices)
            yield SetAside(is_wild, Reason.of("wild_area", column=name), feature=name)


def _beyond_an_empty_stretch(prices: Floats, area: Floats | None) -> Flags:
    """Several dear rows, too many to look wild, that their size does not account for."""
    middle = median(prices[prices > 0])
    if not (prices > _EMPTY_STRETCH * middle).sum() > 1:
        return np.zeros(len(prices), dtype=bool)
    ordered = np.sort(prices[prices >= middle])
    starts = ordered[1:][ordered[1:] >= _EMPTY_STRETCH * ordered[:-1]]
    is_high: Flags = prices >= starts.min(initial=np.inf)
    return is_high if area is None else is_high & ~(_distances(prices / area)[0] < np.log(5))


def _distances(values: Floats) -> tuple[Floats, float]:
    """The log of each value over the median, and a standard deviation that strays cannot move."""
    logs = logs_of(values)
    if np.isnan(logs).all():
        return logs, np.inf
    logs -= median(logs[~np.isnan(logs)])
    return logs, 1.4826 * median(np.abs(logs[~np.isnan(logs)]))


def _far_below(prices: Floats, area: Floats | None) -> Flags:
    is_low: Flags = prices < _above_an_empty_stretch(prices[prices > 0])
    rest = np.where(is_low, np.nan, prices)
    is_small = rest < median(rest[rest > 0]) / 8
    if not is_small.any():
        return is_low
    distance, deviation = _distances(rest)
    is_far = distance < -max(np.log(50), _FAR * deviation)
    if area is not None:
        by_area, deviation = _distances(rest / area)
        # A tiny price is real for a tiny place; a rent is out of step with its area.
        is_far &= ~(by_area > -np.log(5))
        is_far |= (by_area < -max(np.log(45), _FAR * deviation)) & is_small
    return is_low | is_far


def _above_an_empty_stretch(prices: Floats) -> float:
    """The sales begin above the last such stretch that has a fair share of the rows above it."""
    highest_start = ranked(prices, -max(math.ceil(len(prices) / 3), 4))
    may_be_below = _EMPTY_STRETCH * prices <= highest_start
    ordered = np.append(np.sort(prices[may_be_below]), prices[~may_be_below].min())
    starts = ordered[1:][ordered[1:] >= _EMPTY_STRETCH * ordered[:-1]]
    return float(starts.max(initial=0))


def _far_above(values: Floats, rates: Floats | None) -> Flags:
    """Beyond all the rest, so that it would decide the slope. `rates` is it over its partner."""
    known, none = values[values > 0], np.zeros(len(values), dtype=bool)
    if len(known) < _FEWEST_ROWS:
        return none
    usual_top = ranked(known, -1 - max(len(known) // 20, min(2, len(known) // 6)))
    squares = np.nan_to_num(values / usual_top - median(known) / usual_top) ** 2

    def would_decide(rows: Flags) -> bool:
        return bool(squares[rows].sum() > squares.sum() / 3)

    is_high = values > 3 * usual_top
    if not would_decide(is_high):
        return none
    distance, deviation = _distances(values)
    is_wild: Flags = (values > 10 * usual_top) & (distance > _FAR * deviation)
    if rates is not None:
        # One digit too many shows as a price out of step with the area.
        by_rate, deviation = _distances(rates)
        is_wild |= is_high & (by_rate > max(np.log(7), 6 * deviation))
    return is_wild if would_decide(is_wild) else none
