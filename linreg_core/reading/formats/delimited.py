"""Delimited text as records: line ends, the separator and quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from ... import limits, progress
from ...messages import LinregError, figure, quoted
from ...settings import Mark
from ..cells.chunks import FEWEST_PACKED, has_cell
from ..cells.number_cell import read_number
from ..cells.units import is_missing
from .plain_lines import PlainRows, split_plain

Record = tuple[int, list[str]]

WIDE_SPACE, ONE_COLUMN = "  ", "\0"
# Spaces stand inside so many cells that they must explain the file better to win.
_SEPARATORS = {"\t": 1.0, ";": 1.0, "|": 0.99, ",": 0.98, WIDE_SPACE: 0.9, " ": 0.85}
SEPARATOR_NAMES = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
# In characters.
_MOST_AT_ONCE, _MORE_A_COLUMN, _MOST_SAMPLED = 1 << 21, 10_000, 1 << 20
_SAMPLE_RECORDS = 120
# Of a quoted cell that may have swallowed rows.
_LINES_EXAMINED, _CELLS_EXAMINED = 3, 200


def tidy_lines(text: str) -> str:
    text = text.replace("\0", "").lstrip("\ufeff").rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise LinregError("empty", "There is no data yet. Paste some rows, or choose a file.")
    return text


def split_text(
    text: str, separator: str | None, one_column: Mark | None
) -> tuple[str, Iterator[Record]]:
    """The separator, and each record with the number of its first line.

    `one_column` is the decimal mark of a list that may be a lone column, where 1,650 is one cell.
    """
    if '"' not in text:
        # Title, total and blank lines are not rows, hence the margin; rows are counted again later.
        limits.check_shape(text.count("\n") // 2, 1)
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text):
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    separator = separator or _find_separator(text, one_column)
    if (len(separator) != 1 and separator != WIDE_SPACE) or separator in '"\n\r':
        raise LinregError("bad_setting", "The separator must be one character, and not a quote.")
    records = Records(text, separator)
    is_folded = separator in (" ", WIDE_SPACE) and _is_folded(first_lines(text), separator)
    return separator, _unfolded(records) if is_folded else records


class Records(Iterator[Record]):
    """One at a time, or in bulk where the lines ahead are plain."""

    def __init__(self, text: str, separator: str) -> None:
        self._text, self._separator = text, separator
        self._position = self._lines_read = 0
        # The mean, in the lines that were read first.
        self._line_length = 0.0
        self._rows = _rows(self._lines(), separator)

    def _lines(self) -> Iterator[str]:
        text = self._text
        # Bars around every line are a Markdown table's frame. Around some, they are empty cells.
        barred = [s.strip() for s in first_lines(text) if self._separator == "|" and "|" in s]
        is_framed = bool(barred) and all(line[0] == line[-1] == "|" for line in barred)
        while (start := self._position) < len(text):
            self._position = text.find("\n", start) + 1 or len(text)
            self._lines_read += 1
            line = text[start : self._position].removesuffix("\n")
            yield (line.strip().removeprefix("|").removesuffix("|") if is_framed else line) + "\n"

    def __next__(self) -> Record:
        line = self._lines_read + 1
        try:
            record = line, next(self._rows)
        except csv.Error as error:
            raise LinregError("bad_line", f"Line {figure(line)} cannot be read: {error}.") from None
        if self._lines_read > line:
            _refuse_swallowed_rows(record, self._separator)
        return record

    def go_back_to(self, line: int) -> None:
        """To a record that was read already, so that it can be taken in bulk with the rest."""
        self._line_length = self._position / self._lines_read
        self._position, self._lines_read = 0, line - 1
        for _ in range(line - 1):
            self._position = self._text.index("\n", self._position) + 1
        self._rows = _rows(self._lines(), self._separator)

    def take_plain(self, most: int, width: int, header: list[str] | None) -> PlainRows | None:
        """The next rows, up to `most`. None, and none is taken, if any of them needs thought."""
        progress.report("Reading the file", self._position / len(self._text))
        if self._separator not in ",;\t" or width < 2:
            return None
        # Each batch has a cost for every column, so a wide table has longer ones.
        size = int(min(1.2 * most * self._line_length, _MOST_AT_ONCE + _MORE_A_COLUMN * width))
        ahead = self._text[self._position : self._position + size].encode(errors="surrogatepass")
        breaks = np.flatnonzero(np.frombuffer(ahead, np.uint8) == ord("\n"))[:most]
        if len(breaks) < FEWEST_PACKED:
            return None
        lines = ahead[: breaks[-1] + 1]
        columns = split_plain(lines, self._separator, width)
        if not columns or (header and has_cell(columns[0], header[0])):
            return None
        self._position += len(lines.decode(errors="surrogatepass"))
        self._lines_read += len(breaks)
        return PlainRows(self._lines_read - len(breaks) + 1, len(breaks), columns)


def _rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == WIDE_SPACE:
        lines, separator = (re.sub(r"\s{2,}|\t", "\t", line.strip()) for line in lines), "\t"
    elif separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    # One long cell must not spoil the file. A quote left open is caught by what it swallows.
    csv.field_size_limit(limits.FILE_BYTES)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _is_all_numbers(cells: list[str]) -> bool:
    return bool(cells) and all(map(read_number, cells))


def _is_folded(lines: list[str], separator: str) -> bool:
    """Old fixed-width files put each record on two lines."""
    rows = _sample_rows(lines, separator)
    if len({len(row) for row in rows[-4:]}) != 2:
        return False
    widths = [len(row) for row in rows if _is_all_numbers(row)]
    return len(widths) >= 6 and len(set(widths[::2])) == len(set(widths[1::2])) == 1


def _unfolded(records: Iterator[Record]) -> Iterator[Record]:
    for line, cells in records:
        yield line, cells + next(records, (0, []))[1] if _is_all_numbers(cells) else cells


def _refuse_swallowed_rows(record: Record, separator: str) -> None:
    """A quote that was never closed would swallow rows without a trace."""
    line, cells = record
    for position, cell in enumerate(cells):
        inner_lines = cell.split("\n", _LINES_EXAMINED + 1)[1:]
        # The line that closes the quote goes on in the cells after it, so it is no whole row.
        if position < len(cells) - 1:
            inner_lines = inner_lines[:-1]
        for inner in inner_lines[:_LINES_EXAMINED]:
            if _is_row_like(inner.split(separator), cells, position):
                raise LinregError(
                    "unclosed_quote",
                    f"Line {figure(line)} opens a quote that is not closed, "
                    f"at {quoted(cell[:30])}, so "
                    "the rows after it run together. Close the quote, or remove it.",
                )


def _is_row_like(parts: list[str], cells: list[str], position: int) -> bool:
    """Whether a line inside the cell at `position` has numbers where its own record has them."""
    examined = parts[:_CELLS_EXAMINED]
    numbers = sum(read_number(part) is not None for part in examined)
    if len(parts) < len(cells) or numbers < max(2, len(examined) / 4):
        return False
    before = zip(cells[:position], parts, strict=False)
    after = zip(cells[:position:-1], reversed(parts), strict=False)
    under_numbers = [part for cell, part in (*before, *after) if read_number(cell)]
    words = sum(not (read_number(part) or is_missing(part)) for part in under_numbers)
    return words <= len(under_numbers) / 4


def first_lines(text: str, count: int = 4 * _SAMPLE_RECORDS) -> list[str]:
    end = 0
    for _ in range(count):
        end = text.find("\n", end) + 1 or len(text)
        if end > _MOST_SAMPLED:
            break
    return [line + "\n" for line in text[:end].removesuffix("\n").split("\n")]


def even_rows(lines: list[str], separator: str) -> list[list[str]]:
    """The rows of the usual width, if nearly all have it and it is more than one cell."""
    rows = _sample_rows(lines, separator)
    [(width, count)] = Counter(map(len, rows)).most_common(1) or [(0, 0)]
    is_even = width > 1 and count >= 0.8 * len(rows)
    return [row for row in rows if len(row) == width] if is_even else []


def _sample_rows(lines: list[str], separator: str) -> list[list[str]]:
    try:
        return [cells for cells in islice(_rows(lines, separator), _SAMPLE_RECORDS) if any(cells)]
    except csv.Error:
        return []


def _find_separator(text: str, one_column: Mark | None) -> str:
    lines = first_lines(text)
    if one_column and _is_one_column(lines, one_column):
        return ONE_COLUMN
    sample = "".join(lines).replace("\t\t", "\t  ")
    candidates = {ONE_COLUMN: 0.1} | {s: w for s, w in _SEPARATORS.items() if s in sample}
    # Nobody puts the same number of these in every line, except to separate cells.
    if " " in candidates and any(s in candidates and even_rows(lines, s) for s in "\t;|"):
        del candidates[" "]
    return max(candidates, key=lambda s: candidates[s] * _tidiness(lines, s))


def _is_one_column(lines: list[str], mark: Mark) -> bool:
    def is_number(line: str) -> bool:
        cell = read_number(line)
        return cell is not None and cell.value(mark) is not None and "\t" not in line

    parted = [line for line in lines if re.search(r"[,;\t|]", line)]
    return all(map(is_number, parted)) and any(map(is_number, lines))


def _tidiness(lines: list[str], separator: str) -> float:
    """How well a separator explains the lines: rows of one width, made of numbers."""
    rows = _sample_rows(lines, separator)
    widths = Counter(len(row) for row in rows if len(row) > 1 or separator == ONE_COLUMN)
    if not widths:
        return 0.0
    width, count = widths.most_common(1)[0]
    full = [row for row in rows if len(row) >= width][-20:]
    cells = [cell for row in full for cell in row[:100] if cell]
    numbers = sum(read_number(cell) is not None for cell in cells) / max(len(cells), 1)
    # Rows a cell or two out are faults within a table, not signs of another separator.
    near = sum(n for other, n in widths.items() if other != width and abs(other - width) <= 2)
    evenness = 1.15 if count == len(rows) else (count + 0.5 * near) / len(rows)
    return evenness * (0.2 + numbers)
