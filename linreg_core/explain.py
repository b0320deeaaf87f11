"""A fit in words: the notices about it, and a plain sentence for each coefficient."""

import math
from collections.abc import Iterator

import numpy as np

from .choosing.choice import Choice
from .design import CategoryFeature, Design, Feature, NumberFeature, Term
from .estimate import Estimate
from .messages import Cure, Notice, counted, figure, listed

CARRY_ON = Cure("Carry on to the optimum", {"iterations": None})
AUTOMATIC = Cure("Choose alpha for me", {"alpha": None, "iterations": None})
_SCALE = Cure("Scale the features", {"scaling": "zscore", "alpha": None, "iterations": None})


def fit_notices(estimate: Estimate, choice: Choice) -> Iterator[Notice]:
    yield from _descent_notices(estimate)
    yield from _redundancy_notices(estimate)
    problem = estimate.problem
    if estimate.settings.ridge == "auto":
        yield Notice("lambda", f"Cross-validation chose lambda = {figure(estimate.ridge)}.")
    if problem.is_wide and not estimate.ridge:
        yield Notice(
            "underdetermined",
            f"With {counted(problem.columns + problem.intercept, 'term')} and only "
            f"{counted(problem.rows, 'row')}, this is one of many exact fits, and says little "
            "about new rows.",
            "warning",
            (Cure("Use ridge", {"ridge": "auto"}),),
        )
    elif estimate.run and not estimate.solution and not estimate.ridge:
        message = "With this many terms, descent skips the test for redundant ones, and inference."
        yield Notice("no_rank_test", message)
    elif estimate.converged and not estimate.ridge and not estimate.inference:
        yield Notice("exact_fit", "The fit is exact, so there are no standard errors or intervals.")
    if estimate.settings.features is None:
        used = {column.name for column in choice.features}
        if unused := [
            f"{name} ({why})" for name, why in choice.reasons.items() if name not in used
        ]:
            yield Notice("columns_left_out", f"Not used as features: {listed(unused, 12)}.")


def _descent_notices(estimate: Estimate) -> Iterator[Notice]:
    run, landscape = estimate.run, estimate.landscape
    if not run or not landscape:
        return
    steps, limit = counted(run.steps, "step"), figure(landscape.stable_alpha, 6)
    unscaled = estimate.settings.scaling == "none"
    if run.status == "diverged":
        yield Notice(
            "diverged",
            f"Gradient descent diverged: with alpha {figure(run.alpha)}, each step overshoots "
            f"further and J grows. The largest stable alpha here is {limit}.",
            "error",
            (_SCALE, AUTOMATIC) if unscaled else (AUTOMATIC,),
        )
    elif run.status == "capped":
        yield Notice(
            "not_converged",
            f"Not converged: the run reached its cap of {steps} before theta settled.",
            "warning",
            (
                _SCALE
                if unscaled
                else AUTOMATIC
                if estimate.settings.alpha
                else Cure("Use the normal equation", {"method": "normal"}),
            ),
        )
    elif run.status == "stopped":
        needed = landscape.steps_needed(run.alpha)
        in_reach = needed is not None and needed < 100_000
        further = _SCALE if unscaled else Cure(CARRY_ON.label, AUTOMATIC.change)
        cure = CARRY_ON if in_reach else further
        unstable = f" Alpha is above {limit}, so more steps would diverge."
        yield Notice(
            "not_converged",
            f"Not converged after {steps}: theta is still short of the optimum."
            + _wrong_signs(estimate)
            + unstable * (run.alpha > landscape.stable_alpha),
            "warning",
            (cure,),
        )
    if run.momentum:
        plain = landscape.steps_needed(run.alpha)
        why = (
            f"plain steps would need about {figure(float(f'{plain:.2g}'))}"
            if plain
            else "plain steps can be slow with this many terms"
        )
        yield Notice("momentum", f"Descent used momentum and took {steps}; {why}.")


def _wrong_signs(estimate: Estimate) -> str:
    if not estimate.solution:
        return ""
    flipped = np.flatnonzero(estimate.coefficients[1:] * estimate.solution.theta[1:] < 0)
    names = [estimate.design.terms[position].name for position in flipped]
    return f" The sign of {listed(names, 3)} is still wrong." if names else ""


def _redundancy_notices(estimate: Estimate) -> Iterator[Notice]:
    if not (factor := estimate.factor):
        return
    terms, centre = estimate.design.terms, estimate.problem.centre
    for column, weights in factor.dependencies.items():
        matter = np.abs(weights) * factor.lengths > 1e-7 * factor.lengths[column]
        parts = [(weights[j], terms[j].name) for j in np.flatnonzero(matter)]
        constant = centre[column] - centre @ weights
        if abs(constant) > 1e-9 * (abs(centre[column]) + np.abs(centre * weights).sum()):
            parts.append((constant, ""))
        name = terms[column].name
        subject = f"[{name}]" if terms[column].level else name
        yield Notice(
            "redundant",
            f"XᵀX is not invertible, because {subject} = {_sum(parts)}. "
            f"So {name} is left out; the predictions are the same without it.",
            "warning" if len(factor.dependencies) == 1 and not terms[column].level else "info",
        )


def _sum(parts: list[tuple[float, str]], most: int = 6) -> str:
    text = ""
    for weight, name in sorted(parts, key=lambda part: part[0] < 0)[:most]:
        size, name = figure(abs(weight), 6), f"[{name}]" if " = " in name else name
        text += f" {'−' if weight < 0 else '+'} " + (
            size if not name else name if size == "1" else f"{size} × {name}"
        )
    return (text.removeprefix(" +").strip() or "0") + " …" * (len(parts) > most)


def meaning(design: Design, feature: Feature, term: Term, theta: float, p: float) -> str:
    """What one coefficient says, as in "one more beds at the same sqft: −26,035"."""
    if math.isnan(theta):
        return "left out: other terms already say this"
    if isinstance(feature, NumberFeature) and feature.degree > 1:
        return f"part of the curve in {term.feature}"
    others = [other.column.name for other in design.features[:3] if other is not feature]
    held = f" at the same {others[0]}" if len(others) == 1 else ", all else equal" * bool(others)
    logged = isinstance(feature, NumberFeature) and feature.log
    effect = theta * math.log(1.01) if logged else theta
    sentence = f"{_change(feature, term)}{held}: {_effect(design, effect)}"
    return sentence + ", not distinguishable from zero" * (p >= 0.05)


def _change(feature: Feature, term: Term) -> str:
    if isinstance(feature, CategoryFeature):
        return f"{term.level} rather than {feature.baseline}"
    name = term.feature
    if feature.summary[::2] == (0, 1):
        return f"{name} 1 rather than 0"
    step = "1% more" if feature.log else "one more"
    change = (
        f"{name} one year later"
        if feature.column.role == "date"
        else f"{step} {_one(name, feature.log)}"
    )
    if term.kind == "bend":
        return f"added above {term.name.rpartition(' ')[2]} for {change}"
    return f"{change} below {feature.knots[0]:.10g}" if feature.knots else change


def _one(name: str, keep_plural: bool) -> str:
    countable = name.lower().endswith(("beds", "baths", "rooms", "floors", "cars", "acres"))
    return name[:-1] if countable and not keep_plural else name


def _effect(design: Design, change: float) -> str:
    if design.log_target:
        change = 100 * math.expm1(min(change, 500))
    size = figure(change, 3 if design.log_target else 4)
    return "+" * (change > 0) + size + "%" * design.log_target
