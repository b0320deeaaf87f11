"""The features of a model: the default ones or those that the user names, and then the ticks."""

from collections.abc import Sequence

from ..formulas import formula_of
from ..messages import LinregError, quoted
from ..reading import Column, Table
from ..settings import Settings
from .judgement import Judgement
from .reason import Reason


def reasons_left_out(table: Table, settings: Settings, judgement: Judgement) -> dict[str, Reason]:
    """Why a column is no default feature, in the table's order."""
    labels = (column for column in table.columns if column.role == "label")
    reasons = {column.name: Reason.of("label", remark=column.remark) for column in labels}
    known = {*settings.columns, *judgement.formulas}
    named = (c.name for c in table.columns if formula_of(c) and c.name not in known)
    reasons |= dict.fromkeys(named, Reason.of("unproposed"))
    reasons |= {**judgement.crowded_under(settings), **judgement.left_out}
    if settings.weights:
        reasons[settings.weights] = Reason.of("weights")
    reasons.pop(judgement.target, None)
    return {name: reasons[name] for name in table.names if name in reasons}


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
    usable = [c for c in others if c.role != "label" and c.name != settings.weights]
    return features or usable[-1:]
