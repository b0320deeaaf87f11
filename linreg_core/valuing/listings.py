"""Listings from a file of their own, or from the training file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Ints
from ..choosing.choice import Choice
from ..fitting.listings import (
    Listings,
    match_by_name,
    missing_columns,
    read_as_known,
    typed_columns,
)
from ..messages import Fix, LinregError, counted, listed
from ..reading import Column, Source, Table, contents, names, read_grid
from ..reading.cells.columns import mark_of_file, with_made_cells
from ..reading.cells.numbers import scan_numbers
from ..reading.cells.packed import Cells
from ..reading.edits import Edited
from ..reading.formats.adverts import named_like
from ..reading.formats.request import Reading
from ..reading.formats.workbook import Workbook, is_workbook
from ..reading.layout.faults import SUMMARY
from ..reading.layout.grid import Grid
from ..reading.layout.summaries import summary_rows
from ..reading.retyping import own_columns
from ..reading.table import Fault, Origin
from ..settings import DEFAULTS, Settings
from ..terms import Design


def read_listings(design: Design, source: Source, settings: Settings = DEFAULTS) -> Listings:
    """A file of rows to predict, read as the training table was."""
    edited = Edited(*read_list(design, contents(source), settings), settings.list_edits)
    return listings_of(design, edited.grid, edited.origin).completed(design, settings.as_of)


def read_list(design: Design, source: bytes | str, settings: Settings) -> Reading:
    """The file's cells, before they are edited or matched to the model's columns."""
    reading = Settings(
        encoding=settings.encoding,
        decimal=design.columns[0].decimal,
        read_hidden=settings.read_hidden,
        edits=settings.list_edits,
    )
    if settings.list_sheet is None and isinstance(source, bytes) and is_workbook(source):
        return _likeliest_sheet(design, source, reading)
    return _read(design, source, reading.changed(sheet=settings.list_sheet))


def _likeliest_sheet(design: Design, source: bytes, reading: Settings) -> Reading:
    """A workbook often holds the sales too. The houses to value are those with no price."""
    readable = {}
    for sheet in Workbook(source).visible:
        try:
            cells = _read(design, source, reading.changed(sheet=sheet))
            readable[listings_of(design, *cells)] = cells
        except LinregError:
            # A sheet of notes, say. If no sheet is a list, the reading below says why.
            continue

    def rank(listings: Listings) -> tuple[bool, bool, int]:
        prices = listings.find(design.target)
        is_unpriced = prices is None or bool(np.isnan(prices.values).mean() > 0.5)
        is_readable = all(len(column.unreadable) < len(listings) for column in listings.columns)
        return is_readable and is_unpriced, len(listings) != len(design.data.table), len(listings)

    return readable[max(readable, key=rank)] if readable else _read(design, source, reading)


def _read(design: Design, source: bytes | str, reading: Settings) -> Reading:
    try:
        grid, origin = read_grid(source, reading, len(design.features))
    except LinregError as error:
        if error.notice.code != "no_sheet":
            raise
        raise LinregError(
            "no_sheet", str(error), Fix("Choose a sheet for me", {"list_sheet": None})
        ) from None
    # Where no feature is a number, nothing but its names tells a header from a house.
    is_all_words = design.data.table.has_header and all(
        c.role == "category" for c in design.columns
    )
    if is_all_words and grid.header and not _is_named_like(design, grid):
        return read_grid(source, reading.changed(header=False), len(design.features))
    return grid, origin


def _is_named_like(design: Design, grid: Grid) -> bool:
    titles = Table.of_names(names.column_names(grid.header, len(grid.columns)))
    return bool(grid.header) and any(
        titles.find(column.name) for column in design.data.table.columns
    )


def listings_of(design: Design, grid: Grid, origin: Origin) -> Listings:
    titles = names.column_names(grid.header, len(grid.columns))
    if origin.kind == "listings":
        titles = named_like(titles, [c.name for c in design.columns], design.data.subject)
        grid = replace(grid, header=titles)
    written = dict(zip(titles, grid.columns, strict=True))
    named = Table.of_cells(written, grid.lines)
    if _is_named_like(design, grid):
        found = match_by_name(design, with_made_cells(design.columns, named))
        matched = [column.cells for column in found]
    elif grid.header and design.data.table.has_header:
        raise missing_columns(design, design.columns, titles)
    else:
        matched, written = _by_position(design, grid)
    pairs = [(known, cells) for known, cells in zip(design.columns, matched, strict=True) if cells]
    scans = [scan_numbers(cells) for known, cells in pairs if known.role == "number"]
    mark = mark_of_file(scans, grid.separator)
    columns = [read_as_known(known, cells, mark) for known, cells in pairs]
    width = len(grid.columns)
    faults = {
        row: Fault("ragged", f"{cells} cells where the list has {width}", cells)
        for row, cells in grid.ragged.items()
        if cells > width or grid.separator in (" ", "  ")
    }
    others = [c for c in named.columns if not any(c.cells is cells for cells in matched)]
    for row in summary_rows([*columns, *others]) if len(grid.lines) > 2 else ():
        faults[row] = SUMMARY
    return Listings(columns, grid.lines, written, faults, origin)


def _by_position(design: Design, grid: Grid) -> tuple[list[Cells | None], dict[str, Cells]]:
    """The features alone, or the training file's columns with or without the target."""
    in_file = design.data.table.file_columns
    without_target = [column for column in in_file if column.name != design.target.name]
    for layout in (typed_columns(design.columns), design.columns, without_target, in_file):
        if len(layout) == len(grid.columns):
            written = dict(zip((column.name for column in layout), grid.columns, strict=True))
            whole = with_made_cells(design.columns, Table.of_cells(written, grid.lines))
            return [whole[column.name].cells for column in design.columns], written
    raise LinregError(
        "missing_column",
        f"The list has {counted(len(grid.columns), 'column')} and no names that match. Give "
        f"{counted(len(design.features), 'column')}, in the order "
        f"{listed([column.name for column in design.columns])}, or add a header.",
    )


