"""Choices follow their columns and rows when the table is corrected or read another way."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import TypedDict

import numpy as np

from ..arrays import evenly_spaced
from ..formulas import FormulaError, computed_column, formula_of, renamed
from ..formulas.grammar import parse
from ..judging.parts import named_parts, renamed_parts
from ..messages import Fix, Notice, counted, listed, quoted
from ..reading import Table
from ..reading.cells.levels import find_level, levels_of
from ..reading.cells.packed import Cells
from ..reading.identity import Identities, line_of
from ..settings import BY_ROW, RowName, Settings

_SAMPLE_ROWS, _SAMPLE_COLUMNS, _MOST_COLUMNS = 24, 3, 100


class PreviousColumns(TypedDict):
    """The table that the choices were made for."""

    columns: list[str]
    sheet: str | None
    rows: int
    # A few values of its most varied columns, by which a corrected copy is known.
    samples: list[list[float]]
    # Other data has taken its place since, as opposed to an edit or another way of reading it.
    is_replaced: bool


def columns_of(table: Table) -> PreviousColumns:
    rows = evenly_spaced(len(table), _SAMPLE_ROWS)
    samples = [
        sorted(set(values[~np.isnan(values)].tolist()))
        for column in table.columns[:_MOST_COLUMNS]
        if column.is_numeric and len(values := column.values[rows])
    ]
    samples.sort(key=len, reverse=True)
    return {
        "columns": table.names,
        "sheet": table.origin.sheet,
        "rows": len(table),
        "samples": [s for s in samples[:_SAMPLE_COLUMNS] if 4 * len(s) >= 3 * len(samples[0])],
        "is_replaced": False,
    }


def has_its_columns(previous: PreviousColumns, table: Table) -> bool:
    before, after = set(previous["columns"]), set(table.names)
    if not table.has_header:
        return before in (after, set())
    return 2 * len(before & after) > len(before) or not before


def is_like(previous: PreviousColumns, table: Table) -> bool:
    """True for what may be a corrected copy: most of the columns and of the rows are the same."""
    if not has_its_columns(previous, table):
        return False
    numbers = [column.values for column in table.columns[:_MOST_COLUMNS] if column.is_numeric]
    shared = [
        any(
            2 * sum((values == value).any() for value in sample) > len(sample) for values in numbers
        )
        for sample in previous["samples"]
    ]
    return 2 * sum(shared) >= len(shared)


def renames(previous: PreviousColumns, table: Table) -> dict[str, str]:
    after = table.names
    has_same_cells = not previous["is_replaced"] and previous["sheet"] == table.origin.sheet
    if after == previous["columns"] or len(after) != len(previous["columns"]):
        return {}
    if not (has_same_cells or is_like(previous, table)):
        return {}
    known = set(previous["columns"]) & set(after)
    pairs = zip(previous["columns"], after, strict=True)
    return {old: new for old, new in pairs if old not in known and new not in known}


def follow_columns(settings: Settings, previous: PreviousColumns, table: Table) -> Settings:
    """The choices for `table`. Those about columns that it lacks wait for them to return."""
    new = renames(previous, table)
    before = [new.get(name, name) for name in previous["columns"]]
    settings = with_renames(settings, new)
    if before and settings.features is not None and set(before) != set(table.names):
        # A list would shut out the columns that the user has never seen.
        ticks = dict.fromkeys(before, False) | dict.fromkeys(settings.features, True)
        settings = settings.changed(
            features=None, ticks=ticks | dict(settings.ticks), log_target=bool(settings.log_target)
        )
    return settings


def follow_model(settings: Settings, previous: PreviousColumns, table: Table) -> Settings:
    """A kept model's features stay as they are named."""
    return follow_rows(with_renames(settings, renames(previous, table)), previous, table)[0]


def with_renames(settings: Settings, new: Mapping[str, str]) -> Settings:
    new = {**renamed_parts(new), **new}
    settings = settings.with_columns(lambda name: new.get(name, name))
    if settings.start:
        start = {new.get(term, term): value for term, value in settings.start.items()}
        settings = settings.changed(start=start)
    formulas = {name: renamed(text, new) for name, text in settings.columns.items()}
    return settings.changed(columns=formulas)


def follow_rows(
    settings: Settings, previous: PreviousColumns, table: Table
) -> tuple[Settings, int]:
    """Each decision under its row's present identity, and how many have lost their row."""
    names = [name for setting in BY_ROW for name in getattr(settings, setting)]
    names = list(dict.fromkeys([*names, *(edit.row for edit in settings.edits)]))
    new = dict(zip(names, _identities_now(names, previous, table), strict=True))
    changes: dict[str, object] = {
        setting: list(dict.fromkeys(filter(None, map(new.get, getattr(settings, setting)))))
        for setting in BY_ROW
    }
    changes["edits"] = [replace(e, row=row) for e in settings.edits if (row := new[e.row])]
    return settings.changed(**changes), list(new.values()).count(None)


