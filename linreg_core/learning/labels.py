"""What the words before some numbers say they are: part of a theta, or some other figure."""

import re
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..reading import names as naming
from .printed import Run


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The labels that are no term's name. They are spelled as no name's key can be.
INTERCEPT, SLOPES, THETA = "<intercept>", "<slopes>", "<theta>"
_LABELS = {
    **dict.fromkeys(_set("intercept const constant bias b c"), INTERCEPT),
    **dict.fromkeys(_set("w weight weights slope slopes"), SLOPES),
    **dict.fromkeys(_set("coef coefs coefficient coefficients"), SLOPES),
    **dict.fromkeys(_set("theta thetas θ beta betas β"), THETA),
}
_NUMBERED = re.compile(r"(?:theta|θ|beta|β|b|w|x)\d+")
_OTHER_NUMBERS = _set(
    "cost j loss alpha rate lambda iteration iterations iter step steps epoch epochs "
    "mse rmse mae r2 r^2 squared score determination rvalue pvalue stderr "
    "predict predicted prediction"
)
_OTHER_VECTORS = _set("gradient gradients grad dw db mean means mu sigma std shape")
_NOT_AN_ANSWER = _set("expected expect should initial init")
_OWN = _set("got my mine")
# A course also says these of its expected output.
_RESULTS = _set("found computed")
_STOPS = _set(". ! ? , ; ) and but")
_SUMMARY_HEADINGS = _set("std se")
_NARROWEST_SUMMARY = 4


class Entry(NamedTuple):
    # A term's key, a numbered label, one of the three above, or else "" or an unknown name.
    label: str
    number: Decimal


class Piece(NamedTuple):
    """Numbers that were printed together."""

    entries: tuple[Entry, ...]
    # Unlike an expected or a starting theta.
    is_students: bool = True

    @property
    def labels(self) -> set[str]:
        return {entry.label for entry in self.entries} - {""}


class Labeller:
    def __init__(self, terms: Collection[str], sizes: Collection[int]) -> None:
        """`sizes` are how many numbers a theta may have."""
        self._terms = {naming.match_key(name) for name in terms} - {"intercept", ""}
        self._sizes = sizes

    def pieces(self, printed: list[Run]) -> Iterator[Piece]:
        """Without the figures that are known to be no theta, such as a cost."""
        *runs, closing = (run._replace(words=self._keys(run.words)) for run in printed)
        # In "1 2 expected 3 4 mine", each word is about the numbers before it.
        do_words_follow = not (_OWN | _RESULTS).isdisjoint(closing.words)
        position = 0
        while position < len(runs):
            run, rows = runs[position], self._summary(runs, position)
            position += len(rows) or 1
            if entries := rows or self._entries(run):
                yield Piece(tuple(entries), do_words_follow or _is_students(run.words))

    def _keys(self, words: Sequence[str]) -> list[str]:
        """A variable such as w_final is two words."""
        keys = []
        for word in words:
            if self._names_one(key := naming.match_key(word)):
                keys.append(key)
            else:
                parts = [word.lower()] if "^" in word else naming.words(word).split() or [word]
                keys += [_LABELS.get(part, part) for part in parts]
            # The comma of "w, b" ends no clause.
            if keys[-3:] in ([SLOPES, ",", INTERCEPT], [INTERCEPT, ",", SLOPES]):
                del keys[-2]
        return keys

    def _names_one(self, word: str) -> bool:
        return word == INTERCEPT or word in self._terms or bool(_NUMBERED.fullmatch(word))

    def _labels(self, words: Sequence[str]) -> list[str]:
        return [word for word in words if word in (SLOPES, THETA) or self._names_one(word)]

    def _summary(self, runs: list[Run], start: int) -> list[Entry]:
        """The rows of a table in which each theta is followed by its standard error and more."""
        first, width = runs[start], len(runs[start].numbers)
        is_wide = width >= _NARROWEST_SUMMARY or not _SUMMARY_HEADINGS.isdisjoint(first.words)
        if width < 2 or not is_wide or not self._names_one(_last_word(first)):
            return []

        def is_row(run: Run) -> bool:
            is_next_term = _last_word(run) not in (_last_word(first), SLOPES, THETA)
            return len(run.numbers) == width and is_next_term and not self._heading(run)

        rows = [first, *takewhile(is_row, runs[start + 1 : start + max(self._sizes)])]
        is_table = len(rows) > 1 and not self._heading(first)
        return [Entry(_last_word(run), run.numbers[0]) for run in rows] if is_table else []

    def _heading(self, run: Run) -> list[str]:
        """A label for each of several numbers, as in R's row of names, or "w, b:"."""
        count, words = len(run.numbers), [word for word in run.words if word not in _STOPS]
        names, pairs = words[-count:], list(pairwise(words))
        if len(names) == count and all(map(self._names_one, names)):
            return names
        if len(names) == count and names[0] == INTERCEPT and SLOPES not in names:
            return names
        if (INTERCEPT, SLOPES) in pairs:
            return [INTERCEPT] + [SLOPES] * (count - 1)
        if (SLOPES, INTERCEPT) in pairs:
            return [SLOPES] * (count - 1) + [INTERCEPT]
        return []

    def _entries(self, run: Run) -> list[Entry]:
        if run.names:
            keys = (naming.match_key(name) for name in run.names)
            names = [INTERCEPT if key == "intercept" else key for key in keys]
            return list(map(Entry, names, run.numbers))
        numbers, clause = run.numbers, _clause(run.words)
        labels = self._labels(clause)
        if not labels and _last_word(run) in _OTHER_VECTORS and len(numbers) <= max(self._sizes):
            return []
        # A cost is one number, and "with the lowest cost: 1 2" is a theta.
        could_be_theta = len(numbers) > 1 and len(numbers) in self._sizes
        is_other = not _OTHER_NUMBERS.isdisjoint(clause[-1:] if labels else clause)
        if is_other and not could_be_theta and _last_word(run) not in self._terms:
            return [Entry("", number) for number in numbers[1:]]
        if len(numbers) == 1:
            return [Entry(labels[-1] if labels else "", numbers[0])]
        # One label for several numbers names the vector, as in MATLAB's "b =".
        vector = SLOPES if labels[-1:] == [SLOPES] else THETA if labels else ""
        return list(map(Entry, self._heading(run) or [vector] * len(numbers), numbers))


def _last_word(run: Run) -> str:
    return next((word for word in reversed(run.words) if word not in _STOPS), "")


def _clause(words: Sequence[str]) -> list[str]:
    """The words since the last stop. A bracket just before the numbers is none."""
    inside = words[:-1] if words and words[-1] == ")" else words
    return list(takewhile(lambda word: word not in _STOPS, reversed(inside)))[::-1]


def _is_students(words: Sequence[str]) -> bool:
    """In doubt they are: one theta too many is reported, but one too few could pass a wrong one."""
    clause = _clause(words)
    # "(expected)" and "as expected" speak of the numbers before them.
    if "as" in clause or (clause and clause[-1] in _NOT_AN_ANSWER and words[-1] == ")"):
        return True
    return _NOT_AN_ANSWER.isdisjoint(clause) or not _OWN.isdisjoint(clause)
