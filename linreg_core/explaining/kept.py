"""Kept models side by side, as the regression table of a paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import TypedDict

import numpy as np

from ..arrays import Flags, Floats, Ints, crc
from ..messages import counted, figure, listed
from ..plain import checksum
from ..settings import Mark
from ..statistics.errors import errors_of
from ..validation.held_out import HeldOut, Scheme
from . import report
from .accuracy import is_share_meaningful
from .analysis import Analysis
from .hypotheses import Terms, nested_test
from .paper import Cell, Copies, KeptRow, copies

# A category with more terms than this is one row, as fixed effects are in a paper.
_MOST_LISTED = 6
_MOST_ROWS = 150
_FEWEST_SHARED = 3
_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"))
_LEGEND = "Standard errors in brackets. * p < 0.05, ** p < 0.01, *** p < 0.001."
_HELD_OUT = {
    "folds": "",
    "share": " drawn at random",
    "latest": ", the latest",
    "list": " of the list",
}


class Entry(TypedDict):
    name: str
    cell: Cell


@dataclass(frozen=True)
class Figures:
    """One model's column. Saved work holds it, so that it outlasts its data."""

    terms: tuple[Entry, ...]
    facts: tuple[Entry, ...]
    # How it differs from plain least squares.
    remarks: tuple[Entry, ...]
    # A checksum of what must be equal for R² to compare.
    sample: str
    # The rest depends on the other models. The F test against the one before it, and that one's id.
    test: tuple[Entry, ...] = ()
    tested_against: str = ""
    # The held-out errors, with the checksum and the count of the rows that they are on.
    errors: tuple[Entry, ...] = ()
    held_out: str = ""
    held_out_count: int = 0


class PaperTable(TypedDict):
    terms: list[KeptRow]
    facts: list[KeptRow]
    note: str
    copies: Copies


@dataclass(frozen=True, eq=False)
class _HeldOut:
    target: str
    by: Scheme
    rows: Ints
    actual: Floats
    values: Floats
    has_shares: bool


@dataclass(frozen=True, eq=False)
class Measured:
    """All that comparing needs of a model, which takes far less room than the model."""

    figures: Figures
    terms: Terms | None
    held_out: _HeldOut | None

    @classmethod
    def of(cls, model: Analysis, held_out: HeldOut | None) -> "Measured":
        design, inference, own = model.design, model.estimate.inference, None
        if held_out:
            has_shares = is_share_meaningful(model, held_out.errors().median_share)
            rows, actual, values = held_out.rows, held_out.actual, held_out.values
            own = _HeldOut(design.target.name, held_out.by, rows, actual, values, has_shares)
        fitted, summary = crc(design.problem.y, crc(design.rows)), report.summary(model)
        figures = Figures(
            terms=_entries(_term_cells(model))[:_MOST_ROWS],
            facts=_entries(_fact_cells(model, summary)),
            remarks=_entries(_remark_cells(model, summary)),
            sample=checksum(design.target.name, fitted, model.spec.weights, model.options.loss),
        )
        return cls(figures, Terms(design.names[1:], inference) if inference else None, own)


def compared(models: Sequence[Measured | None], ids: Sequence[str]) -> list[Figures | None]:
    """Each keeps its own rows, but is tested on those that all of them held out."""
    tested = [own.held_out for own in models if own and own.held_out]
    parts = [own.rows for own in tested]
    shared = reduce(lambda a, b: a[np.isin(a, b)], parts) if parts else np.empty(0, np.intp)
    can_share = len(shared) >= _FEWEST_SHARED and len({own.target for own in tested}) == 1

    def figures(own: Measured, before: Measured | None, id_before: str) -> Figures:
        found = replace(own.figures, test=_entries(_against(before, own)), tested_against=id_before)
        if not (held_out := own.held_out):
            return found
        some = np.isin(held_out.rows, shared if can_share else held_out.rows)
        errors = _entries(_error_cells(held_out, some))
        key = checksum(held_out.target, crc(held_out.actual[some], crc(held_out.rows[some])))
        return replace(found, errors=errors, held_out=key, held_out_count=int(some.sum()))

    pairs = zip(models, [None, *models], ["", *ids], strict=False)
    return [figures(own, before, id_before) if own else None for own, before, id_before in pairs]


