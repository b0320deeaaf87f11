"""What a whole column of dates shows: their order, their century, and days that were swapped."""

from datetime import date

from ...messages import Fix, Notice, quoted
from ...settings import DateOrder, Settings
from ..table import Column
from . import dates
from .dates import DateForm
from .packed import Cells

# By chance, so many dates would all fall by the 12th of a month once in a hundred times.
_FEWEST_SWAPPED = 5
# Numbers beside a month's name that span this much, up to 31, are days.
_SPAN_OF_DAYS = 15
# As month and day. They span too little to show that way.
_ENDS_OF_MONTHS = {*enumerate((31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31), start=1), (2, 29)}
# Two-digit years this recent could as well be a century older, in a column that goes back so far.
_YEARS_IN_DOUBT = 12


def date_column(name: str, cells: Cells, settings: Settings) -> Column:
    texts, codes = cells.distinct()
    proven, unsure = dates.order_evidence(texts)
    order = settings.date_orders.get(name) or proven or settings.date_order
    this_year = date.today().year
    last_year, question, notices = settings.last_years.get(name), None, []
    lacks_years = _lacks_years(texts, this_year)
    if lacks_years and name not in settings.roles:
        return Column(name, "label", cells, remark="days without a year")
    if unsure and not order:
        question = _ask_order(name, unsure)
    elif lacks_years:
        last_year = last_year or this_year
    elif not last_year:
        last_year, question = _century(name, dates.short_years(texts, order), this_year, settings)
    is_swapped = name not in settings.date_orders and dates.half_swapped(texts, _FEWEST_SWAPPED)
    if is_swapped:
        notices.append(_tell_swapped(name, order, settings))
    form = DateForm(last_year or dates.LAST_YEAR, lacks_years, is_swapped)
    values, unreadable = dates.read_dates(texts, codes, order, form)
    return Column(
        name,
        "date",
        cells,
        values,
        unreadable,
        date_order=order,
        date_form=form,
        question=question,
        notices=tuple(notices),
    )


def dates_like(known: Column, cells: Cells, told: DateOrder | None) -> Column:
    texts, codes = cells.distinct()
    proven, unsure = dates.order_evidence(texts)
    order = proven or told or known.date_order
    # A typed date is never swapped: the list must show the fault too, though once is enough.
    fewest = 1 if known.date_form.is_swapped else _FEWEST_SWAPPED
    form = known.date_form._replace(is_swapped=dates.half_swapped(texts, fewest))
    values, unreadable = dates.read_dates(texts, codes, order, form)
    question = _ask_order(known.name, unsure) if unsure and not order else None
    return Column(
        known.name, "date", cells, values, unreadable, date_order=order, question=question
    )


def _ask_order(name: str, unsure: str) -> Notice:
    return Notice(
        "date_order",
        f"{quoted(name)} has dates such as {quoted(unsure)}, and the file does not settle "
        "whether the day, the month or the year comes first. Say which.",
        "error",
        tuple(Fix(label, {"date_order": each}) for each, label in dates.orders_for(unsure)),
    )


def _lacks_years(texts: list[str], this_year: int) -> bool:
    """Whether "Mar 31" is a day here. Spreadsheets write a month of a year as "Mar-31"."""
    pairs = dates.months_and_days(texts)
    days = {day for _, day in pairs}
    if len(days) > 1 and _ENDS_OF_MONTHS.issuperset(pairs):
        return True
    if not days or max(days) - min(days) < _SPAN_OF_DAYS:
        return False
    return max(days) > this_year % 100 or not any("-" in text or "'" in text for text in texts)


def _century(
    name: str, years: set[int], this_year: int, settings: Settings
) -> tuple[int | None, Notice | None]:
    """The last year that two digits stand for, where the usual one puts old dates in the future."""
    if not years or max(years) <= this_year or min(years) >= 2000:
        return None, None
    recent = [year for year in sorted(years) if this_year - _YEARS_IN_DOUBT <= year <= this_year]
    if not recent:
        return this_year, None
    # The newest date is likeliest to come just before a gap.
    following = {year: min(y for y in years if y > year) for year in recent}
    likeliest = sorted(recent, key=lambda year: year - following[year])[:3]
    fixes = tuple(
        Fix(
            f"From {following[last] - 100} to {last}",
            {"last_years": {**settings.last_years, name: last}},
        )
        for last in sorted({*likeliest, recent[-1]}, reverse=True)
    )
    message = (
        f"{quoted(name)} has two-digit years that span a century, so {recent[-1] % 100:02} may be "
        f"{recent[-1] - 100} or {recent[-1]}. Say which years they cover. If that is over a "
        "hundred, write them with four digits, or leave the column out."
    )
    leave_out = Fix("Leave the column out", {"roles": {**settings.roles, name: "label"}})
    return this_year, Notice("century", message, "error", (*fixes, leave_out))


def _tell_swapped(name: str, order: DateOrder | None, settings: Settings) -> Notice:
    return Notice(
        "swapped_dates",
        f"In {quoted(name)}, a spreadsheet seems to have swapped day and month wherever it could, "
        "and left the other dates as text. They are swapped back.",
        "warning",
        (Fix("Read them as written", {"date_orders": {**settings.date_orders, name: order}}),),
    )
