"""A number or a date: as it is or by its log, with powers, or piecewise linear."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import (
    EVERY_ROW,
    Flags,
    Floats,
    Selection,
    evenly_spaced,
    has_more_values_than,
    logs_of,
    median,
)
from ..formulas import Computed, formula_of
from ..messages import LinregError, Notice, counted, quoted
from ..reading import Column
from ..reading.cells.columns import unit_of
from ..reading.cells.number_cell import read_number
from ..reading.cells.units import kind_of
from ..solvers.exact import double_double as dd
from ..solvers.matrix import Dense
from ..spec import NumberSpec
from .block import Columns, Feature, Step, Term
from .dataset import Dataset
from .steps import usual_step

_BEND_QUANTILES = (0.1, 0.3, 0.5, 0.7, 0.9)
# A penalty can afford more bends, and ones nearer the ends.
_SMOOTH_QUANTILES = (0.02, 0.1, 0.25, 0.45, 0.65, 0.8, 0.92, 0.98)
# A power is kept if lower ones leave this share of it unexplained: ten times the test of rank.
_SURELY_KEPT = 1e-9
_CURVE_POINTS, _STRETCHES_OF_A_CURVE = 80, 6


class Range(NamedTuple):
    low: float
    median: float
    high: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Guessed(Column):
    """A column with what each row's other features predict for its missing number."""

    guesses: Floats


