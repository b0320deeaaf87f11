"""An asking price or an assessment beside a value, and what their gap means."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import EVERY_ROW, Floats, logs_of, median
from ..explaining.analysis import Analysis
from ..explaining.market import prices_as_of
from ..fitting.listings import Listings
from ..judging.other_prices import assessment, is_whole_price, valuations
from ..messages import Notice, amount, counted, figure, level_words, percent, quoted, rounded
from ..reading import Table, names
from ..reading.cells.columns import read_like
from .valuation import Prediction, Valuation

# A gap this small rounds to nothing.
_SAME = 0.005
_FEWEST_ASSESSED = 3
# A price is probably wrong if it is off by so many median misses, held between these ratios.
_FAR_MISSES, _FAR_RATIOS = 4.5, (2.0, 3.0)
# The reasons for which the judge doubts a row's own figures.
_WILD = ("token", "no_price", "far_below", "far_above", "deciding", "one_deed")


class Compared(NamedTuple):
    name: str
    prices: Floats
    # The share of the value that they should be.
    level: float = 1.0

    def gaps(self, values: Floats) -> Floats:
        return self.level * values / self.prices - 1


def price_columns(model: Analysis, listings: Listings) -> list[str]:
    """The list's columns that could stand beside its values, the likeliest first."""
    written = Table.of_names(list(listings.written))
    target = written.true_name(model.design.target.name)
    known = {written.true_name(column.name) for column in valuations(model.choice)}

    def rank(name: str) -> tuple[bool, ...]:
        is_asking = names.says(name, "asking")
        is_latest = is_asking and not names.says(name, "earlier")
        # The table's own rows are judged by the price that was fitted.
        is_fitted = name == target and listings.own_rows is not None
        is_price = names.says(name, "price")
        return is_fitted, is_latest, is_asking, name == target, is_price, name in known

    features = {written.true_name(column.name) for column in model.design.columns}
    found = [
        name
        for name in list(listings.written)[:300]
        if name in (target, *known) or names.price_likeness(name) or names.says(name, "assessment")
        if name not in features and not names.is_rate(name) and not names.says(name, "date")
    ]
    alike = (name for name in found if _is_like_target(model, _prices(model, listings, name)))
    return sorted(alike, key=rank, reverse=True)


def _is_like_target(model: Analysis, prices: Floats) -> bool:
    """An asking price can stand beside a price less concessions, but not beside a rate."""
    if not len(prices := prices[prices > 0]):
        return False
    known = model.design.target.values[model.rows]
    return is_whole_price(model.choice) or bool(known.min() <= median(prices) <= known.max())


def _prices(model: Analysis, listings: Listings, name: str) -> Floats:
    target = model.design.target
    own = listings.find(target) if target.recipe and name == target.name else None
    values = (own or read_like(target, listings.written[name])).values
    return np.where(values > 0, values, np.nan)


def compared(model: Analysis, listings: Listings) -> Compared | None:
    """The user's choice of column, or else the latest asking price, a price or an assessment."""
    name = model.settings.compare_with
    if name == "" or not model.choice.subject.is_about_homes:
        return None
    if name not in listings.written:
        name = next(iter(price_columns(model, listings)), None)
    if not name:
        return None
    level = model.settings.legal_level if names.says(name, "assessment") else None
    return Compared(name, _prices(model, listings, name), level or 1.0)


def with_price_flags(
    model: Analysis, listings: Listings, valuation: Valuation, other: Compared | None
) -> Valuation:
    """A price that the fit set aside, or that is far beyond its errors, is hardly a bargain."""
    flags = dict(_seen_rows(model, listings))
    flags |= dict(_far_prices(model, other, valuation.value)) | dict(_wild_rows(model, listings))
    notices = list(valuation.notices)
    for row, flag in flags.items():
        notices[row] = [flag, *notices[row]]
    return replace(valuation, notices=notices)


def _seen_rows(model: Analysis, listings: Listings) -> Iterator[tuple[int, Notice]]:
    """The table's own that no fold held out, as when the rows are very few or very many."""
    if listings.own_rows is None:
        return
    seen = np.setdiff1d(model.rows, model.folds.rows) if model.folds else model.rows
    message = "No fit without this row was made, so its value leans to its own price."
    for row in np.flatnonzero(np.isin(listings.own_rows, seen)).tolist():
        yield row, Notice("not_held_out", message, "warning")


