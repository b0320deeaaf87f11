"""The analysis of variance: how the target's sum of squares divides."""

from typing import TypedDict

from ..arrays import Figure, sum_of_squares
from .distributions import f_tail
from .inference import Inference


class Source(TypedDict):
    ss: float
    df: int
    ms: Figure


class Anova(TypedDict):
    regression: Source
    residual: Source
    # About the mean, or without an intercept about zero.
    total: Source
    # The classical test, whichever standard errors are chosen.
    f: Figure
    p: Figure


def anova(inference: Inference) -> Anova | None:
    """None under a robust loss, whose sums of squares do not add up."""
    slopes = len(inference.factor.q)
    if not inference.loss.is_quadratic or not slopes:
        return None
    total = _source(inference.problem.total_squares, slopes + inference.df)
    residual = _source(sum_of_squares(inference.whitened), inference.df)
    regression = _source(max(total["ss"] - residual["ss"], 0.0), slopes)
    f = regression["ms"] / residual["ms"]
    p = f_tail(f, slopes, inference.df)
    return {"regression": regression, "residual": residual, "total": total, "f": f, "p": p}


def _source(squares: float, df: int) -> Source:
    return {"ss": squares, "df": df, "ms": squares / df}
