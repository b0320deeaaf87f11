"""The minimum under a penalty with a corner, from XᵀX. It serves paths, folds and pictures."""

import numpy as np

from .. import progress
from ..arrays import Floats
from ..messages import LinregError, figure
from .exact.factor import centred_gram
from .objective import Penalty
from .problem import Problem, Scaler, refuse_overflow

MOST_COLUMNS = 2500
_MOST_STEPS = 20_000


def shrunk_path(
    problem: Problem, scaler: Scaler, penalty: Penalty, strengths: Floats, tolerance: float
) -> list[Floats]:
    """Theta under each multiple of the penalty, by accelerated proximal steps on all at once."""
    if problem.columns > MOST_COLUMNS:
        raise LinregError("too_large", f"This needs {figure(MOST_COLUMNS)} terms or fewer.")
    upper = np.triu(centred_gram(problem)) / problem.rows
    refuse_overflow(upper)
    # On columns of one length the steps go equally well under any scaling.
    lengths = np.sqrt(upper.diagonal()[:-1])
    lengths[lengths == 0] = 1
    with_y = upper[:-1, -1] / lengths
    gram = (upper + np.triu(upper, 1).T)[:-1, :-1] / lengths / lengths[:, None]
    alpha = 1 / _steepest(gram)
    steps = alpha * np.outer(strengths, scaler.scale / lengths)
    weights = ahead = np.zeros(steps.shape)
    runs, enough = np.zeros((len(strengths), 1)), tolerance * alpha * np.abs(with_y).max(initial=0)
    for count in range(_MOST_STEPS):
        slopes = np.einsum("lj,ij->li", ahead, gram) - with_y
        before, weights = weights, penalty.shrunk(ahead - alpha * slopes, steps)
        if np.abs(weights - ahead).max(initial=0) <= enough:
            break
        is_uphill = np.einsum("li,li->l", ahead - weights, weights - before) > 0
        runs = np.where(is_uphill[:, None], 0, runs + 1)
        ahead = weights + runs / (runs + 3) * (weights - before)
        progress.report("Shrinking the terms", count / (count + 300))
    return [problem.with_intercept(each / lengths) for each in weights]


def _steepest(gram: Floats) -> float:
    """A little over the largest eigenvalue, by power iteration."""
    vector = np.cos(np.arange(len(gram)))
    for _ in range(50):
        vector = np.einsum("ij,j->i", gram, vector / (np.linalg.norm(vector) or 1))
    return 1.1 * max(float(np.linalg.norm(vector)), 1.0)
