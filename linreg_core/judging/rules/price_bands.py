"""A column that only says which band the price lies in, such as "cheap" and "dear"."""

from collections.abc import Iterator

import numpy as np

from ..case import Case
from ..reason import Reason
from ..verdicts import LeaveOut

_FEWEST_ROWS, _MOST_BANDS = 40, 20
# Bands meet. Two towns can also be wholly apart in price, but then a gap lies between them.
_WIDEST_GAP = 0.1


def price_bands(case: Case) -> Iterator[LeaveOut]:
    if not case.subject.is_about_prices or len(case.sample) < _FEWEST_ROWS:
        return
    order = np.argsort(case.y, kind="stable")
    steps = np.diff(case.y[order])
    for profile in case.candidates("category", "number"):
        values = profile.values if profile.column.is_numeric else profile.groups
        edges = np.flatnonzero((np.diff(values[order]) != 0) & (steps > 0))
        if 0 < len(edges) < min(_MOST_BANDS, profile.distinct):
            is_broad = profile.counts.max() < 0.9 * len(order)
            if is_broad and steps[edges].mean() < _WIDEST_GAP * case.y.std():
                yield LeaveOut(profile.name, Reason.of("bands", target=case.target.name))
