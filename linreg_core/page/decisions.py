"""What was set aside, filled or trusted, and the click that reverses each."""

from dataclasses import dataclass

import numpy as np

from ..choosing.choice import Choice
from ..choosing.filters import rulings
from ..choosing.ledger import groups_left_out
from ..choosing.missing import blank_as_zero
from ..choosing.reason import Reason
from ..messages import Fix, counted, figure, listed, quoted
from ..reading import Column
from ..reading.edits import Edited
from ..reading.formats.sheets import READ_HIDDEN
from ..settings import Settings
from .workspace import Workspace

_READINGS = ("reread", "made_column", "half_baths")
# The summary, the dialog and the list of columns say all that these notices do.
_OF_ROWS = ("rows_dropped", "rows_filled", "set_aside", "read_as_missing")
SAID_ELSEWHERE = ("columns_left_out", "idle_shape", *_OF_ROWS, *_READINGS)
_OBVIOUS = ("label", "constant")
_MOST_LINES_NAMED = 8


@dataclass(frozen=True)
class Decision:
    title: str
    # As in "3 lines".
    amount: str
    reversal: Fix | None
    # Which they are, if it is about lines.
    lines: str = ""
    # For rows of the table: what the Data view is to show for them.
    group: int | None = None


def decisions(work: Workspace) -> list[Decision]:
    choice, settings, found = work.choice, work.settings, []

    def note(title: str, amount: str, reversal: Fix | None) -> None:
        found.append(Decision(title, amount, reversal))

    for position, (title, lines, _, fix) in enumerate(groups_left_out(choice)):
        group = position if position < len(choice.rows.exclusions) else None
        named = listed(list(map(str, lines.tolist())), _MOST_LINES_NAMED)
        found.append(Decision(title, counted(len(lines), "line"), fix, named, group))
    titles = {each.title for each in found}
    for ruling in rulings(choice.filtered, settings):
        if ruling.reason not in titles:
            note(f"left out by the rule {ruling.reason}", "No more rows", ruling.removal)
    if hidden := _hidden(choice):
        note("that the workbook hides: not read, and not shared", hidden, READ_HIDDEN)
    if settings.read_hidden and choice.table.origin.kind == "workbook":
        fix = Fix("Leave them out", {"read_hidden": False})
        note("are read, if the workbook has any", "Hidden rows and columns", fix)
    for notice in (each for each in choice.notices if each.code in (*_READINGS, "passed_over")):
        note(notice.message, "", next(iter(notice.fixes), None))
    for gap in choice.gaps:
        fix = Fix("Take them as written", {"trusted": [*settings.trusted, gap.column]})
        note(f"read as missing: {gap.reason.text}", counted(len(gap.rows), "value"), fix)
    if choice.rows.filled:
        title = 'missing numbers filled from the other features, and given a term for "unknown"'
        note(title, counted(choice.rows.filled, "row"), Fix("Leave them out", {"missing": "drop"}))
    for column in choice.table.columns[:300]:
        if column is not choice.target and (
            as_zero := blank_as_zero(column, choice.gaps, settings)
        ):
            blanks = counted(int(np.isnan(column.values).sum()), "value")
            note(f"a blank {column.name} is read as unknown, but may mean none", blanks, as_zero)
    for name in _columns_set_aside(choice, settings)[:50]:
        fix = Fix("Use it", {"ticks": {**settings.ticks, name: True}})
        note(f"{name}: {choice.reasons[name].text}", "1 column", fix)
    if settings.edits:
        edited = work.edited("data")
        # A table that was typed in has no rows to go back to.
        fix = Fix("Take them all back", {"edits": []}) if len(edited.file.lines) else None
        note("your own edits, which leave the file as it is", _edits(edited), fix)
    for title, setting, noun in (
        ("brought back by you", "keep_lines", "line"),
        ("answered by you, and not asked again", "answered", "question"),
        (f"taken as written: {listed(settings.trusted)}", "trusted", "column"),
        (f"a blank read as none: {listed(settings.zero_blanks)}", "zero_blanks", "column"),
    ):
        if count := len(getattr(settings, setting)):
            note(title, counted(count, noun), Fix("Take that back", {setting: []}))
    return found


def _edits(edited: Edited) -> str:
    named = zip(edited.names, edited.file_keys, strict=False)
    counts = (
        (sum(map(len, edited.texts.values())), "cell", "changed"),
        (len(edited.new_rows), "row", "added"),
        (len(edited.deleted), "row", "deleted"),
        (len(edited.keys) - len(edited.file_keys), "column", "added"),
        (sum(name != key for name, key in named), "column", "renamed"),
    )
    done = [f"{counted(count, noun)} {verb}" for count, noun, verb in counts if count]
    return ", ".join(done) or "Edits of another sheet or reading"


def summary(choice: Choice, settings: Settings) -> str:
    """One line on whatever changed theta."""
    exclusions = [each for each in choice.rows.exclusions if each.code != "for_sale"]
    aside = [exclusion.summary for exclusion in exclusions if exclusion.summary]
    if columns := _columns_set_aside(choice, settings):
        aside.append(f"the {'column' if len(columns) == 1 else 'columns'} {listed(columns, 3)}")
    if hidden := _hidden(choice):
        aside.append(f"{hidden} that the workbook hides")
    sentences = [f"Set aside: {'; '.join(aside)}."] if aside else []
    if for_sale := len(choice.rows.set_aside_as("for_sale")):
        sales = counted(choice.rows.count, "sale")
        sentences.insert(0, f"{sales}; {figure(for_sale)} for sale, valued under Value a list.")
    used = {column.name for column in choice.features}
    if added := [name for name in choice.judgement.formulas if name in used]:
        sentences.append(f"Added {listed(list(map(quoted, added)), 3)}.")
    recast = (each.column for each in choice.judgement.recast if each.role == "category")
    if codes := [name for name in recast if name in used]:
        sentences.append(
            f"Read {listed(codes, 3)} as {'a category' if len(codes) == 1 else 'categories'}."
        )
    if values := sum(len(gap.rows) for gap in choice.gaps):
        sentences.append(f"Read {counted(values, 'value')} as missing.")
    if choice.rows.filled:
        sentences.append(f"Filled gaps in {counted(choice.rows.filled, 'row')}.")
    if settings.textbook:
        sentences.insert(0, "Textbook is on, so values are fitted as written.")
    return " ".join(sentences)


def _hidden(choice: Choice) -> str:
    origin = choice.table.origin
    counts = {"row": origin.hidden_rows, "column": origin.hidden_columns}
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)


def _columns_set_aside(choice: Choice, settings: Settings) -> list[str]:
    used = {column.name for column in choice.features}
    return [
        name
        for name, reason in choice.reasons.items()
        if reason.kind not in _OBVIOUS and name not in used and settings.features is None
        if not _is_unusable(choice.table.find(name), reason)
    ]


def _is_unusable(column: Column | None, reason: Reason) -> bool:
    """No click could make a feature of it."""
    if column and column.role == "label" and reason.code == "of_the_sale":
        return True
    return bool(column and column.cells and not column.cells.sample(1))
