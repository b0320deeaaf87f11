"""What a user can change in a table. The file stays as it is, and these lie over it.

Each names a column as the file does, or as it was first added, whatever it is called now.
"""

from dataclasses import dataclass

# A line, or a row's identity, which finds it again wherever it stands.
RowName = int | str


@dataclass(frozen=True)
class Edit:
    """One cell that is read as `text`."""

    row: RowName
    column: str
    text: str


@dataclass(frozen=True)
class NewRows:
    """Rows below the file's. They are edited and deleted as those are."""

    columns: tuple[str, ...]
    # A line for each row, with tabs between its cells. One text is quick to pass on and compare.
    text: str
    # Of a workbook.
    sheet: str | None

    @classmethod
    def of(cls, columns: list[str], rows: list[list[str]], sheet: str | None) -> "NewRows":
        lines = ("\t".join(" ".join(cell.split()) for cell in row) for row in rows)
        return cls(tuple(columns), "\n".join(lines), sheet)

    @property
    def rows(self) -> list[list[str]]:
        return [line.split("\t") for line in self.text.split("\n")]


@dataclass(frozen=True)
class Renaming:
    column: str
    name: str


@dataclass(frozen=True)
class KeptColumn:
    """A new column of figures from a fit, such as its residuals. They follow no later change."""

    name: str
    # A line for each row, deleted or not.
    text: str
    # Of the file's rows. Under another sheet or reading, the column is blank.
    basis: str
    # What the figures are, in words.
    source: str


@dataclass(frozen=True)
class NewColumn:
    """A blank one, after the file's."""

    name: str


@dataclass(frozen=True)
class Deletion:
    row: RowName


# Stored edits are told apart by their fields, so each comes before those that have only some.
AnyEdit = Edit | NewRows | Renaming | KeptColumn | NewColumn | Deletion
Edits = tuple[AnyEdit, ...]
