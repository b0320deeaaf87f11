"""Everything that is decided before any arithmetic."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..messages import Change, Fix, LinregError, Notice, quoted
from ..reading import Column, Table
from ..settings import Settings, only
from .case import Case
from .exclusions import Rows
from .features import choose_features, review_columns
from .location import Location, find_location
from .notices import column_notices, reading_notices
from .reason import Reason
from .redundant import Total, enclosing_columns
from .repeats import Repeats
from .rows import rows_by_the_user, rows_with_features, rows_with_target
from .rules import BEFORE_PRICES, RULES, Rule
from .rules.outliers import wild_areas
from .subject import Subject, find_subject
from .target import choose_target
from .verdicts import Reread


@dataclass(frozen=True, eq=False)
class Choice:
    # With its values judged.
    table: Table
    target: Column
    features: Sequence[Column]
    subject: Subject
    location: Location | None
    # Why a column is not among the default features.
    reasons: Mapping[str, Reason]
    # How the rules have read columns otherwise.
    rereadings: Sequence[Reread]
    rows: Rows
    notices: Sequence[Notice]
    totals: Sequence[Total]
    repeats: Repeats
    log_target: bool
    # The columns that enter the model by their log, if they are features.
    logs: tuple[str, ...]
    weights: Column | None
    # As it was given, for choosing again under other settings.
    given: Table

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
        columns += [self.weights] if self.weights else []
        features = {feature.name for feature in self.features}
        return [column for column in dict.fromkeys(columns) if column.name not in features]

    @cached_property
    def sale_date(self) -> Column | None:
        return next((c for c in self.table.columns if c.is_sale_date and not c.question), None)

    @property
    def gaps(self) -> list[Reread]:
        """Where a feature's values were read as missing."""
        used = {column.name for column in self.features}
        return [each for each in self.rereadings if len(each.rows) and each.column.name in used]


def choose(table: Table, settings: Settings, waiting: Mapping[str, Reason] | None = None) -> Choice:
    """`waiting` names further columns that are no default features."""
    given, guess = table, choose_target(table, settings)
    target = guess.column
    case = Case(
        table, target, find_subject(table, target), settings, rows_by_the_user(table, settings)
    )
    case = _judged(case, BEFORE_PRICES)
    priced = rows_with_target(case.rows, case.table, target)
    case = _judged(replace(case, rows=priced, _profiles={}), RULES)

    table, reasons, totals = review_columns(case, waiting or {})
    features = choose_features(table, target, reasons, settings)
    subject = case.subject
    for column in features if subject.is_about_homes else ():
        if column.name in subject.floor_areas and case.is_judged(column):
            case = case.after(wild_areas(column, target, case.rows.usable))
    rereadings = [r for r in case.rereadings if not len(r.rows) or priced.usable[r.rows].any()]
    gaps = [each for each in rereadings if len(each.rows)]
    rows = rows_with_features(case.rows, table, target, features, gaps, settings)

    notices = [*guess.notices, *case.notices, *column_notices(reasons, features, settings)]
    notices += [*rows.notices, *reading_notices(rereadings, features, settings)]
    notices += table.origin.notices
    notices += [notice for column in (target, *features) for notice in column.notices]
    location = find_location(table, target, subject.is_about_homes)
    area = case.floor_area
    site = [location.north, location.east, area] if location and area else []
    return Choice(
        *(table, target, features, subject, location, reasons, rereadings, rows, notices, totals),
        repeats=Repeats(table, target, site),
        log_target=bool(settings.log_target),
        logs=settings.logs,
        weights=table[settings.weights] if settings.weights else None,
        given=given,
    )


def _judged(case: Case, rules: Sequence[Rule]) -> Case:
    for rule in rules:
        for verdict in list(rule(case)):
            case = case.after(verdict)
    return case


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


def refuse_open_questions(choice: Choice) -> None:
    for column in (choice.target, *choice.features):
        if question := column.question:
            fixes = question.fixes
            if column is not choice.target and len(choice.features) > 1:
                others = [other.name for other in choice.features if other is not column]
                fixes += (Fix(f"Leave {quoted(column.name)} out", only(others)),)
            raise LinregError(question.code, question.message, *fixes)
