"""Which lines of copied listings belong to one house, and which of its amounts is the price."""

from itertools import groupby, pairwise
from typing import NamedTuple

from .advert_facts import Fact, Line

# Beside the usual price, an amount under this share is a fee, an estimate or a cut.
_MINOR = 1 / 8
# A card with no other price may still be a cheap home, down to this share.
_CHEAPEST = 1 / 50
# Blank lines part the cards if this share of the blocks are whole listings.
_WHOLE_BLOCKS = 0.7
# A line with more words than this for each of its sizes is a title or a description.
_WORDS_A_SIZE = 2


class Card(NamedTuple):
    line: int
    words: str
    facts: dict[str, str]


def find_cards(lines: list[Line]) -> list[Card]:
    lines = _with_rents_settled(lines)
    usual = _usual_price(lines)
    firm = _firm_facts(lines, usual)
    spans = _blocks(lines, firm) or _spans(lines, firm)
    return [_card(lines[span], firm[span], usual) for span in spans]


def _prices(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.column == "price" and not fact.is_aside]


def _with_rents_settled(lines: list[Line]) -> list[Line]:
    """An amount a month is the price among lettings, and an estimate or a fee among sales."""
    facts = [fact for line in lines for fact in line.facts]
    rents = [fact.size for fact in facts if fact.column == "rent"]
    sales = [fact for fact in _prices(facts) if fact.size * _MINOR > max(rents, default=0)]
    if len(rents) <= 4 * len(sales):
        return [
            line._replace(facts=[f for f in line.facts if f.column != "rent"]) for line in lines
        ]

    def as_price(fact: Fact) -> Fact:
        if fact.column == "rent":
            return fact._replace(column="price")
        return fact._replace(is_aside=fact.column == "price")

    return [line._replace(facts=list(map(as_price, line.facts))) for line in lines]


def _usual_price(lines: list[Line]) -> float:
    """The upper quartile, since fees and estimates may outnumber the prices."""
    sizes = sorted(fact.size for line in lines for fact in _prices(line.facts))
    return sizes[len(sizes) * 3 // 4] if sizes else 0


def _firm_facts(lines: list[Line], usual: float) -> list[list[Fact]]:
    """For each line, the facts that a card states once: not second amounts, nor sizes in prose."""
    firm: list[list[Fact]] = []
    for line in lines:
        price = [fact for fact in _prices(line.facts) if fact.size >= _MINOR * usual][:1]
        sizes = [fact for fact in line.facts if fact.column != "price"]
        if not price and len(line.words.split()) > _WORDS_A_SIZE * len(sizes) and len(sizes) < 3:
            sizes = []
        # A former price, or the top of a range, stands right under the price.
        is_under_price = bool(firm) and [fact.column for fact in firm[-1]] == ["price"]
        if is_under_price and not sizes and not line.follows_blank:
            price = []
        firm.append([fact for fact in line.facts if fact in price or fact in sizes])
    return firm


def _blocks(lines: list[Line], firm: list[list[Fact]]) -> list[slice]:
    """The cards, where blank lines part them."""
    edges = [0, *(n for n, line in enumerate(lines) if n and line.follows_blank), len(lines)]
    blocks = [slice(*edge) for edge in pairwise(edges) if any(firm[slice(*edge)])]
    whole = 0
    for block in blocks:
        prices = sum(len(_prices(facts)) for facts in firm[block])
        columns = {fact.column for line in lines[block] for fact in line.facts}
        if prices > 1 and len(_starts(firm[block])) > 1:
            return []
        whole += prices > 0 and len(columns) > 1
    is_one_a_line = all(block.stop - block.start == 1 for block in blocks)
    return blocks if whole >= _WHOLE_BLOCKS * len(blocks) and not is_one_a_line else []


def _starts(firm: list[list[Fact]]) -> list[int]:
    """A card starts with the first card's first fact, or with one that it has already."""
    order = [fact.column for facts in firm for fact in facts]
    first_size = next((column for column in order if column != "price"), None)
    starts: list[int] = []
    seen: dict[str, float] = {}
    for position, facts in enumerate(firm):
        if not facts:
            continue
        again = [fact for fact in facts if fact.column in seen]
        # "4 beds" under "4 bed flat" only says it again.
        is_echo = len(again) == 1 and again[0].column != "price"
        is_echo = is_echo and seen[again[0].column] == again[0].size
        opens = facts[0].column == order[0]
        repeats = len(again) > 1 or any(fact.column in ("price", first_size) for fact in again)
        is_complete = seen.keys() >= set(order[:20])
        if not starts or (opens and is_complete) or ((opens or repeats) and not is_echo):
            starts.append(position)
            seen = {}
        seen = {fact.column: fact.size for fact in facts} | seen
    return starts


def _spans(lines: list[Line], firm: list[list[Fact]]) -> list[slice]:
    """Words above a card's first fact, such as its address, belong to it. A heading does not."""
    starts = _starts(firm)
    if not starts:
        return [slice(n, n + 1) for n, line in enumerate(lines) if line.facts]
    # For each start, the lines without firm facts that stand right above it.
    runs = [list(run) for is_firm, run in groupby(range(len(firm)), lambda n: bool(firm[n]))]
    ending_at = {run[-1] + 1: run for run in runs if not firm[run[0]]}
    above = [ending_at.get(start, []) for start in starts]
    titles = [[n for n in run if _names_a_size(lines[n])] for run in above]
    lead = min(map(len, above))
    edges = []
    for start, own_titles in zip(starts, titles, strict=True):
        if not own_titles:
            edges.append(start - lead)
        elif titles[0]:
            edges.append(min(start - lead, own_titles[-1]))
        else:
            edges.append(max(start - lead, own_titles[-1] + 1))
    return [slice(*edge) for edge in pairwise([*edges, len(lines)])]


def _names_a_size(line: Line) -> bool:
    return any(fact.column != "price" for fact in line.facts)


def _card(lines: list[Line], firm: list[list[Fact]], usual: float) -> Card:
    loose = [fact for line in lines for fact in line.facts]
    cheap = [fact for fact in _prices(loose) if fact.size >= _CHEAPEST * usual]
    sizes = [fact for fact in loose if fact.column != "price"]
    facts: dict[str, str] = {}
    for fact in [*(fact for stated in firm for fact in stated), *cheap, *sizes]:
        facts.setdefault(fact.column, fact.text)
    return Card(lines[0].number, ", ".join(line.words for line in lines if line.words), facts)
