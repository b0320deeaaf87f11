"""A theta in any surrounding words, as Octave, MATLAB, NumPy, pandas, R or a person prints it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..messages import DECIMAL_MARK, LinregError, counted, listed
from ..reading.names import match_key

_LONGEST = 200_000
_TOKEN = re.compile(
    r"(?P<number>[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|nan?|inf)(?![^\W_]))"
    r"|(?P<word>\w+(?:[\[(]\d+[\])])?)",
    re.IGNORECASE,
)
# What printing adds: R's call, row names and footer, MATLAB's headings, and the types of arrays.
_PRINTING = re.compile(
    r"(?s:\A.*?Coefficients:)|(?s:(?<!\S)---\s+Signif.*)"
    r"|\[,\d+\]|\[\d+,\]|(?<!\S)\[\d+\](?=\s+[-+\d.N])"
    r"|Columns? \d+(?: through \d+)?"
    r"|\d+[×x]\d+ (?:double|single)|(?<![\d.])(?:\d+×1|1×\d+)(?!\S)"
    r"|\b(?:dtype|Name|Length) ?[:=] ?\w+,?"
    r"|\bshape=\(.*?\)|\b(?:np|array|matrix|float64|tensor|ans)\b",
    re.MULTILINE,
)
# MATLAB prints "1.0e+04 *" above a vector.
_COMMON_FACTOR = re.compile(r"\b1\.0*e([-+]?\d{1,2})\s*\*")
# In an equation, a minus may stand apart from its number.
_LOOSE_MINUS = re.compile(r"(?<=\d )- (?=[\d.])|- (?=[\d.]+ ?[*×·])")
_NUMBERED = re.compile(r"(?:theta|θ|beta|β|b|w|x)(\d+)")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉−", "0123456789-")
_INTERCEPTS = ("intercept", "b", "bias", "const", "constant", "bfinal")
_WEIGHTS = ("w", "weight", "weights", "coef", "coefs", "slope", "slopes", "wfinal")
_NO_THETA = (
    "cost",
    "j",
    "loss",
    "alpha",
    "lambda",
    "iteration",
    "iterations",
    "iter",
    "step",
    "steps",
)


class Typed(NamedTuple):
    names: Sequence[str]
    numbers: list[Decimal]
    # How their order was guessed. Empty if it is as typed, or as labelled.
    order: str = ""
    is_labelled: bool = False


class _Group(NamedTuple):
    """Some words, and the numbers that follow them."""

    words: list[str]
    numbers: list[Decimal]


def read_theta(text: str, choices: Sequence[Sequence[str]]) -> list[Typed]:
    """Each sensible reading for one of `choices`, the likeliest first. Labels leave only one."""
    text = _PRINTING.sub(" ", text[:_LONGEST].translate(_SUBSCRIPTS))
    text = _LOOSE_MINUS.sub("-", _without_index(text))
    readings = [_groups(each) for each in _comma_readings(text)]
    for groups, last_words in readings:
        for names in choices:
            is_trailing = (
                groups and _labels(last_words, names) and not _labels(groups[0].words, names)
            )
            labelled = _with_words_after(groups, last_words) if is_trailing else groups
            if numbers := _by_labels(labelled, names):
                return [Typed(names, numbers, is_labelled=True)]
            if found := list(_by_order(groups, names)):
                return found
    count, names = sum(len(group.numbers) for group in readings[0][0]), choices[0]
    message = f"Theta needs {counted(len(names), 'number')} ({listed(names)}); found {count}."
    raise LinregError("bad_theta", message)


def _without_index(text: str) -> str:
    """pandas starts each line with its number. The page's box may have joined the lines."""
    parts = text.split()
    for first in (0, 1):
        for skipped in (0, 1):
            index = parts[skipped::2]
            is_counted = index == [str(first + n) for n in range(len(index))]
            if is_counted and len(index) >= 2 and len(parts) == 2 * len(index) + skipped:
                return " ".join(parts[skipped + 1 :: 2])
    return text


def _comma_readings(text: str) -> Iterator[str]:
    """A comma between digits may part two numbers, group thousands, or be the decimal mark."""
    # The page itself parts thousands by a narrow space where the comma is the decimal mark.
    text = re.sub(r"(?<=\d)\u202f(?=\d{3})", "", text)
    grouped = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    decimal = re.sub(r"(?<=\d),(?=\d)", ".", text)
    # No group of thousands follows a lone zero.
    hints_at_decimal = DECIMAL_MARK.get() == "," or re.search(r"(?<![\d,])0,\d", text)
    has_point = re.search(r"\d\.\d", text)
    yield text
    yield from (decimal, grouped) if hints_at_decimal and not has_point else (grouped, decimal)


