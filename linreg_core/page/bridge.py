"""JSON in, JSON out. Each method's signature is the contract that the page is checked against."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from .. import progress
from ..choosing.judgement import Judged
from ..messages import DECIMAL_MARK, LinregError
from ..plain import revived, to_json
from ..settings import Settings
from .workspace import Held, Workspace

# By module. Each is imported when first asked for, since theta needs few of them.
_METHODS = {
    "carrying": "follow follow_list",
    "rows": "window position toggle_row",
    "columns": "sketches scatter correlations check_formula without_formula filtering",
    "describing": "column_summaries",
    "editing": "edit_cell add_row delete_row name_column paste_block append_table",
    "observing": "keep_column definitions",
    "table_text": "edited_text",
    "decisions": "decisions",
    "result": "fit price accuracy",
    "features": "rates",
    "suggestion": "suggest",
    "picture": "picture",
    "kept": "kept_models",
    "comparison": "compare",
    "descent": "descent",
    "working": "working",
    "derivation": "derivation",
    "checking": "check",
    "writing": "assignment run_code",
    "diagnostics": "diagnostics validation error_curve",
    "statistics": "tests mean_interval shrinkage",
    "ratios": "ratios",
    "listing": "valued_list unvalued_list",
    "totals": "list_totals",
    "why": "why subject find_sales",
    "verdict": "verdict",
    "location": "sales_map",
    "exports": "sales_csv values_csv predictions_csv coefficients_csv table_csv script",
    "sharing": "shared",
    "migration": "migrate",
    "rehearsal": "rehearse",
}
MODULE_OF = {method: module for module, methods in _METHODS.items() for method in methods.split()}
# The page fetches these only when a file needs them.
_ON_DEMAND = ("chardet", "python_calamine")


def method_named(name: str) -> Callable[..., object]:
    method: Callable[..., object] = getattr(import_module(f".{MODULE_OF[name]}", __package__), name)
    return method


class Session:
    def __init__(self) -> None:
        self._workspace = Workspace()
        self._last: tuple[object, Settings] | None = None

    def load(self, slot: Held, source: Any) -> None:
        self._workspace.load(slot, source)

    def call(self, method: str, request: str, listener: progress.Listener) -> str:
        arguments = json.loads(request)
        before = DECIMAL_MARK.set(arguments.pop("decimal_mark", "."))
        try:
            settings = self._settings(arguments.pop("settings"))
            self._workspace.adopt(settings, revived(Judged, arguments.pop("judged", None)))
            function = method_named(method)
            given = {n: revived(function.__annotations__[n], each) for n, each in arguments.items()}
            with progress.listening(listener), np.errstate(all="ignore"):
                return to_json({"value": function(self._workspace, **given)})
        except LinregError as error:
            return to_json({"error": error.notice})
        except ModuleNotFoundError as error:
            if error.name not in _ON_DEMAND:
                raise
            return to_json({"needs": error.name})
        finally:
            DECIMAL_MARK.reset(before)

    def _settings(self, given: object) -> Settings:
        """Most requests repeat the last one's, which may hold thousands of edits."""
        if not self._last or self._last[0] != given:
            self._last = given, revived(Settings, given)
        return self._last[1]
