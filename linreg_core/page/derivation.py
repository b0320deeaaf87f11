"""Why the normal equation works, in the user's numbers: plain least squares on their X and y."""

import math
from itertools import combinations
from typing import NamedTuple, TypedDict

import numpy as np

from ..arrays import Floats, Ints, correlation, evenly_spaced
from ..solvers.exact.factor import Factor, factorise
from ..solvers.exact.solve import solve
from ..solvers.problem import Problem
from ..terms import Design
from .descent import Bowl
from .plain import Numbers
from .trough import Trough, supposed_trough, trough_of
from .workspace import Workspace

_MOST_SHOWN = 6
_MOST_TRIED_ROWS = 16
_MOST_TRIED_TERMS = 50
# A sum this small beside its parts is what rounding has left of zero.
_ROUNDING = 1e-12


class OneTerm(TypedDict):
    """The sums over one term, x, and the two lines that they give."""

    name: str
    x: float
    y: float
    xx: float
    xy: float
    # Through the origin, where theta is the one parameter.
    theta: float
    lowest_cost: float
    bowl: Bowl


class Minimum(TypedDict):
    """Over the first few terms."""

    names: list[str]
    has_more: bool
    theta: Numbers
    xtx: list[Numbers]
    xte: Numbers
    cost: float


class Projection(TypedDict):
    lines: list[int]
    x: Numbers
    y: Numbers
    fitted: Numbers
    residuals: Numbers
    # The ones, x and y, on two axes in the plane and one at a right angle to it.
    arrows: list[tuple[float, float, float]]


class Derivation(TypedDict):
    rows: int
    terms: int
    modelled: str
    is_plain: bool
    # These are None if no term varies, or if the table is too wide to solve.
    one_term: OneTerm | None
    minimum: Minimum | None
    projection: Projection | None
    trough: Trough | None


class _Solved(NamedTuple):
    factor: Factor
    theta: Floats


def derivation(work: Workspace) -> Derivation:
    """It needs no model, so it can also say why there is none."""
    design, options = work.design, work.settings.options
    problem = design.problem.unweighted
    is_plain = not options.is_penalised and options.loss == "squared" and not design.data.weights
    solved = _solved(work, problem, is_plain) if work.training.is_small else None
    found: Derivation = {
        "rows": problem.rows,
        "terms": problem.columns + problem.intercept,
        "modelled": design.target_name,
        "is_plain": is_plain,
        "one_term": None,
        "minimum": _minimum(problem, design.names, solved) if solved else None,
        "projection": None,
        "trough": trough_of(design, options.scaling, solved.factor) if solved else None,
    }
    if not problem.constant.all():
        column = _clearest(design)
        x, name = problem.x.column(column), design.terms[column].name
        found["one_term"] = _one_term(name, x, problem.y)
        found["projection"] = _projection(x, problem.y, design.data.table.lines[design.rows])
        found["trough"] = found["trough"] or supposed_trough(name, x, problem.y)
    return found


def _clearest(design: Design) -> int:
    """The term that y follows most closely. A quantity draws better than a level's 0 and 1."""
    problem = design.problem
    varying = np.flatnonzero(~problem.constant).tolist()
    quantities = [column for column in varying if not design.terms[column].is_indicator]
    tried = (quantities or varying)[:_MOST_TRIED_TERMS]
    return max(tried, key=lambda column: abs(correlation(problem.x.column(column), problem.y)))


def _solved(work: Workspace, problem: Problem, is_plain: bool) -> _Solved:
    if is_plain:
        return _Solved(work.training.factor.value, work.training.solution.theta)
    no_penalty = np.zeros(problem.columns)
    factor = factorise(problem, no_penalty)
    return _Solved(factor, solve(problem, factor, no_penalty).theta)


def _one_term(name: str, x: Floats, y: Floats) -> OneTerm:
    rows, xx, xy = len(x), float(x @ x), float(x @ y)
    centred = x - x.mean()
    slope = float(centred @ y / (centred @ centred))
    intercept = float(y.mean() - slope * x.mean())
    # The window just holds one contour: that on which J has risen by the variance of y.
    up = math.sqrt(2) * float((y.std() or 1) / x.std())
    across = up * math.sqrt(xx / rows)
    return {
        "name": name,
        "x": float(x.sum()),
        "y": float(y.sum()),
        "xx": xx,
        "xy": xy,
        "theta": xy / xx,
        "lowest_cost": float(np.mean((y - xy / xx * x) ** 2)) / 2,
        "bowl": {
            "minimum": (intercept, slope),
            "curvature": (1.0, float(x.mean()), xx / rows),
            "x_domain": (intercept - across, intercept + across),
            "y_domain": (slope - up, slope + up),
        },
    }


def _minimum(problem: Problem, names: list[str], solved: _Solved) -> Minimum:
    active = np.flatnonzero(np.append(problem.intercept, solved.factor.independent))
    shown = active[:_MOST_SHOWN].tolist()
    x = np.array([problem.x.column(p - 1) if p else np.ones(problem.rows) for p in shown])
    x = x.reshape(len(shown), problem.rows)
    residuals = problem.residuals(solved.theta)
    xte = x @ residuals
    size = np.mean(np.abs(problem.y) + np.abs(solved.theta[shown]) @ np.abs(x))
    return {
        "names": [names[p] for p in shown],
        "has_more": len(active) > len(shown),
        "theta": solved.theta[shown],
        "xtx": [x @ column for column in x],
        "xte": np.where(np.abs(xte) <= _ROUNDING * np.abs(x).sum(axis=1) * size, 0.0, xte),
        "cost": float(np.mean(residuals**2)) / 2,
    }


def _projection(x: Floats, y: Floats, lines: Ints) -> Projection | None:
    """Of some rows, the three whose picture is clearest."""
    ends = [int(x.argmin()), int(x.argmax())]
    some = sorted({*evenly_spaced(len(x), _MOST_TRIED_ROWS).tolist(), *ends})
    triples = np.array([rows for rows in combinations(some, 3) if np.ptp(x[list(rows)]) > 0])
    if not len(triples):
        return None
    columns = np.stack([np.ones(triples.shape), x[triples], y[triples]], axis=2)
    # R holds each column's coordinates on axes that are at right angles.
    coordinates = np.linalg.qr(columns, mode="r")
    lengths = np.linalg.norm(columns, axis=1)
    sines = np.abs(np.diagonal(coordinates, axis1=1, axis2=2)) / np.where(lengths, lengths, 1)
    best = int(np.argmax(sines[:, 1] * sines[:, 2]))
    rows, upper = triples[best], coordinates[best]
    upper = upper * np.where(upper.diagonal() < 0, -1, 1)[:, None]
    normal = np.cross(np.ones(3), x[rows])
    residuals = normal * (normal @ y[rows]) / (normal @ normal)
    is_rounding = np.abs(residuals) <= _ROUNDING * np.abs(y[rows]).max()
    residuals = np.where(is_rounding, 0.0, residuals)
    return {
        "lines": lines[rows].tolist(),
        "x": x[rows],
        "y": y[rows],
        "fitted": y[rows] - residuals,
        "residuals": residuals,
        "arrows": [(a, b, c) for a, b, c in upper.T.tolist()],
    }
