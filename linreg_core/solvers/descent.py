"""A run of gradient descent: choosing alpha, knowing when to stop, and keeping the path."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from .. import progress
from ..arrays import Floats
from .landscape import Landscape
from .textbook import momentum_steps, plain_steps

_MOST_PLAIN_STEPS = 3000
_MOST_STEPS = 200_000
# Caps a run on a large matrix at about half a minute in WebAssembly.
_MOST_WORK = 2e10
_KEPT_NUMBERS = 40_000
_BLOW_UP = 1e12


class Frame(NamedTuple):
    step: int
    theta: Floats
    gradient: Floats


@dataclass(frozen=True, eq=False)
class Run:
    alpha: float
    momentum: bool
    status: Literal["converged", "stopped", "capped", "diverged"]
    # The first and last steps, and a thinning selection between.
    frames: list[Frame]

    @property
    def steps(self) -> int:
        return self.frames[-1].step

    @property
    def theta(self) -> Floats:
        return self.frames[-1].theta


def descend(
    landscape: Landscape,
    start: Floats,
    alpha: float | None = None,
    iterations: int | None = None,
    keep_step: int | None = None,
) -> Run:
    """Given `iterations`, takes exactly that many plain steps unless they blow up."""
    objective = landscape.objective
    expected = landscape.steps_needed(alpha or landscape.safe_alpha)
    momentum = alpha is None and iterations is None and (expected or math.inf) > _MOST_PLAIN_STEPS
    alpha = alpha or landscape.safe_alpha
    cap = int(np.clip(_MOST_WORK / objective.x.size, 1000, _MOST_STEPS))
    last = cap if iterations is None else iterations
    horizon = iterations or min(cap, expected or cap)
    unstable = alpha > landscape.stable_alpha
    first_cost = objective.cost(start)
    first_slope = float(np.abs(objective.gradient(np.zeros(len(start)))).max())

    keep_all_until = min(max(_KEPT_NUMBERS // len(start), 50), 2000)
    frames: list[Frame] = []
    next_frame, settled = 0, False
    steps = (momentum_steps if momentum else plain_steps)(objective, start, alpha)
    with np.errstate(over="ignore", invalid="ignore"):
        for step, (theta, gradient) in enumerate(steps):
            cost = objective.cost(theta) if unstable else 0.0
            if iterations is None and (step < 100 or step % 10 == 0):
                settled = _is_flat(landscape, theta, gradient, first_slope)
            done = settled or step == last or not cost <= _BLOW_UP * first_cost
            if math.isfinite(cost) and (done or step in (next_frame, keep_step)):
                frames.append(Frame(step, theta, gradient))
            if step == next_frame:
                next_frame += 1 + (step >= keep_all_until) * (step // 50)
                progress.report(f"Descending: step {step:,}", step / max(horizon, step, 1))
            if done:
                break
    if unstable and not cost <= first_cost:
        return Run(alpha, momentum, "diverged", frames)
    if _is_optimal(landscape, theta, first_slope):
        return Run(alpha, momentum, "converged", frames)
    return Run(alpha, momentum, "capped" if iterations is None else "stopped", frames)


def _is_flat(landscape: Landscape, theta: Floats, gradient: Floats, first_slope: float) -> bool:
    """True when the gradient is lost in rounding, so that more steps would change nothing."""
    if landscape.optimum is None:
        return bool(np.abs(gradient).max() <= 1e-12 * first_slope)
    sizes, noise = np.abs(theta), 4e-15 * landscape.steepest
    if np.abs(gradient).max() > noise * sizes.max():
        return False
    # A large intercept must not hide weights that are still moving.
    return _is_optimal(landscape, theta, first_slope, tolerance=1e-10) or bool(
        np.abs(gradient[1:]).max(initial=0) <= noise * sizes[1:].max(initial=0)
    )


def _is_optimal(
    landscape: Landscape, theta: Floats, first_slope: float, tolerance: float = 5e-7
) -> bool:
    """Every coefficient has six digits, in the data's units, unless it is as good as zero."""
    if landscape.optimum is None:
        return bool(np.abs(landscape.objective.gradient(theta)).max() <= 1e-10 * first_slope)
    optimum, lengths = landscape.optimum, landscape.column_lengths
    negligible = 1e-12 * np.abs(optimum * lengths).max() / lengths
    if (np.abs(theta - optimum) > tolerance * np.abs(optimum) + negligible).any():
        return False
    reached, best = (landscape.in_data_units(each)[0] for each in (theta, optimum))
    sway = np.abs(landscape.scaler.shift / landscape.scaler.scale) @ landscape.full(negligible)[1:]
    return bool(abs(reached - best) <= tolerance * abs(best) + negligible[0] + sway)
