"""What a redundant term must be, given the others."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..solvers.matrix import Matrix
from .model import Model

# Of the term's range.
_ROUNDING = 1e-6


class Identity(NamedTuple):
    """In every training row, the term at `position` is `constant` + the terms times `weights`."""

    position: int
    weights: Floats
    constant: float
    tolerance: float
    is_plain: bool

    def implied(self, x: Matrix) -> Floats:
        return self.constant + x.times(self.weights)


def learn_identities(model: Model) -> list[Identity]:
    factor, problem = model.estimate.factor, model.estimate.problem
    return [
        Identity(
            position,
            weights,
            constant=float(problem.centre[position] - problem.centre @ weights),
            tolerance=_ROUNDING * float(np.ptp(problem.x.column(position))),
            is_plain=_is_plain(model, position, weights),
        )
        for position, weights in (factor.dependencies.items() if factor else ())
        if weights.any()
    ]


def _is_plain(model: Model, position: int, weights: Floats) -> bool:
    """Whether this redundant term is a number that follows from other numbers."""
    involved = [position, *np.flatnonzero(weights).tolist()]
    return all(model.design.terms[each].is_plain for each in involved)
