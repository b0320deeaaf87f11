"""Which sheet of a workbook holds the data."""

from collections.abc import Iterator
from dataclasses import replace

from ...messages import Fix, LinregError, Notice, figure, listed, quoted
from ..layout.grid import Grid, lay_out
from ..layout.header import no_table
from ..table import Origin
from .joined_sheets import alike_sheets, joined
from .request import Reading, Request
from .workbook import Workbook

READ_HIDDEN = Fix("Read what is hidden too", {"read_hidden": True})
_MOST_OFFERED = 8


def read_workbook(data: bytes, request: Request) -> Reading:
    book, settings = Workbook(data), request.settings
    if settings.sheet not in (None, *book.sheets):
        choices = listed([quoted(name) for name in book.sheets])
        message = f"There is no sheet {quoted(settings.sheet or '')}. Choose from {choices}."
        raise LinregError("no_sheet", message, Fix("Choose a sheet for me", {"sheet": None}))
    wanted = book.visible if settings.sheet is None else [settings.sheet]
    grids, failures = _lay_out_sheets(book, wanted, request)
    # Cover sheets and summaries are small; the data is the sheet with the most cells.
    sizes = {name: len(grid.lines) * len(grid.columns) for name, grid in grids.items()}
    # A sheet that is too large or malformed may be the very one that was meant.
    serious = [
        name
        for name, failure in failures.items()
        if failure.code not in ("no_table", "no_rows")
        and book.filled_cells.get(name, float("inf")) > max(sizes.values(), default=0)
    ]
    if serious or not grids:
        raise _refusal(book, failures, next(iter(serious or failures), None), request)
    chosen = max(sizes, key=sizes.__getitem__)
    if settings.all_sheets and settings.sheet is not None:
        others = [name for name in book.visible if name != chosen]
        grids |= _lay_out_sheets(book, others, request)[0]
    alike = sorted(alike_sheets(grids, chosen), key=book.sheets.index)
    read = alike if settings.all_sheets else [chosen]
    notices = list(_formula_notices(book, read))
    if notices and sum(bool(cells.sample(1)) for cells in grids[chosen].columns) < 2:
        raise LinregError(notices[0].code, notices[0].message)
    if len(alike) > 1:
        notices.append(_sheets_notice(alike, read))
    origin = Origin(
        "workbook",
        sheets=book.sheets,
        sheet=chosen,
        hidden_sheets=tuple(name for name in book.sheets if name not in book.visible),
        hidden_rows=sum(len(book.hidden[name].lines) for name in read),
        hidden_columns=sum(len(book.hidden[name].columns) for name in read),
        tells_hidden=book.tells_hidden,
        joined_sheets=tuple(read) if len(read) > 1 else (),
        notices=tuple(notices),
    )
    return joined({name: grids[name] for name in read}) if len(read) > 1 else grids[chosen], origin


def _lay_out_sheets(
    book: Workbook, names: list[str], request: Request
) -> tuple[dict[str, Grid], dict[str, Notice]]:
    """The sheets that hold a table, and what is wrong with each of the others."""
    grids, failures = {}, {}
    for name in names:
        try:
            records = book.records(name, request.settings.read_hidden)
            grid = lay_out(records, None, request.settings.header, request.is_training)
        except LinregError as error:
            failures[name] = error.notice
        else:
            hidden = [(line, "hidden in the workbook") for line in book.hidden[name].lines]
            grids[name] = replace(grid, other_lines=sorted(grid.other_lines + hidden))
    return grids, failures


def _refusal(
    book: Workbook, failures: dict[str, Notice], name: str | None, request: Request
) -> LinregError:
    if name is None:
        return no_table()
    fixes = []
    if request.is_training:
        others = [other for other in book.sheets if other not in failures][:_MOST_OFFERED]
        fixes = [Fix(f"Use sheet {quoted(other)}", {"sheet": other}) for other in others]
        if book.hidden[name].lines or book.hidden[name].columns:
            fixes.append(READ_HIDDEN)
    causes = [failures[name], *_formula_notices(book, [name])]
    message = " ".join(cause.message for cause in causes)
    return LinregError(failures[name].code, f"Sheet {quoted(name)}: {message}", *fixes)


def _formula_notices(book: Workbook, names: list[str]) -> Iterator[Notice]:
    for name in names:
        if letters := book.uncalculated.get(name):
            message = (
                f"Formulas in {'column' if len(letters) == 1 else 'columns'} {listed(letters)} of "
                f"sheet {quoted(name)} have no stored values, so those cells are read as empty. "
                "Open the workbook in a spreadsheet and save it again."
            )
            yield Notice("no_stored_values", message, "warning")


def _sheets_notice(alike: list[str], read: list[str]) -> Notice:
    sheets = (
        f"{figure(len(alike))} sheets have the same columns: {listed(list(map(quoted, alike)))}."
    )
    if len(read) > 1:
        message = f"{sheets} All are read, and line numbers run on from one to the next."
        return Notice("joined_sheets", message, fixes=(Fix("Use one", {"all_sheets": False}),))
    fix = Fix(f"Use all {figure(len(alike))} sheets", {"all_sheets": True})
    return Notice("alike_sheets", f"{sheets} Only {quoted(read[0])} is read.", "warning", (fix,))
