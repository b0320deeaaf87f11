"""A table while it is being judged: all that a rule may look at, and what the rules have found."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, evenly_spaced, logs_of
from ..messages import Notice
from ..reading import Column, Table
from ..settings import Role, Settings
from .exclusions import Rows
from .profile import Profile
from .reason import Reason
from .rows import set_aside
from .subject import Subject, find_subject
from .verdicts import LeaveOut, Reread, SetAside, Verdict

_SAMPLE_ROWS = 3000
# Rules look at no more columns than this. A wider table is no export of sales.
MOST_COLUMNS = 300


@dataclass(frozen=True, eq=False)
class Case:
    table: Table
    target: Column
    subject: Subject
    settings: Settings
    rows: Rows
    # Why a column is no default feature.
    reasons: Mapping[str, Reason] = field(default_factory=dict)
    rereadings: tuple[Reread, ...] = ()
    notices: tuple[Notice, ...] = ()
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
        return next((column for column in self.table.columns if column.is_sale_date), None)

    @property
    def floor_area(self) -> Column | None:
        return next((self.table[name] for name in self.subject.floor_areas), None)

    def is_judged(self, column: Column) -> bool:
        """Whether its values may be doubted."""
        is_trusted = self.settings.as_written or column.name in self.settings.trusted
        return self.subject.is_about_prices and not is_trusted

    def after(self, verdict: Verdict) -> "Case":
        if isinstance(verdict, LeaveOut):
            return replace(self, reasons={verdict.column: verdict.reason, **self.reasons})
        if isinstance(verdict, SetAside):
            rows = set_aside(self.rows, self.table, verdict, self.settings)
            return self if rows is self.rows else replace(self, rows=rows, _profiles={})
        if isinstance(verdict, Reread):
            return self._with(verdict)
        return replace(self, notices=(*self.notices, verdict))

    def _with(self, rereading: Reread) -> "Case":
        new = rereading.column
        columns = [new if column.name == new.name else column for column in self.table.columns]
        case = replace(
            self,
            table=replace(self.table, columns=columns),
            rereadings=(*self.rereadings, rereading),
        )
        if new.role == "number" and self.table[new.name].role != "number":
            # The new number may be the floor area.
            return replace(case, subject=find_subject(case.table, case.target), _profiles={})
        return case
