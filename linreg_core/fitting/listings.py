"""New rows to predict, with their columns matched to the model's features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags, Floats, Ints
from ..messages import Fix, LinregError, listed, quoted
from ..reading import Column, Table
from ..reading.cells.cleaning import cleaned
from ..reading.cells.columns import UNTOLD, Told, counted_like, read_like, with_made_cells
from ..reading.cells.packed import Cells
from ..reading.cells.typed_numbers import TypedNumbers
from ..reading.table import Fault, Origin
from ..settings import Mark, only
from ..spec import CategorySpec, Cleaning
from ..terms import Dataset, Design
from ..terms.location import Location, is_nowhere


@dataclass(frozen=True, eq=False)
class Listings:
    # One for each feature, in the model's order.
    columns: Sequence[Column]
    lines: Ints
    # Every column as it was written, so that identifiers travel with the values.
    written: Mapping[str, Cells] = field(default_factory=dict)
    faults: Mapping[int, Fault] = field(default_factory=dict)
    origin: Origin = field(default_factory=Origin)
    # Columns that are no features and yet play a part, such as the city of an unknown ZIP code.
    context: Sequence[Column] = ()
    # Where they are, if not where their columns say.
    own_points: Floats | None = None
    # The table's, for any further column that is asked for.
    cleanings: Mapping[str, Cleaning] = field(default_factory=dict)
    # Where they are the table's own rows: each one's position there, or −1.
    own_rows: Ints | None = None

    @classmethod
    def of_table(cls, data: Dataset) -> "Listings":
        """Every row of the table with its target, to be predicted as any new row would be."""
        none = np.empty(0, np.intp)
        columns = [replace(column, unreadable=none) for column in data.features]
        return cls(columns, data.table.lines, context=[*data.context, data.target])

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def by_name(self) -> Mapping[str, Column]:
        return {column.name: column for column in (*self.context, *self.columns)}

    @property
    def unusable(self) -> Flags:
        unusable = np.zeros(len(self), dtype=bool)
        unusable[list(self.faults)] = True
        return unusable

    def take(self, rows: Ints, with_text: bool = True) -> "Listings":
        positions = enumerate(rows.tolist() if self.faults else ())
        faults = {at: self.faults[row] for at, row in positions if row in self.faults}
        written = {
            name: Cells.of(cells.at(rows)) for name, cells in self.written.items() if with_text
        }
        columns, context = (
            [column.take(rows, with_text) for column in some]
            for some in (self.columns, self.context)
        )
        points = None if self.own_points is None else self.own_points[rows]
        return replace(
            self,
            columns=columns,
            lines=self.lines[rows],
            written=written,
            faults=faults,
            context=context,
            own_points=points,
            own_rows=None if self.own_rows is None else self.own_rows[rows],
        )

    def find(self, known: Column) -> Column | None:
        """This column of the training table, feature or not, if the listings have it."""
        if column := self.by_name.get(known.name):
            return column
        written = Table.of_cells(self.written, self.lines)
        cells = with_made_cells([known], written).cells_of(known.name)
        return cleaned(read_like(known, cells), self.cleanings.get(known.name)) if cells else None

    def points(self, location: Location | None) -> Floats:
        """On the map. NaN for a row with no place."""
        if self.own_points is not None:
            return self.own_points
        if location and (east := self.find(location.east)) and (north := self.find(location.north)):
            return location.points(east.values, north.values)
        return np.full((len(self), 2), np.nan)

    def completed(self, design: Design, date: str | None, given: Table | None = None) -> "Listings":
        """Cleaned as the table was, with the context that it has, and all sold on `date`."""
        cleanings = design.data.spec.preparation.cleanings
        found = [column for known in design.data.context if (column := self.find(known))]
        columns, context = (
            [cleaned(column, cleanings.get(column.name)) for column in some]
            for some in (self.columns, found)
        )
        if date and (sold := design.sale_date):
            dates = read_as_known(sold.column, Cells.of([date] * len(self)))
            if len(dates.unreadable):
                message = f"{quoted(date)} is not a date. Write it as 2024-12-31."
                raise LinregError("bad_date", message, Fix("Clear the date", {"as_of": None}))
            columns[design.features.index(sold)] = dates
        if location := design.data.location:
            columns = _with_unknown_places(columns, location)
        given = Table.of_cells(self.written, self.lines) if given is None else given
        columns = [_on_date_of_value(column, design.data, given, date) for column in columns]
        return replace(self, columns=columns, context=context, cleanings=cleanings)


def _with_unknown_places(columns: list[Column], location: Location) -> list[Column]:
    """As two features, 0 and 0 would give any price at all."""
    coordinates = [column for column in columns if column.name in location.names]
    if len(coordinates) < 2:
        return columns
    is_unknown = is_nowhere(*(column.values for column in coordinates))
    return [
        replace(c, values=np.where(is_unknown, np.nan, c.values)) if c in coordinates else c
        for c in columns
    ]


def _on_date_of_value(column: Column, data: Dataset, given: Table, date: str | None) -> Column:
    """A formula of the date of sale, such as an age, takes the date that the house is valued at."""
    known, sold = data.table[column.name], data.sale_date
    if not (known.recipe and sold and sold.name in (each.name for each in known.inputs)):
        return column
    latest = sold.typed(data.latest_sale)
    own = given.cells_of(sold.name) or [""] * len(given)
    dates = Cells.of([date or text.strip() or latest for text in own])
    cells = known.recipe.cells_in(lambda name: dates if name == sold.name else given.cells_of(name))
    if not cells:
        return column
    dated, is_stated = read_as_known(known, cells), ~np.isnan(column.values) & (not date)
    return replace(dated, values=np.where(is_stated, column.values, dated.values))


def listings_from(design: Design, rows: Any, as_of: str | None = None) -> Listings:
    """From what a Python caller or the page's inputs give."""
    if isinstance(rows, Listings):
        return rows
    if isinstance(rows, Table):
        return _from_table(design, rows).completed(design, as_of, rows)
    return _from_values(design, rows).completed(design, as_of)


def _from_table(design: Design, table: Table) -> Listings:
    table = with_made_cells([*design.columns, *design.data.context], table)
    pairs = zip(design.columns, match_by_name(design, table), strict=True)
    columns = [_read_again(known, new, table) for known, new in pairs]
    context = [
        _read_again(known, new, table)
        for known in design.data.context
        if (new := table.find(known.name))
    ]
    return Listings(columns, table.lines, faults=table.faults, context=context)


def _from_values(design: Design, rows: Any) -> Listings:
    context = []
    # A data frame has keys, though it is no Mapping.
    if hasattr(rows, "keys"):
        given = {name: np.atleast_1d(np.asarray(rows[name], dtype=object)) for name in rows}
        given |= _made_values(design, given)
        titles = Table.of_names(list(given))
        lists = [given[column.name] for column in match_by_name(design, titles, is_table=False)]
        context = [
            _given(known, given[name].tolist())
            for known in design.data.context
            if (name := titles.true_name(known.name))
        ]
    else:
        grid = np.asarray(rows, dtype=object)
        is_one_column = len(design.features) == 1 and grid.ndim < 2
        lists = list((grid.reshape(-1, 1) if is_one_column else np.atleast_2d(grid)).T)
    if len(lists) != len(design.features) or {each.shape for each in lists} != {(len(lists[0]),)}:
        expected = listed([column.name for column in design.columns])
        raise LinregError("missing_column", f"Give one value for each of {expected}, in every row.")
    columns = [
        _given(known, each.tolist()) for known, each in zip(design.columns, lists, strict=True)
    ]
    return Listings(columns, np.arange(1, len(lists[0]) + 1), context=context)


