"""A file's grid with the user's edits laid over it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .. import limits
from ..arrays import Ints
from ..edits import Deletion, Edit, Edits, KeptColumn, NewColumn, NewRows, Renaming
from .cells.packed import Cells
from .identity import Identities, Remaining
from .layout.grid import Grid
from .names import column_names
from .table import Origin


@dataclass(frozen=True, eq=False)
class Edited:
    """An edit of a row or a column that the file lacks is passed over.

    Except in `grid` and `identities`, rows count through the file's and then the new ones,
    deleted or not.
    """

    file: Grid
    origin: Origin
    edits: Edits = ()

    @cached_property
    def keys(self) -> list[str]:
        """The names by which edits know the columns."""
        added = (edit.name for edit in self.edits if isinstance(edit, NewColumn | KeptColumn))
        return list(dict.fromkeys([*self.file_keys, *added]))

    @cached_property
    def file_keys(self) -> list[str]:
        return column_names(self.file.header, len(self.file.columns))

    @cached_property
    def names(self) -> list[str]:
        return column_names(self._header, len(self.keys))

    @cached_property
    def _header(self) -> list[str] | None:
        new = {edit.column: edit.name for edit in self.edits if isinstance(edit, Renaming)}
        if self.keys == self.file_keys and new.keys().isdisjoint(self.keys):
            return self.file.header
        written = [*(self.file.header or self.file_keys), *self.keys[len(self.file_keys) :]]
        return [new.get(key, text) for key, text in zip(self.keys, written, strict=True)]

    def holds(self, rows: NewRows) -> bool:
        is_of_sheet = rows.sheet in (self.origin.sheet, *self.origin.joined_sheets)
        return is_of_sheet and not set(rows.columns).isdisjoint(self.keys)

    @cached_property
    def new_rows(self) -> list[dict[str, str]]:
        return [
            dict(zip(edit.columns, row, strict=False))
            for edit in self.edits
            if isinstance(edit, NewRows) and self.holds(edit)
            for row in edit.rows
        ]

    @cached_property
    def unedited(self) -> list[Cells]:
        """For each key, with the new rows as they were first given."""
        count = len(self.file.lines)
        limits.check_shape(count + len(self.new_rows), len(self.keys))
        added = [Cells.of([""] * count) for _ in self.keys[len(self.file_keys) :]]
        columns = {
            key: cells.followed_by([row.get(key, "") for row in self.new_rows])
            for key, cells in zip(self.keys, [*self.file.columns, *added], strict=True)
        }
        for kept in self.kept_columns:
            texts = kept.text.split("\n")
            later = [row.get(kept.name, "") for row in self.new_rows[len(texts) - count :]]
            columns[kept.name] = Cells.of([*texts, *later][: count + len(self.new_rows)])
        return list(columns.values())

    @cached_property
    def kept_columns(self) -> list[KeptColumn]:
        kept = (edit for edit in self.edits if isinstance(edit, KeptColumn))
        return [each for each in kept if each.basis == self.basis]

    @cached_property
    def kept_by_name(self) -> dict[str, KeptColumn]:
        return {self.names[self.keys.index(kept.name)]: kept for kept in self.kept_columns}

    @cached_property
    def basis(self) -> str:
        """Tells the file's rows from those of another sheet or reading."""
        count = len(self.file.lines)
        ends = Identities(self.file.columns, self.file.lines).of([0, count - 1] if count else [])
        return " ".join([str(count), *ends])

    @cached_property
    def every_row(self) -> Identities:
        file = self.file
        # Line 1 of a table that is typed in holds its names.
        last = max([1, *file.lines[-1:].tolist(), *(line for line, _ in file.other_lines[-1:])])
        last_row = int(file.lines[-1]) if len(file.lines) else last
        has_text_below = any(why != "empty" for line, why in file.other_lines if line > last_row)
        first = (last if has_text_below else last_row) + 1
        lines = np.append(file.lines, np.arange(first, first + len(self.new_rows)))
        are_cards = self.origin.kind == "listings"
        return Identities(self.unedited[: len(self.file_keys)], lines.astype(np.intp), are_cards)

    @cached_property
    def _found(self) -> list[tuple[Edit | Deletion, int]]:
        named = [edit for edit in self.edits if isinstance(edit, Edit | Deletion)]
        rows = self.every_row.find(edit.row for edit in named)
        return [(edit, row) for edit, row in zip(named, rows, strict=True) if row is not None]

    @cached_property
    def texts(self) -> dict[int, dict[int, str]]:
        """Of the edited cells, by the column's position and then by row."""
        positions = {key: position for position, key in enumerate(self.keys)}
        texts: dict[int, dict[int, str]] = defaultdict(dict)
        for edit, row in self._found:
            if isinstance(edit, Edit) and edit.column in positions:
                texts[positions[edit.column]][row] = edit.text
        return dict(texts)

    @cached_property
    def columns(self) -> list[Cells]:
        return [
            cells.with_texts(self.texts[position]) if position in self.texts else cells
            for position, cells in enumerate(self.unedited)
        ]

    @cached_property
    def deleted(self) -> set[int]:
        return {row for edit, row in self._found if isinstance(edit, Deletion)}

    @cached_property
    def remaining(self) -> Ints:
        return np.delete(np.arange(len(self.every_row.lines)), list(self.deleted))

    @cached_property
    def identities(self) -> Identities:
        return Remaining(self.every_row, self.remaining) if self.deleted else self.every_row

    @cached_property
    def ragged(self) -> dict[int, int]:
        """Typing in a cell that a short row lacks lengthens it. Any row ends at a typed last."""
        width, extra = len(self.file_keys), len(self.keys) - len(self.file_keys)
        counts = {}
        for row, count in self.file.ragged.items():
            typed = [
                position + 1 for position in range(width) if row in self.texts.get(position, ())
            ]
            if width not in typed:
                counts[row] = count + extra if count > width else max([count, *typed])
        return counts

    @cached_property
    def grid(self) -> Grid:
        if not self.edits:
            return self.file
        lines, columns, ragged = self.every_row.lines, self.columns, self.ragged
        # Empty lines below the file's rows give way to the new ones.
        new_lines = set(lines[len(self.file.lines) :].tolist())
        other_lines = [each for each in self.file.other_lines if each[0] not in new_lines]
        if self.deleted:
            lines = lines[self.remaining]
            columns = [cells.only(self.remaining) for cells in columns]
            ragged = _renumbered(ragged, self.remaining, self.deleted)
        return replace(
            self.file,
            header=self._header,
            columns=columns,
            lines=lines,
            ragged=ragged,
            other_lines=other_lines,
        )


def _renumbered(by_row: Mapping[int, int], remaining: Ints, deleted: set[int]) -> dict[int, int]:
    return {
        int(np.searchsorted(remaining, row)): value
        for row, value in by_row.items()
        if row not in deleted
    }


def names_alone(edits: Edits) -> Grid | None:
    """The file of a table that is typed in: all its rows are new ones."""
    if not (first := next((edit for edit in edits if isinstance(edit, NewRows)), None)):
        return None
    columns = [Cells.of([]) for _ in first.columns]
    return Grid(list(first.columns), columns, np.empty(0, np.intp), {}, [], "\t")
