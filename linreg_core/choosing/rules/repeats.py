"""A row that repeats another in every cell, address or identifier included, is fitted once."""

from collections.abc import Iterator

import numpy as np

from ..case import Case
from ..reason import Reason
from ..repeats import repeated_rows
from ..verdicts import SetAside


def repeats(case: Case) -> Iterator[SetAside]:
    if case.subject.is_about_prices and not case.settings.as_written:
        originals = repeated_rows(case.table, case.target, case.rows.positions)
        is_repeat = originals != np.arange(len(originals))
        yield SetAside(is_repeat, Reason.of("repeat"), ("repeated row", "repeated rows"), originals)
