"""What was read: the preview, each column's role, and the rows left out."""

import numpy as np

from ..choosing.choice import Choice
from ..design import CategoryFeature, Design
from ..reading import Column, Table
from ..reading.dates import format_date
from ..report import Json
from ..settings import Settings

PAGE = 50
_PREVIEW_ROWS, _PREVIEW_COLUMNS, _MOST_LEVELS = 12, 100, 500


def describe_table(table: Table, choice: Choice | None, settings: Settings) -> Json:
    used = set(choice.features) if choice else set()
    rows = np.arange(min(len(table), _PREVIEW_ROWS))
    return {
        "rows": len(table),
        "rows_used": choice.rows.count if choice else None,
        "other_lines": len(table.other_lines),
        "sheets": list(table.sheets),
        "sheet": table.sheet,
        "target": choice.target.name if choice else None,
        "columns": [
            {
                "name": column.name,
                "role": column.role,
                "unit": column.unit,
                "used": column in used if choice else column.name in (settings.features or ()),
                "reason": choice.reasons.get(column.name, "") if choice else column.remark,
                "levels": sorted(column.levels[:_MOST_LEVELS]),
            }
            for column in table.columns
        ],
        "preview_lines": table.lines[rows],
        "preview": [_as_read(column, len(rows)) for column in table.columns[:_PREVIEW_COLUMNS]],
    }


def _as_read(column: Column, count: int) -> list[str]:
    """Numbers appear as they were understood, so that a misreading can be seen."""
    texts = [text[:60] for text in column.texts(np.arange(count))]
    if not column.is_numeric:
        return texts
    return [
        text
        if np.isnan(value)
        else format_date(value)
        if column.role == "date"
        else f"{value:.12g}"
        for text, value in zip(texts, column.values[:count].tolist(), strict=True)
    ]


def describe_categories(design: Design) -> list[Json]:
    return [
        {"name": feature.column.name, "baseline": feature.baseline, "pooled": len(feature.pooled)}
        for feature in design.features
        if isinstance(feature, CategoryFeature)
    ]


def left_out(table: Table, choice: Choice, page: int) -> Json:
    """One page of the lines that the fit does not use, in the file's order."""
    exclusions = choice.rows.exclusions
    other = np.array([line for line, _ in table.other_lines], dtype=np.intp)
    lines = np.sort(np.concatenate([other, *(table.lines[e.rows] for e in exclusions)]))
    wanted = lines[page * PAGE : (page + 1) * PAGE]
    shown = set(wanted.tolist())
    reasons = {line: why for line, why in table.other_lines if line in shown}
    for exclusion in exclusions:
        rows = exclusion.rows[np.isin(table.lines[exclusion.rows], wanted)]
        reasons |= zip(table.lines[rows].tolist(), exclusion.reasons(rows), strict=True)
    return {
        "count": len(lines),
        "lines": [{"line": line, "reason": reasons[line]} for line in wanted.tolist()],
    }


def row_at(table: Table, line: int) -> list[tuple[str, str]]:
    rows = np.flatnonzero(table.lines == line)
    return [(c.name, text) for c in table.columns[:_PREVIEW_COLUMNS] for text in c.texts(rows)]
