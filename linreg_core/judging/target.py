"""Which column is the price: by its name, its currency marks and the look of its values."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Floats, evenly_spaced, has_more_values_than, logs_of, median
from ..messages import LinregError, quoted
from ..reading import Column, Table, names
from ..reading.cells.units import kind_of
from ..settings import Settings
from .evidence import shares_explained
from .profile import Profile

_SAMPLE_ROWS = 300
_ROUNDING, _A_COPY = 0.005, 0.99999
_MOST_COMPARED, _MOST_EXPLAINED = 200, 40
# Added to a column's R² on the others.
_FOR_THE_LAST, _FOR_THE_FIRST, _FOR_VARIETY = 0.35, 0.25, 0.25


@dataclass(frozen=True, eq=False)
class Target:
    column: Column
    # Where the evidence is thin, the other likely columns, likeliest first.
    runners_up: Sequence[Column] = ()


def choose_target(table: Table, settings: Settings) -> Target:
    if settings.target is not None:
        return Target(_named_target(table[settings.target]))
    numbers = [c for c in reversed(table.file_columns) if c.role == "number" and _has_values(c)]
    numbers = [column for column in numbers if column.name != settings.weights]
    if not numbers:
        raise LinregError("bad_target", "No column holds numbers that could be the target.")
    # As in the course, a table of plain numbers with no header ends with its target.
    if not table.has_header and all(c.role == "number" and not c.unit for c in table.columns):
        return Target(_last_with_variety(numbers, keep_constant=True))
    priced = [column for column in numbers if names.price_likeness(column.name) or is_money(column)]
    best = max(priced, key=_rank_as_price, default=None)
    for column in table.columns:
        if column.role != "number" or not _has_values(column):
            _refuse_unread_price(column, _rank_as_price(best)[1] if best else 0)
    if best and names.price_likeness(best.name):
        if (whole := _whole_of(best, priced, numbers)) is not best:
            return Target(whole)
        rank = _rank_as_price(best)[:-1]
        return Target(best, [c for c in priced if c is not best and _rank_as_price(c)[:-1] == rank])
    if best and _rank_as_price(best)[1] > 0:
        # Amounts with no telling name: the price is the one that every row has.
        best = max(priced, key=lambda c: (round((_sample(c) > 0).mean(), 1), _rank_as_price(c)))
        return Target(best, [column for column in priced if column is not best])
    outcome = next((column for column in numbers if names.says(column.name, "outcome")), None)
    # Among homes, y may be a coordinate.
    if outcome and table.has_header and not names.are_about_homes(table.names):
        return Target(outcome)
    guess = _by_look(numbers[:_MOST_COMPARED]) or _best_explained(
        numbers[:_MOST_COMPARED], table.file_columns[-1]
    )
    others = [c for c in numbers[:_MOST_COMPARED] if c is not guess and _is_varied(c)]
    others.sort(key=lambda column: -_price_look(column))
    is_lone_pair = len(table.file_columns) == 2 and guess is table.file_columns[-1]
    return Target(guess, [] if is_lone_pair else others)


def is_money(column: Column) -> bool:
    return kind_of(column.unit) == "money" or names.has_currency(column.name)


def looks_like_prices(column: Column) -> bool:
    return _price_look(column) > 0


def _named_target(target: Column) -> Column:
    if target.role != "number":
        kind = f"a {target.role}" + (f" ({target.remark})" if target.remark else "")
        message = f"The target {quoted(target.name)} is read as {kind}. Choose a column of numbers."
        raise LinregError("bad_target", message)
    return target


def _sample(column: Column) -> Floats:
    return column.values[evenly_spaced(len(column.values), _SAMPLE_ROWS)]


def _typical(column: Column) -> float:
    values = _sample(column)
    return median(values[values > 0]) if (values > 0).any() else 0.0


def _rank_as_price(column: Column) -> tuple[bool, int, bool, float, int]:
    likeness = names.price_likeness(column.name)
    if not likeness and not names.says(column.name, "charge", "difference", "rate"):
        likeness = 6 if names.says(column.name, "final") else 4
    if "/" in column.unit and not names.is_rate(column.name):
        likeness -= 1
    is_filled = bool((_sample(column) > 0).mean() >= 0.2)
    # Between equal names, a whole house costs many times what a part of it does.
    size = round(float(np.log10(_typical(column) + 1)) / 1.5)
    return is_filled, likeness, has_more_values_than(_sample(column), 2), size, -len(column.name)


def _price_look(column: Column) -> float:
    """Above 0 for large, round and varied amounts; higher for larger ones."""
    values = _sample(column)
    values = values[values > 0]
    if len(values) < 3 or (typical := median(values)) < 10_000:
        return 0.0
    if not _is_varied(column) or names.says(column.name, "area", "extra", "charge", "date"):
        return 0.0
    is_round = ((values % 50 == 0) | (values % 100 == 99)).mean() >= 0.6
    is_varied = np.ptp(values) > 0.3 * typical and has_more_values_than(values, 2)
    return typical if is_round and is_varied else 0.0


def _by_look(numbers: list[Column]) -> Column | None:
    best = max(numbers, key=_price_look)
    return best if _price_look(best) else _product_of_two(numbers)


def _product_of_two(numbers: list[Column]) -> Column | None:
    """A price is its rate times the area."""
    varied = [c for c in numbers if has_more_values_than(_sample(c), 20)][:12]
    logs = {column: logs_of(_sample(column)) for column in varied}
    for column in varied:
        for a, b in combinations([other for other in varied if other is not column], 2):
            if (np.abs(logs[column] - logs[a] - logs[b]) < 0.01).mean() > 0.9:
                return column
    return None


def _whole_of(price: Column, priced: list[Column], numbers: list[Column]) -> Column:
    """A column called the price may be the rate, beside another that is that times the area."""
    areas = [column for column in numbers if names.says(column.name, "area")]
    for whole in (c for c in priced if c is not price and names.price_likeness(c.name) >= 5):
        for area in areas:
            gaps = logs_of(_sample(whole)) - logs_of(_sample(price)) - logs_of(_sample(area))
            gaps = gaps[~np.isnan(gaps)]
            is_tight = len(gaps) >= 5 and median(np.abs(gaps - median(gaps))) < _ROUNDING
            if is_tight and has_more_values_than(_sample(area), 4):
                return whole
    return price


def _best_explained(numbers: list[Column], last: Column) -> Column:
    """The column that the others explain. Tables tend to end with it, or else to start with it."""
    varied = [column for column in numbers if _is_varied(column)][:_MOST_EXPLAINED]
    rows = evenly_spaced(len(numbers[0].values), _SAMPLE_ROWS)
    profiles = [Profile(column, rows, np.zeros(len(rows))) for column in varied]
    if len(varied) < 2 or len(rows) < len(varied) + 5:
        return _last_with_variety(numbers)
    with np.errstate(all="ignore"):
        correlations = np.atleast_2d(np.nan_to_num(np.corrcoef([each.line for each in profiles])))
    # A column and its log explain each other, which says nothing. The later one is the copy.
    is_copy = np.triu(np.abs(correlations) > _A_COPY, 1).sum(axis=1) > 0
    if len(varied) - is_copy.sum() > 3:
        varied = [column for column, goes in zip(varied, is_copy, strict=True) if not goes]
        profiles = [each for each in profiles if each.column in varied]
    explained = shares_explained([each.line for each in profiles])

    def score(position: int) -> float:
        profile = profiles[position]
        is_coordinate = profile.says("latitude", "longitude")
        if (profile.is_years and profile.is_whole) or is_coordinate:
            return -1.0
        # `numbers` runs from the last column to the first.
        bonus = {len(varied) - 1: _FOR_THE_FIRST, 0: _FOR_THE_LAST}.get(position, 0.0)
        if position == 0 and last.role == "category":
            bonus /= 2
        # An outcome is measured, while inputs are often set, and so repeat.
        return float(explained[position]) + bonus + _FOR_VARIETY * profile.distinct / len(rows)

    return varied[max(range(len(varied)), key=score)]


def _last_with_variety(numbers: list[Column], keep_constant: bool = False) -> Column:
    # With no names to go by, a last column that never varies is a mistake to report, not to skip.
    if keep_constant and not has_more_values_than(numbers[0].values, 1):
        return numbers[0]
    return next(filter(_is_varied, numbers), numbers[0])


def _is_varied(column: Column) -> bool:
    is_mostly_empty = column.has_gaps and np.isnan(column.values).mean() > 0.5
    return not is_mostly_empty and has_more_values_than(column.values, 2)


def _has_values(column: Column) -> bool:
    return not (column.has_gaps and np.isnan(column.values).all())


def _refuse_unread_price(column: Column, best_read: int) -> None:
    """Passing over it would quietly fit bedrooms on area."""
    likeness = names.price_likeness(column.name)
    if likeness < 5 or best_read >= 5 or names.says(column.name, "class", "date"):
        return
    cells = column.cells.sample() if column.cells else []
    has_digits = bool(cells) and any(map(str.isdigit, cells[0]))
    if has_digits or (likeness >= 8 and not best_read):
        fault = f"cells such as {quoted(cells[0])} are not numbers" if cells else "it is empty"
        raise LinregError(
            "bad_target",
            f"{quoted(column.name)} looks like the target, but {fault}. "
            "Correct it, or choose another target.",
        )
