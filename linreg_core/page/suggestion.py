"""Suggest a better model."""

from contextlib import suppress
from dataclasses import asdict
from typing import TypedDict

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
    # Nor have the table's own rows.
    if listings and listings.own_rows is not None:
        listings = None
    found = work.suggestion(listings)
    before = asdict(work.settings)
    return {
        "sentence": found.sentence,
        "details": found.details,
        "change": {k: v for k, v in asdict(found.settings).items() if v != before[k]},
    }
