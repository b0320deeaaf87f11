"""Edits, and all that names a row, carried from a table to the copy that takes its place."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..edits import (
    AnyEdit,
    Deletion,
    Edit,
    Edits,
    KeptColumn,
    NewColumn,
    NewRows,
    Renaming,
    RowName,
)
from ..messages import figure, quoted
from ..reading import Column
from ..reading.counterparts import matching_columns, matching_rows, meaning
from ..reading.edits import Edited
from ..reading.identity import digest
from ..reading.retyping import own_columns, retyped, values_of
from ..settings import Settings


class Correction:
    """`edits` are the old table's, or none if the user has typed on in text that holds them.

    `names` and `houses` are all the rows, and the keys of houses, that will be asked for.
    """

    def __init__(
        self,
        old: Edited,
        new: Edited,
        edits: Edits,
        reading: Settings,
        names: Iterable[RowName],
        houses: list[str],
        is_typed_on: bool,
    ) -> None:
        file = replace(new, edits=())
        self._old, self._file, self._edits, self._reading = old, file, edits, reading
        # Each thing that does not cross, in words.
        self.dropped: list[str] = []
        named = [*names, *(edit.row for edit in edits if isinstance(edit, Edit | Deletion))]
        named = list(dict.fromkeys(named))
        self._old_rows = dict(zip(named, old.every_row.find(named), strict=True))
        self._old_houses = rows_of_houses(old, houses)
        self._columns = matching_columns(old, file)
        self._added = range(len(old.file.lines), len(old.every_row.lines)) if edits else range(0)
        wanted = {*self._old_rows.values(), *self._old_houses.values(), *self._added}
        self._in_file = matching_rows(
            old, file, self._columns, (r for r in wanted if r is not None)
        )
        if is_typed_on:
            self._keep_places()

    @property
    def is_a_copy(self) -> bool:
        """Most rows of the shorter table are in the other."""
        return 2 * len(self._in_file) >= min(len(self._old.remaining), len(self._file.file.lines))

    def _keep_places(self) -> None:
        """For text that was typed in: a row that is not found was changed where it stands."""
        taken = set(self._in_file.values())
        if len(self._old.remaining) == len(self._file.file.lines):
            for place, row in enumerate(self._old.remaining.tolist()):
                if row not in self._in_file and place not in taken:
                    self._in_file[row] = place

    def row(self, name: RowName) -> str | None:
        """Its identity in the copy."""
        row = self._new_row(self._old_rows[name])
        return None if row is None else self._new.every_row.of([row])[0]

    def where(self, name: RowName) -> str | None:
        """In words. None for a row that the user had deleted, and so does not miss."""
        row = self._old_rows[name]
        if row is None:
            return "a row of another sheet or reading"
        return None if row in self._old.deleted else _row_in_words(self._old, row)

    @property
    def houses(self) -> dict[str, str]:
        rows = {key: self._new_row(row) for key, row in self._old_houses.items()}
        digests = self._new.every_row.digests
        return {key: digests([row])[0] for key, row in rows.items() if row is not None}

    @cached_property
    def edits(self) -> Edits:
        self.dropped += self._overruled_rows()
        return (*self._new.edits, *filter(None, map(self._carried, self._edits)))

    def _new_row(self, row: int | None) -> int | None:
        if row is None:
            return None
        if row in self._still_added:
            return len(self._file.file.lines) + self._still_added[row]
        return self._in_file.get(row)

    @cached_property
    def _still_added(self) -> dict[int, int]:
        """The new rows that the copy does not have, each with its place among them."""
        rows = (r for r in self._added if r not in self._in_file and r not in self._old.deleted)
        return {row: place for place, row in enumerate(rows)}

    @cached_property
    def _keys(self) -> dict[str, str]:
        """The copy's key for each of the old table's."""
        added = (edit.name for edit in self._edits if isinstance(edit, NewColumn))
        return {key: key for key in added if key not in self._file.keys} | self._columns

    @cached_property
    def _new(self) -> Edited:
        """The copy, with the rows and columns that the user added and it lacks."""
        edits: list[AnyEdit] = [
            NewColumn(key) for key in self._keys.values() if key not in self._file.keys
        ]
        if rows := list(self._still_added):
            given = ((key, self._old.unedited[self._old.keys.index(key)]) for key in self._keys)
            columns = [self._retyped(cells.at(rows), key) for key, cells in given]
            new = list(map(list, zip(*columns, strict=True)))
            edits.append(NewRows.of(list(self._keys.values()), new, self._file.origin.sheet))
        return replace(self._file, edits=tuple(edits))

    @cached_property
    def _as_read(self) -> dict[str, tuple[Column, Column]]:
        """By the old table's keys: each column that both have, as each reads it."""
        old, new = (
            dict(zip(each.keys, own_columns(each.grid, self._reading), strict=True))
            for each in (self._old, self._file)
        )
        return {key: (old[key], new[other]) for key, other in self._columns.items()}

    def _retyped(self, texts: list[str], key: str) -> list[str]:
        return retyped(texts, *self._as_read[key]) if key in self._columns else texts

    def _are_the_same(self, old: str, new: str, key: str) -> bool:
        """02/11/2025 may be 2025-02-11 in the copy, or another day though it is written alike."""
        if key in self._columns:
            before, now = map(values_of, ([old], [new]), self._as_read[key])
            if not np.isnan(before + now).any():
                return bool(np.isclose(before, now, rtol=1e-12, atol=0).all())
        return meaning(old) == meaning(new)

    def _carried(self, edit: AnyEdit) -> AnyEdit | None:
        match edit:
            case Edit() | Deletion() if self._old_rows[edit.row] is None:
                return self._of_another_sheet(edit, "an edit")
            case NewRows() if not self._old.holds(edit):
                return self._of_another_sheet(edit, "rows that you added")
            case Edit():
                return self._cell(edit)
            case Deletion():
                return self._deletion(edit)
            case Renaming():
                return self._renaming(edit)
            case KeptColumn() if edit.name not in self._columns:
                self.dropped.append(f"the column {quoted(edit.name)}, which was kept from a fit")
        return None

    def _of_another_sheet(self, edit: AnyEdit, words: str) -> AnyEdit | None:
        """The copy may have that other sheet too."""
        if len(self._file.origin.sheets) > 1:
            return edit
        self.dropped.append(f"{words} in another sheet or reading")
        return None

    def _cell(self, edit: Edit) -> Edit | None:
        old_row, key = self._old_rows[edit.row], self._keys.get(edit.column)
        if old_row is None or old_row in self._old.deleted or edit.column not in self._old.keys:
            return None
        position = self._old.keys.index(edit.column)
        yours = f"your {quoted(edit.text)} for {quoted(self._old.names[position])}"
        yours += f" on {_row_in_words(self._old, old_row)}"
        row = self._new_row(old_row)
        if row is None or key is None:
            self.dropped.append(f"{yours}, since that {'row' if key else 'column'} is gone")
            return None
        [before] = self._old.unedited[position].at([old_row])
        if row < len(self._file.file.lines):
            [now] = self._new.unedited[self._new.keys.index(key)].at([row])
            if self._are_the_same(edit.text, now, edit.column):
                return None
            if before != now and not self._are_the_same(before, now, edit.column):
                self.dropped.append(f"{yours}, where the file now has {quoted(now)}")
                return None
        [text] = self._retyped([edit.text], edit.column)
        return Edit(self._new.every_row.of([row])[0], key, text)

    def _deletion(self, edit: Deletion) -> Deletion | None:
        if name := self.row(edit.row):
            return Deletion(name)
        row, count = self._old_rows[edit.row], len(self._file.file.lines)
        # It may be among the copy's other rows, and changed past knowing.
        if row is not None and row not in self._added and len(self._in_file) < count:
            where = _row_in_words(self._old, row)
            self.dropped.append(f"your deletion of {where}, since that row is gone")
        return None

    def _renaming(self, edit: Renaming) -> Renaming | None:
        key = self._keys.get(edit.column)
        if key == edit.name or edit.column not in self._old.keys:
            return None
        renamed = {each.column for each in self._edits if isinstance(each, Renaming)}
        if key == edit.column and (edit.name not in self._file.keys or edit.name in renamed):
            return edit
        self.dropped.append(f"your name {quoted(edit.name)} for the column {quoted(edit.column)}")
        return None

    def _overruled_rows(self) -> Iterator[str]:
        """New rows that the copy has with other cells, or that lose a cell with its column."""
        old, file = self._old, self._file
        for position, key in enumerate(old.keys if self._added else ()):
            # An edited cell speaks for itself.
            passed_over = old.deleted | old.texts.get(position, {}).keys()
            rows = [row for row in self._added if row not in passed_over]
            name = quoted(old.names[position])
            if key not in self._keys and any(old.columns[position].at(rows)):
                yield f"{name} in the rows that you added, since that column is gone"
            if key not in self._columns:
                continue
            rows = [row for row in rows if row in self._in_file]
            cells = file.file.columns[file.keys.index(self._columns[key])]
            theirs = cells.at([self._in_file[row] for row in rows])
            for row, own, now in zip(rows, old.columns[position].at(rows), theirs, strict=True):
                if own not in ("", now) and not self._are_the_same(own, now, key):
                    where = f"on {_row_in_words(old, row)}, where the file now has {quoted(now)}"
                    yield f"your {quoted(own)} for {name} {where}"


def _row_in_words(edited: Edited, row: int) -> str:
    return f"line {figure(edited.every_row.lines[row], is_grouped=False)}"


def rows_of_houses(edited: Edited, keys: Sequence[str]) -> dict[str, int]:
    """A key is the digest of a row's cells before any edit, or in earlier work after them."""
    rows = dict(zip(keys, edited.every_row.find(f"0:{key}" for key in keys), strict=True))
    for row in sorted({row for texts in edited.texts.values() for row in texts}) if keys else ():
        if rows.get(key := house_key_as_edited(edited, row), row) is None:
            rows[key] = row
    return {key: row for key, row in rows.items() if row is not None}


def house_key_as_edited(edited: Edited, row: int) -> str:
    return digest(cells.at(np.array([row]))[0] for cells in edited.columns)
