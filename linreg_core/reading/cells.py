"""The text of one column, packed so that it takes about as much memory as it did in the file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from ..arrays import Ints, spread

CHUNK_ROWS = 4096
JOINT = "\0"


@dataclass(frozen=True)
class Cells:
    chunks: Sequence[str]
    count: int

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Cells":
        starts = range(0, len(texts), CHUNK_ROWS)
        clean = [text.replace(JOINT, "") for text in texts]
        return cls([JOINT.join(clean[start : start + CHUNK_ROWS]) for start in starts], len(texts))

    def __iter__(self) -> Iterator[str]:
        for chunk in self.chunks:
            yield from chunk.split(JOINT)

    def at(self, rows: Sequence[int] | Ints) -> list[str]:
        found: list[str] = []
        open_chunk, texts = -1, []
        for row in rows:
            chunk, offset = divmod(int(row), CHUNK_ROWS)
            if chunk != open_chunk:
                open_chunk, texts = chunk, self.chunks[chunk].split(JOINT)
            found.append(texts[offset].strip())
        return found

    def sample(self, most: int = 200) -> list[str]:
        """Cells that are not blank, from the start, middle and end of the column."""
        some = JOINT.join(self.chunks[chunk] for chunk in spread(len(self.chunks), 3))
        texts = list(filter(None, some.split(JOINT))) or list(filter(None, self))
        return texts[:: len(texts) // most + 1]

    def distinct(self) -> tuple[list[str], Ints]:
        """The different texts, and for each row the position of its text among them."""
        positions: dict[str, int] = defaultdict(count().__next__)
        by_row = np.empty(self.count, np.intp)
        for start, chunk in zip(range(0, self.count, CHUNK_ROWS), self.chunks, strict=True):
            codes = np.fromiter(map(positions.__getitem__, chunk.split(JOINT)), np.intp)
            by_row[start : start + CHUNK_ROWS] = codes
        return list(positions), by_row
