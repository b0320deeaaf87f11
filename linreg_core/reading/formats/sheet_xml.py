"""What the workbook reader does not report, from the XML inside an xlsx or ods file."""

# Directly, since the page's runtime has no `xml` package.
import pyexpat
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import BinaryIO

from ... import limits
from ...messages import LinregError
from .cell_formats import BUILT_IN, Signs, currency, sign_of

Attributes = dict[str, str]

# Parsing calls Python for every cell, so a part with none of these words is passed over.
_XLSX_SIGNS = ('hidden="1', 'hidden="t', "hidden='", 'ht="0', "ht='0", 'width="0', "width='0")
_ODS_SIGNS = ("visibility=", "number-rows-spanned=", '="currency"', '="percentage"')
_NUMBER_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d+)"(?![^>]* t="[^n])(?:[^>]*? s="(\d+)")?[^>/]*>')
# A formula whose result is empty text is stored with the type "str".
_BARE_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3})\d+"(?![^>]* t="str")[^>/]*>'
    rb"<f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)
_LONGEST_SIGN = max(map(len, _XLSX_SIGNS + _ODS_SIGNS))
# zipfile raises RuntimeError for a password or an unknown compression, KeyError for a lost part.
_ZIP_ERRORS = (
    *(zipfile.BadZipFile, zlib.error),
    *(EOFError, OSError, KeyError, RuntimeError, ValueError),
)


@dataclass
class SheetFormat:
    """Rows and columns count from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    # The column of each merged cell, and its rows.
    merged: list[tuple[int, range]] = field(default_factory=list)
    signs: Signs = field(default_factory=Signs)
    # The letters of the columns that have formulas with no stored value.
    uncalculated: dict[int, str] = field(default_factory=dict)


def damaged() -> LinregError:
    return LinregError(
        "workbook",
        "This file is damaged, protected by a password, or not an xlsx, xls or ods workbook. "
        "Open it in a spreadsheet and save it again.",
    )


def open_archive(file: BinaryIO) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(file)
    except _ZIP_ERRORS as error:
        raise damaged() from error
    if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
        raise LinregError(
            "too_large",
            "This workbook unpacks to more than the limit of 400 MB. "
            "Save the sheet as CSV, of up to 100 MB.",
        )
    return archive


def xlsx_path(archive: zipfile.ZipFile, position: int) -> str:
    """Where an xlsx file keeps the sheet at this position."""
    sheets = _elements(archive, "xl/workbook.xml", "sheet")
    links = _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    targets = {link.get("Id"): link.get("Target") for link in links}
    if position >= len(sheets) or not (target := targets.get(sheets[position].get("id"))):
        raise damaged()
    return target[1:] if target.startswith("/") else f"xl/{target}"


def xlsx_extent(archive: zipfile.ZipFile, path: str) -> tuple[int, int, int]:
    """The sheet's rows, columns and filled cells."""
    rows = columns = cells = 0
    for piece in _pieces(archive, path):
        filled = re.findall(rb'<c r="([A-Z]{1,3})(\d+)"[^>/]*>', piece)
        cells += len(filled)
        for letters in {letters for letters, _ in filled}:
            columns = max(columns, _column_number(letters))
        rows = max(rows, int(filled[-1][1]) if filled else 0)
    return rows, columns, cells


@lru_cache(maxsize=1024)
def _column_number(letters: bytes) -> int:
    """A is 1."""
    return 26 * _column_number(letters[:-1]) + letters[-1] - 64 if letters else 0


def xlsx_format(archive: zipfile.ZipFile, path: str) -> SheetFormat:
    """Without the merged cells, which the reader does report for xlsx."""
    found, row = SheetFormat(), 0

    def is_hidden(given: Attributes, size: str) -> bool:
        return given.get("hidden") in ("1", "true") or given.get(size) in ("0", "0.0")

    def on_row(given: Attributes) -> None:
        nonlocal row
        row = _whole(given, "r", row + 1)
        if is_hidden(given, "ht"):
            found.hidden_rows.append(range(row - 1, row))

    def on_columns(given: Attributes) -> None:
        if is_hidden(given, "width"):
            found.hidden_columns.append(range(_whole(given, "min") - 1, _whole(given, "max")))

    if _mentions(archive, path, _XLSX_SIGNS):
        _parse(archive, path, {"row": on_row, "col": on_columns})
    signs = _xlsx_signs(archive)
    for piece in _whole_rows(archive, path):
        for letters, line, style in _NUMBER_CELL.findall(piece) if any(signs.values()) else ():
            found.signs.add(
                int(line) - 1, _column_number(letters) - 1, signs.get(style or b"0", "")
            )
        for letters in set(_BARE_FORMULA.findall(piece)) if b"<f" in piece else ():
            found.uncalculated[_column_number(letters) - 1] = letters.decode()
    return found


