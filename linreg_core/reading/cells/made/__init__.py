"""Columns made from others. Each kind is a file that finds its recipes in a table."""

from collections.abc import Iterator, Sequence

from ...table import Column
from ..recipe import Recipe
from . import sale_date, unit_column

_KINDS = (unit_column, sale_date)
_MOST_COLUMNS = 300


def recipes(columns: Sequence[Column]) -> Iterator[Recipe]:
    for kind in _KINDS:
        yield from kind.recipes(columns[:_MOST_COLUMNS])
