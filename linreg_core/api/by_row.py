"""What a fit says of each row, under the caller's own index."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ints
from ..explaining.analysis import Analysis
from ..explaining.observations import held_out_by_row, observations
from ..reading import Table


def labels_of(table: Table, rows: Ints) -> NDArray[Any]:
    """From the frame's index. Where there was none, the rows' positions, as pandas would give."""
    return rows.copy() if table.index is None else np.asarray(table.index[rows])


def observation_columns(model: Analysis) -> dict[str, Any]:
    found = observations(model)._asdict()
    return {
        "index": labels_of(model.table, model.rows),
        # Copies, since the residuals are the fit's own.
        **{name: values.copy() for name, values in found.items()},
        "held_out": held_out_by_row(model)[model.rows],
    }


def left_out_columns(model: Analysis) -> dict[str, Any]:
    reasons: dict[int, str] = {}
    for exclusion in model.choice.rows.exclusions:
        reasons.update(zip(exclusion.rows.tolist(), exclusion.reasons(exclusion.rows), strict=True))
    rows = np.array(sorted(reasons), np.intp)
    return {
        "index": labels_of(model.table, rows),
        "line": model.table.lines[rows],
        "reason": [reasons[row] for row in rows.tolist()],
    }
