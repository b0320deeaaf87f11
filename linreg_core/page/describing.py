"""The mean, the SD and the quartiles of columns."""

from typing import TypedDict

import numpy as np

from ..arrays import Figure, Ints
from ..reading import Column
from .rows import judged_table
from .workspace import Workspace


class ColumnSummary(TypedDict):
    name: str
    count: int
    mean: float
    # Of a sample.
    sd: Figure
    # The least, the three quartiles as R and Excel interpolate them, and the greatest.
    quartiles: list[float]


def column_summaries(work: Workspace, names: list[str]) -> list[ColumnSummary]:
    """Of those that hold numbers: in the rows in use, or in all where there is no fit."""
    table = judged_table(work)
    rows = work.choice.rows.positions if work.has("choice") else np.arange(len(table))
    numbers = (table[name] for name in names if table[name].role == "number")
    return [found for column in numbers if (found := _summary(column, rows))]


def _summary(column: Column, rows: Ints) -> ColumnSummary | None:
    values = np.sort(column.values[rows])
    if not (count := int(np.count_nonzero(~np.isnan(values)))):
        return None
    values = values[:count]
    return {
        "name": column.name,
        "count": count,
        "mean": float(values.mean()),
        "sd": float(values.std(ddof=1)) if count > 1 else np.nan,
        "quartiles": np.interp(np.linspace(0, count - 1, 5), np.arange(count), values).tolist(),
    }
