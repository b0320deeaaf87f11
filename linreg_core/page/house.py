"""The house typed under Predict."""

from collections import defaultdict
from dataclasses import replace
from typing import TypedDict

import numpy as np

from ..arrays import EVERY_ROW, ranked
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings, listings_from, typed_columns
from ..reading import Column, Table, names
from ..reading.cells.columns import read_like, with_made_cells
from ..reading.cells.packed import Cells
from ..settings import Mark
from ..valuing.valuation import implied_values, is_plain_identity
from .location import typed_point, usual_location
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


def typical_house(model: Analysis, typed: House) -> dict[str, str]:
    """One that lies in its typed place, and in which a redundant number agrees with the others."""
    design = model.design
    own = {feature.name: feature.typical for feature in design.features}
    typical = {c.name: own.get(c.name) or _typical(model, c) for c in typed_columns(design.columns)}
    if model.settings.as_of and design.sale_date:
        typical[design.sale_date.name] = model.settings.as_of
    typical |= usual_location(model, typed)
    if model.estimate.factor and model.estimate.factor.dependencies:
        x = design.encode(_as_listing(model, typical).houses, EVERY_ROW)
        for position, implied in implied_values(model, x).items():
            name = design.terms[position].name
            if is_plain_identity(model, position) and name in typical:
                typical[name] = design.sales[name].typed(round(float(implied[0]), 9) + 0.0)
    return typical


def _typical(model: Analysis, column: Column) -> str:
    """Of a column that is only an input to a formula."""
    if not column.is_numeric:
        return column.texts(model.rows[:1])[0]
    values = column.values[model.rows]
    values = values[~np.isnan(values)]
    if names.says(column.name, "time of sale") and (column.role == "date" or values.min() > 1900):
        return column.typed(float(values.max()))
    return column.typed(ranked(values, len(values) // 2))


def _as_listing(model: Analysis, texts: House) -> Listings:
    given = {name: Cells.of([text]) for name, text in texts.items()}
    table = with_made_cells(
        [c for c in model.design.columns if c.inputs], Table.of_cells(given, np.ones(1, np.intp))
    )
    return listings_from(
        model.design, [[table[c.name].texts([0])[0] for c in model.design.columns]]
    )


def inputs(model: Analysis) -> list[Input]:
    typical = typical_house(model, {})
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
    house = _as_listing(model, texts)
    given = [read_like(c, Cells.of([typed.get(c.name, "")])) for c in coordinates]
    # A typical coordinate is nobody's address, so only typed ones find nearby sales.
    return replace(house, context=[*house.context, *given], own_points=typed_point(model, typed))
