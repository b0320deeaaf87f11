"""Columns in memory as cells, so that they are judged as a file's would be."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import limits
from ..messages import LinregError, quoted
from ..reading import Table, table_of
from ..reading.cells.levels import DeclaredLevels
from ..reading.cells.packed import Cells
from ..reading.cells.typed_numbers import TypedNumbers
from ..reading.layout.grid import Grid
from ..reading.table import Origin
from ..settings import Role, Settings

_PLAIN = (list, tuple, range, np.ndarray)
_FLOAT_BITS = 1023
_MIDNIGHT = "T00:00:00"
NAMES_REPEAT = "Give each column a name of its own."


class Given(NamedTuple):
    values: NDArray[Any]
    is_category: bool = False
    # That of a pandas series.
    index: Any = None

    @property
    def role(self) -> Role | None:
        """Where its type settles it."""
        return "category" if self.is_category else "date" if self.values.dtype.kind == "M" else None


def named_columns(data: Any) -> dict[str, Given] | None:
    """Of a frame, a dict of columns or a list of dicts. None for anything else."""
    if isinstance(data, list | tuple) and data and all(isinstance(row, Mapping) for row in data):
        names = dict.fromkeys(name for row in data for name in row)
        data = {name: [row.get(name) for row in data] for name in names}
    if isinstance(data, Mapping):
        return by_name((name, one_column(values)) for name, values in data.items())
    if isinstance(data, (*_PLAIN, Real, str)):
        return None
    # Imported late: plain data need not wait for Narwhals.
    from .frames import columns_of_frame

    return columns_of_frame(data)


def by_name(columns: Iterable[tuple[Any, Given]]) -> dict[str, Given]:
    found: dict[str, Given] = {}
    for name, given in columns:
        if found.setdefault(str(name), given) is not given:
            raise LinregError("bad_data", NAMES_REPEAT)
    return found


def index_of(data: Any) -> Any:
    """That of a pandas frame or series. None for anything else."""
    index = getattr(data, "index", None)
    return index if hasattr(index, "equals") else None


def shared_index(indexes: Mapping[str, Any]) -> Any:
    """Values are paired by position, which is wrong for series whose indexes differ."""
    named = [(name, index) for name, index in indexes.items() if index is not None]
    if not named:
        return None
    first, shared = named[0]
    for name, index in named[1:]:
        if not shared.equals(index):
            message = (
                f"{quoted(first)} and {quoted(name)} have different indexes, so their rows may not "
                "belong together. To pair them by index, put them in one DataFrame. To pair them "
                "by position, give arrays."
            )
            raise LinregError("bad_data", message)
    return shared


def _index_of_columns(columns: Mapping[str, Given]) -> Any:
    return shared_index({name: given.index for name, given in columns.items()})


def new_rows(rows: Any) -> Any:
    """Rows to predict as a Table, a dict of plain values, or an array in feature order."""
    if hasattr(rows, "keys") and getattr(rows, "ndim", None) == 1:
        # A pandas Series is a row if it is labelled by the columns, and otherwise a column.
        rows = dict(rows) if all(isinstance(key, str) for key in rows.index) else rows.to_numpy()
    if isinstance(rows, Mapping):
        # It may hold single values, and so stand for one row.
        given = {str(name): one_column(own) for name, own in rows.items()}
        _index_of_columns(given)
        return {name: plain(own.values) for name, own in given.items()}
    if columns := named_columns(rows):
        return unread_table(columns)
    return plain(unmasked(rows))


def plain(values: NDArray[Any]) -> NDArray[Any]:
    """With None for every kind of gap, dates as text, and durations in days."""
    if values.dtype.kind == "M":
        return np.array(list(_dates(values.ravel())), object).reshape(values.shape)
    if values.dtype.kind != "O":
        return values
    return np.fromiter(map(_plain_item, values.flat), object, values.size).reshape(values.shape)


def _plain_item(item: Any) -> Any:
    # By name, since pandas may not be installed.
    if type(item).__name__ in ("NAType", "NaTType") or (isinstance(item, float) and item != item):
        return None
    if isinstance(item, np.datetime64):
        return next(iter(_dates(np.array([item])))) or None
    if isinstance(item, timedelta | np.timedelta64):
        return _plain_item(float(item / np.timedelta64(1, "D")))
    if isinstance(item, int) and item.bit_length() > _FLOAT_BITS:
        return math.inf if item > 0 else -math.inf
    if isinstance(item, datetime):
        return item.replace(tzinfo=None).isoformat(timespec="seconds").removesuffix(_MIDNIGHT)
    return item.isoformat() if isinstance(item, date) else item


def with_durations_in_days(values: NDArray[Any]) -> NDArray[Any]:
    return values / np.timedelta64(1, "D") if values.dtype.kind == "m" else values


def one_column(values: Any) -> Given:
    if isinstance(values, Given):
        return values
    if not isinstance(values, (*_PLAIN, Real, str, date, type(None))):
        from .frames import column_of_series

        if given := column_of_series(values):
            return given
    array = unmasked(values)
    return Given(array[:, 0] if array.shape[1:] == (1,) else array)


def unmasked(values: Any) -> NDArray[Any]:
    if not isinstance(values, np.ndarray):
        try:
            # NumPy would make text of the numbers in a mixed list.
            return np.array(values, dtype=object)
        except ValueError:
            raise LinregError("ragged", "Every row needs the same number of values.") from None
    if hasattr(values, "mask"):
        return np.where(values.mask, None, np.asarray(values, dtype=object))  # type: ignore[call-overload, no-any-return]
    return with_durations_in_days(np.asarray(values))


def table_of_columns(columns: Mapping[str, Given], settings: Settings) -> Table:
    cells, index = _cells_of(columns), _index_of_columns(columns)
    named = Table.of_names(list(columns))
    roles = {name: given.role for name, given in columns.items() if given.role}
    roles |= {named.true_name(name) or name: role for name, role in settings.roles.items()}
    grid = Grid(list(columns), cells, np.arange(1, cells[0].count + 1), {}, [], None)
    table = table_of(grid, Origin("frame"), settings.changed(roles=roles))
    # Edits can add and delete rows, which the index then does not follow.
    return table if settings.edits else replace(table, index=index)


def unread_table(columns: Mapping[str, Given]) -> Table:
    """For new rows, which are read as the training columns were."""
    cells = _cells_of(columns)
    return Table.of_cells(dict(zip(columns, cells, strict=True)), np.arange(1, cells[0].count + 1))


def _cells_of(columns: Mapping[str, Given]) -> list[Cells]:
    shapes = {name: given.values.shape for name, given in columns.items()}
    first = next(iter(shapes.values()), (0,))
    for name, shape in shapes.items():
        if len(shape) != 1:
            message = f"{quoted(name)} must be a list, an array or a series, with one value a row."
            raise LinregError("ragged", message)
        if shape != first:
            message = (
                f"Every column needs one value for each row. {quoted(name)} has {shape[0]:,}, "
                f"and {quoted(next(iter(shapes)))} has {first[0]:,}."
            )
            raise LinregError("ragged", message)
    if not first[0]:
        raise LinregError("no_rows", "The data has no rows.")
    limits.check_shape(first[0], len(columns))
    return [_cells(given) for given in columns.values()]


def _cells(given: Given) -> Cells:
    values = given.values
    if values.dtype.kind == "M":
        return _dates(values)
    if values.dtype.kind in "iuf":
        return TypedNumbers(values.astype(float if values.dtype.kind == "f" else values.dtype))
    items = values.tolist()
    kinds = set(map(type, items)) - {type(None)}
    if not kinds <= {str, float} or len(kinds) > 1:
        values = plain(values)
        items = values.tolist()
        kinds = set(map(type, items)) - {type(None)}
    if bool not in kinds and all(issubclass(kind, Real | Decimal) for kind in kinds):
        return TypedNumbers(values.astype(float))
    if kinds == {str}:
        return (DeclaredLevels if given.is_category else Cells).of([item or "" for item in items])
    return Cells.of(["" if item is None else str(item) for item in items])


def _dates(moments: NDArray[Any]) -> Cells:
    """To the second, as a file's are read."""
    times, codes = np.unique(moments.astype("datetime64[s]"), return_inverse=True)
    written = [text.removesuffix(_MIDNIGHT) for text in np.datetime_as_string(times).tolist()]
    texts = np.where(np.isnat(times), "", np.array(written, dtype=object))
    return Cells.of(texts[codes].tolist())
