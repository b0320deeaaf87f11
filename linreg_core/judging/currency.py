"""The sign to show with amounts of the target."""

import re

from ..arrays import median
from ..choosing.choice import Choice
from ..reading import names
from ..reading.cells.units import kind_of

_IN_NAMES = {"usd": "$", "dollars": "$", "eur": "€", "euro": "€", "gbp": "£", "chf": "CHF"}


def currency_of(choice: Choice) -> str:
    """Empty unless the file says, or its ZIP codes and square feet leave no doubt."""
    target = choice.target
    if choice.subject.is_in_logs:
        return ""
    if kind_of(target.unit) == "money":
        return target.unit.upper() if len(target.unit) > 2 or "$" in target.unit else target.unit
    # "Price ($1000)" is no amount of dollars.
    if re.search(r"000|\bk\b|thousand|million", names.words(target.name)):
        return ""
    if sign := re.search("[$€£₹]", target.name):
        return sign[0]
    if word := next((w for w in names.words(target.name).split() if w in _IN_NAMES), None):
        return _IN_NAMES[word]
    keys = [names.match_key(name) for name in choice.table.names[:200]]
    is_american = any(key.startswith("zip") for key in keys) and any(
        "sqft" in key or "squarefe" in key for key in keys
    )
    prices = target.values[choice.rows.usable]
    return "$" if choice.subject.is_about_homes and is_american and median(prices) >= 10_000 else ""
