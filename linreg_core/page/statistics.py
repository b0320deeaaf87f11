"""What stands behind "Standard errors and p", and the lasso's path."""

from typing import TypedDict

import numpy as np

from ..explaining.hypotheses import FTest, f_test, mean_intervals, terms_of
from ..fitting.lambdas import lasso_grid, lasso_path
from ..statistics.breusch_pagan import BreuschPagan, breusch_pagan
from .house import house_of
from .plain import House, Numbers
from .workspace import Workspace

_MOST_TESTED, _MOST_DRAWN, _PATH_POINTS = 300, 60, 30


class FeatureTest(FTest):
    name: str


class Tests(TypedDict):
    # Those with several terms. For any other, F would only repeat t.
    features: list[FeatureTest]
    # Of the features that the user has ticked.
    chosen: FTest | None
    breusch_pagan: BreuschPagan | None


class TermPath(TypedDict):
    name: str
    # Scaled, for each lambda.
    theta: Numbers


class LassoPath(TypedDict):
    lambdas: Numbers
    # Those that last longest come first.
    terms: list[TermPath]
    # For each lambda, how many are not zero.
    counts: list[int]


def tests(work: Workspace) -> Tests | None:
    design, inference = work.design, work.model.estimate.inference
    if not inference:
        return None
    own = {each.name: terms_of(design, [each.name]) for each in design.features[:_MOST_TESTED]}
    several = {name: terms for name, terms in own.items() if len(terms) > 1}
    chosen = terms_of(design, work.settings.test)
    return {
        "features": [{"name": name, **f_test(inference, terms)} for name, terms in several.items()],
        "chosen": f_test(inference, chosen) if len(chosen) else None,
        "breusch_pagan": breusch_pagan(inference),
    }


def mean_interval(work: Workspace, house: House) -> tuple[float | None, float | None]:
    low, high = mean_intervals(work.model, house_of(work.model, house))
    return low[0], high[0]


def shrinkage(work: Workspace) -> LassoPath:
    problem, scaler = work.training.problem, work.training.scaler

    def build() -> LassoPath:
        lambdas = lasso_grid(problem, work.settings.scaling, _PATH_POINTS)
        weights = np.array(
            [theta[1:] * scaler.scale for theta in lasso_path(problem, scaler, lambdas)]
        )
        order = np.lexsort((-np.abs(weights).sum(axis=0), -np.count_nonzero(weights, axis=0)))
        return {
            "lambdas": lambdas,
            "terms": [
                {"name": work.design.terms[j].name, "theta": weights[:, j]}
                for j in order[:_MOST_DRAWN].tolist()
            ],
            "counts": np.count_nonzero(weights, axis=1).tolist(),
        }

    return work.latest("design", "lasso path", work.settings.scaling, build)
