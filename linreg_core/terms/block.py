"""What every block of terms can do, and what more a feature can."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..arrays import Flags, Floats, Ints, Selection
from ..messages import Notice
from ..reading import Column
from ..solvers.matrix import Dense
from .dataset import Dataset

# The columns of some rows, by name: the features, and any that help to price an unknown level.
Columns = Mapping[str, Column]


class Step(NamedTuple):
    """The change for which a term's effect is given, as in "100 more sqft"."""

    words: str
    # In the term's own units.
    size: float = 1.0


class Term(NamedTuple):
    name: str
    # Set where theta means nothing by itself, as in "part of the curve in sqft".
    caveat: str = ""
    # It is 1 or 0, or has a name that needs brackets inside a formula.
    is_indicator: bool = False
    is_compound: bool = False
    # It is its column's value, unchanged.
    is_plain: bool = False
    # The names of the two terms that it is the product of, if it is one.
    factors: tuple[str, ...] = ()
    # How many training rows lie on the smaller side of its comparison, if it has two sides.
    support: int | None = None
    # Under `smooth`, terms of one kind learn from each other how far to shrink.
    kind: str = "line"
    # Its theta is penalised for a change of this size. None for its own standard deviation.
    unit: float | None = None

    @property
    def in_formula(self) -> str:
        return f"[{self.name}]" if self.is_indicator or self.is_compound else self.name


class Block(ABC):
    """Terms that come from the same columns. What it learned from training rows never changes."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def features(self) -> Sequence["Feature"]:
        """Those that it is made from."""

    @property
    @abstractmethod
    def terms(self) -> list[Term]: ...

    @property
    def steps(self) -> list[Step]:
        """For each term. They stand apart from the terms, since a fit has no need of them."""
        return [Step(term.name) for term in self.terms]

    @abstractmethod
    def encode(self, columns: Columns, rows: Selection) -> Iterator[Dense]:
        """Each term's values."""

    @property
    def is_of_location(self) -> bool:
        return any(feature.is_of_location for feature in self.features)

    def exported(self, columns: Columns, rows: Selection) -> list[Floats]:
        """What a script needs of each row to work out the terms, beyond what its features give."""
        return []

    def shares(self, start: "TermValues", end: "TermValues") -> Iterator[tuple["Block", Floats]]:
        """The change of its terms between pairs of rows, by the block whose difference makes it."""
        yield self, end[self] - start[self]

    def codes(self, columns: Columns, rows: Selection) -> Ints | None:
        """Where the terms are dummies: each row's term, from 1, or 0 for none."""
        return None

    @abstractmethod
    def formulas(self, variables: Mapping[str, Sequence[str]]) -> list[str]:
        """Each term as a NumPy expression, given one for each of a feature's `exported` arrays."""

    @abstractmethod
    def flags(self, columns: Columns) -> Iterator[tuple[int, Notice]]:
        """The new rows, by position, that the training rows do not vouch for."""


# Some rows of each block's terms.
TermValues = Mapping[Block, Floats]


class Feature(Block):
    """A block from one column, which a house has a value for."""

    column: Column
    data: Dataset

    @property
    def is_sale_date(self) -> bool:
        return self.name == self.data.subject.date

    @property
    def is_place(self) -> bool:
        return self.name in self.data.subject.places

    @property
    def is_of_location(self) -> bool:
        location = self.data.location
        is_coordinate = location is not None and self.name in location.names
        return self.data.subject.is_about_homes and (is_coordinate or self.is_place)

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def features(self) -> Sequence["Feature"]:
        return [self]

    @property
    @abstractmethod
    def factor_count(self) -> int:
        """How many of its first terms a product multiplies."""

    @property
    @abstractmethod
    def typical(self) -> str:
        """A typical house's value, as one would type it."""

    @property
    def levels(self) -> list[str] | None:
        """The values to choose from, where they are not typed."""
        return None

    @property
    def pooled_count(self) -> int:
        """How many of its levels share a term."""
        return 0

    @property
    def has_guesses(self) -> bool:
        """Whether some training rows lack it, and were given a guess."""
        return False

    @property
    def remark(self) -> str:
        """What was decided about it, in a few words."""
        return ""

    @abstractmethod
    def stored(self, column: Column, rows: Selection) -> Floats:
        """One number for each row, from which all its terms follow."""

    def exported(self, columns: Columns, rows: Selection) -> list[Floats]:
        return [self.stored(columns[self.name], rows)]

    @abstractmethod
    def is_missing(self, column: Column) -> Flags:
        """The rows that say nothing of it."""

    def guess_variance(self, columns: Columns, rows: Selection, weights: Floats) -> Floats | float:
        """What its own guess at an unknown value adds to the variance of each prediction."""
        return 0.0

    @abstractmethod
    def sweep(self, low: float = math.nan, high: float = math.nan) -> Column:
        """Values that trace its effect: its levels, baseline first, or numbers across its range."""

    @property
    def corners(self) -> list[float]:
        """Of a number: its ends, and values between which its effect is straight, or nearly."""
        return []

    @abstractmethod
    def places(self, column: Column, rows: Selection) -> Floats:
        """Where rows lie on the sweep: at their number, or their level's position, or NaN."""
