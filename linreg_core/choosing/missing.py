"""Rows that lack a number: left out where that costs little, and otherwise filled."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Ints
from ..messages import Fix, Notice, counted, listed, quoted
from ..reading import Column, names
from ..settings import Settings
from .exclusions import Reasons, Rows
from .verdicts import Reread

# The share of the rows that may be left out for a missing number, before gaps are filled instead.
MOST_DROPPED = 0.1


def drop_or_fill(
    rows: Rows, gappy: list[Column], gaps: Sequence[Reread], settings: Settings
) -> Rows:
    fill = Fix("Fill them in", {"missing": "fill"})
    complete = rows
    for column in gappy:
        nouns = f"row with no {column.name}", f"rows with no {column.name}"
        reasons = _why_missing(column, gaps)
        complete = complete.without(
            np.isnan(column.values), f"no {column.name}", reasons, fill, nouns
        )
    is_gappy = np.any([np.isnan(column.values) for column in gappy], axis=0)
    lost = rows.count - complete.count
    quoted_names = listed([quoted(column.name) for column in gappy], 3)
    as_zero = [as_zero for c in gappy if (as_zero := blank_as_zero(c, gaps, settings))][:2]
    if (settings.missing or ("drop" if lost <= MOST_DROPPED * rows.count else "fill")) == "drop":
        message = f"Left out {counted(lost, 'row')} with a missing number in {quoted_names}."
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


def blank_as_zero(column: Column, gaps: Sequence[Reread], settings: Settings) -> Fix | None:
    """For a charge or an extra that is never written as 0, a blank may mean none."""
    if column.role != "number" or not column.has_gaps or column.is_blank_zero:
        return None
    is_judged = any(gap.column.name == column.name for gap in gaps)
    if is_judged or not names.says(column.name, "charge", "extra") or (column.values == 0).any():
        return None
    change = {"zero_blanks": [*settings.zero_blanks, column.name]}
    return Fix(f"Read a blank {column.name} as none", change)


def _why_missing(column: Column, gaps: Sequence[Reread]) -> Reasons:
    def reasons(some: Ints) -> list[str]:
        found = np.full(len(some), f"no {column.name}", dtype=object)
        for gap in gaps:
            if gap.column.name == column.name:
                found[np.isin(some, gap.rows)] = gap.reason.text
        return list(found)

    return reasons
