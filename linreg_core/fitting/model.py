"""fit() and the Model that it returns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import (
    Flags,
    Floats,
    Ints,
    evenly_spaced,
    has_more_values_than,
    median,
    sum_of_squares,
)
from ..choosing.choice import Choice, refuse_open_questions
from ..choosing.currency import currency_of
from ..formulas import with_formulas
from ..messages import Fix, LinregError, Notice, counted, figure, listed, quoted
from ..reading import Table
from ..reading.cells.levels import levels_of
from ..settings import DEFAULTS, Settings, Stage
from ..solvers.blocks import row_slices
from ..statistics.errors import Errors, errors_of
from ..terms import Design, Houses
from .estimate import Estimate, estimate
from .first_model import decide
from .listings import Listings, listings_from
from .nearby import FEWEST_SALES, Nearby
from .notices import fit_notices
from .predicted import Predicted
from .ranges import Ranges
from .splits import Split
from .training import Training
from .validation import Validation

# Rows are written out in full, so a long list is predicted in parts.
_CELLS_AT_ONCE = 2_000_000
# With more rows than this for each term, leverage hardly widens a held-out row's range.
_ROWS_A_TERM = 50
# A complete row's range, against the range of the average row with its gaps.
_NARROWEST = 0.5
_MANY_ROWS = 3000


@dataclass(frozen=True, eq=False)
class Model:
    table: Table
    settings: Settings
    choice: Choice
    estimate: Estimate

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

    @cached_property
    def notices(self) -> list[Notice]:
        """The most serious first."""
        notices = [*fit_notices(self.estimate, self.table.lines[self.rows]), *self.choice.notices]
        if self.settings.nearby and not self.uses_nearby and not self.estimate.diverged:
            message = f"Nearby sales are not used: that needs {FEWEST_SALES} with coordinates."
            notices.append(
                Notice("no_nearby", message, "warning", (Fix("Turn it off", {"nearby": False}),))
            )
        if self.settings.as_of and not any(column.is_sale_date for column in self.design.columns):
            message = "The model has no date of sale, so the values are not adjusted for time."
            notices.append(
                Notice("no_time", message, "warning", (Fix("Clear the date", {"as_of": None}),))
            )
        return sorted(notices, key=lambda notice: ("error", "warning", "info").index(notice.level))

    def by_term(self, values: Floats) -> Floats:
        defined = self.estimate.active & (not self.estimate.diverged)
        return np.where(defined, values, np.nan)[0 if self.design.intercept else 1 :]

    def predict(self, houses: "Listings | Table | Mapping[str, ArrayLike] | ArrayLike") -> Floats:
        """One value a row: from a table, a dict of columns, or rows of values in feature order."""
        listings = listings_from(self.design, houses, self.settings.as_of)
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
        if self.uses_nearby and self.neighbourhood and self.choice.location:
            points = listings.points(self.choice.location)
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
        return not self.settings.smooth or self.choice.rows.count < _MANY_ROWS

    def _noise(self, listings: Listings) -> Floats | float:
        """Each row's own error variance: one over its weight, or the usual for a row with none."""
        if (weights := self.estimate.problem.weights) is None or not self.choice.weights:
            return 1.0
        usual, own = float(np.mean(1 / weights)), listings.houses.get(self.choice.weights.name)
        return usual if own is None else 1 / np.where(own.values > 0, own.values, 1 / usual)

    def _guessing(self, houses: Houses, rows: slice) -> Floats | float:
        """What guessed features add to each row's variance, beyond what they did in training."""
        if self.settings.intervals == "classical":
            return 0.0
        added = self.design.guess_variance(houses, rows, self.estimate.coefficients[1:])
        return added - self._usual_guessing

    @cached_property
    def _usual_guessing(self) -> float:
        if not self.choice.rows.filled:
            return 0.0
        some = self.rows[evenly_spaced(self.rows_used, 1000)]
        houses = Listings.of_sales(self.choice).take(some, with_text=False).houses
        weights = self.estimate.coefficients[1:]
        return float(self.design.guess_variance(houses, slice(0, len(some)), weights).mean())

    def is_featureless(self, listings: Listings) -> Flags:
        """The rows that say nothing of the house. A date of sale alone does not."""
        features = self.design.features
        telling = [feature for feature in features if not feature.column.is_sale_date] or features
        is_blank = np.ones(len(listings), dtype=bool)
        for feature in telling:
            if is_blank.any():
                is_blank &= feature.is_missing(listings.houses[feature.name])
        return is_blank

    @cached_property
    def points(self) -> Floats:
        """Where each row of the table is. NaN for no place, and for a sale that was struck out."""
        location = self.choice.location
        points = location.of_sales if location else np.full((len(self.table), 2), np.nan)
        points[self.table.is_among(self.settings.struck_lines)] = np.nan
        return points

    @cached_property
    def neighbourhood(self) -> Nearby | None:
        return Nearby.learn(self.estimate, self.points[self.rows])

    @property
    def uses_nearby(self) -> bool:
        """Told without the work of learning it, which theta need not wait for."""
        if not self.settings.nearby or self.estimate.diverged:
            return False
        return bool(np.count_nonzero(~np.isnan(self.points[self.rows, 0])) >= FEWEST_SALES)

    def refit(self, **changes: Any) -> "Model":
        """The same table under other settings. Only the stages that they outdate are redone."""
        settings = self.settings.changed(**changes).with_a_method()
        if settings == self.settings:
            return self

        def differs(stage: Stage) -> bool:
            return settings.of_stage(stage) != self.settings.of_stage(stage)

        if differs("table") or differs("columns") or differs("choice"):
            return fit(self.choice.given, settings)
        settings, training = self.table.resolve(settings), self.estimate.training
        if differs("design"):
            training = Training(learn_design(self.choice, settings), settings)
        elif differs("factor"):
            training = Training(self.design, settings)
        return fit_training(self.choice, training, settings)

    def errors(self, residuals: Floats) -> Errors:
        """Residuals on the model's scale, as errors in the target's own units."""
        predicted = self.design.to_target_units(self.estimate.problem.y - residuals)
        return errors_of(self.design.target.values[self.rows], predicted)

    @cached_property
    def currency(self) -> str:
        chosen = self.settings.currency
        return currency_of(self.choice) if chosen is None else chosen

    @cached_property
    def typical_price(self) -> float | None:
        """The median, on which effects in per cent are also given in money."""
        is_in_per_cent = self.choice.subject.is_about_prices and self.design.log_target
        return median(self.design.target.values[self.rows]) if is_in_per_cent else None

    def on_rows(self, rows: Ints, settings: Settings) -> "Model":
        """The same columns and shapes, with all else learned from these rows alone."""
        fitted = estimate(Training(self.design.relearn(rows), settings, is_rough=True), settings)
        return replace(self, settings=settings, estimate=fitted)

    @cached_property
    def validation(self) -> Validation:
        # A converged descent is at the minimum, which the folds reach sooner without it.
        is_solved = self.converged and self.estimate.training.is_small
        settings = self.settings.changed(method="normal") if is_solved else self.settings
        if settings.lasso == "auto":
            # Folds within folds would take five times as long, for nearly the same lambda.
            settings = settings.changed(lasso=self.estimate.training.strength)

        def predict(split: Split) -> Predicted | None:
            try:
                is_whole = len(split.training) == self.rows_used
                model = self if is_whole else self.on_rows(split.training, settings)
            except LinregError:
                return None
            is_thin = model.rows_used < _ROWS_A_TERM * len(model.names)
            return model.predicted(split.listings, with_leverage=is_thin)

        return Validation(self.design, self.settings, predict)

    @cached_property
    def ranges(self) -> Ranges:
        return Ranges(self.estimate, self.validation, self.uses_nearby)


