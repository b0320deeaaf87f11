"""What training learns about the columns, and the only way from any rows to a matrix."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from .. import limits
from ..arrays import Floats, Ints, Selection
from ..reading import Column
from ..settings import Settings
from ..solvers.problem import Dummies, Problem
from .block import Block, Feature, Houses, Term
from .category import Category
from .number import Number
from .product import Product

# Fewer are as quick to multiply out as to count.
_FEWEST_DUMMIES = 3
_WORKING_COLUMNS = 10


@dataclass(frozen=True, eq=False)
class Design:
    target: Column
    features: Sequence[Feature]
    # The features, then what is made from several of them.
    blocks: Sequence[Block]
    rows: Ints
    settings: Settings

    @classmethod
    def learn(
        cls, target: Column, columns: Sequence[Column], rows: Ints, settings: Settings
    ) -> "Design":
        selection = _selection(rows, target)
        features = [
            (Number if column.is_numeric else Category).learn(column, selection, settings)
            for column in columns
        ]
        blocks = [*features, *Product.learn_all(features, settings)]
        return cls(target, features, blocks, rows, settings)

    def relearn(self, rows: Ints) -> "Design":
        return Design.learn(self.target, self.columns, rows, self.settings)

    @property
    def intercept(self) -> bool:
        return self.settings.intercept

    @property
    def log_target(self) -> bool:
        return self.settings.log_target

    @cached_property
    def terms(self) -> list[Term]:
        return [term for block in self.blocks for term in block.terms]

    @cached_property
    def names(self) -> list[str]:
        """Of every entry of a solver's theta, which has an intercept even where that stays 0."""
        return ["intercept", *(term.name for term in self.terms)]

    @cached_property
    def spans(self) -> dict[Block, slice]:
        """Each block, with the place of its terms among all."""
        ends = accumulate((len(block.terms) for block in self.blocks), initial=0)
        return {
            block: slice(*span) for block, span in zip(self.blocks, pairwise(ends), strict=True)
        }

    @property
    def columns(self) -> list[Column]:
        return [feature.column for feature in self.features]

    @cached_property
    def sales(self) -> Houses:
        """The training table's own columns."""
        return {column.name: column for column in self.columns}

    @property
    def target_name(self) -> str:
        return f"log({self.target.name})" if self.log_target else self.target.name

    def matrix(self, houses: Houses, rows: Selection = slice(None)) -> Floats:
        return self._encode(houses, rows)[0]

    @cached_property
    def problem(self) -> Problem:
        selection = _selection(self.rows, self.target)
        x, x_low, dummies = self._encode(self.sales, selection)
        y = self.on_model_scale(self.target.values[selection])
        return Problem(x, y, self.intercept, x_low, dummies)

    def on_model_scale(self, values: Floats) -> Floats:
        return np.log(values) if self.log_target else values

    def to_target_units(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(values) if self.log_target else values

    def _encode(
        self, houses: Houses, rows: Selection
    ) -> tuple[Floats, Mapping[int, Floats], list[Dummies]]:
        first = houses[self.features[0].name]
        count = len((first.values if first.is_numeric else first.codes)[rows])
        limits.check_shape(
            count, len(self.terms), "Categories and powers add columns: use fewer of them."
        )
        # A WebAssembly heap grows by a fifth whenever it runs out. Asking once for the matrix and
        # some room to work in avoids that.
        np.empty((count, len(self.terms) + _WORKING_COLUMNS))
        x = np.empty((count, len(self.terms)), order="F")
        x_low, dummies = {}, []
        with np.errstate(over="ignore", invalid="ignore"):
            for block, span in self.spans.items():
                if (codes := block.codes(houses, rows)) is not None:
                    coded = np.flatnonzero(codes)
                    x[:, span] = 0
                    x[coded, span.start + codes[coded] - 1] = 1
                    dummies += [Dummies(span, codes)] if len(block.terms) >= _FEWEST_DUMMIES else []
                    continue
                for position, (values, low) in enumerate(block.encode(houses, rows), span.start):
                    x[:, position] = values
                    if low is not None:
                        x_low[position] = low
        return x, x_low, dummies


def _selection(rows: Ints, target: Column) -> Selection:
    return slice(None) if len(rows) == len(target.values) else rows
