"""The files that leave the page."""

import re
from collections.abc import Iterable
from functools import cache

import numpy as np

from ..fitting import report
from ..fitting.listings import Listings
from ..fitting.model import Model
from ..fitting.script import numpy_script
from ..reading import Column
from ..reading.cells.numbers import scan_numbers
from ..reading.cells.packed import Cells
from ..settings import Mark
from ..valuing.comparing import compared
from ..valuing.valuation import Valuation
from .house import house_of
from .listing import identifiers, value_dates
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
    added: dict[str, Iterable[str | float]] = {
        **_time_adjusted(work),
        f"held-out {work.design.target.name}": held_out.values.tolist(),
        "left out because": reasons,
    }
    rows = zip(*columns, *added.values(), strict=True)
    return to_csv([*table.names, *added], rows, decimal, len(table))


def _time_adjusted(work: Workspace) -> dict[str, list[float]]:
    """Each price, moved by the market's trend to the date of the values."""
    model, design = work.model, work.design
    sold = next((f for f in design.features if f.column.is_sale_date), None)
    if not sold or not model.choice.subject.is_about_homes or model.estimate.diverged:
        return {}
    today = house_of(model, {}).houses[sold.name]
    dates, prices = sold.column.values, design.target.values
    days = np.sort(dates[~np.isnan(dates)])
    days = days[np.diff(days, prepend=-np.inf) > 0]
    parts = np.array_split(days, len(days) // 1000 + 1)
    along = [Column(sold.name, "date", values=each) for each in (*parts, today.values)]
    *trend, now = (work.effects.values_along(sold, each) for each in along)
    steps = now[0] - np.interp(dates, days, np.concatenate(trend))
    adjusted = design.to_target_units(design.on_model_scale(prices) + steps)
    name = f"{design.target.name} as of {sold.column.shown(sold.stored(today, slice(None))[0])}"
    return {"time factor": (adjusted / prices).tolist(), name: adjusted.tolist()}


def values_csv(work: Workspace, decimal: Mark) -> str:
    """Only the identifier and the value, as a competition wants them."""
    listings = work.listings
    name = next(iter(identifiers(listings, work.choice.table)), None)
    ids: Iterable[str | float] = listings.written[name] if name else range(1, len(listings) + 1)
    rows = zip(ids, work.model.predict(listings).tolist(), strict=True)
    # Programs read this one, and some take a byte-order mark for part of the first name.
    header = [name or "row", work.design.target.name]
    return to_csv(header, rows, decimal, len(listings)).removeprefix("\ufeff")


def predictions_csv(work: Workspace, decimal: Mark) -> str:
    return listings_csv(work.model, work.listings, work.valuation, decimal)


def listings_csv(model: Model, listings: Listings, valuation: Valuation, decimal: Mark) -> str:
    always = [
        n.message
        for n in model.notices
        if n.code in ("not_converged", "diverged", "underdetermined")
    ]
    kind = "median" if model.design.log_target else "predicted"
    added: dict[str, Iterable[str | float]] = {
        f"{kind} {model.design.target.name}": valuation.value.tolist(),
        "95% low": valuation.low.tolist(),
        "95% high": valuation.high.tolist(),
        "flags": (
            " ".join([*always, *(n.message for n in own if n.level != "info")])
            for own in valuation.notices
        ),
        "notes": (
            " ".join(n.message for n in own if n.level == "info") for own in valuation.notices
        ),
    }
    if other := compared(model, listings):
        added[f"gap to {other.name}"] = (valuation.value / other.prices - 1).tolist()
    if dated := value_dates(model, listings):
        added["value as of"] = map(cache(dated[0].shown), dated[1].tolist())
    written = (_with_mark(cells, decimal) for cells in listings.written.values())
    rows = zip(*written, *added.values(), strict=True)
    return to_csv([*listings.written, *added], rows, decimal, len(listings))


def _with_mark(cells: Cells, decimal: Mark) -> Iterable[str]:
    """A German spreadsheet would take 2.5 baths for the second of May."""
    other = "," if decimal == "." else "."
    own = scan_numbers(cells).mark if any(other in text for text in cells.joined()) else None
    if own in (None, decimal):
        return cells
    plain = re.compile(rf"\s*-?\d*[{own}]\d+\s*")
    return (text.replace(str(own), decimal) if plain.fullmatch(text) else text for text in cells)


def coefficients_csv(work: Workspace, decimal: Mark) -> str:
    terms = report.terms(work.model)
    return to_csv(list(terms[0]), (list(term.values()) for term in terms), decimal)
