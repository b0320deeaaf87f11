"""Huber's loss: squared for small errors, and a straight line for large ones."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...arrays import Floats, median
from ...messages import figure
from .loss import Loss

# In standard deviations. It keeps 95% of the efficiency of least squares on normal errors.
_THRESHOLD = 1.345
# The median size of a standard normal error.
_MEDIAN_SIZE = 0.6744897501960817


@dataclass(frozen=True)
class Huber(Loss):
    threshold: float = np.inf

    is_quadratic: ClassVar[bool] = False
    name: ClassVar[str] = "Huber"

    def total(self, errors: Floats) -> float:
        sizes = np.abs(errors)
        inner = np.minimum(sizes, self.threshold)
        return float(inner @ (sizes - inner / 2))

    def robust_weights(self, errors: Floats) -> Floats:
        return np.asarray(1 / np.maximum(np.abs(errors) / self.threshold, 1))

    def bends(self, errors: Floats) -> Floats:
        return np.asarray(np.abs(errors) <= self.threshold, dtype=float)

    def tuned(self, errors: Floats) -> "Huber":
        # Where most rows fit exactly, the others must still keep a weight above zero.
        size = max(median(np.abs(errors)), 1e-12 * float(np.abs(errors).max()))
        return Huber(_THRESHOLD * size / _MEDIAN_SIZE or np.inf)

    def script(self, is_tuned: bool) -> str:
        own = f"({_THRESHOLD} * np.median(np.abs(errors)) / {_MEDIAN_SIZE} + 1e-300)"
        threshold = f'float("{self.threshold!r}")' if is_tuned else own
        return f"1 / np.maximum(np.abs(errors) / {threshold}, 1)"

    @property
    def words(self) -> str:
        return f"Under Huber's loss, an error beyond ±{figure(self.threshold)} counts as only that."
