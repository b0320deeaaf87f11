"""A table while it is being judged, and what has been decided of it so far."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Flags, Hashes, Ints
from ..choosing.judgement import CleanedCells, Doubt, Recast, RowsSetAside, combined, packed
from ..choosing.reason import Reason
from ..formulas import computed_column, formula_of, with_formulas
from ..reading import Column, Table, names
from ..reading.cells.cleaning import cleaned
from ..settings import Role, Settings
from ..spec import Cleaning, Subject
from ..terms.dataset import with_role
from ..terms.fingerprints import drawn
from .sample import MOST_COLUMNS, SAMPLE_ROWS


@dataclass(eq=False)
class Review:
    # Only the rows that the user has left in, and the position of each in the whole table.
    table: Table
    positions: Ints
    hashes: Hashes
    target_name: str
    subject: Subject
    settings: Settings
    usable: Flags
    # The rows that the user has brought back.
    restored: Flags
    formulas: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, Reason] = field(default_factory=dict)
    recasts: list[Recast] = field(default_factory=list)
    cleanings: list[CleanedCells] = field(default_factory=list)
    rows_set_aside: list[RowsSetAside] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    few_sold: int | None = None

    @property
    def target(self) -> Column:
        return self.table[self.target_name]

    @property
    def size(self) -> Column | None:
        return next((self.table[name] for name in self.subject.floor_areas), None)

    @property
    def rows(self) -> Ints:
        """Those in use that have a target."""
        return np.flatnonzero(self.usable & ~np.isnan(self.target.values))

    def drawn(self) -> Ints:
        return drawn(self.hashes, self.rows, SAMPLE_ROWS)

    def columns(self, *roles: Role) -> list[Column]:
        """Those with one of these roles, but for the target."""
        return [c for c in self.table.columns if c.role in roles and c.name != self.target_name]

    def candidates(self, *roles: Role) -> list[Column]:
        return [c for c in self.columns(*roles) if c.name not in self.left_out][:MOST_COLUMNS]

    def may_doubt(self, column: Column) -> bool:
        """Only homes lose rows or values."""
        is_trusted = self.settings.as_written or column.name in self.settings.trusted
        return self.subject.is_about_homes and not is_trusted

    def is_place(self, column: Column) -> bool:
        is_named = names.says(column.name, "place", "postal")
        return column.role == "category" and (is_named or column.name in self.subject.places)

    def add_place(self, name: str) -> None:
        if name not in self.subject.places:
            self.subject = replace(self.subject, places=(*self.subject.places, name))

    def leave_out(self, name: str, reason: Reason) -> None:
        self.left_out.setdefault(name, reason)

    def set_aside(self, rows: Flags | Ints, reason: Reason, originals: Ints | None = None) -> None:
        """`originals` has, for each row of the table, the one that it repeats."""
        is_found = np.zeros(len(self.table), dtype=bool)
        is_found[rows] = True
        if (is_lost := is_found & self.usable & ~self.restored).any():
            repeated = None if originals is None else packed(self.positions[originals[is_lost]])
            self.rows_set_aside.append(
                RowsSetAside(reason, packed(self.positions[is_lost]), repeated)
            )
            self.usable = self.usable & ~is_lost

    def clean(self, name: str, cleaning: Cleaning, reason: Reason) -> None:
        column, trusted = self.table[name], np.flatnonzero(self.restored).tolist()
        new = cleaned(column, cleaning, trusted)
        is_gap = np.isnan(new.values) & ~np.isnan(column.values) & self.usable
        self.cleanings.append(CleanedCells(name, cleaning, reason, packed(self.positions[is_gap])))
        self._replace(new)

    def recast(self, recast: Recast) -> None:
        self.recasts.append(recast)
        self._replace(with_role(self.table[recast.column], recast.role, len(self.table)))

    def propose(self, name: str, formula: str) -> None:
        self.formulas[name] = formula
        column = computed_column(self.table, name, formula)
        self.table = replace(self.table, columns=[*self.table.columns, column])

    def compute_again(self) -> None:
        """From the values as they have been cleaned."""
        if any(column.inputs for column in self.table.columns):
            formulas = {c.name: own.text for c in self.table.columns if (own := formula_of(c))}
            cleanings = {
                name: combined(each.cleaning for each in self.cleanings if each.column == name)
                for name in {each.column for each in self.cleanings}
            }
            self.table = with_formulas(self.table, formulas, cleanings)

    def _replace(self, new: Column) -> None:
        columns = [new if column.name == new.name else column for column in self.table.columns]
        self.table = replace(self.table, columns=columns)
