"""One triangular factor of the centred data, from which theta and every statistic follow."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Flags, Floats, times
from ..blocks import row_slices
from ..problem import Problem, refuse_overflow
from .triangular import add_upper_gram, cholesky, invert_upper, solve_gram, solve_upper

# A column is redundant if earlier ones explain all but this share of its length.
RANK_TOLERANCE = 1e-10
# XᵀX squares the condition number. Past this variance inflation it has too few digits left.
_CHOLESKY_INFLATION = 1e7
_QR_CELLS = 1 << 16
_EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class Factor:
    """For the independent columns Z, centred and of length 1: RᵀR = ZᵀZ + penalty and Rᵀq = Zᵀy."""

    upper: Floats
    q: Floats
    independent: Flags
    lengths: Floats
    y_length: float
    # For each redundant column, its weights on the independent ones, in the data's units.
    dependencies: dict[int, Floats]
    by_qr: bool

    @cached_property
    def inverse(self) -> Floats:
        return invert_upper(self.upper)

    @cached_property
    def inflation(self) -> Floats:
        """The variance inflation factor of each independent column."""
        sums: Floats = np.einsum("ij,ij->i", self.inverse, self.inverse)
        return sums

    @property
    def worst_inflation(self) -> float:
        return float(self.inflation.max(initial=1.0))

    def weights(self) -> Floats:
        return self.in_data_units(solve_upper(self.upper, self.q))

    def correction(self, slope: Floats) -> Floats:
        """The change of weights that cancels Xᵀr = `slope`."""
        return self.in_data_units(solve_gram(self.upper, (slope / self.lengths)[self.independent]))

    def in_data_units(self, of_kept: Floats) -> Floats:
        weights = np.zeros(len(self.independent))
        weights[self.independent] = of_kept
        return weights / self.lengths


def centred_gram(problem: Problem) -> Floats:
    """[Z y]ᵀ[Z y], for centred Z and y. Only its upper triangle is whole."""
    dense = np.append(problem.x.dense_positions, problem.columns)
    of_dense = np.zeros((len(dense),) * 2)
    for rows, block in problem.dense_blocks("Forming XᵀX"):
        add_upper_gram(of_dense, problem.whitened(block, rows))
    if not problem.x.dummies:
        return of_dense
    gram = _gram_of_dummies(problem)
    gram[np.ix_(dense, dense)] = of_dense
    return gram


def _gram_of_dummies(problem: Problem) -> Floats:
    """Right only where a dummy is one of the pair."""
    x, centre = problem.x, problem.centre
    size = x.columns + 1
    gram, (rows, columns) = np.zeros((size, size)), x.ones_of_dummies()
    # Centring a dummy takes its mean times the other column's sum from their product.
    sums = np.append(problem.total_weight * centre, 0.0)
    for j in [*x.dense, x.columns]:
        centred = problem.y - problem.y_centre if j == x.columns else x.column(j) - centre[j]
        centred = problem.weighted(centred)
        sums[j] = centred.sum()
        gram[:, j] = np.bincount(columns, centred[rows], size)
    first = 0
    for group in x.dummies:
        # With its own ones and all later ones, since only the upper triangle is wanted.
        pairs = group.codes[rows[first:]] * size + columns[first:]
        weights = None if problem.weights is None else problem.weights[rows[first:]]
        counts = np.bincount(pairs, weights, minlength=(group.size + 1) * size)
        gram[group.columns] += counts.reshape(-1, size)[1:]
        first += int(np.count_nonzero(group.codes))
    dense = np.append(x.dense_positions, x.columns)
    for group in x.dummies:
        gram[group.columns] -= np.outer(centre[group.columns], sums)
        gram[dense, group.columns] = gram[group.columns, dense].T
    return gram


def factorise(problem: Problem, penalty: Floats, gram: Floats | None = None) -> Factor:
    """Cholesky where that is accurate, else QR. `penalty` is added to the diagonal of XᵀX."""
    gram = centred_gram(problem) if gram is None else gram.copy()
    gram[np.diag_indices(problem.columns)] += penalty
    lengths = np.sqrt(gram.diagonal())
    refuse_overflow(lengths)
    lengths = np.where(lengths > 0, lengths, 1.0)
    upper, independent = cholesky(gram / lengths / lengths[:, None], smallest=1e-11)
    factor = _assemble(upper, independent[:-1], lengths, by_qr=False)
    if factor.worst_inflation < _CHOLESKY_INFLATION:
        verified = {j: _verified(problem, factor, j) for j in factor.dependencies if not penalty[j]}
        exact = {j: weights for j, weights in verified.items() if weights is not None}
        if len(exact) == len(factor.dependencies):
            # In place, since a copy would have to invert R again.
            factor.dependencies.update(exact)
            return factor
    return _assemble(*_qr(problem, penalty, lengths), lengths, by_qr=True)


def _assemble(upper: Floats, independent: Flags, lengths: Floats, by_qr: bool) -> Factor:
    rows = upper[:-1][independent]
    square = np.ascontiguousarray(rows[:, :-1][:, independent])
    q = rows[:, -1] * lengths[-1]
    factor = Factor(square, q, independent, lengths[:-1], float(lengths[-1]), {}, by_qr)
    for j in np.flatnonzero(~independent).tolist():
        factor.dependencies[j] = factor.in_data_units(solve_upper(square, rows[:, j])) * lengths[j]
    return factor


def _tolerance(problem: Problem, lengths: Floats, unit_weights: Floats, column: int) -> float:
    """Far from zero, as timestamps are, storing a number already rounds it by more than 1e-10."""
    offsets = np.abs(problem.centre) * np.sqrt(problem.total_weight) / lengths[: problem.columns]
    rounding = _EPSILON * (offsets[column] + np.abs(unit_weights) @ offsets)
    return min(max(RANK_TOLERANCE, float(rounding)), 1e-4)


def _verified(problem: Problem, factor: Factor, column: int) -> Floats | None:
    """XᵀX cannot tell a gap of 1e-7 from none, so a suspected identity is tried on the rows."""
    unit_weights = factor.dependencies[column] * factor.lengths / factor.lengths[column]
    unit_weights[np.abs(unit_weights) < 1e-9] = 0
    weights = unit_weights / factor.lengths * factor.lengths[column]
    gap = problem.x.column(column) - problem.centre[column]
    for other in np.flatnonzero(weights).tolist():
        gap -= weights[other] * (problem.x.column(other) - problem.centre[other])
    if problem.intercept:
        gap -= gap.mean()
    size = np.sqrt(gap @ problem.weighted(gap)) / factor.lengths[column]
    return weights if size <= _tolerance(problem, factor.lengths, unit_weights, column) else None


def _qr(problem: Problem, penalty: Floats, lengths: Floats) -> tuple[Floats, Flags]:
    """R by Householder reflections, block by block, with zero rows for redundant columns."""
    size = problem.columns
    # The ones take up what centring on a rounded mean leaves behind.
    stacked = np.diag(np.concatenate([[0], np.sqrt(penalty) / lengths[:-1], [0]]))
    height = max(4 * size + 512, _QR_CELLS // (size + 1))
    blocks = problem.blocks("Factorising X", height)
    for some, block in zip(row_slices(problem.rows, height), blocks, strict=True):
        ones = problem.whitened(np.full(len(block), float(problem.intercept)), some)
        rows = np.vstack([stacked, np.column_stack([ones, block / lengths])])
        stacked = np.asarray(np.linalg.qr(rows, mode="r"))
    rest = stacked[int(problem.intercept) :, 1:].copy()
    upper = np.zeros((size + 1, size + 1))
    independent = np.zeros(size, dtype=bool)
    for j in range(size):
        rank = int(independent.sum())
        panel = rest[rank : j + 2, j:]
        pivot = np.sqrt(panel[:, 0] @ panel[:, 0])
        if pivot > 1e-4 or pivot > _pivot_tolerance(problem, lengths, upper, independent, j):
            _reflect(panel, pivot)
            upper[j, j:], independent[j] = panel[0], True
    return upper, independent


def _pivot_tolerance(
    problem: Problem, lengths: Floats, upper: Floats, independent: Flags, j: int
) -> float:
    earlier = np.flatnonzero(independent)
    unit_weights = np.zeros(len(independent))
    unit_weights[earlier] = solve_upper(upper[np.ix_(earlier, earlier)], upper[earlier, j])
    return _tolerance(problem, lengths, unit_weights, j)


def _reflect(panel: Floats, length: float) -> None:
    """Rotates the rows so that the first column is zero below its first entry."""
    mirror = panel[:, 0].copy()
    if mirror[1:].any():
        mirror[0] += np.copysign(length, mirror[0])
        panel -= np.outer(mirror, times(panel.T, mirror) * (2 / (mirror @ mirror)))
