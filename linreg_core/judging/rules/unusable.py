"""Columns with nothing to fit: labels, constants, and those that are mostly empty."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Ints, has_more_values_than
from ...reading import Column
from ...reading.table import MISSING_LEVEL
from ..case import Case
from ..reason import Reason
from ..verdicts import LeaveOut

_MOST_MISSING, _MOST_MISSING_AREAS = 0.5, 0.8
# The share of the rows that a category's common levels must cover.
_LEAST_COVERED = 0.2


def unusable_columns(case: Case) -> Iterator[LeaveOut]:
    rows = case.rows.positions
    for column in case.columns("number", "date", "category") if len(rows) > 1 else ():
        if column.replaced_by:
            yield LeaveOut(column.name, Reason.of("replaced", whole=column.replaced_by))
        elif column.role == "category":
            if code := _category_fault(column, rows, case.is_place(column)):
                yield LeaveOut(column.name, Reason.of(code))
        elif code := _number_fault(column, case):
            yield LeaveOut(column.name, Reason.of(code, role=column.role))


def _number_fault(column: Column, case: Case) -> str | None:
    rows, is_floor_area = case.rows.positions, column.name in case.subject.floor_areas
    most_missing = _MOST_MISSING_AREAS if is_floor_area else _MOST_MISSING
    if column.has_gaps and np.isnan(column.values[rows]).mean() > most_missing:
        written = case.uncleaned.get(column.name, column)
        if np.isin(rows[np.isnan(column.values[rows])], written.unreadable).mean() > 0.5:
            return "unreadable"
        if np.isin(written.values, case.cleaning(column.name).gap_codes).any():
            return "unknown"
        return "empty" if np.isnan(column.values).mean() > 0.5 else "empty_here"
    is_varied = any(has_more_values_than(column.values[some], 1) for some in (rows[:64], rows))
    return None if is_varied else "constant"


def _category_fault(column: Column, rows: Ints, is_place: bool) -> str | None:
    counts = np.bincount(column.codes[rows], minlength=len(column.levels))
    if MISSING_LEVEL in column.levels and not is_place:
        # "NA" is an answer in a column such as the pool's quality; a blank is not.
        missing = counts[list(column.levels).index(MISSING_LEVEL)]
        is_ticked = len(column.levels) == 2 and missing < len(rows) - 2
        if missing > _MOST_MISSING * len(rows) and not is_ticked and _share_blank(column) > 0.5:
            return "empty"
    levels = np.count_nonzero(counts)
    if levels == 1:
        return "constant"
    is_scattered = counts[counts > 1].sum() < _LEAST_COVERED * len(rows)
    return "scattered" if is_scattered and levels > 2 else None


def _share_blank(column: Column) -> float:
    if not column.cells:
        return 0.0
    texts, codes = column.cells.distinct()
    return float(np.array([not text.strip() for text in texts])[codes].mean())
