"""Listings from a file of their own, or from the training rows that have no price."""

import numpy as np

from ..arrays import Ints
from ..fitting.listings import Listings, match_by_name, missing_columns, read_as_known
from ..messages import LinregError, counted, listed
from ..reading import Column, Source, Table, names, read_grid
from ..reading.cells import Cells
from ..reading.columns import mark_of_file
from ..reading.layout import Grid
from ..reading.numbers import scan_numbers
from ..reading.table import Fault
from ..settings import Settings
from ..terms import Design


def read_listings(
    design: Design, table: Table, source: Source, encoding: str | None = None
) -> Listings:
    """A file of houses, read as the training `table` was."""
    reading = Settings(encoding=encoding, decimal=design.columns[0].decimal)
    grid = read_grid(source, reading, len(design.features))[0]
    titles = names.column_names(grid.header, len(grid.columns))
    written = dict(zip(titles, grid.columns, strict=True))
    named = Table([Column(title, "label", cells) for title, cells in written.items()], grid.lines)
    if grid.header and any(named.find(column.name) for column in table.columns):
        matched = [column.cells for column in match_by_name(design, named)]
    elif grid.header and table.has_header and not all(c.role == "category" for c in design.columns):
        raise missing_columns(design, design.columns, titles)
    else:
        if grid.header and table.has_header:
            grid = read_grid(source, reading.changed(header=False), len(design.features))[0]
        matched, written = _by_position(design, table, grid)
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
    return Listings(columns, grid.lines, written, faults)


def _by_position(
    design: Design, table: Table, grid: Grid
) -> tuple[list[Cells | None], dict[str, Cells]]:
    """The features alone, or the training file's columns with or without the target."""
    without_target = [column for column in table.columns if column.name != design.target.name]
    for layout in (design.columns, without_target, table.columns):
        if len(layout) == len(grid.columns):
            written = dict(zip((column.name for column in layout), grid.columns, strict=True))
            return [written[column.name] for column in design.columns], written
    raise LinregError(
        "missing_column",
        f"The list has {counted(len(grid.columns), 'column')} and no names that match. Give "
        f"{counted(len(design.features), 'column')}, in the order "
        f"{listed([column.name for column in design.columns])}, or add a header.",
    )


def unpriced_rows(table: Table, target: Column) -> Ints:
    blank = np.isnan(target.values)
    blank[[row for row, fault in table.faults.items() if fault.kind == "summary"]] = False
    return np.flatnonzero(blank)


def unpriced_listings(design: Design, table: Table) -> Listings:
    """The training file's own rows that have no price."""
    rows = unpriced_rows(table, design.target)
    written = {column.name: Cells.of(column.texts(rows)) for column in table.columns}
    columns = [column.take(rows) for column in design.columns]
    # A row that only stops short of its price is what a house for sale looks like.
    is_price_last = design.target.name == table.columns[-1].name
    faults = {
        position: fault
        for position, row in enumerate(rows.tolist())
        if (fault := table.faults.get(row))
        and not (is_price_last and fault.cells == len(table.columns) - 1)
    }
    return Listings(columns, table.lines[rows], written, faults)