def fit(table: Table, settings: Settings | None = None, **changes: Any) -> Model:
    """Fits `table`. Keywords change single settings: `fit(table, method="gradient")`."""
    table, settings = as_named(table, (settings or DEFAULTS).changed(**changes))
    _refuse_rereading(table, settings)
    choice = decide(table, settings)
    training = Training(learn_design(choice, settings), settings)
    return fit_training(choice, training, settings)


def as_named(table: Table, settings: Settings) -> tuple[Table, Settings]:
    """With its computed columns. Features that a caller names get no automatic logs."""
    table = with_formulas(table, settings.columns or table.read_with.columns)
    settings = settings.with_a_method()
    is_named = settings.features is not None and settings.log_target is None
    return table, table.resolve(settings.changed(log_target=False) if is_named else settings)


def learn_design(choice: Choice, settings: Settings) -> Design:
    refuse_open_questions(choice)
    rows = choice.rows.positions
    _refuse_too_little(choice.table, choice, rows, settings)
    return Design.learn(choice, rows, settings)


def fit_training(choice: Choice, training: Training, settings: Settings) -> Model:
    clusters = _clusters(choice.table, training.design.rows, settings.cluster)
    return Model(choice.table, settings, choice, estimate(training, settings, clusters))


def _clusters(table: Table, rows: Ints, name: str | None) -> Ints | None:
    if name is None:
        return None
    codes = levels_of(table[name], len(table)).codes[rows]
    is_present = np.bincount(codes) > 0
    if is_present.sum() < 2:
        message = f"{quoted(name)} is the same in every row, and clustering needs two groups."
        raise LinregError("one_cluster", message, Fix("Do not cluster", {"cluster": None}))
    return (np.cumsum(is_present) - 1)[codes].astype(np.intp)


def _refuse_rereading(table: Table, settings: Settings) -> None:
    unset, applied = DEFAULTS.of_stage("table"), table.read_with.of_stage("table")
    given = settings.of_stage("table")
    if late := [name for name, value in given.items() if value not in (unset[name], applied[name])]:
        message = (
            f"This table was read without {listed(late)}. Give that to read_table, not to fit."
        )
        raise LinregError("bad_setting", message)


def _refuse_too_little(table: Table, choice: Choice, rows: Ints, settings: Settings) -> None:
    if len(rows) < 2:
        terms = len(choice.features) + settings.intercept
        message = (
            f"At least {counted(max(terms, 2), 'row')} are needed for {counted(terms, 'term')}, "
            f"and there {'is 1' if len(rows) else 'are none'}."
        )
        if exclusions := choice.rows.exclusions:
            first = max(exclusions, key=lambda exclusion: len(exclusion.rows))
            message += (
                f" Left out: {counted(len(table) - len(rows), 'row')}, such as line "
                f"{figure(table.lines[first.rows[0]])} ({first.reasons(first.rows[:1])[0]})."
            )
        raise LinregError("too_few_rows", message)
    target = choice.target
    if not any(has_more_values_than(target.values[some], 1) for some in (rows[:64], rows)):
        raise LinregError(
            "constant_target",
            f"The target {quoted(target.name)} is {figure(target.values[rows[0]], 9)} in every "
            "row, so there is nothing to explain. Choose another target.",
        )
