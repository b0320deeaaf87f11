"""Money or per cent: whether the rows call for the log of the price, and of the wide features."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Ints, evenly_spaced, has_more_values_than
from ..fitting.lambdas import held_out_path
from ..fitting.splits import by_folds, by_share
from ..reading import Column
from ..settings import Settings
from ..solvers.exact.ridge import ridge_path
from ..solvers.problem import Scaler
from ..terms import Dataset, Design
from .choice import Choice, spelled_out
from .judgement import Scale
from .reason import Reason

# A wide feature's largest value is over so many times its smallest.
_WIDE = 5
_MOST_FITTED, _MOST_COMPARED = 25_000, 3000
# With more rows than this, one split says as much as the folds do.
_MOST_FOR_FOLDS = 600
# A share of the sales that are valued at zero or less which is no mere stray.
_STRAY = 0.001
# One scale misses clearly more if, after two standard errors, it still does so by this share.
_CLEARLY = 0.05
_FEWEST_COMPARED = 20
# Too slight to move a value, but it gives an answer where a fold's terms outnumber its rows.
_LAMBDA = np.array([1e-6])


def scale_of(choice: Choice, first: Settings) -> Scale:
    """`choice` is the default model in straight money, under the settings `first`."""
    rows, noun = choice.rows.positions, choice.subject.noun
    if len(rows) < 2 or not (choice.target.values[rows] > 0).all():
        return Scale()
    logs = tuple(c.name for c in choice.table.columns[:500] if suits_a_log(c, choice))
    below_zero = _count_below_zero(choice.data, rows)
    for_zeros = Scale(Reason.of("below_zero", count=below_zero, noun=noun), logs)
    if below_zero > _STRAY * len(rows):
        return for_zeros
    sample = rows[evenly_spaced(len(rows), _MOST_COMPARED)]
    repeats = replace(choice.data.repeats, among=sample)
    # Copies would make a chance difference look sure.
    sample = sample[repeats.house_numbers[sample] == sample]
    if len(sample) < _FEWEST_COMPARED:
        return for_zeros if below_zero else Scale()
    in_logs = first.changed(**spelled_out(choice.data.spec)).changed(log_target=True, logs=logs)
    straight, logged = (
        _misses(replace(data, repeats=repeats), sample)
        for data in (choice.data, choice.variant(in_logs))
    )
    if below_zero:
        return Scale() if _is_clearly_more(logged, straight) else for_zeros
    if _is_clearly_more(straight, logged):
        more = round(100 * float(straight.mean() / max(logged.mean(), 1e-15) - 1))
        return Scale(Reason.of("misses_more", per_cent=more, noun=noun), logs)
    return Scale()


def suits_a_log(column: Column, choice: Choice) -> bool:
    """Positive and wide, as sizes are."""
    if column.role != "number" or column is choice.target:
        return False
    values = column.values[choice.rows.positions]
    values = values[~np.isnan(values)] if column.has_gaps else values
    if not len(values) or values.min() <= 0:
        return False
    if column.name in choice.subject.floor_areas:
        return has_more_values_than(values, 2)
    is_wide = _WIDE * values.min() < values.max()
    return bool(is_wide and has_more_values_than(values, min(20, len(values) // 2)))


def _count_below_zero(data: Dataset, rows: Ints) -> int:
    design = Design.learn(data, rows[evenly_spaced(len(rows), _MOST_FITTED)])
    problem = design.problem
    [theta] = ridge_path(problem, Scaler.of(problem, "zscore"), _LAMBDA)
    x = problem.x if problem.rows == len(rows) else design.encode(design.sales, rows)
    return int(np.count_nonzero(theta[0] + x.times(theta[1:]) <= 0))


def _misses(data: Dataset, rows: Ints) -> Floats:
    """Of held-out rows, as shares of the price. A few gross ones must not decide."""
    is_few = len(rows) <= _MOST_FOR_FOLDS
    splits = by_folds(data, rows) if is_few else by_share(data, rows, 1 / 3, seed=0)
    if not splits:
        return np.zeros(1)
    design = Design.learn(data, rows)
    held_out, [predicted] = held_out_path(design, splits, "zscore", _LAMBDA)
    misses = np.abs(design.to_target_units(predicted) / data.target.values[held_out] - 1)
    return np.fmin(misses, 1)


def _is_clearly_more(these: Floats, those: Floats) -> bool:
    excess = these - those
    return bool(excess.mean() - 2 * excess.std() / np.sqrt(len(excess)) > _CLEARLY * those.mean())
