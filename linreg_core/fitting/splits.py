"""Rows to train on and rows to hold out, and the one loop over them.

Copies of a sale, and sales of one house, are never on both sides. Guesses for gaps, levels, knots,
scaling and lambda come from the training side alone.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from .. import progress
from ..arrays import Flags, Ints, first_equal, hashed, ranked
from ..terms import Dataset
from .listings import Listings

FOLDS = 5
_LATEST_YEARS = 0.25
_FEWEST_LATEST = 20

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Split:
    # Rows of the table.
    training: Ints
    # Rows of `source`, which is the table or the user's list.
    held_out: Ints
    source: Listings

    @property
    def listings(self) -> Listings:
        """The held-out rows, with their true prices."""
        return self.source.take(self.held_out, with_text=False)


def _house_ranks(data: Dataset, rows: Ints, seed: int) -> Ints:
    """For each row, its house's place in a shuffled order."""
    firsts = first_equal(data.repeats.house_numbers[rows])
    is_first = firsts == np.arange(len(rows))
    # By what its rows hold, so that their order plays no part.
    keys = hashed(data.repeats.hashes[rows] + np.uint64(seed))
    np.minimum.at(keys, firsts[~is_first], keys[~is_first])
    ranks = np.empty(len(rows), np.intp)
    houses = np.flatnonzero(is_first)
    ranks[houses[np.argsort(keys[houses], kind="stable")]] = np.arange(len(houses))
    return ranks[firsts]


def _splits(data: Dataset, rows: Ints, parts: Sequence[Flags]) -> list[Split]:
    sales = Listings.of_table(data)
    return [
        Split(rows[~part], rows[part], sales) for part in parts if 0 < part.sum() < len(rows) - 1
    ]


def by_folds(data: Dataset, rows: Ints) -> list[Split]:
    numbers = _house_ranks(data, rows, seed=0) % FOLDS
    return _splits(data, rows, [numbers == fold for fold in range(FOLDS)])


def enough_of(folds: list[Split], rows: int) -> list[Split]:
    """The first few, which between them hold out so many rows. More would change little."""
    return folds[: math.ceil(rows / len(folds[0].held_out))] if folds else []


def by_share(data: Dataset, rows: Ints, share: float, seed: int) -> list[Split]:
    ranks = _house_ranks(data, rows, seed)
    return _splits(data, rows, [ranks < max(round(share * (int(ranks.max()) + 1)), 1)])


def by_latest(data: Dataset, rows: Ints) -> list[Split]:
    """The last three months, but at least 20 sales and at most a quarter. Empty without dates."""
    dates = data.sale_date.values[rows] if data.sale_date else np.empty(0)
    known = dates[~np.isnan(dates)]
    if len(known) < 2 * FOLDS:
        return []
    recent = np.count_nonzero(known > known.max() - _LATEST_YEARS)
    is_latest = dates >= ranked(known, -min(max(int(recent), _FEWEST_LATEST), len(known) // 4))
    houses = data.repeats.house_numbers[rows]
    has_sold_lately = np.zeros(len(data.table), dtype=bool)
    has_sold_lately[houses[is_latest]] = True
    training = rows[~has_sold_lately[houses]]
    if 2 * len(training) < len(rows):
        return []
    return [Split(training, rows[is_latest], Listings.of_table(data))]


class Rounds(Generic[T]):
    """Some work on each split. It can go a split at a time, so that other work gets a turn."""

    def __init__(self, splits: Sequence[Split], work: Callable[[Split], T]) -> None:
        self.splits, self._work = splits, work
        self._results: list[T] = []

    @property
    def is_done(self) -> bool:
        return len(self._results) == len(self.splits)

    def advance(self) -> None:
        done = len(self._results)
        with progress.part("Testing on held-out rows", done, len(self.splits)):
            self._results.append(self._work(self.splits[done]))

    def results(self) -> list[T]:
        while not self.is_done:
            self.advance()
        return self._results
