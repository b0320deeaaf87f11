"""The command's options. Those for settings are derived from their definition."""

import argparse
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import Field, dataclass, fields
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NoReturn, Union, get_args, get_origin

from ..messages import LinregError, quoted
from ..settings import FACTS, Filter, Settings
from ..validation.curve import Along

_GROUPS = {
    "table": "reading",
    "columns": "columns and rows",
    "judgement": "columns and rows",
    "design": "features and terms",
}
_SPELLINGS = {".": "point", ",": "comma"}


@dataclass(frozen=True)
class Request:
    data: Path
    predict: Path | None
    csv: Path | None
    suggest: bool
    curve: Along | None
    json: bool
    settings: Settings


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LinregError("usage", f"{message}. See linreg --help.")


def parse(arguments: Sequence[str] | None) -> Request:
    options = vars(_parser().parse_args(arguments))
    changes = {
        setting.name: _value(setting.type, options.pop(setting.name))
        for setting in fields(Settings)
        if setting.name in options
    }
    request = Request(**options, settings=Settings().changed(**changes))
    if request.csv and not request.predict:
        raise LinregError("usage", "--csv writes the rows of --predict, so give that too.")
    inputs = [path.resolve() for path in (request.data, request.predict) if path]
    if request.csv and request.csv.resolve() in inputs:
        raise LinregError("usage", f"--csv would write over {request.csv}. Give another name.")
    return request


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="linreg", description="Fit a linear regression to a table.")
    add = parser.add_argument
    add("data", metavar="DATA", type=Path, help="delimited text, xlsx, xls or ods")
    add("--predict", metavar="FILE", type=Path, help="rows to value")
    add("--csv", metavar="FILE", type=Path, help="write those rows here, with their values")
    add("--suggest", action="store_true", help="choose a model by cross-validation")
    add("--curve", choices=get_args(Along), help="trace training and held-out J along this")
    add("--json", action="store_true", help="print JSON at full precision")
    groups = {title: parser.add_argument_group(title) for title in (*_GROUPS.values(), "method")}
    for setting in fields(Settings):
        if usage := FACTS[setting.name].option:
            flag, *values = usage.split()
            groups[_GROUPS.get(FACTS[setting.name].stage, "method")].add_argument(
                flag,
                dest=setting.name,
                default=argparse.SUPPRESS,
                help=FACTS[setting.name].help or None,
                **_behaviour(setting, values),
            )
    return parser


def _behaviour(setting: Field[Any], values: list[str]) -> dict[str, Any]:
    kind = _alternatives(setting.type)[0]
    if kind is bool:
        actions = {True: "store_false", False: "store_true", None: argparse.BooleanOptionalAction}
        return {"action": actions[setting.default]}  # type: ignore[index]
    if get_origin(kind) is Literal:
        return {"choices": [_SPELLINGS.get(word, word) for word in get_args(kind)]}
    action = "append" if get_origin(kind) in (tuple, Mapping) else "store"
    if len(values) == 1:
        return {"action": action, "metavar": values[0]}
    return {"action": action, "metavar": tuple(values), "nargs": len(values)}


def _alternatives(kind: Any) -> list[Any]:
    if get_origin(kind) in (Union, UnionType):
        return [each for each in get_args(kind) if each is not NoneType]
    return [kind]


def _value(kind: Any, given: Any) -> Any:
    """What argparse collected, as a value of the setting's type."""
    for each in _alternatives(kind):
        origin, parts = get_origin(each), get_args(each)
        if origin is Mapping:
            return {name: _value(parts[1], text) for name, text in given}
        if origin is tuple:
            return tuple(_value(parts[0], item) for item in given)
        if each is Filter:
            return Filter(*given)
        if origin is Literal:
            # A word that is not among the choices is left for Settings to refuse.
            return next((word for word in parts if _SPELLINGS.get(word) == given), given)
        with suppress(ValueError):
            return each(given)
    wanted = "a whole number" if _alternatives(kind) == [int] else "a number"
    raise LinregError("usage", f"{quoted(given)} is not {wanted}. See linreg --help.")
