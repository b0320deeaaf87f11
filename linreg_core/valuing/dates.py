"""The date that a value is for."""

import numpy as np

from ..arrays import EVERY_ROW, Floats
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings
from ..reading import Column
from ..reading.cells.columns import read_like
from ..reading.cells.packed import Cells


def effective_dates(model: Analysis, listings: Listings) -> Floats:
    """Each house's own, or the one that was set for all, or that of the latest sale, or NaN."""
    if not (sold := model.data.sale_date):
        return np.full(len(listings), np.nan)
    [stated] = read_like(sold, Cells.of([model.options.as_of or ""])).values
    usual = model.data.latest_sale if np.isnan(stated) else float(stated)
    own = listings.by_name.get(sold.name)
    return np.nan_to_num(own.values, nan=usual) if own else np.full(len(listings), usual)


def effective_date_words(model: Analysis, listings: Listings) -> str:
    sold, dates = model.data.sale_date, effective_dates(model, listings)
    if not sold or not len(dates):
        date = model.options.as_of or "none is stated"
    elif np.ptp(dates) > 0:
        date = "each row's own date of sale"
    elif dates[0] == model.data.latest_sale and not model.options.as_of:
        date = f"{sold.shown(dates[0])}, that of the latest sale"
    else:
        date = sold.shown(dates[0])
    return f"Effective date: {date}."


def value_dates(model: Analysis, listings: Listings) -> tuple[Column, Floats] | None:
    """The date that the model takes, since a curve stops at the latest sale. None without time."""
    if not (sold := model.design.sale_date):
        return None
    return sold.column, sold.stored(listings.by_name[sold.name], EVERY_ROW)
