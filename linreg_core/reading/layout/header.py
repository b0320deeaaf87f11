"""Where the table starts among the first records, and which of them names the columns."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from ...messages import LinregError
from ..cells.dates import looks_like_date
from ..cells.number_cell import read_number
from ..cells.units import is_missing, read_suffix
from ..names import price_likeness, tidy

Row = list[str]
_COLUMNS_EXAMINED = 60
# The last rows show which columns hold numbers, and the first how full a row usually is.
_LAST_ROWS, _FIRST_ROWS = 40, 5


@dataclass(frozen=True)
class Start:
    header: int | None
    first_row: int
    width: int


class _Head:
    """The first records, and what each of their cells holds."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.kinds = [[_kind(cell) for cell in row[:_COLUMNS_EXAMINED]] for row in rows]
        self.with_numbers = [index for index, row in enumerate(self.kinds) if "number" in row]

    @cached_property
    def width(self) -> int:
        """The commonest. A tie goes to the later rows, since titles come first."""
        widths = Counter(len(self.rows[index]) for index in reversed(self.with_numbers))
        return widths.most_common(1)[0][0]

    @cached_property
    def number_columns(self) -> list[int]:
        body = [self.kinds[i] for i in self.with_numbers if len(self.rows[i]) == self.width]
        return [
            position
            for position, column in enumerate(zip(*body[-_LAST_ROWS:], strict=True))
            if column.count("number") >= max(1, column.count("text"))
        ]

    def numbers_over_words(self, index: int) -> int:
        """In the columns of numbers: above zero for a row of data, and below for one of names."""
        row = self.kinds[index]
        kinds = [row[position] for position in self.number_columns if position < len(row)]
        return kinds.count("number") - kinds.count("text")

    def is_data(self, index: int) -> bool:
        filled = sum(kind != "missing" for kind in self.kinds[index])
        is_wide_enough = len(self.rows[index]) * 2 > self.width and filled >= min(2, self.width)
        return is_wide_enough and self.numbers_over_words(index) > 0


def find_start(rows: list[Row], has_header: bool | None, needs_numbers: bool) -> Start:
    head = _Head(rows)
    if not head.with_numbers:
        return _start_without_numbers(rows, has_header, needs_numbers)
    data = list(filter(head.is_data, head.with_numbers)) or head.with_numbers
    top = next(i for i in head.with_numbers if len(rows[i]) == head.width or i == data[0])
    if has_header is False:
        return Start(None, top, head.width)

    # A lone "Rows, 14" among the titles is not yet the table: that takes two rows in a row.
    first = next((i for i, following in pairwise(data) if following == i + 1), data[0])
    if candidates := _rows_of_names(head, first):
        header = max(candidates, key=lambda index: _header_rank(head, index, candidates))
        has_units = header + 1 in candidates and _count_units(rows[header + 1]) > 0
        return Start(header, header + 1 + has_units, head.width)
    if has_header or _is_numbered_header(rows[top]):
        return Start(top, top + 1, head.width)
    return Start(None, top, head.width)


def _rows_of_names(head: _Head, first: int) -> list[int]:
    """The rows above the data that have words over its numbers, and are over half as full."""
    fills = sorted(map(_filled, head.rows[first : first + _FIRST_ROWS]))
    usual_fill = min(head.width, fills[(len(fills) - 1) // 2])
    return [
        index
        for index, row in enumerate(head.rows[:first])
        if head.numbers_over_words(index) < 0
        and _filled(row) * 2 > usual_fill
        and len(row) >= min(2, head.width)
    ]


def _header_rank(head: _Head, index: int, candidates: list[int]) -> tuple[int, ...]:
    row = head.rows[index]
    names = {tidy(cell) for cell in row[:_COLUMNS_EXAMINED] if not is_missing(cell)}
    names_a_price = any(map(price_likeness, names))
    is_units = index - 1 in candidates and _count_units(row) > _count_units(head.rows[index - 1])
    is_over_numbers = index + 1 in head.with_numbers
    return len(names), names_a_price, not is_units, is_over_numbers, -index


@lru_cache(maxsize=2048)
def _kind(cell: str) -> str:
    if cell.isascii() and cell.replace(".", "", 1).removeprefix("-").isdecimal() and len(cell) < 20:
        return "number"
    if is_missing(cell):
        return "missing"
    return "number" if read_number(cell) or looks_like_date(cell) else "text"


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _count_units(row: Row) -> int:
    texts = (
        tidy(cell).lower().strip("()[]").removeprefix("in ") for cell in row[:_COLUMNS_EXAMINED]
    )
    suffixes = (read_suffix("", text) for text in texts if text)
    # Beds, baths and years are as likely to be names.
    return sum(
        bool(s and s.known and s.unit not in ("beds", "baths", "rooms", "years")) for s in suffixes
    )


def _is_numbered_header(row: Row) -> bool:
    """The 0, 1, 2 that pandas writes for columns without names, or a name followed by years."""
    cells = [tidy(cell) for cell in row]
    named = cells[1:] if cells[0] == "" else cells
    if len(cells) > 2 and named == [str(position) for position in range(len(named))]:
        return True
    years = [int(cell) for cell in cells if re.fullmatch(r"(19|20)\d\d", cell)]
    words = sum(_kind(cell) == "text" for cell in cells)
    consecutive = len(years) > 1 and years == list(range(years[0], years[0] + len(years)))
    return consecutive and words > 0 and words + len(years) == len(cells)


def _start_without_numbers(rows: list[Row], has_header: bool | None, needs_numbers: bool) -> Start:
    filled = [index for index, row in enumerate(rows) if _filled(row)]
    if filled and not needs_numbers:
        header = None if has_header is False else filled[0]
        return Start(header, filled[0] + (header is not None), len(rows[filled[0]]))
    if len(filled) == 1 and len(rows[filled[0]]) > 1:
        raise no_rows()
    raise no_table()


def no_rows() -> LinregError:
    return LinregError(
        "no_rows", "There are column names but no data rows. Add one row for each house."
    )


def no_table() -> LinregError:
    return LinregError(
        "no_table",
        "No table of numbers was found. Give one row for each house, in at least two columns, "
        "with one value in each cell.",
    )
