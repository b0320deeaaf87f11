"""Where the table starts among the first records, and which of them names the columns."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ...messages import LinregError
from ..cells.dates import looks_like_date
from ..cells.number_cell import read_number
from ..cells.units import is_missing, read_suffix
from ..names import price_likeness, tidy

Row = list[str]
_COLUMNS_EXAMINED = 60


@dataclass(frozen=True)
class Start:
    header: int | None
    first_row: int
    width: int


def find_start(rows: list[Row], has_header: bool | None, needs_numbers: bool) -> Start:
    kinds = [[_kind(cell) for cell in row[:_COLUMNS_EXAMINED]] for row in rows]
    numeric_rows = [index for index, row in enumerate(kinds) if "number" in row]
    if not numeric_rows:
        return _start_without_numbers(rows, has_header, needs_numbers)
    widths = Counter(len(rows[index]) for index in reversed(numeric_rows))
    width = widths.most_common(1)[0][0]
    body = [kinds[index] for index in numeric_rows if len(rows[index]) == width][-40:]
    numeric = [
        position
        for position, column in enumerate(zip(*body, strict=True))
        if column.count("number") >= max(1, column.count("text"))
    ]

    def count(index: int, kind: str) -> int:
        return sum(kinds[index][p] == kind for p in numeric if p < len(kinds[index]))

    def is_data(index: int) -> bool:
        filled = sum(kind != "missing" for kind in kinds[index])
        roomy = len(rows[index]) * 2 > width and filled >= min(2, width)
        return roomy and count(index, "number") > count(index, "text")

    first_alone = next(filter(is_data, numeric_rows), None)
    data = numeric_rows if first_alone is None else filter(is_data, numeric_rows)
    earliest = numeric_rows[0] if first_alone is None else first_alone
    # A lone "Rows, 14" among the titles is not yet the table.
    first = next((i for i, following in pairwise(data) if following == i + 1), earliest)
    top = next(i for i in numeric_rows if len(rows[i]) == width or i == earliest)
    if has_header is False:
        return Start(None, top, width)
    fills = sorted(map(_filled, rows[first : first + 5]))
    usual_fill = fills[(len(fills) - 1) // 2]
    candidates = [
        index
        for index in range(first)
        if count(index, "text") > count(index, "number")
        and _filled(rows[index]) * 2 > min(width, usual_fill)
        and len(rows[index]) >= min(2, width)
    ]

    def rank(index: int) -> tuple[int, ...]:
        names = {tidy(cell) for cell in rows[index][:_COLUMNS_EXAMINED] if not is_missing(cell)}
        is_units = index - 1 in candidates and _count_units(rows[index]) > _count_units(
            rows[index - 1]
        )
        # Among equals, the first that has numbers right under it; titles lie further up.
        return (
            len(names),
            any(map(price_likeness, names)),
            not is_units,
            index + 1 in numeric_rows,
            -index,
        )

    if candidates:
        header = max(candidates, key=rank)
        has_units = header + 1 in candidates and _count_units(rows[header + 1]) > 0
        return Start(header, header + 1 + has_units, width)
    if has_header or _is_numbered_header(rows[top]):
        return Start(top, top + 1, width)
    return Start(None, top, width)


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
