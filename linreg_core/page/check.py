"""Check my answer: a typed theta against the optimum, the current run, and the usual slips."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, TypedDict

import numpy as np

from ..arrays import Floats
from ..fitting.estimate import parameter_names
from ..fitting.model import Model
from ..fitting.training import Training
from ..messages import counted, figure
from ..settings import Scaling
from ..solvers.descent.run import Run
from ..solvers.problem import Scaler
from .descent import lowest_point
from .typed_theta import read_theta
from .workspace import Workspace

_UNITS: dict[Scaling, str] = {
    "none": "in the data's units",
    "zscore": "scaled by the sample SD",
    "zscore-population": "scaled by the population SD",
    "range": "scaled by the range",
    "minmax": "scaled from minimum to maximum",
}
_MOST_DIGITS, _ENOUGH_DIGITS = 10, 5
_MOST_STEPS_RERUN = 20_000
_NOT_A_NUMBER = (
    "NaN or Inf means that your numbers overflowed. Usually descent diverged: alpha is too large, "
    "the features are not scaled, or the gradient lacks its 1/m. Scaling the column of ones, whose "
    "SD is zero, gives NaN too."
)


class Reading(TypedDict):
    units: str
    cost: float | None
    gradient: Floats
    is_match: bool


class Check(TypedDict):
    verdict: str
    matched: bool
    readings: list[Reading]
    lowest_cost: float | None


class _Candidate(NamedTuple):
    words: str
    scaling: Scaling
    # In the data's units.
    theta: Floats
    is_slip: bool = False


@dataclass(frozen=True)
class _Typed:
    """The typed theta as read under one scaling, with a redundant term's part moved to the rest."""

    training: Training
    names: Sequence[str]
    numbers: Sequence[Decimal]
    scaler: Scaler

    @cached_property
    def values(self) -> Floats:
        return self._folded(np.array([float(number) for number in self.numbers]))

    @cached_property
    def last_digits(self) -> Floats:
        """The worth of each number's last digit. In 89600 that may be the 6."""
        if len(self.names) == len(self.values):
            return np.array([_last_digit(number) for number in self.numbers])
        units = np.diag([_last_digit(number) if number else 0 for number in self.numbers])
        return np.asarray(2 * sum(np.abs(self._folded(unit)) for unit in units))

    def _folded(self, numbers: Floats) -> Floats:
        active = self.training.scaled.value.active
        if len(numbers) == active.sum():
            return numbers
        problem = self.training.problem
        theta = self.scaler.to_data_units(numbers if problem.intercept else np.append(0, numbers))
        for column, weights in self.training.factor.value.dependencies.items():
            constant = problem.centre[column] - problem.centre @ weights
            theta += theta[column + 1] * np.append(constant, weights)
            theta[column + 1] = 0
        return self.scaler.to_scaled(theta)[active]

    def truth(self, theta: Floats) -> Floats:
        return self.scaler.to_scaled(theta)[self.training.scaled.value.active]

    def agrees(self, truth: Floats) -> bool:
        """Right to the last digit typed, rounded or cut off; but 0 is not right for 0.4."""
        is_cut = np.abs(self.values) <= np.abs(truth)
        allowed = np.minimum(self.last_digits * np.where(is_cut, 1, 0.5), 0.05 * np.abs(truth))
        return bool((np.abs(self.values - truth) <= allowed + _noise(truth)).all())

    def digits(self, truth: Floats) -> list[int]:
        """For each term, how many of its leading digits are right."""
        gaps = np.maximum(np.abs(self.values - truth) - _noise(truth), 1e-300)
        leading = np.floor(np.log10(np.abs(truth) + 1e-300))
        digits = np.nan_to_num(np.floor(leading + 1 - np.log10(2 * gaps)), posinf=0)
        return [int(each) for each in digits.clip(0, _MOST_DIGITS)]

    @property
    def figures(self) -> int:
        """How many the shortest number has."""
        sizes = (n.adjusted() + 1 - round(math.log10(_last_digit(n))) for n in self.numbers if n)
        return min([*sizes, _MOST_DIGITS])


def _last_digit(number: Decimal) -> float:
    exponent = int(number.as_tuple().exponent)
    return 10.0 ** int(number.normalize().as_tuple().exponent if exponent == 0 else exponent)


def _noise(truth: Floats) -> Floats:
    return np.asarray(1e-10 * np.abs(truth) + 1e-13 * np.abs(truth).max())


