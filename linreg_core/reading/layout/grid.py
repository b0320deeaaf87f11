"""Records as a rectangle of named columns, with an account of every line that is not a row."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise

import numpy as np

from ... import limits
from ...arrays import Ints
from ...messages import LinregError, counted, figure
from ..cells.chunks import SEPARATOR, Chunk, packed, text_of
from ..cells.number_cell import read_number
from ..cells.packed import CHUNK_ROWS, Cells
from ..cells.units import is_missing
from ..formats.delimited import SEPARATOR_NAMES, Record, Records
from ..names import tidy
from .header import Row, find_start, no_rows, no_table

# The head shows where the table starts. In a very wide one, fewer records show it as well.
_HEAD_RECORDS, _FEWEST_IN_HEAD, _HEAD_CELLS = 150, 30, 100_000
_COMMA_FIX = (
    "Commas inside numbers, as in 412,500, split them into pieces: remove those commas, "
    "or put such numbers in quotes."
)


@dataclass(frozen=True)
class Grid:
    header: list[str] | None
    columns: list[Cells]
    lines: Ints
    # Cell counts of the rows that are longer or shorter than the table is wide.
    ragged: dict[int, int]
    other_lines: list[tuple[int, str]]
    separator: str | None


def lay_out(
    records: Iterator[Record], separator: str | None, has_header: bool | None, needs_numbers: bool
) -> Grid:
    head, other_lines = _head(records)
    if not head:
        raise no_table()
    limits.check_shape(1, max(len(row) for _, row in head))
    start = find_start([row for _, row in head], has_header, needs_numbers)
    body = head[start.first_row :]
    other_lines += [
        (line, "above the table")
        for index, (line, _) in enumerate(head[: start.first_row])
        if index != start.header
    ]
    header = raw_header = None
    if start.header is not None:
        raw_header = head[start.header][1]
        header = _fit_header([tidy(cell) for cell in raw_header], body, start.width, separator)
    width = len(header) if header else start.width

    bulk = records if isinstance(records, Records) else None
    if bulk and body:
        first_line = body[0][0]
        bulk.go_back_to(first_line)
        other_lines = [(line, why) for line, why in other_lines if line < first_line]
    else:
        records = chain(body, records)
    rows = _data_rows(records, width, raw_header, other_lines, needs_numbers)
    ends_in_text = sum(bool(read_number(row[-1])) for _, row in body) * 2 < len(body)

    def has_slid(row: Row) -> bool:
        """An extra comma has pushed a number into an empty column of notes."""
        return ends_in_text and len(row) > start.width and read_number(row[width - 1]) is not None

    chunks: list[list[Chunk]] = [[] for _ in range(width)]
    lines = array("i")
    ragged: dict[int, int] = {}
    split_numbers = 0
    while True:
        room = CHUNK_ROWS - len(lines) % CHUNK_ROWS
        if bulk and (plain := bulk.take_plain(room, width, raw_header)):
            lines.frombytes((np.arange(plain.rows, dtype=np.intc) + plain.first_line).tobytes())
            parts = plain.columns
        elif batch := list(islice(rows, room)):
            for line, row in batch:
                if len(row) != width:
                    if len(row) < width or any(map(str.strip, row[width:])) or has_slid(row):
                        ragged[len(lines)] = len(row)
                        split_numbers += len(row) > width and _may_hold_a_split_number(row)
                    row[:] = (row + [""] * width)[:width]
                lines.append(line)
            parts = [
                SEPARATOR.join(cells) for cells in zip(*(row for _, row in batch), strict=True)
            ]
        else:
            break
        limits.check_shape(len(lines), width)
        for column, part in zip(chunks, parts, strict=True):
            is_new = room == CHUNK_ROWS
            column.append(part if is_new else text_of(column.pop()) + SEPARATOR + text_of(part))
    if not lines:
        raise no_rows()
    for column in chunks:
        column[:] = map(packed, column)
    columns = [Cells(column, len(lines)) for column in chunks]
    grid = Grid(header, columns, np.array(lines, np.intp), ragged, sorted(other_lines), separator)
    _refuse_long_rows(grid, split_numbers, strict=needs_numbers)
    _refuse_split_numbers(grid)
    return _without_blank_columns(grid)


def _head(records: Iterator[Record]) -> tuple[list[Record], list[tuple[int, str]]]:
    head: list[Record] = []
    empty: list[tuple[int, str]] = []
    for line, row in records:
        if any(cell.strip() for cell in row):
            head.append((line, row))
        elif head:
            empty.append((line, "empty"))
        if len(head) >= min(_HEAD_RECORDS, _FEWEST_IN_HEAD + _HEAD_CELLS // (len(row) + 1)):
            break
    return head, empty


def _fit_header(header: Row, body: list[Record], width: int, separator: str | None) -> Row:
    if header[0] == "#" and len(header) > width:
        header = header[1:]
    header[0] = re.sub(r"^[#%] +(?!of\b)", "", header[0])
    rows = [row for _, row in body if len(row) == width]
    if len(header) != width - 1 or not rows:
        return header
    # R's write.table leaves the column of row names out of the header.
    firsts = [row[0] for row in rows]
    counts_up = all(map(str.isdecimal, firsts)) and len(max(firsts, key=len)) < 9
    counts_up = counts_up and sorted(firsts, key=int) == firsts and int(firsts[0]) < 100
    in_pieces = separator == "," and all(re.match(r"\d{3}(?!\d)", row[-1]) for row in rows)
    named = len(set(firsts)) == len(firsts) and (counts_up or not any(map(read_number, firsts)))
    return ["", *header] if named and not in_pieces and any(row[-1] for row in rows) else header


def _data_rows(
    records: Iterator[Record],
    width: int,
    header: Row | None,
    other_lines: list[tuple[int, str]],
    skip_notes: bool,
) -> Iterator[Record]:
    for record in records:
        line, row = record
        # Nearly every row is plain at a glance.
        is_plain = len(row) > 1 and row[0][:1].isalnum() and row[1].strip() and row != header
        if not is_plain and (reason := _why_not_a_row(row, width, header, skip_notes)):
            other_lines.append((line, reason))
        else:
            yield record


def _why_not_a_row(row: Row, width: int, header: Row | None, skip_notes: bool) -> str | None:
    filled = [cell for cell in row if cell.strip()]
    if not filled:
        return "empty"
    if row == header:
        return "the column names again"
    if filled[0][:2] in ("--", ":-", "==") and not "".join(row).strip("-=: +"):
        return "a ruled line"
    is_lone = width > 1 and len(filled) == 1 and not other_separator(filled[0], width)
    if is_lone and _is_note(filled[0], len(row), skip_notes):
        return "a note, not a row of data"
    return None


def other_separator(text: str, width: int) -> str | None:
    """For a lone cell that is a whole row typed with another separator: the name of that."""
    for separator, name in SEPARATOR_NAMES.items():
        parts = text.strip().split(None if separator == " " else separator)
        numbers = sum(read_number(part) is not None for part in parts[:100])
        if abs(len(parts) - width) <= 1 and numbers >= max(2, min(len(parts), 100) / 3):
            return name
    return None


def _is_note(text: str, cells: int, skip_notes: bool) -> bool:
    # In a list to be valued, a row with nothing but its identifier still needs an answer.
    if read_number(text) or is_missing(text):
        return False
    return skip_notes or (cells == 1 and " " in text.strip())


def _may_hold_a_split_number(row: Row) -> bool:
    return any(
        re.search(r"(?<![\d.])\d{1,3}$", before) and re.match(r"\d{3}(?!\d)", after)
        for before, after in pairwise(row)
    )


def _refuse_long_rows(grid: Grid, split_numbers: int, strict: bool) -> None:
    width, rows = len(grid.columns), len(grid.lines)
    long = [row for row, cells in grid.ragged.items() if cells > width]
    if len(long) <= max(1, rows * (0.1 if strict else 0.5)) and len(long) < rows:
        return
    line, cells = grid.lines[long[0]], grid.ragged[long[0]]
    whole = f"{'header' if grid.header else 'table'} has {width}"
    fault = (
        f"Line {figure(line)} has {cells} cells, but the {whole} "
        f"({counted(len(long), 'row')} like this)."
    )
    if grid.separator == "," and split_numbers >= 0.9 * len(long):
        raise LinregError("ragged", f"{fault} {_COMMA_FIX}")
    if len(long) == rows - long[0]:
        message = (
            f"From line {figure(line)} on, rows have {cells} cells, but the {whole}. "
            "Give the extra column a name in the header, or remove it."
        )
        raise LinregError("ragged", message)
    fix = "Put quotes around any cell that holds the separator, and name every column."
    raise LinregError("ragged", f"{fault} {fix}")


def _refuse_split_numbers(grid: Grid) -> None:
    if grid.separator != ",":
        return
    for position in range(1, min(len(grid.columns), 100)):
        zeros = "000" if grid.header and grid.header[position] else "0"
        if not re.match(r"\d{3}(?!\d)|$", grid.columns[position].at([0])[0]):
            continue
        before, pieces = (grid.columns[p].sample() for p in (position - 1, position))
        if (
            all(re.fullmatch(r"\d{3}(\.\d\d)?", piece) for piece in pieces)
            and any(piece.startswith(zeros) for piece in pieces)
            and all(re.fullmatch(r"\D{0,3}\d{1,3}", piece) for piece in before)
        ):
            message = f"Column {position + 1} holds only ends of numbers. {_COMMA_FIX}"
            raise LinregError("ragged", message)


def _without_blank_columns(grid: Grid) -> Grid:
    """Drops columns with neither name nor cells, as a margin or a trailing separator leaves."""
    kept = [
        position
        for position, cells in enumerate(grid.columns)
        if (grid.header and grid.header[position])
        or any(text.strip(SEPARATOR + " ") for text in cells.joined())
    ]
    if len(kept) == len(grid.columns):
        return grid
    if not kept:
        raise no_table()
    blank_before = kept[-1] + 1 - len(kept)
    ragged = {
        row: cells - blank_before
        for row, cells in grid.ragged.items()
        if not kept[-1] < cells <= len(grid.columns)
    }
    header = grid.header and [grid.header[position] for position in kept]
    columns = [grid.columns[position] for position in kept]
    return Grid(header, columns, grid.lines, ragged, grid.other_lines, grid.separator)
