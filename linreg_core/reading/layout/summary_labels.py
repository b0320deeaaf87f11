"""The rows that carry a word such as "Total" or "Average"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

import numpy as np

from ...arrays import evenly_spaced
from ..cells.chunks import SEPARATOR, may_have_letters, text_of
from ..cells.packed import CHUNK_ROWS
from ..cells.typed_numbers import TypedNumbers
from ..cells.units import is_missing
from ..names import entries
from ..table import Column
from ..words import ALSO_NAMES, GRADES, OF_ALL, STATISTICS, TOTALS

Label = Literal["total", "statistic"]

# Each suspect costs a pass over the rows.
MOST_WORK = 2e7
# A label stands near the start of its row.
_FIRST_COLUMNS, _FIRST_TEXT_COLUMNS = 3, 4
_MOST_TEXTS, _LONGEST_TEXT = 2000, 60
_SAMPLE_ROWS = 200
# Names are nearly all different, or else more than any scale has grades.
_NEARLY_ALL, _FEWEST_NAMES, _MOST_GRADES = 0.8, 3, 12


def labelled_rows(columns: Sequence[Column]) -> dict[int, Label]:
    labels: dict[int, Label] = {}
    for column in _text_columns(columns):
        found = dict(_labelled(column))
        rows = column.cells.count if column.cells else 0
        # A word in most rows is a grade, as in a total renovation.
        if rows and len(found) <= min(rows / 2, MOST_WORK / rows):
            labels |= found
    return labels


def rows_with_bare_labels(columns: Sequence[Column], labelled: list[int]) -> set[int]:
    return {*_in_place_of_numbers(columns), *_in_place_of_names(columns, labelled)}


def _in_place_of_numbers(columns: Sequence[Column]) -> list[int]:
    """The rows that have such a word where every other row has a number."""
    found = []
    for column in columns[:_FIRST_COLUMNS]:
        if column.is_numeric:
            rows = column.unreadable[-_MOST_TEXTS:].tolist()
            texts = zip(rows, column.texts(rows), strict=True)
            found += [row for row, text in texts if _label_of(text)]
    return found


def _in_place_of_names(columns: Sequence[Column], labelled: list[int]) -> list[int]:
    """Those of the `labelled` rows that have only such a word where the others have a name."""
    words: dict[int, str] = {}
    for column in _text_columns(columns):
        texts = dict(zip(labelled, column.texts(labelled), strict=True))
        bare = {row: word for row, text in texts.items() if (word := _bare_word(text))}
        words |= _among_names(column, bare) if bare else {}
        # A row that has a name already is no summary, whatever a later cell says.
        labelled = [row for row, text in texts.items() if is_missing(text) or text.isdecimal()]
    also_names = entries(ALSO_NAMES)
    return [
        row
        for row, word in words.items()
        # Max may be a person, but not next to Min.
        if word not in also_names or row - 1 in words or row + 1 in words
    ]


def _bare_word(text: str) -> str | None:
    words = [word for word in re.findall(r"\w+", text.lower()) if word not in entries(OF_ALL)]
    return words[0] if len(words) == 1 and words[0] in _words() else None


def _among_names(column: Column, words: dict[int, str]) -> dict[int, str]:
    """Those of the rows' words that cannot be one more of the column's values."""
    sample = np.arange(column.cells.count if column.cells else 0)
    sample = sample[evenly_spaced(len(sample), _SAMPLE_ROWS)]
    texts = column.texts([row for row in sample.tolist() if row not in words])
    filled = [text.strip().lower() for text in texts if not is_missing(text)]
    different = set(filled)
    # A column that is mostly empty holds remarks.
    if len(filled) < len(texts) / 2 or not different.isdisjoint(entries(GRADES)):
        return {}
    if len(different) >= max(_FEWEST_NAMES, _NEARLY_ALL * len(filled)):
        return words
    if len(different) <= _MOST_GRADES:
        return {}
    # Among names that repeat, a word that repeats is one of them, as Total is among fuel brands.
    counts = Counter(words.values())
    return {row: word for row, word in words.items() if counts[word] == 1}


def _text_columns(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if not column.is_numeric][:_FIRST_TEXT_COLUMNS]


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
