"""A ridge lambda for each group of terms, learned from XᵀX by MacKay's evidence updates."""

import numpy as np

from .. import progress
from ..arrays import Floats, Ints
from .exact.triangular import cholesky, invert_upper
from .problem import Problem, refuse_overflow

_ROUNDS = 5
# A group starts from its kind's lambda, as if it had so many more terms like the kind's.
_PRIOR_TERMS = 3.0
# As shares of XᵀX's diagonal. The least keeps the Cholesky factor accurate.
_FIRST, _LEAST, _MOST = 0.01, 1e-6, 1e4


def learned_diagonal(
    problem: Problem, gram: Floats, units: Floats, groups: Ints, kinds: Ints
) -> Floats:
    """What to add to XᵀX's diagonal. A term is penalised for theta times its unit."""
    refuse_overflow(gram)
    scale = np.append(units, 1.0)
    gram = np.triu(gram) / scale / scale[:, None]
    sizes, with_y, total = gram.diagonal()[:-1], gram[:-1, -1], gram[-1, -1]
    typical = (np.bincount(kinds, sizes) / np.maximum(np.bincount(kinds), 1))[kinds]
    typical = np.where(typical > 0, typical, 1.0)
    lambdas = _FIRST * typical
    for done in range(_ROUNDS):
        progress.report("Learning the penalties", done / _ROUNDS)
        upper, _ = cholesky(gram[:-1, :-1] + np.diag(lambdas))
        inverse = invert_upper(upper)
        theta = np.einsum("ij,j->i", inverse, np.einsum("ij,i->j", inverse, with_y))
        # How much of each term the rows settle, from 0 to 1.
        settled = (1 - lambdas * np.einsum("ij,ij->i", inverse, inverse)).clip(0)
        squares = max(total - theta @ with_y - lambdas @ theta**2, 1e-12 * total)
        variance = squares / max(problem.rows - problem.intercept - settled.sum(), 1)
        of_kind = (np.bincount(kinds, theta**2) / (np.bincount(kinds, settled) + 1e-12))[kinds]
        own = np.bincount(groups, theta**2)[groups] + _PRIOR_TERMS * of_kind
        spread = own / (np.bincount(groups, settled)[groups] + _PRIOR_TERMS)
        lambdas = variance / np.maximum(spread + 1e-300, variance / (_MOST * typical))
        lambdas = np.maximum(lambdas, _LEAST * np.maximum(sizes, typical))
    return np.asarray(lambdas * units**2)
