"""What a loss is, and the squared one."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...arrays import Floats, sum_of_squares


@dataclass(frozen=True)
class Loss:
    """Half the squared error. Other losses override what they do differently."""

    is_quadratic: ClassVar[bool] = True
    name: ClassVar[str] = "squared"

    def total(self, errors: Floats) -> float:
        return sum_of_squares(errors) / 2

    def robust_weights(self, errors: Floats) -> Floats:
        """Its slope at each error, over that error."""
        return np.ones(len(errors))

    def bends(self, errors: Floats) -> Floats:
        """Its second derivative at each error."""
        return np.ones(len(errors))

    def tuned(self, errors: Floats) -> "Loss":
        return self

    def script(self, is_tuned: bool) -> str:
        """`robust_weights` of `errors` in NumPy, with this tuning or one of its own."""
        return "1"

    @property
    def words(self) -> str:
        """How a row's error enters the gradient, where that is not as it is."""
        return ""
