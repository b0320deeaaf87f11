"""The words and numbers in what Octave, MATLAB, NumPy, pandas, R or a person has printed."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..messages import DECIMAL_MARK

_LONGEST = 200_000
_SIGNS = str.maketrans("₀₁₂₃₄₅₆₇₈₉−–×·", "0123456789--**") | {ord("²"): "^2", ord("³"): "^3"}
# Atomic, or the e of 1e+5 could be taken for a variable.
_DIGITS = r"(?>(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:[eE][-+]?\d{1,3})?)"
_WORD = r"(?:theta|θ) \d+(?= ?[:=])|(?:log\(\w+\)|\w+)(?:\[\d+\]|\(\d+\)|\^\d+)?"
# What printing adds among the numbers of one vector. The box has one line, so no pattern here
# or below may rely on a line's end.
_AMONG = [
    # R's names of rows and columns, MATLAB's headings, and NumPy's types.
    r"\[,\d+\]|\[\d+,\]|(?<!\S)\[\d+\](?= [-+\d.N])",
    r"Columns? \d+(?: through \d+)?",
    r"\b\d+[*x]\d+ (?:double|single)|(?<![\d.])(?:\d+\*1|1\*\d+)(?!\S)",
    r"\bnp\.|\bfloat(?:32|64)(?=\()",
]
# What it adds before or after them, which parts them from other numbers.
_ROUND = [
    # All of a summary but its rows, from R and from statsmodels.
    r"Call:.{0,2000}?Coefficients:(?: \(\d+ not defined[^)]*\))?",
    r"Signif\. codes:.{0,80}? 1\b|Residual standard error:.{0,300}?p-value: (?:< )?\S+",
    r"Dep\. Variable:.{0,2000}?(?=coef std err)|(?<=\| )\[0\.\d+ 0\.\d+\]",
    r"Omnibus:.{0,500}?Cond\. No\. \S+|\[\d\](?= [A-Z][a-z^])",
    # NumPy and pandas.
    r"\b(?:dtype|Name|Length) ?[:=] ?\w+,?|\bshape=\(.{0,40}?\)|\b(?:array|matrix|tensor|ans)\b",
    # The course's trials of its cost function, and the inputs of its predictions.
    r"With theta = \[[^\]]{0,40}\](?= Cost computed)|For \w+ = \S+(?= we predict)",
    # The argument of J, and counts.
    r"(?<=\bJ)\([^\d()]{1,10}\)",
    r"(?<![-.])\b\d+ (?:iterations|steps|epochs|rows|examples)\b(?! ?= ?\d)",
]
_BREAK = "¦"
_WIDEST_FRAME = 8


class Run(NamedTuple):
    """Some words, and the numbers that follow them. A stop among the words counts as one."""

    words: list[str]
    numbers: list[Decimal]
    # In an equation, what each number multiplies.
    names: Sequence[str] = ()


def readings(text: str, terms: Collection[str]) -> list[list[Run]]:
    """For each meaning that the text's commas may have, the likeliest first."""
    # The page itself parts thousands by a narrow space where the comma is the decimal mark.
    text = re.sub(r"(?<=\d)\u202f(?=\d{3})", "", text[:_LONGEST])
    text = " ".join(_without_index(text.translate(_SIGNS).split()))
    text = re.sub("|".join(_ROUND), _BREAK, text)
    text = " ".join(re.sub("|".join(_AMONG), " ", text).split())
    term = _term_pattern(terms)
    return [_runs(_respelled(each, term), term) for each in dict.fromkeys(_comma_readings(text))]


def _without_index(parts: list[str]) -> list[str]:
    """pandas starts each row with its number, and heads an unnamed column with 0."""
    index: set[int] = set()
    for start, part in enumerate(parts):
        if part not in ("0", "1") or start in index:
            continue
        rows = max((_rows(parts, start, width) for width in range(2, _WIDEST_FRAME + 1)), key=len)
        if len(rows) > 1:
            index.update(rows)
            if part == "0" and parts[start - 1 : start] == ["0"]:
                index.add(start - 1)
    return [part for position, part in enumerate(parts) if position not in index]


def _rows(parts: list[str], start: int, width: int) -> list[int]:
    """Where each row starts, for as long as rows of this width count up and end in a decimal."""
    starts: list[int] = []
    for position in range(start, len(parts) - width + 1, width):
        number, *cells = parts[position : position + width]
        is_next = number == str(int(parts[start]) + len(starts))
        is_row = re.fullmatch(r"(?:[\w^]+ )?(?:-?\d+\.\d+(?:e[-+]\d+)? ?)++", " ".join(cells))
        if not (is_next and is_row):
            break
        starts.append(position)
    return starts


