"""Numbers that stand for "unknown": codes such as 9999, and an area or a year of 0."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Flags, Floats, Ints, median
from ..messages import figure
from ..reading import Column, Table, names
from ..settings import Settings
from .homes import Homes

# The share of the rows that may be left out for a missing number, before gaps are filled instead.
MOST_DROPPED = 0.1
_HIGH_CODES = (99, 999, 9998, 9999, 99_999, 999_999, 9_999_999, 99_999_999, 999_999_999)
_LOW_CODES = (-1, -9, -99, -999, -9999, -99_999)


@dataclass(frozen=True, eq=False)
class Gap:
    column: str
    rows: Ints
    reason: str


def judge_columns(
    table: Table, target: Column, homes: Homes | None, settings: Settings
) -> tuple[Table, list[Gap]]:
    """The table with such numbers made missing, and with the blanks that mean none made 0."""
    columns, gaps = list(table.columns), []
    is_kept = np.isin(table.lines, settings.keep_lines) if settings.keep_lines else None
    for position, column in enumerate(table.columns):
        if not column.is_numeric or column is target:
            continue
        if len(column.unreadable) > max(2, MOST_DROPPED * len(table)):
            words = frozenset(map(str.casefold, column.texts(column.unreadable)))
            column = columns[position] = replace(column, unknown_words=words)
        if column.role != "number":
            continue
        if column.name in settings.zero_blanks:
            values = np.nan_to_num(column.values)
            values[column.unreadable] = np.nan
            columns[position] = replace(column, values=values, is_blank_zero=True)
        elif homes and not settings.as_written and column.name not in settings.trusted:
            values, codes = column.values, []
            for is_unreal, reason in _unreal(column, target, homes):
                rows = np.flatnonzero(is_unreal if is_kept is None else is_unreal & ~is_kept)
                if len(rows):
                    codes += sorted(set(values[rows].tolist()))
                    values = values.copy()
                    values[rows] = np.nan
                    gaps.append(Gap(column.name, rows, reason))
                    columns[position] = replace(column, values=values, gap_codes=tuple(codes))
    return table if columns == list(table.columns) else replace(table, columns=columns), gaps


def _unreal(column: Column, target: Column, homes: Homes) -> Iterator[tuple[Flags, str]]:
    values = column.values
    if column.has_gaps and np.isnan(values).all():
        return
    is_code = np.zeros(len(values), dtype=bool)
    for code in codes_in(values, is_floor=names.says(column.name, "floor")):
        is_code |= values == code
        yield (
            values == code,
            f"{column.name} is {figure(code).replace(',', '')}, a code for unknown",
        )
    is_area = homes.is_floor_area(column)
    if not is_area and not (values == 0).any():
        return
    real = values[~is_code & (values > 0)]
    if not len(real):
        return
    if is_area:
        yield values == 0, f"{column.name} is 0"
        prices = target.values[target.values > 0]
        # Unless the price is as tiny as the area.
        is_tiny = (values < median(real) / 25) & (target.values > median(prices) / 5)
        yield is_tiny & (values != 0) & ~is_code, f"{column.name} is too small for a home"
    elif _are_years(real) and not _may_be_never(column, len(real)):
        yield values == 0, f"{column.name} is the year 0"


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


def _are_years(values: Floats) -> bool:
    return bool(((values >= 1600) & (values <= 2100)).mean() >= 0.98 and median(values) > 1850)


def _may_be_never(column: Column, with_a_year: int) -> bool:
    return names.says(column.name, "renovation", "extra") or with_a_year < 0.3 * len(column.values)
