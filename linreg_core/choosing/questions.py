"""What the judge is unsure of. Its best answer is already applied, and a click gives any other."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Literal

import numpy as np

from ..messages import Fix, Notice, counted, figure, listed, quoted
from ..reading.cells.levels import levels_of
from ..reading.table import MISSING_LEVEL
from ..settings import Filter, Settings
from .choice import Choice
from .exclusions import Exclusion
from .judgement import Doubt
from .rows import in_other_currencies

MOST_QUESTIONS = 3
# The judge may set aside this share of the rows without asking.
_FEW_ROWS = 0.03
_MOST_LEVELS = 3
# These are asked about by their column.
_BY_STATUS, _BY_CURRENCY = ("for_sale", "not_sold"), ("other_currency",)


@dataclass(frozen=True, kw_only=True)
class Question(Notice):
    about: Literal["target", "columns", "rows"]
    columns: tuple[str, ...] = ()


def questions_of(choice: Choice, settings: Settings) -> Iterator[Question]:
    """The one that can change the most comes first."""
    yield from _about_the_target(choice, settings)
    doubts = {kind: [d for d in choice.judgement.doubts if d.kind == kind] for kind in _ASKING}
    yield from _about_doubts(doubts["currency"], choice, settings)
    yield from _about_signs(choice, settings)
    yield from _about_valuations(choice, settings)
    yield from _about_the_status(choice, settings)
    yield from _about_doubts(doubts["validity"], choice, settings)
    yield from _about_rows(choice, settings)
    yield from _about_doubts(doubts["counter"], choice, settings)
    yield from _about_half_baths(choice, settings)


def agreement(key: str, settings: Settings, label: str) -> Fix | None:
    """The answer that changes nothing. None once it has been given."""
    return None if key in settings.answered else Fix(label, {"answered": [*settings.answered, key]})


def _about_the_target(choice: Choice, settings: Settings) -> Iterator[Question]:
    target, others = choice.judgement.target, choice.judgement.other_targets
    if others and settings.target is None:
        yield Question(
            "target_guessed",
            f"Which column is to be predicted? {quoted(target)} is only a guess.",
            "warning",
            fixes=tuple(Fix(f"Predict {name}", {"target": name}) for name in (target, *others)),
            about="target",
            columns=(target, *others),
        )


def _about_signs(choice: Choice, settings: Settings) -> Iterator[Question]:
    name, unit = choice.target.name, choice.target.unit
    if name not in settings.units and (others := in_other_currencies(choice.target)):
        found = listed(
            [f"{counted(len(rows), 'row')} in {s.upper()}" for s, rows in others.items()]
        )
        message = (
            f"Which currency is to be fitted? {quoted(name)} has {found}, and only those in "
            f"{unit.upper()} are fitted."
        )
        fixes = tuple(
            Fix(f"Fit only {sign.upper()}", {"units": {**settings.units, name: sign}})
            for sign in (unit, *others)[:_MOST_LEVELS]
        )
        yield Question("currencies", message, "warning", fixes, about="rows", columns=(name,))


def _about_valuations(choice: Choice, settings: Settings) -> Iterator[Question]:
    unsure = {name: why for name, why in choice.reasons.items() if not why.is_sure}
    names = [name for name in unsure if name not in settings.ticks]
    if not names or settings.features is not None:
        return
    is_one, shown = len(names) == 1, listed(list(map(quoted, names)), 4)
    found = " or ".join(dict.fromkeys(unsure[name].text for name in names))
    message = (
        f"Is {shown} a valuation or another price? It is left out, since it is {found}."
        if is_one
        else f"Are {shown} valuations or other prices? They are left out, since each is {found}."
    )

    def ticking(label: str, is_on: bool) -> Fix:
        return Fix(label, {"ticks": {**settings.ticks, **dict.fromkeys(names, is_on)}})

    them = "it" if is_one else "them"
    fixes = ticking(f"Yes, leave {them} out", False), ticking(f"No, use {them}", True)
    yield Question(
        "leak_suspected", message, "warning", fixes=fixes, about="columns", columns=tuple(names)
    )


def _about_the_status(choice: Choice, settings: Settings) -> Iterator[Question]:
    reasons = [each.reason for each in choice.judgement.set_aside]
    names = tuple({str(r.fields["column"]): None for r in reasons if r.code in _BY_STATUS})
    found = [each for each in choice.rows.exclusions if each.code in _BY_STATUS]
    if found and (agree := agreement(f"status {names[0]}", settings, "Yes, it does")):
        message = (
            f"Does {quoted(names[0])} say which homes have sold? Only those are fitted, which "
            f"sets aside {_summary(found)}."
        )
        every = Fix("No, fit every row", {"trusted": [*settings.trusted, *names]})
        yield Question(
            "status", message, "warning", fixes=(agree, every), about="rows", columns=names
        )


def _about_rows(choice: Choice, settings: Settings) -> Iterator[Question]:
    by_column = (*_BY_STATUS, *_BY_CURRENCY)
    found = [each for each in choice.rows.exclusions if each.code and each.code not in by_column]
    count = sum(len(each.rows) for each in found)
    is_many = count > _FEW_ROWS * (count + choice.rows.count)
    if is_many and (agree := agreement("rows", settings, "Yes, leave out")):
        message = f"Should these stay out of the fit: {_summary(found)}?"
        if count == 1:
            line = figure(choice.table.lines[found[0].rows[0]])
            message = f"Should line {line} stay out of the fit ({found[0].title})?"
        # A price that is taken as written costs no row.
        back = Fix("No, bring back", {"trusted": [*settings.trusted, choice.judgement.price]})
        yield Question("rows_set_aside", message, "warning", (agree, back), about="rows")


def _about_half_baths(choice: Choice, settings: Settings) -> Iterator[Question]:
    for column in (each for each in choice.features if not each.counts_halves):
        for offer in (notice for notice in column.notices if notice.code == "half_baths"):
            if agree := agreement(f"halves {column.name}", settings, "No, 2.1 is 2.1"):
                fixes, names = (*offer.fixes, agree), (column.name,)
                yield Question(
                    offer.code, offer.message, "info", fixes, about="columns", columns=names
                )


def _summary(exclusions: list[Exclusion]) -> str:
    return listed([each.summary for each in exclusions])


def _about_doubts(doubts: list[Doubt], choice: Choice, settings: Settings) -> Iterator[Question]:
    filtered = {rule.column for rule in settings.filters}
    for doubt in doubts:
        question = _ASKING[doubt.kind](doubt, choice, settings)
        if question and doubt.column not in filtered:
            yield question


def _about_a_currency(doubt: Doubt, choice: Choice, settings: Settings) -> Question | None:
    is_applied = len(choice.rows.set_aside_as("other_currency")) > 0
    done = f"Only those in {doubt.levels[0]} are fitted" if is_applied else "All are fitted as one"
    message = (
        f"Which currency is to be fitted? {quoted(doubt.column)} has {_tally(doubt, choice)}. "
        f"{done}."
    )
    every = Fix("They are all in one currency", {"trusted": [*settings.trusted, doubt.column]})
    fixes = (*_only_one_level(doubt, settings), every)
    return Question(
        "currencies", message, "warning", fixes=fixes, about="rows", columns=(doubt.column,)
    )


def _about_validity(doubt: Doubt, choice: Choice, settings: Settings) -> Question | None:
    if not (agree := agreement(f"validity {doubt.column}", settings, "No, fit every row")):
        return None
    message = (
        f"Does {quoted(doubt.column)} say which sales count? It has {_tally(doubt, choice)}, "
        "and all are fitted."
    )
    fixes = (*_only_one_level(doubt, settings), agree)
    return Question(
        "validity", message, "warning", fixes=fixes, about="rows", columns=(doubt.column,)
    )


def _about_a_counter(doubt: Doubt, choice: Choice, settings: Settings) -> Question | None:
    name = doubt.column
    if settings.features is not None or name in settings.ticks:
        return None
    message = f"Does {quoted(name)} only number the rows? It is used, since the target follows it."
    answers = {"Yes, leave it out": False, "No, use it": True}
    fixes = tuple(
        Fix(a, {"ticks": {**settings.ticks, name: is_on}}) for a, is_on in answers.items()
    )
    return Question("counter", message, "warning", fixes=fixes, about="columns", columns=(name,))


def _tally(doubt: Doubt, choice: Choice) -> str:
    column = levels_of(choice.filtered[doubt.column], len(choice.table))
    counts = dict(zip(column.levels, np.bincount(column.codes).tolist(), strict=False))
    shown = [f"{level} in {counted(counts.get(level, 0), 'row')}" for level in doubt.levels]
    blank = counts.get(MISSING_LEVEL, 0)
    return listed(shown, _MOST_LEVELS) + (f", nothing in {counted(blank, 'row')}" if blank else "")


def _only_one_level(doubt: Doubt, settings: Settings) -> Iterator[Fix]:
    for level in doubt.levels[:_MOST_LEVELS]:
        rules = (*settings.filters, Filter(doubt.column, "is not", level))
        yield Fix(f"Fit only {level}", {"filters": list(map(asdict, rules))})


_ASKING = {"currency": _about_a_currency, "validity": _about_validity, "counter": _about_a_counter}
