"""The ratio study in Diagnostics."""

from typing import TypedDict

import numpy as np

from ..arrays import Floats
from ..messages import amount, rounded
from ..reading import Column
from ..statistics.ratios import RatioStudy, ratio_study
from .workspace import Workspace

_MOST_GROUPS = 100


class RatioGroup(RatioStudy):
    name: str


class Ratios(TypedDict):
    # True for the list's rows with their own prices, false for the held-out training rows.
    is_of_list: bool
    categories: list[str]
    overall: RatioStudy
    groups: list[RatioGroup]


def ratios(work: Workspace, by: str | None) -> Ratios | None:
    """By a category, or with none by price decile."""
    model = work.model
    if not (held_out := work.held_out):
        return None
    values, prices = held_out.values, held_out.actual
    categories = [column for column in model.table.columns if column.role == "category"]
    if held_out.by == "list":
        categories = [found for column in categories if (found := work.listings.find(column))]
    groupings = {c.name: c.take(held_out.rows, with_text=False) for c in categories}
    if not (overall := ratio_study(values, prices)) or (prices < 0).any():
        return None
    grouping = groupings.get(by or "") or _deciles(prices, model.currency)
    counts = np.bincount(grouping.codes[grouping.codes >= 0], minlength=len(grouping.levels))
    shown = np.argsort(-counts, kind="stable")[:_MOST_GROUPS].tolist()
    groups: list[RatioGroup] = []
    is_by_price = by not in groupings
    for code in sorted(shown) if is_by_price else sorted(shown, key=grouping.levels.__getitem__):
        is_in = grouping.codes == code
        if study := ratio_study(values[is_in], prices[is_in]):
            # Among sales of nearly one price, PRB measures only the scatter of the values.
            prb = None if is_by_price else study["prb"]
            groups.append({**study, "prb": prb, "name": grouping.levels[code]})
    return {
        "is_of_list": held_out.by == "list",
        "categories": list(groupings),
        "overall": overall,
        "groups": groups,
    }


def _deciles(prices: Floats, currency: str) -> Column:
    """Fewer than ten groups where each would have under five sales."""
    priced = np.flatnonzero(prices > 0)
    parts = np.array_split(
        priced[np.argsort(prices[priced], kind="stable")], min(10, len(priced) // 5) or 1
    )
    codes, levels = np.full(len(prices), -1), []
    for code, rows in enumerate(parts):
        codes[rows] = code
        low, high = (amount(rounded(price, 3), currency) for price in prices[rows[[0, -1]]])
        levels.append(f"{low} to {high}")
    return Column("decile", "category", levels=levels, codes=codes)
