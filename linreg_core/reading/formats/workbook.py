"""The sheets of an xlsx, xls or ods workbook as records."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from ... import limits, progress
from .archive import Archive, damaged
from .delimited import Record
from .ods import CONTENT, ods_formats
from .sheet_format import SheetFormat
from .xlsx import Xlsx, column_letters

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

# Titles, a header and notes do not count towards the limit on rows.
_ROWS_BESIDE_DATA = 100
_LOOKS_GROUPED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
# What the reader raises for a bad file; a panic in its Rust has no class to import. Its other
# errors, subclasses of CalamineError among them, mean that it was called wrongly.
_DAMAGE = (
    "CalamineError",
    "PasswordError",
    "XmlError",
    "ZipError",
    "WorksheetNotFound",
    "PanicException",
    "OSError",
    "OverflowError",
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


@dataclass
class Hidden:
    """The rows and columns of a sheet that are hidden and not empty, counted from 1."""

    lines: list[int] = field(default_factory=list)
    columns: set[int] = field(default_factory=set)


class Workbook:
    def __init__(self, data: bytes) -> None:
        # Imported late: the page fetches this package only when a workbook arrives.
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        # Of the sheets of an xlsx file that have been opened.
        self.filled_cells: dict[str, int] = {}
        # What `records` has passed over, by sheet.
        self.hidden: dict[str, Hidden] = {}
        # By sheet, the letters of the columns read that have formulas with no stored value.
        self.uncalculated: dict[str, list[str]] = {}
        archive = Archive(data) if data.startswith(b"PK") else None
        self._xlsx = Xlsx.find(archive) if archive else None
        self._ods = archive if archive and CONTENT in archive.paths and not self._xlsx else None
        if self._xlsx:
            data = self._xlsx.with_usual_paths(data)
        # The binary formats have no XML to say which rows and columns they hide.
        self.tells_hidden = bool(self._xlsx or self._ods)
        with _damage_reported():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = self._book.sheets_metadata
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def records(self, name: str, read_hidden: bool = False) -> Iterator[Record]:
        hidden = self.hidden[name] = Hidden()
        sheet, form = self._open(name)
        unseen = [] if read_hidden else form.hidden_columns
        self.uncalculated[name] = [
            column_letters(column)
            for column, rows in sorted(form.uncalculated.items())
            if rows and not any(column in span for span in unseen)
        ]
        if sheet.start is None or sheet.end is None:
            return
        left, (bottom, right) = sheet.start[1], sheet.end
        hidden_rows = set() if read_hidden else _up_to(bottom, form.hidden_rows)
        hidden_columns = set() if read_hidden else _up_to(right, form.hidden_columns)
        # A merged cell has its value in its first row only, and holds for all its rows.
        continued: dict[int, list[int]] = {}
        for column, rows in form.merged:
            for row in range(rows.start + 1, min(rows.stop, bottom + 1)):
                continued.setdefault(row, []).append(column - left)
        above: list[str] = []
        new_signs = form.signs.by_row()
        signs: dict[int, str] = {}
        for row, values in enumerate(_rows(sheet)):
            if row % 1000 == 999:
                progress.report("Reading the workbook", row / (bottom + 1))
            signs |= new_signs.get(row, {})
            cells = [_text(value, signs.get(n, "")) for n, value in enumerate(values, left)]
            for column, uncalculated in form.uncalculated.items():
                if row in uncalculated and left <= column <= right:
                    cells[column - left] = ""
            for column in continued.get(row, ()):
                if 0 <= column < min(len(cells), len(above)):
                    cells[column] = above[column]
            above = cells.copy()
            if row in hidden_rows:
                if any(cells):
                    hidden.lines.append(row + 1)
                continue
            if hidden_columns:
                placed = list(enumerate(cells, left))
                hidden.columns.update(n + 1 for n, text in placed if text and n in hidden_columns)
                cells = [text for n, text in placed if n not in hidden_columns]
            yield row + 1, cells

    def _open(self, name: str) -> tuple["CalamineSheet", SheetFormat]:
        form = SheetFormat()
        if self._xlsx:
            scan = self._xlsx.scan(self.sheets.index(name))
            form, self.filled_cells[name] = scan.format, scan.filled_cells
            # The reader fills the whole rectangle, so one stray far cell could exhaust memory.
            limits.check_shape(max(scan.bottom + 1 - _ROWS_BESIDE_DATA, 1), scan.right + 1)
        with _damage_reported():
            sheet = self._book.get_sheet_by_name(name)
        if self._ods:
            return sheet, self._ods_formats.get(name, form)
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
            form.merged.append((left, range(top, bottom + 1)))
        return sheet, form

    @cached_property
    def _ods_formats(self) -> dict[str, SheetFormat]:
        return ods_formats(self._ods) if self._ods else {}


def _rows(sheet: "CalamineSheet") -> Iterator[Iterable[object]]:
    with _damage_reported():
        yield from sheet.iter_rows()


def _up_to(last: int, spans: list[range]) -> set[int]:
    return {index for span in spans for index in range(span.start, min(span.stop, last + 1))}


@contextmanager
def _damage_reported() -> Iterator[None]:
    """Goes round calls to the reader alone, so that a fault of ours is not blamed on the file."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ in _DAMAGE:
            raise damaged() from error
        raise


def _text(value: object, sign: str) -> str:
    if isinstance(value, timedelta):
        value, sign = value / timedelta(minutes=1), "min"
    # By its very type, since True is an int as well.
    if type(value) is not float and type(value) is not int:
        return str(value).replace("\0", "")
    text = f"{value * 100:.15g}" if sign == "%" else repr(value).removesuffix(".0")
    # A stored number is never in doubt; a fourth decimal keeps 1.125 from looking like 1,125.
    if _LOOKS_GROUPED.fullmatch(text):
        text += "0"
    return text + sign if sign in ("", "%") else f"{text} {sign}"
