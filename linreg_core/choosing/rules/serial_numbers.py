"""Long whole numbers that are all much alike and all different are serial numbers."""

from collections.abc import Iterator

import numpy as np

from ..case import Case
from ..profile import Profile
from ..reason import Reason
from ..verdicts import LeaveOut

# Map coordinates in metres have up to seven digits.
_LONG = 10**7
_FEWEST_ROWS, _MOSTLY_DIFFERENT = 20, 0.9
_NARROW, _UNRELATED = 0.1, 0.3


def serial_numbers(case: Case) -> Iterator[LeaveOut]:
    for profile in case.candidates("number") if case.subject.is_about_prices else ():
        if profile.name not in case.settings.roles and _is_serial(profile):
            yield LeaveOut(profile.name, Reason.of("label", remark="an identifier"))


def _is_serial(profile: Profile) -> bool:
    known = profile.known
    if len(known) < _FEWEST_ROWS or known.min() < _LONG or not profile.is_whole:
        return False
    low, middle, high = np.sort(known)[np.arange(1, 4) * len(known) // 4]
    is_alike = high - low < _NARROW * middle
    is_different = profile.distinct > _MOSTLY_DIFFERENT * len(known)
    return bool(is_alike and is_different and abs(profile.log_correlation) < _UNRELATED)
