"""Cells that stand for "unknown" or for "none", once it is settled which do."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...spec import Cleaning
from ..table import Column


def cleaned(column: Column, cleaning: Cleaning | None, trusted_rows: Sequence[int] = ()) -> Column:
    if not cleaning or not column.is_numeric:
        return column
    values, unreadable = column.values, column.unreadable
    if cleaning.is_blank_zero:
        values = np.nan_to_num(values)
        values[unreadable] = np.nan
    is_code = np.isin(values, cleaning.gap_codes)
    is_code[list(trusted_rows)] = False
    if is_code.any():
        values = np.where(is_code, np.nan, values)
    if words := set(cleaning.unknown_words):
        is_slip = [text.casefold() not in words for text in column.texts(unreadable)]
        unreadable = unreadable[np.array(is_slip, dtype=bool)]
    return replace(column, values=values, unreadable=unreadable)
