"""The Descent view: a run frame by frame, the contours that it crosses, and advice on alpha."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, spread
from ..estimate import starting_theta
from ..model import Model
from ..report import Json
from ..solvers.descent import Frame, Run, descend
from ..solvers.landscape import Landscape
from ..solvers.triangular import times
from .result import chart_feature, sweep

_MOST_SHOWN = 8
_MOST_AXES = 100
_SIX_DIGITS = 1e-7


def describe_descent(
    model: Model, axes: Sequence[int] | None, overlays: Sequence[float], keep_step: int | None
) -> Json:
    """`model` was fitted by descent. Parameters are numbered among those that it fits."""
    run, landscape, settings = model.estimate.run, model.estimate.landscape, model.settings
    assert run and landscape
    start = starting_theta(model.design, landscape, settings)
    if keep_step is not None:
        run = descend(landscape, start, settings.alpha, settings.iterations, keep_step)
    count = len(start)
    if not axes or max(axes) >= count or axes[0] == axes[1]:
        axes = (1, 2) if count > 2 and model.design.intercept else (0, min(1, count - 1))
    shown = sorted({*range(min(count, _MOST_SHOWN)), *axes})
    positions = np.flatnonzero(landscape.active).tolist()
    names = ["intercept", *(term.name for term in model.design.terms)]
    others = [
        descend(landscape, start, alpha, max(run.steps, 30) if run.steps < 5000 else 5000)
        for alpha in overlays
    ]
    lowest = _lowest_point(landscape, run)
    return {
        "status": run.status,
        "alpha": run.alpha,
        "momentum": run.momentum,
        "notices": [
            n for n in model.notices if n.code in ("diverged", "not_converged", "momentum")
        ],
        "stable_alpha": landscape.stable_alpha,
        "best_alpha": landscape.best_alpha,
        "steps_needed": None if run.momentum else landscape.steps_needed(run.alpha, _SIX_DIGITS),
        "steps_at_best": landscape.steps_needed(landscape.best_alpha, _SIX_DIGITS),
        "parameters": [{"index": p, "name": names[p]} for p in positions[:_MOST_AXES]],
        "parameter_count": count,
        "shown": shown,
        "axes": axes,
        "path": _path(landscape, run.frames, axes, lowest),
        "theta": [frame.theta[shown] for frame in run.frames],
        "gradient": [frame.gradient[shown] for frame in run.frames],
        "in_data_units": [
            landscape.in_data_units(frame.theta)[landscape.active][shown] for frame in run.frames
        ],
        "fits": _fits(model, landscape, run.frames),
        "overlays": [
            {"alpha": other.alpha, "status": other.status}
            | _path(landscape, _thinned(other.frames), axes, lowest)
            for other in others
        ],
        "contours": _contours(landscape, run, axes, lowest) if count > 1 else None,
    }


def _thinned(frames: list[Frame]) -> list[Frame]:
    return frames[:100] + [frames[100 + n] for n in spread(max(len(frames) - 100, 0), 200)]


def _lowest_point(landscape: Landscape, run: Run) -> Floats:
    if landscape.optimum is not None:
        return landscape.optimum
    return run.theta if run.status == "converged" else descend(landscape, run.frames[0].theta).theta


def _path(landscape: Landscape, frames: list[Frame], axes: Sequence[int], lowest: Floats) -> Json:
    # J is quadratic, so its excess is half the gradient times the distance, with no cancellation.
    excess = np.array([frame.gradient @ (frame.theta - lowest) / 2 for frame in frames])
    return {
        "step": [frame.step for frame in frames],
        "x": [frame.theta[axes[0]] for frame in frames],
        "y": [frame.theta[axes[1]] for frame in frames],
        "cost": landscape.objective.cost(lowest) + np.maximum(excess, 0),
        "excess": np.where(excess > 0, excess, np.nan),
    }


def _fits(model: Model, landscape: Landscape, frames: list[Frame]) -> Json | None:
    """The line at each frame along the chart's feature, with the other terms at their means."""
    if not (axis := chart_feature(model)):
        return None
    along, matrix = sweep(model, axis, model.estimate.problem.means)
    thetas = (landscape.in_data_units(frame.theta) for frame in frames)
    lines = [model.design.to_target_units(theta[0] + times(matrix, theta[1:])) for theta in thetas]
    return {"x": along, "y": lines}


def _contours(landscape: Landscape, run: Run, axes: Sequence[int], lowest: Floats) -> Json:
    """Exact ellipses on the slice through the minimum, in a square window so that shape is true."""
    pair = list(axes)
    objective, centre = landscape.objective, lowest[pair]
    curvature = objective.x[:, pair].T @ objective.x[:, pair] + np.diag(objective.ridge[pair])
    sizes, directions = np.linalg.eigh(curvature / objective.m)
    sizes = np.maximum(sizes, max(sizes[1], 1e-300) * 1e-9)

    points = np.array([centre, *(frame.theta[pair] for frame in run.frames)])
    # The window follows the start of a diverging path, and lets the rest run off the edge.
    distances = np.hypot(*(points - centre).T)
    points = points[distances <= 3 * distances[1]]
    # With zero kept in view, the window holds still when a click inside it moves the start.
    points = np.vstack([points, np.zeros(2)])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    half = 0.7 * float(np.ptp(points, axis=0).max()) or 0.5 * float(np.abs(centre).max()) or 1.0

    corners = middle + half * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) - centre
    reach = np.sqrt(((corners @ directions) ** 2 @ sizes).max())
    angles = np.linspace(0, 2 * np.pi, 97)
    unit = (np.column_stack([np.cos(angles), np.sin(angles)]) / np.sqrt(sizes)) @ directions.T
    return {
        "minimum": centre,
        "x_domain": (middle[0] - half, middle[0] + half),
        "y_domain": (middle[1] - half, middle[1] + half),
        "rings": [centre + share * reach * unit for share in np.linspace(0.04, 1, 13)],
    }
