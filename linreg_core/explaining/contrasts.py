"""A feature's effect as one contrast: a step of it, or its low end against its high end."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..statistics.distributions import t_two_sided
from ..terms import Block, Feature
from .analysis import Analysis
from .hypotheses import terms_of
from .report import caution, may_be_chance, same_total

_FEWEST_TO_NAME = 15


class Contrast(NamedTuple):
    # On the model's scale.
    change: float
    detail: str
    # The fewest rows on a side of the comparison.
    support: int | None = None
    # Where the comparison starts, from the typical house.
    start: float = 0.0
    # The standard error of the change. None for a product, which has no one change.
    se: float | None = None


def contrast_of(model: Analysis, block: Block, importance: float) -> Contrast:
    design, feature = model.design, block.features[0]
    if len(block.features) > 1:
        return Contrast(importance, "beyond what each does alone")
    is_in_product = any(
        feature in other.features for other in design.blocks[len(design.features) :]
    )
    first, *others = block.terms
    is_straight = all(term.is_indicator for term in others) and not is_in_product
    if not is_straight or (others and not feature.column.is_numeric):
        return _between_ends(model, feature)
    at, step = design.spans[block].start + 1, block.steps[0]
    covariance = model.estimate.covariance
    return Contrast(
        change=float(model.estimate.coefficients[at]) * step.size,
        detail=f"for {step.words}{same_total(model, block)}",
        support=first.support,
        se=float(covariance.se[at]) * step.size if covariance else None,
    )


def _between_ends(model: Analysis, feature: Feature) -> Contrast:
    effects, covariance = model.effects, model.estimate.covariance
    along = feature.sweep(*usual_range(feature, effects.some_rows, 0.1))
    x = effects.terms_along(feature, along)
    values = effects.values_of(x)
    if feature.column.is_numeric:
        start, end, support = 0, -1, feature.terms[0].support
        low, high = (feature.column.shown(value) for value in along.values[[0, -1]].tolist())
        detail = f"from {low} to {high}{same_total(model, feature)}"
    else:
        start, end = named_ends(model, feature, values)
        support = int(_level_counts(model, feature, len(values))[[start, end]].min())
        detail = f"from {along.levels[start]} to {along.levels[end]}"
        detail += _other_levels(values, start, end)
    return Contrast(
        change=values[end] - values[start],
        detail=detail,
        support=support,
        start=values[start] - effects.typical_value,
        se=covariance.contrast_se(x[end] - x[start]) if covariance else None,
    )


def named_ends(model: Analysis, category: Feature, values: Floats) -> tuple[int, int]:
    """The lowest and the highest common level. One with a row or two can have any effect."""
    counts = _level_counts(model, category, len(values))
    common = np.flatnonzero(counts >= min(_FEWEST_TO_NAME, np.sort(counts)[-2:].min()))
    return int(common[values[common].argmin()]), int(common[values[common].argmax()])


def _level_counts(model: Analysis, category: Feature, levels: int) -> Ints:
    return np.bincount(category.places(category.column, model.rows).astype(int), minlength=levels)


def _other_levels(values: Floats, start: int, end: int) -> str:
    if len(values) <= 2:
        return ""
    beyond = np.count_nonzero((values < values[start]) | (values > values[end]))
    if not beyond:
        return f", the lowest and highest of {len(values)} levels"
    rare = "1 rare one lies" if beyond == 1 else f"{beyond} rare ones lie"
    return f"; of its {len(values)} levels, {rare} beyond these"


def caution_about(model: Analysis, block: Block, contrast: Contrast) -> str:
    """Why the contrast is not to be taken at its word, or nothing."""
    covariance = model.estimate.covariance
    # A learned penalty has already shrunk what may be chance.
    if model.settings.smooth or not covariance:
        return caution(model, contrast.support, None)

    def joint_p() -> float:
        return covariance.joint_test(terms_of(model.design, [block.name]))[1]

    if contrast.se is None:
        return caution(model, contrast.support, joint_p())
    t = contrast.change / contrast.se if contrast.se else 0.0
    p = None if math.isnan(t) else t_two_sided(t, covariance.test_df)
    if own := caution(model, contrast.support, p):
        return own
    # Among many levels, the two that lie furthest apart can do so by chance alone.
    is_picked = len(block.terms) > 1 and not block.features[0].column.is_numeric
    if is_picked and may_be_chance(model, joint_p()):
        return "its levels as a whole may differ by chance"
    return ""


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
