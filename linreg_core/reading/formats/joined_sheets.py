"""Sheets with the same columns, such as one for each year, as one table."""

from collections.abc import Mapping
from itertools import chain

import numpy as np

from ... import limits
from ..cells.packed import Cells
from ..layout.grid import Grid
from ..names import column_names, match_key


def alike_sheets(grids: Mapping[str, Grid], name: str) -> list[str]:
    """Those with the columns of sheet `name`, in any order. It is among them."""
    if not grids[name].header:
        return [name]
    wanted = sorted(_keys(grids[name]))
    return [other for other, grid in grids.items() if grid.header and sorted(_keys(grid)) == wanted]


def _keys(grid: Grid) -> list[str]:
    names = column_names(grid.header, len(grid.columns))
    return column_names([match_key(name) for name in names], len(names))


def joined(grids: Mapping[str, Grid]) -> Grid:
    """With a first column for the sheet's name. Lines run on from one sheet to the next."""
    first = next(iter(grids.values()))
    limits.check_shape(sum(len(grid.lines) for grid in grids.values()), len(first.columns) + 1)
    sheets: list[str] = []
    lines, other_lines, offset = [], [], 0
    for name, grid in grids.items():
        sheets += [name] * len(grid.lines)
        lines.append(grid.lines + offset)
        other_lines += [(line + offset, reason) for line, reason in grid.other_lines]
        offset += max([int(grid.lines[-1]), *(line for line, _ in grid.other_lines)])
    by_key = [dict(zip(_keys(grid), grid.columns, strict=True)) for grid in grids.values()]
    columns = [Cells.of(list(chain(*(sheet[key] for sheet in by_key)))) for key in _keys(first)]
    header = first.header or []
    # The user's own column keeps its name.
    title = column_names([*header, "sheet"], len(header) + 1)[-1]
    return Grid(
        [title, *header], [Cells.of(sheets), *columns], np.concatenate(lines), {}, other_lines, None
    )
