"""The two methods side by side, and the actual cause of any gap between them."""

import math
from collections.abc import Mapping

import numpy as np

from ..messages import LinregError, counted, figure
from ..model import Model
from ..report import Json
from ..solvers.normal import estimated_seconds
from .result import house_of

SLOW_SECONDS = 10
_MOST_TERMS = 12


def compare(model: Model, descended: Model, typed: Mapping[str, str]) -> Json:
    problem = model.estimate.problem
    seconds = estimated_seconds(problem.rows, problem.columns)
    solved, why_not = (
        None,
        f"The normal equation would take about {seconds:.0f} s, so it was not run.",
    )
    if model.settings.method == "normal" or seconds <= SLOW_SECONDS:
        try:
            solved = model.by_method("normal")
        except LinregError as error:
            why_not = f"The normal equation has no single answer: {error}"
    digits = _digits_shared(solved, descended) if solved else None
    return {
        "names": model.names[:_MOST_TERMS],
        "term_count": len(model.names),
        "normal": solved and _side(solved, typed),
        "gradient": _side(descended, typed),
        "digits": digits,
        "causes": _causes(descended, digits) if solved else [why_not],
        "advice": _advice(descended, seconds),
    }


def _side(model: Model, typed: Mapping[str, str]) -> Json:
    estimate = model.estimate
    penalty = estimate.ridge * float(np.nansum(model.theta_scaled[model.design.intercept :] ** 2))
    cost = (float(estimate.residuals @ estimate.residuals) + penalty) / (2 * model.rows_used)
    return {
        "theta": model.theta[:_MOST_TERMS],
        "theta_scaled": model.theta_scaled[:_MOST_TERMS],
        "prediction": model.predict(house_of(model, typed))[0],
        "cost": None if estimate.diverged else cost,
        "steps": estimate.run and estimate.run.steps,
        "seconds": estimate.seconds,
    }


def _digits_shared(solved: Model, descended: Model) -> int | None:
    if descended.estimate.diverged:
        return None
    # A coefficient that is zero but for rounding has no digits to share.
    floor = 1e-6 * np.nanmax(np.abs(solved.theta_scaled))
    sizes = np.maximum(np.abs(solved.theta_scaled), floor or 1)
    gap = float(np.nanmax(np.abs(descended.theta_scaled - solved.theta_scaled) / sizes))
    return max(0, min(15, math.floor(-math.log10(gap + 1e-16))))


def _causes(descended: Model, digits: int | None) -> list[str]:
    run = descended.estimate.run
    assert run
    steps = counted(run.steps, "step")
    if run.status == "diverged":
        return [f"Diverged: alpha {figure(run.alpha)} is too large, so descent has no theta."]
    causes = [
        f"Same answer: in the same units, the two thetas agree to {digits} digits."
        if run.status == "converged"
        else f"Stopped early: after {steps}, descent is still short of the minimum."
    ]
    if descended.settings.scaling != "none":
        causes.append(
            "Different units: descent works on scaled features, so the theta that it prints is "
            "the scaled one. Compare scaled with scaled, or data's units with data's units."
        )
    return causes


def _advice(descended: Model, seconds: float) -> str:
    problem = descended.estimate.problem
    size = (
        f"{counted(problem.columns + problem.intercept, 'term')} and {counted(problem.rows, 'row')}"
    )
    if problem.is_wide and not descended.estimate.ridge:
        return f"With {size}, only descent runs, and its fit is one of many. Ridge suits this data."
    if (
        descended.estimate.solution is None
        and descended.converged
        and descended.estimate.seconds < seconds
    ):
        return f"With {size}, gradient descent suits this data: it avoids the n³ solve."
    return f"With {size}, the normal equation suits this data: it is exact, with nothing to tune."
