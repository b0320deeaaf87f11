"""What was read, with each column's role."""

from typing import TypedDict

from ..choosing.choice import Choice
from ..reading import Column, Table
from ..reading.cells.number_cell import read_number
from ..reading.table import Origin
from ..settings import DateOrder, Mark, Role, Settings
from ..spec import Subject

MOST_LEVELS = 500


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
                "levels": sorted(column.levels[:MOST_LEVELS]),
            }
            for column in judged.columns
        ],
    }


def _has_numbers(column: Column) -> bool:
    return bool(column.cells and all(map(read_number, column.cells.sample(3))))
