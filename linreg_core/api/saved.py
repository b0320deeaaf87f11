"""A model's saved form: its results, and what it learned from the rows in place of them.

The names here and in `terms/saved.py` are stored. To change one, or to keep something more, raise
VERSION and have `loaded` bring earlier data up to it.
"""

from typing import Any

from ..choosing.questions import Question
from ..explaining.analysis import Analysis
from ..fitting.coverage import Coverage
from ..fitting.model import Uncertainty
from ..fitting.nearby import Nearby, Weighting
from ..fitting.redundancy import Identity
from ..fitting.whereabouts import Extents
from ..messages import Fix, LinregError, Notice
from ..packing import Format, Part
from ..settings import BY_ROW, Filter, Options, Settings
from ..statistics.error_bands import ErrorBands
from ..statistics.rotation import Rotation
from ..terms.saved import FUNCTIONS, PARTS
from ..validation.ranges import Ranges
from .model import Model

VERSION = 2


def _fixes_to_keep(notice: Notice) -> tuple[Fix, ...]:
    """One that names rows can list any number of them."""
    return tuple(fix for fix in notice.fixes if fix.change.keys().isdisjoint(BY_ROW))


# Of the settings, these hold cells or name rows.
_EMPTIED = dict.fromkeys(("edits", "list_edits", *BY_ROW), lambda _: ())


_OF_MODEL = (
    "_analysis",
    "_figures",
    "_held_out",
    "_test",
    "_summary",
    "_theta",
    "_se",
    "_terms",
    "breusch_pagan",
    "inputs",
    "questions",
    "notices",
    "suggestion",
    "settings",
)
_OF_ANALYSIS = (
    "design",
    "coefficients",
    "options",
    "uncertainty",
    "usual_noise",
    "uses_nearby",
    "neighbourhood",
    "ranges",
    "identities",
    "extents",
    "coverage",
    "target_range",
    "currency",
)
_OF_RANGES = (
    "design",
    "need_held_out_rows",
    "source_in_the_past",
    "bands_of_folds",
    "bands_of_latest",
    "is_for_prices",
    "cheap_prices",
)

_FORMAT = Format(
    [
        Part("model", Model, _OF_MODEL),
        Part("settings", Settings, instead=_EMPTIED),
        Part("analysis", Analysis, _OF_ANALYSIS),
        Part("options", Options),
        Part("uncertainty", Uncertainty),
        Part("rotation", Rotation),
        Part("nearby", Nearby, ("points", "values", "residuals", "weighting")),
        Part("weighting", Weighting),
        Part("ranges", Ranges, _OF_RANGES),
        Part("error bands", ErrorBands),
        Part("identity", Identity),
        Part("extents", Extents),
        Part("coverage", Coverage),
        Part("notice", Notice, instead={"fixes": _fixes_to_keep}),
        Part("question", Question, instead={"fixes": _fixes_to_keep}),
        Part("fix", Fix),
        Part("filter", Filter),
        *PARTS,
    ],
    FUNCTIONS,
)


def saved(model: Model) -> Any:
    return _FORMAT.pack(model)


def loaded(version: int, packed: Any) -> Model:
    if version > VERSION:
        message = "This model was saved by a later release. Upgrade linreg-core to load it."
        raise LinregError("later_version", message)
    if version < 2:
        # Without its rows, it cannot learn where they were.
        _, of_model = packed
        _, of_analysis = of_model["_analysis"]
        of_analysis["coverage"] = None
    model: Model = _FORMAT.unpack(packed)
    return model
