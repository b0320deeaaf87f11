"""The rows of the Data view: any window of them, in any order, each with what became of it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

import numpy as np

from ..arrays import Floats, Ints
from ..choosing.exclusions import Exclusion
from ..edits import RowName
from ..explaining.observations import held_out_by_row
from ..messages import Change, LinregError, figure
from ..reading import Table
from .observing import TITLES, Measure, by_row
from .searching import COLUMNS_AT_ONCE, ShownRow, found_by, in_order, shown_rows, sort_keys
from .workspace import Workspace


class Looking(TypedDict):
    """Which rows, and in which order."""

    # A column by its position, or what the view adds to each row.
    sort: int | Literal["line", "held_out", "miss", "kept_weight"] | Measure
    is_descending: bool
    search: str
    # Only those of this entry in the list of what was set aside.
    group: int | None
    first_column: int


class DataRow(ShownRow):
    # Why it is not fitted.
    reason: str
    can_return: bool
    held_out: float | None
    miss: float | None
    # What a robust loss leaves of its weight.
    kept_weight: float | None
    # By measure, and only if asked for.
    observed: dict[str, float | None]


class Window(TypedDict):
    count: int
    start: int
    rows: list[DataRow]
    # Misses are shares of the target.
    has_shares: bool


class HeldOutValues(NamedTuple):
    # For each row of the table. NaN where it has none.
    values: Floats
    misses: Floats
    has_shares: bool


def window(
    work: Workspace, looking: Looking, start: int, count: int, with_residuals: bool = False
) -> Window:
    table, order, held_out = judged_table(work), _order(work, looking), held_out_values(work)
    rows = order[start : start + count]
    columns = table.columns[looking["first_column"] :][:COLUMNS_AT_ONCE]
    cells = shown_rows(table, columns, rows)
    (reasons, exclusions), weights = reasons_of(work, rows), _kept_weights(work)
    observed = by_row(work) if with_residuals and work.has("model") else {}
    return {
        "count": len(order),
        "start": start,
        "has_shares": held_out.has_shares,
        "rows": [
            {
                **shown,
                "reason": reasons[at],
                "can_return": bool((own := exclusions[at]) and own.reversal),
                "held_out": float(held_out.values[row]),
                "miss": float(held_out.misses[row]),
                "kept_weight": float(weights[row]),
                "observed": {measure: float(each[row]) for measure, each in observed.items()},
            }
            for at, (row, shown) in enumerate(zip(rows.tolist(), cells, strict=True))
        ],
    }


def position(work: Workspace, looking: Looking, line: int) -> int | None:
    found = np.flatnonzero(work.table.lines[_order(work, looking)] == line)
    return int(found[0]) if len(found) else None


def toggle_row(work: Workspace, line: int) -> Change:
    """Leaves a row out, or brings it back."""
    table, chosen = work.table, work.chosen
    [row] = table.identities.at_lines([line])
    if row is None:
        raise LinregError("no_row", f"The data has no row on line {figure(line)}.")

    def others(names: tuple[RowName, ...]) -> list[RowName]:
        return [n for n, own in zip(names, table.identities.find(names), strict=True) if own != row]

    skipped, kept = others(chosen.skip_lines), others(chosen.keep_lines)
    [name] = table.identities.of([row])
    was_skipped = len(skipped) < len(chosen.skip_lines)
    if not was_skipped and (not work.has("choice") or work.choice.rows.usable[row]):
        return {"skip_lines": [*skipped, name], "keep_lines": kept}
    kept += [] if was_skipped else [name]
    return {"skip_lines": skipped, "keep_lines": kept}


def _exclusions(work: Workspace) -> Sequence[Exclusion]:
    return work.choice.rows.exclusions if work.has("choice") else ()


def judged_table(work: Workspace) -> Table:
    """The rows can be seen and mended even when they cannot be fitted."""
    return work.prepared if work.has("prepared") else work.table


def reasons_of(work: Workspace, rows: Ints) -> tuple[list[str], list[Exclusion | None]]:
    reasons = [""] * len(rows)
    found: list[Exclusion | None] = [None] * len(rows)
    for exclusion in _exclusions(work):
        positions = np.flatnonzero(np.isin(rows, exclusion.rows))
        for at, reason in zip(positions.tolist(), exclusion.reasons(rows[positions]), strict=True):
            reasons[at], found[at] = reason, exclusion
    return reasons, found


def held_out_values(work: Workspace, may_wait: bool = False) -> HeldOutValues:
    """By the folds, in which every row is held out once."""
    none = np.full(len(work.table), np.nan)

    def build() -> HeldOutValues:
        values, actual = held_out_by_row(work.model), work.design.target.values
        has_shares = work.choice.subject.is_about_prices
        misses = (values - actual) / (actual if has_shares else 1)
        return HeldOutValues(values, misses, has_shares)

    if work.has("model") and (may_wait or not work.model.validation.unfinished):
        return work.cached("fit", "held-out values", build)
    return HeldOutValues(none, none, False)


def _kept_weights(work: Workspace) -> Floats:
    weights = np.full(len(work.table), np.nan)
    if work.settings.loss != "squared" and work.has("model"):
        weights[work.model.rows] = work.model.estimate.robust_weights
    return weights


def _order(work: Workspace, looking: Looking) -> Ints:
    def build() -> Ints:
        rows = _found(work, looking["search"], looking["group"])
        return in_order(rows, _keys(work, looking["sort"]), looking["is_descending"])

    # Held-out values arrive later than the rows do.
    is_by_value = looking["sort"] in ("held_out", "miss")
    has_values = is_by_value and not np.isnan(held_out_values(work).values).all()
    return work.latest("fit", "order", (looking, has_values), build)


def _found(work: Workspace, search: str, group: int | None) -> Ints:
    table, exclusions = judged_table(work), _exclusions(work)
    rows = np.flatnonzero(work.latest("design", "search", search, lambda: found_by(search, table)))
    if group is not None and group < len(exclusions):
        return rows[np.isin(rows, exclusions[group].rows)]
    return rows


def _keys(work: Workspace, sort: int | str) -> Floats:
    table = judged_table(work)
    if sort in ("held_out", "miss"):
        held_out = held_out_values(work)
        return held_out.values if sort == "held_out" else np.abs(held_out.misses)
    if sort == "kept_weight":
        return _kept_weights(work)
    if sort in TITLES and work.has("model"):
        return by_row(work)[sort]
    if isinstance(sort, str) or sort >= len(table.columns):
        return np.arange(len(table), dtype=float)
    return sort_keys(table.columns[sort])
