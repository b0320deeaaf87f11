"""The appraiser's grid for one house: their choice of sales, their weights, and their opinion."""

from collections.abc import Mapping
from typing import TypedDict

import numpy as np

from ..arrays import Floats, Ints
from ..explaining.analysis import Analysis
from ..explaining.market import market_periods, market_words
from ..fitting.listings import Listings
from ..fitting.predicted import Predicted
from ..messages import amount
from ..reading import names
from .adjustments import Adjusting, Adjustment
from .comparables import COUNT, Comparables, SaleFacts
from .dates import effective_dates
from .rates import Period, measure_of
from .same_house import are_of_house

_KM_A_MILE = 1.609344
# A sale weighs one over its gross adjustment plus this, so that none takes all the weight.
_LEAST_GROSS, _MOST_GROSS = 0.05, 1e6


class GridChoices(TypedDict):
    # Rows of the table, by their identities.
    struck: list[str]
    added: list[str]
    # In per cent.
    weights: Mapping[str, float]
    # How many are chosen automatically.
    count: int
    # By feature, as typed. One for time is for the period, unless it names another.
    rates: Mapping[str, str]
    period: Period
    # As typed.
    opinion: str


UNCHANGED: GridChoices = {
    "struck": [],
    "added": [],
    "weights": {},
    "count": COUNT,
    "rates": {},
    "period": "month",
    "opinion": "",
}


class GridSale(SaleFacts):
    id: str
    # Its listing's or its parcel's, with the name of that column, or else its line.
    number: str
    is_added: bool
    # It would be chosen if it were not added.
    is_automatic: bool
    # What a reviewer must know of it.
    marks: list[str]
    adjusted: float
    # As shares of the price.
    net: float
    gross: float
    # Its share in the indicated value, in whole per cent, and what the preparer typed for that.
    weight: int
    own_weight: float | None


class StruckSale(TypedDict):
    id: str
    label: str


class Grid(TypedDict):
    sales: list[GridSale]
    struck: list[StruckSale]
    adjustments: list[Adjustment]
    indicated: float | None
    # The preparer has chosen sales, rates or weights.
    is_changed: bool
    # The model's course of prices for this house.
    market: str
    # Of the distances. Empty where the coordinates' own unit is unknown.
    unit: str


def grid(
    comparables: Comparables,
    house: Listings,
    predicted: Predicted,
    choices: GridChoices,
    address: str,
) -> Grid:
    model = comparables.model
    added, struck = _positions(model, choices["added"]), _positions(model, choices["struck"])
    [ranked] = comparables.ranked(house, predicted)

    def automatic(passed_over: set[int]) -> list[int]:
        return [n for n in ranked.tolist() if n not in passed_over][: max(choices["count"], 0)]

    sales = np.array([*automatic({*added, *struck}), *added], np.intp)
    unit, per_km = _distance_unit(model)
    found: Grid = {
        "sales": [],
        "struck": _struck(model, model.rows[struck]),
        "adjustments": [],
        "indicated": None,
        "is_changed": bool(added or struck),
        "market": market_words(market_periods(model, house), "this house"),
        "unit": unit,
    }
    if not len(sales):
        return found
    rows, same_house = model.rows[sales], np.zeros(len(sales), np.intp)
    steps = comparables.steps(house, predicted, same_house, sales)
    adjustments = Adjusting(model, house, sales, steps, choices["rates"], choices["period"]).rows()
    amounts = np.array([each["amounts"] for each in adjustments]).reshape(-1, len(sales))
    prices = model.design.target.values[rows]
    adjusted, gross = prices + amounts.sum(axis=0), np.abs(amounts).sum(axis=0) / np.abs(prices)
    typed = _typed_weights(model, rows, choices["weights"])
    weights, marks = _weights(gross, typed), _marks(model, house, rows, address)
    ids, numbers = model.table.identities.of(rows.tolist()), _numbers(model, rows)
    facts = comparables.facts(house, same_house, sales)
    for n, (position, sale) in enumerate(zip(sales.tolist(), facts, strict=True)):
        found["sales"].append(
            {
                **sale,
                "distance": (sale["distance"] or 0) * per_km,
                "adjusted": float(adjusted[n]),
                "id": ids[n],
                "number": numbers[n],
                "is_added": position in added,
                "is_automatic": position in automatic({*added, *struck} - {position}),
                "marks": marks[n],
                "net": float(adjusted[n] / prices[n] - 1),
                "gross": float(gross[n]),
                "weight": int(weights[n]),
                "own_weight": float(typed[n]),
            }
        )
    has_own_rate = any(each["rating"] and each["rating"]["is_own"] for each in adjustments)
    found["is_changed"] |= has_own_rate or not np.isnan(typed).all()
    return {**found, "adjustments": adjustments, "indicated": float(weights @ adjusted) / 100}


