"""What a penalty is, and ridge: a lambda for each scaled weight's square."""

from dataclasses import dataclass
from typing import ClassVar

from ...arrays import Floats


@dataclass(frozen=True, eq=False)
class Penalty:
    """Σ λθ² / 2m. A penalty with a corner adds its own cost, and says how to step across it."""

    # One for each column. All zero for plain least squares.
    lambdas: Floats

    is_quadratic: ClassVar[bool] = True

    @property
    def is_none(self) -> bool:
        return self.is_quadratic and not self.lambdas.any()

    def cost(self, weights: Floats, rows: int) -> float:
        return float(self.lambdas @ weights**2) / (2 * rows)

    def shrunk(self, weights: Floats, step: Floats | float) -> Floats:
        """The proximal step: where the weights go once the corner has had its say."""
        return weights

    def script(self, weights: str, step: str) -> str:
        """`shrunk` as a NumPy expression."""
        return weights

    @property
    def words(self) -> str:
        """What follows each step, if anything does."""
        return ""
