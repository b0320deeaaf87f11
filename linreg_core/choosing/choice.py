"""Everything that is decided before any arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..messages import Cure, LinregError, quoted
from ..reading import Column, Table
from ..settings import Settings, only
from .features import choose_features, choose_target, reasons_to_leave_out
from .rows import Rows, rows_with_features, rows_with_target


@dataclass(frozen=True, eq=False)
class Choice:
    target: Column
    features: Sequence[Column]
    # Why a column is not among the default features.
    reasons: dict[str, str]
    # Before and after the features have had their say.
    priced_rows: Rows
    rows: Rows


def choose(table: Table, settings: Settings) -> Choice:
    target = choose_target(table, settings)
    priced = rows_with_target(table, target, settings)
    reasons = reasons_to_leave_out(table, target, priced.usable)
    features = choose_features(table, target, reasons, settings)
    rows = rows_with_features(priced, table, target, features, settings)
    return Choice(target, features, reasons, priced, rows)


def refuse_open_questions(choice: Choice) -> None:
    for column in (choice.target, *choice.features):
        if question := column.question:
            cures = question.cures
            if column is not choice.target and len(choice.features) > 1:
                others = [other.name for other in choice.features if other is not column]
                cures += (Cure(f"Leave {quoted(column.name)} out", only(others)),)
            raise LinregError(question.code, question.message, *cures)