def check(work: Workspace, text: str) -> Check:
    training, moved = work.training, parameter_names(work.training)
    names, numbers = read_theta(text, [moved, work.model.names])
    # R prints NA for a redundant term.
    numbers = [
        Decimal(0) if number.is_nan() and name not in moved else number
        for name, number in zip(names, numbers, strict=True)
    ]
    optimum = training.scaled.value.in_data_units(lowest_point(work))
    lowest = training.cost(optimum)
    if not all(number.is_finite() and abs(number.adjusted()) < 150 for number in numbers):
        return {"verdict": _NOT_A_NUMBER, "matched": False, "readings": [], "lowest_cost": lowest}
    typed = {s: _Typed(training, names, numbers, Scaler.of(training.problem, s)) for s in _UNITS}
    verdict, scaling, matched = _judge(typed, _candidates(work.descended, optimum), moved)
    shown = dict.fromkeys(("none", work.settings.scaling, scaling))
    readings: list[Reading] = []
    for each in shown:
        cost, gradient = _cost_and_gradient(training, typed[each])
        is_match = matched and each == scaling
        readings.append(
            {"units": _UNITS[each], "cost": cost, "gradient": gradient[:8], "is_match": is_match}
        )
    return {"verdict": verdict, "matched": matched, "readings": readings, "lowest_cost": lowest}


def _candidates(descended: Model, optimum: Floats) -> Iterator[_Candidate]:
    """The likeliest first. The runs are made only when they are reached."""
    settings, estimate = descended.settings, descended.estimate
    own, run = settings.scaling, estimate.run
    yield from (_Candidate("the optimum", scaling, optimum) for scaling in _UNITS)
    if not run or settings.iterations is None:
        return
    for scaling in (own, "none"):
        yield _Candidate("the current run's result", scaling, estimate.coefficients)
    if settings.iterations > _MOST_STEPS_RERUN:
        return
    slips: dict[str, dict[str, object]] = {
        "with no 1/m in the gradient": {"alpha": run.alpha * estimate.problem.rows},
        "with 2/m in the gradient, where J's has 1/m": {"alpha": 2 * run.alpha},
        "with 1/2m in the gradient, where J's has 1/m": {"alpha": run.alpha / 2},
        "from a start of ones": {"start": [1.0] * len(run.theta)},
        "from a start of zeros": {"start": None},
        "and one more": {"iterations": settings.iterations + 1},
        "less one": {"iterations": max(settings.iterations - 1, 0)},
    }
    same_steps = "the result of the same steps"
    for scaling in _UNITS:
        rerun = descended.refit(alpha=run.alpha, scaling=scaling).estimate
        words = f"{same_steps} without scaling" if scaling == "none" else same_steps
        yield _Candidate(words, scaling, rerun.coefficients)
    for words, change in slips.items():
        rerun = descended.refit(**{"alpha": run.alpha, **change}).estimate
        yield _Candidate(f"{same_steps} {words}", own, rerun.coefficients, is_slip=True)
    if len(run.theta) * run.steps <= _MOST_STEPS_RERUN:
        words = f"{same_steps} with each theta updated in turn, and not all at once"
        yield _Candidate(words, own, _updated_in_turn(run), is_slip=True)


def _updated_in_turn(run: Run) -> Floats:
    theta = run.frames[0].theta.copy()
    for _ in range(run.steps):
        for j in range(len(theta)):
            theta[j] -= run.alpha * run.objective.gradient(theta)[j]
    return run.objective.in_data_units(theta)


def _judge(
    typed: dict[Scaling, _Typed], candidates: Iterator[_Candidate], names: Sequence[str]
) -> tuple[str, Scaling, bool]:
    """The verdict, the units that it is about, and whether the answer is right."""
    near: list[tuple[list[int], _Candidate]] = []
    for candidate in candidates:
        words, scaling, theta, is_slip = candidate
        truth = typed[scaling].truth(theta)
        if typed[scaling].agrees(truth):
            digits = counted(typed[scaling].figures, "digit")
            verdict = f"This is {words}, {_UNITS[scaling]}, to {digits}."
            return (f"A likely slip. {verdict}" if is_slip else verdict), scaling, not is_slip
        if not is_slip:
            near.append((typed[scaling].digits(truth), candidate))
    counts, (words, scaling, theta, _) = max(near, key=lambda each: sum(each[0]))
    worst = int(np.argmin(counts))
    if counts[worst] >= _ENOUGH_DIGITS:
        return f"This is {words}, {_UNITS[scaling]}, to {counts[worst]} digits.", scaling, True
    advice = "If it came from descent, Alpha, Iterations and Scaling must be as in your own code."
    if not any(counts):
        return f"None matches: no term has a digit of the optimum. {advice}", "none", False
    truth, yours = typed[scaling].truth(theta)[worst], typed[scaling].values[worst]
    verdict = (
        f"None matches. The nearest is {words}, {_UNITS[scaling]}. Furthest off is {names[worst]}: "
        f"{figure(yours, 9)} for {figure(truth, 9)}, right to {counted(counts[worst], 'digit')}."
    )
    return f"{verdict} {advice}", scaling, False


def _cost_and_gradient(training: Training, typed: _Typed) -> tuple[float, Floats]:
    """The penalty stays on the model's own scaling, whatever units the answer is in."""
    objective, own, scaler = training.scaled.value, training.scaler, typed.scaler
    theta = scaler.to_data_units(objective.full(typed.values))
    slopes = objective.full(objective.gradient(own.to_scaled(theta)[objective.active]))
    weights = (slopes[1:] * own.scale + slopes[0] * (own.shift - scaler.shift)) / scaler.scale
    return training.cost(theta), np.append(slopes[0], weights)[objective.active]
