"""Repeated values are a feature if they help on held-out rows, whatever their column is called.

Each column is tried on what the numbers, and the columns before it, leave unexplained.
"""

from collections.abc import Iterator

import numpy as np

from ...arrays import Floats, correlation
from ..case import Case
from ..evidence import curve_gain, gain, level_effects, line_parts, tamed
from ..profile import Profile
from ..reason import Reason
from ..verdicts import LeaveOut, Place, Recast

_FEWEST_ROWS = 20
_MOST_NUMBERS, _ROWS_A_NUMBER = 12, 10
# A category with fewer levels than this costs too little to be worth doubting.
_MANY_LEVELS = 10
# The share of the unexplained variance that a column must remove, by what is presumed of it.
_FOR_A_PLACE, _FOR_A_CATEGORY, _FOR_A_LABEL, _FOR_A_NUMBER = 0.0, 0.01, 0.15, 0.08
# Codes explain so many times what a smooth curve in them does.
_TIMES_A_CURVE = 2
_FEWEST_CODES, _ROWS_A_CODE = 4, 5


def useful_levels(case: Case) -> Iterator[LeaveOut | Recast | Place]:
    if not case.subject.is_about_prices or len(case.sample) < _FEWEST_ROWS:
        return
    y, is_about_homes = tamed(case.y), case.subject.is_about_homes
    numbers = case.candidates("number", "date")
    strongest = sorted(numbers, key=lambda number: -abs(correlation(number.line, y)))
    strongest = strongest[: min(_MOST_NUMBERS, len(y) // _ROWS_A_NUMBER)]
    parts = dict(zip(strongest, line_parts([n.line for n in strongest], y), strict=True))
    residuals = y - sum(parts.values())

    for profile in _in_order(case, residuals):
        # A number's own line is put back, to compete with its levels.
        own = residuals + parts.get(profile, 0)
        effects = level_effects(profile.groups, own)
        gained = gain(own, effects)
        is_useful = gained > _burden(profile, own, case)
        if is_useful:
            residuals = own - effects
        if profile.column.role != "category":
            if is_useful:
                code = "a_category" if profile.column.role == "label" else "codes"
                yield Recast(profile.name, "category", Reason.of(code))
                is_place = profile.distinct >= _MANY_LEVELS or profile.says("address")
                if is_place and is_about_homes:
                    yield Place(profile.name)
        elif profile.distinct >= _MANY_LEVELS and not is_useful:
            yield LeaveOut(
                profile.name, Reason.of("idle_levels", levels=len(profile.column.levels))
            )
        elif profile.distinct >= _MANY_LEVELS and gained > _FOR_A_LABEL and is_about_homes:
            yield Place(profile.name)


def _in_order(case: Case, residuals: Floats) -> list[Profile]:
    """Places, then the other categories, then the challengers; each kind with its best first."""
    categories = case.candidates("category")
    challengers = [
        profile
        for profile in case.candidates("label", "number")
        if profile.name not in case.settings.roles and _may_be_levels(profile, case)
    ]

    def rank(profile: Profile) -> tuple[bool, bool, float]:
        gained = gain(residuals, level_effects(profile.groups, residuals))
        return case.is_place(profile.column), profile.column.role == "category", gained

    return sorted([*categories, *challengers], key=rank, reverse=True)


def _may_be_levels(profile: Profile, case: Case) -> bool:
    if profile.column.role == "label":
        return profile.distinct > 1 and profile.share_in_groups_of(_ROWS_A_CODE) > 0.5
    is_amount = (
        profile.column.unit or profile.column.inputs or profile.name in case.subject.floor_areas
    )
    if is_amount or profile.says("area", "rooms", "extra", "charge", "period", "price", "floor"):
        return False
    if not profile.is_whole or profile.is_years or profile.distinct < _FEWEST_CODES:
        return False
    return profile.share_in_groups_of(_ROWS_A_CODE) > 0.8


def _burden(profile: Profile, residuals: Floats, case: Case) -> float:
    chance = 2 * np.sqrt(2 * profile.distinct) / len(residuals)
    if profile.column.role == "category":
        if profile.says("reference", "person", "identifier") and not case.is_place(profile.column):
            return max(_FOR_A_LABEL, chance)
        return _FOR_A_PLACE if case.is_place(profile.column) else max(_FOR_A_CATEGORY, chance / 2)
    if profile.column.role == "label":
        return max(_FOR_A_LABEL if profile.distinct >= _MANY_LEVELS else _FOR_A_CATEGORY, chance)
    curve = curve_gain(profile.line, residuals, degree=min(3, profile.distinct // 3))
    return max(_FOR_A_NUMBER, chance) + _TIMES_A_CURVE * curve
