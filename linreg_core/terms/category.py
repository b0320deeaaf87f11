"""A category: one term for each level but the baseline."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, Selection
from ..messages import LinregError, Notice, counted, listed, quoted
from ..reading import Column
from ..reading.levels import find_level, level_key
from ..reading.table import MISSING_LEVEL
from ..reading.words import NO_FOR_YES
from ..settings import Settings
from ..solvers.matrix import Dense
from .block import Feature, Houses, Term

_POOLED_LEVEL = "(other)"
_ENOUGH, _ENOUGH_FOR_A_PLACE = 3, 10
_BASELINE, _UNSEEN = -1, -2


@dataclass(frozen=True, eq=False)
class Category(Feature):
    column: Column
    baseline: str
    # The levels with a term of their own, and the rare ones that share the last term.
    own: tuple[str, ...]
    pooled: tuple[str, ...]
    # The training rows of each level.
    counts: Mapping[str, int]

    @classmethod
    def learn(cls, column: Column, rows: Selection, settings: Settings) -> "Category":
        tally = np.bincount(column.codes[rows], minlength=len(column.levels))
        counts = {
            level: n for level, n in sorted(zip(column.levels, tally.tolist(), strict=True)) if n
        }
        baseline = _chosen_baseline(column, settings)
        if baseline not in counts:
            baseline = _no_of(list(counts)) or _commonest(counts)
        fewest = settings.pool_below
        is_common = column.is_common(tally) if fewest is None else tally >= fewest
        common = {level for level, is_so in zip(column.levels, is_common, strict=True) if is_so}
        others = [level for level in counts if level != baseline]
        rare = [level for level in others if level not in common]
        pooled = frozenset(rare if len(rare) > 1 else ())
        own = tuple(level for level in others if level not in pooled)
        return cls(column, baseline, own, tuple(sorted(pooled)), counts)

    @cached_property
    def terms(self) -> list[Term]:
        return [
            Term(
                f"{self.name} = {level}", f"{level} rather than {self.baseline}", is_indicator=True
            )
            for level in ((*self.own, _POOLED_LEVEL) if self.pooled else self.own)
        ]

    @property
    def factor_count(self) -> int:
        return len(self.terms)

    @property
    def typical(self) -> str:
        return _commonest(self.counts)

    @property
    def levels(self) -> list[str]:
        return sorted((self.baseline, *self.own, *self.pooled))

    @property
    def remark(self) -> str:
        pooled = f", {len(self.pooled):,} rare levels pooled" if self.pooled else ""
        return f"baseline: {self.baseline}{pooled}"

    def _positions(self, column: Column, rows: Selection) -> Ints:
        """Each row's term, or _BASELINE, or _UNSEEN."""
        known = {level_key(level): position for position, level in enumerate(self.own)}
        known |= {level_key(level): len(self.own) for level in self.pooled}
        known[level_key(self.baseline)] = _BASELINE
        by_level = [known.get(level_key(level), _UNSEEN) for level in column.levels]
        return np.array(by_level, dtype=np.intp)[column.codes[rows]]

    def stored(self, column: Column, rows: Selection) -> Floats:
        positions = self._positions(column, rows)
        positions[positions == _UNSEEN] = len(self.own) if self.pooled else _BASELINE
        return positions.astype(float)

    def encode(self, houses: Houses, rows: Selection) -> Iterator[Dense]:
        positions = self.stored(houses[self.name], rows)
        for position in range(len(self.terms)):
            yield Dense((positions == position).astype(float))

    def codes(self, houses: Houses, rows: Selection) -> Ints:
        return self.places(houses[self.name], rows).astype(np.intp)

    def formulas(self, variables: Mapping[str, str]) -> list[str]:
        return [f"({variables[self.name]} == {position})" for position in range(len(self.terms))]

    def sweep(self, low: float = math.nan, high: float = math.nan) -> Column:
        levels = [self.baseline, *self.own, *([_POOLED_LEVEL] if self.pooled else [])]
        return Column(self.name, "category", levels=levels, codes=np.arange(len(levels)))

    def places(self, column: Column, rows: Selection) -> Floats:
        return self.stored(column, rows) - _BASELINE

    def flags(self, column: Column) -> Iterator[tuple[int, Notice]]:
        known = {level_key(level): level for level in self.counts}
        notices = [self._flag(level, known.get(level_key(level))) for level in column.levels]
        for row, code in enumerate(column.codes.tolist()):
            if notice := notices[code]:
                yield row, notice

    def _flag(self, written: str, level: str | None) -> Notice | None:
        subject = f"{quoted(self.name)}: {quoted(written)}"
        if level is None:
            stand_in = "the rare levels" if self.pooled else quoted(self.baseline)
            message = f"{subject} is not in the data; priced like {stand_in}."
            return Notice("unseen_category", message, "warning")
        sales = counted(self.counts[level], "sale")
        if level in self.pooled:
            message = f"{subject} has only {sales}; priced like the other rare levels."
            return Notice("few_sales", message, "warning")
        enough = (
            min(_ENOUGH_FOR_A_PLACE, sum(self.counts.values()) / 50) if self.column.is_place else 0
        )
        if self.counts[level] < max(enough, _ENOUGH):
            return Notice("few_sales", f"{subject} is priced from only {sales}.", "warning")
        return None


def _commonest(counts: Mapping[str, int]) -> str:
    return max(counts, key=counts.__getitem__)


def _chosen_baseline(column: Column, settings: Settings) -> str:
    if (text := settings.baselines.get(column.name)) is None:
        return ""
    if level := find_level(column, text):
        return level
    choices = listed([quoted(level) for level in column.levels], 12)
    message = f"{quoted(column.name)} has no level {quoted(text)}. Choose from {choices}."
    raise LinregError("no_level", message)


def _no_of(levels: list[str]) -> str | None:
    """The "no" of a yes-or-no column, so that theta is the worth of a yes."""
    by_word = {level.casefold(): level for level in levels if level != MISSING_LEVEL}
    if len(by_word) != 2:
        return None
    return next((by_word.get(NO_FOR_YES[word]) for word in by_word if word in NO_FOR_YES), None)
