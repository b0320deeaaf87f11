"""The Result view: the fit, its chart, and the house being priced."""

from typing import Literal, TypedDict

from ..arrays import evenly_spaced
from ..choosing.choice import spelled_out
from ..choosing.judgement import Judged
from ..choosing.questions import Question
from ..explaining import report
from ..explaining.accuracy import Accuracy
from ..explaining.accuracy import accuracy as measured
from ..explaining.analysis import Analysis
from ..explaining.typical import typical_house
from ..fitting.listings import Listings
from ..fitting.splits import FOLDS
from ..judging.other_prices import are_asking_prices, is_whole_price
from ..messages import Change, Fix, LinregError, Notice, amount, counted, figure, rounded
from ..reading import names
from ..settings import Mark, Settings
from ..solvers.exact.solve import SLOW_SECONDS, estimated_seconds, seconds_for
from ..valuing.listings import unpriced_rows
from ..valuing.own_rows import ranks_own_rows
from ..valuing.rates import measure_of
from ..valuing.valuation import Prediction, value_listings
from .data import TableReply, describe_table
from .decisions import SAID_ELSEWHERE, summary
from .features import FeatureRow, feature_rows
from .following import absent_column_notices
from .house import Input, house_of, inputs
from .plain import House
from .workspace import Workspace

_MOST_SECONDS_UNASKED = 2.5
_MOST_PLACED = 300


class TermReply(report.TermReport):
    in_formula: str


class ModelReply(report.Summary):
    terms: list[TermReply]
    questions: list[Question]
    notices: list[Notice]
    modelled: str
    intercept: bool
    # The price on which effects in per cent are also given in money.
    typical_price: float | None
    diverged: bool
    has_inference: bool
    # The mark by which a typed value of the target is read.
    target_decimal: Mark
    inputs: list[Input]
    rows_by_feature: list[FeatureRow]
    is_about_homes: bool
    are_asking_prices: bool
    currency: str
    # Its ranges depend on held-out errors, and so arrive with them.
    waits_for_folds: bool
    uses_nearby: bool
    sale_date: str | None
    # Some feature stands for the time of the sale, if only its year.
    has_time: bool
    # The columns that place a house, east first.
    coordinates: tuple[str, str] | None
    # The features that name a place, such as a ZIP code.
    places: list[str]
    # The table's own rows that are to be valued, and whether their status says so.
    unpriced: int
    has_rows_for_sale: bool
    # With no list, all its rows are valued.
    ranks_own_rows: bool
    costs: list[tuple[int, float]] | None


class Fit(TypedDict):
    table: TableReply
    model: ModelReply | None
    error: Notice | None
    notices: list[Notice]
    summary: str
    # The automatic choices of columns and logs, spelled out.
    in_use: Change | None
    judged: Judged | None


class Price(Prediction):
    # Where the house lies along each feature that is a number.
    places: dict[str, float | None]
    # For the features that were not typed.
    typical: dict[str, str]
    # Whether nearby sales play a part in it.
    is_placed: bool
    # As in "£5,540 per m²". Empty unless it is a whole price, and the size is given.
    per_area: str


class Measuring(TypedDict):
    # "slow" waits to be asked. "measuring" has done a part, and wants to be asked again.
    state: Literal["done", "measuring", "slow"]
    # Of a house with no coordinates, and of one with them. None where the rows are too few.
    unplaced: Accuracy | None
    placed: Accuracy | None


def fit(work: Workspace, may_take_long: bool) -> Fit:
    """A failed fit still describes the table, so that the user can mend the choice."""
    table, choice, model, failure = work.table, None, None, None
    try:
        choice = work.choice
        if not may_take_long:
            _refuse_long_wait(work)
        model = _describe_model(work.model, work.chosen)
    except LinregError as error:
        failure = error.notice
    return {
        "table": describe_table(table, choice, work.settings),
        "model": model,
        "error": failure,
        "notices": absent_column_notices(work.chosen, table),
        "summary": summary(choice, work.settings) if choice else "",
        "in_use": spelled_out(choice.data.spec) if choice else None,
        "judged": work.judged if choice else None,
    }


def _refuse_long_wait(work: Workspace) -> None:
    settings, rows, terms = work.settings, len(work.design.rows), len(work.design.terms)
    seconds = estimated_seconds(rows, terms)
    if settings.ridge == "auto":
        # With more terms than rows, the folds share the one long step.
        seconds = FOLDS * seconds if terms < rows else seconds + 2 * estimated_seconds(rows, rows)
    if (
        settings.method == "normal"
        and seconds > SLOW_SECONDS
        and (terms < rows or settings.is_penalised)
    ):
        raise LinregError(
            "slow",
            f"With {counted(terms, 'term')} the normal equation would take about "
            f"{figure(round(seconds))} s. Gradient descent is the better choice here.",
            Fix("Use gradient descent", {"method": "gradient"}),
        )


