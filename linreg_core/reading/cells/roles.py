"""Whether a column holds numbers, dates, a category or mere labels.

What a name decides here is only presumed: once the target is known, the rows can overturn it.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse, islice, pairwise
from typing import Literal

import numpy as np

from ...arrays import median
from .. import names
from ..table import Column
from . import dates
from .levels import category_column
from .number_cell import read_number
from .numbers import NumberScan, scan_numbers
from .packed import CHUNK_ROWS, Cells
from .units import is_missing

REFERENCE = "a name or a reference"
_FEW_LEVELS = 20
_DECIMAL = re.compile(r"-?\d+[.,]\d*[1-9]\d*")
_SHORT_NUMBER = re.compile(r"-?\d{1,7}(?:\.\d*)?")
_CODE = re.compile(r"(?=.*\d)(?=.*[^\W\d])[\w/-]{2,8}")

Found = Column | NumberScan | Literal["date"]


def classify(name: str, written: str, cells: Cells, header: Sequence[str]) -> Found:
    """`written` is the name in the file, perhaps blank. `header` is empty unless about homes."""
    sample = _known_cells(cells)
    if _mostly_dates(written, sample):
        return "date"
    # Decimals are no code or identifier, whatever their name.
    has_decimals = len(list(filter(_DECIMAL.fullmatch, sample))) > len(sample) / 2
    if names.says(written, "postal") and not has_decimals:
        return category_column(name, cells)
    if names.says(written, "identifier") and not has_decimals:
        column = _text_column(name, cells)
        is_few = column.role == "category" and len(column.levels) <= 50
        is_phone = "phone" in names.words(written)
        return column if is_few and not is_phone else _label(name, cells, "an identifier")
    is_whole = bool(sample) and all(text.removesuffix(".0").isdecimal() for text in sample)
    if header and not has_decimals and _is_reference(written, sample, is_whole, header):
        return _label(name, cells, REFERENCE)
    if sample and not any(map(read_number, sample)):
        return _text_column(name, cells)
    scan = scan_numbers(cells)
    if _is_text(written, scan, cells):
        return _text_column(name, cells)
    if is_whole and (coded := _as_code(name, written, sample, cells, bool(header))):
        return coded
    return scan


def by_cells_alone(name: str, cells: Cells) -> Found:
    """As R reads a column: its name says nothing, and numbers are never codes."""
    sample = _known_cells(cells)
    if _mostly_dates("", sample):
        return "date"
    is_wordy = bool(sample) and not any(map(read_number, sample))
    if not is_wordy and not _is_text("", scan := scan_numbers(cells), cells):
        return scan
    is_few = len(cells.distinct()[0]) <= min(_FEW_LEVELS, cells.count - 1)
    return category_column(name, cells) if is_few else replace(_text_column("", cells), name=name)


def _known_cells(cells: Cells) -> list[str]:
    # No word for a gap ends in a digit, which spares numbers the slower test.
    return [t.strip() for t in cells.sample(60) if t[-1:].isdigit() or not is_missing(t)]


def _label(name: str, cells: Cells, remark: str) -> Column:
    return Column(name, "label", cells, remark=remark)


def _is_amount(name: str) -> bool:
    return names.says(name, "price", "worth", "area", "rooms", "concession")


def _mostly_dates(name: str, sample: list[str]) -> bool:
    sample = sample[:20]
    if all(map(dates.AS_NUMBER.fullmatch, sample)):
        return bool(sample) and names.says(name, "date") and not names.is_money(name)
    others = filterfalse(_SHORT_NUMBER.fullmatch, sample)
    return sum(map(dates.looks_like_date, others)) > 0.6 * len(sample)


def _is_reference(name: str, sample: list[str], is_whole: bool, header: Sequence[str]) -> bool:
    """A page, block, lot, street or phone number; an address, an agent or a link."""
    if names.says(name, "reference", "address") and not names.says(name, "place", "class"):
        return not _is_amount(name)
    if names.words(name) == "area code":
        return True
    numbers = np.array([float(text) for text in sample if text.isdecimal() and len(text) < 30])
    if not len(numbers) or _is_amount(name):
        return False
    if names.words(name) == "lot" and (
        median(numbers) < 200 or "block" in map(names.words, header)
    ):
        return True
    if names.says(name, "numbered") and not names.says(
        name, "count", "place", "class", "row number"
    ):
        return bool(numbers.max() > _FEW_LEVELS)
    # Long, all of one length, all different and not round: no measurement looks like that.
    is_serial = len(set(map(len, sample))) == 1 and len(set(sample)) == len(sample) >= 8
    is_long = numbers.min() >= 1e7 and (numbers % 100 == 0).mean() < 0.5
    return bool(is_whole and is_serial and is_long and not names.says(name, "coordinate", "date"))


def _is_text(name: str, scan: NumberScan, cells: Cells) -> bool:
    if scan.plain is not None:
        return False
    if names.price_likeness(name) or names.is_floor_area(name):
        return scan.share_read <= 0.1
    if scan.share_read <= 0.5:
        return True
    if scan.share_read < 0.8 and len(scan.texts) <= min(_FEW_LEVELS, cells.count / 5):
        return True
    # 2A among 1, 2 and 4 is one more code, and no reason to lose its row.
    counts = np.bincount(scan.codes, minlength=len(scan.texts)).tolist()
    odd = zip(scan.texts, scan.numbers, counts, strict=True)
    is_named = names.says(name, "class", "place", "numbered")
    codes = sum(
        count
        for text, cell, count in odd
        if not (cell and (cell.known_unit or not is_named)) and _CODE.fullmatch(text.strip())
    )
    if is_named:
        return codes > 0
    return codes >= max(2, cells.count / 50) and not _is_amount(name)


def _as_code(
    name: str, written: str, sample: list[str], cells: Cells, is_about_homes: bool
) -> Column | None:
    """Whole numbers that only number the rows, or name a class."""
    is_counter = not written or names.says(written, "row number")
    if is_counter and _numbers_the_rows(cells, written):
        return _label(name, cells, "a row number")
    is_padded = len(set(map(len, sample))) == 1 and any(re.match(r"0\d", t) for t in sample)
    if is_padded and len(cells.distinct()[0]) <= min(30, cells.count / 5):
        return category_column(name, cells)
    last_word = names.words(written).rpartition(" ")[2]
    is_place = names.says(written, "place") and names.says(last_word, "place", "numbered")
    is_class = is_place or names.says(written, "class")
    if is_about_homes and is_class and not _is_amount(written) and len(set(sample)) > 2:
        return _text_column(name, cells)
    return None


def _numbers_the_rows(cells: Cells, name: str) -> bool:
    numbers = [int(text) for text in cells if text.strip().isdecimal() and len(text) < 30]
    steps_of_one = sum(b - a == 1 for a, b in pairwise(numbers))
    all_different = len(set(numbers)) >= 0.9 * len(numbers)
    is_counting = steps_of_one > 0.5 * len(numbers)
    return is_counting or (all_different and (name != "" or _is_index(numbers)))


def _is_index(numbers: list[int]) -> bool:
    """Under a blank name: row numbers after filtering or shuffling, but not unnamed areas."""
    return numbers == sorted(numbers) or min(numbers) * 10 <= max(numbers)


def _text_column(name: str, cells: Cells) -> Column:
    sample = cells.sample()
    is_place = names.says(name, "place")
    is_wordy = sum(len(text.split()) > 5 for text in sample) > len(sample) / 4
    if not is_place and (is_wordy or _is_all_different(sample, cells)):
        return _label(name, cells, "free text")
    column = category_column(name, cells)
    counts = np.bincount(column.codes)
    is_few = len(counts) <= min(100, max(2, cells.count / 2))
    # However long its tail, a column is a category if its common values cover enough rows.
    common = counts[counts >= (2 if is_place else 5)]
    if is_few or (len(common) > 1 and common.sum() >= (0.2 if is_place else 0.4) * cells.count):
        return column
    return _label(name, cells, "different in most rows" if is_place else "free text")


def _is_all_different(sample: list[str], cells: Cells) -> bool:
    """Levels that come round in turn, as in a panel, can all differ in an even sample."""

    def differ(texts: list[str]) -> bool:
        return len(set(texts)) >= 0.97 * len(texts)

    if len(sample) < 100 or not differ(sample):
        return False
    return differ(list(filter(None, islice(cells, CHUNK_ROWS))))
