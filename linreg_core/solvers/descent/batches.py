"""Stochastic and mini-batch descent: each step's gradient comes from a few of the rows."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Ints
from .. import textbook
from .landscape import Landscape


@dataclass(frozen=True, eq=False)
class Batches:
    landscape: Landscape
    size: int
    seed: int

    @property
    def steps_an_epoch(self) -> int:
        return math.ceil(self.landscape.problem.rows / self.size)

    def rows_read(self, steps: int) -> int:
        epochs, rest = divmod(steps, self.steps_an_epoch)
        return epochs * self.landscape.problem.rows + rest * self.size

    @property
    def safe_alpha(self) -> float:
        """It does not overshoot on any batch, which can be far steeper than all the rows."""
        x = self.landscape.x
        squares = np.sort(np.einsum("ij,ij->i", x, x))
        smallest = len(x) % self.size or self.size
        penalty = self.landscape.ridge / len(x)
        return 1 / (float(squares[-smallest:].mean()) + penalty or 1.0)

    def _rows(self) -> Iterator[Ints]:
        """Shuffled anew for each epoch, whose last batch may be smaller."""
        shuffler, count = random.Random(self.seed), self.landscape.problem.rows
        while True:
            order = np.argsort(np.frombuffer(shuffler.randbytes(8 * count), "<u8"))
            yield from (order[start : start + self.size] for start in range(0, count, self.size))

    def gradients(self) -> textbook.Gradient:
        """Each call reads the next batch, which bears its share of the penalty."""
        x, y, batches = self.landscape.x, self.landscape.problem.y, self._rows()
        penalty = self.landscape.lambdas / len(y)

        def gradient_at(theta: Floats) -> Floats:
            rows = next(batches)
            return textbook.gradient(x[rows], y[rows], theta, penalty * len(rows))

        return gradient_at

    def script(self) -> tuple[list[str], list[str]]:
        """For the exported script: the lines before the loop, and those that set `gradient`."""
        return ["import random", f"shuffler, order = random.Random({self.seed}), []"], [
            "if not len(order):",
            '    order = np.argsort(np.frombuffer(shuffler.randbytes(8 * len(y)), "<u8"))',
            f"rows, order = order[:{self.size}], order[{self.size}:]",
            "errors = Z[rows] @ theta - y[rows]",
            "gradient = Z[rows].T @ errors / len(rows) + penalty * theta / len(y)",
        ]
