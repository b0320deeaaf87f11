"""The Result view: the fit, its chart, and the house being priced."""

from collections.abc import Mapping

import numpy as np

from .. import report
from ..arrays import Floats, spread
from ..design import CategoryFeature, Feature, NumberFeature
from ..listings import Listings, listings_from, unpriced_rows
from ..model import Model
from ..reading import Column
from ..reading.dates import format_date
from ..report import Json
from ..solvers.normal import estimated_seconds
from ..valuation import contributions, implied_values, value_listings
from .data import describe_categories

MOST_POINTS = 2000
_MOST_BARS = 12


def describe_model(model: Model) -> Json:
    estimate, design = model.estimate, model.design
    axis, rows = chart_feature(model), spread(model.rows_used, MOST_POINTS)
    fitted = design.to_target_units(estimate.problem.y[rows] - estimate.residuals[rows])
    return report.summary(model) | {
        "terms": report.terms(model),
        "notices": model.notices,
        "modelled": design.target_name,
        "intercept": design.intercept,
        "log_target": design.log_target,
        "diverged": estimate.diverged,
        "has_inference": estimate.inference is not None,
        "is_quick_to_compare": is_quick(model) and _descends_quickly(model),
        "categories": describe_categories(design),
        "inputs": _inputs(model),
        "unpriced": len(unpriced_rows(model.table, design.target)),
        "points": {
            "feature": axis and axis.column.name,
            "x": axis.filled(axis.column, model.rows[rows]) if axis else fitted,
            "y": design.target.values[model.rows[rows]],
        },
        "costs": _cost_curve(model),
    }


def is_quick(model: Model) -> bool:
    """Whether extra fits can run unasked without holding up the next keystroke."""
    problem = model.estimate.problem
    return estimated_seconds(problem.rows, problem.columns + 10) < 0.15


def _descends_quickly(model: Model) -> bool:
    settings, factor = model.settings, model.estimate.factor
    if model.estimate.run:
        return True
    if settings.iterations is not None:
        return settings.iterations <= 5000
    is_automatic = settings.alpha is None and settings.scaling.startswith("zscore")
    return is_automatic and factor is not None and factor.worst_inflation < 1e4


def chart_feature(model: Model) -> NumberFeature | None:
    """The numeric feature that moves most closely with the target."""
    rows = model.rows[spread(model.rows_used, 500)]
    y = model.design.target.values[rows]
    y = y - y.mean()

    def closeness(feature: NumberFeature) -> float:
        x = feature.filled(feature.column, rows)
        x = x - x.mean()
        return abs(float(x @ y)) / (float(np.sqrt(x @ x)) or np.inf)

    numeric = [f for f in model.design.features[:200] if isinstance(f, NumberFeature)]
    return max(numeric, key=closeness, default=None)


def _inputs(model: Model) -> list[Json]:
    """A typical house, in which a redundant number agrees with the others."""
    features, terms = model.design.features, model.design.terms
    typical = {f.column.name: f.stand_in for f in features if isinstance(f, NumberFeature)}
    x = np.array([[typical.get(term.feature, 0.0) for term in terms]])
    for position, implied in implied_values(model, x).items():
        typical[terms[position].feature] = round(float(implied[0]), 9) + 0.0
    return [_input(feature, typical) for feature in features]


def _input(feature: Feature, typical: Mapping[str, float]) -> Json:
    column = feature.column
    if isinstance(feature, CategoryFeature):
        levels = sorted((feature.baseline, *feature.levels, *feature.pooled))
        return {"name": column.name, "typical": feature.baseline, "levels": levels, "unit": ""}
    return {
        "name": column.name,
        "typical": _typed(column, typical[column.name]),
        "levels": None,
        "unit": column.unit,
    }


def _typed(column: Column, value: float) -> str:
    """The value as one would type it for this column, so that it reads back the same."""
    if column.role == "date":
        return format_date(value)
    text = f"{value * 100:.10g}%" if column.unit == "%" else f"{value:.10g}"
    return text.replace(".", column.decimal or ".")


def _cost_curve(model: Model) -> list[tuple[int, float]] | None:
    run, landscape = model.estimate.run, model.estimate.landscape
    if not run or not landscape:
        return None
    most = 200 if landscape.optimum is not None else 25
    frames = [run.frames[position] for position in spread(len(run.frames), most)]
    return [(frame.step, landscape.objective.cost(frame.theta)) for frame in frames]


def house_of(model: Model, typed: Mapping[str, str]) -> Listings:
    """The typed values, and a typical value for each feature that has none."""
    inputs = _inputs(model)
    return listings_from(model.design, [[typed.get(i["name"], i["typical"]) for i in inputs]])


def price_house(model: Model, typed: Mapping[str, str]) -> Json:
    house = house_of(model, typed)
    valuation = value_listings(model, house, cross_validate=is_quick(model))
    x, curve = float(valuation.value[0]), None
    if axis := chart_feature(model):
        position = model.design.features.index(axis)
        x = float(axis.filled(house.columns[position], slice(None))[0])
        along, matrix = sweep(model, axis, house.matrix(model.design)[0], including=x)
        if not model.estimate.diverged:
            curve = along, model.design.to_target_units(model.estimate.apply(matrix))
    return report.predictions(valuation)[0] | {"x": x, "curve": curve}


def sweep(
    model: Model, axis: NumberFeature, others: Floats, including: float = np.nan
) -> tuple[Floats, Floats]:
    """Values across one feature's range, and their rows of terms with the `others` held still."""
    low, _, high = axis.summary
    straight = len(axis.terms) == 1 and not axis.log and not model.design.log_target
    along = np.linspace(np.fmin(low, including), np.fmax(high, including), 2 if straight else 80)
    matrix = np.tile(others, (len(along), 1))
    first = model.design.terms.index(axis.terms[0])
    column = Column(axis.column.name, "number", values=along)
    with np.errstate(over="ignore", invalid="ignore"):
        for offset, (values, _low) in enumerate(axis.encode(column, slice(None))):
            matrix[:, first + offset] = values
    return along, matrix


def why_this_price(model: Model, house: Listings) -> Json | None:
    """Steps from the average house to this one, largest first, in the target's units."""
    design = model.design
    average, parts = contributions(model, house.matrix(design)[0])
    if house.unusable[0] or model.estimate.diverged or not np.isfinite(parts).all():
        return None
    order = np.argsort(-np.abs(parts), kind="stable").tolist()
    named, rest = order[:_MOST_BARS], order[_MOST_BARS:]
    labels = [
        f"{house.columns[n].name}: {house.columns[n].texts([0])[0] or 'missing'}" for n in named
    ]
    sizes = [parts[n] for n in named]
    if rest:
        labels.append(f"{len(rest):,} more")
        sizes.append(parts[rest].sum())
    levels = design.to_target_units(average + np.cumsum([0.0, *sizes]))
    steps = [
        {"label": label, "from": before, "to": after, "change": after - before}
        for label, before, after in zip(labels, levels[:-1], levels[1:], strict=True)
    ]
    return {"average": levels[0], "value": levels[-1], "steps": steps}
