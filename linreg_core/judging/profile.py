"""What is known of one column, found once and on a sample of the rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, correlation, first_equal, logs_of, median
from ..reading import Column, names
from ..reading.cells.number_cell import read_number
from ..reading.cells.units import kind_of

# A positive column whose largest value is over so many times its smallest enters by its log.
_WIDE = 5
_YEARS = 1600, 2100
# Map coordinates in metres have up to seven digits.
_LONG, _NARROW = 10**7, 0.1


@dataclass(frozen=True, eq=False)
class Profile:
    column: Column
    rows: Ints
    # The target at those rows: its log if it is a price.
    y: Floats

    @property
    def name(self) -> str:
        return self.column.name

    def says(self, *meanings: str) -> bool:
        return names.says(self.name, *meanings)

    @property
    def is_money(self) -> bool:
        return kind_of(self.column.unit) == "money" or names.has_currency(self.name)

    @cached_property
    def values(self) -> Floats:
        """NaN where a cell is no number. Text is read as numbers too."""
        if self.column.is_numeric:
            return self.column.values[self.rows]
        cells = map(read_number, self.column.texts(self.rows))
        return np.array(
            [cell.with_point if cell and not cell.unit else None for cell in cells], float
        )

    @cached_property
    def known(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @cached_property
    def logs(self) -> Floats:
        return logs_of(self.values)

    @cached_property
    def line(self) -> Floats:
        """The values as a model would take them, with the median for a gap."""
        is_wide = len(self.known) and 0 < _WIDE * self.known.min() < self.known.max()
        values = self.logs if is_wide else self.values
        middle = median(values[~np.isnan(values)]) if len(self.known) else 0.0
        return np.where(np.isnan(values), middle, values)

    @cached_property
    def log_correlation(self) -> float:
        """Of its log with the target, over the rows where it is positive."""
        return correlation(self.logs, self.y)

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.known % 1 == 0).all())

    @cached_property
    def is_long_and_alike(self) -> bool:
        """As serial and phone numbers are."""
        if not len(self.known) or self.known.min() < _LONG or not self.is_whole:
            return False
        low, middle, high = np.sort(self.known)[np.arange(1, 4) * len(self.known) // 4]
        return bool(high - low < _NARROW * middle)

    @cached_property
    def is_years(self) -> bool:
        real = self.known[self.known > 0]
        is_year = (real >= _YEARS[0]) & (real <= _YEARS[1])
        return bool(len(real) and is_year.mean() >= 0.98 and median(real) > 1850)

    @cached_property
    def groups(self) -> Ints:
        """For each row, a number that the rows with its value share."""
        if self.column.role == "category":
            return self.column.codes[self.rows]
        if self.column.is_numeric:
            return first_equal(self.values.view(np.uint64))
        codes: dict[str, int] = {}
        texts = self.column.texts(self.rows)
        return np.array([codes.setdefault(text.casefold(), len(codes)) for text in texts], np.intp)

    @cached_property
    def counts(self) -> Ints:
        """The rows of each group."""
        return np.bincount(self.groups)

    @cached_property
    def distinct(self) -> int:
        return int(np.count_nonzero(self.counts))

    def share_in_groups_of(self, rows: int) -> float:
        """The share of the rows whose value stands at least so often."""
        return float(self.counts[self.counts >= rows].sum() / len(self.rows))
