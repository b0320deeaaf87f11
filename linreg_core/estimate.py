"""Theta for chosen columns and rows: the way from settings to the right solver."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Flags, Floats, Ints
from .design import Design, Selection
from .messages import Cure, LinregError, counted
from .reading import Column
from .settings import Settings, only
from .solvers import landscape as landscapes
from .solvers import normal
from .solvers.descent import Run, descend
from .solvers.factor import Factor
from .solvers.landscape import Landscape
from .solvers.problem import Problem, Scaler
from .solvers.triangular import times
from .statistics.inference import Inference, is_exact
from .statistics.validation import choose_lambda

# Past this many terms, factorising would take longer than the descent that it serves.
_MOST_FACTORISED_FOR_DESCENT = 600


@dataclass(frozen=True, eq=False)
class Estimate:
    design: Design
    problem: Problem
    settings: Settings
    ridge: float
    # The intercept first, and 0 for a term that is absent or redundant.
    coefficients: Floats
    solution: normal.Solution | None
    landscape: Landscape | None
    run: Run | None
    seconds: float

    @property
    def converged(self) -> bool:
        return self.run is None or self.run.status == "converged"

    @property
    def diverged(self) -> bool:
        return self.run is not None and self.run.status == "diverged"

    @property
    def factor(self) -> Factor | None:
        return self.solution.factor if self.solution else None

    @cached_property
    def scaler(self) -> Scaler:
        return Scaler.of(self.problem, self.settings.scaling)

    @property
    def active(self) -> Flags:
        """Which entries of `coefficients` were fitted."""
        kept = self.factor.kept if self.factor else np.ones(self.problem.columns, dtype=bool)
        return np.append(self.problem.intercept, kept)

    @cached_property
    def residuals(self) -> Floats:
        if self.solution and self.converged:
            return self.solution.residuals
        return self.problem.y - self.apply(self.problem.x)

    @cached_property
    def inference(self) -> Inference | None:
        """None where the classical formulas do not hold."""
        if not self.factor or self.ridge or not self.converged:
            return None
        inference = Inference(self.problem, self.factor, self.coefficients, self.residuals)
        return inference if inference.df and not is_exact(self.problem, self.residuals) else None

    def apply(self, x: Floats) -> Floats:
        """Predictions on the model's scale."""
        with np.errstate(over="ignore", invalid="ignore"):
            return float(self.coefficients[0]) + times(x, self.coefficients[1:])


def estimate(
    target: Column, features: Sequence[Column], rows: Ints, settings: Settings
) -> Estimate:
    # A slice takes no copy.
    selection: Selection = slice(None) if len(rows) == len(target.values) else rows
    design = Design.learn(target, features, selection, settings)
    if settings.method == "normal" and not settings.ridge:
        require_rows(design, len(rows))
    problem = design.problem(selection)
    ridge = settings.ridge
    if ridge == "auto":
        ridge = choose_lambda(design, problem, rows, settings)
    return solve_problem(design, problem, settings, ridge)


def solve_problem(design: Design, problem: Problem, settings: Settings, ridge: float) -> Estimate:
    started = time.perf_counter()
    with np.errstate(over="ignore", invalid="ignore"):
        if settings.method == "normal":
            solution: normal.Solution | None = _solve(problem, settings, ridge)
            assert solution
            landscape, run, theta = None, None, solution.theta
        else:
            solution, landscape = survey(problem, settings, ridge)
            start = starting_theta(design, landscape, settings)
            run = descend(landscape, start, settings.alpha, settings.iterations)
            theta = landscape.in_data_units(run.theta)
    seconds = time.perf_counter() - started
    return Estimate(design, problem, settings, ridge, theta, solution, landscape, run, seconds)


def _penalty(problem: Problem, settings: Settings, ridge: float) -> Floats:
    if not ridge:
        return np.zeros(problem.columns)
    return ridge * Scaler.of(problem, settings.scaling).scale ** 2


def _solve(problem: Problem, settings: Settings, ridge: float) -> normal.Solution:
    if problem.is_wide:
        return normal.solve_wide_ridge(problem, Scaler.of(problem, settings.scaling), ridge)
    return normal.solve(problem, _penalty(problem, settings, ridge))


def survey(
    problem: Problem, settings: Settings, ridge: float
) -> tuple[normal.Solution | None, Landscape]:
    """The surface for descent, and the exact solution where that is cheap enough to know."""
    scaler = Scaler.of(problem, settings.scaling)
    if problem.is_wide or problem.columns > _MOST_FACTORISED_FOR_DESCENT:
        return None, landscapes.direct(problem, scaler, ridge)
    solution = _solve(problem, settings, ridge)
    penalty = _penalty(problem, settings, ridge)
    return solution, landscapes.compressed(problem, scaler, solution, penalty)


def parameter_names(design: Design, landscape: Landscape) -> list[str]:
    names = ["intercept", *(term.name for term in design.terms)]
    return [name for name, is_active in zip(names, landscape.active, strict=True) if is_active]


def starting_theta(design: Design, landscape: Landscape, settings: Settings) -> Floats:
    names, start = parameter_names(design, landscape), settings.start or {}
    by_name = start if isinstance(start, Mapping) else dict(zip(names, start, strict=False))
    return np.array([by_name.get(name, 0.0) for name in names], dtype=float)


def require_rows(design: Design, rows: int) -> None:
    terms = len(design.terms) + design.intercept
    if terms <= rows:
        return
    fewer, room = [], max(rows - 2 - rows // 5, 1)
    for feature in design.features:
        if len(feature.terms) <= room:
            fewer.append(feature.column.name)
            room -= len(feature.terms)
    cures = [Cure(f"Keep {counted(len(fewer), 'feature')}", only(fewer))] if fewer else []
    raise LinregError(
        "too_few_rows",
        f"{counted(terms, 'term')} need at least {counted(terms, 'row')}, and there "
        f"{'is' if rows == 1 else 'are'} {rows:,}. Add rows, use fewer features, or use ridge.",
        *cures,
        Cure("Use ridge", {"ridge": "auto"}),
        *[Cure("Use gradient descent", {"method": "gradient"})]
        * (terms > _MOST_FACTORISED_FOR_DESCENT),
    )
