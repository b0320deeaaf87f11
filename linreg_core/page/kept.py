"""Kept models side by side, as the regression table of a paper."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from typing import TypedDict

import numpy as np

from .. import progress
from ..arrays import Floats, Ints
from ..choosing.choice import spelled_out
from ..fitting import report
from ..fitting.accuracy import is_share_meaningful
from ..fitting.first_model import decide
from ..fitting.hypotheses import f_test
from ..fitting.model import Model, fit_training, learn_design
from ..fitting.training import Training
from ..fitting.validation import HeldOut
from ..messages import Change, LinregError, counted, figure, listed
from ..settings import HoldOut, Mark, Settings
from ..statistics.errors import errors_of
from ..statistics.inference import Inference
from .following import applicable, computed
from .paper import Cell, Copies, KeptRow, copies
from .workspace import Workspace

# A category with more terms than this is one row, as fixed effects are in a paper.
_MOST_LISTED = 6
_MOST_ROWS = 150
_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"))
_LEGEND = "Standard errors in brackets. * p < 0.05, ** p < 0.01, *** p < 0.001."
_HELD_OUT = {
    "folds": "",
    "share": " drawn at random",
    "latest": ", the latest",
    "list": " of the list",
}


class KeptTable(TypedDict):
    terms: list[KeptRow]
    facts: list[KeptRow]
    note: str
    copies: Copies


@dataclass(frozen=True, eq=False)
class _Figures:
    """All that the table needs of one model, so that it is fitted only once."""

    terms: dict[str, Cell]
    facts: dict[str, Cell]
    # How it differs from plain least squares.
    remarks: dict[str, Cell]
    target: str
    # What must be equal for one model to be nested in another.
    sample: object
    names: list[str]
    inference: Inference | None
    held_out: "_HeldOut | None"


@dataclass(frozen=True, eq=False)
class _HeldOut:
    by: str
    rows: Ints
    actual: Floats
    values: Floats
    has_shares: bool


def kept_models(work: Workspace, models: list[Change], decimal: Mark) -> KeptTable:
    now, scheme = work.settings, _scheme(work)
    # The choices of errors and of held-out rows serve for all.
    common = {"hold_out": scheme, "errors": now.errors, "cluster": now.cluster, "test": ()}
    columns = []
    for position, given in enumerate(models):
        settings = Settings().changed(**{**given, **common})
        if isinstance(scheme, float) and not settings.batch_size:
            settings = settings.changed(seed=now.seed)
        with progress.part("Fitting the kept models", position, len(models)):
            columns.append(_figures(work, settings, common))
    shared, notes = _shared_errors(columns)
    facts = [
        {**own.facts, **_against(before, own), **errors, **own.remarks}
        if own
        else {"Target": _cell("cannot be fitted to this table")}
        for before, own, errors in zip([None, *columns], columns, shared, strict=False)
    ]
    terms = _rows([own.terms if own else {} for own in columns])[:_MOST_ROWS]
    if len({(own.sample, own.target) for own in columns if own}) > 1:
        notes.append(
            "The models differ in rows, target, weights or loss, so R² and AIC do not compare."
        )
    if any(cell["below"] for row in terms for cell in row["cells"]):
        notes.append(_LEGEND)
    rows, note = _rows(facts), " ".join(notes)
    return {
        "terms": terms,
        "facts": rows,
        "note": note,
        "copies": copies(terms, rows, note, decimal),
    }


def _scheme(work: Workspace) -> HoldOut:
    with suppress(LinregError):
        scheme = work.model.validation.scheme(work.usable_listings)
        return scheme if scheme != "share" else work.settings.hold_out or "folds"
    return "folds"


def _figures(work: Workspace, settings: Settings, common: Change) -> _Figures | None:
    def build() -> _Figures | None:
        with suppress(LinregError):
            model = _current(work, settings, common) or _fitted(work, settings)
            return _figures_of(work, model)
        return None

    # The list can change under them.
    if settings.hold_out == "list":
        return build()
    return work.cached("table", f"kept {settings}", build)


def _current(work: Workspace, settings: Settings, common: Change) -> Model | None:
    """The model that has just been kept is at hand, folds and all."""
    with suppress(LinregError):
        if settings == work.chosen.changed(**{**spelled_out(work.choice), **common}):
            return work.model
    return None


def _fitted(work: Workspace, settings: Settings) -> Model:
    table = computed(work.as_read, settings)
    table.resolve(Settings(target=settings.target, features=settings.features))
    settings = applicable(settings, table)
    is_same_table = settings.columns == work.settings.columns
    choice = decide(table, settings, work.first_model) if is_same_table else decide(table, settings)
    return fit_training(choice, Training(learn_design(choice, settings), settings), settings)


def _figures_of(work: Workspace, model: Model) -> _Figures:
    design, settings, held_out = model.design, model.settings, _held_out(work, model)
    own = None
    if held_out:
        has_shares = is_share_meaningful(model, held_out.errors().median_share)
        own = _HeldOut(held_out.by, held_out.rows, held_out.actual, held_out.values, has_shares)
    sample = design.rows.tobytes(), design.problem.y.tobytes(), settings.weights, settings.loss
    return _Figures(
        *(_term_cells(model), _fact_cells(model), _remark_cells(model), design.target.name),
        *(sample, model.names, model.estimate.inference, own),
    )


def _cell(text: str, value: float | None = None, below: str = "") -> Cell:
    return {"text": text, "below": below, "value": value, "se": None, "is_quoted": False}


def _quoted(text: str) -> Cell:
    return {**_cell(text), "is_quoted": True}


def _term_cells(model: Model) -> dict[str, Cell]:
    design, terms = model.design, report.terms(model)
    cells = {"intercept": _theta_cell(terms.pop(0))} if design.intercept else {}
    for block, span in design.spans.items():
        if len(block.terms) > _MOST_LISTED:
            cells[f"{block.name} (all terms)"] = _cell(counted(len(block.terms), "term"))
        else:
            cells |= {term["name"]: _theta_cell(term) for term in terms[span]}
    return cells


def _theta_cell(term: report.TermReport) -> Cell:
    theta, se, p = (math.nan if v is None else v for v in (term["theta"], term["se"], term["p"]))
    if math.isnan(theta):
        return _cell("left out")
    below = "" if math.isnan(se) else f"({figure(se, 3)})"
    return {**_cell(figure(theta, 4) + _stars(p), theta, below), "se": se}


def _stars(p: float) -> str:
    return next((stars for limit, stars in _STARS if p < limit), "")


def _held_out(work: Workspace, model: Model) -> HeldOut | None:
    with suppress(LinregError):
        is_on_list = _scheme(work) == "list"
        return model.validation.chosen(work.listings_for(model.design) if is_on_list else None)
    return None


def _fact_cells(model: Model) -> dict[str, Cell]:
    summary = report.summary(model)
    cells = {"Target": _quoted(model.design.target_name)}
    cells["Rows"] = _cell(f"{model.rows_used:,}", model.rows_used)
    if not model.estimate.diverged:
        cells[summary["r_squared_label"]] = _cell(f"{model.r_squared:.3f}", model.r_squared)
    if (adjusted := summary["adjusted_r_squared"]) is not None:
        cells["Adjusted R²"] = _cell(f"{adjusted:.3f}", adjusted)
    if (aic := summary["aic"]) and math.isfinite(aic):
        cells["AIC"] = _cell(f"{aic:,.1f}".replace("-", "−"), aic)
    return cells


def _remark_cells(model: Model) -> dict[str, Cell]:
    summary, settings = report.summary(model), model.settings
    own = [each.summary for each in model.choice.rows.exclusions if each.summary]
    remarks = {
        "Standard errors": _quoted(summary["errors"] if model.estimate.inference else ""),
        "Set aside": _quoted(listed(own, 3)),
        "Weights": _quoted(settings.weights or ""),
        "Loss": _cell("" if model.estimate.discounts is None else summary["loss"]),
        "Penalty": _cell(report.penalty_words(model)),
        "Nearby sales": _cell("used" if model.uses_nearby else ""),
        "Descent": _cell("" if model.converged else "not converged"),
    }
    return {name: cell for name, cell in remarks.items() if cell["text"]}


def _against(before: _Figures | None, own: _Figures) -> dict[str, Cell]:
    """The F test of the terms that one of two nested models adds to the other."""
    if not before or (before.sample, before.target) != (own.sample, own.target):
        return {}
    small, large = sorted((before, own), key=lambda figures: len(figures.names))
    if not (small.inference and large.inference and set(small.names) < set(large.names)):
        return {}
    if small.inference.problem.intercept != large.inference.problem.intercept:
        return {}
    terms = large.names[large.inference.problem.intercept :]
    added = np.array([n for n, name in enumerate(terms) if name not in small.names], np.intp)
    if math.isnan((test := f_test(large.inference, added))["f"]):
        return {}
    text = figure(test["f"], 4) + _stars(test["p"])
    return {"F against the previous": _cell(text, test["f"], f"(p = {figure(test['p'], 2)})")}


def _shared_errors(columns: list[_Figures | None]) -> tuple[list[dict[str, Cell]], list[str]]:
    """Each model keeps its own rows, but is tested on those that all of them held out."""
    tested = [own for own in columns if own and own.held_out]
    parts = [own.held_out.rows for own in tested if own.held_out]
    shared = reduce(lambda a, b: a[np.isin(a, b)], parts) if parts else np.empty(0, np.intp)
    can_share = len(shared) >= 3 and len({own.target for own in tested}) == 1

    def cells(held_out: _HeldOut) -> dict[str, Cell]:
        some = np.isin(held_out.rows, shared if can_share else held_out.rows)
        errors = errors_of(held_out.actual[some], held_out.values[some])
        miss = _cell(f"{errors.median_share:.1%}", errors.median_share)
        found = {"Held-out median miss": miss} if held_out.has_shares else {}
        found["Held-out RMSE"] = _cell(figure(errors.rmse, 4), errors.rmse)
        return found | {"Held-out rows": _cell(f"{some.sum():,}{_HELD_OUT[held_out.by]}")}

    note = (
        f"Held-out errors are on the same {counted(len(shared), 'row')}."
        if can_share
        else "The models share no target or too few rows, so their held-out errors do not compare."
    )
    found = [cells(own.held_out) if own and own.held_out else {} for own in columns]
    return found, [note] if len(tested) > 1 else []


def _rows(columns: list[dict[str, Cell]]) -> list[KeptRow]:
    names: list[str] = []
    for column in columns:
        # A name that is new goes after the one that it follows in its own column.
        place = 0
        for name in column:
            if name not in names:
                names.insert(place, name)
            place = names.index(name) + 1
    return [{"name": n, "cells": [column.get(n, _cell("")) for column in columns]} for n in names]
