"""The user's own rules for leaving rows out."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from ..arrays import Flags
from ..messages import Fix, LinregError, quoted
from ..reading import Column, Table
from ..reading.cells.columns import holding_numbers, read_like
from ..reading.cells.levels import find_level, levels_of
from ..reading.cells.packed import Cells
from ..settings import Filter, Settings


class Ruling(NamedTuple):
    matches: Flags
    reason: str
    removal: Fix


def rulings(table: Table, settings: Settings) -> Iterator[Ruling]:
    """Several "is not" on one column are one rule, which keeps any of their values."""
    groups: dict[object, list[Filter]] = {}
    for rule in settings.filters:
        groups.setdefault(rule.column if rule.test == "is not" else rule, []).append(rule)
    for rules in groups.values():
        column, test = table[rules[0].column], rules[0].test
        values = " or ".join(rule.value for rule in rules)
        reason = f"{column.name} {test if test.startswith('is') else f'is {test}'} {values}"
        others = [asdict(other) for other in settings.filters if other not in rules]
        removal = Fix("Remove the rule", {"filters": others})
        if column.question:
            raise LinregError.of(column.question)
        try:
            matches = np.all([_matches(column, len(table), rule) for rule in rules], axis=0)
        except LinregError as error:
            message = f"Rows where {reason} cannot be left out: {error}"
            raise LinregError("bad_filter", message, removal) from None
        yield Ruling(matches, reason, removal)


def _matches(column: Column, count: int, rule: Filter) -> Flags:
    if rule.test in ("below", "above"):
        column = holding_numbers(column) or column
    if column.is_numeric:
        value = read_like(column, Cells.of([rule.value])).values[0]
        if np.isnan(value):
            example = ", such as 2024-12-31" if column.role == "date" else ""
            raise LinregError("bad_filter", f"{column.complaint(rule.value)}{example}.")
        compare = {"below": np.less, "above": np.greater, "is": np.equal, "is not": np.not_equal}
        matches: Flags = compare[rule.test](column.values, value)
        return matches
    if rule.test in ("below", "above"):
        raise LinregError("bad_filter", f'{quoted(column.name)} is text: use "is" or "is not".')
    levels = levels_of(column, count)
    wanted = find_level(levels, rule.value)
    equal = np.array([level == wanted for level in levels.levels])[levels.codes]
    return equal if rule.test == "is" else ~equal
