"""A surface over the coordinates: smooth bumps, narrow where the sales are dense."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .. import limits
from ..arrays import EVERY_ROW, Floats, Ints, Selection, evenly_spaced
from ..messages import Fix, LinregError, Notice, figure
from ..solvers.matrix import Dense
from .block import Block, Columns, Feature, Term
from .category import Category
from .dataset import Dataset
from .location import Location

FEWEST_SALES = 30
_MOST_BUMPS, _SALES_A_BUMP, _FINE_TO_A_COARSE = 220, 25, 10
# Multiply-adds for the surface's part of XᵀX.
_MOST_WORK = 1.5e9
_SAMPLE_ROWS, _ROUNDS = 4000, 6
# A bump's standard deviation, against the mean gap to its three nearest neighbours.
_WIDTH = 0.8


@dataclass(frozen=True, eq=False)
class Surface(Block):
    location: Location
    centres: Floats
    widths: Floats
    coarse_count: int
    # Each bump's mean over the sales, which a house with no place gets.
    means: Floats
    # The finest place among the features, and the middle of each of its levels' sales.
    place: Category | None
    middles: Floats

    @classmethod
    def learn(cls, data: Dataset, features: Sequence[Feature], rows: Ints) -> "Surface":
        location = data.location
        points = location.of_sales[rows] if location else np.empty((0, 2))
        is_placed = ~np.isnan(points[:, 0])
        if not location or is_placed.sum() < FEWEST_SALES / 2:
            message = f"A surface needs latitude and longitude for about {FEWEST_SALES} rows."
            raise LinregError("no_surface", message, Fix("Use no surface", {"surface": False}))
        sample = location.of_sales[data.repeats.sample(rows[is_placed], _SAMPLE_ROWS)]
        count = bump_count(len(data.spec.rows))
        layers = [_centres(sample, n) for n in (count // _FINE_TO_A_COARSE, count) if n >= 2]
        centres, widths = np.vstack(layers), np.concatenate(list(map(_widths, layers)))
        some = sample[evenly_spaced(len(sample), 1000)]
        means = np.array([_bump(some, *each).mean() for each in zip(centres, widths, strict=True)])
        places = [f for f in features if isinstance(f, Category) and f.is_place]
        place = max(places, key=lambda feature: len(feature.terms), default=None)
        middles = _middles(place, rows[is_placed], points[is_placed])
        return cls(location, centres, widths, len(centres) - len(layers[-1]), means, place, middles)

    @property
    def name(self) -> str:
        return f"surface over {self.location.north.name} and {self.location.east.name}"

    @property
    def features(self) -> Sequence[Feature]:
        return []

    @property
    def is_of_location(self) -> bool:
        return True

    @cached_property
    def terms(self) -> list[Term]:
        east, north = (self.centres / self.location.scale).T.tolist()
        return [
            Term(
                f"{'region' if n < self.coarse_count else 'area'} {n + 1}",
                caveat=f"part of the surface, around {figure(y, 7)} and {figure(x, 7)}",
                is_compound=True,
                kind="region" if n < self.coarse_count else "area",
                unit=1.0,
            )
            for n, (x, y) in enumerate(zip(east, north, strict=True))
        ]

    def exported(self, columns: Columns, rows: Selection) -> list[Floats]:
        """East and north on a flat map. A house without them is in the middle of its place."""
        any_column = next(iter(columns.values()))
        count = len(any_column.values if any_column.is_numeric else any_column.codes)
        east, north = (
            columns[name].values if name in columns else np.full(count, np.nan)
            for name in self.location.names
        )
        points = self.location.points(east[rows], north[rows])
        if self.place and len(lost := np.flatnonzero(np.isnan(points[:, 0]))):
            levels = self.place.places(columns[self.place.name], rows)[lost]
            points[lost] = self.middles[np.nan_to_num(levels, nan=-1).astype(np.intp)]
        return [points[:, 0], points[:, 1]]

    def encode(self, columns: Columns, rows: Selection) -> Iterator[Dense]:
        points = np.array(self.exported(columns, rows)).T
        lost = np.flatnonzero(np.isnan(points[:, 0]))
        for centre, width, mean in zip(self.centres, self.widths, self.means, strict=True):
            values = _bump(points, centre, width)
            values[lost] = mean
            yield Dense(values)

    def formulas(self, variables: Mapping[str, Sequence[str]]) -> list[str]:
        east, north = variables[self.name]
        bumps = zip(self.centres.tolist(), self.widths.tolist(), self.means.tolist(), strict=True)
        return [
            f"np.nan_to_num(np.exp(-(({east} - {x!r}) ** 2 + ({north} - {y!r}) ** 2) "
            f"/ {2 * width**2!r}), nan={mean!r})"
            for (x, y), width, mean in bumps
        ]

    def flags(self, columns: Columns) -> Iterator[tuple[int, Notice]]:
        east, _ = self.exported(columns, EVERY_ROW)
        message = "It has no coordinates, so its location is taken to be average."
        for row in np.flatnonzero(np.isnan(east)).tolist():
            yield row, Notice("no_location", message, "warning")


def bump_count(rows: int) -> int:
    """As many as the rows can support, and as time and memory allow."""
    affordable = min(math.sqrt(2 * _MOST_WORK / rows), limits.CELLS / rows / 4)
    return int(max(min(_MOST_BUMPS, rows / _SALES_A_BUMP, affordable), 3))


def _bump(points: Floats, centre: Floats, width: float) -> Floats:
    east, north = points[:, 0] - centre[0], points[:, 1] - centre[1]
    # Far out it is held just above zero, since smaller numbers are slow to multiply.
    return np.asarray(np.exp(np.maximum((east * east + north * north) / (-2 * width**2), -60)))


def _squared_distances(points: Floats, centres: Floats) -> Floats:
    east, north = (points[:, axis, None] - centres[:, axis] for axis in (0, 1))
    return east * east + north * north


def _centres(points: Floats, count: int) -> Floats:
    """By k-means, from the first points. Those that win no point are dropped."""
    centres = points[:count]
    for _ in range(_ROUNDS):
        nearest = _squared_distances(points, centres).argmin(axis=1)
        sizes = np.bincount(nearest)
        sums = np.column_stack([np.bincount(nearest, values) for values in points.T])
        centres = sums[sizes > 0] / sizes[sizes > 0, None]
    return centres


def _widths(centres: Floats) -> Floats:
    gaps = np.sqrt(np.sort(_squared_distances(centres, centres), axis=1)[:, 1:4])
    return _WIDTH * gaps.mean(axis=1) if len(centres) > 1 else np.ones(1)


def _middles(place: Category | None, rows: Ints, points: Floats) -> Floats:
    """By the positions of `places`. The last, and that of pooled levels, is NaN."""
    if not place:
        return np.empty((0, 2))
    levels, size = place.places(place.column, rows).astype(np.intp), len(place.terms) + 2
    sums = np.column_stack([np.bincount(levels, values, size) for values in points.T])
    counts = np.bincount(levels, minlength=size).astype(float)
    if place.pooled:
        counts[len(place.terms) - (place.baseline is None)] = 0
    return np.asarray(sums / np.where(counts > 0, counts, np.nan)[:, None])
