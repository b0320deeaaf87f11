"""Text as the levels of a category."""

import re
import unicodedata
from functools import lru_cache

import numpy as np

from . import names
from .cells import Cells
from .table import MISSING_LEVEL, Column
from .units import is_missing


def category_column(name: str, cells: Cells) -> Column:
    texts, codes = cells.distinct()
    counts = np.bincount(codes, minlength=len(texts))
    positions: dict[str, int] = {}
    levels: list[str] = []
    merged = np.empty(len(texts), np.intp)
    is_postal = names.says(name, "postal")
    for index in np.argsort(-counts, kind="stable").tolist():
        level = level_name(texts[index])
        if is_postal:
            # Spreadsheets drop a ZIP code's leading zero; exports add ".0" or the four-digit tail.
            level = re.sub(r"^(\d{5})-\d{4}$|^(\d+)\.0$", r"\1\2", level)
        merged[index] = positions.setdefault(level_key(level), len(levels))
        if merged[index] == len(levels):
            levels.append(level)
    return Column(name, "category", cells, levels=levels, codes=merged[codes])


def levels_of(column: Column, count: int) -> Column:
    """Any column of `count` rows, as a category."""
    if column.role == "category":
        return column
    return category_column(column.name, column.cells or Cells.of(column.texts(np.arange(count))))


def level_name(text: str) -> str:
    # "None" is an answer in a column such as garage type.
    level = unicodedata.normalize("NFC", " ".join(text.split()))
    return MISSING_LEVEL if is_missing(level) and level.lower() not in ("none", "nd") else level


@lru_cache(maxsize=2048)
def level_key(level: str) -> str:
    """Equal for spellings of one level: case, width, a full stop, and leading zeros."""
    level = unicodedata.normalize("NFKC", level).removesuffix(".")
    return (level.lstrip("0") or "0") if level.isdecimal() else level.casefold()


def find_level(column: Column, text: str) -> str | None:
    wanted = level_key(level_name(text))
    return next((level for level in column.levels if level_key(level) == wanted), None)
