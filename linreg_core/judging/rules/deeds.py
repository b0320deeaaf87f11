"""One deed over several parcels gives each of them the price of them all."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Flags, Ints, evenly_spaced, first_equal
from ...reading import Column
from ...reading.cells.units import is_missing
from ...terms.repeats import text_codes
from ..case import Case
from ..reason import Reason
from ..verdicts import SetAside

_MOST_PAIRS, _FEWEST_DEEDS = 300, 2
_NEARLY_ALL, _MOSTLY = 0.9, 0.6


def shared_deeds(case: Case) -> Iterator[SetAside]:
    area, rows = case.floor_area, case.rows.positions
    if not (area and case.subject.is_about_homes and case.is_judged(case.target)):
        return
    prices = case.target.values[rows]
    # Registers list a deed's parcels together. Other files end here, having read no text.
    pairs = np.flatnonzero((prices[1:] == prices[:-1]) & (np.diff(area.values[rows]) != 0))
    pairs = pairs[evenly_spaced(len(pairs), _MOST_PAIRS)]
    for column in case.columns("label", "category") if len(pairs) >= _FEWEST_DEEDS else ():
        if column.role == "category" and 10 * len(column.levels) < len(case.table):
            continue
        first, second = (column.texts(rows[pairs + step]) for step in (0, 1))
        shared = {a for a, b in zip(first, second, strict=True) if a == b and not is_missing(a)}
        if len(shared) >= _FEWEST_DEEDS and (parcels := _parcels(column, case, area, rows)).any():
            reason = Reason.of("one_deed", column=column.name)
            yield SetAside(rows[parcels], reason)
            return


def _parcels(column: Column, case: Case, area: Column, rows: Ints) -> Flags:
    """None of them, unless rows with one text nearly always have one price."""
    texts = column.texts(rows)
    firsts = first_equal(text_codes(texts))
    is_later = (firsts != np.arange(len(rows))) & ~np.array(list(map(is_missing, texts)))
    prices, sizes = case.target.values[rows], area.values[rows]
    if not is_later.any() or (prices == prices[firsts])[is_later].mean() < _NEARLY_ALL:
        return np.zeros(len(rows), dtype=bool)
    # Texts that only repeat the price lie all over the file.
    if (firsts == np.roll(firsts, 1))[is_later].mean() < _MOSTLY:
        return np.zeros(len(rows), dtype=bool)
    is_shared = np.bincount(firsts, is_later)[firsts] > 0
    smallest, largest = np.full(len(rows), np.inf), np.zeros(len(rows))
    np.fmin.at(smallest, firsts, sizes)
    np.fmax.at(largest, firsts, sizes)
    # A home that is sold with its garage or its cellar is still one home at its price.
    return np.asarray(is_shared & ((smallest < largest)[firsts] | np.isnan(sizes)))
