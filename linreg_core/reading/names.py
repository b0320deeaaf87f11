"""What a column's name says about it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_PRICE = (
    r"price|\bprix\b|preis|\bpreco\b|precio|prezzo|prijs|\bpris\b|\bcena\b|fiyat|\bharga\b|"
    r"цена|стоимость|价|價|価格"
)
_WORTH = r"\b(value|valor|rent|miete|kaltmiete|loyer|sell|sold for|cost|amount|medv)\b"
_RATE = r"\b(per|pro|por|par|rate|ratio|ppsf|psf|pps|unit|yield)\b|/|单价"
_NOT_FINAL = (
    r"\b(list|listing|asking|original|previous|prior|last|estimated?|assessed|tax|land|log|ln|"
    r"change|diff|index|id|avg|average|old|predicted|reduction)\b|均价"
)
_IDENTIFIER = (
    r"\b(id|pid|uid|uuid|guid|mls|apn|parcel|phone|rownames?)$|^id\b|^unnamed \d+$|"
    r"\b(mls|parcel|phone) (no|number|num|#)$|^(object|listing|property|house|row)id$"
)
_COUNTER = (
    r"((listing|house|home|sale|property|serial|record|row|case|ref|s|sr|sl|lfd) ?)?"
    r"(no|nr|num|number|#)|order|index|idx|row|obs|observation|record|case|ref|reference|serial|"
    r"key|level 0|序号|编号|"
)


@lru_cache(maxsize=1024)
def words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("№", "no")
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c)
    )
    return " ".join(re.findall(r"[^\W_]+|[#/]", plain.lower()))


def match_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or punctuation."""
    return words(name).replace(" ", "")


def price_likeness(name: str) -> int:
    """0 for no price at all; highest for the price at which a house sold."""
    text = words(name)
    score = 8 if re.search(_PRICE, text) else 5 if re.search(_WORTH, text) else 0
    if not score:
        return 0
    score += bool(re.search(r"\b(sale|sold|close|closing|selling|final)", text))
    return max(1, score - 4 * is_rate(name) - 2 * bool(re.search(_NOT_FINAL, text)))


def is_rate(name: str) -> bool:
    text = words(name)
    return bool(re.search(_RATE, text) or (re.search(_PRICE, text) and is_size(name)))


def is_size(name: str) -> bool:
    return bool(re.search(r"area|size|sq|[mм]2|quadrat|living|flache|surface|\bwfl\b", words(name)))


def is_money(name: str) -> bool:
    sums = r"\b(tax|taxes|commission|fee|duty|deposit|diff|difference|over|gain|profit|discount)\b"
    return price_likeness(name) > 0 or bool(re.search(sums, words(name)))


def is_identifier(name: str) -> bool:
    return bool(re.search(_IDENTIFIER, words(name)))


def is_counter(name: str) -> bool:
    """True for a name, blank included, under which different whole numbers only number the rows."""
    return bool(re.fullmatch(_COUNTER, words(name)))


def is_postal(name: str) -> bool:
    postal = r"\b(zip ?(code|5)?|post ?code|postal ?(code)?|plz|postleitzahl|cep|pin ?code)$"
    return bool(re.search(postal, words(name)))


def is_date(name: str) -> bool:
    return bool(re.search(r"\b(date|fecha|sold on|listed on)\b|datum", words(name)))


def is_time_of_sale(name: str) -> bool:
    """Of a date column: when the house sold, and not when it was built or listed."""
    return bool(re.search(r"^(date|datum|fecha|month)$|sale|sold|clos|transact|kauf", words(name)))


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
