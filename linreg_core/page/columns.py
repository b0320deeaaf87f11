"""The columns of the Data view: a sketch of each, its scatter and its filter, and new ones."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from typing import TypedDict

import numpy as np

from ..arrays import Floats, Ints, correlation, evenly_spaced
from ..choosing.choice import as_filtered
from ..choosing.filters import rulings
from ..choosing.missing import is_gap
from ..formulas import FormulaError, computed_column, formula_of
from ..formulas.grammar import written
from ..judging.computed_target import gives_away
from ..messages import Change, figure, percent
from ..reading import Column, names
from ..reading.cells.units import is_missing
from ..reading.table import MISSING_LEVEL
from ..settings import Filter, Role
from .picture import Sale, labelled_points, with_extremes
from .plain import MOST_POINTS
from .rows import judged_table
from .searching import COLUMNS_AT_ONCE
from .workspace import Workspace

_BINS, _COMMONEST, _SAMPLE_ROWS = 14, 2, 20_000
_MOST_CORRELATED = 16
_PREVIEWED, _LONGEST_PREVIEWED = 5, 80


class Sketch(TypedDict):
    name: str
    role: Role
    # The user's, if the column is computed.
    formula: str | None
    is_editable: bool
    # In characters.
    width: int
    histogram: list[int]
    commonest: list[str]
    gaps: int
    # Its name as a formula needs it.
    in_formula: str


class Scatter(TypedDict):
    # Of a category, by `x`.
    levels: list[str]
    sales: list[Sale]
    r: float | None
    rows: int


class Correlations(TypedDict):
    names: list[str]
    r: list[list[float]]
    # How many numeric columns there are in all.
    count: int


@dataclass(frozen=True)
class FormulaCheck:
    message: str = ""
    # The characters at fault.
    start: int = 0
    stop: int = 0
    # Of the first rows: the results, and any text that they were taken from.
    values: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    # 0 for a number.
    levels: int = 0
    gaps: int = 0
    uses_target: bool = False


def sketches(work: Workspace, first_column: int) -> list[Sketch]:
    table = judged_table(work)
    columns = table.columns[first_column:][:COLUMNS_AT_ONCE]
    # One total would flatten every histogram.
    totals = table.summary_rows
    rows = np.delete(np.arange(len(table)), totals)
    return [sketch(column.take(rows) if totals else column, len(rows)) for column in columns]


def sketch(column: Column, count: int) -> Sketch:
    histogram: list[int] = []
    commonest: list[str] = []
    texts = column.texts(evenly_spaced(count, 200))
    if column.is_numeric:
        known = column.values[~np.isnan(column.values)]
        gaps, histogram = count - len(known), _histogram(known)
        texts = [f"{value:.12g}" for value in known[evenly_spaced(len(known), 200)].tolist()]
    elif column.role == "category":
        counts = Counter(dict(zip(column.levels, np.bincount(column.codes).tolist(), strict=False)))
        gaps = counts.pop(MISSING_LEVEL, 0)
        commonest = [f"{level} {percent(n / count)}" for level, n in counts.most_common(_COMMONEST)]
    else:
        gaps = sum(len(text) < 16 and is_missing(text) for text in column.cells or ())
    formula = formula_of(column)
    return {
        "name": column.name,
        "role": _likely_role(column.name) if gaps == count else column.role,
        "formula": formula.text if formula else None,
        "is_editable": not column.is_made,
        "width": 10 if column.role == "date" else max(map(len, texts), default=0),
        "histogram": histogram,
        "commonest": commonest,
        "gaps": gaps,
        "in_formula": written(column.name),
    }


def _likely_role(name: str) -> Role:
    """Of a blank column. It chooses a phone's keyboard, and a number pad has no letters."""
    if names.says(name, "date"):
        return "date"
    return "number" if names.is_money(name) or names.says(name, "rooms", "area") else "label"


def _histogram(values: Floats) -> list[int]:
    if not len(values):
        return []
    shares = (values - values.min()) / (np.ptp(values) or 1)
    bins = (shares * _BINS).astype(np.intp).clip(0, _BINS - 1)
    counts: list[int] = np.bincount(bins, minlength=_BINS).tolist()
    return counts


