"""Replies as JSON. The page's types are generated from the annotations of what is sent."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from typing import Annotated, Any

import numpy as np

from ..arrays import Floats

# `Floats` may hold NaN, which the page gets as null. These never do.
Numbers = Annotated[Floats, "finite"]
House = Mapping[str, str]
Pair = tuple[float, float]

MOST_POINTS = 2000
_AS_THEY_ARE = frozenset({str, int, bool, type(None)})


def to_json(value: object) -> str:
    """Strict JSON: a number that is undefined becomes null."""
    return json.dumps(_plain(value), allow_nan=False)


def _plain(value: Any) -> Any:
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist() if np.isfinite(value).all() else _plain(value.tolist())
    return _plain(asdict(value)) if is_dataclass(value) and not isinstance(value, type) else value
