"""Bytes or text to a Table."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from .. import limits
from ..messages import Cure, LinregError, Notice, listed, quoted
from ..settings import Settings
from .columns import read_columns
from .delimited import decode, split_text
from .faults import find_faults
from .header import no_table
from .layout import Grid, lay_out
from .names import column_names
from .table import Column, Table
from .workbook import Workbook, is_workbook

__all__ = ["Column", "Source", "Table", "read_grid", "read_leniently", "read_table"]

Source = bytes | str | PathLike[str]


def read_table(source: Source, settings: Settings | None = None, **changes: Any) -> Table:
    """Reads a file's bytes, a `Path`, or the text of a table."""
    settings = (settings or Settings()).changed(**changes)
    table = read_leniently(source, settings)
    table.resolve(settings, ["table"])
    return table


def read_leniently(source: Source, settings: Settings) -> Table:
    """Passes over the settings for columns that the table lacks."""
    grid, sheets, sheet = read_grid(source, settings)
    # A large file's bytes make room for its numbers.
    del source
    titles = Table.of_names(column_names(grid.header, len(grid.columns)))
    settings = settings.with_columns(titles.true_name, ["table"])
    columns = read_columns(grid, settings)
    if len(columns) < 2 or not (settings.roles or any(c.role == "number" for c in columns)):
        raise no_table()
    faults = find_faults(grid, columns)
    has_header = bool(grid.header)
    return Table(columns, grid.lines, faults, grid.other_lines, has_header, sheets, sheet, settings)


def read_grid(
    source: Source, settings: Settings, wanted_columns: int | None = None
) -> tuple[Grid, Sequence[str], str | None]:
    """The cells, a workbook's sheets and the one read. `wanted_columns` marks a list to value."""
    needs_numbers = wanted_columns is None
    if isinstance(source, PathLike):
        source = _read_file(Path(source))
    limits.check_bytes(len(source))
    if isinstance(source, bytes):
        if is_workbook(source):
            return _read_workbook(Workbook(source), settings, needs_numbers)
        source = decode(source, settings.encoding)
    one_column = (settings.decimal or ".") if wanted_columns == 1 else None
    separator, records = split_text(source, settings.separator, one_column)
    return lay_out(records, separator, settings.header, needs_numbers), (), None


def _read_file(path: Path) -> bytes:
    try:
        limits.check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise LinregError("no_file", f"Cannot open {path}: {error.strerror}.") from None


def _read_workbook(
    book: Workbook, settings: Settings, needs_numbers: bool
) -> tuple[Grid, Sequence[str], str]:
    if settings.sheet not in (None, *book.sheets):
        choices = listed([quoted(name) for name in book.sheets])
        message = f"There is no sheet {quoted(settings.sheet or '')}. Choose from {choices}."
        raise LinregError("no_sheet", message)
    grids: dict[str, Grid] = {}
    failures: dict[str, Notice] = {}
    for name in book.sheets if settings.sheet is None else [settings.sheet]:
        try:
            grids[name] = lay_out(book.records(name), None, settings.header, needs_numbers)
        except LinregError as error:
            failures[name] = error.notice
    # A sheet that is too large or malformed may be the very one that was meant.
    serious = [name for name in failures if failures[name].code not in ("no_table", "no_rows")]
    if serious or not grids:
        if not (name := next(iter(serious or failures), "")):
            raise no_table()
        others = [other for other in book.sheets if other not in failures and needs_numbers][:8]
        cures = [Cure(f"Use sheet {quoted(other)}", {"sheet": other}) for other in others]
        message = f"Sheet {quoted(name)}: {failures[name].message}"
        raise LinregError(failures[name].code, message, *cures)
    # Cover sheets and summaries are small; the data is the sheet with the most cells.
    largest = max(grids, key=lambda name: len(grids[name].lines) * len(grids[name].columns))
    return grids[largest], book.sheets, largest
