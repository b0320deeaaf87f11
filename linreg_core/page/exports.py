"""The files that leave the page."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..fitting import report
from ..fitting.script import numpy_script
from .listing import values_for_sale
from .workspace import Workspace

_PLAIN_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?%?", re.IGNORECASE)


def script(work: Workspace) -> str:
    return numpy_script(work.model)


def predictions_csv(work: Workspace) -> str:
    model, listings, valuation = work.model, work.listings, values_for_sale(work)
    kind = "median" if model.design.log_target else "predicted"
    added = [f"{kind} {model.design.target.name}", "95% low", "95% high", "flags"]
    always = [
        n.message
        for n in model.notices
        if n.code in ("not_converged", "diverged", "underdetermined")
    ]
    flags = [" ".join([*always, *(n.message for n in notices)]) for notices in valuation.notices]
    numbers = (each.tolist() for each in (valuation.value, valuation.low, valuation.high))
    rows = zip(*listings.written.values(), *numbers, flags, strict=True)
    return _csv([*listings.written, *added], rows)


def coefficients_csv(work: Workspace) -> str:
    terms = report.terms(work.model)
    return _csv(list(terms[0]), (list(term.values()) for term in terms))


def _csv(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    # The mark at the start tells Excel that the file is UTF-8.
    out = io.StringIO("\ufeff")
    out.seek(1)
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_safe, header))
    writer.writerows(map(_safe, row) for row in rows)
    return out.getvalue()


def _safe(cell: str | float) -> str | float:
    """An apostrophe keeps text that starts like a formula from running in a spreadsheet."""
    if not isinstance(cell, str):
        return cell if math.isfinite(cell) else ""
    # Spreadsheets set to split at semicolons or tabs ignore quotes that do not start a cell.
    cell = re.sub(r"(?<=[;\t\r\n])(?=[ \"]*[=+@-])", "'", cell.strip())
    is_formula = cell.startswith(tuple("=+-@＝＋－＠")) and not _PLAIN_NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell
