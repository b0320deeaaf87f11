"""Listings that are the table's own rows. A fit that has seen a price cannot judge it."""

from dataclasses import replace

import numpy as np

from ..arrays import Ints, first_equal
from ..choosing.choice import Choice
from ..choosing.rows import rows_by_the_user
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings
from ..fitting.predicted import Predicted
from ..judging.other_prices import are_asking_prices
from ..settings import Settings
from ..terms.fingerprints import fingerprints

_NOT_RANKED = ("repeat", "not_sold", "other_currency")
# A list is a copy of the table, or of a part, if this share of its rows are in it.
_MOSTLY = 0.5


def ranks_own_rows(choice: Choice, settings: Settings) -> bool:
    wanted = settings.ranks_own_rows
    return choice.subject.is_about_homes and (
        are_asking_prices(choice) if wanted is None else wanted
    )


def rows_to_rank(choice: Choice, settings: Settings) -> Ints:
    is_ranked = rows_by_the_user(choice.filtered, settings).usable.copy()
    is_ranked[choice.table.summary_rows] = False
    for code in _NOT_RANKED:
        is_ranked[choice.rows.set_aside_as(code)] = False
    return np.flatnonzero(is_ranked)


def with_own_rows(choice: Choice, listings: Listings) -> Listings:
    """Rows are the same if they agree in the price and in all that describes the house."""
    prices = listings.find(choice.target) if choice.subject.is_about_homes else None
    if not prices or not len(listings):
        return listings
    table, houses = choice.table, listings.by_name
    # A date, and so an age, may have been moved to the effective date.
    features = [c for c in choice.features if c.name != choice.subject.date and not c.inputs]
    # Of alike rows, one in use comes first.
    order = np.argsort(~choice.rows.usable, kind="stable")
    ours = fingerprints([choice.target, *features], np.arange(len(table)))[order]
    theirs = fingerprints([prices, *(houses[c.name] for c in features)], np.arange(len(listings)))
    firsts = first_equal(np.concatenate([ours, theirs]))[len(table) :]
    is_own = (firsts < len(table)) & ~np.isnan(prices.values)
    if is_own.mean() < _MOSTLY:
        return listings
    return replace(listings, own_rows=np.where(is_own, order[firsts * is_own], -1))


def predicted_unseen(model: Analysis, listings: Listings, with_widths: bool = True) -> Predicted:
    """A row that was fitted gets what the fold without it predicted."""
    predicted = model.predicted(listings, with_widths)
    if listings.own_rows is None or not (folds := model.folds):
        return predicted
    is_held_out = np.isin(listings.own_rows, folds.rows)
    rows = listings.own_rows[is_held_out]
    unseen = folds.predicted.take(np.searchsorted(folds.rows, rows))
    # Zero, unless the value is for another date than that of the sale.
    fitted = model.estimate.problem.y - model.estimate.residuals
    later = predicted.own[is_held_out] - fitted[np.searchsorted(model.rows, rows)]
    for field, held_out in zip(predicted, unseen._replace(own=unseen.own + later), strict=True):
        field[is_held_out] = held_out
    return predicted
