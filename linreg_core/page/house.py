"""The house typed under Predict."""

from typing import TypedDict

from ..fitting.listings import Listings, listings_from
from ..fitting.model import Model
from ..valuing.valuation import implied_values
from .plain import House


class Input(TypedDict):
    name: str
    typical: str
    levels: list[str] | None
    unit: str
    remark: str


def typical_house(model: Model) -> dict[str, str]:
    """One in which a redundant number agrees with the others."""
    design = model.design
    typical = {feature.name: feature.typical for feature in design.features}
    if model.estimate.factor and model.estimate.factor.dependencies:
        x = design.matrix(listings_from(design, [list(typical.values())]).houses)
        for name, implied in implied_values(model, x).items():
            typical[name] = design.sales[name].typed(round(float(implied[0]), 9) + 0.0)
    return typical


def inputs(model: Model) -> list[Input]:
    typical = typical_house(model)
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
    texts = [typed.get(name, typical) for name, typical in typical_house(model).items()]
    return listings_from(model.design, [texts])
