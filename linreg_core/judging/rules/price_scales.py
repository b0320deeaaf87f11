"""A tax or a commission: the price put through a scale with thresholds, or one of a few rates."""

from collections.abc import Iterator

import numpy as np

from ..case import Case
from ..profile import Profile
from ..reason import Reason
from ..verdicts import LeaveOut

_FEWEST_VALUES = 15
_NEARLY_ALL = 0.97
_MOST_RATES = 5
# Two amounts are at one rate if their shares of the price differ by less than this share.
_SAME_RATE = 0.002


def price_scales(case: Case) -> Iterator[LeaveOut]:
    # Without a floor area beside it, it may be the one true cause, as in a lesson.
    if not case.floor_area:
        return
    for profile in case.candidates("number"):
        is_close = profile.name not in case.subject.floor_areas and profile.log_correlation > 0.6
        is_varied = is_close and profile.distinct >= _FEWEST_VALUES
        if is_varied and (_rises_with_the_price(profile) or _has_few_rates(profile)):
            yield LeaveOut(profile.name, Reason.of("share"))


def _rises_with_the_price(profile: Profile) -> bool:
    steps = np.diff(profile.values[np.lexsort((profile.values, profile.y))])
    return bool((steps > 0).sum() >= _NEARLY_ALL * (np.abs(steps) > 0).sum())


def _has_few_rates(profile: Profile) -> bool:
    rates = np.sort((profile.logs - profile.y)[~np.isnan(profile.logs)])
    starts = np.flatnonzero(np.diff(rates, prepend=-np.inf) > _SAME_RATE)
    ends = np.append(starts[1:], len(rates))
    is_narrow = rates[ends - 1] - rates[starts] < 2 * _SAME_RATE
    commonest = np.sort((ends - starts)[is_narrow])[-_MOST_RATES:]
    return bool(commonest.sum() >= _NEARLY_ALL * len(rates))
