"""The ratio study: of the model on held-out sales, or of an assessment that the file has."""

import math
from typing import Literal, NamedTuple, TypedDict

import numpy as np

from ..arrays import Floats
from ..explaining.accuracy import held_out_words
from ..explaining.paper import as_html, as_tabbed
from ..judging.other_prices import are_asking_prices, valuations
from ..judging.sold import sold_in
from ..messages import amount, counted, figure, level_words, listed, rounded, written
from ..reading import Column
from ..statistics.ratios import IAAO_LEVEL, RatioStudy, banded_study, ratio_study
from .searching import groups_of, in_order
from .workspace import Workspace

Measure = Literal["median_ratio", "cod", "prd", "prb"]
# Each one's name and decimals.
_MEASURES: dict[Measure, tuple[str, int]] = {
    "median_ratio": ("Median ratio", 3),
    "cod": ("COD", 1),
    "prd": ("PRD", 3),
    "prb": ("PRB", 3),
}
_Ranges = dict[Measure, tuple[float, float]]
_EDITION = "The ranges are those for homes in the IAAO's Standard on Ratio Studies of 2013."
_MOST_GROUPS = 100


class RatioCell(TypedDict):
    value: float | None
    text: str
    interval: str
    # Its whole interval lies outside the IAAO's range.
    is_flagged: bool


class RatioGroup(TypedDict):
    name: str
    count: int
    cells: list[RatioCell]


class Ratios(TypedDict):
    # Which sales it is of, which it is not, and what it is held to.
    note: str
    # Of the intervals.
    level: float
    measures: list[str]
    ranges: list[str]
    # All the sales come first. Empty where there can be no study.
    groups: list[RatioGroup]
    categories: list[str]
    assessments: list[str]
    html: str
    text: str


class _Sales(NamedTuple):
    values: Floats
    prices: Floats
    categories: list[Column]
    note: str
    # The share of the price that a value should be.
    legal_level: float = 1.0


def ratios(
    work: Workspace, by: str | None, of: str | None, sort: int = 0, is_descending: bool = False
) -> Ratios:
    """Grouped by a category or else by value, and of an assessment or else of the model.

    `sort` is a column of the table: the groups, their counts, and then each measure.
    """
    assessments = [column.name for column in valuations(work.choice)]
    sales = _of_assessment(work, of) if of and of in assessments else _of_model(work)
    groupings = {column.name: column for column in sales.categories}
    level = work.settings.level or IAAO_LEVEL
    groups = _groups(sales, groupings.get(by or ""), work.model.currency, level)
    groups[1:] = _sorted(groups[1:], sort, is_descending)
    note = f"{sales.note} {_EDITION}" if groups else sales.note
    measures = [name for name, _ in _MEASURES.values()]
    ranges = [f"{figure(low)} to {figure(high)}" for low, high in _ranges(sales).values()]
    interval = f"{level_words(level)} interval"
    lines = [["Group", "Sales", *(text for name in measures for text in (name, interval))]]
    lines.append(["IAAO's range", "", *(text for each in ranges for text in (each, ""))])
    for group in groups:
        cells = (text for cell in group["cells"] for text in (cell["text"], cell["interval"]))
        lines.append([group["name"], str(group["count"]), *cells])
    lines = [[text.replace("−", "-") for text in line] for line in lines]
    return {
        "note": note,
        "level": level,
        "measures": measures,
        "ranges": ranges,
        "groups": groups,
        "categories": list(groupings),
        "assessments": assessments,
        "html": as_html(lines, note),
        "text": as_tabbed([*lines, [note]]),
    }


def _ranges(sales: _Sales) -> _Ranges:
    """The IAAO's for homes. The median ratio is to be within 10% of the legal level."""
    return {
        "median_ratio": (0.9 * sales.legal_level, 1.1 * sales.legal_level),
        "cod": (5, 15),
        "prd": (0.98, 1.03),
        "prb": (-0.05, 0.05),
    }


def _none(note: str) -> _Sales:
    return _Sales(np.empty(0), np.empty(0), [], note)


def _categories(work: Workspace) -> list[Column]:
    return [column for column in work.choice.table.columns if column.role == "category"]


