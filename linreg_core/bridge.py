"""JSON in, JSON out, for the page. All that a Session holds can be rebuilt from its sources."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any, Literal

import numpy as np

from . import following, progress
from .choosing.choice import Choice, choose
from .design import Design
from .estimate import parameter_names
from .listings import Listings, read_listings, unpriced_listings
from .messages import Cure, LinregError, Notice, counted
from .model import Model, fit_choice
from .reading import Table, read_table
from .report import Json, to_json
from .settings import Settings
from .solvers.normal import estimated_seconds
from .statistics.validation import FOLDS
from .suggest import suggest
from .valuation import Valuation
from .views import check, comparison, data, descent, diagnostics, listing, result, script, working


class Session:
    def __init__(self) -> None:
        self._sources: dict[str, Any] = {"data": "", "list": ""}
        self._chosen = Settings()
        self._cache: dict[str, Any] = {}

    def load(self, slot: Literal["data", "list"], source: Any) -> None:
        """`source` is text, bytes, or a JavaScript byte array, which stays outside the heap."""
        self._sources[slot] = source
        if slot == "data":
            self._cache.clear()
        self._cache.pop("valued", None)

    def call(self, method: str, request: str, listener: progress.Listener) -> str:
        arguments = json.loads(request)
        try:
            self._adopt(Settings().changed(**arguments.pop("settings")))
            with progress.listening(listener), np.errstate(all="ignore"):
                return to_json({"value": _METHODS[method](self, **arguments)})
        except LinregError as error:
            return to_json({"error": error.notice})

    def _source(self, slot: str) -> bytes | str:
        source = self._sources[slot]
        return source if isinstance(source, str | bytes) else bytes(source.to_bytes())

    def _adopt(self, settings: Settings) -> None:
        """Drops what `settings` outdates before anything new is built, to keep the heap small."""
        if settings != self._chosen:
            keep = settings.reading == self._chosen.reading and "table" in self._cache
            self._cache = {"table": self._cache["table"]} if keep else {}
            self._chosen = settings

    def _cached(self, name: str, build: Callable[[], Any]) -> Any:
        if name not in self._cache:
            try:
                self._cache[name] = build()
            except LinregError as error:
                self._cache[name] = error.notice
        if isinstance(self._cache[name], Notice):
            raise LinregError.of(self._cache[name])
        return self._cache[name]

    @property
    def table(self) -> Table:
        table: Table = self._cached("table", lambda: read_table(self._source("data"), self._chosen))
        return table

    @property
    def _settings(self) -> Settings:
        return following.applicable(self._chosen, self.table)

    @property
    def choice(self) -> Choice:
        choice: Choice = self._cached("choice", lambda: choose(self.table, self._settings))
        return choice

    @property
    def model(self) -> Model:
        model: Model = self._cached(
            "model", lambda: fit_choice(self.table, self.choice, self._settings)
        )
        return model

    @property
    def descended(self) -> Model:
        model: Model = self._cached("descended", lambda: self.model.by_method("gradient"))
        return model

    @property
    def valued(self) -> tuple[Listings, Valuation]:
        if "valued" not in self._cache:
            listings = self._listings()
            self._cache["valued"] = listings, listing.value_for_sale(self.model, listings)
        valued: tuple[Listings, Valuation] = self._cache["valued"]
        return valued

    def _listings(self) -> Listings:
        """The list that was given, or else the training rows that have no price."""
        design, source = self.model.design, self._source("list")
        if source.strip():
            return read_listings(design, self.table, source, self._settings.encoding)
        return unpriced_listings(design, self.table)

    def follow(self, basis: dict[str, Any]) -> Json:
        """The user's choices, carried over from the table that they were made for."""
        known, given = following.Basis(**basis), self._chosen
        if known.is_replaced and not self._reads_like(known):
            # How one file had to be read says nothing about another.
            self._adopt(given.changed(encoding=None, sheet=None, separator=None, header=None))
            self._adopt(self._chosen.changed(decimal=None, date_order=None))
        renames = following.renames(known, self.table)
        self._adopt(following.follow(self._chosen, known, self.table))
        self._name_the_start()
        return {
            "settings": None if self._chosen == given else self._chosen,
            "renames": renames,
            "basis": following.Basis.of(self.table),
        }

    def _reads_like(self, basis: following.Basis) -> bool:
        with suppress(LinregError):
            return following.is_like(basis, self.table)
        return False

    def _name_the_start(self) -> None:
        """Version 1 of the stored format holds the starting theta by position."""
        if isinstance(start := self._chosen.start, tuple):
            with suppress(LinregError):
                unstarted = self._settings.changed(method="gradient", iterations=0)
                estimate = fit_choice(self.table, self.choice, unstarted).estimate
                assert estimate.landscape
                names = parameter_names(estimate.design, estimate.landscape)
                self._adopt(self._chosen.changed(start=dict(zip(names, start, strict=False))))

    def fit(self, patient: bool) -> Json:
        """A failed fit still describes the table, so that the user can mend the choice."""
        table, choice, model, failure = self.table, None, None, None
        try:
            choice = self.choice
            if not patient:
                _refuse_long_wait(choice, self._settings)
            model = result.describe_model(self.model)
        except LinregError as error:
            failure = error.notice
        waiting = following.waiting_notices(self._chosen, table)
        described = data.describe_table(table, choice, self._settings)
        return {"table": described, "model": model, "error": failure, "notices": waiting}

    def suggest(self) -> Json:
        listings = None
        # A list that the current model cannot price has nothing to lose.
        with suppress(LinregError):
            listings = self._listings()
        found = suggest(self.table, self._settings, listings)
        before = asdict(self._settings)
        return {
            "sentence": found.sentence,
            "change": {k: v for k, v in asdict(found.settings).items() if v != before[k]},
            "trials": [{"label": label, "kept": kept} for label, kept in found.trials],
        }

    def why(self, house: dict[str, str], row: int | None) -> Json | None:
        if row is None:
            return result.why_this_price(self.model, result.house_of(self.model, house))
        listings, valuation = self.valued
        if row >= len(listings) or np.isnan(valuation.value[row]):
            return None
        one = np.array([row])
        chosen = Listings([column.take(one) for column in listings.columns], listings.lines[one])
        return result.why_this_price(self.model, chosen)


