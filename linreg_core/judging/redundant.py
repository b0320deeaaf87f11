"""Columns that others already say: a part of a total, and what a category settles."""

from collections.abc import Container, Sequence
from itertools import product

import numpy as np

from ..arrays import Floats, Ints, as_selection, evenly_spaced
from ..reading import Column
from ..solvers.exact.factor import factorise
from ..solvers.matrix import Matrix
from ..solvers.problem import Problem
from ..terms.pooling import common_levels
from .case import Case
from .judgement import Total
from .reason import Reason
from .term_budget import MOST_LEVELS

_SAMPLE_ROWS = 3000
_MOST_COLUMNS = 80


def find_totals(columns: Sequence[Column], rows: Ints) -> list[Total]:
    numbers = [c for c in columns if c.role == "number" and _is_nearly_full(c, rows)][
        :_MOST_COLUMNS
    ]
    sample = rows[evenly_spaced(len(rows), _SAMPLE_ROWS)]
    x = np.array([column.values[sample] for column in numbers]).reshape(len(numbers), len(sample)).T
    x = np.asfortranarray(x[~np.isnan(x).any(axis=1)])
    if len(numbers) < 3 or len(x) < len(numbers) + 3 or np.abs(x).max() > 1e100:
        return []
    problem = Problem(Matrix.of(x), np.zeros(len(x)), intercept=False)
    found: dict[str, Total] = {}
    for last, weights in factorise(problem, np.zeros(len(numbers))).dependencies.items():
        signs = np.round(weights)
        if np.abs(weights - signs).max() > 1e-6 or np.abs(signs).max() > 1:
            continue
        signs[last] = -1
        sides = sorted((np.flatnonzero(signs > 0), np.flatnonzero(signs < 0)), key=len)
        involved = [numbers[j] for j in np.concatenate(sides)]
        if len(sides[0]) != 1 or len(sides[1]) < 2 or any(c.name in found for c in involved):
            continue
        total, *parts = involved
        balance = total.values - sum(part.values for part in parts)
        if (np.abs(balance) > 1e-9 * np.abs(total.values))[rows].any():
            continue
        largest = parts[int(np.argmax(np.abs(x[:, sides[1]]).sum(axis=0)))]
        others = [part.name for part in parts if part is not largest]
        found[largest.name] = Total(total.name, (largest.name, *others))
    return list(found.values())


def _is_nearly_full(column: Column, rows: Ints) -> bool:
    return not column.has_gaps or bool(np.isnan(column.values[rows]).mean() < 0.1)


def nested_columns(columns: Sequence[Column], case: Case) -> dict[str, Reason]:
    """Such as the region, beside the town. Pooled towns settle nothing, so they count as one."""
    categories = [column for column in columns if column.role == "category"][:_MOST_COLUMNS]
    rows, numbers_too = case.rows.positions, case.subject.is_about_homes
    groups = {column: _groups(column, rows, case.is_place(column)) for column in categories}
    # The finest first, and of equals the earliest.
    ordered = sorted(categories, key=lambda column: -int(groups[column].max(initial=0)))
    found: dict[str, Reason] = {}
    for position, column in enumerate(ordered):
        for finer in ordered[:position]:
            if finer.name not in found and _settles(groups[finer], groups[column]):
                found[column.name] = Reason.of("nested", finer=finer.name)
                break
    numbers = [c for c in columns[:_MOST_COLUMNS] if numbers_too and c.role == "number"]
    places = [column for column in ordered if column.name not in found and case.is_place(column)]
    for column, place in product(numbers, places):
        if _settles(groups[place], column.values[as_selection(rows)]):
            found.setdefault(column.name, Reason.of("nested", finer=place.name))
    return found


def enclosing_columns(
    column: Column, others: Sequence[Column], rows: Ints, places: Container[str]
) -> tuple[str, ...]:
    """The categories that its levels lie in, as ZIP codes do in cities. The finest comes first."""
    sample = rows[evenly_spaced(len(rows), _SAMPLE_ROWS)]

    def encloses(other: Column) -> bool:
        are_places = column.name in places and other.name in places
        return are_places or _settles(column.codes[sample], other.codes[sample])

    wider = [c for c in others if 1 < len(c.levels) < len(column.levels) and encloses(c)]
    return tuple(other.name for other in sorted(wider, key=lambda other: -len(other.levels)))


def _groups(column: Column, rows: Ints, is_place: bool) -> Ints:
    codes = column.codes[rows]
    is_common = common_levels(np.bincount(codes), is_place, MOST_LEVELS)
    return np.where(is_common, np.cumsum(is_common), 0).astype(np.intp)[codes]


def _settles(finer: Ints, coarser: Ints | Floats) -> bool:
    # The first few rows nearly always show that it does not.
    for some in (slice(200), slice(None)):
        value_of = np.zeros(int(finer[some].max()) + 1, dtype=coarser.dtype)
        value_of[finer[some]] = coarser[some]
        if (value_of[finer[some]] != coarser[some]).any():
            return False
    return True
