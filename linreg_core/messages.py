"""What the user is told: notices, errors, their fixes, and the wording they share."""

import math
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Annotated, Literal

# New values for some settings, by name.
Change = Annotated[Mapping[str, object], "settings"]

# The reader's decimal mark. Only the page sets it, for the length of one request.
DECIMAL_MARK = ContextVar("decimal_mark", default=".")
# Thousands are then parted by a narrow space, which no reader takes for a decimal mark.
_WITH_COMMA = str.maketrans({".": ",", ",": "\u202f"})


@dataclass(frozen=True)
class Fix:
    """A change of settings that the page offers as one button."""

    label: str
    change: Change


@dataclass(frozen=True)
class Notice:
    code: str
    message: str
    level: Literal["error", "warning", "info"] = "info"
    fixes: tuple[Fix, ...] = ()


class LinregError(ValueError):
    """Input that cannot be used. The message names the place, the cause and the way out."""

    def __init__(self, code: str, message: str, *fixes: Fix) -> None:
        super().__init__(message)
        self.notice = Notice(code, message, "error", fixes)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).of, (self.notice,)

    @classmethod
    def of(cls, notice: Notice) -> "LinregError":
        return cls(notice.code, notice.message, *notice.fixes)


def quoted(text: str) -> str:
    text = "".join(char if char.isprintable() else " " for char in text.strip()[:61])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:60]}…"'


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{figure(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 6) -> str:
    rest = f" and {figure(len(items) - most)} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def written(value: object, spec: str) -> str:
    """`format`, with the reader's decimal mark and a true minus sign."""
    return _marked(format(value, spec))


def _marked(number: str) -> str:
    number = number.replace("-", "−")
    return number.translate(_WITH_COMMA) if DECIMAL_MARK.get() == "," else number


def percent(share: float, decimals: int = 0) -> str:
    return written(share, f".{decimals}%")


def level_words(level: float) -> str:
    """As in "95%" or "97.5%"."""
    return f"{figure(100 * level)}%"


def figure(value: float, digits: int = 5, *, is_grouped: bool = True) -> str:
    """At least `digits` digits, and all before the point. web/format.ts has the same rule."""
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e15:
        return written(value, f".{digits}g")
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    text = f"{value:{',' if is_grouped else ''}.{decimals}f}"
    return _marked(text.rstrip("0").rstrip(".") if decimals else text)


def amount(value: float, currency: str, digits: int = 5) -> str:
    """A figure with its currency sign, as in −$26,035."""
    text = figure(abs(value), digits)
    if currency and text[-2:-1] == DECIMAL_MARK.get():
        text = written(abs(value), ",.2f")
    gap = " " if currency[-1:].isalpha() else ""
    return f"{'−' if value < 0 else ''}{currency}{gap}{text}"


def rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
