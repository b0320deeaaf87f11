"""Which of the columns that no rule objects to are default features."""

from collections.abc import Mapping, Sequence

from ..reading import Column
from .case import Case
from .judgement import ColumnsLeftOut, Defaults, Total
from .reason import Reason
from .redundant import find_totals, nested_columns
from .term_budget import within_budget


def _candidates(case: Case, left_out: Mapping[str, Reason]) -> list[Column]:
    columns = case.columns("number", "date", "category")
    return [c for c in columns if c.name not in case.reasons and c.name not in left_out]


def totals_among(case: Case) -> tuple[Total, ...]:
    if not case.subject.is_about_homes:
        return ()
    return tuple(find_totals(_candidates(case, {}), case.rows.positions))


def needless_columns(
    case: Case, totals: Sequence[Total], unproven: Mapping[str, Reason]
) -> dict[str, Reason]:
    """The unproven ones, and those that the others then already say."""
    left_out = dict(unproven)
    for total in totals:
        if left_out.keys().isdisjoint((total.name, *total.parts)):
            left_out[total.parts[0]] = total.reason
    return left_out | nested_columns(_candidates(case, left_out), case)


def default_model(case: Case, needless: Mapping[str, Reason], is_limited: bool = True) -> Defaults:
    """Without the needless columns, and those that the rows cannot carry."""
    crowded, most_levels = within_budget(_candidates(case, needless), case, is_limited)
    groups: dict[str, tuple[Reason, list[str]]] = {}
    for name, reason in {**needless, **crowded}.items():
        groups.setdefault(reason.text, (reason, []))[1].append(name)
    left_out = (ColumnsLeftOut(reason, tuple(names)) for reason, names in groups.values())
    return Defaults(tuple(left_out), most_levels)
