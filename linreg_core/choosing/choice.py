"""Everything that is decided before any arithmetic."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..messages import Change, Cure, LinregError, Notice, counted, listed, quoted
from ..reading import Column, Table
from ..settings import Settings, only
from .exclusions import Rows
from .features import choose_features, review_columns
from .gaps import Gap, judge_columns
from .homes import Homes, find_homes
from .location import Location, find_location
from .reason import Reason
from .redundant import Total, enclosing_columns
from .repeats import Repeats
from .rows import rows_with_features, rows_with_target
from .target import choose_target


@dataclass(frozen=True, eq=False)
class Choice:
    # With its values judged.
    table: Table
    target: Column
    features: Sequence[Column]
    homes: Homes | None
    location: Location | None
    # Why a column is not among the default features.
    reasons: Mapping[str, Reason]
    # In the features only.
    gaps: Sequence[Gap]
    rows: Rows
    notices: Sequence[Notice]
    totals: Sequence[Total]
    repeats: Repeats
    log_target: bool
    # The columns that enter the model by their log, if they are features.
    logs: tuple[str, ...]

    def with_model(
        self, features: Sequence[Column], log_target: bool, logs: tuple[str, ...]
    ) -> "Choice":
        """The same rows, with other features or logs."""
        return replace(self, features=features, log_target=log_target, logs=logs)

    @cached_property
    def enclosing(self) -> dict[str, list[Column]]:
        """For each feature that is a category, the wider ones that can price an unknown level."""
        wider = [
            column
            for column in self.table.columns
            if column.role == "category" and (column.is_place or column.name in self.reasons)
        ]
        return {
            feature.name: enclosing_columns(feature, wider, self.rows.positions)
            for feature in self.features
            if feature.role == "category"
        }

    @cached_property
    def context(self) -> list[Column]:
        """The columns that are no features, and yet play a part in a value."""
        columns = [column for wider in self.enclosing.values() for column in wider]
        columns += [self.location.east, self.location.north] if self.location else []
        features = {feature.name for feature in self.features}
        return [column for column in dict.fromkeys(columns) if column.name not in features]

    @cached_property
    def sale_date(self) -> Column | None:
        dates = (c for c in (*self.features, *self.table.columns) if c.is_sale_date)
        return next((column for column in dates if not column.question), None)


def choose(table: Table, settings: Settings, waiting: Mapping[str, Reason] | None = None) -> Choice:
    """`waiting` names further columns that are no default features."""
    guess = choose_target(table, settings)
    target = guess.column
    homes = find_homes(table, target)
    table, gaps = judge_columns(table, target, homes, settings)
    priced = rows_with_target(table, target, homes, settings)
    table, reasons, totals = review_columns(
        table, target, priced.positions, homes, settings, waiting or {}
    )
    features = choose_features(table, target, reasons, settings)
    used = {column.name for column in features}
    gaps = [gap for gap in gaps if gap.column in used and priced.usable[gap.rows].any()]
    rows = rows_with_features(priced, table, target, features, homes, gaps, settings)
    notices = [*guess.notices, *_column_notices(reasons, used, settings), *rows.notices]
    if gaps:
        found = listed([f"{gap.reason} ({counted(len(gap.rows), 'row')})" for gap in gaps], 4)
        cure = Cure(
            "Take them as written", {"trusted": [*settings.trusted, *(g.column for g in gaps)]}
        )
        notices.append(Notice("read_as_missing", f"Read as missing: {found}.", cures=(cure,)))
    location = find_location(table, target, homes is not None)
    site = [location.north, location.east, *homes.floor_areas[:1]] if homes and location else []
    return Choice(
        *(table, target, features, homes, location, reasons, gaps, rows, notices, totals),
        repeats=Repeats(table, target, site if len(site) == 3 else []),
        log_target=bool(settings.log_target),
        logs=settings.logs,
    )


def spelled_out(choice: Choice) -> Change:
    """The automatic choices as settings, so that nothing can alter them later."""
    categories = [column for column in choice.features if column.role == "category"]
    return {
        **only([column.name for column in choice.features]),
        "target": choice.target.name,
        "log_target": choice.log_target,
        "logs": [column.name for column in choice.features if column.name in choice.logs],
        "most_levels": {
            column.name: column.most_levels
            for column in categories
            if column.most_levels and column.most_levels < len(column.levels)
        },
    }


def _column_notices(
    reasons: Mapping[str, Reason], used: set[str], settings: Settings
) -> Iterator[Notice]:
    for name, reason in reasons.items():
        if name in used and reason.gives_the_answer_away:
            message = (
                f"{quoted(name)} is {reason.text}. It gives the answer away, so the fit looks "
                "better than it is, and the other thetas mean little."
            )
            untick = Cure("Leave it out", {"ticks": {**settings.ticks, name: False}})
            yield Notice("leak", message, "warning", (untick,) if len(used) > 1 else ())
    unused = {name: reason for name, reason in reasons.items() if name not in used}
    if settings.features is None and unused:
        why = listed([f"{name} ({reason.text})" for name, reason in unused.items()], 12)
        yield Notice("columns_left_out", f"Not used as features: {why}.")
    if crowded := [name for name, reason in unused.items() if reason.kind == "crowded"]:
        message = (
            f"To keep the model to what the rows can carry, {counted(len(crowded), 'column')} "
            f"stayed out: {listed(crowded, 4)}."
        )
        ridge = () if settings.ridge else (Cure("Use ridge", {"ridge": "auto"}),)
        yield Notice("crowded", message, "warning", ridge)


def refuse_open_questions(choice: Choice) -> None:
    for column in (choice.target, *choice.features):
        if question := column.question:
            cures = question.cures
            if column is not choice.target and len(choice.features) > 1:
                others = [other.name for other in choice.features if other is not column]
                cures += (Cure(f"Leave {quoted(column.name)} out", only(others)),)
            raise LinregError(question.code, question.message, *cures)
