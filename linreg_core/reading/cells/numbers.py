"""A column of cells as numbers: first the evidence, then the values."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from ...arrays import Flags, Floats, Ints, median
from ...settings import Mark
from .chunks import Chunk, digit_mask, has_point, packed, text_of
from .number_cell import NumberCell, read_number
from .packed import Cells
from .plain_numbers import plain_numbers
from .typed_numbers import TypedNumbers
from .units import conversion, is_measure, is_missing
from .worded import read_worded

_SAMPLE = 300
# Where so many sums end in 0 or 5, and such a share, they are round figures.
_FEWEST_ROUND, _MOSTLY = 4, 0.8
_WITH_DECIMAL_POINT = ("$", "£")
_RENT_PERIODS = ("months", "years", "week", "wk", "monat", "mois", "mes", "mese", "maand")
# A point that cannot be grouping: not three digits after it, or not one to three before it.
_SURE_POINT = re.compile(r"\.(?:\d{1,2}(?!\d)|\d{4})|(?<!\d)0?\.\d|\d{4}\.\d|\.\d+[eE]")
_ROUND_THOUSANDS = re.compile(r"\.\d00(?![\d.,])(?<=\d\d\.\d00)(?<!\d{4}\.\d00)")
_SHORT_DECIMALS = re.compile(r"\.\d\d?(?![\d.,])")


@dataclass(frozen=True)
class NumberScan:
    """What a column's own cells show. `plain` holds the values where nothing needs deciding."""

    mark: Mark | None
    plain: Floats | None = None
    texts: list[str] = field(default_factory=list)
    numbers: list[NumberCell | None] = field(default_factory=list)
    codes: Ints = field(default_factory=lambda: np.empty(0, np.intp))
    units: Counter[str] = field(default_factory=Counter)
    share_read: float = 1.0
    # Its cells point to both marks, so no other column can settle it.
    is_conflicted: bool = False
    # Set where `plain` holds only under this scan's own mark and unit.
    formatted: Cells | None = None
    # The words that were found to stand round a number, as in "5 or more".
    wordings: frozenset[str] = frozenset()

    @property
    def ambiguous(self) -> list[NumberCell]:
        return [cell for cell in self.numbers if cell and cell.ambiguous]


def scan_numbers(cells: Cells, wordings: frozenset[str] = frozenset()) -> NumberScan:
    """`wordings` are known to hold a number, however few of these cells have them."""
    return _scan_plain(cells) or _scan_uniform(cells) or _scan_each(cells, wordings)


def _scan_each(cells: Cells, wordings: frozenset[str] = frozenset()) -> NumberScan:
    texts, codes = cells.distinct()
    counts = np.bincount(codes, minlength=len(texts)).tolist()
    numbers = _settle_bare_m([read_number(text) for text in texts])
    filled = sum(n for text, n in zip(texts, counts, strict=True) if not is_missing(text))
    numbers = _drop_stray_words(numbers, counts, filled)
    if wordings or not all(numbers):
        numbers, wordings = read_worded(texts, numbers, counts, filled, wordings)
        numbers = _settle_bare_m(numbers) if wordings else numbers
    share_read = sum(n for cell, n in zip(numbers, counts, strict=True) if cell) / max(filled, 1)
    read = [(cell, n) for cell, n in zip(numbers, counts, strict=True) if cell]
    units: Counter[str] = Counter()
    votes: Counter[Mark] = Counter()
    for cell, count in read:
        # Zero is zero in any unit, and is often written bare.
        units[cell.unit] += count if cell.with_point != 0 else 0
        if cell.proves:
            votes[cell.proves] += count
    is_conflicted = _is_conflicted(text_of(cells.chunks[0]))
    mark = None if is_conflicted else _mark([cell for cell, _ in read], votes)
    return NumberScan(
        mark, None, texts, numbers, codes, units, share_read, is_conflicted, wordings=wordings
    )


def _is_conflicted(text: str) -> bool:
    """Whoever writes 210.4 does not write 399.900 for 399.9."""
    return 2 <= len(_ROUND_THOUSANDS.findall(text)) >= len(_SHORT_DECIMALS.findall(text)) > 0


