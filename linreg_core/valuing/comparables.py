"""Like and near sales for a house, each adjusted by the model for how it differs."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

import numpy as np

from ..arrays import Floats, Ints
from ..fitting.effects import Effects
from ..fitting.listings import Listings
from ..reading import Column
from ..statistics.neighbours import Neighbours

_COUNT = 6
_CANDIDATES = 80
# Likeness goes by the features that move prices most; the search, by the first few of those.
_MOST_COMPARED, _MOST_SEARCHED = 12, 5


class Comparable(TypedDict):
    line: int
    identifier: str
    date: str | None
    # In km, or in the coordinates' own unit where they are not degrees.
    distance: float | None
    price: float
    # By feature, in the target's units. They add up to the step from `price` to `adjusted`.
    adjustments: dict[str, float]
    adjusted: float


@dataclass(frozen=True, eq=False)
class Comparables:
    effects: Effects

    @cached_property
    def _sales(self) -> Ints:
        """Positions among the rows used."""
        model = self.effects.model
        return np.flatnonzero(~model.table.is_among(model.settings.struck_lines)[model.rows])

    @cached_property
    def _compared(self) -> Ints:
        return np.argsort(-self.effects.wholes_of_sales.std(axis=0), kind="stable")[:_MOST_COMPARED]

    def _traits(self, x: Floats) -> Floats:
        """Two houses are as unlike as the model has to adjust between them."""
        effects, blocks = self.effects, self.effects.model.design.blocks
        wholes = [effects.wholes[n] for n in self._compared.tolist()]
        # Two places can be worth nearly the same and be far apart.
        stress = [4 if any(blocks[n].is_of_location for n in w.blocks) else 1 for w in wholes]
        return np.asarray(
            np.nan_to_num(effects.by_whole(effects.parts(x))[:, self._compared]) * stress
        )

    @cached_property
    def _traits_of_sales(self) -> Floats:
        x = self.effects.model.estimate.problem.x
        chunks = np.array_split(self._sales, len(self._sales) * x.columns // 500_000 + 1)
        return np.concatenate([self._traits(x[chunk]) for chunk in chunks])

    @cached_property
    def _by_likeness(self) -> Neighbours:
        return Neighbours(self._traits_of_sales[:, :_MOST_SEARCHED], _CANDIDATES)

    @cached_property
    def _points(self) -> Floats:
        model = self.effects.model
        return model.points[model.rows[self._sales]]

    @cached_property
    def _placed(self) -> Ints:
        return np.flatnonzero(~np.isnan(self._points[:, 0]))

    @cached_property
    def _by_place(self) -> Neighbours:
        return Neighbours(self._points[self._placed], _CANDIDATES)

    def of(self, listings: Listings) -> list[list[Comparable]]:
        """For each listing, the best first. None for one that has no value."""
        model = self.effects.model
        x, location = model.design.matrix(listings.houses), model.choice.location
        predicted = model.predicted(listings, with_widths=False)
        has_value = np.isfinite(predicted.own)
        found: list[list[Comparable]] = [[] for _ in range(len(listings))]
        if model.estimate.diverged or not len(self._sales):
            return found
        points = listings.points(location) if location else np.full((len(x), 2), np.nan)
        is_placed = ~np.isnan(points[:, 0]) & (len(self._placed) >= _COUNT)
        for by_place in (True, False):
            rows = np.flatnonzero(has_value & (is_placed == by_place))
            for start in range(0, len(rows), 1000):
                some = rows[start : start + 1000]
                chosen = self._choose(x[some], points[some] if by_place else None)
                for row, each in zip(
                    some,
                    self._describe(x[some], points[some], predicted.premiums[some], chosen),
                    strict=True,
                ):
                    found[row] = each
        return found

    def _choose(self, x: Floats, points: Floats | None) -> Ints:
        traits = self._traits(x)
        if points is None:
            candidates = self._by_likeness.nearest(traits[:, :_MOST_SEARCHED]).positions
            scores = np.zeros(candidates.shape)
        else:
            nearest = self._by_place.nearest(points)
            candidates, scores = self._placed[nearest.positions], _relative(nearest.distances)
        scores += _relative(
            np.linalg.norm(self._traits_of_sales[candidates] - traits[:, None], axis=2)
        )
        return np.take_along_axis(
            candidates, np.argsort(scores, axis=1, kind="stable")[:, :_COUNT], axis=1
        )

    def _describe(
        self, x: Floats, points: Floats, premiums: Floats, chosen: Ints
    ) -> list[list[Comparable]]:
        model, design = self.effects.model, self.effects.model.design
        # In the file's order, since that is the quick way to read cells.
        order = np.argsort(chosen.ravel(), kind="stable")
        sales, houses = chosen.ravel()[order], order // chosen.shape[1]
        used = self._sales[sales]
        rows = model.rows[used]
        steps = self.effects.steps(x[houses] - model.estimate.problem.x[used])
        steps = self.effects.by_whole(
            steps, premiums[houses] - self.effects.premiums_of_sales(used)
        )
        total, prices = steps.sum(axis=1), design.target.values[rows]
        adjusted = design.to_target_units(design.on_model_scale(prices) + total)
        if design.log_target:
            # Each feature gets its share of the whole step, so that no order of them is favoured.
            is_moved = np.abs(total) > 1e-9
            rates = np.where(is_moved, (adjusted - prices) / np.where(is_moved, total, 1), prices)
            steps *= rates[:, None]
        distances = np.linalg.norm(self._points[sales] - points[houses], axis=1)
        naming = model.table.naming_column
        identifiers = naming.texts(rows) if naming else [""] * len(rows)
        dates = _dates(next((c for c in model.table.columns if c.is_sale_date), None), rows)
        names = [whole.name for whole in self.effects.wholes]
        described: list[Comparable] = [
            {
                "line": int(model.table.lines[rows[n]]),
                "identifier": identifiers[n],
                "date": dates[n],
                "distance": float(distances[n]),
                "price": float(prices[n]),
                "adjustments": {k: v for k, v in zip(names, steps[n].tolist(), strict=True) if v},
                "adjusted": float(adjusted[n]),
            }
            for n in np.argsort(order).tolist()
        ]
        return [
            described[n : n + chosen.shape[1]] for n in range(0, len(described), chosen.shape[1])
        ]


def _relative(distances: Floats) -> Floats:
    """Squared, and against the usual among a house's candidates, so that two can be added."""
    usual = np.sort(distances, axis=1)[:, distances.shape[1] // 2, None]
    return (distances / (usual + 1e-12)) ** 2


def _dates(column: Column | None, rows: Ints) -> list[str | None]:
    if not column:
        return [None] * len(rows)
    return [None if np.isnan(value) else column.shown(value) for value in column.values[rows]]
