"""How each column enters the model, if at all: as a number, as levels, or by a part of its text.

Given enough rows, numbers and small categories simply stay. Any other reading must pass the test
of evidence, with a bar that is lower for what its column is presumed to be.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Ints
from ..choosing.judgement import Crowded, Recast
from ..choosing.reason import Reason
from ..reading import names
from .evidence import Bar, Fit, first_fit
from .parts import parts_of
from .review import Review
from .sample import MOST_COLUMNS, Profile, Sample, is_measure
from .subject import span
from .twins import find_nested

_PRESUMED, _UNPRESUMED = Bar(0.01, 1), Bar(0.06, 3)
# A category with fewer levels costs too little to doubt. Outside homes, R's theta is expected.
_MANY_LEVELS, _MANY_OUTSIDE_HOMES = 10, 30
_ROWS_A_TERM, _MOST_AS_GIVEN = 4, 3
# With few rows, a feature must cut the squared errors by this share ÷ the rows.
_CLEAR_CUT = 5.5
# Over so many years prices are presumed to rise, and a rise need only make this cut.
_LONG_MARKET, _FOR_A_RISE = 1.5, Bar(0.2, 0)
_FEWEST_ROWS, _FEWEST_CODES, _ROWS_A_CODE = 20, 3, 5
# Many levels that explain this share of the errors are a place, whatever they are called.
_AS_A_PLACE = 0.15
_PASSES = 3


@dataclass(frozen=True, eq=False)
class Reading:
    name: str
    grown: Callable[[Fit], Fit]
    bar: Bar
    # What it takes, other than the column as it is.
    recast: Recast | None = None
    formula: str | None = None
    # The fit that it must beat, if not the one that it is added to.
    rival: Callable[[Fit], Fit] = lambda fit: fit
    levels: int = 0


def choose_readings(review: Review, sample: Sample) -> Crowded | None:
    """Gives the columns that the rows are too few for."""
    is_about_homes, rows = review.subject.is_about_homes, len(sample.rows)
    columns = [c for c in review.columns("number", "date") if c.name not in review.left_out]
    numbers = sample.strongest_first(sample.of(columns))
    categories = sample.of(review.candidates("category"))
    many = _MANY_LEVELS if is_about_homes else _MANY_OUTSIDE_HOMES
    named = [name for name in review.subject.places if name == review.settings.place]
    large = [c for c in categories if c.distinct >= many and c.name not in named]
    plain = [*numbers, *(category for category in categories if category not in large)]
    # Nested columns will go, but finding them is slow, and seldom changes the answer.
    may_be_crowded, crowded = _is_crowded(plain, review, rows), None
    if may_be_crowded and _is_crowded(_without_nested(plain, review), review, rows):
        fit, proven = _proven(plain, sample, review)
        reason = Reason.of("unproven" if is_about_homes else "crowded", rows=len(review.rows))
        crowded = Crowded(reason, tuple(each.name for each in plain if each.name not in proven))
    else:
        fit = first_fit(sample.y, plain)

    readings = [_as_levels(category, review) for category in large]
    if review.subject.is_about_prices and rows >= _FEWEST_ROWS:
        readings += _other_readings(review, sample)
    if is_about_homes and not named:
        readings += _parts(review, sample)
    _, chosen = _greedily(fit, readings)
    for reading, gain in chosen.items():
        _adopt(reading, gain, review)
    for category in large:
        if not any(reading.name == category.name for reading in chosen):
            levels = np.count_nonzero(np.bincount(category.column.codes[review.rows]))
            review.leave_out(category.name, Reason.of("idle_levels", levels=int(levels)))
    return crowded


def _is_crowded(features: list[Profile], review: Review, different_rows: int) -> bool:
    terms = sum(1 if each.column.is_numeric else each.distinct - 1 for each in features)
    if review.subject.is_about_homes and len(features) > _MOST_AS_GIVEN:
        return different_rows < _ROWS_A_TERM * terms
    # Among homes gaps are filled, and get a term for "unknown".
    unknowns = sum(each.column.has_gaps for each in features) * review.subject.is_about_homes
    return terms + unknowns + review.settings.intercept > len(review.rows)


def _without_nested(features: list[Profile], review: Review) -> list[Profile]:
    nested = find_nested(review, [each.column for each in features])
    return [each for each in features if each.name not in nested]


def _greedily(fit: Fit, readings: list[Reading]) -> tuple[Fit, dict[Reading, float]]:
    """Each pass tries them from the best to the worst. Gives each chosen one's gain."""
    chosen: dict[Reading, float] = {}

    def passes(reading: Reading) -> float:
        rival = reading.rival(fit)
        grown = reading.grown(rival)
        gain = grown.gain_over(rival)
        has_rows = len(grown.basis) + 3 <= len(fit.residuals)
        return round(gain.share, 9) if has_rows and reading.bar.is_met_by(gain) else 0.0

    for _ in range(_PASSES):
        gains = {each: gain for each in readings if each not in chosen and (gain := passes(each))}
        for reading in sorted(gains, key=lambda reading: reading.bar.share - gains[reading]):
            is_new = all(reading.name != other.name for other in chosen)
            if is_new and (gain := passes(reading)):
                fit, chosen[reading] = reading.grown(fit), gain
        if not gains:
            break
    return fit, chosen


