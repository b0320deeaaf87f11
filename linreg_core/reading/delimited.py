"""Delimited text as records: line ends, the separator and quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from .. import limits, progress
from ..messages import LinregError, quoted
from ..settings import Mark
from .number_cell import read_number

Record = tuple[int, list[str]]

WIDE_SPACE, ONE_COLUMN = "  ", "\0"
# Spaces stand inside so many cells that they must explain the file better to win.
_SEPARATORS = {"\t": 1.0, ";": 1.0, "|": 0.99, ",": 0.98, WIDE_SPACE: 0.9, " ": 0.85}
SEPARATOR_NAMES = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_PIECE = 1 << 18
_SAMPLE_RECORDS = 120


def tidy_lines(text: str) -> str:
    text = text.replace("\0", "").lstrip("\ufeff").rstrip("\x1a")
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
    records = _checked(_records(_lines(text, separator), separator), separator)
    is_folded = separator in (" ", WIDE_SPACE) and _is_folded(first_lines(text), separator)
    return separator, _unfolded(records) if is_folded else records


def _lines(text: str, separator: str) -> Iterator[str]:
    # Bars around every line are a Markdown table's frame. Around some, they are empty cells.
    barred = [line.strip() for line in first_lines(text) if separator == "|" and "|" in line]
    is_framed = bool(barred) and all(line[0] == line[-1] == "|" for line in barred)
    start = 0
    while start < len(text):
        progress.report("Reading the file", start / len(text))
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        for line in text[start:end].removesuffix("\n").split("\n"):
            yield (line.strip().removeprefix("|").removesuffix("|") if is_framed else line) + "\n"
        start = end


def _records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    if separator == WIDE_SPACE:
        lines, separator = (re.sub(r"\s{2,}|\t", "\t", line.strip()) for line in lines), "\t"
    elif separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    # One long cell must not spoil the file. A quote left open is caught by `_checked`.
    csv.field_size_limit(limits.FILE_BYTES)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise LinregError("bad_line", f"Line {line:,} cannot be read: {error}.") from None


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


def _checked(records: Iterator[Record], separator: str) -> Iterator[Record]:
    """Stops at a quote that was never closed, which would swallow rows without a trace."""
    previous: Record | None = None
    for record in records:
        if previous:
            if record[0] > previous[0] + 1:
                _refuse_swallowed_rows(previous, separator)
            yield previous
        previous = record
    if previous:
        _refuse_swallowed_rows(previous, separator)
        yield previous


def _refuse_swallowed_rows(record: Record, separator: str) -> None:
    line, cells = record
    for cell in cells:
        for inner in cell.split("\n", 4)[1:4]:
            parts = inner.split(separator, 200)
            numbers = sum(read_number(part) is not None for part in parts)
            if numbers >= 2 and len(parts) >= min(len(cells), 200) and numbers * 4 >= len(parts):
                raise LinregError(
                    "unclosed_quote",
                    f"Line {line:,} opens a quote that is not closed, at {quoted(cell[:30])}, so "
                    "the rows after it run together. Close the quote, or remove it.",
                )


def first_lines(text: str, count: int = 4 * _SAMPLE_RECORDS) -> list[str]:
    end = 0
    for _ in range(count):
        end = text.find("\n", end) + 1 or len(text)
        if end > 16 * _PIECE:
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
        records = islice(_records(lines, separator), _SAMPLE_RECORDS)
        return [cells for _, cells in records if any(cells)]
    except LinregError:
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
