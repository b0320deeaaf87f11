"""The table in a web page or an XML spreadsheet, as records."""

from html.parser import HTMLParser

from .delimited import Record

# These can stand inside a cell, and are no part of what it shows.
_UNSHOWN = ("script", "style", "comment", "ss:comment")


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[str]]] = [[]]
        self._span = 0
        self._is_shown = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: int(text) for name, text in attrs if text and text.isdecimal()}
        rows = self.tables[-1]
        if tag in ("table", "tr", "row", "td", "th", "cell"):
            self._close_cell()
        if tag == "table":
            self.tables.append([])
        elif tag in ("tr", "row"):
            rows.append([])
        elif tag in ("td", "th", "cell") and rows:
            rows[-1] += [""] * min(max(given.get("ss:index", 0) - len(rows[-1]), 1), 1000)
            self._span = min(given.get("colspan", 1), 1000)
        elif tag == "br":
            self.handle_data(" ")
        elif tag in _UNSHOWN:
            self._is_shown = False

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "cell", "table"):
            self._close_cell()
        elif tag in _UNSHOWN:
            self._is_shown = True

    def handle_data(self, data: str) -> None:
        if self._span and self._is_shown:
            self.tables[-1][-1][-1] += data

    def _close_cell(self) -> None:
        if self._span:
            self.tables[-1][-1] += [""] * (self._span - 1)
        self._span, self._is_shown = 0, True


def markup_records(text: str) -> list[Record]:
    """The rows of the table with the most cells."""
    parser = _Tables()
    parser.feed(text)
    rows = max(parser.tables, key=lambda table: sum(map(len, table)))
    return [(line, [" ".join(c.split()) for c in row]) for line, row in enumerate(rows, start=1)]
