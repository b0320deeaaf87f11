"""How any table's cells are shown, searched, sorted and grouped."""

import re
from collections.abc import Iterator, Sequence
from typing import TypedDict
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags, Floats, Ints
from ..reading import Column, Table
from ..reading.cells.chunks import SEPARATOR
from ..reading.cells.dates import format_date

COLUMNS_AT_ONCE = 100
_LONGEST_CELL, _DIGITS = 2000, 20
_WHOLE_NUMBER = re.compile(r"(?<!\d)(?<!\d\.)\d+")
_PART_OF_A_VALUE = re.compile(r"[-+\d.e]+")
# Kept while their column is, since every keystroke searches them.
_SHOWN_VALUES: WeakKeyDictionary[Column, tuple[Floats, NDArray[np.bytes_]]] = WeakKeyDictionary()


class ShownRow(TypedDict):
    line: int
    # Numbers appear as they were understood, so that a misreading can be seen.
    cells: list[str]
    written: list[str]
    # Positions among the cells.
    unreadable: list[int]


def shown_rows(table: Table, columns: Sequence[Column], rows: Ints) -> Iterator[ShownRow]:
    written = [column.texts(rows) for column in columns]
    cells = [_as_read(column, rows, texts) for column, texts in zip(columns, written, strict=True)]
    is_unreadable = np.array([np.isin(rows, column.unreadable) for column in columns])
    for at, line in enumerate(table.lines[rows].tolist()):
        yield {
            "line": line,
            "cells": [texts[at][:_LONGEST_CELL] for texts in cells],
            "written": [texts[at] for texts in written],
            "unreadable": np.flatnonzero(is_unreadable[:, at]).tolist(),
        }


def _shown(column: Column, value: float) -> str:
    return format_date(value) if column.role == "date" else f"{value:.12g}"


def _as_read(column: Column, rows: Ints, texts: list[str]) -> list[str]:
    if not column.is_numeric:
        return texts
    return [
        _shown(column, value) if not np.isnan(value) else text if column.cells else ""
        for text, value in zip(texts, column.values[rows].tolist(), strict=True)
    ]


def found_by(search: str, table: Table) -> Flags:
    """The rows that have this text in a cell, as it is written or as it is shown."""
    search = search.strip().lower()
    # Amounts are shown with grouping and a sign in places, and seldom written with them.
    bare = re.sub(r"(?<=\d)[,\s](?=\d{3})|^[$€£¥₹](?=\d)", "", search)
    is_found = np.full(len(table), not search)
    for column in table.columns if search else ():
        if cells := column.cells:
            is_found |= np.any([cells.holding(spelling) for spelling in {search, bare}], axis=0)
        if _PART_OF_A_VALUE.fullmatch(bare) and column.is_numeric:
            values, texts = _shown_values(column)
            is_found |= np.isin(column.values, values[np.strings.find(texts, bare.encode()) >= 0])
    return is_found


def _shown_values(column: Column) -> tuple[Floats, NDArray[np.bytes_]]:
    """Each different value with its text, unless the cells show as they are written."""
    if column not in _SHOWN_VALUES:
        values = np.empty(0) if _is_plain(column) else np.unique(column.values)
        values = values[~np.isnan(values)]
        _SHOWN_VALUES[column] = values, np.array([_shown(column, v) for v in values.tolist()], "S")
    return _SHOWN_VALUES[column]


def _is_plain(column: Column) -> bool:
    if column.role == "date" or column.recipe or not column.cells:
        return False
    return all(text.replace(SEPARATOR, "").isdecimal() for text in column.cells.joined())


def sort_keys(column: Column) -> Floats:
    if column.is_numeric or not column.cells:
        return column.values
    texts, codes = column.cells.distinct()
    ranks = np.empty(len(texts))
    ranks[sorted(range(len(texts)), key=lambda n: _natural_key(texts[n]))] = range(len(texts))
    ranks[[not text.strip() for text in texts]] = np.nan
    return ranks[codes]


def _natural_key(text: str) -> str:
    """By it "Area 2" comes before "Area 10", and 2.25 before 2.5."""
    # Most long columns of text are identifiers in figures, for which the pattern is slow.
    if (text := text.strip()).isdecimal():
        return text.zfill(_DIGITS)
    return _WHOLE_NUMBER.sub(lambda digits: digits[0].zfill(_DIGITS), text.casefold())


def in_order(rows: Ints, keys: Floats, is_descending: bool) -> Ints:
    """Gaps come last either way."""
    return rows[np.argsort(-keys[rows] if is_descending else keys[rows], kind="stable")]


def groups_of(category: Column, most: int) -> dict[str, Flags]:
    """The rows of its commonest levels, in natural order, and last those of the rest."""
    by_size = np.argsort(-np.bincount(category.codes), kind="stable")
    codes = sorted(by_size[:most].tolist(), key=lambda code: _natural_key(category.levels[code]))
    groups = {category.levels[code]: category.codes == code for code in codes}
    return {**groups, "All others": np.isin(category.codes, by_size[most:])}
