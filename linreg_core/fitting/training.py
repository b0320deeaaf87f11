"""A design with its scaling and lambda: all that both methods start from, each worked out once."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..arrays import Floats
from ..messages import Cure, LinregError, counted
from ..settings import Settings, only
from ..solvers.descent.landscape import Landscape
from ..solvers.exact.factor import Factor, factorise
from ..solvers.exact.ridge import solve_wide_ridge
from ..solvers.exact.solve import Solution, solve
from ..solvers.problem import Problem, Scaler
from ..terms import Design
from .lambdas import choose_lambda

# Past this many terms, the test for redundant ones would take longer than descent itself.
MOST_CHECKED_FOR_DESCENT = 600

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
    settings: Settings

    @property
    def problem(self) -> Problem:
        return self.design.problem

    @cached_property
    def ridge(self) -> float:
        ridge = self.settings.ridge
        return choose_lambda(self.design, self.settings.scaling) if ridge == "auto" else ridge

    @cached_property
    def scaler(self) -> Scaler:
        return Scaler.of(self.problem, self.settings.scaling)

    @cached_property
    def penalty(self) -> Floats:
        """Lambda for each weight in the data's units."""
        return self.ridge * self.scaler.scale**2 if self.ridge else np.zeros(self.problem.columns)

    def cost(self, theta: Floats) -> float:
        return self.problem.cost(theta, self.penalty)

    @property
    def is_small(self) -> bool:
        """Whether the factor is cheap enough to have whatever the method."""
        return not self.problem.is_wide and self.problem.columns <= MOST_CHECKED_FOR_DESCENT

    @cached_property
    def factor(self) -> Timed[Factor]:
        problem, penalty = self.problem, self.penalty
        return timed(lambda: factorise(problem, penalty))

    @cached_property
    def solution(self) -> Timed[Solution]:
        if not self.settings.ridge:
            _require_rows(self.design)
        problem, ridge = self.problem, self.ridge
        if problem.is_wide:
            return timed(lambda: solve_wide_ridge(problem, self.scaler, ridge))
        factor = self.factor
        solution = timed(lambda: solve(problem, factor.value, self.penalty))
        return Timed(solution.value, factor.seconds + solution.seconds)

    @cached_property
    def landscape(self) -> Timed[Landscape]:
        """Of the normal equation's work, it takes only which terms are redundant."""
        kept, ridge = self.factor.value.kept if self.is_small else None, self.ridge

        def prepare() -> Landscape:
            landscape = Landscape.of(self.problem, self.scaler, ridge, kept)
            # Asked for now, so that it counts towards descent's time.
            assert landscape.curvature
            return landscape

        return timed(prepare)


def _require_rows(design: Design) -> None:
    terms, rows = len(design.terms) + design.intercept, len(design.rows)
    if terms <= rows:
        return
    fewer, room = [], max(rows - 2 - rows // 5, 1)
    for feature in design.features:
        if len(feature.terms) <= room:
            fewer.append(feature.name)
            room -= len(feature.terms)
    cures = [Cure("Use ridge", {"ridge": "auto"})]
    if 0 < len(fewer) < len(design.features):
        cures.insert(0, Cure(f"Keep {counted(len(fewer), 'feature')}", only(fewer)))
    if terms > MOST_CHECKED_FOR_DESCENT:
        cures.append(Cure("Use gradient descent", {"method": "gradient"}))
    raise LinregError(
        "too_few_rows",
        f"{counted(terms, 'term')} need at least {counted(terms, 'row')}, and there "
        f"{'is' if rows == 1 else 'are'} {rows:,}. Add rows, use fewer features, or use ridge.",
        *cures,
    )
