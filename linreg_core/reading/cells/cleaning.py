"""Cells that stand for "unknown" or for "none", once it is settled which do."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...spec import Cleaning
from ..table import Column


def cleaned(column: Column, cleaning: Cleaning | None, trusted_rows: Sequence[int] = ()) -> Column:
    if not cleaning or not column.is_numeric:
        return column
    values = column.values
    if cleaning.is_blank_zero:
        values = np.nan_to_num(values)
        values[column.unreadable] = np.nan
    is_code = np.isin(values, cleaning.gap_codes)
    is_code[list(trusted_rows)] = False
    if is_code.any():
        values = np.where(is_code, np.nan, values)
    return replace(column, values=values)
