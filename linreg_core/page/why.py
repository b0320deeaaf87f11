"""The reasons for one value: each feature's part, and the comparable sales."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from ..arrays import Ints
from ..fitting.listings import Listings
from ..fitting.model import Model
from ..reading import Column
from ..valuing.comparables import Comparable
from ..valuing.valuation import Prediction, value_listings
from .house import house_of
from .listing import identifiers, value_date
from .plain import House, Pair
from .workspace import Workspace

_MOST_BARS = 12
_MOST_ADJUSTMENTS = 7


class WhyStep(TypedDict):
    label: str
    before: float
    after: float


class Adjustment(TypedDict):
    name: str
    # This house's value of the feature, then each comparable's, and what it moves each price by.
    own: str
    theirs: list[str]
    amounts: list[float]


class Why(TypedDict):
    average: float
    value: float
    steps: list[WhyStep]
    comparables: list[Comparable]
    adjustments: list[Adjustment]
    has_km: bool
    # On the map: the house, and each comparable.
    place: Pair | None
    places: list[Pair | None]


class Subject(Prediction):
    name: str
    as_of: str | None
    features: list[tuple[str, str]]


def _chosen(work: Workspace, house: House, row: int | None) -> Listings | None:
    if row is None:
        return house_of(work.model, house)
    has_value = row < len(work.listings) and not np.isnan(work.valuation.value[row])
    return work.listings.take(np.array([row])) if has_value else None


def why(work: Workspace, house: House, row: int | None) -> Why | None:
    """For a listed house, or with no row for the typed one."""
    model, chosen = work.model, _chosen(work, house, row)
    if not chosen or not (steps := _steps(work, chosen)):
        return None
    comparables, location = work.comparables.of(chosen)[0], model.choice.location
    rows = np.searchsorted(model.table.lines, [each["line"] for each in comparables])
    own = chosen.points(location) if location else np.full((1, 2), np.nan)
    place, *places = (
        None if np.isnan(x) else (x, y) for x, y in np.vstack([own, model.points[rows]])
    )
    return {
        "average": steps[0]["before"],
        "value": steps[-1]["after"],
        "steps": steps,
        "comparables": [{**each, "adjustments": {}} for each in comparables],
        "adjustments": _adjustments(model, chosen, comparables, rows),
        "has_km": bool(location and location.km_east),
        "place": place,
        "places": places,
    }


def _steps(work: Workspace, house: Listings) -> list[WhyStep]:
    """From the average house to this one, largest first."""
    model, design = work.model, work.design
    average, parts = work.effects.average, work.effects.parts(design.matrix(house.houses))[0]
    predicted = model.predicted(house, with_widths=False)
    if not np.isfinite(predicted.own[0]):
        return []
    parts = work.effects.by_whole(parts[None], predicted.premiums)[0]
    order = np.argsort(-np.abs(parts), kind="stable").tolist()
    named, rest = order[:_MOST_BARS], order[_MOST_BARS:]
    sizes = {_label(work.effects.wholes[n].name, house): parts[n] for n in named}
    if rest:
        sizes[f"{len(rest):,} more"] = parts[rest].sum()
    levels = design.to_target_units(average + np.cumsum([0.0, *sizes.values()]))
    return [
        {"label": label, "before": before, "after": after}
        for label, before, after in zip(sizes, levels[:-1], levels[1:], strict=True)
    ]


def _label(name: str, house: Listings) -> str:
    column = house.houses.get(name)
    return f"{name}: {_texts(column, [0])[0]}" if column else name


def _texts(column: Column, rows: Sequence[int]) -> list[str]:
    if column.role == "date":
        return [
            "latest" if np.isnan(value) else column.shown(value) for value in column.values[rows]
        ]
    return [text[:40] or "missing" for text in column.texts(rows)]


def _adjustments(
    model: Model, house: Listings, comparables: list[Comparable], rows: Ints
) -> list[Adjustment]:
    """The largest by name, and the rest in one."""
    names = dict.fromkeys(name for each in comparables for name in each["adjustments"])
    by_block = {
        name: [each["adjustments"].get(name, 0.0) for each in comparables] for name in names
    }
    ranked = sorted(by_block, key=lambda name: -sum(map(abs, by_block[name])))
    ranked = [name for name in ranked if any(by_block[name])]
    blank = [""] * len(comparables)
    found: list[Adjustment] = []
    for name in ranked[:_MOST_ADJUSTMENTS]:
        column = house.houses.get(name) if name in model.design.sales else None
        own = _texts(column, [0])[0] if column else ""
        theirs = _texts(model.design.sales[name], rows.tolist()) if column else blank
        found.append({"name": name, "own": own, "theirs": theirs, "amounts": by_block[name]})
    if rest := ranked[_MOST_ADJUSTMENTS:]:
        amounts = np.sum([by_block[name] for name in rest], axis=0).tolist()
        found.append(
            {"name": f"{len(rest):,} more", "own": "", "theirs": blank, "amounts": amounts}
        )
    return found


def subject(work: Workspace, house: House, row: int | None) -> Subject | None:
    """The head of a report."""
    if not (chosen := _chosen(work, house, row)):
        return None
    valuation = value_listings(work.model, chosen) if row is None else work.valuation
    order = np.argsort(-work.effects.importance[: len(chosen.columns)], kind="stable").tolist()
    naming = (chosen.written[name].at([0])[0] for name in identifiers(chosen))
    return {
        **valuation.prediction(row or 0),
        "name": ", ".join(filter(None, naming)),
        "as_of": value_date(work.model, chosen),
        "features": [(chosen.columns[n].name, _texts(chosen.columns[n], [0])[0]) for n in order],
    }