def _made_values(design: Design, given: Mapping[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """The columns that the training table made from others, such as a heading's area."""
    titles, count = Table.of_names(list(given)), max(map(np.size, given.values()), default=0)

    def cells_of(source: str) -> Cells | None:
        if not (name := titles.true_name(source)) or len(given[name]) != count:
            return None
        known, values = design.data.table[source], given[name].tolist()
        return Cells.of(
            [known.typed(float(v)) if isinstance(v, Real) else str(v or "") for v in values]
        )

    return {
        titles.true_name(known.name) or known.name: np.array(list(cells), dtype=object)
        for known in (*design.columns, *design.data.context)
        if known.recipe and (cells := known.recipe.cells_in(cells_of))
    }


def read_as_known(
    known: Column, cells: Cells, mark: Mark | None = None, told: Told = UNTOLD
) -> Column:
    """New cells, read as the training column was. A question about them has to be refused."""
    column = read_like(known, cells, mark, told)
    if column.question:
        message = (
            f"The dates under {quoted(known.name)} do not settle whether the day, the month or "
            "the year comes first. Write them as 2024-12-31."
        )
        raise LinregError(column.question.code, message)
    return column


def usual_terms(design: Design) -> dict[str, str]:
    """The features that a list may lack, each with the level that then stands for it."""
    categories = (each for each in design.data.spec.features if isinstance(each, CategorySpec))
    return {each.name: each.usual for each in categories if each.usual}


def match_by_name(design: Design, table: Table, is_table: bool = True) -> list[Column]:
    """Houses for sale have no date or terms of sale, and a city can stand in for a ZIP code."""
    usual = usual_terms(design)

    def may_lack(known: Column) -> bool:
        if known.inputs:
            lacking = [each.name for each in known.inputs if not table.find(each.name)]
            return is_table and lacking == [design.data.subject.date]
        wider = design.data.enclosing.get(known.name, ())
        is_of_sale = known.name in (design.data.subject.date, *usual)
        return is_table and (is_of_sale or any(table.find(c.name) for c in wider))

    found = [table.find(column.name) for column in design.columns]
    absent = [
        known
        for known, column in zip(design.columns, found, strict=True)
        if not column and not may_lack(known)
    ]
    if absent:
        raise missing_columns(design, absent, [column.name for column in table.columns])
    return [
        column or Column("", "label", Cells.of([usual.get(known.name, "")] * len(table)))
        for known, column in zip(design.columns, found, strict=True)
    ]


def missing_columns(design: Design, absent: Sequence[Column], present: list[str]) -> LinregError:
    others = [column.name for column in design.columns if column not in absent]
    titles = Table.of_names(present)
    sources = file_inputs(design.data.table, absent)
    absent = [column for column in sources if not titles.find(column.name)] or absent
    fixes = [Fix("Fit on the columns that the list has", only(others))] if others else []
    return LinregError(
        "missing_column",
        f"The list has no column {listed([quoted(column.name) for column in absent])}, which the "
        f"model uses. It has {listed([quoted(name) for name in present]) or 'none'}. "
        "Add or rename the column, or fit without it.",
        *fixes,
    )


def file_inputs(table: Table, columns: Sequence[Column]) -> list[Column]:
    """The file's own columns that these are, or are made from."""
    found: dict[Column, None] = {}
    for column in columns:
        sources = [table[name] for name in column.recipe.sources] if column.recipe else []
        found |= dict.fromkeys(file_inputs(table, sources) if column.is_made else [column])
    return list(found)


def _read_again(known: Column, new: Column, table: Table) -> Column:
    """As the training column was read, except for what the caller has said about this table."""
    if new.cells is None and known.is_numeric:
        return counted_like(known, replace(new, name=known.name, role=known.role))
    settings = table.read_with
    told = Told(
        decimal=settings.decimals.get(new.name) or settings.decimal,
        date_order=settings.date_orders.get(new.name) or settings.date_order,
    )
    cells = new.cells or Cells.of(new.texts(np.arange(len(table))))
    return read_as_known(known, cells, new.decimal, told)


def _given(known: Column, values: list[Any]) -> Column:
    """Only text is read. A number is never in doubt, whatever the file's decimal mark was."""
    is_number = np.array([known.is_numeric and isinstance(v, Real) for v in values], dtype=bool)
    numbers = np.array(
        [value for value, is_so in zip(values, is_number, strict=True) if is_so], float
    )
    if is_number.all() and known.is_numeric:
        return counted_like(known, Column(known.name, known.role, TypedNumbers(numbers), numbers))
    texts = ["" if value is None else str(value) for value in values]
    others = ["" if is_so else text for text, is_so in zip(texts, is_number, strict=True)]
    column = replace(read_as_known(known, Cells.of(others)), cells=Cells.of(texts))
    if not known.is_numeric:
        return column
    column.values[is_number] = numbers
    return counted_like(known, column)


def typed_columns(features: Sequence[Column]) -> list[Column]:
    """What a house must state: the features, with the inputs of a computed one in its place."""
    own = {column.name: column for column in features}
    stated = (each for column in features for each in column.inputs or [column])
    return list({column.name: own.get(column.name, column) for column in stated}.values())
