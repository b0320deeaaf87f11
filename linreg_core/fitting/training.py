"""A design with its scaling and lambda: all that both methods start from, each worked out once."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..arrays import Floats
from ..messages import Fix, LinregError, counted, figure
from ..settings import LossName, Options, only
from ..solvers.descent.scaled import ScaledObjective
from ..solvers.exact.factor import Factor, centred_gram, factorise
from ..solvers.exact.solve import Solution
from ..solvers.minimum import Minimum, minimise
from ..solvers.objective import Loss, Objective, Penalty
from ..solvers.objective.huber import Huber
from ..solvers.problem import Problem, Scaler
from ..terms import Design
from .lambdas import choose_lasso, choose_ridge, lasso_of, smooth_diagonal

# Past this many terms, the test for redundant ones would take longer than descent itself.
MOST_CHECKED_FOR_DESCENT = 600

MOST_SMOOTHED = 2000
# How far reweighting may still move the fitted values, against the mean error.
_ROUGH, _FINE = 0.02, 1e-9
_LOSSES = {"squared": Loss(), "huber": Huber()}
T = TypeVar("T")


class Timed(NamedTuple, Generic[T]):
    value: T
    seconds: float


def timed(work: Callable[[], T]) -> Timed[T]:
    started = time.perf_counter()
    with np.errstate(over="ignore", invalid="ignore"):
        value = work()
    return Timed(value, time.perf_counter() - started)


@dataclass(frozen=True, eq=False)
class Training:
    design: Design
    options: Options
    # For a trial or a fold, whose theta nobody reads.
    is_rough: bool = False
    # One that differs only in its loss, on which the penalty and the factor do not depend.
    sibling: "Training | None" = None
    # Where the columns were scaled on other rows than these.
    given_scaler: Scaler | None = None

    @property
    def problem(self) -> Problem:
        return self.design.problem

    @cached_property
    def strength(self) -> float:
        """The lambda of whichever penalty there is."""
        if self.sibling:
            return self.sibling.strength
        options = self.options
        if options.lasso == "auto":
            return choose_lasso(self.design, options.scaling)
        if options.ridge == "auto":
            return choose_ridge(self.design, options.scaling)
        return options.ridge or options.lasso

    @cached_property
    def scaler(self) -> Scaler:
        return self.given_scaler or Scaler.of(self.problem, self.options.scaling)

    @cached_property
    def penalty(self) -> Penalty:
        if self.sibling:
            return self.sibling.penalty
        if self.options.lasso:
            return lasso_of(self.problem, self.strength)
        if self.options.smooth:
            return Penalty(smooth_diagonal(self.design, self._gram) / self.scaler.scale**2)
        return Penalty(np.full(self.problem.columns, float(self.strength)))

    @cached_property
    def _gram(self) -> Floats:
        if self.problem.columns > MOST_SMOOTHED:
            message = (
                f"Penalties can be learned for up to {figure(MOST_SMOOTHED)} terms. Use ridge."
            )
            raise LinregError(
                "too_large", message, Fix("Use ridge", {"smooth": False, "ridge": "auto"})
            )
        return centred_gram(self.problem)

    def under_loss(self, loss: LossName) -> "Training":
        return replace(self, options=self.options.changed(loss=loss), sibling=self)

    @cached_property
    def _untuned(self) -> Objective:
        return Objective(self.problem, self.scaler, self.penalty, _LOSSES[self.options.loss])

    @cached_property
    def objective(self) -> Objective:
        """A robust loss takes its threshold from the minimum, whichever method then seeks it."""
        return self._untuned if self._untuned.loss.is_quadratic else self.minimum.value.objective

    def cost(self, theta: Floats) -> float:
        return self.objective.cost(theta)

    @property
    def is_small(self) -> bool:
        """Whether the minimum is cheap enough to have whatever the method."""
        return not self.problem.is_wide and self.problem.columns <= MOST_CHECKED_FOR_DESCENT

    @property
    def has_factor(self) -> bool:
        return not self.problem.is_wide and not self.options.lasso

    @cached_property
    def factor(self) -> Timed[Factor]:
        if self.sibling:
            return self.sibling.factor
        problem, diagonal = self.problem, self._untuned.diagonal
        gram = self._gram if self.options.smooth else None
        return timed(lambda: factorise(problem, diagonal, gram))

    @cached_property
    def minimum(self) -> Timed[Minimum]:
        if not self.options.is_penalised:
            _require_rows(self.design)
        factor, before = self.factor if self.has_factor else (None, 0.0)
        objective, tolerance = self._untuned, _ROUGH if self.is_rough else _FINE
        found, seconds = timed(lambda: minimise(objective, factor, tolerance))
        return Timed(found, before + seconds)

    @property
    def solution(self) -> Solution:
        return self.minimum.value.solution

    @cached_property
    def scaled(self) -> Timed[ScaledObjective]:
        """Of the normal equation's work, it takes only which terms are redundant."""
        objective, independent = self.objective, None
        if self.is_small:
            independent = (
                self.factor.value.independent
                if self.has_factor
                else np.ones(self.problem.columns, bool)
            )

        def prepare() -> ScaledObjective:
            scaled = ScaledObjective.of(objective, independent)
            # Asked for now, so that it counts towards descent's time.
            _ = scaled.curvature
            return scaled

        return timed(prepare)


def _require_rows(design: Design) -> None:
    terms, rows = len(design.terms) + design.intercept, len(design.rows)
    if terms <= rows:
        return
    fewer, budget = [], max(rows - 2 - rows // 5, 1)
    for feature in design.features:
        if len(feature.terms) <= budget:
            fewer.append(feature.name)
            budget -= len(feature.terms)
    fixes = [Fix("Use ridge", {"ridge": "auto"})]
    if 0 < len(fewer) < len(design.features):
        fixes.insert(0, Fix(f"Keep {counted(len(fewer), 'feature')}", only(fewer)))
    if terms > MOST_CHECKED_FOR_DESCENT:
        fixes.append(Fix("Use gradient descent", {"method": "gradient"}))
    raise LinregError(
        "too_few_rows",
        f"{counted(terms, 'term')} need at least {counted(terms, 'row')}, and there "
        f"{'is' if rows == 1 else 'are'} {figure(rows)}. "
        "Add rows, use fewer features, or use ridge.",
        *fixes,
    )
