"""Each row's residual and influence: for Data, for its CSV, and to keep as a column."""

from typing import Literal, cast

import numpy as np

from .. import limits
from ..arrays import Floats
from ..edits import KeptColumn
from ..explaining.observations import observations
from ..formulas import formula_of
from ..messages import Change, LinregError, listed
from ..reading.names import column_names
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
    taken = dict.fromkeys([*edited.keys, *work.table.names, *work.chosen.columns])
    name = column_names([*taken, measure], 0)[-1]
    features = listed([column.name for column in design.columns], 8) or "no feature"
    source = f"the {TITLES[measure]} from the regression of {design.target_name} on {features}"
    edits = with_edits(work, "data", [KeptColumn(name, text, edited.basis, source)])
    return {**edits, "ticks": {**work.chosen.ticks, name: False}}


def definitions(work: Workspace) -> list[tuple[str, str]]:
    """Of the columns that were kept from a fit or computed, each with its name."""
    kept = [(name, own.source) for name, own in work.edited("data").kept_by_name.items()]
    return kept + [(c.name, own.text) for c in work.table.columns if (own := formula_of(c))]
