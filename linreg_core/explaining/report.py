"""A model as plain data with fixed keys, by term and as a whole."""

import math
from typing import TypedDict, cast

import numpy as np

from ..arrays import Floats
from ..messages import amount, counted, figure, rounded
from ..solvers.problem import Problem
from ..statistics.anova import Anova, anova
from ..terms import Block, Step, Term
from .analysis import Analysis

_INFERENCE_KEYS = ("se", "t", "p", "low", "high", "vif")
_HANDFUL = 15
NOT_FROM_ZERO = "not distinguishable from zero"


class TermReport(TypedDict):
    name: str
    theta: float | None
    theta_scaled: float | None
    se: float | None
    t: float | None
    p: float | None
    low: float | None
    high: float | None
    vif: float | None
    # Theta in standard deviations of the target, for one of the term.
    standardised: float | None
    meaning: str


# "lambda" is a keyword, which rules out the class syntax.
_Lambda = TypedDict("_Lambda", {"lambda": float})


class Summary(_Lambda):
    target: str
    features: list[str]
    rows: int
    rows_used: int
    log_target: bool
    converged: bool
    r_squared: float | None
    # "R²", with any way in which it is not the usual one.
    r_squared_label: str
    adjusted_r_squared: float | None
    rmse: float | None
    # On the model's scale, so of the log where the target is logged.
    residual_se: float | None
    errors: str
    f: float | None
    f_p: float | None
    anova: Anova | None
    # Of every interval.
    level: float
    penalty: str
    loss: str
    weights: str | None
    df_residual: int | None
    aic: float | None
    alpha: float | None
    steps: int | None


def term_columns(model: Analysis) -> dict[str, Floats]:
    inference = model.estimate.inference
    columns = {"theta": model.theta, "theta_scaled": model.theta_scaled}
    columns |= dict.fromkeys(_INFERENCE_KEYS, np.full(len(model.names), np.nan))
    if inference:
        low, high = inference.theta - inference.margins, inference.theta + inference.margins
        values = inference.se, inference.t, inference.p, low, high, inference.vif
        columns |= zip(_INFERENCE_KEYS, map(model.by_term, values), strict=True)
    return columns


def terms(model: Analysis) -> list[TermReport]:
    design, problem, columns = model.design, model.estimate.problem, term_columns(model)
    spreads = np.sqrt(
        problem.squared_deviations / problem.weighted(_about_mean(problem) ** 2).sum()
    )
    columns["standardised"] = model.by_term(
        np.append(np.nan, spreads) * model.estimate.coefficients
    )
    by_term = zip(*(column.tolist() for column in columns.values()), strict=True)
    rows = [
        cast(TermReport, {"name": name, **dict(zip(columns, numbers, strict=True)), "meaning": ""})
        for name, numbers in zip(model.names, by_term, strict=True)
    ]
    if design.intercept:
        rows[0]["meaning"] = f"{design.target_name} when every other term is zero"
    # Under ridge no p is shown, but its approximation still tells what may be chance.
    covariance = None if model.settings.smooth else model.estimate.covariance
    chances = (covariance.p[1:] if covariance else np.zeros(len(design.terms))).tolist()
    if not model.estimate.diverged:
        for block, span in design.spans.items():
            own = rows[span.start + design.intercept : span.stop + design.intercept]
            for row, term, step, p in zip(
                own, block.terms, block.steps, chances[span], strict=True
            ):
                row["meaning"] = _meaning(model, block, term, step, row["theta"], p)
    return rows


def _about_mean(problem: Problem) -> Floats:
    return problem.y - float(problem.weighted(problem.y).sum()) / problem.total_weight


def _meaning(
    model: Analysis, block: Block, term: Term, step: Step, theta: float | None, p: float
) -> str:
    """What one coefficient says, as in "one more bed at the same sqft: −26,035"."""
    if theta is None or math.isnan(theta):
        return "left out: other terms already say this"
    if theta == 0 and model.settings.lasso:
        return "set to zero by the lasso"
    if term.caveat:
        return term.caveat
    change = theta * step.size
    sentence = f"{step.words}{_condition(model, block)}: {effect(model, change)}"
    if money := in_money(model, change):
        noun = "house" if model.choice.subject.is_about_homes else "row"
        sentence += f", or {money} on a typical {noun}"
    return ", ".join(filter(None, [sentence, caution(model, term.support, p)]))


