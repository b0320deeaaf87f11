"""The reasons for one value: each feature's part, the grid of sales, and the conclusion."""

from collections.abc import Mapping
from typing import Literal, TypedDict

import numpy as np

from ..fitting.listings import Listings
from ..fitting.predicted import Predicted
from ..messages import figure, quoted
from ..reading import names
from ..reading.cells.columns import read_like
from ..reading.cells.packed import Cells
from ..valuing.adjustments import shown_of_house
from ..valuing.dates import effective_date_words
from ..valuing.grid import UNCHANGED, Grid, GridChoices, grid
from ..valuing.own_rows import predicted_unseen
from ..valuing.valuation import Prediction, value_listings
from .house import house_of
from .listing import by_importance, identifiers
from .picture import row_labels
from .plain import House, Pair
from .workspace import Workspace

TYPED_HOUSE = "typed"
_MOST_BARS, _MOST_FOUND = 12, 8


class WhyStep(TypedDict):
    label: str
    before: float
    after: float


class Conclusion(TypedDict):
    """The one value that a report leads with."""

    # The preparer's opinion, or else the grid if they have changed it.
    basis: Literal["opinion", "grid", "model"]
    value: float
    # Why a typed opinion, or the grid, is not taken.
    fault: str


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
    conclusion: Conclusion
    # On the map: the house, and each sale of the grid.
    place: Pair | None
    places: list[Pair | None]


class Subject(Prediction):
    name: str
    effective_date: str
    features: list[tuple[str, str]]


class FoundSale(TypedDict):
    id: str
    label: str


def chosen_house(work: Workspace, house: House, row: int | None) -> Listings | None:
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
    work: Workspace,
    house: House,
    row: int | None,
    grids: Mapping[str, GridChoices],
    address: str = "",
) -> Why | None:
    """For a listed house, or with no row for the typed one, whose `address` the user may give."""
    model, chosen = work.model, chosen_house(work, house, row)
    if not chosen:
        return None
    predicted = predicted_unseen(model, chosen, with_widths=False)
    if not np.isfinite(value := float(work.design.to_target_units(predicted.values)[0])):
        return None
    key, own = TYPED_HOUSE if row is None else house_key(work, row), None
    choices = grids.get(key, UNCHANGED)
    if model.choice.subject.is_about_homes:
        own = grid(work.comparables, chosen, predicted, choices, address)
    rows = np.searchsorted(model.table.lines, [s["line"] for s in own["sales"]] if own else [])
    points = np.vstack([chosen.points(model.data.location), model.points[rows]])
    place, *places = (None if np.isnan(x) else (x, y) for x, y in points)
    return {
        "key": key,
        "name": _name(work, row),
        "typical": model.effects.typical_in_target_units,
        "value": value,
        "steps": _steps(work, chosen, predicted),
        "grid": own,
        "conclusion": _conclusion(work, value, own, choices["opinion"]),
        "place": place,
        "places": places,
    }


def typed_price(work: Workspace, text: str) -> float:
    """NaN unless it is one."""
    [price] = read_like(work.design.target, Cells.of([text])).values
    return float(price) if price > 0 else np.nan


def _conclusion(work: Workspace, value: float, own: Grid | None, opinion: str) -> Conclusion:
    if own and (stated := typed_price(work, opinion)) > 0:
        return {"basis": "opinion", "value": stated, "fault": ""}
    fault = f"{quoted(opinion)} is not a price." if opinion.strip() else ""
    if own and own["is_changed"] and own["indicated"] is not None:
        if own["indicated"] > 0:
            return {"basis": "grid", "value": own["indicated"], "fault": fault}
        fault = "The grid gives zero or less, so the model's value stands. Check your rates."
    return {"basis": "model", "value": value, "fault": fault}


def _steps(work: Workspace, house: Listings, predicted: Predicted) -> list[WhyStep]:
    """From the typical house to this one, largest first."""
    design, effects = work.design, work.model.effects
    x = design.matrix(house.by_name)
    [parts] = effects.by_group(effects.between(effects.typical[None], x), predicted.premiums)
    order = [n for n in np.argsort(-np.abs(parts), kind="stable").tolist() if parts[n]]
    named, rest = order[:_MOST_BARS], order[_MOST_BARS:]
    sizes = {_label(effects.groups[n].name, house): parts[n] for n in named}
    if rest:
        sizes[f"{figure(len(rest))} more"] = parts[rest].sum()
    if house.own_rows is not None and house.own_rows[0] in design.rows:
        sizes["fitting without it"] = predicted.values[0] - effects.typical_value - parts.sum()
    levels = design.to_target_units(effects.typical_value + np.cumsum([0.0, *sizes.values()]))
    return [
        {"label": label, "before": before, "after": after}
        for label, before, after in zip(sizes, levels[:-1], levels[1:], strict=True)
    ]


def _label(name: str, house: Listings) -> str:
    column = next((each for each in house.columns if each.name == name), None)
    return f"{name}: {shown_of_house(column)}" if column else name


def find_sales(work: Workspace, text: str) -> list[FoundSale]:
    """Among the rows in use: by line, or by any part of an address or an identifier."""
    table, text = work.choice.table, " ".join(text.lower().split())
    is_on_line = table.lines == (int(text) if text.isdecimal() and len(text) < 9 else 0)
    is_found = np.zeros(len(table), dtype=bool)
    for column in table.columns if text else ():
        is_naming = column.role == "label" or names.says(column.name, "address", "identifier")
        is_found |= column.cells.holding(text) if is_naming and column.cells else False
    usable = work.choice.rows.usable
    by_line, by_name = np.flatnonzero(is_on_line & usable), np.flatnonzero(is_found & usable)
    rows = np.append(by_line, by_name[~is_on_line[by_name]])[:_MOST_FOUND]
    ids, labels = table.identities.of(rows.tolist()), row_labels(table, work.design.target, rows)
    return [{"id": name, "label": label} for name, label in zip(ids, labels, strict=True)]


def prediction_of(work: Workspace, chosen: Listings, row: int | None) -> Prediction:
    valuation = value_listings(work.model, chosen) if row is None else work.valuation
    return valuation.prediction(row or 0)


def subject(work: Workspace, house: House, row: int | None) -> Subject | None:
    """The head of a report."""
    if not (chosen := chosen_house(work, house, row)):
        return None
    location, unsaid = work.choice.data.location, [work.choice.subject.date]
    if location and np.isnan(chosen.points(location)[0, 0]):
        unsaid += location.names
    columns = by_importance(work.model, chosen)
    return {
        **prediction_of(work, chosen, row),
        "name": _name(work, row),
        "effective_date": effective_date_words(work.model, chosen),
        "features": [(c.name, shown_of_house(c)) for c in columns if c.name not in unsaid],
    }
