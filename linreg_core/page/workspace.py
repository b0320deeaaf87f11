"""The page's sources, and what follows from them beyond the model."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal, TypeVar

from ..explaining.analysis import Analysis
from ..fitting.effects import Effects
from ..fitting.listings import Listings
from ..messages import LinregError
from ..pipeline import Pipeline
from ..reading import Table, read_leniently
from ..settings import DEFAULTS, Settings
from ..validation.held_out import HeldOut
from ..valuing.comparables import Comparables
from ..valuing.listings import read_listings, unpriced_listings
from ..valuing.valuation import Valuation, value_listings
from .following import applicable, with_usable_formulas

Slot = Literal["data", "list"]
T = TypeVar("T")


class Workspace(Pipeline):
    """Here a choice about a column that the table lacks is no error: it waits for the column."""

    def __init__(self) -> None:
        super().__init__("", DEFAULTS)
        self._list: Any = ""

    def load(self, slot: Slot, source: Any) -> None:
        """`source` is text, bytes, or a JavaScript byte array, which stays outside the heap."""
        if slot == "data":
            self._source = source
            self._forget_from("table")
        else:
            self._list, cache = source, self._cache["fit"]
            self._cache["fit"] = {n: each for n, each in cache.items() if not n.startswith("list ")}

    def source(self, slot: Slot) -> bytes | str:
        source = self._source if slot == "data" else self._list
        return source if isinstance(source, str | bytes) else bytes(source.to_bytes())

    def _read(self) -> Table:
        return read_leniently(self.source("data"), self.chosen)

    def _computed(self, formulas: Mapping[str, str]) -> Table:
        return with_usable_formulas(self.as_read, formulas)

    def _applied(self) -> Settings:
        return applicable(self.chosen, self.table)

    def of_list(self, name: str, build: Callable[[], T]) -> T:
        """What a new list outdates too."""
        return self.cached("fit", f"list {name}", build)

    @property
    def effects(self) -> Effects:
        return self.model.effects

    @property
    def comparables(self) -> Comparables:
        return self.cached("fit", "comparables", lambda: Comparables(self.model))

    @property
    def descended(self) -> Analysis:
        return self.cached("fit", "descended", lambda: self.model.rerun(method="gradient"))

    @property
    def listings(self) -> Listings:
        """The list that was given, or else the training rows that have no price."""

        def build() -> Listings:
            if (source := self.source("list")).strip():
                return read_listings(self.design, self.choice.table, source, self.settings)
            return unpriced_listings(self.choice, self.design, self.settings.as_of)

        return self.of_list("rows", build)

    @property
    def usable_listings(self) -> Listings | None:
        """The list, if one was given and can be read. With true prices it can test the model."""
        with suppress(LinregError):
            return self.listings if len(self._list) else None
        return None

    @property
    def valuation(self) -> Valuation:
        return self.of_list("values", lambda: value_listings(self.model, self.listings))

    @property
    def held_out(self) -> HeldOut | None:
        return self.model.held_out(self.usable_listings)
