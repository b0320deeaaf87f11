"""Values for new rows: with intervals, with flags, and with the reasons for each price."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from ..arrays import Flags, Floats, times
from ..fitting.folds import held_out_coverage
from ..fitting.listings import Listings
from ..fitting.model import Model
from ..messages import Cure, Notice, amount, quoted
from ..statistics.errors import held_out_margin

LOG_TARGET = Cure("Use the log of the target", {"log_target": True})


class Prediction(TypedDict):
    value: float | None
    low: float | None
    high: float | None
    notices: list[Notice]


@dataclass(frozen=True, eq=False)
class Valuation:
    """The model's raw numbers, in the target's units. NaN where one is undefined."""

    value: Floats
    low: Floats
    high: Floats
    notices: list[list[Notice]]

    def prediction(self, row: int) -> Prediction:
        value, low, high = (float(each[row]) for each in (self.value, self.low, self.high))
        return {"value": value, "low": low, "high": high, "notices": self.notices[row]}


def value_listings(model: Model, listings: Listings, cross_validate: bool = True) -> Valuation:
    design, estimate = model.design, model.estimate
    x = design.matrix(listings.houses)
    centre = np.where(listings.unusable | estimate.diverged, np.nan, estimate.apply(x))
    premiums = model.premiums(listings, centre)
    is_placed = np.zeros(len(listings), dtype=bool)
    if model.uses_nearby and model.choice.location:
        is_placed = ~np.isnan(listings.points(model.choice.location)[:, 0])
    with np.errstate(over="ignore", invalid="ignore"):
        margin = _margins(model, x, is_placed, cross_validate)
        value, low, high = (
            design.to_target_units(centre + premiums + m) for m in (0.0, -margin, margin)
        )

    notices: list[list[Notice]] = [[] for _ in range(len(listings))]
    for row, fault in listings.faults.items():
        if fault.kind == "summary":
            notices[row].append(Notice("summary", "A total or other summary, so it has no value."))
        else:
            notices[row].append(Notice("ragged", f"This row has {fault.reason}.", "error"))
    if model.uses_nearby:
        unplaced = Notice(
            "unplaced", "Nearby sales play no part until its own coordinates are given."
        )
        for row in np.flatnonzero(~is_placed).tolist():
            notices[row].append(unplaced)
    for feature, column in zip(design.features, listings.columns, strict=True):
        for row, notice in feature.flags(column):
            notices[row].append(notice)
    for row, notice in _contradiction_flags(model, listings, x):
        notices[row].append(notice)
    for row, notice in _value_flags(model, value):
        notices[row].append(notice)
    for row, fault in listings.faults.items():
        # What is wrong with its cells is beside the point.
        if fault.kind == "summary":
            del notices[row][1:]
    return Valuation(value, low, high, notices)


def _margins(model: Model, x: Floats, is_placed: Flags, cross_validate: bool) -> Floats:
    if not uses_held_out_errors(model):
        inference = model.estimate.inference
        return inference.prediction_margins(x) if inference else np.full(len(x), np.nan)
    if not cross_validate or not (held_out := model.held_out):
        return np.full(len(x), np.nan)
    without_nearby = held_out_margin(held_out.residuals + held_out.premiums)
    return np.where(is_placed, held_out_margin(held_out.residuals), without_nearby)


def _value_flags(model: Model, values: Floats) -> Iterator[tuple[int, Notice]]:
    prices = model.design.target.values[model.rows]
    if not prices_are_positive(model):
        return
    message = "The model gives zero or less here, though every known value is positive."
    for row in np.flatnonzero(values <= 0).tolist():
        yield row, Notice("not_positive", message, "warning", (LOG_TARGET,))
    for is_far, side, price in (
        ((values > 0) & (values < prices.min() / 2), "below the lowest", prices.min()),
        (values > 2 * prices.max(), "above the highest", prices.max()),
    ):
        message = f"This is far {side} sale, {amount(float(price), model.currency)}."
        for row in np.flatnonzero(is_far).tolist():
            yield row, Notice("far_from_sales", message, "warning")


def uses_held_out_errors(model: Model) -> bool:
    return (bool(model.estimate.ridge) or model.uses_nearby) and model.converged


def prices_are_positive(model: Model) -> bool:
    return bool((model.design.target.values[model.rows] > 0).all())


def measured_coverage(model: Model) -> float:
    """The share of held-out rows that fell inside their interval, or NaN."""
    if not (model.estimate.inference or uses_held_out_errors(model)) or not model.held_out:
        return np.nan
    residuals, margins, _ = model.held_out
    if uses_held_out_errors(model):
        return held_out_coverage(residuals)
    return np.nan if np.isnan(margins).any() else float((np.abs(residuals) <= margins).mean())


def implied_values(model: Model, x: Floats) -> dict[str, Floats]:
    """For each redundant number, by name: what the other numbers make it."""
    factor, centre = model.estimate.factor, model.estimate.problem.centre
    terms = model.design.terms
    is_plain = np.array([term.is_plain for term in terms])
    return {
        terms[position].name: centre[position] + times(x - centre, weights)
        for position, weights in (factor.dependencies.items() if factor else ())
        if is_plain[position] and weights.any() and is_plain[weights != 0].all()
    }


def _contradiction_flags(
    model: Model, listings: Listings, x: Floats
) -> Iterator[tuple[int, Notice]]:
    for name, implied in implied_values(model, x).items():
        column, known = listings.houses[name], model.design.sales[name].values
        tolerance = 1e-6 * (np.nanmax(known) - np.nanmin(known))
        for row in np.flatnonzero(np.abs(column.values - implied) > tolerance).tolist():
            message = (
                f"{quoted(name)} is {column.shown(column.values[row])}, but the other "
                f"numbers make it {column.shown(implied[row])}, and the model goes by them."
            )
            yield row, Notice("contradiction", message, "warning")
