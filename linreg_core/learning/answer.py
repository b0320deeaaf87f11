"""Check my answer: each theta given, against the page's model and the textbook's."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import cached_property
from itertools import tee
from typing import NamedTuple, TypedDict

import numpy as np

from ..arrays import Floats
from ..fitting.estimate import parameter_names
from ..fitting.model import Model
from ..fitting.training import Training
from ..messages import LinregError, counted, figure, written
from ..settings import Scaling
from ..solvers.problem import Scaler
from . import slips
from .agreement import Scaled
from .known_thetas import UNITS, Known, divergence, known_thetas
from .typed_theta import Names, Typed, numbers_for, read_thetas

_ENOUGH_DIGITS = 5
_MOST_SHOWN, _MOST_THETAS = 12, 6
_NOT_A_NUMBER = (
    "NaN or Inf means that your numbers overflowed. Usually descent diverged: alpha is too large, "
    f"the features are not scaled, or the gradient lacks its 1/m. {slips.SCALED_ONES}"
)
_ADVICE = "If it came from descent, Alpha, Iterations and Scaling must be as in your own code."


class Reading(TypedDict):
    units: str
    cost: float | None
    gradient: Floats
    is_match: bool


class Check(TypedDict):
    verdict: str
    # Every theta that was given is right.
    matched: bool
    # Which number was taken for which term.
    taken: list[tuple[str, str]]
    readings: list[Reading]
    lowest_cost: float | None


@dataclass(frozen=True, eq=False)
class Reference:
    """A model whose theta is a right answer."""

    # Fitted by descent, if its steps are to be recognised.
    model: Model
    # In the data's units.
    optimum: Floats
    # For any but the page's own model, a sentence that says which it is.
    remark: str = ""

    @property
    def training(self) -> Training:
        return self.model.estimate.training

    @cached_property
    def choices(self) -> list[Names]:
        """Its terms, without the redundant ones and with them."""
        return [parameter_names(self.training), self.model.names]

    @cached_property
    def scalers(self) -> dict[Scaling, Scaler]:
        return {scaling: Scaler.of(self.training.problem, scaling) for scaling in UNITS}

    def known(self) -> Iterator[Known]:
        """Each takes a fit or a run, which is made once, and only if it is reached."""
        return copy(self._known)

    @cached_property
    def _known(self) -> Iterator[Known]:
        return tee(known_thetas(self.model, self.optimum), 1)[0]


class _Grade(IntEnum):
    WRONG = 0
    SLIP = 1
    RIGHT = 2


class _Attempt(NamedTuple):
    """The student's numbers, one for each term of a model."""

    reference: Reference
    names: Names
    numbers: list[Decimal]

    def under(self, scaling: Scaling) -> Scaled:
        reference = self.reference
        return Scaled(reference.training, self.names, self.numbers, reference.scalers[scaling])

    @property
    def is_finite(self) -> bool:
        return all(number.is_finite() and abs(number.adjusted()) < 150 for number in self.numbers)


class _Verdict(NamedTuple):
    attempt: _Attempt
    grade: _Grade
    words: str
    scaling: Scaling = "none"
    # Of a wrong theta: how many digits are right, in the average term.
    digits: float = 0
    advice: str = ""


def check_answer(text: str, references: Sequence[Reference]) -> Check:
    """The page's own model comes first among the references."""
    thetas = read_thetas(text, [names for each in references for names in each.choices])
    if len(thetas) > _MOST_THETAS:
        message = f"There are {counted(len(thetas), 'theta')} here. Give only your final one."
        raise LinregError("bad_theta", message)
    verdicts = [_judge(theta, references) for theta in thetas]
    worst = min(verdicts, key=lambda verdict: verdict.grade)
    attempt = worst.attempt
    words = _of_several(verdicts) if len(verdicts) > 1 else f"{worst.words} {worst.advice}"
    return {
        "verdict": words.strip(),
        "matched": worst.grade == _Grade.RIGHT,
        "taken": list(zip(attempt.names, _shown(attempt), strict=False)),
        "readings": _readings(worst) if attempt.is_finite else [],
        "lowest_cost": attempt.reference.training.cost(attempt.reference.optimum),
    }


def _shown(attempt: _Attempt) -> list[str]:
    return [written(number, "g") for number in attempt.numbers[:_MOST_SHOWN]]


def _of_several(verdicts: list[_Verdict]) -> str:
    right = sum(verdict.grade == _Grade.RIGHT for verdict in verdicts)
    opening = f"There are {len(verdicts)} thetas here"
    if right == len(verdicts):
        sentences = [f"{opening}, and each is right."]
    elif right:
        sentences = [f"{opening}, and not all are right. Give only the one that is your answer."]
    else:
        sentences = [f"{opening}, and none is right."]
    for place, verdict in enumerate(verdicts, start=1):
        numbers = "; ".join(_shown(verdict.attempt))
        more = "; …" if len(verdict.attempt.numbers) > _MOST_SHOWN else ""
        sentences.append(f"Number {place} is ({numbers}{more}). {verdict.words}")
    return " ".join(sentences)


