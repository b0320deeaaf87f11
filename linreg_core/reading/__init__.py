"""Bytes or text to a Table."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from .. import limits
from ..messages import LinregError
from ..settings import Settings
from .cells.columns import read_columns
from .edits import Edited, names_alone
from .formats.readers import read_any
from .formats.request import Request
from .identity import Identities
from .layout.faults import find_faults
from .layout.grid import Grid
from .layout.header import no_table
from .names import column_names
from .table import Column, Origin, Table

__all__ = [
    "Column",
    "Source",
    "Table",
    "contents",
    "edited_table",
    "read_again",
    "read_grid",
    "read_table",
    "table_of",
]

Source = bytes | str | PathLike[str]


def read_table(source: Source, settings: Settings | None = None, **changes: Any) -> Table:
    """Reads a file's bytes, a `Path`, or the text of a table."""
    settings = (settings or Settings()).changed(**changes)
    grid, origin = read_grid(source, settings)
    # A large file's bytes make room for its numbers.
    del source
    table = table_of(grid, origin, settings)
    table.resolve(settings, ["table"])
    return table


def table_of(grid: Grid, origin: Origin, settings: Settings) -> Table:
    return edited_table(Edited(grid, origin, settings.edits), settings)


def edited_table(edited: Edited, settings: Settings) -> Table:
    return _typed(edited.grid, edited.origin, settings, edited.identities)


def read_again(table: Table, settings: Settings) -> Table:
    """The same cells, under other settings for what they say."""
    if not table.grid:
        return table
    return replace(_typed(table.grid, table.origin, settings, table.identities), index=table.index)


def _typed(grid: Grid, origin: Origin, settings: Settings, identities: Identities) -> Table:
    titles = Table.of_names(column_names(grid.header, len(grid.columns)))
    # A name that the file lacks may be that of a column made from others.
    settings = settings.with_columns(lambda name: titles.true_name(name) or name, ["table"])
    columns = read_columns(grid, settings)
    # What the user has typed or named is a table, with numbers or without.
    is_meant = settings.roles or settings.edits
    if len(columns) < 2 or not (is_meant or any(c.role == "number" for c in columns)):
        raise no_table()
    return Table(
        columns,
        grid.lines,
        faults=find_faults(grid, columns[: len(grid.columns)]),
        other_lines=grid.other_lines,
        has_header=bool(grid.header),
        origin=origin,
        read_with=settings,
        in_file=identities,
        grid=grid,
    )


def read_grid(
    source: Source, settings: Settings, wanted_columns: int | None = None
) -> tuple[Grid, Origin]:
    """`wanted_columns` marks a list to value."""
    try:
        return read_any(_within_limit(contents(source)), Request(settings, wanted_columns))
    except LinregError as error:
        if error.notice.code == "no_rows" and (grid := names_alone(settings.edits)):
            return grid, Origin(separator=grid.separator)
        raise


def _within_limit(content: bytes | str) -> bytes | str:
    limits.check_bytes(len(content))
    return content


def contents(source: Source) -> bytes | str:
    if not isinstance(source, PathLike):
        return source
    path = Path(source)
    try:
        limits.check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise LinregError("no_file", f"Cannot open {path}: {error.strerror}.") from None
