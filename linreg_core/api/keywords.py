"""A caller's keywords as Settings: any sensible spelling is taken, and the rest refused."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from numbers import Integral, Real
from textwrap import shorten
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import numpy as np

from ..messages import LinregError, listed, quoted
from ..settings import DEFAULTS, Filter, Settings

_TYPES = {setting.name: setting.type for setting in fields(Settings)}
ALPHA_IS_NO_PENALTY = (
    'alpha is the step of gradient descent, which needs method="gradient". The normal equation '
    "has no use for it. For a penalty, give ridge."
)


def settings_from(settings: Settings | None, changes: Mapping[str, Any]) -> Settings:
    if not isinstance(settings, Settings | None):
        raise LinregError("bad_setting", "Give a Settings, or give each setting as a keyword.")
    given = {name: getattr(settings, name) for name in _TYPES} if settings else {}
    found = DEFAULTS.changed(
        **{n: _setting(n, value) for n, value in (given | {**changes}).items()}
    )
    is_unused = found.with_a_method().method == "normal" and "method" not in changes
    if changes.get("alpha") is not None and is_unused:
        raise LinregError("bad_setting", ALPHA_IS_NO_PENALTY)
    return found


def _setting(name: str, value: Any) -> Any:
    if name not in _TYPES:
        # Imported late: few fits need it, and start-up time counts.
        from difflib import get_close_matches

        close = listed(get_close_matches(name, _TYPES))
        hint = f"Did you mean {close}?" if close else "Settings lists them all."
        raise LinregError("bad_setting", f"There is no setting {quoted(name)}. {hint}")
    try:
        return _as_type(_TYPES[name], value)
    except (TypeError, OverflowError):
        shown = shorten(repr(value), 60, placeholder=" …")
        hint = " Give the name of a column." if name == "weights" else ""
        raise LinregError("bad_setting", f"{name} cannot be {shown}.{hint}") from None


def _as_type(kind: Any, value: Any) -> Any:
    """Raises TypeError if the value cannot be taken for one of this kind."""
    origin, parts = get_origin(kind), get_args(kind)
    value = value.item() if isinstance(value, np.generic) else value
    if origin in (Union, UnionType):
        for each in parts:
            with suppress(TypeError):
                return _as_type(each, value)
    elif origin is Mapping and isinstance(value, Mapping):
        return {str(name): _as_type(parts[1], item) for name, item in value.items()}
    elif (
        origin is tuple and isinstance(value, Iterable | Filter) and not isinstance(value, Mapping)
    ):
        items = [value] if isinstance(value, str | Filter) else value
        return tuple(_as_type(parts[0], item) for item in items)
    elif origin is Literal and isinstance(value, str):
        # Settings names the choices.
        return value
    elif isinstance(kind, type) and is_dataclass(kind) and isinstance(value, Mapping):
        return kind(**value)
    elif origin is None and isinstance(value, kind):
        return value
    elif kind in (int, float) and isinstance(value, Real):
        return int(float(value)) if kind is int and float(value).is_integer() else float(value)
    elif kind is bool and isinstance(value, Real) and value in (0, 1):
        return bool(value)
    elif kind is str and isinstance(value, Integral):
        # The columns of a frame made from an array are numbered.
        return str(value)
    raise TypeError
