"""Which rows and columns of a corrected copy are those of the table that it replaces."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from .. import progress
from ..arrays import Flags, Floats, Ints, first_equal, hashed
from .cells.number_cell import read_number
from .cells.packed import Cells
from .edits import Edited
from .names import match_key, says

_MOST_COLUMNS, _ROWS_TO_COUNT, _LONGEST_NUMBER = 60, 50, 30
_NONE = -1
# So many rows at most may be expected to agree as well by chance.
_BY_CHANCE = 0.25
# A row with more of its cells changed than this share, or one, is another row.
_CHANGED_SHARE = 0.25
# Each changed row is compared with every row that has no counterpart yet.
_MOST_COMPARISONS = 200_000_000


def meaning(text: str) -> str | float:
    """Equal for one value as a spreadsheet and a CSV file write it."""
    text = text.strip()
    if text.isdecimal():
        return float(text) if len(text) < 16 else text
    number = read_number(text) if len(text) < _LONGEST_NUMBER else None
    if number is None:
        return text
    return (number.with_comma or 0.0) if number.with_point is None else number.with_point


def matching_columns(old: Edited, new: Edited) -> dict[str, str]:
    """By the user's name for each, by the file's, or else by its place."""
    own, by_key = set(new.file_keys), {match_key(key) or key: key for key in new.file_keys}
    pairs = [
        (key, name if name in own else by_key.get(match_key(name)))
        for names in (old.names, old.keys)
        for key, name in zip(old.keys, names, strict=True)
    ]
    if len(new.file_keys) in (len(old.file_keys), len(old.keys)):
        pairs += zip(old.keys, new.file_keys, strict=False)
    found: dict[str, str] = {}
    taken = set()
    for key, other in pairs:
        if other and key not in found and other not in taken:
            found[key] = other
            taken.add(other)
    return found


@dataclass(frozen=True)
class _Shared:
    """A column of both tables, with one code for each value."""

    is_identifier: bool
    unedited: Ints
    edited: Ints
    new: Ints

    @property
    def rarity(self) -> Floats:
        """For each old row, the log of the odds against another having its value."""
        odds: Floats = len(self.edited) / np.bincount(self.edited)[self.edited]
        return np.log(odds)


def matching_rows(
    old: Edited, new: Edited, columns: dict[str, str], wanted: Iterable[int]
) -> dict[int, int]:
    """The new file's row for each old one that is unchanged, and for the `wanted` changed ones."""
    if not (shared := _shared_columns(old, new, columns)):
        return {}
    found = np.full(len(old.every_row.lines), _NONE, np.intp)
    is_deleted = np.isin(np.arange(len(found)), list(old.deleted))
    news = [column.new for column in shared]
    # The copy may have been made from the file, or from the table as it was edited.
    _pair_equal_rows([column.unedited for column in shared], news, is_deleted, found)
    if old.texts:
        _pair_equal_rows([column.edited for column in shared], news, is_deleted, found)
    _pair_changed_rows(shared, sorted(row for row in set(wanted) if found[row] == _NONE), found)
    rows = np.flatnonzero(found != _NONE)
    return dict(zip(rows.tolist(), found[rows].tolist(), strict=True))


def _shared_columns(old: Edited, new: Edited, columns: dict[str, str]) -> list[_Shared]:
    """Without those that were renumbered or rewritten throughout, which tell no row."""
    shared = []
    for key, other in list(columns.items())[:_MOST_COLUMNS]:
        position = old.keys.index(key)
        progress.report("Matching the rows", position / len(old.keys))
        cells = new.file.columns[new.file_keys.index(other)]
        if _counts_up(old.unedited[position]) or _counts_up(cells):
            continue
        codes: dict[str | float, int] = defaultdict(count().__next__)
        unedited, in_new = _coded(old.unedited[position], codes), _coded(cells, codes)
        edited = _coded(old.columns[position], codes) if position in old.texts else unedited
        in_both = np.isin(in_new, unedited) | np.isin(in_new, edited)
        if 2 * in_both.sum() >= min(len(in_new), len(edited)):
            shared.append(_Shared(says(key, "identifier", "address"), unedited, edited, in_new))
    return shared


def _coded(cells: Cells, codes: dict[str | float, int]) -> Ints:
    texts, rows = cells.distinct()
    return np.array([codes[meaning(text)] for text in texts], np.intp)[rows]


def _counts_up(cells: Cells) -> bool:
    texts = cells.at(range(min(cells.count, _ROWS_TO_COUNT)))
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    return steps >= max(2, 0.7 * (len(numbers) - 1)) and 2 * len(numbers) >= len(texts)


def _unpaired(count: int, found: Ints) -> Ints:
    """Of the new rows."""
    return np.delete(np.arange(count), found[found != _NONE])


def _pair_equal_rows(old: list[Ints], new: list[Ints], is_deleted: Flags, found: Ints) -> None:
    """Rows that are alike pair off in their order."""
    olds, news = np.flatnonzero(found == _NONE), _unpaired(len(new[0]), found)
    hashes = np.zeros(len(olds) + len(news), np.uint64)
    for before, after in zip(old, new, strict=True):
        hashes = hashed(hashes + np.append(before[olds], after[news]).astype(np.uint64))
    old_kinds, new_kinds = np.split(first_equal(hashes), [len(olds)])
    old_counts, new_counts = (np.bincount(k, minlength=len(hashes)) for k in (old_kinds, new_kinds))
    # Where the copy has fewer of a kind, it lacks the ones that the user deleted.
    comes_last = is_deleted[olds] & (old_counts > new_counts)[old_kinds]
    order = np.lexsort((comes_last, old_kinds))
    olds, kinds = olds[order], old_kinds[order]
    places = np.arange(len(olds)) - np.searchsorted(kinds, kinds)
    has_one = places < new_counts[kinds]
    starts = np.cumsum(new_counts) - new_counts
    news = news[np.argsort(new_kinds, kind="stable")]
    found[olds[has_one]] = news[(starts[kinds] + places)[has_one]]


def _pair_changed_rows(shared: list[_Shared], rows: list[int], found: Ints) -> None:
    """By an identifier, or by most of what tells a row from others: its rarer values."""
    others = _unpaired(len(shared[0].new), found)
    if not len(others) or len(rows) * len(others) * len(shared) > _MOST_COMPARISONS:
        return
    candidates = np.array([column.new[others] for column in shared])
    rarities = np.array([column.rarity[rows] for column in shared])
    unedited, edited = (
        np.array([getattr(column, side)[rows] for column in shared])
        for side in ("unedited", "edited")
    )
    is_identifier = np.array([column.is_identifier for column in shared])
    pairs = []
    for at, row in enumerate(rows):
        agrees = (candidates == unedited[:, at, None]) | (candidates == edited[:, at, None])
        rarity = rarities[:, at]
        evidence = rarity @ agrees
        best = int(evidence.argmax())
        is_own = np.isclose(rarity, np.log(len(shared[0].edited)))
        is_named = (is_identifier & is_own & agrees[:, best]).any()
        is_most = evidence[best] >= rarity.sum() / 2 - 1e-9
        is_close = np.count_nonzero(~agrees[:, best]) <= max(1, _CHANGED_SHARE * len(shared))
        is_unlikely = len(others) * np.exp(-evidence[best]) <= _BY_CHANCE
        is_alone = (evidence == evidence[best]).sum() == 1
        if is_alone and (is_named or (is_most and is_close and is_unlikely)):
            pairs.append((evidence[best], row, int(others[best])))
    taken = set()
    for _, row, other in sorted(pairs, reverse=True):
        if other not in taken:
            found[row] = other
            taken.add(other)
