"""The part of opening work from versions 1 to 3 that needs its table."""

from typing import TypedDict

from ..edits import RowName
from ..fitting.estimate import parameter_names
from .why import TYPED_HOUSE, house_key
from .workspace import Workspace


class Migrated(TypedDict):
    start: dict[str, float]
    # The sales that were struck out for every house, and the key of each house.
    struck: list[str]
    houses: list[str]


def migrate(work: Workspace, start: list[float], struck: list[RowName]) -> Migrated:
    """`start` is the starting theta by position."""
    names = parameter_names(work.training) if start else []
    identities, houses = work.as_read.identities, [TYPED_HOUSE]
    rows = [row for row in identities.find(struck) if row is not None]
    if rows and work.has("listings"):
        houses += [house_key(work, row) for row in range(len(work.listings))]
    return {
        "start": dict(zip(names, start, strict=False)),
        "struck": identities.of(rows),
        "houses": houses,
    }
