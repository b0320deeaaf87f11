"""Changes to cells. Plain text is rewritten on that one line, and any other file stays as it is."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import TypedDict

from ..messages import Change, LinregError, figure
from ..reading.formats.encoding import decode
from ..settings import Edit
from .workspace import Workspace

# Beyond this, each edit would cost Undo another copy of a large file.
_MOST_REWRITTEN = 500_000
_SEPARATORS = (",", ";", "\t", "|")
_NEW_TABLE_SEPARATOR = "\t"


class Edited(TypedDict):
    # The data's new text, or None if it stays.
    text: str | None
    change: Change


class _Text:
    """Delimited text by lines, each with its ending."""

    def __init__(self, text: str, separator: str) -> None:
        self.lines: list[str] = re.findall(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text)
        self._separator = separator

    def cells(self, index: int) -> list[str]:
        with_no_ending = self.lines[index].rstrip("\r\n") if index < len(self.lines) else ""
        try:
            return next(csv.reader([with_no_ending], delimiter=self._separator, strict=True), [])
        except csv.Error:
            return []

    def holds(self, index: int, expected: Sequence[str]) -> bool:
        """Whether the line's cells are the table's, one for one. It may have more, or fewer."""
        cells = [cell.strip() for cell in self.cells(index)]
        return bool(cells) and (cells + [""] * len(expected))[: len(expected)] == list(expected)

    def write(self, index: int, cells: Sequence[str]) -> None:
        ending = self.lines[index][len(self.lines[index].rstrip("\r\n")) :]
        out = io.StringIO()
        one_line = (" ".join(cell.splitlines()) for cell in cells)
        csv.writer(out, delimiter=self._separator, lineterminator=ending).writerow(one_line)
        self.lines[index] = out.getvalue()

    def set(self, index: int, position: int, text: str) -> None:
        cells = self.cells(index)
        cells += [""] * (position + 1 - len(cells))
        cells[position] = text
        self.write(index, cells)

    def append(self, cells: Sequence[str]) -> None:
        while self.lines and not self.lines[-1].strip("\r\n "):
            self.lines.pop()
        if self.lines and self.lines[-1][-1] not in "\r\n":
            self.lines[-1] += "\n"
        self.lines.append("\n")
        self.write(len(self.lines) - 1, cells)

    def edited(self) -> Edited:
        return {"text": "".join(self.lines), "change": {}}


def _text_of(work: Workspace) -> _Text | None:
    origin = work.as_read.origin
    if origin.kind != "text" or origin.separator not in _SEPARATORS or work.chosen.edits:
        return None
    if len(source := work.source("data")) > _MOST_REWRITTEN:
        return None
    text = decode(source, origin.encoding)[0] if isinstance(source, bytes) else source
    return _Text(text, origin.separator or "")


def _row_texts(work: Workspace, row: int) -> list[str]:
    return [column.texts([row])[0] for column in work.as_read.file_columns]


def _header_index(work: Workspace, text: _Text) -> int | None:
    table = work.as_read
    titles = [column.name for column in table.file_columns]
    return next((n for n in reversed(range(table.lines[0] - 1)) if text.holds(n, titles)), None)


def is_extensible(work: Workspace) -> bool:
    """Whether rows and blank columns can be added, and columns renamed."""
    text, last = _text_of(work), len(work.as_read) - 1
    return bool(text and text.holds(work.as_read.lines[last] - 1, _row_texts(work, last)))


def edit_cell(work: Workspace, line: int, name: str, text: str) -> Edited:
    table, titles = work.as_read, [column.name for column in work.as_read.file_columns]
    [row] = table.identities.at_lines([line])
    if row is None or name not in titles:
        raise LinregError("no_cell", "That cell is no longer in the data, so nothing was changed.")
    if (source := _text_of(work)) and source.holds(line - 1, _row_texts(work, row)):
        source.set(line - 1, titles.index(name), text)
        return source.edited()
    edit = Edit(table.identities.of([row])[0], name, text)
    others = [old for old in work.chosen.edits if (old.row, old.column) != (edit.row, name)]
    return {"text": None, "change": {"edits": list(map(asdict, [*others, edit]))}}


def add_row(work: Workspace, cells: list[str], names: list[str] | None) -> Edited:
    """With `names`, it is the first row of a new table."""
    if names:
        text = _Text("", _NEW_TABLE_SEPARATOR)
        text.append(names)
    else:
        text = _extensible(work)
    text.append(cells)
    return text.edited()


def name_column(work: Workspace, old: str | None, new: str) -> Edited:
    """Renames a column, or without `old` adds a blank one."""
    text, table = _extensible(work), work.as_read
    titles = [column.name for column in table.file_columns]
    if (header := _header_index(work, text)) is None:
        raise LinregError("not_editable", "This table has no line of column names to change.")
    if old is not None:
        text.set(header, titles.index(old), new)
        return text.edited()
    for index in (header, *(table.lines - 1).tolist()):
        if len(text.cells(index)) == len(titles):
            text.set(index, len(titles), new if index == header else "")
    return text.edited()


def _extensible(work: Workspace) -> _Text:
    if not is_extensible(work) or not (text := _text_of(work)):
        message = f"Only plain text of up to {figure(500_000)} characters can be extended here."
        raise LinregError("not_editable", message)
    return text
