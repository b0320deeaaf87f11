"""A model with all that is said of it: how it was chosen, and how it does on held-out rows."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any, Self

import numpy as np

from ..choosing.choice import Choice
from ..choosing.questions import MOST_QUESTIONS, Question, questions_of
from ..fitting.coverage import Coverage, learn_coverage
from ..fitting.effects import Effects
from ..fitting.listings import Listings, file_inputs
from ..fitting.local_levels import learn_local_categories
from ..fitting.model import Model
from ..fitting.redundancy import Identity, learn_identities
from ..fitting.whereabouts import Extents, learn_extents, misplaced_flags, remote_flags
from ..judging.currency import currency_of
from ..judging.sold import sold_in
from ..messages import Notice
from ..reading import Column
from ..settings import Settings
from ..validation.held_out import (
    HeldOut,
    RoundsByScheme,
    Scheme,
    Sold,
    Validation,
    may_hold_out_list,
)
from ..validation.ranges import Ranges
from .notices import about_a_row, fit_notices
from .typical import typical_house, typical_terms


@dataclass(frozen=True, eq=False)
class Analysis(Model):
    choice: Choice
    settings: Settings
    # What the caller adds to the notices, such as what Suggest found.
    remarks: tuple[Notice, ...] = ()
    # Shared by models that differ only in the date of their values.
    rounds: RoundsByScheme = field(default_factory=dict)

    def rerun(self, **changes: Any) -> Self:
        if (other := super().rerun(**changes)) is self:
            return self
        return replace(other, settings=self.settings.changed(**vars(other.options)), rounds={})

    @cached_property
    def questions(self) -> list[Question]:
        """What the judge is unsure of. Once one is answered, the next takes its place."""
        found = chain(questions_of(self.choice, self.settings), about_a_row(self, self.settings))
        return list(islice(found, MOST_QUESTIONS))

    @cached_property
    def inputs(self) -> list[str]:
        """The file's columns that the features are, or are computed from."""
        return [column.name for column in file_inputs(self.table, self.design.columns)]

    @cached_property
    def notices(self) -> list[Notice]:
        """The most serious first. The questions are among them."""
        notices = [*self.questions, *fit_notices(self, self.settings), *self.choice.notices]
        levels = ("error", "warning", "info")
        return sorted([*notices, *self.remarks], key=lambda notice: levels.index(notice.level))

    @cached_property
    def currency(self) -> str:
        chosen = self.settings.currency
        return currency_of(self.choice) if chosen is None else chosen

    @cached_property
    def typical(self) -> dict[str, str]:
        return typical_house(self, {})

    @cached_property
    def local_categories(self) -> list[Column]:
        return learn_local_categories(self)

    @cached_property
    def typical_price(self) -> float | None:
        """The typical house's value, on which effects in per cent are also given in money."""
        is_in_per_cent = self.choice.subject.is_about_prices and self.design.log_target
        if not is_in_per_cent or self.estimate.diverged:
            return None
        return self.effects.typical_in_target_units

    @cached_property
    def effects(self) -> Effects:
        return Effects(self, typical_terms(self, self.typical))

    @cached_property
    def validation(self) -> Validation:
        return Validation(self, self.rounds)

    @cached_property
    def folds(self) -> HeldOut | None:
        return self.validation.by("folds")

    @cached_property
    def ranges(self) -> Ranges:
        return Ranges(self.validation)

    @cached_property
    def identities(self) -> list[Identity]:
        return learn_identities(self)

    @cached_property
    def extents(self) -> list[Extents]:
        return learn_extents(self.design)

    @cached_property
    def coverage(self) -> Coverage | None:
        return learn_coverage(self)

    def whereabouts_flags(self, listings: Listings) -> dict[int, Notice]:
        """At most one for a row. Nothing is learned until some row has coordinates."""
        location = self.data.location
        if not location or np.isnan(points := listings.points(location)).all():
            return {}
        misplaced = misplaced_flags(self.extents, location, points, listings)
        return misplaced | remote_flags(self.coverage, self.data, points)

    @cached_property
    def target_range(self) -> tuple[float, float]:
        values = self.design.target.values[self.rows]
        return float(values.min()), float(values.max())

    def sold(self, listings: Listings | None) -> Sold | None:
        return sold_in(listings, self.choice, self.settings) if listings else None

    def test_sales(self, listings: Listings | None) -> Sold | None:
        """Those of a list, if they could be the held-out rows."""
        return self.sold(listings) if may_hold_out_list(self.data, self.options) else None

    def scheme(self, listings: Listings | None) -> Scheme:
        return self.validation.scheme(self.test_sales(listings))

    def held_out(self, listings: Listings | None) -> HeldOut | None:
        """None where the rows are too few."""
        return self.validation.chosen(self.test_sales(listings))
