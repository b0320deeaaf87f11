"""Each column's values, from its cells and the evidence of the whole file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ... import progress
from ...messages import Fix, Notice, figure, quoted
from ...settings import DateOrder, Mark, Settings
from .. import names
from ..layout.grid import Grid
from ..table import Column, Table
from . import made
from .date_column import date_column, dates_like
from .half_baths import halves_counted, with_half_baths
from .levels import answer_key, category_column
from .numbers import NumberScan, main_unit, read_values, scan_numbers
from .packed import Cells
from .recipe import Recipe
from .roles import Found, by_cells_alone, classify
from .units import area_unit_in, conversion, is_measure, kind_of
from .worded import CLOCK, split_words

# A unit, or the lack of one, in this share of the cells is the column's own.
_USUAL = 0.8
_SAMPLE = 60
_PLAINLY_THOUSANDS = 10_000


def read_columns(grid: Grid, settings: Settings) -> list[Column]:
    """The file's columns, and after them those that are made from others."""
    titles = names.column_names(grid.header, len(grid.columns))
    header = titles if names.are_about_homes(titles) and len(titles) > 2 else []
    found: list[Found] = []
    for position, (name, cells) in enumerate(zip(titles, grid.columns, strict=True)):
        progress.report("Reading the columns", position / len(titles))
        written = name if grid.header is None else grid.header[position]
        # Beside the target, a lone column is the feature, whatever its name suggests.
        if len(titles) == 2 and (not written or names.says(written, "identifier", "row number")):
            written = "feature"
        if as_set := _as_set(name, cells, settings):
            found.append(as_set)
        elif settings.textbook:
            found.append(by_cells_alone(name, cells))
        else:
            item = classify(name, written, cells, header)
            found.append((isinstance(item, Column) and _numbers_in_words(name, cells)) or item)
    scans = [scan for scan in found if isinstance(scan, NumberScan)]
    file_mark = mark_of_file(scans, grid.separator) or settings.decimal
    columns = {
        name: _column(name, cells, item, file_mark, settings)
        for name, cells, item in zip(titles, grid.columns, found, strict=True)
    }
    for recipe in () if settings.textbook else made.recipes(list(columns.values())):
        columns |= _made_by(recipe, Table(list(columns.values()), grid.lines), file_mark, settings)
    return list(columns.values())


def _column(
    name: str, cells: Cells, found: Found, file_mark: Mark | None, settings: Settings
) -> Column:
    if isinstance(found, NumberScan):
        return with_half_baths(_number_column(name, cells, found, file_mark, settings), settings)
    return date_column(name, cells, settings) if found == "date" else found


def _numbers_in_words(name: str, cells: Cells) -> NumberScan | None:
    """For a column that looked like text. A sample spares real text the cost of a scan."""
    sample = cells.sample(_SAMPLE)
    if sum(split_words(text) is not None for text in sample) <= len(sample) / 2:
        return None
    if names.says(name, "postal", "identifier", "address", "reference", "class"):
        return None
    if not scan_numbers(Cells.of(sample)).wordings:
        return None
    scan = scan_numbers(cells)
    return scan if scan.wordings and scan.share_read >= _USUAL else None


def _made_by(
    recipe: Recipe, table: Table, file_mark: Mark | None, settings: Settings
) -> dict[str, Column]:
    """The column that the recipe makes, and those that it replaces, by name."""
    name, cells = recipe.name, recipe.cells_in(table.cells_of)
    if cells is None:
        return {}
    found = _as_set(name, cells, settings) or (
        "date" if recipe.role == "date" else scan_numbers(cells)
    )
    if isinstance(found, NumberScan) and conversion(unit := main_unit(found), "m²"):
        settings = settings.changed(units={name: unit, **settings.units})
    column = _column(name, cells, found, file_mark, settings)
    if name in recipe.sources:
        column = replace(column, cells=table[name].cells, values=column.values / 10**recipe.power)
    notices = (*column.notices, Notice("made_column", recipe.message))
    replaced = {source: replace(table[source], replaced_by=name) for source in recipe.replaces}
    return replaced | {name: replace(column, recipe=recipe, notices=notices)}


