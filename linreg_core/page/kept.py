"""Kept models side by side, as the regression table of a paper."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

import numpy as np

from ..choosing.choice import Choice
from ..fitting import report
from ..fitting.accuracy import is_share_meaningful
from ..fitting.first_model import decide
from ..fitting.model import Model, fit_training, learn_design
from ..fitting.training import Training
from ..fitting.validation import HeldOut
from ..messages import Change, LinregError, counted, figure
from ..reading import Table
from ..settings import HoldOut, Mark, Settings
from .following import applicable, computed
from .paper import Cell, Copies, KeptRow, copies
from .workspace import Workspace

# A category with more terms than this is one row, as fixed effects are in a paper.
_MOST_LISTED = 6
_MOST_ROWS = 150
_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"))
_HELD_OUT = {"share": "{:,} at random", "latest": "the latest {:,}", "list": "{:,} of the list"}
_LEGEND = "Standard errors in brackets. * p < 0.05, ** p < 0.01, *** p < 0.001."


class KeptTable(TypedDict):
    terms: list[KeptRow]
    facts: list[KeptRow]
    note: str
    copies: Copies


def kept_models(work: Workspace, models: list[Change], decimal: Mark) -> KeptTable:
    chosen = [Settings().changed(**given) for given in models]
    scheme = _scheme(work)
    chosen = [settings.changed(hold_out=scheme) for settings in chosen]
    if isinstance(scheme, float):
        chosen = [s if s.batch_size else s.changed(seed=work.settings.seed) for s in chosen]

    def compare() -> tuple[list[KeptRow], list[KeptRow], str]:
        return _compare(work, chosen)

    # The list can change under them.
    is_lasting = scheme != "list"
    terms, facts, note = (
        work.cached("table", f"kept {chosen}", compare) if is_lasting else compare()
    )
    return {
        "terms": terms,
        "facts": facts,
        "note": note,
        "copies": copies(terms, facts, note, decimal),
    }


def _scheme(work: Workspace) -> HoldOut:
    """The current model's held-out rows serve for all."""
    with suppress(LinregError):
        scheme = work.model.validation.scheme(work.usable_listings)
        return scheme if scheme != "share" else work.settings.hold_out or "folds"
    return "folds"


def _compare(work: Workspace, chosen: list[Settings]) -> tuple[list[KeptRow], list[KeptRow], str]:
    """Only the figures are kept: the models would fill the memory."""
    choices = [_choice(computed(work.as_read, settings), settings) for settings in chosen]
    usable = [choice for choice in choices if choice]
    shared = np.all([choice.rows.usable for choice in usable], axis=0)
    samples = {(s.target, s.filters) for s, c in zip(chosen, choices, strict=True) if c}
    can_share = len(samples) == 1 and 2 * shared.sum() >= max(c.rows.count for c in usable)
    note = "The models differ in their rows or target, so their R² and errors do not compare."
    if can_share:
        note = f"All on the same {counted(int(shared.sum()), 'row')}."
        choices = [c and replace(c, rows=replace(c.rows, usable=shared)) for c in choices]
    columns = [_column(work, c, settings) for c, settings in zip(choices, chosen, strict=True)]
    terms, facts = (_rows([column[part] for column in columns]) for part in (0, 1))
    terms = terms[:_MOST_ROWS]
    notes = [note] if len(usable) > 1 else []
    if any(cell["below"] for row in terms for cell in row["cells"]):
        notes.append(_LEGEND)
    return terms, facts, " ".join(notes)


def _choice(table: Table, settings: Settings) -> Choice | None:
    """None for a model of columns that this table lacks."""
    try:
        table.resolve(Settings(target=settings.target, features=settings.features))
        return decide(table, applicable(settings, table))
    except LinregError:
        return None


def _column(
    work: Workspace, choice: Choice | None, settings: Settings
) -> tuple[dict[str, Cell], dict[str, Cell]]:
    settings = applicable(settings, choice.table if choice else work.table)
    try:
        if choice:
            training = Training(learn_design(choice, settings), settings)
            model = fit_training(choice, training, settings)
            return _term_cells(model), _fact_cells(model, _held_out(work, model))
    except LinregError:
        pass
    return {}, {"Target": _cell("cannot be fitted to this table")}


def _cell(text: str, value: float | None = None) -> Cell:
    return {"text": text, "below": "", "value": value, "se": None}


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
    stars = next((stars for limit, stars in _STARS if p < limit), "")
    below = "" if math.isnan(se) else f"({figure(se, 3)})"
    return {"text": figure(theta, 4) + stars, "below": below, "value": theta, "se": se}


def _held_out(work: Workspace, model: Model) -> HeldOut | None:
    with suppress(LinregError):
        is_on_list = model.settings.hold_out == "list"
        return model.validation.chosen(work.listings_for(model.design) if is_on_list else None)
    return None


def _fact_cells(model: Model, held_out: HeldOut | None) -> dict[str, Cell]:
    summary = report.summary(model)
    cells = {"Target": _cell(model.design.target_name)}
    cells["Rows"] = _cell(f"{model.rows_used:,}", model.rows_used)
    if not model.estimate.diverged:
        cells[summary["r_squared_label"]] = _cell(f"{model.r_squared:.3f}", model.r_squared)
    if held_out:
        errors = held_out.errors()
        if is_share_meaningful(model, share := errors.median_share):
            cells["Held-out median miss"] = _cell(f"{share:.1%}", share)
        cells["Held-out RMSE"] = _cell(figure(errors.rmse, 4), errors.rmse)
        if held_out.by != "folds":
            cells["Held out"] = _cell(_HELD_OUT[held_out.by].format(len(held_out.rows)))
    if model.estimate.inference:
        cells["Standard errors"] = _cell(summary["errors"])
    if summary["lambda"]:
        cells["Ridge lambda"] = _cell(figure(summary["lambda"]), summary["lambda"])
    if not model.converged:
        cells["Descent"] = _cell("not converged")
    return cells


def _rows(columns: list[dict[str, Cell]]) -> list[KeptRow]:
    names = dict.fromkeys(name for column in columns for name in column)
    return [{"name": n, "cells": [column.get(n, _cell("")) for column in columns]} for n in names]
