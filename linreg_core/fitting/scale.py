"""Money or per cent: whether the rows call for the log of the price, and of the wide features."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints, evenly_spaced, has_more_values_than
from ..choosing.choice import Choice
from ..messages import figure, percent
from ..reading import Column
from ..settings import DEFAULTS
from ..solvers.exact.ridge import ridge_path
from ..solvers.problem import Scaler
from ..terms import Design
from .lambdas import held_out_path
from .splits import by_folds, by_share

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


@dataclass(frozen=True)
class PerCent:
    # The columns that enter by their log, should they be features.
    logs: tuple[str, ...]
    below_zero: int
    # The mean held-out miss in straight money and in per cent, where that decided it.
    misses: tuple[float, float] | None = None

    def sentence(self, noun: str) -> str:
        why = f"valued {figure(self.below_zero)} of these {noun}s at zero or less"
        if self.misses:
            straight, logged = self.misses
            why = f"missed unseen {noun}s by {percent(straight / logged - 1)} more"
        return f"Effects are in per cent, because a first fit in straight money {why}."


def per_cent(choice: Choice) -> PerCent | None:
    rows = choice.rows.positions
    logs = tuple(c.name for c in choice.table.columns[:500] if suits_a_log(c, choice))
    below_zero = _count_below_zero(choice, rows)
    if below_zero > _STRAY * len(rows):
        return PerCent(logs, below_zero)
    sample = rows[evenly_spaced(len(rows), _MOST_COMPARED)]
    choice = replace(choice, repeats=replace(choice.repeats, among=sample))
    # Copies would make a chance difference look sure.
    sample = sample[choice.repeats.house_numbers[sample] == sample]
    if len(sample) < _FEWEST_COMPARED:
        return PerCent(logs, below_zero) if below_zero else None
    straight, logged = (
        _misses(each, sample) for each in (choice, replace(choice, log_target=True, logs=logs))
    )
    if below_zero:
        return None if _is_clearly_more(logged, straight) else PerCent(logs, below_zero)
    if _is_clearly_more(straight, logged):
        return PerCent(logs, 0, (float(straight.mean()), float(logged.mean())))
    return None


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


def _count_below_zero(choice: Choice, rows: Ints) -> int:
    design = Design.learn(choice, rows[evenly_spaced(len(rows), _MOST_FITTED)], DEFAULTS)
    problem = design.problem
    [theta] = ridge_path(problem, Scaler.of(problem, "zscore"), _LAMBDA)
    x = problem.x if problem.rows == len(rows) else design.encode(design.sales, rows)
    return int(np.count_nonzero(theta[0] + x.times(theta[1:]) <= 0))


def _misses(choice: Choice, rows: Ints) -> Floats:
    """Of held-out rows, as shares of the price. A few gross ones must not decide."""
    is_few = len(rows) <= _MOST_FOR_FOLDS
    splits = by_folds(choice, rows) if is_few else by_share(choice, rows, 1 / 3, seed=0)
    if not splits:
        return np.zeros(1)
    design = Design.learn(choice, rows, DEFAULTS)
    held_out, [predicted] = held_out_path(design, splits, "zscore", _LAMBDA)
    misses = np.abs(design.to_target_units(predicted) / choice.target.values[held_out] - 1)
    return np.fmin(misses, 1)


def _is_clearly_more(these: Floats, those: Floats) -> bool:
    excess = these - those
    return bool(excess.mean() - 2 * excess.std() / np.sqrt(len(excess)) > _CLEARLY * those.mean())
