"""A list with its values, as CSV."""

from collections.abc import Iterable
from functools import cache

from ..explaining.analysis import Analysis
from ..explaining.spreadsheet import exported, to_csv
from ..fitting.listings import Listings
from ..messages import level_words
from ..settings import Mark
from .comparing import compared
from .dates import value_dates
from .listings import as_table
from .valuation import Valuation, doubt_of


def listings_csv(model: Analysis, listings: Listings, valuation: Valuation, decimal: Mark) -> str:
    always = [
        n.message
        for n in model.notices
        if n.code in ("not_converged", "diverged", "underdetermined")
    ]
    kind = "median" if model.design.log_target else "predicted"
    level = level_words(model.options.confidence)
    added: dict[str, Iterable[str | float]] = {
        f"{kind} {model.design.target.name}": valuation.value.tolist(),
        f"{level} low": valuation.low.tolist(),
        f"{level} high": valuation.high.tolist(),
        "flags": (
            " ".join([*always, *(n.message for n in own if n.level != "info")])
            for own in valuation.notices
        ),
        "notes": (
            " ".join(n.message for n in own if n.level == "info") for own in valuation.notices
        ),
    }
    if other := compared(model, listings):
        added[f"gap to {other.name}"] = other.gaps(valuation.value).tolist()
    if dated := value_dates(model, listings):
        added["value as of"] = map(cache(dated[0].shown), dated[1].tolist())
    added["doubt"] = map(doubt_of, valuation.notices)
    own = as_table(listings.written, listings.lines, listings.columns)
    written = (exported(column, decimal) for column in own.columns)
    rows = zip(*written, *added.values(), strict=True)
    return to_csv([*listings.written, *added], rows, decimal, len(listings))
