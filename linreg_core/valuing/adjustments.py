"""The rows of the grid: what each feature's difference moves each sale's price by."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypedDict

import numpy as np

from ..arrays import Floats, Ints, median
from ..explaining.analysis import Analysis
from ..fitting.effects import Group, Share
from ..fitting.listings import Listings
from ..judging.other_prices import concessions
from ..messages import LinregError, rounded
from ..reading import Column
from ..terms import Feature
from .comparables import in_money
from .dates import effective_dates
from .rates import Period, Rate, read_rate, usual_unit

_FIRST_ROW = np.zeros(1, np.intp)


class Rating(TypedDict):
    """Of a number, for which the preparer can type a rate."""

    # What a bare amount is for, as in "per sqft".
    unit: str
    # Money for one of those, as the model has it among these sales.
    usual: float
    # The rate behind the amounts, in words, and whether it is the preparer's.
    applied: str
    is_own: bool
    # Why the typed one is not applied.
    fault: str


class Adjustment(TypedDict):
    name: str
    kind: Literal["concessions", "time", "location", "house"]
    # This house's value of the feature, then each sale's, and what it moves each price by.
    own: str
    theirs: list[str]
    amounts: list[float]
    rating: Rating | None
    # None of the model's amounts can be told from zero.
    may_be_chance: bool


class _Difference(NamedTuple):
    """Between the house and each sale, in one part of the model, or in time that it leaves out."""

    name: str
    part: Group | None
    # On the model's scale.
    steps: Floats
    # Of a number: its column, and how much more of it the house has.
    column: Column | None = None
    gaps: Floats | None = None
    # The preparer's, or why the one that they typed is not applied.
    rate: Rate | None = None
    fault: str = ""


@dataclass(frozen=True, eq=False)
class Adjusting:
    model: Analysis
    house: Listings
    # Positions among the rows used.
    sales: Ints
    # For each sale, each part's difference on the model's scale.
    steps: Floats
    # As typed, by feature.
    rates: Mapping[str, str]
    period: Period

    def rows(self) -> list[Adjustment]:
        """Concessions, time, location, and then the house, from its largest adjustment down."""
        differences, prices = self._differences, self._prices + self._paid_back
        if not differences:
            return self._concessions()
        steps = np.column_stack([each.steps for each in differences])
        by_theta = in_money(self.model, steps, prices)
        # Under a log the features share one step, in which the preparer's have no part.
        is_by_theta = [not each.rate for each in differences]
        rest = in_money(self.model, steps * is_by_theta, prices)
        rows = list(map(self._row, differences, np.where(is_by_theta, rest, by_theta).T))
        order = ("time", "location", "house")
        rows.sort(key=lambda row: (order.index(row["kind"]), -sum(map(abs, row["amounts"]))))
        return [
            *self._concessions(),
            *(row for row in rows if any(row["amounts"]) or row["rating"]),
        ]

    @cached_property
    def _rows(self) -> Ints:
        return self.model.rows[self.sales]

    @cached_property
    def _prices(self) -> Floats:
        return self.model.design.target.values[self._rows]

    @cached_property
    def _paid_back(self) -> Floats:
        column = concessions(self.model.choice)
        return -np.nan_to_num(column.values[self._rows]) if column else 0 * self._prices

    def _concessions(self) -> list[Adjustment]:
        if not (column := concessions(self.model.choice)) or not self._paid_back.any():
            return []
        return [
            {
                "name": column.name,
                "kind": "concessions",
                "own": "",
                "theirs": [""] * len(self.sales),
                "amounts": self._paid_back.tolist(),
                "rating": None,
                "may_be_chance": False,
            }
        ]

    @cached_property
    def _differences(self) -> list[_Difference]:
        model, passed_over = self.model, self._facts_of_the_sale()
        found = [
            _Difference(part.name, part, own, *self._gaps(_feature(model, part)))
            for part, own in zip(model.effects.groups, self.steps.T, strict=True)
            if part.name not in passed_over
        ]
        if (sold := model.data.sale_date) and not model.design.sale_date:
            gaps = np.nan_to_num(effective_dates(model, self.house)[0] - sold.values[self._rows])
            found.append(_Difference(sold.name, None, 0 * gaps, sold, gaps))
        return list(map(self._with_rate, found))

    def _facts_of_the_sale(self) -> set[str]:
        """Concessions come off in full, and a house that is unsold has no others to compare."""
        choice, houses = self.model.choice, self.house.by_name
        found = {name for name, why in choice.reasons.items() if why.code == "of_the_sale"}
        for feature in self.model.design.features:
            is_of_terms = feature.name in choice.judgement.terms_of_sale
            if is_of_terms and feature.is_missing(houses[feature.name])[0]:
                found.add(feature.name)
        return found | {column.name} if (column := concessions(choice)) else found

    def _gaps(self, feature: Feature | None) -> tuple[Column, Floats] | tuple[None, None]:
        if not feature or not feature.column.is_numeric:
            return None, None
        column = self.house.by_name[feature.name]
        own = feature.stored(column, slice(0, 1)) if np.isnan(column.values[0]) else column.values
        return feature.column, np.nan_to_num(own[0] - feature.column.values[self._rows])

    def _is_size(self, column: Column) -> bool:
        return column.name in self.model.data.subject.floor_areas

    def _with_rate(self, of: _Difference) -> _Difference:
        column, text = of.column, self.rates.get(of.name, "")
        if not column or not text.strip():
            return of
        try:
            return of._replace(rate=read_rate(text, column, self._is_size(column), self.period))
        except LinregError as error:
            return of._replace(fault=str(error))

    def _row(self, of: _Difference, by_theta: Floats) -> Adjustment:
        amounts = self._rounded(by_theta)
        if of.rate and of.gaps is not None:
            amounts = self._rounded(of.rate.amounts(of.gaps, self._prices + self._paid_back))
        here, theirs = self._texts(of)
        return {
            "name": of.name,
            "kind": self._kind(of),
            "own": here,
            "theirs": theirs,
            "amounts": amounts.tolist(),
            "rating": self._rating(of, by_theta),
            "may_be_chance": not of.rate and bool(amounts.any()) and self._may_be_chance(of),
        }

    def _rounded(self, amounts: Floats) -> Floats:
        """To 100 among prices of 50,000 to 500,000, and likewise for others."""
        digits = math.floor(math.log10(2 * median(np.abs(self._prices)) or 1))
        return np.round(amounts, 3 - digits) + 0.0

    def _rating(self, of: _Difference, by_theta: Floats) -> Rating | None:
        column, gaps, currency = of.column, of.gaps, self.model.currency
        if not column or gaps is None or not (gaps.any() or of.rate or of.fault):
            return None
        unit = usual_unit(column, self._is_size(column), self.period)
        usual = rounded(float(by_theta @ gaps / (gaps @ gaps or 1)) / unit.factor, 3)
        applied = f"about {Rate(usual, False, unit).words(currency)}" if usual else ""
        return {
            "unit": unit.words,
            "usual": usual,
            "applied": of.rate.words(currency) if of.rate else applied,
            "is_own": bool(of.rate),
            "fault": of.fault,
        }

    def _kind(self, of: _Difference) -> Literal["time", "location", "house"]:
        if not of.part or of.name == self.model.data.subject.date:
            return "time"
        blocks = (self.model.design.blocks[n] for n in of.part.blocks)
        is_location = of.part.is_location or any(block.is_of_location for block in blocks)
        return "location" if is_location else "house"

    def _may_be_chance(self, of: _Difference) -> bool:
        model, covariance = self.model, self.model.estimate.covariance
        if not covariance or not of.part or not (feature := _feature(model, of.part)):
            return False
        changes = np.zeros((len(self.sales), len(model.design.terms)))
        for block, span, own in self._shares:
            if block is feature:
                changes[:, span] = own
        return not any(
            abs(of.steps[n]) > covariance.critical * covariance.contrast_se(changes[n])
            for n in np.argsort(-np.abs(of.steps)).tolist()
            if of.steps[n]
        )

    @cached_property
    def _shares(self) -> list[Share]:
        model = self.model
        sales = model.estimate.problem.x[self.sales]
        house = np.broadcast_to(model.design.matrix(self.house.by_name), sales.shape)
        return list(model.effects.shares(sales, house))

    def _texts(self, of: _Difference) -> tuple[str, list[str]]:
        """Location is told by its finest place."""
        model, none = self.model, [""] * len(self.sales)
        if of.column and self._kind(of) == "time":
            return of.column.shown(effective_dates(model, self.house)[0]), none
        blocks = [model.design.blocks[n] for n in of.part.blocks] if of.part else []
        named = [b for b in blocks if isinstance(b, Feature) and (len(blocks) == 1 or b.is_place)]
        if not (feature := max(named, key=lambda each: len(each.terms), default=None)):
            return "", none
        return shown_of_house(self.house.by_name[feature.name]), shown(feature.column, self._rows)


def _feature(model: Analysis, part: Group) -> Feature | None:
    block = None if part.is_location else model.design.blocks[part.blocks[0]]
    return block if isinstance(block, Feature) else None


def shown_of_house(column: Column) -> str:
    return shown(column, _FIRST_ROW)[0]


def shown(column: Column, rows: Ints) -> list[str]:
    if column.role == "date":
        return ["latest" if np.isnan(v) else column.shown(v) for v in column.values[rows].tolist()]
    if column.inputs or (column.is_numeric and not column.cells):
        return ["missing" if np.isnan(v) else column.shown(v) for v in column.values[rows].tolist()]
    is_none = column.values[rows] == 0 if column.is_numeric else np.zeros(len(rows), bool)
    pairs = zip(column.texts(rows), is_none.tolist(), strict=True)
    return [text[:40] or ("none" if is_so else "missing") for text, is_so in pairs]
