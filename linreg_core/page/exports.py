"""The files that leave the page."""

import re
from collections.abc import Iterable

import numpy as np

from ..fitting import report
from ..fitting.script import numpy_script
from ..reading.cells.numbers import scan_numbers
from ..reading.cells.packed import Cells
from ..settings import Mark
from .listing import identifiers
from .rows import held_out_values, reasons_of
from .spreadsheet import to_csv
from .workspace import Workspace


def script(work: Workspace) -> str:
    return numpy_script(work.model)


def sales_csv(work: Workspace, decimal: Mark) -> str:
    table, held_out = work.table, held_out_values(work, may_wait=True)
    columns: list[Iterable[str | float]] = [
        _with_mark(column.cells, decimal) if column.cells else column.values.tolist()
        for column in table.columns
    ]
    reasons, _ = reasons_of(work, np.arange(len(table)))
    rows = zip(*columns, held_out.values.tolist(), reasons, strict=True)
    added = [f"held-out {work.design.target.name}", "left out because"]
    return to_csv([*table.names, *added], rows, decimal)


def values_csv(work: Workspace, decimal: Mark) -> str:
    """Only the identifier and the value, as a competition wants them."""
    listings = work.listings
    name = next(iter(identifiers(listings)), None)
    ids: Iterable[str | float] = listings.written[name] if name else range(1, len(listings) + 1)
    rows = zip(ids, work.model.predict(listings).tolist(), strict=True)
    # Programs read this one, and some take a byte-order mark for part of the first name.
    return to_csv([name or "row", work.design.target.name], rows, decimal).removeprefix("\ufeff")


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
