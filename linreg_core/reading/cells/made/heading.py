"""A floor area or a count of rooms that is only in a heading: "Bright 4-room flat, 145 m²"."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial

from ....messages import quoted
from ... import names
from ...table import Column
from ..recipe import Recipe
from ..units import leading_measure

_SAMPLE = 60
_MOST_HEADINGS = 0.6
_LONGEST = 200
_FLOOR_UNITS = ("m²", "sqft", "sq yd")
_OF = ("of", "de", "von", "van", "di")
_NUMBER = re.compile(r"(?<![a-z\d.,])(?P<thousands>\d (?=\d{3}\b))?(?P<digits>\d+(?:[.,]\d+)*)")


def recipes(columns: Sequence[Column]) -> Iterator[Recipe]:
    if not names.are_about_homes([column.name for column in columns]):
        return
    numbers = [column for column in columns if column.role == "number"]
    wanted: dict[str, tuple[str, ...]] = {}
    if not any(map(_is_floor_area, numbers)):
        wanted["floor area"] = _FLOOR_UNITS
    if not any(names.says(c.name, "rooms") or c.unit in ("rooms", "beds") for c in columns):
        wanted |= {"rooms": ("rooms",), "beds": ("beds",)}
    texts = [column for column in columns if not column.is_numeric]
    for name, units in wanted.items():
        shares = {column.name: _share_with(units, column) for column in texts}
        source = max(shares, key=lambda name: shares[name], default="")
        if source and shares[source] >= _MOST_HEADINGS:
            message = f"{quoted(name)} is read from the words in {quoted(source)}."
            yield Recipe(name, "number", (source,), partial(_measure_in, units), message)


def _is_floor_area(column: Column) -> bool:
    is_extra = names.says(column.name, "extra")
    return names.is_floor_area(column.name) or (column.unit in _FLOOR_UNITS and not is_extra)


def _share_with(units: tuple[str, ...], column: Column) -> float:
    sample = column.cells.sample(_SAMPLE) if column.cells else []
    return sum(bool(_measure_in(units, text)) for text in sample) / max(len(sample), 1)


def _measure_in(units: tuple[str, ...], text: str) -> str:
    """The first number in one of `units` that is about the home itself, with that unit."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).lower()
    for number in _NUMBER.finditer(text):
        unit = leading_measure(text[number.end() :])
        if unit in units and not (unit in _FLOOR_UNITS and _is_of_an_extra(text, number)):
            # "1 200 sqft" is one number, but "flat 2 145 m²" is two.
            return f"{number[0] if unit == 'sqft' else number['digits']} {unit}"
    return ""


def _is_of_an_extra(text: str, number: re.Match[str]) -> bool:
    """As in "12 m² balcony" and "garden of 600 m²", but not in "85 m² with balcony"."""
    before = re.split(r"[,;.|(\d]", text[: number.start()])[-1].split()[-2:]
    after = re.split(r"[,;|)]", text[number.end() :])[0].split()[1:2]
    is_joined = bool(before) and (before[-1] in _OF or before[-1].endswith(":"))
    words = [*after, *(before if is_joined or len(before) == 1 else ())]
    return any(names.says(word, "extra") for word in words)
