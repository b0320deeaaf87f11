"""What a model needs to know of a category: how many levels it has room for, and what they mean."""

import math

import numpy as np

from .. import limits
from ..choosing.choice import MOST_LEVELS
from ..choosing.reason import Reason
from ..reading import Column
from ..reading.cells.levels import answer_key, level_key
from ..reading.table import MISSING_LEVEL
from ..terms.pooling import common_levels
from .review import Review
from .sample import Sample
from .twins import determines

# Multiply-adds for XᵀX. It keeps a default fit under the wait that the page asks about.
_MOST_WORK = 1e10
_NEARLY_ALL = 0.9


def within_room(review: Review, features: list[Column]) -> dict[str, int]:
    """The most levels of each category that has to pool more. The largest give way first."""
    rows = review.rows
    room = min(limits.CELLS // len(rows), int(math.sqrt(2 * _MOST_WORK / len(rows))), len(rows) - 1)
    room -= sum(column.is_numeric for column in features)
    terms, most_levels = {}, {}
    for column in (column for column in features if not column.is_numeric):
        counts = np.bincount(column.codes[rows])
        common = int(common_levels(counts, review.is_place(column), MOST_LEVELS).sum())
        # The baseline has no term, and the rare levels share one.
        terms[column.name] = common - (np.count_nonzero(counts) == common)
    for name in sorted(terms, key=terms.__getitem__):
        if terms[name] > room > 1:
            most_levels[name] = room
        elif terms[name] > room and len(features) > 1:
            review.leave_out(name, Reason.of("too_many_terms"))
        room -= terms[name]
    return most_levels


def wider_categories(
    column: Column, others: list[Column], review: Review, sample: Sample
) -> tuple[str, ...]:
    """Those that its levels lie in, as ZIP codes do in cities. The finest comes first."""

    def encloses(other: Column) -> bool:
        are_places = review.is_place(column) and review.is_place(other)
        return are_places or determines(sample[column].groups, sample[other].groups)

    wider = [c for c in others if 1 < len(c.levels) < len(column.levels) and encloses(c)]
    return tuple(other.name for other in sorted(wider, key=lambda other: -len(other.levels)))


def missing_means_none(column: Column, review: Review, sample: Sample) -> bool:
    """As it does in a pool's quality."""
    if MISSING_LEVEL not in column.levels or "none" in map(level_key, column.levels):
        return False
    is_missing = column.codes[sample.rows] == list(column.levels).index(MISSING_LEVEL)
    if set(map(answer_key, column.levels)) == {"yes", MISSING_LEVEL} or is_missing.mean() > 0.5:
        return True
    without, with_one = sample.rows[is_missing][:100], sample.rows[~is_missing][:100]
    # The garage's type is missing just where its area is 0.
    return len(without) > 1 and any(
        np.mean(other.values[without] == 0) >= _NEARLY_ALL
        and np.mean(other.values[with_one] > 0) >= _NEARLY_ALL
        for other in review.columns("number")[:200]
    )
