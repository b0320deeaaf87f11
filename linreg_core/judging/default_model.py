"""Which of the columns that no rule objects to are default features."""

from collections.abc import Mapping, Sequence

from ..reading import Column
from .case import Case
from .judgement import Defaults, Total
from .reason import Reason
from .redundant import find_totals, nested_columns
from .term_budget import within_budget


def _candidates(case: Case, left_out: Mapping[str, Reason]) -> list[Column]:
    columns = case.columns("number", "date", "category")
    return [c for c in columns if c.name not in case.reasons and c.name not in left_out]


def totals_among(case: Case) -> tuple[Total, ...]:
    if not case.subject.is_about_homes or case.rows.count < 2:
        return ()
    return tuple(find_totals(_candidates(case, {}), case.rows.positions))


def default_model(
    case: Case,
    totals: Sequence[Total],
    unproven: Mapping[str, Reason] | None = None,
    is_limited: bool = True,
) -> Defaults:
    """Without the columns that others already say, and those that the rows cannot carry."""
    if case.rows.count < 2:
        return Defaults()
    left_out = dict(unproven or {})
    for total in totals:
        if left_out.keys().isdisjoint((total.name, *total.parts)):
            left_out[total.parts[0]] = total.reason
    left_out |= nested_columns(_candidates(case, left_out), case)
    crowded, most_levels = within_budget(_candidates(case, left_out), case, is_limited)
    return Defaults(left_out | crowded, most_levels)
