"""From whatever a caller holds to a table, and on to a model."""

from collections.abc import Container
from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from .. import reading
from ..messages import Change, LinregError, Notice, quoted
from ..pipeline import Pipeline
from ..reading import Table
from ..settings import DEFAULTS, Settings
from .columns import (
    Given,
    index_of,
    named_columns,
    one_column,
    plain,
    shared_index,
    table_of_columns,
    unmasked,
)
from .keywords import settings_from
from .model import Model, fitted_by, listings_of
from .warning import quiet_numpy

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
    return table_of_columns(columns, settings)


@quiet_numpy
def fit(table: Any, y: Any = None, settings: Settings | None = None, **changes: Any) -> Model:
    """Fits a frame, a dict of columns, a path or a Table; or X and y, as they stand.

    Keywords change single settings: `fit(frame, target="price", method="gradient")`.
    """
    return fitted_by(Pipeline(*_prepared(table, y, settings, changes)))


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
    pipeline = Pipeline(*_prepared(table, y, settings, changes))
    listings = None
    if to_predict is not None:
        listings = listings_of(pipeline.design, to_predict, pipeline.settings)
    found = pipeline.suggestion(listings)
    notice = Notice("suggestion", f"{found.sentence} {found.details}".strip())
    return fitted_by(pipeline.branch(found.settings), notice)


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
        if not changes.get("textbook", True):
            message = "X and y are fitted as they stand. To have them judged, give one frame."
            raise LinregError("bad_setting", message)
        return _from_x_and_y(data, y, settings.changed(textbook=True))
    if isinstance(data, Table):
        return data, settings.changed(**_given_to_read_table(data, settings, changes))
    table = read_table(Path(data) if _is_a_path(data) else data, settings)
    return table, settings.changed(**table.read_with.where(stage="table"))


def _given_to_read_table(table: Table, settings: Settings, changes: Container[str]) -> Change:
    """What was said of the table then, and not of the fit now."""
    earlier = {**table.read_with.where(stage="table"), "columns": table.read_with.columns}
    return {
        name: value
        for name, value in earlier.items()
        if name not in changes and getattr(settings, name) == getattr(DEFAULTS, name)
    }


def _from_x_and_y(x: Any, y: Any, settings: Settings) -> tuple[Table, Settings]:
    if isinstance(x, bytes | str | PathLike | Table):
        raise LinregError("bad_data", "A file or a Table holds its own y. Name it with target.")
    index = shared_index({"X": index_of(x), "y": index_of(y)})
    target = one_column(y)
    if target.values.dtype.kind == "b":
        target = target._replace(values=target.values.astype(float))
    if isinstance(title := getattr(x, "name", None), str) and title and not hasattr(x, "columns"):
        x = {title: x}
    if (columns := named_columns(x)) is None:
        table, settings = _from_arrays(x, target, settings)
        return replace(table, index=index), settings
    own = getattr(y, "name", None)
    if own in columns:
        raise LinregError("bad_data", f"X holds the target, {quoted(own)}. Take it out of X.")
    name = settings.target or (own if own and isinstance(own, str) else "y")
    name += "_" * (name in columns)
    table = table_of_columns({**columns, name: target}, settings)
    # Every column of X is a feature, however seldom its text repeats, and every row is a row.
    labels = {c.name: "category" for c in table.columns if c.role == "label"}
    if labels.keys() - settings.roles.keys():
        roles = {**labels, **table.read_with.roles}
        table = reading.read_again(table, table.read_with.changed(roles=roles))
    read_with = table.read_with.where(stage="table")
    return replace(table, faults={}), settings.changed(target=name, **read_with)


def _from_arrays(x: Any, target: Given, settings: Settings) -> tuple[Table, Settings]:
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
    return table, settings.changed(target=name, features=chosen)


def _real(values: Any) -> Any:
    # A copy, so that later changes to the caller's array do not reach the model.
    return values.astype(float, order="F", casting="safe" if values.dtype.kind == "c" else "unsafe")
