"""What like sales nearby fetched above or below the model: a weighted mean of their residuals."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..statistics.neighbours import Nearest, Neighbours
from .estimate import Estimate

FEWEST_SALES = 30
_NEIGHBOURS = 40
_TUNING_SALES = 2500
# Past so many multiply-adds, the mean leverage of a few sales stands in for each one's own.
_MOST_WORK, _LEVERAGE_SALES = 2e8, 100


class Weighting(NamedTuple):
    # A sale's weight falls off at the distance of this-nearest one,
    rank: int
    # and at this difference from the house's own value by the model.
    gap: float
    # As much weight again goes to "no premium".
    prior: float

    def premiums(self, distances: Floats, gaps: Floats, residuals: Floats) -> Floats:
        weighted, total = self.sums(distances, gaps, residuals)
        return np.asarray(weighted / (total + self.prior))

    def sums(self, distances: Floats, gaps: Floats, residuals: Floats) -> tuple[Floats, Floats]:
        # Sales at one address would otherwise make the reach zero.
        reach = np.maximum(distances[:, self.rank - 1], distances[:, -1] / 20 + 1e-9)
        weights = 1 / (1 + (distances / reach[:, None]) ** 2 + (gaps / self.gap) ** 2) ** 2
        return (weights * residuals).sum(axis=1), weights.sum(axis=1)


@dataclass(frozen=True, eq=False)
class Nearby:
    # Of the sales that have a place: the model's value, and the residual had it been left out.
    values: Floats
    residuals: Floats
    points: Floats
    # For each training row, its position among those sales, or −1.
    positions: Ints
    # The sales on which the weighting is chosen, and the SD of y, which is its unit for gaps.
    tuning: Ints
    unit: float

    @classmethod
    def learn(cls, estimate: Estimate, points: Floats) -> "Nearby":
        """`points` has a row for each training row."""
        placed, y = np.flatnonzero(~np.isnan(points[:, 0])), estimate.problem.y
        positions = np.full(len(points), -1)
        positions[placed] = np.arange(len(placed))
        residuals = _left_out_residuals(estimate)[placed]
        tuning = estimate.training.design.positions_of_sample(_TUNING_SALES, placed)
        return cls(
            y[placed] - residuals, residuals, points[placed], positions, tuning, float(y.std())
        )

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self.points, _NEIGHBOURS + 1)

    @cached_property
    def weighting(self) -> Weighting:
        """The one under which the others best foretell each sale's residual."""
        evidence, truth, misses = self._of_others(self.tuning), self.residuals[self.tuning], {}
        for rank, gap in product((2, 4, 8, 16), (0.25, 0.5, 1.0, 4.0)):
            weighted, total = Weighting(rank, gap * self.unit, 0).sums(*evidence)
            for prior in (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0):
                miss = np.abs(truth - weighted / (total + prior)).mean()
                misses[Weighting(rank, gap * self.unit, prior)] = float(miss)
        return min(misses, key=misses.__getitem__)

    def _of_others(self, sales: Ints) -> tuple[Floats, Floats, Floats]:
        """For each sale, the distances, gaps and residuals of the nearest other ones."""
        others, distances = _without_self(self.neighbours.nearest(self.points[sales]), sales)
        return distances, self.values[others] - self.values[sales, None], self.residuals[others]

    def premiums_of_sales(self, rows: Ints) -> Floats:
        """For some training rows: what the other sales give each."""
        premiums, own = np.zeros(len(rows)), self.positions[rows]
        premiums[own >= 0] = self.weighting.premiums(*self._of_others(own[own >= 0]))
        return premiums

    def premiums(self, points: Floats, values: Floats) -> Floats:
        """On the model's scale. Zero for a house with no place."""
        premiums = np.zeros(len(points))
        placed = np.flatnonzero(np.isfinite(points[:, 0] + values))
        for start in range(0, len(placed), 20_000):
            some = placed[start : start + 20_000]
            found = self.neighbours.nearest(points[some])
            others, distances = found.positions[:, :-1], found.distances[:, :-1]
            gaps = self.values[others] - values[some, None]
            premiums[some] = self.weighting.premiums(distances, gaps, self.residuals[others])
        return premiums


def _left_out_residuals(estimate: Estimate) -> Floats:
    """A sale pulls the fit towards itself, by its leverage."""
    if not (covariance := estimate.covariance):
        return estimate.residuals
    problem = estimate.problem
    if problem.rows * problem.columns**2 > _MOST_WORK:
        some = estimate.training.design.positions_of_sample(_LEVERAGE_SALES)
        leverage = np.array(problem.weighted(covariance.leverage(problem.x[some]), some).mean())
    else:
        leverage = problem.weighted(covariance.leverage(problem.x))
    return np.asarray(estimate.residuals / np.maximum(1 - leverage, 0.2))


def _without_self(nearest: Nearest, own: Ints) -> Nearest:
    is_self = nearest.positions == own[:, None]
    # Among many sales at one address, a sale may not be among its own nearest.
    is_self[~is_self.any(axis=1), -1] = True
    shape = len(own), nearest.positions.shape[1] - 1
    return Nearest(
        nearest.positions[~is_self].reshape(shape), nearest.distances[~is_self].reshape(shape)
    )
