"""Rows that are for sale, pending or withdrawn. Their prices were only asked."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Flags
from ...reading import Column, names
from ...reading.table import MISSING_LEVEL
from ..case import Case
from ..reason import Reason
from ..verdicts import AskingPrices, SetAside

_MOST_STATUSES = 12
_HALF, _NEARLY_ALL = 0.5, 0.9
# With fewer sales than this, the asking prices say more than they do.
_FEWEST_SALES = 8
# In the order in which they are tried: "sold subject to contract" is not yet sold.
_STATUSES = ("not sold", "sold", "for sale")


def unsold_rows(case: Case) -> Iterator[SetAside | AskingPrices]:
    if not case.is_judged(case.target):
        return
    columns = [c for c in case.columns("category") if len(c.levels) <= _MOST_STATUSES]
    found = (
        (c, rows) for test in (_by_words, _by_dates) for c in columns if (rows := test(c, case))
    )
    if not (first := next(found, None)):
        return
    column, (for_sale, not_sold) = first
    is_priced = case.rows.usable & (case.target.values > 0)
    asked = int(np.count_nonzero(is_priced & (for_sale | not_sold)))
    sales = int(is_priced.sum()) - asked
    if sales < min(_FEWEST_SALES, asked):
        yield AskingPrices(sales)
        return
    yield SetAside(for_sale, Reason.of("for_sale", column=column.name))
    yield SetAside(not_sold, Reason.of("not_sold", column=column.name))


def _by_words(column: Column, case: Case) -> tuple[Flags, Flags] | None:
    return unsold_by_words(column)


def unsold_by_words(column: Column) -> tuple[Flags, Flags] | None:
    """The rows for sale, and those that are neither for sale nor sold."""
    by_level = [next((s for s in _STATUSES if names.says(level, s)), "") for level in column.levels]
    if not {"for sale", "not sold"} & set(by_level):
        return None
    # "For sale" beside "for rent" is a kind of offer. "Active" alone may be a subscription.
    if "sold" not in by_level and not names.says(column.name, "status"):
        return None
    statuses = np.array(by_level)[column.codes]
    if (statuses != "").mean() < (_HALF if "sold" in by_level else _NEARLY_ALL):
        return None
    # Beside words for sold and for unsold, any other word is one more way of not having sold.
    is_other = np.array(["sold" in by_level and level != MISSING_LEVEL for level in column.levels])
    is_other = is_other[column.codes] & (statuses == "")
    return statuses == "for sale", (statuses == "not sold") | is_other


def _by_dates(column: Column, case: Case) -> tuple[Flags, Flags] | None:
    """In any language, the unsold levels are those whose rows have no date of sale."""
    date = case.sale_date
    if not date or not date.has_gaps or case.is_place(column) or not names.says(date.name, "final"):
        return None
    counts = np.bincount(column.codes)
    dated = np.bincount(column.codes, ~np.isnan(date.values)) / np.maximum(counts, 1)
    is_unsold = (dated == 0) & (counts >= 3)
    if not is_unsold.any() or not (dated[~is_unsold] >= _NEARLY_ALL).all():
        return None
    return is_unsold[column.codes], np.zeros(len(column.codes), dtype=bool)
