"""The range of a value: the classical interval where it holds, else from held-out errors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Flags, Floats, correlation, evenly_spaced, median, ranked
from ..fitting.estimate import Estimate
from ..fitting.listings import Listings
from ..fitting.predicted import Predicted
from ..fitting.splits import FOLDS
from ..settings import Intervals
from ..statistics.error_bands import ErrorBands
from ..terms import Design
from .held_out import HeldOut, Validation

Bounds = tuple[Floats, Floats]
# For rows that nearby sales play a part in, under True, and for the others.
Bands = dict[bool, ErrorBands]

# The classical interval fails if the rows outside it are more or fewer than stated by this share,
# and by more than chance allows.
_OVERALL_SLACK, _SLACK_OF_A_FIFTH, _STANDARD_ERRORS = 0.2, 0.5, 2.5
# Under a low level, the share is of no more than a tenth of the rows.
_MOST_OUTSIDE = 0.1
# Fewer sales cannot show that it holds, and on real ones it then covers only about 90%.
_FEWEST_TO_TEST = 30
_MOST_LEARNED_FROM = 25_000
# A market that has left its trend tends to move further from it before the next sale.
_GROWTH_OF_A_LEAN = 0.25


@dataclass(frozen=True, eq=False)
class Ranges:
    validation: Validation

    @property
    def estimate(self) -> Estimate:
        return self.validation.model.estimate

    @cached_property
    def uses_nearby(self) -> bool:
        return self.validation.model.uses_nearby

    @cached_property
    def design(self) -> Design:
        return self.validation.design

    @cached_property
    def is_for_prices(self) -> bool:
        prices = self.design.target.values[self.design.rows]
        return bool(self.design.data.subject.is_about_prices and (prices > 0).all())

    @property
    def _can_be_classical(self) -> bool:
        is_least_squares = (
            self.estimate.inference is not None and self.estimate.robust_weights is None
        )
        return is_least_squares and not self.uses_nearby

    @property
    def exist(self) -> bool:
        """An exact fit and an unfinished descent have none."""
        estimate = self.estimate
        return estimate.converged and bool(
            estimate.inference or estimate.is_penalised or self.uses_nearby
        )

    @cached_property
    def need_held_out_rows(self) -> bool:
        wanted = self.estimate.options.intervals
        is_classical = wanted == "classical" or (wanted is None and not self.is_for_prices)
        return self.exist and not (is_classical and self._can_be_classical)

    @cached_property
    def source(self) -> Intervals | None:
        """For a house that is valued as of the latest sale."""
        return "held-out" if self._latest else self.source_in_the_past

    @cached_property
    def source_in_the_past(self) -> Intervals | None:
        if not self.need_held_out_rows:
            return "classical" if self.exist else None
        if not self._folds:
            return "classical" if self._can_be_classical else None
        may_be_classical = self._can_be_classical and self.estimate.options.intervals is None
        return "classical" if may_be_classical and self._holds(self._folds) else "held-out"

    @cached_property
    def _folds(self) -> HeldOut | None:
        return self.validation.by("folds")

    @cached_property
    def _latest(self) -> HeldOut | None:
        is_used = self.need_held_out_rows and self.validation.scheme() == "latest"
        return self.validation.by("latest") if is_used else None

    def _holds(self, folds: HeldOut) -> bool:
        """Whether the classical interval stays above zero, and covers cheap and dear alike."""
        inference, predicted = self.estimate.inference, folds.predicted
        assert inference
        lowest = (self.estimate.problem.y - self.estimate.residuals).min()
        margin, level = inference.prediction_margin, inference.level
        sizes = np.abs(folds.residuals) / predicted.margins
        is_untested = len(sizes) < _FEWEST_TO_TEST or np.isnan(sizes).any()
        if is_untested or self.design.to_target_units(lowest - margin) <= 0:
            return False
        is_inside = (sizes <= 1)[np.argsort(predicted.own)]
        fifths = np.array_split(is_inside, 5)
        # With few rows, errors that grow with the value show long before the coverage does.
        growth = abs(correlation(sizes, predicted.own))
        return not (
            _is_off(is_inside, level, _OVERALL_SLACK)
            or any(_is_off(fifth, level, _SLACK_OF_A_FIFTH) for fifth in fifths)
            or growth > max(0.05, _STANDARD_ERRORS / np.sqrt(len(sizes)))
        )

    @cached_property
    def bands_of_folds(self) -> Bands:
        """Empty where no range rests on held-out rows."""
        return self._bands(self._folds) if self.need_held_out_rows and self._folds else {}

    @cached_property
    def bands_of_latest(self) -> tuple[float, Bands] | None:
        """Where the market has turned: the date from which they hold, and the bands."""
        if not self._latest or not (date := self.design.data.sale_date):
            return None
        return float(date.values[self._latest.rows].min()), self._bands(self._latest)

    def of(self, predicted: Predicted, listings: Listings) -> Bounds:
        """In the target's units. NaN where there is none."""
        low, high = self._in_the_past(predicted)
        if self.bands_of_latest and (date := self.design.data.sale_date):
            start, bands = self.bands_of_latest
            own = listings.find(date)
            is_past = (own.values if own else np.full(len(listings), np.nan)) < start
            lately = self._from_errors(bands, predicted)
            low, high = np.where(is_past, low, lately[0]), np.where(is_past, high, lately[1])
        return low, high

    def are_classical(self, predicted: Predicted, low: Floats) -> Flags:
        """Which of the ranges that start at `low` are the textbook's prediction interval."""
        return np.asarray(low == self._classical(predicted)[0])

    def _in_the_past(self, predicted: Predicted) -> Bounds:
        source, none = self.source_in_the_past, np.full(len(predicted.own), np.nan)
        if source == "held-out":
            return self._from_errors(self.bands_of_folds, predicted)
        low, high = self._classical(predicted) if source else (none, none)
        if self.need_held_out_rows and (low <= 0).any():
            # Far from the sales, an interval that holds among them can still reach zero.
            other = self._from_errors(self.bands_of_folds, predicted)
            low, high = np.where(low <= 0, other[0], low), np.where(low <= 0, other[1], high)
        return low, high

    def _classical(self, predicted: Predicted) -> Bounds:
        in_units = self.design.to_target_units
        return in_units(predicted.own - predicted.margins), in_units(
            predicted.own + predicted.margins
        )

    @cached_property
    def cheap_prices(self) -> tuple[float, float]:
        """The lowest, and the top of the cheapest twentieth."""
        prices = self.design.target.values[self.design.rows]
        return float(prices.min()), ranked(prices, len(prices) // 20)

    def _origins(self, predicted: Predicted) -> Bounds:
        """Where errors below and above are measured from, on their scale: for prices, the log.

        Straight money can give a value near zero, from which a rise in per cent means nothing,
        and a value below zero, from which a fall means nothing either.
        """
        values = predicted.values
        if not self.is_for_prices or self.design.log_target:
            return values, values
        lowest, cheap = self.cheap_prices
        return np.log(np.where(values <= 0, lowest, values)), np.log(np.maximum(values, cheap))

    @property
    def _is_in_logs(self) -> bool:
        return self.is_for_prices or self.design.log_target

    def _bands(self, known: HeldOut, among: Flags | None = None) -> Bands:
        """`among` marks the held-out rows to learn from."""
        actual = np.log(known.actual) if self._is_in_logs else known.actual
        among = np.ones(len(actual), dtype=bool) if among is None else among
        bands = {}
        for is_placed in (False, True):
            # A house with no coordinates is judged by the errors of theta alone.
            old = known.predicted if is_placed else known.predicted.without_nearby()
            some = np.flatnonzero(among & (old.is_placed == is_placed))
            if not len(some):
                continue
            if len(some) > _MOST_LEARNED_FROM:
                by_value = some[np.argsort(old.values[some])]
                some = by_value[evenly_spaced(len(some), _MOST_LEARNED_FROM)]
            old = old.take(some)
            errors = actual[some] - actual[some].clip(*self._origins(old))
            if known.by == "latest":
                errors += _GROWTH_OF_A_LEAN * median(errors)
            # That the latest sales erred one way does not say that the next will.
            may_lean, level = known.by == "folds", self.estimate.options.confidence
            bands[is_placed] = ErrorBands.learn(old.values, errors / old.widths, level, may_lean)
        return bands

    def _from_errors(self, bands: Bands, new: Predicted) -> Bounds:
        ends = np.full((2, len(new.own)), np.nan)
        for is_placed, own in bands.items():
            wanted = new.is_placed == is_placed
            ends[:, wanted] = own.at(new.values[wanted])
        ends = np.array(self._origins(new)) + ends * new.widths
        low, high = np.exp(ends) if self._is_in_logs else ends
        return low, high

    def coverage(self, held_out: HeldOut) -> float:
        """The share of these rows inside a range that was set without them, or NaN."""
        predicted = held_out.predicted
        is_own_source = held_out.by == "folds" and self.source_in_the_past == "held-out"
        if is_own_source or (held_out.by == "latest" and self._latest):
            low, high = ends = np.empty((2, len(held_out.rows)))
            # By value, so that the file's order plays no part.
            ranks = np.argsort(np.lexsort((held_out.actual, predicted.values.astype(np.float32))))
            for part in range(FOLDS):
                is_in = ranks % FOLDS == part
                bands = self._bands(held_out, among=~is_in)
                ends[:, is_in] = self._from_errors(bands, predicted.take(is_in))
        else:
            low, high = self._in_the_past(predicted)
        is_inside = (low <= held_out.actual) & (held_out.actual <= high)
        return np.nan if np.isnan(low).any() else float(is_inside.mean())


def _is_off(is_inside: Flags, level: float, slack: float) -> bool:
    chance = _STANDARD_ERRORS * np.sqrt(level * (1 - level) / len(is_inside))
    allowed = slack * min(1 - level, _MOST_OUTSIDE)
    return bool(abs(is_inside.mean() - level) > max(allowed, chance))
