"""The one guess, made on the rows that the user has left in, and on no others."""

from dataclasses import replace

import numpy as np

from ..arrays import Hashes, Ints, first_equal, hashed, logs_of, median
from ..choosing.exclusions import Rows
from ..choosing.judgement import Judgement, Recast, Scale
from ..choosing.reason import Reason
from ..choosing.rows import rows_by_the_user, without_filtered
from ..formulas import formula_of
from ..reading import Column, Table, names
from ..reading.cells.levels import category_column, levels_of
from ..settings import Settings
from ..spec import Subject
from ..terms.fingerprints import drawn, fingerprints, measures_of
from ..terms.repeats import Repeats
from . import gaps, leaks, levels, twins
from .computed_target import source_of, subject_of_target
from .counters import is_counter, set_counters_aside
from .outliers import set_outliers_aside
from .parts import find_measures
from .readings import choose_readings, may_be_codes
from .review import Review
from .sales import set_other_rows_aside
from .sample import SAMPLE_ROWS, Profile, Sample, spread
from .scale import find_scale
from .subject import find_namings, find_subject
from .target import Target, choose_target

# In robust standard deviations. A few gross values of the target must not decide.
_FARTHEST = 6
_MOST_CODES = 12
_BEST_GRADE = 10


def judge(table: Table, settings: Settings) -> Judgement:
    """`table` is as it was read, with its computed columns."""
    with np.errstate(all="ignore"):
        review, target = _opened(table, _seen_settings(settings))
        leaks.leave_out_formulas_of_the_target(review)
        if settings.textbook:
            gaps.read_blank_fees(review)
            return _findings(review, target)
        _judge_rows(review)
        sample = _sample(review)
        # With so few rows the fit says what is wrong.
        return _judge_columns(review, sample, target) if sample else _findings(review, target)


def _seen_settings(settings: Settings) -> Settings:
    """Only what says which rows there are and what their cells mean."""
    known = (settings.where(stage=stage) for stage in ("table", "columns", "judgement"))
    return Settings(**{name: value for some in known for name, value in some.items()})


def _opened(table: Table, settings: Settings) -> tuple[Review, Target]:
    # A filter on a computed column has to wait until its inputs are cleaned.
    early = [rule for rule in settings.filters if not table[rule.column].inputs]
    users = rows_by_the_user(table, settings.changed(filters=early))
    # With none left, the fit says why. It needs a target to say it of.
    positions = users.positions if users.count else np.arange(len(table))
    table, everyone = _only(table, positions), np.arange(len(positions))
    hashes = _hashes(table)
    sample = drawn(hashes, everyone, SAMPLE_ROWS)
    target = choose_target(table, settings, sample)
    review = Review(
        table=table,
        positions=positions,
        hashes=hashes,
        target_name=target.name,
        subject=Subject(),
        settings=settings,
        usable=np.ones(len(table), dtype=bool),
        restored=users.restored[positions],
    )
    named = [c for c in table.columns if formula_of(c) and c.name not in settings.columns]
    review.formulas = {c.name: own.text for c in named if (own := formula_of(c))}
    for name, formula in ({} if settings.textbook else find_measures(table, sample)).items():
        if not table.find(name):
            review.propose(name, formula)
    _find_subject(review, sample)
    return review, target


def _hashes(table: Table) -> Hashes:
    """Text is slow to read, and so counts only where rows are otherwise alike."""
    rows = np.arange(len(table))
    hashes = fingerprints([c for c in measures_of(table) if not is_counter(c, rows)], rows)
    if np.diff(hashes[drawn(hashes, rows, SAMPLE_ROWS)]).all():
        return hashes
    return hashes + fingerprints([c for c in table.columns if c.role == "label"], rows)


def _only(table: Table, rows: Ints) -> Table:
    """As if the other rows had been deleted, and with them any level that only they have."""

    def part(column: Column) -> Column:
        taken = column.take(rows)
        if column.role != "category" or not taken.cells:
            return taken
        again = category_column(column.name, taken.cells, column.has_exact_levels)
        return replace(taken, levels=again.levels, codes=again.codes)

    if len(rows) == len(table):
        return table
    return Table(list(map(part, table.columns)), table.lines[rows], has_header=table.has_header)


def _find_subject(review: Review, sample: Ints) -> None:
    """A target that is computed from a price is judged by that price."""
    table, settings, target = review.table, review.settings, review.target
    source = table[source_of(target).name]
    if source is not target and source.role == "number" and not names.is_rate(source.name):
        review.subject = find_subject(table, source, settings, sample)
        if review.subject.is_about_prices:
            review.leave_out(source.name, Reason.of("source_of_target", target=target.name))
            review.target_name = source.name
            return
    review.subject = find_subject(table, target, settings, sample)


def _judge_rows(review: Review) -> None:
    set_counters_aside(review)
    gaps.read_blank_fees(review)
    gaps.read_gaps(review)
    review.compute_again()
    late = [rule for rule in review.settings.filters if review.table[rule.column].inputs]
    rows = Rows(review.usable, review.restored)
    review.usable = without_filtered(rows, review.table, Settings().changed(filters=late)).usable
    set_other_rows_aside(review)
    set_outliers_aside(review)
    review.compute_again()


