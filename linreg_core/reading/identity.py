"""A row's identity: its line, with a digest of its cells that finds it again if it moves."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse, repeat

import numpy as np

from ..arrays import Ints
from ..settings import RowName
from .cells.packed import Cells
from .layout.grid import Grid
from .names import says


def line_of(name: RowName) -> int:
    """Where the row was when it was named."""
    line = str(name).partition(":")[0]
    return int(line) if line.isdecimal() and len(line) < 10 else 0


@dataclass(frozen=True, eq=False)
class Identities:
    # As the file has them, before any edit.
    columns: Sequence[Cells]
    lines: Ints
    # The column that names the rows, if one does.
    keys: Cells | None = None
    _found: dict[tuple[RowName, ...], list[int | None]] = field(default_factory=dict)

    @classmethod
    def of_grid(cls, grid: Grid) -> "Identities":
        named = zip(grid.header or (), grid.columns, strict=False)
        keys = (cells for name, cells in named if says(name, "identifier", "address"))
        return cls(grid.columns, grid.lines, next(filterfalse(_counts_up, keys), None))

    def of(self, rows: Sequence[int]) -> list[str]:
        cells = zip(*(column.at(rows) for column in self.columns), strict=True)
        keys = [f":{digest([key])}" for key in self.keys.at(rows)] if self.keys else repeat("")
        return [
            f"{self.lines[row]}:{digest(own)}{key}"
            for row, own, key in zip(rows, cells, keys, strict=False)
        ]

    def find_by_key(self, name: RowName) -> int | None:
        """The one row with that row's identifier or address, whatever its other cells now are."""
        rows = self._by_key.get("".join(str(name).split(":")[2:]), [])
        return rows[0] if len(rows) == 1 else None

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        return _by_digest([self.keys]) if self.keys else {}

    def find(self, names: Iterable[RowName]) -> list[int | None]:
        """Each one's row, or None if the table lacks it."""
        if (key := tuple(names)) not in self._found:
            self._found[key] = self._find(key)
        return self._found[key]

    def _find(self, names: Sequence[RowName]) -> list[int | None]:
        rows = self.at_lines(list(map(line_of, names)))
        checked = sorted({row for row in rows if row is not None}) if self.columns else []
        there = dict(zip(checked, self.of(checked), strict=True))
        rows = [
            row if isinstance(name, int) or (row is not None and there.get(row) == name) else None
            for name, row in zip(names, rows, strict=True)
        ]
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
            for row in self._by_digest.get("".join(name.split(":")[1:2]), ())
            if row not in taken
        ]
        return min(twins, key=lambda row: abs(self.lines[row] - line_of(name)), default=None)

    @cached_property
    def _by_digest(self) -> dict[str, list[int]]:
        return _by_digest(self.columns)


def _by_digest(columns: Sequence[Cells]) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for row, cells in enumerate(zip(*columns, strict=True)):
        rows[digest(cells)].append(row)
    return rows


def _counts_up(cells: Cells) -> bool:
    """Such numbers pass to other rows when one is put in."""
    texts = cells.at(range(min(cells.count, 3)))
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
    return len(numbers) == len(texts) and numbers[-1] - numbers[0] == len(numbers) - 1


def digest(cells: Iterable[str]) -> str:
    data = "\0".join(map(str.strip, cells)).encode(errors="replace")
    # One checksum alone would give some two of a million rows the same digest.
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
