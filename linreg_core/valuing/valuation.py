"""Values for new rows: with intervals, with flags, and with the reasons for each price."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from ..arrays import Floats, times
from ..fitting.folds import held_out_coverage
from ..fitting.listings import Listings
from ..fitting.model import Model
from ..messages import Cure, Notice, quoted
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
    margin: Floats | float = np.nan
    with np.errstate(over="ignore", invalid="ignore"):
        if estimate.inference:
            margin = estimate.inference.prediction_margins(x)
        elif cross_validate and uses_held_out_errors(model) and model.held_out:
            margin = held_out_margin(model.held_out.residuals)
        value, low, high = (design.to_target_units(centre + m) for m in (0.0, -margin, margin))

    notices: list[list[Notice]] = [[] for _ in range(len(listings))]
    for row, fault in listings.faults.items():
        notices[row].append(Notice("ragged", f"This row has {fault.reason}.", "error"))
    for feature, column in zip(design.features, listings.columns, strict=True):
        for row, notice in feature.flags(column):
            notices[row].append(notice)
    for row, notice in _contradiction_flags(model, listings, x):
        notices[row].append(notice)
    if prices_are_positive(model):
        message = "The model gives zero or less here, though every known value is positive."
        for row in np.flatnonzero(value <= 0).tolist():
            notices[row].append(Notice("not_positive", message, "warning", (LOG_TARGET,)))
    return Valuation(value, low, high, notices)


def uses_held_out_errors(model: Model) -> bool:
    return bool(model.estimate.ridge) and model.converged


def prices_are_positive(model: Model) -> bool:
    return bool((model.design.target.values[model.rows] > 0).all())


def measured_coverage(model: Model) -> float:
    """The share of held-out rows that fell inside their interval, or NaN."""
    if not (model.estimate.inference or uses_held_out_errors(model)) or not model.held_out:
        return np.nan
    residuals, margins = model.held_out
    if not model.estimate.inference:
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
