"""A measure inside prose, as the floor area is in "Bright 4-room flat, 145 m²"."""

import re
import unicodedata

from .. import names
from .units import leading_measure

FLOOR_UNITS = ("m²", "sqft", "sq yd")
_LONGEST = 2000
_OF = ("of", "de", "von", "van", "di")
_NUMBER = re.compile(
    r"(?<![a-z\d])(?<!\d[.,])(?P<thousands>\d (?=\d{3}\b))?(?P<digits>\d+(?:[.,]\d+)*)"
)
# In "80 + 8 m²" the unit is that of both, and the first is the main part.
_ADDED = re.compile(r"^(?: ?\+ ?\d+(?:[.,]\d+)?)+")


def measure_in(units: tuple[str, ...], text: str) -> str:
    """The first number in one of `units` that is about the home itself, with that unit."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).lower()
    for number in _NUMBER.finditer(text):
        unit = leading_measure(_ADDED.sub("", text[number.end() :]))
        if unit in units and not (unit in FLOOR_UNITS and _is_of_an_extra(text, number)):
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
