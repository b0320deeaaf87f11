"""The Descent view: a run frame by frame, the contours that it crosses, and advice on alpha."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

import numpy as np

from ..arrays import Floats, correlation, evenly_spaced, times
from ..explaining.analysis import Analysis
from ..learning.tracing import StudentPoint
from ..messages import Notice
from ..settings import Options
from ..solvers.descent.nesterov import Nesterov
from ..solvers.descent.run import Frame, Run, Status, descend
from ..terms import Feature
from .line import Line, plain_line
from .plain import MOST_POINTS, Numbers, Pair
from .workspace import Workspace

_MOST_SHOWN = 8
_MOST_AXES = 100
_SIX_DIGITS = 1e-7
_NOTICES = ("diverged", "not_converged", "noisy", "momentum", "on_sums")
_MOST_RIVAL_STEPS = 20_000


class Path(TypedDict):
    step: list[int]
    rows_read: list[int]
    x: list[float]
    y: list[float]
    cost: Numbers
    excess: Floats


class KeptRun(TypedDict):
    alpha: float
    batch_size: int | None
    seed: int
    momentum: float
    is_accelerated: bool


class Overlay(Path):
    status: Status


class Parameter(TypedDict):
    index: int
    name: str


class Points(TypedDict):
    x: Numbers
    y: Numbers


class Fits(TypedDict):
    feature: str
    is_date: bool
    sales: Points
    x: Numbers
    y: list[Floats]


class Bowl(TypedDict):
    """J over two parameters, with the others at their best."""

    minimum: Pair
    # The Hessian: across, mixed, up.
    curvature: tuple[float, float, float]
    x_domain: Pair
    y_domain: Pair


class Descent(TypedDict):
    status: Status
    alpha: float
    is_accelerated: bool
    is_noisy: bool
    is_scaled: bool
    notices: list[Notice]
    stable_alpha: float
    best_alpha: float
    steps_needed: float | None
    steps_at_best: float | None
    parameters: list[Parameter]
    parameter_count: int
    shown: list[int]
    axes: tuple[int, int]
    path: Path
    theta: list[Floats]
    gradient: list[Floats]
    in_data_units: list[Floats]
    fits: Fits | None
    line: Line | None
    overlays: list[Overlay]
    # The run of the student's own code.
    student: Path | None
    bowl: Bowl | None


def descent(
    work: Workspace,
    axes: tuple[int, int] | None,
    overlays: list[KeptRun],
    keep_step: int | None,
    by_rows: bool,
    student: list[StudentPoint],
) -> Descent:
    """Parameters are numbered among those that descent moves."""
    model, options = work.descended, work.descended.options
    run = model.estimate.run
    assert run
    objective, start = run.objective, run.frames[0].theta
    if keep_step is not None:
        run = descend(objective, start, options, keep_step)
    count, curvature = len(start), objective.curvature
    if not axes or max(axes) >= count or axes[0] == axes[1]:
        axes = (1, 2) if count > 2 and model.design.intercept else (0, min(1, count - 1))
    shown = sorted({*range(min(count, _MOST_SHOWN)), *axes})
    positions = np.flatnonzero(objective.active).tolist()
    others = [_rival(run, options, kept, by_rows) for kept in overlays]
    lowest, has_bowl = lowest_point(work), count > 1 and objective.whole.is_quadratic
    return {
        "status": run.status,
        "alpha": run.alpha,
        "is_accelerated": run.rule == Nesterov(),
        "is_noisy": run.batches is not None,
        "is_scaled": options.scaling != "none",
        "notices": [notice for notice in model.notices if notice.code in _NOTICES],
        "stable_alpha": run.stable_alpha,
        "best_alpha": curvature.best_alpha,
        "steps_needed": run.rule.steps_needed(curvature, run.alpha, _SIX_DIGITS),
        "steps_at_best": curvature.steps_needed(curvature.best_alpha, _SIX_DIGITS),
        "parameters": [{"index": p, "name": model.design.names[p]} for p in positions[:_MOST_AXES]],
        "parameter_count": count,
        "shown": shown,
        "axes": axes,
        "path": _path(run, range(len(run.frames)), axes, lowest),
        "theta": [frame.theta[shown] for frame in run.frames],
        "gradient": [frame.gradient[shown] for frame in run.frames],
        "in_data_units": [
            objective.in_data_units(frame.theta)[objective.active][shown] for frame in run.frames
        ],
        "fits": _fits(model, run),
        "line": plain_line(model, run),
        "overlays": [_overlay(other, axes, lowest) for other in others],
        "student": _student_path(run, student, axes, lowest),
        "bowl": _bowl(run, axes, lowest) if has_bowl else None,
    }


def _student_path(
    run: Run, points: list[StudentPoint], axes: Sequence[int], lowest: Floats
) -> Path | None:
    if not points or any(len(point["theta"]) != len(lowest) for point in points):
        return None
    thetas = {point["step"]: np.array(point["theta"], dtype=float) for point in points}
    frames = [Frame(step, theta, run.objective.gradient(theta)) for step, theta in thetas.items()]
    theirs = replace(run, batches=None, frames=frames)
    return _path(theirs, range(len(frames)), axes, lowest)


def _rival(run: Run, options: Options, kept: KeptRun, by_rows: bool) -> Run:
    """From the same start, for as many steps as `run`, or as many rows read."""
    options = options.changed(**{k: v for k, v in kept.items() if k != "is_accelerated"})
    rule = Nesterov() if kept["is_accelerated"] else None
    rows, steps = run.objective.problem.rows, max(run.steps, 30)
    if by_rows:
        epochs = run.rows_read(run.steps) / rows
        steps = math.ceil(epochs * math.ceil(rows / (options.batch_size or rows)))
    options = options.changed(iterations=min(steps, _MOST_RIVAL_STEPS))
    return descend(run.objective, run.frames[0].theta, options, rule=rule)


def lowest_point(work: Workspace) -> Floats:
    """The minimum, in descent's parameters. It is for pictures and checks: no run ever sees it."""
    training, run = work.training, work.descended.estimate.run
    assert run
    if training.is_small:
        return training.scaler.to_scaled(training.solution.theta)[run.objective.active]
    if run.status == "converged":
        return run.theta
    zero = np.zeros(run.objective.size)
    return work.cached("factor", "lowest", lambda: descend(run.objective, zero, Options()).theta)


