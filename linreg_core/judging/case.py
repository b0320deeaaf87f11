"""A table while it is being judged: all that a rule may look at, and what the rules have found."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, evenly_spaced, logs_of
from ..formulas import with_formulas
from ..reading import Column, Table, names
from ..reading.cells.cleaning import cleaned
from ..reading.cells.columns import as_numbers
from ..reading.cells.levels import levels_of
from ..settings import Role, Settings
from ..spec import Cleaning, Subject
from .exclusions import Rows
from .judgement import combined
from .profile import Profile
from .reason import Reason
from .subject import find_subject
from .verdicts import Clean, LeaveOut, Place, Recast, SaleDate, SetAside, Verdict

_SAMPLE_ROWS = 3000
# Rules look at no more columns than this. A wider table is no export of sales.
MOST_COLUMNS = 300


@dataclass(frozen=True, eq=False)
class Case:
    # Only the rows that the user has left in.
    table: Table
    target: Column
    subject: Subject
    settings: Settings
    rows: Rows
    # Why a column is no default feature.
    reasons: Mapping[str, Reason] = field(default_factory=dict)
    verdicts: tuple[Verdict, ...] = ()
    # Each column that has been cleaned, as it was before.
    uncleaned: Mapping[str, Column] = field(default_factory=dict)
    _profiles: dict[Column, Profile] = field(default_factory=dict)

    @cached_property
    def sample(self) -> Ints:
        """Of the rows in use."""
        rows = self.rows.positions[evenly_spaced(self.rows.count, _SAMPLE_ROWS)]
        prices = self.target.values[rows]
        return rows[prices > 0 if self.subject.is_about_prices else ~np.isnan(prices)]

    @cached_property
    def y(self) -> Floats:
        values = self.target.values[self.sample]
        return logs_of(values) if self.subject.is_about_prices else values

    def profile(self, column: Column) -> Profile:
        if column not in self._profiles:
            self._profiles[column] = Profile(column, self.sample, self.y)
        return self._profiles[column]

    def columns(self, *roles: Role) -> list[Column]:
        """Those with one of these roles, but for the target."""
        return [c for c in self.table.columns if c.role in roles and c is not self.target]

    def candidates(self, *roles: Role) -> list[Profile]:
        """Of the columns that no rule has left out."""
        columns = [column for column in self.columns(*roles) if column.name not in self.reasons]
        return [self.profile(column) for column in columns[:MOST_COLUMNS]]

    @property
    def sale_date(self) -> Column | None:
        return self.table[self.subject.date] if self.subject.date else None

    @property
    def floor_area(self) -> Column | None:
        return next((self.table[name] for name in self.subject.floor_areas), None)

    def is_judged(self, column: Column) -> bool:
        """Whether its values may be doubted."""
        is_trusted = self.settings.as_written or column.name in self.settings.trusted
        return self.subject.is_about_prices and not is_trusted

    def is_place(self, column: Column) -> bool:
        is_so = column.name in self.subject.places or names.says(column.name, "place", "postal")
        return column.role == "category" and is_so

    def cleaning(self, name: str) -> Cleaning:
        found = self.verdicts if name in self.uncleaned else ()
        return combined(v.cleaning for v in found if isinstance(v, Clean) and v.column == name)

    def after(self, verdict: Verdict) -> "Case":
        if isinstance(verdict, LeaveOut):
            return replace(self, reasons={verdict.column: verdict.reason, **self.reasons})
        if isinstance(verdict, SetAside):
            return self._without(verdict)
        if isinstance(verdict, SaleDate):
            return replace(self, subject=replace(self.subject, date=verdict.column))
        if isinstance(verdict, Place):
            places = (*self.subject.places, verdict.column)
            return replace(self, subject=replace(self.subject, places=places))
        case = replace(self, verdicts=(*self.verdicts, verdict))
        if isinstance(verdict, Recast):
            return case._recast(verdict)
        return case._cleaned(verdict.column) if isinstance(verdict, Clean) else case

    def on_rows(self, rows: Rows) -> "Case":
        return self if rows is self.rows else replace(self, rows=rows, _profiles={})

    def with_formulas(self) -> "Case":
        """Computed again, from the values as they have been cleaned."""
        if not self.settings.columns:
            return self
        cleanings = {name: self.cleaning(name) for name in self.uncleaned}
        table = with_formulas(self.table, self.settings.columns, cleanings)
        return replace(self, table=table, target=table[self.target.name], _profiles={})

    def _without(self, verdict: SetAside) -> "Case":
        is_found = np.zeros(len(self.table), dtype=bool)
        is_found[verdict.rows] = True
        if not (is_lost := is_found & self.rows.usable & ~self.rows.restored).any():
            return self
        case = replace(self, verdicts=(*self.verdicts, replace(verdict, rows=is_lost)))
        if verdict.feature:
            return case
        return case.on_rows(replace(self.rows, usable=self.rows.usable & ~is_lost))

    def _recast(self, verdict: Recast) -> "Case":
        column = self.table[verdict.column]
        if verdict.role == "category":
            return self._with(levels_of(column, len(self.table)))
        case = self._with(as_numbers(column))
        # The new number may be the floor area.
        return replace(case, subject=find_subject(case.table, case.target), _profiles={})

    def _cleaned(self, name: str) -> "Case":
        case = replace(self, uncleaned={name: self.table[name], **self.uncleaned})
        trusted = np.flatnonzero(self.rows.restored).tolist()
        new = cleaned(case.uncleaned[name], case.cleaning(name), trusted)
        return case._with(new)

    def _with(self, new: Column) -> "Case":
        columns = [new if column.name == new.name else column for column in self.table.columns]
        return replace(self, table=replace(self.table, columns=columns))
