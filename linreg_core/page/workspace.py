"""The page's sources and settings, and each stage of the work that follows from them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, TypeVar, cast

from ..choosing.choice import Choice
from ..fitting.effects import Effects
from ..fitting.first_model import FirstModel, decide
from ..fitting.listings import Listings
from ..fitting.model import Model, fit_training, learn_design
from ..fitting.training import Training
from ..fitting.validation import HeldOut
from ..messages import LinregError, Notice
from ..reading import Table, read_leniently
from ..settings import STAGES, Settings, Stage
from ..terms import Design
from ..valuing.comparables import Comparables
from ..valuing.listings import read_listings, unpriced_listings
from ..valuing.valuation import Valuation, value_listings
from .following import applicable, computed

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
        self._cache["fit"] = {
            name: value
            for name, value in self._cache["fit"].items()
            if not name.startswith("list ")
        }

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

    def of_list(self, name: str, build: Callable[[], T]) -> T:
        """What a new list outdates too."""
        return self.cached("fit", f"list {name}", build)

    def latest(self, stage: Stage, name: str, key: object, build: Callable[[], T]) -> T:
        """Keeps only the answer for the latest `key`, where all of them would fill the memory."""
        held = cast(tuple[object, T] | None, self._cache[stage].get(name))
        if held is None or held[0] != key:
            held = self._cache[stage][name] = key, build()
        return held[1]

    def source(self, slot: Slot) -> bytes | str:
        source = self._sources[slot]
        return source if isinstance(source, str | bytes) else bytes(source.to_bytes())

    @property
    def as_read(self) -> Table:
        return self.cached(
            "table", "table", lambda: read_leniently(self.source("data"), self.chosen)
        )

    @property
    def table(self) -> Table:
        return self.cached("columns", "table", lambda: computed(self.as_read, self.chosen))

    @property
    def settings(self) -> Settings:
        return self.cached("fit", "settings", lambda: applicable(self.chosen, self.table))

    @property
    def choice(self) -> Choice:
        return self.cached(
            "choice", "choice", lambda: decide(self.table, self.settings, self.first_model)
        )

    def first_model(self, plain: Settings, work: Callable[[], FirstModel]) -> FirstModel:
        return self.cached("columns", f"first model {plain.of_stage('choice')}", work)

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
        return self.of_list("rows", lambda: self.listings_for(self.design))

    def listings_for(self, design: Design) -> Listings:
        """The list that was given, or else the training rows that have no price."""
        if (source := self.source("list")).strip():
            return read_listings(design, design.choice.table, source, self.settings)
        return unpriced_listings(design, self.settings.as_of)

    @property
    def usable_listings(self) -> Listings | None:
        """The list, if one was given and can be read. With true prices it can test the model."""
        with suppress(LinregError):
            return self.listings if len(self._sources["list"]) else None
        return None

    @property
    def valuation(self) -> Valuation:
        return self.of_list("values", lambda: value_listings(self.model, self.listings))

    @property
    def held_out(self) -> HeldOut | None:
        return self.model.validation.chosen(self.usable_listings)
