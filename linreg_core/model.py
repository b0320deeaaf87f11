"""fit() and the Model that it returns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .choosing.choice import Choice, choose, refuse_open_questions
from .choosing.features import has_more_values_than
from .choosing.token_prices import token_price_notices
from .design import Design
from .estimate import Estimate, estimate, require_rows, solve_problem
from .explain import fit_notices
from .listings import Listings, listings_from
from .messages import LinregError, Notice, counted, figure, quoted
from .reading import Table
from .settings import Method, Settings
from .statistics import validation
from .statistics.inference import total_squares


class HeldOut(NamedTuple):
    """From cross-validation, for each row used, on the model's scale."""

    residuals: Floats
    # The classical 95% margin of the fold's model, or NaN.
    margins: Floats


@dataclass(frozen=True, eq=False)
class Model:
    table: Table
    settings: Settings
    choice: Choice
    rows: Ints
    estimate: Estimate

    @property
    def design(self) -> Design:
        return self.estimate.design

    @property
    def names(self) -> list[str]:
        """The terms, in the order of `theta`."""
        return ["intercept"] * self.design.intercept + [term.name for term in self.design.terms]

    @property
    def theta(self) -> Floats:
        """In the data's own units. NaN for a redundant term, and after a run that diverged."""
        return self.by_term(self.estimate.coefficients)

    @property
    def theta_scaled(self) -> Floats:
        run, landscape = self.estimate.run, self.estimate.landscape
        if run and landscape:
            return self.by_term(landscape.full(run.theta))
        return self.by_term(self.estimate.scaler.to_scaled(self.estimate.coefficients))

    @property
    def se(self) -> Floats:
        inference = self.estimate.inference
        return self.by_term(inference.se if inference else np.array(np.nan))

    @property
    def r_squared(self) -> float:
        """Uncentred without an intercept; of the log when the target is logged."""
        residuals = self.estimate.residuals
        return 1 - float(residuals @ residuals) / total_squares(self.estimate.problem)

    @property
    def rows_used(self) -> int:
        return len(self.rows)

    @property
    def converged(self) -> bool:
        return self.estimate.converged

    @cached_property
    def notices(self) -> list[Notice]:
        """The most serious first."""
        notices = [*fit_notices(self.estimate, self.choice), *self.choice.rows.notices]
        notices += token_price_notices(self.choice, self.settings)
        return sorted(notices, key=lambda notice: ("error", "warning", "info").index(notice.level))

    def by_term(self, values: Floats) -> Floats:
        defined = self.estimate.active & (not self.estimate.diverged)
        return np.where(defined, values, np.nan)[1 - self.design.intercept :]

    def predict(self, houses: "Listings | Table | Mapping[str, ArrayLike] | ArrayLike") -> Floats:
        """One value a row: from a table, a dict of columns, or rows of values in feature order."""
        listings = listings_from(self.design, houses)
        values = self.design.to_target_units(self.estimate.apply(listings.matrix(self.design)))
        return np.where(listings.unusable | self.estimate.diverged, np.nan, values)

    def by_method(self, method: Method, **changes: Any) -> "Model":
        """The same rows and terms, solved the other way."""
        settings, known = self.settings.changed(method=method, **changes), self.estimate
        if settings == self.settings:
            return self
        if method == "normal" and not known.ridge:
            require_rows(self.design, self.rows_used)
        solved = solve_problem(self.design, known.problem, settings, known.ridge)
        return replace(self, settings=settings, estimate=solved)

    def errors(self, residuals: Floats) -> validation.Errors:
        """Residuals on the model's scale, as errors in the target's own units."""
        predicted = self.design.to_target_units(self.estimate.problem.y - residuals)
        return validation.errors_of(self.design.target.values[self.rows], predicted)

    @cached_property
    def held_out(self) -> HeldOut | None:
        """None where a fold has too few rows to fit."""
        features = self.choice.features

        def predict(training: Ints, held_out: Ints) -> Floats:
            fold = estimate(self.choice.target, features, training, self.settings)
            x = fold.design.matrix(features, held_out)
            unknown = np.full(len(x), np.nan)
            margins = fold.inference.prediction_margins(x) if fold.inference else unknown
            return np.array([unknown if fold.diverged else fold.apply(x), margins])

        try:
            predicted, margins = validation.each_fold(self.rows, predict)
        except LinregError:
            return None
        usable = len(self.rows) >= validation.FOLDS and np.isfinite(predicted).all()
        return HeldOut(self.estimate.problem.y - predicted, margins) if usable else None


def fit(table: Table, settings: Settings | None = None, **changes: Any) -> Model:
    """Fits `table`. Keywords change single settings: `fit(table, method="gradient")`."""
    settings = (settings or Settings()).changed(**changes)
    return fit_choice(table, choose(table, settings), settings)


def fit_choice(table: Table, choice: Choice, settings: Settings) -> Model:
    refuse_open_questions(choice)
    rows = np.flatnonzero(choice.rows.usable)
    _refuse_too_little(table, choice, rows, settings)
    return Model(
        table, settings, choice, rows, estimate(choice.target, choice.features, rows, settings)
    )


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
