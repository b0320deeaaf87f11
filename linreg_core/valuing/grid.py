"""The appraiser's grid for one house: their choice of sales, and their rates beside theta's."""

from collections.abc import Mapping
from typing import TypedDict

import numpy as np

from ..arrays import Floats, Ints
from ..explaining.analysis import Analysis
from ..fitting.effects import Part
from ..fitting.listings import Listings
from ..judging.other_prices import concessions
from ..reading import Column
from ..reading.cells.columns import unit_of
from ..reading.cells.number_cell import read_number
from ..terms import Feature
from .comparables import Comparable, Comparables

_KM_A_MILE = 1.609344
# A sale weighs one over its gross adjustment plus this, so that none takes all the weight.
_LEAST_GROSS = 0.05


class GridChoices(TypedDict):
    # Rows of the table, by their identities.
    struck: list[str]
    added: list[str]
    # How many are chosen automatically.
    count: int
    # By feature, as typed.
    rates: Mapping[str, str]


class GridSale(Comparable):
    id: str
    is_added: bool
    # As shares of the price.
    net: float
    gross: float
    # Its share in the indicated value.
    weight: float


class Adjustment(TypedDict):
    name: str
    # This house's value of the feature, then each sale's, and what it moves each price by.
    own: str
    theirs: list[str]
    amounts: list[float]
    # Money for one more, as the model has it among these sales. None where no rate applies.
    rate: float | None
    takes_rate: bool
    # "theta", the user's "own", or the user's "unread" text, for which theta stands in.
    source: str
    typed: str


class Grid(TypedDict):
    sales: list[GridSale]
    adjustments: list[Adjustment]
    indicated: float | None
    # Of the distances. Empty where the coordinates' own unit is unknown.
    unit: str


def grid(comparables: Comparables, house: Listings, choices: GridChoices) -> Grid:
    model = comparables.model
    added = _positions(model, choices["added"])
    passed_over = [*added, *_positions(model, choices["struck"])]
    [ranked] = comparables.ranked(house)
    automatic = ranked[~np.isin(ranked, passed_over)][: max(choices["count"], 0)]
    sales = np.concatenate([automatic, np.array(added, np.intp)])
    unit, per_km = _distance_unit(model)
    if not len(sales):
        return {"sales": [], "adjustments": [], "indicated": None, "unit": unit}
    rows, same_house = model.rows[sales], np.zeros(len(sales), np.intp)
    adjustments = _adjustments(comparables, house, sales, choices["rates"])
    amounts = np.array([each["amounts"] for each in adjustments]).reshape(-1, len(sales))
    prices = model.design.target.values[rows]
    adjusted, gross = prices + amounts.sum(axis=0), np.abs(amounts).sum(axis=0) / np.abs(prices)
    weights = 1 / (gross + _LEAST_GROSS)
    weights /= weights.sum()
    return {
        "sales": [
            {
                **sale,
                "adjustments": {},
                "distance": (sale["distance"] or 0) * per_km,
                "adjusted": float(adjusted[n]),
                "id": model.table.identities.of([int(rows[n])])[0],
                "is_added": n >= len(automatic),
                "net": float(adjusted[n] / prices[n] - 1),
                "gross": float(gross[n]),
                "weight": float(weights[n]),
            }
            for n, sale in enumerate(comparables.describe(house, same_house, sales))
        ],
        "adjustments": adjustments,
        "indicated": float(weights @ adjusted),
        "unit": unit,
    }


def _positions(model: Analysis, names: list[str]) -> list[int]:
    """Among the rows used. A sale that the data no longer has, or leaves out, is passed over."""
    rows = [row for row in model.table.identities.find(names) if row is not None]
    used = [row for row in dict.fromkeys(rows) if model.choice.rows.usable[row]]
    positions: list[int] = np.searchsorted(model.rows, used).tolist()
    return positions


def _distance_unit(model: Analysis) -> tuple[str, float]:
    location, areas = model.data.location, model.choice.subject.floor_areas
    if not location or not location.km_east:
        return "", 1.0
    is_in_feet = any(unit_of(model.table[name]) == "sqft" for name in areas[:1])
    return ("miles", 1 / _KM_A_MILE) if is_in_feet else ("km", 1.0)


