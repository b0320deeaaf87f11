"""Missing numbers, each given the value that its row's other features predict.

The features are taken to be jointly normal, so one precision matrix gives the regression of any
set of missing numbers on the rest. The target plays no part.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints, Selection, logs_of
from ..solvers.blocks import row_slices
from ..solvers.exact.factor import centred_gram
from ..solvers.matrix import Dense, Dummies, Matrix
from ..solvers.problem import Problem
from .block import Columns, Feature
from .category import Category
from .number import Guessed, Number

_SAMPLE_ROWS = 10_000
# Beyond this the precision matrix would take longer than the fit, and medians stand in.
_MOST_TERMS = 800
# With a smaller share of complete rows, all rows are used, and filled again for some rounds.
_ENOUGH_COMPLETE, _ROUNDS = 1 / 3, 6
_CELLS_AT_ONCE = 1_000_000


class Normal(NamedTuple):
    means: Floats
    # Its columns for the numbers, which come first.
    precision: Floats

    @classmethod
    def of(cls, x: Matrix, numbers: int) -> "Normal":
        problem = Problem(x, np.zeros(x.rows))
        upper = np.triu(centred_gram(problem)[:-1, :-1]) / max(x.rows - 1, 1)
        deviations = np.sqrt(np.where(problem.constant, 1, upper.diagonal()))
        correlations = (upper + np.triu(upper, 1).T) / deviations / deviations[:, None]
        # Shrunk as far as the rows are few, which also copes with redundant terms.
        np.fill_diagonal(correlations, 1 + 0.25 * x.columns / x.rows)
        precision = np.linalg.solve(correlations, np.eye(x.columns, numbers))
        return cls(problem.means, precision / deviations[:numbers] / deviations[:, None])

    def expected(self, x: Floats, is_gap: Flags) -> Floats:
        """For rows of terms, the conditional mean of each missing number."""
        count = is_gap.shape[1]
        centred = np.nan_to_num(x - self.means)
        centred[:, :count][is_gap] = 0
        pulls, gappy = np.zeros(is_gap.shape), np.flatnonzero(is_gap.any(axis=0))
        pulls[:, gappy] = np.einsum("ij,jk->ik", centred, self.precision[:, gappy])
        return self.means[:count] - self.covariance_times(pulls, is_gap)

    def covariance_times(self, vectors: Floats, is_gap: Flags) -> Floats:
        """Each row's vector times the covariance of its missing numbers, given all else."""
        most = int(is_gap.sum(axis=1).max())
        gaps = np.argsort(~is_gap, axis=1, kind="stable")[:, :most]
        is_real = np.take_along_axis(is_gap, gaps, axis=1)
        blocks = self.precision[gaps[:, :, None], gaps[:, None, :]]
        blocks = np.where(is_real[:, :, None] & is_real[:, None, :], blocks, np.eye(most))
        right = np.take_along_axis(vectors, gaps, axis=1) * is_real
        products = np.zeros(is_gap.shape)
        np.put_along_axis(products, gaps, np.linalg.solve(blocks, right[..., None])[..., 0], axis=1)
        return products


