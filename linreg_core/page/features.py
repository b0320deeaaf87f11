"""One row for each feature: how much it moves prices, and which way."""

from typing import NamedTuple, TypedDict

import numpy as np

from ..arrays import Floats, ranked
from ..fitting.effects import Effects, Part
from ..fitting.hypotheses import terms_of
from ..fitting.model import Model
from ..fitting.report import caution, effect, in_money, same_total
from ..terms import Block, Feature
from .picture import usual_range
from .workspace import Workspace

# Working out a wide model's sentences would hold up its theta.
_MOST_DESCRIBED = 300

_FEWEST_TO_NAME, _MOST_RATES = 15, 20


class FeatureRow(TypedDict):
    name: str
    # The feature whose picture shows it.
    pictured: str
    # How much it moves prices, as a share of the one that moves them most.
    share: float
    effect: str
    # An effect in per cent, on a typical house.
    in_money: str
    detail: str
    # Why it is not to be taken at its word.
    caution: str
    # Its terms among the model's.
    terms: list[int]


class _Effect(NamedTuple):
    # On the model's scale.
    change: float
    detail: str
    # The fewest rows on a side of the comparison.
    support: int | None = None
    # Where the comparison starts, from the average house.
    start: float = 0.0
    # The change of the terms that it is the worth of.
    contrast: Floats | None = None


class Rate(TypedDict):
    name: str
    detail: str
    effect: str
    interval: str


def feature_rows(effects: Effects) -> list[FeatureRow]:
    """Those that move prices most come first, and those that may be chance last."""
    model, design = effects.model, effects.model.design
    importance = np.nan_to_num(np.abs(effects.wholes_of_sales).mean(axis=0), posinf=0)
    rows: list[FeatureRow] = []
    for rank, position in enumerate(np.argsort(-importance, kind="stable").tolist()):
        whole = effects.wholes[position]
        spans = [design.spans[design.blocks[n]] for n in whole.blocks]
        row: FeatureRow = {
            "name": whole.name,
            "pictured": _pictured(effects, whole),
            "share": float(importance[position] / (importance.max() or 1)),
            "effect": "",
            "in_money": "",
            "detail": "",
            "caution": "",
            "terms": [n + design.intercept for span in spans for n in range(span.start, span.stop)],
        }
        rows.append(row)
        if whole.is_location:
            _describe_location(effects, effects.wholes_of_sales[:, position], row)
            continue
        block, span = design.blocks[whole.blocks[0]], spans[0]
        if not model.estimate.active[1:][span].any():
            row["effect"], row["detail"] = "none", "other features already say this"
        elif model.settings.lasso and not model.estimate.coefficients[1:][span].any():
            row["effect"], row["detail"] = "none", "set to zero by the lasso"
        elif (rank < _MOST_DESCRIBED or len(block.terms) == 1) and not model.estimate.diverged:
            found = _effect(effects, block, float(importance[position]))
            change, row["detail"], support, start, _ = found
            sign = "±" if len(block.features) > 1 else "+"
            row["effect"] = effect(model, change, 3).replace("+", sign)
            row["in_money"] = in_money(model, change, start).replace("+", sign)
            row["caution"] = caution(model, support, _chance_of_none(model, block))
    return sorted(rows, key=lambda row: bool(row["caution"]))


def rates(work: Workspace) -> list[Rate]:
    """For a report: the features that matter most, each with its 95% interval if it has one."""
    model, effects, covariance = work.model, work.effects, work.model.estimate.covariance
    features = {feature.name: feature for feature in model.design.features}
    found: list[Rate] = []
    for row in feature_rows(effects)[:_MOST_RATES]:
        interval = ""
        if covariance and row["name"] in features and row["effect"] != "none":
            own = _effect(effects, features[row["name"]], 0.0)
            margin = np.nan if own.contrast is None else covariance.contrast_margin(own.contrast)
            ends = (effect(model, own.change + side * margin, 3) for side in (-1, 1))
            interval = "" if np.isnan(margin) else " to ".join(ends)
        found.append(
            {
                "name": row["name"],
                "detail": row["detail"],
                "effect": row["effect"],
                "interval": interval,
            }
        )
    return found


def _pictured(effects: Effects, whole: Part) -> str:
    """Location is drawn as a map, or without coordinates by its finest place."""
    design = effects.model.design
    if whole.is_location and design.choice.location:
        return whole.name
    features = [feature for n in whole.blocks for feature in design.blocks[n].features]
    if whole.is_location:
        return max(features, key=lambda feature: len(feature.terms) * feature.is_of_location).name
    return features[0].name


def _describe_location(effects: Effects, of_sales: Floats, row: FeatureRow) -> None:
    model = effects.model
    if not row["terms"] or model.estimate.diverged:
        row["detail"] = "by nearby sales" if model.uses_nearby else ""
        return
    low, high = (ranked(of_sales, rank) for rank in (len(of_sales) // 10, -1 - len(of_sales) // 10))
    row["effect"], row["in_money"] = effect(model, high - low, 3), in_money(model, high - low, low)
    row["detail"] = "from a low location to a high one, ignoring the lowest and highest tenths"
    if model.choice.subject.is_about_homes:
        row["detail"] = "from a cheap spot to a dear one, ignoring the cheapest and dearest tenths"


def _chance_of_none(model: Model, block: Block) -> float | None:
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


def _effect(effects: Effects, block: Block, importance: float) -> _Effect:
    model, feature = effects.model, block.features[0]
    design, span = model.design, model.design.spans[block]
    if len(block.features) > 1:
        return _Effect(importance, "beyond what each does alone")
    is_in_product = any(
        feature in other.features for other in design.blocks[len(design.features) :]
    )
    first, *others = block.terms
    is_straight = all(term.is_indicator for term in others) and not is_in_product
    held = same_total(design, block)
    if (
        is_straight
        and (feature.column.is_numeric or not others)
        and _is_step_fair(effects, feature)
    ):
        theta = float(model.estimate.coefficients[1:][span][0])
        step = first.size * (np.arange(len(design.terms)) == span.start)
        return _Effect(theta * first.size, f"for {first.change}{held}", first.support, 0.0, step)
    along = feature.sweep(*usual_range(feature, model.rows[effects.sample(2000)], 0.1))
    x = effects.terms_along(feature, along)
    values = effects.values_of(x)
    if feature.column.is_numeric:
        low, high = (feature.column.shown(value) for value in along.values[[0, -1]].tolist())
        detail = f"from {low} to {high}{held}"
        return _Effect(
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
    return _Effect(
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
