"""The result of reading: named, typed columns, and the line that each row came from."""

import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Flags, Floats, Ints, crc, median
from ..edits import RowName
from ..messages import LinregError, Notice, figure, listed, quoted
from ..settings import DEFAULTS, STAGES, DateOrder, Mark, Role, Settings, Stage
from .cells.dates import DateForm, format_date
from .cells.number_cell import read_number
from .cells.packed import Cells, SomeCells
from .cells.recipe import Recipe
from .identity import Identities
from .layout.grid import Grid
from .names import match_key, says

MISSING_LEVEL = "(missing)"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    role: Role
    cells: Cells | None = None
    # Numbers and dates: NaN where a cell is missing, or is one of the `unreadable` rows.
    values: Floats = field(default_factory=lambda: np.empty(0))
    unreadable: Ints = field(default_factory=lambda: np.empty(0, np.intp))
    decimal: Mark | None = None
    unit: str = ""
    date_order: DateOrder | None = None
    date_form: DateForm = field(default_factory=DateForm)
    # The words that stand round its numbers, as in "5 or more".
    wordings: frozenset[str] = frozenset()
    # 2.1 is two baths and a half.
    counts_halves: bool = False
    # How it is made from other columns, or completed by one.
    recipe: Recipe | None = None
    # Categories: each row's position in `levels`.
    levels: Sequence[str] = ()
    codes: Ints = field(default_factory=lambda: np.empty(0, np.intp))
    # "aa" and "AA" are two levels, since the frame that it came from says so.
    has_exact_levels: bool = False
    # Why a label is one.
    remark: str = ""
    # A column made from this one says all that it does, as a date does of its year and month.
    replaced_by: str = ""
    # What the user must settle before the column can be used.
    question: Notice | None = None
    # How it was read, or could be: to be shown if the column is used.
    notices: tuple[Notice, ...] = ()

    @property
    def is_made(self) -> bool:
        """From other columns: the file does not have it."""
        return self.recipe is not None and self.name not in self.recipe.sources

    @property
    def inputs(self) -> "list[Column]":
        """The columns that a formula computes it from, at any remove. Empty for any other."""
        return self.recipe.inputs if self.recipe else []

    @property
    def is_numeric(self) -> bool:
        return self.role in ("number", "date")

    @cached_property
    def total(self) -> float:
        return float(self.values.sum())

    @property
    def has_gaps(self) -> bool:
        return math.isnan(self.total)

    @cached_property
    def is_zero_or_one(self) -> bool:
        # The first few rows nearly always settle it.
        if any(value < 0 or 0 < value != 1 for value in self.values[:32].tolist()):
            return False
        return not ((self.values != 0) & (self.values != 1) & ~np.isnan(self.values)).any()

    @cached_property
    def unit_by_size(self) -> str:
        """Were it a floor area: feet or metres, where its numbers leave no doubt."""
        sizes = self.values[:1000][self.values[:1000] > 0]
        if not len(sizes):
            return ""
        return "sqft" if median(sizes) >= 600 else "m²" if 25 <= median(sizes) <= 250 else ""

    def texts(self, rows: Sequence[int] | Ints) -> list[str]:
        if self.cells is not None:
            return self.cells.at(rows)
        return [repr(value).removesuffix(".0") for value in self.values[rows].tolist()]

    def take(self, rows: Ints, with_text: bool = True) -> "Column":
        cells = SomeCells(self.cells, rows) if self.cells and with_text else None
        if not self.is_numeric:
            codes = self.codes[rows] if self.role == "category" else self.codes
            return replace(self, cells=cells, codes=codes)
        unreadable = self.unreadable
        if len(unreadable):
            unreadable = np.flatnonzero(np.isin(rows, unreadable))
        return replace(self, cells=cells, values=self.values[rows], unreadable=unreadable)

    def shown(self, value: float) -> str:
        """A value of this column, for a sentence."""
        if self.role == "date":
            return format_date(value)
        # Years and codes read badly with grouping.
        return figure(value, 7, is_grouped=abs(value) >= 10_000)

    @property
    def typed_mark(self) -> Mark | None:
        """The decimal mark by which a typed value is read, if this is a column of numbers."""
        return (self.decimal or ".") if self.role == "number" else None

    def typed(self, value: float) -> str:
        """A value as one would type it for this column, so that it reads back the same."""
        if self.role == "date":
            return format_date(value)
        text = f"{value * 100:.10g}%" if self.unit == "%" else f"{value:.10g}"
        return text.replace(".", self.decimal or ".")

    def complaint(self, text: str) -> str:
        """Why an unreadable cell was not read."""
        if self.role == "number" and read_number(text):
            return f"{quoted(text)} does not match the unit, scale or decimal mark of its column"
        return f"{quoted(text)} is not a {self.role}"