def unpriced_rows(choice: Choice) -> Ints:
    """Those that are for sale, and any others with no price that may yet be sold."""
    is_listed = np.isnan(choice.target.values)
    is_listed[choice.table.summary_rows] = False
    is_listed[choice.rows.set_aside_as("not_sold")] = False
    is_listed[choice.rows.set_aside_as("for_sale")] = True
    return np.flatnonzero(is_listed)


def listings_among(design: Design, rows: Ints, as_of: str | None) -> Listings:
    """Some of the training file's own rows."""
    table = design.data.table
    written = {column.name: Cells.of(column.texts(rows)) for column in table.file_columns}
    columns = [column.take(rows) for column in design.columns]
    # A row that only stops short of its price is what a house for sale looks like.
    is_price_last = design.target.name == table.file_columns[-1].name
    faults = {
        position: fault
        for position, row in enumerate(rows.tolist())
        if (fault := table.faults.get(row))
        and not (is_price_last and fault.cells == len(table.file_columns) - 1)
    }
    return Listings(columns, table.lines[rows], written, faults).completed(design, as_of)


def as_table(written: Mapping[str, Cells], lines: Ints, features: Sequence[Column] = ()) -> Table:
    """A list's own columns. A feature's numbers are those that it is valued by."""
    grid = Grid(list(written), list(written.values()), lines, {}, [], None)
    numbers = Table([c for c in features if c.role == "number" and not c.recipe], lines)
    marks = (column.decimal for column in features if column.decimal)
    columns = []
    for own in own_columns(grid, Settings(decimal=next(marks, None))):
        if feature := numbers.find(own.name):
            own = replace(feature, name=own.name, cells=own.cells)
        columns.append(Column(own.name, "label", own.cells) if own.question else own)
    return Table(columns, lines)
