"""A table written out as text: for the paste box, and for Share."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from .. import progress
from ..messages import LinregError
from ..reading import read_grid
from ..reading.cells.chunks import SEPARATOR
from ..reading.edits import Edited
from ..reading.formats.delimited import split_text, tidy_lines
from ..reading.layout.grid import Grid
from ..settings import Settings
from .workspace import Slot, Workspace

# Cells beyond the last column are never shown. This stands for each, to keep the row too long.
_UNSEEN = "…"


def edited_text(work: Workspace, slot: Slot) -> str:
    """Pasted text with the edits written in. Where it can, every other line stays as it is."""
    edited, source = work.edited(slot), work.source(slot)
    separator = own_separator(edited.grid)
    if isinstance(source, str) and edited.origin.kind == "text" and len(edited.file.lines):
        text = _in_place(tidy_lines(source), edited, separator)
        if _reads_as(text, edited.grid, separator):
            return text
    return grid_text(edited.grid, separator)


def own_separator(grid: Grid) -> str:
    """A lone column has none of its own."""
    return grid.separator if grid.separator and len(grid.columns) > 1 else "\t"


def _in_place(source: str, edited: Edited, separator: str) -> str:
    file, lines = edited.file, source.removesuffix("\n").split("\n")
    starts, width = file.lines.tolist(), len(edited.keys)
    others = {line for line, _ in file.other_lines}
    ends = dict(pairwise([*sorted({*starts, *others}), len(lines) + 1]))
    touched = {row for rows in edited.texts.values() for row in rows} | edited.deleted
    if width > len(file.columns):
        touched |= set(range(len(starts)))
    first_new = len(starts)
    if edited.new_rows:
        del lines[edited.every_row.lines[first_new] - 1 :]
    new = [row for row in edited.remaining.tolist() if row >= first_new]
    lines += [_line(cells, separator) for cells in _cells(edited, new)]
    changed = sorted(row for row in touched if row < first_new)
    # From the bottom up, so that the lines above keep their places.
    for row, cells in reversed(list(zip(changed, _cells(edited, changed), strict=True))):
        span = slice(starts[row] - 1, ends[starts[row]] - 1)
        if (count := edited.ragged.get(row, width)) > width:
            [(_, written), *_] = split_text("\n".join(lines[span]), separator, None)[1]
            cells += written[len(file.columns) :]
        lines[span] = [] if row in edited.deleted else [_line(cells[:count], separator)]
    if (header := edited.grid.header) and header != file.header:
        above = [n for n in range(starts[0] - 1) if n + 1 not in others and lines[n].strip()]
        start = above[-1] if file.header and above else starts[0] - 1
        lines[start : start + bool(file.header)] = [_line(header, separator)]
    return "\n".join([*lines, ""])


def _cells(edited: Edited, rows: list[int]) -> list[list[str]]:
    """All at once, since fetching a cell unpacks its whole chunk."""
    return list(map(list, zip(*(cells.at(rows) for cells in edited.columns), strict=True)))


def _reads_as(text: str, grid: Grid, separator: str) -> bool:
    def cells_of(some: Grid) -> list[list[str]]:
        return [list(map(str.strip, cells)) for cells in some.columns]

    reading = Settings(separator=separator, header=bool(grid.header))
    try:
        copy, _ = read_grid(text, reading, len(grid.columns))
    except LinregError:
        return False
    return copy.header == grid.header and cells_of(copy) == cells_of(grid)


def grid_text(grid: Grid, separator: str) -> str:
    """Not by csv.writer, which has no separator of two spaces."""
    special, is_spaced = _special(separator, len(grid.columns)), " " in separator

    def written(text: str) -> Iterable[str]:
        """Of some joined cells, which are seldom in need of quotes."""
        cells = text.split(SEPARATOR)
        is_plain = not is_spaced and not any(each in text for each in special)
        if is_plain and f"{SEPARATOR} " not in SEPARATOR + text:
            return cells
        return (_cell(cell, special, is_spaced) for cell in cells)

    lines: list[str] = []
    for texts in zip(*(column.joined() for column in grid.columns), strict=True):
        progress.report("Writing the rows", len(lines) / len(grid.lines))
        for cells in zip(*map(written, texts), strict=True):
            count = grid.ragged.get(len(lines), len(cells))
            lines.append(separator.join(cells[:count] + (_UNSEEN,) * (count - len(cells))))
    titles = [_line(grid.header, separator)] if grid.header else []
    return "\n".join([*titles, *lines, ""])


def _line(cells: Sequence[str], separator: str) -> str:
    special = _special(separator, len(cells))
    return separator.join(_cell(text, special, " " in separator) for text in cells)


def _special(separator: str, width: int) -> set[str]:
    # With one column, any of these could be taken for the separator.
    return set(' ,;\t|"\r\n' if width == 1 else separator + '"\r\n')


def _cell(text: str, special: set[str], is_spaced: bool) -> str:
    is_plain = special.isdisjoint(text) and text[:1] != " " and (text or not is_spaced)
    return text if is_plain else '"' + text.replace('"', '""') + '"'
