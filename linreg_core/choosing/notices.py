"""What the user is told of the columns: those left out, those in doubt, and those reread."""

from collections.abc import Iterator, Mapping, Sequence

from ..messages import Fix, Notice, counted, listed, quoted
from ..reading import Column
from ..settings import Settings
from .reason import Reason
from .verdicts import Reread

# The changes of role, with the role that reverses each.
_ROLE_BEFORE = {"a_number": "label", "a_category": "label", "codes": "number"}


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
        elif not reason.is_sure and settings.features is None and name not in settings.ticks:
            message = (
                f"{quoted(name)} is left out, because it is {reason.text}. Is it another price, "
                "or a feature in its own right?"
            )
            answers = tick("Another price", name, False), tick("A feature: use it", name, True)
            yield Notice("leak_suspected", message, "warning", answers)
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
    rereadings: Sequence[Reread], features: Sequence[Column], settings: Settings
) -> Iterator[Notice]:
    used = {column.name for column in features}
    rereadings = [each for each in rereadings if each.column.name in used]
    if gaps := [each for each in rereadings if len(each.rows)]:
        found = listed([f"{gap.reason.text} ({counted(len(gap.rows), 'row')})" for gap in gaps], 4)
        trusted = [*settings.trusted, *(gap.column.name for gap in gaps)]
        fix = Fix("Take them as written", {"trusted": trusted})
        yield Notice("read_as_missing", f"Read as missing: {found}.", fixes=(fix,))
    for each in rereadings:
        name, code = each.column.name, each.reason.code
        if role := _ROLE_BEFORE.get(code):
            change: dict[str, object] = {"roles": {**settings.roles, name: role}}
            if role == "label":
                change = {"ticks": {**settings.ticks, name: False}}
            fix = Fix("Leave it out" if role == "label" else "Read it as a number", change)
            yield Notice("reread", f"{quoted(name)} is {each.reason.text}.", fixes=(fix,))
        elif code == "blank_is_zero" and name not in settings.zero_blanks:
            fix = Fix("Read it as unknown", {"trusted": [*settings.trusted, name]})
            yield Notice("reread", f"A blank {quoted(name)} is read as none.", fixes=(fix,))
