"""Check my answer: a typed theta against the optimum and against the current run."""

import re
from decimal import Decimal
from typing import TypedDict

import numpy as np

from ..arrays import Floats
from ..fitting.estimate import parameter_names
from ..fitting.training import Training
from ..messages import LinregError, counted, listed, quoted
from ..settings import Scaling
from ..solvers.problem import Scaler
from .descent import lowest_point
from .workspace import Workspace

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?", re.IGNORECASE)
_LABEL = re.compile(r"(?<![\w.])[^\W\d][\w ]{0,60}(?:[\[(]\d+[\])])?\s*[=:]")
# MATLAB prints "1.0e+04 *" above a vector.
_COMMON_FACTOR = re.compile(r"\s*1\.0*e([-+]?\d{1,2})\s*\*")
_UNITS: dict[Scaling, str] = {
    "none": "in the data's units",
    "zscore": "scaled by the sample SD",
    "zscore-population": "scaled by the population SD",
    "range": "scaled by the range",
    "minmax": "scaled from minimum to maximum",
}


class Reading(TypedDict):
    units: str
    cost: float | None
    gradient: Floats
    match: str | None


class Check(TypedDict):
    verdict: str
    matched: bool
    readings: list[Reading]


def check(work: Workspace, text: str) -> Check:
    descended, landscape = work.descended, work.training.landscape.value
    estimate, settings, active = descended.estimate, descended.settings, landscape.active
    typed = _parse(text, parameter_names(work.training))
    theta = landscape.full(np.array([float(number) for number in typed]))
    optimum = landscape.in_data_units(lowest_point(work))
    readings: list[Reading] = []
    for scaling in dict.fromkeys(("none", "zscore", "zscore-population", settings.scaling)):
        scaler = Scaler.of(estimate.problem, scaling)
        candidates = {"the optimum": optimum}
        # Homework that scales another way walks another path.
        if scaling != settings.scaling and settings.iterations:
            rerun = descended.refit(scaling=scaling).estimate
            unscaled = " without scaling" if scaling == "none" else ""
            candidates[f"the result of the same steps{unscaled}"] = rerun.coefficients
        candidates["the current run's result"] = estimate.coefficients
        matches = [
            name
            for name, best in candidates.items()
            if _agrees(typed, scaler.to_scaled(best)[active])
        ]
        cost, gradient = _cost_and_gradient(work.training, scaler, theta)
        readings.append(
            {
                "units": _UNITS[scaling],
                "cost": cost,
                "gradient": gradient[active][:8],
                "match": next(iter(matches), None),
            }
        )
    found = next((reading for reading in readings if reading["match"]), None)
    verdict = (
        f"This is {found['match']}, {found['units']}."
        if found
        else "None matches: this is not the optimum or the current run's result in any units. "
        "If it came from descent, set Alpha, Iterations and Scaling as in your own code."
    )
    return {"verdict": verdict, "matched": found is not None, "readings": readings}


def _parse(text: str, names: list[str]) -> list[Decimal]:
    """Takes what Octave, MATLAB, NumPy or a person prints: labels, brackets, any separator."""
    text = re.sub(r"array|np\.float64|[\[\]()]", " ", _LABEL.sub(" ", text.replace("−", "-")))
    factor = _COMMON_FACTOR.match(text)
    text = text[factor.end() :] if factor else text
    parts = re.split(r"[\s,;]+", text.strip(" \n\t,;"))
    if len(parts) != len(names):
        parts = re.split(r"[\s,;]+", re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text).strip(" \n\t,;"))
    for part in parts:
        if not _NUMBER.fullmatch(part) or len(part) > 40:
            raise LinregError("bad_theta", f"{quoted(part)} is not a number.")
    if len(parts) != len(names):
        raise LinregError(
            "bad_theta",
            f"Theta needs {counted(len(names), 'number')} ({listed(names)}); found {len(parts)}.",
        )
    return [Decimal(part).scaleb(int(factor[1]) if factor else 0) for part in parts]


def _agrees(typed: list[Decimal], truth: Floats) -> bool:
    """Right to the last digit typed, rounded or cut off; but 0 is not right for 0.4."""
    values = np.array([float(number) for number in typed])
    last_digit = np.array([10.0 ** int(number.as_tuple().exponent) for number in typed])
    noise = 1e-10 * np.abs(truth) + 1e-13 * np.abs(truth).max()
    return bool(
        (np.abs(values - truth) <= np.minimum(last_digit, 0.05 * np.abs(truth)) + noise).all()
    )


def _cost_and_gradient(training: Training, scaler: Scaler, scaled: Floats) -> tuple[float, Floats]:
    """The penalty stays on the model's own scaling, whatever units the answer is in."""
    landscape, own = training.landscape.value, training.scaler
    theta = scaler.to_data_units(scaled)
    slopes = landscape.full(landscape.gradient(own.to_scaled(theta)[landscape.active]))
    weights = (slopes[1:] * own.scale + slopes[0] * (own.shift - scaler.shift)) / scaler.scale
    return training.cost(theta), np.append(slopes[0], weights)
