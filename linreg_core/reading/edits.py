"""Cells that the user has changed in a file that cannot be rewritten, such as a workbook."""

from collections.abc import Sequence
from dataclasses import replace

from ..settings import Edit
from .identity import Identities
from .layout.grid import Grid
from .names import column_names


def with_edits(grid: Grid, identities: Identities, edits: Sequence[Edit]) -> Grid:
    """An edit of a row or a column that the grid lacks is passed over."""
    titles, columns = column_names(grid.header, len(grid.columns)), list(grid.columns)
    for edit, row in zip(edits, identities.find(edit.row for edit in edits), strict=True):
        if row is not None and edit.column in titles:
            position = titles.index(edit.column)
            columns[position] = columns[position].with_text(row, edit.text)
    return replace(grid, columns=columns)
