"""The rows that a fit uses, and the reason for each one that it does not."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from ..arrays import Flags, Ints
from ..messages import Cure, LinregError, Notice, counted, listed, quoted
from ..reading import Column, Table
from ..reading.cells import Cells
from ..reading.columns import level_key, level_name, levels_of, read_like
from ..reading.table import MISSING_LEVEL
from ..settings import Filter, Settings

_MOST_DROPPED = 0.1


@dataclass(frozen=True, eq=False)
class Exclusion:
    rows: Ints
    reasons: Callable[[Ints], list[str]]


@dataclass(frozen=True, eq=False)
class Rows:
    usable: Flags
    exclusions: tuple[Exclusion, ...] = ()
    notices: tuple[Notice, ...] = ()

    def without(self, unwanted: Flags | Ints, why: str | Callable[[Ints], list[str]]) -> "Rows":
        """A row is listed once, under the first reason that applies to it."""
        rows = np.flatnonzero(unwanted) if unwanted.dtype == bool else unwanted.astype(np.intp)
        rows = rows[self.usable[rows]]
        if not len(rows):
            return self
        usable = self.usable.copy()
        usable[rows] = False
        reasons = (lambda some: [why] * len(some)) if isinstance(why, str) else why
        return Rows(usable, (*self.exclusions, Exclusion(rows, reasons)), self.notices)

    def noting(self, notice: Notice) -> "Rows":
        return replace(self, notices=(*self.notices, notice))

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.usable))


def rows_with_target(table: Table, target: Column, settings: Settings) -> Rows:
    rows = Rows(np.ones(len(table), dtype=bool))
    if settings.skip_lines:
        rows = rows.without(np.isin(table.lines, settings.skip_lines), "left out by you")
    faulty = np.array(sorted(table.faults), dtype=np.intp)
    rows = rows.without(faulty, lambda some: [table.faults[row].reason for row in some.tolist()])
    if ragged := [row for row in faulty.tolist() if table.faults[row].kind == "ragged"]:
        message = f"Line {table.lines[ragged[0]]:,} has {table.faults[ragged[0]].reason}."
        rows = rows.noting(_left_out_notice("ragged", message, len(ragged)))
    for rule in settings.filters:
        rows = _without_matches(rows, table, rule, settings)
    rows = _without_unreadable(rows, table, target)
    return rows.without(np.isnan(target.values), f"no {target.name}")


def rows_with_features(
    rows: Rows, table: Table, target: Column, features: Sequence[Column], settings: Settings
) -> Rows:
    numeric = [column for column in features if column.is_numeric]
    for column in numeric:
        rows = _without_unreadable(rows, table, column)
    logged = [column for column in numeric if column.name in settings.logs]
    for column in [target, *logged] if settings.log_target else logged:
        rows = _without_non_positive(rows, column)

    if settings.cluster:
        clusters = levels_of(table[settings.cluster], len(table))
        is_missing = np.array([level == MISSING_LEVEL for level in clusters.levels])
        rows = rows.without(is_missing[clusters.codes], f"no {settings.cluster} to cluster by")

    gappy = [c for c in numeric if c.has_gaps and (np.isnan(c.values) & rows.usable).any()]
    if not gappy:
        return rows
    complete = rows
    for column in gappy:
        complete = complete.without(np.isnan(column.values), f"no {column.name}")
    lost = rows.count - complete.count
    names = listed([quoted(column.name) for column in gappy], 3)
    if (settings.missing or ("drop" if lost <= _MOST_DROPPED * rows.count else "fill")) == "drop":
        message = f"Left out {counted(lost, 'row')} with a missing number in {names}."
        cure = Cure("Fill with the median", {"missing": "fill"})
        return complete.noting(Notice("rows_dropped", message, cures=(cure,)))
    message = f"Filled missing numbers in {names} with the median, in {counted(lost, 'row')}."
    cure = Cure("Leave those rows out", {"missing": "drop"})
    return rows.noting(Notice("rows_filled", message, cures=(cure,)))


def _without_unreadable(rows: Rows, table: Table, column: Column) -> Rows:
    def complaints(some: Ints) -> list[str]:
        return [f"{quoted(column.name)}: {column.complaint(text)}" for text in column.texts(some)]

    fewer = rows.without(column.unreadable, complaints)
    if fewer is rows:
        return rows
    bad = fewer.exclusions[-1].rows
    message = f"Line {table.lines[bad[0]]:,}, {complaints(bad[:1])[0]}."
    return fewer.noting(_left_out_notice("bad_cell", message, len(bad)))


def _left_out_notice(code: str, message: str, count: int) -> Notice:
    rest = (
        "The row is left out until you correct it."
        if count == 1
        else f"{count:,} such rows are left out until you correct them."
    )
    return Notice(code, f"{message} {rest}", "error")


def _without_non_positive(rows: Rows, column: Column) -> Rows:
    fewer = rows.without(column.values <= 0, f"{column.name} is zero or less, and has no log")
    if fewer is rows:
        return rows
    lost = counted(rows.count - fewer.count, "row")
    message = f"Left out {lost} where {quoted(column.name)} is zero or less, and so has no log."
    return fewer.noting(Notice("no_log", message, "warning"))


def _without_matches(rows: Rows, table: Table, rule: Filter, settings: Settings) -> Rows:
    reason = f"{rule.column} {_wording(rule)}"
    others = [asdict(other) for other in settings.filters if other != rule]
    cure = Cure("Remove the rule", {"filters": others})
    if question := table[rule.column].question:
        raise LinregError.of(question)
    try:
        matches = _matches(table[rule.column], len(table), rule)
    except LinregError as error:
        message = f"Rows where {reason} cannot be left out: {error}"
        raise LinregError("bad_filter", message, cure) from None
    if not matches.any():
        message = f"There is no row where {reason}, so that rule leaves none out."
        return rows.noting(Notice("idle_filter", message, "warning", (cure,)))
    return rows.without(matches, reason)


def _wording(rule: Filter) -> str:
    return (
        f"{rule.test} {rule.value}"
        if rule.test.startswith("is")
        else f"is {rule.test} {rule.value}"
    )


def _matches(column: Column, count: int, rule: Filter) -> Flags:
    if column.is_numeric:
        value = read_like(column, Cells.of([rule.value])).values[0]
        if np.isnan(value):
            example = ", such as 2024-12-31" * (column.role == "date")
            raise LinregError("bad_filter", f"{column.complaint(rule.value)}{example}.")
        compare = {"below": np.less, "above": np.greater, "is": np.equal, "is not": np.not_equal}
        matches: Flags = compare[rule.test](column.values, value)
        return matches
    if rule.test in ("below", "above"):
        raise LinregError("bad_filter", f'{quoted(column.name)} is text: use "is" or "is not".')
    levels = levels_of(column, count)
    wanted = level_key(level_name(rule.value))
    equal = np.array([level_key(level) == wanted for level in levels.levels])[levels.codes]
    return equal if rule.test == "is" else ~equal
