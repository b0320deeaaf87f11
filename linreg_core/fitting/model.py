"""A fitted model: its theta, and the one way to predict."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Flags, Floats, Ints, sum_of_squares
from ..reading import Table
from ..settings import Options
from ..solvers.blocks import row_slices
from ..spec import Spec
from ..statistics.errors import Errors, errors_of
from ..statistics.rotation import Rotation
from ..terms import Columns, Dataset, Design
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


class Uncertainty(NamedTuple):
    """What the width of a prediction's range follows from."""

    variance: float
    # Half the width of the classical prediction interval at no leverage, or NaN.
    margin: float
    # None where leverage is not counted.
    rotation: Rotation | None
    # What guessed features add to the variance of the average training row.
    usual_guessing: float


@dataclass(frozen=True, eq=False)
class Model:
    """Predicting reads the training rows only through cached values, which a saved model keeps."""

    estimate: Estimate

    @cached_property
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

    @cached_property
    def design(self) -> Design:
        return self.estimate.training.design

    @cached_property
    def coefficients(self) -> Floats | None:
        """The intercept first, and 0 for a term that is absent. None after a run that diverged."""
        return None if self.estimate.diverged else self.estimate.coefficients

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

    def predict(self, columns: "Listings | Table | Mapping[str, ArrayLike] | ArrayLike") -> Floats:
        """One value a row: from a table, a dict of columns, or rows of values in feature order."""
        listings = listings_from(self.design, columns, self.options.as_of)
        return self.design.to_target_units(self.predicted(listings, with_widths=False).values)

    def predicted(
        self, listings: Listings, with_widths: bool = True, with_leverage: bool = True
    ) -> Predicted:
        """The one way to predict: for Python, the page, lists and held-out rows alike."""
        design, theta, columns = self.design, self.coefficients, listings.by_name
        own, variance = np.full(len(listings), np.nan), np.zeros(len(listings))
        uncertainty = self.uncertainty if with_widths else None
        for rows in row_slices(len(listings), _CELLS_AT_ONCE // (len(design.terms) + 1) + 1):
            if theta is None:
                break
            x = design.encode(columns, rows)
            with np.errstate(over="ignore", invalid="ignore"):
                own[rows] = theta[0] + x.times(theta[1:])
                if uncertainty and uncertainty.variance:
                    if with_leverage and uncertainty.rotation:
                        variance[rows] = uncertainty.rotation.leverage(x)
                    guessing = self._guessing(columns, rows, theta) - uncertainty.usual_guessing
                    variance[rows] += guessing / uncertainty.variance
        own[listings.unusable | self.is_featureless(listings)] = np.nan
        premiums, is_placed = np.zeros(len(own)), np.zeros(len(own), dtype=bool)
        if self.neighbourhood and self.data.location:
            points = listings.points(self.data.location)
            premiums, is_placed = self.neighbourhood.premiums(points, own), ~np.isnan(points[:, 0])
        noise = self._noise(listings)
        widths = np.sqrt(np.maximum(noise + variance, noise * _NARROWEST**2))
        margin = uncertainty.margin if uncertainty else np.nan
        return Predicted(own, premiums, is_placed, widths, margin * widths)

    @cached_property
    def uncertainty(self) -> Uncertainty | None:
        covariance, inference = self.estimate.covariance, self.estimate.inference
        if not covariance:
            return None
        return Uncertainty(
            variance=covariance.variance,
            margin=inference.prediction_margin if inference else np.nan,
            rotation=covariance.rotation if self._has_leverage else None,
            usual_guessing=self._usual_guessing(),
        )

    @property
    def _has_leverage(self) -> bool:
        """On many rows a smooth model holds every term back, and leverage says little but costs."""
        return not self.options.smooth or len(self.spec.rows) < _MANY_ROWS

    def _noise(self, listings: Listings) -> Floats | float:
        """Each row's own error variance: one over its weight, or the usual for a row with none."""
        usual, weights = self.usual_noise, self.data.weights
        own = listings.by_name.get(weights.name) if weights else None
        return usual if own is None else 1 / np.where(own.values > 0, own.values, 1 / usual)

    @cached_property
    def usual_noise(self) -> float:
        weights = self.estimate.problem.weights
        return 1.0 if weights is None else float(np.mean(1 / weights))

    def _guessing(self, columns: Columns, rows: slice, theta: Floats) -> Floats:
        """What guessed features add to each row's variance."""
        if self.options.intervals == "classical":
            return np.zeros(rows.stop - rows.start)
        return self.design.guess_variance(columns, rows, theta[1:])

    def _usual_guessing(self) -> float:
        if not any(feature.has_guesses for feature in self.design.features):
            return 0.0
        some = self.data.sample(self.rows, 1000)
        columns = Listings.of_table(self.data).take(some, with_text=False).by_name
        return float(
            self._guessing(columns, slice(0, len(some)), self.estimate.coefficients).mean()
        )

    def is_featureless(self, listings: Listings) -> Flags:
        """The rows that say nothing of the house. A date of sale alone does not."""
        features = self.design.features
        telling = [feature for feature in features if not feature.is_sale_date] or features
        is_blank = np.ones(len(listings), dtype=bool)
        for feature in telling:
            if is_blank.any():
                is_blank &= feature.is_missing(listings.by_name[feature.name])
        return is_blank

    @cached_property
    def points(self) -> Floats:
        """Where each row of the table is. NaN for no place."""
        location = self.data.location
        return location.of_sales if location else np.full((len(self.table), 2), np.nan)

    @cached_property
    def placed_rows(self) -> Ints:
        """Those in use that have coordinates."""
        return self.rows[np.flatnonzero(~np.isnan(self.points[self.rows, 0]))]

    @cached_property
    def neighbourhood(self) -> Nearby | None:
        return Nearby.learn(self.estimate, self.points[self.rows]) if self.uses_nearby else None

    @cached_property
    def uses_nearby(self) -> bool:
        """Told without the work of learning it, which theta need not wait for."""
        if not self.options.nearby or self.estimate.diverged:
            return False
        return len(self.placed_rows) >= FEWEST_SALES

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
        is_least_squares = options.method == "normal" and not options.is_penalised
        design = Design.learn(self.data, rows, for_predictions=is_least_squares)
        return Model(estimate(Training(design, options, is_rough=True), options))