def scatter(work: Workspace, name: str) -> Scatter | None:
    """Raw values against the target, in the rows that are used. None for a label."""
    choice = work.choice
    column, target, rows = choice.table[name], choice.target, choice.rows.positions
    if column.role == "label":
        return None
    values = column.values if column.is_numeric else column.codes.astype(float)
    rows = rows[~np.isnan(values[rows])]
    x, y = values[rows], target.values[rows]
    some = with_extremes(evenly_spaced(len(rows), MOST_POINTS), x, y)
    return {
        "levels": list(column.levels),
        "sales": labelled_points(choice.table, target, rows[some], x[some], y[some]),
        "r": correlation(x, y) if column.is_numeric else None,
        "rows": len(rows),
    }


def correlations(work: Workspace) -> Correlations:
    """Of the target, and the numbers that follow it most closely."""
    choice = work.choice
    rows: Ints = choice.rows.positions[evenly_spaced(choice.rows.count, _SAMPLE_ROWS)]
    values = {c.name: c.values[rows] for c in choice.table.columns[:300] if c.is_numeric}
    y = values[choice.target.name] = choice.target.values[rows]
    closest = sorted(values, key=lambda name: -abs(correlation(values[name], y)))[:_MOST_CORRELATED]
    grid = [[correlation(values[a], values[b]) for b in closest] for a in closest]
    return {"names": closest, "r": grid, "count": len(values)}


def check_formula(work: Workspace, name: str, text: str, replaces: str | None) -> FormulaCheck:
    table = judged_table(work)
    if replaces in table.names:
        table = replace(table, columns=table.columns[: table.names.index(replaces or "")])
    try:
        column = computed_column(table, name, text)
    except FormulaError as error:
        return FormulaCheck(str(error), error.start, error.stop)
    rows = np.arange(min(len(table), _PREVIEWED))
    formula = formula_of(column)
    source = next(iter(formula.texts.values()), None) if formula else None
    return FormulaCheck(
        values=tuple(text or "none" for text in _previewed(column, rows)),
        texts=tuple(text[:_LONGEST_PREVIEWED] for text in source.texts(rows)) if source else (),
        levels=len(set(column.levels) - {MISSING_LEVEL}),
        gaps=int(is_gap(column).sum()),
        uses_target=_uses_target(work, column),
    )


def _previewed(column: Column, rows: Ints) -> list[str]:
    if not column.is_numeric:
        return column.texts(rows)
    return ["" if np.isnan(v) else figure(v, 8, is_grouped=False) for v in column.values[rows]]


def _uses_target(work: Workspace, column: Column) -> bool:
    if work.is_from_a_fit(column):
        return True
    return work.has("judgement") and gives_away(column, work.table[work.judgement.target])


def filtering(work: Workspace, name: str, rules: list[Filter]) -> Change:
    """Sets a column's rules. They also apply to rows that were brought back earlier."""
    chosen, table = work.chosen, work.table
    own = chosen.changed(filters=rules)
    is_ruled_out = np.zeros(len(table), dtype=bool)
    for ruling in rulings(as_filtered(work.as_read, judged_table(work)), own):
        is_ruled_out |= ruling.matches
    found = zip(chosen.keep_lines, table.identities.find(chosen.keep_lines), strict=True)
    others = [rule for rule in chosen.filters if rule.column != name]
    return {
        "filters": list(map(asdict, (*others, *own.filters))),
        "keep_lines": [line for line, row in found if row is None or not is_ruled_out[row]],
    }


def without_formula(work: Workspace, name: str) -> Change:
    """The settings without a computed column, those computed from it, or any choice about them."""
    gone = {c.name for c in work.table.columns if (own := formula_of(c)) and own.uses(name)}
    gone.add(name)
    settings = work.chosen.with_columns(lambda column: None if column in gone else column)
    formulas = {column: text for column, text in settings.columns.items() if column not in gone}
    return asdict(settings.changed(columns=formulas))
