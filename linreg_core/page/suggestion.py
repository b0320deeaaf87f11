"""Suggest a better model."""

from contextlib import suppress
from dataclasses import asdict
from typing import TypedDict

from ..fitting import suggesting
from ..fitting.listings import Listings
from ..messages import Change, LinregError
from .workspace import Workspace


class Suggestion(TypedDict):
    sentence: str
    details: str
    change: Change


def suggest(work: Workspace) -> Suggestion:
    listings: Listings | None = None
    # A list that the current model cannot price has nothing to lose.
    with suppress(LinregError):
        listings = work.listings or None
    # Unlike a caller's, features that are ticked in the page keep the automatic logs.
    settings = work.settings
    if settings.features is not None:
        settings = settings.changed(log_target=work.choice.log_target, logs=work.choice.logs)
    model = None
    with suppress(LinregError):
        model = work.model
    found = suggesting.suggest(work.table, settings, listings, model)
    changed = found.settings if found.settings != settings else work.settings
    before = asdict(work.settings)
    return {
        "sentence": found.sentence,
        "details": found.details,
        "change": {k: v for k, v in asdict(changed).items() if v != before[k]},
    }
