"""The Value a list view."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypedDict

import numpy as np

from ..arrays import Floats, Ints
from ..choosing.filters import rulings
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings
from ..messages import Notice
from ..reading import Column, Table, names
from ..reading.cells.number_cell import read_number
from ..reading.table import Origin
from ..settings import Filter, Mark, Settings
from ..valuing.comparing import price_columns
from ..valuing.dates import effective_date_words, value_dates
from ..valuing.listings import as_table
from ..valuing.valuation import DOUBTS, Doubt, Prediction, doubt_of
from .columns import Sketch, sketch
from .data import MOST_LEVELS
from .searching import COLUMNS_AT_ONCE, ShownRow, found_by, in_order, shown_rows, sort_keys
from .workspace import Slot, Workspace

# A position is among the list's own columns.
ListSort = int | Literal["row", "value", "low", "high", "compared", "gap", "notes"]

_LONGEST_NAME = 60


class ListRow(ShownRow):
    row: int


class ValuedRow(ListRow, Prediction):
    compared: float | None
    # The value, at the compared level, over that price, less one.
    gap: float | None
    doubt: Doubt


class ListColumn(Sketch):
    levels: list[str]
    # The mark by which a typed number is read. None for what is not a number.
    decimal: Mark | None
    is_identifier: bool
    is_leading: bool


class ValuedList(TypedDict):
    # The source that its rows are in, and are edited in.
    slot: Slot
    origin: Origin
    total: int
    # Of those that the search and the filters leave.
    count: int
    # How many rows have each doubt.
    probable_errors: int
    thin: int
    # They are the table's own rows, and so are valued by the folds.
    is_own: bool
    # What holds for every row.
    remarks: list[Notice]
    as_of: str | None
    effective_date: str
    # The identifiers come first.
    columns: list[ListColumn]
    value_column: ListColumn
    compared: str | None
    # The share of each value that it is compared with: for an assessment, the legal level.
    compared_level: float
    price_columns: list[str]
    sort: ListSort
    is_descending: bool
    start: int
    rows: list[ValuedRow]


class UnvaluedList(TypedDict):
    columns: list[Sketch]
    count: int
    start: int
    rows: list[ListRow]


def valued_list(
    work: Workspace,
    start: int,
    count: int,
    sort: ListSort | None,
    is_descending: bool,
    search: str = "",
    filters: tuple[Filter, ...] = (),
) -> ValuedList:
    """With no `sort`, the best gap comes first where there is one. Rows in doubt follow."""
    model, listings, valuation = work.model, work.listings, work.valuation
    other = work.compared
    if sort is None:
        sort, is_descending = ("gap", True) if other else ("row", False)
    table = list_table(work)
    *columns, value_column = work.of_list("columns", lambda: _columns(work))
    remarks, doubts = work.of_list("remarks", lambda: _remarks(valuation.notices))
    own = [table[column["name"]] for column in columns]

    def ordered() -> Ints:
        keys = -doubts.astype(float) if sort == "notes" else _keys(work, own, sort)
        rows = in_order(_found(table, search, filters), keys, is_descending)
        return rows[np.argsort(doubts[rows], kind="stable")] if sort == "gap" else rows

    order = work.latest("list", "order", (sort, is_descending, search, filters), ordered)
    rows = order[start : start + count]
    prices = other.prices if other else np.full(len(listings), np.nan)
    gaps = other.gaps(valuation.value) if other else prices
    return {
        "slot": work.list_slot,
        "origin": listings.origin,
        "total": len(listings),
        "count": len(order),
        "probable_errors": int(np.count_nonzero(doubts == DOUBTS.index("probable error"))),
        "thin": int(np.count_nonzero(doubts == DOUBTS.index("thin data"))),
        "is_own": listings.own_rows is not None,
        "remarks": remarks,
        "as_of": _value_date(model, listings),
        "effective_date": effective_date_words(model, listings),
        "columns": columns,
        "value_column": value_column,
        "compared": other.name if other else None,
        "compared_level": other.level if other else 1.0,
        "price_columns": work.of_list("prices", lambda: price_columns(model, listings)),
        "sort": sort,
        "is_descending": is_descending,
        "start": start,
        "rows": [
            {
                **shown,
                **valuation.prediction(row),
                "notices": [notice for notice in valuation.notices[row] if notice not in remarks],
                "row": row,
                "doubt": DOUBTS[doubts[row]],
                "compared": float(prices[row]),
                "gap": float(gaps[row]),
            }
            for row, shown in zip(rows.tolist(), shown_rows(table, own, rows), strict=True)
        ],
    }


def unvalued_list(work: Workspace, start: int, count: int) -> UnvaluedList:
    """A list whose columns do not suit the model can still be seen, and so be mended."""
    edited = work.edited("list")
    written = dict(zip(edited.names, edited.grid.columns, strict=True))
    table = work.of_list("unvalued", lambda: as_table(written, edited.grid.lines))
    columns, rows = table.columns[:COLUMNS_AT_ONCE], np.arange(len(table))[start : start + count]
    shown = zip(rows.tolist(), shown_rows(table, columns, rows), strict=True)
    return {
        "columns": [sketch(column, len(table)) for column in columns],
        "count": len(table),
        "start": start,
        "rows": [{**cells, "row": row} for row, cells in shown],
    }


def list_table(work: Workspace) -> Table:
    """The list's own columns, and last its values."""

    def build() -> Table:
        listings, design = work.listings, work.design
        table = as_table(listings.written, listings.lines, listings.columns)
        title = f"{'Median' if design.log_target else 'Predicted'} {design.target.name}"
        name = names.column_names([*table.names, title], 0)[-1]
        target = design.target
        values = Column(
            name, "number", None, work.valuation.value, decimal=target.decimal, unit=target.unit
        )
        return replace(table, columns=[*table.columns, values])

    return work.of_list("table", build)


