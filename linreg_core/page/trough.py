"""J where XᵀX has no inverse, and what each cure makes of it."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..settings import Scaling
from ..solvers.exact.factor import Factor, factorise
from ..solvers.exact.solve import solve
from ..solvers.matrix import Matrix
from ..solvers.problem import Problem, Scaler
from ..terms import Design
from .descent import Bowl

# Of the curvature along one term: enough for the eye to see the trough close.
_RIDGE_SHARE = 0.1
_ROUNDING = 1e-8
_MOST_NAMED = 4


@dataclass(frozen=True)
class Trough:
    """Over a redundant term, upwards, and one that it repeats, with the others at their best."""

    names: tuple[str, str]
    # Along the floor, the first theta falls by this much as the second rises by 1.
    trade: float
    # Its minimum is the point of the floor where the redundant term has no theta.
    plain: Bowl
    ridge: float
    under_ridge: Bowl
    # The table has no such term, so one is made up.
    is_supposed: bool = False
    # The first few other terms whose thetas must move too.
    others: tuple[str, ...] = ()
    # The feature to untick, if the redundant term is the whole of one.
    feature: str | None = None


def trough_of(design: Design, scaling: Scaling, factor: Factor) -> Trough | None:
    """None unless some term repeats others. `factor` is of plain least squares."""
    for redundant, weights in factor.dependencies.items():
        if weights.any():
            parts = np.abs(weights) * factor.lengths
            partner = int(np.argmax(parts))
            moved = np.flatnonzero(parts > _ROUNDING * parts[partner])
            others = tuple(design.terms[column].name for column in moved if column != partner)
            names = design.terms[partner].name, design.terms[redundant].name
            found = _trough(design.problem.unweighted, scaling, factor, [partner, redundant], names)
            own = (f.name for f in design.features if list(f.terms) == [design.terms[redundant]])
            return replace(found, others=others[:_MOST_NAMED], feature=next(own, None))
    return None


def supposed_trough(name: str, x: Floats, y: Floats) -> Trough:
    problem = Problem(Matrix.of(np.column_stack([x, 2 * x])), y)
    factor = factorise(problem, np.zeros(2))
    found = _trough(problem, "zscore", factor, [0, 1], (name, f"2 × {name}"))
    return replace(found, is_supposed=True)


def _trough(
    problem: Problem, scaling: Scaling, factor: Factor, pair: list[int], names: tuple[str, str]
) -> Trough:
    partner, redundant = pair
    trade = float(factor.dependencies[redundant][partner])
    best = float(factor.weights()[partner])
    steepness = float(_curvature(problem, factor, [partner])[0, 0])

    scale = Scaler.of(problem, scaling).scale
    wanted = _RIDGE_SHARE * problem.rows * steepness / scale[partner] ** 2
    ridge = float(f"{wanted:.0e}")
    penalty = ridge * scale**2
    penalised = factorise(problem, penalty)
    lowest = solve(problem, penalised, penalty).theta[1:][pair]
    curvature = _curvature(problem, penalised, pair)

    # The floor runs from corner to corner, through both answers.
    reach = 1.3 * max(abs(best), abs(lowest[0]), abs(lowest[1] * trade)) or 1.0
    across, up = best / 2, best / trade / 2
    plain: Bowl = {
        "minimum": (best, 0.0),
        "curvature": (steepness, steepness * trade, steepness * trade**2),
        "x_domain": (across - reach, across + reach),
        "y_domain": (up - reach / abs(trade), up + reach / abs(trade)),
    }
    under_ridge: Bowl = {
        **plain,
        "minimum": (lowest[0], lowest[1]),
        "curvature": (curvature[0, 0], curvature[0, 1], curvature[1, 1]),
    }
    return Trough(names, trade, plain, ridge, under_ridge)


def _curvature(problem: Problem, factor: Factor, columns: list[int]) -> Floats:
    """Of J along these terms, while the others follow at their best."""
    positions = np.cumsum(factor.independent)[columns] - 1
    rows, lengths = factor.inverse[positions], factor.lengths[columns]
    return np.asarray(np.linalg.inv(rows @ rows.T) * np.outer(lengths, lengths) / problem.rows)
