"""A stand-in for the page's own work, which asks Python as the page does."""

import io
import json
import zipfile

import pytest

from linreg_core.page.bridge import Session
from tests.made_up import LISTED, LOOKING

HEADER = ("area", "bedrooms", "price")
NO_TABLE = {"columns": [], "keys": [], "rows": 0, "samples": [], "is_replaced": False}
NO_TABLE |= {"sheet": None, "encoding": None, "separator": None}
EDITS_OF = {"data": "edits", "list": "list_edits"}


def as_text(rows, header=HEADER):
    return "".join(",".join(map(str, row)) + "\n" for row in [header, *rows])


def as_workbook(rows, header=HEADER):
    """The least that an ods file needs."""

    def cell(value):
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="{kind}">{text}</table:table-cell>'

    body = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in [header, *rows]
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sales">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


class Page:
    """Has the work followed after every change."""

    def __init__(self, data, listings="", **settings):
        self.sources, self.settings = {"data": data, "list": listings}, settings
        self.kept, self.house, self.previous = [], {}, dict(NO_TABLE)
        self.sales, self.houses, self.moved = [], [], None
        self._session = Session()
        for slot, source in self.sources.items():
            self._session.load(slot, source)
        self.change()

    def ask(self, method, **arguments):
        request = json.dumps(arguments | {"settings": self.settings})
        reply = json.loads(self._session.call(method, request, lambda *_: None))
        return reply.get("value", reply)

    def change(self, earlier=None, **settings):
        self.settings |= settings
        known = {"previous": self.previous, "kept": self.kept, "house": self.house}
        followed = self.ask("follow", earlier=earlier, **known)
        for name, value in followed.items():
            if value is not None or name == "dropped":
                setattr(self, name, value)
        return self

    def load(self, source, slot="data", is_typed_on=False):
        edits = self.settings.get(EDITS_OF[slot], [])
        earlier = {"edits": edits, "is_typed_on": is_typed_on}
        earlier |= {"sales": self.sales, "houses": self.houses}
        if is_typed_on:
            self.settings[EDITS_OF[slot]] = []
        self._session.load("earlier", self.sources[slot])
        self._session.load(slot, source)
        self.sources[slot] = source
        if slot == "data":
            self.previous["is_replaced"] = not is_typed_on
            return self.change(earlier)
        followed = self.ask("follow_list", earlier=earlier)
        self.settings["list_edits"] = followed["edits"]
        self.moved, self.dropped = followed["moved"], followed["dropped"]
        return self

    def do(self, method, **arguments):
        change = self.ask(method, **arguments)
        assert "error" not in change, change
        return self.change(**change)

    def edit(self, method, slot="data", **arguments):
        return self.do(method, slot=slot, **arguments)

    def rows(self, **looking):
        return self.ask("window", looking=LOOKING | looking, start=0, count=999)["rows"]

    def cells(self, **looking):
        return [row["cells"] for row in self.rows(**looking)]

    def listed(self, **looking):
        return self.ask("valued_list", **LISTED | {"count": 999, "sort": "row"} | looking)

    def text(self, slot="data"):
        return self.ask("edited_text", slot=slot)

    def used(self):
        return {row["line"] for row in self.rows() if not row["reason"]}

    def theta(self):
        return [term["theta"] for term in self.ask("fit", may_take_long=True)["model"]["terms"]]


NEW = (1500, 2, 333000)
FORMATS = pytest.mark.parametrize("write", [as_text, as_workbook])


def texts(rows):
    return [list(map(str, row)) for row in rows]


def added(page, row, slot="data", names=HEADER):
    return page.edit("add_row", slot, names=list(names), cells=list(map(str, row)))
