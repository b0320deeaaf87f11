"""Objects to plain data and back, by a list of what is kept of each class.

Packed, an object is a pair: the name of its `Part`, and its attributes. So stored data names no
module or class, and an attribute that is not listed cannot get into it.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import partial
from types import NoneType
from typing import Any

import numpy as np

_AS_THEY_ARE = (str, int, float, NoneType, frozenset, np.ndarray, np.generic)


@dataclass(frozen=True)
class Part:
    name: str
    kind: type
    # Fields and cached properties. The object is restored with these alone, and is not initialised.
    # With none, it is a plain value, which is made again from all its fields.
    kept: tuple[str, ...] = ()
    # For any of those: what is kept in its place, given the object.
    instead: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)

    def attributes(self, value: Any) -> dict[str, Any]:
        names = self.kept or _field_names(value)
        return {
            n: self.instead[n](value) if n in self.instead else getattr(value, n) for n in names
        }

    def restored(self, attributes: dict[str, Any]) -> Any:
        if not self.kept:
            return self.kind(**attributes)
        value: object = object.__new__(self.kind)
        vars(value).update(attributes)
        return value


def _field_names(value: Any) -> Iterable[str]:
    return [each.name for each in fields(value)] if is_dataclass(value) else list(value._fields)


@dataclass(frozen=True)
class Format:
    parts: list[Part]
    functions: Mapping[str, Callable[..., object]]

    def pack(self, root: object) -> Any:
        parts = {part.kind: part for part in self.parts}
        function_names = {function: name for name, function in self.functions.items()}
        # An object that is met twice is packed once. Holding it keeps its id from being reused.
        done: dict[int, tuple[object, Any]] = {}

        def packed(value: Any) -> Any:
            if part := parts.get(type(value)):
                if id(value) not in done:
                    done[id(value)] = value, (part.name, packed(part.attributes(value)))
                return done[id(value)][1]
            if isinstance(value, _AS_THEY_ARE):
                return value
            if isinstance(value, Mapping):
                return {key: packed(item) for key, item in value.items()}
            if isinstance(value, list):
                return [packed(item) for item in value]
            if type(value) is tuple:
                return "tuple", packed(list(value))
            if isinstance(value, partial):
                return "partial", packed([value.func, *value.args])
            if callable(value) and value in function_names:
                return "function", function_names[value]
            raise TypeError(f"The format has no part for a {type(value).__name__}.")

        return packed(root)

    def unpack(self, root: Any) -> Any:
        parts = {part.name: part for part in self.parts}
        done: dict[int, object] = {}

        def unpacked(value: Any) -> Any:
            match value:
                # In newer releases of NumPy, an array of two would match as a pair.
                case np.ndarray():
                    return value
                case dict():
                    return {key: unpacked(item) for key, item in value.items()}
                case list():
                    return [unpacked(item) for item in value]
                case ("tuple", items):
                    return tuple(unpacked(items))
                case ("partial", items):
                    return partial(*unpacked(items))
                case ("function", name):
                    return self.functions[name]
                case (name, attributes):
                    if id(attributes) not in done:
                        done[id(attributes)] = parts[name].restored(unpacked(attributes))
                    return done[id(attributes)]
            return value

        return unpacked(root)