def _proven(plain: list[Profile], sample: Sample, review: Review) -> tuple[Fit, set[str]]:
    """The size or the strongest, the user's place, time, and what clearly helps then."""
    given = [plain[0], *(each for each in plain[1:] if each.name == review.settings.place)]
    # The best of n columns of noise makes a cut of nearly 2 ln n.
    cut = max(_CLEAR_CUT, 2 * math.log(len(plain)))
    bar = Bar(max(cut / len(sample.rows), _PRESUMED.share), 0)
    # Time goes first, or a feature that happens to follow it would take its place.
    for date in (each for each in plain[1:] if each.name == review.subject.date):
        if review.subject.is_about_homes and _has_a_trend(first_fit(sample.y, given), date, bar):
            given.append(date)
    others = [each for each in plain[:MOST_COLUMNS] if each not in given]
    readings = [Reading(each.name, partial(Fit.with_feature, profile=each), bar) for each in others]
    fit, chosen = _greedily(first_fit(sample.y, given), readings)
    return fit, {each.name for each in given} | {each.name for each in chosen}


def _has_a_trend(fit: Fit, date: Profile, bar: Bar) -> bool:
    if not len(date.known) or span(date, tail=0) < _LONG_MARKET:
        return False
    gain = fit.with_feature(date).gain_over(fit)
    is_rise = fit.unexplained(date.line()) @ fit.residuals > 0
    return bar.is_met_by(gain) or bool(is_rise and _FOR_A_RISE.is_met_by(gain))


def _levels(groups: Ints) -> Callable[[Fit], Fit]:
    """As in the model, the levels of a single row share a term."""
    is_single = np.bincount(groups)[groups] == 1
    return partial(Fit.with_levels, groups=np.where(is_single, len(groups), groups))


def _as_levels(category: Profile, review: Review) -> Reading:
    is_doubted = category.says("reference", "person", "identifier")
    bar = _UNPRESUMED if is_doubted and not review.is_place(category.column) else _PRESUMED
    return Reading(category.name, _levels(category.groups), bar, levels=category.distinct)


def _other_readings(review: Review, sample: Sample) -> Iterator[Reading]:
    """A label as levels, and whole numbers as codes."""
    for each in sample.of(review.candidates("label", "number")):
        name, role = each.name, each.column.role
        if name in review.settings.roles or any(name == r.column for r in review.recasts):
            continue
        is_coded = role == "number" and review.subject.is_about_homes and may_be_codes(each)
        if is_coded and _repeats(each.groups, sample, _ROWS_A_CODE):
            recast, curve = Recast(name, "category", Reason.of("codes")), partial(_curved, each)
            grown = _levels(each.groups)
            yield Reading(name, grown, _UNPRESUMED, recast, rival=curve, levels=each.distinct)
        may_repeat = role == "label" and len(set(each.first_texts)) < 0.95 * len(each.first_texts)
        if may_repeat and _repeats(each.groups, sample, 2):
            recast = Recast(name, "category", Reason.of("a_category"))
            bar = _PRESUMED if each.distinct < _MANY_LEVELS else _UNPRESUMED
            yield Reading(name, _levels(each.groups), bar, recast, levels=each.distinct)


def may_be_codes(number: Profile) -> bool:
    """A measure is never read as levels."""
    if number.is_size or is_measure(number.column) or (number.known % 1).any():
        return False
    return number.distinct >= _FEWEST_CODES and not number.is_years


def _curved(number: Profile, fit: Fit) -> Fit:
    """Codes must explain more than a smooth curve in them does."""
    values = number.line()
    ranks = np.searchsorted(np.sort(values), values) / len(values) - 0.5
    for power in range(1, min(3, number.distinct // 3) + 1):
        fit = fit.with_line(ranks**power)
    return fit


def _repeats(groups: Ints, sample: Sample, least: int) -> bool:
    """Whether most rows share their level with others, and not by sharing their price."""
    counts = np.bincount(groups)[groups]
    later = np.flatnonzero(groups != np.arange(len(groups)))
    is_price = len(later) > 0 and (sample.y[later] == sample.y[groups[later]]).mean() > 0.5
    return bool((counts >= least).mean() > 0.5 and counts.max() < len(groups) and not is_price)


def _parts(review: Review, sample: Sample) -> Iterator[Reading]:
    for source in sample.of(review.candidates("label", "category")):
        if source.column.is_made or 0 < len(source.column.levels) < _MANY_LEVELS:
            continue
        is_set_aside = source.column.role == "label" and source.name in review.settings.roles
        if is_set_aside or review.settings.place not in (None, source.name):
            continue
        # Few rows cannot give three standard errors, but an address is presumed to hold a place.
        bar = _UNPRESUMED
        if len(sample.rows) < 2 * _FEWEST_ROWS and source.says("address", "place", "postal"):
            bar = Bar(_CLEAR_CUT / len(sample.rows), _PRESUMED.standard_errors)
        for name, formula, groups in parts_of(source):
            if not review.table.find(name) and _repeats(groups, sample, 2):
                levels = int(np.count_nonzero(np.bincount(groups)))
                yield Reading(name, _levels(groups), bar, formula=formula, levels=levels)


def _adopt(reading: Reading, gain: float, review: Review) -> None:
    if reading.formula:
        review.propose(reading.name, reading.formula)
    if reading.recast:
        review.recast(reading.recast)
    is_address = reading.levels > 0 and names.says(reading.name, "address")
    is_telling = reading.levels >= _MANY_LEVELS and gain > _AS_A_PLACE
    if review.subject.is_about_homes and (is_address or is_telling):
        review.add_place(reading.name)
