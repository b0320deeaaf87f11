"""The rows of a list that can test a model: true sales that pass its rules, at their own dates."""

from dataclasses import replace

import numpy as np

from ..arrays import Flags, median
from ..choosing.choice import Choice
from ..choosing.filters import rulings
from ..fitting.listings import Listings
from ..messages import LinregError
from ..reading import Column, Table
from ..reading.cells.levels import category_column
from ..settings import Settings
from ..validation.held_out import Sold
from .sales import MOST_STATUSES, unsold_by_words

# Against the typical price.
_TOKEN_SHARE = 0.01


def sold_in(listings: Listings, choice: Choice, settings: Settings) -> Sold | None:
    """None if the list has no prices."""
    if not (prices := listings.find(choice.target)):
        return None
    needs_positive = choice.subject.is_about_prices or choice.data.spec.log_target
    reasons: dict[str, Flags] = {
        "cannot be read": listings.unusable,
        f"no {choice.target.name}": ~(prices.values > 0)
        if needs_positive
        else np.isnan(prices.values),
        **_by_rules(listings, choice, settings),
    }
    if choice.subject.is_about_homes and not settings.as_written:
        typical = median(choice.target.values[choice.rows.positions])
        reasons["not sold"] = _unsold(listings)
        reasons["a token price"] = prices.values < _TOKEN_SHARE * typical
    is_sale, left_out = np.ones(len(listings), dtype=bool), {}
    for reason, is_out in reasons.items():
        if count := int(np.count_nonzero(is_out & is_sale)):
            left_out[reason], is_sale = count, is_sale & ~is_out
    dated = _at_own_dates(listings, choice) if settings.as_of else listings
    return Sold(replace(dated, context=[*dated.context, prices]), np.flatnonzero(is_sale), left_out)


def _by_rules(listings: Listings, choice: Choice, settings: Settings) -> dict[str, Flags]:
    """The user's filters, on the columns that the list has."""
    found: dict[str, Flags] = {}
    for name in dict.fromkeys(rule.column for rule in settings.filters):
        known = choice.table[name]
        if not (own := listings.find(known)):
            continue
        column = Column(name, "label", own.cells) if known.role == "label" else own
        rules = Settings(filters=tuple(rule for rule in settings.filters if rule.column == name))
        try:
            found |= {r.reason: r.matches for r in rulings(Table([column], listings.lines), rules)}
        except LinregError:
            # Text in place of numbers, or dates in no clear order, are as good as no column.
            continue
    return found


def _unsold(listings: Listings) -> Flags:
    for name, cells in list(listings.written.items())[:300]:
        if len(set(cells.sample())) <= MOST_STATUSES and (
            found := unsold_by_words(category_column(name, cells))
        ):
            return found[0] | found[1]
    return np.zeros(len(listings), dtype=bool)


def _at_own_dates(listings: Listings, choice: Choice) -> Listings:
    bare = replace(listings, columns=[], context=[])
    own = bare.find(choice.data.sale_date) if choice.data.sale_date else None
    columns = [own if own and c.name == own.name else c for c in listings.columns]
    return replace(listings, columns=columns)
