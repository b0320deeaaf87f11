"""The page's sources, and what follows from them beyond the model."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal, TypeVar, get_args

from ..edits import Edits
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings
from ..messages import LinregError
from ..pipeline import Pipeline
from ..reading import Column, Table, edited_table, read_grid
from ..reading.edits import Edited
from ..reading.formats.request import Reading
from ..settings import DEFAULTS, Settings
from ..validation.held_out import HeldOut
from ..valuing.comparables import Comparables
from ..valuing.comparing import Compared, compared, with_price_flags
from ..valuing.listings import listings_among, listings_of, read_list, unpriced_rows
from ..valuing.own_rows import ranks_own_rows, rows_to_rank, with_own_rows
from ..valuing.valuation import Valuation, value_listings
from .following import applicable, with_usable_formulas

Slot = Literal["data", "list"]
# "earlier" is the data or the list that has just been replaced.
Held = Literal["data", "list", "earlier"]
EDITS_OF: dict[Slot, str] = {"data": "edits", "list": "list_edits"}
T = TypeVar("T")


class Workspace(Pipeline):
    """Here a choice about a column that the table lacks is no error: it is kept for later."""

    def __init__(self) -> None:
        super().__init__("", DEFAULTS)
        self._sources: dict[Held, Any] = dict.fromkeys(get_args(Held), "")
        # With the settings that it was read under. It outlasts an edit, as the stages do not.
        self._file: tuple[object, Reading] | None = None

    def load(self, slot: Held, source: Any) -> None:
        """`source` is text, bytes, or a JavaScript byte array, which stays outside the heap."""
        self._sources[slot] = source
        if slot == "data":
            self._file = None
            self._forget_from("table")
        elif slot == "list":
            self._cache["fit"].pop("list file", None)
            self._forget_from("list")

    def source(self, slot: Held) -> bytes | str:
        source = self._sources[slot]
        return source if isinstance(source, str | bytes) else bytes(source.to_bytes())

    def edited(self, slot: Slot) -> Edited:
        if slot == "data":
            return self.cached(
                "table", "edited", lambda: Edited(*self._data_file(), self.chosen.edits)
            )
        return self.of_list("edited", lambda: Edited(*self.list_file, self.chosen.list_edits))

    def _data_file(self) -> Reading:
        key = self.chosen.changed(edits=()).where(owner="table", stage="table", names_columns=False)
        if not self._file or self._file[0] != key:
            self._file = None
            self._file = key, read_grid(self.source("data"), self.chosen)
        return self._file[1]

    @property
    def list_file(self) -> Reading:
        def read() -> Reading:
            return read_list(self.design, self.source("list"), self.chosen)

        return self.latest("fit", "list file", None, read)

    def earlier(self, slot: Slot, settings: Settings, edits: Edits) -> Edited | None:
        """None if it cannot be read, which may be why it was replaced."""
        source, settings = self.source("earlier"), settings.changed(**{EDITS_OF[slot]: edits})
        try:
            if slot == "data":
                return Edited(*read_grid(source, settings), edits)
            return Edited(*read_list(self.design, source, settings), edits)
        except LinregError:
            return None

    def names(self, slot: Slot) -> list[str]:
        """Of the columns that can be edited, as they are shown."""
        if slot == "list" and self.has("listings"):
            return list(self.listings.written)
        return self.edited(slot).names

    def is_from_a_fit(self, column: Column) -> bool:
        kept = self.edited("data").kept_by_name if self.chosen.edits else {}
        return any(each.name in kept for each in (column, *column.inputs))

    def _read(self) -> Table:
        return edited_table(self.edited("data"), self.chosen)

    def _computed(self, formulas: Mapping[str, str]) -> Table:
        return with_usable_formulas(self.as_read, formulas)

    def _applied(self) -> Settings:
        return applicable(self.chosen, self.table)

    def of_list(self, name: str, build: Callable[[], T]) -> T:
        """What a new list outdates too."""
        return self.cached("list", name, build)

    @property
    def comparables(self) -> Comparables:
        return self.cached("fit", "comparables", lambda: Comparables(self.model))

    @property
    def descended(self) -> Analysis:
        return self.cached("fit", "descended", lambda: self.model.rerun(method="gradient"))

    @property
    def list_slot(self) -> Slot:
        """Which source the rows to value are in."""
        return self.of_list("slot", lambda: "list" if self.source("list").strip() else "data")

    @property
    def listings(self) -> Listings:
        """The list that was given, or else the training rows: all, or those with no price."""

        def build() -> Listings:
            choice, settings = self.choice, self.settings
            if self.list_slot == "list":
                edited = self.edited("list")
                listings = listings_of(self.design, edited.grid, edited.origin)
                return with_own_rows(choice, listings.completed(self.design, settings.as_of))
            if not ranks_own_rows(choice, self.chosen):
                return listings_among(self.design, unpriced_rows(choice), settings.as_of)
            rows = rows_to_rank(choice, settings)
            return replace(listings_among(self.design, rows, settings.as_of), own_rows=rows)

        return self.of_list("rows", build)

    @property
    def usable_listings(self) -> Listings | None:
        """The list, if one was given and can be read. With true prices it can test the model."""
        return self.listings if self.list_slot == "list" and self.has("listings") else None

    @property
    def compared(self) -> Compared | None:
        return self.of_list("compared", lambda: compared(self.model, self.listings))

    @property
    def valuation(self) -> Valuation:
        def build() -> Valuation:
            model, listings = self.model, self.listings
            return with_price_flags(model, listings, value_listings(model, listings), self.compared)

        return self.of_list("values", build)

    @property
    def held_out(self) -> HeldOut | None:
        return self.model.held_out(self.usable_listings)