def _condition(model: Analysis, block: Block) -> str:
    design = model.design
    if len(block.features) > 1:
        return ""
    combined = design.blocks[len(design.features) :]
    if partners := [other.name for other in combined if block in other.features]:
        return f", before what {partners[0]} adds"
    if held := same_total(model, block):
        return held
    others = [other.name for other in design.features[:3] if other is not block]
    if len(others) == 1:
        return f" at the same {others[0]}"
    return ", all else equal" if others else ""


def same_total(model: Analysis, block: Block) -> str:
    """More basement, with the living area held still, is less of the other floors."""
    design = model.design
    for total in model.choice.judgement.totals:
        if block.name in total.parts and total.name in design.training:
            return f" at the same {total.name}"
    computed = design.computed_from.get(block.name)
    return f" at the same {computed}" if computed else ""


def caution(model: Analysis, support: int | None, p: float | None) -> str:
    """Why an effect is not to be taken at its word, or nothing."""
    rows = model.rows_used
    if support is not None and support < min(_HANDFUL, max(rows / 50, min(rows / 4, 5))):
        return f"from only {counted(support, model.choice.subject.noun)}"
    return NOT_FROM_ZERO if may_be_chance(model, p) else ""


def may_be_chance(model: Analysis, p: float | None) -> bool:
    """As when its interval holds zero."""
    return (p or 0) >= 1 - model.options.confidence


def effect(model: Analysis, change: float, digits: int | None = None) -> str:
    """A change on the model's scale, in the target's units or in per cent, perhaps rounded."""
    sign = "+" if change > 0 else ""
    if model.design.log_target:
        share = 100 * math.expm1(min(change, 500))
        return f"{sign}{figure(rounded(share, 2) if digits else share, 3)}%"
    return sign + amount(rounded(change, digits) if digits else change, model.currency, 4)


def in_money(model: Analysis, change: float, start: float = 0.0) -> str:
    """An effect in per cent, on the typical house. Empty for any other effect."""
    if model.typical_price is None:
        return ""
    before = model.typical_price * math.exp(min(start, 200))
    money = rounded(before * math.expm1(min(change, 200)), 2)
    return ("+" if change > 0 else "") + amount(money, model.currency)


def summary(model: Analysis) -> Summary:
    estimate, run, design = model.estimate, model.estimate.run, model.design
    inference = estimate.inference
    f, f_p = inference.f_test if inference else (None, None)
    label = "R²" if design.intercept else "R² (uncentred)"
    settings, cluster = model.settings, model.settings.cluster
    return {
        "target": design.target.name,
        "features": [column.name for column in design.columns],
        "rows": len(model.table),
        "rows_used": model.rows_used,
        "log_target": design.log_target,
        "converged": model.converged,
        "r_squared": model.r_squared,
        "r_squared_label": f"{label} of the log" if design.log_target else label,
        "adjusted_r_squared": inference.adjusted_r_squared if inference else None,
        "rmse": None if estimate.diverged else model.errors(estimate.residuals).rmse,
        "residual_se": math.sqrt(inference.variance)
        if inference and estimate.robust_weights is None
        else None,
        "errors": f"clustered by {cluster}"
        if cluster
        else model.settings.errors.replace("hc", "HC"),
        "f": f,
        "f_p": f_p,
        "anova": anova(inference) if inference else None,
        "level": model.options.confidence,
        "lambda": estimate.training.strength,
        "penalty": penalty_words(model),
        "loss": estimate.training.objective.loss.name,
        "weights": settings.weights,
        "df_residual": inference.df if inference else None,
        "aic": inference.aic if inference else None,
        "alpha": run.alpha if run else None,
        "steps": run.steps if run else None,
    }


def penalty_words(model: Analysis) -> str:
    """As in "ridge, lambda 3". Empty without a penalty."""
    if model.settings.smooth:
        return "smooth, learned for each block"
    kind = "lasso" if model.settings.lasso else "ridge" if model.settings.ridge else ""
    return kind and f"{kind}, lambda {figure(model.estimate.training.strength)}"
