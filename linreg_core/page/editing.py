"""The changes that the user makes in a table, whatever its format: the data's, or the list's."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from .. import limits
from ..edits import AnyEdit, Deletion, Edit, NewColumn, NewRows, Renaming
from ..messages import Change, LinregError, counted, figure, listed, quoted
from ..plain import plain, to_json
from ..reading import Table, read_grid
from ..reading.layout.grid import Grid
from ..reading.names import column_names, tidy
from ..reading.retyping import own_columns, retyped
from ..settings import Settings
from .workspace import EDITS_OF, Slot, Workspace


def edit_cell(work: Workspace, slot: Slot, line: int, name: str, text: str) -> Change:
    return with_edits(work, slot, _cell_edits(work, slot, [line], [name], [[text]]))


def add_row(work: Workspace, slot: Slot, names: list[str], cells: list[str]) -> Change:
    return with_edits(work, slot, [_new_rows(work, slot, names, [cells])])


def delete_row(work: Workspace, slot: Slot, line: int) -> Change:
    if len(work.edited(slot).grid.lines) == 1:
        raise LinregError("last_row", "A table needs a row. Type over this one, or add another.")
    return with_edits(work, slot, [Deletion(*_identities(work, slot, [line]))])


def name_column(work: Workspace, slot: Slot, old: str | None, new: str) -> Change:
    """Renames a column, or without `old` adds a blank one."""
    edited, names, new = work.edited(slot), work.names(slot), tidy(new)
    computed = [*work.table.names, *work.chosen.columns] if slot == "data" else []
    others = Table.of_names([name for name in (*names, *computed) if name != old])
    if taken := others.true_name(new):
        where = "The list has" if slot == "list" else "There is"
        message = f"{where} a column {quoted(taken)} already. Choose another name."
        raise LinregError("taken", message)
    # A list without a header shows the names of the columns that it is matched to.
    shown = zip(edited.keys, names, edited.names, strict=True)
    edits: list[AnyEdit] = [Renaming(key, name) for key, name, own in shown if name != own]
    if old is None:
        return with_edits(work, slot, [*edits, *_new_columns(edited.keys, [new])])
    edits.append(Renaming(_keys(work, slot, [old])[0], new))
    in_list = _renamed_in_list(work, old, new) if slot == "data" else {}
    return {**in_list, **with_edits(work, slot, edits)}


def _renamed_in_list(work: Workspace, old: str, new: str) -> Change:
    """A list finds its columns by name, so it has to follow."""
    if work.list_slot != "list" or not work.has("list_file") or not work.edited("list").grid.header:
        return {}
    own = Table.of_names(work.names("list")).true_name(old)
    return name_column(work, "list", own, new) if own else {}


def paste_block(
    work: Workspace, slot: Slot, text: str, lines: list[int], names: list[str]
) -> Change:
    """Over the cells of `lines` and `names`, from the first of each. Rows beyond them are added."""
    limits.check_edits(len(text))
    rows = list(csv.reader(io.StringIO(text.rstrip("\r\n"), newline=None), delimiter="\t"))
    if not lines and rows and _are_names(rows[0], names):
        return append_table(work, slot, text)
    if (width := max(map(len, rows), default=0)) > len(names):
        message = (
            f"The pasted block has {counted(width, 'column')}, and from that cell on there is room "
            f"for {figure(len(names))}. Start further left, or add a column."
        )
        raise LinregError("too_wide", message)
    rows = [row + [""] * (width - len(row)) for row in rows]
    edits = _cell_edits(work, slot, lines[: len(rows)], names[:width], rows)
    if beyond := [row for row in rows[len(lines) :] if any(map(str.strip, row))]:
        edits.append(_new_rows(work, slot, names[:width], beyond))
    return with_edits(work, slot, edits)


def append_table(work: Workspace, slot: Slot, text: str) -> Change:
    """By the names of its columns, or without any by position. Other columns are added."""
    limits.check_edits(len(text))
    edited, names = work.edited(slot), work.names(slot)
    grid = _pasted_table(text, names)
    if grid.header:
        titles = column_names(grid.header, len(grid.columns))
        keys = _matching_keys(titles, names, edited.keys)
    elif len(grid.columns) in (len(names), len(edited.file_keys)):
        titles, keys = [], list(edited.keys[: len(grid.columns)])
    else:
        message = (
            f"The pasted rows have {counted(len(grid.columns), 'column')} and the table has "
            f"{figure(len(names))}, so they are not added. Paste them with a line of names on top."
        )
        raise LinregError("other_columns", message)
    added = _new_columns(edited.keys, [t for t, key in zip(titles, keys, strict=False) if not key])
    unused = (edit.name for edit in added if isinstance(edit, NewColumn))
    rows = list(map(list, zip(*_as_the_table_writes(work, slot, grid, keys), strict=True)))
    new = NewRows.of([key or next(unused) for key in keys], rows, edited.origin.sheet)
    return with_edits(work, slot, [*added, new])


def _as_the_table_writes(
    work: Workspace, slot: Slot, pasted: Grid, keys: list[str]
) -> Iterator[list[str]]:
    edited = work.edited(slot)
    own = work.as_read.columns if slot == "data" else own_columns(edited.grid, Settings())
    by_key = dict(zip(edited.keys, own, strict=False))
    for key, cells, column in zip(
        keys, pasted.columns, own_columns(pasted, Settings()), strict=True
    ):
        yield retyped(list(cells), column, by_key[key]) if key else list(cells)


def _pasted_table(text: str, names: list[str]) -> Grid:
    grid, _ = read_grid(text, Settings(), len(names))
    if grid.header and not _are_names(grid.header, names) and not _has_numbers(grid):
        grid, _ = read_grid(text, Settings(header=False), len(names))
    if long := [row for row, cells in grid.ragged.items() if cells > len(grid.columns)]:
        message = (
            f"Line {figure(grid.lines[long[0]])} of the pasted rows has more cells than the "
            "others, so none is added. Correct it, and paste again."
        )
        raise LinregError("ragged", message)
    return grid


def _has_numbers(grid: Grid) -> bool:
    return any(text[:1].isdecimal() for cells in grid.columns[:50] for text in cells.at([0]))


def _are_names(cells: Sequence[str], names: list[str]) -> bool:
    return any(map(Table.of_names(names).find, filter(None, cells)))


def _matching_keys(titles: list[str], names: list[str], keys: list[str]) -> list[str]:
    """Empty for a title that is neither a column's name nor its name in the file."""
    key_of = dict(zip([*keys, *names], [*keys, *keys], strict=True))
    known = Table.of_names(list(key_of))
    found: list[str] = []
    for title in titles:
        key = key_of.get(known.true_name(title) or "", "")
        found.append("" if key in found else key)
    if not any(found):
        message = (
            f"The pasted table has {listed(list(map(quoted, titles)))}, and this one has "
            f"{listed(list(map(quoted, names)))}, so no row is added. Give them the same names."
        )
        raise LinregError("other_columns", message)
    return found