def _comma_readings(text: str) -> list[str]:
    """A comma between digits may group thousands, be the decimal mark, or part two numbers."""
    thousands = r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!\d)"
    grouped = re.sub(thousands, lambda found: found[0].replace(",", ""), text)
    if re.search(r"\d\.\d", text):
        return [grouped, text]
    decimal = re.sub(r"(?<=\d),(?=\d)", ".", text)
    # No group of thousands follows a lone zero.
    if DECIMAL_MARK.get() == "," or re.search(r"(?<![\d,])0,\d{3}", text):
        return [decimal, grouped, text]
    return [grouped, decimal, text]


def _term_pattern(terms: Collection[str]) -> str:
    """A term's name is one word, whatever spaces or numbers it holds. R writes a space as a dot."""
    named = {name.translate(_SIGNS) for name in terms if re.search(r"[^\W\d]", name)}
    longest_first = sorted(named, key=lambda name: (-len(name), name))
    spelled = ("[ ._]".join(map(re.escape, name.split(" "))) for name in longest_first)
    return rf"(?:{'|'.join(spelled) or '(?!)'})(?![\w^])"


def _respelled(text: str, term: str) -> str:
    """So that there is one way to write a power, a sign and a label."""
    label = rf"(?:{term}|slope\b)"
    # Where more labels follow, as in "[2 3] for size and rooms", they are of all the numbers.
    only_label = rf"({label})(?!(?:,| and) (?:the )?{label})"
    respellings = {
        r" ?(?:\*\*|\^) ?(?=\d)": "^",
        rf"(?<=[-+] )\((-?{_DIGITS})\)": r"\1",
        r"(^|[=:,(\[] ?)- (?=[\d.])": r"\1-",
        rf"(?<!\S)(-?{_DIGITS}) (?:for|as) (?:the )?{only_label}(?! ?[:=])": r"\2 = \1",
        # print(model.coef_, model.intercept_).
        rf"^[¦( ]*(\[[-+\d.e, ]+\])[), ]+(-?{_DIGITS})\)?$": r"slopes \1 intercept \2",
        # The statistics texts' y = a + bx, where the machine-learning courses' b is the intercept.
        rf"^a ?= ?(-?{_DIGITS})(?:[,;]| and)? b ?=": r"intercept = \1 slope =",
        rf"(?<!\S)(?<![-+] )(-?{_DIGITS}) \(?{only_label}\)?(?=[,;.]| and |$)": r"\2 = \1",
    }
    for pattern, spelling in respellings.items():
        text = re.sub(pattern, spelling, text, flags=re.IGNORECASE)
    return text


def _runs(text: str, term: str) -> list[Run]:
    """The last has only the closing words."""
    # After a mere space, a word that is no term might begin the next thing printed.
    spaced = rf" (?:{term}|x\d*(?:\^\d+)?\b|\w+(?= [-+] ))"
    variable = rf"(?: ?\* ?)?(?=[^\W\d])(?:{term}|{_WORD})|{spaced}"
    # In "1 -2" the minus is a sign, and in "1 - 2" or "1 -2x" it is a subtraction.
    plus = rf"(?: [-+] |[-+]| [-+](?={_DIGITS}(?: ?\*|[^\W\d])))"
    product = rf"-?{_DIGITS}(?:{variable})?"
    kinds = [
        # MATLAB prints "1.0e+04 *" above a vector.
        r"1\.0+e(?P<power>[-+]\d\d) \*(?= [-\d])",
        rf"(?P<term>{term})",
        rf"(?P<equation>{product}(?:{plus}{product})+)",
        rf"(?P<number>[-+]?(?:{_DIGITS}|nan?|inf)(?=x\b|\b|(?<=\.)))",
        rf"(?P<word>{_WORD})",
        rf"(?P<break>{_BREAK})",
        r"(?P<stop>[.!?](?!\S)|[,;]|\)(?! ?[:=]))",
    ]
    runs, power = [Run([], [])], 0
    for token in re.finditer("|".join(kinds), text, re.IGNORECASE):
        kind, last = token.lastgroup, runs[-1]
        if kind == "power":
            power = int(token["power"])
        elif kind == "equation":
            words = [] if last.numbers else runs.pop().words
            runs += [_equation(words, token[0], variable), Run([], [])]
        elif kind == "number":
            number = Decimal("nan" if token[0].lower().lstrip("+-") == "na" else token[0])
            last.numbers.append(number.scaleb(power))
        elif not (last.numbers and token[0] in (",", ";", ")", "and")):
            if last.numbers:
                runs.append(Run([], []))
                power = 0
            if kind != "break":
                runs[-1].words.append(token[0])
    return [*runs, Run([], [])] if runs[-1].numbers else runs


def _equation(words: list[str], text: str, variable: str) -> Run:
    """As in -3.63 + 1.17x, where the number that multiplies nothing is the intercept."""
    numbers, names = [], []
    products = re.findall(rf"([-+ ]*)({_DIGITS})({variable})?", text, re.IGNORECASE)
    for signs, digits, name in products:
        is_negative = signs.count("-") % 2 == 1
        numbers.append(Decimal(f"-{digits}" if is_negative else digits))
        names.append(name.strip(" *") or "intercept")
    return Run(words, numbers, names if names.count("intercept") <= 1 else ())
