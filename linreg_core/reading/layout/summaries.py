"""Where totals, subtotals and averages may stand, and which rows each might cover."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ...arrays import Flags, Floats, Ints, as_selection
from ..table import Column
from .summary_evidence import (
    EDGE_ROWS,
    FEWEST_IN_SUBTOTAL,
    LEADS,
    Measure,
    Suspect,
    find_measures,
    is_beyond_all,
    summarises,
)
from .summary_labels import MOST_WORK, Label, labelled_rows, rows_with_bare_labels

# Subtotals hide their total until they are found, and it hides an average.
_ROUNDS = 3
_SLACK = 1e-7


def summary_rows(columns: Sequence[Column]) -> dict[int, bool]:
    """Each row that summarises others, and whether a word says so as well."""
    labels = labelled_rows(columns)
    # These need no arithmetic, which a hidden, added or corrected row would spoil.
    worded = rows_with_bare_labels(columns, list(labels))
    if not (measures := find_measures(columns)):
        return dict.fromkeys(worded, True)
    count = len(measures[0].values)
    found = np.zeros(count, dtype=bool)
    found[list(worded)] = True
    # A summary may stand above its rows, so the table is also read from the bottom up.
    mirrored = [measure.mirrored() for measure in measures]
    mirrored_labels = {count - 1 - row: label for row, label in labels.items()}
    for _ in range(_ROUNDS):
        before = found.sum()
        _mark_summaries(measures, labels, found)
        _mark_summaries(mirrored, mirrored_labels, found[::-1])
        if found.sum() == before:
            break
    _mark_totals_of_unseen_rows(measures, labels, found)
    return {row: row in labels or row in worded for row in np.flatnonzero(found).tolist()}


def _mark_summaries(measures: list[Measure], labels: dict[int, Label], found: Flags) -> None:
    """Marks in `found` the rows that summarise rows above them, or all the others."""
    for lead in measures[:LEADS]:
        if lead.is_varied and len(measures) > 1:
            for row, group in _running_sums(lead.values, np.flatnonzero(~found)):
                found[row] = summarises(measures, Suspect(row), group)
    namesakes: Counter[Label | None] = Counter(labels.values())
    for row in _suspects(measures, labels, found):
        if not found[row]:
            suspect = Suspect(row, labels.get(row), namesakes[labels.get(row)])
            groups = _groups(row, found, labels)
            found[row] = any(summarises(measures, suspect, group) for group in groups)


def _mark_totals_of_unseen_rows(
    measures: list[Measure], labels: dict[int, Label], found: Flags
) -> None:
    """An extract often keeps the total of the whole, which no rows here add up to."""
    if totals := [row for row, label in labels.items() if label == "total" and not found[row]]:
        is_other = ~found
        is_other[totals] = False
        others = np.flatnonzero(is_other)
        found[totals] = [is_beyond_all(measures, row, others) for row in totals]


def _running_sums(column: Floats, rows: Ints) -> Iterator[tuple[int, Ints]]:
    """Each row whose value is the sum of a run of rows just above it, with that run."""
    values = np.fmax(column[as_selection(rows)], 0)
    # Few rows are as large as the three above them, so only those are looked up.
    ends = np.flatnonzero(values[3:] >= values[2:-1] + values[1:-2] + values[:-3]) + 3
    running = np.append(0, np.cumsum(values))
    wanted, slack = running[ends] - values[ends], _SLACK * values[ends]
    starts = np.searchsorted(running, wanted - slack)
    is_sum = (np.abs(running[starts] - wanted) <= slack) & (values[ends] > 0)
    is_sum &= ends - starts >= FEWEST_IN_SUBTOTAL
    for start, end in zip(starts[is_sum].tolist(), ends[is_sum].tolist(), strict=True):
        yield int(rows[end]), rows[start:end]


def _suspects(measures: list[Measure], labels: dict[int, Label], found: Flags) -> list[int]:
    """Labelled rows, the last rows, those under a summary, and those as large as all the rest."""
    count = len(found)
    suspects = {*labels, *range(max(count - EDGE_ROWS, 0), count)}
    suspects.update((np.flatnonzero(found[:-1])[: int(MOST_WORK / count)] + 1).tolist())
    for lead in measures[:LEADS]:
        half = np.nansum(lead.values) / 2
        halves = np.flatnonzero(np.abs(lead.values - half) <= _SLACK * abs(half))
        suspects.update(halves[:2].tolist())
    return sorted(suspects)


def _groups(row: int, found: Flags, labels: dict[int, Label]) -> Iterator[Ints]:
    """The rows that `row` might summarise."""
    is_other = ~found
    is_other[row] = False
    others = np.flatnonzero(is_other)
    above = others[: np.searchsorted(others, row)]
    if len(above):
        has_summary_above = above[-1] - above[0] >= len(above)
        if has_summary_above:
            yield above[np.flatnonzero(np.diff(above) > 1)[-1] + 1 :]
        yield above
    is_last = 0 < len(above) == len(others)
    if not is_last and (row in labels or row < len(found) - EDGE_ROWS):
        yield others
    if row in labels:
        yield others[~np.isin(others, list(labels))]
