"""The reasons for one value: each feature's part, the grid of sales, and a price beside it."""

from collections.abc import Mapping
from typing import TypedDict

import numpy as np

from ..fitting.listings import Listings
from ..messages import amount, figure, quoted
from ..reading import names
from ..reading.cells.columns import read_like
from ..reading.cells.packed import Cells
from ..valuing.comparables import COUNT
from ..valuing.comparing import assessment_words, gap_words
from ..valuing.grid import Grid, GridChoices, grid, shown
from ..valuing.valuation import Prediction, value_listings
from .house import house_of
from .listing import compared_in, identifiers, value_date
from .picture import sale_labels
from .plain import House, Pair
from .workspace import Workspace

TYPED_HOUSE = "typed"
_MOST_BARS, _MOST_FOUND = 12, 8
_FIRST_ROW = np.zeros(1, np.intp)


class WhyStep(TypedDict):
    label: str
    before: float
    after: float


class Why(TypedDict):
    # The choices about a house are stored under this.
    key: str
    name: str
    # The typical house's value. The steps lead from it, and it has none itself.
    typical: float
    value: float
    steps: list[WhyStep]
    # None unless the rows are homes.
    grid: Grid | None
    # On the map: the house, and each sale of the grid.
    place: Pair | None
    places: list[Pair | None]


class Subject(Prediction):
    key: str
    name: str
    as_of: str | None
    features: list[tuple[str, str]]


class FoundSale(TypedDict):
    id: str
    label: str


def _chosen(work: Workspace, house: House, row: int | None) -> Listings | None:
    if row is None:
        return house_of(work.model, house)
    has_value = row < len(work.listings) and not np.isnan(work.valuation.value[row])
    return work.listings.take(np.array([row])) if has_value else None


def house_key(work: Workspace, row: int) -> str:
    """The digest of its cells before any edit, so that it keeps its grid and its notes."""
    identities = work.edited(work.list_slot).identities
    [own] = identities.at_lines([int(work.listings.lines[row])])
    return identities.digests([own or 0])[0]


def _name(work: Workspace, row: int | None) -> str:
    if row is None:
        return ""
    naming = work.of_list("naming", lambda: identifiers(work.listings, work.choice.table))
    return ", ".join(filter(None, (work.listings.written[name].at([row])[0] for name in naming)))


def why(
    work: Workspace, house: House, row: int | None, grids: Mapping[str, GridChoices]
) -> Why | None:
    """For a listed house, or with no row for the typed one."""
    model, chosen = work.model, _chosen(work, house, row)
    if not chosen or not np.isfinite(value := float(model.predict(chosen)[0])):
        return None
    key = TYPED_HOUSE if row is None else house_key(work, row)
    choices = grids.get(key, {"struck": [], "added": [], "count": COUNT, "rates": {}})
    own = grid(work.comparables, chosen, choices) if model.choice.subject.is_about_homes else None
    points = np.full((1, 2), np.nan)
    if location := model.data.location:
        rows = np.searchsorted(model.table.lines, [s["line"] for s in own["sales"]] if own else [])
        points = np.vstack([chosen.points(location), location.of_sales[rows]])
    place, *places = (None if np.isnan(x) else (x, y) for x, y in points)
    return {
        "key": key,
        "name": _name(work, row),
        "typical": work.effects.typical_in_target_units,
        "value": value,
        "steps": _steps(work, chosen),
        "grid": own,
        "place": place,
        "places": places,
    }


def _steps(work: Workspace, house: Listings) -> list[WhyStep]:
    """From the typical house to this one, largest first."""
    model, design, effects = work.model, work.design, work.effects
    predicted = model.predicted(house, with_widths=False)
    [parts] = effects.by_whole(effects.parts(design.matrix(house.houses)), predicted.premiums)
    order = [n for n in np.argsort(-np.abs(parts), kind="stable").tolist() if parts[n]]
    named, rest = order[:_MOST_BARS], order[_MOST_BARS:]
    sizes = {_label(effects.wholes[n].name, house): parts[n] for n in named}
    if rest:
        sizes[f"{figure(len(rest))} more"] = parts[rest].sum()
    levels = design.to_target_units(effects.typical_value + np.cumsum([0.0, *sizes.values()]))
    return [
        {"label": label, "before": before, "after": after}
        for label, before, after in zip(sizes, levels[:-1], levels[1:], strict=True)
    ]


