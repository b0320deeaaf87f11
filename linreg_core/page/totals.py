"""A list's values, added up by group."""

from typing import TypedDict

import numpy as np

from ..arrays import Flags
from ..reading.cells.levels import levels_of
from .listing import list_table
from .searching import groups_of
from .workspace import Workspace

_MOST_GROUPS = 300
_IMPOSSIBLE = ("far_from_sales", "not_positive")


class Total(TypedDict):
    name: str
    # Of the rows that have a value.
    count: int
    value: float
    # Of the other price, and the values over it less one, in the rows that have both.
    compared: float | None
    gap: float | None
    lacking: int


class Totals(TypedDict):
    # All the rows come first.
    groups: list[Total]
    by: str
    categories: list[str]
    # Rows whose value is far from every sale's, and is in no sum.
    left_out: int


def list_totals(work: Workspace, by: str | None) -> Totals:
    """With no `by`, by the model's place. An empty one gives no groups."""
    table, values, other = list_table(work), work.valuation.value, work.compared
    prices = other.prices if other else np.full(len(table), np.nan)
    level = other.level if other else 1.0
    # One impossible value would swamp any sum.
    is_wild = np.array([any(n.code in _IMPOSSIBLE for n in own) for own in work.valuation.notices])
    values = np.where(is_wild, np.nan, values)
    coded = {table.true_name(c.name) for c in work.design.columns if c.role == "category"}
    categories = [c.name for c in table.columns if c.role == "category" or c.name in coded]
    places = (table.true_name(place.name) for place in work.design.places)
    by = next(filter(None, places), "") if by is None else by

    def total(name: str, is_in: Flags) -> Total:
        is_valued = is_in & np.isfinite(values)
        has_both = is_valued & ~np.isnan(prices)
        compared = float(prices[has_both].sum()) or np.nan
        return {
            "name": name,
            "count": int(is_valued.sum()),
            "value": float(values[is_valued].sum()),
            "compared": compared,
            "gap": level * float(values[has_both].sum()) / compared - 1,
            "lacking": int((is_valued & ~has_both).sum()) if other else 0,
        }

    members = groups_of(levels_of(table[by], len(table)), _MOST_GROUPS) if by in categories else {}
    groups = [total("All", np.ones(len(table), dtype=bool))]
    groups += [total(name, is_in) for name, is_in in members.items()]
    return {
        "groups": [groups[0], *(group for group in groups[1:] if group["count"])],
        "by": by if members else "",
        "categories": categories,
        "left_out": int(is_wild.sum()),
    }