@dataclass(frozen=True, eq=False)
class Filler:
    features: Sequence[Feature]
    training: Columns
    rows: Ints

    @cached_property
    def _numbers(self) -> list[Number]:
        return [feature for feature in self.features if isinstance(feature, Number)]

    @cached_property
    def _categories(self) -> list[Category]:
        return [feature for feature in self.features if isinstance(feature, Category)]

    @cached_property
    def _size(self) -> int:
        return len(self._numbers) + sum(len(category.terms) for category in self._categories)

    @property
    def can_guess(self) -> bool:
        return bool(self._numbers) and 1 < self._size <= _MOST_TERMS

    def filled(self, columns: Columns, rows: Selection) -> Columns:
        """The columns, with guesses for the missing numbers of `rows`."""
        return self._filled(columns, rows, None)

    def _filled(self, columns: Columns, rows: Selection, normal: Normal | None) -> Columns:
        guesses: dict[str, Floats] = {}
        for some, is_gap in self._gaps(columns, rows):
            expected = (normal or self.normal).expected(self._matrix(columns, some)[:], is_gap)
            for position in np.flatnonzero(is_gap.any(axis=0)).tolist():
                number, values = self._numbers[position], expected[:, position]
                if number.name not in guesses:
                    count = len(columns[number.name].values)
                    guesses[number.name] = np.full(count, number.range.median)
                values = np.exp(values) if number.log else values
                guesses[number.name][some] = values.clip(number.range.low, number.range.high)
        # A date of sale is no quality of the house, and the others do not predict it.
        guessed = {
            n.name: Guessed(
                n.name, "number", values=columns[n.name].values, guesses=guesses[n.name]
            )
            for n in self._numbers
            if n.name in guesses and not n.is_sale_date
        }
        return {**columns, **guessed}

    def variance(self, columns: Columns, rows: slice, weights: Sequence[Floats]) -> Floats:
        """What guessing adds to the variance of each prediction, given each feature's weights."""
        variance = np.zeros(rows.stop - rows.start)
        by_feature = dict(zip(self.features, weights, strict=True))
        for some, is_gap in self._gaps(columns, rows):
            slopes = is_gap * np.array([n.slopes @ by_feature[n] for n in self._numbers])
            stretched = self.normal.covariance_times(slopes, is_gap)
            variance[some - rows.start] = (stretched * slopes).sum(axis=1)
        return variance

    def _gaps(self, columns: Columns, rows: Selection) -> Iterator[tuple[Ints, Flags]]:
        """The rows that lack a number, some at a time, and which numbers each lacks."""
        gappy = [(at, n) for at, n in enumerate(self._numbers) if n.has_gaps(columns[n.name])]
        if not gappy or not self.can_guess:
            return
        lacks = np.column_stack([np.isnan(n.stored(columns[n.name], rows)) for _, n in gappy])
        lacking = np.flatnonzero(lacks.any(axis=1))
        positions = np.arange(len(columns[gappy[0][1].name].values))[rows]
        widest = max(self._size, int(lacks.sum(axis=1).max(initial=0)) ** 2)
        for stretch in row_slices(len(lacking), _CELLS_AT_ONCE // widest + 1):
            some = lacking[stretch]
            is_gap = np.zeros((len(some), len(self._numbers)), dtype=bool)
            is_gap[:, [at for at, _ in gappy]] = lacks[some]
            yield positions[some], is_gap

    def _matrix(self, columns: Columns, rows: Ints) -> Matrix:
        """Each number as it enters the model, then the dummies."""
        dense, dummies = {}, []
        for position, number in enumerate(self._numbers):
            values = number.filled(columns[number.name], rows)
            dense[position] = Dense(logs_of(values) if number.log else values)
        start = len(dense)
        for category in self._categories:
            span = slice(start, start + len(category.terms))
            if (codes := category.codes(columns, rows)) is None:
                dense.update(enumerate(category.encode(columns, rows), start))
            elif category.terms:
                dummies.append(Dummies(span, codes))
            start = span.stop
        return Matrix(len(rows), dense, dummies)

    @cached_property
    def normal(self) -> Normal:
        rows, count = self._numbers[0].data.sample(self.rows, _SAMPLE_ROWS), len(self._numbers)
        is_complete = ~np.any([np.isnan(n.column.values[rows]) for n in self._numbers], axis=0)
        if is_complete.mean() >= _ENOUGH_COMPLETE:
            return Normal.of(self._matrix(self.training, rows[is_complete]), count)
        normal = Normal.of(self._matrix(self.training, rows), count)
        for _ in range(_ROUNDS):
            normal = Normal.of(self._matrix(self._filled(self.training, rows, normal), rows), count)
        return normal
