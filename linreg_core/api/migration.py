"""Pickles of versions 3 to 4.1, which hold the table and are fitted again."""

import sys
from contextlib import suppress
from dataclasses import replace
from types import ModuleType

from ..choosing.judgement import Judged
from ..fitting.estimate import parameter_names
from ..pipeline import Pipeline
from ..plain import revived
from ..reading import Table
from ..reading.cells.measures import measure_in
from ..reading.layout.grid import Grid
from ..settings import DEFAULTS, FACTS, Settings

# A table whose floor area came from a heading names the function by the place that it then had.
_heading = ModuleType("linreg_core.reading.cells.made.heading")
_heading._measure_in = measure_in  # type: ignore[attr-defined]
sys.modules[_heading.__name__] = _heading


def from_version_4(table: Table, settings: object, judged: object) -> Pipeline:
    stored = None
    # A judgement of another shape is made afresh.
    with suppress(KeyError, TypeError):
        stored = revived(Judged, judged)
    return Pipeline(table, revived(Settings, settings), stored)


def from_version_3(table: Table, old: Settings) -> Pipeline:
    """`old` has all that the settings then held."""
    table = replace(table, read_with=_known(table.read_with), grid=_grid_of(table))
    pipeline = Pipeline(table, _known(old))
    start: object = old.start
    if isinstance(start, tuple):
        by_name = dict(zip(parameter_names(pipeline.training), start, strict=False))
        pipeline.change(pipeline.chosen.changed(start=by_name))
    return pipeline


def _known(old: Settings) -> Settings:
    """Without the sales struck out for every house, and a start that is by position."""
    values = {name: value for name, value in vars(old).items() if name in FACTS}
    if isinstance(values["start"], tuple):
        del values["start"]
    return DEFAULTS.changed(**values)


def _grid_of(table: Table) -> Grid | None:
    if not (cells := [column.cells for column in table.file_columns if column.cells]):
        return None
    return Grid(
        header=[column.name for column in table.file_columns] if table.has_header else None,
        columns=cells,
        lines=table.lines,
        ragged={row: fault.cells for row, fault in table.faults.items() if fault.kind == "ragged"},
        other_lines=list(table.other_lines),
        separator=table.origin.separator,
    )
