"""The thetas that an answer may be: the optimum, the current run's result, and the usual slips."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..arrays import Floats
from ..fitting.model import Model
from ..fitting.training import Training
from ..messages import figure
from ..settings import Scaling
from ..solvers.descent.run import Run
from . import slips

UNITS: dict[Scaling, str] = {
    "none": "in the data's units",
    "zscore": "scaled by the sample SD",
    "zscore-population": "scaled by the population SD",
    "range": "scaled by the range",
    "minmax": "scaled from minimum to maximum",
}
_MOST_STEPS_RERUN = 20_000


class Known(NamedTuple):
    words: str
    scaling: Scaling
    # In the data's units.
    theta: Floats
    is_slip: bool = False
    # What more there is to say if it matches.
    remark: str = ""


def divergence(run: Run) -> str:
    return (
        f"Correct code diverges here too: alpha {figure(run.alpha)} is above the largest stable "
        f"one, {figure(run.stable_alpha, 4)}. Lower alpha, or scale the features."
    )


def known_thetas(descended: Model, optimum: Floats) -> Iterator[Known]:
    """The likeliest first. The fits and runs are made only when they are reached."""
    options, run = descended.options, descended.estimate.run
    yield from (Known("the optimum", scaling, optimum) for scaling in UNITS)
    for scaling in UNITS if options.is_penalised and descended.estimate.training.is_small else ():
        # The penalty falls on the scaled weights, so each scaling has an optimum of its own.
        strength = {"lasso" if options.lasso else "ridge": descended.estimate.training.strength}
        other = Training(descended.design, options.changed(scaling=scaling, **strength))
        words = "the optimum" if scaling == "none" else f"the optimum for weights {UNITS[scaling]}"
        yield Known("the optimum under that scaling", scaling, other.solution.theta)
        yield Known(words, "none", other.solution.theta)
    if run and options.iterations is not None:
        yield from _results_of(descended, "the current run's result")
        if options.iterations <= _MOST_STEPS_RERUN:
            yield from _reruns(descended, run, options.iterations)


def _results_of(model: Model, words: str, is_slip: bool = False) -> Iterator[Known]:
    """Our run stops once it blows up, and a student's goes on to its last step."""
    run, theta, remark = model.estimate.run, model.estimate.coefficients, ""
    assert run
    steps = model.options.iterations or 0
    if model.estimate.diverged and not run.batches and steps <= _MOST_STEPS_RERUN:
        path = run.rule.steps(run.objective.gradient, run.frames[0].theta, run.alpha)
        theta = run.objective.in_data_units(next(islice(path, steps, None))[0])
        remark = "" if is_slip else divergence(run)
    for scaling in dict.fromkeys((model.options.scaling, "none")):
        yield Known(words, scaling, theta, is_slip, remark)


def _reruns(descended: Model, run: Run, steps: int) -> Iterator[Known]:
    same_steps, objective = "the result of the same steps", run.objective
    for scaling in UNITS:
        words = f"{same_steps} without scaling" if scaling == "none" else same_steps
        yield next(_results_of(descended.rerun(alpha=run.alpha, scaling=scaling), words))
    changes: dict[str, dict[str, object]] = {
        "from a start of ones": {"start": dict.fromkeys(descended.names, 1.0)},
        "from a start of zeros": {"start": None},
        "and one more": {"iterations": steps + 1},
        "less one": {"iterations": max(steps - 1, 0)},
    }
    own, start, ends = descended.options.scaling, run.frames[0].theta, {}
    for words, factor in slips.WRONG_FACTORS.items():
        if (alpha := run.alpha * factor(objective.problem.rows)) > 0:
            changes[f"with {words}"] = {"alpha": alpha}
        else:
            ends[words] = slips.stepped(objective.gradient, start, alpha, steps)
    for words, change in changes.items():
        rerun = descended.rerun(**{"alpha": run.alpha, **change})
        yield next(_results_of(rerun, f"{same_steps} {words}", is_slip=True))
    if len(start) * steps <= _MOST_STEPS_RERUN:
        ends[slips.IN_TURN] = slips.stepped_in_turn(objective.gradient, start, run.alpha, steps)
    for words, end in ends.items():
        yield Known(f"{same_steps} with {words}", own, objective.in_data_units(end), True)
