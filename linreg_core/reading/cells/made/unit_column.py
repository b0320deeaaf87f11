"""A number whose unit is in the next column: 2.49 and "million", or 5 and "marla"."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....messages import quoted
from ... import names
from ...table import MISSING_LEVEL, Column
from ..number_cell import read_number
from ..recipe import Recipe
from ..units import area_unit_in, is_missing, kind_of

_MOST_UNITS = 12


def recipes(columns: Sequence[Column]) -> Iterator[Recipe]:
    for position, units in enumerate(columns):
        levels = [level for level in units.levels[: _MOST_UNITS + 2] if level != MISSING_LEVEL]
        kinds = set(map(_kind, levels)) if 2 <= len(levels) <= _MOST_UNITS else set()
        if kinds not in ({"money"}, {"area"}, {"length"}):
            continue
        beside = [
            c for c in columns[max(position - 1, 0) : position + 2] if _may_take(c, levels[0])
        ]
        # Single letters are as likely to be sizes or grades.
        is_plain = max(map(len, levels)) > 1 or not "".join(levels).isalpha()
        ranks = {c.name: (_shares_a_word(c, units), is_plain * _suits(c, kinds)) for c in beside}
        name = max(ranks, key=lambda name: ranks[name], default="")
        if name and any(ranks[name]):
            yield _recipe(name, units.name, commonest=levels[0])


def _recipe(name: str, units: str, commonest: str) -> Recipe:
    power = _power(commonest)
    message = f"Each {quoted(name)} has the unit that {quoted(units)} gives it."
    if power:
        message += f" All are counted in the commonest, {quoted(commonest)}."
    write = partial(with_unit, commonest)
    return Recipe(name, "number", (name, units), write, message, (units,), power)


def with_unit(commonest: str, number: str, unit: str) -> str:
    cell = read_number(number)
    if not cell or cell.power:
        return number
    # Straight after the digits, since a currency may follow them.
    return number.replace(
        cell.digits, f"{cell.digits} {commonest if is_missing(unit) else unit} ", 1
    )


def _kind(level: str) -> str | None:
    one = None if level[:1].isdigit() else read_number(f"1 {level}")
    if not one or not one.known_unit:
        return None
    if one.power > 0:
        return "money"
    # Currencies have no fixed rate, so the judge asks which rows to fit.
    return None if kind_of(one.unit) == "money" else kind_of(one.unit)


def _may_take(column: Column, unit: str) -> bool:
    """A number with a unit of its own can still take a multiple, as in $2.49 million."""
    is_named = names.has_currency(column.name) or area_unit_in(names.words(column.name))
    has_unit = bool(column.unit or is_named)
    return column.role == "number" and (not has_unit or _power(unit) > 0)


def _power(unit: str) -> int:
    one = read_number(f"1 {unit}")
    return one.power if one else 0


def _shares_a_word(number: Column, units: Column) -> bool:
    return not set(names.words(number.name).split()).isdisjoint(names.words(units.name).split())


def _suits(number: Column, kinds: set[str | None]) -> int:
    """2 if its name says that it measures this, 0 if something else, and otherwise 1."""
    if names.is_money(number.name):
        return 2 * (kinds == {"money"})
    if names.says(number.name, "area"):
        return 2 * (kinds == {"area"})
    return int(not names.says(number.name, "rooms", "count", "period", "identifier", "built"))
