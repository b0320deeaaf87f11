"""The suggested model: a few steps, each on top of the user's choices, kept if it helps."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from ... import limits, progress
from ...arrays import correlation, has_more_values_than, median
from ...fitting.effects import Effects
from ...fitting.listings import Listings
from ...fitting.nearby import FEWEST_SALES
from ...fitting.training import MOST_CHECKED_FOR_DESCENT, MOST_SMOOTHED
from ...messages import Change
from ...reading import Column
from ...solvers.exact.solve import estimated_seconds
from ..sample import suits_a_log
from .trial import Trial, is_in_shares

Step = Callable[[Trial, Listings | None], Change | None]

_FEWEST_FOR_MORE, _FEWEST_VALUES_TO_BEND = 60, 5
# On fewer rows, learned penalties and their terms win by luck and then miss more.
_FEWEST_TO_SMOOTH = 20
_TERMS_A_BEND, _ROWS_A_BEND = 8, 25
_MOST_PAIRED, _MOST_PAIRED_LEVELS, _MOST_PRODUCT_TERMS = 16, 4, 50
# Among so many pairs, chance alone gives a squared correlation of about this over the rows.
_CHANCE = 5
_MOST_SECONDS = 6
# A category that does not help by least squares may yet do so under a penalty.
_MOST_IDLE_LEVELS = 30


def _per_cent(trial: Trial, listings: Listings | None) -> Change | None:
    """The log of the target, and of positive columns that span a wide range."""

    def suits(column: Column) -> bool:
        new = listings.by_name.get(column.name) if listings else None
        is_plain = column.name not in (*trial.settings.bends, *trial.settings.powers)
        is_positive = not (new and (new.values <= 0).any())
        values = column.values[trial.choice.rows.positions]
        is_size = column.name in trial.choice.subject.floor_areas
        return is_plain and is_positive and suits_a_log(values[~np.isnan(values)], is_size)

    if trial.settings.log_target or not is_in_shares(trial.choice):
        return None
    wide = [c.name for c in trial.data.features if c.role == "number" and suits(c)]
    return {"log_target": True, "logs": list(dict.fromkeys([*trial.settings.logs, *wide]))}


def _smooth(trial: Trial, listings: Listings | None) -> Change | None:
    """Learned penalties, with the curves, the surface and the columns that they make safe."""
    settings, choice, rows = trial.settings, trial.choice, trial.choice.rows.positions
    if len(rows) < _FEWEST_TO_SMOOTH or (budget := _term_budget(trial)) < 0:
        return None
    features = [*(settings.features or ()), *_unused_columns(trial, listings)]
    has_surface = _has_coordinates(trial, listings) and budget > len(rows) ** 0.5 / 2
    coordinates = choice.data.location.names if choice.data.location and has_surface else ()
    curved = [
        column.name
        for column in _strongest(trial)
        if column.is_numeric and column.name not in (*settings.powers, *coordinates)
        if has_more_values_than(column.values[rows], _FEWEST_VALUES_TO_BEND)
    ]
    count = min(budget // (3 if has_surface else 2) // _TERMS_A_BEND, len(rows) // _ROWS_A_BEND + 1)
    return {
        **{"smooth": True, "ridge": 0.0, "lasso": 0.0, "features": features},
        "surface": settings.surface or has_surface,
        "bends": list(dict.fromkeys([*settings.bends, *curved[:count]])),
    }


def _unused_columns(trial: Trial, listings: Listings | None) -> list[str]:
    """Those that the user did not untick, and that the listings have."""
    settings, choice = trial.settings, trial.choice

    def is_worth_trying(column: Column) -> bool:
        if not (reason := choice.reasons.get(column.name)):
            return column.role == "category"
        if reason.code == "idle_levels":
            return len(column.levels) <= _MOST_IDLE_LEVELS
        is_short_of_rows = reason.kind in ("unproven", "crowded") and choice.rows.count < 1000
        return is_short_of_rows and not column.has_gaps

    return [
        column.name
        for column in choice.table.columns
        if column.name not in (*settings.ticks, *(settings.features or ()))
        if is_worth_trying(column) and (not listings or listings.find(column))
    ]


def _products(trial: Trial, listings: Listings | None) -> Change | None:
    """Of the features that matter most, the pairs that best explain what is still missed."""
    if not trial.settings.smooth or trial.choice.rows.count < _FEWEST_FOR_MORE:
        return None
    model = trial.models[0]
    design, some = model.design, model.design.positions_of_sample(6000)
    by_column = {feature.column: feature for feature in design.features}
    features = [by_column[column] for column in _strongest(trial)]
    features = [f for f in features if 0 < f.factor_count <= _MOST_PAIRED_LEVELS][:_MOST_PAIRED]
    factors = dict(zip(features, design.factors_of(features, model.rows[some]), strict=True))
    # A few gross misses must not choose the pairs.
    limit = 4.5 * median(np.abs(model.estimate.residuals))
    residuals = model.estimate.residuals[some].clip(-limit, limit)
    taken = set(map(frozenset, trial.settings.products))
    scores = {
        (a, b): np.mean(
            [correlation(u * v, residuals) ** 2 for u in factors[a] for v in factors[b]]
        )
        for a, b in combinations(features, 2)
        if frozenset((a.name, b.name)) not in taken and 1 in (a.factor_count, b.factor_count)
    }
    pairs, budget = [], min(_MOST_PRODUCT_TERMS, _term_budget(trial))
    for a, b in sorted(scores, key=lambda pair: -scores[pair]):
        budget -= a.factor_count * b.factor_count
        if budget >= 0 and scores[a, b] > _CHANCE / len(some):
            pairs.append((a.name, b.name))
    return {"products": [*trial.settings.products, *pairs]} if pairs else None


def _robust_loss(trial: Trial, listings: Listings | None) -> Change | None:
    """Descent would have to read every row in each of its steps."""
    is_affordable = trial.method == "normal"
    is_open = trial.settings.loss == "squared" and trial.choice.rows.count >= _FEWEST_FOR_MORE
    return {"loss": "huber"} if is_open and is_affordable else None


def _nearby_sales(trial: Trial, listings: Listings | None) -> Change | None:
    is_open = not trial.settings.nearby and _has_coordinates(trial, listings)
    return {"nearby": True} if is_open else None


STEPS: dict[str, Step] = {
    "the log of the target": _per_cent,
    "learned penalties": _smooth,
    "products": _products,
    "the robust loss": _robust_loss,
    "nearby sales": _nearby_sales,
}


def follow_recipe(start: Trial, listings: Listings | None) -> tuple[list[Trial], list[str]]:
    """Each better trial in turn, and the steps that were no help."""
    kept, no_help = [start], []
    for number, (name, step) in enumerate(STEPS.items()):
        with progress.part(f"Trying {name}", number, len(STEPS) + 1):
            if not (change := step(kept[-1], listings)):
                continue
            trial = kept[-1].changed(**change)
            if trial.miss < kept[-1].miss:
                kept.append(trial)
            else:
                no_help.append(name)
    return kept, no_help


def _strongest(trial: Trial) -> list[Column]:
    """The features, by how far they move values."""
    features = trial.data.features
    if not trial.models:
        return list(features)
    model = trial.models[0]
    deviations = Effects(model, model.estimate.problem.means).deviation[: len(features)]
    return [features[n] for n in np.argsort(-deviations, kind="stable").tolist()]


def _has_coordinates(trial: Trial, listings: Listings | None) -> bool:
    if not (location := trial.choice.data.location):
        return False
    placed = np.count_nonzero(~np.isnan(location.of_sales[trial.choice.rows.positions, 0]))
    is_listed = not listings or not np.isnan(listings.points(location)).all()
    return bool(placed >= 2 * FEWEST_SALES and is_listed)


def _term_budget(trial: Trial) -> int:
    """How many more terms a fit on all the rows can take, in time and in memory."""
    rows, terms = trial.choice.rows.count, len(trial.data.features)
    if trial.models:
        # The trial's fewer rows may have fewer levels.
        terms = len(trial.models[0].design.relearn(trial.choice.rows.positions).terms)
    most = MOST_SMOOTHED if trial.method == "normal" else MOST_CHECKED_FOR_DESCENT
    most = min(most, limits.CELLS // rows)
    while most > terms and estimated_seconds(rows, most) > _MOST_SECONDS:
        most -= 1 + most // 20
    return most - terms
