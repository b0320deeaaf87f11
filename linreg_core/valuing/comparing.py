"""An asking price or an assessment beside a value, and what their gap means."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, median
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings
from ..judging.other_prices import assessment, is_whole_price, valuations
from ..messages import amount, counted, level_words, percent, quoted, rounded
from ..reading import Table, names
from ..reading.cells.columns import read_like
from .valuation import Prediction

# A gap this small rounds to nothing.
_SAME = 0.005
_FEWEST_ASSESSED = 3


class Compared(NamedTuple):
    name: str
    prices: Floats


def price_columns(model: Analysis, listings: Listings) -> list[str]:
    """The list's columns that could stand beside its values, the likeliest first."""
    written = Table.of_names(list(listings.written))
    target = written.true_name(model.design.target.name)
    known = {written.true_name(column.name) for column in valuations(model.choice)}

    def rank(name: str) -> tuple[bool, ...]:
        is_asking = names.says(name, "asking")
        is_latest = is_asking and not names.says(name, "earlier")
        return is_latest, is_asking, name == target, names.says(name, "price"), name in known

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
    return Compared(name, _prices(model, listings, name)) if name else None


def gap_words(
    price: float, prediction: Prediction, usual_miss: float | None, is_asked: bool, level: float
) -> str:
    """As in "asks 10% less than the estimate, which is within the usual miss"."""
    value, low, high = prediction["value"], prediction["low"], prediction["high"]
    if value is None or not (value > 0 and price > 0):
        return ""
    gap, verb = price / value - 1, "asks" if is_asked else "is"
    if abs(gap) < _SAME:
        return f"{verb} the same as the estimate"
    words = f"{verb} {percent(abs(gap))} {'more' if gap > 0 else 'less'} than the estimate"
    if usual_miss is not None and abs(value / price - 1) <= usual_miss:
        return f"{words}, which is within the usual miss"
    if low is None or high is None or np.isnan(low):
        return words
    if not low <= price <= high:
        return f"{words}, which is outside the {level_words(level)} range"
    beyond = "" if usual_miss is None else "more than the usual miss, but "
    return f"{words}, which is {beyond}inside the {level_words(level)} range"


def assessment_words(model: Analysis, value: float) -> str:
    """How the sales' assessments stand to their prices. Empty if the file has none."""
    if not (column := assessment(model.choice)) or not value > 0:
        return ""
    ratios = column.values[model.rows] / model.design.target.values[model.rows]
    if len(ratios := ratios[ratios > 0]) < _FEWEST_ASSESSED:
        return ""
    level = median(ratios)
    return (
        f"Among your {counted(len(ratios), 'sale')}, {quoted(column.name)} is typically "
        f"{percent(level)} of the price. At that level this house would be assessed at "
        f"{amount(rounded(level * value, 3), model.currency)}."
    )
