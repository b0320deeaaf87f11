"""The one test of rows: how far each lies from the median line of log price on log size."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, has_more_values_than, logs_of, median, ranked
from ..choosing.reason import Reason
from ..reading import Column
from ..spec import Cleaning
from .evidence import Fit
from .gaps import may_be_odd
from .review import Review
from .sample import filled, spread

_FEWEST_ROWS = 6
# In robust standard deviations of the logs.
_FAR, _ORDINARY = 4.5, 2.5
# In times the line's price: the least and the most for a row to go, and for its size to.
_LEAST, _MOST, _LEAST_FOR_A_SIZE, _TOKEN = np.log([10, 50, 4, 1000])
_SLOPES = 0.5, 1.2
# Among rents, the line runs through the sales, unless they are under this share of the rows.
_FEWEST_SALES = 1 / 3
# A row decides the fit if it alone moves the slope or the mean by this share, and beyond chance.
_DECIDES, _STANDARD_ERRORS = 0.1, 2
# It goes only if it is also so many times off the line, or so many times the next price or size.
_OFF, _APART = np.log([2, 2.5])
_MOST_DECIDING = 5


class Line(NamedTuple):
    """In logs. The rest are for each row, from the typical home."""

    price_spread: float
    size_spread: float
    spread: float
    prices: Floats
    sizes: Floats
    residuals: Floats


def set_outliers_aside(review: Review) -> None:
    target, size = review.target, review.size
    if not review.may_doubt(target):
        return
    review.set_aside(target.values <= 0, Reason.of("no_price", target=target.name))
    if np.count_nonzero(target.values[review.rows] > 0) < _FEWEST_ROWS:
        return
    line = _median_line(review)
    is_off = np.abs(line.residuals) > np.clip(_FAR * line.spread, _LEAST, _MOST)
    if size and review.may_doubt(size):
        is_odd = np.abs(line.residuals) > np.clip(_FAR * line.spread, _LEAST_FOR_A_SIZE, _MOST)
        is_odd &= np.abs(line.sizes) > max(_FAR * line.size_spread, _LEAST_FOR_A_SIZE)
        is_odd &= (np.abs(line.prices) < _ORDINARY * line.price_spread) & review.usable
        if codes := tuple(sorted(set(size.values[is_odd].tolist()))):
            review.clean(size.name, Cleaning(codes), Reason.of("odd_size", column=size.name))
            is_off &= ~is_odd
    for code, is_so in (
        ("token", line.residuals < -_TOKEN),
        ("far_below", line.residuals < 0),
        ("far_above", line.residuals > 0),
    ):
        review.set_aside(is_off & is_so, Reason.of(code, target=target.name))
    if not size or review.may_doubt(size):
        review.set_aside(_deciding_rows(review, line), Reason.of("deciding"))
    for column in filter(review.may_doubt, review.candidates("number")):
        if may_be_odd(column, review) and (value := _deciding_cell(review, column)) is not None:
            reason = Reason.of("far_value", column=column.name)
            review.clean(column.name, Cleaning((value,)), reason)


def _median_line(review: Review) -> Line:
    y, sample = logs_of(review.target.values), review.drawn()
    x = logs_of(review.size.values) if review.size else np.zeros(len(y))
    sample = sample[~np.isnan(y[sample])]
    a_sale = ranked(y[sample], -math.ceil(_FEWEST_SALES * len(sample)))
    sample = sample[np.abs(y[sample] - a_sale) < _MOST]
    x, y = np.nan_to_num(x - median(filled(x[sample]))), y - median(y[sample])
    # Through the medians of the smallest and of the largest third.
    by_size, third = sample[np.argsort(x[sample], kind="stable")], max(len(sample) // 3, 1)
    run, rise = (median(v[by_size[-third:]]) - median(v[by_size[:third]]) for v in (x, y))
    residuals = y - np.clip(rise / run if run else 1, *_SLOPES) * x
    residuals -= median(residuals[sample])
    sizes = x[sample][x[sample] != 0]
    return Line(spread(y[sample]), spread(sizes), spread(residuals[sample]), y, x, residuals)


def _deciding_rows(review: Review, line: Line) -> Ints:
    rows, found = review.rows, list[int]()
    prices = review.target.values[rows]
    sizes = review.size.values[rows] if review.size else np.ones(len(rows))
    if len(rows) < _FEWEST_ROWS:
        return np.array(found, np.intp)
    is_odd = np.abs(line.residuals[rows]) > max(_FAR * line.spread, _OFF)
    for logs in (np.nan_to_num(line.prices[rows]), line.sizes[rows]):
        is_odd |= logs > ranked(logs, -2 - min(len(rows) // 100, _MOST_DECIDING)) + _APART
    is_odd &= ~review.restored[rows]
    is_in = np.ones(len(rows), dtype=bool)
    while is_odd[is_in].any() and len(found) < _MOST_DECIDING and is_in.sum() >= _FEWEST_ROWS:
        moves = np.zeros(len(rows))
        moves[is_in] = np.maximum(*_moves(filled(sizes[is_in]), prices[is_in])) * is_odd[is_in]
        if not moves[worst := int(moves.argmax())] > _DECIDES:
            break
        found.append(int(rows[worst]))
        is_in[worst] = False
    return np.array(found, np.intp)


def _deciding_cell(review: Review, column: Column) -> float | None:
    """A value that stands apart from the rest, and alone moves its slope beside the size."""
    values = column.values[review.usable]
    top, bottom = np.fmax.reduce(values), np.fmin.reduce(values)
    is_apart = np.count_nonzero(values - bottom > (top - bottom) / np.exp(_APART)) == 1
    if not is_apart or not has_more_values_than(values, 3):
        return None
    rows = review.rows[~np.isnan(column.values[review.rows])]
    if len(rows) < 2 * _FEWEST_ROWS:
        return None
    x, fit = column.values[rows], Fit.of_mean(review.target.values[rows])
    fit = fit.with_line(filled(review.size.values[rows])) if review.size else fit
    moves, _ = _moves(fit.unexplained(x), fit.residuals)
    return float(x.max()) if x.max() == top and moves[x.argmax()] > _DECIDES else None


def _moves(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The shares by which each row alone moves y's slope on x, and its level. 0 within chance."""
    x, rows = x - x.mean(), len(y)
    squares = float(x @ x) or np.inf
    slope = x @ y / squares
    residuals = y - y.mean() - slope * x
    errors = residuals / np.maximum(1 - 1 / rows - x**2 / squares, 1e-9)
    # The residual standard error, were the row left out.
    sigma = np.sqrt(np.maximum(residuals @ residuals - residuals * errors, 0) / (rows - 3))
    tilts, lifts = x * errors / squares, errors / rows
    is_tilted = np.abs(tilts) > _STANDARD_ERRORS * sigma / np.sqrt(squares)
    is_lifted = np.abs(lifts) > _STANDARD_ERRORS * sigma / np.sqrt(rows)
    of_slope = np.where(is_tilted, np.abs(tilts / (slope - tilts)), 0)
    return of_slope, np.where(is_lifted, np.abs(lifts / y.mean()), 0)
