"""The one description of a fit, shared by the page, the command, links and saved files."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from . import limits
from .messages import LinregError

Role = Literal["number", "category", "date", "label"]
Mark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]
Method = Literal["normal", "gradient"]
Scaling = Literal["zscore", "zscore-population", "range", "minmax", "none"]
Missing = Literal["drop", "fill"]
Test = Literal["below", "above", "is", "is not"]


@dataclass(frozen=True)
class Filter:
    """Leaves out the rows whose `column` is below, above, equal or unequal to `value`."""

    column: str
    test: Test
    value: str

    def __post_init__(self) -> None:
        _require(self.test in get_args(Test), f"A test must be one of {get_args(Test)}.")


@dataclass(frozen=True)
class Settings:
    """None means "decide from the data"."""

    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    header: bool | None = None
    # The next two settle only the columns that the file leaves open; the mappings overrule it.
    decimal: Mark | None = None
    date_order: DateOrder | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)
    decimals: Mapping[str, Mark] = field(default_factory=dict)
    date_orders: Mapping[str, DateOrder] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)

    target: str | None = None
    features: tuple[str, ...] | None = None
    # Columns added to, or taken from, `features` or the default ones.
    ticks: Mapping[str, bool] = field(default_factory=dict)
    missing: Missing | None = None
    filters: tuple[Filter, ...] = ()
    skip_lines: tuple[int, ...] = ()

    baselines: Mapping[str, str] = field(default_factory=dict)
    pool_below: int | None = None
    logs: tuple[str, ...] = ()
    bends: tuple[str, ...] = ()
    degree: int = 1
    intercept: bool = True
    log_target: bool = False
    ridge: float | Literal["auto"] = 0.0

    method: Method = "normal"
    scaling: Scaling = "zscore"
    alpha: float | None = None
    iterations: int | None = None
    # Scaled: by the names of terms, or the first few in order.
    start: Mapping[str, float] | tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        for name, allowed in (
            ("method", get_args(Method)),
            ("scaling", get_args(Scaling)),
            ("missing", (*get_args(Missing), None)),
        ):
            _require(getattr(self, name) in allowed, f"{name} must be one of {allowed}.")
        _require(
            set(self.roles.values()) <= set(get_args(Role)),
            f"A role must be one of {get_args(Role)}.",
        )
        _require(
            _whole(self.degree, 1, limits.DEGREE),
            f"The degree must be a whole number from 1 to {limits.DEGREE}.",
        )
        _require(
            self.iterations is None or _whole(self.iterations, 0, limits.ITERATIONS),
            f"Iterations must be a whole number from 0 to {limits.ITERATIONS:,}.",
        )
        _require(
            self.alpha is None or 0 < self.alpha < math.inf, "Alpha must be a number above zero."
        )
        _require(
            self.ridge == "auto" or (not isinstance(self.ridge, str) and 0 <= self.ridge < 1e100),
            'Lambda must be zero, a number above zero, or "auto".',
        )
        start = self.start.values() if isinstance(self.start, Mapping) else self.start or ()
        _require(
            all(abs(value) < 1e100 for value in start),
            "The starting theta must be numbers below 1e100.",
        )

    def changed(self, **changes: Any) -> "Settings":
        """A copy with `changes`, which may hold lists and dicts as JSON gives them."""
        if "filters" in changes:
            changes["filters"] = [
                Filter(**rule) if isinstance(rule, dict) else rule for rule in changes["filters"]
            ]
        frozen: dict[str, Any] = {
            key: tuple(new) if isinstance(new, list) else new for key, new in changes.items()
        }
        return replace(self, **frozen)

    @property
    def reading(self) -> "Settings":
        """Only what changes how bytes become a table."""
        names = (
            "encoding sheet separator header decimal date_order roles decimals date_orders units"
        )
        return Settings(**{name: getattr(self, name) for name in names.split()})


def only(features: list[str]) -> dict[str, object]:
    """The change of settings that uses exactly these features."""
    return {"features": features, "ticks": {}}


def _whole(value: object, low: int, high: int) -> bool:
    return isinstance(value, int) and low <= value <= high


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise LinregError("bad_setting", message)
