"""A row that repeats another in every cell, address or identifier included, is fitted once."""

from collections.abc import Iterator

import numpy as np

from ...terms.repeats import repeated_rows
from ..case import Case
from ..namings import find_namings
from ..reason import Reason
from ..verdicts import SetAside


def repeats(case: Case) -> Iterator[SetAside]:
    if case.subject.is_about_prices and not case.settings.as_written:
        namings = find_namings(case.table)
        originals = repeated_rows(case.table, case.target, namings, case.rows.positions)
        is_repeat = originals != np.arange(len(originals))
        yield SetAside(is_repeat, Reason.of("repeat"), originals)
