"""With few sales, the model starts from the floor area and adds only what clearly helps."""

import math

import numpy as np

from ..arrays import Floats
from ..choosing.choice import Choice
from ..choosing.reason import Reason
from ..choosing.term_budget import term_count
from ..settings import DEFAULTS
from ..terms import Design, Feature

_MOST_AS_GIVEN = 3
_ROWS_A_TERM = 5
_MOST_SALES = 200
# A feature must cut the leave-one-out miss by this share at 12 sales. Chance does less with more.
_CLEAR_CUT, _AT_SALES = 0.2, 12


def is_few(choice: Choice) -> bool:
    return choice.rows.count <= _MOST_SALES


def unproven_features(choice: Choice) -> dict[str, Reason]:
    rows = choice.rows.positions
    if (
        len(choice.features) <= _MOST_AS_GIVEN
        or not is_few(choice)
        or not choice.subject.is_about_homes
    ):
        return {}
    if len(rows) >= _ROWS_A_TERM * sum(term_count(column, rows) for column in choice.features):
        return {}
    # The city may help where the ZIP codes, which settle it, are too many.
    wider = [c for c in choice.context if c.role == "category" and c.name in choice.reasons]
    wider = [column for column in wider if choice.reasons[column.name].kind == "redundant"]
    design = Design.learn(choice.with_model([*choice.features, *wider], False, ()), rows, DEFAULTS)
    x, y = design.problem.x[:], design.problem.y
    blocks = {feature: x[:, design.spans[feature]] for feature in design.features}
    areas = choice.subject.floor_areas
    first = next((f for name in areas for f in blocks if f.name == name), None)
    chosen = _forward(blocks, y, first)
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
    centred = x - x.mean(axis=0)
    lengths = np.sqrt((centred**2).sum(axis=0))
    basis, sizes, _ = np.linalg.svd(
        centred / np.where(lengths > 0, lengths, 1), full_matrices=False
    )
    basis = basis[:, sizes > 1e-8]
    if basis.shape[1] + 4 > len(y):
        return math.inf
    about_mean = y - y.mean()
    one_less_leverage = 1 - 1 / len(y) - (basis**2).sum(axis=1)
    residuals = about_mean - basis @ (basis.T @ about_mean)
    # A sale that is alone in its level cannot be predicted from the others.
    misses = np.where(
        one_less_leverage > 1e-6, residuals / np.maximum(one_less_leverage, 1e-6), about_mean
    )
    return float(np.abs(misses / y).mean())
