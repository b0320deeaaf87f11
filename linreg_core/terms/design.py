"""What training learns about the columns, and the only way from any rows to a matrix."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from .. import limits
from ..arrays import EVERY_ROW, Floats, Ints, Selection, has_more_values_than
from ..reading import Column
from ..solvers.matrix import Dense, Dummies, Matrix
from ..solvers.problem import Problem
from ..spec import NumberSpec
from .block import Block, Columns, Feature, Term
from .category import Category
from .centred_product import CentredProduct, Factor, factor_values, learn_factors
from .dataset import Dataset
from .filling import Filler
from .number import Number
from .product import Product
from .surface import Surface

# Fewer are as quick to multiply out as to count.
_FEWEST_DUMMIES = 3
_SAMPLE_ROWS = 3000


@dataclass(frozen=True, eq=False)
class Design:
    data: Dataset
    features: Sequence[Feature]
    # The features, then what is made from several of them.
    blocks: Sequence[Block]
    rows: Ints
    filler: Filler

    @classmethod
    def learn(cls, data: Dataset, rows: Ints, *, for_predictions: bool = False) -> "Design":
        """`for_predictions` may give other terms, whose least squares fit predicts the same."""
        spec, selection = data.spec, _selection(rows, data.target)
        in_full = None if spec.intercept else _in_place_of_intercept(data.features, rows)
        features = [
            Number.learn(data, feature, selection)
            if isinstance(feature, NumberSpec)
            else Category.learn(data, feature, selection, has_baseline=column is not in_full)
            for feature, column in zip(spec.features, data.features, strict=True)
        ]
        if for_predictions and spec.intercept:
            features = [each.centred() if isinstance(each, Number) else each for each in features]
        filler = Filler(features, {column.name: column for column in data.features}, rows)
        plain = cls(data, features, features, rows, filler)
        surface = [Surface.learn(data, features, rows)] if spec.surface else []
        return replace(plain, blocks=[*features, *plain._products(), *surface])

    def _products(self) -> list[Block]:
        by_name = {feature.name: feature for feature in self.features}
        named = {frozenset(p): p for p in self.data.spec.products if set(p) <= by_name.keys()}
        pairs = [(by_name[first], by_name[second]) for first, second in named.values()]
        if not self.data.spec.options.smooth:
            return [Product(*pair) for pair in pairs]
        factors = self._factors([feature for pair in pairs for feature in pair])
        return [CentredProduct(a, b, (factors[a], factors[b])) for a, b in pairs]

    def _factors(self, features: Sequence[Feature]) -> dict[Feature, list[Factor]]:
        some = self.data.sample(self.rows, _SAMPLE_ROWS)
        training = self.filler.filled(self.training, some) if features else self.training
        return {each: learn_factors(each, training, some) for each in dict.fromkeys(features)}

    def factors_of(self, features: Sequence[Feature], rows: Ints) -> list[list[Floats]]:
        """For each feature, what a product under `smooth` would multiply in these rows."""
        training = self.filler.filled(self.training, rows)
        return [factor_values(f, own, training, rows) for f, own in self._factors(features).items()]

    def positions_of_sample(self, most: int, among: Selection = EVERY_ROW) -> Ints:
        """Of up to so many rows, among the rows used or some of those."""
        rows = self.rows[among]
        return np.searchsorted(rows, self.data.sample(rows, most))

    def relearn(self, rows: Ints) -> "Design":
        return Design.learn(self.data, rows)

    @property
    def target(self) -> Column:
        return self.data.target

    @property
    def intercept(self) -> bool:
        return self.data.spec.intercept

    @property
    def log_target(self) -> bool:
        return self.data.spec.log_target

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

    @cached_property
    def computed_from(self) -> dict[str, str]:
        """For each input of a formula, the first column in use that is computed from it."""
        return {part.name: own.name for own in reversed(self.columns) for part in own.inputs}

    @property
    def columns(self) -> list[Column]:
        return [feature.column for feature in self.features]

    @property
    def training(self) -> Columns:
        """The training table's own columns."""
        return self.filler.training

    @property
    def places(self) -> list[Column]:
        """The features that are categories of where a home is."""
        return [each.column for each in self.features if each.is_of_location and each.is_place]

    @cached_property
    def sale_date(self) -> Feature | None:
        """If the date of sale is among the features."""
        return next((feature for feature in self.features if feature.is_sale_date), None)

    @property
    def _with_coordinates(self) -> Columns:
        """With their coordinates, which a surface needs though they are no features."""
        location = self.data.location
        coordinates = (location.east, location.north) if location else ()
        return {**self.training, **{column.name: column for column in coordinates}}

    @property
    def target_name(self) -> str:
        return f"log({self.target.name})" if self.log_target else self.target.name

    def matrix(self, columns: Columns, rows: Selection = EVERY_ROW) -> Floats:
        return self.encode(columns, rows)[:]

    @cached_property
    def problem(self) -> Problem:
        rows, weights = _selection(self.rows, self.target), self.data.weights
        problem = self.problem_of(self._with_coordinates, self.target, rows)
        return replace(problem, weights=weights.values[rows]) if weights else problem

    def problem_of(self, columns: Columns, prices: Column, rows: Selection) -> Problem:
        y = self.on_model_scale(prices.values[rows])
        return Problem(self.encode(columns, rows), y, self.intercept)

    def exported(self) -> dict[str, list[Floats]]:
        """For each block, what a script needs of the training rows."""
        training = self.filler.filled(self._with_coordinates, self.rows)
        return {block.name: block.exported(training, self.rows) for block in self.blocks}

    def guess_variance(self, columns: Columns, rows: slice, weights: Floats) -> Floats:
        """What missing numbers and unseen levels add to the variance of each prediction."""
        own = [weights[self.spans[feature]] for feature in self.features]
        variance = self.filler.variance(columns, rows, own)
        for feature, each in zip(self.features, own, strict=True):
            variance += feature.guess_variance(columns, rows, each)
        return variance

    def on_model_scale(self, values: Floats) -> Floats:
        return np.log(values) if self.log_target else values

    def to_target_units(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(values) if self.log_target else values

    def encode(self, columns: Columns, rows: Selection) -> Matrix:
        first = columns[self.features[0].name]
        count = len((first.values if first.is_numeric else first.codes)[rows])
        limits.check_shape(
            count, len(self.terms), "Categories and powers add columns: use fewer of them."
        )
        dense: dict[int, Dense] = {}
        dummies: list[Dummies] = []
        with np.errstate(over="ignore", invalid="ignore"):
            columns = self.filler.filled(columns, rows)
            for block, span in self.spans.items():
                is_many = len(block.terms) >= _FEWEST_DUMMIES
                if is_many and (codes := block.codes(columns, rows)) is not None:
                    dummies.append(Dummies(span, codes))
                else:
                    dense.update(enumerate(block.encode(columns, rows), span.start))
        return Matrix(count, dense, dummies)


def _selection(rows: Ints, target: Column) -> Selection:
    return EVERY_ROW if len(rows) == len(target.values) else rows


def _in_place_of_intercept(columns: Sequence[Column], rows: Ints) -> Column | None:
    """Without an intercept or a constant column, the first category needs every level, as in R."""
    if any(c.is_numeric and not has_more_values_than(c.values[rows], 1) for c in columns):
        return None
    return next((column for column in columns if not column.is_numeric), None)
