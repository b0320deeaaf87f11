"""Sales and rents in one file, where a column says which is which."""

from collections.abc import Iterator

import numpy as np

from ...arrays import median
from ..case import Case
from ..reason import Reason
from ..verdicts import SetAside

_MOST_KINDS = 6
# No kind of home costs so many times another. A price is some 200 months of rent.
_TIMES_APART = 40
# Sales are what people come for, so they stay unless they are under this share of the rows.
_FEWEST_SALES = 1 / 3


def other_markets(case: Case) -> Iterator[SetAside]:
    if not (case.subject.is_about_homes and case.is_judged(case.target)):
        return
    for kind in case.candidates("category"):
        if not 1 < len(kind.column.levels) <= _MOST_KINDS or not len(kind.rows):
            continue
        codes = np.flatnonzero(kind.counts >= 2)
        levels = np.array([median(kind.y[kind.groups == code]) for code in codes])
        if not len(codes) or np.ptp(levels) < np.log(_TIMES_APART):
            continue
        is_dear = levels > (levels.min() + levels.max()) / 2
        keeps_dear = kind.counts[codes[is_dear]].sum() >= _FEWEST_SALES * len(kind.rows)
        for code in codes[is_dear != keeps_dear].tolist():
            reason = Reason.of("other_market", column=kind.name, level=kind.column.levels[code])
            yield SetAside(kind.column.codes == code, reason)
        return
