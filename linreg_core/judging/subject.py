"""Whether a table is about prices, whether those are of homes, and what their floor area is.

Values are doubted only in a table of prices. Any other is fitted as it stands, as R would.
"""

import numpy as np

from ..arrays import correlation, evenly_spaced, has_more_values_than, logs_of, median
from ..reading import Column, Table, names
from ..reading.cells.units import kind_of
from ..spec import Subject
from .target import is_money, looks_like_prices

_SAMPLE_ROWS = 1000
_MOST_COLUMNS = 200
# A "value" or an "amount" below this is a price only among words for homes.
_LARGE_AMOUNT = 10_000
# The correlation of the logs that a floor area has with the price, by how much its name says.
_IF_NAMED, _IF_UNNAMED, _TOO_CLOSE = 0.1, 0.5, 0.985
# A typical home, in m² or in square feet.
_USUAL_AREAS = 25, 6000


def find_subject(table: Table, target: Column) -> Subject:
    rows = evenly_spaced(len(table), _SAMPLE_ROWS)
    prices = target.values[rows]
    # Losses and changes go below zero in many ways; codes for "unknown" in one or two.
    if not (prices > 0).any() or has_more_values_than(prices[prices < 0], 2):
        return Subject()
    others = [column for column in table.columns[:_MOST_COLUMNS] if column is not target]
    correlations = {
        column: correlation(logs_of(column.values[rows]), logs_of(prices))
        for column in others
        if column.role == "number" and _may_be_a_size(column)
    }
    named = [c for c in correlations if names.is_floor_area(c.name) or kind_of(c.unit) == "area"]
    has_rooms = any(_counts_rooms(column) for column in others)
    is_of_goods = sum(names.says(column.name, "goods") for column in others) > has_rooms + len(
        named
    )
    has_home_words = bool(named or has_rooms) and not is_of_goods
    is_large = median(prices[prices > 0]) >= _LARGE_AMOUNT
    is_headed_or_mixed = table.has_header or any(column.role != "number" for column in others)
    is_about_prices = (
        is_money(target)
        or names.says(target.name, "price")
        or (names.says(target.name, "worth") and (is_large or has_home_words))
        or (is_headed_or_mixed and looks_like_prices(target))
        # Rents under a name that says nothing.
        or (
            has_rooms
            and not _counts_rooms(target)
            and any(correlations[c] > _IF_UNNAMED for c in named)
        )
    )
    if not is_about_prices or is_of_goods:
        return Subject(is_about_prices)
    areas = _floor_areas(correlations, named)
    places = ("latitude", "place", "postal") if is_large else ("latitude",)
    has_places = any(names.says(column.name, *places) for column in others)
    is_about_homes = has_home_words or has_places or (bool(areas) and is_large)
    return Subject(is_about_prices=True, is_about_homes=is_about_homes, floor_areas=areas)


def _may_be_a_size(column: Column) -> bool:
    is_amount = names.is_money(column.name) or is_money(column)
    return (
        not is_amount
        and not names.says(column.name, "extra")
        and kind_of(column.unit) in (None, "area")
    )


def _counts_rooms(column: Column) -> bool:
    return names.says(column.name, "rooms") or kind_of(column.unit) in ("beds", "rooms", "baths")


def _floor_areas(correlations: dict[Column, float], named: list[Column]) -> tuple[str, ...]:
    ranked = sorted(correlations, key=lambda column: -correlations[column])
    areas = [column for column in ranked if column in named]
    if not areas or correlations[areas[0]] < _IF_NAMED:
        unnamed = (
            c for c in ranked if _IF_UNNAMED < correlations[c] < _TOO_CLOSE and _looks_like_areas(c)
        )
        areas = [found] if (found := next(unnamed, None)) else areas
    return tuple(column.name for column in areas)


def _looks_like_areas(column: Column) -> bool:
    values = column.values[column.values > 0]
    typical = median(values)
    is_in_range = _USUAL_AREAS[0] <= typical <= _USUAL_AREAS[1] and np.ptp(values) > typical / 2
    is_mostly_there = len(values) >= 0.6 * len(column.values)
    return bool(is_in_range and is_mostly_there and has_more_values_than(values, 7))
