"""A column that its name made a label or a code, though the target plainly follows its size."""

from collections.abc import Iterator

import numpy as np

from ...arrays import correlation, evenly_spaced
from ...reading.cells.number_cell import read_number
from ..case import Case
from ..evidence import gain, level_effects, tamed
from ..profile import Profile
from ..reason import Reason
from ..verdicts import Recast

_PROBE_ROWS = 300
# With fewer values than this, it does as well as a category.
_FEWEST_VALUES = 15
_CLOSE, _STANDARD_ERRORS = 0.3, 4


def hidden_numbers(case: Case) -> Iterator[Recast]:
    probe = evenly_spaced(len(case.sample), _PROBE_ROWS)
    for column in case.columns("label", "category"):
        is_few = column.role == "category" and len(column.levels) < _FEWEST_VALUES
        if is_few or column.name in case.settings.roles or len(probe) < _FEWEST_VALUES:
            continue
        if not any(map(read_number, column.texts(case.sample[:3]))):
            continue
        profile = Profile(column, case.sample[probe], case.y[probe])
        if _is_a_measure(profile):
            yield Recast(column.name, "number", Reason.of("a_number"))


def _is_a_measure(profile: Profile) -> bool:
    if len(profile.known) < 0.8 * len(profile.rows) or profile.distinct < _FEWEST_VALUES:
        return False
    if profile.is_long_and_alike:
        return False
    # Numbers that run with the rows follow whatever the file is sorted by.
    if abs(correlation(profile.line, profile.rows.astype(float))) > 0.8:
        return False
    y = tamed(profile.y)
    absolute_r = abs(correlation(profile.line, y))
    if absolute_r < max(_CLOSE, _STANDARD_ERRORS / np.sqrt(len(y) + 16)):
        return False
    # Postal codes often rise across a city, and still say more one by one.
    is_repeated = profile.share_in_groups_of(3) > 0.5 and profile.says("postal", "place", "class")
    return not is_repeated and absolute_r**2 > gain(y, level_effects(profile.groups, y))
