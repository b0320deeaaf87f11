"""The one typical house: Predict starts with it, and every effect is measured from it."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import EVERY_ROW, Floats, Ints, median, ranked
from ..fitting.listings import Listings, listings_from, typed_columns
from ..fitting.local_levels import levels_at
from ..fitting.model import Model
from ..reading import Column, Table, names
from ..reading.cells.columns import read_like, with_made_cells
from ..reading.cells.levels import find_level
from ..reading.cells.packed import Cells
from ..terms import Design

if TYPE_CHECKING:
    from .analysis import Analysis

# A house's values as they would be typed, by column.
Typed = Mapping[str, str]
_BARE_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?", re.ASCII)
# Each view asks for the same house again, and reading it has a cost for every column.
_LATEST: WeakKeyDictionary[Design, tuple[Typed, Listings]] = WeakKeyDictionary()


def typical_terms(model: Model, house: Typed) -> Floats:
    """A term that the house leaves undefined takes its mean."""
    [terms] = model.design.matrix(as_listing(model, house).by_name)
    return np.where(np.isfinite(terms), terms, model.estimate.problem.means)


def typical_house(model: "Analysis", typed: Typed) -> dict[str, str]:
    """One that lies in its typed place, and in which a redundant number agrees with the others."""
    design = model.design
    own = {feature.name: feature.typical for feature in design.features}
    typical = {c.name: own.get(c.name) or _typical(model, c) for c in typed_columns(design.columns)}
    if model.options.as_of and design.sale_date:
        typical[design.sale_date.name] = model.options.as_of
    typical |= _usual_location(model, typed)
    if model.identities:
        x = design.encode(as_listing(model, typical).by_name, EVERY_ROW)
        for identity in model.identities:
            name = design.terms[identity.position].name
            if identity.is_plain and name in typical:
                implied = float(identity.implied(x)[0])
                typical[name] = design.training[name].typed(round(implied, 9) + 0.0)
    return typical


def _typical(model: Model, column: Column) -> str:
    """Of a column that is only an input to a formula."""
    if not column.is_numeric:
        return column.texts(model.rows[:1])[0]
    values = column.values[model.rows]
    values = values[~np.isnan(values)]
    if names.says(column.name, "time of sale") and (column.role == "date" or values.min() > 1900):
        return column.typed(float(values.max()))
    return column.typed(ranked(values, len(values) // 2))


def as_listing(model: Model, texts: Typed) -> Listings:
    latest = _LATEST.get(model.design)
    if not latest or latest[0] != texts:
        latest = _LATEST[model.design] = dict(texts), _read(model, texts)
    return latest[1]


def _read(model: Model, texts: Typed) -> Listings:
    columns, texts = model.design.columns, dict(texts)
    if computed := [column for column in columns if column.inputs]:
        given = {name: Cells.of([text]) for name, text in texts.items()}
        table = with_made_cells(computed, Table.of_cells(given, np.ones(1, np.intp)))
        texts |= {column.name: table[column.name].texts([0])[0] for column in computed}
    return listings_from(model.design, [[_as_given(c, texts[c.name].strip()) for c in columns]])


def _as_given(column: Column, text: str) -> float | str:
    """A bare number is spared the reader, which would take longer than a wide model's fit."""
    is_bare = column.typed_mark == "." and not column.unit and _BARE_NUMBER.fullmatch(text)
    return float(text) if is_bare else text


def typed_point(model: Model, typed: Typed) -> Floats:
    """One row, which is NaN unless both coordinates are given."""
    if not (location := model.data.location):
        return np.full((1, 2), np.nan)
    east, north = (
        read_like(c, Cells.of([typed.get(c.name, "")])) for c in (location.east, location.north)
    )
    return location.points(east.values, north.values)


def _usual_location(model: "Analysis", typed: Typed) -> dict[str, str]:
    """The categories and coordinates that go with the location that was typed."""
    places = model.design.places
    location, rows = model.data.location, model.rows
    point = typed_point(model, typed)[0]
    if not np.isnan(point[0]):
        return levels_at(model, model.local_categories, point)
    # The typed places narrow the sales down first, and then the commonest of each other one.
    found = {}
    for place in sorted(places, key=lambda place: (place.name not in typed, -len(place.levels))):
        found[place.name] = _commonest(place, rows)
        if level := find_level(place, typed.get(place.name, found[place.name])):
            inside = rows[place.codes[rows] == list(place.levels).index(level)]
            rows = inside if len(inside) else rows
    if location and len(rows := rows[~np.isnan(model.points[rows, 0])]):
        found |= {c.name: c.typed(median(c.values[rows])) for c in (location.east, location.north)}
    return {name: text for name, text in found.items() if name in model.design.training}


def _commonest(place: Column, rows: Ints) -> str:
    return place.levels[int(np.bincount(place.codes[rows]).argmax())]
