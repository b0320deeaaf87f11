"""Like, near and recent sales for a house, each adjusted by the model for how it differs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

import numpy as np

from ..arrays import EVERY_ROW, Floats, Ints
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings
from ..fitting.predicted import Predicted
from ..reading import Column
from ..solvers.blocks import row_slices
from ..solvers.matrix import Matrix
from ..statistics.neighbours import Neighbours
from .dates import effective_dates
from .own_rows import predicted_unseen

COUNT = 6
_CANDIDATES, _HOUSES_AT_ONCE = 80, 500
# Likeness goes by the features that move prices most; the search, by the first few of those.
_MOST_COMPARED, _MOST_SEARCHED = 12, 5
# Two places can be worth nearly the same and be far apart.
_STRESS_ON_PLACE = 4
# Against likeness and distance, which count 1 each.
_STRESS_ON_TIME = 0.3


class SaleFacts(TypedDict):
    line: int
    identifier: str
    date: str | None
    # In km, or in the coordinates' own unit where they are not degrees.
    distance: float | None
    price: float


class Comparable(SaleFacts):
    # By feature, in the target's units. They add up to the step from `price` to `adjusted`.
    adjustments: dict[str, float]
    adjusted: float


@dataclass(frozen=True, eq=False)
class Comparables:
    """Sales are counted by their position among the rows used."""

    model: Analysis

    @cached_property
    def _compared(self) -> list[tuple[Floats, bool]]:
        """For each part that counts: theta on its terms alone, and whether it is a location."""
        design, theta = self.model.design, self.model.estimate.coefficients[1:]
        order = np.argsort(-self.model.effects.groups_in_sample.std(axis=0), kind="stable")
        compared = []
        for group in (self.model.effects.groups[n] for n in order[:_MOST_COMPARED].tolist()):
            blocks, weights = [design.blocks[n] for n in group.blocks], np.zeros(len(theta))
            for block in blocks:
                weights[design.spans[block]] = theta[design.spans[block]]
            compared.append((weights, any(block.is_of_location for block in blocks)))
        return compared

    def _traits(self, x: Matrix) -> Floats:
        """Two houses are as unlike as the model has to adjust between them."""
        parts = [
            x.times(w) * (_STRESS_ON_PLACE if is_place else 1) for w, is_place in self._compared
        ]
        return np.asarray(np.nan_to_num(np.column_stack(parts)))

    @cached_property
    def _traits_of_sales(self) -> Floats:
        return self._traits(self.model.estimate.problem.x)

    @cached_property
    def _by_likeness(self) -> Neighbours:
        return Neighbours(self._traits_of_sales[:, :_MOST_SEARCHED], _CANDIDATES)

    @cached_property
    def _points(self) -> Floats:
        return self.model.points[self.model.rows]

    @cached_property
    def _placed(self) -> Ints:
        return np.flatnonzero(~np.isnan(self._points[:, 0]))

    @cached_property
    def _by_place(self) -> Neighbours:
        return Neighbours(self._points[self._placed], _CANDIDATES)

    def of(self, listings: Listings) -> Iterator[list[Comparable]]:
        """For each listing in turn, the best first. Empty for one that has no value."""
        for some in row_slices(len(listings), _HOUSES_AT_ONCE, "Finding comparable sales"):
            part = listings.take(np.arange(some.start, some.stop), with_text=False)
            predicted = predicted_unseen(self.model, part, with_widths=False)
            ranked = [sales[:COUNT] for sales in self.ranked(part, predicted)]
            houses = np.repeat(np.arange(len(part)), list(map(len, ranked)))
            described = iter(self.describe(part, predicted, houses, np.concatenate(ranked)))
            yield from [[next(described) for _ in sales] for sales in ranked]

    def ranked(self, listings: Listings, predicted: Predicted) -> list[Ints]:
        """For each listing, its candidates from the best down. A row's own house is none."""
        model, found = self.model, [np.empty(0, np.intp)] * len(listings)
        if model.estimate.diverged:
            return found
        x = model.design.encode(listings.by_name, EVERY_ROW)
        traits, points = self._traits(x), listings.points(model.data.location)
        has_value, dates = np.isfinite(predicted.own), effective_dates(model, listings)
        is_placed = ~np.isnan(points[:, 0]) & (len(self._placed) >= COUNT)
        for by_place in (True, False):
            if len(rows := np.flatnonzero(has_value & (is_placed == by_place))):
                chosen = self._ranked(traits[rows], points[rows] if by_place else None, dates[rows])
                for row, sales in zip(rows.tolist(), chosen, strict=True):
                    found[row] = sales
        if listings.own_rows is None:
            return found
        houses = model.data.repeats.house_numbers
        return [
            sales[houses[model.rows[sales]] != houses[own]] if own >= 0 else sales
            for sales, own in zip(found, listings.own_rows.tolist(), strict=True)
        ]

    def _ranked(self, traits: Floats, points: Floats | None, dates: Floats) -> Ints:
        if points is None:
            sales = self._by_likeness.nearest(traits[:, :_MOST_SEARCHED]).positions
            scores, counted = np.zeros(sales.shape), np.ones(len(self._compared))
        else:
            nearest = self._by_place.nearest(points)
            sales, scores = self._placed[nearest.positions], _relative(nearest.distances)
            # Here the distance speaks for the location.
            counted = np.array([1 / _STRESS_ON_PLACE if p else 1 for _, p in self._compared])
        gaps = (self._traits_of_sales[sales] - traits[:, None]) * counted
        scores += _relative(np.linalg.norm(gaps, axis=2))
        if sold := self.model.data.sale_date:
            ages = np.abs(sold.values[self.model.rows[sales]] - dates[:, None])
            scores += _STRESS_ON_TIME * _relative(
                np.nan_to_num(ages, nan=np.fmax.reduce(ages, None, initial=0))
            )
        return np.take_along_axis(sales, np.argsort(scores, axis=1, kind="stable"), axis=1)

    def steps(self, listings: Listings, predicted: Predicted, houses: Ints, sales: Ints) -> Floats:
        """For each pair of a house and a sale: each part's difference, on the model's scale."""
        model, effects = self.model, self.model.effects
        x = model.design.matrix(listings.by_name)
        by_block = effects.between(model.estimate.problem.x[sales], x[houses])
        premiums = predicted.premiums[houses] - effects.premiums_of_sales(sales)
        return effects.by_group(by_block, premiums)

    def facts(self, listings: Listings, houses: Ints, sales: Ints) -> list[SaleFacts]:
        """One for each pair of a house and a sale."""
        model, rows = self.model, self.model.rows[sales]
        prices, points = model.design.target.values[rows], listings.points(model.data.location)
        distances = np.linalg.norm(self._points[sales] - points[houses], axis=1)
        identifiers, dates = _texts(model.table.naming_column, rows), model.data.sale_date
        return [
            {
                "line": int(model.table.lines[row]),
                "identifier": identifiers[n],
                "date": _shown(dates, row),
                "distance": float(distances[n]),
                "price": float(prices[n]),
            }
            for n, row in enumerate(rows.tolist())
        ]

    def describe(
        self, listings: Listings, predicted: Predicted, houses: Ints, sales: Ints
    ) -> list[Comparable]:
        if not len(sales):
            return []
        prices = self.model.design.target.values[self.model.rows[sales]]
        amounts = in_money(self.model, self.steps(listings, predicted, houses, sales), prices)
        names = [group.name for group in self.model.effects.groups]
        return [
            {
                **facts,
                "adjustments": {k: v for k, v in zip(names, own.tolist(), strict=True) if v},
                "adjusted": float(facts["price"] + own.sum()),
            }
            for facts, own in zip(self.facts(listings, houses, sales), amounts, strict=True)
        ]


def in_money(model: Analysis, steps: Floats, prices: Floats) -> Floats:
    """Under a log each part gets its share of the whole step, so no order is favoured."""
    if not model.design.log_target:
        return steps
    total = steps.sum(axis=1)
    is_moved = np.abs(total) > 1e-9
    growth = np.where(is_moved, np.expm1(total) / np.where(is_moved, total, 1), 1)
    return np.asarray(steps * (prices * growth)[:, None])


def _relative(distances: Floats) -> Floats:
    """Squared, and against the usual among a house's candidates, so that two can be added."""
    usual = np.sort(distances, axis=1)[:, distances.shape[1] // 2, None]
    return (distances / (usual + 1e-12)) ** 2


def _texts(column: Column | None, rows: Ints) -> list[str]:
    if not column:
        return [""] * len(rows)
    # In the file's order, since that is the quick way to read cells.
    order = np.argsort(rows, kind="stable")
    texts = column.texts(rows[order])
    return [texts[n] for n in np.argsort(order).tolist()]


def _shown(dates: Column | None, row: int) -> str | None:
    return dates.shown(dates.values[row]) if dates and not np.isnan(dates.values[row]) else None
