"""One row for each feature: how much it moves prices, and which way."""

from typing import TypedDict

import numpy as np

from ..fitting.effects import Effects
from ..fitting.report import effect
from ..terms import Block, Feature
from .picture import usual_range

# Working out a wide model's sentences would hold up its theta.
_MOST_DESCRIBED = 300

_FEWEST_TO_NAME = 10


class FeatureRow(TypedDict):
    name: str
    # The feature whose picture shows it.
    pictured: str
    # How much it moves prices, as a share of the one that moves them most.
    share: float
    effect: str
    detail: str
    # Its terms among the model's.
    start: int
    stop: int


def feature_rows(effects: Effects) -> list[FeatureRow]:
    """Those that move prices most come first."""
    design = effects.model.design
    importance = np.nan_to_num(effects.importance, posinf=0)
    rows: list[FeatureRow] = []
    for rank, position in enumerate(np.argsort(-importance, kind="stable").tolist()):
        block = design.blocks[position]
        span, is_described = design.spans[block], rank < _MOST_DESCRIBED or len(block.terms) == 1
        size, detail = "", ""
        if is_described and not effects.model.estimate.diverged:
            size, detail = _describe(effects, block, float(importance[position]))
        rows.append(
            {
                "name": block.name,
                "pictured": block.features[0].name,
                "share": float(importance[position] / (importance.max() or 1)),
                "effect": size,
                "detail": detail,
                "start": span.start + design.intercept,
                "stop": span.stop + design.intercept,
            }
        )
    return rows


def _describe(effects: Effects, block: Block, importance: float) -> tuple[str, str]:
    model, feature = effects.model, block.features[0]
    design, span = model.design, model.design.spans[block]
    if not model.estimate.active[1:][span].any():
        return "none", "other features already say this"
    if len(block.features) > 1:
        return effect(model, importance, 2).replace("+", "±"), "beyond what each does alone"
    is_in_product = any(
        feature in other.features for other in design.blocks[len(design.features) :]
    )
    first, *others = block.terms
    is_straight = all(term.is_indicator for term in others) and not is_in_product
    if (
        is_straight
        and (feature.column.is_numeric or not others)
        and _is_step_fair(effects, feature)
    ):
        theta = float(model.estimate.coefficients[1:][span][0])
        return effect(model, theta * first.size, 3), f"for {first.change}"
    along = feature.sweep(*usual_range(feature, model.rows[effects.sample(2000)], 0.1))
    values = effects.values_along(feature, along)
    if feature.column.is_numeric:
        low, high = (feature.column.shown(value) for value in along.values[[0, -1]].tolist())
        return effect(model, values[-1] - values[0], 3), f"from {low} to {high}"
    # A level with a sale or two can have any effect, and says little about the feature.
    counts = np.bincount(
        feature.places(feature.column, model.rows).astype(int), minlength=len(values)
    )
    common = np.flatnonzero(counts >= min(_FEWEST_TO_NAME, np.sort(counts)[-2:].min()))
    top, bottom = int(common[values[common].argmax()]), int(common[values[common].argmin()])
    detail = f"from {along.levels[bottom]} to {along.levels[top]}"
    if len(values) > 2:
        detail += f", across {len(values)} levels"
    return effect(model, values[top] - values[bottom], 3), detail


def _is_step_fair(effects: Effects, feature: Feature) -> bool:
    """One more degree of latitude is no step that a house could take."""
    if not feature.terms[0].is_plain or feature.column.role == "date":
        return True
    values = feature.column.values[effects.model.rows[effects.sample(200)]]
    return feature.column.is_zero_or_one or bool(np.nanmax(values) - np.nanmin(values) >= 1)
