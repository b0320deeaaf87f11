"""Whether a table is about the prices of homes, and which columns are their floor area.

Values are judged only in such a table. Any other is fitted as it stands, as R would.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import correlation, has_more_values_than, logs_of, median, spread
from ..reading import Column, Table, names
from ..reading.cells.units import kind_of
from .target import is_money, looks_like_prices

_SAMPLE_ROWS = 1000
_MOST_COLUMNS = 200


@dataclass(frozen=True, eq=False)
class Homes:
    # The one that follows the price most closely comes first.
    floor_areas: Sequence[Column]

    def is_floor_area(self, column: Column) -> bool:
        return any(area.name == column.name for area in self.floor_areas)


def find_homes(table: Table, target: Column) -> Homes | None:
    is_named = names.price_likeness(target.name) > 0 or is_money(target)
    others = [column for column in table.columns[:_MOST_COLUMNS] if column is not target]
    has_home_words = names.are_about_homes([column.name for column in others])
    has_home_words |= any(kind_of(column.unit) in ("area", "beds", "rooms") for column in others)
    is_headed_or_mixed = table.has_header or any(column.role != "number" for column in others)
    if not (is_named or (is_headed_or_mixed and looks_like_prices(target))):
        return None
    rows = spread(len(table), _SAMPLE_ROWS)
    prices = target.values[rows]
    # Losses and changes go below zero in many ways; codes for "unknown" in one or two.
    if not (prices > 0).any() or has_more_values_than(prices[prices < 0], 2):
        return None
    if not has_home_words and median(prices[prices > 0]) < 10_000:
        return None
    closeness = {
        column: correlation(logs_of(column.values[rows]), logs_of(prices))
        for column in others
        if column.role == "number" and not names.is_money(column.name) and not is_money(column)
    }
    ranked = sorted(closeness, key=lambda column: -closeness[column])
    ranked = [column for column in ranked if not names.says(column.name, "extra")]
    ranked = [column for column in ranked if kind_of(column.unit) in (None, "area")]
    areas = [c for c in ranked if names.is_floor_area(c.name)]
    areas = areas or [c for c in ranked if kind_of(c.unit) == "area"][:1]
    return Homes(areas or [c for c in ranked[:1] if closeness[c] > 0.6 and _may_be_area(c)])


def _may_be_area(column: Column) -> bool:
    """For a name that says nothing: many different sizes, in m² or square feet."""
    values = column.values[column.values > 0]
    is_in_range = 25 <= median(values) <= 6000 and np.ptp(values) > 0.5 * median(values)
    is_mostly_there = len(values) >= 0.6 * len(column.values)
    return bool(is_in_range and is_mostly_there and has_more_values_than(values, 7))
