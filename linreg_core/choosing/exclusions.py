"""The ledger of rows: which are in use, and why each of the others is not."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Flags, Ints
from ..messages import Fix, Notice, counted

Reasons = Callable[[Ints], list[str]]


@dataclass(frozen=True, eq=False)
class Exclusion:
    rows: Ints
    # What they have in common, and each one's own reason.
    title: str
    reasons: Reasons
    # Brings them all back. None where a row has nothing that could be fitted.
    reversal: Fix | None = None
    # What they are in a summary, as in "2 token prices". Empty where theta could not differ.
    summary: str = ""
    # Of the rule's reason, if a rule found them.
    code: str = ""


@dataclass(frozen=True, eq=False)
class Rows:
    usable: Flags
    # The rows that the user has brought back.
    restored: Flags
    exclusions: tuple[Exclusion, ...] = ()
    notices: tuple[Notice, ...] = ()
    # How many have a number filled in.
    filled: int = 0

    def without(
        self,
        unwanted: Flags | Ints,
        title: str,
        reasons: Reasons | None = None,
        reversal: Fix | None = None,
        nouns: tuple[str, str] | None = None,
        code: str = "",
    ) -> "Rows":
        """A row is listed once, under the first reason that applies to it."""
        rows = np.flatnonzero(unwanted) if unwanted.dtype == bool else unwanted.astype(np.intp)
        rows = rows[self.usable[rows] & ~self.restored[rows] if reversal else self.usable[rows]]
        if not len(rows):
            return self
        usable = self.usable.copy()
        usable[rows] = False
        summary = counted(len(rows), *nouns) if nouns else ""
        exclusion = Exclusion(
            rows, title, reasons or (lambda some: [title] * len(some)), reversal, summary, code
        )
        return replace(self, usable=usable, exclusions=(*self.exclusions, exclusion))

    def noting(self, notice: Notice) -> "Rows":
        return replace(self, notices=(*self.notices, notice))

    def set_aside_as(self, code: str) -> Ints:
        found = [exclusion.rows for exclusion in self.exclusions if exclusion.code == code]
        return np.concatenate([np.empty(0, np.intp), *found])

    @cached_property
    def positions(self) -> Ints:
        """Of those in use."""
        return np.flatnonzero(self.usable)

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.usable))