def _overlay(run: Run, axes: Sequence[int], lowest: Floats) -> Overlay:
    """By its first frames, and an even choice of the rest."""
    count = len(run.frames)
    few = [*range(min(count, 100)), *(100 + evenly_spaced(max(count - 100, 0), 200)).tolist()]
    return {"status": run.status, **_path(run, few, axes, lowest)}


def _path(run: Run, kept: Sequence[int], axes: Sequence[int], lowest: Floats) -> Path:
    frames = [run.frames[position] for position in kept]
    if run.objective.whole.is_quadratic:
        # Half the gradient times the distance has no cancellation.
        excess = np.array([frame.gradient @ (frame.theta - lowest) / 2 for frame in frames])
    else:
        excess = run.costs[list(kept)] - run.objective.cost(lowest)
    return {
        "step": [frame.step for frame in frames],
        "rows_read": [run.rows_read(frame.step) for frame in frames],
        "x": [frame.theta[axes[0]] for frame in frames],
        "y": [frame.theta[axes[1]] for frame in frames],
        "cost": run.costs[list(kept)],
        "excess": np.where(excess > 0, excess, np.nan),
    }


def _fits(model: Analysis, run: Run) -> Fits | None:
    """The line at each frame along one feature, with the other terms at their means."""
    design, axis = model.design, _closest_feature(model)
    if not axis:
        return None
    along = axis.sweep()
    is_straight = len(axis.terms) == 1 and axis.terms[0].is_plain and not design.log_target
    points = evenly_spaced(len(along.values), 2 if is_straight else 40)
    matrix = np.tile(design.problem.means, (len(points), 1))
    own = design.spans[axis]
    matrix[:, own] = np.column_stack([e.values for e in axis.encode({axis.name: along}, points)])
    thetas = (run.objective.in_data_units(frame.theta) for frame in run.frames)
    lines = [design.to_target_units(theta[0] + times(matrix, theta[1:])) for theta in thetas]
    return {
        "feature": axis.name,
        "is_date": axis.column.role == "date",
        "sales": _points(model, axis),
        "x": along.values[points],
        "y": lines,
    }


def _closest_feature(model: Analysis) -> Feature | None:
    """The numeric feature that moves most closely with the target."""
    rows = model.rows[evenly_spaced(model.rows_used, 500)]
    y = model.design.target.values[rows]
    numeric = [feature for feature in model.design.features[:200] if feature.column.is_numeric]
    return max(numeric, key=lambda f: abs(correlation(f.column.values[rows], y)), default=None)


def _points(model: Analysis, axis: Feature) -> Points:
    rows = model.rows[evenly_spaced(model.rows_used, MOST_POINTS)]
    x, y = axis.stored(axis.column, rows), model.design.target.values[rows]
    return {"x": x[~np.isnan(x)], "y": y[~np.isnan(x)]}


def _bowl(run: Run, axes: Sequence[int], lowest: Floats) -> Bowl:
    """In a square window, so that its shape is true."""
    pair = list(axes)
    centre = lowest[pair]
    hessian = run.objective.hessian_of(pair)

    points = np.array([centre, *(frame.theta[pair] for frame in run.frames)])
    # The window follows the start of a diverging path, and lets the rest run off the edge.
    distances = np.hypot(*(points - centre).T)
    points = points[distances <= 3 * distances[1]]
    # With zero kept in view, the window holds still when a click inside it moves the start.
    points = np.vstack([points, np.zeros(2)])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    half = 0.7 * float(np.ptp(points, axis=0).max()) or 0.5 * float(np.abs(centre).max()) or 1.0

    return {
        "minimum": (centre[0], centre[1]),
        "x_domain": (middle[0] - half, middle[0] + half),
        "y_domain": (middle[1] - half, middle[1] + half),
        "curvature": (hessian[0, 0], hessian[0, 1], hessian[1, 1]),
    }