def _new_columns(keys: list[str], names: list[str]) -> list[AnyEdit]:
    """A name may still be the key of a column that has been renamed."""
    own = column_names([*keys, *names], 0)[len(keys) :]
    renamings = [Renaming(key, name) for key, name in zip(own, names, strict=True) if key != name]
    return [*map(NewColumn, own), *renamings]


def _new_rows(work: Workspace, slot: Slot, names: list[str], rows: list[list[str]]) -> NewRows:
    try:
        return NewRows.of(_keys(work, slot, names), rows, work.edited(slot).origin.sheet)
    except LinregError as error:
        # A table that is being typed in has only its names so far.
        if error.notice.code != "no_rows":
            raise
        return NewRows.of(names, rows, None)


def _cell_edits(
    work: Workspace, slot: Slot, lines: list[int], names: list[str], rows: list[list[str]]
) -> list[AnyEdit]:
    if not lines:
        return []
    keys = _keys(work, slot, names)
    return [
        Edit(row, key, text.strip())
        for row, texts in zip(_identities(work, slot, lines), rows, strict=False)
        for key, text in zip(keys, texts, strict=True)
    ]


def _keys(work: Workspace, slot: Slot, names: list[str]) -> list[str]:
    key_of = dict(zip(work.names(slot), work.edited(slot).keys, strict=True))
    if others := [name for name in names if name not in key_of]:
        message = f"{quoted(others[0])} is not one of the file's columns, so nothing was changed."
        raise LinregError("no_cell", message)
    return [key_of[name] for name in names]


def _identities(work: Workspace, slot: Slot, lines: list[int]) -> list[str]:
    identities = work.edited(slot).identities
    rows = [row for row in identities.at_lines(lines) if row is not None]
    if len(rows) < len(lines):
        raise LinregError("no_cell", "That row is no longer in the table, so nothing was changed.")
    return identities.of(rows)


def with_edits(work: Workspace, slot: Slot, new: Iterable[AnyEdit]) -> Change:
    """A later edit of a cell or a name takes the place of an earlier one."""
    by_subject: dict[object, AnyEdit] = {}
    for position, edit in enumerate((*getattr(work.chosen, EDITS_OF[slot]), *new)):
        match edit:
            case Edit(row, column, _):
                by_subject[row, column] = edit
            case Renaming(column, _):
                by_subject[column] = edit
            case _:
                by_subject[position] = edit
    edits = plain(list(by_subject.values()))
    limits.check_edits(len(to_json(edits)))
    change = {EDITS_OF[slot]: edits}
    return {**change, **_totals_left_out(work, change)} if slot == "data" else change


def _totals_left_out(work: Workspace, change: Change) -> Change:
    """A total that an edit has put out of true would otherwise be fitted as a row."""
    chosen = work.chosen
    if chosen.textbook or chosen.as_written or not work.has("as_read"):
        return {}
    before, is_kept = work.as_read, work.as_read.is_among(chosen.keep_lines)
    names = before.identities.of([row for row in before.summary_rows if not is_kept[row]])
    if not names:
        return {}
    work.change(chosen.changed(**change))
    if not work.has("as_read"):
        return {}
    rows = zip(names, work.as_read.identities.find(names), strict=True)
    lost = [name for name, row in rows if row is not None and row not in work.as_read.faults]
    return {"skip_lines": list(dict.fromkeys([*chosen.skip_lines, *lost]))}
