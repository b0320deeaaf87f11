"""The currencies, units and % signs that a sheet's number formats show, but its values lack."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from ..cells.number_cell import read_number
from ..cells.units import is_measure

# The formats that a workbook need not spell out. Its built-in currency depends on who opens it.
BUILT_IN = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(
    r"""\[\$([^\]-]*)[^\]]*\]  # A currency, before its country's code
    | "([^"]*)" | \\(.)        # Quoted or escaped text
    | \[[^\]]*\] | [_*]. | (?i:general)  # Colours, padding and the number itself show no text
    | ([^\s\d\#?.,;()@%+-])""",
    re.VERBOSE,
)


def sign_of(code: str) -> str:
    """What a format such as `#,##0 [$zł-415]`, `0" m²"` or `0.0%` says of its number; or ""."""
    positive = code.partition(";")[0]
    number = _LITERAL.sub("", positive).strip()
    if "%" in number:
        return "%"
    # A last comma shows thousands, so the number is not stored in the unit that is shown.
    is_scaled = number.endswith(",")
    return unit_in("".join(map("".join, _LITERAL.findall(positive))), is_scaled)


@lru_cache(maxsize=256)
def unit_in(text: str, is_scaled: bool = False) -> str:
    """The words that a format puts round its number, if they are a currency or a unit; or ""."""
    text = text.strip(" +-()")
    cell = read_number(f"1 {text}")
    if not cell or not cell.known_unit:
        return ""
    if cell.bare_m or is_measure(cell.unit):
        return "" if is_scaled or cell.unit == "%" else text
    return text if cell.unit and not cell.power else ""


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
