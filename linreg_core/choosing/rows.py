"""The rows that a fit uses, and the reason for each one that it does not."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np

from ..arrays import Flags, Ints
from ..messages import Fix, LinregError, Notice, counted, figure, listed, quoted
from ..reading import Column, Table
from ..reading.cells.levels import levels_of
from ..reading.cells.number_cell import read_number
from ..reading.cells.units import kind_of
from ..settings import Settings
from ..spec import Subject
from .exclusions import Rows
from .filters import rulings
from .judgement import RowsSetAside, unpacked
from .missing import Gap, complaints, drop_or_fill, is_gap
from .reason import NOUNS

# More unreadable cells than this in a column are its way of writing "unknown", and no slips.
_MOST_SLIPS = 5


def rows_by_the_user(table: Table, settings: Settings) -> Rows:
    """Without faulty rows, and those that the user's own choices leave out."""
    rows = Rows(np.ones(len(table), dtype=bool), np.zeros(len(table), dtype=bool))
    if settings.skip_lines:
        reversal = Fix("Bring them back", {"skip_lines": []})
        nouns = "row that you left out", "rows that you left out"
        rows = rows.without(
            table.is_among(settings.skip_lines), "left out by you", None, reversal, nouns
        )
    if settings.keep_lines:
        rows = replace(rows, restored=table.is_among(settings.keep_lines))
    return without_filtered(_without_faults(rows, table, settings), table, settings)


def without_filtered(rows: Rows, table: Table, settings: Settings) -> Rows:
    for matches, reason, removal in rulings(table, settings):
        rows = rows.without(
            matches, reason, None, removal, (f"row where {reason}", f"rows where {reason}")
        )
        if not matches.any():
            message = f"There is no row where {reason}, so that rule leaves none out."
            rows = rows.noting(Notice("idle_filter", message, "warning", (removal,)))
    return rows


def in_other_currencies(target: Column) -> dict[str, list[int]]:
    """The rows whose cell is an amount with another sign than its column's, by that sign."""
    found: dict[str, list[int]] = {}
    rows = target.unreadable if kind_of(target.unit) == "money" else target.unreadable[:0]
    for row, cell in zip(rows.tolist(), map(read_number, target.texts(rows)), strict=True):
        if cell and cell.unit != target.unit and kind_of(cell.unit) == "money":
            found.setdefault(cell.unit, []).append(row)
    return found


def rows_with_target(rows: Rows, table: Table, target: Column) -> Rows:
    for sign, own in in_other_currencies(target).items():
        title = f"{target.name} is in {sign.upper()}"
        rows = rows.without(np.array(own), title, nouns=NOUNS["other_currency"])
    rows = _without_unreadable(rows, table, target)
    return rows.without(np.isnan(target.values), f"no {target.name}") if target.has_gaps else rows


def rows_with_features(
    rows: Rows,
    table: Table,
    target: Column,
    features: Sequence[Column],
    gaps: Sequence[Gap],
    settings: Settings,
    subject: Subject,
) -> Rows:
    numeric = [column for column in features if column.is_numeric]
    for column in dict.fromkeys(each for own in numeric for each in own.inputs or [own]):
        rows = _noting_unreadable(rows, table, column)
    logged = [column for column in numeric if column.name in settings.logs]
    for column in [target, *logged] if settings.log_target else logged:
        rows = _without_non_positive(rows, column)
    if settings.cluster:
        clusters = levels_of(table[settings.cluster], len(table))
        reason = f"no {settings.cluster} to cluster by"
        nouns = f"row with {reason}", f"rows with {reason}"
        rows = rows.without(is_gap(clusters), reason, nouns=nouns)
    if settings.weights:
        rows = _with_weights(rows, table[settings.weights])
    gappy = [column for column in numeric if column.has_gaps]
    if settings.textbook and settings.missing != "fill":
        # Otherwise missing text is a level of its own.
        gappy += [column for column in features if not column.is_numeric]
    gappy = [column for column in gappy if (is_gap(column) & rows.usable).any()]
    rows = drop_or_fill(rows, gappy, gaps, settings, subject) if gappy else rows
    return _only_first(rows, settings.first_rows) if settings.first_rows else rows


def _with_weights(rows: Rows, weights: Column) -> Rows:
    no_weights = Fix("Use no weights", {"weights": None})
    if weights.role != "number" or (weights.values[rows.usable] < 0).any():
        message = f"{quoted(weights.name)} cannot be the weights, which are numbers from 0 up."
        raise LinregError("bad_weights", message, no_weights)
    title = f"{weights.name} is 0 or missing, so the row has no weight"
    nouns = "row with no weight", "rows with no weight"
    return rows.without(~(weights.values > 0), title, nouns=nouns)


