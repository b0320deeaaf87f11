"""Notices as Python warnings, in place of NumPy's own."""

import inspect
import warnings
from collections.abc import Callable, Iterable
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np

from ..messages import Notice
from ..valuing.valuation import Valuation

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_PACKAGE = __name__.partition(".")[0]


class LinregWarning(UserWarning):
    """A notice of the warning level, about a fit or a prediction."""


def quiet_numpy(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """An overflow shows as NaN with a notice. NumPy's own words would name a line of ours."""

    @wraps(function)
    def quiet(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        with np.errstate(all="ignore"):
            return function(*arguments, **keywords)

    return quiet


def warn_of_fit(notices: Iterable[Notice]) -> None:
    _warn(notice.message for notice in notices if notice.level != "info")


def warn_of_values(valued: Valuation) -> None:
    """Once for each kind of flag, however many rows have it."""
    by_code: dict[str, dict[int, Notice]] = {}
    for row, notices in enumerate(valued.notices):
        for notice in notices:
            if notice.level != "info":
                by_code.setdefault(notice.code, {}).setdefault(row, notice)
    _warn(map(_of_first_row, by_code.values()))


def _of_first_row(rows: dict[int, Notice]) -> str:
    row, notice = next(iter(rows.items()))
    others = f" (and {len(rows) - 1:,} more)" if len(rows) > 1 else ""
    return f"Row {row + 1:,}{others}: {notice.message}"


def _warn(messages: Iterable[str]) -> None:
    """At the first line outside this package, however deep the call came in."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == _PACKAGE:
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(message, LinregWarning, stacklevel=level)
