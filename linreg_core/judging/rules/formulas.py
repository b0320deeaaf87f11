"""Computed columns: their formulas say exactly what they give away, and what they repeat."""

from collections.abc import Iterator

from ...formulas import formula_of
from ..case import Case
from ..computed_target import gives_away, source_of
from ..reason import Reason
from ..verdicts import LeaveOut


def formula_leaks(case: Case) -> Iterator[LeaveOut]:
    answer = source_of(case.target)
    if answer.name != case.target.name:
        yield LeaveOut(answer.name, Reason.of("source_of_target", target=case.target.name))
    for column in case.columns("number"):
        if (formula := formula_of(column)) and gives_away(column, case.target):
            yield LeaveOut(column.name, Reason.of("computed", formula=formula.text))


def formula_parts(case: Case) -> Iterator[LeaveOut]:
    """Beside all its parts, a sum or a difference could have no theta of its own."""
    wanted = {
        column.name for column in case.columns("number", "date") if column.name not in case.reasons
    }
    for column in case.columns("number"):
        if not (formula := formula_of(column)) or not formula.is_linear:
            continue
        parts = [case.table[name].replaced_by or name for name in formula.sources]
        if {column.name, *parts} <= wanted:
            part = min(reversed(parts), key=lambda name: name == case.subject.date)
            wanted.remove(part)
            yield LeaveOut(part, Reason.of("replaced", whole=column.name))
