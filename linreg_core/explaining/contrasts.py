"""A feature's effect as one contrast: a step of it, or its low end against its high end."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..fitting.effects import Effects
from ..terms import Block, Feature
from .analysis import Analysis
from .hypotheses import terms_of
from .report import same_total

_FEWEST_TO_NAME = 15


class Contrast(NamedTuple):
    # On the model's scale.
    change: float
    detail: str
    # The fewest rows on a side of the comparison.
    support: int | None = None
    # Where the comparison starts, from the average house.
    start: float = 0.0
    # The change of the terms that it is the worth of.
    terms: Floats | None = None


def chance_of_none(model: Analysis, block: Block) -> float | None:
    """The p of all its terms together, with those of the products that it is in."""
    # A learned penalty has already shrunk what may be chance.
    if model.settings.smooth or not (covariance := model.estimate.covariance):
        return None
    columns = terms_of(model.design, [block.name])
    return (
        float(covariance.p[1 + columns[0]])
        if len(columns) == 1
        else covariance.joint_test(columns)[1]
    )


def contrast_of(model: Analysis, block: Block, importance: float) -> Contrast:
    effects, feature = model.effects, block.features[0]
    design, span = model.design, model.design.spans[block]
    if len(block.features) > 1:
        return Contrast(importance, "beyond what each does alone")
    is_in_product = any(
        feature in other.features for other in design.blocks[len(design.features) :]
    )
    first, *others = block.terms
    is_straight = all(term.is_indicator for term in others) and not is_in_product
    held = same_total(model, block)
    if (
        is_straight
        and (feature.column.is_numeric or not others)
        and _is_step_fair(effects, feature)
    ):
        theta = float(model.estimate.coefficients[1:][span][0])
        step = first.size * (np.arange(len(design.terms)) == span.start)
        return Contrast(theta * first.size, f"for {first.change}{held}", first.support, 0.0, step)
    along = feature.sweep(*usual_range(feature, model.rows[effects.sample(2000)], 0.1))
    x = effects.terms_along(feature, along)
    values = effects.values_of(x)
    if feature.column.is_numeric:
        low, high = (feature.column.shown(value) for value in along.values[[0, -1]].tolist())
        detail = f"from {low} to {high}{held}"
        return Contrast(
            values[-1] - values[0], detail, first.support, values[0] - effects.average, x[-1] - x[0]
        )
    # A level with a sale or two can have any effect, and says little about the feature.
    counts = np.bincount(
        feature.places(feature.column, model.rows).astype(int), minlength=len(values)
    )
    common = np.flatnonzero(counts >= min(_FEWEST_TO_NAME, np.sort(counts)[-2:].min()))
    top, bottom = int(common[values[common].argmax()]), int(common[values[common].argmin()])
    detail = f"from {along.levels[bottom]} to {along.levels[top]}"
    if len(values) > 2:
        detail += f", across {len(values)} levels"
    support = int(counts[[top, bottom]].min())
    return Contrast(
        values[top] - values[bottom],
        detail,
        support,
        values[bottom] - effects.average,
        x[top] - x[bottom],
    )


def _is_step_fair(effects: Effects, feature: Feature) -> bool:
    """One more degree of latitude is no step that a house could take."""
    if not feature.terms[0].is_plain or feature.column.role == "date":
        return True
    values = feature.column.values[effects.model.rows[effects.sample(200)]]
    return feature.column.is_zero_or_one or bool(np.nanmax(values) - np.nanmin(values) >= 1)


def usual_range(feature: Feature, rows: Ints, tail: float) -> tuple[float, float]:
    """Without a share `tail` at each end, unless that would leave one value."""
    if not feature.column.is_numeric:
        return np.nan, np.nan
    low, high = trimmed(feature.column.values[rows], tail)
    return (low, high) if low < high else (np.nan, np.nan)


def trimmed(values: Floats, tail: float) -> tuple[float, float]:
    ordered = np.sort(values[np.isfinite(values)])
    if not len(ordered):
        return np.nan, np.nan
    cut = int(tail * len(ordered))
    return float(ordered[cut]), float(ordered[-1 - cut])
