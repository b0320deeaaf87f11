"""Rows that lack a number: left out where that costs little, and otherwise filled."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Ints
from ..messages import Fix, Notice, counted, listed, quoted
from ..reading import Column, names
from ..reading.table import MISSING_LEVEL
from ..settings import Settings
from ..spec import Subject
from .exclusions import Reasons, Rows
from .reason import Reason

# The share of the rows that may be left out for a missing number, before gaps are filled instead.
_MOST_DROPPED, _MOST_AMONG_HOMES = 0.1, 0.02


class Gap(NamedTuple):
    """Rows whose number in a column is a code for "unknown"."""

    column: str
    reason: Reason
    rows: Ints


def is_gap(column: Column) -> Flags:
    if column.is_numeric:
        return np.isnan(column.values)
    return np.array([level == MISSING_LEVEL for level in column.levels])[column.codes]


def drop_or_fill(
    rows: Rows, gappy: list[Column], gaps: Sequence[Gap], settings: Settings, subject: Subject
) -> Rows:
    fill = Fix("Fill them in", {"missing": "fill"})
    complete = rows
    for column in gappy:
        nouns = f"row with no {column.name}", f"rows with no {column.name}"
        reasons = _why_missing(column, gaps)
        complete = complete.without(is_gap(column), f"no {column.name}", reasons, fill, nouns)
    is_gappy = np.any([np.isnan(c.values) for c in gappy if c.is_numeric], axis=0)
    lost = rows.count - complete.count
    quoted_names = listed([quoted(column.name) for column in gappy], 3)
    as_zero = [as_zero for c in gappy if (as_zero := blank_as_zero(c, gaps, settings))][:2]
    most = _MOST_AMONG_HOMES if subject.is_about_homes else _MOST_DROPPED
    drops_by_default = settings.textbook or lost <= most * rows.count
    if settings.missing == "drop" or (settings.missing is None and drops_by_default):
        kind = "number" if all(column.is_numeric for column in gappy) else "value"
        message = f"Left out {counted(lost, 'row')} with a missing {kind} in {quoted_names}."
        complete = replace(complete, filled=int((is_gappy & complete.usable).sum()))
        return (
            complete.noting(Notice("rows_dropped", message, fixes=(fill, *as_zero)))
            if lost
            else complete
        )
    filled = int((is_gappy & rows.usable).sum())
    message = (
        f"Filled missing numbers in {quoted_names} from the other features, in "
        f"{counted(filled, 'row')}, "
        'and gave each such column a term for "unknown".'
    )
    drop = Fix("Leave those rows out", {"missing": "drop"})
    return replace(rows, filled=filled).noting(
        Notice("rows_filled", message, fixes=(drop, *as_zero))
    )


def blank_as_zero(column: Column, gaps: Sequence[Gap], settings: Settings) -> Fix | None:
    """For a charge or an extra that is never written as 0, a blank may mean none."""
    if column.role != "number" or not column.has_gaps or column.name in settings.zero_blanks:
        return None
    is_judged = any(gap.column == column.name for gap in gaps)
    if is_judged or not names.says(column.name, "charge", "extra") or (column.values == 0).any():
        return None
    change = {"zero_blanks": [*settings.zero_blanks, column.name]}
    return Fix(f"Read a blank {column.name} as none", change)


def complaints(column: Column, rows: Ints) -> list[str]:
    """Of rows whose cell cannot be read."""
    return [f"{quoted(column.name)}: {column.complaint(text)}" for text in column.texts(rows)]


def _why_missing(column: Column, gaps: Sequence[Gap]) -> Reasons:
    def reasons(some: Ints) -> list[str]:
        found = np.full(len(some), f"no {column.name}", dtype=object)
        slips = np.flatnonzero(np.isin(some, column.unreadable))
        found[slips] = complaints(column, some[slips])
        for gap in gaps:
            if any(gap.column == each.name for each in (column, *column.inputs)):
                found[np.isin(some, gap.rows)] = gap.reason.text
        return list(found)

    return reasons
