"""Values to JSON and back."""

import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import numpy as np

_AS_THEY_ARE = frozenset({str, int, bool, NoneType})


def to_json(value: object) -> str:
    """Strict JSON: a number that is undefined becomes null."""
    return json.dumps(plain(value), allow_nan=False)


def checksum(*values: object) -> str:
    """Equal for values that are equal as JSON, in whatever order a mapping has its keys."""
    return f"{zlib.crc32(json.dumps(plain(values), sort_keys=True).encode()):08x}"


def plain(value: Any) -> Any:
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist() if np.isfinite(value).all() else plain(value.tolist())
    return {each.name: plain(getattr(value, each.name)) for each in fields(value)}


def revived(kind: Any, value: Any) -> Any:
    """The inverse of `plain`, where `kind` holds dataclasses. All else stays as it is."""
    origin, parts = get_origin(kind), get_args(kind)
    if value is None:
        return None
    if origin in (Union, UnionType):
        return revived(_likeliest(parts, value), value)
    if origin in (tuple, list):
        return origin(revived(parts[0], item) for item in value)
    if origin is Mapping:
        return {key: revived(parts[1], item) for key, item in value.items()}
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, Mapping):
        kinds = {each.name: each.type for each in fields(kind)}
        return kind(**{name: revived(kinds[name], item) for name, item in value.items()})
    return value


def _likeliest(kinds: tuple[Any, ...], value: Any) -> Any:
    """The dataclass that has just these fields, or else the first."""
    if isinstance(value, Mapping):
        for kind in kinds:
            if getattr(kind, "__dataclass_fields__", {}).keys() == value.keys():
                return kind
    return kinds[0]