def with_made_cells(known: Sequence[Column], new: Table) -> Table:
    """A list, with the cells that the recipes of the `known` columns make from its own."""
    columns = {column.name: column for column in new.columns}
    for column in known:
        if column.recipe and (cells := column.recipe.cells_in(new.cells_of)):
            name = new.true_name(column.name) or column.name
            columns[name] = Column(name, "label", cells)
    return replace(new, columns=list(columns.values()))


def _as_set(name: str, cells: Cells, settings: Settings) -> Found | None:
    match settings.roles.get(name):
        case "label":
            return Column(name, "label", cells, remark="set as a label")
        case "category":
            return category_column(name, cells)
        case "number":
            return scan_numbers(cells)
        case role:
            return role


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
    if scan.is_conflicted or _looks_grouped("" if settings.textbook else name, scan, file_mark):
        file_mark = settings.decimal
    mark = settings.decimals.get(name) or scan.mark or file_mark or _mark_by_size(scan)
    unit, is_bare_unit = _unit_of(name, scan, settings)
    question = None
    if unit is None:
        units = [found for found, _ in scan.units.most_common() if found]
        unit, question = units[0], _ask_unit(name, units[:4], settings)
    if not mark and scan.ambiguous:
        question = _ask_decimal(name, scan)
    values, unreadable = read_values(scan, mark or ".", unit, is_bare_unit)
    return Column(
        name,
        "number",
        cells,
        values,
        unreadable,
        mark,
        unit,
        wordings=scan.wordings,
        question=question,
    )


def _mark_by_size(scan: NumberScan) -> Mark | None:
    """A few cells like 250,000 among others like 300000 can only be grouped."""
    if not (unsure := scan.ambiguous):
        return None
    sure = [
        cell.size for cell in scan.numbers if cell and cell.digits.isdecimal() and not cell.power
    ]
    signs = {cell.digits[-4] for cell in unsure}
    if len(sure) < len(unsure) or min(sure) < _PLAINLY_THOUSANDS or len(signs) > 1:
        return None
    return "." if signs == {","} else ","


def _looks_grouped(name: str, scan: NumberScan, file_mark: Mark | None) -> bool:
    """An area of 210.4 is no reason to read every price of 399.900 as a fraction."""
    unsure = [cell.digits for cell in scan.ambiguous]
    if not unsure or any(digits[-4] != file_mark for digits in unsure):
        return False
    if names.price_likeness(name):
        return sum(digits.endswith("0") for digits in unsure) >= 0.6 * len(unsure)
    return sum(d.endswith("00") and len(d) > 5 for d in unsure) >= 0.6 * len(unsure)


def _unit_of(name: str, scan: NumberScan, settings: Settings) -> tuple[str | None, bool]:
    """The column's unit, or None if the user must say; and whether bare numbers are in it."""
    units = [unit for unit, _ in scan.units.most_common() if unit]
    if name in settings.units or not units:
        return settings.units.get(name, ""), False
    named, enough = area_unit_in(names.words(name)), _USUAL * scan.units.total()
    if named and all(conversion(unit, named) for unit in units):
        return named, True
    if len(units) == 1 or scan.units[units[0]] >= enough:
        return main_unit(scan), False
    return ("", True) if scan.units[""] >= enough and all(map(is_measure, units)) else (None, False)


def _ask_decimal(name: str, scan: NumberScan) -> Notice:
    cell = scan.ambiguous[0]
    marks: tuple[Mark, Mark] = (".", ",")
    readings = {mark: figure(cell.value(mark) or 0, 9, is_grouped=False) for mark in marks}
    return Notice(
        "decimal_mark",
        f"{quoted(name)} has numbers such as {cell.digits}, which is {readings['.']} with a "
        f"decimal point and {readings[',']} with a decimal comma. The file does not settle it. "
        "Say which is meant.",
        "error",
        tuple(Fix(f"Read it as {text}", {"decimal": mark}) for mark, text in readings.items()),
    )


