"""What keeps a choice from being fitted, with the way out."""

from ..arrays import has_more_values_than
from ..messages import Fix, LinregError, counted, figure, quoted
from ..settings import only
from .choice import Choice


def refuse_unfittable(choice: Choice) -> None:
    _refuse_open_questions(choice)
    _refuse_too_few_rows(choice)
    target, rows = choice.target, choice.rows.positions
    if not any(has_more_values_than(target.values[some], 1) for some in (rows[:64], rows)):
        raise LinregError(
            "constant_target",
            f"The target {quoted(target.name)} is {figure(target.values[rows[0]], 9)} in every "
            "row, so there is nothing to explain. Choose another target.",
        )


def _refuse_open_questions(choice: Choice) -> None:
    for column in (choice.target, *choice.features):
        if question := column.question:
            fixes = question.fixes
            if column is not choice.target and len(choice.features) > 1:
                others = [other.name for other in choice.features if other is not column]
                fixes += (Fix(f"Leave {quoted(column.name)} out", only(others)),)
            raise LinregError(question.code, question.message, *fixes)


def _refuse_too_few_rows(choice: Choice) -> None:
    table, count = choice.table, choice.rows.count
    if count >= 2:
        return
    terms = len(choice.features) + choice.data.spec.intercept
    message = (
        f"At least {counted(max(terms, 2), 'row')} are needed for {counted(terms, 'term')}, "
        f"and there {'is 1' if count else 'are none'}."
    )
    if exclusions := choice.rows.exclusions:
        first = max(exclusions, key=lambda exclusion: len(exclusion.rows))
        message += (
            f" Left out: {counted(len(table) - count, 'row')}, such as line "
            f"{figure(table.lines[first.rows[0]])} ({first.reasons(first.rows[:1])[0]})."
        )
    raise LinregError("too_few_rows", message)
