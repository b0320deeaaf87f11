"""The Value a list view, and the CSV files that leave the page."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from .. import report
from ..listings import Listings
from ..model import Model
from ..report import Json
from ..valuation import Valuation, prices_are_positive, value_listings
from .data import PAGE

_SHOWN_COLUMNS = 5
_PLAIN_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?%?", re.IGNORECASE)


def value_for_sale(model: Model, listings: Listings) -> Valuation:
    """Where every known price is positive, nobody should be handed one of zero or less."""
    raw = value_listings(model, listings)
    if not prices_are_positive(model):
        return raw
    withheld = np.where(raw.value > 0, 0, np.nan)
    low = np.maximum(raw.low, 0)
    return replace(raw, value=raw.value + withheld, low=low + withheld, high=raw.high + withheld)


def describe_list(listings: Listings, valuation: Valuation, *, page: int) -> Json:
    rows = np.arange(len(listings))[page * PAGE : (page + 1) * PAGE]
    features = [column.name for column in listings.columns]
    # Whatever names a house comes first; then the features, as far as there is room.
    names = [name for name in listings.written if name not in features]
    names = [name for name in names if any(listings.written[name].at(rows))][:2]
    names += [name for name in listings.written if name in features][: _SHOWN_COLUMNS - len(names)]
    names = [name for name in listings.written if name in names] or list(listings.written)[
        :_SHOWN_COLUMNS
    ]
    cells = zip(*(listings.written[name].at(rows) for name in names), strict=True)
    numbers = valuation.value[rows], valuation.low[rows], valuation.high[rows]
    codes = [{notice.code for notice in notices} for notices in valuation.notices]
    # Where no row has a date, that is said once.
    all_undated = bool(codes) and all("undated" in found for found in codes)
    shared = [n for n in valuation.notices[0] if n.code == "undated"] if all_undated else []
    own = [[notice for notice in valuation.notices[row] if notice not in shared] for row in rows]
    shown = Valuation(*numbers, own)
    return {
        "count": len(listings),
        "flagged": sum(bool(found - {"undated"}) for found in codes),
        "withheld": sum("not_positive" in found for found in codes),
        "remarks": [notice.message for notice in shared],
        "columns": names,
        "rows": [
            prediction | {"row": row, "cells": texts}
            for prediction, row, texts in zip(report.predictions(shown), rows, cells, strict=True)
        ],
    }


def predictions_csv(model: Model, listings: Listings, valuation: Valuation) -> str:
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


def coefficients_csv(model: Model) -> str:
    terms = report.terms(model)
    return _csv(list(terms[0]), (list(term.values()) for term in terms))


def _csv(header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> str:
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
