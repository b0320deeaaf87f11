"""The Working view: the user's own numbers in each formula."""

from collections.abc import Mapping

import numpy as np

from ..arrays import Floats
from ..estimate import starting_theta
from ..model import Model
from ..report import Json
from .result import house_of

_ROWS, _TERMS = 4, 5


def describe_working(model: Model, typed: Mapping[str, str]) -> Json:
    estimate, problem = model.estimate, model.estimate.problem
    active = np.flatnonzero(estimate.active)
    shown = active[:_TERMS].tolist()
    names = ["intercept", *(term.name for term in model.design.terms)]
    columns = [problem.x[:, p - 1] if p else np.ones(problem.rows) for p in shown]
    elided = problem.rows > _ROWS + 2
    rows = [*range(_ROWS), problem.rows - 1] if elided else list(range(problem.rows))
    exact = estimate.solution.theta if estimate.solution else estimate.coefficients
    house = np.append(1, house_of(model, typed).matrix(model.design)[0])
    theta = np.where(estimate.diverged, np.nan, estimate.coefficients)
    return {
        "names": [names[p] for p in shown],
        "rows": problem.rows,
        "terms": len(active),
        "rows_elided": elided,
        "x": [[column[row] for column in columns] for row in rows],
        "y": problem.y[rows],
        "xtx": [[a @ b for b in columns] for a in columns],
        "xty": [column @ problem.y for column in columns],
        "theta": exact[shown] if estimate.solution or estimate.converged else None,
        "solver": _solver(model),
        "scaling": [
            {
                "name": names[p],
                "shift": estimate.scaler.shift[p - 1],
                "scale": estimate.scaler.scale[p - 1],
            }
            for p in shown
            if p
        ],
        "update": _first_update(
            model if estimate.run else model.by_method("gradient", iterations=0)
        ),
        "house": house[shown],
        "house_theta": theta[shown],
        "house_sum": house @ theta,
        "house_value": model.design.to_target_units(np.asarray(house @ theta)),
    }


def _solver(model: Model) -> str:
    solution = model.estimate.solution
    if not solution:
        return "With this many terms nothing is factorised: θ comes from gradient descent."
    if not solution.factor:
        return "No inverse is formed: the solver finds a from (XXᵀ + λI)a = y, and takes θ = Xᵀa."
    how = "X by QR" if solution.factor.by_qr else "XᵀX by Cholesky"
    polish = ", then corrects θ in 32-digit arithmetic" * solution.refined
    return (
        f"No inverse is formed: the solver centres and scales X, factorises {how}, "
        f"and substitutes back{polish}."
    )


def _first_update(descended: Model) -> Json:
    run, landscape = descended.estimate.run, descended.estimate.landscape
    assert run and landscape
    before: Floats = starting_theta(descended.design, landscape, descended.settings)
    gradient = landscape.objective.gradient(before)
    after = before - run.alpha * gradient
    return {
        "alpha": run.alpha,
        "before": before[:_TERMS],
        "gradient": gradient[:_TERMS],
        "after": after[:_TERMS],
        "cost_before": landscape.objective.cost(before),
        "cost_after": landscape.objective.cost(after),
    }
