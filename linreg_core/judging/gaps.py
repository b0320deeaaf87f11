"""Cells that stand for "unknown" or for "none": a code, a 0, a blank fee, a value far from all."""

import numpy as np

from ..arrays import Floats, Ints
from ..choosing.reason import Reason
from ..messages import figure
from ..reading import Column, names
from ..spec import Cleaning
from .review import Review
from .sample import are_years

_HIGH_CODES = (99, 999, 9998, 9999, 99_999, 999_999, 9_999_999, 99_999_999, 999_999_999)
_LOW_CODES = (-1, -9, -99, -999, -9999, -99_999)
# A value is odd beyond an empty stretch of so many times the range inside it.
_EMPTY_STRETCH = 3
# One old sale among new ones is real. A date is a placeholder only so many years from the rest.
_FAR_YEARS = 20
_FEWEST_ROWS, _FEWEST_VALUES = 10, 4
# More odd values than this, in more than this share of the rows, are a second kind of home.
_FEW_VALUES, _FEW_ROWS = 3, 0.02


def read_blank_fees(review: Review) -> None:
    for column in review.columns("number"):
        # A file that writes 0 for none means something else by a blank.
        is_fee = column.has_gaps and names.says(column.name, "fee") and 0 not in column.values
        is_judged = is_fee and review.may_doubt(column) and not column.inputs
        if is_judged or column.name in review.settings.zero_blanks:
            reason = Reason.of("blank_is_zero", column=column.name)
            review.clean(column.name, Cleaning(is_blank_zero=True), reason)


def read_gaps(review: Review) -> None:
    sample = review.drawn()
    for column in filter(review.may_doubt, review.candidates("number", "date")):
        if not column.inputs and len(values := _different_values(column, sample)):
            for codes, reason in _gaps_among(values, column, review).items():
                review.clean(column.name, Cleaning(gap_codes=codes), reason)


def _different_values(column: Column, sample: Ints) -> Floats:
    """Sorted: those of the sample, and all that lie beyond its inner ones."""
    some = np.sort(column.values[sample[:500]])
    if not len(some := some[~np.isnan(some)]):
        return some
    low, high = some[len(some) // 50], some[-1 - len(some) // 50]
    values = np.sort(np.append(some, column.values[(column.values < low) | (column.values > high)]))
    return values[np.diff(values, prepend=-np.inf) > 0]


def _gaps_among(values: Floats, column: Column, review: Review) -> dict[tuple[float, ...], Reason]:
    name, found = column.name, dict[tuple[float, ...], Reason]()
    is_size = name in review.subject.floor_areas
    for code in _codes(values, is_floor=names.says(name, "floor")):
        written = figure(code, is_grouped=False)
        found[code,] = Reason.of("missing_code", column=name, code=written)
        values = values[values != code]
    # Whether or not the table has a 0, since a new row may.
    if is_size:
        return found | {(0.0,): Reason.of("zero", column=name)}
    if column.role == "number" and are_years(values):
        may_be_never = names.says(name, "renovation", "extra") or (column.values > 0).mean() < 0.3
        found |= {} if may_be_never else {(0.0,): Reason.of("year_zero", column=name)}
        values = values[values != 0]
    if may_be_odd(column, review) and len(far := _far_values(values, column)):
        found[tuple(far.tolist())] = Reason.of("far_value", column=name)
    return found


def may_be_odd(column: Column, review: Review) -> bool:
    """The size and other prices go with the price, and the test of rows settles them."""
    is_price = names.price_likeness(column.name) or names.says(column.name, "concession")
    return not (is_price or column.inputs or column.name in review.subject.floor_areas)


def _codes(values: Floats, is_floor: bool) -> list[float]:
    """The codes for "unknown" that are here, and well away from the real values."""
    if values[-1] not in _HIGH_CODES and values[0] not in _LOW_CODES:
        return []
    real = values[~np.isin(values, _HIGH_CODES + _LOW_CODES)]
    if len(real) < 2:
        return []
    high = [code for code in _HIGH_CODES if code > real[-1] * (5 if code == 99 else 2)]
    low = [c for c in _LOW_CODES if c < 5 * min(real[0], 0) and (real[0] >= 0 or c < -9)]
    # A floor of −1 is a basement; any other count or size cannot be below zero.
    return [float(c) for c in (*high, *low) if c in values and not (c == -1 and is_floor)]


def _far_values(values: Floats, column: Column) -> Floats:
    if len(values) <= _FEWEST_VALUES or len(column.values) < _FEWEST_ROWS:
        return values[:0]
    least = _FAR_YEARS if column.role == "date" else 0
    far = np.append(_beyond_a_stretch(values, least), -_beyond_a_stretch(-values[::-1], least))
    is_few = len(far) <= _FEW_VALUES or np.isin(column.values, far).mean() <= _FEW_ROWS
    return far if is_few else far[:0]


def _beyond_a_stretch(values: Floats, least: float) -> Floats:
    """Of ascending values, those above the first such stretch in their upper half."""
    is_wide = np.diff(values) > np.maximum(_EMPTY_STRETCH * (values[:-1] - values[0]), least)
    is_wide[: max(len(values) // 2, _FEWEST_VALUES - 1)] = False
    return values[int(is_wide.argmax()) + 1 :] if is_wide.any() else values[:0]
