"""Runs beside the core: writes the page's stored schemas and reply types from its annotations."""

import json
from collections.abc import Mapping
from dataclasses import asdict, fields, is_dataclass
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from linreg_core.arrays import Figure, Floats, Ints
from linreg_core.choosing.judgement import Judged
from linreg_core.messages import Change
from linreg_core.page.bridge import MODULE_OF, method_named
from linreg_core.page.kept import Kept
from linreg_core.page.plain import Numbers
from linreg_core.setting_ranges import RANGES
from linreg_core.settings import FACTS, Settings

_HEAD = "// Generated from linreg_core by web/tooling/typescript.py. Do not edit.\n"
_TYPES = [
    *((str, "string"), (bool, "boolean"), (int, "number"), (float, "number"), (NoneType, "null")),
    *((Figure, "number | null"), (Floats, "(number | null)[]"), (Numbers, "number[]")),
    *((Ints, "number[]"), (Settings, "Settings"), (Change, "Partial<Settings>")),
    *((Judged, "Judged"), (Kept, "Kept")),
]
# A whole number that is not one is for Python to refuse, with a message that says which.
_SCHEMAS = {str: "v.string()", bool: "v.boolean()", int: "finite", float: "finite"}


def generate() -> dict[str, str]:
    return {"settings.ts": _HEAD + _settings(), "replies.ts": _HEAD + _replies()}


def _settings() -> str:
    defaults = asdict(Settings())
    entries = "".join(
        f"  {f.name}: v.optional({_schema(f.type)}, {json.dumps(defaults[f.name])}),\n"
        for f in fields(Settings)
    )
    crossing = {name: facts.crosses for name, facts in FACTS.items() if facts.crosses != "never"}
    ranges = {name: each._asdict() for name, each in RANGES.items()}
    of_the_model = list(Settings().where(owner="model"))
    return (
        'import * as v from "valibot";\n'
        'import { byName, finite } from "../work/validators";\n\n'
        f"export const SettingsSchema = v.strictObject({{\n{entries}}});\n\n"
        "export type Settings = v.InferOutput<typeof SettingsSchema>;\n\n"
        f"export const CROSSES: Record<string, string> = {json.dumps(crossing)};\n"
        f"export const OF_THE_MODEL: (keyof Settings)[] = {json.dumps(of_the_model)};\n"
        f"export const RANGES = {json.dumps(ranges)};\n"
        f"{_stored(Judged)}{_stored(Kept)}"
    )


def _stored(kind: type) -> str:
    name = kind.__name__
    return (
        f"\nexport const {name}Schema = {_object(kind)};\n"
        f"export type {name} = v.InferOutput<typeof {name}Schema>;\n"
    )


def _object(kind: Any) -> str:
    members = (f"{name}: {_schema(each)}" for name, each in get_type_hints(kind).items())
    return f"v.object({{ {', '.join(members)} }})"


def _schema(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        options = [_schema(part) for part in parts if part is not NoneType]
        union = options[0] if len(options) == 1 else f"v.union([{', '.join(options)}])"
        return f"v.nullable({union})" if NoneType in parts else union
    if origin is Literal:
        return f"v.picklist({json.dumps(parts)})"
    if origin is Mapping:
        return f"byName({_schema(parts[1])})"
    if origin is tuple and parts[-1] is ...:
        return f"v.array({_schema(parts[0])})"
    if origin is tuple:
        return f"v.tuple([{', '.join(map(_schema, parts))}])"
    if kind is Judged:
        return "v.fallback(v.nullable(JudgedSchema), null)"
    if kind is Settings:
        return "SettingsSchema"
    if is_dataclass(kind) or is_typeddict(kind):
        return _object(kind)
    return _SCHEMAS[kind]


def _replies() -> str:
    interfaces: dict[Any, str] = {}
    methods = []
    for name in MODULE_OF:
        hints = get_type_hints(method_named(name), include_extras=True)
        gives = _type(hints.pop("return"), interfaces)
        del hints["work"]
        takes = _members(hints, interfaces) if hints else "Record<string, never>"
        methods.append(f"  {name}: {{ takes: {takes}; gives: {gives} }};\n")
    return "\n".join(
        [
            'import type { Judged, Kept, Settings } from "./settings";\n',
            *interfaces.values(),
            f"\nexport interface Methods {{\n{''.join(methods)}}}\n",
        ]
    )


def _members(hints: Mapping[str, Any], interfaces: dict[Any, str]) -> str:
    members = (f"{name}: {_type(kind, interfaces)}" for name, kind in hints.items())
    return f"{{ {'; '.join(members)} }}"


def _type(kind: Any, interfaces: dict[Any, str]) -> str:
    if known := next((text for each, text in _TYPES if kind == each), None):
        return known
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if is_typeddict(kind) or is_dataclass(kind):
        name: str = kind.__name__.removesuffix("Reply")
        if kind not in interfaces:
            members = _members(get_type_hints(kind, include_extras=True), interfaces)
            # As a type and not an interface, so that two of one name cannot quietly merge.
            interfaces[kind] = f"export type {name} = {members};"
        return name
    if origin is Annotated:
        return _type(parts[0], interfaces)
    inner = [_type(part, interfaces) for part in parts if part is not ...]
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if origin in (dict, Mapping):
        return f"Record<string, {inner[1]}>"
    if origin is list or (origin is tuple and parts[-1] is ...):
        return f"({inner[0]})[]"
    if origin is tuple:
        return f"[{', '.join(inner)}]"
    raise TypeError(f"The page has no type for {kind}.")
