"""Numbers inside words, as in "3 of 8" and "5 or more". The whole column decides what is one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..names import entries, unaccented
from ..words import GROUND_FLOOR, STREETS
from .number_cell import NumberCell, read_number
from .units import CURRENCY, is_measure, leading_measure

_LONGEST = 60
_MOST_EXAMINED = 2000
_NEARLY_ALL = 0.8
# Fewer values than this are as well fitted as a category.
_FEWEST_VALUES = 4
# So are a few bands that repeat, such as ages 18-24 and 25-34.
_MOST_BANDS = 12
_TALLEST = 200
_LARGEST_COUNT = 30
# In minutes. Few times of day come before the first, and none after the second.
_DAWN, _MIDNIGHT = 5 * 60, 24 * 60
_YEARS = range(1500, 2100)
# Words are compared by their stems, so that "minute" and "minutes" agree.
_STEM = 3

_NUMBER = r"\d(?:[\d.,']|\s(?=\d{3}\b))*(?<=\d)"
_RANGE = re.compile(
    rf"(\D{{0,3}}?{_NUMBER})(\D{{0,8}}?) ?(?:[-–—~]| to | bis | à ) ?(\D{{0,3}}\d.*)"
)
_SUM = re.compile(r"(\d\d?) ?\+ ?(\d)")
# 1:05, 1:05:30 or 1h05. An ods file stores more than a day as PT26H05M00S.
_CLOCK = re.compile(r"(?:pt)?(\d{1,4})[:h]([0-5]\d)(?:[:m]([0-5]\d(?:\.\d+)?)s?)?")
_PART = re.compile(r"[^\d/-]*?(-?\d{1,3})\.?(?: ?/ ?| (?P<of>[^\W\d]+(?: [^\W\d]+)?) )(\d{1,3})\D*")
_ONE_NUMBER = re.compile(
    rf"(?P<before>\D*?)(?P<number>(?:(?<!\w)(?:-|(?:{CURRENCY}) ?))?{_NUMBER})(?P<after>\D*)"
)
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|e|ème|[ºª])\b")
# The 2 of m2 is no second number.
_SQUARED = re.compile(r"(?:(?<=[mм])|(?<=ft))2\b")
_GROUND = re.compile(rf"(?:{'|'.join(entries(GROUND_FLOOR))})\b")

# The wordings that are known by their shape. Any other is its words, with # for the number.
RANGE, SUM, PART, BOUND, GROUND = "a - b", "a + b", "a of b", "a+", "ground"
CLOCK = "h:mm"


class Worded(NamedTuple):
    wording: str
    # None if it has the shape but not the values, as "8 of 3" has.
    number: NumberCell | None


class _Group(NamedTuple):
    """The cells of a column that share a wording."""

    texts: list[str]
    numbers: list[NumberCell]
    rows: int


def read_worded(
    texts: Sequence[str],
    numbers: Sequence[NumberCell | None],
    counts: Sequence[int],
    filled: int,
    known: frozenset[str],
) -> tuple[list[NumberCell | None], frozenset[str]]:
    """`numbers` with those inside words added, and the wordings that hold one.

    `known` are the wordings of the training column, which need no further evidence.
    """
    unread = [at for at, cell in enumerate(numbers) if not cell]
    step = len(unread) // _MOST_EXAMINED + 1
    groups = dict(_groups([(texts[at], counts[at] * step) for at in unread[::step]]))
    plain = [cell for cell in numbers if cell] if groups else []
    plain_rows = sum(count for cell, count in zip(numbers, counts, strict=True) if cell)
    ground_rows = groups[GROUND].rows if GROUND in groups else 0
    wordings = known | {
        wording
        for wording, group in groups.items()
        if _is_the_column(wording, group, filled - plain_rows - ground_rows, plain_rows)
        or (plain_rows >= filled / 2 and _fits_among(wording, group, plain))
    }
    others = [*plain, *(cell for w in wordings & groups.keys() for cell in groups[w].numbers)]
    if 0 < ground_rows < filled / 2 and others and all(c.size <= _TALLEST for c in others):
        wordings |= {GROUND}
    result = list(numbers)
    for at, cell in enumerate(numbers if wordings else ()):
        if not (cell and cell.known_unit) and (found := split_words(texts[at])):
            result[at] = found.number if found.wording in wordings else cell
    return result, wordings


def _groups(cells: list[tuple[str, int]]) -> Iterator[tuple[str, _Group]]:
    """Without those whose values often belie their shape, as parcel numbers do a range's."""
    members = defaultdict(list)
    for text, rows in cells:
        if found := split_words(text):
            members[found.wording].append((text, found.number, rows))
    for wording, alike in members.items():
        numbers = [number for _, number, _ in alike if number]
        if len(numbers) >= _NEARLY_ALL * len(alike):
            yield wording, _Group([text for text, *_ in alike], numbers, sum(r for *_, r in alike))


def _is_the_column(wording: str, group: _Group, unread_rows: int, plain_rows: int) -> bool:
    """The same words round a number in nearly every cell that is not a plain number."""
    if wording == GROUND or group.rows < _NEARLY_ALL * unread_rows or group.rows < plain_rows:
        return False
    if wording == RANGE:
        return len(group.texts) > min(_MOST_BANDS, group.rows / 2)
    if wording in (SUM, PART, BOUND):
        return True
    is_varied = len({number.size for number in group.numbers}) >= _FEWEST_VALUES
    if wording == CLOCK:
        return is_varied and _are_durations([number.size for number in group.numbers])
    return is_varied and not _is_a_name(wording, group)


