"""What a rule can find."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ..arrays import Flags, Ints
from ..spec import Cleaning
from .reason import Reason


@dataclass(frozen=True)
class LeaveOut:
    """The column is no default feature."""

    column: str
    reason: Reason


@dataclass(frozen=True)
class Recast:
    """The column has another role than it was read with."""

    column: str
    role: Literal["number", "category"]
    reason: Reason


@dataclass(frozen=True, eq=False)
class Clean:
    """Some of the column's cells stand for "unknown", or for "none"."""

    column: str
    cleaning: Cleaning
    reason: Reason
    # Those whose number is a code for a gap.
    rows: Ints = field(default_factory=lambda: np.empty(0, np.intp))


@dataclass(frozen=True, eq=False)
class SetAside:
    """These rows are not fitted."""

    rows: Flags | Ints
    reason: Reason
    # For each row of the table, an earlier one that it repeats.
    originals: Ints | None = None
    # They are at fault only in a model that has this feature.
    feature: str | None = None


@dataclass(frozen=True)
class SaleDate:
    column: str


@dataclass(frozen=True)
class Place:
    """Its levels tell prices apart as places do, though its name may not say so."""

    column: str


@dataclass(frozen=True)
class AskingPrices:
    """So few rows have sold that the unsold ones are fitted."""

    sales: int


Verdict = LeaveOut | Recast | Clean | SetAside | SaleDate | Place | AskingPrices
