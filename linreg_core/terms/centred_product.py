"""A product under `smooth`: of each feature's distance from its mean, so it can shrink alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Selection
from ..messages import Notice
from ..solvers.matrix import Dense
from .block import Columns, Feature, Term
from .product import Product

# In standard deviations. Two far-out values must not multiply into a wild price.
_FARTHEST = 2.5


class Factor(NamedTuple):
    """One of a feature's first terms, as a product takes it."""

    position: int
    mean: float
    deviation: float

    def of(self, values: Floats) -> Floats:
        return ((values - self.mean) / self.deviation).clip(-_FARTHEST, _FARTHEST)

    def formula(self, own: str) -> str:
        scaled = f"({own} - {self.mean!r}) / {self.deviation!r}"
        return f"np.clip({scaled}, {-_FARTHEST}, {_FARTHEST})"


def _first_terms(feature: Feature, columns: Columns, rows: Selection) -> list[Floats]:
    return [each.values for each in islice(feature.encode(columns, rows), feature.factor_count)]


def learn_factors(feature: Feature, columns: Columns, rows: Selection) -> list[Factor]:
    factors = []
    for position, values in enumerate(_first_terms(feature, columns, rows)):
        mean, deviation = float(values.mean()), float(values.std()) or 1.0
        # A level is scaled as an even split would be, so that a rare one stays small.
        is_level = feature.terms[position].is_indicator
        factors.append(Factor(position, mean, 0.5 if is_level else deviation))
    return factors


def factor_values(
    feature: Feature, factors: Sequence[Factor], columns: Columns, rows: Selection
) -> list[Floats]:
    values = _first_terms(feature, columns, rows)
    return [factor.of(values[factor.position]) for factor in factors]


@dataclass(frozen=True, eq=False)
class CentredProduct(Product):
    factors: tuple[Sequence[Factor], Sequence[Factor]]

    @cached_property
    def terms(self) -> list[Term]:
        caveat = "for the two together, each in standard deviations from its mean"
        return [
            Term(
                f"{self.first.terms[a.position].name} × {self.second.terms[b.position].name}",
                caveat=caveat,
                is_compound=True,
                kind="product",
                unit=1.0,
            )
            for a, b in product(*self.factors)
        ]

    def encode(self, columns: Columns, rows: Selection) -> Iterator[Dense]:
        pairs = zip(self.features, self.factors, strict=True)
        for a, b in product(*(factor_values(f, own, columns, rows) for f, own in pairs)):
            yield Dense(a * b)

    def sides(self, first: Floats, second: Floats) -> tuple[Floats, Floats]:
        a, b = (
            np.column_stack([factor.of(terms[:, factor.position]) for factor in factors])
            for terms, factors in zip((first, second), self.factors, strict=True)
        )
        return a, b

    def formulas(self, variables: Mapping[str, Sequence[str]]) -> list[str]:
        first, second = (feature.formulas(variables) for feature in self.features)
        return [
            f"{a.formula(first[a.position])} * {b.formula(second[b.position])}"
            for a, b in product(*self.factors)
        ]

    def flags(self, columns: Columns) -> Iterator[tuple[int, Notice]]:
        """A combination that never sold is priced by its two features alone."""
        yield from ()
