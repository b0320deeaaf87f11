"""The words and signs that stand around a number in a cell."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

_MISSING = (
    "|na|n/a|n.a.|n.a|nan|null|none|nil|missing|unknown|not available|not applicable|tbd|tba|?|.|"
    "..|...|nd|n/d|n.d.|k.a.|k. a.|s/d|<na>|nat|\\n|(blank)|(null)|#n/a|#na|#nv|#value!|#div/0!|"
    "#ref!|#num!|#null!|#name?"
)
MISSING = frozenset(_MISSING.split("|"))

_CODES = "usd|eur|gbp|inr|chf|cad|aud|nzd|brl|mxn|jpy|cny|rmb|rub|pln|sek|nok|dkk|czk|huf|zar|aed"
CURRENCY = (
    rf"(?:us|r|c|a|ca|au|nz|hk|s|nt|mx)?\$|[€£¥₹₽₩₺₪₫₱₦฿元円₴]|{_CODES}|sgd|hkd|pkr|try|"
    r"rs\.?|kr\.?|fr\.?|zł|kč|руб\.?|euros?|dollars?|rp\.?|rm|tl"
)
_SAME_CURRENCY = {
    "$": "usd us$ dollar dollars",
    "€": "eur euro euros",
    "£": "gbp",
    "₹": "inr rs",
    "r$": "brl",
    "¥": "jpy cny rmb 元 円",
    "₽": "rub руб",
}
_POWERS = {
    3: "k thousand tsd тыс",
    4: "万 萬",
    5: "l lac lacs lakh lakhs",
    6: "m mm mn mln mio million millions млн",
    7: "cr crore crores",
    8: "亿 億",
    9: "bn billion mrd",
}
# Each unit: its kind, its size in that kind's base unit, and its spellings without spaces or dots.
_MEASURES = {
    "sqft": ("area", 0.09290304, "sqft sf ft2 sqfeet squarefeet squarefoot sft"),
    "m²": ("area", 1.0, "m2 sqm qm mq м2 квм sqmeter sqmetre squaremeter squaremetre 平米 平方米"),
    "sq yd": ("area", 0.83612736, "sqyd sqyard yd2 squareyard sqyrd"),
    "acres": ("area", 4046.8564224, "ac acre"),
    "ha": ("area", 10_000.0, "ha hectare"),
    "marla": ("area", 25.29285264, "marla"),
    "kanal": ("area", 505.8570528, "kanal"),
    "m": ("length", 1.0, "meter metre"),
    "km": ("length", 1000.0, "km"),
    "ft": ("length", 0.3048, "ft feet foot"),
    "miles": ("length", 1609.344, "mi mile"),
    "years": ("time", 12.0, "y yr year"),
    "months": ("time", 1.0, "mo month"),
    "min": ("duration", 1.0, "min minute"),
    "hours": ("duration", 60.0, "hr hour"),
    "beds": ("beds", 1.0, "bd br bed bdr bdrm bedroom bhk chambre"),
    "rooms": ("rooms", 1.0, "room zi zimmer pièce piece pce locali hab pokoje kamer"),
    "baths": ("baths", 1.0, "ba bath bathroom"),
    "%": ("share", 1.0, "% percent pct"),
}
_RENT_RATES = {"pcm": "/month", "p/m": "/month", "monthly": "/month", "pw": "/week"}
_CURRENCY_OF = {word: sign for sign, words in _SAME_CURRENCY.items() for word in words.split()}
_POWER_OF = {word: power for power, words in _POWERS.items() for word in words.split()}
_UNIT_OF = {word: unit for unit, (_, _, words) in _MEASURES.items() for word in words.split()}
_DASH = re.compile(rf"(?:{CURRENCY})?\s*[-–—−]+\s*(?:{CURRENCY})?")
_SUFFIX = re.compile(
    rf"(?:(?P<power>{'|'.join(_POWER_OF)})\.?(?![^\W元円]))?\s*"
    rf"(?:(?P<currency>{CURRENCY})(?!\w))?\s*(?P<rate>(?:/|per )\s*[\w. ^]+)?"
)


class Suffix(NamedTuple):
    power: int
    unit: str
    known: bool


@lru_cache(maxsize=2048)
def is_missing(text: str) -> bool:
    text = text.strip().lower()
    return text in MISSING or _DASH.fullmatch(text) is not None


@lru_cache(maxsize=1024)
def read_suffix(currency: str, text: str) -> Suffix | None:
    """What the lower-case sign before a number and `text` after it mean, or None for prose."""
    if match := _SUFFIX.fullmatch(_RENT_RATES.get(text, text) if currency else text):
        money = (currency or match["currency"] or "").rstrip(".")
        rate = (match["rate"] or "").removeprefix("per ").lstrip("/ ")
        if rate[:1].isdigit():
            return None
        unit = _CURRENCY_OF.get(money, money) + (f"/{_measure(rate) or rate}" if rate else "")
        return Suffix(_POWER_OF.get(match["power"], 0), unit, True)
    if measure := _measure(text):
        return Suffix(-2 if measure == "%" else 0, measure, True)
    if re.fullmatch(r"[^\W\d]{1,12}\.?|°[cf]?", text):
        return Suffix(0, text.rstrip(".").removesuffix("s") or text, False)
    return None


def _measure(text: str) -> str | None:
    word = re.sub(r"[ .^-]", "", text)
    return _UNIT_OF.get(word) or _UNIT_OF.get(word.removesuffix("s"))


def leading_measure(text: str) -> str | None:
    """The unit with which lower-case prose starts, as "-room flat" and " sq. ft. home" do."""
    if not (match := re.match(r"[ -]?([^\W\d]+2?)(?:[. ]{1,2}([^\W\d]+))?", text)):
        return None
    return _measure(match[1] + (match[2] or "")) or _measure(match[1])


@lru_cache(maxsize=256)
def kind_of(unit: str) -> str | None:
    """Such as "area" or "money". None for no unit, a rate, or a word that is not known."""
    if is_measure(unit):
        return _MEASURES[unit][0]
    return "money" if re.fullmatch(CURRENCY, unit) else None


def area_unit_in(words: str) -> str | None:
    """The unit that a column's name gives, as in "total sqft" or "area sq m"."""
    parts = words.split()
    phrases = [*map("".join, pairwise(parts)), *parts]
    return next((u for u in map(_measure, phrases) if u and kind_of(u) == "area"), None)


def is_measure(unit: str) -> bool:
    return unit in _MEASURES


def conversion(source: str, wanted: str) -> float | None:
    """What to multiply by to turn `source` into `wanted`; None where there is no fixed rate."""
    if source == wanted:
        return 1.0
    if is_measure(source) and is_measure(wanted) and _MEASURES[source][0] == _MEASURES[wanted][0]:
        return _MEASURES[source][1] / _MEASURES[wanted][1]
    return None
