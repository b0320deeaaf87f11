"""The two methods side by side, and the actual cause of any gap between them."""

import math
from typing import TypedDict

import numpy as np

from ..arrays import Floats
from ..explaining.analysis import Analysis
from ..messages import LinregError, counted, figure
from ..solvers.exact.solve import SLOW_SECONDS, estimated_seconds
from .house import house_of
from .plain import House
from .workspace import Workspace

_MOST_TERMS = 12
_SAME_DIGITS = 4


class Side(TypedDict):
    theta: Floats
    theta_scaled: Floats
    prediction: float | None
    cost: float | None
    steps: int | None
    seconds: float | None


class Comparison(TypedDict):
    names: list[str]
    term_count: int
    normal: Side | None
    gradient: Side
    digits: int | None
    causes: list[str]
    advice: str


def compare(work: Workspace, house: House) -> Comparison:
    model, descended = work.model, work.descended
    problem = model.estimate.problem
    seconds = estimated_seconds(problem.rows, problem.columns)
    solved = None
    why_not = f"The normal equation would take about {figure(round(seconds))} s, so it was not run."
    if model.settings.lasso:
        why_not = "The lasso has no normal equation: its J has corners, where it has no gradient."
    elif model.settings.method == "normal" or seconds <= SLOW_SECONDS:
        try:
            solved = model.rerun(method="normal")
        except LinregError as error:
            why_not = f"The normal equation has no single answer: {error}"
    digits = _digits_shared(solved, descended) if solved else None
    is_tied = solved is not None and (digits or 0) < _SAME_DIGITS and _is_tied(solved, descended)
    return {
        "names": model.names[:_MOST_TERMS],
        "term_count": len(model.names),
        "normal": _side(solved, house) if solved else None,
        "gradient": _side(descended, house),
        "digits": None if is_tied else digits,
        "causes": _causes(descended, digits, is_tied) if solved else [why_not],
        "advice": _advice(descended, solved.estimate.seconds if solved else seconds),
    }


def _side(model: Analysis, house: House) -> Side:
    estimate = model.estimate
    return {
        "theta": model.theta[:_MOST_TERMS],
        "theta_scaled": model.theta_scaled[:_MOST_TERMS],
        "prediction": model.predict(house_of(model, house))[0],
        "cost": None if estimate.diverged else estimate.training.cost(estimate.coefficients),
        "steps": estimate.run.steps if estimate.run else None,
        "seconds": estimate.seconds,
    }


def _digits_shared(solved: Analysis, descended: Analysis) -> int | None:
    if descended.estimate.diverged:
        return None
    # A coefficient that is zero but for rounding has no digits to share.
    floor = 1e-6 * np.nanmax(np.abs(solved.theta_scaled))
    sizes = np.maximum(np.abs(solved.theta_scaled), floor or 1)
    gap = float(np.nanmax(np.abs(descended.theta_scaled - solved.theta_scaled) / sizes))
    return max(0, min(15, math.floor(-math.log10(gap + 1e-16))))


def _is_tied(solved: Analysis, descended: Analysis) -> bool:
    """A loss with straight parts can have many minima, as when a level's two rows lie far apart."""
    training = solved.estimate.training
    if training.objective.loss.is_quadratic or not descended.converged:
        return False
    ours, theirs = (training.cost(each.estimate.coefficients) for each in (solved, descended))
    return math.isclose(ours, theirs, rel_tol=1e-10)


def _causes(descended: Analysis, digits: int | None, is_tied: bool) -> list[str]:
    run = descended.estimate.run
    assert run
    steps = counted(run.steps, "step")
    if run.status == "diverged":
        return [f"Diverged: alpha {figure(run.alpha)} is too large, so descent has no theta."]
    if run.status == "noisy":
        causes = [
            f"Noisy: each of the {steps} read only some rows, and so none lands on the minimum."
        ]
    elif run.status != "converged" and run.alpha > run.stable_alpha:
        causes = [
            f"Unstable: alpha is too large. After {steps} J is not yet above its start, "
            "but more steps would diverge."
        ]
    elif run.status != "converged":
        causes = [f"Stopped early: after {steps}, descent is still short of the minimum."]
    elif is_tied:
        causes = [
            "Equally good: the thetas differ, but have the same J. Under this loss J is flat "
            "along a term that rests only on rows with large errors."
        ]
    elif digits and digits >= _SAME_DIGITS:
        causes = [f"Same answer: in the same units, the two thetas agree to {digits} digits."]
    else:
        causes = ["Different answers, though descent has converged. Trust neither theta."]
    if descended.settings.scaling != "none":
        causes.append(
            "Different units: descent works on scaled features, so the theta that it prints is "
            "the scaled one. Compare scaled with scaled, or data's units with data's units."
        )
    return causes


def _advice(descended: Analysis, seconds: float) -> str:
    problem = descended.estimate.problem
    size = (
        f"{counted(problem.columns + problem.intercept, 'term')} and {counted(problem.rows, 'row')}"
    )
    if descended.settings.lasso:
        return "Descent needs no formula for the minimum, and so fits what the equation cannot."
    if problem.is_wide and not descended.estimate.is_penalised:
        return f"With {size}, only descent runs, and its fit is one of many. Ridge suits this data."
    if not descended.estimate.training.is_small and descended.converged:
        if descended.estimate.seconds < seconds:
            return f"With {size}, gradient descent was quicker here: it avoids the n³ solve."
        return f"With {size}, the normal equation was still quicker here, despite its n³ solve."
    return f"With {size}, the normal equation suits this data: it is exact, with nothing to tune."
