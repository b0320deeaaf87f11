"""Rows that look like data and are not: summaries, and rows whose cells may have shifted."""

from collections.abc import Sequence
from dataclasses import replace

from ...messages import counted
from ..table import Column, Fault
from .grid import Grid, other_separator
from .summaries import summary_rows

SUMMARY = Fault("summary", "a total or other summary")


def find_faults(grid: Grid, columns: Sequence[Column]) -> dict[int, Fault]:
    summaries = {
        row: replace(SUMMARY, is_inferred=not is_labelled)
        for row, is_labelled in summary_rows(columns).items()
    }
    return _ragged_rows(grid, columns) | summaries


def _ragged_rows(grid: Grid, columns: Sequence[Column]) -> dict[int, Fault]:
    width = len(columns)
    short = sum(cells < width for cells in grid.ragged.values())
    # Some programs omit empty cells at the end of a row. A shifted row would leave a number out.
    omits_ends = short > len(grid.lines) / 5 and grid.separator not in (" ", "  ")
    numbers = [position for position, column in enumerate(columns) if column.role == "number"]
    faults = {}
    for row, cells in grid.ragged.items():
        if cells == 1 and (other := other_separator(grid.columns[0].at([row])[0], width)):
            faults[row] = Fault("ragged", f"{other} between its cells, unlike the other rows", 1)
        elif cells > width or (not omits_ends and cells <= max(numbers, default=-1)):
            reason = f"{counted(cells, 'cell')} where the table has {width}"
            faults[row] = Fault("ragged", reason, cells)
    return faults
