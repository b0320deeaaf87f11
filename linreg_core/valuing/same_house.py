"""Which sales are of the very house that is being valued."""

import numpy as np

from ..arrays import Flags, Ints
from ..explaining.analysis import Analysis
from ..fitting.listings import Listings
from ..reading import Table
from ..reading.cells.levels import address_key

# A shorter text, or one without a digit, is a row's number or a street, and names no one house.
_SHORTEST_NAME = 6
# Flats share an address, and a house may have been measured again.
_SAME_SIZE = 0.1


def are_of_house(model: Analysis, house: Listings, rows: Ints, address: str) -> Flags:
    """By its address or number, as listed or as typed, or by its coordinates and floor area."""
    table, subject = model.table, model.data.subject
    written, is_named = Table.of_cells(house.written, house.lines), np.zeros(len(rows), dtype=bool)
    # A typed address may go on with the town.
    parts = address.split(",")
    typed = [",".join(parts[:count]) for count in range(1, len(parts) + 1)]
    for naming in (each for each in subject.namings if each.kind != "other"):
        texts = [*typed, *(written.cells_of(naming.column) or ())]
        keys = {address_key(text) for text in texts if _names_one_house(text)}
        is_named |= [address_key(text) in keys for text in table[naming.column].texts(rows)]

    size = table[subject.floor_areas[0]] if subject.floor_areas else None
    if not size or not (own := house.find(size)):
        return is_named
    gaps = np.abs(size.values[rows] / own.values[0] - 1)
    is_there = (model.points[rows] == house.points(model.data.location)).all(axis=1)
    return np.asarray((is_named & ~(gaps > _SAME_SIZE)) | (is_there & (gaps == 0)))


def _names_one_house(text: str) -> bool:
    return len(text.strip()) >= _SHORTEST_NAME and any(map(str.isdigit, text))
