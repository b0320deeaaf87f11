"""The extent, hidden parts, number formats and formulas of an xlsx file's sheets."""

import io
import posixpath
import zipfile
from collections import defaultdict
from functools import cache
from string import ascii_uppercase, digits
from typing import NamedTuple

from .archive import Archive, Attributes, Handler, TextHandler, damaged, whole
from .cell_formats import BUILT_IN, sign_of
from .sheet_format import SheetFormat

_TRUE = ("1", "true")


class _Link(NamedTuple):
    kind: str
    path: str


class Xlsx:
    def __init__(self, archive: Archive, path: str) -> None:
        self._archive, self._folder = archive, posixpath.dirname(path)
        links = _links(archive, path)
        self._parts = {link.kind: link.path for link in links.values()}
        self._sheets = [links.get(sheet.get("id", "")) for sheet in archive.elements(path, "sheet")]
        self._signs = _signs(archive, self._parts["styles"]) if "styles" in self._parts else {}
        self._asks_to_be_calculated = any(
            given.get("fullCalcOnLoad") in _TRUE for given in archive.elements(path, "calcPr")
        )

    @classmethod
    def find(cls, archive: Archive) -> "Xlsx | None":
        parts = {link.kind: link.path for link in _links(archive, "").values()}
        path = parts.get("officeDocument", "xl/workbook.xml")
        # An xlsb file is packed alike, but its parts are binary.
        return cls(archive, path) if path in archive.paths and not path.endswith(".bin") else None

    def with_usual_paths(self, data: bytes) -> bytes:
        """The workbook reader finds dates and texts only in parts that have their usual names."""
        file = io.BytesIO(data)
        for kind in self._parts.keys() & {"styles", "sharedStrings"}:
            usual = posixpath.join(self._folder, f"{kind}.xml")
            if usual.lower() not in self._archive.paths:
                with zipfile.ZipFile(file, "a") as copy:
                    copy.writestr(usual, b"".join(self._archive.pieces(self._parts[kind])))
        return file.getvalue()

    def scan(self, position: int) -> "SheetScan":
        if position >= len(self._sheets) or not (link := self._sheets[position]):
            raise damaged()
        scan = SheetScan(self._signs)
        self._archive.parse(link.path, scan.handlers())
        if self._asks_to_be_calculated:
            scan.distrust_zeros()
        return scan


def _links(archive: Archive, path: str) -> dict[str, _Link]:
    """The parts to which a part refers, by their ids. The path "" is the whole file."""
    folder, name = posixpath.split(path)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = {}
    for given in archive.elements(listing, "Relationship") if listing in archive.paths else ():
        target = given.get("Target", "").replace("\\", "/").lower()
        target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
        if target in archive.paths:
            # Strict files have other addresses for the same kinds.
            links[given.get("Id", "")] = _Link(posixpath.basename(given.get("Type", "")), target)
    return links


def _signs(archive: Archive, path: str) -> dict[str, str]:
    """Of the cell styles that have one, by their numbers as cells write them."""
    codes = dict(BUILT_IN)
    styles: list[str] = []

    def on_format(given: Attributes) -> None:
        codes[given.get("numFmtId", "")] = given.get("formatCode", "")

    def on_style(given: Attributes) -> None:
        styles.append(codes.get(given.get("numFmtId", ""), ""))

    # The named styles come before those of cells, in elements of the same name.
    archive.parse(path, {"numFmt": on_format, "xf": on_style, "cellXfs": lambda _: styles.clear()})
    return {str(number): sign for number, code in enumerate(styles) if (sign := sign_of(code))}


class SheetScan:
    """One pass over a sheet. A row or a cell that does not say where it is follows the last."""

    def __init__(self, signs: dict[str, str]) -> None:
        self.format = SheetFormat(uncalculated=defaultdict(set))
        # The last row and column that hold a value, and how many cells do.
        self.bottom = self.right = self.filled_cells = 0
        self._signs = signs
        self._row = self._column = -1
        self._cell: Attributes = {}
        self._is_formula = False
        # By column, the rows of the formulas that store 0; and the columns where any stores more.
        self._zeros: dict[int, set[int]] = defaultdict(set)
        self._calculated: set[int] = set()

    def handlers(self) -> dict[str, Handler]:
        return {
            "col": self._on_columns,
            "row": self._on_row,
            "c": self._on_cell,
            "f": self._on_formula,
            "v": self._on_value,
            "is": self._on_value,
            "extLst": self._on_extensions,
        }

    def distrust_zeros(self) -> None:
        """A program that cannot calculate stores 0 for every formula, and leaves it to the next."""
        for column in self._zeros.keys() - self._calculated:
            self.format.uncalculated[column] |= self._zeros[column]

    def _on_columns(self, given: Attributes) -> None:
        if _is_hidden(given, "width"):
            first, last = whole(given.get("min")), whole(given.get("max"))
            self.format.hidden_columns.append(range(first - 1, last))

    def _on_row(self, given: Attributes) -> None:
        self._row = whole(given.get("r"), self._row + 2) - 1
        self._column = -1
        if _is_hidden(given, "ht"):
            self.format.hidden_rows.append(range(self._row, self._row + 1))

    def _on_cell(self, given: Attributes) -> None:
        self._cell, self._is_formula = given, False
        if place := given.get("r"):
            letters = place.rstrip(digits)
            try:
                self._row, self._column = int(place[len(letters) :]) - 1, _column_of(letters)
            except ValueError as error:
                raise damaged() from error
        else:
            self._column += 1

    def _on_extensions(self, _: Attributes) -> None:
        """Their formulas are those of small charts and of rules, and belong to no cell."""
        self._cell = {"t": "none"}

    def _on_formula(self, _: Attributes) -> None:
        # A result that is text has its own type, and may well be empty.
        if self._cell.get("t", "n") == "n":
            self._is_formula = True
            self.format.uncalculated[self._column].add(self._row)

    def _on_value(self, _: Attributes) -> TextHandler | None:
        self.filled_cells += 1
        if self._row > self.bottom:
            self.bottom = self._row
        if self._column > self.right:
            self.right = self._column
        if self._signs and self._cell.get("t", "n") == "n":
            sign = self._signs.get(self._cell.get("s", "0"), "")
            self.format.signs.add(self._row, self._column, sign)
        return self._on_result if self._is_formula else None

    def _on_result(self, text: str) -> None:
        if not text.strip():
            return
        self.format.uncalculated[self._column].discard(self._row)
        if _is_zero(text):
            self._zeros[self._column].add(self._row)
        else:
            self._calculated.add(self._column)


def _is_hidden(given: Attributes, size: str) -> bool:
    return given.get("hidden") in _TRUE or (size in given and _is_zero(given[size]))


def _is_zero(number: str) -> bool:
    return number.strip().rstrip("0.") == "" and "0" in number


@cache
def _column_of(letters: str) -> int:
    """A is 0."""
    number = 0
    for letter in letters.upper():
        number = 26 * number + ascii_uppercase.index(letter) + 1
    return number - 1


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + ascii_uppercase[last]
