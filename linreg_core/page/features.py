"""One row for each feature: how much it moves prices, and which way."""

from typing import TypedDict

import numpy as np

from ..arrays import Floats
from ..explaining.analysis import Analysis
from ..explaining.contrasts import caution_about, contrast_of, trimmed
from ..explaining.market import Period, monthly, typical_market
from ..explaining.report import NOT_FROM_ZERO, effect, in_money
from ..fitting.effects import Effects, Group, mean_deviation
from .workspace import Workspace

# Working out a wide model's sentences would hold up its theta.
_MOST_DESCRIBED = 300

_MOST_RATES = 20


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


class Rate(TypedDict):
    name: str
    detail: str
    effect: str
    interval: str


def feature_rows(model: Analysis) -> list[FeatureRow]:
    """Those that move prices most come first, and those that may be chance last."""
    effects, design = model.effects, model.design
    importance = np.nan_to_num(mean_deviation(effects.groups_in_sample), posinf=0)
    shares = (importance / (importance.max() or 1)).tolist()
    rows: list[FeatureRow] = []
    for rank, position in enumerate(np.argsort(-importance, kind="stable").tolist()):
        group = effects.groups[position]
        spans = [design.spans[design.blocks[n]] for n in group.blocks]
        row: FeatureRow = {
            "name": group.name,
            "pictured": _pictured(effects, group),
            "share": shares[position],
            "effect": "",
            "in_money": "",
            "detail": "",
            "caution": "",
            "terms": [n + design.intercept for span in spans for n in range(span.start, span.stop)],
        }
        rows.append(row)
        if group.is_location:
            _describe_location(model, effects.groups_in_sample[:, position], row)
            continue
        block, span = design.blocks[group.blocks[0]], spans[0]
        if not model.estimate.active[1:][span].any():
            row["effect"], row["detail"] = "none", "other features already say this"
        elif model.settings.lasso and not model.estimate.coefficients[1:][span].any():
            row["effect"], row["detail"] = "none", "set to zero by the lasso"
        elif (rank < _MOST_DESCRIBED or len(block.terms) == 1) and not model.estimate.diverged:
            found = contrast_of(model, block, float(importance[position]))
            sign = "±" if len(block.features) > 1 else "+"
            row["effect"] = effect(model, found.change, 3).replace("+", sign)
            row["in_money"] = in_money(model, found.change, found.start).replace("+", sign)
            row["detail"], row["caution"] = found.detail, caution_about(model, block, found)
            if block is design.sale_date and (periods := typical_market(model)):
                _describe_market(model, periods, row)
    return sorted(rows, key=lambda row: bool(row["caution"]))


def rates(work: Workspace) -> list[Rate]:
    """For a report: the features that matter most, each with any confidence interval."""
    model, covariance = work.model, work.model.estimate.covariance
    features = {feature.name: feature for feature in model.design.features}
    found: list[Rate] = []
    # A product has no rate of its own. The grid shares it out.
    products = {block.name for block in model.design.blocks if len(block.features) > 1}
    for row in [row for row in feature_rows(model) if row["name"] not in products][:_MOST_RATES]:
        if row["name"] == model.data.subject.date and (periods := typical_market(model)):
            found += [_market_rate(row["name"], period) for period in periods]
            continue
        interval = ""
        if covariance and row["name"] in features and row["effect"] != "none":
            own = contrast_of(model, features[row["name"]], 0.0)
            margin = np.nan if own.se is None else covariance.critical * own.se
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


def _describe_market(model: Analysis, periods: list[Period], row: FeatureRow) -> None:
    """By its latest period, which is the one that moves recent sales."""
    *earlier, latest = periods
    row["effect"], row["in_money"] = monthly(latest.rate), ""
    row["detail"] = f"a month since {latest.start}, and otherwise before" if earlier else "a month"
    if earlier:
        is_chance = latest.may_be_zero and not model.settings.smooth
        row["caution"] = NOT_FROM_ZERO if is_chance else ""


def _market_rate(name: str, period: Period) -> Rate:
    interval = f"{monthly(period.low)} to {monthly(period.high)}"
    return {
        "name": name,
        "detail": f"a month, from {period.start} to {period.end}",
        "effect": monthly(period.rate),
        "interval": "" if np.isnan(period.low) else interval,
    }


def _pictured(effects: Effects, group: Group) -> str:
    """Location is drawn as a map, or without coordinates by its finest place."""
    design = effects.model.design
    if group.is_location and design.data.location:
        return group.name
    features = [feature for n in group.blocks for feature in design.blocks[n].features]
    if group.is_location:
        return max(features, key=lambda feature: len(feature.terms) * feature.is_of_location).name
    return features[0].name


def _describe_location(model: Analysis, in_sample: Floats, row: FeatureRow) -> None:
    if not row["terms"] or model.estimate.diverged:
        row["detail"] = "by nearby sales" if model.uses_nearby else ""
        return
    low, high = trimmed(in_sample, 0.1)
    row["effect"], row["in_money"] = effect(model, high - low, 3), in_money(model, high - low, low)
    row["detail"] = "from a low location to a high one, ignoring the lowest and highest tenths"
    if model.choice.subject.is_about_homes:
        row["detail"] = "from a cheap spot to a dear one, ignoring the cheapest and dearest tenths"
