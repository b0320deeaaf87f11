"""The one guess: the rules are run on the rows that the user has left in, and on no others."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Ints
from ..messages import LinregError
from ..reading import Column, Table, names
from ..reading.cells.levels import category_column
from ..settings import Settings
from ..spec import Subject
from ..terms import prepared
from .case import Case
from .choice import choose, preparation_of
from .computed_target import judged_by, subject_of_target
from .default_model import default_model, needless_columns, totals_among
from .exclusions import Rows
from .few_sales import may_be_few, unproven_features
from .judgement import CleanedCells, Judgement, RowsSetAside, packed
from .location import find_coordinates
from .namings import find_namings
from .none_level import missing_means_none
from .reason import Reason
from .redundant import enclosing_columns
from .rows import rows_by_the_user, rows_with_target, without_filtered
from .rules import BEFORE_PRICES, CLEANING, RULES, TEXTBOOK, Rule
from .subject import find_subject
from .target import Target, choose_target
from .verdicts import AskingPrices, Clean, LeaveOut, Recast, SetAside


def judge(table: Table, settings: Settings) -> Judgement:
    """`table` is as it was read, with its computed columns."""
    settings = first_settings(settings).changed(weights=settings.weights)
    # A filter on a computed column has to wait until its inputs are cleaned.
    early = [rule for rule in settings.filters if not table[rule.column].inputs]
    users = rows_by_the_user(table, settings.changed(filters=early))
    # With none left, the fit says why. It needs a target to say it of.
    seen = users.positions if users.count else np.arange(len(table))
    own = table if len(seen) == len(table) else _only(table, seen)
    guess = choose_target(own, settings)
    rows = Rows(np.ones(len(own), dtype=bool), users.restored[seen])
    if settings.textbook:
        case = _judged(Case(own, guess.column, Subject(), settings, rows), TEXTBOOK)
        return _findings(case, guess, seen)
    case = _judged_by_every_rule(own, guess.column, settings, rows)
    judgement = _with_default_model(_findings(case, guess, seen), case)
    is_few = may_be_few(judgement.subject, case.rows.count)
    if is_few and (unproven := _unproven(table, first_settings(settings), judgement)):
        needless = needless_columns(case, judgement.totals, unproven)
        return replace(judgement, defaults=default_model(case, needless))
    return judgement


def first_settings(settings: Settings) -> Settings:
    """Only what says which rows there are and what their cells mean: the model is the default."""
    known = (settings.where(stage=stage) for stage in ("table", "columns", "judgement"))
    values = {name: value for some in known for name, value in some.items()}
    return Settings(**values).changed(weights=None)


def _only(table: Table, rows: Ints) -> Table:
    """As if the other rows had been deleted, and with them any level that only they have."""

    def part(column: Column) -> Column:
        taken = column.take(rows)
        if column.role != "category" or not taken.cells:
            return taken
        again = category_column(column.name, taken.cells)
        return replace(taken, levels=again.levels, codes=again.codes)

    return Table(list(map(part, table.columns)), table.lines[rows], has_header=table.has_header)


def _judged(case: Case, rules: Sequence[Rule]) -> Case:
    for rule in rules:
        for verdict in list(rule(case)):
            case = case.after(verdict)
    return case


def _judged_by_every_rule(table: Table, target: Column, settings: Settings, rows: Rows) -> Case:
    price = judged_by(table, target)
    case = Case(table, price, find_subject(table, price), settings, rows)
    if price is not target:
        case = case.after(LeaveOut(price.name, Reason.of("source_of_target", target=target.name)))
    case = _judged(case, BEFORE_PRICES)
    if not price.inputs:
        case = case.on_rows(rows_with_target(case.rows, table, price))
    case = _judged(case, CLEANING).with_formulas()
    late = [rule for rule in settings.filters if table[rule.column].inputs]
    rows = without_filtered(case.rows, case.table, settings.changed(filters=late))
    return _judged(case.on_rows(rows_with_target(rows, table, case.target)), RULES)


def _findings(case: Case, guess: Target, seen: Ints) -> Judgement:
    """`seen` has the place of each of the case's rows in the whole table."""
    table, verdicts = case.table, case.verdicts
    subject = replace(
        case.subject, coordinates=find_coordinates(table, case.target, case.subject.is_about_homes)
    )
    if not case.settings.textbook:
        places = tuple(column.name for column in table.columns if case.is_place(column))
        subject = replace(subject, places=places, namings=find_namings(table))

    def set_aside(verdict: SetAside) -> RowsSetAside:
        repeated = verdict.originals
        originals = None if repeated is None else packed(seen[repeated[verdict.rows]])
        return RowsSetAside(verdict.reason, packed(seen[verdict.rows]), originals, verdict.feature)

    return Judgement(
        target=guess.column.name,
        other_targets=tuple(column.name for column in guess.runners_up[:3]),
        subject=subject_of_target(subject, table[guess.column.name]),
        recast=tuple(each for each in verdicts if isinstance(each, Recast)),
        cleaned=tuple(
            CleanedCells(each.column, each.cleaning, each.reason, packed(seen[each.rows]))
            for each in verdicts
            if isinstance(each, Clean)
        ),
        set_aside=tuple(set_aside(each) for each in verdicts if isinstance(each, SetAside)),
        few_sold=next((each.sales for each in verdicts if isinstance(each, AskingPrices)), None),
        left_out=case.reasons,
    )


def _with_default_model(judgement: Judgement, case: Case) -> Judgement:
    """With what the columns are to each other, and how many of them the rows can carry."""
    if case.rows.count < 2:
        return judgement
    table, rows, totals = case.table, case.rows.positions, totals_among(case)
    categories, places = case.columns("category"), judgement.subject.places
    needless = needless_columns(case, totals, unproven={})
    spare = {*places, *case.reasons, *needless}
    wider = [column for column in categories if column.name in spare]
    within = {c.name: enclosing_columns(c, wider, rows, places) for c in categories}
    return replace(
        judgement,
        totals=totals,
        defaults=default_model(case, needless),
        with_penalty=default_model(case, needless, is_limited=False),
        within={name: found for name, found in within.items() if found},
        missing_means_none=tuple(
            column.name
            for column in categories
            if column.name not in places and missing_means_none(column, table, rows)
        ),
        terms_of_sale=tuple(
            column.name
            for column in categories
            if case.subject.is_about_homes and names.says(column.name, "terms of sale")
        ),
    )


def _unproven(table: Table, first: Settings, judgement: Judgement) -> dict[str, Reason]:
    cleaned = prepared(table, preparation_of(table, first, judgement))
    try:
        with np.errstate(all="ignore"):
            return unproven_features(choose(table, cleaned, first, judgement), first)
    except LinregError:
        # The fit itself says what is wrong, if it is wrong with the user's choices too.
        return {}