def _adjustments(
    comparables: Comparables, house: Listings, sales: Ints, rates: Mapping[str, str]
) -> list[Adjustment]:
    """Concessions, time, location, and then the house, from its largest adjustment down."""
    model, wholes = comparables.model, comparables.model.effects.wholes
    rows, paid_back = model.rows[sales], concessions(model.choice)
    prices = model.design.target.values[rows]
    steps = comparables.steps(house, np.zeros(len(sales), np.intp), sales)
    found: list[Adjustment] = []
    if paid_back:
        amounts = -np.nan_to_num(paid_back.values[rows])
        steps[:, [whole.name == paid_back.name for whole in wholes]] = 0
        prices = prices + amounts
        found.append(_row(paid_back.name, "", [""] * len(rows), amounts))
    by_theta = comparables.in_money(steps.copy(), prices)
    features = [_feature(model, whole) for whole in wholes]
    gaps = [_gaps(feature, house, rows) for feature in features]
    own = [_by_rate(rates.get(w.name, ""), g, prices) for w, g in zip(wholes, gaps, strict=True)]
    steps[:, [each is not None for each in own]] = 0
    rest = comparables.in_money(steps, prices)
    for n in sorted(range(len(wholes)), key=lambda n: _rank(model, wholes[n], by_theta[:, n])):
        name, feature, gap, typed = wholes[n].name, features[n], gaps[n], own[n]
        texts = _texts(model, wholes[n], house, rows)
        row = _row(name, *texts, rest[:, n] if typed is None else typed)
        if gap is not None and feature and gap.any():
            row["takes_rate"], row["rate"] = True, float(by_theta[:, n] @ gap / (gap @ gap))
        if text := rates.get(name, "").strip():
            row["typed"] = text
            row["takes_rate"], row["source"] = True, "unread" if typed is None else "own"
        if not paid_back or name != paid_back.name:
            found.append(row)
    return [row for row in found if any(row["amounts"]) or row["source"] != "theta"]


def _row(name: str, own: str, theirs: list[str], amounts: Floats) -> Adjustment:
    return {
        "name": name,
        "own": own,
        "theirs": theirs,
        "amounts": amounts.tolist(),
        "rate": None,
        "takes_rate": False,
        "source": "theta",
        "typed": "",
    }


def _feature(model: Analysis, whole: Part) -> Feature | None:
    block = None if whole.is_location else model.design.blocks[whole.blocks[0]]
    return block if isinstance(block, Feature) else None


def _rank(model: Analysis, whole: Part, amounts: Floats) -> tuple[int, float]:
    blocks = [model.design.blocks[n] for n in whole.blocks]
    is_time = (feature := _feature(model, whole)) and feature.is_sale_date
    is_location = whole.is_location or any(block.is_of_location for block in blocks)
    return 0 if is_time else 1 if is_location else 2, -float(np.abs(amounts).sum())


def _gaps(feature: Feature | None, house: Listings, rows: Ints) -> Floats | None:
    """How much more of a number this house has than each sale."""
    if not feature or not feature.column.is_numeric:
        return None
    column = house.houses[feature.name]
    own = feature.stored(column, slice(0, 1)) if np.isnan(column.values[0]) else column.values
    return np.asarray(np.nan_to_num(own[0] - feature.column.values[rows]))


def _by_rate(text: str, gaps: Floats | None, prices: Floats) -> Floats | None:
    """A rate is money for one more, or with a per cent sign a share of the price."""
    if gaps is None or not (cell := read_number(text.strip())):
        return None
    if (rate := cell.value(".")) is None and (rate := cell.value(",")) is None:
        return None
    return np.asarray(prices * rate * gaps if cell.unit == "%" else rate * gaps)


def _texts(model: Analysis, whole: Part, house: Listings, rows: Ints) -> tuple[str, list[str]]:
    """Location is told by its finest place."""
    blocks = [model.design.blocks[n] for n in whole.blocks]
    named = [b for b in blocks if isinstance(b, Feature) and (len(blocks) == 1 or b.is_place)]
    if not (feature := max(named, key=lambda each: len(each.terms), default=None)):
        return "", [""] * len(rows)
    return shown(house.houses[feature.name], np.zeros(1, np.intp))[0], shown(feature.column, rows)


def shown(column: Column, rows: Ints) -> list[str]:
    if column.role == "date":
        return ["latest" if np.isnan(v) else column.shown(v) for v in column.values[rows].tolist()]
    if column.inputs or (column.is_numeric and not column.cells):
        return ["missing" if np.isnan(v) else column.shown(v) for v in column.values[rows].tolist()]
    is_none = column.values[rows] == 0 if column.is_numeric else np.zeros(len(rows), bool)
    pairs = zip(column.texts(rows), is_none.tolist(), strict=True)
    return [text[:40] or ("none" if is_so else "missing") for text, is_so in pairs]
