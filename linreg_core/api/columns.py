"""Columns in memory as cells, so that they are judged as a file's would be."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import limits
from ..messages import LinregError, quoted
from ..reading import Column, Table, table_of
from ..reading.cells.packed import Cells
from ..reading.cells.typed_numbers import TypedNumbers
from ..reading.layout.grid import Grid
from ..reading.table import Origin
from ..settings import Role, Settings

_PLAIN = (list, tuple, range, np.ndarray)


class Given(NamedTuple):
    values: NDArray[Any]
    is_category: bool = False

    @property
    def role(self) -> Role | None:
        """Where its type settles it."""
        return "category" if self.is_category else "date" if self.values.dtype.kind == "M" else None


def named_columns(data: Any) -> dict[str, Given] | None:
    """Of a frame or a dict. None for anything else."""
    if isinstance(data, Mapping):
        return {str(name): one_column(values) for name, values in data.items()}
    if isinstance(data, (*_PLAIN, Real, str)):
        return None
    # Imported late: plain data need not wait for Narwhals.
    from .frames import columns_of_frame

    return columns_of_frame(data)


def one_column(values: Any) -> Given:
    if not isinstance(values, _PLAIN):
        from .frames import column_of_series

        if given := column_of_series(values):
            return given
    array = unmasked(values)
    return Given(array[:, 0] if array.shape[1:] == (1,) else array)


def unmasked(values: Any) -> NDArray[Any]:
    if not isinstance(values, np.ndarray):
        # NumPy would make text of the numbers in a mixed list.
        return np.array(values, dtype=object)
    if hasattr(values, "mask"):
        return np.where(values.mask, None, np.asarray(values, dtype=object))  # type: ignore[call-overload, no-any-return]
    return np.asarray(values)


def judged_table(columns: Mapping[str, Given], settings: Settings) -> Table:
    cells = _cells_of(columns)
    named = Table.of_names(list(columns))
    roles = {name: given.role for name, given in columns.items() if given.role}
    roles |= {named.true_name(name) or name: role for name, role in settings.roles.items()}
    grid = Grid(list(columns), cells, np.arange(1, cells[0].count + 1), {}, [], None)
    return table_of(grid, Origin("frame"), settings.changed(roles=roles))


def unread_table(columns: Mapping[str, Given]) -> Table:
    """For new rows, which are read as the training columns were."""
    cells = _cells_of(columns)
    labels = [Column(name, "label", own) for name, own in zip(columns, cells, strict=True)]
    return Table(labels, np.arange(1, cells[0].count + 1))


def _cells_of(columns: Mapping[str, Given]) -> list[Cells]:
    shapes = {name: given.values.shape for name, given in columns.items()}
    first = next(iter(shapes.values()), (0,))
    for name, shape in shapes.items():
        if len(shape) != 1 or shape != first:
            message = f"Every column needs one value for each row, and {quoted(name)} differs."
            raise LinregError("ragged", message)
    if not first[0]:
        raise LinregError("no_rows", "The data has no rows.")
    limits.check_shape(first[0], len(columns))
    return [_cells(given.values) for given in columns.values()]


def _cells(values: NDArray[Any]) -> Cells:
    if values.dtype.kind == "M":
        return _dates(values)
    if values.dtype.kind in "iuf":
        return TypedNumbers(values.astype(float if values.dtype.kind == "f" else values.dtype))
    items = values.tolist()
    kinds = set(map(type, items)) - {type(None)}
    if bool not in kinds and all(issubclass(kind, Real | Decimal) for kind in kinds):
        return TypedNumbers(values.astype(float))
    if kinds == {str}:
        return Cells.of([item or "" for item in items])
    return Cells.of(list(map(_text, items)))


def _text(item: Any) -> str:
    if isinstance(item, date):
        return item.isoformat()[:10]
    return "" if item is None else str(item)


def _dates(moments: NDArray[Any]) -> Cells:
    days, codes = np.unique(moments.astype("datetime64[D]"), return_inverse=True)
    texts = np.where(np.isnat(days), "", np.datetime_as_string(days)).astype(object)
    return Cells.of(texts[codes].tolist())
