"""What the user is told of a judgement: its guesses, and the columns left out or read anew."""

from collections.abc import Container, Iterator, Mapping, Sequence

from ..messages import Fix, Notice, counted, listed, quoted
from ..reading import Column
from ..settings import Settings
from ..spec import Subject
from .judgement import Judgement
from .missing import Gap
from .reason import Reason

# With fewer sales than this, the measured error is itself unsure.
_ENOUGH_SALES = 30


def judgement_notices(judgement: Judgement) -> Iterator[Notice]:
    if (sales := judgement.few_sold) is not None:
        sold = f"Only {counted(sales, 'row')} sold" if sales else "No row has sold"
        message = f"{sold}, so this is fitted on asking prices. Its values are what sellers ask."
        yield Notice("asking_prices", message, "warning")


def rough_guide(subject: Subject, rows: int) -> Iterator[Notice]:
    if subject.is_about_homes and rows < _ENOUGH_SALES:
        yield Notice("rough_guide", f"With only {counted(rows, 'sale')}, this is a rough guide.")


def per_cent_notice(reason: Reason) -> Notice:
    message = f"Effects are in per cent, because a rough first fit in straight money {reason.text}."
    return Notice("per_cent", message, fixes=(Fix("Use straight money", {"log_target": False}),))


def column_notices(
    reasons: Mapping[str, Reason], features: Sequence[Column], settings: Settings
) -> Iterator[Notice]:
    used = {column.name for column in features}

    def tick(label: str, name: str, is_on: bool) -> Fix:
        return Fix(label, {"ticks": {**settings.ticks, name: is_on}})

    for name, reason in reasons.items():
        if name in used and reason.kind == "leak":
            effect = "It gives" if reason.is_sure else "If it is one, it gives"
            message = (
                f"{quoted(name)} is {reason.text}. {effect} the answer away, so the fit looks "
                "better than it is, and the other thetas mean little."
            )
            fixes = (tick("Leave it out", name, False),) if len(used) > 1 else ()
            yield Notice("leak", message, "warning" if reason.is_sure else "info", fixes)
    unused = {name: reason for name, reason in reasons.items() if name not in used}
    if settings.features is None and unused:
        why = listed([f"{name} ({reason.text})" for name, reason in unused.items()], 12)
        yield Notice("columns_left_out", f"Not used as features: {why}.")
    if crowded := [name for name, reason in unused.items() if reason.kind == "crowded"]:
        message = (
            "Using every column would give the model too many terms. "
            f"Left out {counted(len(crowded), 'column')}: {listed(crowded, 4)}."
        )
        ridge = () if settings.is_penalised else (Fix("Use ridge", {"ridge": "auto"}),)
        yield Notice("crowded", message, "warning", ridge)


def reading_notices(
    judgement: Judgement, gaps: Sequence[Gap], used: Container[str], settings: Settings
) -> Iterator[Notice]:
    if gaps:
        found = listed([f"{gap.reason.text} ({counted(len(gap.rows), 'row')})" for gap in gaps], 4)
        trusted = [*settings.trusted, *(gap.column for gap in gaps)]
        fix = Fix("Take them as written", {"trusted": trusted})
        yield Notice("read_as_missing", f"Read as missing: {found}.", fixes=(fix,))
    for name, reason in ((each.column, each.reason) for each in judgement.recast):
        if name in used and reason.code not in ("counter", "named_place"):
            fix = Fix("Leave it out", {"ticks": {**settings.ticks, name: False}})
            if reason.code == "codes":
                fix = Fix("Read it as a number", {"roles": {**settings.roles, name: "number"}})
            yield Notice("reread", f"{quoted(name)} is {reason.text}.", fixes=(fix,))
    for name, formula in judgement.formulas.items():
        if name in used:
            fix = Fix("Leave it out", {"ticks": {**settings.ticks, name: False}})
            yield Notice("made_column", f"{quoted(name)} is computed as {formula}.", fixes=(fix,))
    for name in (each.column for each in judgement.cleaned if each.cleaning.is_blank_zero):
        if name in used and name not in settings.zero_blanks:
            fix = Fix("Read it as unknown", {"trusted": [*settings.trusted, name]})
            yield Notice("reread", f"A blank {quoted(name)} is read as none.", fixes=(fix,))
