"""Whole numbers that only number the rows."""

import numpy as np

from ..arrays import Ints, correlation
from ..choosing.judgement import Doubt, Recast
from ..choosing.reason import Reason
from ..reading import Column
from ..terms.fingerprints import may_count
from .review import Review
from .sample import are_years, is_measure

# Measured values would have rows² ÷ span ÷ 2 equal pairs by chance. A counter has none.
_EQUAL_PAIRS = 4
# The target follows a column if their correlation is over so many standard errors.
_FOLLOWS = 2


def is_counter(column: Column, rows: Ints) -> bool:
    """By its values alone, in whatever order they stand."""
    if not len(rows) or not may_count(column, rows) or is_measure(column):
        return False
    values = column.values[rows]
    return len(rows) ** 2 / (float(np.ptp(values)) + 1) / 2 >= _EQUAL_PAIRS and not are_years(
        values
    )


def set_counters_aside(review: Review) -> None:
    """Outside homes, one that the target follows may be a dose or a step, so it is asked about."""
    everyone, features = np.arange(len(review.table)), review.columns("number", "date", "category")
    named = (*review.settings.roles, *review.subject.floor_areas, review.settings.place)
    if where := review.subject.coordinates:
        named += (where.north, where.east)
    for column in review.candidates("number") if len(features) > 1 else ():
        if column.name in named or not is_counter(column, everyone):
            continue
        r = correlation(column.values, review.target.values)
        if review.subject.is_about_homes or abs(r) * np.sqrt(len(everyone)) < _FOLLOWS:
            review.recast(Recast(column.name, "label", Reason.of("counter")))
        elif review.table.has_header:
            review.doubts.append(Doubt("counter", column.name))
