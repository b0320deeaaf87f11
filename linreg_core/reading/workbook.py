"""The sheets of an xlsx, xls or ods workbook as records."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from .. import limits, progress
from ..messages import LinregError
from .delimited import Record

_LOOKS_GROUPED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


class Workbook:
    def __init__(self, data: bytes) -> None:
        # Imported late: the page fetches this package only when a workbook arrives.
        from python_calamine import CalamineWorkbook, SheetVisibleEnum

        # Of the sheets of an xlsx file that have been opened.
        self.filled_cells: dict[str, int] = {}
        with _damage_reported():
            self._archive = _checked_archive(data) if data.startswith(b"PK") else None
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            sheets = self._book.sheets_metadata
        self.sheets = tuple(sheet.name for sheet in sheets)
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def records(self, name: str) -> Iterator[Record]:
        with _damage_reported():
            self._check_extent(name)
            sheet = self._book.get_sheet_by_name(name)
            if sheet.start is None:
                return
            # A merged cell has its value in its first row only, and holds for all its rows.
            continued: dict[int, list[int]] = {}
            for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                for row in range(top + 1, min(bottom, sheet.total_height) + 1):
                    continued.setdefault(row, []).append(left - sheet.start[1])
            above: list[str] = []
            for row, values in enumerate(sheet.iter_rows()):
                if row % 1000 == 999:
                    progress.report("Reading the workbook", row / (sheet.total_height + 1))
                cells = [_text(value) for value in values]
                for column in continued.get(row, ()):
                    if 0 <= column < min(len(cells), len(above)):
                        cells[column] = above[column]
                above = cells.copy()
                yield row + 1, cells

    def _check_extent(self, name: str) -> None:
        """The reader fills the whole rectangle, so one stray far cell could exhaust memory."""
        if not self._archive or not (path := _path_of(self._archive, self.sheets.index(name))):
            return
        rows = columns = self.filled_cells[name] = 0
        with self._archive.open(path) as sheet:
            while piece := sheet.read(1 << 20):
                filled = re.findall(rb'<c r="([A-Z]{1,3})(\d+)"[^>/]*>', piece)
                self.filled_cells[name] += len(filled)
                for letters in {letters for letters, _ in filled}:
                    places = enumerate(reversed(letters))
                    columns = max(columns, sum((code - 64) * 26**place for place, code in places))
                rows = max(rows, int(filled[-1][1]) if filled else 0)
        limits.check_shape(max(rows - 100, 1), columns)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (LinregError, KeyboardInterrupt, GeneratorExit, MemoryError):
        raise
    # A panic in the Rust reader arrives as a BaseException.
    except BaseException:
        raise LinregError(
            "workbook",
            "This file is damaged, protected by a password, or not an xlsx, xls or ods workbook. "
            "Open it in a spreadsheet and save it again.",
        ) from None


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value).replace("\0", "")
    text = repr(value).removesuffix(".0")
    # A stored number is never in doubt; a fourth decimal keeps 1.125 from looking like 1,125.
    return text + "0" if _LOOKS_GROUPED.fullmatch(text) else text


def _checked_archive(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
        raise LinregError(
            "too_large",
            "This workbook unpacks to more than the limit of 400 MB. "
            "Save the sheet as CSV, of up to 100 MB.",
        )
    return archive


def _path_of(archive: zipfile.ZipFile, position: int) -> str | None:
    """Where an xlsx file keeps the sheet at this position."""
    if "xl/workbook.xml" not in archive.namelist():
        return None
    book = archive.read("xl/workbook.xml").decode()
    links = archive.read("xl/_rels/workbook.xml.rels").decode()
    key = re.findall(r"""<(?:\w+:)?sheet\s[^>]*:id=(["'].*?["'])""", book)[position]
    link = next(link for link in links.split("<") if f"Id={key}" in link)
    target = re.findall(r"""Target=["'](.*?)["']""", link)[0]
    return str(target[1:] if target.startswith("/") else f"xl/{target}")
