"""What training learns about the columns, and the only way from any rows to a matrix."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from . import limits
from .arrays import Floats, Ints, median
from .choosing.features import has_more_values_than
from .messages import LinregError, quoted
from .reading import Column
from .reading.columns import level_key
from .settings import Settings
from .solvers import double_double as dd
from .solvers.problem import Problem

Selection = Ints | slice
_BEND_QUANTILES = (0.1, 0.3, 0.5, 0.7, 0.9)
POOLED_LEVEL = "(other)"
UNSEEN = -2


@dataclass(frozen=True)
class Term:
    name: str
    feature: str
    kind: Literal["linear", "log", "power", "bend", "level"]
    level: str = ""


@dataclass(frozen=True, eq=False)
class NumberFeature:
    column: Column
    rows: Selection
    log: bool
    degree: int
    knots: tuple[float, ...]

    @classmethod
    def learn(cls, column: Column, rows: Selection, settings: Settings) -> "NumberFeature":
        bent = column.name in settings.bends
        # Powers of a column with two values would only repeat it.
        curved = settings.degree > 1 and has_more_values_than(column.values[rows], 2)
        knots = _knots(column.values[rows]) if bent else ()
        degree = settings.degree if curved else 1
        return cls(column, rows, column.name in settings.logs, degree, knots)

    @cached_property
    def summary(self) -> tuple[float, float, float]:
        """The lowest, median and highest training value."""
        values = self.column.values[self.rows]
        values = values[~np.isnan(values)]
        if not len(values):
            raise LinregError("empty_column", f"{quoted(self.column.name)} has no numbers to use.")
        return float(values.min()), median(values), float(values.max())

    @cached_property
    def terms(self) -> list[Term]:
        name = self.column.name
        base = f"log({name})" if self.log else name
        return [
            Term(base, name, "log" if self.log else "linear"),
            *(Term(f"{base}^{power}", name, "power") for power in range(2, self.degree + 1)),
            *(Term(f"{base} above {knot:.10g}", name, "bend") for knot in self.knots),
        ]

    @property
    def stand_in(self) -> float:
        """For a new house that lacks this number. An unsold one is valued as of the latest sale."""
        return self.summary[2 if self.column.is_sale_date else 1]

    def filled(self, column: Column, rows: Selection) -> Floats:
        values = column.values[rows]
        if not column.has_gaps:
            return values
        is_training = column is self.column
        return np.where(np.isnan(values), self.summary[1] if is_training else self.stand_in, values)

    def encode(self, column: Column, rows: Selection) -> Iterator[tuple[Floats, Floats | None]]:
        """Each term's values, and for a power what rounding them lost."""
        base = self.filled(column, rows)
        if self.log:
            base = np.log(np.where(base > 0, base, np.nan))
        yield base, None
        if self.degree > 1:
            power = first = base, np.zeros(len(base))
            for _ in range(1, self.degree):
                power = dd.multiply(power, first)
                yield power
        for knot in self.knots:
            yield np.maximum(base - (np.log(knot) if self.log else knot), 0), None


def _knots(values: Floats) -> tuple[float, ...]:
    ordered = np.sort(values[~np.isnan(values)])
    if not len(ordered):
        return ()
    knots = {float(ordered[int(share * len(ordered))]) for share in _BEND_QUANTILES}
    return tuple(sorted(knot for knot in knots if ordered[0] < knot < ordered[-1]))


@dataclass(frozen=True, eq=False)
class CategoryFeature:
    column: Column
    baseline: str
    levels: tuple[str, ...]
    pooled: tuple[str, ...]

    @classmethod
    def learn(cls, column: Column, rows: Selection, settings: Settings) -> "CategoryFeature":
        tally = np.bincount(column.codes[rows], minlength=len(column.levels)).tolist()
        counts = {level: n for level, n in sorted(zip(column.levels, tally, strict=True)) if n}
        baseline = settings.baselines.get(column.name, "")
        if baseline not in counts:
            baseline = max(counts, key=counts.__getitem__)
        fewest = settings.pool_below
        if fewest is None:
            fewest = min(max(sum(tally) // 100, 2), 10)
        others = [level for level in counts if level != baseline]
        rare = [level for level in others if counts[level] < fewest]
        pooled = frozenset(rare if len(rare) > 1 else ())
        levels = tuple(level for level in others if level not in pooled)
        return cls(column, baseline, levels, tuple(sorted(pooled)))

    @cached_property
    def terms(self) -> list[Term]:
        name = self.column.name
        levels = (*self.levels, POOLED_LEVEL) if self.pooled else self.levels
        return [Term(f"{name} = {level}", name, "level", level) for level in levels]

    def positions(self, column: Column, rows: Selection) -> Ints:
        """Each row's dummy, −1 for the baseline, or UNSEEN."""
        known = {level_key(level): position for position, level in enumerate(self.levels)}
        known |= {level_key(level): len(self.levels) for level in self.pooled}
        known[level_key(self.baseline)] = -1
        by_level = [known.get(level_key(level), UNSEEN) for level in column.levels]
        return np.array(by_level, dtype=np.intp)[column.codes[rows]]

    def encode(self, column: Column, rows: Selection) -> Iterator[tuple[Floats, Floats | None]]:
        positions = self.positions(column, rows)
        if self.pooled:
            positions[positions == UNSEEN] = len(self.levels)
        for position in range(len(self.terms)):
            yield (positions == position).astype(float), None


Feature = NumberFeature | CategoryFeature


@dataclass(frozen=True, eq=False)
class Design:
    target: Column
    features: Sequence[Feature]
    intercept: bool
    log_target: bool

    @classmethod
    def learn(
        cls, target: Column, columns: Sequence[Column], rows: Selection, settings: Settings
    ) -> "Design":
        features = [
            (NumberFeature if column.is_numeric else CategoryFeature).learn(column, rows, settings)
            for column in columns
        ]
        return cls(target, features, settings.intercept, settings.log_target)

    @cached_property
    def terms(self) -> list[Term]:
        return [term for feature in self.features for term in feature.terms]

    @property
    def columns(self) -> list[Column]:
        return [feature.column for feature in self.features]

    @property
    def target_name(self) -> str:
        return f"log({self.target.name})" if self.log_target else self.target.name

    def matrix(self, columns: Sequence[Column], rows: Selection = slice(None)) -> Floats:
        """One row of terms for each of `rows`, from one column for each feature."""
        return self._encode(columns, rows)[0]

    def problem(self, rows: Selection) -> Problem:
        x, x_low = self._encode(self.columns, rows)
        y = self.target.values[rows]
        return Problem(x, np.log(y) if self.log_target else y, self.intercept, x_low)

    def to_target_units(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(values) if self.log_target else values

    def _encode(
        self, columns: Sequence[Column], rows: Selection
    ) -> tuple[Floats, Mapping[int, Floats]]:
        count = len((columns[0].values if columns[0].is_numeric else columns[0].codes)[rows])
        limits.check_shape(
            count, len(self.terms), "Categories and powers add columns: use fewer of them."
        )
        x = np.empty((count, len(self.terms)), order="F")
        x_low = {}
        encoded = (
            pair
            for feature, column in zip(self.features, columns, strict=True)
            for pair in feature.encode(column, rows)
        )
        with np.errstate(over="ignore", invalid="ignore"):
            for position, (values, low) in enumerate(encoded):
                x[:, position] = values
                if low is not None:
                    x_low[position] = low
        return x, x_low
