"""The categories that follow location, and their levels at a point, by the nearest sales' vote."""

import numpy as np

from ..arrays import Floats, Ints, evenly_spaced
from ..reading import Column
from ..statistics.neighbours import Neighbours
from .model import Model

_VOTERS = 5
# A category follows location if the vote misses under this share of what its commonest level does.
_SHARE_OF_MISSES = 0.25
_SAMPLE_ROWS, _TRIAL_ROWS = 20_000, 1000


def learn_local_categories(model: Model) -> list[Column]:
    """Among the features: the places, and any other whose level the nearest sales foretell."""
    places = model.design.places
    others = [c for c in model.design.columns if not c.is_numeric and c not in places]
    if not others:
        return places
    rows = model.data.sample(model.placed_rows, _SAMPLE_ROWS)
    # One sale for each point: those of one house or building agree on far more than location.
    rows = rows[np.unique(model.points[rows], axis=0, return_index=True)[1]]
    if len(rows) <= _VOTERS:
        return places
    tried = rows[evenly_spaced(len(rows), _TRIAL_ROWS)]
    nearest = Neighbours(model.points[rows], _VOTERS + 1).nearest(model.points[tried])
    voters = rows[nearest.positions[:, 1:]]

    def follows_location(column: Column) -> bool:
        own = column.codes[tried]
        misses = np.count_nonzero(column.codes[_winners([column], voters)] != own)
        blind_misses = len(own) - np.bincount(own).max()
        return bool(misses < _SHARE_OF_MISSES * blind_misses)

    return [*places, *filter(follows_location, others)]


def levels_at(model: Model, categories: list[Column], point: Floats) -> dict[str, str]:
    """All are those of one sale, so that a ZIP code is never put in the wrong city."""
    rows = model.placed_rows
    if not categories or not len(rows):
        return {}
    distances = np.hypot(*(model.points[rows] - point).T)
    voters = rows[np.argsort(distances, kind="stable")[:_VOTERS]]
    [winner] = _winners(categories, voters[None])
    return {column.name: column.levels[column.codes[winner]] for column in categories}


def _winners(categories: list[Column], voters: Ints) -> Ints:
    """Of each row of voters, the one that agrees most with the rest. The nearest wins a tie."""
    votes = np.zeros(voters.shape, np.intp)
    for column in categories:
        codes = column.codes[voters]
        votes += (codes[:, :, None] == codes[:, None, :]).sum(axis=2)
    return np.asarray(voters[np.arange(len(voters)), votes.argmax(axis=1)])
