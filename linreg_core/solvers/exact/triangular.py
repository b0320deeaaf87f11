"""XᵀX, its Cholesky factor, and solving with a triangle."""

import math

import numpy as np

from ...arrays import HAS_BLAS, Flags, Floats, times

# What one call into NumPy costs, in multiply-adds.
_CALL_COST = 20_000


def add_upper_gram(gram: Floats, block: Floats) -> None:
    """Adds blockᵀ block, of which only the upper triangle is whole. Fastest in Fortran order."""
    if HAS_BLAS:
        gram += block.T @ block
        return
    # More rows of the triangle at a call waste some arithmetic below it, and save calls.
    height = max(round(math.sqrt(2 * _CALL_COST / max(len(block), 1))), 1)
    for start in range(0, block.shape[1], height):
        panel = slice(start, start + height)
        gram[panel, start:] += np.einsum("ik,ij->kj", block[:, panel], block[:, start:])


def cholesky(gram: Floats, smallest: float = 0.0) -> tuple[Floats, Flags]:
    """R with RᵀR = gram, from the upper triangle, and which columns have a pivot.

    Columns are taken in order. One whose squared pivot is at most `smallest` of its diagonal
    lies in the span of those before it, and its row of R stays zero.
    """
    size = len(gram)
    upper = np.zeros((size, size))
    independent = np.zeros(size, dtype=bool)
    for j in range(size):
        row = gram[j, j:] - times(upper[:j, j:].T, upper[:j, j])
        if row[0] > smallest * gram[j, j]:
            upper[j, j:] = row / np.sqrt(row[0])
            independent[j] = True
    return upper, independent


def solve_upper(upper: Floats, right: Floats) -> Floats:
    """x with R x = right"""
    x = np.zeros(len(right))
    for j in reversed(range(len(right))):
        x[j] = (right[j] - upper[j, j + 1 :] @ x[j + 1 :]) / upper[j, j]
    return x


def solve_gram(upper: Floats, right: Floats) -> Floats:
    """x with RᵀR x = right"""
    halfway = solve_upper(upper.T[::-1, ::-1], right[::-1])[::-1]
    return solve_upper(upper, halfway)


def invert_upper(upper: Floats) -> Floats:
    """R⁻¹, for standard errors and leverage. Theta never goes through it."""
    inverse = np.zeros(upper.shape)
    for j in reversed(range(len(upper))):
        inverse[j, j] = 1 / upper[j, j]
        inverse[j, j + 1 :] = -times(inverse[j + 1 :, j + 1 :].T, upper[j, j + 1 :]) / upper[j, j]
    return inverse
