"""The page's sources and settings, and each stage of the work that follows from them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, TypeVar, cast

from ..choosing.choice import Choice, choose
from ..fitting.curve import with_true_prices
from ..fitting.effects import Effects
from ..fitting.listings import Listings
from ..fitting.model import Model, fit_training, learn_design
from ..fitting.training import Training
from ..messages import LinregError, Notice
from ..reading import Table, read_leniently
from ..settings import STAGES, Settings, Stage
from ..terms import Design
from ..valuing.comparables import Comparables
from ..valuing.listings import read_listings, unpriced_listings
from .following import applicable

Slot = Literal["data", "list"]
T = TypeVar("T")


class Workspace:
    """A cache: all that it holds can be rebuilt from the sources and the settings."""

    def __init__(self) -> None:
        self._sources: dict[Slot, Any] = {"data": "", "list": ""}
        self._cache: dict[Stage, dict[str, object]] = {stage: {} for stage in STAGES}
        # As the user chose them, with any that do not apply to this table.
        self.chosen = Settings()

    def load(self, slot: Slot, source: Any) -> None:
        """`source` is text, bytes, or a JavaScript byte array, which stays outside the heap."""
        self._sources[slot] = source
        if slot == "data":
            self._forget_from("table")
        for name in ("listings", "values"):
            self._cache["fit"].pop(name, None)

    def adopt(self, settings: Settings) -> None:
        """Drops what `settings` outdates before anything new is built, to keep the heap small."""
        for stage in STAGES:
            if settings.key_of(stage) != self.chosen.key_of(stage):
                self._forget_from(stage)
                break
        self.chosen = settings

    def _forget_from(self, first: Stage) -> None:
        for stage in STAGES[STAGES.index(first) :]:
            self._cache[stage].clear()

    def cached(self, stage: Stage, name: str, build: Callable[[], T]) -> T:
        """A refusal is kept too: finding it can take as long as success."""
        cache = self._cache[stage]
        if name not in cache:
            try:
                cache[name] = build()
            except LinregError as error:
                cache[name] = error.notice
        if isinstance(found := cache[name], Notice):
            raise LinregError.of(found)
        return cast(T, found)

    def _source(self, slot: Slot) -> bytes | str:
        source = self._sources[slot]
        return source if isinstance(source, str | bytes) else bytes(source.to_bytes())

    @property
    def table(self) -> Table:
        return self.cached(
            "table", "table", lambda: read_leniently(self._source("data"), self.chosen)
        )

    @property
    def settings(self) -> Settings:
        return self.cached("fit", "settings", lambda: applicable(self.chosen, self.table))

    @property
    def choice(self) -> Choice:
        return self.cached("choice", "choice", lambda: choose(self.table, self.settings))

    @property
    def design(self) -> Design:
        return self.cached("design", "design", lambda: learn_design(self.choice, self.settings))

    @property
    def training(self) -> Training:
        return self.cached("factor", "training", lambda: Training(self.design, self.settings))

    @property
    def model(self) -> Model:
        def build() -> Model:
            return fit_training(self.choice, self.training, self.settings)

        return self.cached("fit", "model", build)

    @property
    def effects(self) -> Effects:
        return self.cached("fit", "effects", lambda: Effects(self.model))

    @property
    def comparables(self) -> Comparables:
        return self.cached("fit", "comparables", lambda: Comparables(self.effects))

    @property
    def descended(self) -> Model:
        return self.cached("fit", "descended", lambda: self.model.refit(method="gradient"))

    @property
    def listings(self) -> Listings:
        """The list that was given, or else the training rows that have no price."""

        def build() -> Listings:
            if (source := self._source("list")).strip():
                return read_listings(self.design, self.choice.table, source, self.settings)
            return unpriced_listings(self.design, self.choice.table).as_of(
                self.settings.as_of, self.design
            )

        return self.cached("fit", "listings", build)

    @property
    def priced_listings(self) -> Listings | None:
        """The list, if it can be read and has true prices: the user's own validation set."""
        with suppress(LinregError):
            return with_true_prices(self.listings, self.design)
        return None