@dataclass(frozen=True, eq=False)
class Number(Feature):
    column: Column
    rows: Selection
    data: Dataset
    log: bool
    degree: int
    knots: tuple[float, ...]
    # Some training rows lack the number. They get a guess, and a term of their own.
    has_unknown: bool
    is_smooth: bool
    # Its powers are of the distance from this value.
    origin: float = 0.0

    @classmethod
    def learn(cls, data: Dataset, spec: NumberSpec, rows: Selection) -> "Number":
        column, is_smooth = data.table[spec.name], data.spec.options.smooth
        degree = spec.degree or data.spec.degree
        # Powers of a column with two values would only repeat it.
        if degree > 1 and not has_more_values_than(column.values[rows], 2):
            degree = 1
        shares = _SMOOTH_QUANTILES if is_smooth else _BEND_QUANTILES
        knots = _knots(column.values[rows], shares) if spec.is_bent else ()
        has_unknown = column.has_gaps and bool(np.isnan(column.values[rows]).any())
        return cls(column, rows, data, spec.log, degree, knots, has_unknown, is_smooth)

    def centred(self) -> "Number":
        """Beside an intercept its terms span the same curves, and no longer nearly repeat."""
        if self.degree == 1:
            return self
        ends = np.log(self.range) if self.log else np.array(self.range)
        # Where the model's own fit may lose its highest power to rounding, this must lose it too.
        own_share = (self._deviation / (2 * np.abs(ends).max())) ** (self.degree - 1)
        return replace(self, origin=float(ends[1])) if own_share > _SURELY_KEPT else self

    @property
    def is_zero_unknown(self) -> bool:
        """In a table of prices, a size of 0 that has no log is a way of writing "unknown"."""
        return self.log and self.data.subject.is_about_prices

    @cached_property
    def range(self) -> Range:
        values = self.column.values[self.rows]
        if self.column.has_gaps:
            values = values[~np.isnan(values)]
        if not len(values):
            raise LinregError("empty_column", f"{quoted(self.name)} has no numbers to use.")
        return Range(float(values.min()), median(values), float(values.max()))

    @cached_property
    def terms(self) -> list[Term]:
        base = f"log({self.name})" if self.log else self.name
        caveat = f"part of the curve in {self.name}" if self.degree > 1 else ""
        terms = [Term(base, caveat, is_plain=not self.log, support=self._support())]
        terms += [Term(f"{base}^{n}", caveat, kind="curve") for n in range(2, self.degree + 1)]
        for knot in self.knots:
            at = self.column.shown(knot) if self.column.role == "date" else f"{knot:.10g}"
            name = f"{base} above {at}"
            terms.append(Term(name, caveat, is_compound=True, kind="curve", unit=self._deviation))
        if self.has_unknown:
            lacking = int(np.isnan(self.column.values[self.rows]).sum())
            name = f"{self.name} unknown"
            terms.append(Term(name, is_indicator=True, support=lacking, kind="level", unit=1.0))
        return terms

    @cached_property
    def steps(self) -> list[Step]:
        values = self.column.values[self.rows]
        words, size = usual_step(self.column, values, self.range.median, self.log)
        knots = [self.column.shown(knot) for knot in self.knots]
        steps = [Step(f"{words} below {knots[0]}" if knots else words, size)] * self.degree
        steps += [Step(f"added above {knot} for {words}", size) for knot in knots]
        if self.has_unknown:
            steps.append(Step(f"{self.name} unknown rather than given"))
        return steps

    @cached_property
    def _deviation(self) -> float:
        values = self.column.values[self.rows]
        return float(np.nanstd(logs_of(values) if self.log else values))

    def _support(self) -> int | None:
        """Where nearly every row has one value, as with a pool's area: how many have another."""
        first = np.sort(self.column.values[self.data.spec.rows[:64]])
        if first[len(first) // 8] != first[-1 - len(first) // 8]:
            return None
        values = self.column.values[self.rows]
        return int(np.count_nonzero(np.abs(values - first[len(first) // 2]) > 0))

    @cached_property
    def _has_two_values(self) -> bool:
        return not has_more_values_than(self.column.values[self.rows], 2)

    @property
    def has_guesses(self) -> bool:
        return self.has_unknown

    @property
    def factor_count(self) -> int:
        return 1

    @property
    def typical(self) -> str:
        """An unsold house is valued as of the latest sale."""
        low, middle, high = self.range
        if self.is_sale_date:
            return self.column.typed(high)
        # Halfway between yes and no is no answer.
        return self.column.typed(low if low < middle < high and self._has_two_values else middle)

    @property
    def _is_held_in_range(self) -> bool:
        """The last bend of a curve rests on a few sales, and in time it is no forecast."""
        is_curved = self.degree > 1 or bool(self.knots)
        return is_curved and (self.is_sale_date or self.is_smooth)

    def stored(self, column: Column, rows: Selection) -> Floats:
        """NaN where it is unknown."""
        values = column.values[rows]
        if column is self.column:
            return values
        if self._is_held_in_range:
            is_unreal = self.log & (values <= 0)
            values = np.where(is_unreal, values, values.clip(self.range.low, self.range.high))
        if self.is_sale_date:
            values = np.nan_to_num(values, nan=self.range.high)
        return np.where(values == 0, np.nan, values) if self.is_zero_unknown else values

    def is_missing(self, column: Column) -> Flags:
        return np.asarray(np.isnan(column.values) | (self.is_zero_unknown & (column.values == 0)))

    def has_gaps(self, column: Column) -> bool:
        """A quick test that may be true of rows that are not asked for."""
        return column.has_gaps or (self.is_zero_unknown and column is not self.column)

    def filled(self, column: Column, rows: Selection) -> Floats:
        stored = self.stored(column, rows)
        if not self.has_gaps(column):
            return stored
        guesses = column.guesses[rows] if isinstance(column, Guessed) else self.range.median
        return np.where(np.isnan(stored), guesses, stored)

    @cached_property
    def _formula(self) -> Computed | None:
        """A script computes the column itself, unless it reads text or had a gap to fill."""
        formula = formula_of(self.column)
        return formula if formula and formula.is_arithmetic and not self.has_unknown else None

    def exported(self, columns: Columns, rows: Selection) -> list[Floats]:
        if self._formula:
            return [column.values[rows] for column in self._formula.inputs]
        return self._filled_and_unknown(columns[self.name], rows)

    def _filled_and_unknown(self, column: Column, rows: Selection) -> list[Floats]:
        unknown = [np.isnan(self.stored(column, rows)).astype(float)] if self.has_unknown else []
        return [self.filled(column, rows), *unknown]

    def encode(self, columns: Columns, rows: Selection) -> Iterator[Dense]:
        column = columns[self.name]
        base, *unknown = self._filled_and_unknown(column, rows)
        if self.log:
            base = logs_of(base)
        is_whole_column = (
            rows is EVERY_ROW and column is self.column and not (self.log or column.has_gaps)
        )
        yield Dense(base, total=column.total if is_whole_column else None)
        if self.degree > 1:
            power = first = base - self.origin, np.zeros(len(base))
            for _ in range(1, self.degree):
                power = dd.multiply(power, first)
                yield Dense(*power)
        for knot in self.knots:
            yield Dense(np.maximum(base - (np.log(knot) if self.log else knot), 0))
        yield from map(Dense, unknown)

    @cached_property
    def slopes(self) -> Floats:
        """For each term: that of the straight line closest to it, over the training rows."""
        values = self.column.values[self.rows]
        values = np.sort(values[~np.isnan(values)])
        along = replace(self.column, values=values[evenly_spaced(len(values), 200)])
        terms = np.array([term.values for term in self.encode({self.name: along}, slice(None))])
        base = terms[0] - terms[0].sum() / max(terms.shape[1], 1)
        return np.asarray(terms @ base / (base @ base or 1))

    def formulas(self, variables: Mapping[str, Sequence[str]]) -> list[str]:
        filled, *unknown = variables[self.name]
        if self._formula:
            inputs = [column.name for column in self._formula.inputs]
            by_name = dict(zip(inputs, variables[self.name], strict=True))
            filled, unknown = self._formula.script(by_name), []
        wrap = "np.log({})" if self.log else "{}"
        x = wrap.format(filled)
        formulas = [x, *(f"exact({x}) ** {power}" for power in range(2, self.degree + 1))]
        formulas += [f"np.maximum({x} - {wrap.format(knot)}, 0)" for knot in self.knots]
        return [*formulas, *unknown]

    def sweep(self, low: float = math.nan, high: float = math.nan) -> Column:
        if math.isnan(low):
            low, _, high = self.range
        count = 2 if self._has_two_values and self.column.role != "date" else _CURVE_POINTS
        return Column(self.name, self.column.role, values=np.linspace(low, high, count))

    @property
    def corners(self) -> list[float]:
        low, _, high = self.range
        count = _STRETCHES_OF_A_CURVE if self.degree > 1 else 1
        return sorted({*np.linspace(low, high, count + 1).tolist(), *self.knots})

    def places(self, column: Column, rows: Selection) -> Floats:
        return self.stored(column, rows)

    def flags(self, columns: Columns) -> Iterator[tuple[int, Notice]]:
        column, name, (low, _, high) = columns[self.name], quoted(self.name), self.range
        is_missing = self.is_missing(column)
        yield from self._unit_flags(column)
        unreadable = column.unreadable.tolist()
        for row, text in zip(unreadable, column.texts(unreadable), strict=True):
            stand_in = "the latest sale's" if self.is_sale_date else "an estimate"
            message = f"{name}: {column.complaint(text)}, so {stand_in} takes its place."
            yield row, Notice("bad_cell", message, "warning")
        missing = sorted(set(np.flatnonzero(is_missing).tolist()) - set(unreadable))
        for row, text in zip(missing, column.texts(missing), strict=True):
            # It has a number, which the table's cleaning took for a slip or a code.
            if column.role == "number" and (cell := read_number(text)) and cell.size:
                message = f"{name} is {quoted(text)}, which is not believed, so it is estimated."
                yield row, Notice("odd_value", message, "warning")
            else:
                yield row, self._missing_notice
        support = self.terms[0].support or 0
        if 0 < support < min(5, self.data.rows_used / 50):
            rows = counted(support, self.data.subject.noun)
            message = f"The effect of {name} is learned from only {rows}."
            for row in np.flatnonzero(np.abs(column.values - self.range.median) > 0).tolist():
                yield row, Notice("few_sales", message, "warning")
        is_outside = (column.values < low) | (column.values > high)
        for row in np.flatnonzero(is_outside & ~is_missing).tolist():
            if self.log and column.values[row] <= 0:
                yield row, Notice("no_log", f"{name} is zero or less, and so has no log.", "error")
            else:
                yield row, self._out_of_range(column, float(column.values[row]))

    def _out_of_range(self, column: Column, value: float) -> Notice:
        low, _, high = self.range
        seen = f"{column.shown(low)} to {column.shown(high)}"
        message = f"{quoted(self.name)} is {column.shown(value)}, outside the data's {seen}."
        if self._is_held_in_range:
            nearest = column.shown(high if value > high else low)
            message += (
                f" The market's curve stops there, so the value is as of {nearest}."
                if self.is_sale_date
                else f" Its curve stops there, so it counts as {nearest}."
            )
        return Notice("out_of_range", message, "warning")

    def _unit_flags(self, column: Column) -> Iterator[tuple[int, Notice]]:
        if kind_of(column.unit) not in ("area", "length") or unit_of(self.column):
            return
        message = f"{quoted(self.name)} is in {column.unit}, but the data gives no unit for it."
        for row, text in enumerate(column.texts(np.arange(len(column.values)))):
            if (cell := read_number(text)) and cell.unit:
                yield row, Notice("unknown_unit", message, "warning")

    @cached_property
    def _missing_notice(self) -> Notice:
        if self.is_sale_date:
            latest = self.column.shown(self.range.high)
            return Notice("undated", f"Valued as of {latest}, the latest sale.")
        fault = "is missing or 0" if self.is_zero_unknown else "is missing"
        message = f"{quoted(self.name)} {fault}, so it is estimated from the other features."
        return Notice("missing_value", message, "warning")


def _knots(values: Floats, shares: Sequence[float]) -> tuple[float, ...]:
    ordered = np.sort(values[~np.isnan(values)])
    if not len(ordered):
        return ()
    knots = {float(ordered[int(share * len(ordered))]) for share in shares}
    return tuple(sorted(knot for knot in knots if ordered[0] < knot < ordered[-1]))
