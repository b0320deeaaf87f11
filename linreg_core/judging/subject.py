"""Whether a table is about prices, whether those are of homes, and its size, date and site."""

import math
from dataclasses import replace

import numpy as np

from ..arrays import Ints, correlation, has_more_values_than, logs_of, median
from ..messages import Fix, LinregError, quoted
from ..reading import Column, Table, names
from ..reading.cells.units import area_unit_in, kind_of
from ..settings import Settings
from ..spec import Coordinates, Naming, Subject
from ..terms.location import KM_A_DEGREE
from .sample import MOST_COLUMNS, Profile, filled, is_money
from .target import typical_amount

# A "value" or an "amount" below this is a price only among words for homes.
LARGE_AMOUNT = 10_000
# The correlation of the logs that a floor area has with the price, by how much its name says.
_IF_NAMED, _IF_UNNAMED, _TOO_CLOSE = 0.1, 0.5, 0.985
# A typical home, in m² or in square feet.
_USUAL_AREAS = 25, 6000
# Too large for a home in thousands of square feet, and too small for one in m².
_NO_HOME = 5, 15
# In years. Dates of building spread over more than a file of sales does.
_LONGEST_MARKET = 30
# Each setting, the code of its refusal, its part in words, and the role that it needs.
_ROLES = (
    ("size", "bad_size", "the size", "number"),
    ("sale_date", "bad_date", "the date of sale", "date"),
    ("place", "bad_place", "the place", None),
)


def find_subject(table: Table, target: Column, settings: Settings, rows: Ints) -> Subject:
    """`rows` are a sample. What the user has named stands."""
    _refuse_impossible_roles(table, target, settings)
    others = [column for column in table.columns[:MOST_COLUMNS] if column is not target]
    subject = Subject() if settings.textbook else _kind_of_table(table, target, others, rows)
    if settings.size and not settings.textbook and not _is_signed(target, rows):
        subject = Subject(is_about_prices=True, is_about_homes=True)
    sizes = subject.floor_areas if settings.size is None else (settings.size,)
    others = [column for column in others if column.name != settings.place]
    date = settings.sale_date
    if date is None and not settings.textbook:
        date = _sale_date(others, rows, subject.is_about_prices)
    return replace(
        subject,
        floor_areas=tuple(name for name in sizes if name and name != settings.place),
        date=date or None,
        coordinates=_coordinates(others, rows, subject.is_about_homes),
    )


def _refuse_impossible_roles(table: Table, target: Column, settings: Settings) -> None:
    taken = {target.name: "the target"}
    for setting, code, part, role in _ROLES:
        if not (name := getattr(settings, setting)):
            continue
        fault = taken.get(name)
        if role and table[name].role != role:
            fault = f"read as a {table[name].role}"
        if fault:
            message = f"{quoted(name)} is {fault}, so it cannot be {part}."
            raise LinregError(code, message, Fix("Choose it for me", {setting: None}))
        taken[name] = part


def _kind_of_table(table: Table, target: Column, others: list[Column], rows: Ints) -> Subject:
    prices = target.values[rows]
    if not (prices > 0).any() or _is_signed(target, rows):
        return Subject()
    correlations = {
        column: correlation(logs_of(column.values[rows]), logs_of(prices))
        for column in others
        if column.role == "number" and _may_be_a_size(column, rows)
    }
    named = [c for c in correlations if is_floor_area(c)]
    has_rooms = any(map(counts_rooms, others))
    goods = sum(names.says(column.name, "goods") for column in others)
    # Shoes and screens have a size too.
    measured = [c for c in named if c.unit or area_unit_in(names.words(c.name))]
    is_of_goods = goods > has_rooms + len(named if has_rooms else measured)
    is_roomy = any(not _is_too_small(column, rows) for column in named)
    has_home_words = bool(measured or is_roomy or has_rooms) and not is_of_goods
    is_large = median(prices[prices > 0]) >= LARGE_AMOUNT
    is_named = names.says(target.name, "price") or (
        names.says(target.name, "worth") and (is_large or has_home_words)
    )
    is_headed_or_mixed = table.has_header or any(column.role != "number" for column in others)
    looks_so = is_money(target) or (is_headed_or_mixed and typical_amount(target, rows) > 0)
    follows_the_area = any(correlations[column] > _IF_UNNAMED for column in named)
    has_a_price = any(names.says(column.name, "price") for column in others)
    is_rent = has_rooms and follows_the_area and not counts_rooms(target) and not has_a_price
    if is_of_goods or not (is_named or looks_so or is_rent):
        return Subject(is_about_prices=is_named or looks_so)
    areas = _floor_areas(correlations, named, rows)
    # Wages are large and round too, and are paid in places.
    places = ("latitude", "place", "postal") if is_large else ("latitude",)
    has_places = any(names.says(column.name, *places) for column in others)
    is_about_homes = has_home_words or (is_named and (has_places or (bool(areas) and is_large)))
    return Subject(True, is_about_homes, floor_areas=areas if is_about_homes else ())


