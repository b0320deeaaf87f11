"""Check my answer: a typed theta against the optimum, the current run, and the usual slips."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import chain, islice, tee
from typing import NamedTuple, TypedDict

import numpy as np

from ..arrays import Floats
from ..fitting.estimate import parameter_names
from ..fitting.model import Model
from ..fitting.training import Training
from ..messages import LinregError, counted, figure, written
from ..settings import Scaling
from ..solvers.descent.run import Run
from ..solvers.problem import Scaler
from . import slips
from .typed_theta import Typed, read_theta

_UNITS: dict[Scaling, str] = {
    "none": "in the data's units",
    "zscore": "scaled by the sample SD",
    "zscore-population": "scaled by the population SD",
    "range": "scaled by the range",
    "minmax": "scaled from minimum to maximum",
}
_MOST_DIGITS, _ENOUGH_DIGITS = 10, 5
_MOST_STEPS_RERUN, _MOST_SHOWN = 20_000, 12
_NOT_A_NUMBER = (
    "NaN or Inf means that your numbers overflowed. Usually descent diverged: alpha is too large, "
    f"the features are not scaled, or the gradient lacks its 1/m. {slips.SCALED_ONES}"
)


class Reading(TypedDict):
    units: str
    cost: float | None
    gradient: Floats
    is_match: bool


class Check(TypedDict):
    verdict: str
    matched: bool
    # Which number was taken for which term.
    taken: list[tuple[str, str]]
    readings: list[Reading]
    lowest_cost: float | None


class _Candidate(NamedTuple):
    words: str
    scaling: Scaling
    # In the data's units.
    theta: Floats
    is_slip: bool = False
    # What more there is to say if it matches.
    remark: str = ""


class _Verdict(NamedTuple):
    words: str
    scaling: Scaling
    is_right: bool
    # It is one of the candidates, if only a slip.
    is_known: bool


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


_Judged = tuple[Typed, dict[Scaling, _Typed], _Verdict] | None


def check_answer(text: str, descended: Model, lowest: Floats) -> Check:
    """`lowest` is the minimum, in descent's parameters."""
    training = descended.estimate.training
    moved = parameter_names(training)
    orders = read_theta(text, [moved, descended.names])
    optimum = training.scaled.value.in_data_units(lowest)
    found: Check = {
        "verdict": _NOT_A_NUMBER,
        "matched": False,
        "taken": _taken(orders[0]),
        "readings": [],
        "lowest_cost": training.cost(optimum),
    }
    scalers = {scaling: Scaler.of(training.problem, scaling) for scaling in _UNITS}
    candidates = tee(_candidates(descended, optimum), len(orders) + 1)

    def judged(order: Typed, own: Iterator[_Candidate]) -> _Judged:
        # R prints NA for a redundant term.
        pairs = zip(order.names, order.numbers, strict=True)
        numbers = [Decimal(0) if n.is_nan() and name not in moved else n for name, n in pairs]
        if not all(number.is_finite() and abs(number.adjusted()) < 150 for number in numbers):
            return None
        typed = {s: _Typed(training, order.names, numbers, scaler) for s, scaler in scalers.items()}
        return order, typed, _judge(typed, own, moved)

    results = (judged(order, own) for order, own in zip(orders, candidates, strict=False))
    if not (first := next(results)):
        return {**found, "verdict": _overflow_words(descended)}
    known = (each for each in chain([first], results) if each and each[2].is_known)
    order, typed, (verdict, scaling, matched, is_known) = next(known, first)
    if order.order:
        verdict = f"{verdict} It matches when read {order.order}."
    elif order.is_labelled and not is_known and len(order.numbers) == 2:
        swapped = judged(order._replace(numbers=order.numbers[::-1]), candidates[-1])
        if swapped and swapped[2].is_right:
            verdict = "A likely slip. Both numbers are right, but their labels are swapped."
    for each in dict.fromkeys(("none", descended.options.scaling, scaling)):
        cost, gradient = _cost_and_gradient(training, typed[each])
        is_match = matched and each == scaling
        found["readings"].append(
            {"units": _UNITS[each], "cost": cost, "gradient": gradient[:8], "is_match": is_match}
        )
    return {**found, "verdict": verdict, "matched": matched, "taken": _taken(order)}


def _taken(order: Typed) -> list[tuple[str, str]]:
    pairs = zip(order.names, order.numbers, strict=True)
    return [(name, written(number, "g")) for name, number in islice(pairs, _MOST_SHOWN)]


def _divergence(run: Run) -> str:
    return (
        f"Correct code diverges here too: alpha {figure(run.alpha)} is above the largest stable "
        f"one, {figure(run.stable_alpha, 4)}. Lower alpha, or scale the features."
    )


def _overflow_words(descended: Model) -> str:
    run = descended.estimate.run
    if run and descended.estimate.diverged and not run.batches:
        return f"Your numbers overflowed. {_divergence(run)}"
    return _NOT_A_NUMBER


def _candidates(descended: Model, optimum: Floats) -> Iterator[_Candidate]:
    """The likeliest first. The fits and runs are made only when they are reached."""
    options, run = descended.options, descended.estimate.run
    yield from (_Candidate("the optimum", scaling, optimum) for scaling in _UNITS)
    for scaling in _UNITS if options.is_penalised and descended.estimate.training.is_small else ():
        # The penalty falls on the scaled weights, so each scaling has an optimum of its own.
        strength = {"lasso" if options.lasso else "ridge": descended.estimate.training.strength}
        with suppress(LinregError):
            other = Training(descended.design, options.changed(scaling=scaling, **strength))
            words = (
                "the optimum" if scaling == "none" else f"the optimum for weights {_UNITS[scaling]}"
            )
            yield _Candidate("the optimum under that scaling", scaling, other.solution.theta)
            yield _Candidate(words, "none", other.solution.theta)
    if run and options.iterations is not None:
        yield from _results_of(descended, "the current run's result")
        if options.iterations <= _MOST_STEPS_RERUN:
            yield from _reruns(descended, run, options.iterations)


def _results_of(model: Model, words: str, is_slip: bool = False) -> Iterator[_Candidate]:
    """Our run stops once it blows up, and a student's goes on to its last step."""
    run, theta, remark = model.estimate.run, model.estimate.coefficients, ""
    assert run
    steps = model.options.iterations or 0
    if model.estimate.diverged and not run.batches and steps <= _MOST_STEPS_RERUN:
        path = run.rule.steps(run.objective.gradient, run.frames[0].theta, run.alpha)
        theta = run.objective.in_data_units(next(islice(path, steps, None))[0])
        remark = "" if is_slip else _divergence(run)
    for scaling in dict.fromkeys((model.options.scaling, "none")):
        yield _Candidate(words, scaling, theta, is_slip, remark)


def _reruns(descended: Model, run: Run, steps: int) -> Iterator[_Candidate]:
    same_steps, objective = "the result of the same steps", run.objective
    for scaling in _UNITS:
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
        yield _Candidate(f"{same_steps} with {words}", own, objective.in_data_units(end), True)


def _judge(
    typed: dict[Scaling, _Typed], candidates: Iterator[_Candidate], names: Sequence[str]
) -> _Verdict:
    near: list[tuple[list[int], _Candidate]] = []
    for candidate in candidates:
        words, scaling, theta, is_slip, remark = candidate
        truth = typed[scaling].truth(theta)
        if np.isfinite(truth).all() and typed[scaling].agrees(truth):
            digits = counted(typed[scaling].figures, "digit")
            verdict = f"This is {words}, {_UNITS[scaling]}, to {digits}. {remark}".strip()
            return _Verdict("A likely slip. " * is_slip + verdict, scaling, not is_slip, True)
        if not is_slip:
            near.append((typed[scaling].digits(truth), candidate))
    counts, (words, scaling, theta, _, remark) = max(near, key=lambda each: sum(each[0]))
    worst = int(np.argmin(counts))
    if counts[worst] >= _ENOUGH_DIGITS:
        verdict = f"This is {words}, {_UNITS[scaling]}, to {counts[worst]} digits. {remark}"
        return _Verdict(verdict.strip(), scaling, True, True)
    advice = "If it came from descent, Alpha, Iterations and Scaling must be as in your own code."
    if not any(counts):
        verdict = f"None matches: none of your numbers is close to the right one. {advice}"
        return _Verdict(verdict, "none", False, False)
    truth, yours = typed[scaling].truth(theta)[worst], typed[scaling].values[worst]
    verdict = (
        f"None matches. The nearest is {words}, {_UNITS[scaling]}. Furthest off is {names[worst]}: "
        f"you have {figure(yours, 9)}, and it should be {figure(truth, 9)}."
    )
    return _Verdict(f"{verdict} {advice}", scaling, False, False)


def _cost_and_gradient(training: Training, typed: _Typed) -> tuple[float, Floats]:
    """The penalty stays on the model's own scaling, whatever units the answer is in."""
    objective, own, scaler = training.scaled.value, training.scaler, typed.scaler
    theta = scaler.to_data_units(objective.full(typed.values))
    slopes = objective.full(objective.gradient(own.to_scaled(theta)[objective.active]))
    weights = (slopes[1:] * own.scale + slopes[0] * (own.shift - scaler.shift)) / scaler.scale
    return training.cost(theta), np.append(slopes[0], weights)[objective.active]
