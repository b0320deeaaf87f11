"""The house typed under Predict."""

from collections import defaultdict
from dataclasses import replace
from typing import TypedDict

from ..explaining.analysis import Analysis
from ..explaining.typical import as_listing, typed_point, typical_house
from ..fitting.listings import Listings, typed_columns
from ..reading.cells.columns import read_like
from ..reading.cells.packed import Cells
from ..settings import Mark
from .plain import House


class Input(TypedDict):
    name: str
    typical: str
    levels: list[str] | None
    unit: str
    # The mark by which a typed number is read. None for what is not a number.
    decimal: Mark | None
    remark: str
    # The features that it gives a value to: itself, and any that are computed from it.
    feeds: list[str]


def inputs(model: Analysis) -> list[Input]:
    typical = model.typical
    features = {feature.name: feature for feature in model.design.features}
    feeds = defaultdict(list)
    for computed in model.design.columns:
        for column in computed.inputs or [computed]:
            feeds[column.name].append(computed.name)
    return [
        {
            "name": column.name,
            "typical": typical[column.name],
            "levels": feature.levels if (feature := features.get(column.name)) else None,
            "unit": column.unit,
            "decimal": column.typed_mark,
            "remark": feature.remark if feature else "",
            "feeds": feeds[column.name],
        }
        for column in typed_columns(model.design.columns)
    ]


def house_of(model: Analysis, typed: House) -> Listings:
    """The typed values, and a typical value for each feature that has none."""
    location = model.data.location
    coordinates = (location.east, location.north) if location else ()
    # A coordinate that was typed and then cleared is as good as never given.
    blank = [c.name for c in coordinates if not typed.get(c.name, "").strip()]
    typed = {name: text for name, text in typed.items() if name not in blank}
    texts = {name: typed.get(name, usual) for name, usual in typical_house(model, typed).items()}
    house = as_listing(model, texts)
    given = [read_like(c, Cells.of([typed.get(c.name, "")])) for c in coordinates]
    # A typical coordinate is nobody's address, so only typed ones find nearby sales.
    return replace(house, context=[*house.context, *given], own_points=typed_point(model, typed))
