"""Which price in copied listings goes with which date, where a card has a history of them."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ..cells import dates
from .advert_facts import Fact, Line


class _Entry(NamedTuple):
    """A price or a date, and the position of its line."""

    position: int
    fact: Fact

    @property
    def is_price(self) -> bool:
        return self.fact.column == "price"


class _Event(NamedTuple):
    price: _Entry
    date: _Entry


def with_sales_dated(lines: list[Line], least_price: float) -> list[Line]:
    """The price of each history's latest sale takes its date. The rest of it is set aside."""
    if not (texts := [fact.text for line in lines for fact in line.facts if fact.column == "sold"]):
        return lines
    lines = _with_years(lines, texts)
    changes: dict[_Entry, Fact | None] = {}
    for history in _histories(lines, least_price):
        events = list(_events(history, lines))
        if sales := [event for event in events if not event.date.fact.is_aside]:
            latest = max(sales, key=lambda sale: sale.date.fact.size)
            for entry in (entry for event in events for entry in event):
                changes[entry] = entry.fact._replace(is_aside=True)
            changes[latest.price] = latest.price.fact._replace(sold=latest.date.fact)
            changes[latest.date] = None
    return [
        line._replace(facts=[new for f in line.facts if (new := changes.get(_Entry(n, f), f))])
        for n, line in enumerate(lines)
    ]


def _with_years(lines: list[Line], texts: list[str]) -> list[Line]:
    """A date's size is its decimal year, in the order of day and month that all of them show."""
    order, _ = dates.order_evidence(texts)
    years, _ = dates.read_dates(texts, np.arange(len(texts)), order, dates.DateForm())
    year_of = dict(zip(texts, np.nan_to_num(years).tolist(), strict=True))

    def with_year(fact: Fact) -> Fact:
        return fact._replace(size=year_of[fact.text]) if fact.column == "sold" else fact

    return [line._replace(facts=list(map(with_year, line.facts))) for line in lines]


def _histories(lines: list[Line], least_price: float) -> Iterator[list[_Entry]]:
    """The prices and dates that follow each other with no size or address between them."""

    def entries_at(positions: list[int]) -> list[_Entry]:
        entries = (_Entry(n, fact) for n in positions for fact in lines[n].facts)
        return [
            each
            for each in entries
            if each.fact.column == "sold"
            or (each.is_price and not each.fact.is_aside and each.fact.size >= least_price)
        ]

    def parts_histories(position: int) -> bool:
        return lines[position].has_size or lines[position].has_address

    sized = [n for n, line in enumerate(lines) if line.has_size] or [0]
    opening_prices = sum(each.is_price for each in entries_at(list(range(sized[0]))))
    for is_apart, run in groupby(range(len(lines)), parts_histories):
        if is_apart:
            yield from (entries_at([position]) for position in run)
            continue
        entries = entries_at(list(run))
        # Where cards open with their price, the last prices here are the next card's.
        last_date = max((each.position for each in entries if not each.is_price), default=-1)
        last = [each for each in reversed(entries) if last_date < each.position < sized[-1]]
        of_next_card = last[:opening_prices]
        yield [each for each in entries if each not in of_next_card]


def _events(history: list[_Entry], lines: list[Line]) -> Iterator[_Event]:
    if not any(each.fact.is_aside for each in history):
        # Every date is of a sale, so none is that of an asking price.
        history = [each for each in history if not each.fact.is_asked]
    neighbours = [(a, b) for a, b in pairwise(history) if a.is_price != b.is_price]
    if not neighbours:
        return
    in_one_line = [(a, b) for a, b in neighbours if a.position == b.position]
    first, last = (in_one_line or neighbours)[0][0], (in_one_line or neighbours)[-1][1]
    # A price too many is the card's own, and stands above its history.
    is_date_first = not first.is_price or last.is_price
    for a, b in neighbours:
        is_parted = any(line.follows_blank for line in lines[a.position + 1 : b.position + 1])
        if b.is_price == is_date_first and not is_parted:
            yield _Event(b, a) if is_date_first else _Event(a, b)
