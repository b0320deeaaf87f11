"""F tests of whole features, and the interval for the mean, under the chosen standard errors."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

import numpy as np

from ..arrays import Figure, Floats, Ints
from ..fitting.listings import Listings
from ..messages import Fix, LinregError, quoted
from ..solvers.blocks import row_slices
from ..statistics.inference import Inference
from ..terms import Design
from .analysis import Analysis

_CELLS_AT_ONCE = 1_000_000


class FTest(TypedDict):
    f: Figure
    p: Figure
    # Of the numerator and the denominator. A robust loss has no limit to the second.
    df: tuple[int, Figure]


class Terms(NamedTuple):
    """Of one fit, but for the intercept."""

    names: Sequence[str]
    inference: Inference


def terms_of(design: Design, names: Sequence[str]) -> Ints:
    """The positions of these features' terms, with those of the products that they are in."""
    return np.array(
        [
            position
            for block, span in design.spans.items()
            if any(each.name in names for each in (block, *block.features))
            for position in range(span.start, span.stop)
        ],
        np.intp,
    )


def f_test(inference: Inference, columns: Ints) -> FTest:
    f, p = inference.joint_test(columns)
    return {
        "f": f,
        "p": p,
        "df": (int(inference.factor.independent[columns].sum()), inference.test_df),
    }


def nested_test(first: Terms, second: Terms) -> FTest | None:
    """Of the terms that one of two fits of the same rows adds. None unless they are nested."""
    small, large = sorted((first, second), key=lambda terms: len(terms.names))
    has_same_intercept = small.inference.problem.intercept == large.inference.problem.intercept
    if not (has_same_intercept and set(small.names) < set(large.names)):
        return None
    added = np.array([n for n, name in enumerate(large.names) if name not in small.names], np.intp)
    test = f_test(large.inference, added)
    return None if math.isnan(test["f"]) else test


def chosen_test(model: Analysis) -> FTest | None:
    """That all the terms of the features named in the settings are zero."""
    if not (names := model.settings.test):
        return None
    fix = Fix("Test nothing", {"test": []})
    if absent := [name for name in names if name not in model.design.training]:
        raise LinregError(
            "bad_test", f"{quoted(absent[0])} is not a feature, so it cannot be tested.", fix
        )
    if not (inference := model.estimate.inference):
        message = (
            "There is no F test under a penalty, for an exact fit or before descent converges."
        )
        raise LinregError("bad_test", message, fix)
    return f_test(inference, terms_of(model.design, names))


def mean_intervals(model: Analysis, listings: Listings) -> tuple[Floats, Floats]:
    """The confidence interval for the mean of such rows, or under a log their median. Or NaN."""
    design, margins = model.design, np.full(len(listings), np.nan)
    if (inference := model.estimate.inference) and not model.uses_nearby:
        for rows in row_slices(len(listings), _CELLS_AT_ONCE // (len(design.terms) + 1) + 1):
            margins[rows] = inference.mean_margins(design.matrix(listings.by_name, rows))
    own = model.predicted(listings, with_widths=False).own
    return design.to_target_units(own - margins), design.to_target_units(own + margins)