def _far_prices(
    model: Analysis, other: Compared | None, values: Floats
) -> Iterator[tuple[int, Notice]]:
    # An assessment may lawfully be any share of the value.
    if not other or names.says(other.name, "assessment") or not (folds := model.folds):
        return
    miss = median(np.abs(np.nan_to_num(logs_of(folds.values / folds.actual), nan=np.inf)))
    far, ratios = np.exp(_FAR_MISSES * miss).clip(*_FAR_RATIOS), other.prices / values
    for row in np.flatnonzero(np.abs(logs_of(ratios)) > np.log(far)).tolist():
        times = f"{figure(rounded(ratios[row], 2))} times"
        size = times if ratios[row] > 1 else f"only {figure(rounded(100 * ratios[row], 2))}% of"
        message = f"{quoted(other.name)} is {size} the estimate, so one of them is probably wrong."
        yield row, Notice("far_price", message, "warning")


def _wild_rows(model: Analysis, listings: Listings) -> Iterator[tuple[int, Notice]]:
    if listings.own_rows is None:
        return
    for exclusion in (each for each in model.choice.rows.exclusions if each.code in _WILD):
        notice = Notice("wild_row", f"The fit set this row aside: {exclusion.title}.", "warning")
        for row in np.flatnonzero(np.isin(listings.own_rows, exclusion.rows)).tolist():
            yield row, notice


def gap_words(price: float, value: float, noun: str) -> str:
    """As in "is 10% less than the estimate"."""
    if abs(gap := price / value - 1) < _SAME:
        return f"is the same as {noun}"
    return f"is {percent(abs(gap))} {'more' if gap > 0 else 'less'} than {noun}"


def miss_words(price: float, prediction: Prediction, usual_miss: float | None, level: float) -> str:
    """What the model's errors make of a gap, as in ", which is within the usual miss"."""
    value, low, high = prediction["value"], prediction["low"], prediction["high"]
    if not value or abs(price / value - 1) < _SAME:
        return ""
    if usual_miss is not None and abs(value / price - 1) <= usual_miss:
        return ", which is within the usual miss"
    if low is None or high is None or np.isnan(low):
        return ""
    if not low <= price <= high:
        return f", which is outside the {level_words(level)} range"
    beyond = "" if usual_miss is None else "more than the usual miss, but "
    return f", which is {beyond}inside the {level_words(level)} range"


def assessment_words(
    model: Analysis, house: Listings, assessed: float, value: float, usual_miss: float | None
) -> str:
    """How an assessment stands to those of the sales. Empty if the file has none."""
    if not (column := assessment(model.choice)):
        return ""
    prices, when = model.design.target.values, ""
    if sold := model.design.sale_date:
        [date] = sold.stored(house.by_name[sold.name], EVERY_ROW)
        prices, when = prices_as_of(model.effects, sold, date), " as of this date"
    ratios = (column.values / prices)[model.rows]
    if len(ratios := ratios[ratios > 0]) < _FEWEST_ASSESSED:
        return ""
    level = median(ratios)
    gap, sales = assessed / value / level - 1, f"your {counted(len(ratios), 'sale')}"
    usual = (
        f"Among {sales}, {quoted(column.name)} is typically {percent(level)} of the price{when}, "
        f"which here would be {amount(rounded(level * value, 3), model.currency)}."
    )
    # The middle half of the sales.
    low, high = np.sort(ratios)[[len(ratios) // 4, -1 - len(ratios) // 4]]
    if low <= assessed / value <= high or abs(gap) < _SAME:
        return f"As an assessment, it is in line with the neighbours'. {usual}"
    side = "higher" if gap > 0 else "lower"
    is_unsure = usual_miss is not None and abs(gap) <= usual_miss
    doubt = ", though the estimate often misses by as much" if is_unsure else ""
    stands = f"{percent(abs(gap))} {side} than the neighbours' for a house of this value"
    return f"As an assessment, it is {stands}{doubt}. {usual}"
