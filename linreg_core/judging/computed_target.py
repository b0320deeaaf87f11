"""What a target means when it is made from a price: by a formula, or by a logarithm."""

from dataclasses import replace

import numpy as np

from ..formulas import formula_of
from ..reading import Column, names
from ..spec import Subject

# No logarithm of a real amount is larger.
_LARGEST_LOG = 30
# A price less a concession is a price. A price less the asking price is as often below zero.
_NEARLY_ALL = 0.95


def source_of(target: Column) -> Column:
    """Of a target such as price / area, it is the price that must stay out."""
    return max(target.inputs, key=lambda column: names.price_likeness(column.name), default=target)


def gives_away(column: Column, target: Column) -> bool:
    """Whether its formula uses the target, or the price that the target is computed from."""
    formula = formula_of(column)
    return bool(formula and (formula.uses(target.name) or formula.uses(source_of(target).name)))


def subject_of_target(subject: Subject, target: Column) -> Subject:
    """A table of prices can have a target that is none, and whose misses are no shares."""
    values, formula = target.values[~np.isnan(target.values)], formula_of(target)
    is_named_log = names.says(target.name, "logarithm") and (np.abs(values) < _LARGEST_LOG).all()
    is_in_logs = bool(is_named_log or (formula and formula.takes_log_of(source_of(target).name)))
    is_signed = formula and np.count_nonzero(values > 0) < _NEARLY_ALL * len(values)
    if is_in_logs or is_signed:
        return replace(subject, is_about_prices=False, is_about_homes=False, is_in_logs=is_in_logs)
    return subject
