"""Whether a row summarises a group of rows, weighed by the odds against a chance match.

A column that takes about 3,000 values matches by chance once in 3,000 tries, and a column of
digits once in ten. The odds of independent columns multiply.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints, as_selection, evenly_spaced, median
from ..table import Column
from .summary_labels import Label

_COLUMNS_EXAMINED, _MOST_MEASURES, _SAMPLE_ROWS = 100, 12, 200
_SIGNIFICANT_DIGITS = 12
# A column whose ratio to another varies by less than this is that one in another unit.
_COPY = 0.01
# A column with fewer possible values than this holds small counts.
_VARIED = 20
# Rounded figures do not quite add up to their rounded total.
_ROUNDING, _EXACT, _ROUNDED_FROM_ROWS = 1e-4, 1e-9, 11

# One of so many of the largest columns must match.
LEADS = 2
# A grand total or an average stands within so many rows of an end of the table.
EDGE_ROWS = 4
# The fewest rows that each kind of summary covers.
FEWEST_IN_SUBTOTAL, _FEWEST_IN_TOTAL, _FEWEST_IN_AVERAGE = 3, 5, 7
# The odds that each kind needs. They rise with the number of rows that could have matched.
_TOTAL_ODDS, _AVERAGE_ODDS, _SUBTOTAL_ODDS_A_ROW = 200, 1e5, 100
_NAMED_TOTAL_ODDS, _NAMED_STATISTIC_ODDS = 5, 1000
# A "Total" of rows that are not shown is this many times the largest of at least so many others.
_BEYOND, _FEWEST_TO_BE_BEYOND = 1.5, 9


@dataclass(frozen=True)
class Measure:
    """A column of numbers that a summary might add up."""

    values: Floats
    sample: Floats
    # Every sampled value is a multiple of `step`, and most lie within `span` of one another.
    step: float
    span: float
    size: float

    @property
    def is_varied(self) -> bool:
        return self.span >= _VARIED * self.step

    def mirrored(self) -> "Measure":
        return replace(self, values=self.values[::-1])


class Suspect(NamedTuple):
    row: int
    label: Label | None = None
    # How many rows have a label of its kind.
    namesakes: int = 0


# The statistics of a group that one cell equals, with the odds against each.
_Matches = dict[str, float]


def find_measures(columns: Sequence[Column]) -> list[Measure]:
    """Largest first, so the price leads. A copy in another unit is no second proof, and goes."""
    found = [_measure(c.values) for c in columns[:_COLUMNS_EXAMINED] if c.role == "number"]
    kept: list[Measure] = []
    for measure in sorted(filter(None, found), key=lambda measure: -measure.size):
        if len(kept) < _MOST_MEASURES and not any(_is_copy(measure, other) for other in kept):
            kept.append(measure)
    return kept


def _measure(values: Floats) -> Measure | None:
    sample = values[evenly_spaced(len(values), _SAMPLE_ROWS)]
    known = sample[np.isfinite(sample)]
    if not len(known) or known.min() == known.max():
        return None
    digits = math.ceil(math.log10(np.abs(known).max()))
    unit = 10.0 ** max(digits - _SIGNIFICANT_DIGITS, -300)
    step = unit * max(math.gcd(*map(round, (known / unit).tolist())), 1)
    return Measure(values, sample, step, _span(known), median(np.abs(known)))


def _span(values: Floats) -> float:
    """The range without the top and bottom tenths."""
    ordered = np.sort(values).tolist()
    return float(ordered[-1 - len(ordered) // 10] - ordered[len(ordered) // 10])


def _is_copy(smaller: Measure, larger: Measure) -> bool:
    both = (smaller.sample > 0) & (larger.sample > 0)
    if both.sum() < _FEWEST_IN_TOTAL:
        return False
    return _span(np.log(smaller.sample[both]) - np.log(larger.sample[both])) < _COPY


def summarises(measures: list[Measure], suspect: Suspect, group: Ints) -> bool:
    filled = [measure for measure in measures if not np.isnan(measure.values[suspect.row])]
    if not any(_matches(measure, suspect, group) for measure in filled[:LEADS]):
        return False
    matches = [_matches(measure, suspect, group) for measure in filled]
    missed = [measure for measure, found in zip(filled, matches, strict=True) if not found]
    summed = [measure for measure, found in zip(filled, matches, strict=True) if "sum" in found]
    if len(missed) > len(filled) / 2:
        return False
    if ("sum" in matches[0] or len(summed) > 1) and _is_grand_total(summed, suspect.row, group):
        return True
    # Otherwise the largest column must match, whatever the small ones do.
    if not matches[0]:
        return False
    if suspect.label == "total":
        fewest_sums = 1 if len(group) >= FEWEST_IN_SUBTOTAL else min(2, len(filled))
        odds = _odds(matches, "sum", "mean")
        return len(summed) >= fewest_sums and odds >= _NAMED_TOTAL_ODDS * suspect.namesakes
    if len(group) < FEWEST_IN_SUBTOTAL:
        return False
    if suspect.label == "statistic":
        return _is_named_statistic(matches, suspect.namesakes)
    if sum("mean" in found for found in matches) > 1 and len(group) >= _FEWEST_IN_AVERAGE:
        return not missed and _odds(matches, "sum", "mean") >= _AVERAGE_ODDS
    # A ratio in a subtotal lies among those of its rows. A large house is large in every column.
    if any(m.values[suspect.row] > np.nanmax(m.values[group], initial=0) for m in missed):
        return False
    is_unlikely = _odds(matches, "sum") >= _SUBTOTAL_ODDS_A_ROW * len(filled[0].values)
    return len(summed) > 1 and filled[0].is_varied and is_unlikely


def _odds(matches: list[_Matches], *kinds: str) -> float:
    return math.prod(max(found.get(kind, 1) for kind in kinds) for found in matches)


def _is_grand_total(summed: list[Measure], row: int, group: Ints) -> bool:
    is_of_all = len(group) >= max(_FEWEST_IN_TOTAL, len(summed[0].values) - 2 * EDGE_ROWS)
    # A value as large as all the others together could have been any multiple of the step.
    return is_of_all and any(abs(m.values[row]) >= _TOTAL_ODDS * m.step for m in summed)


def _is_named_statistic(matches: list[_Matches], namesakes: int) -> bool:
    # One row holds one statistic. A minimum here and a median there is chance.
    kinds = next(iter(matches[0])), "sum"
    is_one_statistic = sum(found.keys().isdisjoint(kinds) for found in matches) <= len(matches) // 3
    # Squared: a word in many rows has more tries, and is also likelier to be a grade.
    return is_one_statistic and _odds(matches, *kinds) >= _NAMED_STATISTIC_ODDS * namesakes**2


def _matches(measure: Measure, suspect: Suspect, group: Ints) -> _Matches:
    value, parts = float(measure.values[suspect.row]), measure.values[as_selection(group)]
    if math.isnan(total := float(parts.sum())):
        parts = parts[~np.isnan(parts)]
        total = float(parts.sum())
    if not len(parts) or not value:
        return {}

    slack = _ROUNDING if suspect.label or len(parts) >= _ROUNDED_FROM_ROWS else _EXACT
    miss = abs(total - value)
    if miss <= slack * abs(value) and (suspect.label or value > parts.max()):
        # A sum of n values is √n times as widely spread as one.
        return {"sum": 1 + measure.span * len(parts) ** 0.5 / max(measure.step, 2 * miss)}

    found = {}
    last_digit = 10.0 ** -len(repr(value).removesuffix(".0").partition(".")[2])
    if abs(total / len(parts) - value) <= last_digit / 2 and np.ptp(parts) > 0:
        found["mean"] = 1 + measure.span / min(measure.step, last_digit)
    if suspect.label == "statistic":
        own = {"count": len(parts), "min": parts.min(), "max": parts.max(), "median": median(parts)}
        found |= {kind: 1 + measure.span / measure.step for kind in own if own[kind] == value}
    return found


def is_beyond_all(measures: list[Measure], row: int, others: Ints) -> bool:
    """Whether a row is far larger than any of the others, in most columns that it fills."""
    filled = [m.values for m in measures if not np.isnan(m.values[row])]
    if not filled or len(others) < FEWEST_IN_SUBTOTAL:
        return False
    beyond = [_is_beyond(float(values[row]), values[others]) for values in filled]
    return sum(beyond) >= max(min(2, len(filled)), len(filled) / 2)


def _is_beyond(value: float, others: Floats) -> bool:
    # Among a few rows one may well be the largest by far, but hardly as large as all together.
    is_enough = len(others) >= _FEWEST_TO_BE_BEYOND or value >= np.nansum(others)
    return bool(is_enough and value >= _BEYOND * np.nanmax(others, initial=0) > 0)
