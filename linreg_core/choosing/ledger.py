"""Every line that a fit does not use, in groups with a common reason."""

from collections.abc import Callable
from typing import NamedTuple, TypedDict

import numpy as np

from ..arrays import Ints
from ..messages import Fix
from .choice import Choice


class LeftOutLine(TypedDict):
    line: int
    reason: str


class Group(NamedTuple):
    title: str
    lines: Ints
    # For a stretch of those lines, each one's own reason.
    reasons: Callable[[slice], list[str]]
    reversal: Fix | None

    def entries(self, stretch: slice) -> list[LeftOutLine]:
        pairs = zip(self.lines[stretch].tolist(), self.reasons(stretch), strict=True)
        return [{"line": line, "reason": reason} for line, reason in pairs]


def groups_left_out(choice: Choice) -> list[Group]:
    table = choice.table

    def of_rows(rows: Ints, reasons: Callable[[Ints], list[str]]) -> Callable[[slice], list[str]]:
        return lambda stretch: reasons(rows[stretch])

    def alike(title: str, lines: list[int]) -> Group:
        return Group(title, np.array(lines), lambda stretch: [title] * len(lines[stretch]), None)

    not_rows: dict[str, list[int]] = {}
    for line, reason in table.other_lines:
        not_rows.setdefault(reason, []).append(line)
    return [
        *(
            Group(
                each.title, table.lines[each.rows], of_rows(each.rows, each.reasons), each.reversal
            )
            for each in choice.rows.exclusions
        ),
        *(alike(title, lines) for title, lines in not_rows.items()),
    ]


def lines_left_out(choice: Choice) -> list[LeftOutLine]:
    entries = [entry for group in groups_left_out(choice) for entry in group.entries(slice(None))]
    return sorted(entries, key=lambda entry: entry["line"])
