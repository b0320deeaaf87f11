"""From whatever a caller holds to a table, and on to a model."""

from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from .. import reading
from ..fitting import model as fitting
from ..fitting import suggesting
from ..fitting.first_model import decide
from ..messages import LinregError, Notice, quoted
from ..reading import Table
from ..settings import Settings
from .columns import Given, judged_table, named_columns, one_column, plain, unmasked
from .keywords import settings_from
from .model import Model, listings_of, quiet_numpy

_ACCEPTED = "Give a frame, a dict of columns, a Path or a Table; or else X and y."


@quiet_numpy
def read_table(source: Any, settings: Settings | None = None, **changes: Any) -> Table:
    """Reads a `Path`, a file's bytes, the text of a table, a frame or a dict of columns."""
    settings = settings_from(settings, changes)
    if _is_a_path(source):
        message = f"A str is taken as the table itself. For a file, pass Path({quoted(source)})."
        raise LinregError("no_table", message)
    if isinstance(source, bytes | str | PathLike):
        return reading.read_table(source, settings)
    if (columns := named_columns(source)) is None:
        raise LinregError("bad_data", f"This {type(source).__name__} is no table. {_ACCEPTED}")
    return judged_table(columns, settings)


@quiet_numpy
def fit(table: Any, y: Any = None, settings: Settings | None = None, **changes: Any) -> Model:
    """Fits a frame, a dict of columns, a path or a Table; or X and y.

    Keywords change single settings: `fit(frame, target="price", method="gradient")`.
    """
    return Model.of(fitting.fit(*_prepared(table, y, settings, changes))).warned()


@quiet_numpy
def suggest(
    table: Any,
    y: Any = None,
    settings: Settings | None = None,
    *,
    to_predict: Any = None,
    **changes: Any,
) -> Model:
    """As `fit`, with the changes that win on rows which played no part in choosing them.

    Nothing is added that would leave the rows of `to_predict` without a value.
    """
    table, settings = fitting.as_named(*_prepared(table, y, settings, changes))
    listings = None
    if to_predict is not None:
        design = fitting.learn_design(decide(table, settings), settings)
        listings = listings_of(design, to_predict, settings)
    found = suggesting.suggest(table, settings, listings)
    notice = Notice("suggestion", f"{found.sentence} {found.details}".strip())
    return Model.of(fitting.fit(table, found.settings), notice).warned()


def _is_a_path(source: Any) -> bool:
    return isinstance(source, str) and len(source.strip().splitlines()) == 1 and len(source) < 260


def _prepared(
    data: Any, y: Any, settings: Settings | None, changes: dict[str, Any]
) -> tuple[Table, Settings]:
    if isinstance(y, Settings):
        y, settings = None, y
    elif isinstance(y, str | Integral):
        y, changes = None, {"target": y, **changes}
    settings = settings_from(settings, changes)
    if y is not None:
        return _from_x_and_y(data, y, settings)
    if isinstance(data, Table):
        return data, settings
    table = read_table(Path(data) if _is_a_path(data) else data, settings)
    return table, settings.changed(**table.read_with.of_stage("table"))


def _from_x_and_y(x: Any, y: Any, settings: Settings) -> tuple[Table, Settings]:
    if isinstance(x, bytes | str | PathLike | Table):
        raise LinregError("bad_data", "A file or a Table holds its own y. Name it with target.")
    _refuse_other_order(x, y)
    target = one_column(y)
    if target.values.dtype.kind == "b":
        target = Given(target.values.astype(float))
    if isinstance(title := getattr(x, "name", None), str) and title and not hasattr(x, "columns"):
        x = {title: x}
    if (columns := named_columns(x)) is None:
        return _from_arrays(x, target, settings)
    own = getattr(y, "name", None)
    if own in columns:
        raise LinregError("bad_data", f"X holds the target, {quoted(own)}. Take it out of X.")
    name = settings.target or (own if own and isinstance(own, str) else "y")
    name += "_" * (name in columns)
    table = judged_table({**columns, name: target}, settings)
    return table, settings.changed(target=name, **table.read_with.of_stage("table"))


def _from_arrays(x: Any, target: Given, settings: Settings) -> tuple[Table, Settings]:
    """Columns without names say nothing of themselves, so all are used as they stand."""
    try:
        matrix, y = _real(plain(unmasked(x))), _real(plain(target.values))
    except (TypeError, ValueError):
        message = (
            "Arrays X and y must hold numbers alone, in rows of one length. "
            "For text, give a frame or a dict."
        )
        raise LinregError("bad_data", message) from None
    matrix = matrix[:, None] if matrix.ndim == 1 else matrix
    if matrix.ndim != 2 or y.shape != matrix.shape[:1] or not matrix.size:
        message = (
            "X needs a row for each value of y, and a column for each feature. "
            f"Their shapes are {matrix.shape} and {y.shape}."
        )
        raise LinregError("ragged", message)
    if np.isinf(matrix).any() or np.isinf(y).any():
        message = "X or y holds an infinite value. Correct it, or make it NaN to leave its row out."
        raise LinregError("bad_data", message)
    features = {f"x{number}": column for number, column in enumerate(matrix.T, start=1)}
    name = settings.target or "y"
    chosen = settings.features or tuple(features)
    table = Table.from_numbers({**features, name: y})
    return table, settings.changed(target=name, features=chosen, as_written=True)


def _real(values: Any) -> Any:
    # A copy, so that later changes to the caller's array do not reach the model.
    return values.astype(float, order="F", casting="safe" if values.dtype.kind == "c" else "unsafe")


def _refuse_other_order(x: Any, y: Any) -> None:
    indexes = [getattr(each, "index", None) for each in (x, y)]
    first, second = (each if hasattr(each, "equals") else None for each in indexes)
    if first is not None and second is not None and not first.equals(second):
        message = "X and y have different indexes, so their rows may not belong together."
        raise LinregError("bad_data", message)
