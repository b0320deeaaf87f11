"""The house typed under Predict."""

from dataclasses import replace
from typing import TypedDict

import numpy as np

from ..arrays import EVERY_ROW, median
from ..fitting.listings import Listings, listings_from
from ..fitting.model import Model
from ..reading.cells.columns import read_like
from ..reading.cells.levels import find_level
from ..reading.cells.packed import Cells
from ..valuing.valuation import implied_values, is_plain_identity
from .plain import House


class Input(TypedDict):
    name: str
    typical: str
    levels: list[str] | None
    unit: str
    remark: str


def typical_house(model: Model, typed: House) -> dict[str, str]:
    """One that lies in its typed place, and in which a redundant number agrees with the others."""
    design = model.design
    typical = {feature.name: feature.typical for feature in design.features}
    if model.settings.as_of:
        typical |= {c.name: model.settings.as_of for c in design.columns if c.is_sale_date}
    typical |= _middle_of_place(model, {**typical, **typed})
    if model.estimate.factor and model.estimate.factor.dependencies:
        x = design.encode(listings_from(design, [list(typical.values())]).houses, EVERY_ROW)
        for position, implied in implied_values(model, x).items():
            if is_plain_identity(model, position):
                name = design.terms[position].name
                typical[name] = design.sales[name].typed(round(float(implied[0]), 9) + 0.0)
    return typical


def _middle_of_place(model: Model, house: House) -> dict[str, str]:
    location, places = model.choice.location, [c for c in model.design.columns if c.is_place]
    if not location or not places:
        return {}
    place = max(places, key=lambda column: len(column.levels))
    if not (level := find_level(place, house[place.name])):
        return {}
    rows = model.rows[place.codes[model.rows] == list(place.levels).index(level)]
    rows = rows[~np.isnan(location.east.values[rows] + location.north.values[rows])]
    return {
        column.name: column.typed(median(column.values[rows]))
        for column in (location.east, location.north)
        if column.name in model.design.sales and len(rows)
    }


def inputs(model: Model) -> list[Input]:
    typical = typical_house(model, {})
    return [
        {
            "name": feature.name,
            "typical": typical[feature.name],
            "levels": feature.levels,
            "unit": feature.column.unit,
            "remark": feature.remark,
        }
        for feature in model.design.features
    ]


def house_of(model: Model, typed: House) -> Listings:
    """The typed values, and a typical value for each feature that has none."""
    texts = [typed.get(name, typical) for name, typical in typical_house(model, typed).items()]
    house, location = listings_from(model.design, [texts]), model.choice.location
    if not location:
        return house
    # A typical coordinate is nobody's address, so only typed ones find nearby sales.
    east, north = (
        read_like(c, Cells.of([typed.get(c.name, "")])) for c in (location.east, location.north)
    )
    return replace(house, own_points=location.points(east.values, north.values))
