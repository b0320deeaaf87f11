"""What a column's name says about it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from .words import MEANINGS

_SIGNS = str.maketrans(
    {"№": "no", "ł": "l", "Ł": "L", "ı": "i"} | dict.fromkeys("$€£₹", " currency ")
)
# Such as x12, of which there may be thousands.
_SAYS_NOTHING = re.compile(r"[a-ln-z]\d+")


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=1024)
def words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).translate(_SIGNS)
    return " ".join(re.findall(r"[^\W_]+|[#/]", unaccented(spaced).lower()))


def entries(listing: str) -> list[str]:
    return [entry.strip() for entry in listing.split(",")]


@cache
def _needles(meaning: str) -> list[str]:
    """Each entry as it would stand inside "^ the name's words $"."""
    spaced = (
        unaccented(e).replace("^", "^ ").replace("$", " $") for e in entries(MEANINGS[meaning])
    )
    return [f" {entry} ".replace(" *", "").replace("* ", "") for entry in spaced]


@lru_cache(maxsize=4096)
def _says(name: str, meaning: str) -> bool:
    text = f" ^ {words(name)} $ "
    return any(needle in text for needle in _needles(meaning))


@lru_cache(maxsize=8192)
def says(name: str, *meanings: str) -> bool:
    """Whether the name has a word for any of these keys of MEANINGS."""
    return not _SAYS_NOTHING.fullmatch(name) and any(_says(name, each) for each in meanings)


def match_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or punctuation."""
    return words(name).replace("currency", "").replace(" ", "")


@lru_cache(maxsize=1024)
def has_currency(name: str) -> bool:
    return not {"currency", "usd", "eur", "euro", "gbp", "chf"}.isdisjoint(words(name).split())


def price_likeness(name: str) -> int:
    """0 for no price at all; highest for the price at which a house sold."""
    if says(name, "price"):
        score = 8
    elif says(name, "worth"):
        score = 5
    else:
        return 0
    if says(name, "final"):
        score += 1
    if is_rate(name):
        score -= 4
    if says(name, "not final", "of a market", "difference", "charge"):
        score -= 2
    return max(score, 1)


def is_rate(name: str) -> bool:
    if says(name, "rate"):
        return True
    # German writes it as one word, and others as "prix m2".
    return says(name, "price") and (says(name, "area") or "sqft" in match_key(name))


def is_money(name: str) -> bool:
    return says(name, "price", "worth", "charge", "difference", "discount") or has_currency(name)


def is_floor_area(name: str) -> bool:
    if not says(name, "area") or says(name, "extra", "rate", "reference") or is_money(name):
        return False
    return all(says(word, "area", "of the home") for word in words(name).split())


def are_about_homes(names: Sequence[str]) -> bool:
    return any(says(name, "price", "rooms") or is_floor_area(name) for name in names[:200])


def tidy(text: str) -> str:
    return " ".join(text.replace("\ufeff", "").strip().strip("\"' ").split())


def column_names(header: Sequence[str] | None, width: int) -> list[str]:
    """One different name for each column."""
    if header is None:
        return [*(f"x{position}" for position in range(1, width)), "y"]
    names: dict[str, None] = {}
    copies: dict[str, int] = {}
    for position, text in enumerate(header, start=1):
        name = stem = text or f"column {position}"
        while name in names:
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem} ({copies[stem]})"
        names[name] = None
    return list(names)
