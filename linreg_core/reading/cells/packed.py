"""The text of one column, packed so that it takes about as much memory as it did in the file."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any

import numpy as np

from ...arrays import Flags, Ints, evenly_spaced, first_equal
from .chunks import SEPARATOR, Chunk, filled, first_alike, text_of, texts_at

CHUNK_ROWS = 4096


@dataclass(frozen=True, eq=False)
class Cells:
    chunks: Sequence[Chunk]
    count: int

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Cells":
        starts = range(0, len(texts), CHUNK_ROWS)
        clean = [text.replace(SEPARATOR, "") for text in texts]
        return cls(
            [SEPARATOR.join(clean[start : start + CHUNK_ROWS]) for start in starts], len(texts)
        )

    def __iter__(self) -> Iterator[str]:
        for text in self.joined():
            yield from text.split(SEPARATOR)

    def joined(self) -> Iterator[str]:
        """Each chunk's cells as one text."""
        return map(text_of, self.chunks)

    def checksum(self, start: int) -> int:
        for text in self.joined():
            start = zlib.crc32((text + SEPARATOR).encode(errors="replace"), start)
        return start

    def at(self, rows: Sequence[int] | Ints) -> list[str]:
        return [text.strip() for text in self._as_written(np.asarray(rows).tolist())]

    def _as_written(self, rows: list[int]) -> list[str]:
        found: list[str] = []
        for number, run in groupby(rows, lambda row: row // CHUNK_ROWS):
            found += texts_at(self.chunks[number], np.array(list(run)) % CHUNK_ROWS)
        return found

    def with_texts(self, by_row: Mapping[int, str]) -> "Cells":
        chunks = list(self.chunks)
        for number, rows in groupby(sorted(by_row), lambda row: row // CHUNK_ROWS):
            texts = text_of(chunks[number]).split(SEPARATOR)
            for row in rows:
                texts[row % CHUNK_ROWS] = by_row[row].replace(SEPARATOR, "")
            chunks[number] = SEPARATOR.join(texts)
        return Cells(chunks, self.count)

    def followed_by(self, texts: Sequence[str]) -> "Cells":
        if not texts:
            return self
        full = self.count // CHUNK_ROWS
        last = self._as_written(list(range(full * CHUNK_ROWS, self.count)))
        chunks = [*list(self.chunks)[:full], *Cells.of([*last, *texts]).chunks]
        return Cells(chunks, self.count + len(texts))

    def only(self, rows: Ints) -> "Cells":
        """A copy of these rows, which are in order."""
        chunks = []
        for start in range(0, len(rows), CHUNK_ROWS):
            numbers, offsets = np.divmod(rows[start : start + CHUNK_ROWS], CHUNK_ROWS)
            needed = range(numbers[0], numbers[-1] + 1)
            chunks.append(_gathered([(self.chunks[n], offsets[numbers == n]) for n in needed]))
        return Cells(chunks, len(rows))

    def holding(self, lower_text: str) -> Flags:
        """The cells that have this text in them, in either case."""
        found = np.zeros(self.count, dtype=bool)
        for number, text in enumerate(map(str.lower, self.joined())):
            if lower_text in text:
                flags = [lower_text in cell for cell in text.split(SEPARATOR)]
                found[number * CHUNK_ROWS :][: len(flags)] = flags
        return found

    def sample(self, most: int = 200) -> list[str]:
        """Cells that are not blank, from the start, middle and end of the column."""
        rows = self._filled(evenly_spaced(len(self.chunks), 3).tolist())
        if not len(rows):
            rows = self._filled(range(len(self.chunks)))
        return self._as_written(rows[:: len(rows) // most + 1].tolist())

    def _filled(self, numbers: Sequence[int]) -> Ints:
        parts = [filled(self.chunks[number]) + number * CHUNK_ROWS for number in numbers]
        return np.concatenate([np.empty(0, np.intp), *parts])

    def distinct(self) -> tuple[list[str], Ints]:
        """The different texts, and for each row the position of its text among them."""
        positions: dict[str, int] = defaultdict(count().__next__)
        by_row = np.empty(self.count, np.intp)
        for start, chunk in zip(range(0, self.count, CHUNK_ROWS), self.chunks, strict=True):
            codes, alike = by_row[start : start + CHUNK_ROWS], first_alike(chunk)
            new = np.flatnonzero(alike == np.arange(len(alike)))
            codes[new] = [positions[text] for text in texts_at(chunk, new)]
            codes[:] = codes[alike]
        return list(positions), by_row


def _gathered(parts: list[tuple[Chunk, Ints]]) -> Chunk:
    """The cells at some offsets of each chunk."""
    matrices = [chunk[:, offsets] for chunk, offsets in parts if not isinstance(chunk, str)]
    if len(matrices) < len(parts):
        return SEPARATOR.join(text for part in parts for text in texts_at(*part))
    width = max(map(len, matrices))
    padded = [np.pad(matrix, ((width - len(matrix), 0), (0, 0))) for matrix in matrices]
    return np.ascontiguousarray(np.hstack(padded))


@dataclass(frozen=True)
class LazyChunks(Sequence[str]):
    """Each is written when it is asked for, by `write`, which gives the cells of some rows."""

    write: Callable[[list[int]], list[str]]
    rows: int

    def __len__(self) -> int:
        return -(-self.rows // CHUNK_ROWS)

    def __getitem__(self, number: Any) -> Any:
        start = range(len(self))[number] * CHUNK_ROWS
        return SEPARATOR.join(self.write(list(range(self.rows)[start : start + CHUNK_ROWS])))


class SomeCells(Cells):
    """Some rows of a column, with no copy of their text."""

    def __init__(self, whole: Cells, rows: Ints) -> None:
        super().__init__(LazyChunks(self._as_written, len(rows)), len(rows))
        self._whole, self._rows = whole, rows

    def _as_written(self, rows: list[int]) -> list[str]:
        return self._whole._as_written(self._rows[rows].tolist())

    def distinct(self) -> tuple[list[str], Ints]:
        if self.count < self._whole.count / 2:
            return super().distinct()
        texts, codes = self._whole.distinct()
        firsts = first_equal(codes[self._rows])
        is_first = firsts == np.arange(self.count)
        present = codes[self._rows[is_first]].tolist()
        return [texts[code] for code in present], (np.cumsum(is_first) - 1)[firsts].astype(np.intp)
