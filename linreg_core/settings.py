"""The one description of a fit. The command's options and the page's schema derive from it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, get_args, get_origin

from . import limits
from .messages import LinregError, figure, listed

Role = Literal["number", "category", "date", "label"]
Mark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]
Method = Literal["normal", "gradient"]
Scaling = Literal["zscore", "zscore-population", "range", "minmax", "none"]
LossName = Literal["squared", "huber"]
Missing = Literal["drop", "fill"]
Test = Literal["below", "above", "is", "is not"]
StandardErrors = Literal["classical", "hc1", "hc3"]
Intervals = Literal["classical", "held-out"]
# A number is the share of the rows to hold out.
HoldOut = float | Literal["folds", "latest", "list"]

# A line, or a row's identity, which finds it again in a corrected file.
RowName = int | str
# The work from bytes to theta. A setting outdates its own stage and the later ones.
Stage = Literal["table", "columns", "choice", "design", "factor", "fit"]
STAGES: tuple[Stage, ...] = get_args(Stage)


@dataclass(frozen=True)
class Filter:
    """Leaves out the rows whose `column` is below, above, equal or unequal to `value`."""

    column: str
    test: Test
    value: str

    def __post_init__(self) -> None:
        _require(self.test in get_args(Test), f"A test must be one of {listed(get_args(Test))}.")


@dataclass(frozen=True)
class Edit:
    """One cell that is read as `text`, while the file stays as it is."""

    row: RowName
    column: str
    text: str


def _setting(
    stage: Stage, default: object, option: str = "", help: str = "", *, names_columns: bool = False
) -> Any:
    """`option` is the command's, as its usage shows it. Without one, the command has none."""
    facts = {"stage": stage, "option": option, "help": help, "names_columns": names_columns}
    if default == {}:
        return field(default_factory=dict, metadata=facts)
    return field(default=default, metadata=facts)


def _by_column(stage: Stage, default: object, option: str = "", help: str = "") -> Any:
    return _setting(stage, default, option, help, names_columns=True)


