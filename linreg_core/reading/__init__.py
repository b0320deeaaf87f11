"""Bytes or text to a Table."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

from .. import limits
from ..messages import LinregError
from ..settings import Settings
from .cells.columns import read_columns
from .formats.adverts import advert_records
from .formats.delimited import split_text, tidy_lines
from .formats.encoding import decode
from .formats.sheets import read_sheet
from .formats.workbook import Workbook, is_workbook
from .layout.faults import find_faults
from .layout.grid import Grid, lay_out
from .layout.header import no_table
from .names import column_names
from .table import Column, Origin, Table

__all__ = [
    "Column",
    "Source",
    "Table",
    "contents",
    "read_grid",
    "read_leniently",
    "read_table",
]

Source = bytes | str | PathLike[str]
_MARKUP = re.compile(r"\s*<(?:!doctype|\?xml|html|table|meta|head|body|div|style)", re.IGNORECASE)


def read_table(source: Source, settings: Settings | None = None, **changes: Any) -> Table:
    """Reads a file's bytes, a `Path`, or the text of a table."""
    settings = (settings or Settings()).changed(**changes)
    table = read_leniently(source, settings)
    table.resolve(settings, ["table"])
    return table


def read_leniently(source: Source, settings: Settings) -> Table:
    """Passes over the settings for columns that the table lacks."""
    grid, origin = read_grid(source, settings)
    # A large file's bytes make room for its numbers.
    del source
    titles = Table.of_names(column_names(grid.header, len(grid.columns)))
    # A name that the file lacks may be that of a column made from others.
    settings = settings.with_columns(lambda name: titles.true_name(name) or name, ["table"])
    columns = read_columns(grid, settings)
    if len(columns) < 2 or not (settings.roles or any(c.role == "number" for c in columns)):
        raise no_table()
    faults = find_faults(grid, columns[: len(grid.columns)])
    has_header = bool(grid.header)
    return Table(columns, grid.lines, faults, grid.other_lines, has_header, origin, settings)


def read_grid(
    source: Source, settings: Settings, wanted_columns: int | None = None
) -> tuple[Grid, Origin]:
    """`wanted_columns` marks a list to value."""
    needs_numbers, encoding = wanted_columns is None, None
    source = contents(source)
    limits.check_bytes(len(source))
    if isinstance(source, bytes):
        if is_workbook(source):
            return read_sheet(Workbook(source), settings, needs_numbers)
        source, encoding = decode(source, settings.encoding)
    text = tidy_lines(source)
    del source
    if _MARKUP.match(text):
        # Imported late: few files need it, and start-up time counts.
        from .formats.markup import markup_records

        grid = lay_out(iter(markup_records(text)), None, settings.header, needs_numbers)
        return grid, Origin("web page", encoding, tells_hidden=False)
    if not settings.separator and (adverts := advert_records(text, needs_numbers)):
        return lay_out(iter(adverts), None, True, needs_numbers), Origin("listings", encoding)
    one_column = (settings.decimal or ".") if wanted_columns == 1 else None
    separator, records = split_text(text, settings.separator, one_column)
    grid = lay_out(records, separator, settings.header, needs_numbers)
    return grid, Origin("text", encoding, separator)


def contents(source: Source) -> bytes | str:
    if not isinstance(source, PathLike):
        return source
    path = Path(source)
    try:
        limits.check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise LinregError("no_file", f"Cannot open {path}: {error.strerror}.") from None
