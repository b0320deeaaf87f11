"""The hidden parts, merged cells and number formats of an ods file's sheets.

Attributes are named with their usual prefixes, since the workbook reader accepts no others.
"""

from functools import cache

from ... import limits
from .archive import Archive, Attributes, Handler, TextHandler, whole
from .cell_formats import unit_in
from .sheet_format import SheetFormat

CONTENT = "content.xml"
_HIDDEN = ("collapse", "filter")


def ods_formats(archive: Archive) -> dict[str, SheetFormat]:
    """By the sheet's name."""
    styles = _Styles()
    if "styles.xml" in archive.paths:
        archive.parse("styles.xml", styles.handlers())
    sheets = _Sheets(styles)
    archive.parse(CONTENT, styles.handlers() | sheets.handlers())
    return sheets.formats


class _Styles:
    """A cell's style names a number style, or inherits one. That has the words round the number."""

    def __init__(self) -> None:
        self._words: dict[str, list[str]] = {}
        self._current: list[str] = []
        self._number_style_of: dict[str, str] = {}

    def handlers(self) -> dict[str, Handler]:
        others = ("currency", "percentage", "date", "time", "boolean", "text")
        return {
            **{f"{kind}-style": self._on_number_style for kind in ("number", *others)},
            "number": self._on_number,
            "text": self._on_words,
            "style": self._on_style,
        }

    def sign(self, style: str) -> str:
        words = self._words.get(self._number_style_of.get(style, ""))
        return unit_in("".join(words)) if words else ""

    def _on_number_style(self, given: Attributes) -> None:
        self._current = self._words[given.get("style:name", "")] = []

    def _on_number(self, given: Attributes) -> None:
        # Metres that are shown as kilometres are not stored in the unit that is shown.
        if "number:display-factor" in given:
            self._current.clear()
            self._current = []

    def _on_words(self, _: Attributes) -> TextHandler:
        return self._current.append

    def _on_style(self, given: Attributes) -> None:
        inherited = self._number_style_of.get(given.get("style:parent-style-name", ""), "")
        self._number_style_of[given.get("style:name", "")] = given.get(
            "style:data-style-name", inherited
        )


class _Sheets:
    """Alike rows, columns and cells in a run are written once, with their count."""

    def __init__(self, styles: _Styles) -> None:
        self.formats: dict[str, SheetFormat] = {}
        self._sign_of_style = cache(styles.sign)
        self._format = SheetFormat()
        self._rows = range(0)
        self._column = 0
        # The style of the cells that name none: the row's, or else each column's.
        self._row_style = ""
        self._column_styles: list[str] = []

    def handlers(self) -> dict[str, Handler]:
        return {
            "table": self._on_table,
            "table-column": self._on_columns,
            "table-row": self._on_rows,
            "table-cell": self._on_cells,
            "covered-table-cell": self._on_cells,
        }

    def _on_table(self, given: Attributes) -> None:
        self._format, self._rows, self._column_styles = SheetFormat(), range(0), []
        self.formats.setdefault(given.get("table:name", ""), self._format)

    def _on_columns(self, given: Attributes) -> None:
        first, count = len(self._column_styles), whole(given.get("table:number-columns-repeated"))
        columns = range(first, min(first + count, limits.COLUMNS))
        self._column_styles += [given.get("table:default-cell-style-name", "")] * len(columns)
        if given.get("table:visibility") in _HIDDEN:
            self._format.hidden_columns.append(columns)

    def _on_rows(self, given: Attributes) -> None:
        first = self._rows.stop
        self._rows = range(first, first + whole(given.get("table:number-rows-repeated")))
        self._column, self._row_style = 0, given.get("table:default-cell-style-name", "")
        if given.get("table:visibility") in _HIDDEN:
            self._format.hidden_rows.append(self._rows)

    def _on_cells(self, given: Attributes) -> None:
        row, column = self._rows.start, self._column
        repeats = given.get("table:number-columns-repeated")
        self._column += whole(repeats) if repeats else 1
        if span := given.get("table:number-rows-spanned"):
            self._format.merged.append((column, range(row, row + whole(span))))
        if "office:value" in given and self._column <= limits.COLUMNS:
            for each in range(column, self._column):
                self._format.signs.add(row, each, self._sign(given, each))

    def _sign(self, cell: Attributes, column: int) -> str:
        if cell.get("office:value-type") == "percentage":
            return "%"
        if "office:currency" in cell:
            return unit_in(cell["office:currency"])
        of_column = self._column_styles[column] if column < len(self._column_styles) else ""
        return self._sign_of_style(cell.get("table:style-name") or self._row_style or of_column)