@dataclass(frozen=True)
class Settings:
    """None means "decide from the data"."""

    encoding: str | None = _setting("table", None, "--encoding NAME")
    sheet: str | None = _setting("table", None, "--sheet NAME")
    all_sheets: bool = _setting("table", False, "--all-sheets", "join the sheets that are alike")
    read_hidden: bool = _setting("table", False, "--read-hidden", "hidden rows and columns too")
    separator: str | None = _setting("table", None, "--separator CHARACTER")
    header: bool | None = _setting("table", None, "--header", "whether a row names the columns")
    decimal: Mark | None = _setting("table", None, "--decimal", "where the file leaves it open")
    date_order: DateOrder | None = _setting("table", None, "--date-order", "likewise")
    roles: Mapping[str, Role] = _by_column("table", {}, "--role COLUMN ROLE")
    decimals: Mapping[str, Mark] = _by_column("table", {})
    date_orders: Mapping[str, DateOrder] = _by_column("table", {})
    units: Mapping[str, str] = _by_column("table", {}, "--unit COLUMN UNIT")
    last_years: Mapping[str, int] = _by_column(
        "table", {}, "--last-year COLUMN YEAR", "the last that a two-digit year stands for"
    )
    half_baths: tuple[str, ...] = _by_column("table", (), "--half-baths NAME", "read 2.1 as 2.5")

    edits: tuple[Edit, ...] = _by_column("table", ())

    columns: Mapping[str, str] = _setting(
        "columns", {}, "--column NAME FORMULA", "add a computed column"
    )

    target: str | None = _by_column("choice", None, "--target NAME")
    features: tuple[str, ...] | None = _by_column("choice", None, "--feature NAME")
    sale_date: str | None = _by_column("choice", None, "--sale-date NAME")
    # Columns added to, or taken from, `features` or the default ones.
    ticks: Mapping[str, bool] = _by_column("choice", {})
    missing: Missing | None = _setting("choice", None, "--missing")
    filters: tuple[Filter, ...] = _by_column(
        "choice", (), "--leave-out COLUMN TEST VALUE", "TEST is below, above, is or 'is not'"
    )
    skip_lines: tuple[RowName, ...] = _setting("choice", ())
    # Lines that are used though a rule, or the judging of values, would leave them out.
    keep_lines: tuple[RowName, ...] = _setting("choice", ())
    # Only so many of the usable rows, from the top: a point on the learning curve.
    first_rows: int | None = _setting("choice", None)
    as_written: bool = _setting("choice", False, "--as-written", "judge no value a gap or wild")
    # The same for single columns.
    trusted: tuple[str, ...] = _by_column("choice", ())
    zero_blanks: tuple[str, ...] = _by_column("choice", (), "--blank-is-zero NAME")
    logs: tuple[str, ...] = _by_column("choice", (), "--log NAME", "use a feature's log")
    # False also turns off the automatic logs of features.
    log_target: bool | None = _setting("choice", None, "--log-target", "per cent, or straight")
    intercept: bool = _setting("choice", True, "--no-intercept")
    cluster: str | None = _by_column("choice", None, "--cluster NAME", "cluster the errors")
    weights: str | None = _by_column("choice", None, "--weights NAME", "of the rows")
    # At most so many levels of a category get a term of their own.
    most_levels: Mapping[str, int] = _by_column("choice", {})

    degree: int = _setting("design", 1, "--degree N", "powers of each feature up to N")
    powers: Mapping[str, int] = _by_column("design", {}, "--power NAME N", "of one feature")
    bends: tuple[str, ...] = _by_column("design", (), "--bend NAME", "make it piecewise linear")
    products: tuple[tuple[str, str], ...] = _by_column("design", (), "--product NAME NAME")
    baselines: Mapping[str, str] = _by_column("design", {}, "--baseline NAME LEVEL")
    surface: bool = _setting("design", False, "--surface", "terms over the coordinates")
    smooth: bool = _setting("design", False, "--smooth", "learn each block's penalty")
    pool_below: int | None = _setting("design", None)

    ridge: float | Literal["auto"] = _setting("factor", 0.0, "--ridge LAMBDA|auto")
    lasso: float | Literal["auto"] = _setting("factor", 0.0, "--lasso LAMBDA|auto")
    loss: LossName = _setting("factor", "squared", "--loss")
    scaling: Scaling = _setting("factor", "zscore", "--scaling")

    method: Method = _setting("fit", "normal", "--method")
    alpha: float | None = _setting("fit", None, "--alpha A")
    iterations: int | None = _setting("fit", None, "--iterations K")
    batch_size: int | None = _setting("fit", None, "--batch-size N", "rows read in each step")
    seed: int = _setting("fit", 0, "--seed N", "for batches, and a held-out share")
    momentum: float = _setting("fit", 0.0, "--momentum BETA")
    # Scaled: by the names of terms, or the first few in order.
    start: tuple[float, ...] | Mapping[str, float] | None = _setting("fit", None)
    errors: StandardErrors = _setting("fit", "classical", "--errors", "the standard errors")
    test: tuple[str, ...] = _by_column("fit", (), "--test NAME", "an F test of these features")
    intervals: Intervals | None = _setting("fit", None, "--intervals", "the source of each range")
    hold_out: HoldOut | None = _setting(
        "fit", None, "--hold-out folds|latest|list|SHARE", "the rows that measure the error"
    )
    nearby: bool = _setting(
        "fit", False, "--nearby", "move each value by what nearby sales fetched"
    )
    # Sales that are fitted, but never serve as comparable or nearby ones.
    struck_lines: tuple[RowName, ...] = _setting("fit", ())
    as_of: str | None = _setting("fit", None, "--as-of DATE", "the date of every value")
    # The list's column to set beside each value. An empty name sets none.
    compare_with: str | None = _setting("fit", None)
    list_sheet: str | None = _setting("fit", None, "--predict-sheet NAME")
    # Only for showing amounts. An empty one shows none.
    currency: str | None = _setting("fit", None)

    def __post_init__(self) -> None:
        for name, allowed in _CHOICES.items():
            value = getattr(self, name)
            given = value.values() if isinstance(value, Mapping) else [value]
            if not all(each is None or each in allowed for each in given):
                raise LinregError("bad_setting", f"{name} must be one of {listed(allowed)}.")
        _require(
            all(_whole(n, 1, limits.DEGREE) for n in (self.degree, *self.powers.values())),
            f"The degree must be a whole number from 1 to {limits.DEGREE}.",
        )
        _require(
            all(isinstance(pair, tuple) and len(pair) == 2 for pair in self.products),
            "Each product must name two features.",
        )
        _require(
            self.iterations is None or _whole(self.iterations, 0, limits.ITERATIONS),
            f"Iterations must be a whole number from 0 to {figure(limits.ITERATIONS)}.",
        )
        _require(
            self.alpha is None or 0 < self.alpha < math.inf, "Alpha must be a number above zero."
        )
        _require(
            all(n is None or _whole(n, 1, 10**9) for n in (self.batch_size, self.first_rows)),
            "A number of rows must be a whole number, 1 or more.",
        )
        _require(
            all(_whole(year, 1000, 9999) for year in self.last_years.values()),
            "The last year must have four digits.",
        )
        _require(_whole(self.seed, 0, 2**53), "The seed must be a whole number, 0 or more.")
        _require(0 <= self.momentum < 1, "Momentum must be at least 0, and below 1.")
        _require(
            all(map(_is_lambda, (self.ridge, self.lasso))),
            'Lambda must be zero, a number above zero, or "auto".',
        )
        _require(
            sum(map(bool, (self.ridge, self.lasso, self.smooth))) <= 1,
            "Choose one penalty: ridge, lasso or smooth.",
        )
        _require(
            self.hold_out in (None, "folds", "latest", "list")
            or (isinstance(self.hold_out, float) and 0 < self.hold_out < 1),
            'Hold out "folds", "latest", "list", or a share above 0 and below 1.',
        )
        start = self.start.values() if isinstance(self.start, Mapping) else self.start or ()
        _require(
            all(abs(value) < 1e100 for value in start),
            "The starting theta must be numbers below 1e100.",
        )

    @property
    def is_penalised(self) -> bool:
        return bool(self.ridge or self.lasso or self.smooth)

    def with_a_method(self) -> "Settings":
        """The lasso has no normal equation."""
        return self.changed(method="gradient") if self.lasso else self

    def changed(self, **changes: Any) -> "Settings":
        """A copy with `changes`, which may hold lists and dicts as JSON gives them."""
        if not changes:
            return self
        for name, kind in (("filters", Filter), ("edits", Edit)):
            if name in changes:
                changes[name] = [kind(**x) if isinstance(x, dict) else x for x in changes[name]]
        return replace(self, **{name: _frozen(new) for name, new in changes.items()})

    def of_stage(self, stage: Stage) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _OF_STAGE[stage]}

    def key_of(self, stage: Stage) -> object:
        """All that the stage depends on, beyond the earlier stages."""
        # How many default features the rows can carry depends on the method and on ridge.
        carrying = (self.method, self.is_penalised) if stage == "choice" else None
        return self.of_stage(stage), carrying

    def with_columns(
        self, rename: Callable[[str], str | None], stages: Sequence[Stage] = STAGES
    ) -> "Settings":
        """Renames every column that the settings of `stages` name. None drops the choice."""

        def renamed(value: Any) -> Any:
            if isinstance(value, str):
                return rename(value)
            if isinstance(value, Filter | Edit):
                column = rename(value.column)
                return column and replace(value, column=column)
            names = tuple(map(rename, value))
            return names if all(names) else None

        def setting(value: Any) -> Any:
            if isinstance(value, Mapping):
                return {new: item for name, item in value.items() if (new := rename(name))}
            if isinstance(value, tuple):
                return tuple(filter(None, map(renamed, value)))
            return renamed(value)

        names = [name for stage in stages for name in _OF_STAGE[stage] if name in BY_COLUMN]
        return self.changed(**{n: setting(value) for n in names if (value := getattr(self, n))})


def _choices(kind: Any) -> tuple[str, ...]:
    """The words that a setting of this type, or each value of such a mapping, is limited to."""
    if get_origin(kind) is Literal:
        return get_args(kind)
    parts = [part for part in get_args(kind) if part is not type(None)]
    return _choices(parts[-1]) if len(parts) == 1 or get_origin(kind) is Mapping else ()


_CHOICES = {f.name: choices for f in fields(Settings) if (choices := _choices(f.type))}
_OF_STAGE = {s: [f.name for f in fields(Settings) if f.metadata["stage"] == s] for s in STAGES}
BY_COLUMN = tuple(f.name for f in fields(Settings) if f.metadata["names_columns"])

BY_ROW = tuple(f.name for f in fields(Settings) if f.type == tuple[RowName, ...])


def only(features: Sequence[str]) -> dict[str, object]:
    """The change of settings that uses exactly these features."""
    return {"features": list(features), "ticks": {}}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _is_lambda(value: float | str) -> bool:
    return value == "auto" or (not isinstance(value, str) and 0 <= value < 1e100)


def _whole(value: object, low: int, high: int) -> bool:
    return isinstance(value, int) and low <= value <= high


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise LinregError("bad_setting", message)


DEFAULTS = Settings()
