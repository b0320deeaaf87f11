"""What each feature does to the price, whatever terms it is made of.

A product's terms are shared out: each of its two features gets the part that applies when the
other is typical, and the product keeps only what is left. Between two houses it keeps nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, times
from ..reading import Column
from ..terms import Block, Feature
from .model import Model

LOCATION = "Location"
_MOST_CELLS = 600_000
_FEWEST_SAMPLED, _ENOUGH_FOR_A_RANGE = 200, 2000
_MOST_RANKED, _ROWS_AT_ONCE = 10_000, 1000


class Curve(NamedTuple):
    """On the model's scale, for a house that is typical in all else."""

    values: Floats
    # Half the width of the confidence band, or NaN.
    margins: Floats


class Group(NamedTuple):
    """What a reader takes for one thing: a block, or all that says where the house is."""

    name: str
    # Positions among the design's blocks.
    blocks: list[int]
    is_location: bool = False


class Share(NamedTuple):
    """What one block's difference does to some terms."""

    block: Block
    span: slice
    changes: Floats


@dataclass(frozen=True, eq=False)
class Effects:
    model: Model
    # The terms of the house from which effects are measured.
    typical: Floats

    @cached_property
    def typical_value(self) -> float:
        """On the model's scale."""
        return float(self.model.estimate.apply(self.typical[None])[0])

    @property
    def typical_in_target_units(self) -> float:
        return float(self.model.design.to_target_units(np.array(self.typical_value)))

    @cached_property
    def _products(self) -> list[tuple[int, int, int]]:
        """The position of each product term, and of its two factors."""
        terms = self.model.design.terms
        at = {term.name: position for position, term in enumerate(terms)}
        return [(n, at[t.factors[0]], at[t.factors[1]]) for n, t in enumerate(terms) if t.factors]

    def parts(self, x: Floats) -> Floats:
        """For each row of terms, what each block adds to the typical house's value."""
        changes, weights = x - self.typical, self.model.estimate.coefficients[1:]
        by_term = changes * weights
        for product, first, second in self._products:
            for own, other in ((first, second), (second, first)):
                share = weights[product] * self.typical[other] * changes[:, own]
                by_term[:, own] += share
                by_term[:, product] -= share
        return np.column_stack(
            [by_term[:, span].sum(axis=1) for span in self.model.design.spans.values()]
        )

    def shares(self, start: Floats, end: Floats) -> Iterator[Share]:
        """The change of the terms between pairs of rows, in pieces that add up to it."""
        spans = self.model.design.spans
        before, after = ({block: x[:, span] for block, span in spans.items()} for x in (start, end))
        for block, span in spans.items():
            for cause, changes in block.shares(before, after):
                yield Share(cause, span, changes)

    def between(self, start: Floats, end: Floats) -> Floats:
        """For pairs of rows of terms, how far each block moves the value. A product's is zero."""
        weights = self.model.estimate.coefficients[1:]
        moves = {block: np.zeros(len(end)) for block in self.model.design.blocks}
        for block, span, changes in self.shares(start, end):
            moves[block] += times(changes, weights[span])
        return np.column_stack(list(moves.values()))

    @cached_property
    def groups(self) -> list[Group]:
        blocks, model = self.model.design.blocks, self.model
        located = [n for n, block in enumerate(blocks) if block.is_of_location]
        # A lone category of places keeps its own name.
        if len(located) < 2 and not (model.uses_nearby or model.spec.surface):
            return [Group(block.name, [n]) for n, block in enumerate(blocks)]
        others = [Group(block.name, [n]) for n, block in enumerate(blocks) if n not in located]
        return [*others, Group(LOCATION, located, is_location=True)]

    def by_group(self, by_block: Floats, premiums: Floats | float = 0.0) -> Floats:
        """Rows of `parts` or `between`, with Location as one, in which nearby sales count too."""
        return np.column_stack(
            [by_block[:, g.blocks].sum(axis=1) + g.is_location * premiums for g in self.groups]
        )

    def premiums_of_sales(self, rows: Ints) -> Floats:
        nearby = self.model.neighbourhood
        return nearby.premiums_of_sales(rows) if nearby else np.zeros(len(rows))

    @cached_property
    def groups_in_sample(self) -> Floats:
        """By theta alone, for a sample of the sales."""
        return self.by_group(self._parts_in_sample)

    def location_values(self, rows: Ints) -> Floats:
        """What the typical house would fetch where some training rows are, on the model's scale."""
        design, x = self.model.design, self.model.estimate.problem.x
        # A product with a feature of the house adds nothing when that feature is typical.
        located = [
            n for n, b in enumerate(design.blocks) if all(f.is_of_location for f in b.features)
        ]
        slices = np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1)
        own = np.concatenate([self.parts(x[some])[:, located].sum(axis=1) for some in slices])
        return np.asarray(self.typical_value + own + self.premiums_of_sales(rows))

    def sample(self, most: int) -> Ints:
        """Positions among the rows used, few enough to work on at once."""
        affordable = max(_MOST_CELLS // max(len(self.typical), 1), _FEWEST_SAMPLED)
        return self.model.design.positions_of_sample(min(most, affordable))

    @cached_property
    def some_rows(self) -> Ints:
        """Of the table: enough to show the usual range of a feature."""
        return self.model.rows[self.sample(_ENOUGH_FOR_A_RANGE)]

    @cached_property
    def _parts_in_sample(self) -> Floats:
        x, rows = self.model.estimate.problem.x, self.sample(_MOST_RANKED)
        # All at once they would grow the heap, which takes longer than the arithmetic.
        row_slices = np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1)
        return np.concatenate([self.parts(x[some]) for some in row_slices])

    @cached_property
    def importance(self) -> Floats:
        """For each block, how far it moves a sale's value on average, up or down."""
        return mean_deviation(self._parts_in_sample)

    @cached_property
    def deviation(self) -> Floats:
        """The standard deviation of that move, which is also large for what few houses have."""
        return np.asarray(self._parts_in_sample.std(axis=0))

    def terms_along(self, feature: Feature, along: Column) -> Floats:
        span = self.model.design.spans[feature]
        encoded = [each.values for each in feature.encode({feature.name: along}, slice(None))]
        x = np.tile(self.typical, (len(along.values if along.is_numeric else along.codes), 1))
        if encoded:
            x[:, span] = np.column_stack(encoded)
        for product, first, second in self._products:
            x[:, product] += x[:, first] * x[:, second] - self.typical[first] * self.typical[second]
        return x

    def values_along(self, feature: Feature, along: Column) -> Floats:
        return self.values_of(self.terms_along(feature, along))

    def values_of(self, x: Floats) -> Floats:
        return self.typical_value + times(x - self.typical, self.model.estimate.coefficients[1:])

    def curve(self, feature: Feature, along: Column) -> Curve:
        values = self.values_along(feature, along)
        if not (covariance := self.model.estimate.covariance):
            return Curve(values, np.full(len(values), np.nan))
        return Curve(values, covariance.mean_margins(self.terms_along(feature, along)))


def mean_deviation(parts: Floats) -> Floats:
    """Of each column, from its own mean: the typical house may lie at one end, as in time."""
    return np.asarray(np.abs(parts - parts.mean(axis=0)).mean(axis=0))