def _scan_plain(cells: Cells) -> NumberScan | None:
    if isinstance(cells, TypedNumbers) and not np.isinf(cells.numbers).any():
        return NumberScan(None, cells.numbers.astype(float))
    if (values := _all_plain(cells.chunks, cells.count)) is None:
        return None
    if not any(map(has_point, cells.chunks)):
        return NumberScan(None, values)
    texts = cells.joined()
    first = next(texts)
    is_sure = _SURE_POINT.search(first) or any(map(_SURE_POINT.search, texts))
    return NumberScan(".", values) if is_sure and not _is_conflicted(first) else None


def _all_plain(chunks: Iterable[Chunk], count: int) -> Floats | None:
    values, start = np.empty(count), 0
    for chunk in chunks:
        if (part := plain_numbers(chunk)) is None:
            return None
        values[start : start + len(part)] = part
        start += len(part)
    return values


def _scan_uniform(cells: Cells) -> NumberScan | None:
    """A sample speaks for a long column whose cells are all formatted alike, as $1,234,567 is."""
    if cells.count <= 2 * _SAMPLE or not (sample := cells.sample(_SAMPLE)):
        return None
    if not (affixes := re.fullmatch(r"([^\d.,]*)\d[\d.,]*(?<=\d)(\D*)", sample[0])):
        return None
    scan = _scan_each(Cells.of(sample))
    cell = scan.numbers[0]
    if not (scan.mark and cell and cell.known_unit) or cell.power:
        return None
    # The affixes must be a unit and no more: not a sign, an exponent or a bracket.
    formatted_one = read_number(f"{affixes[1]}1{affixes[2]}")
    if not formatted_one or formatted_one.with_point != 1 or re.search(r"[.,]", affixes[2]):
        return None
    group = "," if scan.mark == "." else "."
    # Three decimals are left out: they could be thousands, and tip the evidence.
    number = rf"(?:[1-9]\d{{0,2}}(?:[{group}]\d\d\d)++|\d++)(?:[{scan.mark}]\d\d?)?"
    alike = re.compile(f"(?:{re.escape(affixes[1])}{number}{re.escape(affixes[2])})?", re.ASCII)
    masks, _ = Cells(list(map(digit_mask, cells.chunks)), cells.count).distinct()
    if not all(map(alike.fullmatch, masks)):
        return None

    def bare(text: str) -> Chunk:
        for part in filter(None, (affixes[2], affixes[1], group)):
            text = text.replace(part, "")
        return packed(text.replace(",", "."))

    if (values := _all_plain(map(bare, cells.joined()), cells.count)) is None:
        return None
    return NumberScan(scan.mark, values, units=Counter({cell.unit: cells.count}), formatted=cells)


def _settle_bare_m(numbers: list[NumberCell | None]) -> list[NumberCell | None]:
    with_m = [cell.size / 1e6 for cell in numbers if cell and cell.bare_m]
    others = [cell for cell in numbers if cell and not cell.bare_m and not is_measure(cell.unit)]
    longest = max(with_m, default=0)
    if any(cell.power > 0 or cell.unit or cell.size > 50 * longest for cell in others):
        return numbers
    return [
        read_number(f"{cell.digits} metre") if cell and cell.bare_m else cell for cell in numbers
    ]


def _drop_stray_words(
    numbers: list[NumberCell | None], counts: list[int], filled: int
) -> list[NumberCell | None]:
    """An unfamiliar word is a unit only if nearly every number has it: "12O" is a typing slip."""
    enough = max(0.8 * sum(n for cell, n in zip(numbers, counts, strict=True) if cell), filled / 2)
    words: Counter[str] = Counter()
    for cell, count in zip(numbers, counts, strict=True):
        if cell and not cell.known_unit:
            words[cell.unit] += count
    # With several such words, as in 1Story and 1.5Fin, the cells are names.
    if len(words) > 2:
        enough = 0.9 * filled
    return [
        cell if cell and (cell.known_unit or words[cell.unit] >= enough) else None
        for cell in numbers
    ]


