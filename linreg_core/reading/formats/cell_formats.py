"""The currency and per-cent signs that a sheet's number formats show, but its values lack."""

import re
from dataclasses import dataclass, field

from ..cells.number_cell import read_number
from ..cells.units import kind_of

# The formats that a workbook need not spell out. Its built-in currency depends on who opens it.
BUILT_IN = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|\[[^\]]*\]|[_*].|\\?([^\s\d#?.,;()@\\%+-])')


def sign_of(code: str) -> str:
    """What a format such as `#,##0 [$zł-415]` or `0.0%` says of its number; or ""."""
    positive = code.partition(";")[0]
    if "%" in _LITERAL.sub("", positive.replace("\\%", "")):
        return "%"
    return currency("".join("".join(parts) for parts in _LITERAL.findall(positive)))


def currency(text: str) -> str:
    cell = read_number(f"1 {text}")
    return text.strip() if cell and not cell.power and kind_of(cell.unit) == "money" else ""


@dataclass
class Signs:
    """For each column, the rows at which the sign of its numbers changes. Both count from 0."""

    changes: dict[int, list[tuple[int, str]]] = field(default_factory=dict)

    def add(self, row: int, column: int, sign: str) -> None:
        changes = self.changes.setdefault(column, [])
        if not changes or changes[-1][1] != sign:
            changes.append((row, sign))

    def by_row(self) -> dict[int, dict[int, str]]:
        found: dict[int, dict[int, str]] = {}
        for column, changes in self.changes.items():
            signs = {sign for _, sign in changes}
            # Stored, 5% and 0.05 are one number. As text they would be rival readings.
            if any(signs) and ("%" not in signs or len(signs) == 1):
                for row, sign in changes:
                    found.setdefault(row, {})[column] = sign
        return found
