"""A model with nothing left to decide. The same table and Spec give the same fit, whoever asks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .arrays import Ints
from .settings import Options


@dataclass(frozen=True)
class Cleaning:
    """What a column's cells stand for, in the table and in any new row."""

    gap_codes: tuple[float, ...] = ()
    is_blank_zero: bool = False


@dataclass(frozen=True)
class Preparation:
    """From the table as it was read to the columns of a model. Each is by a column's name."""

    # Where it is not the role that the column was read with.
    roles: Mapping[str, Literal["number", "category", "label"]] = field(default_factory=dict)
    cleanings: Mapping[str, Cleaning] = field(default_factory=dict)
    formulas: Mapping[str, str] = field(default_factory=dict)
    # Rows that the user vouches for, in which no value is a code for a gap.
    trusted_rows: tuple[int, ...] = ()


@dataclass(frozen=True)
class Coordinates:
    north: str
    east: str
    # For degrees, the km in one of longitude here. None for a grid, whose unit is unknown.
    km_east: float | None


@dataclass(frozen=True)
class Naming:
    """A column whose text may tell that two rows are about the same thing."""

    column: str
    # Any other does so only if nearly all its texts differ.
    kind: Literal["address", "identifier", "other"]


@dataclass(frozen=True)
class Subject:
    """What the table is about, and which columns play a part of their own."""

    is_about_prices: bool = False
    is_about_homes: bool = False
    # The target holds logarithms already, so a share of it means nothing.
    is_in_logs: bool = False
    # The one that follows the price most closely comes first.
    floor_areas: tuple[str, ...] = ()
    date: str | None = None
    places: tuple[str, ...] = ()
    coordinates: Coordinates | None = None
    namings: tuple[Naming, ...] = ()

    @property
    def noun(self) -> str:
        """What one row is."""
        return "sale" if self.is_about_homes else "row"


@dataclass(frozen=True)
class NumberSpec:
    """A number or a date."""

    name: str
    log: bool = False
    # None for the model's.
    degree: int | None = None
    is_bent: bool = False


@dataclass(frozen=True)
class CategorySpec:
    name: str
    # None for "no" in a yes-or-no column, and else the commonest level.
    baseline: str | None = None
    # Levels beyond so many of the commonest share a term, as do those with under so many rows.
    most_levels: int | None = None
    pool_below: int | None = None
    # The wider categories that price an unknown level, the finest first.
    within: tuple[str, ...] = ()
    # As it does in a pool's quality.
    missing_means_none: bool = False
    # The level for a list that lacks the column. Empty if a list must have it.
    usual: str = ""


FeatureSpec = NumberSpec | CategorySpec


@dataclass(frozen=True, eq=False)
class Spec:
    preparation: Preparation
    subject: Subject
    target: str
    features: tuple[FeatureSpec, ...]
    # Positions in the table, in order.
    rows: Ints
    log_target: bool = False
    intercept: bool = True
    degree: int = 1
    products: tuple[tuple[str, str], ...] = ()
    surface: bool = False
    weights: str | None = None
    cluster: str | None = None
    options: Options = field(default_factory=Options)
