"""JSON in, JSON out. Each method's signature is the contract that the page is checked against."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import progress
from ..messages import LinregError
from ..settings import Settings
from . import (
    check,
    comparison,
    data,
    decisions,
    descent,
    diagnostics,
    exports,
    kept,
    listing,
    picture,
    ratios,
    result,
    version_1,
    why,
    working,
)
from .plain import to_json
from .workspace import Slot, Workspace

METHODS: dict[str, Callable[..., object]] = {
    method.__name__: method
    for method in (
        *(data.follow, data.row, data.sheet, decisions.decisions, decisions.left_out),
        version_1.changes_since_version_1,
        *(result.fit, result.price, result.accuracy, result.suggest),
        *(picture.picture, kept.kept_models),
        *(comparison.compare, descent.descent, working.working, check.check),
        *(diagnostics.diagnostics, diagnostics.validation, diagnostics.error_curve, ratios.ratios),
        *(listing.valued_list, why.why, why.subject, why.sales_map),
        *(exports.predictions_csv, exports.coefficients_csv, exports.script),
    )
}
# The page fetches these only when a file needs them.
_ON_DEMAND = ("chardet", "python_calamine")


class Session:
    def __init__(self) -> None:
        self._workspace = Workspace()

    def load(self, slot: Slot, source: Any) -> None:
        self._workspace.load(slot, source)

    def call(self, method: str, request: str, listener: progress.Listener) -> str:
        arguments = json.loads(request)
        try:
            self._workspace.adopt(Settings().changed(**arguments.pop("settings")))
            with progress.listening(listener), np.errstate(all="ignore"):
                return to_json({"value": METHODS[method](self._workspace, **arguments)})
        except LinregError as error:
            return to_json({"error": error.notice})
        except ModuleNotFoundError as error:
            if error.name not in _ON_DEMAND:
                raise
            return to_json({"needs": error.name})