def _only_first(rows: Rows, count: int) -> Rows:
    reason, reversal = (
        f"after the first {figure(count)}",
        Fix("Use every row", {"first_rows": None}),
    )
    nouns = f"row {reason}", f"rows {reason}"
    return rows.without(rows.positions[count:], reason, None, reversal, nouns)


def _bringing_back(table: Table, rows: Ints | Flags, settings: Settings) -> Fix:
    lines = [*settings.keep_lines, *table.lines[rows].tolist()]
    return Fix("Bring them back", {"keep_lines": lines})


def _without_faults(rows: Rows, table: Table, settings: Settings) -> Rows:
    def reasons(some: Ints) -> list[str]:
        return [table.faults[row].reason for row in some.tolist()]

    is_literal = settings.as_written or settings.textbook
    faults = {r: f for r, f in table.faults.items() if not (f.is_inferred and is_literal)}
    summaries, ragged = (
        np.array([row for row in sorted(faults) if faults[row].kind == kind], np.intp)
        for kind in ("summary", "ragged")
    )
    reversal = _bringing_back(table, summaries, settings)
    fewer = rows.without(summaries, "a total or other summary", None, reversal, ("total", "totals"))
    rows = _noting_set_aside(rows, fewer, table)
    reversal, nouns = _bringing_back(table, ragged, settings), ("ragged row", "ragged rows")
    fewer = rows.without(ragged, "too many cells, or too few", reasons, reversal, nouns)
    if fewer is rows:
        return rows
    bad = fewer.exclusions[-1].rows
    message = f"Line {figure(table.lines[bad[0]])} has {reasons(bad[:1])[0]}."
    return fewer.noting(_until_corrected("ragged", message, len(bad)))


def set_aside(rows: Rows, table: Table, verdict: RowsSetAside, settings: Settings) -> Rows:
    found, title, code = unpacked(verdict.rows), verdict.reason.text, verdict.reason.code

    def reasons(some: Ints) -> list[str]:
        if verdict.originals is None:
            return [title] * len(some)
        originals = unpacked(verdict.originals)[np.searchsorted(found, some)]
        return [f"a repeat of line {figure(line)}" for line in table.lines[originals].tolist()]

    reversal = _bringing_back(table, found[rows.usable[found]], settings)
    fewer = rows.without(found, title, reasons, reversal, NOUNS[code], code)
    return _noting_set_aside(rows, fewer, table)


def _noting_set_aside(before: Rows, after: Rows, table: Table) -> Rows:
    if after is before:
        return before
    found = after.exclusions[-1]
    lines = listed([figure(line) for line in table.lines[found.rows[:5]].tolist()], 5)
    where = f"line {lines}" if len(found.rows) == 1 else f"lines {lines}"
    if len(found.rows) > 5:
        where = f"such as {where}"
    message = f"Left out {counted(len(found.rows), 'row')} ({where}): {found.title}."
    return after.noting(Notice("set_aside", message, fixes=tuple(filter(None, [found.reversal]))))


def _without_unreadable(rows: Rows, table: Table, target: Column) -> Rows:
    title = f"{target.name} cannot be read"
    nouns = f"row whose {title}", f"rows whose {title}"
    fewer = rows.without(target.unreadable, title, partial(complaints, target), nouns=nouns)
    if fewer is rows:
        return rows
    bad = fewer.exclusions[-1].rows
    return fewer.noting(_until_corrected("bad_cell", _first_slip(table, target, bad), len(bad)))


def _noting_unreadable(rows: Rows, table: Table, feature: Column) -> Rows:
    if not len(bad := feature.unreadable[rows.usable[feature.unreadable]]):
        return rows
    rest = (
        "It counts as a gap until you correct it."
        if len(bad) == 1
        else f"{figure(len(bad))} such cells count as gaps."
    )
    level: Literal["info", "error"] = "info" if len(bad) > _MOST_SLIPS else "error"
    return rows.noting(Notice("bad_cell", f"{_first_slip(table, feature, bad)} {rest}", level))


def _first_slip(table: Table, column: Column, rows: Ints) -> str:
    return f"Line {figure(table.lines[rows[0]])}, {complaints(column, rows[:1])[0]}."


def _until_corrected(code: str, message: str, count: int) -> Notice:
    rest = (
        "The row is left out until you correct it."
        if count == 1
        else f"{figure(count)} such rows are left out until you correct them."
    )
    return Notice(code, f"{message} {rest}", "error")


def _without_non_positive(rows: Rows, column: Column) -> Rows:
    fewer = rows.without(
        column.values <= 0,
        f"{column.name} is zero or less, and has no log",
        nouns=("row with no log", "rows with no log"),
    )
    if fewer is rows:
        return rows
    lost = counted(rows.count - fewer.count, "row")
    message = f"Left out {lost} where {quoted(column.name)} is zero or less, and so has no log."
    return fewer.noting(Notice("no_log", message, "warning"))
