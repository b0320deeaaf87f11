"""Rows that repeat another, and rows that are about the same house."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from .. import progress
from ..arrays import Flags, Hashes, Ints, first_equal, has_more_values_than, hashed
from ..reading import Column, Table
from ..reading.cells.levels import address_key
from ..reading.cells.units import is_missing
from ..spec import Naming, Subject
from .fingerprints import drawn, fingerprints, may_count, measures_of, text_codes

# An address on more different rows than this is a street, a block or "undisclosed".
_MOST_SALES_OF_A_HOUSE = 10
# Under a name that says nothing, labels name the houses only if nearly all of them differ.
_MOSTLY_DIFFERENT = 0.9
# So many columns tell most rows apart, which spares the work on the rest.
_FIRST_COMPARED = 5
# With no more targets than this, rows are alike by chance.
_FEW_TARGETS = 10


# Every tick makes a new Dataset, while the columns stay the same.
_HOUSE_NAMES: WeakKeyDictionary[Column, tuple[Ints, Flags]] = WeakKeyDictionary()


def repeated_rows(table: Table, target: Column, namings: Sequence[Naming], rows: Ints) -> Ints:
    """For each row of the table: itself, or the row whose cells and home's name it repeats."""
    everyone = np.arange(len(table))
    if not namings:
        return everyone
    measures = [target, *(c for c in table.columns if c.role != "label" and c is not target)]
    alike = rows
    for columns in (measures[:_FIRST_COMPARED], measures, table.columns):
        firsts = first_equal(fingerprints(columns, alike))
        is_alike = np.bincount(firsts)[firsts] > 1
        alike, originals = alike[is_alike], alike[firsts[is_alike]]
        if not len(alike):
            return everyone
    is_different = np.zeros(len(table), dtype=bool)
    is_different[rows] = True
    is_different[alike[alike != originals]] = False
    different, is_named = np.flatnonzero(is_different), np.zeros(len(table), dtype=bool)
    for naming in namings:
        is_named[different] |= _named_houses(table, naming, different)[1]
    is_repeat = (alike != originals) & is_named[originals]
    return _linked(everyone, alike[is_repeat], originals[is_repeat])


@dataclass(frozen=True, eq=False)
class Repeats:
    table: Table
    target: Column
    subject: Subject
    # The only rows that matter.
    among: Ints

    @property
    def _site(self) -> list[Column]:
        """Columns that tell a house when taken together: its coordinates and its floor area."""
        where, areas = self.subject.coordinates, self.subject.floor_areas
        names = (where.north, where.east, areas[0]) if where and areas else ()
        return [self.table[name] for name in names]

    @cached_property
    def _has_copies(self) -> bool:
        return has_more_values_than(self.target.values[self.among], _FEW_TARGETS)

    @cached_property
    def _without_target(self) -> Hashes:
        """For each row in use: of all that it holds, but for the target and any counter."""
        answers = [column.name for column in (self.target, *self.target.inputs)]
        measures = [column for column in measures_of(self.table) if column.name not in answers]
        sizes = self.subject.floor_areas
        others = [c for c in measures if c.name in sizes or not may_count(c, self.among)]
        return fingerprints(others if others and self._has_copies else measures, self.among)

    @cached_property
    def _with_target(self) -> Hashes:
        return self._without_target + fingerprints([self.target], self.among)

    def sample(self, rows: Ints, most: int) -> Ints:
        """Up to so many of some rows in use, drawn by what they hold, in the order of that."""
        hashes = np.zeros(len(self.table), np.uint64)
        hashes[self.among] = self._with_target
        return drawn(hashes, rows, most)

    @cached_property
    def hashes(self) -> Hashes:
        """For each row of the table, a place in a shuffle that ignores the file's order.

        The target only orders rows that are otherwise alike, so correcting one moves no other.
        """
        order = np.lexsort((self._with_target, self._without_target))
        alike_before = np.arange(len(order)) - first_equal(self._without_target[order])
        hashes = np.zeros(len(self.table), np.uint64)
        hashes[self.among[order]] = hashed(
            self._without_target[order] + alike_before.astype(np.uint64)
        )
        return hashes

    @cached_property
    def originals(self) -> Ints:
        """For each row of the table, the first that is alike in all but a counter."""
        rows, among = np.arange(len(self.table)), self.among
        return (
            _linked(rows, among, among[first_equal(self._with_target)])
            if self._has_copies
            else rows
        )

    @cached_property
    def house_numbers(self) -> Ints:
        """For each row, the first that is a copy of it or about the same house."""
        rows, links = np.arange(len(self.table)), [self.originals]
        different = self.among[self.originals[self.among] == self.among]
        for naming in self.subject.namings:
            firsts, is_named = _named_houses(self.table, naming, different)
            links.append(_linked(rows, different[is_named], different[firsts[is_named]]))
        if self._site:
            placed = different[~np.isnan(sum(column.values[different] for column in self._site))]
            firsts = first_equal(fingerprints(self._site, placed))
            is_rare = _is_rare(firsts)
            links.append(_linked(rows, placed[is_rare], placed[firsts[is_rare]]))
        return _connected(rows, links)


def _linked(rows: Ints, some: Ints, firsts: Ints) -> Ints:
    links = rows.copy()
    links[some] = firsts
    return links


def _connected(numbers: Ints, links: list[Ints]) -> Ints:
    """The lowest number that each row reaches by any chain of links."""
    while True:
        before = numbers
        for firsts in links:
            lowest = numbers.copy()
            np.minimum.at(lowest, firsts, numbers)
            numbers = lowest[firsts]
        if (numbers == before).all():
            return numbers


def _named_houses(table: Table, naming: Naming, rows: Ints) -> tuple[Ints, Flags]:
    """For each row, the first with its text, and whether that text names one house."""
    codes, is_blank = _house_names(table[naming.column], naming.kind == "address")
    firsts = first_equal(codes[rows])
    is_first = firsts == np.arange(len(rows))
    if naming.kind == "other" and is_first.mean() < _MOSTLY_DIFFERENT:
        return firsts, np.zeros(len(rows), dtype=bool)
    return firsts, _is_rare(firsts) & ~is_blank[rows]


def _house_names(column: Column, is_address: bool) -> tuple[Ints, Flags]:
    """For each row of the table, a code for its text, and whether that text is a gap."""
    if column not in _HOUSE_NAMES:
        assert column.cells
        texts, codes = column.cells.distinct()
        progress.report("Finding sales of the same house", 0.5)
        keys = text_codes(list(map(address_key, texts)) if is_address else texts)
        # Most names end in a digit or are long, which spares them the slower test.
        is_blank = [not t[-1:].isdigit() and len(t) <= 15 and is_missing(t) for t in texts]
        _HOUSE_NAMES[column] = keys[codes], np.array(is_blank, dtype=bool)[codes]
    return _HOUSE_NAMES[column]


def _is_rare(firsts: Ints) -> Flags:
    return np.asarray(np.bincount(firsts)[firsts] <= _MOST_SALES_OF_A_HOUSE)
