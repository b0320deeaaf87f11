"""The default features, with a reason for each column that stays out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Ints, has_more_values_than
from ..messages import LinregError, quoted
from ..reading import Column, Table
from ..reading.table import MISSING_LEVEL
from ..settings import Settings
from .homes import Homes
from .identities import derived_columns
from .other_prices import other_prices
from .reason import Reason
from .redundant import Total, find_totals, settled_columns
from .room import make_room, with_common_levels

_CONSTANT = Reason("constant", "the same in every row")
_MOST_COLUMNS = 300


class Review(NamedTuple):
    # With its rare levels marked for pooling.
    table: Table
    # Why a column stays out by default.
    reasons: dict[str, Reason]
    totals: list[Total]


def review_columns(
    table: Table,
    target: Column,
    rows: Ints,
    homes: Homes | None,
    settings: Settings,
    waiting: Mapping[str, Reason],
) -> Review:
    columns = {
        c.name: with_common_levels(c, settings.most_levels.get(c.name))
        for c in table.columns
        if c is not target
    }
    reasons = {
        name: reason for name, c in columns.items() if (reason := _own_reason(c, rows, homes))
    }

    def remaining() -> list[Column]:
        return [column for name, column in columns.items() if name not in reasons]

    reasons |= derived_columns(target, [c for c in remaining() if c.role == "number"], rows)
    if homes and len(columns) <= _MOST_COLUMNS:
        reasons |= other_prices(target, [c for c in remaining() if c.role == "number"], rows)
    totals = find_totals(remaining(), rows) if homes and len(rows) > 1 else []
    reasons = {**waiting, **reasons}
    if settings.features is None and len(rows) > 1:
        # What the user has unticked makes no other column redundant, and takes no room.
        def wanted() -> list[Column]:
            return [column for column in remaining() if settings.ticks.get(column.name, True)]

        for total in totals:
            if all(settings.ticks.get(name, True) for name in (total.name, *total.parts)):
                reasons[total.parts[0]] = total.reason
        reasons |= settled_columns(wanted(), rows, numbers_too=homes is not None)
        fitted, crowded = make_room(wanted(), target, rows, homes, settings)
        columns |= {column.name: column for column in fitted}
        reasons |= crowded
    reviewed = [columns.get(column.name, column) for column in table.columns]
    in_order = {name: reasons[name] for name in columns if name in reasons}
    return Review(replace(table, columns=reviewed), in_order, totals)


def _own_reason(column: Column, rows: Ints, homes: Homes | None) -> Reason | None:
    if column.role == "label":
        return Reason("label", column.remark)
    if len(rows) < 2:
        return None
    if column.role == "category":
        return _category_reason(column, rows)
    if column.has_gaps:
        most_missing = 0.8 if homes and homes.is_floor_area(column) else 0.5
        if np.isnan(column.values[rows]).mean() > most_missing:
            return Reason("empty", _why_empty(column, rows))
    if not any(has_more_values_than(column.values[some], 1) for some in (rows[:64], rows)):
        return _CONSTANT
    return None


def _why_empty(column: Column, rows: Ints) -> str:
    missing = rows[np.isnan(column.values[rows])]
    if np.isin(missing, column.unreadable).mean() > 0.5:
        return f"most of its cells are not {column.role}s"
    if column.gap_codes:
        return "mostly 0 or unknown"
    is_empty_overall = np.isnan(column.values).mean() > 0.5
    return "mostly empty" if is_empty_overall else "mostly empty in the rows that are used"


def _category_reason(column: Column, rows: Ints) -> Reason | None:
    counts = np.bincount(column.codes[rows], minlength=len(column.levels))
    if MISSING_LEVEL in column.levels and not column.is_place:
        # "NA" is an answer in a column such as the pool's quality; a blank is not.
        is_mostly_missing = counts[list(column.levels).index(MISSING_LEVEL)] > len(rows) / 2
        if is_mostly_missing and _share_blank(column) > 0.5:
            return Reason("empty", "mostly empty")
    if np.count_nonzero(counts) == 1:
        return _CONSTANT
    is_scattered = counts[column.is_common(counts)].sum() < 0.2 * len(rows)
    if is_scattered and np.count_nonzero(counts) > 2 and (counts > 1).sum() * 2 < len(counts):
        return Reason("label", "different in most rows")
    return None


def _share_blank(column: Column) -> float:
    if not column.cells:
        return 0.0
    texts, codes = column.cells.distinct()
    return float(np.array([not text.strip() for text in texts])[codes].mean())


def choose_features(
    table: Table, target: Column, reasons: dict[str, Reason], settings: Settings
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
        why = "; ".join(f"{quoted(name)} is {why.text}" for name, why in list(reasons.items())[:4])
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
    table: Table, target: Column, reasons: dict[str, Reason], settings: Settings
) -> list[Column]:
    others = [column for column in table.columns if column is not target]
    features = [column for column in others if column.name not in reasons]
    if not settings.intercept:
        # Without our intercept, the user's own column of ones is one.
        constant = [c for c in others if reasons.get(c.name) == _CONSTANT]
        ones = [c for c in constant if c.role == "number" and c.values[0] == 1][:1]
        features = [c for c in others if c in ones or c.name not in reasons]
    return features or [column for column in others if column.role != "label"][-1:]
