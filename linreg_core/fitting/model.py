"""A fitted model: its theta, and the one way to predict."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Flags, Floats, Ints, sum_of_squares
from ..reading import Table
from ..settings import Options
from ..solvers.blocks import row_slices
from ..spec import Spec
from ..statistics.errors import Errors, errors_of
from ..terms import Dataset, Design, Houses
from .estimate import Estimate, estimate
from .listings import Listings, listings_from
from .nearby import FEWEST_SALES, Nearby
from .predicted import Predicted
from .training import Training

# Rows are written out in full, so a long list is predicted in parts.
_CELLS_AT_ONCE = 2_000_000
# A complete row's range, against the range of the average row with its gaps.
_NARROWEST = 0.5
_MANY_ROWS = 3000


@dataclass(frozen=True, eq=False)
class Model:
    estimate: Estimate

    @property
    def options(self) -> Options:
        return self.estimate.options

    @cached_property
    def spec(self) -> Spec:
        """A design outlasts the options that it was first fitted under."""
        return replace(self.data.spec, options=self.options)

    @property
    def data(self) -> Dataset:
        return self.design.data

    @property
    def table(self) -> Table:
        return self.data.table

    @property
    def design(self) -> Design:
        return self.estimate.training.design

    @property
    def rows(self) -> Ints:
        return self.design.rows

    @property
    def names(self) -> list[str]:
        """The terms, in the order of `theta`."""
        return self.design.names[0 if self.design.intercept else 1 :]

    @property
    def theta(self) -> Floats:
        """In the data's own units. NaN for a redundant term, and after a run that diverged."""
        return self.by_term(self.estimate.coefficients)

    @property
    def theta_scaled(self) -> Floats:
        if run := self.estimate.run:
            return self.by_term(run.objective.full(run.theta))
        return self.by_term(self.estimate.training.scaler.to_scaled(self.estimate.coefficients))

    @property
    def se(self) -> Floats:
        inference = self.estimate.inference
        return self.by_term(inference.se if inference else np.array(np.nan))

    @property
    def r_squared(self) -> float:
        """Uncentred without an intercept; of the log when the target is logged."""
        if self.estimate.diverged:
            return np.nan
        problem = self.estimate.problem
        return 1 - sum_of_squares(problem.whitened(self.estimate.residuals)) / problem.total_squares

    @property
    def rows_used(self) -> int:
        return len(self.rows)

    @property
    def converged(self) -> bool:
        return self.estimate.converged

    def by_term(self, values: Floats) -> Floats:
        defined = self.estimate.active & (not self.estimate.diverged)
        return np.where(defined, values, np.nan)[0 if self.design.intercept else 1 :]

    def predict(self, houses: "Listings | Table | Mapping[str, ArrayLike] | ArrayLike") -> Floats:
        """One value a row: from a table, a dict of columns, or rows of values in feature order."""
        listings = listings_from(self.design, houses, self.options.as_of)
        return self.design.to_target_units(self.predicted(listings, with_widths=False).values)

    def predicted(
        self, listings: Listings, with_widths: bool = True, with_leverage: bool = True
    ) -> Predicted:
        """The one way to predict: for Python, the page, lists and held-out rows alike."""
        design, estimate, houses = self.design, self.estimate, listings.houses
        own, variance = np.empty(len(listings)), np.zeros(len(listings))
        covariance = estimate.covariance if with_widths else None
        for rows in row_slices(len(listings), _CELLS_AT_ONCE // (len(design.terms) + 1) + 1):
            x = design.encode(houses, rows)
            with np.errstate(over="ignore", invalid="ignore"):
                own[rows] = estimate.coefficients[0] + x.times(estimate.coefficients[1:])
                if covariance and covariance.variance:
                    variance[rows] = (
                        covariance.leverage(x) if with_leverage and self._has_leverage else 0
                    )
                    variance[rows] += self._guessing(houses, rows) / covariance.variance
        own[listings.unusable | self.is_featureless(listings) | estimate.diverged] = np.nan
        premiums, is_placed = np.zeros(len(own)), np.zeros(len(own), dtype=bool)
        if self.uses_nearby and self.neighbourhood and self.data.location:
            points = listings.points(self.data.location)
            premiums, is_placed = self.neighbourhood.premiums(points, own), ~np.isnan(points[:, 0])
        noise = self._noise(listings)
        widths = np.sqrt(np.maximum(noise + variance, noise * _NARROWEST**2))
        margin = (
            estimate.inference.prediction_margin if covariance and estimate.inference else np.nan
        )
        return Predicted(own, premiums, is_placed, widths, margin * widths)

    @property
    def _has_leverage(self) -> bool:
        """On many rows a smooth model holds every term back, and leverage says little but costs."""
        return not self.options.smooth or len(self.spec.rows) < _MANY_ROWS

    def _noise(self, listings: Listings) -> Floats | float:
        """Each row's own error variance: one over its weight, or the usual for a row with none."""
        if (weights := self.estimate.problem.weights) is None or not self.data.weights:
            return 1.0
        usual, own = float(np.mean(1 / weights)), listings.houses.get(self.data.weights.name)
        return usual if own is None else 1 / np.where(own.values > 0, own.values, 1 / usual)

    def _guessing(self, houses: Houses, rows: slice) -> Floats | float:
        """What guessed features add to each row's variance, beyond what they did in training."""
        if self.options.intervals == "classical":
            return 0.0
        added = self.design.guess_variance(houses, rows, self.estimate.coefficients[1:])
        return added - self._usual_guessing

    @cached_property
    def _usual_guessing(self) -> float:
        if not any(feature.has_guesses for feature in self.design.features):
            return 0.0
        some = self.data.sample(self.rows, 1000)
        houses = Listings.of_sales(self.data).take(some, with_text=False).houses
        weights = self.estimate.coefficients[1:]
        return float(self.design.guess_variance(houses, slice(0, len(some)), weights).mean())

    def is_featureless(self, listings: Listings) -> Flags:
        """The rows that say nothing of the house. A date of sale alone does not."""
        features = self.design.features
        telling = [feature for feature in features if not feature.is_sale_date] or features
        is_blank = np.ones(len(listings), dtype=bool)
        for feature in telling:
            if is_blank.any():
                is_blank &= feature.is_missing(listings.houses[feature.name])
        return is_blank

    @cached_property
    def points(self) -> Floats:
        """Where each row of the table is. NaN for no place."""
        location = self.data.location
        return location.of_sales if location else np.full((len(self.table), 2), np.nan)

    @cached_property
    def neighbourhood(self) -> Nearby | None:
        return Nearby.learn(self.estimate, self.points[self.rows])

    @property
    def uses_nearby(self) -> bool:
        """Told without the work of learning it, which theta need not wait for."""
        if not self.options.nearby or self.estimate.diverged:
            return False
        return bool(np.count_nonzero(~np.isnan(self.points[self.rows, 0])) >= FEWEST_SALES)

    def rerun(self, **changes: Any) -> Self:
        """The same terms and rows, by another method or under another penalty."""
        options, training = self.options.changed(**changes).with_a_method(), self.estimate.training
        if options == self.options:
            return self
        if options.where(stage="factor") != self.options.where(stage="factor"):
            training = Training(self.design, options)
        return replace(self, estimate=estimate(training, options, self.estimate.clusters))

    def errors(self, residuals: Floats) -> Errors:
        """Residuals on the model's scale, as errors in the target's own units."""
        predicted = self.design.to_target_units(self.estimate.problem.y - residuals)
        return errors_of(
            self.design.target.values[self.rows], predicted, self.data.subject.is_in_logs
        )

    def on_rows(self, rows: Ints, options: Options) -> "Model":
        """The same columns and shapes, with all else learned from these rows alone."""
        return Model(estimate(Training(self.design.relearn(rows), options, is_rough=True), options))
