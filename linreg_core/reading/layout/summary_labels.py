"""The rows that carry a word such as "Total" or "Average"."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

import numpy as np

from ..cells.chunks import SEPARATOR, may_have_letters, text_of
from ..cells.packed import CHUNK_ROWS
from ..cells.typed_numbers import TypedNumbers
from ..names import entries
from ..table import Column
from ..words import STATISTICS, TOTALS

Label = Literal["total", "statistic"]

# Each suspect costs a pass over the rows.
MOST_WORK = 2e7
# A label stands near the start of its row.
_FIRST_COLUMNS, _FIRST_TEXT_COLUMNS = 3, 4
_MOST_TEXTS, _LONGEST_TEXT = 2000, 60


def labelled_rows(columns: Sequence[Column]) -> dict[int, Label]:
    labels: dict[int, Label] = {}
    for column in [column for column in columns if not column.is_numeric][:_FIRST_TEXT_COLUMNS]:
        found = dict(_labelled(column))
        rows = column.cells.count if column.cells else 0
        # A word in most rows is a grade, as in a total renovation.
        if rows and len(found) <= min(rows / 2, MOST_WORK / rows):
            labels |= found
    return labels


def labelled_in_place_of_numbers(columns: Sequence[Column]) -> list[int]:
    """The rows that have such a word where every other row has a number."""
    found = []
    for column in columns[:_FIRST_COLUMNS]:
        if column.is_numeric:
            rows = column.unreadable[-_MOST_TEXTS:].tolist()
            texts = zip(rows, column.texts(rows), strict=True)
            found += [row for row, text in texts if _label_of(text)]
    return found


@cache
def _words() -> dict[str, Label]:
    listings: dict[Label, str] = {"total": TOTALS, "statistic": STATISTICS}
    return {word: label for label, listing in listings.items() for word in entries(listing)}


def _label_of(text: str) -> Label | None:
    words = re.findall(r"[^\W\d_]+", text[:_LONGEST_TEXT].lower())
    found = {_words().get(word) for word in words}
    return "total" if "total" in found else "statistic" if "statistic" in found else None


def _labelled(column: Column) -> Iterator[tuple[int, Label]]:
    if column.role == "category":
        for code, level in enumerate(column.levels[:_MOST_TEXTS]):
            if label := _label_of(level):
                yield from ((row, label) for row in np.flatnonzero(column.codes == code).tolist())
        return
    if isinstance(column.cells, TypedNumbers):
        return
    for number, chunk in enumerate(column.cells.chunks if column.cells else ()):
        lower = text_of(chunk).lower() if may_have_letters(chunk) else ""
        if present := [word for word in _words() if word in lower]:
            for offset, text in enumerate(lower.split(SEPARATOR)):
                if any(word in text for word in present) and (label := _label_of(text)):
                    yield number * CHUNK_ROWS + offset, label
