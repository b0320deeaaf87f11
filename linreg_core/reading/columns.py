"""Each column's role and values, from its name, its cells and the evidence of the whole file."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from .. import progress
from ..messages import Cure, Notice, figure, quoted
from ..settings import DateOrder, Mark, Role, Settings
from . import dates, names
from .cells import Cells
from .layout import Grid
from .number_cell import read_number
from .numbers import NumberScan, main_unit, read_values, scan_numbers
from .table import MISSING_LEVEL, Column
from .units import conversion, is_missing

_MOST_LEVELS = 500


def read_columns(grid: Grid, settings: Settings) -> list[Column]:
    titles = names.column_names(grid.header, len(grid.columns))
    found: list[Column | NumberScan] = []
    for position, (name, cells) in enumerate(zip(titles, grid.columns, strict=True)):
        progress.report("Reading the columns", position / len(titles))
        written = name if grid.header is None else grid.header[position]
        # Beside the target, a lone column is the feature, whatever its name suggests.
        if len(titles) == 2 and (names.is_identifier(written) or names.is_counter(written)):
            written = "feature"
        found.append(_classify(name, written, cells, settings))
    scans = [scan for scan in found if isinstance(scan, NumberScan)]
    file_mark = mark_of_file(scans, grid.separator) or settings.decimal
    return [
        _number_column(name, cells, item, file_mark, settings)
        if isinstance(item, NumberScan)
        else item
        for name, cells, item in zip(titles, grid.columns, found, strict=True)
    ]


def _classify(name: str, written: str, cells: Cells, settings: Settings) -> Column | NumberScan:
    role: Role | None = settings.roles.get(name)
    if role == "label":
        return Column(name, "label", cells, remark="set as a label")
    if role == "category":
        return category_column(name, cells)
    if role == "number":
        return scan_numbers(cells)
    sample = [text.strip() for text in cells.sample(60) if not is_missing(text)]
    if role == "date" or _mostly_dates(written, sample):
        return _date_column(name, cells, settings)
    if names.is_postal(written):
        return _text_column(name, cells, is_code=True)
    if names.is_identifier(written):
        column = _text_column(name, cells, is_code=False)
        few = column.role == "category" and len(column.levels) <= 50
        return column if few else Column(name, "label", cells, remark="an identifier")
    if sample and not any(map(read_number, sample)):
        return _text_column(name, cells, is_code=False)
    scan = scan_numbers(cells)
    is_ranks = scan.share_read < 0.8 and len(scan.texts) <= min(20, cells.count / 5)
    if scan.share_read <= (0.1 if names.price_likeness(written) else 0.5) or is_ranks:
        return _text_column(name, cells, is_code=False)
    if all(map(str.isdecimal, sample)) and sample:
        if names.is_counter(written) and _numbers_the_rows(cells, written):
            return Column(name, "label", cells, remark="a row number")
        padded = len(set(map(len, sample))) == 1 and any(re.match(r"0\d", t) for t in sample)
        if padded and len(cells.distinct()[0]) <= min(30, cells.count / 5):
            return category_column(name, cells)
    return scan


def _mostly_dates(name: str, sample: list[str]) -> bool:
    sample = sample[:20]
    if all(map(dates.AS_NUMBER.fullmatch, sample)):
        return bool(sample) and names.is_date(name) and not names.is_money(name)
    return sum(map(dates.looks_like_date, sample)) > 0.6 * len(sample)


def _numbers_the_rows(cells: Cells, name: str) -> bool:
    numbers = [int(text) for text in cells if text.strip().isdecimal() and len(text) < 30]
    steps = Counter(b - a for a, b in pairwise(numbers))
    all_different = len(set(numbers)) >= 0.9 * len(numbers)
    return steps[1] > 0.5 * len(numbers) or (all_different and (name != "" or _is_index(numbers)))


def _is_index(numbers: list[int]) -> bool:
    """Under a blank name: row numbers after filtering or shuffling, but not unnamed areas."""
    return numbers == sorted(numbers) or min(numbers) * 10 <= max(numbers)


def category_column(name: str, cells: Cells) -> Column:
    texts, codes = cells.distinct()
    counts = np.bincount(codes, minlength=len(texts))
    positions: dict[str, int] = {}
    levels: list[str] = []
    merged = np.empty(len(texts), np.intp)
    for index in np.argsort(-counts, kind="stable").tolist():
        level = level_name(texts[index])
        if names.is_postal(name):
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
    level = " ".join(text.split())
    return MISSING_LEVEL if is_missing(level) and level.lower() not in ("none", "nd") else level


def level_key(level: str) -> str:
    """Equal for spellings of one level: case, and the leading zeros that spreadsheets drop."""
    return (level.lstrip("0") or "0") if level.isdecimal() else level.casefold()


def find_level(column: Column, text: str) -> str | None:
    wanted = level_key(level_name(text))
    return next((level for level in column.levels if level_key(level) == wanted), None)


def _text_column(name: str, cells: Cells, is_code: bool) -> Column:
    sample = cells.sample()
    wordy = sum(len(text.split()) > 5 or "\n" in text.strip() for text in sample) > len(sample) / 4
    if not wordy and (is_code or len(set(sample)) < 0.95 * len(sample) or len(sample) < 100):
        column = category_column(name, cells)
        levels = len(column.levels)
        few = levels <= 100 or levels <= min(_MOST_LEVELS, cells.count / 20)
        if is_code or (few and levels <= max(2, cells.count / 2)):
            return column
    return Column(name, "label", cells, remark="free text")


def _date_column(name: str, cells: Cells, settings: Settings) -> Column:
    texts, codes = cells.distinct()
    proven, unsure = dates.order_evidence(texts)
    order: DateOrder | None = settings.date_orders.get(name) or proven or settings.date_order
    values, unreadable = dates.read_dates(texts, codes, order)
    question = None
    if unsure and not order:
        question = Notice(
            "date_order",
            f"{quoted(name)} has dates such as {quoted(unsure)}, and the file does not settle "
            "whether the day, the month or the year comes first. Say which.",
            "error",
            tuple(Cure(label, {"date_order": each}) for each, label in dates.orders_for(unsure)),
        )
    return Column(name, "date", cells, values, unreadable, date_order=order, question=question)


def mark_of_file(scans: list[NumberScan], separator: str | None) -> Mark | None:
    """The decimal mark for columns whose own cells do not settle it."""
    if marks := {scan.mark for scan in scans if scan.mark}:
        return marks.pop() if len(marks) == 1 else None
    unsure = [scan for scan in scans if scan.ambiguous]
    if unsure and separator in (",", " ", "  ") and all(_is_usual(s, separator) for s in unsure):
        return "."
    return None


def _is_usual(scan: NumberScan, separator: str | None) -> bool:
    """Programs that separate by commas or spaces write decimal points, unless cells hint not."""
    unsure = scan.ambiguous
    if all("," in cell.digits for cell in unsure):
        return separator == ","
    bare = not any(cell.unit for cell in unsure)
    hundreds = any(c and len(c.digits) == 3 and c.digits.isdigit() for c in scan.numbers)
    return bare and not hundreds and not all(cell.digits.endswith("0") for cell in unsure)


def _number_column(
    name: str, cells: Cells, scan: NumberScan, file_mark: Mark | None, settings: Settings
) -> Column:
    # Bedrooms of 2.5 are no reason to read every price of 399.900 as a fraction.
    unsure = scan.ambiguous if names.price_likeness(name) else []
    if unsure and all(cell.digits[-4] == file_mark and cell.digits[-1] == "0" for cell in unsure):
        file_mark = settings.decimal
    mark = settings.decimals.get(name) or scan.mark or file_mark
    unit = settings.units.get(name) or main_unit(scan)
    values, unreadable = read_values(scan, mark or ".", unit)
    column = Column(name, "number", cells, values, unreadable, mark, unit)
    if not mark and scan.ambiguous:
        return replace(column, question=_ask_decimal(name, scan))
    units = [found for found, _ in scan.units.most_common() if found]
    if len(units) > 1 and name not in settings.units:
        return replace(column, question=_ask_unit(name, units[:4], settings))
    return column


def _ask_decimal(name: str, scan: NumberScan) -> Notice:
    cell = scan.ambiguous[0]
    marks: tuple[Mark, Mark] = (".", ",")
    readings = {mark: figure(cell.value(mark) or 0, 9).replace(",", "") for mark in marks}
    return Notice(
        "decimal_mark",
        f"{quoted(name)} has numbers such as {cell.digits}, which is {readings['.']} with a "
        f"decimal point and {readings[',']} with a decimal comma. The file does not settle it. "
        "Say which is meant.",
        "error",
        tuple(Cure(f"Read it as {text}", {"decimal": mark}) for mark, text in readings.items()),
    )


def _ask_unit(name: str, units: list[str], settings: Settings) -> Notice:
    convertible = all(conversion(unit, units[0]) for unit in units)
    action = "Convert all to" if convertible else "Keep the rows in"
    return Notice(
        "mixed_units",
        f"{quoted(name)} mixes units: {' and '.join(units)}. Say which unit to use.",
        "error",
        tuple(Cure(f"{action} {u}", {"units": {**settings.units, name: u}}) for u in units),
    )


def read_like(known: Column, cells: Cells, file_mark: Mark | None = None) -> Column:
    """New cells for a column of the training data, read as that column was."""
    if known.role == "category":
        return category_column(known.name, cells)
    if known.role == "date":
        return _date_column(known.name, cells, Settings(date_order=known.date_order))
    scan = scan_numbers(cells)
    unit = known.unit or main_unit(scan)
    values, unreadable = read_values(scan, scan.mark or known.decimal or file_mark or ".", unit)
    return Column(known.name, "number", cells, values, unreadable, unit=unit)
