"""Whether the size of the errors follows the terms."""

from typing import TypedDict

import numpy as np

from ..solvers.exact.factor import factorise
from ..solvers.problem import Problem
from .distributions import chi_squared_tail
from .inference import Inference


class BreuschPagan(TypedDict):
    lm: float
    p: float
    df: int


def breusch_pagan(inference: Inference) -> BreuschPagan | None:
    """Koenker's studentised form: the rows times the R² of the squared residuals on the terms."""
    squares = (inference.whitened / np.abs(inference.whitened).max()) ** 2
    problem = Problem(inference.problem.x, squares)
    factor = factorise(problem, np.zeros(problem.columns))
    if not len(factor.q):
        return None
    lm = problem.rows * float(factor.q @ factor.q) / factor.y_length**2
    return {"lm": lm, "p": chi_squared_tail(lm, len(factor.q)), "df": len(factor.q)}
