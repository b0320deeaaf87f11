"""The default target and features, with a reason for each column that stays out."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Flags, Ints, has_more_values_than
from ..messages import LinregError, quoted
from ..reading import Column, Table, names
from ..reading.table import MISSING_LEVEL
from ..settings import Settings
from .identities import derived_columns


def choose_target(table: Table, settings: Settings) -> Column:
    if settings.target is not None:
        target = table[settings.target]
        if target.role != "number":
            kind = f"a {target.role}" + (f" ({target.remark})" if target.remark else "")
            raise LinregError(
                "bad_target",
                f"The target {quoted(target.name)} is read as {kind}. Choose a column of numbers.",
            )
        return target
    numbers = [c for c in reversed(table.columns) if c.role == "number" and _has_values(c)]
    if not numbers:
        raise LinregError("bad_target", "No column holds numbers that could be the target.")
    priced = max(
        numbers, key=lambda c: (names.price_likeness(c.name), -len(names.words(c.name).split()))
    )
    if names.price_likeness(priced.name):
        return priced
    for column in table.columns:
        _refuse_unread_price(column)
    # With no names to go by, a last column that never varies is a mistake to report, not to skip.
    if not table.has_header and not has_more_values_than(numbers[0].values, 1):
        return numbers[0]
    numbers.sort(key=lambda column: column.has_gaps and np.isnan(column.values).mean() > 0.5)
    return next((c for c in numbers if has_more_values_than(c.values, 2)), numbers[0])


def _refuse_unread_price(column: Column) -> None:
    """Passing over it would quietly fit bedrooms on area."""
    likeness = names.price_likeness(column.name)
    cells = column.cells.sample() if column.cells and likeness else []
    if likeness >= 8 or (likeness >= 5 and cells and any(map(str.isdigit, cells[0]))):
        fault = f"cells such as {quoted(cells[0])} are not numbers" if cells else "it is empty"
        raise LinregError(
            "bad_target",
            f"{quoted(column.name)} looks like the target, but {fault}. "
            "Correct it, or choose another target.",
        )


def _has_values(column: Column) -> bool:
    return not (column.has_gaps and np.isnan(column.values).all())


def reasons_to_leave_out(table: Table, target: Column, usable: Flags) -> dict[str, str]:
    others = [column for column in table.columns if column is not target]
    rows = np.flatnonzero(usable)
    reasons = {c.name: reason for c in others if (reason := _own_reason(c, rows))}
    numbers = [c for c in others if c.role == "number" and c.name not in reasons]
    reasons |= derived_columns(target, numbers, rows)
    return reasons


def _own_reason(column: Column, rows: Ints) -> str | None:
    if column.role == "label":
        return column.remark
    if len(rows) < 2:
        return None
    if column.role == "category":
        counts = np.bincount(column.codes[rows])
        blanks = (not text.strip() for text in column.cells or ())
        if MISSING_LEVEL in column.levels and sum(blanks) > len(column.codes) / 2:
            return "mostly empty"
        if np.count_nonzero(counts) == 1:
            return "the same in every row"
        return (
            "different in most rows" if np.count_nonzero(counts) > max(2, len(rows) / 2) else None
        )
    if column.has_gaps and np.isnan(column.values[rows]).mean() > 0.5:
        return "mostly empty"
    if not any(has_more_values_than(column.values[some], 1) for some in (rows[:64], rows)):
        return "the same in every row"
    return None


def choose_features(
    table: Table, target: Column, reasons: dict[str, str], settings: Settings
) -> Sequence[Column]:
    if settings.features is None:
        features = _default_features(table, target, reasons, settings)
    else:
        features = list(dict.fromkeys(table[name] for name in settings.features))
    ticks = {table[name]: is_on for name, is_on in settings.ticks.items()}
    ticks.pop(target, None)
    chosen = dict.fromkeys(features, True) | ticks
    order = table.columns if len(chosen) > len(features) else features
    features = [column for column in order if chosen.get(column)]
    if not features:
        why = "; ".join(f"{quoted(name)} is {why}" for name, why in list(reasons.items())[:4])
        is_users_choice = ticks or settings.features is not None
        raise LinregError(
            "no_features",
            "Choose at least one feature."
            if is_users_choice
            else f"No column can be a feature: {why}.",
        )
    for column in features:
        if column is target:
            raise LinregError(
                "bad_feature", f"{quoted(column.name)} is the target, so it cannot be a feature."
            )
        if column.role == "label":
            raise LinregError(
                "bad_feature",
                f"{quoted(column.name)} is read as a label ({column.remark}). "
                "To use it as a feature, set its role to number or category.",
            )
    return features


def _default_features(
    table: Table, target: Column, reasons: dict[str, str], settings: Settings
) -> list[Column]:
    others = [column for column in table.columns if column is not target]
    features = [column for column in others if column.name not in reasons]
    if not settings.intercept:
        # Without our intercept, the user's own column of ones is one.
        constant = [c for c in others if reasons.get(c.name) == "the same in every row"]
        ones = [c for c in constant if c.role == "number" and c.values[0] == 1][:1]
        features = [c for c in others if c in ones or c.name not in reasons]
    return features or [column for column in others if column.role != "label"][-1:]
