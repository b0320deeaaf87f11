"""How a column's cells are made from other columns, in the training table and in any list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from .packed import Cells

if TYPE_CHECKING:
    from ..table import Column


@dataclass(frozen=True)
class Recipe:
    # The name of one of the sources, if the recipe only completes that column.
    name: str
    role: Literal["number", "date"]
    sources: tuple[str, ...]
    # From one row's cells in the sources to its new cell.
    write: Callable[..., str]
    # What the user is told.
    message: str
    # The sources that say nothing more than the new column does.
    replaces: tuple[str, ...] = ()
    # Values are counted in this power of ten: 6 for millions.
    power: int = 0

    @property
    def inputs(self) -> "list[Column]":
        """The columns that a user types in its place."""
        return []

    def cells(self, sources: Sequence[Cells]) -> Cells:
        return Cells.of(list(map(lru_cache(maxsize=4096)(self.write), *sources)))

    def cells_in(self, find: Callable[[str], Cells | None]) -> Cells | None:
        """For a list, whose columns `find` gives. None if it lacks a source, or needs none."""
        if self.name not in self.sources and find(self.name):
            return None
        sources = [cells for name in self.sources if (cells := find(name))]
        return self.cells(sources) if len(sources) == len(self.sources) else None
