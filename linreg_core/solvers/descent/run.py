"""A run of gradient descent: choosing alpha and the rule, stepping, and keeping the path."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from ... import progress
from ...arrays import Floats
from ...settings import Settings
from .arrival import Arrival
from .landscape import Landscape
from .nesterov import Nesterov
from .rule import Rule

_MOST_PLAIN_STEPS = 3000
_MOST_STEPS = 200_000
# In cells visited. The first caps a run at about half a minute in WebAssembly.
_MOST_WORK = 2e10
_MOST_WORK_ON_ROWS = 3e7
_CHEAP_STEP = 5000
_KEPT_NUMBERS = 40_000
_BLOW_UP = 1e6

Status = Literal["converged", "stopped", "capped", "diverged"]


class Frame(NamedTuple):
    step: int
    theta: Floats
    gradient: Floats


@dataclass(frozen=True, eq=False)
class Run:
    landscape: Landscape
    alpha: float
    rule: Rule
    # False where the steps were taken on sums over the rows.
    is_on_rows: bool
    status: Status
    # The first and last steps, and a thinning selection between.
    frames: list[Frame]

    @property
    def steps(self) -> int:
        return self.frames[-1].step

    @property
    def theta(self) -> Floats:
        return self.frames[-1].theta

    @property
    def stable_alpha(self) -> float:
        return self.rule.stable_alpha(self.landscape.curvature)

    @cached_property
    def costs(self) -> Floats:
        """J at each frame. It is quadratic, so the gradients give its rise from any one of them."""
        base = min(self.frames, key=lambda frame: float(np.abs(frame.gradient).max(initial=0)))
        rises = [(f.gradient + base.gradient) @ (f.theta - base.theta) / 2 for f in self.frames]
        return np.maximum(self.landscape.cost(base.theta) + np.array(rises), 0)


def choose_rule(landscape: Landscape, settings: Settings) -> Rule:
    curvature = landscape.curvature
    is_automatic = settings.alpha is None and settings.iterations is None
    would_crawl = (curvature.steps_needed(curvature.safe_alpha) or math.inf) > _MOST_PLAIN_STEPS
    return Nesterov() if is_automatic and would_crawl else Rule()


def descend(
    landscape: Landscape, start: Floats, settings: Settings, keep_step: int | None = None
) -> Run:
    """Given iterations, takes exactly that many steps unless they blow up."""
    rule, iterations = choose_rule(landscape, settings), settings.iterations
    alpha = settings.alpha or landscape.curvature.safe_alpha
    expected = rule.steps_needed(landscape.curvature, alpha) or _MOST_STEPS
    horizon = min(expected, _MOST_STEPS) if iterations is None else iterations
    cells = landscape.problem.rows * landscape.size
    is_on_rows = not landscape.sums or cells <= _CHEAP_STEP or cells * horizon <= _MOST_WORK_ON_ROWS
    step_work = cells if is_on_rows else landscape.size**2
    cap = int(np.clip(_MOST_WORK / max(step_work, 1), 1000, _MOST_STEPS))
    last = cap if iterations is None else iterations

    arrival = Arrival(landscape, alpha)
    is_unstable = alpha > rule.stable_alpha(landscape.curvature)
    first_slope = np.abs(landscape.gradient(start)).max(initial=0)
    keep_all_until = min(max(_KEPT_NUMBERS // max(len(start), 1), 50), 2000)
    frames: list[Frame] = []
    next_frame, has_blown_up = 0, False
    gradient_at = landscape.gradient_on_rows if is_on_rows else landscape.gradient
    with np.errstate(over="ignore", invalid="ignore"):
        for step, (theta, gradient) in enumerate(rule.steps(gradient_at, start, alpha)):
            if is_unstable:
                has_blown_up = not np.abs(gradient).max() <= _BLOW_UP * first_slope
                if has_blown_up and not math.isfinite(gradient @ theta):
                    break
            is_time_to_look = iterations is None and (step < 100 or step % 10 == 0)
            has_arrived = is_time_to_look and arrival.can_stop(step, theta, gradient)
            is_done = has_arrived or has_blown_up or step == last
            if is_done or step in (next_frame, keep_step):
                frames.append(Frame(step, theta, gradient))
            if is_done:
                break
            if step == next_frame:
                next_frame += 1 if step < keep_all_until else 1 + step // 50
                progress.report(f"Descending: step {step:,}", step / max(horizon, step, 1))

        status: Status = "capped" if iterations is None else "stopped"
        if has_blown_up or (is_unstable and landscape.cost(theta) > landscape.cost(start)):
            status = "diverged"
        elif arrival.has_converged(theta, gradient):
            status = "converged"
    return Run(landscape, alpha, rule, is_on_rows, status, frames)
