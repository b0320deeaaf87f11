"""Cells that move between tables which write their dates or their decimals differently."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..settings import Settings
from .cells.columns import read_columns, read_like
from .cells.packed import Cells
from .layout.grid import Grid
from .table import Column


def own_columns(grid: Grid, settings: Settings) -> list[Column]:
    """Without those that are made from others."""
    return read_columns(grid, settings)[: len(grid.columns)]


def values_of(texts: Sequence[str], column: Column) -> Floats:
    """NaN where the column would not read them, or leaves it open how."""
    if not texts or not column.is_numeric or column.question:
        return np.full(len(texts), np.nan)
    return read_like(column, Cells.of(texts)).values


def retyped(texts: Sequence[str], source: Column, target: Column) -> list[str]:
    """So that they mean in the `target` column what they did in the `source`."""
    if source.role == "date":
        differs, written_as = source.date_order != target.date_order, source
    else:
        has_one_unit = source.unit == target.unit or "" in (source.unit, target.unit)
        differs = source.decimal not in (None, target.decimal) and has_one_unit
        written_as = target
    if not differs or (written_as is target and target.role != "number"):
        return list(texts)
    values = values_of(texts, source).tolist()
    return [
        text if np.isnan(value) or text.isdecimal() else written_as.typed(value)
        for text, value in zip(texts, values, strict=True)
    ]
