"""The one sample of the rows on which columns are judged, and what is known of each column."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, correlation, first_equal, logs_of, median
from ..reading import Column, names
from ..reading.cells.units import kind_of
from ..terms.fingerprints import text_codes

SAMPLE_ROWS = 3000
# No more columns are compared with each other. A wider table is no export of sales.
MOST_COLUMNS = 300
_PROBED = 200
# A wide column's largest value is over so many times its smallest.
_WIDE = 5
_YEARS = 1600, 2100


@dataclass(frozen=True, eq=False)
class Profile:
    column: Column
    rows: Ints
    is_size: bool = False

    @property
    def name(self) -> str:
        return self.column.name

    def says(self, *meanings: str) -> bool:
        return names.says(self.name, *meanings)

    @cached_property
    def texts(self) -> list[str]:
        # Cells are fetched fastest in the file's order.
        order = np.argsort(self.rows)
        texts = self.column.texts(self.rows[order])
        return [texts[position] for position in np.argsort(order).tolist()]

    @cached_property
    def first_texts(self) -> list[str]:
        """Enough to show that a text is not worth reading in all the rows."""
        return self.column.texts(np.sort(self.rows[:_PROBED]))

    @cached_property
    def values(self) -> Floats:
        return self.column.values[self.rows]

    @cached_property
    def known(self) -> Floats:
        return self.values[~np.isnan(self.values)] if self.column.has_gaps else self.values

    @cached_property
    def logs(self) -> Floats:
        return logs_of(self.values)

    @cached_property
    def suits_a_log(self) -> bool:
        return self.column.role != "date" and suits_a_log(self.known, self.is_size)

    def line(self, may_log: bool = True) -> Floats:
        """The values as a model would take them, with the median for a gap."""
        return filled(self.logs if may_log and self.suits_a_log else self.values)

    @cached_property
    def is_years(self) -> bool:
        return are_years(self.known)

    @cached_property
    def groups(self) -> Ints:
        """For each row, a number that the rows with its value share."""
        if self.column.role == "category":
            return first_equal(self.column.codes[self.rows])
        if self.column.is_numeric:
            return first_equal(self.values.view(np.uint64))
        return text_codes(self.texts)

    @cached_property
    def counts(self) -> Ints:
        """The rows of each group."""
        return np.bincount(self.groups)

    @cached_property
    def distinct(self) -> int:
        return int(np.count_nonzero(self.counts))


@dataclass(frozen=True, eq=False)
class Sample:
    # In the order of their hashes, and with no two alike.
    rows: Ints
    # The target: its log if it is a price.
    y: Floats
    floor_areas: tuple[str, ...]
    _profiles: dict[Column, Profile] = field(default_factory=dict)

    def __getitem__(self, column: Column) -> Profile:
        if column not in self._profiles:
            self._profiles[column] = Profile(column, self.rows, column.name in self.floor_areas)
        return self._profiles[column]

    def of(self, columns: list[Column]) -> list[Profile]:
        return [self[column] for column in columns]

    def strongest_first(self, numbers: list[Profile]) -> list[Profile]:
        """The size, and then by how closely the target follows each."""
        return sorted(
            numbers,
            key=lambda each: (
                each.name not in self.floor_areas[:1],
                -round(abs(correlation(each.line(), self.y)), 9),
            ),
        )


def filled(values: Floats) -> Floats:
    if not (is_gap := np.isnan(values)).any():
        return values
    return np.where(is_gap, 0.0 if is_gap.all() else median(values[~is_gap]), values)


def spread(values: Floats) -> float:
    """A standard deviation that a few gross values cannot move. NaN where none is known."""
    known = values[~np.isnan(values)]
    return 1.4826 * median(np.abs(known - median(known))) if len(known) else np.nan


def suits_a_log(known: Floats, is_size: bool) -> bool:
    """Positive and wide, as sizes are. One row alone makes no column wide."""
    if len(known) < 3 or known.min() <= 0:
        return False
    if not is_size and known.max() <= _WIDE * known.min():
        return False
    ordered = np.sort(known)
    distinct = 1 + np.count_nonzero(np.diff(ordered))
    is_wide = ordered[-2] > _WIDE * ordered[0] and distinct > min(20, len(known) // 2)
    return bool(distinct > 2 if is_size else is_wide)


def are_years(known: Floats) -> bool:
    real = known[known > 0]
    is_year = (real >= _YEARS[0]) & (real <= _YEARS[1])
    return bool(len(real) and is_year.mean() >= 0.98 and median(real) > 1850)


def is_money(column: Column) -> bool:
    """By its currency."""
    return kind_of(column.unit) == "money" or names.has_currency(column.name)


def is_measure(column: Column) -> bool:
    """Whether its unit, its formula or its name says that it counts or measures something."""
    meanings = ("area", "rooms", "extra", "period", "built", "floor", "latitude", "longitude")
    is_named = names.says(column.name, *meanings) or names.is_money(column.name)
    return bool(column.unit or column.recipe or is_named)
