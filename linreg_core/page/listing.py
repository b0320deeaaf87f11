"""The Value a list view."""

import re
from collections.abc import Sequence
from typing import Literal, TypedDict

import numpy as np

from ..arrays import Floats, Ints
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings
from ..messages import Notice
from ..reading import Column, Table, names
from ..reading.cells.columns import as_numbers
from ..reading.cells.number_cell import read_number
from ..valuing.comparing import Compared, compared, price_columns
from ..valuing.valuation import Prediction, value_dates
from .rows import sort_keys
from .workspace import Workspace

# A position is among the list's other columns.
ListSort = int | Literal["row", "value", "low", "high", "compared", "gap", "notes"]

_MOST_COLUMNS, _LONGEST_CELL, _LONGEST_NAME = 40, 2000, 60


class ValuedRow(Prediction):
    row: int
    cells: list[str]
    compared: float | None
    # The value over that price, less one.
    gap: float | None


class ListColumn(TypedDict):
    name: str
    # In characters.
    width: int
    is_identifier: bool
    is_leading: bool


class ValuedList(TypedDict):
    count: int
    flagged: int
    # What holds for every row.
    remarks: list[Notice]
    as_of: str | None
    # The identifiers come first.
    columns: list[ListColumn]
    compared: str | None
    price_columns: list[str]
    sheets: list[str]
    sheet: str | None
    sort: ListSort
    is_descending: bool
    start: int
    rows: list[ValuedRow]


def valued_list(
    work: Workspace, start: int, count: int, sort: ListSort | None, is_descending: bool
) -> ValuedList:
    """With no `sort`, the best gap comes first where there is one."""
    model, listings, valuation = work.model, work.listings, work.valuation
    other = compared_in(work)
    if sort is None:
        sort, is_descending = ("gap", True) if other else ("row", False)
    columns = work.of_list("columns", lambda: _columns(work, other))
    remarks, flagged = work.of_list("remarks", lambda: _remarks(valuation.notices))
    order = work.latest(
        "fit",
        "list order",
        (sort, is_descending),
        lambda: _order(work, columns, sort, is_descending),
    )
    rows = order[start : start + count]
    cells = [listings.written[column["name"]].at(rows) for column in columns]
    prices = other.prices[rows] if other else np.full(len(rows), np.nan)
    return {
        "count": len(listings),
        "flagged": flagged,
        "remarks": remarks,
        "as_of": value_date(model, listings),
        "columns": columns,
        "compared": other.name if other else None,
        "price_columns": work.of_list("prices", lambda: price_columns(model, listings)),
        "sheets": list(listings.origin.sheets),
        "sheet": listings.origin.sheet,
        "sort": sort,
        "is_descending": is_descending,
        "start": start,
        "rows": [
            {
                **valuation.prediction(row),
                "notices": [notice for notice in valuation.notices[row] if notice not in remarks],
                "row": row,
                "cells": [texts[position][:_LONGEST_CELL] for texts in cells],
                "compared": float(prices[position]),
                "gap": float(valuation.value[row] / prices[position] - 1),
            }
            for position, row in enumerate(rows.tolist())
        ],
    }


def compared_in(work: Workspace) -> Compared | None:
    return work.of_list("compared", lambda: compared(work.model, work.listings))


def _remarks(notices: Sequence[list[Notice]]) -> tuple[list[Notice], int]:
    """Those that every row has, and how many rows have a flag of their own."""
    first = notices[0] if notices else []
    shared = [
        n
        for n in first
        if (len(notices) > 1 or n.code == "undated") and all(n in own for own in notices)
    ]
    return shared, sum(any(n.level != "info" and n not in shared for n in own) for own in notices)


def _columns(work: Workspace, other: Compared | None) -> list[ListColumn]:
    """Identifiers, links, the features that matter most, and then the rest."""
    listings, written = work.listings, Table.of_names(list(work.listings.written))
    order = np.argsort(-work.effects.importance[: len(listings.columns)], kind="stable").tolist()
    # A coordinate tells a reader nothing about a house.
    features = [
        name
        for n in order
        if (name := written.true_name(listings.columns[n].name))
        and not names.says(name, "latitude", "longitude")
    ]
    samples = {name: cells.sample(50) for name, cells in list(listings.written.items())[:300]}
    naming = identifiers(listings, work.choice.table)
    links = [name for name, sample in samples.items() if sample and all(map(_is_link, sample))]
    chosen = dict.fromkeys([*naming, *links, *features, *(n for n in samples if samples[n])])
    chosen.pop(other.name if other else "", None)
    return [
        {
            "name": name,
            "width": 5 if name in links else max(map(len, samples.get(name, ())), default=0),
            "is_identifier": name in naming,
            "is_leading": name in features[:2],
        }
        for name in list(chosen)[:_MOST_COLUMNS]
    ]


def _is_link(text: str) -> bool:
    return bool(re.match(r"\s*https?://", text))


def _order(work: Workspace, columns: list[ListColumn], sort: ListSort, is_descending: bool) -> Ints:
    valuation, other = work.valuation, compared_in(work)
    keys: Floats = np.arange(len(work.listings), dtype=float)
    if isinstance(sort, int) and sort < len(columns):
        name = columns[sort]["name"]
        text = Column(name, "label", work.listings.written[name])
        number = work.listings.houses.get(name) or as_numbers(text)
        is_number = number.is_numeric and 2 * len(number.unreadable) < len(keys)
        keys = sort_keys(number if is_number else text)
    elif sort in ("value", "low", "high"):
        keys = getattr(valuation, sort)
    elif sort == "notes":
        keys = -np.array(list(map(len, valuation.notices)), dtype=float)
    elif other and sort != "row":
        keys = other.prices if sort == "compared" else valuation.value / other.prices
    return np.argsort(-keys if is_descending else keys, kind="stable")


def identifiers(listings: Listings, table: Table) -> list[str]:
    """Up to two columns that name the houses."""
    features = {names.match_key(column.name) for column in listings.columns}

    def rank(name: str) -> int:
        sample = listings.written[name].sample(20)
        if names.match_key(name) in features or names.is_money(name) or not sample:
            return 0
        if _is_link(sample[0]) or max(map(len, sample)) > 2 * _LONGEST_NAME:
            return 0
        if names.says(name, "address", "identifier", "row number"):
            return 3
        known = table.find(name)
        is_text = not all(map(read_number, sample)) and max(map(len, sample)) < _LONGEST_NAME
        # A parcel's number is known from the sales, among which it is a label.
        is_label = known.role == "label" if known else is_text
        is_own = len(set(sample)) > 0.8 * len(sample)
        return 0 if not (is_label and is_own) else 2 if known is table.naming_column else 1

    ranks = {name: rank(name) for name in list(listings.written)[:100]}
    return sorted((name for name in ranks if ranks[name]), key=lambda name: -ranks[name])[:2]


def value_date(model: Analysis, listings: Listings) -> str | None:
    """The date that every value is for, if they share one."""
    if not len(listings) or not (found := value_dates(model, listings)):
        return None
    column, dates = found
    return column.shown(float(dates[0])) if np.ptp(dates) == 0 else None
