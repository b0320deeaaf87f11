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
from .batches import Batches
from .landscape import Landscape
from .momentum import Momentum
from .nesterov import Nesterov
from .rule import Rule

_MOST_PLAIN_STEPS = 3000
_MOST_STEPS = 200_000
# In cells visited. The first caps a run at about half a minute in WebAssembly.
_MOST_WORK = 2e10
_MOST_WORK_ON_ROWS = 3e7
_CHEAP_STEP = 5000
_KEPT_NUMBERS = 40_000
_MOST_NOISY_STEPS = 50_000
_BLOW_UP = 1e6

Status = Literal["converged", "stopped", "capped", "noisy", "diverged"]


class Frame(NamedTuple):
    step: int
    theta: Floats
    # Over all the rows, whatever the step itself read.
    gradient: Floats


@dataclass(frozen=True, eq=False)
class Run:
    landscape: Landscape
    alpha: float
    rule: Rule
    # None where every step reads every row.
    batches: Batches | None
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

    def rows_read(self, steps: int) -> int:
        return (
            self.batches.rows_read(steps) if self.batches else steps * self.landscape.problem.rows
        )

    @cached_property
    def costs(self) -> Floats:
        """J at each frame. It is quadratic, so the gradients give its rise from any one of them."""
        base = min(self.frames, key=lambda frame: float(np.abs(frame.gradient).max(initial=0)))
        rises = [(f.gradient + base.gradient) @ (f.theta - base.theta) / 2 for f in self.frames]
        return np.maximum(self.landscape.cost(base.theta) + np.array(rises), 0)


def choose_rule(landscape: Landscape, settings: Settings) -> Rule:
    if settings.momentum:
        return Momentum(settings.momentum)
    curvature = landscape.curvature
    is_automatic = settings.alpha is None and settings.iterations is None
    is_automatic &= not _batches(landscape, settings)
    would_crawl = (curvature.steps_needed(curvature.safe_alpha) or math.inf) > _MOST_PLAIN_STEPS
    return Nesterov() if is_automatic and would_crawl else Rule()


def _batches(landscape: Landscape, settings: Settings) -> Batches | None:
    size = settings.batch_size
    return (
        Batches(landscape, size, settings.seed) if size and size < landscape.problem.rows else None
    )


class _Plan(NamedTuple):
    alpha: float
    is_on_rows: bool
    # How many steps it should take, and how many it may.
    expected: float
    last: int


def _plan(landscape: Landscape, rule: Rule, batches: Batches | None, settings: Settings) -> _Plan:
    curvature, iterations = landscape.curvature, settings.iterations
    if batches:
        alpha = settings.alpha or batches.safe_alpha * (1 - settings.momentum)
        if iterations is None:
            # It never settles, so it ends where the noise would hide any further progress.
            needed = rule.steps_needed(curvature, alpha, 1e-4) or _MOST_NOISY_STEPS
            affordable = _MOST_WORK / 10 / (batches.size * landscape.size)
            wanted = max(needed, batches.steps_an_epoch)
            iterations = math.ceil(min(wanted, affordable, _MOST_NOISY_STEPS))
        return _Plan(alpha, True, iterations, iterations)
    alpha = settings.alpha or curvature.safe_alpha
    needed = rule.steps_needed(curvature, alpha) or _MOST_STEPS
    expected = min(needed, _MOST_STEPS) if iterations is None else iterations
    cells = landscape.problem.rows * landscape.size
    is_on_rows = (
        not landscape.sums or cells <= _CHEAP_STEP or cells * expected <= _MOST_WORK_ON_ROWS
    )
    step_work = cells if is_on_rows else landscape.size**2
    cap = int(np.clip(_MOST_WORK / max(step_work, 1), 1000, _MOST_STEPS))
    return _Plan(alpha, is_on_rows, expected, cap if iterations is None else iterations)


def descend(
    landscape: Landscape, start: Floats, settings: Settings, keep_step: int | None = None
) -> Run:
    """Given iterations, takes exactly that many steps unless they blow up."""
    rule, batches = choose_rule(landscape, settings), _batches(landscape, settings)
    alpha, is_on_rows, expected, last = _plan(landscape, rule, batches, settings)
    arrival, zero = Arrival(landscape, alpha), np.zeros(len(start))
    looks_for_arrival = settings.iterations is None and not batches
    is_unstable = alpha > rule.stable_alpha(landscape.curvature)
    # A batch's gradient is not small even at the minimum, so a start there is no yardstick.
    yardsticks = [start, zero] if batches else [start]
    first_slope = max(np.abs(landscape.gradient(each)).max(initial=0) for each in yardsticks)
    keep_all_until = min(max(_KEPT_NUMBERS // max(len(start), 1), 50), 2000)
    frames: list[Frame] = []
    next_frame, has_blown_up = 0, False
    gradient_at = landscape.gradient_on_rows if is_on_rows else landscape.gradient
    steps = rule.steps(batches.gradients() if batches else gradient_at, start, alpha)
    with np.errstate(over="ignore", invalid="ignore"):
        for step, (theta, gradient) in enumerate(steps):
            if is_unstable or batches:
                has_blown_up = not np.abs(gradient).max() <= _BLOW_UP * first_slope
                if has_blown_up and not math.isfinite(gradient @ theta):
                    break
            is_time_to_look = looks_for_arrival and (step < 100 or step % 10 == 0)
            has_arrived = is_time_to_look and arrival.can_stop(step, theta, gradient)
            is_done = has_arrived or has_blown_up or step == last
            if is_done or step in (next_frame, keep_step):
                frames.append(
                    Frame(step, theta, landscape.gradient(theta) if batches else gradient)
                )
            if is_done:
                break
            if step == next_frame:
                next_frame += 1 if step < keep_all_until else 1 + step // 50
                if step >= keep_all_until or is_on_rows:
                    progress.report(f"Descending: step {step:,}", step / max(expected, step, 1))

        status: Status = "noisy" if batches else "capped" if looks_for_arrival else "stopped"
        # Noise alone can end a little above the start.
        slack = 1 if is_unstable else 100
        has_risen = bool(is_unstable or batches) and landscape.cost(theta) > slack * max(
            map(landscape.cost, yardsticks)
        )
        if has_blown_up or has_risen:
            status = "diverged"
        elif arrival.has_converged(theta, frames[-1].gradient):
            status = "converged"
    return Run(landscape, alpha, rule, batches, is_on_rows, status, frames)
