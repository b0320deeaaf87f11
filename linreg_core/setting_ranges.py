"""The numbers that each setting takes. The page's fields refuse the same ones."""

import math
from functools import partial
from typing import NamedTuple

from . import limits
from .messages import figure


class Range(NamedTuple):
    least: float
    most: float
    refusal: str
    is_whole: bool = False
    # Those of the two ends that are not taken themselves.
    open_ends: tuple[float, ...] = ()
    # What it takes in place of a number.
    words: tuple[str, ...] = ()

    def has(self, value: float | str | None) -> bool:
        if value is None or isinstance(value, str):
            return value in self.words
        is_within = self.least <= value <= self.most and value not in self.open_ends
        return is_within and (isinstance(value, int) or not self.is_whole)


_whole = partial(Range, is_whole=True)
_ROWS = _whole(1, 10**9, "A number of rows must be a whole number, 1 or more.")
_DEGREE = _whole(1, limits.DEGREE, f"The degree must be a whole number from 1 to {limits.DEGREE}.")
_LAMBDA = Range(0, 1e100, 'Lambda must be zero, a number above zero, or "auto".', words=("auto",))
RANGES = {
    "ridge": _LAMBDA,
    "lasso": _LAMBDA,
    "alpha": Range(0, math.inf, "Alpha must be a number above zero.", open_ends=(0, math.inf)),
    "iterations": _whole(
        0,
        limits.ITERATIONS,
        f"Iterations must be a whole number from 0 to {figure(limits.ITERATIONS)}.",
    ),
    "batch_size": _ROWS,
    "seed": _whole(0, 2**53, "The seed must be a whole number, 0 or more."),
    "momentum": Range(0, 1, "Momentum must be at least 0, and below 1.", open_ends=(1,)),
    "start": Range(-1e100, 1e100, "The starting theta must be numbers below 1e100."),
    "level": Range(0.5, 0.999, "The level must be a share from 0.5 to 0.999, as in 0.9 for 90%."),
    "hold_out": Range(
        0,
        1,
        'Hold out "folds", "latest", "list", or a share above 0 and below 1.',
        open_ends=(0, 1),
        words=("folds", "latest", "list"),
    ),
    "last_years": _whole(1000, 9999, "The last year must have four digits."),
    "first_rows": _ROWS,
    "degree": _DEGREE,
    "powers": _DEGREE,
    "legal_level": Range(
        0,
        1,
        "The legal level must be a share above 0 and at most 1, as in 0.35 for 35%.",
        open_ends=(0,),
    ),
}
