"""A row's identity: its line, with a digest of its cells that finds it again if it moves."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Ints
from ..edits import RowName
from .cells.packed import Cells, SomeCells

# Ends the name of a card, unless that was given before cards had dates.
_CARD = ":card"


def line_of(name: RowName) -> int:
    """Where the row was when it was named."""
    line = str(name).partition(":")[0]
    return int(line) if line.isdecimal() and len(line) < 10 else 0


@dataclass(frozen=True, eq=False)
class Identities:
    # As the file has them, before any edit.
    columns: Sequence[Cells]
    lines: Ints
    # The cells are what a reader made of copied listings, and earlier readers made less of them.
    are_cards: bool = False
    _found: dict[tuple[RowName, ...], list[int | None]] = field(default_factory=dict)

    def of(self, rows: Sequence[int]) -> list[str]:
        digests = zip(rows, self.digests(rows), strict=False)
        return [f"{self.lines[row]}:{own}{_CARD * self.are_cards}" for row, own in digests]

    def digests(self, rows: Sequence[int]) -> list[str]:
        return list(map(digest, zip(*(column.at(rows) for column in self.columns), strict=True)))

    def find(self, names: Iterable[RowName]) -> list[int | None]:
        """Each one's row, or None if the table lacks it."""
        if (key := tuple(names)) not in self._found:
            self._found[key] = self._find(key)
        return self._found[key]

    def _find(self, names: Sequence[RowName]) -> list[int | None]:
        rows = self.at_lines(list(map(line_of, names)))
        checked = sorted({row for row in rows if row is not None}) if self.columns else []
        there = dict(zip(checked, map(_plain, self.of(checked)), strict=True))
        for position, (name, row) in enumerate(zip(names, rows, strict=True)):
            if isinstance(name, str) and row is not None and there.get(row) != _plain(name):
                rows[position] = None
        # Two decisions about one row must move together, and those about its twins apart.
        moved: dict[str, int | None] = {}
        taken = set(rows)
        for position, name in enumerate(names):
            if rows[position] is None and isinstance(name, str):
                if name not in moved:
                    moved[name] = self._nearest(name, taken)
                    taken.add(moved[name])
                rows[position] = moved[name]
        return rows

    def at_lines(self, lines: Sequence[int]) -> list[int | None]:
        rows = np.searchsorted(self.lines, lines).clip(max=len(self.lines) - 1).tolist()
        return [r if self.lines[r] == line else None for r, line in zip(rows, lines, strict=True)]

    def _nearest(self, name: str, taken: set[int | None]) -> int | None:
        twins = [
            row
            for row in self._by_digest.get(_plain(name).partition(":")[2], ())
            if row not in taken
        ]
        if not twins and self.are_cards and not name.endswith(_CARD):
            return self.at_lines([line_of(name)])[0]
        return min(twins, key=lambda row: abs(self.lines[row] - line_of(name)), default=None)

    @cached_property
    def _by_digest(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, cells in enumerate(zip(*self.columns, strict=True)):
            rows[digest(cells)].append(row)
        return rows


class Remaining(Identities):
    """Of the rows that are not deleted. A deleted row's name must not pass to its twin."""

    def __init__(self, every_row: Identities, rows: Ints) -> None:
        columns = [SomeCells(column, rows) for column in every_row.columns]
        super().__init__(columns, every_row.lines[rows], every_row.are_cards)
        self._every_row = every_row

    def _find(self, names: Sequence[RowName]) -> list[int | None]:
        lines = self._every_row.lines
        return self.at_lines([0 if r is None else lines[r] for r in self._every_row.find(names)])


def _plain(name: str) -> str:
    """Without any third part."""
    return ":".join(name.split(":")[:2])


def digest(cells: Iterable[str]) -> str:
    data = "\0".join(map(str.strip, cells)).encode(errors="replace")
    # One checksum alone would give some two of a million rows the same digest.
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
