"""With few sales, the model starts from the floor area and adds only what clearly helps."""

import math

import numpy as np

from ..arrays import Floats
from ..settings import Settings
from ..solvers.exact.factor import factorise
from ..solvers.matrix import Matrix
from ..solvers.problem import Problem
from ..spec import Subject
from ..statistics.inference import Inference
from ..terms import Design, Feature
from .choice import Choice
from .missing import MOST_DROPPED
from .reason import Reason
from .term_budget import term_count

_MOST_AS_GIVEN = 3
_ROWS_A_TERM = 5
_MOST_SALES = 200
# A feature must cut the leave-one-out miss by this share at 12 sales. Chance does less with more.
_CLEAR_CUT, _AT_SALES = 0.2, 12


def may_be_few(subject: Subject, rows: int) -> bool:
    """Of the rows that have a price. Some may yet be left out for a gap."""
    return subject.is_about_homes and 2 <= rows <= _MOST_SALES / (1 - MOST_DROPPED)


def unproven_features(choice: Choice, first: Settings) -> dict[str, Reason]:
    """`choice` is the default model, under the settings `first`."""
    rows, places = choice.rows.positions, choice.subject.places
    if len(choice.features) <= _MOST_AS_GIVEN or not 2 <= len(rows) <= _MOST_SALES:
        return {}
    if not (choice.target.values[rows] > 0).all():
        return {}
    pooled = choice.judgement.defaults.most_levels
    terms = (term_count(c, rows, c.name in places, pooled.get(c.name)) for c in choice.features)
    if len(rows) >= _ROWS_A_TERM * sum(terms):
        return {}
    # The city may help where the ZIP codes, which settle it, are too many.
    wider = [c for c in choice.data.context if c.role == "category" and c.name in choice.reasons]
    wider = [column for column in wider if choice.reasons[column.name].kind == "redundant"]
    names = [column.name for column in (*choice.features, *wider)]
    tried = first.changed(features=names, most_levels=pooled, intercept=True)
    design = Design.learn(choice.variant(tried), rows)
    x, y = design.problem.x[:], design.problem.y
    blocks = {feature: x[:, design.spans[feature]] for feature in design.features}
    areas = choice.subject.floor_areas
    area = next((f for name in areas for f in blocks if f.name == name), None)
    chosen = _forward(blocks, y, area)
    reason = Reason.of("unproven", sales=len(rows))
    return {feature.name: reason for feature in blocks if feature not in chosen}


def _forward(blocks: dict[Feature, Floats], y: Floats, first: Feature | None) -> list[Feature]:
    def miss(features: list[Feature]) -> float:
        return _leave_one_out_miss(np.column_stack([blocks[each] for each in features]), y)

    enough = 1 - _CLEAR_CUT * math.sqrt(_AT_SALES / len(y))
    chosen = [first or min(blocks, key=lambda feature: miss([feature]))]
    lowest = miss(chosen)
    while misses := {f: miss([*chosen, f]) for f in blocks if f not in chosen}:
        best = min(misses, key=misses.__getitem__)
        if not misses[best] < enough * lowest:
            break
        chosen, lowest = [*chosen, best], misses[best]
    # Features that each do a little can together do a lot.
    return list(blocks) if miss(list(blocks)) < enough**2 * lowest else chosen


def _leave_one_out_miss(x: Floats, y: Floats) -> float:
    """The mean, as a share of the price."""
    problem = Problem(Matrix.of(x), y)
    factor = factorise(problem, np.zeros(problem.columns))
    if np.count_nonzero(factor.independent) + 4 > len(y):
        return math.inf
    theta = problem.with_intercept(factor.weights())
    residuals, about_mean = problem.residuals(theta), y - y.mean()
    one_less_leverage = 1 - Inference(problem, factor, theta, residuals).leverage(x)
    # A sale that is alone in its level cannot be predicted from the others.
    misses = np.where(
        one_less_leverage > 1e-6, residuals / np.maximum(one_less_leverage, 1e-6), about_mean
    )
    return float(np.abs(misses / y).mean())