def _describe_model(model: Analysis, settings: Settings) -> ModelReply:
    estimate, design, location = model.estimate, model.design, model.data.location
    in_formula = {term.name: term.in_formula for term in design.terms}
    return {
        **report.summary(model),
        "terms": [{**t, "in_formula": in_formula.get(t["name"], "")} for t in report.terms(model)],
        "questions": model.questions,
        "notices": [
            n for n in model.notices if n.code not in SAID_ELSEWHERE and not isinstance(n, Question)
        ],
        "modelled": design.target_name,
        "intercept": design.intercept,
        "typical_price": model.typical_price,
        "diverged": estimate.diverged,
        "has_inference": estimate.inference is not None,
        "target_decimal": design.target.decimal or ".",
        "inputs": inputs(model),
        "rows_by_feature": feature_rows(model),
        "is_about_homes": model.choice.subject.is_about_homes,
        "are_asking_prices": are_asking_prices(model.choice),
        "currency": model.currency,
        "waits_for_folds": model.ranges.need_held_out_rows,
        "uses_nearby": model.uses_nearby,
        "sale_date": design.sale_date.name if design.sale_date else None,
        "has_time": any(
            c.role == "date" or names.says(c.name, "time of sale")
            for c in design.columns
            if c.is_numeric
        ),
        "coordinates": (location.east.name, location.north.name) if location else None,
        "places": [column.name for column in design.places],
        "unpriced": len(unpriced_rows(model.choice)),
        "has_rows_for_sale": len(model.choice.rows.set_aside_as("for_sale")) > 0,
        "ranks_own_rows": ranks_own_rows(model.choice, settings),
        "costs": _cost_curve(model),
    }


def is_quick(model: Analysis) -> bool:
    """Whether extra fits can run unasked without holding up the next keystroke."""
    problem = model.estimate.problem
    extra = 150 if model.settings.nearby else 10
    return estimated_seconds(problem.rows, problem.columns + extra) < 0.15


def _cost_curve(model: Analysis) -> list[tuple[int, float]] | None:
    if not (run := model.estimate.run):
        return None
    return [(run.frames[n].step, float(run.costs[n])) for n in evenly_spaced(len(run.frames), 200)]


def price(work: Workspace, house: House) -> Price:
    model, typed = work.model, house_of(work.model, house)
    can_wait = is_quick(model) or not model.ranges.need_held_out_rows
    places = {
        feature.name: float(feature.places(typed.by_name[feature.name], slice(None))[0])
        for feature in work.design.features[:_MOST_PLACED]
        if feature.column.is_numeric
    }
    valuation = value_listings(model, typed, can_wait or not model.validation.unfinished)
    return {
        **valuation.prediction(0),
        "places": {**places},
        "typical": typical_house(model, house),
        "is_placed": bool(valuation.is_placed[0]),
        "per_area": _per_area(model, typed, float(valuation.value[0])),
    }


def _per_area(model: Analysis, house: Listings, value: float) -> str:
    name = next(iter(model.data.subject.floor_areas), "")
    size = house.by_name.get(name)
    if not size or not is_whole_price(model.choice) or not (value > 0 and size.values[0] > 0):
        return ""
    unit = measure_of(model.table[name], is_size=True) or f"unit of {name}"
    return f"{amount(rounded(value / size.values[0], 3), model.currency)} per {unit}"


def accuracy(work: Workspace, may_take_long: bool) -> Measuring:
    """One split at a call, so that a change never has to wait long for the worker."""
    model, problem = work.model, work.training.problem
    seconds = max(seconds_for(problem), model.estimate.seconds / 3)
    if unfinished := model.validation.unfinished:
        is_slow = (
            seconds > _MOST_SECONDS_UNASKED and not model.validation.takes_folds_from_the_whole
        )
        if is_slow and not may_take_long:
            return {"state": "slow", "unplaced": None, "placed": None}
        unfinished.advance()
        if not is_quick(model):
            return {"state": "measuring", "unplaced": None, "placed": None}
    unplaced = measured(model, work.usable_listings, with_nearby=False)
    placed = measured(model, work.usable_listings) if model.uses_nearby else unplaced
    return {"state": "done", "unplaced": unplaced, "placed": placed}
