"""The rules that judge a table, in the order in which they run. Each sees the earlier verdicts.

Values decide, and a name only sets the burden of proof. A new rule is a function from a `Case` to
its verdicts, in a file of its own, with its sentence in `reason.py`.
"""

from collections.abc import Callable, Iterable

from ..case import Case
from ..verdicts import Verdict
from .blank_fees import blank_fees
from .deeds import shared_deeds
from .formulas import formula_leaks, formula_parts
from .hidden_numbers import hidden_numbers
from .identities import derived_columns
from .levels import useful_levels
from .markets import other_markets
from .missing_codes import missing_codes, unknown_words
from .other_prices import other_prices
from .outliers import unreal_prices, wild_areas
from .price_bands import price_bands
from .price_ratios import price_ratios
from .price_scales import price_scales
from .repeats import repeats
from .sale_date import named_date, other_dates, sale_date
from .status import unsold_rows
from .unusable import unusable_columns

Rule = Callable[[Case], Iterable[Verdict]]

# These also see the rows that have no price.
BEFORE_PRICES: list[Rule] = [hidden_numbers, named_date, sale_date, unsold_rows]
# Formulas are computed from what these leave.
CLEANING: list[Rule] = [unknown_words, blank_fees, missing_codes]
RULES: list[Rule] = [
    *(repeats, shared_deeds, other_markets, unreal_prices),
    *(formula_leaks, unusable_columns, other_dates, formula_parts),
    *(derived_columns, price_ratios, other_prices, price_scales, price_bands),
    *(useful_levels, wild_areas),
]
# Outside a table of prices, these only carry out what the user has said.
TEXTBOOK: list[Rule] = [named_date, blank_fees, formula_leaks]