def _is_too_small(size: Column, rows: Ints) -> bool:
    return _NO_HOME[0] <= median(filled(size.values[rows])) < _NO_HOME[1]


def _is_signed(column: Column, rows: Ints) -> bool:
    """Changes and z-scores go below zero in many ways; codes for "unknown" in one or two."""
    values = column.values[rows]
    return has_more_values_than(values[values < 0], 2)


def is_floor_area(column: Column) -> bool:
    is_extra = names.says(column.name, "extra")
    return names.is_floor_area(column.name) or (kind_of(column.unit) == "area" and not is_extra)


def counts_rooms(column: Column) -> bool:
    return names.says(column.name, "rooms") or kind_of(column.unit) in ("beds", "rooms", "baths")


def _may_be_a_size(column: Column, rows: Ints) -> bool:
    if names.is_money(column.name) or names.says(column.name, "extra"):
        return False
    is_scaled = _is_signed(column, rows) or not (column.values[rows] > 1).any()
    # An export can lose the ² of m².
    kinds = (None, "area", "length") if names.is_floor_area(column.name) else (None, "area")
    return kind_of(column.unit) in kinds and not is_scaled


def _floor_areas(
    correlations: dict[Column, float], named: list[Column], rows: Ints
) -> tuple[str, ...]:
    ranked = sorted(correlations, key=lambda column: -round(correlations[column], 3))
    areas = [column for column in ranked if column in named]
    if not areas or correlations[areas[0]] < _IF_NAMED:
        close = (c for c in ranked if _IF_UNNAMED < correlations[c] < _TOO_CLOSE)
        areas = [c for c in close if _looks_like_areas(c, rows)][:1] or areas
    return tuple(column.name for column in areas)


def _looks_like_areas(column: Column, rows: Ints) -> bool:
    values = column.values[rows][column.values[rows] > 0]
    typical = median(values)
    is_in_range = _USUAL_AREAS[0] <= typical <= _USUAL_AREAS[1] and np.ptp(values) > typical / 2
    return bool(is_in_range and len(values) >= 0.6 * len(rows) and has_more_values_than(values, 7))


def _sale_date(columns: list[Column], rows: Ints, is_about_prices: bool) -> str | None:
    """A sale closes after it is listed and agreed."""

    def may_be(date: Profile) -> bool:
        if date.says("time of sale"):
            return True
        is_recent = len(date.known) > 0 and span(date, 0.1) < _LONGEST_MARKET
        return is_about_prices and is_recent and not date.says("another time")

    def rank(date: Profile) -> tuple[bool, bool, bool, float]:
        is_filled = len(date.known) >= len(rows) / 2
        typical = median(date.known) if len(date.known) else 0.0
        return is_filled, date.says("final"), date.says("time of sale"), typical

    dates = filter(may_be, (Profile(column, rows) for column in columns if column.role == "date"))
    return best.name if (best := max(dates, key=rank, default=None)) else None


def span(date: Profile, tail: float) -> float:
    """In years, without this share of the dates at each end. From ten on, at least one goes."""
    ordered = np.sort(date.known)
    cut = max(int(tail * len(ordered)), 1 if len(ordered) >= 10 else 0)
    return float(ordered[-1 - cut] - ordered[cut])


def _coordinates(columns: list[Column], rows: Ints, is_about_homes: bool) -> Coordinates | None:
    def named(meaning: str) -> Column | None:
        return next(
            (c for c in columns if c.role == "number" and names.says(c.name, meaning)), None
        )

    north, east = named("latitude"), named("longitude")
    if north and east and north is not east:
        latitudes = np.abs(north.values[rows])
        if (latitudes > 0).any() and (latitude := median(latitudes[latitudes > 0])) < 90:
            km_east = KM_A_DEGREE * math.cos(math.radians(latitude))
            return Coordinates(north.name, east.name, km_east)
    north, east = named("north"), named("east")
    return Coordinates(north.name, east.name, None) if north and east and is_about_homes else None


def find_namings(table: Table) -> tuple[Naming, ...]:
    """The columns that may tell which rows are about the same house."""
    found = []
    for column in (each for each in table.file_columns if not each.is_numeric):
        if names.says(column.name, "address"):
            found.append(Naming(column.name, "address"))
        elif names.says(column.name, "identifier"):
            found.append(Naming(column.name, "identifier"))
        elif column.role == "label":
            found.append(Naming(column.name, "other"))
    return tuple(found)
