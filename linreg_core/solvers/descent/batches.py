"""Stochastic and mini-batch descent: each step's gradient comes from a few of the rows."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...arrays import Ints
from .. import textbook
from .scaled import ScaledObjective


@dataclass(frozen=True, eq=False)
class Batches:
    objective: ScaledObjective
    size: int
    seed: int

    @property
    def steps_an_epoch(self) -> int:
        return math.ceil(self.objective.problem.rows / self.size)

    def rows_read(self, steps: int) -> int:
        epochs, rest = divmod(steps, self.steps_an_epoch)
        return epochs * self.objective.problem.rows + rest * self.size

    @property
    def safe_alpha(self) -> float:
        """It does not overshoot on any batch, which can be far steeper than all the rows."""
        x = self.objective.x
        squares = np.sort(np.einsum("ij,ij->i", x, x))
        smallest = len(x) % self.size or self.size
        penalty = float(self.objective.lambdas.max(initial=0)) / len(x)
        return 1 / (float(squares[-smallest:].mean()) + penalty or 1.0)

    def _rows(self) -> Iterator[Ints]:
        """Shuffled anew for each epoch, whose last batch may be smaller."""
        shuffler, count = random.Random(self.seed), self.objective.problem.rows
        while True:
            order = np.argsort(np.frombuffer(shuffler.randbytes(8 * count), "<u8"))
            yield from (order[start : start + self.size] for start in range(0, count, self.size))

    def gradients(self) -> textbook.Gradient:
        """Each call reads the next batch."""
        batches = self._rows()
        return lambda theta: self.objective.gradient_on_rows(theta, next(batches))

    def script(self) -> tuple[list[str], list[str]]:
        """For the exported script: the lines before the loop, and those that set `rows`."""
        return ["import random", f"shuffler, order = random.Random({self.seed}), []"], [
            "if not len(order):",
            '    order = np.argsort(np.frombuffer(shuffler.randbytes(8 * len(y)), "<u8"))',
            f"rows, order = order[:{self.size}], order[{self.size}:]",
        ]
