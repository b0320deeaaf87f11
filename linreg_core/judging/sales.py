"""Rows that a column says are no sales of this market: unsold, in another currency, or repeated."""

import numpy as np

from ..arrays import Flags, Ints, first_equal, hashed, logs_of, median
from ..choosing.judgement import Doubt
from ..choosing.reason import Reason
from ..reading import Column, names
from ..reading.cells.levels import is_yes_or_no, levels_of
from ..reading.cells.units import is_missing, kind_of
from ..reading.table import MISSING_LEVEL
from ..terms.fingerprints import text_codes
from ..terms.repeats import repeated_rows
from .review import Review
from .sample import filled
from .subject import find_namings

MOST_STATUSES = 12
# In the order in which they are tried: "sold subject to contract" is not yet sold.
_STATUSES = ("not sold", "sold", "closed", "for sale")
# With fewer sales than this, the asking prices say more than they do.
_FEWEST_SALES = 8
# Each parcel of a deed seems to cost at least so many times what a like home does.
_DEED_PREMIUM = 1.4
_PROBED_FOR_DEEDS = 600


def set_other_rows_aside(review: Review) -> None:
    if not review.subject.is_about_prices or review.settings.as_written:
        return
    for column in review.candidates("category", "number"):
        if column.is_numeric and not (_is_named_as("validity", column) and column.is_zero_or_one):
            continue
        column = levels_of(column, len(review.table))
        if 1 <= len(column.levels) <= MOST_STATUSES and column.name not in review.settings.trusted:
            _by_status(review, column)
            _by_currency(review, column)
    if review.may_doubt(review.target):
        originals = repeated_rows(
            review.table, review.target, find_namings(review.table), review.rows
        )
        review.set_aside(originals != np.arange(len(originals)), Reason.of("repeat"), originals)
        _by_deeds(review)


def unsold_by_words(column: Column) -> tuple[Flags, Flags] | None:
    """The rows for sale, and those that are neither for sale nor sold."""
    by_level = [next((s for s in _STATUSES if names.says(level, s)), "") for level in column.levels]
    if not {"for sale", "not sold"} & set(by_level):
        return None
    # A garage can be closed or reserved too, and "for sale" beside "for rent" is a kind of offer.
    if "sold" not in by_level and not _is_named_as("status", column):
        return None
    has_sales = bool({"sold", "closed"} & set(by_level))
    statuses = np.array(by_level)[column.codes]
    if (statuses != "").mean() < (0.5 if has_sales else 0.9):
        return None
    # Beside words for sold and for unsold, any other word is one more way of not having sold.
    is_other = np.array([has_sales and level != MISSING_LEVEL for level in column.levels])
    is_unsold = (statuses == "not sold") | (is_other[column.codes] & (statuses == ""))
    return statuses == "for sale", is_unsold


def _is_named_as(meaning: str, column: Column) -> bool:
    """With no word for anything but the sale, as "garage status" and "valid permit" have."""
    words = names.words(column.name).split()
    are_of_the_sale = all(names.says(word, meaning, "of a sale") for word in words)
    return names.says(column.name, meaning) and are_of_the_sale


def _by_status(review: Review, column: Column) -> None:
    if not review.may_doubt(column):
        return
    if not (found := unsold_by_words(column)):
        levels = _commonest(column, review.rows)
        is_coded = _is_named_as("status", column) and all(len(level) <= 3 for level in levels)
        is_ticked = names.says(column.name, "sold") and is_yes_or_no(levels)
        if len(levels) > 1 and (is_coded or is_ticked or _is_named_as("validity", column)):
            review.doubts.append(Doubt("validity", column.name, levels))
        return
    for_sale, not_sold = found
    is_priced = review.usable & (review.target.values > 0)
    asked = int(np.count_nonzero(is_priced & (for_sale | not_sold)))
    if (sales := int(is_priced.sum()) - asked) < min(_FEWEST_SALES, asked):
        review.few_sold = sales
        return
    review.set_aside(for_sale, Reason.of("for_sale", column=column.name))
    review.set_aside(not_sold, Reason.of("not_sold", column=column.name))


def _commonest(column: Column, rows: Ints) -> tuple[str, ...]:
    counts = dict(zip(column.levels, np.bincount(column.codes[rows]).tolist(), strict=False))
    present = [level for level, count in counts.items() if count and level != MISSING_LEVEL]
    return tuple(sorted(present, key=lambda level: (-counts[level], level)))


def _by_currency(review: Review, column: Column) -> None:
    levels = _commonest(column, review.rows)
    if len(levels) > 1 and (names.says(column.name, "currency") or _are_currencies(levels)):
        review.doubts.append(Doubt("currency", column.name, levels))
        for level in levels[1:] if review.may_doubt(column) else ():
            reason = Reason.of("other_currency", column=column.name, level=level)
            review.set_aside(column.codes == list(column.levels).index(level), reason)


def _are_currencies(levels: tuple[str, ...]) -> bool:
    """Codes such as ARS count beside one that is well known."""
    known = [kind_of(level.lower()) == "money" for level in levels]
    are_codes = all(len(level) == 3 and level.isupper() for level in levels)
    return all(known) or (are_codes and any(map(names.has_currency, levels)))


def _by_deeds(review: Review) -> None:
    """One deed over several parcels gives each of them the price of them all."""
    rows = review.rows
    if not (size := review.size) or not len(rows := rows[review.target.values[rows] > 0]):
        return
    # All the rows of some prices, which spares most tables the reading of any more text.
    keys = hashed(review.target.values[rows].view(np.uint64) >> np.uint64(8))
    last = min(_PROBED_FOR_DEEDS, len(rows)) - 1
    some = rows[keys <= np.partition(keys, last)[last]]
    for column in review.candidates("label", "category"):
        is_fine = column.role == "label" or 10 * len(column.levels) > len(review.table)
        if is_fine and _parcels(review, column, size, some).any():
            is_parcel = _parcels(review, column, size, rows)
            review.set_aside(rows[is_parcel], Reason.of("one_deed", column=column.name))


def _parcels(review: Review, column: Column, size: Column, rows: Ints) -> Flags:
    """None, unless rows with one text have one price, which is too high for any one of them."""
    texts, none = column.texts(rows), np.zeros(len(rows), dtype=bool)
    firsts = first_equal(text_codes(texts))
    is_later = firsts != np.arange(len(rows))
    later = [row for row in np.flatnonzero(is_later).tolist() if not is_missing(texts[row])]
    prices, sizes = review.target.values[rows], size.values[rows]
    if not later or (prices == prices[firsts])[later].mean() < 0.9:
        return none
    # A home that is sold with its garage or its cellar is still one home at its price.
    smallest, largest = np.full(len(rows), np.inf), np.zeros(len(rows))
    np.fmin.at(smallest, firsts, sizes)
    np.fmax.at(largest, firsts, sizes)
    is_shared = np.isin(firsts, firsts[later])
    is_parcel: Flags = is_shared & ((smallest < largest)[firsts] | np.isnan(sizes))
    if len(set(firsts[is_parcel].tolist())) < 2 or is_parcel.all():
        return none
    rates = np.log(prices) - filled(logs_of(sizes))
    is_dear = median(rates[is_parcel]) - median(rates[~is_parcel]) > np.log(_DEED_PREMIUM)
    return is_parcel if is_dear else none
