"""What a model says of some rows, before any range or flag."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints


class Predicted(NamedTuple):
    """On the model's scale. NaN for a row that has no value."""

    # By theta alone.
    own: Floats
    # What nearby sales add, and which rows have the coordinates for that.
    premiums: Floats
    is_placed: Flags
    # Each row's error against an ordinary row's: more with leverage, or a guessed feature.
    widths: Floats
    # Half the width of the classical prediction interval.
    margins: Floats

    @property
    def values(self) -> Floats:
        return self.own + self.premiums

    def take(self, rows: Ints | Flags) -> "Predicted":
        return Predicted._make(field[rows] for field in self)

    @classmethod
    def joined(cls, parts: Sequence["Predicted"]) -> "Predicted":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    def without_nearby(self) -> "Predicted":
        return self._replace(premiums=0 * self.premiums, is_placed=self.is_placed & False)
