"""The one date of sale, and the columns that only say it again."""

from collections.abc import Iterator

import numpy as np

from ...arrays import correlation, median
from ...messages import Fix, LinregError, quoted
from ..case import Case
from ..profile import Profile
from ..reason import Reason
from ..verdicts import LeaveOut, SaleDate

# In years. Dates of building spread over more than a file of sales does.
_LONGEST_MARKET = 30
# A listing, a contract and a closing lie within about this of each other.
_LONGEST_SALE = 1.5
_SAME_COURSE = 0.7


def named_date(case: Case) -> Iterator[SaleDate]:
    if not (name := case.settings.sale_date):
        return
    if (role := case.table[name].role) != "date":
        message = f"{quoted(name)} is read as a {role}, so it cannot be the date of sale."
        raise LinregError("bad_date", message, Fix("Choose it for me", {"sale_date": None}))
    yield SaleDate(name)


def sale_date(case: Case) -> Iterator[SaleDate]:
    dates = [date for date in case.candidates("date") if _may_be_of_the_sale(date, case)]
    if dates and not case.sale_date:
        yield SaleDate(max(dates, key=_rank).name)


def _may_be_of_the_sale(date: Profile, case: Case) -> bool:
    if date.says("time of sale"):
        return True
    if not case.subject.is_about_prices or not len(date.known) or date.says("another time"):
        return False
    ordered = np.sort(date.known)
    return bool(ordered[-1 - len(ordered) // 10] - ordered[len(ordered) // 10] < _LONGEST_MARKET)


def _rank(date: Profile) -> tuple[bool, bool, bool, float]:
    """A sale closes after it is listed and agreed."""
    is_filled = len(date.known) >= len(date.rows) / 2
    typical = median(date.known) if len(date.known) else 0.0
    return is_filled, date.says("final"), date.says("time of sale"), typical


def other_dates(case: Case) -> Iterator[LeaveOut]:
    """Fitted side by side, two such dates share one trend at random."""
    if not (column := case.sale_date) or not case.subject.is_about_prices:
        return
    sold = case.profile(column)
    for other in case.candidates("date", "number"):
        if other is not sold and (other.column.role == "date" or other.is_years):
            gaps = np.abs(other.values - sold.values)
            gaps = gaps[~np.isnan(gaps)]
            is_near = len(gaps) > 0 and median(gaps) < _LONGEST_SALE
            if is_near and correlation(other.values, sold.values) > _SAME_COURSE:
                yield LeaveOut(other.name, Reason.of("another_date", date=sold.name))