def _xlsx_signs(archive: zipfile.ZipFile) -> dict[bytes, str]:
    """For each cell style, by its number as cells write it."""
    codes = dict(BUILT_IN)
    styles: list[str] = []
    handlers: dict[str, Callable[[Attributes], None]] = {
        "numFmt": lambda given: _add_format(codes, given),
        # The named styles come before those of cells, in elements of the same name.
        "cellXfs": lambda _: styles.clear(),
        "xf": lambda given: styles.append(codes.get(given.get("numFmtId", ""), "")),
    }
    if "xl/styles.xml" in archive.namelist():
        _parse(archive, "xl/styles.xml", handlers)
    return {b"%d" % number: sign_of(code) for number, code in enumerate(styles)}


def _add_format(codes: dict[str, str], given: Attributes) -> None:
    codes[given.get("numFmtId", "")] = given.get("formatCode", "")


def _whole_rows(archive: zipfile.ZipFile, path: str) -> Iterator[bytes]:
    """Pieces of a sheet that cut no cell in two."""
    rest = b""
    for piece in _pieces(archive, path):
        rows, _, tail = piece.rpartition(b"row>")
        yield rest + rows
        rest = tail
    yield rest


def ods_formats(archive: zipfile.ZipFile) -> dict[str, SheetFormat]:
    """By the sheet's name. A sheet that has nothing to report may be absent."""
    formats: dict[str, SheetFormat] = {}
    found, rows, columns, cell = SheetFormat(), range(0), range(0), 0

    def is_hidden(given: Attributes) -> bool:
        return given.get("visibility") in ("collapse", "filter")

    def on_table(given: Attributes) -> None:
        nonlocal found, rows, columns
        found, rows, columns = SheetFormat(), range(0), range(0)
        formats.setdefault(given.get("name", ""), found)

    def on_columns(given: Attributes) -> None:
        nonlocal columns
        columns = range(columns.stop, columns.stop + _whole(given, "number-columns-repeated"))
        if is_hidden(given):
            found.hidden_columns.append(columns)

    def on_rows(given: Attributes) -> None:
        nonlocal rows, cell
        rows, cell = range(rows.stop, rows.stop + _whole(given, "number-rows-repeated")), 0
        if is_hidden(given):
            found.hidden_rows.append(rows)

    def on_cells(given: Attributes) -> None:
        nonlocal cell
        if (span := _whole(given, "number-rows-spanned")) > 1:
            found.merged.append((cell, range(rows.start, rows.start + span)))
        cells = range(cell, cell + _whole(given, "number-columns-repeated"))
        if "value" in given:
            is_share = given.get("value-type") == "percentage"
            sign = "%" if is_share else currency(given.get("currency", ""))
            for column in cells[: limits.COLUMNS]:
                found.signs.add(rows.start, column, sign)
        cell = cells.stop

    if _mentions(archive, "content.xml", _ODS_SIGNS):
        handlers: dict[str, Callable[[Attributes], None]] = {
            "table": on_table,
            "table-column": on_columns,
            "table-row": on_rows,
            "table-cell": on_cells,
            "covered-table-cell": on_cells,
        }
        _parse(archive, "content.xml", handlers)
    return formats


def _whole(given: Attributes, name: str, default: int = 1) -> int:
    text = given.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else default


def _elements(archive: zipfile.ZipFile, path: str, name: str) -> list[Attributes]:
    found: list[Attributes] = []
    _parse(archive, path, {name: found.append})
    return found


def _parse(
    archive: zipfile.ZipFile, path: str, handlers: dict[str, Callable[[Attributes], None]]
) -> None:
    """Calls each element's handler. Names lose their prefixes, which differ between programs."""

    def on_element(name: str, attributes: Attributes) -> None:
        if handler := handlers.get(name.rpartition(":")[2]):
            handler({key.rpartition(":")[2]: text for key, text in attributes.items()})

    # The encoding is given, so that a damaged declaration of it is not looked up.
    parser = pyexpat.ParserCreate("utf-8")
    parser.StartElementHandler = on_element
    try:
        for piece in _pieces(archive, path):
            parser.Parse(piece)
    except pyexpat.ExpatError as error:
        raise damaged() from error


def _mentions(archive: zipfile.ZipFile, path: str, signs: tuple[str, ...]) -> bool:
    window = b""
    for piece in _pieces(archive, path):
        window = window[-_LONGEST_SIGN:] + piece
        if any(sign.encode() in window for sign in signs):
            return True
    return False


def _pieces(archive: zipfile.ZipFile, path: str) -> Iterator[bytes]:
    try:
        with archive.open(path) as part:
            while piece := part.read(1 << 20):
                yield piece
    except _ZIP_ERRORS as error:
        raise damaged() from error
