"""New rows to be priced, with their columns matched to the model's features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .arrays import Flags, Floats, Ints
from .design import Design
from .messages import Cure, LinregError, counted, listed, quoted
from .reading import Column, Source, Table, names, read_grid
from .reading.cells import Cells
from .reading.columns import mark_of_file, read_like
from .reading.faults import SUMMARY_REASON
from .reading.layout import Grid
from .reading.numbers import scan_numbers
from .settings import Mark, Settings, only


@dataclass(frozen=True, eq=False)
class Listings:
    # One for each feature, in the model's order.
    columns: Sequence[Column]
    lines: Ints
    # Every column as it was written, so that identifiers travel with the values.
    written: Mapping[str, Cells] = field(default_factory=dict)
    faults: Mapping[int, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    def matrix(self, design: Design) -> Floats:
        return design.matrix(self.columns)

    @property
    def unusable(self) -> Flags:
        unusable = np.zeros(len(self), dtype=bool)
        unusable[list(self.faults)] = True
        for column in self.columns:
            unusable[column.unreadable] = True
        return unusable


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
        matched = [column.cells for column in _by_name(design, _with_sale_dates(design, named))]
    elif grid.header and table.has_header and not all(c.role == "category" for c in design.columns):
        raise _missing_columns(design, design.columns, titles)
    else:
        if grid.header and table.has_header:
            grid = read_grid(source, reading.changed(header=False), len(design.features))[0]
        matched, written = _by_position(design, table, grid)
    pairs = [(known, cells) for known, cells in zip(design.columns, matched, strict=True) if cells]
    scans = [scan_numbers(cells) for known, cells in pairs if known.role == "number"]
    columns = _read_all(pairs, mark_of_file(scans, grid.separator))
    width = len(grid.columns)
    faults = {
        row: f"{cells} cells where the list has {width}"
        for row, cells in grid.ragged.items()
        if cells > width or grid.separator in (" ", "  ")
    }
    return Listings(columns, grid.lines, written, faults)


def _read_all(pairs: Sequence[tuple[Column, Cells]], mark: Mark | None = None) -> list[Column]:
    columns = [read_like(known, cells, mark) for known, cells in pairs]
    for column in columns:
        if column.question:
            message = (
                f"{column.question.message.removesuffix('Say which.')}Write them as 2024-12-31."
            )
            raise LinregError(column.question.code, message)
    return columns


def _with_sale_dates(design: Design, table: Table) -> Table:
    """Houses for sale have no date of sale, so that column may be absent."""
    blank = [
        Column(column.name, "label", Cells.of([""] * len(table)))
        for column in design.columns
        if column.is_sale_date and not table.find(column.name)
    ]
    return Table([*table.columns, *blank], table.lines)


def _by_name(design: Design, table: Table) -> list[Column]:
    if absent := [column for column in design.columns if not table.find(column.name)]:
        raise _missing_columns(design, absent, [column.name for column in table.columns])
    return [table[column.name] for column in design.columns]


def _missing_columns(design: Design, absent: Sequence[Column], present: list[str]) -> LinregError:
    others = [column.name for column in design.columns if column not in absent]
    cures = [Cure("Fit on the columns that the list has", only(others))] if others else []
    return LinregError(
        "missing_column",
        f"The list has no column {listed([quoted(column.name) for column in absent])}, which the "
        f"model uses. It has {listed([quoted(name) for name in present])}. Add or rename the "
        "column, or fit without it.",
        *cures,
    )


def _by_position(
    design: Design, table: Table, grid: Grid
) -> tuple[list[Cells | None], dict[str, Cells]]:
    """The features alone, or the training file's columns with or without the target."""
    without_target = [column for column in table.columns if column is not design.target]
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
    blank[[row for row, why in table.faults.items() if why == SUMMARY_REASON]] = False
    return np.flatnonzero(blank)


def unpriced_listings(design: Design, table: Table) -> Listings:
    """The training file's own rows that have no price."""
    rows = unpriced_rows(table, design.target)
    written = {column.name: Cells.of(column.texts(rows)) for column in table.columns}
    columns = [column.take(rows) for column in design.columns]
    # A row that only stops short of its price is what a house for sale looks like.
    price_left_off = (
        f"{len(table.columns) - 1} cells" if design.target is table.columns[-1] else "\0"
    )
    faults = {
        position: table.faults[row]
        for position, row in enumerate(rows.tolist())
        if row in table.faults and not table.faults[row].startswith(price_left_off)
    }
    return Listings(columns, table.lines[rows], written, faults)


def listings_from(design: Design, houses: Any) -> Listings:
    """From what a Python caller or the page's inputs give."""
    if isinstance(houses, Listings):
        return houses
    if isinstance(houses, Table):
        given = _by_name(design, houses)
        pairs = zip(design.columns, given, strict=True)
        columns = [read_like(known, new.cells) if new.cells else new for known, new in pairs]
        return Listings(columns, houses.lines)
    # A data frame has keys, though it is no Mapping.
    if hasattr(houses, "keys"):
        named = Table([Column(name, "label") for name in houses], np.empty(0, np.intp))
        by_feature = [houses[column.name] for column in _by_name(design, named)]
        lists = [np.atleast_1d(np.asarray(values, dtype=object)) for values in by_feature]
    else:
        grid = np.asarray(houses, dtype=object)
        lists = list((grid.reshape(-1, 1) if len(design.features) == 1 else np.atleast_2d(grid)).T)
    if len(lists) != len(design.features) or len({each.shape for each in lists}) != 1:
        expected = listed([column.name for column in design.columns])
        raise LinregError("missing_column", f"Give one value for each of {expected}, in every row.")
    columns = [
        _given(known, each.tolist()) for known, each in zip(design.columns, lists, strict=True)
    ]
    return Listings(columns, np.arange(1, len(lists[0]) + 1))


def _given(known: Column, values: list[Any]) -> Column:
    if known.is_numeric and all(isinstance(value, int | float | np.number) for value in values):
        return Column(known.name, known.role, values=np.array(values, dtype=float))
    return _read_all([(known, Cells.of([str(value) for value in values]))])[0]