def _positions(model: Analysis, identities: list[str]) -> list[int]:
    """Among the rows used. A sale that the data no longer has, or leaves out, is passed over."""
    rows = [row for row in model.table.identities.find(identities) if row is not None]
    used = [row for row in dict.fromkeys(rows) if model.choice.rows.usable[row]]
    positions: list[int] = np.searchsorted(model.rows, used).tolist()
    return positions


def _typed_weights(model: Analysis, rows: Ints, weights: Mapping[str, float]) -> Floats:
    by_row = dict(zip(model.table.identities.find(weights), weights.values(), strict=True))
    return np.array([by_row.get(row, np.nan) for row in rows.tolist()], float)


def _weights(gross: Floats, typed: Floats) -> Floats:
    """Whole per cents that add up to 100. The others share what the typed ones leave."""
    # A price of zero has no gross adjustment, and counts as the worst.
    usual = 1 / (np.nan_to_num(gross, nan=_MOST_GROSS, posinf=_MOST_GROSS) + _LEAST_GROSS)
    is_open = np.isnan(typed)
    left = max(100 - float(np.nansum(typed)), 0)
    weights = np.where(is_open, left * usual / (usual[is_open].sum() or 1), typed)
    weights = weights if weights.any() else usual
    exact = np.round(100 * weights / weights.sum(), 9)
    whole = np.floor(exact)
    whole[np.argsort(whole - exact, kind="stable")[: round(100 - whole.sum())]] += 1
    return np.asarray(whole)


def _marks(model: Analysis, house: Listings, rows: Ints, address: str) -> list[list[str]]:
    marks = {"a sale of this house": are_of_house(model, house, rows, address)}
    if sold := model.data.sale_date:
        # A time of day does not make a sale later than its own date.
        [effective], day = effective_dates(model, house), 0.999 / 365.2425
        marks["after the effective date"] = sold.values[rows] > effective + day
    return [[words for words, is_so in marks.items() if is_so[n]] for n in range(len(rows))]


def _numbers(model: Analysis, rows: Ints) -> list[str]:
    table = model.table
    others = (c for c in table.columns if c.role == "label" and c is not table.naming_column)
    column = next((c for c in others if names.says(c.name, "identifier")), None)
    texts = column.texts(rows) if column else [""] * len(rows)
    return [
        f"{column.name} {text[:30]}" if column and text.strip() else f"line {line}"
        for text, line in zip(texts, table.lines[rows].tolist(), strict=True)
    ]


def _struck(model: Analysis, rows: Ints) -> list[StruckSale]:
    table, sold, numbers = model.table, model.data.sale_date, _numbers(model, rows)
    found: list[StruckSale] = []
    for row, number in zip(rows.tolist(), numbers, strict=True):
        name = table.naming_column.texts([row])[0][:60] if table.naming_column else ""
        facts = [name, number, amount(model.design.target.values[row], model.currency, 9)]
        if sold and not np.isnan(sold.values[row]):
            facts.append(sold.shown(sold.values[row]))
        found.append({"id": table.identities.of([row])[0], "label": ", ".join(filter(None, facts))})
    return found


def _distance_unit(model: Analysis) -> tuple[str, float]:
    location, areas = model.data.location, model.choice.subject.floor_areas
    if not location or not location.km_east:
        return "", 1.0
    is_in_feet = any(measure_of(model.table[name], is_size=True) == "sqft" for name in areas[:1])
    return ("miles", 1 / _KM_A_MILE) if is_in_feet else ("km", 1.0)
