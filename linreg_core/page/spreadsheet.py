"""CSV that a spreadsheet opens as columns of numbers, and whose text it never runs."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..settings import Mark

_PLAIN_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?%?", re.IGNORECASE)


def to_csv(header: Sequence[str], rows: Iterable[Sequence[Any]], decimal: Mark) -> str:
    """Where the decimal mark is a comma, spreadsheets expect semicolons between cells."""
    # The mark at the start tells Excel that the file is UTF-8.
    out = io.StringIO("\ufeff")
    out.seek(1)
    writer = csv.writer(out, delimiter=";" if decimal == "," else ",")
    for row in (header, *rows):
        writer.writerow(as_text(c) if isinstance(c, str) else _number(c, decimal) for c in row)
    return out.getvalue()


def _number(value: float, decimal: Mark) -> str:
    return repr(value).replace(".", decimal) if math.isfinite(value) else ""


def as_text(cell: str) -> str:
    """An apostrophe keeps text that starts like a formula from running in a spreadsheet."""
    # Spreadsheets set to split at another separator ignore quotes that do not start a cell.
    cell = re.sub(r"(?<=[,;\t\r\n])(?=[ \"]*[=+@-])", "'", cell.strip())
    is_formula = cell.startswith(tuple("=+-@＝＋－＠")) and not _PLAIN_NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell
