"""Which lines of copied listings belong to one house, and which of its amounts is the price."""

from itertools import pairwise
from typing import NamedTuple

from ..names import says
from .advert_dates import says_sold
from .advert_facts import SIZES, Fact, Line, column_named, is_address
from .advert_sales import with_sales_dated

# Beside the usual price, an amount under this share is a fee, an estimate or a cut.
_MINOR = 1 / 8
# A card with no other price may still be a cheap home, down to this share.
_CHEAPEST = 1 / 50
# Blank lines part the cards if this share of the blocks are whole listings.
_WHOLE_BLOCKS = 0.7
# With an undated price in this share of the cards, dated ones are their histories.
_MOST_CARDS = 0.7
# Such as "for" and "on".
_LONGEST_FILLER = 3
# A line with more words than this for each of its sizes is a title or a description.
_WORDS_A_SIZE = 2
# In lines. Further from its facts than this, nothing is part of a card.
_FARTHEST_CUT = 40


class Card(NamedTuple):
    line: int
    words: str
    facts: dict[str, str]
    passed_over: list[str]
    is_for_sale: bool


def find_cards(lines: list[Line]) -> list[Card]:
    lines = _with_rents_as_prices(lines)
    usual = _usual_price(lines)
    lines = with_sales_dated(lines, _CHEAPEST * usual)
    main = _main_facts(lines, usual)
    undated = _undated(main)
    if sum(len(_prices(facts)) for facts in undated) >= _MOST_CARDS * len(_starts(undated)) > 0:
        main = undated
    spans = _spans(lines, main, _starts_by_blanks(lines, main) or _starts(main))
    return [_card(lines[span], main[span], usual) for span in spans]


def _prices(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.column == "price" and not fact.is_aside]


def _with_rents_as_prices(lines: list[Line]) -> list[Line]:
    """An amount a month is the price among lettings, and an estimate or a fee among sales."""
    facts = [fact for line in lines for fact in line.facts]
    rents = [fact.size for fact in facts if fact.column == "rent"]
    sales = [fact for fact in _prices(facts) if fact.size * _MINOR > max(rents, default=0)]
    if len(rents) <= 4 * len(sales):
        return lines

    def as_price(fact: Fact) -> Fact:
        if fact.column == "rent":
            return fact._replace(column="price")
        return fact._replace(is_aside=True) if fact.column == "price" else fact

    return [line._replace(facts=list(map(as_price, line.facts))) for line in lines]


