"""The files that leave the page."""

from collections.abc import Iterable

import numpy as np

from ..arrays import EVERY_ROW
from ..explaining import report
from ..explaining.market import prices_as_of
from ..explaining.script import numpy_script
from ..explaining.spreadsheet import exported, to_csv
from ..reading.names import column_names
from ..settings import Mark
from ..valuing.export import listings_csv
from ..valuing.own_rows import predicted_unseen
from .house import house_of
from .listing import identifiers
from .observing import TITLES, by_row
from .rows import held_out_values, reasons_of
from .workspace import Workspace


def script(work: Workspace) -> str:
    return numpy_script(work.model)


def sales_csv(work: Workspace, decimal: Mark) -> str:
    table, held_out = work.prepared, held_out_values(work, may_wait=True)
    columns = [exported(column, decimal) for column in table.columns]
    reasons, _ = reasons_of(work, np.arange(len(table)))
    added: dict[str, Iterable[str | float]] = {
        **_time_adjusted(work),
        **_observed(work),
        f"held-out {work.design.target.name}": held_out.values.tolist(),
        "left out because": reasons,
    }
    rows = zip(*columns, *added.values(), strict=True)
    # A column that was kept from a fit has the name of one that is added.
    return to_csv(column_names([*table.names, *added], 0), rows, decimal, len(table))


def _observed(work: Workspace) -> dict[str, list[float]]:
    titles = {**TITLES, "fitted": f"fitted {work.design.target_name}"}
    return {titles[measure]: values.tolist() for measure, values in by_row(work).items()}


def _time_adjusted(work: Workspace) -> dict[str, list[float]]:
    """Each price, moved by the market's trend to the date of the values."""
    model, design, sold = work.model, work.design, work.design.sale_date
    if not sold or not model.choice.subject.is_about_homes or model.estimate.diverged:
        return {}
    today = float(sold.stored(house_of(model, {}).by_name[sold.name], EVERY_ROW)[0])
    adjusted, prices = prices_as_of(model.effects, sold, today), design.target.values
    name = f"{design.target.name} as of {sold.column.shown(today)}"
    return {"time factor": (adjusted / prices).tolist(), name: adjusted.tolist()}


def values_csv(work: Workspace, decimal: Mark) -> str:
    """Only the identifier and the value, as a competition wants them."""
    listings = work.listings
    name = next(iter(identifiers(listings, work.choice.table)), None)
    ids: Iterable[str | float] = listings.written[name] if name else range(1, len(listings) + 1)
    predicted = predicted_unseen(work.model, listings, with_widths=False)
    values = work.design.to_target_units(predicted.values)
    rows = zip(ids, values.tolist(), strict=True)
    # Programs read this one, and some take a byte-order mark for part of the first name.
    header = [name or "row", work.design.target.name]
    return to_csv(header, rows, decimal, len(listings)).removeprefix("\ufeff")


def predictions_csv(work: Workspace, decimal: Mark) -> str:
    return listings_csv(work.model, work.listings, work.valuation, decimal)


def coefficients_csv(work: Workspace, decimal: Mark) -> str:
    terms = report.terms(work.model)
    return to_csv(list(terms[0]), (list(term.values()) for term in terms), decimal)


def table_csv(work: Workspace, header: list[str], rows: list[list[str]], decimal: Mark) -> str:
    """For a table of texts that the page put together."""
    return to_csv(header, rows, decimal)
