"""The student's descent, to be drawn beside ours.

Each point is what their function gives when asked for that many steps from our start. Chaining
single steps would be quicker, but would draw a run that their code never makes.
"""

import time
from typing import TypedDict

import numpy as np

from ..arrays import Floats, evenly_spaced
from ..messages import counted
from .calling import Unreadable
from .failures import ERRORS, failure
from .verdicts import Progress, Verdict

_MOST_SECONDS = 3
_FIRST_STEPS, _LATER_STEPS = 60, 30
# Predictions that have grown so many times over have diverged, and soon outgrow an SVG's numbers.
_MOST_GROWTH = 1e10


class OurRun(TypedDict):
    """What the student's descent needs to follow ours."""

    shift: list[float]
    scale: list[float]
    has_ones: bool
    start: list[float]
    alpha: float
    steps: int


class StudentPoint(TypedDict):
    step: int
    theta: list[float]


class Trace(TypedDict):
    path: list[StudentPoint]
    # Why the path is missing, or ends early.
    remark: str


def not_drawn(reason: str) -> Trace:
    return {"path": [], "remark": f"Your descent is not drawn: {reason}"}


def trace(verdict: Verdict, code: str, features: Floats, y: Floats, ours: OurRun) -> Trace:
    call, start = verdict.call, np.array(ours["start"], dtype=float)
    if call.features == "flat" and features.shape[1] != 1:
        return not_drawn(f"it takes one feature, and this model has {features.shape[1]}.")
    if not ours["has_ones"] and (call.written.takes("b") or call.features == "flat"):
        return not_drawn("it has an intercept, and this model has none.")
    x = (features - ours["shift"]) / ours["scale"]
    x = np.column_stack([np.ones(len(y)), x]) if ours["has_ones"] else x
    largest = _MOST_GROWTH * max(np.abs(y).max(), np.abs(x @ start).max())

    thetas: dict[int, Floats] = {}
    reasons: dict[int, str] = {}
    deadline = time.monotonic() + _MOST_SECONDS
    for steps in _lengths(ours["steps"]):
        if time.monotonic() > deadline:
            break
        run = {"alpha": ours["alpha"], "iterations": steps, "lambda": 0.0}
        try:
            theta, _ = call.read(call(call.arguments(x, y, start) | run))
        except Unreadable as complaint:
            reasons[steps] = str(complaint)
        except ERRORS as error:
            reasons[steps] = f"it fails.\n{failure(error, code)['text']}"
        else:
            if theta.size != start.size:
                reasons[steps] = "what it gives is not one number for each term."
            elif not (np.abs(x @ theta.ravel()) <= largest).all():
                reasons[steps] = "it diverges, or gives NaN."
            else:
                thetas[steps] = theta.ravel()

    reason = reasons[max(reasons)] if reasons else ""
    if not thetas:
        return not_drawn(f"asked for {counted(max(reasons), 'step')}, {reason}")
    last = max(thetas)
    is_fixed = len(thetas) > 1 and all((each == thetas[last]).all() for each in thetas.values())
    if is_fixed and verdict.progress != Progress.RIGHT:
        return not_drawn("it gives the same theta however many steps it is asked for.")
    remark = ""
    if last < ours["steps"]:
        cause = reason if max(reasons, default=0) > last else "it takes too long."
        remark = f"Your descent is drawn as far as step {last}. Beyond that, {cause}"
    points = sorted({0: start, **thetas}.items())
    return {"path": [{"step": s, "theta": theta.tolist()} for s, theta in points], "remark": remark}


def _lengths(steps: int) -> list[int]:
    """The outline first, by doubling, so that slow code gets as far as it can in the time."""
    outline = [2**power for power in range(steps.bit_length())]
    first = range(min(steps, _FIRST_STEPS))
    later = evenly_spaced(steps, _LATER_STEPS).tolist()
    return [length for length in dict.fromkeys([*outline, steps, *first, *later]) if length]
