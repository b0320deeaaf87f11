"""A run of gradient descent: choosing alpha and the rule, stepping, and keeping the path."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from ... import progress
from ...arrays import Floats
from ...messages import figure
from ...settings import Options
from .batches import Batches
from .convergence import ConvergenceTest
from .momentum import Momentum
from .nesterov import Nesterov
from .rule import Rule
from .scaled import ScaledObjective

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
    objective: ScaledObjective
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
        return self.rule.stable_alpha(self.objective.curvature)

    def rows_read(self, steps: int) -> int:
        return (
            self.batches.rows_read(steps) if self.batches else steps * self.objective.problem.rows
        )

    @cached_property
    def costs(self) -> Floats:
        """J at each frame. Where it is quadratic, the gradients give its rise from any one."""
        if not self.objective.whole.is_quadratic:
            return np.array([self.objective.cost(frame.theta) for frame in self.frames])
        base = min(self.frames, key=lambda frame: float(np.abs(frame.gradient).max(initial=0)))
        rises = [(f.gradient + base.gradient) @ (f.theta - base.theta) / 2 for f in self.frames]
        return np.maximum(self.objective.cost(base.theta) + np.array(rises), 0)


def choose_rule(objective: ScaledObjective, options: Options) -> Rule:
    if options.momentum:
        return Momentum(options.momentum)
    curvature = objective.curvature
    is_automatic = options.alpha is None and options.iterations is None
    is_automatic &= not _batches(objective, options)
    would_crawl = (curvature.steps_needed(curvature.safe_alpha) or math.inf) > _MOST_PLAIN_STEPS
    return Nesterov() if is_automatic and would_crawl else Rule()


def _batches(objective: ScaledObjective, options: Options) -> Batches | None:
    size = options.batch_size
    return (
        Batches(objective, size, options.seed) if size and size < objective.problem.rows else None
    )


class _Plan(NamedTuple):
    alpha: float
    is_on_rows: bool
    # How many steps it should take, and how many it may.
    expected: float
    last: int


def _plan(
    objective: ScaledObjective, rule: Rule, batches: Batches | None, options: Options
) -> _Plan:
    curvature, iterations = objective.curvature, options.iterations
    if batches:
        alpha = options.alpha or batches.safe_alpha * (1 - options.momentum)
        if iterations is None:
            # It never settles, so it ends where the noise would hide any further progress.
            needed = rule.steps_needed(curvature, alpha, 1e-4) or _MOST_NOISY_STEPS
            affordable = _MOST_WORK / 10 / (batches.size * objective.size)
            wanted = max(needed, batches.steps_an_epoch)
            iterations = math.ceil(min(wanted, affordable, _MOST_NOISY_STEPS))
        return _Plan(alpha, True, iterations, iterations)
    alpha = options.alpha or curvature.safe_alpha
    needed = rule.steps_needed(curvature, alpha) or _MOST_STEPS
    expected = min(needed, _MOST_STEPS) if iterations is None else iterations
    cells = objective.problem.rows * objective.size
    is_on_rows = (
        not objective.can_step_on_sums
        or cells <= _CHEAP_STEP
        or cells * expected <= _MOST_WORK_ON_ROWS
    )
    step_work = cells if is_on_rows else objective.size**2
    cap = int(np.clip(_MOST_WORK / max(step_work, 1), 1000, _MOST_STEPS))
    return _Plan(alpha, is_on_rows, expected, cap if iterations is None else iterations)


def descend(
    objective: ScaledObjective,
    start: Floats,
    options: Options,
    keep_step: int | None = None,
    rule: Rule | None = None,
) -> Run:
    """Given iterations, takes exactly that many steps unless they blow up."""
    rule, batches = rule or choose_rule(objective, options), _batches(objective, options)
    plan = _plan(objective, rule, batches, options)
    # A batch's gradient is not small even at the minimum, so a start there is no yardstick.
    yardsticks = [start, np.zeros(len(start))] if batches else [start]
    is_unstable = plan.alpha > rule.stable_alpha(objective.curvature)
    may_blow_up = is_unstable or batches is not None
    first_slope = max(np.abs(objective.gradient(each)).max(initial=0) for each in yardsticks)
    limit = _BLOW_UP * first_slope if may_blow_up else None
    convergence = ConvergenceTest(objective, plan.alpha)
    is_open_ended = options.iterations is None and not batches

    with np.errstate(over="ignore", invalid="ignore"):
        stop = convergence if is_open_ended else None
        frames, has_blown_up = _walk(objective, start, rule, batches, plan, stop, limit, keep_step)
        _, theta, gradient = frames[-1]
        # Noise alone can end a little above the start.
        slack = 1 if is_unstable else 100
        has_risen = may_blow_up and objective.cost(theta) > slack * max(
            map(objective.cost, yardsticks)
        )
        status: Status = "noisy" if batches else "capped" if is_open_ended else "stopped"
        if has_blown_up or has_risen:
            status = "diverged"
        elif convergence.has_converged(theta, gradient):
            status = "converged"
    return Run(objective, plan.alpha, rule, batches, plan.is_on_rows, status, frames)


def _walk(
    objective: ScaledObjective,
    start: Floats,
    rule: Rule,
    batches: Batches | None,
    plan: _Plan,
    convergence: ConvergenceTest | None,
    steepest_allowed: float | None,
    keep_step: int | None,
) -> tuple[list[Frame], bool]:
    """The frames that are kept, and whether the steps blew up."""
    whole = objective.gradient_on_rows if plan.is_on_rows else objective.gradient
    gradient_at = objective.across_corners(batches.gradients() if batches else whole, plan.alpha)
    over_all_rows = objective.across_corners(objective.gradient, plan.alpha)
    keep_all_until = _frames_in_a_row(objective)
    frames: list[Frame] = []
    next_frame, has_blown_up = 0, False
    for step, (theta, gradient) in enumerate(rule.steps(gradient_at, start, plan.alpha)):
        if steepest_allowed is not None:
            has_blown_up = not np.abs(gradient).max() <= steepest_allowed
            if has_blown_up and not math.isfinite(gradient @ theta):
                break
        is_done = has_blown_up or step == plan.last
        if convergence and (step < 100 or step % 10 == 0):
            is_done |= convergence.can_stop(step, theta, gradient)
        if is_done or step in (next_frame, keep_step):
            slope = over_all_rows(theta) if batches else gradient
            frames.append(Frame(step, objective.with_true_zeros(theta), slope))
        if is_done:
            break
        if step == next_frame:
            next_frame += 1 if step < keep_all_until else 1 + step // 50
            if step >= keep_all_until or plan.is_on_rows:
                progress.report(
                    f"Descending: step {figure(step)}", step / max(plan.expected, step, 1)
                )
    return frames, has_blown_up


def _frames_in_a_row(objective: ScaledObjective) -> int:
    """How many of the first steps are all kept."""
    affordable = _KEPT_NUMBERS // max(objective.size, 1)
    if not objective.whole.is_quadratic:
        # Each frame's J then costs a pass over the rows.
        affordable = min(
            affordable, int(_MOST_WORK_ON_ROWS / objective.problem.rows / objective.size)
        )
    return min(max(affordable, 50), 2000)
