"""The tables that a student's functions are tried on: their own, and made-up ones."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, evenly_spaced, shuffled
from ..solvers import textbook

# Code with loops in it must also be done in a moment.
_MOST_ROWS = 200


@dataclass(frozen=True, eq=False)
class Case:
    # As in "on your table".
    where: str
    # With no column of ones.
    features: Floats
    y: Floats

    @property
    def rows(self) -> int:
        return len(self.y)

    @property
    def x(self) -> Floats:
        return np.column_stack([np.ones(self.rows), self.features])

    @property
    def scaled(self) -> Floats:
        """X as descent wants it."""
        features = (self.features - self.features.mean(axis=0)) / self.features.std(axis=0)
        return np.column_stack([np.ones(self.rows), features])

    @property
    def theta(self) -> Floats:
        """Somewhere that is neither zero nor the minimum, with every term playing a part."""
        sizes = np.abs(self.y).mean() / np.abs(self.x).mean(axis=0)
        return np.asarray(sizes * np.cos(1 + np.arange(len(sizes))))

    def cost(self, x: Floats, theta: Floats) -> float:
        return textbook.cost(x, self.y, theta, np.zeros(len(theta)))

    def gradient(self, x: Floats, theta: Floats) -> Floats:
        return textbook.gradient(x, self.y, theta, np.zeros(len(theta)))


def _made_up(rows: int, columns: int) -> Case:
    values = shuffled(rows * (columns + 1), seed=rows).reshape(rows, -1) / rows + 1
    features = values[:, 1:] * (1 + np.arange(columns)) + values[:, 1:2]
    y = 3 + values[:, 0] + features @ np.sin(1 + np.arange(columns))
    return Case(f"on a made-up table of {rows} rows", features, y)


def cases(features: Floats, y: Floats) -> list[Case]:
    """The small ones come first, since a wrong answer is easiest to explain there."""
    some = evenly_spaced(len(y), _MOST_ROWS)
    own = features[some][:, np.ptp(features[some], axis=0) > 0]
    return [_made_up(7, 2), _made_up(12, 4), _made_up(9, 1), Case("on your table", own, y[some])]
