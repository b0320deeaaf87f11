"""All that a user can choose. The command's options and the page's schema derive from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, Literal, NamedTuple, Self, get_args, get_origin

from .edits import Edit as Edit  # Pickles name it by this module.
from .edits import Edits, RowName
from .messages import LinregError, listed
from .plain import revived
from .setting_ranges import RANGES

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
USUAL_LEVEL = 0.95

# The work from bytes to values. A setting outdates its own stage and the later ones.
Stage = Literal["table", "columns", "judgement", "design", "factor", "fit", "list"]
STAGES: tuple[Stage, ...] = get_args(Stage)
# Kept models differ in the model's settings, and have the others in common.
Owner = Literal["table", "model", "display", "list"]
# To other data. The sample stands in for the user's rows in a link that holds none.
Crosses = Literal["never", "to the sample", "always"]


@dataclass(frozen=True)
class Filter:
    """Leaves out the rows whose `column` is below, above, equal or unequal to `value`."""

    column: str
    test: Test
    value: str

    def __post_init__(self) -> None:
        _require(self.test in get_args(Test), f"A test must be one of {listed(get_args(Test))}.")


class Facts(NamedTuple):
    """Of one setting."""

    owner: Owner
    stage: Stage
    # The command's, as its usage shows it. Without one, the command has none.
    option: str = ""
    help: str = ""
    names_columns: bool = False
    crosses: Crosses = "never"


def _setting(owner: Owner, stage: Stage, default: object, *words: str, **facts: Any) -> Any:
    metadata = {"facts": Facts(owner, stage, *words, **facts)}  # type: ignore[arg-type]
    if default == {}:
        return field(default_factory=dict, metadata=metadata)
    return field(default=default, metadata=metadata)


_of_file = partial(_setting, "table", "table")
_of_cells = partial(_of_file, names_columns=True)
_of_model = partial(_setting, "model")
_of_columns = partial(_of_model, names_columns=True)
_of_any_model = partial(_of_model, crosses="to the sample")
_of_method = partial(_of_model, crosses="always")
_of_display = partial(_setting, "display")


@dataclass(frozen=True)
class Options:
    """The objective, the method, and how errors are measured. They name no column or row."""

    smooth: bool = _of_model("design", False, "--smooth", "learn each block's penalty")
    ridge: float | Literal["auto"] = _of_any_model("factor", 0.0, "--ridge LAMBDA|auto")
    lasso: float | Literal["auto"] = _of_any_model("factor", 0.0, "--lasso LAMBDA|auto")
    loss: LossName = _of_any_model("factor", "squared", "--loss")
    scaling: Scaling = _of_method("factor", "zscore", "--scaling")

    method: Method = _of_method("fit", "normal", "--method")
    alpha: float | None = _of_method("fit", None, "--alpha A")
    iterations: int | None = _of_method("fit", None, "--iterations K")
    batch_size: int | None = _of_method("fit", None, "--batch-size N", "rows read in each step")
    seed: int = _of_method("fit", 0, "--seed N", "for batches, and a held-out share")
    momentum: float = _of_method("fit", 0.0, "--momentum BETA")
    # Scaled, by the names of terms.
    start: Mapping[str, float] | None = _of_model("fit", None)
    nearby: bool = _of_model(
        "fit", False, "--nearby", "move each value by what nearby sales fetched"
    )

    errors: StandardErrors = _of_display("fit", "classical", "--errors", "the standard errors")
    # None is the usual level, and in a ratio study the IAAO's.
    level: float | None = _of_display("fit", None, "--level SHARE", "of every interval, as in 0.9")
    intervals: Intervals | None = _of_display(
        "fit", None, "--intervals", "the source of each range"
    )
    hold_out: HoldOut | None = _of_display(
        "fit", None, "--hold-out folds|latest|list|SHARE", "the rows that measure the error"
    )
    as_of: str | None = _of_display("fit", None, "--as-of DATE", "the date of every value")

    def __post_init__(self) -> None:
        _require(
            isinstance(self.start, Mapping | None), "Give the starting theta by the terms' names."
        )
        for name, allowed in _CHOICES.items():
            if any(each not in allowed for each in self._given(name)):
                raise LinregError("bad_setting", f"{name} must be one of {listed(allowed)}.")
        for name, numbers in RANGES.items():
            _require(all(map(numbers.has, self._given(name))), numbers.refusal)
        _require(
            sum(map(bool, (self.ridge, self.lasso, self.smooth))) <= 1,
            "Choose one penalty: ridge, lasso or smooth.",
        )

    def _given(self, name: str) -> list[Any]:
        """A setting's value, or all the values of a mapping."""
        value = getattr(self, name, None)
        if isinstance(value, Mapping):
            return [each for each in value.values() if each is not None]
        is_optional = getattr(type(self), name, None) is None
        return [] if value is None and is_optional else [value]

    @property
    def is_penalised(self) -> bool:
        return bool(self.ridge or self.lasso or self.smooth)

    @property
    def confidence(self) -> float:
        """The level of every interval."""
        return self.level or USUAL_LEVEL

    def with_a_method(self) -> Self:
        """The lasso has no normal equation."""
        return self.changed(method="gradient") if self.lasso else self

    def changed(self, **changes: Any) -> Self:
        """A copy with `changes`, which may hold lists and dicts as JSON gives them."""
        if not changes:
            return self
        for name in changes.keys() & _OF_RECORDS.keys():
            changes[name] = revived(_OF_RECORDS[name], changes[name])
        return replace(self, **{name: _frozen(new) for name, new in changes.items()})

    def where(self, **facts: object) -> dict[str, Any]:
        """The settings of which these facts hold, as in `where(owner="model")`."""
        return {
            name: value
            for name, value in vars(self).items()
            if all(getattr(FACTS[name], fact) == wanted for fact, wanted in facts.items())
        }