def _identities_now(
    names: Sequence[RowName], previous: PreviousColumns, table: Table
) -> list[RowName | None]:
    identities, is_workbook = table.identities, table.origin.kind == "workbook"
    rows = identities.find(names)
    if previous["is_replaced"]:
        # A bare line says nothing of another file, and a column added to it changes no row.
        shared = [cells for name in previous["columns"] if (cells := _file_cells(table, name))]
        others = Identities(shared, table.lines).find(names) if None in rows else rows
        rows = [
            None if isinstance(name, int) else other if row is None else row
            for name, row, other in zip(names, rows, others, strict=True)
        ]
        rows = [
            identities.find_by_key(n) if r is None else r for n, r in zip(names, rows, strict=True)
        ]
    elif not is_workbook and previous["rows"] == len(table):
        # The row itself was edited, or is split into cells another way.
        in_place = identities.at_lines(list(map(line_of, names)))
        rows = [own if row is None else row for row, own in zip(rows, in_place, strict=True)]
    found = sorted({row for row in rows if row is not None})
    now = dict(zip(found, identities.of(found), strict=True))
    # A workbook's other sheets may have the row.
    may_wait = is_workbook and not previous["is_replaced"]
    return [
        now[row] if row is not None else name if may_wait and isinstance(name, str) else None
        for name, row in zip(names, rows, strict=True)
    ]


def _file_cells(table: Table, name: str) -> Cells | None:
    titles = [column.name for column in table.file_columns]
    return table.identities.columns[titles.index(name)] if name in titles else None


def for_another_table(settings: Settings) -> tuple[Settings, list[str]]:
    """Only the method, with words for each choice that is dropped."""
    kept = Settings(**settings.where(crosses="always"))
    columns = dict.fromkeys([*settings.named_columns(), *settings.columns])
    dropped = [f"the choices about {listed(list(map(quoted, columns)))}"] if columns else []
    if rows := sum(len(getattr(settings, name)) for name in BY_ROW):
        dropped.append(f"your choices about {counted(rows, 'row')}")
    others = [
        name.replace("_", " ")
        for name, value in settings.where(names_columns=False).items()
        if value != getattr(kept, name) and name not in (*BY_ROW, "columns", "answered")
    ]
    return kept, dropped + ([f"the settings for {listed(others)}"] if others else [])


def computed(table: Table, settings: Settings) -> Table:
    return with_usable_formulas(table, {**named_parts(table, settings), **settings.columns})


def with_usable_formulas(table: Table, formulas: Mapping[str, str]) -> Table:
    """A formula that needs a column which the table lacks waits for it, as other choices do."""
    for name, text in formulas.items():
        with suppress(FormulaError):
            table = replace(table, columns=[*table.columns, computed_column(table, name, text)])
    return table


def applicable(settings: Settings, table: Table) -> Settings:
    """Without the choices that do not apply to this table, or to this target, just now."""
    settings = settings.with_columns(table.true_name).with_a_method()
    baselines = {
        name: level
        for name, level in settings.baselines.items()
        if find_level(levels_of(table[name], len(table)), level)
    }
    formulas = {
        n: text for n, text in settings.columns.items() if (c := table.find(n)) and formula_of(c)
    }
    settings = settings.changed(baselines=baselines, columns=formulas)
    if settings.features and settings.target in settings.features:
        others = [name for name in settings.features if name != settings.target]
        return settings.changed(features=others or None)
    return settings


def waiting_notices(settings: Settings, table: Table) -> list[Notice]:
    """Says which choices name a column that the table lacks."""
    ticked = {name: True for name, is_on in settings.ticks.items() if is_on}
    named = settings.changed(ticks=ticked, edits=()).named_columns()
    absent = dict.fromkeys([*settings.columns, *named])
    if not (names := [quoted(name) for name in absent if not table.find(name)]):
        return []
    forget = Fix("Forget those choices", asdict(applicable(settings, table)))
    for name, text in settings.columns.items():
        try:
            parse(text)
        except FormulaError as error:
            message = f"The formula for {quoted(name)}, {text}, is not used. {error}"
            return [Notice("bad_formula", message, "warning", (forget,))]
    message = (
        f"This table has no column {listed(names)}, so your choices about "
        f"{'it' if len(names) == 1 else 'them'} are not applied."
    )
    return [Notice("absent_columns", message, "warning", (forget,))]
