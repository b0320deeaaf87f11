"""The Value a list view."""

from dataclasses import replace
from typing import TypedDict

import numpy as np

from ..fitting.listings import Listings
from ..terms import Block
from ..valuing.valuation import (
    Prediction,
    Valuation,
    prices_are_positive,
    value_listings,
)
from .house import house_of
from .plain import PAGE, House
from .workspace import Workspace

_SHOWN_COLUMNS = 5
_MOST_BARS = 12


class ValuedRow(Prediction):
    row: int
    cells: list[str]


class ValuedList(TypedDict):
    count: int
    flagged: int
    withheld: int
    remarks: list[str]
    columns: list[str]
    rows: list[ValuedRow]


class WhyStep(TypedDict):
    label: str
    before: float
    after: float


class Why(TypedDict):
    average: float
    value: float
    steps: list[WhyStep]


def values_for_sale(work: Workspace) -> Valuation:
    """Where every known price is positive, nobody should be handed one of zero or less."""
    raw = work.cached("fit", "values", lambda: value_listings(work.model, work.listings))
    if not prices_are_positive(work.model):
        return raw
    withheld = np.where(raw.value > 0, 0, np.nan)
    low = np.maximum(raw.low, 0)
    return replace(raw, value=raw.value + withheld, low=low + withheld, high=raw.high + withheld)


def valued_list(work: Workspace, page: int) -> ValuedList:
    listings, valuation = work.listings, values_for_sale(work)
    rows = np.arange(len(listings))[page * PAGE : (page + 1) * PAGE]
    features = [column.name for column in listings.columns]
    # Whatever names a house comes first; then the features, as far as there is room.
    names = [name for name in listings.written if name not in features]
    names = [name for name in names if any(listings.written[name].at(rows))][:2]
    names += [name for name in listings.written if name in features][: _SHOWN_COLUMNS - len(names)]
    names = [name for name in listings.written if name in names] or list(listings.written)[
        :_SHOWN_COLUMNS
    ]
    cells = zip(*(listings.written[name].at(rows) for name in names), strict=True)
    codes = [{notice.code for notice in notices} for notices in valuation.notices]
    # Where no row has a date, that is said once.
    all_undated = bool(codes) and all("undated" in found for found in codes)
    shared = [n for n in valuation.notices[0] if n.code == "undated"] if all_undated else []
    valued: list[ValuedRow] = []
    for row, texts in zip(rows.tolist(), cells, strict=True):
        own = [notice for notice in valuation.notices[row] if notice not in shared]
        valued.append({**valuation.prediction(row), "notices": own, "row": row, "cells": [*texts]})
    return {
        "count": len(listings),
        "flagged": sum(bool(found - {"undated"}) for found in codes),
        "withheld": sum("not_positive" in found for found in codes),
        "remarks": [notice.message for notice in shared],
        "columns": names,
        "rows": valued,
    }


def why(work: Workspace, house: House, row: int | None) -> Why | None:
    """Steps from the average house to a listed one, or the typed one, largest first."""
    model, design = work.model, work.design
    if row is None:
        chosen = house_of(model, house)
    elif row < len(work.listings) and not np.isnan(values_for_sale(work).value[row]):
        chosen = work.listings.only(row)
    else:
        return None
    average, parts = work.effects.average, work.effects.parts(design.matrix(chosen.houses))[0]
    if chosen.unusable[0] or model.estimate.diverged or not np.isfinite(parts).all():
        return None
    order = np.argsort(-np.abs(parts), kind="stable").tolist()
    named, rest = order[:_MOST_BARS], order[_MOST_BARS:]
    labels = [_label(design.blocks[n], chosen) for n in named]
    sizes = [parts[n] for n in named]
    if rest:
        labels.append(f"{len(rest):,} more")
        sizes.append(parts[rest].sum())
    levels = design.to_target_units(average + np.cumsum([0.0, *sizes]))
    steps: list[WhyStep] = [
        {"label": label, "before": before, "after": after}
        for label, before, after in zip(labels, levels[:-1], levels[1:], strict=True)
    ]
    return {"average": levels[0], "value": levels[-1], "steps": steps}


def _label(block: Block, house: Listings) -> str:
    if len(block.features) > 1:
        return block.name
    column = house.houses[block.name]
    if column.role == "date":
        known = not np.isnan(column.values[0])
        return f"{block.name}: {column.shown(column.values[0]) if known else 'latest'}"
    return f"{block.name}: {column.texts([0])[0] or 'missing'}"
