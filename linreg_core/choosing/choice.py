"""The user's settings on top of a judgement: the Spec, and an account of how it came about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..arrays import Ints
from ..formulas import formula_of
from ..messages import Change, Notice
from ..reading import Column, Table
from ..reading.cells.columns import holding_numbers
from ..reading.cells.number_cell import read_number
from ..settings import Settings, only
from ..spec import CategorySpec, FeatureSpec, NumberSpec, Preparation, Spec, Subject
from ..terms import Dataset
from .exclusions import Rows
from .features import choose_features, reasons_left_out
from .judgement import Judgement, combined, unpacked
from .missing import Gap
from .notices import (
    column_notices,
    judgement_notices,
    per_cent_notice,
    reading_notices,
    rough_guide,
)
from .reason import Reason
from .rows import rows_by_the_user, rows_with_features, rows_with_target, set_aside

# More terms than this make every fit slow.
MOST_LEVELS = 550


@dataclass(frozen=True, eq=False)
class Choice:
    data: Dataset
    judgement: Judgement
    # Why a column is not among the default features.
    reasons: Mapping[str, Reason]
    # Where a feature's values were read as missing.
    gaps: Sequence[Gap]
    rows: Rows
    notices: Sequence[Notice]
    # What the user's filters test: the file's columns as written, and the computed ones.
    filtered: Table

    @property
    def table(self) -> Table:
        return self.data.table

    @property
    def target(self) -> Column:
        return self.data.target

    @property
    def features(self) -> list[Column]:
        return self.data.features

    @property
    def subject(self) -> Subject:
        return self.data.subject

    def variant(self, settings: Settings) -> Dataset:
        """Another model of the same rows, whose features and logs `settings` spell out."""
        features = [self.table[name] for name in settings.features or ()]
        spec = _spec(self.data.spec.preparation, features, self.rows, settings, self.judgement)
        return replace(self.data, spec=spec)


def preparation_of(table: Table, settings: Settings, judgement: Judgement) -> Preparation:
    # Weights are the user's own numbers, and 99 among them is 99.
    recast = [each for each in judgement.recast if each.column != settings.weights]
    cleaned = [
        each
        for each in judgement.cleaned
        if each.column != settings.weights or each.column in settings.zero_blanks
    ]
    roles: dict[str, Literal["number", "category", "label"]] = {
        each.column: each.role for each in recast
    }
    # A column of numbers that the user names is a number, though it was taken for a label.
    for name in (*(settings.features or ()), *(n for n, is_on in settings.ticks.items() if is_on)):
        column = table.find(name)
        is_label = column and roles.get(name, column.role) == "label" and name not in settings.roles
        if column and is_label and holding_numbers(column):
            roles[name] = "number"
    return Preparation(
        roles=roles,
        cleanings={
            name: combined(each.cleaning for each in cleaned if each.column == name)
            for name in dict.fromkeys(each.column for each in cleaned)
        },
        formulas={
            **judgement.formulas,
            **{c.name: own.text for c in table.columns if (own := formula_of(c))},
        },
        trusted_rows=tuple(np.flatnonzero(table.is_among(settings.keep_lines)).tolist()),
    )


def choose(
    as_read: Table, table: Table, preparation: Preparation, settings: Settings, judgement: Judgement
) -> Choice:
    """`table` is `as_read` after the preparation."""
    target, reasons = table[judgement.target], reasons_left_out(table, settings, judgement)
    features = choose_features(table, target, reasons, settings)
    used = {column.name for column in features}
    gaps = [
        Gap(each.column, each.reason, found)
        for each in judgement.cleaned
        if each.column in preparation.cleanings and len(found := unpacked(each.rows))
    ]
    filtered = as_filtered(as_read, table)
    rows = rows_by_the_user(filtered, settings)
    for verdict in judgement.set_aside:
        rows = set_aside(rows, table, verdict, settings)
    rows = rows_with_target(rows, table, target)
    rows = rows_with_features(rows, table, target, features, gaps, settings, judgement.subject)
    # A gap in what a feature is computed from is a gap in that feature.
    used |= {each.name for column in (target, *features) for each in column.inputs}
    # Where a column came to be read as codes, a far one is a level like any other.
    gaps = [gap for gap in gaps if gap.column in used and table[gap.column].is_numeric]

    notices = [
        *judgement_notices(judgement),
        *column_notices(reasons, features, settings),
        *rows.notices,
        *reading_notices(judgement, gaps, used, settings),
        *table.origin.notices,
        *(
            n
            for c in (target, *features)
            for n in c.notices
            if n.code != "half_baths" or c.counts_halves
        ),
        *rough_guide(judgement.subject, rows.count),
    ]
    pooled = judgement.most_levels if settings.features is None else {}
    explicit = settings.changed(most_levels={**pooled, **settings.most_levels})
    scale = judgement.scale if settings.leaves_scale_open else None
    # An automatic log never costs a row, such as one that the user has brought back.
    if scale and scale.reason and _is_positive(target, rows.positions):
        logs = [name for name in scale.logs if _is_positive(table[name], rows.positions)]
        explicit = explicit.changed(log_target=True, logs=[*settings.logs, *logs])
        notices.insert(0, per_cent_notice(scale.reason))
    spec = _spec(preparation, features, rows, explicit, judgement)
    return Choice(Dataset.of(table, spec), judgement, reasons, gaps, rows, notices, filtered)


def as_filtered(as_read: Table, table: Table) -> Table:
    columns = [column if formula_of(column) else as_read[column.name] for column in table.columns]
    return replace(table, columns=columns)


def _is_positive(column: Column, rows: Ints) -> bool:
    return not (column.values[rows] <= 0).any()


def _spec(
    preparation: Preparation,
    features: Sequence[Column],
    rows: Rows,
    settings: Settings,
    judgement: Judgement,
) -> Spec:
    logs, bends = set(settings.logs), set(settings.bends)

    def feature(column: Column) -> FeatureSpec:
        name = column.name
        if column.is_numeric:
            return NumberSpec(name, name in logs, settings.powers.get(name), name in bends)
        return _category(column, rows.positions, settings, judgement)

    return Spec(
        preparation=preparation,
        subject=judgement.subject,
        target=judgement.target,
        features=tuple(map(feature, features)),
        rows=rows.positions,
        log_target=bool(settings.log_target),
        intercept=settings.intercept,
        degree=settings.degree,
        products=settings.products,
        surface=settings.surface,
        weights=settings.weights,
        cluster=settings.cluster,
        options=settings.options,
    )


def _category(column: Column, rows: Ints, settings: Settings, judgement: Judgement) -> CategorySpec:
    name, baseline = column.name, settings.baselines.get(column.name)
    most_levels = settings.most_levels.get(name)
    if settings.textbook:
        # As in R: every level has a term, but for the first.
        pool_below = settings.pool_below or (None if most_levels else 1)
        return CategorySpec(name, baseline or _first_level(column, rows), most_levels, pool_below)
    most_levels = min(most_levels or MOST_LEVELS, MOST_LEVELS)
    is_of_sale = name in judgement.terms_of_sale and len(rows) > 0
    return CategorySpec(
        name,
        baseline,
        most_levels=most_levels if most_levels < len(column.levels) else None,
        pool_below=settings.pool_below,
        within=judgement.within.get(name, ()),
        missing_means_none=name in judgement.missing_means_none,
        usual=column.levels[int(np.bincount(column.codes[rows]).argmax())] if is_of_sale else "",
    )


def _first_level(column: Column, rows: Ints) -> str | None:
    present = np.flatnonzero(np.bincount(column.codes[rows])).tolist()
    levels: list[str] = [column.levels[code] for code in present]
    sizes = {level: cell.with_point for level in levels if (cell := read_number(level))}
    if len(sizes) == len(levels):
        return min(levels, key=lambda level: sizes[level] or 0, default=None)
    return min(levels, key=str.casefold)


def spelled_out(spec: Spec) -> Change:
    """The automatic choices of columns and logs, as settings."""
    numbers = [each for each in spec.features if isinstance(each, NumberSpec)]
    categories = [each for each in spec.features if isinstance(each, CategorySpec)]
    return {
        **only([feature.name for feature in spec.features]),
        "target": spec.target,
        "log_target": spec.log_target,
        "logs": [each.name for each in numbers if each.log],
        "most_levels": {each.name: each.most_levels for each in categories if each.most_levels},
    }
