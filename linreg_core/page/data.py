"""What was read, with each column's role, and how the choices follow it."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import TypedDict

from ..choosing.choice import Choice
from ..messages import Fix, LinregError, Notice, counted
from ..reading import Column, Table
from ..reading.cells.number_cell import read_number
from ..reading.table import Origin
from ..settings import BY_ROW, DEFAULTS, DateOrder, Mark, Role, Settings
from ..spec import Subject
from . import following
from .following import PreviousColumns
from .kept import Kept
from .plain import House
from .workspace import Workspace

_MOST_LEVELS = 500


class Followed(TypedDict):
    # Each is None if it stands as it is.
    settings: Settings | None
    house: House | None
    kept: list[Kept] | None
    previous: PreviousColumns
    # Other data has taken the place of the table, and not a corrected copy.
    is_another: bool
    dropped: Notice | None


class ColumnReply(TypedDict):
    name: str
    role: Role
    unit: str
    # The mark by which a typed number is read. None for what is not a number.
    decimal: Mark | None
    used: bool
    reason: str
    levels: list[str]
    # It would be a number if it were used, though it is read as a label.
    has_numbers: bool


class TableReply(TypedDict):
    rows: int
    rows_used: int | None
    origin: Origin
    has_header: bool
    # What the columns were found to use.
    decimals: list[Mark]
    date_orders: list[DateOrder]
    target: str | None
    size: str | None
    place: str | None
    sale_date: str | None
    # Features that are read as quantities, though they may be codes.
    possible_codes: list[str]
    columns: list[ColumnReply]


def follow(work: Workspace, previous: PreviousColumns, kept: list[Kept], house: House) -> Followed:
    """The user's choices, carried over from the table that they were made for."""
    given = work.chosen
    if previous["is_replaced"] and not _is_corrected(work, previous):
        return _afresh(work, previous, len(kept), house)
    table = work.as_read
    renames = following.renames(previous, table)
    settings, lost = following.follow_rows(given, previous, table)
    work.change(following.follow_columns(settings, previous, table))
    followed = [
        replace(model, settings=following.follow_model(model.settings, previous, table))
        for model in kept
    ]
    message = (
        f"You had edited, left out or brought back {counted(lost, 'row')} that cannot be found "
        "unchanged in this data, so that choice is dropped. Undo returns to the old data."
    )
    return {
        "settings": None if work.chosen == given else work.chosen,
        "house": {renames.get(n, n): text for n, text in house.items()} if renames else None,
        "kept": None if followed == kept else followed,
        "previous": following.columns_of(table),
        "is_another": False,
        "dropped": Notice("dropped", message) if lost else None,
    }


def _is_corrected(work: Workspace, previous: PreviousColumns) -> bool:
    """How one file had to be read may not suit its corrected copy."""
    for reading in ({}, DEFAULTS.where(owner="table", stage="table", names_columns=False)):
        work.change(work.chosen.changed(**reading))
        with suppress(LinregError):
            if following.has_its_columns(previous, work.as_read):
                return following.is_like(previous, work.as_read)
    return False


def _afresh(work: Workspace, previous: PreviousColumns, models: int, house: House) -> Followed:
    """For another table, which must be readable before anything is dropped for it."""
    before, table = work.chosen, work.as_read
    settings, dropped = following.for_another_table(before)
    work.change(settings)
    dropped += [counted(models, "kept model")] if models else []
    dropped += ["the values under Predict"] if house else []
    message = f"This is another table, so these are dropped: {'; '.join(dropped)}."
    fixes = []
    if following.has_its_columns(previous, table) and settings != before:
        again = before.changed(**dict.fromkeys((*BY_ROW, "edits"), ()))
        fixes.append(Fix("Use my choices here too", asdict(again)))
    return {
        "settings": settings,
        "house": {},
        "kept": [],
        "previous": following.columns_of(work.as_read),
        "is_another": True,
        "dropped": Notice("dropped", message, fixes=tuple(fixes)) if dropped else None,
    }


def describe_table(table: Table, choice: Choice | None, settings: Settings) -> TableReply:
    judged = choice.table if choice else table
    used = {column.name for column in choice.features} if choice else set()
    reasons = {name: why.text for name, why in choice.reasons.items()} if choice else {}
    subject, codes = (
        (choice.subject, choice.judgement.possible_codes) if choice else (Subject(), ())
    )
    return {
        "rows": len(table),
        "rows_used": choice.rows.count if choice else None,
        "origin": table.origin,
        "has_header": table.has_header,
        "decimals": sorted({column.decimal for column in table.columns if column.decimal}),
        "date_orders": sorted({column.date_order for column in table.columns if column.date_order}),
        "target": choice.target.name if choice else None,
        "size": next(iter(subject.floor_areas), None),
        "place": next((name for name in subject.places if name in used), settings.place or None),
        "possible_codes": [name for name in codes if name in used],
        "sale_date": choice.data.sale_date.name if choice and choice.data.sale_date else None,
        "columns": [
            {
                "name": column.name,
                "role": column.role,
                "unit": column.unit,
                "decimal": column.typed_mark,
                "used": column.name in used if choice else column.name in (settings.features or ()),
                "reason": reasons.get(column.name, column.remark),
                "has_numbers": column.role == "label" and _has_numbers(column),
                "levels": sorted(column.levels[:_MOST_LEVELS]),
            }
            for column in judged.columns
        ],
    }


def _has_numbers(column: Column) -> bool:
    return bool(column.cells and all(map(read_number, column.cells.sample(3))))
