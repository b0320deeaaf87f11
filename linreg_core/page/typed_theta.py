"""A theta as Octave, MATLAB, NumPy, R or a person prints it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ..messages import LinregError, counted, listed, quoted
from ..reading.names import match_key

_NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?|nan?|inf)", re.IGNORECASE)
_LABEL = re.compile(r"(?<![\w.])([^\W\d][\w ]{0,60}(?:[\[(]\d+[\])])?)[\'\"]?\s*[=:]")
# As in "w,b found by gradient descent: 1.17 -3.63".
_BOTH_LABELS = re.compile(r"\s*\(?(?:(?P<weights_first>w, ?b)|b, ?w)\b[^:=]{0,60}[:=]")
_WRAPPING = re.compile(r"(np\.)?(array|matrix|float64)|tensor|,\s*dtype=\w+")
# MATLAB prints "1.0e+04 *" above a vector.
_COMMON_FACTOR = re.compile(r"\s*1\.0*e([-+]?\d{1,2})\s*\*")
_NUMBERED = re.compile(r"(theta|θ|beta|β|b|w|x)(\d+)")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉−", "0123456789-")
_INTERCEPTS = ("intercept", "b", "bias", "const", "constant")
_WEIGHTS = ("w", "weights", "coef", "coefs", "coefficients", "slope", "slopes")


def read_theta(text: str, choices: Sequence[Sequence[str]]) -> tuple[Sequence[str], list[Decimal]]:
    """Whichever of `choices` names as many terms as were typed, and a number for each."""
    text = _WRAPPING.sub(" ", text.translate(_SUBSCRIPTS))
    if both := _BOTH_LABELS.match(text):
        names, numbers = read_theta(text[both.end() :], choices)
        return names, [numbers[-1], *numbers[:-1]] if both["weights_first"] else numbers
    unlabelled, *rest = _LABEL.split(text)
    labels, bodies = ["", *rest[::2]], [unlabelled, *rest[1::2]]
    readings = list(_readings(bodies))
    for groups in readings:
        for names in choices:
            if sum(map(len, groups)) == len(names):
                return names, _in_order(list(zip(labels, groups, strict=True)), names)
    found, names = sum(map(len, readings[0])), choices[0]
    message = f"Theta needs {counted(len(names), 'number')} ({listed(names)}); found {found}."
    raise LinregError("bad_theta", message)


def _readings(bodies: list[str]) -> Iterator[list[list[Decimal]]]:
    """A comma between digits may part two numbers, group thousands, or be the decimal mark."""
    yield [_numbers(body) for body in bodies]
    for pattern, replacement in ((r"(?<=\d),(?=\d{3}(?!\d))", ""), (r"(?<=\d),(?=\d)", ".")):
        try:
            yield [_numbers(re.sub(pattern, replacement, body)) for body in bodies]
        except LinregError:
            continue


def _numbers(body: str) -> list[Decimal]:
    factor = _COMMON_FACTOR.match(body)
    parts = re.findall(r"[^\s,;\[\](){}\'\"]+", body[factor.end() :] if factor else body)
    for part in parts:
        if not _NUMBER.fullmatch(part) or len(part) > 40:
            raise LinregError("bad_theta", f"{quoted(part)} is not a number.")
    numbers = (Decimal("nan" if part.lower() == "na" else part) for part in parts)
    return [number.scaleb(int(factor[1]) if factor else 0) for number in numbers]


def _in_order(groups: list[tuple[str, list[Decimal]]], names: Sequence[str]) -> list[Decimal]:
    """By their labels where every one is understood, and as typed where none is."""
    groups = [(label.strip(), numbers) for label, numbers in groups if numbers]
    as_typed = [number for _, numbers in groups for number in numbers]
    keys = [match_key(label) for label, _ in groups]
    numbered = [int(found[2]) for key in keys if (found := _NUMBERED.fullmatch(key))]
    places = [_first_place(key, names, numbered) for key in keys]
    if len(groups) == 1 or all(place is None for place in places):
        return as_typed
    placed = {
        place + offset: number
        for place, (_, numbers) in zip(places, groups, strict=True)
        for offset, number in enumerate(numbers)
        if place is not None
    }
    # One stranger among known labels can only be the term that is left.
    strangers = [
        n for p, (_, numbers) in zip(places, groups, strict=True) for n in numbers if p is None
    ]
    free = [place for place in range(len(names)) if place not in placed]
    if len(free) != len(strangers) or places.count(None) > 1:
        raise LinregError("bad_theta", f"The labels do not name each of {listed(names)} once.")
    placed |= zip(free, strangers, strict=True)
    return [placed[place] for place in range(len(names))]


def _first_place(key: str, names: Sequence[str], numbered: list[int]) -> int | None:
    keys, has_intercept = [match_key(name) for name in names], names[0] == "intercept"
    if key in keys:
        return keys.index(key)
    if key in _INTERCEPTS or key in _WEIGHTS:
        return int(has_intercept and key in _WEIGHTS)
    if found := _NUMBERED.fullmatch(key):
        # Counting may start at 0 or 1, and may leave the intercept to a label of its own.
        return int(found[2]) - min(numbered) + (has_intercept and len(numbered) < len(names))
    return None
