"""Listings as people copy them from a site: "12 Alder St $742,500 3 bd 2 ba 2,020 sqft".

A house takes one line or a card of several. The units and labels name the columns.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ...messages import Notice, counted, figure, listed, quoted
from ...spec import Subject
from ..layout.grid import lay_out
from ..names import match_key
from ..table import Origin
from .advert_cards import Card, find_cards
from .advert_facts import COLUMNS, SIZES, Fact, Line, column_named, read_lines
from .delimited import Record, even_rows, first_lines
from .request import Reading, Request

_SAMPLE_LINES, _SAMPLE_WIDTH = 120, 500
# Ordinary tables are turned away at a glance: they set the speed of the first result.
_GLANCE = re.compile(
    r"\d[\s-]?(?:b[dearh]|sq|m[²2]|zi|pi|ro)|(?:beds?|rooms?|zimmer|ft)(?::\s*|\n)\d", re.IGNORECASE
)
_MOST_LINES_A_FACT = 8
# With this share of the facts alone in their cells, the text is a table.
_IN_CELLS = 0.8
_EXAMPLES = 2


def read_adverts(text: str, request: Request) -> Reading | None:
    sample = first_lines(text, _SAMPLE_LINES)
    if request.settings.separator or not _are_adverts(sample, request.is_training):
        return None
    cards = find_cards(read_lines(text.split("\n")))
    columns = [column for column in COLUMNS if any(column in card.facts for card in cards)]
    records: list[Record] = [(0, ["listing", *columns])]
    for card in cards:
        # "NA" and not a blank, so that a card with one fact is not taken for a note.
        records.append((card.line, [card.words, *(card.facts.get(c, "NA") for c in columns)]))
    if "sold" in columns and any(card.is_for_sale for card in cards):
        statuses = ["For sale" if card.is_for_sale else "Sold" for card in cards]
        for (_, cells), status in zip(records, ["status", *statuses], strict=True):
            cells.append(status)
    grid = lay_out(iter(records), None, True, request.is_training)
    notices = (*_gap_notices(cards, columns), *_passed_over_notices(cards))
    return grid, Origin("listings", notices=notices)


def named_like(titles: Sequence[str], names: Sequence[str], subject: Subject) -> list[str]:
    """The columns of listings, under a model's `names` for the same facts."""
    counts = {column_named(name): name for name in reversed(names)}
    size = next((name for name in subject.floor_areas if name in names), None)
    # The card of a house to be valued tells when it last sold, which is no date to value it at.
    renamed = {**counts, "price": None, "area": size, "sold": "last sold"}
    own = {match_key(title) for title in titles}
    news = (renamed.get(title) or title for title in titles)
    return [
        title if match_key(new) in own else new for title, new in zip(titles, news, strict=True)
    ]


def _are_adverts(lines: list[str], needs_price: bool) -> bool:
    starts = [line[:_SAMPLE_WIDTH] for line in lines]
    if not _GLANCE.search("".join(starts)):
        return False
    read = read_lines(starts)
    facts = _amounts(read)
    columns = {fact.column for fact in facts}
    if len(columns) < 2 or len(facts) * _MOST_LINES_A_FACT < len(read):
        return False
    if needs_price and columns.isdisjoint(("price", "rent")):
        return False
    for separator in ("\t", ";", "|", ",", "  "):
        if rows := even_rows(lines, separator):
            cells = {cell.strip() for row in rows for cell in row}
            has_header = not any(map(_is_value, rows[0]))
            if has_header or sum(fact.text in cells for fact in facts) >= _IN_CELLS * len(facts):
                return False
    return True


def _amounts(lines: list[Line]) -> list[Fact]:
    """The prices and sizes. Any table may have dates."""
    return [f for line in lines for f in line.facts if f.column in ("price", "rent", *SIZES)]


def _is_value(cell: str) -> bool:
    return bool(re.match(r"\W*\d", cell) or _amounts(read_lines([cell])))


def _gap_notices(cards: list[Card], columns: list[str]) -> Iterator[Notice]:
    gaps = []
    for column in columns:
        expected = (card for card in cards if column != "sold" or not card.is_for_sale)
        if lines := [figure(card.line) for card in expected if column not in card.facts]:
            place = f"{'line' if len(lines) == 1 else 'lines'} {listed(lines, 4)}"
            fact = "date of sale" if column == "sold" else column
            gaps.append(f"no {fact} in {figure(len(lines))} ({place})")
    if gaps:
        message = f"Of {counted(len(cards), 'listing')}, the text gives {'; '.join(gaps)}."
        yield Notice("listing_gaps", message, "warning")


def _passed_over_notices(cards: list[Card]) -> Iterator[Notice]:
    texts = [text for card in cards for text in card.passed_over]
    kinds = [re.sub(r"\d[\d.,]*", "#", text) for text in texts]
    counts, first_of = Counter(kinds), dict(zip(reversed(kinds), reversed(texts), strict=True))
    # Figures are likelier to be missed than words.
    ranked = sorted(counts, key=lambda kind: ("#" not in kind, -counts[kind]))
    if examples := [quoted(first_of[kind]) for kind in ranked[:_EXAMPLES]]:
        message = (
            f"Other details of the listings are passed over, such as {' and '.join(examples)}."
        )
        yield Notice("passed_over", message)
