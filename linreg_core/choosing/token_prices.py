"""Sales for a token sum, such as $1 transfers within a family, which bend a fit badly."""

import math
from dataclasses import asdict

from ..arrays import median
from ..messages import Cure, Notice, counted, figure, quoted
from ..reading import names
from ..settings import Filter, Settings
from .choice import Choice


def token_price_notices(choice: Choice, settings: Settings) -> list[Notice]:
    """The rows stay in: only the user knows whether they are real sales."""
    name = choice.target.name
    prices = choice.target.values[choice.rows.usable]
    if not names.price_likeness(name) or (typical := median(prices)) < 500:
        return []
    limit = 10 ** math.floor(math.log10(typical / 50))
    count = int((prices < limit).sum())
    if not 0 < count <= len(prices) / 10:
        return []
    filters = [asdict(rule) for rule in (*settings.filters, Filter(name, "below", str(limit)))]
    message = (
        f"{quoted(name)} is below {figure(limit)} in {counted(count, 'row')}, against a median of "
        f"{figure(typical)}. Token prices distort the fit, and most of all a fit of the log."
    )
    return [
        Notice("token_prices", message, "warning", (Cure("Leave them out", {"filters": filters}),))
    ]
