"""Columns that give the answer away without being exact arithmetic on it."""

from collections.abc import Iterator

import numpy as np

from ...arrays import correlation, median
from ...reading import names
from ...reading.cells.units import kind_of
from ..case import Case
from ..evidence import line_parts, tamed
from ..profile import Profile
from ..reason import Reason
from ..verdicts import LeaveOut

_FEWEST_ROWS = 4
# Correlations of the logs. The less that a name says, the closer a column has to be.
_IF_NAMED_AND_ON_THE_SCALE, _IF_NAMED, _IF_ON_THE_SCALE, _IF_A_CHARGE = 0.5, 0.85, 0.8, 0.97
_IF_A_RATE, _IF_IT_HIDES_THE_AREA, _NO_HONEST_FEATURE = 0.5, 0.85, 0.99
# Within so many times the price, either way.
_SAME_SCALE = 2.5
# Below this, a floor area or a mileage is easily on the price's scale.
_LARGE_PRICE = 10_000
# Beside a valuation, the floor area keeps under this share of its effect.
_AREA_LEFT = 0.25


def other_prices(case: Case) -> Iterator[LeaveOut]:
    for profile in case.candidates("number") if case.subject.is_about_prices else ():
        is_area = profile.name in case.subject.floor_areas
        if not is_area and (reason := _by_name(profile, case) or _by_values(profile, case)):
            yield LeaveOut(profile.name, reason)


def _by_name(profile: Profile, case: Case) -> Reason | None:
    if profile.says("of a market"):
        return None
    if _is_price_rate(profile) or _follows_the_rate(profile, case):
        return Reason.of("price_rate")
    if profile.says("discount") or (profile.says("difference") and profile.says("price")):
        return Reason.of("discount")
    log_correlation = profile.log_correlation
    if profile.says("charge") and log_correlation > _IF_A_CHARGE:
        return Reason.of("charge")
    is_named = names.price_likeness(profile.name) > 0 and not profile.says("charge")
    if not (is_named or profile.is_money) or log_correlation <= _IF_NAMED_AND_ON_THE_SCALE:
        return None
    if _is_on_the_scale(profile) or (is_named and log_correlation > _IF_NAMED):
        return Reason.of("another_price", thing="house" if case.subject.is_about_homes else "item")
    return None


def _is_price_rate(profile: Profile) -> bool:
    unit = profile.column.unit
    is_by_area = profile.says("area") or kind_of(unit.partition("/")[2]) == "area"
    is_amount = profile.says("worth") or names.has_currency(profile.name) or "/" in unit
    is_rate = (names.is_rate(profile.name) or "/" in unit) and not profile.says("charge")
    return is_rate and (profile.says("price", "price rate") or (is_amount and is_by_area))


def _follows_the_rate(profile: Profile, case: Case) -> bool:
    """Something "per square foot", with no word of what, that goes with the price per area."""
    if not case.floor_area or not profile.says("rate") or not profile.says("area"):
        return False
    rates = profile.y - case.profile(case.floor_area).logs
    return not profile.says("charge") and correlation(profile.logs, rates) > _IF_A_RATE


def _by_values(profile: Profile, case: Case) -> Reason | None:
    log_correlation = profile.log_correlation
    if log_correlation < _IF_ON_THE_SCALE or len(profile.known) < 2 * _FEWEST_ROWS:
        return None
    is_large = median(case.y) > np.log(_LARGE_PRICE)
    if is_large and _is_on_the_scale(profile) and not profile.says("area", "extra"):
        return Reason.of("valuation", is_sure=log_correlation > _NO_HONEST_FEATURE)
    # Without a floor area to set it against, it may be the one true cause, as in a lesson.
    if log_correlation < _IF_IT_HIDES_THE_AREA or not _hides_the_area(profile, case):
        return None
    if log_correlation > _NO_HONEST_FEATURE:
        return Reason.of("share")
    is_size = profile.says("area", "extra") or kind_of(profile.column.unit) == "area"
    return None if is_size else Reason.of("valuation", is_sure=False)


def _is_on_the_scale(profile: Profile) -> bool:
    gaps = (profile.logs - profile.y)[~np.isnan(profile.logs)]
    return len(gaps) >= _FEWEST_ROWS and bool(abs(median(gaps)) < np.log(_SAME_SCALE))


def _hides_the_area(profile: Profile, case: Case) -> bool:
    """A strong, honest feature leaves the floor area some effect of its own."""
    if not case.floor_area:
        return False
    area = case.profile(case.floor_area).logs
    known = ~np.isnan(area + profile.logs)
    # A column that is closer to the floor area than to the price is another measure of size.
    if known.sum() < 2 * _FEWEST_ROWS or correlation(profile.logs, area) > profile.log_correlation:
        return False
    y = tamed(profile.y[known])
    [alone], [beside, _] = (
        line_parts(columns, y) for columns in ([area[known]], [area[known], profile.logs[known]])
    )
    return bool(beside @ alone < _AREA_LEFT * (alone @ alone))