def _of_model(work: Workspace) -> _Sales:
    if are_asking_prices(work.choice):
        return _none("These are asking prices. A ratio study needs prices that were paid.")
    if not (held_out := work.held_out):
        return _none("There are too few sales to hold any out.")
    categories, left_out = _categories(work), _set_aside(work)
    if held_out.by == "list" and (sold := sold_in(work.listings, work.choice, work.settings)):
        categories = [found for column in categories if (found := work.listings.find(column))]
        left_out = {**sold.left_out, "no value": len(sold.rows) - len(held_out.rows)}
    elif held_out.by == "folds":
        left_out["no held-out value"] = work.model.rows_used - len(held_out.rows)
    note = f"The model's values for {held_out_words(held_out)}, each as of its own sale."
    categories = [column.take(held_out.rows, with_text=False) for column in categories]
    return _Sales(held_out.values, held_out.actual, categories, note + _words(left_out))


def _of_assessment(work: Workspace, name: str) -> _Sales:
    if are_asking_prices(work.choice):
        return _of_model(work)
    column, used = work.choice.table[name], work.model.rows
    rows = used[column.values[used] > 0]
    left_out = {**_set_aside(work), f"no {name}": len(used) - len(rows)}
    legal_level = work.settings.legal_level or 1.0
    note = (
        f"{name} against the price, with no adjustment for time. The legal level is taken to be "
        f"{level_words(legal_level)} of market value.{_words(left_out)}"
    )
    categories = [each.take(rows, with_text=False) for each in _categories(work)]
    return _Sales(
        column.values[rows], work.design.target.values[rows], categories, note, legal_level
    )


def _set_aside(work: Workspace) -> dict[str, int]:
    return {exclusion.title: len(exclusion.rows) for exclusion in work.choice.rows.exclusions}


def _words(left_out: dict[str, int]) -> str:
    parts = [f"{counted(count, 'row')} ({reason})" for reason, count in left_out.items() if count]
    return f" Not in the study: {listed(parts, 12)}." if parts else " No row is left out."


def _groups(
    sales: _Sales, grouping: Column | None, currency: str, level: float
) -> list[RatioGroup]:
    if (sales.prices < 0).any() or not (overall := banded_study(sales.values, sales.prices, level)):
        return []
    ranges = _ranges(sales)
    groups = [_group("All", overall, ranges)]
    if not grouping:
        for band in overall["bands"] if len(overall["bands"]) > 1 else ():
            low, high = (amount(rounded(end, 3), currency) for end in (band["low"], band["high"]))
            groups.append(_group(f"{low} to {high}", band, ranges, is_narrow=True))
        return groups
    for name, is_in in groups_of(grouping, _MOST_GROUPS).items():
        if study := ratio_study(sales.values[is_in], sales.prices[is_in], level):
            groups.append(_group(name, study, ranges))
    return groups


def _sorted(groups: list[RatioGroup], column: int, is_descending: bool) -> list[RatioGroup]:
    """They come in the order of the first column."""
    keys = np.empty(len(groups))
    for position, group in enumerate(groups):
        figures = [position, group["count"], *(cell["value"] for cell in group["cells"])]
        keys[position] = figures[column]
    return [groups[each] for each in in_order(np.arange(len(groups)), keys, is_descending)]


def _group(name: str, study: RatioStudy, ranges: _Ranges, is_narrow: bool = False) -> RatioGroup:
    """Among sales of nearly one worth, PRD and PRB measure only the scatter."""
    cells = [_cell(study, key, ranges, is_narrow and key in ("prd", "prb")) for key in _MEASURES]
    return {"name": name, "count": study["count"], "cells": cells}


def _cell(study: RatioStudy, measure: Measure, ranges: _Ranges, is_blank: bool) -> RatioCell:
    (_, decimals), (least, most), value = _MEASURES[measure], ranges[measure], study[measure]
    if is_blank or value is None or not math.isfinite(value):
        return {"value": None, "text": "–", "interval": "", "is_flagged": False}
    low, high = study["intervals"][measure]
    text, *ends = (written(each, f".{decimals}f") for each in (value, low, high))
    interval = " to ".join(ends) if math.isfinite(low) else ""
    return {
        "value": value,
        "text": text,
        "interval": interval,
        "is_flagged": high < least or low > most,
    }
