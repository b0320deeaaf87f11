"""One candidate model, cross-validated on the rows that the search may see."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ... import limits
from ...arrays import Floats, Ints
from ...choosing.choice import Choice
from ...reading import Column
from ...settings import Settings
from ...solvers.exact.solve import estimated_seconds
from ...statistics.errors import errors_of
from ...terms import Design
from ..estimate import estimate
from ..lambdas import held_out_path, lambda_grid
from ..model import Model
from ..splits import by_folds
from ..training import Training

# An idea must cut the error by this share to be worth a less simple model.
_WORTHWHILE = 0.005
_MOST_SECONDS_A_FOLD = 1.0
_MOST_SECONDS_IN_FULL = 9
# Ridge has no classical interval, and one from fewer held-out errors than this is very wide.
_FEWEST_FOR_RIDGE = 19


def miss_of(actual: Floats, predicted: Floats, as_share: bool) -> float:
    """The one measure: the mean miss, as a share of the price if every price is positive."""
    errors = errors_of(actual, predicted)
    miss = errors.mean_share if as_share else errors.mean_absolute
    return miss if np.isfinite(miss) else np.inf


def is_better(new: float, old: float) -> bool:
    return new < (1 - _WORTHWHILE) * old


@dataclass(frozen=True, eq=False)
class Trial:
    choice: Choice
    rows: Ints
    settings: Settings
    as_share: bool

    def changed(self, **changes: object) -> "Trial":
        return replace(self, settings=self.settings.changed(**changes))

    @property
    def columns(self) -> list[Column]:
        return [self.choice.table[name] for name in self.settings.features or ()]

    def design_on(self, rows: Ints) -> Design:
        settings = self.settings
        choice = self.choice.with_model(self.columns, bool(settings.log_target), settings.logs)
        return Design.learn(choice, rows, settings)

    @cached_property
    def design(self) -> Design:
        return self.design_on(self.rows)

    def model_of(self, design: Design, settings: Settings) -> Model:
        fitted = estimate(Training(design, settings), settings)
        return Model(self.choice.table, settings, design.choice, fitted)

    @cached_property
    def solved(self) -> Model:
        """By the normal equation, at its best lambda."""
        return self.model_of(self.design, self.settings.changed(method="normal", ridge=self.ridge))

    @cached_property
    def _outcome(self) -> tuple[float, float, Floats]:
        design, rows = self.design, self.rows
        grid = lambda_grid(design.problem, self.settings.scaling)
        has_room = len(design.terms) < 0.75 * len(rows) - 1
        lambdas = [0.0] if has_room else []
        if self.choice.rows.count >= _FEWEST_FOR_RIDGE:
            lambdas += (grid if design.problem.is_wide else grid[6:13:2]).tolist()
        if not lambdas or not (splits := by_folds(design.choice, rows)):
            return np.inf, 0.0, np.zeros(len(rows))
        _, predictions = held_out_path(design, splits, self.settings.scaling, np.array(lambdas))
        actual = self.choice.target.values[rows]
        misses = [miss_of(actual, design.to_target_units(p), self.as_share) for p in predictions]
        best = int(np.argmin(misses))
        # Plain least squares keeps its standard errors, so ridge has to earn its place.
        if has_room and not is_better(misses[best], misses[0]):
            best = 0
        return misses[best], lambdas[best], design.problem.y - predictions[best]

    @property
    def miss(self) -> float:
        """At its best lambda."""
        return self._outcome[0]

    @property
    def ridge(self) -> float:
        return self._outcome[1]

    @property
    def residuals(self) -> Floats:
        """Held out, on the model's scale."""
        return self._outcome[2]

    @property
    def is_affordable(self) -> bool:
        """Here, and on all the table's rows."""
        everyone = self.choice.rows.positions
        terms = len(self.design_on(everyone).terms)
        return (
            len(everyone) * terms <= limits.CELLS
            and estimated_seconds(len(everyone), terms) <= _MOST_SECONDS_IN_FULL
            and estimated_seconds(len(self.rows), terms) <= _MOST_SECONDS_A_FOLD
        )

    @property
    def suits_the_descent(self) -> bool:
        """Whether a typed alpha stays stable, and a run with no set length still arrives."""
        settings = self.settings.changed(ridge=self.ridge)
        if settings.method != "gradient" or settings.alpha is None:
            return True
        curvature = Training(self.design, settings).scaled.value.curvature
        # All the rows curve a little differently from these.
        if settings.alpha > 0.9 * curvature.stable_alpha:
            return False
        if settings.batch_size:
            return not self.model_of(self.design, settings).estimate.diverged
        needed = curvature.steps_needed(settings.alpha)
        return settings.iterations is not None or (needed is not None and needed < 150_000)
