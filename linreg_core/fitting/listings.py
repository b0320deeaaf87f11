"""New rows to be priced, with their columns matched to the model's features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..choosing.location import Location
from ..messages import Cure, LinregError, listed, quoted
from ..reading import Column, Table, names
from ..reading.cells import Cells
from ..reading.columns import read_like
from ..reading.table import Fault, Origin
from ..settings import Mark, only
from ..terms import Design


@dataclass(frozen=True, eq=False)
class Listings:
    # One for each feature, in the model's order.
    columns: Sequence[Column]
    lines: Ints
    # Every column as it was written, so that identifiers travel with the values.
    written: Mapping[str, Cells] = field(default_factory=dict)
    faults: Mapping[int, Fault] = field(default_factory=dict)
    origin: Origin = field(default_factory=Origin)
    # Where they are, if not where their columns say.
    own_points: Floats | None = None

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def houses(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @property
    def unusable(self) -> Flags:
        unusable = np.zeros(len(self), dtype=bool)
        unusable[list(self.faults)] = True
        for column in self.columns:
            unusable[column.unreadable] = True
        return unusable

    def only(self, row: int) -> "Listings":
        one = np.array([row])
        faults = {0: self.faults[row]} if row in self.faults else {}
        written = {name: Cells.of(cells.at(one)) for name, cells in self.written.items()}
        return Listings(
            [column.take(one) for column in self.columns], self.lines[one], written, faults
        )

    def find(self, known: Column) -> Column | None:
        """This column of the training table, feature or not, if the listings have it."""
        if column := self.houses.get(known.name):
            return column
        name = Table.of_names(list(self.written)).true_name(known.name)
        return read_like(known, self.written[name]) if name else None

    def points(self, location: Location) -> Floats:
        if self.own_points is not None:
            return self.own_points
        east, north = self.find(location.east), self.find(location.north)
        if not east or not north:
            return np.full((len(self), 2), np.nan)
        return location.points(east.values, north.values)

    def as_of(self, date: str | None, design: Design) -> "Listings":
        """With this for every date of sale."""
        dates = {
            known.name: read_as_known(known, Cells.of([date] * len(self)))
            for known in design.columns
            if date and known.is_sale_date
        }
        if any(len(column.unreadable) for column in dates.values()):
            message = f"{quoted(date or '')} is not a date. Write it as 2024-12-31."
            raise LinregError("bad_date", message, Cure("Clear the date", {"as_of": None}))
        return replace(self, columns=[dates.get(column.name, column) for column in self.columns])


def listings_from(design: Design, houses: Any) -> Listings:
    """From what a Python caller or the page's inputs give."""
    if isinstance(houses, Listings):
        return houses
    if isinstance(houses, Table):
        pairs = zip(design.columns, match_by_name(design, houses), strict=True)
        columns = [_read_again(known, new, houses) for known, new in pairs]
        everyone = np.arange(len(houses))
        written = {c.name: c.cells or Cells.of(c.texts(everyone)) for c in _locating(houses)}
        return Listings(columns, houses.lines, written, houses.faults)
    written = {}
    # A data frame has keys, though it is no Mapping.
    if hasattr(houses, "keys"):
        named = match_by_name(design, Table.of_names(list(houses)), may_lack_dates=False)
        lists = [np.atleast_1d(np.asarray(houses[c.name], dtype=object)) for c in named]
        for column in _locating(Table.of_names(list(houses))):
            written[column.name] = Cells.of([str(v) for v in np.atleast_1d(houses[column.name])])
    else:
        grid = np.asarray(houses, dtype=object)
        is_one_column = len(design.features) == 1 and grid.ndim < 2
        lists = list((grid.reshape(-1, 1) if is_one_column else np.atleast_2d(grid)).T)
    if len(lists) != len(design.features) or {each.shape for each in lists} != {(len(lists[0]),)}:
        expected = listed([column.name for column in design.columns])
        raise LinregError("missing_column", f"Give one value for each of {expected}, in every row.")
    columns = [
        _given(known, each.tolist()) for known, each in zip(design.columns, lists, strict=True)
    ]
    return Listings(columns, np.arange(1, len(lists[0]) + 1), written)


def _locating(table: Table) -> list[Column]:
    """Coordinates matter to nearby sales even where they are no features."""
    return [
        c for c in table.columns if names.says(c.name, "latitude", "longitude", "east", "north")
    ]


def read_as_known(known: Column, cells: Cells, mark: Mark | None = None) -> Column:
    """New cells, read as the training column was. A question about them has to be refused."""
    column = read_like(known, cells, mark)
    if column.question:
        message = (
            f"The dates under {quoted(known.name)} do not settle whether the day, the month or "
            "the year comes first. Write them as 2024-12-31."
        )
        raise LinregError(column.question.code, message)
    return column


def match_by_name(design: Design, table: Table, may_lack_dates: bool = True) -> list[Column]:
    """Houses for sale have no date of sale, so that column may be absent."""
    found = [table.find(column.name) for column in design.columns]
    absent = [
        known
        for known, column in zip(design.columns, found, strict=True)
        if not column and not (may_lack_dates and known.is_sale_date)
    ]
    if absent:
        raise missing_columns(design, absent, [column.name for column in table.columns])
    return [column or Column("", "label", Cells.of([""] * len(table))) for column in found]


def missing_columns(design: Design, absent: Sequence[Column], present: list[str]) -> LinregError:
    others = [column.name for column in design.columns if column not in absent]
    cures = [Cure("Fit on the columns that the list has", only(others))] if others else []
    return LinregError(
        "missing_column",
        f"The list has no column {listed([quoted(column.name) for column in absent])}, which the "
        f"model uses. It has {listed([quoted(name) for name in present])}. Add or rename the "
        "column, or fit without it.",
        *cures,
    )


def _read_again(known: Column, new: Column, table: Table) -> Column:
    """As the training column was read, except for what the caller has said about this table."""
    if new.cells is None and known.is_numeric:
        return replace(new, name=known.name, role=known.role)
    told = table.read_with
    order = told.date_orders.get(new.name) or told.date_order or known.date_order
    mark = told.decimals.get(new.name) or told.decimal or known.decimal
    cells = new.cells or Cells.of(new.texts(np.arange(len(table))))
    return read_as_known(replace(known, date_order=order, decimal=mark), cells, new.decimal)


def _given(known: Column, values: list[Any]) -> Column:
    if known.is_numeric and all(isinstance(value, int | float | np.number) for value in values):
        return Column(known.name, known.role, values=np.array(values, dtype=float))
    return read_as_known(known, Cells.of([str(value) for value in values]))
