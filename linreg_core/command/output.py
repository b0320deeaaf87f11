"""What the command finds, as data and as text."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..api import fit, suggest
from ..api.model import analysis_of
from ..api.summary import number, summary
from ..choosing.ledger import LeftOutLine, lines_left_out
from ..choosing.questions import Question
from ..explaining import report
from ..explaining.accuracy import Accuracy, accuracy
from ..explaining.analysis import Analysis
from ..explaining.hypotheses import FTest, chosen_test, mean_intervals
from ..fitting.listings import Listings
from ..messages import LinregError, Notice, level_words, listed
from ..plain import to_json
from ..settings import Intervals
from ..statistics.breusch_pagan import BreuschPagan, breusch_pagan
from ..statistics.ratios import IAAO_LEVEL, BandedStudy, banded_study
from ..validation.curve import CurvePoint, curve
from ..validation.held_out import by_list
from ..valuing.comparables import Comparable, Comparables
from ..valuing.export import listings_csv
from ..valuing.listings import read_listings
from ..valuing.valuation import Prediction, Valuation, value_listings
from .options import Request


class Valued(Prediction):
    mean_low: float
    mean_high: float
    comparables: list[Comparable]


class Output(report.Summary):
    """All but the predictions."""

    terms: list[report.TermReport]
    test: FTest | None
    breusch_pagan: BreuschPagan | None
    checked: BandedStudy | None
    curve: list[CurvePoint] | None
    held_out: Accuracy | None
    intervals: Intervals | None
    inputs: list[str]
    questions: list[Question]
    notices: list[Notice]
    left_out: list[LeftOutLine]


def fitted(request: Request) -> tuple[Analysis, Listings | None]:
    settings, path = request.settings, request.predict
    if request.suggest:
        found = suggest(request.data, settings, to_predict=path)
    else:
        found = fit(request.data, settings)
    model = analysis_of(found)
    listings = read_listings(model.design, path, model.settings) if path else None
    is_held_out = request.curve and not settings.hold_out and listings
    if is_held_out and by_list(model.rows, model.sold(listings)):
        model = replace(analysis_of(found.refit(hold_out="list")), remarks=model.remarks)
    return model, listings


def _checked(model: Analysis, listings: Listings | None) -> tuple[BandedStudy | None, list[Notice]]:
    """The values against the list's own prices, where it has them."""
    if model.choice.subject.is_in_logs or not (sold := model.sold(listings)):
        return None, []
    sales = sold.listings.take(sold.rows, with_text=False)
    prices = sales.by_name[model.design.target.name].values
    study = banded_study(model.predict(sales), prices, model.settings.level or IAAO_LEVEL)
    if not study or not sold.left_out:
        return study, []
    counts = listed([f"{reason} ({count:,})" for reason, count in sold.left_out.items()])
    return study, [Notice("not_checked", f"Rows that are not checked: {counts}.")]


def _with_comparables(model: Analysis, listings: Listings) -> Iterator[Valued]:
    """The values are found at once, and each row's comparables only when it is asked for."""
    valuation, (low, high) = value_listings(model, listings), mean_intervals(model, listings)
    return (
        {**valuation.prediction(n), "mean_low": low[n], "mean_high": high[n], "comparables": own}
        for n, own in enumerate(Comparables(model).of(listings))
    )


def _curve(request: Request, model: Analysis, listings: Listings | None) -> list[CurvePoint] | None:
    if not request.curve:
        return None
    sold = model.test_sales(listings)
    return curve(model.validation, request.curve, sold, scales_once=model.settings.textbook)


def as_json(request: Request, model: Analysis, listings: Listings | None) -> Iterator[str]:
    """In pieces, since the comparables of a long list would not fit in memory.

    Whatever can be refused comes before the first piece.
    """
    head = to_json(_as_data(request, model, listings)).removesuffix("}")
    predictions = _with_comparables(model, listings) if listings and not request.csv else ()
    yield f'{head}, "predictions": ['
    for row, prediction in enumerate(predictions):
        yield (", " if row else "") + to_json(prediction)
    yield "]}"


def _as_data(request: Request, model: Analysis, listings: Listings | None) -> Output:
    checked, notices = _checked(model, listings)
    inference = model.estimate.inference
    return {
        **report.summary(model),
        "terms": report.terms(model),
        "test": chosen_test(model),
        "breusch_pagan": breusch_pagan(inference) if inference else None,
        "checked": checked,
        "curve": _curve(request, model, listings),
        "held_out": accuracy(model, listings),
        "intervals": model.ranges.source,
        "inputs": model.inputs,
        "questions": model.questions,
        "notices": model.notices + notices,
        "left_out": lines_left_out(model.choice),
    }


def as_text(request: Request, model: Analysis, listings: Listings | None) -> Iterator[str]:
    yield summary(model, listings)
    if listings and not request.csv:
        yield from _predictions(value_listings(model, listings), model.settings.confidence)
    for point in _curve(request, model, listings) or ():
        training, held_out = number(point["training"]), number(point["held_out"])
        yield f"At {number(point['at'])}: J is {training} in training, and {held_out} held out"
    checked, notices = _checked(model, listings)
    if checked:
        cod, prd, prb = (number(v, 3) for v in (checked["cod"], checked["prd"], checked["prb"]))
        yield (
            f"Against {checked['count']:,} true prices: median miss {checked['median_miss']:.1%}, "
            f"median ratio {checked['median_ratio']:.3f}, COD {cod}, PRD {prd}, PRB {prb}"
        )
    yield from (f"Note: {notice.message}" for notice in notices)


def _predictions(valued: Valuation, level: float) -> Iterator[str]:
    for row, notices in enumerate(valued.notices):
        value, low, high = (
            number(each[row], 8) for each in (valued.value, valued.low, valued.high)
        )
        kind = "prediction interval" if valued.is_classical[row] else "range from held-out errors"
        interval = f" ({level_words(level)} {kind} {low} to {high})" if low != "-" else ""
        flags = "".join(f" {notice.message}" for notice in notices)
        yield f"Prediction {row + 1}: {value}{interval}{flags}"


def write_csv(path: Path, model: Analysis, listings: Listings) -> None:
    text = listings_csv(model, listings, value_listings(model, listings), ".")
    try:
        path.write_text(text, "utf-8", newline="")
    except OSError as error:
        raise LinregError("no_file", f"Cannot write {path}: {error.strerror}.") from None
