"""From a source and settings to a model, in stages that are each worked out once.

The page, the command, `fit`, `refit`, kept models and earlier pickles all come this way.
"""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, Literal, Self, TypeVar, cast

import numpy as np

from .arrays import crc
from .choosing.choice import Choice, choose, preparation_of
from .choosing.judgement import Judged, Judgement
from .choosing.reason import Reason
from .choosing.refusals import refuse_unfittable
from .explaining.analysis import Analysis
from .fitting.estimate import estimate
from .fitting.listings import Listings
from .fitting.training import Training
from .formulas import formula_of, with_formulas
from .judging.judge import judge
from .judging.parts import named_parts
from .judging.suggesting import Suggestion, suggest
from .messages import LinregError, Notice, listed
from .plain import checksum
from .reading import Column, Table, read_again
from .settings import BY_ROW, DEFAULTS, STAGES, Settings, Stage
from .spec import Preparation
from .terms import Design, prepared
from .validation.held_out import RoundsByScheme

T = TypeVar("T")
# The properties that can be refused. The last two are the page's.
Result = Literal[
    "as_read", "judgement", "prepared", "choice", "design", "model", "list_file", "listings"
]


class Pipeline:
    """A cache: all that it holds can be rebuilt from the source, the settings and `stored`."""

    def __init__(self, source: Any, settings: Settings, stored: Judged | None = None) -> None:
        self._source = source
        self.chosen, self._stored = settings, stored
        self._cache: dict[Stage, dict[str, object]] = {stage: {} for stage in STAGES}

    def adopt(self, settings: Settings, stored: Judged | None) -> None:
        """Drops what is outdated before anything new is built, to keep the heap small."""
        for stage in STAGES:
            is_other_judgement = stage == "judgement" and stored != self._stored
            if is_other_judgement or settings.key_of(stage) != self.chosen.key_of(stage):
                self._forget_from(stage)
                break
        self.chosen, self._stored = settings, stored

    def change(self, settings: Settings) -> None:
        self.adopt(settings, self._stored)

    def branch(self, settings: Settings, stored: Judged | None = None) -> Self:
        """For other settings. The two share every stage that serves both."""
        other = copy(self)
        other._cache = dict(self._cache)
        other.adopt(settings, stored or self._stored)
        return other

    def _forget_from(self, first: Stage) -> None:
        for stage in STAGES[STAGES.index(first) :]:
            self._cache[stage] = {}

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

    def latest(self, stage: Stage, name: str, key: object, build: Callable[[], T]) -> T:
        """Keeps only the answer for the latest `key`, where all of them would fill the memory."""
        held = cast(tuple[object, T] | None, self._cache[stage].get(name))
        if held is None or held[0] != key:
            held = self._cache[stage][name] = key, build()
        return held[1]

    def has(self, result: Result) -> bool:
        """For work that can do without it. Whatever needs it raises the refusal, and says why."""
        try:
            getattr(self, result)
        except LinregError:
            return False
        return True

    @property
    def as_read(self) -> Table:
        return self.cached("table", "table", self._read)

    def _read(self) -> Table:
        table: Table = self._source
        if table.read_with.textbook != self.chosen.textbook:
            table = read_again(table, table.read_with.changed(textbook=self.chosen.textbook))
        given = table.resolve(self.chosen, ["table"]).changed(textbook=False).where(stage="table")
        if late := [
            name
            for name, value in given.items()
            if value not in (getattr(DEFAULTS, name), getattr(table.read_with, name))
        ]:
            message = (
                f"This table was read without {listed(late)}. Give that to read_table, not to fit."
            )
            raise LinregError("bad_setting", message)
        return table

    @property
    def table(self) -> Table:
        """With its computed columns and any part of a text that is named, before any cleaning."""

        def build() -> Table:
            formulas = {**named_parts(self.as_read, self.chosen), **self.chosen.columns}
            key = list(formulas.items())
            return self.latest("columns", "table", key, lambda: self._computed(formulas))

        return self.cached("fit", "table", build)

    def _computed(self, formulas: Mapping[str, str]) -> Table:
        return with_formulas(self.as_read, formulas)

    @property
    def settings(self) -> Settings:
        """As they apply, with every column under its true name."""
        return self.cached("fit", "settings", self._applied)

    def _applied(self) -> Settings:
        return self.table.resolve(self.chosen.with_a_method())

    @property
    def basis(self) -> str:
        return self.cached("judgement", "basis", lambda: self._basis_under(self.settings))

    def _basis_under(self, settings: Settings) -> str:
        """Of the cells, and the settings that the judge sees. Rows count by their place."""
        rows = [np.flatnonzero(self.table.is_among(getattr(settings, name))) for name in BY_ROW]
        unnamed = settings.changed(**dict.fromkeys(BY_ROW, ()))
        seen = unnamed.where(stage="judgement"), settings.roles, settings.textbook
        return checksum(self.data_checksum, settings.columns, rows, seen)

    @property
    def _obeyed(self) -> Judged | None:
        """The stored judgement, unless what it was made from has changed."""
        stored = self._stored
        return self.cached(
            "judgement", "obeyed", lambda: stored if stored and self._still_holds(stored) else None
        )

    def _still_holds(self, stored: Judged) -> bool:
        """Naming the target that was guessed, as a kept model does, changes nothing."""
        if stored.basis == self.basis:
            return True
        unnamed = self.settings.changed(target=None)
        is_confirmed = self.settings.target == stored.judgement.target
        return is_confirmed and stored.basis == self._basis_under(unnamed)

    @property
    def data_checksum(self) -> str:
        """Of what the cells say, whichever file they came from and however they were edited."""
        table = self.as_read
        # Stored checksums have this key.
        of_cells = {**self.chosen.where(owner="table", names_columns=True), "edits": ()}
        marks = self.chosen.decimal, self.chosen.date_order
        return checksum(table.checksum, len(table), of_cells, marks)

    @property
    def judgement(self) -> Judgement:
        if self._obeyed:
            return self._obeyed.judgement
        return self.cached("judgement", "judgement", self._judge)

    def _judge(self) -> Judgement:
        """A part of a text that is only ticked plays no part in it, and nor do kept residuals."""
        seen = {*named_parts(self.as_read, self.chosen, ["judgement"]), *self.chosen.columns}
        named = [self.table[name] for name in self.settings.named_columns(["judgement"])]
        needed = {each.name for column in named for each in (column, *column.inputs)}
        of_fits = [c.name for c in self.table.columns if self.is_from_a_fit(c)]
        unseen = dict.fromkeys((n for n in of_fits if n not in needed), Reason.of("from_a_fit"))
        columns = [c for c in self.table.columns if not formula_of(c) or c.name in seen]
        columns = [column for column in columns if column.name not in unseen]
        judgement = judge(replace(self.table, columns=columns), self.settings)
        return replace(judgement, left_out={**judgement.left_out, **unseen})

    def is_from_a_fit(self, column: Column) -> bool:
        """Whether it was kept from one, or is computed from such. Only the page keeps columns."""
        return False

    @property
    def judged(self) -> Judged:
        return Judged(self._obeyed.basis if self._obeyed else self.basis, self.judgement)

    @property
    def _preparation(self) -> Preparation:
        return self.cached(
            "design",
            "preparation",
            lambda: preparation_of(self.table, self.settings, self.judgement),
        )

    @property
    def prepared(self) -> Table:
        preparation = self._preparation
        return self.latest(
            "judgement", "prepared", preparation, lambda: prepared(self.as_read, preparation)
        )

    @property
    def choice(self) -> Choice:
        def build() -> Choice:
            table, preparation = self.prepared, self._preparation
            choice = choose(self.as_read, table, preparation, self.settings, self.judgement)
            # Most ticks leave the rows as they were.
            key, data = (table, crc(choice.rows.usable)), choice.data
            repeats = self.latest("judgement", "repeats", key, lambda: data.repeats)
            return replace(choice, data=replace(data, repeats=repeats))

        return self.cached("design", "choice", build)

    @property
    def design(self) -> Design:
        def build() -> Design:
            refuse_unfittable(self.choice)
            return Design.learn(self.choice.data, self.choice.data.spec.rows)

        return self.cached("design", "design", build)

    @property
    def training(self) -> Training:
        return self.cached(
            "factor", "training", lambda: Training(self.design, self.settings.options)
        )

    @property
    def model(self) -> Analysis:
        def build() -> Analysis:
            found = estimate(self.training, self.settings.options, self.design.data.clusters)
            undated = self.settings.options.changed(as_of=None)
            rounds: RoundsByScheme = self.latest("factor", "rounds", undated, dict)
            return Analysis(found, self.choice, self.settings, rounds=rounds)

        return self.cached("fit", "model", build)

    def suggestion(self, listings: Listings | None) -> Suggestion:
        """`listings` must still be priced by the suggested model."""
        # A model that cannot be fitted may yet be mended by a penalty.
        validation = self.model.validation if self.has("model") else None
        return suggest(self.choice, self.settings, listings, validation)
