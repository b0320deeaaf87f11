"""The price over something else, in any unit: over the floor area, or over its year's median."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Floats, Ints, evenly_spaced, median
from ..case import Case
from ..profile import Profile
from ..reason import Reason
from ..verdicts import LeaveOut

_FEWEST_ROWS, _MOST_ROWS = 12, 1000
# Such a ratio follows the price at least this closely.
_LEAST_CORRELATION = 0.15
# What is left of the price's spread, once the ratio and its divisor are known.
_LEFT_OVER = 0.06


def price_ratios(case: Case) -> Iterator[LeaveOut]:
    if not case.subject.is_about_prices or len(case.sample) < _FEWEST_ROWS:
        return
    some, numbers = evenly_spaced(len(case.sample), _MOST_ROWS), case.candidates("number")
    areas = [number for number in numbers if number.name in case.subject.floor_areas]
    for ratio in numbers:
        if ratio in areas or ratio.log_correlation < _LEAST_CORRELATION:
            continue
        divisor = (ratio.y - ratio.logs)[some]
        if np.isnan(divisor).mean() > 0.5 or ratio.distinct < len(some) / 10:
            continue
        y = ratio.y[some]
        for area in areas:
            # The rate itself must vary, or the area alone would account for the price.
            if _is_tight(divisor - area.logs[some], y - area.logs[some]):
                formula = f"{case.target.name} ÷ {area.name}"
                yield LeaveOut(ratio.name, Reason.of("computed", formula=formula))
        for group in _groupings(case) if ratio.log_correlation > 0.3 else ():
            groups = _groups(group)[some]
            if group is not ratio and _is_tight(_within(groups, divisor), _within(groups, y)):
                name = "year" if group.column.role == "date" else group.name
                reason = Reason.of("over_typical", target=case.target.name, group=name)
                yield LeaveOut(ratio.name, reason if _size(divisor) > 0.01 else Reason.of("share"))
                break


def _groupings(case: Case) -> list[Profile]:
    """Years and places: what prices are commonly set against."""
    return [
        profile
        for profile in case.candidates("number", "date", "category")
        if profile.column.role == "date"
        or (profile.column.role == "number" and profile.is_years)
        or (
            profile.column.role == "category"
            and (case.is_place(profile.column) or len(profile.rows) < 500)
        )
    ]


def _groups(profile: Profile) -> Ints:
    if profile.column.role == "date":
        return np.asarray(np.nan_to_num(profile.values).clip(0), np.intp)
    return profile.groups


def _within(groups: Ints, values: Floats) -> Floats:
    """Each value less the one before it in its group."""
    order = np.argsort(groups, kind="stable")
    return np.asarray(np.diff(values[order])[np.diff(groups[order]) == 0])


def _size(values: Floats) -> float:
    """The median absolute deviation. NaN with too few values."""
    known = values[~np.isnan(values)]
    return median(np.abs(known - median(known))) if len(known) >= _FEWEST_ROWS / 2 else np.nan


def _is_tight(left_over: Floats, spread_of_prices: Floats) -> bool:
    return _size(left_over) < _LEFT_OVER * _size(spread_of_prices)
