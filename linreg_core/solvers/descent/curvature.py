"""How steep and how flat the cost surface gets, and what that means for alpha."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, shuffled, times
from ..problem import refuse_overflow

# A run is done when its error has shrunk by about this factor.
REDUCTION = 1e-12


@dataclass(frozen=True)
class Curvature:
    steepest: float
    # None where it is unknown.
    flattest: float | None

    @property
    def stable_alpha(self) -> float:
        return 2 / self.steepest

    @property
    def safe_alpha(self) -> float:
        """The largest that never overshoots; the best one can zigzag for thousands of steps."""
        return 1 / self.steepest

    @property
    def best_alpha(self) -> float:
        return 2 / (self.steepest + self.flattest) if self.flattest else self.safe_alpha

    def steps_needed(self, alpha: float, reduction: float = REDUCTION) -> float | None:
        """About how many plain steps converge, or None if that is unknown or never."""
        if not self.flattest or alpha >= self.stable_alpha:
            return None
        progress = min(alpha * self.flattest, 2 - alpha * self.steepest)
        if progress < 1e-300:
            return None
        return 1.0 if progress >= 1 else math.log(reduction) / math.log1p(-progress)


def curvature_of_sums(hessian: Floats) -> Curvature:
    refuse_overflow(hessian)
    if not len(hessian):
        return Curvature(1.0, 1.0)
    flattest, steepest = np.linalg.eigvalsh(hessian)[[0, -1]].tolist()
    # Anything flatter is lost in the rounding of the steepest.
    return Curvature(steepest or 1.0, max(flattest, 1e-17 * (steepest or 1.0)))


def curvature_of_rows(x: Floats, lambdas: Floats, rounds: int = 24) -> Curvature:
    """The steepest alone, by Lanczos iteration, which needs few passes over the rows."""
    rows, size = x.shape
    vector = shuffled(size) + 1.0
    basis: list[Floats] = []
    images: list[Floats] = []
    while len(basis) < min(rounds, size) and (length := math.sqrt(vector @ vector)) > 0:
        if images and length < 1e-10 * math.sqrt(images[-1] @ images[-1]):
            break
        basis.append(vector / length)
        images.append((times(x.T, times(x, basis[-1])) + lambdas * basis[-1]) / rows)
        vector = images[-1]
        # Twice, since once leaves rounding that the next rounds would amplify.
        for earlier in basis * 2:
            vector = vector - (earlier @ vector) * earlier
    projected = np.einsum("ik,jk->ij", basis, images)
    refuse_overflow(projected)
    return Curvature(float(np.linalg.eigvalsh(projected)[-1]) or 1.0, None)
