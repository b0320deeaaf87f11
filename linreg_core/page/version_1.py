"""Version 1 of the stored format did not record automatic choices. This says which have changed."""

import re

import numpy as np

from ..choosing.choice import Choice
from ..messages import listed
from ..reading import Column, names
from ..reading.roles import REFERENCE
from .workspace import Workspace

# The names that version 1 took for a price, and the kinds of reason that it did not have.
_PRICE = (
    r"price|\bprix\b|preis|\bpreco\b|precio|prezzo|prijs|\bpris\b|\bcena\b|fiyat|\bharga\b|цена|"
    r"стоимость|价|價|価格|"
    r"\b(value|valor|rent|miete|kaltmiete|loyer|sell|sold for|cost|amount|medv)\b"
)
_NEW_REASONS = ("price", "redundant", "crowded")


def changes_since_version_1(work: Workspace) -> str:
    """Empty if the automatic choices are as they were."""
    choice, settings, design = work.choice, work.settings, work.design
    changes = []
    if settings.target is None and not _was_the_target(choice):
        changes.append(f"the target is now {choice.target.name}")
    if settings.features is None and (unused := [n for n in choice.reasons if _is_new(choice, n)]):
        changes.append(f"it leaves out {listed(unused)}")
    categories = [feature for feature in design.features if feature.levels]
    if coded := [f.name for f in categories if _was_a_number(f.column, settings.roles.get(f.name))]:
        changes.append(f"it reads {listed(coded)} as a category")
    if choice.rows.filled:
        changes.append('a filled column has a term for "unknown"')
    was_pooled_below = min(max(len(design.rows) // 100, 2), 10)
    for feature in categories:
        column, baseline = feature.column, feature.sweep().levels[0]
        counts = np.bincount(column.codes[design.rows], minlength=len(column.levels))
        was_commonest = counts[list(column.levels).index(baseline)] == counts.max()
        if not was_commonest and feature.name not in settings.baselines:
            changes.append(f"the baseline of {feature.name} is {baseline}")
        before = np.count_nonzero((counts > 0) & (counts < was_pooled_below))
        now = np.count_nonzero((counts > 0) & ~column.is_common(counts))
        if settings.pool_below is None and before != now and max(before, now) > 1:
            changes.append(f"the rare levels of {feature.name} are pooled differently")
    if not changes:
        return ""
    return (
        "An earlier version saved this work. Your own choices stand, but some automatic ones have "
        f"changed: {'; '.join(changes[:6])}."
    )


def _was_the_target(choice: Choice) -> bool:
    numbers = [column for column in choice.table.columns if column.role == "number"]
    priced = [column for column in numbers if re.search(_PRICE, names.words(column.name))]
    return choice.target in (priced or numbers[-1:])


def _is_new(choice: Choice, name: str) -> bool:
    reason, column = choice.reasons[name], choice.table[name]
    return reason.kind in _NEW_REASONS or column.remark == REFERENCE


def _was_a_number(column: Column, role: str | None) -> bool:
    is_plain = all(level.isdecimal() and level[0] != "0" for level in column.levels)
    return role is None and is_plain and not names.says(column.name, "postal", "identifier")
