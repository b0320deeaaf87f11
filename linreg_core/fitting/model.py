"""fit() and the Model that it returns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, has_more_values_than, sum_of_squares
from ..choosing.choice import Choice, choose, refuse_open_questions
from ..choosing.currency import currency_of
from ..messages import Cure, LinregError, Notice, counted, figure, listed, quoted
from ..reading import Table
from ..reading.levels import levels_of
from ..settings import DEFAULTS, Settings
from ..statistics.errors import Errors, errors_of
from ..terms import Design
from .estimate import Estimate, estimate
from .folds import FOLDS, Folds
from .listings import Listings, listings_from
from .nearby import FEWEST_SALES, Nearby
from .notices import fit_notices
from .training import Training


class HeldOut(NamedTuple):
    """From cross-validation, for each row used, on the model's scale."""

    residuals: Floats
    # The classical 95% margin of the fold's model, or NaN.
    margins: Floats
    # The part of each prediction that nearby sales gave.
    premiums: Floats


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
            return self.by_term(run.landscape.full(run.theta))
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
        return 1 - sum_of_squares(self.estimate.residuals) / self.estimate.problem.total_squares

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
                Notice("no_nearby", message, "warning", (Cure("Turn it off", {"nearby": False}),))
            )
        if self.settings.as_of and not any(column.is_sale_date for column in self.design.columns):
            message = "The model has no date of sale, so the values are not adjusted for time."
            notices.append(
                Notice("no_time", message, "warning", (Cure("Clear the date", {"as_of": None}),))
            )
        return sorted(notices, key=lambda notice: ("error", "warning", "info").index(notice.level))

    def by_term(self, values: Floats) -> Floats:
        defined = self.estimate.active & (not self.estimate.diverged)
        return np.where(defined, values, np.nan)[0 if self.design.intercept else 1 :]

    def predict(self, houses: "Listings | Table | Mapping[str, ArrayLike] | ArrayLike") -> Floats:
        """One value a row: from a table, a dict of columns, or rows of values in feature order."""
        if not isinstance(houses, Listings):
            houses = listings_from(self.design, houses).as_of(self.settings.as_of, self.design)
        values = self.estimate.apply(self.design.matrix(houses.houses))
        values = self.design.to_target_units(values + self.premiums(houses, values))
        return np.where(houses.unusable | self.estimate.diverged, np.nan, values)

    @cached_property
    def points(self) -> Floats:
        """Where each row of the table is. NaN for no place, and for a sale that was struck out."""
        location = self.choice.location
        points = location.of_sales if location else np.full((len(self.table), 2), np.nan)
        points[np.isin(self.table.lines, self.settings.struck_lines)] = np.nan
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

    def premiums(self, listings: Listings, values: Floats) -> Floats:
        """What nearby sales add to each of the model's own `values`."""
        if not (self.uses_nearby and self.neighbourhood and self.choice.location):
            return np.zeros(len(listings))
        return self.neighbourhood.premiums(listings.points(self.choice.location), values)

    def refit(self, **changes: Any) -> "Model":
        """The same rows and terms, with another method, scaling or lambda."""
        settings, training = self.settings.changed(**changes), self.estimate.training
        if settings == self.settings:
            return self
        if settings.of_stage("factor") != self.settings.of_stage("factor"):
            training = Training(self.design, settings)
        refitted = estimate(training, settings, self.estimate.clusters)
        return replace(self, settings=settings, estimate=refitted)

    def errors(self, residuals: Floats) -> Errors:
        """Residuals on the model's scale, as errors in the target's own units."""
        predicted = self.design.to_target_units(self.estimate.problem.y - residuals)
        return errors_of(self.design.target.values[self.rows], predicted)

    @cached_property
    def currency(self) -> str:
        chosen = self.settings.currency
        return currency_of(self.choice) if chosen is None else chosen

    @cached_property
    def held_out(self) -> HeldOut | None:
        """None where a fold has too few rows to fit."""
        try:
            predicted, margins, premiums = self.folds.predictions()
        except LinregError:
            return None
        usable = len(self.rows) >= FOLDS and np.isfinite(predicted).all()
        residuals = self.estimate.problem.y - predicted - premiums
        return HeldOut(residuals, margins, premiums) if usable else None

    @cached_property
    def folds(self) -> Folds:
        # A converged descent has the normal equation's answer, which the folds get sooner.
        is_solved = self.converged and self.estimate.training.is_small
        settings = self.settings.changed(method="normal") if is_solved else self.settings

        def predict(design: Design, held_out: Ints) -> Floats:
            fold = estimate(Training(design, settings), settings)
            x = design.matrix(design.sales, held_out)
            is_classical = not self.uses_nearby
            unknown = np.full(len(x), np.nan)
            margins = (
                fold.inference.prediction_margins(x) if is_classical and fold.inference else unknown
            )
            values, premiums = unknown if fold.diverged else fold.apply(x), np.zeros(len(x))
            if self.uses_nearby and (nearby := Nearby.learn(fold, self.points[design.rows])):
                premiums = nearby.premiums(self.points[held_out], values)
            return np.array([values, margins, premiums])

        return Folds(self.design, predict)


def fit(table: Table, settings: Settings | None = None, **changes: Any) -> Model:
    """Fits `table`. Keywords change single settings: `fit(table, method="gradient")`."""
    settings = table.resolve((settings or DEFAULTS).changed(**changes))
    _refuse_rereading(table, settings)
    choice = choose(table, settings)
    training = Training(learn_design(choice, settings), settings)
    return fit_training(choice, training, settings)


def learn_design(choice: Choice, settings: Settings) -> Design:
    refuse_open_questions(choice)
    rows = choice.rows.positions
    _refuse_too_little(choice.table, choice, rows, settings)
    return Design.learn(choice.target, choice.features, rows, settings)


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
        raise LinregError("one_cluster", message, Cure("Do not cluster", {"cluster": None}))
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
                f"{table.lines[first.rows[0]]:,} ({first.reasons(first.rows[:1])[0]})."
            )
        raise LinregError("too_few_rows", message)
    target = choice.target
    if not any(has_more_values_than(target.values[some], 1) for some in (rows[:64], rows)):
        raise LinregError(
            "constant_target",
            f"The target {quoted(target.name)} is {figure(target.values[rows[0]], 9)} in every "
            "row, so there is nothing to explain. Choose another target.",
        )
