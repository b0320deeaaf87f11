"""Choices follow their columns and rows when the table is edited or read another way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import TypedDict

import numpy as np

from ..arrays import Floats, evenly_spaced
from ..edits import AnyEdit, Deletion, Edit, Edits, NewRows, Renaming, RowName
from ..formulas import FormulaError, computed_column, formula_of, renamed
from ..formulas.grammar import parse
from ..judging.parts import named_parts, renamed_parts
from ..messages import Fix, Notice, counted, listed, quoted
from ..reading import Table
from ..reading.cells.columns import read_like
from ..reading.cells.levels import find_level, levels_of
from ..reading.cells.packed import Cells
from ..reading.edits import Edited
from ..reading.identity import line_of
from ..settings import BY_ROW, Settings

_SAMPLE_ROWS, _SAMPLE_COLUMNS, _MOST_COLUMNS = 24, 3, 100

RowNow = Callable[[RowName], RowName | None]


class PreviousColumns(TypedDict):
    """The table that the choices were made for."""

    columns: list[str]
    # The names that the file itself has for its columns.
    keys: list[str]
    sheet: str | None
    # How text was parted into cells.
    encoding: str | None
    separator: str | None
    # With those that were added or deleted.
    rows: int
    # A few values of its most varied columns, by which a corrected copy is known. That may be made
    # from the table as it was edited or from the file, so each has its own.
    samples: list[list[list[float]]]
    # Other data has taken its place since, as opposed to an edit or another way of reading it.
    is_replaced: bool


def columns_of(table: Table, edited: Edited) -> PreviousColumns:
    numeric = [(at, c) for at, c in enumerate(table.columns[:_MOST_COLUMNS]) if c.is_numeric]
    rows = evenly_spaced(len(table), _SAMPLE_ROWS)
    samples = [_most_varied(column.values[rows] for _, column in numeric)]
    if edited.edits and len(rows := evenly_spaced(len(edited.file.lines), _SAMPLE_ROWS)):
        cells = edited.file.columns
        in_file = (
            read_like(c, Cells.of(cells[at].at(rows))) for at, c in numeric if at < len(cells)
        )
        samples.append(_most_varied(column.values for column in in_file))
    return {
        "columns": table.names,
        "keys": edited.file_keys,
        "sheet": table.origin.sheet,
        "encoding": table.origin.encoding,
        "separator": table.origin.separator,
        "rows": len(edited.every_row.lines),
        "samples": samples,
        "is_replaced": False,
    }


def _most_varied(columns: Iterable[Floats]) -> list[list[float]]:
    samples = [sorted(set(values[~np.isnan(values)].tolist())) for values in columns]
    samples.sort(key=len, reverse=True)
    return [each for each in samples[:_SAMPLE_COLUMNS] if 4 * len(each) >= 3 * len(samples[0])]


def has_its_columns(previous: PreviousColumns, table: Table) -> bool:
    """Under the user's names for them, or the file's."""
    after, known = set(table.names), (set(previous["columns"]), set(previous["keys"]))
    if not table.has_header:
        return any(before in (after, set()) for before in known)
    return any(2 * len(before & after) > len(before) or not before for before in known)


def is_like(previous: PreviousColumns, table: Table) -> bool:
    """True for what may be a corrected copy: most of the columns and of the rows are the same."""
    if not has_its_columns(previous, table):
        return False
    numbers = [column.values for column in table.columns[:_MOST_COLUMNS] if column.is_numeric]

    def is_shared(sample: list[float]) -> bool:
        counts = (sum((values == value).any() for value in sample) for values in numbers)
        return any(2 * count > len(sample) for count in counts)

    versions = previous["samples"]
    return not versions or any(2 * sum(map(is_shared, some)) >= len(some) for some in versions)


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


def with_open_features(settings: Settings, before: list[str], table: Table) -> Settings:
    """A list of features would shut out the columns that the user has never seen."""
    come_or_gone = set(before) ^ set(table.names)
    is_open = any(settings.ticks.get(name, True) for name in come_or_gone)
    if before and settings.features is not None and is_open:
        ticks = dict.fromkeys(before, False) | dict.fromkeys(settings.features, True)
        settings = settings.changed(
            features=None, ticks=ticks | dict(settings.ticks), log_target=bool(settings.log_target)
        )
    return settings


def followed(settings: Settings, new: Mapping[str, str], row_now: RowNow) -> Settings:
    """Choices about columns that the table lacks stay, for when those return."""
    new = {**renamed_parts(new), **new}
    settings = settings.with_columns(lambda name: new.get(name, name))
    if settings.start:
        start = {new.get(term, term): value for term, value in settings.start.items()}
        settings = settings.changed(start=start)
    formulas = {name: renamed(text, new) for name, text in settings.columns.items()}
    rows = {name: filter(None, map(row_now, getattr(settings, name))) for name in BY_ROW}
    distinct = {name: list(dict.fromkeys(own)) for name, own in rows.items()}
    return settings.changed(columns=formulas, **distinct)


def rows_now(
    names: Sequence[RowName], previous: PreviousColumns, edited: Edited
) -> dict[RowName, RowName]:
    """Of one file. An identity that is not found is kept: another sheet or reading may have it."""
    identities, rows = edited.every_row, edited.every_row.find(names)
    before = previous["encoding"], previous["separator"]
    is_read_otherwise = before != (edited.origin.encoding, edited.origin.separator)
    has_same_rows = not previous["is_replaced"] and previous["rows"] == len(identities.lines)
    if is_read_otherwise and has_same_rows:
        in_place = identities.at_lines(list(map(line_of, names)))
        rows = [own if row is None else row for row, own in zip(rows, in_place, strict=True)]
    found = sorted({row for row in rows if row is not None})
    now = dict(zip(found, identities.of(found), strict=True))
    return {
        name: name if row is None else now[row]
        for name, row in zip(names, rows, strict=True)
        if row is not None or isinstance(name, str)
    }


def edits_now(edited: Edited, previous: PreviousColumns) -> Edits:
    """Another encoding, or a header that is taken for a row, gives the same columns other names."""
    before, keys = previous["keys"], {}
    if len(before) == len(edited.file_keys) and previous["sheet"] == edited.origin.sheet:
        keys = dict(zip(before, edited.file_keys, strict=True))

    def with_keys(edit: AnyEdit) -> AnyEdit:
        if isinstance(edit, NewRows):
            return replace(edit, columns=tuple(keys.get(key, key) for key in edit.columns))
        if isinstance(edit, Edit | Renaming):
            return replace(edit, column=keys.get(edit.column, edit.column))
        return edit

    if any(old != new for old, new in keys.items()) and not previous["is_replaced"]:
        edited = replace(edited, edits=tuple(map(with_keys, edited.edits)))
    names = [edit.row for edit in edited.edits if isinstance(edit, Edit | Deletion)]
    now = rows_now(names, previous, edited)
    return tuple(
        replace(edit, row=now.get(edit.row, edit.row))
        if isinstance(edit, Edit | Deletion)
        else edit
        for edit in edited.edits
    )


def for_another_table(settings: Settings) -> tuple[Settings, list[str]]:
    """Only the method, with words for each choice that is dropped."""
    kept = Settings(**settings.where(crosses="always"), **settings.where(owner="list"))
    columns = dict.fromkeys([*settings.named_columns(), *settings.columns])
    dropped = [f"the choices about {listed(list(map(quoted, columns)))}"] if columns else []
    if rows := sum(len(getattr(settings, name)) for name in BY_ROW):
        dropped.append(f"your choices about {counted(rows, 'row')}")
    dropped += ["your edits of its cells, rows and names"] if settings.edits else []
    others = [
        name.replace("_", " ")
        for name, value in settings.where(names_columns=False).items()
        if value != getattr(kept, name) and name not in (*BY_ROW, "edits", "columns", "answered")
    ]
    return kept, dropped + ([f"the settings for {listed(others)}"] if others else [])


def computed(table: Table, settings: Settings) -> Table:
    return with_usable_formulas(table, {**named_parts(table, settings), **settings.columns})


def with_usable_formulas(table: Table, formulas: Mapping[str, str]) -> Table:
    """A formula that needs a column which the table lacks is passed over, as other choices are."""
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


def absent_column_notices(settings: Settings, table: Table) -> list[Notice]:
    """Says which choices name a column that the table lacks."""
    ticked = {name: True for name, is_on in settings.ticks.items() if is_on}
    named = settings.changed(ticks=ticked).named_columns()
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
