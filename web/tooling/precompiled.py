"""Ships with the page, and is imported before the core, so that start-up compiles no dataclass.

A dataclass writes its methods as source and compiles them at import, which is slow in a cold
runtime. The build stores the results by their source, so a stored one cannot be out of date.
"""

import dataclasses
import marshal
from pathlib import Path
from types import CodeType
from typing import Any

_STORE = Path(__file__).with_suffix(".marshal")
compiled: dict[str, CodeType] = marshal.loads(_STORE.read_bytes()) if _STORE.exists() else {}


def _run(source: str, *scopes: Any) -> None:
    if source not in compiled:
        compiled[source] = compile(source, "<string>", "exec")
    exec(compiled[source], *scopes)


def store() -> None:
    if not compiled:
        raise RuntimeError("This Python's dataclasses do not call exec. Remove precompiled.py.")
    _STORE.write_bytes(marshal.dumps(compiled))


vars(dataclasses)["exec"] = _run
