"""The columns of a pandas, Polars or Arrow frame. The page does not have this module."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.exceptions import DuplicateError
from numpy.typing import NDArray

from ..messages import LinregError
from .columns import NAMES_REPEAT, Given, by_name, index_of, with_durations_in_days


def columns_of_frame(data: Any) -> dict[str, Given] | None:
    """None for anything that is no frame."""
    try:
        frame = nw.from_native(data, pass_through=True)
    except DuplicateError:
        raise LinregError("bad_data", NAMES_REPEAT) from None
    frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
    if not isinstance(frame, nw.DataFrame):
        return None
    return by_name((name, _given(frame.get_column(name))) for name in frame.columns)


def column_of_series(data: Any) -> Given | None:
    series = nw.from_native(data, pass_through=True, series_only=True)
    return _given(series) if isinstance(series, nw.Series) else None


def _given(series: nw.Series[Any]) -> Given:
    is_category = series.dtype in (nw.Categorical, nw.Enum)
    return Given(_values(series), is_category, index_of(series.to_native()))


def _values(series: nw.Series[Any]) -> NDArray[Any]:
    kind, has_gaps = series.dtype, bool(series.null_count())
    if kind.is_numeric():
        is_whole = kind.is_integer() and not has_gaps
        return (series if is_whole else series.cast(nw.Float64)).to_numpy()
    if kind == nw.Datetime:
        # The time where it happened, and not in Greenwich.
        return series.dt.replace_time_zone(None).to_numpy()
    if kind == nw.Duration:
        return with_durations_in_days(series.to_numpy())
    values = np.fromiter(series.to_list(), object, len(series))
    if has_gaps:
        values[series.is_null().to_numpy()] = None
    return values