def side_by_side(
    models: Sequence[Figures | None], ids: Sequence[str], is_earlier: Sequence[bool], decimal: Mark
) -> PaperTable:
    """`is_earlier` marks those whose data has changed since."""

    def facts_of(own: Figures | None, id_before: str, is_outdated: bool) -> list[Entry]:
        if not own:
            return [*_entries({"Target": _cell("cannot be fitted to this table")})]
        data = _entries({"Fitted to": _cell("earlier data")} if is_outdated else {})
        test = own.test if own.tested_against == id_before else ()
        return [*data, *own.facts, *test, *own.errors, *own.remarks]

    terms = _rows([own.terms if own else () for own in models])[:_MOST_ROWS]
    facts = _rows(list(map(facts_of, models, ["", *ids], is_earlier)))
    notes = []
    if len(tested := [own for own in models if own and own.held_out]) > 1:
        same = f"Held-out errors are on the same {counted(tested[0].held_out_count, 'row')}."
        unlike = "Held-out errors are of different rows, data or targets, and do not compare."
        notes.append(same if len({own.held_out for own in tested}) == 1 else unlike)
    if len({own.sample for own in models if own}) > 1:
        notes.append(
            "The models differ in rows, target, weights or loss, so R² and AIC do not compare."
        )
    if any(cell["below"] for row in terms for cell in row["cells"]):
        notes.append(_LEGEND)
    note = " ".join(notes)
    return {
        "terms": terms,
        "facts": facts,
        "note": note,
        "copies": copies(terms, facts, note, decimal),
    }


def _entries(cells: dict[str, Cell]) -> tuple[Entry, ...]:
    return tuple({"name": name, "cell": cell} for name, cell in cells.items())


def _cell(text: str, value: float | None = None, below: str = "") -> Cell:
    return {"text": text, "below": below, "value": value, "se": None, "is_quoted": False}


def _quoted(text: str) -> Cell:
    return {**_cell(text), "is_quoted": True}


def _term_cells(model: Analysis) -> dict[str, Cell]:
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


def _fact_cells(model: Analysis, summary: report.Summary) -> dict[str, Cell]:
    cells = {"Target": _quoted(model.design.target_name)}
    cells["Rows"] = _cell(f"{model.rows_used:,}", model.rows_used)
    if not model.estimate.diverged:
        cells[summary["r_squared_label"]] = _cell(f"{model.r_squared:.3f}", model.r_squared)
    if (adjusted := summary["adjusted_r_squared"]) is not None:
        cells["Adjusted R²"] = _cell(f"{adjusted:.3f}", adjusted)
    if (aic := summary["aic"]) and math.isfinite(aic):
        cells["AIC"] = _cell(f"{aic:,.1f}".replace("-", "−"), aic)
    return cells


def _remark_cells(model: Analysis, summary: report.Summary) -> dict[str, Cell]:
    settings = model.settings
    own = [each.summary for each in model.choice.rows.exclusions if each.summary]
    remarks = {
        "Textbook": _cell("on" if settings.textbook else ""),
        "Standard errors": _quoted(summary["errors"] if model.estimate.inference else ""),
        "Set aside": _quoted(listed(own, 3)),
        "Weights": _quoted(settings.weights or ""),
        "Loss": _cell("" if model.estimate.robust_weights is None else summary["loss"]),
        "Penalty": _cell(report.penalty_words(model)),
        "Nearby sales": _cell("used" if model.uses_nearby else ""),
        "Descent": _cell("" if model.converged else "not converged"),
    }
    return {name: cell for name, cell in remarks.items() if cell["text"]}


def _against(before: Measured | None, own: Measured) -> dict[str, Cell]:
    if not (before and before.figures.sample == own.figures.sample and before.terms and own.terms):
        return {}
    if not (test := nested_test(before.terms, own.terms)):
        return {}
    text = figure(test["f"], 4) + _stars(test["p"])
    return {"F against the previous": _cell(text, test["f"], f"(p = {figure(test['p'], 2)})")}


def _error_cells(held_out: _HeldOut, some: Flags) -> dict[str, Cell]:
    errors = errors_of(held_out.actual[some], held_out.values[some])
    miss = _cell(f"{errors.median_share:.1%}", errors.median_share)
    found = {"Held-out median miss": miss} if held_out.has_shares else {}
    found["Held-out RMSE"] = _cell(figure(errors.rmse, 4), errors.rmse)
    return found | {"Held-out rows": _cell(f"{some.sum():,}{_HELD_OUT[held_out.by]}")}


def _rows(columns: Sequence[Sequence[Entry]]) -> list[KeptRow]:
    cells = [{entry["name"]: entry["cell"] for entry in column} for column in columns]
    names: list[str] = []
    for column in cells:
        # A name that is new goes after the one that it follows in its own column.
        place = 0
        for name in column:
            if name not in names:
                names.insert(place, name)
            place = names.index(name) + 1
    return [{"name": n, "cells": [column.get(n, _cell("")) for column in cells]} for n in names]
