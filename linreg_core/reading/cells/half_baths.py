"""Agents write two baths and a half bath as 2.1. That reading is offered, and never assumed."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...messages import Fix, Notice, quoted
from ...settings import Settings
from .. import names
from ..table import Column

_MOST_HALVES = 3
_MOST_BATHS = 20
_EXAMINED = 2000


def with_half_baths(column: Column, settings: Settings) -> Column:
    name, others = quoted(column.name), [n for n in settings.half_baths if n != column.name]
    if column.name in settings.half_baths:
        message = f"In {name}, the digit after the point counts half baths: 2.1 is two and a half."
        fix = Fix("Read them as written", {"half_baths": others})
        column = replace(column, values=halves_counted(column.values), counts_halves=True)
    elif names.says(column.name, "rooms") and _looks_so(column.values[:_EXAMINED]):
        message = f"Does {name} count half baths after the point, so that 2.1 is two and a half?"
        fix = Fix("Read 2.1 as two and a half", {"half_baths": [*others, column.name]})
    else:
        return column
    return replace(column, notices=(*column.notices, Notice("half_baths", message, "info", (fix,))))


def halves_counted(values: Floats) -> Floats:
    """2.1 becomes 2.5, and 2.2 becomes 3. 2.5 stays, so doing this twice does no harm."""
    tenths = _tenths(values)
    return np.where(np.isin(tenths, range(1, _MOST_HALVES + 1)), values // 1 + tenths / 2, values)


def _tenths(values: Floats) -> Floats:
    return np.round(values % 1 * 10, 6)


def _looks_so(values: Floats) -> bool:
    tenths = _tenths(values[~np.isnan(values)])
    is_only_halves = np.isin(tenths, range(_MOST_HALVES + 1)).all()
    is_mostly_one = (tenths == 1).sum() > (tenths > 1).sum()
    return bool(is_only_halves and is_mostly_one and np.nanmax(values) <= _MOST_BATHS)
