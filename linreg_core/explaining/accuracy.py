"""The one error figure, as data and as a sentence."""

import math
from typing import TypedDict

from ..arrays import Figure, median
from ..fitting.listings import Listings
from ..messages import amount, counted, figure, percent, rounded
from ..validation.held_out import HeldOut, Scheme
from .analysis import Analysis

# That half are within any more than this says nothing.
_LARGEST_SHARE = 0.6
_LEAN = 0.05
# The coverage of fewer rows is luck.
_FEWEST_FOR_COVERAGE = 20


class Accuracy(TypedDict):
    by: Scheme
    rows: int
    # As shares of the true value, and undefined unless every one is positive.
    median_miss: Figure
    mean_miss: Figure
    rmse: Figure
    # The share inside their range.
    coverage: Figure
    # The figure, such as "9.8%", and the sentence that holds it.
    headline: str
    sentence: str


def accuracy(
    model: Analysis, listings: Listings | None, with_nearby: bool = True
) -> Accuracy | None:
    """None where the rows are too few. Without nearby sales, it is of a house with no place."""
    if model.estimate.diverged or not (held_out := model.held_out(listings)):
        return None
    errors, is_many = held_out.errors(with_nearby), len(held_out.rows) >= _FEWEST_FOR_COVERAGE
    if is_share_meaningful(model, errors.median_share):
        headline = f"{figure(rounded(100 * errors.median_share, 2))}%"
        claim = f"Half of its predictions are within {headline}"
    else:
        headline = amount(rounded(errors.mean_absolute, 3), model.currency)
        unit = " log units" if model.choice.subject.is_in_logs else ""
        claim = f"Off by {headline}{unit} on average"
    return {
        "by": held_out.by,
        "rows": len(held_out.rows),
        "median_miss": errors.median_share,
        "mean_miss": errors.mean_share,
        "rmse": errors.rmse,
        "coverage": model.ranges.coverage(held_out) if is_many else math.nan,
        "headline": headline,
        "sentence": f"{claim} on {held_out_words(held_out)}.{_lean(held_out)}",
    }


def _lean(held_out: HeldOut) -> str:
    """Which way the market has turned."""
    if held_out.by != "latest" or not held_out.design.data.subject.is_about_prices:
        return ""
    lean = median(held_out.values / held_out.actual) - 1
    if abs(lean) <= _LEAN:
        return ""
    side = "high" if lean > 0 else "low"
    return (
        f" Its values for them ran {percent(abs(lean))} too {side}, and it will miss the next by "
        "more if the market goes on that way."
    )


def is_share_meaningful(model: Analysis, share: float) -> bool:
    """A temperature or a score has no true zero, so only prices and logged targets have shares."""
    has_true_zero = model.choice.subject.is_about_prices or model.design.log_target
    return bool(has_true_zero) and not math.isnan(share) and share <= _LARGEST_SHARE


def held_out_words(held_out: HeldOut) -> str:
    noun = held_out.design.data.subject.noun
    some = counted(len(held_out.rows), noun)
    return {
        "folds": f"{noun}s that it has not seen",
        "share": f"{some} that were held out",
        "latest": f"the latest {some}, when fitted to the earlier ones",
        "list": f"the {counted(len(held_out.rows), 'row')} of your list with a true value",
    }[held_out.by]