def _usual_price(lines: list[Line]) -> float:
    """The upper quartile, since fees and estimates may outnumber the prices."""
    sizes = sorted(fact.size for line in lines for fact in _prices(line.facts))
    return sizes[len(sizes) * 3 // 4] if sizes else 0


def _main_facts(lines: list[Line], usual: float) -> list[list[Fact]]:
    """For each line, the facts that a card states once: not second amounts, nor sizes in prose."""
    main: list[list[Fact]] = []
    for line in lines:
        price = [fact for fact in _prices(line.facts) if fact.size >= _MINOR * usual][:1]
        sizes = [fact for fact in line.facts if fact.column in SIZES]
        if not price and len(line.words.split()) > _WORDS_A_SIZE * len(sizes) and len(sizes) < 3:
            sizes = []
        # A former price, or the top of a range, stands right under the price.
        is_under_price = bool(main) and [fact.column for fact in main[-1]] == ["price"]
        if is_under_price and not sizes and not line.follows_blank:
            price = []
        main.append([fact for fact in line.facts if fact in price or fact in sizes])
    return main


def _starts_by_blanks(lines: list[Line], main: list[list[Fact]]) -> list[int]:
    """Each card's first line with main facts, where blank lines part the cards."""
    edges = [0, *(n for n, line in enumerate(lines) if n and line.follows_blank), len(lines)]
    blocks = _joined([slice(*edge) for edge in pairwise(edges) if any(main[slice(*edge)])], main)
    # Then the blank lines are inside the cards, and each block has parts of two.
    if not blocks or _columns(main[blocks[0]]).isdisjoint(_columns(main[blocks[-1]])):
        return []
    whole = 0
    for block in blocks:
        prices = sum(len(_prices(facts)) for facts in main[block])
        columns = {fact.column for line in lines[block] for fact in line.facts}
        if prices > 1 and len(_starts(_undated(main[block]))) > 1:
            return []
        whole += prices > 0 and not columns.isdisjoint(SIZES)
    is_one_a_line = all(block.stop - block.start == 1 for block in blocks)
    if whole < _WHOLE_BLOCKS * len(blocks) or is_one_a_line:
        return []
    return [next(n for n in range(block.start, block.stop) if main[n]) for block in blocks]


def _joined(blocks: list[slice], main: list[list[Fact]]) -> list[slice]:
    """A block that only adds what the one before it lacks is the rest of that card."""
    opening = next((facts[0].column for facts in main if facts), None)
    joined = blocks[:1]
    for block in blocks[1:]:
        above, below = main[joined[-1]], main[block]
        is_rest = _columns(below).isdisjoint({opening, *_columns(above)})
        is_under_title = "price" not in _columns(above) and _values(above) < _values(below)
        if is_rest or is_under_title:
            joined[-1] = slice(joined[-1].start, block.stop)
        else:
            joined.append(block)
    return joined


def _columns(main: list[list[Fact]]) -> set[str]:
    return {fact.column for facts in main for fact in facts}


def _values(main: list[list[Fact]]) -> set[tuple[str, float]]:
    return {(fact.column, fact.size) for facts in main for fact in facts}


def _undated(main: list[list[Fact]]) -> list[list[Fact]]:
    return [[fact for fact in facts if not fact.sold] for facts in main]


def _starts(main: list[list[Fact]]) -> list[int]:
    """A card starts with the first card's first fact, or with one that it has already."""
    order = [fact.column for facts in main for fact in facts]
    first_size = next((column for column in order if column != "price"), None)
    usual_columns = set(order[:20])
    starts: list[int] = []
    seen: dict[str, float] = {}
    for position, facts in enumerate(main):
        if not facts:
            continue
        again = [fact for fact in facts if fact.column in seen]
        # "4 beds" under "4 bed flat" only says it again.
        is_echo = len(again) == 1 and again[0].column != "price"
        is_echo = is_echo and seen[again[0].column] == again[0].size
        opens = facts[0].column == order[0]
        repeats = len(again) > 1 or any(fact.column in ("price", first_size) for fact in again)
        follows_full_card = opens and seen.keys() >= usual_columns
        starts_over = (opens or repeats) and not is_echo
        if not starts or follows_full_card or starts_over:
            starts.append(position)
            seen = {}
        seen = {fact.column: fact.size for fact in facts} | seen
    return starts


def _spans(lines: list[Line], main: list[list[Fact]], starts: list[int]) -> list[slice]:
    """Shares out the lines between the cards' main facts. A heading belongs to none.

    What stands above the first card's facts shows what leads a card, such as its address, and
    what stands below the last card's shows what trails one.
    """
    if not starts:
        return [slice(n, n + 1) for n, line in enumerate(lines) if _is_stated(line)]
    if len(starts) == 1:
        return [slice(0, len(lines))]
    head, *gaps, tail = (_gap_above(start, main) for start in [*starts, len(lines)])
    lead = min(map(len, [head, *gaps]))
    trailing, leading = _kinds(lines, tail), _kinds(lines, head)
    # The first card's address leads too where only a title such as "3 bed flat" is above it.
    first_price = next((n for n, facts in enumerate(main) if _prices(facts)), 0)
    leading |= _kinds(lines, range(first_price)) & {"address"}
    edges = [_cut(lines, gap, trailing, leading, near=gap.stop - lead) for gap in gaps]
    # The first card starts, and the last one ends, as the others do.
    leads = [range(edge, gap.stop) for edge, gap in zip(edges, gaps, strict=True)]
    trails = [range(gap.start, edge) for edge, gap in zip(edges, gaps, strict=True)]
    first = _cut(lines, head, set(), _kinds(lines, *leads), head.stop - _usual_length(leads))
    last = _cut(lines, tail, _kinds(lines, *trails), set(), tail.start + _usual_length(trails))
    return [slice(*edge) for edge in pairwise([first, *edges, last])]


def _usual_length(stretches: list[range]) -> int:
    return sorted(map(len, stretches))[len(stretches) // 2]


def _is_stated(line: Line) -> bool:
    return any(fact.column in ("price", *SIZES) for fact in line.facts)


def _gap_above(position: int, main: list[list[Fact]]) -> range:
    start = position
    while start and not main[start - 1]:
        start -= 1
    return range(start, position)


def _kinds(lines: list[Line], *stretches: range) -> set[str]:
    """What a card has one of, besides its main facts."""
    kinds = set()
    for line in (lines[position] for stretch in stretches for position in stretch):
        if line.has_size:
            kinds.add("title")
        elif line.has_address:
            kinds.add("address")
        if _dates(line.facts) or any(fact.sold for fact in line.facts):
            kinds.add("date")
    return kinds


def _cut(lines: list[Line], gap: range, trailing: set[str], leading: set[str], near: int) -> int:
    """Where each side gets the kinds that it should have; then at a blank line; then `near`."""
    if not gap:
        return gap.start
    cuts = range(max(gap.start, near - _FARTHEST_CUT), min(gap.stop, near + _FARTHEST_CUT) + 1)
    placed = {
        cut: len(trailing & _kinds(lines, range(cuts.start, cut)))
        + len(leading & _kinds(lines, range(cut, cuts.stop - 1)))
        for cut in cuts
    }
    best = [cut for cut in cuts if placed[cut] == max(placed.values())]
    if any(cut < len(lines) and lines[cut].follows_blank for cut in best):
        best = [cut for cut in best if cut in (0, len(lines)) or lines[cut].follows_blank]
    return min(best, key=lambda cut: abs(cut - near))


def _dates(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.column == "sold" and not fact.is_aside]


def _card(lines: list[Line], main: list[list[Fact]], usual: float) -> Card:
    loose = [fact for line in lines for fact in line.facts]
    cheap = [fact for fact in _prices(loose) if fact.size >= _CHEAPEST * usual]
    sizes = [fact for fact in loose if fact.column in SIZES]
    stated = [*(fact for facts in main for fact in facts), *cheap, *sizes]
    facts: dict[str, Fact] = {}
    for fact in [*_latest_sale(_prices(stated), _dates(loose)), *stated]:
        facts.setdefault(fact.column, fact)
    passed_over = _passed_over(lines, facts)
    # The label of a figure that is passed over is no part of the name.
    naming = (line for line in lines if not (line.facts and line.text in passed_over))
    words = ", ".join(line.words for line in naming if line.words)
    texts = {column: fact.text for column, fact in facts.items()}
    is_offered = any(says(phrase, "offered") for line in lines for phrase in line.phrases)
    return Card(lines[0].number, words, texts, passed_over, is_offered and "sold" not in facts)


def _latest_sale(prices: list[Fact], dates: list[Fact]) -> list[Fact]:
    """Its date and its price. A date with no price beside it is that of the card's own price."""
    own = sorted((price for price in prices if not price.sold), key=lambda price: price.is_asked)
    sales = [[price.sold, price] for price in prices if price.sold]
    if own or not sales:
        sales += [[date, *own[:1]] for date in dates]
    return max(sales, key=lambda sale: sale[0].size, default=[])


def _passed_over(lines: list[Line], read: dict[str, Fact]) -> list[str]:
    """What a card says beside its columns and its name, and without the labels of those."""
    phrases = [phrase for line in lines for phrase in line.phrases]
    names = list(filter(is_address, phrases)) or phrases[:1]
    values = _values([list(read.values())])
    found = []
    for line in lines:
        facts = [fact.written for fact in line.facts if (fact.column, fact.size) not in values]
        if facts and len(facts) == len(line.facts) and not line.has_address:
            found.append(line.text)
        else:
            found += facts + [p for p in line.phrases if p not in names and not _is_label(p)]
    return found


def _is_label(phrase: str) -> bool:
    is_named = column_named(phrase.rstrip(":")) or says_sold(phrase)
    return len(phrase) <= _LONGEST_FILLER or bool(is_named and not any(map(str.isdigit, phrase)))
