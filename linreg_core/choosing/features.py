"""The default features, with a reason for each column that stays out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..messages import LinregError, quoted
from ..reading import Column, Table
from ..settings import Settings
from .case import Case
from .reason import Reason
from .redundant import Total, find_totals, nested_columns
from .term_budget import with_common_levels, within_budget


class Review(NamedTuple):
    # With its rare levels marked for pooling.
    table: Table
    # Why a column stays out by default.
    reasons: dict[str, Reason]
    totals: list[Total]


def review_columns(case: Case, waiting: Mapping[str, Reason]) -> Review:
    """To the rules' verdicts it adds those that depend on which columns the user has unticked."""
    target, settings, rows = case.target, case.settings, case.rows.positions
    is_about_homes = case.subject.is_about_homes
    columns = {
        c.name: with_common_levels(c, settings.most_levels.get(c.name))
        for c in case.table.columns
        if c is not target
    }
    reasons = {c.name: Reason.of("label", remark=c.remark) for c in case.columns("label")}
    reasons |= case.reasons
    if settings.weights in columns:
        reasons[settings.weights] = Reason.of("weights")
    usable = [column for name, column in columns.items() if name not in reasons]
    totals = find_totals(usable, rows) if is_about_homes and len(rows) > 1 else []
    reasons = {**waiting, **reasons}

    def wanted() -> list[Column]:
        """What the user has unticked makes no other column redundant, and takes no room."""
        return [c for c in usable if c.name not in reasons and settings.ticks.get(c.name, True)]

    if settings.features is None and len(rows) > 1:
        for total in totals:
            if {total.name, *total.parts} <= {column.name for column in wanted()}:
                reasons[total.parts[0]] = total.reason
        reasons |= nested_columns(wanted(), rows, numbers_too=is_about_homes)
        fitted, crowded = within_budget(wanted(), target, rows, case.subject, settings)
        columns |= {column.name: column for column in fitted}
        reasons |= crowded
    reviewed = [columns.get(column.name, column) for column in case.table.columns]
    in_order = {name: reasons[name] for name in columns if name in reasons}
    return Review(replace(case.table, columns=reviewed), in_order, totals)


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
        constant = [c for c in others if c.name in reasons and reasons[c.name].kind == "constant"]
        ones = [c for c in constant if c.role == "number" and c.values[0] == 1][:1]
        features = [c for c in others if c in ones or c.name not in reasons]
    return features or [column for column in others if column.role != "label"][-1:]
