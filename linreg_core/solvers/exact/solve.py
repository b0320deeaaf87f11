"""Theta from the factor, corrected in as much precision as an estimate of its error calls for."""

import math
from dataclasses import dataclass

import numpy as np

from ... import progress
from ...arrays import Floats, sum_of_squares
from ..problem import Problem
from . import double_double as dd
from .factor import Factor
from .residuals import MOST_PRECISION, SLICE_BITS, misfit

_ROUNDING = 2.0**-53
# The relative error allowed in any one coefficient.
_TOLERANCE = 1e-13
_MOST_CORRECTIONS = 12
# Multiply-adds a second in WebAssembly on a modest laptop.
_SPEED = 1.2e9
# A category costs as much as so many columns of numbers.
_DUMMY_COST = 4


@dataclass(frozen=True, eq=False)
class Solution:
    theta: Floats
    residuals: Floats
    # Of the corrections: 0 is ordinary arithmetic, and each step adds six digits.
    precision: int


# A longer wait for theta needs the user's leave.
SLOW_SECONDS = 10


def estimated_seconds(rows: int, columns: int) -> float:
    small, large = sorted((rows, columns))
    return (large * small**2 / 2 + small**3 / 2) / _SPEED


def seconds_for(problem: Problem) -> float:
    """Dummies are counted and never multiplied, so only the factor pays for them."""
    passes = len(problem.x.dense) + _DUMMY_COST * len(problem.x.dummies)
    counted = estimated_seconds(problem.rows, passes + 10) + problem.columns**3 / 2 / _SPEED
    return min(counted, estimated_seconds(problem.rows, problem.columns + 10))


def solve(problem: Problem, factor: Factor, penalty: Floats) -> Solution:
    """Iterative refinement: the rows say how far Xᵀr is from zero, and the factor corrects that."""
    first = problem.with_intercept(factor.weights())
    precision = _precision_needed(problem, factor, first)
    theta: dd.Pair = first, np.zeros(len(first))
    # At worst, the share of its error that a correction leaves behind.
    leftover = min(1000 * _ROUNDING * float(factor.inflation.sum()), 0.5)
    last_size = math.inf
    for correction in range(_MOST_CORRECTIONS):
        progress.report("Refining θ", min(correction / 4, 1))
        residuals, level, slope = misfit(problem, theta, precision)
        step = factor.correction(slope - penalty * theta[0][1:])
        full_step = np.append(level - problem.centre @ step, step)
        theta = dd.add(theta, (full_step, np.zeros(len(first))))
        size = float(np.abs(step * factor.lengths).max(initial=0))
        error_bound = _worst_share(
            problem, factor, theta[0], np.full(problem.columns, leftover * size)
        )
        moved = size + abs(level) * math.sqrt(problem.total_weight)
        noise = math.sqrt(sum_of_squares(problem.whitened(residuals)))
        is_settled = error_bound < _TOLERANCE / 10 and moved <= 1e-9 * noise
        if is_settled or moved == 0 or (correction > 1 and size >= last_size):
            break
        last_size = size
    return Solution(theta[0], residuals, precision)


def _precision_needed(problem: Problem, factor: Factor, theta: Floats) -> int:
    """From the error that rounding the residuals and Xᵀr would leave in the worst coefficient."""
    unexplained = math.sqrt(max(factor.y_length**2 - float(factor.q @ factor.q), 0))
    if factor.by_qr or unexplained < 1e-5 * factor.y_length:
        return MOST_PRECISION
    inflation = np.zeros(problem.columns)
    inflation[factor.independent] = factor.inflation
    explained = float(np.linalg.norm(theta[1:] * factor.lengths))
    errors = _ROUNDING * (np.sqrt(inflation) * explained + inflation * unexplained)
    error = _worst_share(problem, factor, theta, errors)
    if problem.intercept:
        parts = abs(problem.y_centre) + np.abs(problem.centre * theta[1:]).sum()
        error = max(error, _ROUNDING * parts / max(abs(theta[0]), 1e-300))
    offsets = np.abs(problem.centre) * math.sqrt(problem.total_weight) / factor.lengths
    offset = float(offsets[factor.independent].max(initial=0))
    # Far from zero, even the mean is rounded too coarsely to centre a column on.
    error = max(error, (10 * _ROUNDING * offset) ** 2)
    if error <= _TOLERANCE:
        return 0
    # Extra precision works on the columns as they are, so their distance from zero costs digits.
    excess = min(error / _TOLERANCE * (1 + offset), 1e300)
    return min(math.ceil(math.log2(excess) / SLICE_BITS), MOST_PRECISION)


def _worst_share(problem: Problem, factor: Factor, theta: Floats, errors: Floats) -> float:
    """The largest relative error in theta, given `errors` in the weights of unit columns."""
    of_weights = np.where(factor.independent, errors / factor.lengths, 0.0)
    by_term = np.append(np.linalg.norm(problem.centre * of_weights), of_weights)
    return float((by_term / np.maximum(np.abs(theta), 1e-200)).max())
