"""The one choice of held-out rows, and how a model does on them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from ..arrays import Floats, Ints
from ..fitting.lambdas import from_the_whole
from ..fitting.listings import Listings
from ..fitting.model import Model
from ..fitting.predicted import Predicted
from ..fitting.splits import FOLDS, Rounds, Split, by_folds, by_latest, by_share
from ..messages import Fix, LinregError, quoted
from ..settings import Options
from ..statistics.errors import Errors, errors_of
from ..terms import Dataset, Design

Scheme = Literal["folds", "share", "latest", "list"]
RoundsByScheme = dict[Scheme, Rounds[Predicted | None]]

# The latest sales miss clearly more if it is by a quarter, and by more than chance allows.
_CLEARLY_MORE, _STANDARD_ERRORS = 1.25, 2.5
_FEWEST_TO_SHOW_A_TURN = 15
_MOST_WITH_NEIGHBOURS, _SAMPLE = 50_000, 5000
# With more rows than this for each term, leverage hardly widens a held-out row's range.
_ROWS_A_TERM = 50
_MANY_ROWS, _MANY_TERMS = 200, 2000


@dataclass(frozen=True, eq=False)
class Sold:
    """A list, some of whose rows have true prices and so can test a model."""

    listings: Listings
    rows: Ints
    # How many of its other rows there are, by reason.
    left_out: dict[str, int]


def by_list(rows: Ints, sold: Sold | None) -> list[Split]:
    """Empty unless a few of the listings are sales."""
    return [Split(rows, sold.rows, sold.listings)] if sold and len(sold.rows) >= 3 else []


def chosen_splits(data: Dataset, options: Options, by: Scheme, sold: Sold | None) -> list[Split]:
    rows = data.spec.rows
    if by == "folds":
        return by_folds(data, rows) if len(rows) >= FOLDS else []
    if by == "share":
        assert isinstance(options.hold_out, float)
        return by_share(data, rows, options.hold_out, options.seed)
    return by_latest(data, rows) if by == "latest" else by_list(rows, sold)


def asked_scheme(data: Dataset, options: Options, sold: Sold | None) -> Scheme | None:
    """None where it depends on how the model does."""
    if (wanted := options.hold_out) is not None:
        return wanted if isinstance(wanted, str) else "share"
    return "list" if may_hold_out_list(data, options) and by_list(data.spec.rows, sold) else None


def may_hold_out_list(data: Dataset, options: Options) -> bool:
    # The prices in a list of homes are usually asked, and not paid.
    is_automatic = options.hold_out is None and not data.subject.is_about_homes
    return is_automatic or options.hold_out == "list"


@dataclass(frozen=True, eq=False)
class HeldOut:
    by: Scheme
    design: Design
    # Of the table, or of the list. In order.
    rows: Ints
    # In the target's units.
    actual: Floats
    predicted: Predicted

    @property
    def values(self) -> Floats:
        return self.design.to_target_units(self.predicted.values)

    @property
    def residuals(self) -> Floats:
        """On the model's scale."""
        return self.design.on_model_scale(self.actual) - self.predicted.values

    def errors(self, with_nearby: bool = True) -> Errors:
        """With nearby sales, of the rows that have the coordinates for them."""
        predicted = self.predicted if with_nearby else self.predicted.without_nearby()
        counted = predicted.is_placed | ~predicted.is_placed.any()
        values = self.design.to_target_units(predicted.values)
        return errors_of(self.actual[counted], values[counted], self.design.data.subject.is_in_logs)