def _found(table: Table, search: str, filters: tuple[Filter, ...]) -> Ints:
    # Values are shown rounded, so their further digits must find nothing.
    is_found = found_by(search, replace(table, columns=table.columns[:-1]))
    usable = tuple(rule for rule in filters if table.find(rule.column))
    for ruling in rulings(table, Settings(filters=usable)):
        is_found &= ~ruling.matches
    return np.flatnonzero(is_found)


def _remarks(notices: Sequence[list[Notice]]) -> tuple[list[Notice], Ints]:
    """Those that every row has, and the rank of the doubt that each row's others raise."""
    first = notices[0] if notices else []
    shared = [
        n
        for n in first
        if (len(notices) > 1 or n.code == "undated") and all(n in own for own in notices)
    ]
    doubts = (doubt_of(n for n in own if n not in shared) for own in notices)
    return shared, np.fromiter(map(DOUBTS.index, doubts), np.intp, len(notices))


def _columns(work: Workspace) -> list[ListColumn]:
    """Identifiers, links, the features that matter most, the rest, and last the value."""
    listings, table = work.listings, list_table(work)
    # A coordinate tells a reader nothing about a house.
    features = [
        name
        for column in by_importance(work.model, listings)
        if (name := table.true_name(column.name)) and not names.says(name, "latitude", "longitude")
    ]
    samples = {name: cells.sample(50) for name, cells in list(listings.written.items())[:300]}
    naming = identifiers(listings, work.choice.table)
    links = [name for name, sample in samples.items() if sample and all(map(_is_link, sample))]
    chosen = list(dict.fromkeys([*naming, *links, *features, *samples]))[:COLUMNS_AT_ONCE]
    return [
        {
            **(own := sketch(column, len(table))),
            "width": 5 if column.name in links else own["width"],
            "is_editable": True,
            "levels": sorted(column.levels[:MOST_LEVELS]),
            "decimal": column.typed_mark,
            "is_identifier": column.name in naming,
            "is_leading": column.name in features[:2],
        }
        for column in (*map(table.__getitem__, chosen), table.columns[-1])
    ]


def by_importance(model: Analysis, listings: Listings) -> list[Column]:
    order = np.argsort(-model.effects.importance[: len(listings.columns)], kind="stable")
    return [listings.columns[n] for n in order]


def _is_link(text: str) -> bool:
    return bool(re.match(r"\s*https?://", text))


def _keys(work: Workspace, columns: list[Column], sort: ListSort) -> Floats:
    valuation, other = work.valuation, work.compared
    if isinstance(sort, int) and sort < len(columns):
        return sort_keys(columns[sort])
    if sort in ("value", "low", "high"):
        return {"value": valuation.value, "low": valuation.low, "high": valuation.high}[sort]
    if other and sort in ("compared", "gap"):
        return other.prices if sort == "compared" else other.gaps(valuation.value)
    return np.arange(len(work.listings), dtype=float)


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


def _value_date(model: Analysis, listings: Listings) -> str | None:
    """The date that every value is for, if they share one."""
    if not len(listings) or not (found := value_dates(model, listings)):
        return None
    column, dates = found
    return column.shown(float(dates[0])) if np.ptp(dates) == 0 else None
