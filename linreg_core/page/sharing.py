"""What Share sends: the table and the list as the page read them, and nothing else of the files."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypedDict

import numpy as np

from .. import progress
from ..choosing.judgement import Judged
from ..messages import LinregError
from ..reading import Column, Table, read_grid
from ..reading.cells.chunks import SEPARATOR
from ..reading.cells.packed import Cells
from ..reading.edits import with_edits
from ..reading.identity import digest
from ..reading.table import Origin
from ..settings import BY_ROW, Settings
from ..valuing.listings import read_listings
from .following import applicable, computed
from .kept import Kept, data_checksum, is_current, own_settings
from .plain import House
from .rows import judged_table
from .why import TYPED_HOUSE
from .workspace import Workspace

# Cells beyond the last column are never shown. This stands for each, to keep the row too long.
_UNSEEN = "…"
# The key of the notes for the list's own report.
_WHOLE_LIST = "list"


class SharedRows(TypedDict):
    text: str
    rows: int
    columns: int
    origin: Origin


class Shared(TypedDict):
    # None for an example, which is sent as it is.
    data: SharedRows | None
    # None if there is no list, or the page cannot show it.
    listings: SharedRows | None
    settings: Settings
    judged: Judged | None
    kept: list[Kept]
    house: House
    # Of the houses that there are notes or choices about: those that are shared.
    houses: list[str]


def shared(
    work: Workspace,
    kept: list[Kept],
    house: House,
    is_example: bool,
    noted: list[str],
) -> Shared:
    table, data = work.as_read, None
    # As the recipient's page will read it.
    theirs = work
    reading: dict[str, Any] = {"list_sheet": None, "read_hidden": False}
    if not is_example:
        separator = table.origin.separator or "\t"
        reading |= {"encoding": None, "sheet": None, "all_sheets": False, "edits": ()}
        reading |= {"separator": separator, "header": table.has_header}
        data, theirs = _table_as_text(work, separator, work.chosen.changed(**reading))

    def for_copy(settings: Settings) -> Settings:
        """Without the choices that wait for another table: they name its columns and values."""
        lines = {
            name: theirs.as_read.lines[table.is_among(getattr(settings, name))].tolist()
            for name in BY_ROW
        }
        start = settings.start
        if start:
            known = ("intercept", *table.names, *settings.columns)
            start = {term: value for term, value in start.items() if any(n in term for n in known)}
        return applicable(settings, computed(table, settings)).changed(
            **reading, **lines, start=start
        )

    opened = theirs.branch(for_copy(work.chosen))

    def judged_on_copy(ours: Workspace) -> Judged | None:
        """Its basis is of the very cells, whose padding the text may not have kept."""
        with suppress(LinregError):
            return Judged(theirs.branch(for_copy(ours.chosen)).basis, ours.judgement)
        return None

    def kept_on_copy(model: Kept) -> Kept:
        sent = replace(model, settings=for_copy(model.settings), judged=None)
        if not is_current(work, model):
            return sent
        judged = judged_on_copy(work.branch(own_settings(work, model), model.judged))
        return replace(sent, judged=judged, data=data_checksum(opened, sent))

    return {
        "houses": _present(work, noted),
        "data": data,
        "listings": _list_as_text(work),
        "settings": opened.chosen,
        "judged": judged_on_copy(work),
        "kept": [kept_on_copy(model) for model in kept if _has_columns_of(table, model.settings)],
        "house": {name: text for name, text in house.items() if judged_table(work).find(name)},
    }


def _present(work: Workspace, keys: list[str]) -> list[str]:
    present = {TYPED_HOUSE, _WHOLE_LIST}
    with suppress(LinregError):
        if set(keys) - present:
            present |= set(map(digest, zip(*work.listings.written.values(), strict=True)))
    return [key for key in keys if key in present]


def _has_columns_of(table: Table, model: Settings) -> bool:
    table = computed(table, model)
    return all(table.find(name) for name in (model.target, *(model.features or ())) if name)


def _table_as_text(
    work: Workspace, separator: str, reading: Settings
) -> tuple[SharedRows, Workspace]:
    table = work.as_read
    grid, _ = read_grid(work.source("data"), work.chosen)
    grid = with_edits(grid, table.identities, work.chosen.edits)
    text = _written(grid.header, grid.columns, grid.ragged, separator)
    theirs = Workspace()
    theirs.load("data", text)
    theirs.change(reading)
    with suppress(LinregError):
        copy = theirs.as_read
        if copy.faults == table.faults and _are_alike(table.columns, copy.columns):
            rows, columns = len(table), len(table.file_columns)
            return SharedRows(text=text, rows=rows, columns=columns, origin=table.origin), theirs
    raise _unfaithful("table")


def _list_as_text(work: Workspace) -> SharedRows | None:
    if not work.source("list").strip():
        return None
    try:
        listings = work.listings
    except LinregError:
        return None
    header, origin = list(listings.written), listings.origin
    ragged = {row: fault.cells for row, fault in listings.faults.items() if fault.kind == "ragged"}
    # A lone column has no separator of its own.
    separator = origin.separator if origin.separator and len(header) > 1 else "\t"
    text = _written(header, list(listings.written.values()), ragged, separator)
    with suppress(LinregError):
        copy = read_listings(work.design, work.choice.table, text, work.settings)
        if copy.faults == listings.faults and _are_alike(listings.columns, copy.columns):
            return {"text": text, "rows": len(listings), "columns": len(header), "origin": origin}
    raise _unfaithful("list")


def _written(
    header: Sequence[str] | None, columns: list[Cells], ragged: Mapping[int, int], separator: str
) -> str:
    """Not by csv.writer, which has no separator of two spaces."""
    # With one column, any of these could be taken for the separator.
    special = set(' ,;\t|"\r\n' if len(columns) == 1 else separator + '"\r\n')
    is_spaced = " " in separator

    def cell(text: str) -> str:
        is_plain = special.isdisjoint(text) and text[:1] != " " and (text or not is_spaced)
        return text if is_plain else '"' + text.replace('"', '""') + '"'

    def written(text: str) -> Iterable[str]:
        """Of some joined cells, which are seldom in need of quotes."""
        cells = text.split(SEPARATOR)
        is_plain = not is_spaced and not any(each in text for each in special)
        return cells if is_plain and f"{SEPARATOR} " not in SEPARATOR + text else map(cell, cells)

    lines: list[str] = []
    for texts in zip(*(column.joined() for column in columns), strict=True):
        progress.report("Writing the rows", len(lines) / columns[0].count)
        for cells in zip(*map(written, texts), strict=True):
            count = ragged.get(len(lines), len(cells))
            lines.append(separator.join(cells[:count] + (_UNSEEN,) * (count - len(cells))))
    titles = [separator.join(map(cell, header))] if header else []
    return "\n".join([*titles, *lines, ""])


def _are_alike(columns: Sequence[Column], copies: Sequence[Column]) -> bool:
    return len(columns) == len(copies) and all(
        (column.name, column.role, list(column.levels)) == (copy.name, copy.role, list(copy.levels))
        and np.array_equal(column.values, copy.values, equal_nan=True)
        and np.array_equal(column.codes, copy.codes)
        for column, copy in zip(columns, copies, strict=True)
    )


def _unfaithful(what: str) -> LinregError:
    return LinregError(
        "not_shared",
        f"Without the rest of its file, this {what} would be read differently, so it is not "
        "shared. Copy its column names and rows into a file of their own, and share that.",
    )
