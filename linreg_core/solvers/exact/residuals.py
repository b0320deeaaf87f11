"""The residuals and Xᵀr, to as many as 32 digits, at the speed of a few matrix products.

Numbers are cut into slices of 20 bits on a common grid. Two such slices multiply and add up with
no rounding at all, so only the last small remainder is rounded (Ozaki and others, 2012).
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, times
from ..problem import Problem
from . import double_double as dd

SLICE_BITS = 20
MOST_PRECISION = 3
# A sum of up to 2¹³ products of slices still fits in 53 bits.
_BLOCK_ROWS = 2048


class Misfit(NamedTuple):
    residuals: Floats
    # Their mean where there is an intercept, and Xᵀr for the centred columns.
    level: float
    slope: Floats


def misfit(problem: Problem, theta: dd.Pair, precision: int) -> Misfit:
    return _precise(problem, theta, precision) if precision else _ordinary(problem, theta[0])


def _ordinary(problem: Problem, theta: Floats) -> Misfit:
    signed = np.append(-theta[1:], 1.0)
    parts, slope = [], np.zeros(problem.columns + 1)
    for block in problem.blocks(problem.centre):
        parts.append(times(block, signed))
        slope += times(block.T, parts[-1])
    residuals = np.concatenate(parts)
    if not problem.intercept:
        return Misfit(residuals, 0.0, slope[:-1])
    residuals += problem.with_intercept(theta[1:])[0] - theta[0]
    return Misfit(residuals, float(residuals.mean()), slope[:-1])


def _precise(problem: Problem, theta: dd.Pair, precision: int) -> Misfit:
    negated = np.append(-theta[0], 1.0), np.append(-theta[1], 0.0)
    sums: dd.Pair = np.zeros(problem.columns + 2), np.zeros(problem.columns + 2)
    parts = []
    for start in range(0, problem.rows, _BLOCK_ROWS):
        slices, scale = _sliced_block(problem, slice(start, start + _BLOCK_ROWS), precision)
        residuals = _times(slices, (negated[0] * scale, negated[1] * scale))
        high, low = _times([each.T for each in slices], residuals)
        sums = dd.add(sums, (high * scale, low * scale))
        parts.append(residuals[0])
    total = sums[0][:1], sums[1][:1]
    by_column = sums[0][1:-1], sums[1][1:-1]
    slope = dd.add(by_column, dd.multiply((-problem.centre, np.zeros(1)), total))[0]
    level = float(total[0][0]) / problem.rows if problem.intercept else 0.0
    return Misfit(np.concatenate(parts), level, slope)


def _sliced_block(problem: Problem, rows: slice, precision: int) -> tuple[list[Floats], Floats]:
    """Some rows of [1 X y], as slices and a last remainder, and what each column was divided by."""
    y = problem.y[rows]
    block = np.empty((len(y), problem.columns + 2), order="F")
    block[:, 0], block[:, 1:-1], block[:, -1] = 1.0, problem.x[rows], y
    scale = _power_of_two_above(np.maximum(block.max(axis=0), -block.min(axis=0)))
    block /= scale
    slices = [_take_slice(block, depth) for depth in range(1, precision + 1)]
    for column, low in problem.x_low.items():
        block[:, column + 1] += low[rows] / scale[column + 1]
    return [*slices, block], scale


def _times(matrix: list[Floats], vector: dd.Pair) -> dd.Pair:
    """A sliced matrix, with entries up to 1, times a vector."""
    *slices, remainder = matrix
    scale = _power_of_two_above(np.abs(vector[0]).max())
    rest, low = vector[0] / scale, vector[1] / scale
    rounded = times(remainder, rest)
    pieces = []
    # The finer a slice of the matrix, the fewer slices of the vector it has to meet exactly.
    for depth, finest in enumerate(reversed(slices), start=1):
        pieces.append(_take_slice(rest, depth))
        rounded += times(finest, rest + low)
    total: dd.Pair = rounded, np.zeros(len(rounded))
    for depth, piece in enumerate(pieces):
        for each in slices[: len(slices) - depth]:
            total = dd.add(total, (times(each, piece), np.zeros(1)))
    return total[0] * scale, total[1] * scale


def _take_slice(values: Floats, depth: int) -> Floats:
    """Removes from `values` their bits down to 2^(−20 × depth), and returns those."""
    shifter = 1.5 * 2.0 ** (52 - SLICE_BITS * depth)
    taken = values + shifter
    taken -= shifter
    values -= taken
    return taken


def _power_of_two_above(sizes: Floats) -> Floats:
    return np.asarray(np.ldexp(1.0, np.frexp(sizes)[1]))