def _sample(review: Review) -> Sample | None:
    """Copies, and sales of one house, would make chance look sure. So each is there once."""
    rows, target, subject = review.drawn(), review.target, review.subject
    rows = rows[target.values[rows] > 0] if subject.is_about_prices else rows
    keys = Repeats(review.table, target, subject, np.sort(rows)).originals[rows]
    rows = rows[first_equal(keys) == np.arange(len(rows))]
    for naming in find_namings(review.table) if subject.is_about_homes and len(rows) else ():
        house = Profile(review.table[naming.column], rows)
        if len(rows) / 4 < house.distinct < len(rows):
            sizes = (review.size or target).values[rows]
            keys = hashed(house.groups.astype(np.uint64)) + sizes.view(np.uint64)
            rows = rows[first_equal(keys) == np.arange(len(rows))]
    if len(rows) < 2:
        return None
    y = logs_of(target.values[rows]) if subject.is_about_prices else target.values[rows]
    reach = _FARTHEST * spread(y) or np.inf
    return Sample(rows, y.clip(median(y) - reach, median(y) + reach), subject.floor_areas)


def _judge_columns(review: Review, sample: Sample, target: Target) -> Judgement:
    is_about_homes = review.subject.is_about_homes
    _obey_the_roles(review)
    if is_about_homes:
        _leave_out_marketing(review)
    twins.leave_out_unusable(review, sample)
    twins.leave_out_twins(review, sample)
    if review.subject.is_about_prices:
        leaks.leave_out_leaks(review, sample)
    totals = twins.find_totals(review, sample) if is_about_homes else []
    for total in totals:
        review.leave_out(total.parts[0], total.reason)
    crowded = choose_readings(review, sample)

    def features() -> list[Column]:
        columns = review.columns("number", "date", "category")
        unused = {*review.left_out, *(crowded.columns if crowded else ())}
        return [column for column in columns if column.name not in unused]

    review.left_out |= twins.find_nested(review, features())
    most_levels = levels.within_room(review, features())
    used, categories = features(), review.columns("category")
    spare = [c for c in categories if review.is_place(c) or c.name in review.left_out]
    within = {c.name: levels.wider_categories(c, spare, review, sample) for c in categories}
    others = [column for column in categories if not review.is_place(column)]
    numbers = sample.of([column for column in used if column.role == "number"][:100])
    findings = _findings(review, target)
    is_priced = findings.subject.is_about_prices
    return replace(
        findings,
        possible_codes=tuple(n.name for n in numbers if _may_be_codes(n, review)),
        totals=tuple(totals),
        crowded=crowded,
        most_levels=most_levels,
        within={name: wider for name, wider in within.items() if wider},
        missing_means_none=tuple(
            column.name for column in others if levels.missing_means_none(column, review, sample)
        ),
        terms_of_sale=tuple(
            column.name
            for column in categories
            if is_about_homes and names.says(column.name, "terms of sale", "validity")
        ),
        scale=find_scale(review, sample, review.table[target.name], used) if is_priced else Scale(),
    )


def _may_be_codes(number: Profile, review: Review) -> bool:
    """Outside homes, most whole numbers are counts and measures."""
    is_open = number.name not in review.settings.roles and may_be_codes(number)
    return is_open and (review.subject.is_about_homes or number.distinct <= _MOST_CODES)


def _obey_the_roles(review: Review) -> None:
    """What the user has named as the place or the date is the only one."""
    place = review.settings.place
    for other in review.columns("category") if place is not None else ():
        if review.is_place(other) and other.name != place:
            review.leave_out(other.name, Reason.of("not_named", part="the place"))
    # An address has a level for each row. The place is then a part of it, if any.
    if place and _has_shared_levels(review.table[place], review):
        if review.table[place].role != "category":
            review.recast(Recast(place, "category", Reason.of("named_place")))
        review.add_place(place)
    for date in review.columns("date") if review.settings.sale_date == "" else ():
        if not names.says(date.name, "another time"):
            review.leave_out(date.name, Reason.of("not_named", part="the date of sale"))


def _leave_out_marketing(review: Review) -> None:
    parts = (review.subject.date, review.settings.size, review.settings.place)
    for column in review.columns("number", "date", "category", "label"):
        # Plain "views" may be of the sea, and are then a grade or a yes.
        is_views = names.words(column.name) == "views" and (column.values > _BEST_GRADE).any()
        is_of_sale = is_views or names.says(column.name, "marketing", "concession")
        if is_of_sale and column.name not in parts:
            review.leave_out(column.name, Reason.of("of_the_sale"))


def _has_shared_levels(column: Column, review: Review) -> bool:
    codes = levels_of(column, len(review.table)).codes[review.rows]
    return bool((np.bincount(codes)[codes] > 1).mean() > 1 / 3)


def _findings(review: Review, target: Target) -> Judgement:
    table, subject = review.table, review.subject
    if not review.settings.textbook:
        named = (column.name for column in table.columns if review.is_place(column))
        places = tuple(dict.fromkeys([*subject.places, *named]))
        subject = replace(subject, places=places, namings=find_namings(table))
    return Judgement(
        target=target.name,
        price=review.target_name,
        other_targets=target.others,
        subject=subject_of_target(subject, table[target.name]),
        formulas=review.formulas,
        recast=tuple(review.recasts),
        cleaned=tuple(review.cleanings),
        set_aside=tuple(review.rows_set_aside),
        few_sold=review.few_sold,
        left_out=review.left_out,
        doubts=tuple(review.doubts),
    )
