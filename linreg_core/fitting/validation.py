"""The one choice of held-out rows, and how a model does on them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from ..arrays import Floats, Ints, evenly_spaced
from ..messages import Fix, LinregError, quoted
from ..settings import Settings
from ..statistics.errors import Errors, errors_of
from ..terms import Design
from .listings import Listings
from .predicted import Predicted
from .splits import FOLDS, Rounds, Split, by_folds, by_latest, by_list, by_share

Scheme = Literal["folds", "share", "latest", "list"]

# The latest sales miss clearly more if it is by a quarter, and by more than chance allows.
_CLEARLY_MORE, _STANDARD_ERRORS = 1.25, 2.5
_FEWEST_TO_SHOW_A_TURN = 15
_MOST_WITH_NEIGHBOURS, _SAMPLE = 50_000, 5000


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
        return errors_of(self.actual[counted], values[counted])


@dataclass(frozen=True, eq=False)
class Validation:
    design: Design
    settings: Settings
    # Fits a split's training rows, and predicts its held-out ones. None if they cannot be fitted.
    predict: Callable[[Split], Predicted | None]
    _rounds: dict[Scheme, Rounds[Predicted | None]] = field(default_factory=dict)

    def chosen(self, listings: Listings | None = None) -> HeldOut | None:
        """None where the rows are too few. `listings` is the user's list, if there is one."""
        scheme = self.scheme(listings)
        self._refuse_impossible(scheme, listings)
        if scheme == "list":
            return self._collect(scheme, Rounds(self.splits(scheme, listings), self.predict))
        return self.by(scheme)

    def scheme(self, listings: Listings | None = None) -> Scheme:
        wanted, choice = self.settings.hold_out, self.design.choice
        if wanted is not None:
            return wanted if isinstance(wanted, str) else "share"
        # The prices in a list of homes are usually asked, and not paid.
        if not choice.subject.is_about_homes and by_list(
            choice, self.design.rows, listings, self.settings
        ):
            return "list"
        return "latest" if self.has_market_turned else "folds"

    def splits(self, scheme: Scheme, listings: Listings | None = None) -> list[Split]:
        choice, rows, settings = self.design.choice, self.design.rows, self.settings
        if scheme == "folds":
            return by_folds(choice, rows) if len(rows) >= FOLDS else []
        if scheme == "share":
            assert isinstance(settings.hold_out, float)
            return by_share(choice, rows, settings.hold_out, settings.seed)
        return (
            by_latest(choice, rows)
            if scheme == "latest"
            else by_list(choice, rows, listings, settings)
        )

    def _refuse_impossible(self, scheme: Scheme, listings: Listings | None) -> None:
        target = quoted(self.design.target.name)
        needs = {
            "latest": "the latest sales needs a date of sale, and ten rows on several dates",
            "list": f"the list needs three rows in it with a true {target}",
        }
        if scheme in needs and not self.splits(scheme, listings):
            fix = Fix("Choose the held-out rows for me", {"hold_out": None})
            raise LinregError("bad_hold_out", f"Holding out {needs[scheme]}.", fix)

    def by(self, scheme: Scheme) -> HeldOut | None:
        return self._collect(scheme, self._rounds_of(scheme))

    def _rounds_of(self, scheme: Scheme) -> Rounds[Predicted | None]:
        if scheme not in self._rounds:
            self._rounds[scheme] = Rounds(self._affordable(self.splits(scheme)), self.predict)
        return self._rounds[scheme]

    def _affordable(self, splits: list[Split]) -> list[Split]:
        """Finding every sale's neighbours would take minutes, and a sample tells as much."""
        if not self.settings.nearby or len(self.design.rows) <= _MOST_WITH_NEIGHBOURS:
            return splits
        return [
            replace(split, held_out=split.held_out[evenly_spaced(len(split.held_out), _SAMPLE)])
            for split in splits[:1]
        ]

    @property
    def unfinished(self) -> Rounds[Predicted | None] | None:
        """Work that the error figure or the ranges still wait for."""
        schemes: list[Scheme] = ["folds"]
        if self.settings.hold_out != "list":
            schemes.append("latest" if self.settings.hold_out is None else self.scheme())
        return next((r for r in map(self._rounds_of, schemes) if not r.is_done), None)

    def _collect(self, scheme: Scheme, rounds: Rounds[Predicted | None]) -> HeldOut | None:
        parts = [part for part in rounds.results() if part]
        if not parts or len(parts) < len(rounds.splits):
            return None
        rows = np.concatenate([split.held_out for split in rounds.splits])
        predicted, order = Predicted.joined(parts), np.argsort(rows)
        order = order[~np.isnan(predicted.own[order])]
        prices = rounds.splits[0].source.houses[self.design.target.name].values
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
