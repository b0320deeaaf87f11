"""Cells that stand for "unknown": a word, a code such as 9999, and an area or a year of 0."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...arrays import Floats, correlation, median
from ...messages import figure
from ...reading import Column, names
from ...spec import Cleaning
from ..case import Case
from ..evidence import line_parts, tamed
from ..missing import MOST_DROPPED
from ..reason import Reason
from ..verdicts import Clean

_HIGH_CODES = (99, 999, 9998, 9999, 99_999, 999_999, 9_999_999, 99_999_999, 999_999_999)
_LOW_CODES = (-1, -9, -99, -999, -9999, -99_999)
# A 999-year lease is at most so many times the longest of the others.
_MOST_TIMES_BEYOND = 12
_STANDARD_ERRORS = 3
# An area is no home's if it is this much below the median, while its price is not.
_TINY_AREA, _TINY_PRICE = 25, 5
# A date is a placeholder if it lies so many years from the rest, and so many times their span.
_FAR_YEARS, _FAR_SPANS = 20, 4
# A word that stands so often was meant.
_NO_SLIP = 5


def unknown_words(case: Case) -> Iterator[Clean]:
    """A few unreadable cells are slips to correct. Many, or the same again and again, are not."""
    for column in case.columns("number", "date"):
        if (count := len(column.unreadable)) > 2:
            words = tuple(sorted(set(map(str.casefold, column.texts(column.unreadable)))))
            if count > min(MOST_DROPPED * len(case.table), _NO_SLIP * len(words)):
                yield Clean(column.name, Cleaning(unknown_words=words), Reason.of("unknown_words"))


def missing_codes(case: Case) -> Iterator[Clean]:
    for column in filter(case.is_judged, case.columns("number", "date")):
        is_empty = column.has_gaps and np.isnan(column.values).all()
        if column.inputs or is_empty or case.cleaning(column.name).is_blank_zero:
            continue
        find = _placeholders if column.role == "date" else _unreal
        for codes, reason in find(column, case):
            rows = np.flatnonzero(np.isin(column.values, codes) & ~case.rows.restored)
            # Only houses to value may have it, and then it changed nothing in the fit.
            rows = rows if case.rows.usable[rows].any() else rows[:0]
            yield Clean(column.name, Cleaning(gap_codes=tuple(codes)), reason, rows)


def _placeholders(column: Column, case: Case) -> Iterator[tuple[list[float], Reason]]:
    dates = np.sort(case.profile(column).known)
    if len(dates) < 5:
        return
    first, last = dates[len(dates) // 4], dates[-1 - len(dates) // 4]
    reach = max(_FAR_YEARS, _FAR_SPANS * (last - first))
    far = column.values[(column.values < first - reach) | (column.values > last + reach)]
    # Many different dates out there are real, if rare.
    if len(codes := sorted(set(far.tolist()))) <= 3:
        for code in codes:
            reason = Reason.of("missing_code", column=column.name, code=column.shown(code))
            yield [code], reason


def _unreal(column: Column, case: Case) -> Iterator[tuple[list[float], Reason]]:
    values, name = column.values, column.name
    is_code = np.zeros(len(values), dtype=bool)
    is_area = case.subject.is_about_homes and name in case.subject.floor_areas
    for code in codes_in(values, is_floor=names.says(name, "floor")):
        if is_area or not _prices_follow(column, code, case):
            is_code |= values == code
            written = figure(code, is_grouped=False)
            yield [code], Reason.of("missing_code", column=name, code=written)
    # Whether or not the table has a 0, since a new row may.
    if is_area and len(real := values[~is_code & (values > 0)]):
        yield [0.0], Reason.of("zero", column=name)
        prices = case.target.values
        is_tiny = values < median(real) / _TINY_AREA
        is_tiny &= prices > median(prices[prices > 0]) / _TINY_PRICE
        if tiny := sorted(set(values[is_tiny & (values != 0) & ~is_code].tolist())):
            yield tiny, Reason.of("tiny_area", column=name)
    elif (0 in values or np.nanmax(values) > 1850) and case.profile(column).is_years:
        may_be_never = names.says(name, "renovation", "extra") or (values > 0).mean() < 0.3
        if not may_be_never:
            yield [0.0], Reason.of("year_zero", column=name)


def _prices_follow(column: Column, code: float, case: Case) -> bool:
    """Whether the rows with this value fetch what so large a value would lead one to expect."""
    values = case.profile(column).values
    is_code, is_real = values == code, values < code
    if is_code.sum() < 3 or is_real.sum() < 5 or code > _MOST_TIMES_BEYOND * values[is_real].max():
        return False
    if 1600 < median(values[is_real]) < 2100:
        return False
    y, area = tamed(case.y), case.floor_area
    residuals = y - line_parts([case.profile(area).line] if area else [], y).sum(axis=0)
    excess = residuals[is_code].mean() - residuals[is_real].mean()
    is_clear = abs(excess) > _STANDARD_ERRORS * residuals[is_real].std() / np.sqrt(is_code.sum())
    slope = correlation(values[is_real], residuals[is_real])
    return bool(is_clear and slope * np.sign(excess) > -1 / np.sqrt(is_real.sum()))


def codes_in(values: Floats, times_beyond: float = 2, is_floor: bool = False) -> list[float]:
    """The codes for "unknown" that are here, and far from all the real values."""
    lowest, highest = np.nanmin(values), np.nanmax(values)
    if highest not in _HIGH_CODES and lowest not in _LOW_CODES:
        return []
    real = values[~np.isin(values, _HIGH_CODES + _LOW_CODES) & ~np.isnan(values)]
    if len(real) < 5:
        return []
    top, bottom = float(real.max()), float(real.min())
    high = [code for code in _HIGH_CODES if code > top * (5 if code == 99 else times_beyond)]
    # A floor of −1 is a basement; any other count or size cannot be below zero.
    low = [code for code in _LOW_CODES if code < 5 * min(bottom, 0) and (bottom >= 0 or code < -9)]
    codes: Sequence[float] = [*high, *(code for code in low if code != -1 or not is_floor)]
    return [code for code in codes if (values == code).any()]