def _label(name: str, house: Listings) -> str:
    column = next((each for each in house.columns if each.name == name), None)
    return f"{name}: {shown(column, _FIRST_ROW)[0]}" if column else name


def find_sales(work: Workspace, text: str) -> list[FoundSale]:
    """Among the rows in use: by line, or by any part of an address or an identifier."""
    table, text = work.choice.table, " ".join(text.lower().split())
    is_on_line = table.lines == (int(text) if text.isdecimal() and len(text) < 9 else 0)
    is_found = np.zeros(len(table), dtype=bool)
    for column in table.columns if text else ():
        is_naming = column.role == "label" or names.says(column.name, "address", "identifier")
        is_found |= column.cells.holding(text) if is_naming and column.cells else False
    usable = work.choice.rows.usable
    rows = np.concatenate(
        [np.flatnonzero(f & usable) for f in (is_on_line, is_found & ~is_on_line)]
    )
    rows = rows[:_MOST_FOUND]
    found = zip(
        table.identities.of(rows.tolist()),
        sale_labels(table, work.design.target, rows),
        strict=True,
    )
    return [{"id": name, "label": label} for name, label in found]


def _prediction(work: Workspace, chosen: Listings, row: int | None) -> Prediction:
    return (value_listings(work.model, chosen) if row is None else work.valuation).prediction(
        row or 0
    )


def verdict(work: Workspace, house: House, row: int | None, typed_price: str) -> list[str]:
    """How an asking price or an assessment stands to the value: a typed one, or the list's."""
    model, chosen = work.model, _chosen(work, house, row)
    other = compared_in(work) if chosen and row is not None else None
    if not chosen or not (other or typed_price.strip()):
        return []
    prediction = _prediction(work, chosen, row)
    if other:
        price, is_asked = float(other.prices[row]), not names.says(other.name, "assessment")
        is_asked &= (
            names.says(other.name, "asking") or work.choice.rows.set_aside_as("for_sale").size > 0
        )
    else:
        price, is_asked = (
            float(read_like(work.design.target, Cells.of([typed_price])).values[0]),
            False,
        )
        if not price > 0:
            return [f"{quoted(typed_price)} is not a price."]
    held_out = work.held_out
    miss = held_out.errors().median_share if held_out else None
    if not (words := gap_words(price, prediction, miss, is_asked, model.options.confidence)):
        return []
    shown_price = amount(price, model.currency, 9)
    start = (
        f"At {shown_price}, it"
        if is_asked
        else f"{other.name}, {shown_price},"
        if other
        else shown_price
    )
    sentences = [
        f"{start} {words}.",
        "" if is_asked else assessment_words(model, prediction["value"] or 0),
    ]
    return list(filter(None, sentences))


def subject(work: Workspace, house: House, row: int | None) -> Subject | None:
    """The head of a report."""
    if not (chosen := _chosen(work, house, row)):
        return None
    order = np.argsort(-work.effects.importance[: len(chosen.columns)], kind="stable").tolist()
    location = work.choice.data.location
    is_unplaced = location is not None and bool(np.isnan(chosen.points(location)[0, 0]))
    return {
        **_prediction(work, chosen, row),
        "key": TYPED_HOUSE if row is None else house_key(work, row),
        "name": _name(work, row),
        "as_of": value_date(work.model, chosen),
        "features": [
            (column.name, shown(column, _FIRST_ROW)[0])
            for column in (chosen.columns[n] for n in order)
            if not (location and is_unplaced and column.name in location.names)
        ],
    }
