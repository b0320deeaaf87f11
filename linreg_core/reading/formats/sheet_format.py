"""What a sheet says beyond its values, and the workbook reader does not report."""

from dataclasses import dataclass, field

from .cell_formats import Signs


@dataclass
class SheetFormat:
    """Rows and columns count from 0."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    # The column of each merged cell, and its rows.
    merged: list[tuple[int, range]] = field(default_factory=list)
    signs: Signs = field(default_factory=Signs)
    # By column, the rows of the formulas that were never calculated.
    uncalculated: dict[int, set[int]] = field(default_factory=dict)