def _are_durations(minutes: list[float]) -> bool:
    """Rather than times of day."""
    return max(minutes) > _MIDNIGHT or sum(time < _DAWN for time in minutes) > len(minutes) / 2


def _is_a_name(wording: str, group: _Group) -> bool:
    """Such as "District 9" and "12 Elm St", where the number measures nothing."""
    if any(number.unit or not number.digits.isdecimal() for number in group.numbers):
        return False
    if wording[0].isalpha() and ":" not in wording:
        is_years = all(number.size in _YEARS for number in group.numbers)
        return not is_years and (wording.endswith("#") or _has_a_proper_name(group))
    return _has_a_proper_name(group)


def _has_a_proper_name(group: _Group) -> bool:
    *others, last = re.findall(r"[^\W\d]+", group.texts[0]) or [""]
    is_street = last.lower() in (*STREETS, *STREETS.values())
    is_all_different = len(group.texts) >= _NEARLY_ALL * group.rows
    return bool(others) and (is_street or (last[0].isupper() and is_all_different))


def _fits_among(wording: str, group: _Group, plain: list[NumberCell]) -> bool:
    """In a column of plain numbers: a range, "approx. 85 m²", or the capped end of a count."""
    sizes = [cell.size for cell in plain]
    low, high = min(sizes), max(sizes)
    if wording in (RANGE, SUM, PART, BOUND):
        return all(low / 3 - 1 <= number.size <= 3 * high for number in group.numbers)
    first = group.numbers[0]
    if is_measure(first.unit):
        return group.rows > 1 and wording.endswith("#") and any(c.unit == first.unit for c in plain)
    is_count = high <= _LARGEST_COUNT and all(cell.digits.isdecimal() for cell in plain)
    is_one_value = all(number.size == first.size for number in group.numbers)
    is_at_an_end = is_one_value and first.size in (low - 1, low, high, high + 1)
    return wording != GROUND and is_count and is_at_an_end


@lru_cache(maxsize=2048)
def split_words(text: str) -> Worded | None:
    """A cell's wording, and the number that it would stand for."""
    if len(text) > _LONGEST:
        return None
    text = " ".join(unicodedata.normalize("NFKC", _ORDINAL.sub("", text.lower())).split())
    text = _SQUARED.sub("²", text)
    if _GROUND.match(unaccented(text)):
        return Worded(GROUND, read_number("0"))
    if match := _CLOCK.fullmatch(text):
        minutes = 60 * int(match[1]) + int(match[2]) + float(match[3] or 0) / 60
        return Worded(CLOCK, read_number(f"{minutes:.10f} min"))
    if match := _SUM.fullmatch(text):
        return Worded(SUM, read_number(str(int(match[1]) + int(match[2]))))
    if match := _RANGE.fullmatch(text):
        return Worded(RANGE, _middle(match[1] + match[2], match[3]))
    if match := _PART.fullmatch(text):
        is_two_measures = match["of"] == "x" or leading_measure(match["of"] or "")
        is_part = int(match[1]) <= int(match[3]) <= _TALLEST and not is_two_measures
        return Worded(PART, read_number(match[1]) if is_part else None)
    match = _ONE_NUMBER.fullmatch(text)
    return _one_number(*match.group("before", "number", "after")) if match else None


def _one_number(before: str, digits: str, after: str) -> Worded | None:
    if after.startswith("+") and not before:
        return Worded(BOUND, _with_unit(digits, after[1:])[0])
    number, after = _with_unit(digits, after)
    if before.strip() in ("<", ">", "<=", ">=", "≤", "≥", "~", "≈") and not after:
        return Worded(BOUND, number)
    # Letters that touch the digits make a code, or a slip. Not so in scripts without spaces.
    touching = before.rstrip("-_#/")[-1:] + after[:1]
    if not number or any(letter.isupper() or letter.islower() for letter in touching):
        return None
    words = re.findall(r"[^\W\d]+|[#:]", f"{before.replace('#', '')} # {after}")
    return Worded(" ".join(word[:_STEM] for word in words), number)


def _with_unit(digits: str, after: str) -> tuple[NumberCell | None, str]:
    """The number with the unit that follows it, if one does, and the words that are left."""
    ends = [word.end() for word in re.finditer(r"[^\s,]+", after)][:3]
    for end in reversed(ends):
        number = read_number(digits + after[:end])
        if number and number.known_unit and (number.unit or number.power):
            return number, after[end:]
    return read_number(digits), after


def _middle(first: str, second: str) -> NumberCell | None:
    low, high = read_number(first), read_number(second)
    if not (low and high and low.known_unit and high.known_unit):
        return None
    if high.power and not low.power:
        low = read_number(second.replace(high.digits, low.digits, 1)) or low
    is_padded = any(re.match(r"0\d", end.digits) for end in (low, high))
    is_round = high.size <= 10 or high.size % 5 == low.size % 5 == 0
    is_range = low.size < high.size and (high.size <= 2 * low.size or is_round)
    if is_padded or not is_range or (low.unit and high.unit and low.unit != high.unit):
        return None
    point, comma = (
        None if a is None or b is None else (a + b) / 2
        for a, b in ((low.with_point, high.with_point), (low.with_comma, high.with_comma))
    )
    if point is None and comma is None:
        return None
    shown = low if low.ambiguous and not high.ambiguous else high
    return shown._replace(with_point=point, with_comma=comma, unit=high.unit or low.unit)
