"""Which column is the target: a price by its name or its currency, or else a guess."""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, has_more_values_than, median
from ..messages import LinregError, quoted
from ..reading import Column, Table, names
from ..settings import Settings
from .counters import is_counter
from .sample import MOST_COLUMNS, are_years, is_money

_MOST_OTHERS = 4
# On the scale of `names.price_likeness`: an amount that only has a currency, and a "value".
_AN_AMOUNT, _A_VALUE, _A_PRICE = 4, 5, 8


class Target(NamedTuple):
    name: str
    # Where it is a guess, the other likely columns.
    others: tuple[str, ...] = ()


class Likeness(NamedTuple):
    """To a price. The first field that differs decides."""

    is_filled: bool
    by_name: int
    is_varied: bool
    is_total: bool


def choose_target(table: Table, settings: Settings, rows: Ints) -> Target:
    """`rows` are a sample."""
    if settings.target is not None:
        return Target(_named_target(table[settings.target]))
    numbers = [c for c in reversed(table.file_columns) if c.role == "number" and _has_values(c)]
    numbers = [column for column in numbers if column.name != settings.weights]
    if not numbers:
        raise LinregError("bad_target", "No column holds numbers that could be the target.")
    # As in the course, a table of plain numbers with no header ends with its target.
    if not table.has_header and all(c.role == "number" and not c.unit for c in table.columns):
        return Target(numbers[0].name)
    priced = {
        column: _likeness(column, column.values[rows])
        for column in numbers
        if names.price_likeness(column.name) or is_money(column)
        if not names.says(column.name, "date") or is_money(column)
    }
    best = max(priced.values(), default=None)
    for column in table.columns:
        if column.role != "number" or not _has_values(column):
            _refuse_unread_price(column, best.by_name if best else 0)
    if best and best.by_name:
        sizes = {c.name: _magnitude(c.values[rows]) for c in priced if priced[c] == best}
        first, *others = sorted(sizes, key=lambda name: (-sizes[name], len(name)))
        alike = [name for name in others if sizes[name] >= sizes[first] - 1]
        return Target(first, tuple(alike[:_MOST_OTHERS]))
    outcome = next((column for column in numbers if names.says(column.name, "outcome")), None)
    # Among homes, y may be a coordinate.
    if outcome and table.has_header and not names.are_about_homes(table.names):
        return Target(outcome.name)
    return _guess(numbers[:MOST_COLUMNS], table.file_columns[-1], rows)


def _guess(numbers: list[Column], last: Column, rows: Ints) -> Target:
    """Large round amounts. Else a table ends with its outcome, or failing that starts with it."""
    likely = [column for column in numbers if _may_be_an_outcome(column, rows)] or numbers[:1]
    ends = (likely[0], likely[-1]) if likely[0] is last else (likely[-1], likely[0])
    ranked = list(dict.fromkeys([*ends, *likely]))
    guess = max(ranked, key=lambda column: typical_amount(column, rows))
    others = [column.name for column in ranked if column is not guess]
    return Target(guess.name, tuple(others[:_MOST_OTHERS]))


def _may_be_an_outcome(column: Column, rows: Ints) -> bool:
    values = column.values[rows]
    known = values[~np.isnan(values)]
    if 2 * len(known) < len(values) or not has_more_values_than(known, 2):
        return False
    is_year = are_years(known) and not (known % 1).any()
    is_coordinate = names.says(column.name, "latitude", "longitude")
    return not (is_year or is_coordinate or is_counter(column, np.arange(len(column.values))))


def typical_amount(column: Column, rows: Ints) -> float:
    """0 unless it holds large, round and varied amounts, as prices are."""
    values = column.values[rows]
    values = values[values > 0]
    if len(values) < 3 or (typical := median(values)) < 10_000:
        return 0.0
    is_round = ((values % 50 == 0) | (values % 100 == 99)).mean() >= 0.6
    is_other = names.says(column.name, "area", "extra", "date")
    return typical if is_round and np.ptp(values) > 0.3 * typical and not is_other else 0.0


def _likeness(column: Column, values: Floats) -> Likeness:
    by_name = names.price_likeness(column.name)
    if not by_name and not names.says(column.name, "charge", "difference", "rate"):
        by_name = _AN_AMOUNT + 2 * names.says(column.name, "final")
    if "/" in column.unit and not names.is_rate(column.name):
        by_name = max(by_name - 1, 0)
    return Likeness(
        is_filled=bool((values > 0).mean() >= 1 / 5),
        by_name=by_name,
        is_varied=has_more_values_than(values, 2),
        is_total=names.says(column.name, "whole"),
    )


def _magnitude(values: Floats) -> int:
    """Between equal names, a whole house costs many times what a part of it does."""
    amounts = values[values > 0]
    return round(float(np.log10(median(amounts) + 1)) / 1.5) if len(amounts) else 0


def _named_target(target: Column) -> str:
    if target.role != "number":
        kind = f"a {target.role}" + (f" ({target.remark})" if target.remark else "")
        message = f"The target {quoted(target.name)} is read as {kind}. Choose a column of numbers."
        raise LinregError("bad_target", message)
    return target.name


def _has_values(column: Column) -> bool:
    return not (column.has_gaps and np.isnan(column.values).all())


def _refuse_unread_price(column: Column, best_read: int) -> None:
    """Passing over it would quietly fit bedrooms on area."""
    likeness = names.price_likeness(column.name)
    if likeness < _A_VALUE or best_read >= _A_VALUE or names.says(column.name, "class", "date"):
        return
    cells = column.cells.sample() if column.cells else []
    with_digits = [cell for cell in cells if any(map(str.isdigit, cell))]
    if 2 * len(with_digits) > len(cells) or (likeness >= _A_PRICE and not best_read):
        example = next(iter(with_digits or cells), None)
        fault = f"cells such as {quoted(example)} are not numbers" if example else "it is empty"
        raise LinregError(
            "bad_target",
            f"{quoted(column.name)} looks like the target, but {fault}. "
            "Correct it, or choose another target.",
        )
