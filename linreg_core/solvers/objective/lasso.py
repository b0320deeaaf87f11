"""The lasso: λ Σ|θ|, whose corner at zero drops terms altogether."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...arrays import Floats
from ...messages import figure
from .penalty import Penalty


@dataclass(frozen=True, eq=False)
class Lasso(Penalty):
    strength: float

    is_quadratic: ClassVar[bool] = False

    def cost(self, weights: Floats, rows: int) -> float:
        return super().cost(weights, rows) + self.strength * float(np.abs(weights).sum())

    def shrunk(self, weights: Floats, step: Floats | float) -> Floats:
        pull = step * self.strength
        return np.asarray(weights - weights.clip(-pull, pull))

    def script(self, weights: str, step: str) -> str:
        pull = f"{step} * {self.strength!r}"
        return f"np.sign({weights}) * np.maximum(np.abs({weights}) - {pull}, 0)"

    @property
    def words(self) -> str:
        return (
            f"Under the lasso, each weight also moves α × {figure(self.strength)} towards zero, "
            "and stops if it gets there. The vector that α multiplies includes that pull."
        )
