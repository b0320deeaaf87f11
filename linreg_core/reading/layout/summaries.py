"""Totals, subtotals and averages, found by their arithmetic. A label only lowers the bar."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from ...arrays import Flags, Floats, Ints, as_selection, has_more_values_than, median
from ..cells.chunks import SEPARATOR, may_have_letters, text_of
from ..cells.packed import CHUNK_ROWS
from ..names import entries
from ..table import Column
from ..words import STATISTICS, TOTALS

_MOST_COLUMNS = 12
_EDGE_ROWS = 4
# Each suspect costs a pass over the rows.
_MOST_WORK = 2e7


def summary_rows(columns: Sequence[Column]) -> list[int]:
    numbers = [c.values for c in columns[:100] if c.role == "number" and _is_varied(c.values)]
    labels, in_place_of_numbers = _labels(columns)
    if not numbers:
        return sorted(in_place_of_numbers)
    # The largest numbers are the least likely to add up by chance.
    numbers.sort(key=lambda values: -np.nanmax(np.abs(values[:200]), initial=0))
    numbers, count = numbers[:_MOST_COLUMNS], len(numbers[0])
    found = np.zeros(count, dtype=bool)
    found[list(in_place_of_numbers)] = True
    mirrored = {count - 1 - row: label for row, label in labels.items()}
    # A summary may stand below its rows or above them, and one hides another until it is found.
    for _ in range(3):
        before = int(found.sum())
        _scan(numbers, labels, found)
        _scan([values[::-1] for values in numbers], mirrored, found[::-1])
        if found.sum() == before:
            break
    rows: list[int] = np.flatnonzero(found).tolist()
    return rows


def _is_varied(values: Floats) -> bool:
    return has_more_values_than(values[:2000], 3 if len(values) > 8 else 1)


@cache
def _words() -> dict[str, str]:
    return dict.fromkeys(entries(TOTALS), "total") | dict.fromkeys(entries(STATISTICS), "statistic")


def _label_of(text: str) -> str | None:
    found = [_words().get(word) for word in re.findall(r"[^\W\d_]+", text[:60].lower())]
    return "total" if "total" in found else next(filter(None, found), None)


def _labels(columns: Sequence[Column]) -> tuple[dict[int, str], set[int]]:
    """The rows with a word such as "Total", and those that have it where a number should be."""
    labels: dict[int, str] = {}
    in_place_of_numbers: set[int] = set()
    for column in columns[:3]:
        if column.is_numeric:
            rows = column.unreadable[-1000:].tolist()
            texts = column.texts(rows)
            in_place_of_numbers |= {r for r, t in zip(rows, texts, strict=True) if _label_of(t)}
    for column in [column for column in columns if not column.is_numeric][:4]:
        found = dict(_labelled(column))
        # A word in many rows is a grade, as in a total renovation.
        if column.cells and len(found) <= min(
            column.cells.count / 2, _MOST_WORK / column.cells.count
        ):
            labels |= found
    return labels, in_place_of_numbers


def _labelled(column: Column) -> Iterator[tuple[int, str]]:
    if column.role == "category":
        by_level = [_label_of(level) for level in column.levels[:2000]]
        for code, label in enumerate(by_level):
            if label:
                yield from ((row, label) for row in np.flatnonzero(column.codes == code).tolist())
        return
    for number, chunk in enumerate(column.cells.chunks if column.cells else ()):
        lower = text_of(chunk).lower() if may_have_letters(chunk) else ""
        if present := [word for word in _words() if word in lower]:
            for offset, text in enumerate(lower.split(SEPARATOR)):
                if any(word in text for word in present) and (label := _label_of(text)):
                    yield number * CHUNK_ROWS + offset, label


def _scan(numbers: list[Floats], labels: dict[int, str], found: Flags) -> None:
    """Marks in `found` the rows that summarise rows above them, or all the others."""
    found[_running_totals(numbers, np.flatnonzero(~found))] = True
    count = len(found)
    halves = map(_halves, numbers[:2])
    suspects = {*labels, *range(max(count - _EDGE_ROWS, 0), count)}
    suspects.update(row for rows in halves for row in rows[:2].tolist())
    suspects.update((np.flatnonzero(found[:-1])[: int(_MOST_WORK / count)] + 1).tolist())
    for row in sorted(suspects):
        if not found[row]:
            found[row] = any(
                _summarises(numbers, row, group, labels.get(row))
                for group in _groups(row, found, labels)
            )


def _halves(values: Floats) -> Ints:
    """The rows that are as much as all the others together."""
    half = np.nansum(values) / 2
    return np.flatnonzero(np.abs(values - half) <= 1e-9 * abs(half))


def _groups(row: int, found: Flags, labels: dict[int, str]) -> Iterator[Ints]:
    """The rows that `row` might summarise."""
    is_other = ~found
    is_other[row] = False
    others = np.flatnonzero(is_other)
    above = others[: np.searchsorted(others, row)]
    if len(above):
        if above[-1] - above[0] >= len(above):
            yield above[np.flatnonzero(np.diff(above) > 1)[-1] + 1 :]
        yield above
    is_last = 0 < len(above) == len(others)
    if not is_last and (row in labels or row < len(found) - _EDGE_ROWS):
        yield others
    if row in labels:
        yield others[~np.isin(others, list(labels))]


def _running_totals(numbers: list[Floats], rows: Ints) -> Ints:
    """Rows that add up three or more just above them, in two columns and in half of all."""
    totals = [np.empty(0, np.intp)]
    for lead in numbers[:2] if len(numbers) > 1 else ():
        values = np.fmax(lead[as_selection(rows)], 0)
        ends = np.flatnonzero(values[3:] >= values[2:-1] + values[1:-2] + values[:-3]) + 3
        running = np.append(0, np.cumsum(values))
        wanted = running[ends] - values[ends]
        starts = np.searchsorted(running, wanted - 1e-7 * values[ends])
        is_sum = (np.abs(running[starts] - wanted) <= 1e-7 * values[ends]) & (values[ends] > 0)
        is_sum &= ends - starts >= 3
        for start, end in zip(starts[is_sum].tolist(), ends[is_sum].tolist(), strict=True):
            if _summarises(numbers, int(rows[end]), rows[start:end], None):
                totals.append(rows[end : end + 1])
    return np.concatenate(totals)


def _summarises(numbers: list[Floats], row: int, group: Ints, label: str | None) -> bool:
    filled = [values for values in numbers if not np.isnan(values[row])]
    kinds: list[str | None] = []
    rows = as_selection(group)
    for values in filled:
        kinds.append(_statistic(float(values[row]), values[rows], label))
        if kinds.count(None) > len(filled) / 2 or kinds == [None] * 3:
            return False
    sums, means = kinds.count("sum"), kinds.count("mean")
    if not filled or not len(group):
        return False
    if label == "total":
        return sums + kinds.count("beyond") >= min(2, len(filled)) or (sums > 0 and len(group) > 2)
    if label:
        return len(group) > 2 and kinds.count(None) <= len(filled) // 3
    # A house can be average by chance in one column, or the sum of a few others.
    is_whole_table = len(group) >= max(5, len(numbers[0]) - 2 * _EDGE_ROWS)
    if sums and is_whole_table and (kinds[0] == "sum" or sums > 1):
        return True
    is_average = len(group) >= 7 and means >= 2 and None not in kinds
    # A ratio in a subtotal lies among those of its rows. A large house is large in every column.
    is_large_house = any(
        kind is None and values[row] > np.nanmax(values[group], initial=0)
        for kind, values in zip(kinds, filled, strict=True)
    )
    is_subtotal = sums >= 2 and len(group) >= 3 and kinds[0] is not None and not is_large_house
    return is_average or is_subtotal


def _statistic(value: float, group: Floats, label: str | None) -> str | None:
    total = float(group.sum())
    if math.isnan(total):
        group = group[~np.isnan(group)]
        total = float(group.sum())
    if not len(group) or not value:
        return None
    # Rounded figures do not quite add up to their rounded total.
    slack = 1e-4 if label or len(group) > 10 else 1e-9
    if abs(total - value) <= slack * abs(value) and (label or value > group.max()):
        return "sum"
    decimals = len(repr(value).removesuffix(".0").partition(".")[2])
    if abs(total / len(group) - value) <= 0.5 * 10.0**-decimals and np.ptp(group) > 0:
        return "mean"
    if label == "total":
        return "beyond" if len(group) > 8 and value >= 1.5 * group.max() > 0 else None
    return (
        "other"
        if label and value in (len(group), median(group), group.min(), group.max())
        else None
    )
