"""The Value a list view."""

from typing import TypedDict

import numpy as np

from ..fitting.listings import Listings
from ..fitting.model import Model
from ..messages import Notice
from ..reading import names
from ..reading.cells.number_cell import read_number
from ..valuing.listings import asking_prices
from ..valuing.valuation import Prediction
from .workspace import Workspace

_SHOWN_FEATURES = 2


class ValuedRow(Prediction):
    row: int
    identifiers: list[str]
    features: list[str]
    asking: float | None


class ValuedList(TypedDict):
    count: int
    flagged: int
    # What holds for every row.
    remarks: list[Notice]
    as_of: str | None
    # The names of the columns.
    identifiers: list[str]
    features: list[str]
    asking: str | None
    sheets: list[str]
    sheet: str | None
    rows: list[ValuedRow]


def valued_list(work: Workspace, start: int, count: int) -> ValuedList:
    listings, valuation = work.listings, work.valuation
    rows = np.arange(len(listings))[start : start + count]
    leading = np.argsort(-work.effects.importance[: len(listings.columns)], kind="stable")
    # A coordinate tells a reader nothing about a house.
    telling = [
        n for n in leading if not names.says(listings.columns[n].name, "latitude", "longitude")
    ]
    features = [listings.columns[n] for n in sorted(telling[:_SHOWN_FEATURES])]
    naming, asking = identifiers(listings), asking_prices(listings, work.design.target)
    named = [listings.written[name].at(rows) for name in naming]
    described = [column.texts(rows) for column in features]
    first = valuation.notices[0] if len(listings) > 1 else []
    shared = [n for n in first if all(n in own for own in valuation.notices)]
    shared += [n for n in valuation.notices[0] if n.code == "undated"] if len(listings) == 1 else []
    return {
        "count": len(listings),
        "flagged": sum(any(n.level != "info" for n in own) for own in valuation.notices),
        "remarks": shared,
        "as_of": value_date(work.model, listings),
        "identifiers": naming,
        "features": [column.name for column in features],
        "asking": asking[0] if asking else None,
        "sheets": list(listings.origin.sheets),
        "sheet": listings.origin.sheet,
        "rows": [
            {
                **valuation.prediction(row),
                "notices": [notice for notice in valuation.notices[row] if notice not in shared],
                "row": row,
                "identifiers": [texts[position][:80] for texts in named],
                "features": [texts[position][:40] for texts in described],
                "asking": float(asking[1][row]) if asking else None,
            }
            for position, row in enumerate(rows.tolist())
        ],
    }


def identifiers(listings: Listings) -> list[str]:
    """Up to two columns that name the houses."""
    features = {names.match_key(column.name) for column in listings.columns}

    def rank(name: str) -> int:
        sample = listings.written[name].sample(20)
        if names.match_key(name) in features or names.is_money(name) or not sample:
            return 0
        if names.says(name, "address", "identifier", "row number"):
            return 2
        is_text = not all(map(read_number, sample))
        return 1 if is_text and len(set(sample)) > 0.8 * len(sample) else 0

    ranks = {name: rank(name) for name in list(listings.written)[:100]}
    return sorted((name for name in ranks if ranks[name]), key=lambda name: -ranks[name])[:2]


def value_date(model: Model, listings: Listings) -> str | None:
    """The date that every value is for. None if they differ, or the model knows no time."""
    for feature in model.design.features:
        if feature.column.is_sale_date and len(listings):
            dates = feature.stored(listings.houses[feature.name], slice(None))
            return feature.column.shown(float(dates[0])) if np.ptp(dates) == 0 else None
    return None
