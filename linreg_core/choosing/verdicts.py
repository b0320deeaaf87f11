"""What a rule can find."""

from dataclasses import dataclass, field

import numpy as np

from ..arrays import Flags, Ints
from ..messages import Notice
from ..reading import Column
from .reason import Reason


@dataclass(frozen=True)
class LeaveOut:
    """The column is no default feature."""

    column: str
    reason: Reason


@dataclass(frozen=True, eq=False)
class Reread:
    """This takes the place of the column of its name."""

    column: Column
    reason: Reason
    # The rows whose value was a code for "unknown", if that is what changed.
    rows: Ints = field(default_factory=lambda: np.empty(0, np.intp))


@dataclass(frozen=True, eq=False)
class SetAside:
    """These rows are not fitted."""

    rows: Flags | Ints
    reason: Reason
    # What they are in a summary, for one row and for several.
    nouns: tuple[str, str]
    # For each row of the table, an earlier one that it repeats.
    originals: Ints | None = None


Verdict = LeaveOut | Reread | SetAside | Notice