@dataclass(frozen=True)
class Fault:
    """Why a row is not to be trusted as it stands."""

    kind: Literal["ragged", "summary"]
    reason: str
    # Of a ragged row.
    cells: int = 0
    # Of a summary that no word such as "Total" marks.
    is_inferred: bool = False


@dataclass(frozen=True)
class Origin:
    """What the cells were read from."""

    kind: Literal["text", "workbook", "web page", "listings", "frame"] = "text"
    encoding: str | None = None
    separator: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    hidden_sheets: tuple[str, ...] = ()
    # Those that the sheet hides, and that were not read.
    hidden_rows: int = 0
    hidden_columns: int = 0
    # False for a kind of file that can hide some without the reader knowing.
    tells_hidden: bool = True
    # The sheets that were read as one table, if several were.
    joined_sheets: tuple[str, ...] = ()
    # What the user should know about the reading.
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True, eq=False)
class Table:
    columns: Sequence[Column]
    lines: Ints
    faults: Mapping[int, Fault] = field(default_factory=dict)
    other_lines: Sequence[tuple[int, str]] = ()
    has_header: bool = True
    origin: Origin = field(default_factory=Origin)
    read_with: Settings = DEFAULTS
    # None for a table that comes from no file.
    in_file: Identities | None = None
    # The cells after any edits, from which the columns can be read another way.
    grid: Grid | None = None
    # A pandas frame's own labels for the rows.
    index: Any = None

    @classmethod
    def from_numbers(cls, numbers: Mapping[str, ArrayLike]) -> "Table":
        """A table from columns of numbers of one length. NaN is a missing number."""
        columns = [
            Column(name, "number", values=np.asarray(values, dtype=float))
            for name, values in numbers.items()
        ]
        if len({c.values.shape for c in columns}) != 1 or columns[0].values.ndim != 1:
            raise LinregError("ragged", "Every column must be a list of numbers of one length.")
        return cls(columns, np.arange(1, len(columns[0].values) + 1))

    @classmethod
    def of_names(cls, names: Sequence[str]) -> "Table":
        """No rows: only for finding a column by a name that is spelt a little differently."""
        return cls([Column(name, "label") for name in names], np.empty(0, np.intp))

    @classmethod
    def of_cells(cls, written: Mapping[str, Cells], lines: Ints) -> "Table":
        """As labels, until it is known which column of a model each is to be read like."""
        return cls([Column(name, "label", cells) for name, cells in written.items()], lines)

    def __len__(self) -> int:
        return self.row_count

    @cached_property
    def row_count(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def file_columns(self) -> list[Column]:
        return [column for column in self.columns if not column.is_made]

    @property
    def summary_rows(self) -> list[int]:
        return [row for row, fault in self.faults.items() if fault.kind == "summary"]

    @cached_property
    def identities(self) -> Identities:
        return self.in_file or Identities([], self.lines)

    @cached_property
    def checksum(self) -> int:
        """Of the names and the cells, however they were stored and whatever they are read as."""
        found = zlib.crc32(repr([column.name for column in self.file_columns]).encode())
        for column in self.file_columns:
            found = column.cells.checksum(found) if column.cells else crc(column.values, found)
        return found

    def is_among(self, names: Sequence[RowName]) -> Flags:
        is_named = np.zeros(len(self), dtype=bool)
        is_named[[row for row in self.identities.find(names) if row is not None]] = True
        return is_named

    def cells_of(self, name: str) -> Cells | None:
        if not (column := self.find(name)):
            return None
        return column.cells or Cells.of(column.texts(np.arange(len(self))))

    @cached_property
    def naming_column(self) -> Column | None:
        """The one that best tells a house from the others: an address, or else an identifier."""
        labels = [column for column in self.columns if column.role == "label" and column.cells]
        ranks = ("address", "identifier")
        return max(labels, key=lambda c: [says(c.name, rank) for rank in ranks], default=None)

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def _by_key(self) -> dict[str, Column]:
        keys = (match_key, str.casefold)
        return {key(column.name): column for key in keys for column in reversed(self.columns)}

    def find(self, name: str) -> Column | None:
        return (
            self._by_name.get(name)
            or self._by_key.get(name.casefold())
            or self._by_key.get(match_key(name) or "\0")
        )

    def true_name(self, name: str) -> str | None:
        column = self.find(name)
        return column.name if column else None

    def resolve(self, settings: Settings, stages: Sequence[Stage] = STAGES) -> Settings:
        """With every column under its true name. An unknown one is refused."""
        return settings.with_columns(lambda name: self[name].name, stages)

    def __getitem__(self, name: str) -> Column:
        if column := self.find(name):
            return column
        # Imported late: few fits need it, and start-up time counts.
        from difflib import get_close_matches

        names = get_close_matches(name, list(self._by_name), cutoff=0.7) or list(self._by_name)
        choices = listed([quoted(other) for other in names], 12)
        raise LinregError("no_column", f"There is no column {quoted(name)}. Choose from {choices}.")
