"""The Working view: the user's own numbers in each formula."""

import math
from typing import TypedDict

import numpy as np

from ..arrays import Floats
from ..fitting.model import Model
from ..solvers.exact.residuals import SLICE_BITS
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
    theta: Floats | None
    solver: str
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
    is_solved = training.is_small or not estimate.run
    exact = training.solution.value.theta if is_solved else estimate.coefficients
    typed = house_of(model, house)
    x = np.append(1, model.design.matrix(typed.houses)[0])
    own = model.predicted(typed, with_widths=False).own
    theta = np.where(estimate.diverged, np.nan, estimate.coefficients)
    return {
        "names": [names[p] for p in shown],
        "rows": problem.rows,
        "terms": len(active),
        "rows_elided": elided,
        "x": [[column[row] for column in columns] for row in rows],
        "y": problem.y[rows],
        "xtx": [[float(a @ b) for b in columns] for a in columns],
        "xty": [float(column @ problem.y) for column in columns],
        "theta": exact[shown] if is_solved or estimate.converged else None,
        "solver": _solver(model, is_solved),
        "scaling": [
            {
                "name": names[p],
                "shift": scaler.shift[p - 1],
                "scale": scaler.scale[p - 1],
            }
            for p in shown
            if p
        ],
        "update": _first_update(model.refit(method="gradient", iterations=0, batch_size=None)),
        "house": x[shown],
        "house_theta": theta[shown],
        "house_sum": own[0],
        "house_value": model.design.to_target_units(own)[0],
    }


def _solver(model: Model, is_solved: bool) -> str:
    training = model.estimate.training
    if not is_solved:
        return "With this many terms nothing is factorised: θ comes from gradient descent."
    if training.problem.is_wide:
        return "No inverse is formed: the solver finds a from (XXᵀ + λI)a = y, and takes θ = Xᵀa."
    how = "X by QR" if training.factor.value.by_qr else "XᵀX by Cholesky"
    digits = min(int((53 + SLICE_BITS * training.solution.value.precision) * math.log10(2)), 32)
    return (
        f"No inverse is formed: the solver centres and scales X, factorises {how}, "
        f"substitutes back, and corrects θ against the rows in {digits}-digit arithmetic."
    )


def _first_update(unstarted: Model) -> Update:
    run = unstarted.estimate.run
    assert run
    _, before, gradient = run.frames[0]
    after = before - run.alpha * gradient
    return {
        "alpha": run.alpha,
        "before": before[:_TERMS],
        "gradient": gradient[:_TERMS],
        "after": after[:_TERMS],
        "cost_before": run.landscape.cost(before),
        "cost_after": run.landscape.cost(after),
    }
