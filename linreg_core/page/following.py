"""Choices follow their columns when the table is corrected, replaced or read another way."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import TypedDict

from ..messages import Cure, Notice, listed, quoted
from ..reading import Table
from ..reading.cells.levels import find_level, levels_of
from ..settings import BY_COLUMN, Settings

_KEPT_FOR_ANY_TABLE = ("method", "scaling", "alpha", "iterations")


class Basis(TypedDict):
    """The table that the choices were made for."""

    columns: list[str]
    sheet: str | None
    # Other data has taken its place since, as opposed to an edit or another way of reading it.
    is_replaced: bool


def basis_of(table: Table) -> Basis:
    return {"columns": table.names, "sheet": table.origin.sheet, "is_replaced": False}


def is_like(basis: Basis, table: Table) -> bool:
    """True for what may be a corrected copy: most of the columns are the same."""
    before, after = set(basis["columns"]), set(table.names)
    if not table.has_header:
        return before in (after, set())
    return 2 * len(before & after) > len(before) or not before


def renames(basis: Basis, table: Table) -> dict[str, str]:
    after = table.names
    has_same_cells = not basis["is_replaced"] and basis["sheet"] == table.origin.sheet
    if len(after) != len(basis["columns"]) or not (has_same_cells or is_like(basis, table)):
        return {}
    known = set(basis["columns"]) & set(after)
    pairs = zip(basis["columns"], after, strict=True)
    return {old: new for old, new in pairs if old not in known and new not in known}


def follow(settings: Settings, basis: Basis, table: Table) -> Settings:
    """The choices for `table`. Those about columns that it lacks wait for them to return."""
    renamed = renames(basis, table)
    before = [renamed.get(name, name) for name in basis["columns"]]
    settings = settings.with_columns(lambda name: renamed.get(name, name))
    if isinstance(settings.start, Mapping):
        start = {renamed.get(term, term): value for term, value in settings.start.items()}
        settings = settings.changed(start=start)
    if before and settings.features is not None and set(before) != set(table.names):
        # A list would shut out the columns that the user has never seen.
        ticks = dict.fromkeys(before, False) | dict.fromkeys(settings.features, True)
        settings = settings.changed(features=None, ticks=ticks | dict(settings.ticks))
    if basis["is_replaced"] and not is_like(basis, table):
        kept = [*_KEPT_FOR_ANY_TABLE, *(BY_COLUMN if table.has_header else ())]
        present = applicable(settings, table)
        return Settings(**{name: getattr(present, name) for name in kept})
    return settings


def applicable(settings: Settings, table: Table) -> Settings:
    """Without the choices that do not apply to this table, or to this target, just now."""
    settings = settings.with_columns(table.true_name)
    baselines = {
        name: level
        for name, level in settings.baselines.items()
        if find_level(levels_of(table[name], len(table)), level)
    }
    settings = settings.changed(baselines=baselines)
    if settings.features and settings.target in settings.features:
        others = [name for name in settings.features if name != settings.target]
        return settings.changed(features=others or None)
    return settings


def waiting_notices(settings: Settings, table: Table) -> list[Notice]:
    """Says which choices name a column that the table lacks."""
    absent: dict[str, None] = {}
    ticked = {name: True for name, is_on in settings.ticks.items() if is_on}
    settings.changed(ticks=ticked).with_columns(absent.setdefault)
    if not (names := [quoted(name) for name in absent if not table.find(name)]):
        return []
    message = (
        f"This table has no column {listed(names)}, so your choices about "
        f"{'it' if len(names) == 1 else 'them'} are not applied."
    )
    forget = Cure("Forget those choices", asdict(applicable(settings, table)))
    return [Notice("absent_columns", message, "warning", (forget,))]
