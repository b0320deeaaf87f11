"""A category: one term for each level but the baseline."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import EVERY_ROW, Flags, Floats, Ints, Selection
from ..messages import LinregError, Notice, counted, figure, listed, quoted
from ..reading import Column
from ..reading.cells.levels import answer_key, find_level, is_yes_or_no, level_keys
from ..reading.table import MISSING_LEVEL
from ..solvers.matrix import Dense
from ..spec import CategorySpec
from .block import Columns, Feature, Step, Term
from .dataset import Dataset
from .pooling import common_levels

_POOLED_LEVEL = "(other)"
_FEWEST, _ENOUGH, _ENOUGH_FOR_A_PLACE = 3, 5, 10
_BASELINE, _UNSEEN = -1, -2


class Wider(NamedTuple):
    """A category that encloses another, as a city does its ZIP codes."""

    name: str
    key_of: Callable[[str], str]
    # Those with training rows, and for each its rows at the other's baseline and at each term.
    levels: list[str]
    tallies: Ints


@dataclass(frozen=True, eq=False)
class Category(Feature):
    column: Column
    rows: Selection
    data: Dataset
    spec: CategorySpec
    # None where it stands in for the intercept, and so has a term for every level.
    baseline: str | None
    # The levels with a term of their own, and the rare ones that share the last term.
    own: tuple[str, ...]
    pooled: tuple[str, ...]
    # The training rows of each level.
    counts: Mapping[str, int]

    @classmethod
    def learn(
        cls, data: Dataset, spec: CategorySpec, rows: Selection, has_baseline: bool
    ) -> "Category":
        column = data.table[spec.name]
        tally = np.bincount(column.codes[rows], minlength=len(column.levels))
        counts = {
            level: n for level, n in sorted(zip(column.levels, tally.tolist(), strict=True)) if n
        }
        baseline = _baseline(column, counts, spec.baseline) if has_baseline else None
        if spec.pool_below is None:
            is_common = common_levels(tally, spec.name in data.subject.places, spec.most_levels)
        else:
            is_common = tally >= spec.pool_below
        common = {level for level, is_so in zip(column.levels, is_common, strict=True) if is_so}
        others = [level for level in counts if level != baseline]
        rare = [level for level in others if level not in common]
        pooled = frozenset(rare if len(rare) > 1 else ())
        own = tuple(level for level in others if level not in pooled)
        return cls(column, rows, data, spec, baseline, own, tuple(sorted(pooled)), counts)

    @cached_property
    def _term_levels(self) -> list[str]:
        return [*self.own, *([_POOLED_LEVEL] if self.pooled else [])]

    @cached_property
    def terms(self) -> list[Term]:
        counts = {**self.counts, _POOLED_LEVEL: sum(self.counts[level] for level in self.pooled)}
        return [
            Term(
                f"{self.name} = {level}",
                is_indicator=True,
                kind="place" if self.is_place else "level",
                # Unscaled, so that a level with few rows shrinks more.
                unit=1.0,
                support=min(counts[level], counts[self.baseline or level]),
            )
            for level in self._term_levels
        ]

    @property
    def steps(self) -> list[Step]:
        against = f" rather than {self._shown(self.baseline)}" if self.baseline else ""
        return [Step(self._shown(level) + against) for level in self._term_levels]

    def _shown(self, level: str) -> str:
        return "none" if level == MISSING_LEVEL and self.spec.missing_means_none else level

    @property
    def factor_count(self) -> int:
        return len(self.terms)

    @property
    def typical(self) -> str:
        return self._shown(_commonest(self.counts))

    @property
    def levels(self) -> list[str]:
        return sorted(map(self._shown, self.counts))

    @property
    def pooled_count(self) -> int:
        return len(self.pooled)

    @property
    def remark(self) -> str:
        pooled = f", {figure(len(self.pooled))} rare levels pooled" if self.pooled else ""
        first = f"baseline: {self._shown(self.baseline)}" if self.baseline else "no baseline"
        return first + pooled

    @cached_property
    def key_of(self) -> Callable[[str], str]:
        return level_keys(self.column)

    def _matches(self, column: Column) -> list[str | None]:
        """For each level of `column`, the training level that it spells."""
        key_of = self.key_of
        known = {key_of(level): level for level in self.counts}
        if MISSING_LEVEL in self.counts and self.spec.missing_means_none:
            known = {"none": MISSING_LEVEL, "no": MISSING_LEVEL, **known}
        return [known.get(key_of(level)) for level in column.levels]

    def _positions(self, column: Column, rows: Selection) -> Ints:
        """Each row's term, or _BASELINE, or _UNSEEN."""
        is_own = column.levels is self.column.levels
        return (self._of_own_levels if is_own else self._by_level(column))[column.codes[rows]]

    @cached_property
    def _of_own_levels(self) -> Ints:
        return self._by_level(self.column)

    def _by_level(self, column: Column) -> Ints:
        known: dict[str | None, int] = {level: at for at, level in enumerate(self.own)}
        known |= dict.fromkeys(self.pooled, len(self.own))
        known |= {self.baseline: _BASELINE, None: _UNSEEN}
        return np.array([known[level] for level in self._matches(column)], dtype=np.intp)

    @cached_property
    def tally(self) -> Ints:
        """The training rows at the baseline, and then at each term."""
        positions = self._positions(self.column, self.rows) - _BASELINE
        return np.bincount(positions, minlength=len(self.terms) + 1)

    @cached_property
    def wider(self) -> list[Wider]:
        """The finest first."""
        return [self._tallied_by(column) for column in self.data.enclosing[self.name]]

    def _tallied_by(self, wider: Column) -> Wider:
        size = len(self.terms) + 1
        pairs = wider.codes[self.rows] * size + self._positions(self.column, self.rows) - _BASELINE
        tallies = np.bincount(pairs, minlength=len(wider.levels) * size).reshape(-1, size)
        sold = np.flatnonzero(tallies.any(axis=1)).tolist()
        codes = [code for code in sold if wider.levels[code] != MISSING_LEVEL]
        levels = [wider.levels[code] for code in codes]
        return Wider(wider.name, level_keys(wider), levels, tallies[codes])

    def _mixes(self, columns: Columns, rows: Ints) -> Floats:
        """For rows of an unseen level: the share of each term among the sales that stand in."""
        column, size = columns[self.name], len(self.terms)
        mixes = np.tile(self.tally, (len(rows), 1))
        if self.pooled:
            mixes[~self.is_missing(column)[rows]] = np.arange(size + 1) == size
        for wider, codes in reversed(list(self._enclosing(columns, rows))):
            mixes[codes >= 0] = wider.tallies[codes[codes >= 0]]
        return np.asarray(mixes / mixes.sum(axis=1, keepdims=True))[:, 1:]

    def _enclosing(self, columns: Columns, rows: Ints) -> Iterator[tuple[Wider, Ints]]:
        """Each wider category, with each row's level in it. That is −1 if it has no sales."""
        for wider in self.wider:
            if given := columns.get(wider.name):
                known = {wider.key_of(level): code for code, level in enumerate(wider.levels)}
                codes = [known.get(wider.key_of(level), -1) for level in given.levels]
                yield wider, np.array(codes, np.intp)[given.codes[rows]]

    def _unseen(self, columns: Columns, rows: Selection) -> tuple[Ints, Floats]:
        """The positions among `rows` of the unseen levels, and their mixes."""
        column = columns[self.name]
        unseen = np.flatnonzero(self._positions(column, rows) == _UNSEEN)
        if not len(unseen):
            return unseen, np.empty((0, len(self.terms)))
        return unseen, self._mixes(columns, np.arange(len(column.codes))[rows][unseen])

    def stored(self, column: Column, rows: Selection) -> Floats:
        return self._positions(column, rows).astype(float)

    def encode(self, columns: Columns, rows: Selection) -> Iterator[Dense]:
        positions = self._positions(columns[self.name], rows)
        unseen, mixes = self._unseen(columns, rows)
        for position, shares in enumerate(mixes.T):
            values = (positions == position).astype(float)
            values[unseen] = shares
            yield Dense(values)

    def codes(self, columns: Columns, rows: Selection) -> Ints | None:
        positions = self._positions(columns[self.name], rows)
        return None if (positions == _UNSEEN).any() else positions - _BASELINE

    def guess_variance(self, columns: Columns, rows: Selection, weights: Floats) -> Floats:
        unseen, mixes = self._unseen(columns, rows)
        variance = np.zeros(len(columns[self.name].codes[rows]))
        variance[unseen] = mixes @ weights**2 - (mixes @ weights) ** 2
        return variance

    def is_missing(self, column: Column) -> Flags:
        return np.array([level == MISSING_LEVEL for level in column.levels], bool)[column.codes]

    def formulas(self, variables: Mapping[str, Sequence[str]]) -> list[str]:
        return [f"({variables[self.name][0]} == {position})" for position in range(len(self.terms))]

    def sweep(self, low: float = math.nan, high: float = math.nan) -> Column:
        levels = [*([self.baseline] if self.baseline else []), *self._term_levels]
        shown = list(map(self._shown, levels))
        return Column(self.name, "category", levels=shown, codes=np.arange(len(levels)))

    def places(self, column: Column, rows: Selection) -> Floats:
        positions = self.stored(column, rows)
        return np.where(positions == _UNSEEN, np.nan, positions + bool(self.baseline))

    def flags(self, columns: Columns) -> Iterator[tuple[int, Notice]]:
        column = columns[self.name]
        thin = [level and self._thin_flag(level) for level in self._matches(column)]
        is_thin = np.array(list(map(bool, thin)), bool)[column.codes]
        for row in np.flatnonzero(is_thin).tolist():
            if notice := thin[column.codes[row]]:
                yield row, notice
        unseen = np.flatnonzero(self._positions(column, EVERY_ROW) == _UNSEEN)
        enclosing = list(self._enclosing(columns, unseen)) if len(unseen) else []
        for position, row in enumerate(unseen.tolist()):
            places = (w.levels[codes[position]] for w, codes in enclosing if codes[position] >= 0)
            yield row, self._unseen_flag(column.levels[column.codes[row]], next(places, None))

    def _unseen_flag(self, written: str, place: str | None) -> Notice:
        is_blank = written == MISSING_LEVEL
        stand_in = (
            "the rare levels" if self.pooled and not is_blank else "the average of its levels"
        )
        if place:
            stand_in = f"the rows in {quoted(place)}"
        fault = " is missing" if is_blank else f": {quoted(written)} is not in the data"
        message = f"{quoted(self.name)}{fault}, so it is treated like {stand_in}."
        return Notice("unseen_category", message, "warning")

    def _thin_flag(self, level: str) -> Notice | None:
        subject = f"{quoted(self.name)}: {quoted(self._shown(level))}"
        rows = counted(self.counts[level], "row")
        if level in self.pooled:
            message = f"{subject} has only {rows}, so it is treated like the other rare levels."
            return Notice("few_sales", message, "warning")
        enough = _ENOUGH_FOR_A_PLACE if self.is_place else _ENOUGH
        if self.counts[level] < max(min(enough, sum(self.counts.values()) / 50), _FEWEST):
            return Notice("few_sales", f"{subject} has only {rows} to learn from.", "warning")
        return None


def _commonest(counts: Mapping[str, int]) -> str:
    return max(counts, key=counts.__getitem__)


def _baseline(column: Column, counts: Mapping[str, int], wanted: str | None) -> str:
    """The user's, or "no" so that theta is the worth of a yes, or else the commonest."""
    chosen = "" if wanted is None else _level_named(column, wanted)
    if chosen in counts:
        return chosen
    if is_yes_or_no(counts) and (noes := [level for level in counts if answer_key(level) == "no"]):
        return noes[0]
    return _commonest(counts)


def _level_named(column: Column, text: str) -> str:
    if level := find_level(column, text):
        return level
    choices = listed([quoted(level) for level in column.levels], 12)
    message = f"{quoted(column.name)} has no level {quoted(text)}. Choose from {choices}."
    raise LinregError("no_level", message)
