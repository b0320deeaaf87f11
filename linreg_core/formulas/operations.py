"""All that a formula can do: each operation on arrays, and as it is written in a NumPy script."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Floats


class Operation(NamedTuple):
    apply: Callable[..., Any]
    script: str


def _comparison(compare: Callable[[Floats, Floats], Any], sign: str) -> Operation:
    """1 or 0, and unknown where a side is."""
    return Operation(
        lambda a, b: np.where(np.isnan(a + b), np.nan, compare(a, b)), f"(1.0 * ({{}} {sign} {{}}))"
    )


def _year(dates: Floats) -> Floats:
    days = np.floor((np.nan_to_num(dates).clip(0, 9999) - 1970) * 365.2425 + 1e-4)
    years = days.astype("datetime64[D]").astype("datetime64[Y]").astype(float) + 1970
    return np.where(np.isnan(dates), np.nan, years)


_YEAR_SCRIPT = (
    '(np.floor(({} - 1970) * 365.2425 + 1e-4).astype("M8[D]").astype("M8[Y]").astype(float) + 1970)'
)

COMPARISONS = {
    "<": _comparison(np.less, "<"),
    "<=": _comparison(np.less_equal, "<="),
    ">": _comparison(np.greater, ">"),
    ">=": _comparison(np.greater_equal, ">="),
    "==": _comparison(np.equal, "=="),
    "!=": _comparison(np.not_equal, "!="),
}
OF_ONE = {
    "log": Operation(np.log, "np.log({})"),
    "exp": Operation(np.exp, "np.exp({})"),
    "sqrt": Operation(np.sqrt, "np.sqrt({})"),
    "abs": Operation(np.abs, "np.abs({})"),
    "year": Operation(_year, _YEAR_SCRIPT),
}
OF_SEVERAL = {
    "min": Operation(np.minimum, "np.minimum({}, {})"),
    "max": Operation(np.maximum, "np.maximum({}, {})"),
}
OPERATIONS = {
    "+": Operation(np.add, "({} + {})"),
    "-": Operation(np.subtract, "({} - {})"),
    "*": Operation(np.multiply, "({} * {})"),
    "/": Operation(np.divide, "({} / {})"),
    # NumPy makes 1 of an unknown to the power of 0.
    "^": Operation(lambda a, b: np.power(a, b) + 0 * a * b, "({} ** {})"),
    "negative": Operation(np.negative, "(-{})"),
    "floor": Operation(np.floor, "np.floor({})"),
    **COMPARISONS,
    **OF_ONE,
    **OF_SEVERAL,
}
