"""Changes that may give a better model. Each adds to the user's own choices."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints, correlation, has_more_values_than, median, spread
from ...messages import Change
from ...reading import Column
from ...reading.names import match_key
from ...terms import Feature
from ..effects import Effects
from ..listings import Listings
from ..scale import suits_a_log
from .trial import Trial

_MOST_PAIRED = 14
_PRODUCTS_A_ROUND = 6
_MOST_PAIRED_LEVELS = 8


class Idea(NamedTuple):
    kind: str
    change: Change


def _log_target(trial: Trial, listings: Listings | None) -> Idea | None:
    if trial.settings.log_target or not trial.as_share:
        return None
    return Idea("the log of the target", {"log_target": True})


def _categories(trial: Trial, listings: Listings | None) -> Idea | None:
    """Those that are fit for use, and that the listings have."""
    features, choice = trial.settings.features or (), trial.choice
    given = None if listings is None else set(map(match_key, listings.written))
    unused = [
        column.name
        for column in choice.table.columns
        if column.role == "category"
        and column.name not in (*features, *choice.reasons, *trial.settings.ticks)
        and (given is None or match_key(column.name) in given)
    ]
    change = {"features": [*features, *unused]}
    return Idea("more categories", change) if unused else None


def _logs(trial: Trial, listings: Listings | None) -> Idea | None:
    """Positive columns that span a wide range, such as areas."""

    def suits(column: Column) -> bool:
        new = listings.houses.get(column.name) if listings else None
        return suits_a_log(column, trial.choice) and not (new and (new.values <= 0).any())

    logs = trial.settings.logs
    added = [
        column.name for column in _unshaped(trial) if column.name not in logs and suits(column)
    ]
    return Idea("logs", {"logs": [*logs, *added]}) if added else None


def _bends(trial: Trial, listings: Listings | None) -> Idea | None:
    added = [c.name for c in _unshaped(trial) if has_more_values_than(c.values[trial.rows], 8)]
    change = {"bends": [*trial.settings.bends, *added]}
    return Idea("piecewise terms", change) if added else None


def _unshaped(trial: Trial) -> list[Column]:
    shaped = {*trial.settings.bends, *trial.settings.powers}
    return [column for column in trial.columns if column.is_numeric and column.name not in shaped]


def _products(trial: Trial, listings: Listings | None) -> Idea | None:
    """Of the features that matter most, the pairs that best explain what is still missed."""
    design, some = trial.design, spread(len(trial.rows), 5000)
    deviation = Effects(trial.solved).deviation
    factors: dict[str, list[Floats]] = {}
    for position in np.argsort(-deviation[: len(design.features)]).tolist():
        feature = design.features[position]
        if len(factors) < _MOST_PAIRED and (columns := _factors(feature, trial, some)):
            factors[feature.name] = columns
    # A few gross misses must not choose the pairs.
    limit = 3 * median(np.abs(trial.residuals)) / 0.6745
    residuals = trial.residuals[some].clip(-limit, limit)
    taken = {frozenset(pair) for pair in trial.settings.products}
    scores = {
        (a, b): float(
            np.mean([correlation(u * v, residuals) ** 2 for u in factors[a] for v in factors[b]])
        )
        for a, b in combinations(factors, 2)
        if frozenset((a, b)) not in taken and min(len(factors[a]), len(factors[b])) == 1
    }
    # Among so many pairs, chance alone reaches about 7 ÷ rows.
    best = [
        pair
        for pair in sorted(scores, key=lambda pair: -scores[pair])
        if scores[pair] > 7 / len(some)
    ]
    if not (best := best[:_PRODUCTS_A_ROUND]):
        return None
    return Idea("products", {"products": [*trial.settings.products, *best]})


def _factors(feature: Feature, trial: Trial, some: Ints) -> list[Floats]:
    """The centred terms that a product would multiply. Empty if the feature suits no product."""
    if not 0 < feature.factor_count <= _MOST_PAIRED_LEVELS:
        return []
    x, first = trial.design.problem.x, trial.design.spans[feature].start
    columns = [x.column(first + n)[some] for n in range(feature.factor_count)]
    # A date barely varies beside its size, so its product would nearly repeat the other feature.
    if any(abs(column.mean()) >= 150 * column.std() for column in columns):
        return []
    return [column - column.mean() for column in columns]


def _drop(trial: Trial, listings: Listings | None) -> Idea | None:
    """Features whose terms are no larger than their noise. Time and place always stay."""
    model = trial.solved
    if not (covariance := model.estimate.covariance):
        return None
    location, design = trial.choice.location, model.design
    needed = {name for pair in trial.settings.products for name in pair}
    needed |= {location.east.name, location.north.name} if location else set()
    squares = np.nan_to_num(covariance.t[1:] ** 2)
    idle = [
        feature.name
        for feature in design.features
        if squares[design.spans[feature]].sum() < 0.7 * len(feature.terms)
        and not (feature.name in needed or feature.column.is_sale_date or feature.column.is_place)
    ]
    kept = [feature.name for feature in design.features if feature.name not in idle]
    if not idle or not kept:
        return None
    return Idea("fewer features", {"features": kept})


IDEAS: list[Callable[[Trial, Listings | None], Idea | None]] = [
    *(_log_target, _categories, _logs, _drop, _bends),
    *(_products, _products, _products, _drop),
]
