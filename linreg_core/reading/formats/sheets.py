"""Which sheet of a workbook holds the data."""

from dataclasses import replace

from ...messages import Cure, LinregError, Notice, listed, quoted
from ...settings import Settings
from ..layout.grid import Grid, lay_out
from ..layout.header import no_table
from ..table import Origin
from .workbook import Workbook

READ_HIDDEN = Cure("Read what is hidden too", {"read_hidden": True})


def read_sheet(book: Workbook, settings: Settings, needs_numbers: bool) -> tuple[Grid, Origin]:
    if settings.sheet not in (None, *book.sheets):
        choices = listed([quoted(name) for name in book.sheets])
        message = f"There is no sheet {quoted(settings.sheet or '')}. Choose from {choices}."
        raise LinregError("no_sheet", message, Cure("Choose a sheet for me", {"sheet": None}))
    grids: dict[str, Grid] = {}
    failures: dict[str, Notice] = {}
    for name in book.visible if settings.sheet is None else [settings.sheet]:
        try:
            records = book.records(name, settings.read_hidden)
            grids[name] = lay_out(records, None, settings.header, needs_numbers)
        except LinregError as error:
            failures[name] = error.notice
    # Cover sheets and summaries are small; the data is the sheet with the most cells.
    sizes = {name: len(grid.lines) * len(grid.columns) for name, grid in grids.items()}
    # A sheet that is too large or malformed may be the very one that was meant.
    serious = [
        name
        for name, failure in failures.items()
        if failure.code not in ("no_table", "no_rows")
        and book.filled_cells.get(name, float("inf")) > max(sizes.values(), default=0)
    ]
    if grids and not serious:
        largest = max(sizes, key=sizes.__getitem__)
        return _with_origin(book, largest, grids[largest])
    if not (name := next(iter(serious or failures), "")):
        raise no_table()
    others = [other for other in book.sheets if other not in failures and needs_numbers][:8]
    cures = [Cure(f"Use sheet {quoted(other)}", {"sheet": other}) for other in others]
    if needs_numbers and (book.hidden[name].lines or book.hidden[name].columns):
        cures.append(READ_HIDDEN)
    raise LinregError(
        failures[name].code, f"Sheet {quoted(name)}: {failures[name].message}", *cures
    )


def _with_origin(book: Workbook, name: str, grid: Grid) -> tuple[Grid, Origin]:
    hidden = book.hidden[name]
    other_lines = [*grid.other_lines, *((line, "hidden in the workbook") for line in hidden.lines)]
    origin = Origin(
        "workbook",
        sheets=book.sheets,
        sheet=name,
        hidden_rows=len(hidden.lines),
        hidden_columns=len(hidden.columns),
        tells_hidden=book.tells_hidden,
    )
    return replace(grid, other_lines=sorted(other_lines)), origin
