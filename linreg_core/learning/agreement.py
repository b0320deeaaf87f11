"""How closely a typed theta agrees with a true one, given the digits that were typed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np

from ..arrays import Flags, Floats
from ..fitting.training import Training
from ..solvers.problem import Scaler

_MOST_DIGITS = 10


@dataclass(frozen=True)
class Scaled:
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

    def agrees(self, truth: Floats) -> Flags:
        """Each term, to the last digit typed, rounded or cut off; but 0 is not right for 0.4."""
        is_cut = np.abs(self.values) <= np.abs(truth)
        allowed = np.minimum(self.last_digits * np.where(is_cut, 1, 0.5), 0.05 * np.abs(truth))
        return np.asarray(np.abs(self.values - truth) <= allowed + _noise(truth))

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

    def cost_and_gradient(self) -> tuple[float, Floats]:
        """The penalty stays on the model's own scaling, whatever units the answer is in."""
        objective, own, scaler = self.training.scaled.value, self.training.scaler, self.scaler
        theta = scaler.to_data_units(objective.full(self.values))
        slopes = objective.full(objective.gradient(own.to_scaled(theta)[objective.active]))
        weights = (slopes[1:] * own.scale + slopes[0] * (own.shift - scaler.shift)) / scaler.scale
        return self.training.cost(theta), np.append(slopes[0], weights)[objective.active]


def _last_digit(number: Decimal) -> float:
    exponent = int(number.as_tuple().exponent)
    return 10.0 ** int(number.normalize().as_tuple().exponent if exponent == 0 else exponent)


def _noise(truth: Floats) -> Floats:
    return np.asarray(1e-10 * np.abs(truth) + 1e-13 * np.abs(truth).max())
