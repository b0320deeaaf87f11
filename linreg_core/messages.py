"""What the user is told: notices, errors, their cures, and the wording they share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

# New values for some settings, by name.
Change = Annotated[Mapping[str, object], "settings"]


@dataclass(frozen=True)
class Cure:
    """A change of settings that the page offers as one button."""

    label: str
    change: Change


@dataclass(frozen=True)
class Notice:
    code: str
    message: str
    level: Literal["error", "warning", "info"] = "info"
    cures: tuple[Cure, ...] = ()


class LinregError(ValueError):
    """Input that cannot be used. The message names the place, the cause and the way out."""

    def __init__(self, code: str, message: str, *cures: Cure) -> None:
        super().__init__(message)
        self.notice = Notice(code, message, "error", cures)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).of, (self.notice,)

    @classmethod
    def of(cls, notice: Notice) -> "LinregError":
        return cls(notice.code, notice.message, *notice.cures)


def quoted(text: str) -> str:
    text = "".join(char if char.isprintable() else " " for char in text.strip()[:61])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:60]}…"'


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = 6) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def figure(value: float, digits: int = 5) -> str:
    """A number rounded for reading, with grouping and a true minus sign."""
    if value == 0:
        return "0"
    if not 1e-4 <= abs(value) < 1e15:
        return f"{value:.{digits}g}".replace("-", "−")
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    text = f"{value:,.{decimals}f}"
    return (text.rstrip("0").rstrip(".") if decimals else text).replace("-", "−")


def amount(value: float, currency: str, digits: int = 5) -> str:
    """A figure with its currency sign, as in −$26,035."""
    text = figure(abs(value), digits)
    if currency and text[-2:-1] == ".":
        text = f"{abs(value):,.2f}"
    gap = " " if currency[-1:].isalpha() else ""
    return f"{'−' if value < 0 else ''}{currency}{gap}{text}"


def rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