@dataclass(frozen=True, eq=False)
class Validation:
    model: Model
    _rounds: RoundsByScheme = field(default_factory=dict)

    @property
    def design(self) -> Design:
        return self.model.design

    @cached_property
    def _options_of_folds(self) -> Options:
        options, training = self.model.options, self.model.estimate.training
        # A converged descent is at the minimum, which the folds reach sooner without it.
        if self.model.converged and training.is_small:
            options = options.changed(method="normal")
        # Folds within folds would take five times as long, for nearly the same lambda.
        return options.changed(lasso=training.strength) if options.lasso == "auto" else options

    @property
    def takes_folds_from_the_whole(self) -> bool:
        """A slow, wide ridge does. Its rows are so many that no fifth of them moves its scaling."""
        model, problem = self.model, self.design.problem
        is_plain_ridge = model.options.ridge and model.options.loss == "squared"
        is_slow = problem.is_wide and problem.rows >= _MANY_ROWS and problem.columns > _MANY_TERMS
        return bool(is_plain_ridge and is_slow and model.converged and not model.uses_nearby)

    def _from_the_whole(self, split: Split) -> Predicted:
        training, weights = self.model.estimate.training, self.design.data.weights
        [own] = from_the_whole(self.design, training.scaler, np.array([training.strength]), split)
        widths = weights.values[split.held_out] ** -0.5 if weights else np.ones(len(own))
        is_placed = np.zeros(len(own), dtype=bool)
        return Predicted(own, np.zeros(len(own)), is_placed, widths, np.full(len(own), np.nan))

    def _predict(self, split: Split) -> Predicted | None:
        """Fits the training rows, and predicts the others. None if they cannot be fitted."""
        model = self.model
        if len(split.training) < model.rows_used:
            if self.takes_folds_from_the_whole:
                return self._from_the_whole(split)
            try:
                model = model.on_rows(split.training, self._options_of_folds)
            except LinregError:
                return None
        is_thin = model.rows_used < _ROWS_A_TERM * len(model.names)
        return model.predicted(split.listings, with_leverage=is_thin)

    def chosen(self, sold: Sold | None = None) -> HeldOut | None:
        """None where the rows are too few."""
        scheme = self.scheme(sold)
        self._refuse_impossible(scheme, sold)
        if scheme == "list":
            return self._collect(scheme, Rounds(self.splits(scheme, sold), self._predict))
        return self.by(scheme)

    def scheme(self, sold: Sold | None = None) -> Scheme:
        asked = asked_scheme(self.model.data, self.model.options, sold)
        return asked or ("latest" if self.has_market_turned else "folds")

    def splits(self, scheme: Scheme, sold: Sold | None = None) -> list[Split]:
        return chosen_splits(self.model.data, self.model.options, scheme, sold)

    def _refuse_impossible(self, scheme: Scheme, sold: Sold | None) -> None:
        target = quoted(self.design.target.name)
        needs = {
            "latest": "the latest sales needs a date of sale, and ten rows on several dates",
            "list": f"the list needs three rows in it with the features and a true {target}",
        }
        if scheme in needs and not self.splits(scheme, sold):
            fix = Fix("Choose the held-out rows for me", {"hold_out": None})
            raise LinregError("bad_hold_out", f"Holding out {needs[scheme]}.", fix)

    def by(self, scheme: Scheme) -> HeldOut | None:
        return self._collect(scheme, self._rounds_of(scheme))

    def _rounds_of(self, scheme: Scheme) -> Rounds[Predicted | None]:
        if scheme not in self._rounds:
            self._rounds[scheme] = Rounds(self._affordable(self.splits(scheme)), self._predict)
        return self._rounds[scheme]

    def _affordable(self, splits: list[Split]) -> list[Split]:
        """Finding every sale's neighbours would take minutes, and a sample tells as much."""
        if not self.model.options.nearby or len(self.design.rows) <= _MOST_WITH_NEIGHBOURS:
            return splits
        return [
            replace(split, held_out=self.design.data.sample(split.held_out, _SAMPLE))
            for split in splits[:1]
        ]

    @property
    def unfinished(self) -> Rounds[Predicted | None] | None:
        """Work that the error figure or the ranges still wait for."""
        schemes: list[Scheme] = ["folds"]
        if self.model.options.hold_out != "list":
            schemes.append("latest" if self.model.options.hold_out is None else self.scheme())
        return next((r for r in map(self._rounds_of, schemes) if not r.is_done), None)

    def _collect(self, scheme: Scheme, rounds: Rounds[Predicted | None]) -> HeldOut | None:
        parts = [part for part in rounds.results() if part]
        if not parts or len(parts) < len(rounds.splits):
            return None
        rows = np.concatenate([split.held_out for split in rounds.splits])
        predicted, order = Predicted.joined(parts), np.argsort(rows)
        order = order[~np.isnan(predicted.own[order])]
        prices = rounds.splits[0].source.by_name[self.design.target.name].values
        if not len(order) or not np.isfinite(predicted.own[order]).all():
            return None
        return HeldOut(scheme, self.design, rows[order], prices[rows[order]], predicted.take(order))

    @cached_property
    def has_market_turned(self) -> bool:
        """Whether the latest sales, predicted from the earlier ones, miss clearly more."""
        latest = self.by("latest")
        if (
            not latest
            or len(latest.rows) < _FEWEST_TO_SHOW_A_TURN
            or not (folds := self.by("folds"))
        ):
            return False
        is_positive = (folds.actual > 0).all()
        lately, usually = (
            np.abs(each.values - each.actual) / (each.actual if is_positive else 1)
            for each in (latest, folds)
        )
        chance = _STANDARD_ERRORS * lately.std() / np.sqrt(len(lately))
        return bool(lately.mean() > max(_CLEARLY_MORE * usually.mean(), usually.mean() + chance))
