"""The model as a caller gets it: it takes frames, warns, prints and pickles."""

import inspect
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from os import PathLike
from typing import Any, ParamSpec, TypeVar

import numpy as np

from ..arrays import Floats
from ..choosing.judgement import Judged
from ..explaining import report
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings, listings_from
from ..messages import Notice, counted, figure, quoted
from ..pipeline import Pipeline
from ..plain import plain, revived
from ..reading import Table
from ..settings import Settings
from ..terms import Design
from ..valuing.listings import read_listings
from ..valuing.valuation import Valuation, value_listings
from .columns import new_rows
from .keywords import ALPHA_IS_NO_PENALTY, settings_from
from .migration import from_version_3
from .summary import Summary, summary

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


def listings_of(design: Design, rows: Any, settings: Settings) -> Listings:
    if isinstance(rows, PathLike):
        return read_listings(design, design.data.table, rows, settings)
    if not isinstance(rows, Listings | Table):
        rows = new_rows(rows)
    return listings_from(design, rows, settings.as_of)


@dataclass(frozen=True, eq=False, repr=False)
class Model(Analysis):
    _pipeline: Pipeline
    # What Suggest found, if it chose the settings.
    suggestion: Notice | None = None

    @classmethod
    def of(cls, pipeline: Pipeline, suggestion: Notice | None = None) -> "Model":
        model = pipeline.model
        return cls(model.estimate, model.choice, model.settings, pipeline, suggestion)

    @cached_property
    def notices(self) -> list[Notice]:
        """The most serious first."""
        is_idle = self.settings.alpha is not None and self.settings.method == "normal"
        idle = [Notice("idle_alpha", ALPHA_IS_NO_PENALTY, "warning")] if is_idle else []
        return [*super().notices, *idle, *filter(None, [self.suggestion])]

    def warned(self) -> "Model":
        _warn(notice.message for notice in self.notices if notice.level != "info")
        return self

    @property
    @quiet_numpy
    def coefficients(self) -> dict[str, Any]:
        """As columns: name, theta, se, t, p, and the confidence interval's low and high."""
        columns = report.term_columns(self)
        wanted = ("theta", "se", "t", "p", "low", "high")
        return {"name": self.names, **{key: columns[key] for key in wanted}}

    @quiet_numpy
    def summary(self) -> Summary:
        """The fit, its terms, its held-out error and what was set aside, ready to print."""
        return summary(self)

    @quiet_numpy
    def predict(self, houses: Any) -> Floats:
        """One value a row: from a frame, a dict of columns, a Path, or rows in feature order."""
        return self._valued(houses, with_ranges=False).value

    @quiet_numpy
    def predict_interval(self, houses: Any) -> dict[str, Any]:
        """As columns: the value, its range from low to high, and each row's notices."""
        valued = self._valued(houses, with_ranges=True)
        notices = [" ".join(notice.message for notice in own) for own in valued.notices]
        return {"value": valued.value, "low": valued.low, "high": valued.high, "notices": notices}

    def _valued(self, houses: Any, with_ranges: bool) -> Valuation:
        valued = value_listings(self, listings_of(self.design, houses, self.settings), with_ranges)
        _warn(_flags(valued))
        return valued

    @quiet_numpy
    def refit(self, **changes: Any) -> "Model":
        """The same table under other settings."""
        settings = settings_from(self._pipeline.chosen, changes)
        return Model.of(self._pipeline.branch(settings)).warned()

    def __repr__(self) -> str:
        return (
            f"<Model of {quoted(self.design.target_name)}: {counted(len(self.names), 'term')}, "
            f"{counted(self.rows_used, 'row')}, R² {figure(self.r_squared, 4)}>"
        )

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def __reduce__(self) -> tuple[Any, ...]:
        """A fit is repeatable, so its table, settings and judgement are all that need be kept."""
        stored = plain(self._pipeline.chosen), plain(self._pipeline.judged)
        return _unpickled, (self._pipeline.as_read, *stored, self.suggestion)


@quiet_numpy
def _unpickled(table: Table, settings: object, judged: object, suggestion: Notice | None) -> Model:
    stored = None
    # A judgement of another shape is made afresh.
    with suppress(KeyError, TypeError):
        stored = revived(Judged, judged)
    return Model.of(Pipeline(table, revived(Settings, settings), stored), suggestion)


@quiet_numpy
def _fitted_again(table: Table, settings: Settings, suggestion: Notice | None) -> Model:
    """A pickle from version 3 calls this, by name."""
    return Model.of(from_version_3(table, settings), suggestion)


def _flags(valued: Valuation) -> Iterable[str]:
    """One message for each kind, however many rows have it."""
    by_code: dict[str, dict[int, Notice]] = {}
    for row, notices in enumerate(valued.notices):
        for notice in notices:
            if notice.level != "info":
                by_code.setdefault(notice.code, {}).setdefault(row, notice)
    for rows in by_code.values():
        row, notice = next(iter(rows.items()))
        others = f" (and {len(rows) - 1:,} more)" if len(rows) > 1 else ""
        yield f"Row {row + 1:,}{others}: {notice.message}"


def _warn(messages: Iterable[str]) -> None:
    """At the first line outside this package, however deep the call came in."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == _PACKAGE:
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(message, LinregWarning, stacklevel=level)
