"""A model as plain data with fixed keys: by term, by model and by predicted row."""

import json
import math
from dataclasses import asdict, is_dataclass
from typing import Any

import numpy as np

from .explain import meaning
from .model import Model
from .valuation import Valuation

Json = dict[str, Any]
_INFERENCE_KEYS = ("se", "t", "p", "low", "high", "vif")


def terms(model: Model) -> list[Json]:
    design, inference = model.design, model.estimate.inference
    columns = {"theta": model.theta, "theta_scaled": model.theta_scaled}
    columns |= dict.fromkeys(_INFERENCE_KEYS, np.full(len(model.names), np.nan))
    if inference:
        low, high = inference.theta - inference.margins, inference.theta + inference.margins
        values = inference.se, inference.t, inference.p, low, high, inference.vif
        columns |= zip(_INFERENCE_KEYS, map(model.by_term, values), strict=True)
    rows: list[Json] = [
        {"name": name, **dict(zip(columns, numbers, strict=True))}
        for name, *numbers in zip(model.names, *(c.tolist() for c in columns.values()), strict=True)
    ]
    if design.intercept:
        rows[0]["meaning"] = f"{design.target_name} when every other term is zero"
    owned = [(feature, term) for feature in design.features for term in feature.terms]
    for row, (feature, term) in zip(rows[design.intercept :], owned, strict=True):
        row["meaning"] = (
            ""
            if model.estimate.diverged
            else meaning(design, feature, term, row["theta"], row["p"])
        )
    return rows


def summary(model: Model) -> Json:
    estimate, run = model.estimate, model.estimate.run
    inference, usable = estimate.inference, not estimate.diverged
    f, f_p = inference.f_test if inference else (None, None)
    return {
        "target": model.design.target.name,
        "features": [column.name for column in model.design.columns],
        "rows": len(model.table),
        "rows_used": model.rows_used,
        "converged": model.converged,
        "r_squared": model.r_squared if usable else None,
        "adjusted_r_squared": inference and inference.adjusted_r_squared,
        "rmse": model.errors(estimate.residuals).rmse if usable else None,
        "f": f,
        "f_p": f_p,
        "lambda": estimate.ridge,
        "alpha": run and run.alpha,
        "steps": run and run.steps,
    }


def predictions(valuation: Valuation) -> list[Json]:
    numbers = valuation.value.tolist(), valuation.low.tolist(), valuation.high.tolist()
    return [
        {"value": value, "low": low, "high": high, "notices": notices}
        for value, low, high, notices in zip(*numbers, valuation.notices, strict=True)
    ]


def to_json(value: object) -> str:
    """Strict JSON: a number that is undefined becomes null."""
    return json.dumps(_plain(value), allow_nan=False)


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    return _plain(asdict(value)) if is_dataclass(value) and not isinstance(value, type) else value
