"""Suggest a better model."""

from dataclasses import asdict
from typing import TypedDict

from ..messages import Change
from .workspace import Workspace


class Suggestion(TypedDict):
    sentence: str
    details: str
    change: Change


def suggest(work: Workspace) -> Suggestion:
    # A list that the current model cannot price has nothing to lose. Nor have the table's own rows.
    has_list = work.has("listings") and work.listings and work.listings.own_rows is None
    found = work.suggestion(work.listings if has_list else None)
    before = asdict(work.settings)
    return {
        "sentence": found.sentence,
        "details": found.details,
        "change": {k: v for k, v in asdict(found.settings).items() if v != before[k]},
    }
