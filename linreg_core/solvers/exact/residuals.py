"""The residuals and Xᵀr, to as many as 32 digits, at the speed of a few matrix products.

Numbers are cut into slices of 20 bits on a common grid. Two such slices multiply and add up with
no rounding at all, so only the last small remainder is rounded (Ozaki and others, 2012).
"""

from typing import NamedTuple

import numpy as np

from ...arrays import Floats, times
from ..blocks import row_slices
from ..problem import Problem
from . import double_double as dd

SLICE_BITS = 20
MOST_PRECISION = 3
# A sum of up to 2¹³ products of slices still fits in 53 bits.
_BLOCK_ROWS = 4096
_RUN_ROWS = 256


class Misfit(NamedTuple):
    residuals: Floats
    # Their mean where there is an intercept, and Xᵀr for the centred columns.
    level: float
    slope: Floats


def misfit(problem: Problem, theta: dd.Pair, precision: int) -> Misfit:
    return _precise(problem, theta, precision) if precision else _ordinary(problem, theta[0])


def _ordinary(problem: Problem, theta: Floats) -> Misfit:
    dense, centre = problem.x.dense_positions, problem.centre
    signed = np.append(-theta[1:][dense], 1.0)
    residuals, slope = problem.residuals_of_dummies(theta), np.zeros(problem.columns)
    for rows, block in problem.dense_blocks():
        residuals[rows] += times(block, signed)
        slope[dense] += _summed_in_runs(block.T[:-1], problem.weighted(residuals[rows], rows))
    weighted = problem.weighted(residuals)
    for group in problem.x.dummies:
        slope[group.columns] = group.sums(weighted) - centre[group.columns] * weighted.sum()
    if not problem.intercept:
        return Misfit(residuals, 0.0, slope)
    residuals += problem.with_intercept(theta[1:])[0] - theta[0]
    return Misfit(residuals, float(problem.weighted(residuals).sum()) / problem.total_weight, slope)


def _summed_in_runs(columns: Floats, residuals: Floats) -> Floats:
    """One long running sum would gather rounding, most of all from rows that repeat."""
    runs = len(residuals) // _RUN_ROWS
    whole = runs * _RUN_ROWS
    in_runs = columns[:, :whole].reshape(len(columns), runs, _RUN_ROWS)
    by_run = np.einsum("jab,ab->ja", in_runs, residuals[:whole].reshape(runs, _RUN_ROWS))
    sums: Floats = by_run.sum(axis=1) + times(columns[:, whole:], residuals[whole:])
    return sums


def _precise(problem: Problem, theta: dd.Pair, precision: int) -> Misfit:
    # By position in [1 X y].
    sliced = np.concatenate([[0], problem.x.dense_positions + 1, [problem.columns + 1]])
    negated = np.append(-theta[0], 1.0), np.append(-theta[1], 0.0)
    sums: dd.Pair = np.zeros(problem.columns + 2), np.zeros(problem.columns + 2)
    parts = []
    for rows in row_slices(problem.rows, _BLOCK_ROWS):
        slices, scale = _sliced_block(problem, rows, precision)
        residuals = _times(slices, (negated[0][sliced] * scale, negated[1][sliced] * scale))
        for group in problem.x.dummies:
            high, low = (np.append(0, part[1:][group.columns]) for part in negated)
            residuals = dd.add(residuals, (high[group.codes[rows]], low[group.codes[rows]]))
        parts.append(residuals[0])
        if problem.weights is not None:
            residuals = dd.multiply(residuals, (problem.weights[rows], np.zeros(1)))
        high, low = _sums_of_dummies(problem, rows, residuals)
        high[sliced], low[sliced] = (p * scale for p in _times([s.T for s in slices], residuals))
        sums = dd.add(sums, (high, low))
    total = sums[0][:1], sums[1][:1]
    by_column = sums[0][1:-1], sums[1][1:-1]
    slope = dd.add(by_column, dd.multiply((-problem.centre, np.zeros(1)), total))[0]
    level = float(total[0][0]) / problem.total_weight if problem.intercept else 0.0
    return Misfit(np.concatenate(parts), level, slope)


def _sums_of_dummies(problem: Problem, rows: slice, residuals: dd.Pair) -> dd.Pair:
    """Of the residuals, by position in [1 X y]. The other positions are zero."""
    high, low = np.zeros(problem.columns + 2), np.zeros(problem.columns + 2)
    if not problem.x.dummies:
        return high, low
    scale = _power_of_two_above(np.abs(residuals[0]).max())
    rest = residuals[0] / scale
    # Cut this deep, a block's residuals still add up with no rounding.
    exact = _take_slice(rest, 2) * scale
    for group in problem.x.dummies:
        high[1:][group.columns] = group.sums(exact, rows)
        low[1:][group.columns] = group.sums(rest * scale + residuals[1], rows)
    return high, low


def _sliced_block(problem: Problem, rows: slice, precision: int) -> tuple[list[Floats], Floats]:
    """Some rows of [1 X y] less the dummies, as slices and a remainder, and each column's scale."""
    y, dense = problem.y[rows], problem.x.dense.values()
    block = np.array([np.ones(len(y)), *(column.values[rows] for column in dense), y]).T
    scale = _power_of_two_above(np.maximum(block.max(axis=0), -block.min(axis=0)))
    block /= scale
    slices = [_take_slice(block, depth) for depth in range(1, precision + 1)]
    for position, column in enumerate(dense, start=1):
        if column.low is not None:
            block[:, position] += column.low[rows] / scale[position]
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