def _mark(cells: list[NumberCell], votes: Counter[Mark]) -> Mark | None:
    unsure = [cell for cell in cells if cell.ambiguous]
    grouped = [cell for cell in unsure if not cell.power]
    # Nobody writes 950 beside 1.600 and means 1.6, nor gives a sum of money three decimals.
    hundreds = max((int(c.digits) for c in cells if re.fullmatch(r"\d{3}", c.digits)), default=0)
    round_figures = sum(cell.digits[-1] in "05" for cell in grouped)
    are_round = round_figures >= max(_FEWEST_ROUND, _MOSTLY * len(grouped))
    hints = [
        cell
        for cell in grouped
        if (cell.digits.endswith("0") and int(cell.digits[:-4]) < hundreds / 10)
        or _has_no_thousandths(cell, are_round)
    ]
    # One slip such as "412,50" must not turn a column of 412,500s into fractions.
    if votes and not (hints and votes.total() * 5 < len(grouped)):
        return votes.most_common(1)[0][0]
    if hints:
        return "." if "," in hints[0].digits else ","
    return None


def _has_no_thousandths(cell: NumberCell, are_round: bool) -> bool:
    """Whether its unit shows that a number such as 2,550 is grouped."""
    is_under_ten = len(cell.digits) == len("2,550")
    if not cell.unit or not cell.known_unit or is_measure(cell.unit):
        return cell.unit == "sqft" and is_under_ten
    if not is_under_ten:
        return True
    # Small sums can have three decimals, as fuel at €1,259 a litre has.
    currency, _, per = cell.unit.partition("/")
    if per:
        return bool(currency) and per in _RENT_PERIODS
    return are_round or (currency in _WITH_DECIMAL_POINT and "," in cell.digits)


def read_values(
    scan: NumberScan, mark: Mark, unit: str, is_bare_unit: bool = False
) -> tuple[Floats, Ints]:
    """Values in `unit`, NaN where missing or unreadable, and the rows that are unreadable.

    `is_bare_unit` says that the numbers written without a unit are known to be in `unit`.
    """
    if scan.formatted and (mark, unit) != (scan.mark, main_unit(scan)):
        scan = _scan_each(scan.formatted)
    if scan.plain is not None:
        return scan.plain, np.empty(0, np.intp)
    factors = {found: conversion(found, unit) for found in scan.units}
    # A bare number takes the column's unit, unless there are several or it could be 5 or 0.05.
    is_only_unit = unit != "%" and sum(1 for found in factors if found and factors[found]) <= 1
    if is_bare_unit or is_only_unit:
        factors[""] = 1.0
    values = np.full(len(scan.texts), np.nan)
    for position, cell in enumerate(scan.numbers):
        if cell and (value := cell.value(mark)) is not None:
            values[position] = value and value * (factors[cell.unit] or np.nan)
    if not (is_bare_unit and unit):
        values[_out_of_scale(scan, values, unit)] = np.nan
    return spread_to_rows(values, scan.texts, scan.codes)


def _out_of_scale(scan: NumberScan, values: Floats, unit: str) -> Flags:
    """Cells such as 920 beside 850k, or 0.5 acres among bare square feet."""
    known = np.abs(values) > 0
    marked: Flags = (
        np.array([bool(cell and (cell.unit or cell.power)) for cell in scan.numbers]) & known
    )
    bare: Flags = known & ~marked
    if not marked.any() or not bare.any():
        return np.zeros(len(values), dtype=bool)
    ratio = median(np.abs(values[marked])) / median(np.abs(values[bare]))
    most = 4 if conversion(unit, "m²") else 50
    if 1 / most < ratio < most:
        return np.zeros(len(values), dtype=bool)
    has_multiples = any(cell and cell.power > 0 for cell in scan.numbers)
    # A multiple states its scale, so it outweighs many bare cells, but not a whole column of them.
    weight = 10 if has_multiples else 1
    return bare if bare[scan.codes].sum() <= weight * marked[scan.codes].sum() else marked


def spread_to_rows(values: Floats, texts: list[str], codes: Ints) -> tuple[Floats, Ints]:
    """From one value for each different text to one for each row, and the unreadable rows."""
    unreadable = np.zeros(len(texts), dtype=bool)
    for position in np.flatnonzero(np.isnan(values)):
        unreadable[position] = not is_missing(texts[position])
    return values[codes], np.flatnonzero(unreadable[codes])


def main_unit(scan: NumberScan) -> str:
    """The commonest unit. Bare numbers outvote only a per cent sign, which changes the value."""
    ranked = [unit for unit, _ in scan.units.most_common() if unit]
    if not ranked or (ranked[0] == "%" and scan.units["%"] < scan.units[""]):
        return ""
    return ranked[0]
