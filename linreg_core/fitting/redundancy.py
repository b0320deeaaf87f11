"""What a redundant term must be, given the others."""

import numpy as np

from ..arrays import Floats
from ..solvers.matrix import Matrix
from .model import Model


def implied_values(model: Model, x: Matrix) -> dict[int, Floats]:
    """For each redundant term, by position: what the other terms make it."""
    factor, centre = model.estimate.factor, model.estimate.problem.centre
    return {
        position: centre[position] + x.times(weights) - centre @ weights
        for position, weights in (factor.dependencies.items() if factor else ())
        if weights.any()
    }


def is_plain_identity(model: Model, position: int) -> bool:
    """Whether this redundant term is a number that follows from other numbers."""
    assert model.estimate.factor
    involved = [position, *np.flatnonzero(model.estimate.factor.dependencies[position]).tolist()]
    return all(model.design.terms[each].is_plain for each in involved)