@dataclass(frozen=True)
class Settings(Options):
    """None leaves a choice to the judge."""

    encoding: str | None = _of_file(None, "--encoding NAME")
    sheet: str | None = _of_file(None, "--sheet NAME")
    all_sheets: bool = _of_file(False, "--all-sheets", "join the sheets that are alike")
    read_hidden: bool = _of_file(False, "--read-hidden", "hidden rows and columns too")
    separator: str | None = _of_file(None, "--separator CHARACTER")
    header: bool | None = _of_file(None, "--header", "whether a row names the columns")
    decimal: Mark | None = _of_file(None, "--decimal", "where the file leaves it open")
    date_order: DateOrder | None = _of_file(None, "--date-order", "likewise")
    decimals: Mapping[str, Mark] = _of_cells({})
    date_orders: Mapping[str, DateOrder] = _of_cells({})
    units: Mapping[str, str] = _of_cells({}, "--unit COLUMN UNIT")
    last_years: Mapping[str, int] = _of_cells(
        {}, "--last-year COLUMN YEAR", "the last that a two-digit year stands for"
    )
    half_baths: tuple[str, ...] = _of_cells((), "--half-baths NAME", "read 2.1 as 2.5")
    edits: Edits = _of_file(())
    roles: Mapping[str, Role] = _of_columns("table", {}, "--role COLUMN ROLE")
    textbook: bool = _of_method("table", False, "--textbook", "judge nothing, as R's lm")

    columns: Mapping[str, str] = _setting(
        "table", "columns", {}, "--column NAME FORMULA", "add a computed column"
    )

    target: str | None = _of_columns("judgement", None, "--target NAME")
    # For these three, an empty name says that no column is.
    size: str | None = _of_columns("judgement", None, "--size NAME", "the floor area")
    place: str | None = _of_columns("judgement", None, "--place NAME", "the town or district")
    sale_date: str | None = _of_columns("judgement", None, "--sale-date NAME")
    filters: tuple[Filter, ...] = _of_columns(
        "judgement", (), "--leave-out COLUMN TEST VALUE", "TEST is below, above, is or 'is not'"
    )
    skip_lines: tuple[RowName, ...] = _of_model("judgement", ())
    # Lines that are used though a rule, or the judging of values, would leave them out.
    keep_lines: tuple[RowName, ...] = _of_model("judgement", ())
    as_written: bool = _of_model("judgement", False, "--as-written", "judge no value a gap or wild")
    # The same for single columns, which then also set no row aside.
    trusted: tuple[str, ...] = _of_columns("judgement", (), "--trust NAME", "that, for one column")
    zero_blanks: tuple[str, ...] = _of_columns("judgement", (), "--blank-is-zero NAME")
    intercept: bool = _of_any_model("judgement", True, "--no-intercept")
    # The judge only sees to it that they are not the target.
    weights: str | None = _of_columns("judgement", None, "--weights NAME", "of the rows")

    features: tuple[str, ...] | None = _of_columns("design", None, "--feature NAME")
    # Columns added to, or taken from, `features` or the default ones.
    ticks: Mapping[str, bool] = _of_columns("design", {})
    missing: Missing | None = _of_model("design", None, "--missing")
    # Only so many of the usable rows, from the top: a point on the learning curve.
    first_rows: int | None = _of_model("design", None)
    logs: tuple[str, ...] = _of_columns("design", (), "--log NAME", "use a feature's log")
    # False also turns off the automatic logs of features.
    log_target: bool | None = _of_any_model("design", None, "--log-target", "per cent, or straight")
    # At most so many levels of a category get a term of their own.
    most_levels: Mapping[str, int] = _of_columns("design", {})
    degree: int = _of_any_model("design", 1, "--degree N", "powers of each feature up to N")
    powers: Mapping[str, int] = _of_columns("design", {}, "--power NAME N", "of one feature")
    bends: tuple[str, ...] = _of_columns("design", (), "--bend NAME", "make it piecewise linear")
    products: tuple[tuple[str, str], ...] = _of_columns("design", (), "--product NAME NAME")
    baselines: Mapping[str, str] = _of_columns("design", {}, "--baseline NAME LEVEL")
    surface: bool = _of_model("design", False, "--surface", "terms over the coordinates")
    pool_below: int | None = _of_model("design", None)

    cluster: str | None = _of_display(
        "design", None, "--cluster NAME", "cluster the errors", names_columns=True
    )
    test: tuple[str, ...] = _of_display(
        "fit", (), "--test NAME", "an F test of these features", names_columns=True
    )
    # The list's column to set beside each value. An empty name sets none.
    compare_with: str | None = _of_display("fit", None)
    # The share of a home's value at which the law assesses it. None is the whole.
    legal_level: float | None = _of_display("fit", None)
    list_sheet: str | None = _of_display("fit", None, "--predict-sheet NAME")
    # The keys of the questions whose answer changed nothing.
    answered: tuple[str, ...] = _of_display("fit", ())
    # Only for showing amounts. An empty one shows none.
    currency: str | None = _of_display("fit", None)
    list_edits: Edits = _setting("list", "list", ())
    # With no list, whether the table's own rows are ranked. None does so for asking prices.
    ranks_own_rows: bool | None = _setting("list", "list", None)

    def __post_init__(self) -> None:
        super().__post_init__()
        _require(
            all(isinstance(pair, tuple) and len(pair) == 2 for pair in self.products),
            "Each product must name two features.",
        )

    @property
    def options(self) -> Options:
        return Options(**{each.name: getattr(self, each.name) for each in fields(Options)})

    def named_columns(self, stages: Sequence[Stage] = STAGES) -> list[str]:
        named: dict[str, None] = {}
        self.with_columns(named.setdefault, stages)
        return list(named)

    @property
    def leaves_scale_open(self) -> bool:
        """Whether logs may be taken unasked. A model that the user has named gets none."""
        return self.log_target is None and self.features is None and self.intercept

    def key_of(self, stage: Stage) -> object:
        """All that the stage depends on, beyond the earlier stages."""
        # How many default features the rows can carry depends on the method and on a penalty.
        carrying = (self.method, self.is_penalised) if stage == "design" else None
        return self.where(stage=stage), carrying

    def with_columns(
        self, rename: Callable[[str], str | None], stages: Sequence[Stage] = STAGES
    ) -> "Settings":
        """Renames every column that the settings of `stages` name. None drops the choice."""

        def renamed(value: Any) -> Any:
            if isinstance(value, str):
                return rename(value)
            if isinstance(value, Filter):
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

        naming = self.where(names_columns=True).items()
        return self.changed(
            **{n: setting(value) for n, value in naming if value and FACTS[n].stage in stages}
        )


def _choices(kind: Any) -> tuple[str, ...]:
    """The words that a setting of this type, or each value of such a mapping, is limited to."""
    if get_origin(kind) is Literal:
        return get_args(kind)
    parts = [part for part in get_args(kind) if part is not type(None)]
    return _choices(parts[-1]) if len(parts) == 1 or get_origin(kind) is Mapping else ()


_CHOICES = {f.name: choices for f in fields(Settings) if (choices := _choices(f.type))}
FACTS: dict[str, Facts] = {f.name: f.metadata["facts"] for f in fields(Settings)}
_OF_RECORDS = {f.name: f.type for f in fields(Settings) if f.type in (Edits, tuple[Filter, ...])}
BY_ROW = tuple(f.name for f in fields(Settings) if f.type == tuple[RowName, ...])


def only(features: Sequence[str]) -> dict[str, object]:
    """The change of settings that uses exactly these features."""
    return {"features": list(features), "ticks": {}}


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise LinregError("bad_setting", message)


DEFAULTS = Settings()
