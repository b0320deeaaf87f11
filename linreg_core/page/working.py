"""The Working view: the user's own numbers in each formula."""

from typing import TypedDict

import numpy as np

from ..arrays import Floats
from ..explaining.analysis import Analysis
from ..messages import counted
from .house import house_of
from .plain import House
from .workspace import Workspace

_ROWS, _TERMS = 4, 5


class ScaledFeature(TypedDict):
    name: str
    shift: float
    scale: float


class Update(TypedDict):
    alpha: float
    before: Floats
    gradient: Floats
    after: Floats
    cost_before: float | None
    cost_after: float | None


class Working(TypedDict):
    names: list[str]
    rows: int
    terms: int
    rows_elided: bool
    x: list[list[float | None]]
    y: Floats
    xtx: list[list[float | None]]
    xty: list[float | None]
    # The diagonal of W, at the rows that are shown.
    weights: Floats | None
    theta: Floats | None
    # How a step differs from the plain one.
    step_words: str
    # Where theta is not simply the equation's.
    remark: str
    scaling: list[ScaledFeature]
    update: Update
    house: Floats
    house_theta: Floats
    house_sum: float | None
    house_value: float | None


def working(work: Workspace, house: House) -> Working:
    model, training = work.model, work.training
    estimate, problem, scaler = model.estimate, training.problem, training.scaler
    active = np.flatnonzero(estimate.active)
    shown = active[:_TERMS].tolist()
    names = model.design.names
    columns = [problem.x.column(p - 1) if p else np.ones(problem.rows) for p in shown]
    elided = problem.rows > _ROWS + 2
    rows = [*range(_ROWS), problem.rows - 1] if elided else list(range(problem.rows))
    objective = training.objective
    is_solved = objective.penalty.is_quadratic and (training.is_small or not estimate.run)
    exact = training.solution.theta if is_solved else estimate.coefficients
    if not objective.loss.is_quadratic:
        problem = objective.reweighted(training.solution.residuals)
    typed = house_of(model, house)
    x = np.append(1, model.design.matrix(typed.by_name)[0])
    own = model.predicted(typed, with_widths=False).own
    theta = np.where(estimate.diverged, np.nan, estimate.coefficients)
    return {
        "names": [names[p] for p in shown],
        "rows": problem.rows,
        "terms": len(active),
        "rows_elided": elided,
        "x": [[column[row] for column in columns] for row in rows],
        "y": problem.y[rows],
        "xtx": [[float(a @ problem.weighted(b)) for b in columns] for a in columns],
        "xty": [float(column @ problem.weighted(problem.y)) for column in columns],
        "weights": None if problem.weights is None else problem.weights[rows],
        "theta": exact[shown]
        if objective.penalty.is_quadratic and (is_solved or estimate.converged)
        else None,
        "step_words": f"{objective.penalty.words} {objective.loss.words}".strip(),
        "remark": _remark(model, is_solved),
        "scaling": [
            {
                "name": names[p],
                "shift": scaler.shift[p - 1],
                "scale": scaler.scale[p - 1],
            }
            for p in shown
            if p
        ],
        "update": _first_update(model.rerun(method="gradient", iterations=0, batch_size=None)),
        "house": x[shown],
        "house_theta": theta[shown],
        "house_sum": own[0],
        "house_value": model.design.to_target_units(own)[0],
    }


def _remark(model: Analysis, is_solved: bool) -> str:
    training = model.estimate.training
    if model.settings.lasso:
        return "The lasso's J has corners, so no equation gives its θ. It comes from descent."
    if is_solved and (rounds := training.minimum.value.rounds):
        return (
            "W gives less weight to rows with large errors. Each new θ gives new errors, and so "
            f"new weights: these are the last, after {counted(rounds, 'round')}."
        )
    if not is_solved:
        return "With this many terms the equation is not solved: θ comes from gradient descent."
    return ""


def _first_update(unstarted: Analysis) -> Update:
    run = unstarted.estimate.run
    assert run
    _, before, gradient = run.frames[0]
    after = before - run.alpha * gradient
    return {
        "alpha": run.alpha,
        "before": before[:_TERMS],
        "gradient": gradient[:_TERMS],
        "after": after[:_TERMS],
        "cost_before": run.objective.cost(before),
        "cost_after": run.objective.cost(after),
    }
