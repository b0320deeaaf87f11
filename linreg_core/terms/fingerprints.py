"""Rows known by what they hold, so that no sample and no split depends on their order."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

import numpy as np

from ..arrays import Hashes, Ints, as_selection, hashed
from ..reading import Column, Table
from ..reading.cells.levels import level_key

# They tell apart all the rows that more would.
_MOST_COLUMNS = 300
_ODD = np.uint64(0x9E3779B97F4A7C15)


def measures_of(table: Table) -> list[Column]:
    """Arithmetic on them says nothing more, and adding some must not deal the folds anew."""
    own = [column for column in table.columns if column.role != "label" and not column.inputs]
    return [*own[: _MOST_COLUMNS - 1], *own[_MOST_COLUMNS - 1 :][-1:]]


def fingerprints(columns: Sequence[Column], rows: Ints) -> Hashes:
    """Equal for rows that agree in all these columns. `rows` ascend."""
    prints, some = np.ones(len(rows), np.uint64), as_selection(rows)
    for column in columns:
        if column.is_numeric:
            bits = column.values[some].view(np.uint64)
            # A round number differs only in its high bits.
            bits = bits ^ (bits >> np.uint64(32))
        elif column.role == "category":
            bits = _checksums(map(level_key, column.levels))[column.codes[some]]
        else:
            bits = _checksums(_tidied(column.texts(rows)))
        prints += bits
        prints *= _ODD
    return hashed(prints)


def _checksums(texts: Iterable[str]) -> Hashes:
    return np.fromiter((zlib.crc32(text.encode(errors="replace")) for text in texts), np.uint64)


def _tidied(texts: list[str]) -> Iterator[str]:
    return map(" ".join, map(str.split, map(str.casefold, texts)))


def drawn(hashes: Hashes, rows: Ints, most: int) -> Ints:
    """Up to `most` of the rows, in the order of the hashes that the table's rows have."""
    if len(rows) > most:
        rows = rows[np.argpartition(hashes[rows], most)[:most]]
    return rows[np.argsort(hashes[rows], kind="stable")]


def may_count(column: Column, rows: Ints) -> bool:
    """Whether it has a whole number of its own for each of the rows."""
    # The first few rows nearly always show that it does not.
    for some in (rows[:200], rows) if column.role == "number" else ():
        values = np.sort(column.values[some])
        if (values[1:] == values[:-1]).any() or (values % 1 != 0).any():
            return False
    return column.role == "number"


def text_codes(texts: list[str]) -> Ints:
    codes: dict[str, int] = {}
    return np.fromiter(map(codes.setdefault, _tidied(texts), count()), np.intp, len(texts))
