"""The files that leave the page."""

import re
from collections.abc import Iterable

from ..fitting import report
from ..fitting.script import numpy_script
from ..reading.cells.numbers import scan_numbers
from ..reading.cells.packed import Cells
from ..settings import Mark
from .spreadsheet import to_csv
from .workspace import Workspace


def script(work: Workspace) -> str:
    return numpy_script(work.model)


def predictions_csv(work: Workspace, decimal: Mark) -> str:
    model, listings, valuation = work.model, work.listings, work.valuation
    kind = "median" if model.design.log_target else "predicted"
    added = [f"{kind} {model.design.target.name}", "95% low", "95% high", "flags", "notes"]
    always = [
        n.message
        for n in model.notices
        if n.code in ("not_converged", "diverged", "underdetermined")
    ]
    flags = [
        " ".join([*always, *(n.message for n in own if n.level != "info")])
        for own in valuation.notices
    ]
    notes = [" ".join(n.message for n in own if n.level == "info") for own in valuation.notices]
    numbers = (each.tolist() for each in (valuation.value, valuation.low, valuation.high))
    written = (_with_mark(cells, decimal) for cells in listings.written.values())
    rows = zip(*written, *numbers, flags, notes, strict=True)
    return to_csv([*listings.written, *added], rows, decimal)


def _with_mark(cells: Cells, decimal: Mark) -> Iterable[str]:
    """A German spreadsheet would take 2.5 baths for the second of May."""
    own = scan_numbers(cells).mark
    if own in (None, decimal):
        return cells
    plain = re.compile(rf"\s*-?\d*[{own}]\d+\s*")
    return (text.replace(str(own), decimal) if plain.fullmatch(text) else text for text in cells)


def coefficients_csv(work: Workspace, decimal: Mark) -> str:
    terms = report.terms(work.model)
    return to_csv(list(terms[0]), (list(term.values()) for term in terms), decimal)