def _readings(verdict: _Verdict) -> list[Reading]:
    readings: list[Reading] = []
    own = verdict.attempt.reference.model.options.scaling
    for scaling in dict.fromkeys(("none", own, verdict.scaling)):
        cost, gradient = verdict.attempt.under(scaling).cost_and_gradient()
        is_match = verdict.grade == _Grade.RIGHT and scaling == verdict.scaling
        readings.append(
            {"units": UNITS[scaling], "cost": cost, "gradient": gradient[:8], "is_match": is_match}
        )
    return readings


def _judge(theta: Typed, references: Sequence[Reference]) -> _Verdict:
    attempts = [attempt for each in references if (attempt := _attempt(theta, each))]
    verdicts = []
    for attempt in attempts:
        verdicts.append(_compare(attempt))
        if verdicts[-1].grade == _Grade.RIGHT:
            break
    best = max(verdicts, key=lambda verdict: (verdict.grade, verdict.digits))
    if best.grade != _Grade.WRONG:
        return best
    for order, attempt in (each for own in attempts for each in _other_orders(own)):
        # Only the right answer could tell this order, so it earns a hint and no mark.
        if _compare(attempt).grade == _Grade.RIGHT:
            words = (
                f"A likely slip. Your numbers match only when read {order}, so they or their "
                "labels may be swapped. Put the intercept first, or label each number."
            )
            return best._replace(grade=_Grade.SLIP, words=words, advice="")
    return best


def _attempt(theta: Typed, reference: Reference) -> _Attempt | None:
    moved = reference.choices[0]
    for names in reference.choices:
        if numbers := numbers_for(theta, names):
            # R prints NA for a redundant term.
            pairs = zip(names, numbers, strict=True)
            numbers = [Decimal(0) if n.is_nan() and name not in moved else n for name, n in pairs]
            return _Attempt(reference, names, numbers)
    return None


def _other_orders(attempt: _Attempt) -> Iterator[tuple[str, _Attempt]]:
    numbers = attempt.numbers
    if attempt.names[0] == "intercept" and len(numbers) > 1:
        yield "with the intercept last", attempt._replace(numbers=[numbers[-1], *numbers[:-1]])
    if len(numbers) > 2:
        yield "in reverse order, as np.polyfit gives them", attempt._replace(numbers=numbers[::-1])


def _compare(attempt: _Attempt) -> _Verdict:
    reference = attempt.reference
    if not attempt.is_finite:
        return _Verdict(attempt, _Grade.WRONG, _overflow_words(reference.model))
    typed = {scaling: attempt.under(scaling) for scaling in UNITS}

    def recognised(known: Known, digits: int) -> _Verdict:
        words = f"This is {known.words}, {UNITS[known.scaling]}, to {counted(digits, 'digit')}."
        sentences = ["A likely slip." * known.is_slip, words, known.remark, reference.remark]
        grade = _Grade.SLIP if known.is_slip else _Grade.RIGHT
        return _Verdict(attempt, grade, " ".join(filter(None, sentences)), known.scaling)

    near: list[tuple[list[int], Known]] = []
    for known in reference.known():
        own = typed[known.scaling]
        truth = own.truth(known.theta)
        if np.isfinite(truth).all() and own.agrees(truth).all():
            return recognised(known, own.figures)
        if not known.is_slip:
            near.append((own.digits(truth), known))
    digits, nearest = max(near, key=lambda each: sum(each[0]))
    if min(digits) >= _ENOUGH_DIGITS:
        return recognised(nearest, min(digits))
    if not any(digits):
        words = "None matches: none of your numbers is close to the right one."
        return _Verdict(attempt, _Grade.WRONG, words, advice=_ADVICE)
    own = typed[nearest.scaling]
    # A number that is only rounded may have fewer digits right than one that is wrong.
    agrees = own.agrees(own.truth(nearest.theta))
    worst = min(range(len(digits)), key=lambda term: (agrees[term], digits[term]))
    words = (
        f"None matches. The nearest is {nearest.words}, {UNITS[nearest.scaling]}. "
        f"Furthest off is {reference.choices[0][worst]}: you have {figure(own.values[worst], 9)}, "
        f"and it should be {figure(own.truth(nearest.theta)[worst], 9)}. {reference.remark}"
    )
    average = sum(digits) / len(digits)
    return _Verdict(attempt, _Grade.WRONG, words.strip(), nearest.scaling, average, _ADVICE)


def _overflow_words(descended: Model) -> str:
    run = descended.estimate.run
    if run and descended.estimate.diverged and not run.batches:
        return f"Your numbers overflowed. {divergence(run)}"
    return _NOT_A_NUMBER