def _refuse_long_wait(choice: Choice, settings: Settings) -> None:
    if settings.method != "normal" or (rows := choice.rows.count) < 2:
        return
    design = Design.learn(
        choice.target, choice.features, np.flatnonzero(choice.rows.usable), settings
    )
    terms = len(design.terms)
    seconds = estimated_seconds(rows, terms) * (FOLDS if settings.ridge == "auto" else 1)
    if seconds > comparison.SLOW_SECONDS and (terms < rows or settings.ridge):
        raise LinregError(
            "slow",
            f"With {counted(terms, 'term')} the normal equation would take about {seconds:,.0f} s. "
            "Gradient descent is the better choice here.",
            Cure("Use gradient descent", {"method": "gradient"}),
        )


_METHODS: dict[str, Callable[..., object]] = {
    "follow": Session.follow,
    "fit": Session.fit,
    "suggest": Session.suggest,
    "why": Session.why,
    "price": lambda s, house: result.price_house(s.model, house),
    "left_out": lambda s, page: data.left_out(s.table, s.choice, page),
    "row": lambda s, line: data.row_at(s.table, line),
    "compare": lambda s, house: comparison.compare(s.model, s.descended, house),
    "descent": lambda s, **view: descent.describe_descent(s.descended, **view),
    "working": lambda s, house: working.describe_working(s.model, house),
    "check": lambda s, text: check.check_answer(s.descended, text),
    "diagnostics": lambda s: diagnostics.describe_diagnostics(s.model),
    "validation": lambda s: diagnostics.describe_validation(s.model),
    "list": lambda s, page: listing.describe_list(*s.valued, page=page),
    "predictions_csv": lambda s: listing.predictions_csv(s.model, *s.valued),
    "coefficients_csv": lambda s: listing.coefficients_csv(s.model),
    "script": lambda s: script.numpy_script(s.model),
}
