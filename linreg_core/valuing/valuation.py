"""Values for new rows: with intervals, with flags, and with the reasons for each price."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypedDict, get_args

import numpy as np

from ..arrays import EVERY_ROW, Flags, Floats
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings, usual_terms
from ..messages import Fix, Notice, amount, quoted
from ..reading import Table
from .own_rows import predicted_unseen

LOG_TARGET = Fix("Use the log of the target", {"log_target": True})

# From the least to the most.
Doubt = Literal["", "thin data", "probable error"]
DOUBTS: tuple[Doubt, ...] = get_args(Doubt)
# These flags say only that the sales, or the row, give little to go on.
_THIN = (
    "few_sales",
    "unseen_category",
    "never_sold",
    "out_of_range",
    "missing_value",
    "no_location",
    "not_held_out",
)


class Prediction(TypedDict):
    value: float | None
    low: float | None
    high: float | None
    # The range is the textbook's prediction interval, and not one from held-out errors.
    is_classical: bool
    notices: list[Notice]


@dataclass(frozen=True, eq=False)
class Valuation:
    """The model's raw numbers, in the target's units. NaN where one is undefined."""

    value: Floats
    low: Floats
    high: Floats
    is_classical: Flags
    notices: list[list[Notice]]
    # Whether nearby sales play a part.
    is_placed: Flags

    def prediction(self, row: int) -> Prediction:
        value, low, high = (float(each[row]) for each in (self.value, self.low, self.high))
        return {
            "value": value,
            "low": low,
            "high": high,
            "is_classical": bool(self.is_classical[row]),
            "notices": self.notices[row],
        }


def doubt_of(notices: Iterable[Notice]) -> Doubt:
    codes = {notice.code for notice in notices if notice.level != "info"}
    if not codes:
        return ""
    return "thin data" if codes.issubset(_THIN) else "probable error"


def value_listings(model: Analysis, listings: Listings, with_ranges: bool = True) -> Valuation:
    design, predicted = model.design, predicted_unseen(model, listings)
    value = design.to_target_units(predicted.values)
    with np.errstate(over="ignore", invalid="ignore"):
        low, high = (
            model.ranges.of(predicted, listings)
            if with_ranges
            else np.full((2, len(value)), np.nan)
        )

    notices: list[list[Notice]] = [[] for _ in range(len(listings))]
    for row, fault in listings.faults.items():
        notices[row].append(Notice("ragged", f"This row has {fault.reason}.", "error"))
    if model.uses_nearby:
        unplaced = Notice(
            "unplaced", "Nearby sales play no part until its own coordinates are given."
        )
        for row in np.flatnonzero(~predicted.is_placed).tolist():
            notices[row].append(unplaced)
    for notice in _assumed_terms(model, listings):
        for own in notices:
            own.append(notice)
    for block in design.blocks:
        for row, notice in block.flags(listings.by_name):
            notices[row].append(notice)
            if notice.code == "never_sold":
                low[row] = high[row] = np.nan
    for row, notice in _contradiction_flags(model, listings):
        if notice.code == "contradiction" or not any(
            each.code in ("unseen_category", "never_sold") for each in notices[row]
        ):
            notices[row].append(notice)
    for row in np.flatnonzero(model.is_featureless(listings) & ~listings.unusable).tolist():
        slips = [notice for notice in notices[row] if notice.code == "bad_cell"]
        notices[row] = [Notice("no_features", "It gives none of the features.", "error"), *slips]
    misplaced = model.whereabouts_flags(listings).items()
    for row, notice in (*misplaced, *_value_flags(model, value)):
        notices[row].append(notice)
    for row, fault in listings.faults.items():
        # What is wrong with its cells is beside the point.
        if fault.kind == "summary":
            notices[row] = [Notice("summary", "A total or other summary, so it has no value.")]
    is_classical = model.ranges.are_classical(predicted, low)
    return Valuation(value, low, high, is_classical, notices, predicted.is_placed)


def _assumed_terms(model: Analysis, listings: Listings) -> Iterator[Notice]:
    written = Table.of_names(list(listings.written))
    for name, usual in usual_terms(model.design).items() if listings.written else ():
        if not written.true_name(name):
            message = f"{quoted(name)} is taken to be {quoted(usual)}, the commonest."
            yield Notice("usual_terms", message)


def _value_flags(model: Analysis, values: Floats) -> Iterator[tuple[int, Notice]]:
    lowest, highest = model.target_range
    if lowest <= 0 or model.data.subject.is_in_logs:
        return
    message = "The model gives zero or less here, though every known value is positive."
    for row in np.flatnonzero(values <= 0).tolist():
        yield row, Notice("not_positive", message, "warning", (LOG_TARGET,))
    for is_far, side, price in (
        ((values > 0) & (values < lowest / 2), "below the lowest", lowest),
        (values > 2 * highest, "above the highest", highest),
    ):
        known = "sale" if model.data.subject.is_about_homes else "known value"
        message = f"This is far {side} {known}, {amount(price, model.currency)}."
        for row in np.flatnonzero(is_far).tolist():
            yield row, Notice("far_from_sales", message, "warning")


def _contradiction_flags(model: Analysis, listings: Listings) -> Iterator[tuple[int, Notice]]:
    """Rows that break an identity which holds in every sale."""
    if not model.identities:
        return
    x = model.design.encode(listings.by_name, EVERY_ROW)
    for identity in model.identities:
        term, own = model.design.terms[identity.position], x.column(identity.position)
        implied = identity.implied(x)
        rows = np.flatnonzero(np.abs(own - implied) > identity.tolerance).tolist()
        if not identity.is_plain:
            message = f"No row combines {quoted(term.name)} with its other features in this way."
            yield from ((row, Notice("never_sold", message, "warning")) for row in rows)
            continue
        column = listings.by_name[term.name]
        for row in (row for row in rows if not np.isnan(column.values[row])):
            message = (
                f"{quoted(term.name)} is {column.shown(own[row])}, but the other "
                f"numbers make it {column.shown(implied[row])}, and the model uses that."
            )
            yield row, Notice("contradiction", message, "warning")
