"""The normal equation under new row weights, with no new XᵀX."""

import numpy as np

from ...arrays import Floats, times
from ..problem import Problem
from .factor import Factor

_STEPS = 4


def towards_solution(
    problem: Problem, factor: Factor, diagonal: Floats, theta: Floats, residuals: Floats
) -> Floats:
    """A few conjugate gradient steps, guided by the factor under the old weights."""
    assert problem.weights is not None
    x, centre, weights = problem.x, problem.centre, problem.weights

    def pulled(values: Floats) -> Floats:
        return x.sums(weights * values) - centre * (weights @ values)

    def guided(slope: Floats) -> Floats:
        rotated = times(factor.inverse.T, (slope / factor.lengths)[factor.independent])
        return factor.in_data_units(times(factor.inverse, rotated))

    found, direction, last = theta[1:], np.zeros(problem.columns), np.inf
    slope = pulled(residuals) - diagonal * found
    for _ in range(_STEPS):
        guess = guided(slope)
        if not (size := float(slope @ guess)) > 0:
            break
        direction, last = guess + size / last * direction, size
        image = pulled(x.times(direction) - centre @ direction) + diagonal * direction
        length = size / float(direction @ image)
        found, slope = found + length * direction, slope - length * image
    return problem.with_intercept(found)
