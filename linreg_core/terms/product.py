"""Two features multiplied as they enter the model. With a category, that is one term a level."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

import numpy as np

from ..arrays import EVERY_ROW, Flags, Floats, Selection
from ..messages import Notice, quoted
from ..solvers.matrix import Dense
from .block import Block, Columns, Feature, Step, Term, TermValues
from .category import Category


@dataclass(frozen=True, eq=False)
class Product(Block):
    first: Feature
    second: Feature

    @property
    def name(self) -> str:
        return f"{self.first.name} × {self.second.name}"

    @property
    def features(self) -> Sequence[Feature]:
        return self.first, self.second

    @cached_property
    def terms(self) -> list[Term]:
        factors = (feature.terms[: feature.factor_count] for feature in self.features)
        return [_term(a, b) for a, b in product(*factors)]

    @property
    def steps(self) -> list[Step]:
        factors = (
            list(zip(feature.terms, feature.steps, strict=True))[: feature.factor_count]
            for feature in self.features
        )
        return [_step(*a, *b) for a, b in product(*factors)]

    def encode(self, columns: Columns, rows: Selection) -> Iterator[Dense]:
        def factors(feature: Feature) -> Iterator[Dense]:
            return islice(feature.encode(columns, rows), feature.factor_count)

        for a in factors(self.first):
            for b in factors(self.second):
                yield Dense(a.values * b.values)

    def shares(self, start: TermValues, end: TermValues) -> Iterator[tuple[Block, Floats]]:
        """Each feature's difference, times the other halfway between the rows. Nothing is left."""
        (a0, b0), (a1, b1) = (self.sides(x[self.first], x[self.second]) for x in (start, end))
        yield self.first, _each_by_each(a1 - a0, (b0 + b1) / 2)
        yield self.second, _each_by_each((a0 + a1) / 2, b1 - b0)

    def sides(self, first: Floats, second: Floats) -> tuple[Floats, Floats]:
        """From each feature's terms: the columns that are multiplied, each by each."""
        return first[:, : self.first.factor_count], second[:, : self.second.factor_count]

    def formulas(self, variables: Mapping[str, Sequence[str]]) -> list[str]:
        factors = (feature.formulas(variables)[: feature.factor_count] for feature in self.features)
        return [f"{a} * {b}" for a, b in product(*factors)]

    @cached_property
    def pairs_sold(self) -> Flags | None:
        """For two categories: whether a training row has each pair of their `places`."""
        categories = [feature for feature in self.features if isinstance(feature, Category)]
        if len(categories) < 2:
            return None
        sold = np.zeros([len(feature.terms) + 1 for feature in self.features], dtype=bool)
        sold[tuple(f.places(f.column, f.rows).astype(np.intp) for f in categories)] = True
        return sold

    def flags(self, columns: Columns) -> Iterator[tuple[int, Notice]]:
        """Two levels that each sold, but never together."""
        first, second, sold = self.first, self.second, self.pairs_sold
        if sold is None:
            return
        pair = columns[first.name], columns[second.name]
        places = np.array([first.places(pair[0], EVERY_ROW), second.places(pair[1], EVERY_ROW)])
        known = np.flatnonzero(~np.isnan(places).any(axis=0))
        for row in known[~sold[tuple(places[:, known].astype(np.intp))]].tolist():
            a, b = (f"{quoted(c.name)} {quoted(c.levels[c.codes[row]])}" for c in pair)
            message = f"No row has both {a} and {b}, so the effect of that pair is unknown."
            yield row, Notice("never_sold", message, "warning")


def _each_by_each(a: Floats, b: Floats) -> Floats:
    return (a[:, :, None] * b[:, None, :]).reshape(len(a), -1)


def _term(a: Term, b: Term) -> Term:
    is_indicator = a.is_indicator and b.is_indicator
    return Term(
        f"{a.name} × {b.name}",
        is_indicator=is_indicator,
        is_compound=not is_indicator,
        factors=(a.name, b.name),
    )


def _step(a: Term, of_a: Step, b: Term, of_b: Step) -> Step:
    if a.is_indicator and b.is_indicator:
        return Step(f"added where {a.name} and {b.name}")
    if a.is_indicator:
        return _step(b, of_b, a, of_a)
    other = f"where {b.name}" if b.is_indicator else f"together with {of_b.words}"
    return Step(f"added for {of_a.words} {other}", of_a.size * of_b.size)