def _ask_unit(name: str, units: list[str], settings: Settings) -> Notice:
    convertible = all(conversion(unit, units[0]) for unit in units)
    action = "Convert all to" if convertible else "Keep the rows in"
    return Notice(
        "mixed_units",
        f"{quoted(name)} mixes units: {' and '.join(units)}. Say which unit to use.",
        "error",
        tuple(Fix(f"{action} {u}", {"units": {**settings.units, name: u}}) for u in units),
    )


def as_numbers(column: Column) -> Column:
    """A column that was read as text, read again."""
    assert column.cells
    return _number_column(column.name, column.cells, scan_numbers(column.cells), ".", Settings())


def holding_numbers(column: Column) -> Column | None:
    """The column as numbers, whatever its role. None if its cells are mostly text."""
    if column.is_numeric:
        return column
    numbers = as_numbers(column)
    is_text = 2 * len(numbers.unreadable) >= len(numbers.values) or np.isnan(numbers.values).all()
    return None if is_text else numbers


def unit_of(column: Column) -> str:
    """As written or named. A bare floor area shows by its size whether it is feet or metres."""
    if unit := column.unit or area_unit_in(names.words(column.name)):
        return unit
    return column.unit_by_size if names.is_floor_area(column.name) else ""


class Told(NamedTuple):
    """What the caller has said of some new cells, which goes before the training column's."""

    decimal: Mark | None = None
    date_order: DateOrder | None = None


UNTOLD = Told()


def read_like(
    known: Column, cells: Cells, file_mark: Mark | None = None, told: Told = UNTOLD
) -> Column:
    """New cells for a column of the training data, read as that column was."""
    if known.role == "category":
        return category_column(known.name, cells, known.has_exact_levels)
    if known.role == "date":
        return dates_like(known, cells, told.date_order)
    is_duration = kind_of(known.unit) == "duration"
    scan = scan_numbers(cells, known.wordings | {CLOCK} if is_duration else known.wordings)
    own_unit = unit_of(known)
    # A lone "12O" is a slip, and no number in a new unit.
    is_slip = any(cell and not cell.known_unit for cell in scan.numbers)
    unit = own_unit or ("" if is_slip else main_unit(scan))
    mark = scan.mark or told.decimal or known.decimal or file_mark or "."
    is_bare_unit = bool(own_unit) and is_measure(unit) and unit != "%"
    values, unreadable = read_values(scan, mark, unit, is_bare_unit)
    if known.recipe and known.recipe.power and scan.plain is None:
        # A bare number is already counted as the column is, in millions perhaps.
        has_multiple = np.array([bool(cell and cell.power) for cell in scan.numbers])[scan.codes]
        values = np.where(has_multiple, values / 10**known.recipe.power, values)
    column = Column(known.name, "number", cells, values, unreadable, unit=unit)
    return counted_like(known, _with_answers(column) if known.is_zero_or_one else column)


def _with_answers(column: Column) -> Column:
    """Yes and no, as 1 and 0."""
    keys = np.array([answer_key(text) for text in column.texts(column.unreadable)], dtype=object)
    values = column.values.copy()
    values[column.unreadable[keys == "yes"]] = 1
    values[column.unreadable[keys == "no"]] = 0
    unreadable = column.unreadable[np.isnan(values[column.unreadable])]
    return replace(column, values=values, unreadable=unreadable)


def counted_like(known: Column, new: Column) -> Column:
    """Where 2.1 baths are two and a half in the training column, so they are in new rows."""
    return replace(new, values=halves_counted(new.values)) if known.counts_halves else new
