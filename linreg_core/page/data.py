"""What was read: the preview, each column's role, and the rows left out."""

from contextlib import suppress
from typing import TypedDict

import numpy as np

from ..arrays import Ints
from ..choosing.choice import Choice
from ..fitting.estimate import parameter_names
from ..messages import Change, LinregError
from ..reading import Column, Table
from ..reading.cells.dates import format_date
from ..reading.table import Origin
from ..settings import DateOrder, Mark, Role, Settings
from . import following
from .following import Basis
from .workspace import Workspace

_PREVIEW_ROWS, _PREVIEW_COLUMNS, _MOST_LEVELS = 12, 100, 500
_FOR_ONE_FILE = (
    *("encoding", "sheet", "all_sheets", "read_hidden"),
    *("separator", "header", "decimal", "date_order"),
)


class Followed(TypedDict):
    # None if they stand as they are.
    settings: Settings | None
    renames: dict[str, str]
    kept: list[Settings] | None
    basis: Basis


class ColumnReply(TypedDict):
    name: str
    role: Role
    unit: str
    used: bool
    reason: str
    levels: list[str]


class TableReply(TypedDict):
    rows: int
    rows_used: int | None
    origin: Origin
    has_header: bool
    # What the columns were found to use.
    decimals: list[Mark]
    date_orders: list[DateOrder]
    target: str | None
    sale_date: str | None
    columns: list[ColumnReply]
    preview_lines: Ints
    preview: list[list[str]]


class Sheet(TypedDict):
    names: list[str]
    is_numeric: list[bool]
    lines: Ints
    rows: list[list[str]]


def follow(work: Workspace, basis: Basis, kept: list[Change]) -> Followed:
    """The user's choices, carried over from the table that they were made for."""
    given = work.chosen
    if basis["is_replaced"] and not _reads_like(work, basis):
        # How one file had to be read says nothing about another.
        work.adopt(given.changed(**dict.fromkeys(_FOR_ONE_FILE)))
    renames = following.renames(basis, work.table)
    work.adopt(following.follow(work.chosen, basis, work.table))
    # Version 1 of the stored format holds the starting theta by position.
    if isinstance(start := work.chosen.start, tuple):
        with suppress(LinregError):
            by_name = dict(zip(parameter_names(work.training), start, strict=False))
            work.adopt(work.chosen.changed(start=by_name))
    settings = None if work.chosen == given else work.chosen
    renamed = [
        Settings().changed(**each).with_columns(lambda n: renames.get(n, n)) for each in kept
    ]
    return {
        "settings": settings,
        "renames": renames,
        "kept": renamed if renames else None,
        "basis": following.basis_of(work.table),
    }


def _reads_like(work: Workspace, basis: Basis) -> bool:
    with suppress(LinregError):
        return following.is_like(basis, work.table)
    return False


def describe_table(table: Table, choice: Choice | None, settings: Settings) -> TableReply:
    judged = choice.table if choice else table
    used = {column.name for column in choice.features} if choice else set()
    reasons = {name: why.text for name, why in choice.reasons.items()} if choice else {}
    rows = np.arange(min(len(table), _PREVIEW_ROWS))
    return {
        "rows": len(table),
        "rows_used": choice.rows.count if choice else None,
        "origin": table.origin,
        "has_header": table.has_header,
        "decimals": sorted({column.decimal for column in table.columns if column.decimal}),
        "date_orders": sorted({column.date_order for column in table.columns if column.date_order}),
        "target": choice.target.name if choice else None,
        "sale_date": choice.sale_date.name if choice and choice.sale_date else None,
        "columns": [
            {
                "name": column.name,
                "role": column.role,
                "unit": column.unit,
                "used": column.name in used if choice else column.name in (settings.features or ()),
                "reason": reasons.get(column.name, column.remark),
                "levels": sorted(column.levels[:_MOST_LEVELS]),
            }
            for column in judged.columns
        ],
        "preview_lines": table.lines[rows],
        "preview": [_as_read(column, len(rows)) for column in table.columns[:_PREVIEW_COLUMNS]],
    }


def _as_read(column: Column, count: int) -> list[str]:
    """Numbers appear as they were understood, so that a misreading can be seen."""
    texts = [text[:60] for text in column.texts(np.arange(count))]
    if not column.is_numeric:
        return texts
    return [
        text
        if np.isnan(value)
        else format_date(value)
        if column.role == "date"
        else f"{value:.12g}"
        for text, value in zip(texts, column.values[:count].tolist(), strict=True)
    ]


def row(work: Workspace, line: int) -> list[tuple[str, str]]:
    table = work.table
    rows = np.flatnonzero(table.lines == line)
    return [(c.name, text) for c in table.columns[:_PREVIEW_COLUMNS] for text in c.texts(rows)]


def sheet(work: Workspace) -> Sheet:
    """The cells as they were written, for a table that is small enough to edit by hand."""
    table, rows = work.table, np.arange(len(work.table))
    by_row = zip(*(column.texts(rows) for column in table.file_columns), strict=True)
    return {
        "names": [column.name for column in table.file_columns],
        "is_numeric": [column.role == "number" for column in table.file_columns],
        "lines": table.lines,
        "rows": [list(cells) for cells in by_row],
    }
