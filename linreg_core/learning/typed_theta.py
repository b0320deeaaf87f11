"""The thetas that a student has given. They are chosen by words and counts, never by value."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from ..messages import LinregError, counted, listed
from ..reading.names import match_key
from .labels import INTERCEPT, SLOPES, THETA, Entry, Labeller, Piece
from .printed import readings

# The names of a model's terms.
Names = Sequence[str]
Typed = tuple[Entry, ...]


def read_thetas(text: str, choices: Sequence[Names]) -> list[Typed]:
    """Each different theta in the text that suits one of `choices`."""
    terms = {name for names in choices for name in names}
    sizes = {len(names) for names in choices}
    labeller = Labeller(terms, sizes)

    def is_theta(entries: Typed) -> bool:
        return any(numbers_for(entries, names) for names in choices)

    refusals = []
    for runs in readings(text, terms):
        pieces = _joined(labeller.pieces(runs), max(sizes))
        own = [piece.entries for piece in pieces if piece.is_students]
        thetas = [entries for entries in own if is_theta(entries)]
        rest = tuple(entry for entries in own if not is_theta(entries) for entry in entries)
        if is_theta(rest):
            thetas, rest = [*thetas, rest], ()
        # Were the student's theta passed over, another would be marked in its place.
        is_labelled = any(entry.label in (INTERCEPT, SLOPES, THETA) for entry in rest)
        has_run_on = any(len(piece.entries) > max(sizes) for piece in pieces)
        may_hide_one = len(rest) >= min(sizes) or is_labelled or has_run_on
        if thetas and not may_hide_one:
            return list(dict.fromkeys(thetas))
        refusals.append(_refusal(choices[0], pieces))
    raise refusals[0]


def _joined(pieces: Iterable[Piece], most: int) -> list[Piece]:
    """Labelled pieces add up to one theta, until it is full or a label comes again."""
    joined: list[Piece] = []
    latest = None
    for piece in pieces:
        if piece.labels and latest is not None and _continues(joined[latest], piece, most):
            joined[latest] = joined[latest]._replace(entries=joined[latest].entries + piece.entries)
            continue
        if piece.labels:
            latest = len(joined)
        joined.append(piece)
    return joined


def _continues(first: Piece, second: Piece, most: int) -> bool:
    has_room = len(first.entries) + len(second.entries) <= most
    # "Expected" covers the labels that follow it, and none before it.
    is_one_voice = second.is_students or not first.is_students
    return has_room and is_one_voice and first.labels.isdisjoint(second.labels)


def numbers_for(entries: Typed, names: Names) -> list[Decimal] | None:
    """A named number goes to its term, and the others fill the terms that are left, in order."""
    if len(entries) != len(names):
        return None
    # A student who takes a column's log often keeps its name.
    places = {match_key(name.removeprefix("log(")): n for n, name in enumerate(names)}
    places |= {match_key(name): n for n, name in enumerate(names)}
    places.pop("", None)
    if names[0] == "intercept":
        places[INTERCEPT] = 0
    named = {places[label]: number for label, number in entries if label in places}
    others = [entry for entry in entries if entry.label not in places]
    is_named_twice = len(named) + len(others) < len(names)
    if is_named_twice or any(entry.label == INTERCEPT for entry in others):
        return None
    if len({entry.label.rstrip("0123456789^") for entry in others}) == 1:
        others.sort(key=_subscript)
    # The intercept comes first, and a slope is not it.
    others.sort(key=lambda entry: entry.label == SLOPES)
    unnamed = (entry.number for entry in others)
    return [named[n] if n in named else next(unnamed) for n in range(len(names))]


def _subscript(entry: Entry) -> int:
    """Or the power, which for x alone is 1."""
    digits = re.search(r"\d{1,9}$", entry.label)
    return int(digits[0]) if digits else 1


def _refusal(names: Names, pieces: list[Piece]) -> LinregError:
    """It has no figure of the right answer, which an exercise may still be hiding."""
    count = sum(len(piece.entries) for piece in pieces if piece.is_students)
    found = f"found {count}" if count != len(names) else "it is not clear which they are"
    message = f"Theta needs {counted(len(names), 'number')} ({listed(names)}); {found}."
    if not all(piece.is_students for piece in pieces):
        message += " Expected and initial values are not taken for your answer."
    return LinregError("bad_theta", f"{message} Give your own theta, with no other numbers.")
