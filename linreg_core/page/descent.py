"""The Descent view: a run frame by frame, the contours that it crosses, and advice on alpha."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from ..arrays import Floats, spread, times
from ..fitting.model import Model
from ..messages import Notice
from ..settings import Settings
from ..solvers.descent.landscape import Landscape
from ..solvers.descent.rule import Rule
from ..solvers.descent.run import Run, Status, descend
from .plain import Numbers, Pair
from .result import chart_feature
from .workspace import Workspace

_MOST_SHOWN = 8
_MOST_AXES = 100
_SIX_DIGITS = 1e-7
_NOTICES = ("diverged", "not_converged", "momentum", "on_sums")


class Path(TypedDict):
    step: list[int]
    x: list[float]
    y: list[float]
    cost: Numbers
    excess: Floats


class Overlay(Path):
    alpha: float
    status: Status


class Parameter(TypedDict):
    index: int
    name: str


class Fits(TypedDict):
    x: Numbers
    y: list[Floats]


class Contours(TypedDict):
    minimum: Pair
    x_domain: Pair
    y_domain: Pair
    rings: list[list[Pair]]


class Descent(TypedDict):
    status: Status
    alpha: float
    momentum: bool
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
    overlays: list[Overlay]
    contours: Contours | None


def descent(
    work: Workspace, axes: tuple[int, int] | None, overlays: list[float], keep_step: int | None
) -> Descent:
    """Parameters are numbered among those that descent moves."""
    model, settings = work.descended, work.descended.settings
    run = model.estimate.run
    assert run
    landscape, start = run.landscape, run.frames[0].theta
    if keep_step is not None:
        run = descend(landscape, start, settings, keep_step)
    count, curvature = len(start), landscape.curvature
    if not axes or max(axes) >= count or axes[0] == axes[1]:
        axes = (1, 2) if count > 2 and model.design.intercept else (0, min(1, count - 1))
    shown = sorted({*range(min(count, _MOST_SHOWN)), *axes})
    positions = np.flatnonzero(landscape.active).tolist()
    steps = min(max(run.steps, 30), 5000)
    others = [
        descend(landscape, start, settings.changed(alpha=alpha, iterations=steps))
        for alpha in overlays
    ]
    lowest, is_plain = lowest_point(work), run.rule == Rule()
    return {
        "status": run.status,
        "alpha": run.alpha,
        "momentum": not is_plain,
        "notices": [notice for notice in model.notices if notice.code in _NOTICES],
        "stable_alpha": run.stable_alpha,
        "best_alpha": curvature.best_alpha,
        "steps_needed": curvature.steps_needed(run.alpha, _SIX_DIGITS) if is_plain else None,
        "steps_at_best": curvature.steps_needed(curvature.best_alpha, _SIX_DIGITS),
        "parameters": [{"index": p, "name": model.design.names[p]} for p in positions[:_MOST_AXES]],
        "parameter_count": count,
        "shown": shown,
        "axes": axes,
        "path": _path(run, range(len(run.frames)), axes, lowest),
        "theta": [frame.theta[shown] for frame in run.frames],
        "gradient": [frame.gradient[shown] for frame in run.frames],
        "in_data_units": [
            landscape.in_data_units(frame.theta)[landscape.active][shown] for frame in run.frames
        ],
        "fits": _fits(model, run),
        "overlays": [
            {
                "alpha": other.alpha,
                "status": other.status,
                **_path(other, _few(other), axes, lowest),
            }
            for other in others
        ],
        "contours": _contours(landscape, run, axes, lowest) if count > 1 else None,
    }


def lowest_point(work: Workspace) -> Floats:
    """The minimum, in descent's parameters. It is for pictures and checks: no run ever sees it."""
    training, run = work.training, work.descended.estimate.run
    assert run
    if training.is_small:
        return training.scaler.to_scaled(training.solution.value.theta)[run.landscape.active]
    if run.status == "converged":
        return run.theta
    zero = np.zeros(run.landscape.size)
    return work.cached("factor", "lowest", lambda: descend(run.landscape, zero, Settings()).theta)


def _few(run: Run) -> list[int]:
    """The first frames, and an even choice of the rest."""
    count = len(run.frames)
    return [*range(min(count, 100)), *(100 + spread(max(count - 100, 0), 200)).tolist()]


def _path(run: Run, kept: Sequence[int], axes: Sequence[int], lowest: Floats) -> Path:
    frames = [run.frames[position] for position in kept]
    # J is quadratic, so its excess is half the gradient times the distance, with no cancellation.
    excess = np.array([frame.gradient @ (frame.theta - lowest) / 2 for frame in frames])
    return {
        "step": [frame.step for frame in frames],
        "x": [frame.theta[axes[0]] for frame in frames],
        "y": [frame.theta[axes[1]] for frame in frames],
        "cost": run.costs[list(kept)],
        "excess": np.where(excess > 0, excess, np.nan),
    }


def _fits(model: Model, run: Run) -> Fits | None:
    """The line at each frame along the chart's feature, with the other terms at their means."""
    design, axis = model.design, chart_feature(model)
    if not axis:
        return None
    along = axis.sweep()
    is_straight = len(axis.terms) == 1 and axis.terms[0].is_plain and not design.log_target
    points = spread(len(along.values), 2 if is_straight else 40)
    matrix = np.tile(design.problem.means, (len(points), 1))
    own = design.spans[axis]
    matrix[:, own] = np.column_stack([e.values for e in axis.encode({axis.name: along}, points)])
    thetas = (run.landscape.in_data_units(frame.theta) for frame in run.frames)
    lines = [design.to_target_units(theta[0] + times(matrix, theta[1:])) for theta in thetas]
    return {"x": along.values[points], "y": lines}


def _contours(landscape: Landscape, run: Run, axes: Sequence[int], lowest: Floats) -> Contours:
    """Exact ellipses on the slice through the minimum, in a square window so that shape is true."""
    pair = list(axes)
    centre = lowest[pair]
    sizes, directions = np.linalg.eigh(landscape.hessian_of(pair))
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
        "minimum": (centre[0], centre[1]),
        "x_domain": (middle[0] - half, middle[0] + half),
        "y_domain": (middle[1] - half, middle[1] + half),
        "rings": [(centre + share * reach * unit).tolist() for share in np.linspace(0.04, 1, 13)],
    }
