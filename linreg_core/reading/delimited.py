"""Delimited text as records: decoding, line ends, the separator and quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from .. import limits, progress
from ..messages import LinregError, quoted
from ..settings import Mark
from .number_cell import read_number

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

Record = tuple[int, list[str]]

ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "gb18030"]
WIDE_SPACE, ONE_COLUMN = "  ", "\0"
# Spaces stand inside so many cells that they must explain the file better to win.
_SEPARATORS = {"\t": 1.0, ";": 1.0, "|": 0.99, ",": 0.98, WIDE_SPACE: 0.9, " ": 0.85}
_PIECE = 1 << 18
_SAMPLE_RECORDS = 120


def decode(data: bytes, encoding: str | None) -> str:
    if encoding:
        try:
            return data.decode(encoding)
        except (LookupError, ValueError):
            raise LinregError(
                "encoding", f"The file cannot be read as {quoted(encoding)}. Try another encoding."
            ) from None
    # Imported late: the first result is from text, and start-up time counts.
    from charset_normalizer import from_bytes

    match = min(from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0), key=_rank, default=None)
    if match is None:
        raise LinregError(
            "encoding",
            "No table of numbers was found: the file is not text in a common encoding. "
            "Save it as CSV (UTF-8) or xlsx, or choose its encoding.",
        )
    return str(match)


def _rank(match: "CharsetMatch") -> tuple[bool, float, int]:
    """The library's order suits prose; among digits it turns ₹ into â‚¹ and € into Ђ."""
    return match.encoding != "utf_8", match.chaos, ENCODINGS.index(match.encoding)


def split_text(
    text: str, separator: str | None, one_column: Mark | None
) -> tuple[str, Iterator[Record]]:
    """The separator, and each record with the number of its first line.

    `one_column` is the decimal mark of a list that may be a lone column, where 1,650 is one cell.
    """
    text = text.replace("\0", "").lstrip("\ufeff").rstrip("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise LinregError("empty", "There is no data yet. Paste some rows, or choose a file.")
    if '"' not in text:
        # Title, total and blank lines are not rows, hence the margin; rows are counted again later.
        limits.check_shape(text.count("\n") // 2, 1)
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text):
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    separator = separator or _find_separator(text, one_column)
    if (len(separator) != 1 and separator != WIDE_SPACE) or separator in '"\n\r':
        raise LinregError("bad_setting", "The separator must be one character, and not a quote.")
    return separator, _checked(_records(_lines(text), separator), separator)


def _lines(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        progress.report("Reading the file", start / len(text))
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        for line in text[start:end].removesuffix("\n").split("\n"):
            yield line + "\n"
        start = end


def _records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    if separator == WIDE_SPACE:
        lines, separator = (re.sub(r"\s{2,}|\t", "\t", line.strip()) for line in lines), "\t"
    elif separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    elif separator == "|":
        lines = (re.sub(r"^\|(.*)\|\s*$", r"\1", line) for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise LinregError(
            "unclosed_quote",
            f"Line {line:,} has a cell that runs on for over 100,000 characters. "
            "Close the quote that opens there, or shorten the cell.",
        ) from None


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


def _find_separator(text: str, one_column: Mark | None) -> str:
    head = text[: text.find("\n", _PIECE) + 1 or len(text)].split("\n")
    lines = [line + "\n" for line in head[: 4 * _SAMPLE_RECORDS]]
    if one_column and _is_one_column(lines, one_column):
        return ONE_COLUMN
    sample = "".join(lines).replace("\t\t", "\t  ")
    candidates = {ONE_COLUMN: 0.1} | {s: w for s, w in _SEPARATORS.items() if s in sample}
    return max(candidates, key=lambda s: candidates[s] * _tidiness(lines, s))


def _is_one_column(lines: list[str], mark: Mark) -> bool:
    def is_number(line: str) -> bool:
        cell = read_number(line)
        return cell is not None and cell.value(mark) is not None and "\t" not in line

    parted = [line for line in lines if re.search(r"[,;\t|]", line)]
    return all(map(is_number, parted)) and any(map(is_number, lines))


def _tidiness(lines: list[str], separator: str) -> float:
    """How well a separator explains the lines: rows of one width, made of numbers."""
    try:
        records = islice(_records(lines, separator), _SAMPLE_RECORDS)
        rows = [cells for _, cells in records if any(cells)]
    except LinregError:
        return 0.0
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
