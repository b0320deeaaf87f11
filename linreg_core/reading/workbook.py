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
        from python_calamine import CalamineWorkbook

        with _damage_reported():
            if data.startswith(b"PK"):
                _check_unpacked_size(data)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            self.sheets = tuple(self._book.sheet_names)

    def records(self, name: str) -> Iterator[Record]:
        with _damage_reported():
            sheet = self._book.get_sheet_by_name(name)
            if sheet.start is None:
                return
            for line, row in enumerate(sheet.iter_rows(), start=1):
                if line % 1000 == 0:
                    progress.report("Reading the workbook", line / (sheet.total_height + 1))
                yield line, [_text(value) for value in row]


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


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
            raise LinregError(
                "too_large",
                "This workbook unpacks to more than the limit of 400 MB. "
                "Save the sheet as CSV, of up to 100 MB.",
            )
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                _check_extent(archive, name)


def _check_extent(archive: zipfile.ZipFile, name: str) -> None:
    """The reader fills the whole rectangle, so one stray far cell could exhaust memory."""
    rows = columns = 0
    with archive.open(name) as sheet:
        while piece := sheet.read(1 << 20):
            filled = re.findall(rb'<c r="([A-Z]{1,3})(\d+)"[^>/]*>', piece)
            for letters in {letters for letters, _ in filled}:
                places = enumerate(reversed(letters))
                columns = max(columns, sum((code - 64) * 26**place for place, code in places))
            rows = max(rows, int(filled[-1][1]) if filled else 0)
            limits.check_shape(max(rows - 100, 1), columns)