def _groups(text: str) -> tuple[list[_Group], list[str]]:
    """Also the words after the last number."""
    groups, power = [_Group([], [])], 0
    for position, piece in enumerate(_COMMON_FACTOR.split(text)):
        if position % 2:
            power = int(piece)
            continue
        for token in _TOKEN.finditer(piece):
            if (number := token["number"]) and len(number) <= 40:
                value = Decimal("nan" if number.lower().lstrip("+-") == "na" else number)
                groups[-1].numbers.append(value.scaleb(power))
            elif groups[-1].numbers:
                groups.append(_Group([token[0]], []))
            else:
                groups[-1].words.append(token[0])
    with_numbers = (group for group in groups if group.numbers)
    kept = [g for g in with_numbers if not (len(g.numbers) == 1 and _is_no_theta(g))]
    return kept, [] if groups[-1].numbers else groups[-1].words


def _with_words_after(groups: list[_Group], last_words: list[str]) -> list[_Group]:
    """As in "3 + 2 * size" and "2 for size", where a label follows its number."""
    following = [*(group.words for group in groups[1:]), last_words]
    moved = []
    for group, words in zip(groups, following, strict=True):
        moved += [_Group([], group.numbers[:-1]), _Group(words, group.numbers[-1:])]
    return [group for group in moved if group.numbers]


def _is_no_theta(group: _Group) -> bool:
    return bool(group.words) and group.words[-1].lower() in _NO_THETA


def _labels(words: list[str], names: Sequence[str]) -> list[str]:
    """The words that are understood, as keys. A term's name may be several words."""
    keys, found, start = set(map(match_key, names)), [], 0
    while start < len(words):
        spans = (
            match_key("".join(words[start:stop]))
            for stop in range(min(start + 6, len(words)), start, -1)
        )
        sizes = range(min(6, len(words) - start), 0, -1)
        size, key = next(((n, k) for n, k in zip(sizes, spans, strict=True) if k in keys), (1, ""))
        key = key or match_key(words[start])
        if key in keys or key in _INTERCEPTS + _WEIGHTS or _NUMBERED.fullmatch(key):
            found.append(key)
        start += size
    return found


def _by_labels(groups: list[_Group], names: Sequence[str]) -> list[Decimal] | None:
    labelled = [(labels, group) for group in groups if (labels := _labels(group.words, names))]
    every = [label for labels, _ in labelled for label in labels]
    places = {label: _places(label, names, every) for label in every}
    placed: dict[int, Decimal] = {}
    for labels, group in labelled:
        # A row of names above a row of numbers, as R prints them; or the last label alone.
        own = [place for label in dict.fromkeys(labels) for place in places[label]]
        own = own if len(own) == len(group.numbers) else places[labels[-1]]
        # In a summary, a term's theta is followed by its standard error and more.
        if len(group.numbers) < len(own) or (len(labelled) == 1 and len(group.numbers) > len(own)):
            return None
        placed |= zip(own, group.numbers, strict=False)
    free = [place for place in range(len(names)) if place not in placed]
    strangers = [group.numbers for group in groups if not _labels(group.words, names)]
    # One stranger among known labels can only be the term that is left.
    if placed and len(strangers) == 1 and len(strangers[0]) == len(free):
        placed |= zip(free, strangers[0], strict=True)
    return [placed[n] for n in range(len(names))] if set(placed) == set(range(len(names))) else None


def _places(label: str, names: Sequence[str], labels: list[str]) -> list[int]:
    keys, has_intercept = [match_key(name) for name in names], names[0] == "intercept"
    if label in keys:
        return [keys.index(label)]
    if label in _INTERCEPTS:
        return [0] if has_intercept else []
    if not (found := _NUMBERED.fullmatch(label)):
        return list(range(has_intercept, len(names)))
    numbered = {int(each[1]) for each in map(_NUMBERED.fullmatch, labels) if each}
    # Counting may start at 0 or 1, and may leave the intercept to a label of its own.
    return [int(found[1]) - min(numbered) + (has_intercept and len(numbered) < len(names))]


def _by_order(groups: list[_Group], names: Sequence[str]) -> Iterator[Typed]:
    """All the numbers, or else each run of as many as there are terms, the last one first."""
    every = [number for group in groups for number in group.numbers]
    runs = [every] if len(every) == len(names) else [g.numbers for g in reversed(groups)]
    for numbers in (run for run in runs if len(run) == len(names)):
        yield Typed(names, numbers)
        if names[0] == "intercept" and len(names) > 1:
            yield Typed(names, [numbers[-1], *numbers[:-1]], "with the intercept last")
        if len(names) > 2:
            yield Typed(names, numbers[::-1], "in reverse order, as np.polyfit gives them")
