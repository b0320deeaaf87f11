"""What the command finds, as data and as text."""

import math
from collections.abc import Iterator

from ..choosing.ledger import LeftOutLine, lines_left_out
from ..fitting import report
from ..fitting.accuracy import Accuracy, accuracy
from ..fitting.curve import CurvePoint, curve
from ..fitting.effects import Effects
from ..fitting.first_model import decide
from ..fitting.hypotheses import FTest, chosen_test, mean_intervals
from ..fitting.model import as_named, fit, learn_design
from ..fitting.sold import sold_in
from ..fitting.splits import by_list
from ..fitting.suggesting import suggest
from ..messages import Notice, figure, listed
from ..reading import read_table
from ..settings import Intervals
from ..statistics.breusch_pagan import BreuschPagan, breusch_pagan
from ..statistics.ratios import BandedStudy, banded_study
from ..valuing.comparables import Comparable, Comparables
from ..valuing.listings import read_listings
from ..valuing.valuation import Prediction, value_listings
from .options import Request


class Valued(Prediction):
    mean_low: float
    mean_high: float
    comparables: list[Comparable]


class Output(report.Summary):
    terms: list[report.TermReport]
    predictions: list[Valued]
    test: FTest | None
    breusch_pagan: BreuschPagan | None
    checked: BandedStudy | None
    curve: list[CurvePoint] | None
    held_out: Accuracy | None
    intervals: Intervals | None
    notices: list[Notice]
    left_out: list[LeftOutLine]


def run(request: Request) -> Output:
    table, houses = read_table(request.data, request.settings), request.predict
    table, settings = as_named(table, request.settings)
    notices = []
    if request.suggest:
        design = learn_design(decide(table, settings), settings)
        to_price = read_listings(design, table, houses, settings) if houses else None
        suggestion = suggest(table, settings, to_price)
        settings = suggestion.settings
        notices.append(Notice("suggestion", f"{suggestion.sentence} {suggestion.details}".strip()))
    model = fit(table, settings)
    predictions: list[Valued] = []
    checked = listings = None
    if houses:
        listings = read_listings(model.design, model.table, houses, settings)
        valuation = value_listings(model, listings)
        low, high = mean_intervals(model, listings)
        for row, comparables in enumerate(Comparables(Effects(model)).of(listings)):
            own = valuation.prediction(row)
            predictions.append(
                {**own, "mean_low": low[row], "mean_high": high[row], "comparables": comparables}
            )
        if (
            request.curve
            and not settings.hold_out
            and by_list(model.choice, model.rows, listings, settings)
        ):
            model = model.refit(hold_out="list")
        if sold := sold_in(listings, model.choice, settings):
            sales = sold.listings.take(sold.rows, with_text=False)
            checked = banded_study(
                model.predict(sales), sales.houses[model.design.target.name].values
            )
            if checked and sold.left_out:
                counts = listed(
                    [f"{reason} ({count:,})" for reason, count in sold.left_out.items()]
                )
                notices.append(Notice("not_checked", f"Rows that are not checked: {counts}."))
    inference = model.estimate.inference
    return {
        **report.summary(model),
        "terms": report.terms(model),
        "predictions": predictions,
        "test": chosen_test(model),
        "breusch_pagan": breusch_pagan(inference) if inference else None,
        "checked": checked,
        "curve": curve(model, request.curve, listings) if request.curve else None,
        "held_out": accuracy(model, listings),
        "intervals": model.ranges.source,
        "notices": model.notices + notices,
        "left_out": lines_left_out(model.choice),
    }


def _number(value: float | None, digits: int = 7) -> str:
    return figure(value, digits) if value is not None and math.isfinite(value) else "-"


def readable(output: Output) -> Iterator[str]:
    yield f"Target: {output['target']}. Used {output['rows_used']:,} of {output['rows']:,} rows.\n"
    width = max(len(term["name"]) for term in output["terms"]) + 2
    yield f"{'term':<{width}}{'theta':>16}{'scaled':>16}{'std. error':>16}{'p':>12}"
    for term in output["terms"]:
        numbers = (_number(value) for value in (term["theta"], term["theta_scaled"], term["se"]))
        cells = "".join(f"{number:>16}" for number in numbers)
        yield f"{term['name']:<{width}}{cells}{_number(term['p'], 2):>12}"
    r_squared, rmse = _number(output["r_squared"], 4), _number(output["rmse"], 5)
    if measured := output["held_out"]:
        is_covered = math.isfinite(measured["coverage"])
        held = f" The 95% ranges held {measured['coverage']:.1%} of them." if is_covered else ""
        yield f"\n{measured['sentence']}{held}"
    yield f"\nOn its own training rows: {output['r_squared_label']} {r_squared}, RMSE {rmse}"
    if output["residual_se"]:
        yield (
            f"Residual standard error {_number(output['residual_se'], 5)}, on the scale of the "
            f"fit. The standard errors are {output['errors']}."
        )
    elif output["df_residual"]:
        yield f"The standard errors are {output['errors']}, for the {output['loss']} loss."
    if output["aic"] and math.isfinite(output["aic"]) and (spread := output["breusch_pagan"]):
        yield (
            f"{output['df_residual']:,} degrees of freedom, AIC {_number(output['aic'])}, "
            f"Breusch-Pagan {_number(spread['lm'], 4)} with p {_number(spread['p'], 2)}"
        )
    if test := output["test"]:
        degrees = " and ".join(_number(each) if math.isfinite(each) else "∞" for each in test["df"])
        yield f"Test: F {_number(test['f'], 5)} on {degrees} df, p {_number(test['p'], 2)}"
    if output["alpha"]:
        yield f"Gradient descent: {output['steps']:,} steps at alpha {_number(output['alpha'], 4)}"
    for notice in output["notices"]:
        yield f"Note: {notice.message}"
    for row, prediction in enumerate(output["predictions"], start=1):
        low, high = _number(prediction["low"], 8), _number(prediction["high"], 8)
        interval = f" (95% interval {low} to {high})" if low != "-" else ""
        flags = "".join(f" {notice.message}" for notice in prediction["notices"])
        yield f"Prediction {row}: {_number(prediction['value'], 8)}{interval}{flags}"
    for point in output["curve"] or ():
        training, held_out = _number(point["training"]), _number(point["held_out"])
        yield f"At {_number(point['at'])}: J is {training} in training, and {held_out} held out"
    if checked := output["checked"]:
        cod, prd, prb = (
            _number(value, 3) for value in (checked["cod"], checked["prd"], checked["prb"])
        )
        yield (
            f"Against {checked['count']:,} true prices: median miss {checked['median_miss']:.1%}, "
            f"median ratio {checked['median_ratio']:.3f}, COD {cod}, PRD {prd}, PRB {prb}"
        )
