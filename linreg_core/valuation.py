"""Values for new rows: with intervals, with flags, and with the reasons for each price."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .design import UNSEEN, CategoryFeature, NumberFeature
from .listings import Listings
from .messages import Cure, Notice, figure, quoted
from .model import Model
from .reading import Column
from .reading.dates import format_date
from .solvers.triangular import times
from .statistics.validation import held_out_coverage, held_out_margin

LOG_TARGET = Cure("Use the log of the target", {"log_target": True})


@dataclass(frozen=True, eq=False)
class Valuation:
    """The model's raw numbers, in the target's units. NaN where one is undefined."""

    value: Floats
    low: Floats
    high: Floats
    notices: list[list[Notice]]


def value_listings(model: Model, listings: Listings, cross_validate: bool = True) -> Valuation:
    design, estimate = model.design, model.estimate
    x = listings.matrix(design)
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
        notices[row].append(Notice("ragged", f"This row has {fault}.", "error"))
    for feature, column in zip(design.features, listings.columns, strict=True):
        found = (
            _level_flags(feature, column)
            if isinstance(feature, CategoryFeature)
            else _number_flags(feature, column)
        )
        for row, notice in found:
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


def shown(column: Column, value: float) -> str:
    if column.role == "date":
        return format_date(value)
    # Years and codes read badly with grouping.
    return figure(value, 7).replace(",", "") if abs(value) < 10_000 else figure(value, 7)


def _number_flags(feature: NumberFeature, column: Column) -> Iterator[tuple[int, Notice]]:
    name, (low, _, high) = quoted(column.name), feature.summary
    unreadable = column.unreadable.tolist()
    for row, text in zip(unreadable, column.texts(unreadable), strict=True):
        yield row, Notice("bad_cell", f"{name}: {column.complaint(text)}.", "error")
    stand_in = shown(column, feature.stand_in)
    missing = (
        Notice("undated", f"Valued as of {stand_in}, the latest sale.")
        if column.is_sale_date
        else Notice(
            "missing_value", f"{name} is missing, so the median, {stand_in}, stands in.", "warning"
        )
    )
    for row in sorted(set(np.flatnonzero(np.isnan(column.values)).tolist()) - set(unreadable)):
        yield row, missing
    for row in np.flatnonzero((column.values < low) | (column.values > high)).tolist():
        if feature.log and column.values[row] <= 0:
            yield row, Notice("no_log", f"{name} is zero or less, and so has no log.", "error")
        else:
            seen = f"{shown(column, low)} to {shown(column, high)}"
            message = f"{name} is {shown(column, column.values[row])}, outside the data's {seen}."
            yield row, Notice("out_of_range", message, "warning")


def _level_flags(feature: CategoryFeature, column: Column) -> Iterator[tuple[int, Notice]]:
    stand_in = "the rare levels" if feature.pooled else quoted(feature.baseline)
    for row in np.flatnonzero(feature.positions(column, slice(None)) == UNSEEN).tolist():
        level = quoted(column.levels[column.codes[row]])
        message = f"{quoted(column.name)}: {level} is not in the data; priced like {stand_in}."
        yield row, Notice("unseen_category", message, "warning")


def implied_values(model: Model, x: Floats) -> dict[int, Floats]:
    """For each redundant number, by its term's position: what the other numbers make it."""
    factor, centre = model.estimate.factor, model.estimate.problem.centre
    is_linear = np.array([term.kind == "linear" for term in model.design.terms])
    return {
        position: centre[position] + times(x - centre, weights)
        for position, weights in (factor.dependencies.items() if factor else ())
        if is_linear[position] and weights.any() and is_linear[weights != 0].all()
    }


def _contradiction_flags(
    model: Model, listings: Listings, x: Floats
) -> Iterator[tuple[int, Notice]]:
    columns = {column.name: column for column in listings.columns}
    for position, implied in implied_values(model, x).items():
        column = columns[model.design.terms[position].feature]
        tolerance = 1e-6 * np.ptp(model.estimate.problem.x[:, position])
        for row in np.flatnonzero(np.abs(column.values - implied) > tolerance).tolist():
            message = (
                f"{quoted(column.name)} is {shown(column, column.values[row])}, but the other "
                f"numbers make it {shown(column, implied[row])}, and the model goes by them."
            )
            yield row, Notice("contradiction", message, "warning")


def contributions(model: Model, house: Floats) -> tuple[float, Floats]:
    """The average house's value, and what each feature adds to it, on the model's scale."""
    means, weights = model.estimate.problem.means, model.estimate.coefficients[1:]
    owners = [n for n, feature in enumerate(model.design.features) for _ in feature.terms]
    parts = np.bincount(owners, weights * (house - means), len(model.design.features))
    return float(model.estimate.apply(means[None])[0]), parts.astype(float)
