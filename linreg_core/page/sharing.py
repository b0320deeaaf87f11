"""What Share sends: the table and the list as the page read them, and nothing else of the files."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypedDict

import numpy as np

from ..choosing.judgement import Judged
from ..messages import LinregError
from ..reading import Column, Table
from ..reading.table import Origin
from ..settings import BY_ROW, Settings
from ..valuing.listings import read_listings
from .carrying import Moved
from .correcting import house_key_as_edited, rows_of_houses
from .following import applicable, computed
from .kept import Kept, data_checksum, is_current, own_settings
from .plain import House
from .rows import judged_table
from .table_text import grid_text, own_separator
from .why import TYPED_HOUSE
from .workspace import Workspace

# The keys of the notes for the reports of the list and of the model.
_OTHER_REPORTS = ("list", "model")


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
    # For each sale and house that a grid or notes name, and that is shared: its name there.
    moved: Moved


def shared(
    work: Workspace,
    kept: list[Kept],
    house: House,
    is_example: bool,
    noted: list[str],
    sales: list[str],
) -> Shared:
    table, data = work.as_read, None
    # As the recipient's page will read it.
    theirs = work
    reading: dict[str, Any] = {"list_sheet": None, "list_edits": (), "read_hidden": False}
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
        own = computed(table, settings)
        # In the copy, a residual is a column like any other, and would be a default feature.
        of_fits = (c.name for c in own.columns if work.is_from_a_fit(c))
        unticked = {name: False for name in of_fits if name not in (settings.features or ())}
        settings = settings.changed(ticks={**unticked, **settings.ticks})
        return applicable(settings, own).changed(**reading, **lines, start=start)

    opened = theirs.branch(for_copy(work.chosen))

    def judged_on_copy(ours: Workspace) -> Judged | None:
        """Its basis is of the very cells, whose padding the text may not have kept."""
        if not ours.has("judgement"):
            return None
        return Judged(theirs.branch(for_copy(ours.chosen)).basis, ours.judgement)

    def kept_on_copy(model: Kept) -> Kept:
        sent = replace(model, settings=for_copy(model.settings), judged=None)
        if not is_current(work, model):
            return sent
        judged = judged_on_copy(work.branch(own_settings(work, model), model.judged))
        return replace(sent, judged=judged, data=data_checksum(opened, sent))

    return {
        "moved": {"sales": _sales_there(work, theirs, sales), "houses": _houses_there(work, noted)},
        "data": data,
        "listings": _list_as_text(work),
        "settings": opened.chosen,
        "judged": judged_on_copy(work),
        "kept": [kept_on_copy(model) for model in kept if _has_columns_of(table, model.settings)],
        "house": {name: text for name, text in house.items() if judged_table(work).find(name)},
    }


def _sales_there(work: Workspace, theirs: Workspace, names: list[str]) -> dict[str, str]:
    rows = zip(names, work.as_read.identities.find(names), strict=True)
    there = theirs.as_read.identities
    return {name: there.of([row])[0] for name, row in rows if row is not None}


def _houses_there(work: Workspace, keys: list[str]) -> dict[str, str]:
    there = {key: key for key in keys if key in (TYPED_HOUSE, *_OTHER_REPORTS)}
    if work.has("listings"):
        edited, lines = work.edited(work.list_slot), work.listings.lines
        for key, row in rows_of_houses(edited, [key for key in keys if key not in there]).items():
            if edited.every_row.lines[row] in lines:
                there[key] = house_key_as_edited(edited, row)
    return there


def _has_columns_of(table: Table, model: Settings) -> bool:
    table = computed(table, model)
    return all(table.find(name) for name in (model.target, *(model.features or ())) if name)


def _table_as_text(
    work: Workspace, separator: str, reading: Settings
) -> tuple[SharedRows, Workspace]:
    table = work.as_read
    text = grid_text(work.edited("data").grid, separator)
    theirs = Workspace()
    theirs.load("data", text)
    theirs.change(reading)
    if theirs.has("as_read"):
        copy = theirs.as_read
        if copy.faults == table.faults and _are_alike(table.columns, copy.columns):
            rows, columns = len(table), len(table.file_columns)
            return SharedRows(text=text, rows=rows, columns=columns, origin=table.origin), theirs
    raise _unfaithful("table")


def _list_as_text(work: Workspace) -> SharedRows | None:
    if (listings := work.usable_listings) is None:
        return None
    header, origin, grid = list(listings.written), listings.origin, work.edited("list").grid
    ragged = {row: fault.cells for row, fault in listings.faults.items() if fault.kind == "ragged"}
    text = grid_text(replace(grid, header=header, ragged=ragged), own_separator(grid))
    try:
        copy = read_listings(work.design, text, work.chosen.changed(list_edits=()))
    except LinregError:
        raise _unfaithful("list") from None
    if copy.faults == listings.faults and _are_alike(listings.columns, copy.columns):
        return {"text": text, "rows": len(listings), "columns": len(header), "origin": origin}
    raise _unfaithful("list")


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
