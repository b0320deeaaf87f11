"""Text as the levels of a category."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from .. import names
from ..table import MISSING_LEVEL, Column
from ..words import NO_FOR_YES, STREETS
from .packed import Cells
from .units import is_missing

_WHOLE_NUMBER = re.compile(r"(\d+)(?:[.,]0{1,2})?")
_ANSWERS = {
    **dict.fromkeys([*NO_FOR_YES, "1"], "yes"),
    **dict.fromkeys([*NO_FOR_YES.values(), "0"], "no"),
}


class DeclaredLevels(Cells):
    """The cells of a frame's categorical column, whose different texts are different levels."""


def category_column(name: str, cells: Cells, is_exact: bool = False) -> Column:
    """Spellings of one level are merged, unless `is_exact` or that would lose a declared level."""
    if is_exact:
        return _by_exact_text(name, cells)
    merged = _by_spelling(name, cells)
    if not isinstance(cells, DeclaredLevels):
        return merged
    exact = _by_exact_text(name, cells)
    return exact if len(exact.levels) > len(merged.levels) else merged


def _by_exact_text(name: str, cells: Cells) -> Column:
    texts, codes = cells.distinct()
    written = [text.strip() or MISSING_LEVEL for text in texts]
    positions = {level: position for position, level in enumerate(sorted(set(written)))}
    codes = np.array([positions[level] for level in written], np.intp)[codes]
    return Column(
        name, "category", cells, levels=list(positions), codes=codes, has_exact_levels=True
    )


def _by_spelling(name: str, cells: Cells) -> Column:
    texts, codes = cells.distinct()
    counts = np.bincount(codes, minlength=len(texts))
    positions: dict[str, int] = {}
    levels: list[str] = []
    merged = np.empty(len(texts), np.intp)
    is_postal = names.says(name, "postal")
    key_of = answer_key if is_yes_or_no(map(level_name, texts)) else level_key
    # The commonest spelling names a level. The file's order settles no tie.
    for _, _, index in sorted(zip((-counts).tolist(), texts, range(len(texts)), strict=True)):
        level = level_name(texts[index])
        if is_postal:
            # Spreadsheets drop a ZIP code's leading zero; exports add ".0" or the four-digit tail.
            level = re.sub(r"^(\d{5})-\d{4}$|^(\d+)\.0$", r"\1\2", level)
        merged[index] = positions.setdefault(key_of(level), len(levels))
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
    """Equal for spellings of one level: case, width, a full stop, and zeros as in 03 and 3.0."""
    level = unicodedata.normalize("NFKC", level).removesuffix(".")
    if whole := _WHOLE_NUMBER.fullmatch(level):
        return whole[1].lstrip("0") or "0"
    return level.casefold()


def answer_key(level: str) -> str:
    """As `level_key`, but "yes" for Y, TRUE and 1, and "no" likewise."""
    key = level_key(level)
    return _ANSWERS.get(key, key)


def is_yes_or_no(levels: Iterable[str]) -> bool:
    keys = set()
    for level in levels:
        keys.add(answer_key(level))
        if not keys <= {"yes", "no", MISSING_LEVEL}:
            return False
    return "yes" in keys


def level_keys(known: Column) -> Callable[[str], str]:
    """How text is matched with this category's levels."""
    if known.has_exact_levels:
        return str
    return answer_key if is_yes_or_no(known.levels) else level_key


def find_level(column: Column, text: str) -> str | None:
    key_of = level_keys(column)
    wanted = key_of(
        (text.strip() or MISSING_LEVEL) if column.has_exact_levels else level_name(text)
    )
    return next((level for level in column.levels if key_of(level) == wanted), None)


def address_key(text: str) -> str:
    """Equal for "7 Oak St." and "7 Oak Street"."""
    return " ".join(STREETS.get(word, word) for word in re.findall(r"\w+", text.casefold()))
