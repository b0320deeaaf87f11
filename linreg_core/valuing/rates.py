"""A rate for one feature of the grid, with its unit: as the preparer typed it, and in words."""

import re
from typing import Literal, NamedTuple

from ..arrays import Floats
from ..messages import LinregError, amount, figure, quoted
from ..reading import Column, names
from ..reading.cells.columns import unit_of
from ..reading.cells.number_cell import read_number
from ..reading.cells.units import conversion, kind_of, leading_measure

Period = Literal["month", "year"]

# How many of each a year has, and its spellings without spaces or dots.
_PERIODS = {
    "day": (365.2425, "d day daily"),
    "week": (365.2425 / 7, "w wk week weekly"),
    "month": (12.0, "m mo mth mon month monthly pm pcm"),
    "quarter": (4.0, "q qtr quarter quarterly"),
    "year": (1.0, "y yr year yearly annum annual annually pa"),
}
_LARGEST = 1e15
_PERIOD_OF = {word: period for period, (_, words) in _PERIODS.items() for word in words.split()}
_TYPED = re.compile(
    r"(?P<amount>.*?\d.*?) ?(?:(?:/|\b(?:per|an?|each|for each)\b) ?(?P<count>\d[\d,.]*)? ?"
    r"(?P<unit>.*)|(?P<adverb>\b[a-z]+ly|\bannual|\bp\.? ?[am]\.?))"
)


class Unit(NamedTuple):
    # As in "a month" or "per sqft".
    words: str
    # How many of it are in one of the column's own.
    factor: float = 1.0


class Rate(NamedTuple):
    size: float
    is_share_of_price: bool
    unit: Unit

    def amounts(self, gaps: Floats, prices: Floats) -> Floats:
        return self.size * self.unit.factor * gaps * (prices if self.is_share_of_price else 1)

    def words(self, currency: str) -> str:
        if self.is_share_of_price:
            return f"{figure(100 * self.size)}% of the price {self.unit.words}"
        return f"{amount(self.size, currency, 7)} {self.unit.words}"


def usual_unit(column: Column, is_size: bool, period: Period) -> Unit:
    if column.role == "date":
        return Unit(f"a {period}", _PERIODS[period][0])
    if measure := measure_of(column, is_size):
        return Unit(f"per {_singular(measure)}")
    return Unit("a year" if _counts_years(column) else "each")


def read_rate(text: str, column: Column, is_size: bool, period: Period) -> Rate:
    """Money, or with a per cent sign a share of the price, for the usual unit or a typed one."""
    parts = _TYPED.fullmatch(" ".join(text.lower().replace("psf", "/sqft").split()))
    cell = read_number(parts["amount"] if parts else text)
    size = cell and (cell.with_comma if cell.with_point is None else cell.with_point)
    if not cell or size is None or (cell.unit and kind_of(cell.unit) not in ("money", "share")):
        raise LinregError("bad_rate", "Type an amount or a per cent, as in 50 or 3%.")
    if abs(size) > _LARGEST:
        raise LinregError("bad_rate", "That rate is too large.")
    unit = usual_unit(column, is_size, period)
    if parts and (word := parts["unit"] or parts["adverb"]):
        unit = _typed_unit(word, column, is_size)
    if parts and (count := read_number(parts["count"] or "")) and count.size:
        _, _, noun = unit.words.partition(" ")
        unit = Unit(f"per {figure(count.size)} {noun}".strip(), unit.factor / count.size)
    return Rate(size, cell.unit == "%", unit)


def _typed_unit(word: str, column: Column, is_size: bool) -> Unit:
    period = _PERIOD_OF.get(re.sub(r"[ .]|s$", "", word))
    if period and (column.role == "date" or _counts_years(column)):
        return Unit(f"a {period}", _PERIODS[period][0])
    typed, own = leading_measure(word.replace("²", "2")) or "", measure_of(column, is_size)
    if own and (count := conversion(own, typed)):
        return Unit(f"per {_singular(typed)}", count)
    if not own and column.role != "date" and _is_in_name(word, column):
        return Unit("each")
    message = f"{quoted(column.name)} cannot be counted in {quoted(word)}. Type the amount alone."
    raise LinregError("bad_rate", message)


def _is_in_name(word: str, column: Column) -> bool:
    """As "space" is in "Garage Spaces", and "bedroom" in "Beds"."""

    def key(text: str) -> str:
        return leading_measure(text) or _singular(text)

    return key(word) in map(key, names.words(column.name).split())


def measure_of(column: Column, is_size: bool) -> str:
    unit = unit_of(column) or (column.unit_by_size if is_size else "")
    return unit if kind_of(unit) in ("area", "length") else ""


def _counts_years(column: Column) -> bool:
    return names.says(column.name, "year", "built") or "age" in names.words(column.name).split()


def _singular(measure: str) -> str:
    return measure.removesuffix("s")
