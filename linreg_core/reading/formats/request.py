"""What every format's reader is given, and what it returns."""

from dataclasses import dataclass

from ...settings import Settings
from ..layout.grid import Grid
from ..table import Origin

Reading = tuple[Grid, Origin]


@dataclass(frozen=True)
class Request:
    settings: Settings
    # Set for a list to value: how many features the model has.
    wanted_columns: int | None = None

    @property
    def is_training(self) -> bool:
        """A table to fit needs numbers and a price. A list to value may have neither."""
        return self.wanted_columns is None
