"""Columns that give the answer away without being exact arithmetic on it."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats, Ints, correlation, logs_of, median, spread
from ..reading import Column, names
from ..reading.cells.units import kind_of
from .reason import Reason
from .target import is_money

_SAMPLE_ROWS = 1000


def other_prices(target: Column, columns: Sequence[Column], rows: Ints) -> dict[str, Reason]:
    rows = rows[spread(len(rows), _SAMPLE_ROWS)]
    prices = logs_of(target.values[rows])
    found = {}
    for column in columns:
        name = column.name
        if names.says(name, "of a market"):
            continue
        if _is_price_rate(column):
            found[name] = Reason("price", "a rate made from the price")
        elif names.says(name, "discount") or (
            names.says(name, "difference") and names.says(name, "price")
        ):
            found[name] = Reason("price", "a discount or a change, made from the price")
        elif _is_another_price(column, logs_of(column.values[rows]), prices):
            is_charge = names.says(name, "charge")
            why = (
                "a charge that follows the price"
                if is_charge
                else "another price of the same house"
            )
            found[name] = Reason("price", why)
    return found


def _is_price_rate(column: Column) -> bool:
    name = column.name
    if names.says(name, "charge"):
        return False
    is_by_area = names.says(name, "area") or kind_of(column.unit.partition("/")[2]) == "area"
    is_amount = names.says(name, "worth") or names.has_currency(name) or "/" in column.unit
    is_rate = names.is_rate(name) or "/" in column.unit
    return is_rate and (names.says(name, "price", "price rate") or (is_amount and is_by_area))


def _is_another_price(column: Column, logs: Floats, prices: Floats) -> bool:
    gaps = (logs - prices)[~np.isnan(logs + prices)]
    if len(gaps) < 4:
        return False
    closeness, offset = correlation(logs, prices), abs(median(gaps))
    is_named = names.price_likeness(column.name) > 0 and not names.says(column.name, "charge")
    if names.says(column.name, "charge") and closeness > 0.97:
        return True
    if is_named or is_money(column):
        return (offset < np.log(2) and closeness > 0.5) or (is_named and closeness > 0.85)
    is_measure = names.says(column.name, "area", "extra") or bool(column.unit)
    return bool(not is_measure and offset < np.log(1.5) and closeness > 0.9)
