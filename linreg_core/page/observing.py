"""Each row's residual and influence: for Data, for its CSV, and to keep as a column."""

from itertools import chain, count
from typing import Literal, cast

import numpy as np

from .. import limits
from ..arrays import Floats
from ..edits import KeptColumn
from ..explaining.analysis import Analysis
from ..explaining.observations import observations
from ..explaining.report import penalty_words
from ..formulas import formula_of
from ..messages import Change, LinregError, counted, listed
from ..reading import Table
from .editing import with_edits
from .workspace import Workspace

Measure = Literal["fitted", "residual", "leverage", "studentised", "cooks"]
TITLES: dict[Measure, str] = {
    "fitted": "fitted value",
    "residual": "residual",
    "leverage": "leverage",
    "studentised": "studentised residual",
    "cooks": "Cook's distance",
}
_MOST_NAMED = 20


def by_row(work: Workspace) -> dict[Measure, Floats]:
    """For each row of the table. NaN for one that is not fitted."""

    def build() -> dict[Measure, Floats]:
        found = observations(work.model)
        spread = np.full((len(found), len(work.table)), np.nan)
        spread[:, work.model.rows] = found
        return dict(zip(cast(tuple[Measure, ...], found._fields), spread, strict=True))

    return work.cached("fit", "observations", build)


def keep_column(work: Workspace, measure: Measure) -> Change:
    """The model stays as it is: the judge does not see the new column, and it is not ticked."""
    edited, design, values = work.edited("data"), work.design, by_row(work)[measure]
    if np.isnan(values).all():
        raise LinregError("undefined", f"This fit gives no {TITLES[measure]}, so none was kept.")
    mark = work.chosen.decimal or design.target.decimal or "."
    texts = [""] * len(edited.every_row.lines)
    for row, value in zip(edited.remaining.tolist(), values.tolist(), strict=True):
        texts[row] = "" if np.isnan(value) else f"{value:.10g}".replace(".", mark)
    if len(text := "\n".join(texts)) > limits.EDITED_CHARACTERS:
        message = "This table is too long to keep a column in. Use Save as CSV, and open that file."
        raise LinregError("too_large", message)
    name = _unused_name(measure, [*edited.keys, *work.table.names, *work.chosen.columns])
    source = f"the {TITLES[measure]} from {_regression_in_words(work.model)}"
    edits = with_edits(work, "data", [KeptColumn(name, text, edited.basis, source)])
    return {**edits, "ticks": {**work.chosen.ticks, name: False}}


def _unused_name(stem: str, taken: list[str]) -> str:
    """One that a formula takes without quotes."""
    others = Table.of_names(taken)
    names = chain([stem], (f"{stem}{number}" for number in count(2)))
    return next(name for name in names if not others.true_name(name))


def _regression_in_words(model: Analysis) -> str:
    design, parts = model.design, []
    for block in design.blocks:
        is_of_numbers = all(feature.column.is_numeric for feature in block.features)
        parts += [term.name for term in block.terms] if is_of_numbers else [block.name]
    penalty, weights = penalty_words(model), model.settings.weights
    clauses = [
        f"a regression of {design.target_name} on {listed(parts, _MOST_NAMED)}",
        "" if design.intercept else "without an intercept",
        f"weighted by {weights}" if weights else "",
        f"with a penalty ({penalty})" if penalty else "",
        "under Huber's loss" if model.settings.loss == "huber" else "",
        "" if model.converged else "by a descent that had not converged",
        f"on {counted(model.rows_used, 'row')} as they then stood",
    ]
    return ", ".join(filter(None, clauses))


def definitions(work: Workspace) -> list[tuple[str, str]]:
    """Of the columns that were kept from a fit or computed, each with its name."""
    kept = [(name, own.source) for name, own in work.edited("data").kept_by_name.items()]
    return kept + [(c.name, own.text) for c in work.table.columns if (own := formula_of(c))]
