"""The tables that a student's functions are tried on: their own, and made-up ones."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Floats, evenly_spaced, shuffled
from ..solvers import textbook

# Code with loops in it must also be done in a moment.
_MOST_ROWS, _MOST_FEATURES = 100, 12


@dataclass(frozen=True, eq=False)
class TrialTable:
    # With no column of ones.
    features: Floats
    y: Floats
    # Lambda. It stays zero for a function that takes none.
    strength: float = 0.0
    # It is taken from the student's table, and is not made up.
    is_own: bool = False

    @property
    def name(self) -> str:
        return "your table" if self.is_own else f"a made-up table of {self.rows} rows"

    @property
    def rows(self) -> int:
        return len(self.y)

    @cached_property
    def x(self) -> Floats:
        return np.column_stack([np.ones(self.rows), self.features])

    @property
    def theta(self) -> Floats:
        """Somewhere that is neither zero nor the minimum, with every term playing a part."""
        sizes = np.abs(self.y).mean() / np.abs(self.x).mean(axis=0)
        return np.asarray(sizes * np.cos(1 + np.arange(len(sizes))))

    @property
    def ridge(self) -> Floats:
        return np.append(0, np.full(self.features.shape[1], self.strength))

    def cost(self, theta: Floats) -> float:
        return textbook.cost(self.x, self.y, theta, self.ridge)

    def gradient(self, theta: Floats) -> Floats:
        return textbook.gradient(self.x, self.y, theta, self.ridge)

    def for_descent(self) -> Self:
        """Scaled but not centred: centring would hide thetas that are updated in turn."""
        features = self.features / np.abs(self.features).max(axis=0)
        # A large y keeps the steps large, so code that stops once it has converged runs on.
        return replace(self, features=features, y=1000 * self.y / np.abs(self.y).max())


def _made_up(rows: int, columns: int) -> TrialTable:
    """X, y and the errors take both signs, so that a stray `abs` shows."""
    count = rows * (columns + 1)
    values = 3 * shuffled(count, seed=rows).reshape(rows, -1) / count - 1.2
    features = values[:, 1:] * (1 + np.arange(columns)) + values[:, 1:2]
    y = 4 * values[:, 0] + features @ np.sin(1 + np.arange(columns))
    return TrialTable(features, y)


def trial_tables(features: Floats, y: Floats) -> list[TrialTable]:
    """The small ones come first, since a wrong answer is easiest to explain there."""
    made_up = [_made_up(7, 2), _made_up(12, 4), _made_up(9, 1)]
    some = evenly_spaced(len(y), _MOST_ROWS)
    varying = features[some][:, np.ptp(features[some], axis=0) > 0]
    if not varying.size or not y[some].any():
        return made_up
    return [*made_up, TrialTable(varying[:, :_MOST_FEATURES], y[some], is_own=True)]
