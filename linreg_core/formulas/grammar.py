"""A formula's text as a tree. A mistake is refused with its place."""

import math
import re
from collections.abc import Container, Mapping
from functools import reduce
from typing import NamedTuple

from ..messages import LinregError, listed, quoted
from .operations import COMPARISONS, OF_ONE, OF_SEVERAL
from .texts import OF_TEXT

LONGEST = 500
_DEEPEST = 40
_TOKEN = re.compile(
    r"(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?![\w.]))"
    r"|(?P<name>`[^`]+`|\w[\w.]*)"
    # Phones and word processors curl the quotes.
    r"""|(?P<words>["“”„][^"“”]*["“”]|['‘’][^'‘’]*['‘’])"""
    r"|(?P<sign><=|>=|==|!=|<>|\*\*|\S)",
)
_SPELLINGS = {"=": "==", "<>": "!=", "**": "^", "−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">="}


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    stop: int

    def error(self, message: str) -> "FormulaError":
        return FormulaError(message, self.start, self.stop)


class Call(NamedTuple):
    operation: str
    arguments: tuple["Tree", ...]


class TextCall(NamedTuple):
    function: Token
    text: "Token | TextCall"
    parameters: tuple[int | str, ...]

    @property
    def gives_text(self) -> bool:
        return OF_TEXT[self.function.text].gives_text


# A Token is a column's name.
Tree = float | Token | Call | TextCall


class FormulaError(LinregError):
    """`start` and `stop` say which characters are at fault."""

    def __init__(self, message: str, start: int = 0, stop: int = 0) -> None:
        super().__init__("bad_formula", message)
        self.start, self.stop = start, stop


def parse(text: str) -> Tree:
    if len(text) > LONGEST:
        raise FormulaError(f"A formula can have up to {LONGEST} characters.", LONGEST, len(text))
    return _Parser(text).whole()


def renamed(text: str, renames: Mapping[str, str]) -> str:
    def new(match: re.Match[str]) -> str:
        name = renames.get((match["name"] or "").strip("`"))
        return match[0] if name is None else written(name)

    return _TOKEN.sub(new, text)


def written(name: str) -> str:
    """A column's name as a formula needs it."""
    return name if name.isidentifier() else f"`{name}`"


class _Parser:
    """Recursive descent: one method for each level of precedence, the loosest first."""

    def __init__(self, text: str) -> None:
        self._tokens = [
            Token(match.lastgroup or "", _SPELLINGS.get(match[0], match[0]), *match.span())
            for match in _TOKEN.finditer(text)
        ]
        self._tokens.append(Token("end", "", len(text), len(text)))
        numbers = [token for token in self._tokens if token.kind == "number"]
        self._edges_of_numbers = {edge for token in numbers for edge in (token.start, token.stop)}
        self._depth = 0

    def whole(self) -> Tree:
        tree = self._comparison()
        if self._tokens[0].kind != "end":
            raise self._unexpected("+ - * / ^ or the end")
        return tree

    def _take(self, signs: Container[str]) -> str | None:
        first = self._tokens[0]
        return self._tokens.pop(0).text if first.kind == "sign" and first.text in signs else None

    def _comparison(self) -> Tree:
        left = self._sum()
        sign = self._take(COMPARISONS)
        return Call(sign, (left, self._sum())) if sign else left

    def _sum(self) -> Tree:
        tree = self._product()
        while sign := self._take(("+", "-")):
            tree = Call(sign, (tree, self._product()))
        return tree

    def _product(self) -> Tree:
        tree = self._power()
        while sign := self._take(("*", "/")):
            tree = Call(sign, (tree, self._power()))
        return tree

    def _power(self) -> Tree:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise self._tokens[0].error("This formula is nested too deeply.")
        if sign := self._take(("+", "-")):
            tree = self._power() if sign == "+" else Call("negative", (self._power(),))
        else:
            tree = self._value()
            tree = Call("^", (tree, self._power())) if self._take(("^",)) else tree
        self._depth -= 1
        return tree

    def _value(self) -> Tree:
        if self._take(("(",)):
            return self._closed(self._comparison())
        if (token := self._tokens[0]).kind == "words":
            message = 'Words in quotes belong in a function of text, as in contains(kind, "flat").'
            raise token.error(message)
        if token.kind not in ("number", "name"):
            raise self._unexpected("a number or a column")
        self._tokens.pop(0)
        if token.kind == "name":
            return (
                self._call(token)
                if self._take(("(",))
                else token._replace(text=token.text.strip("`"))
            )
        if math.isinf(number := float(token.text)):
            raise token.error(f"{quoted(token.text)} is too large.")
        return number

    def _call(self, token: Token) -> Tree:
        name = token.text.lower()
        if name in OF_TEXT:
            return self._closed(self._text_call(token._replace(text=name)))
        if name not in OF_ONE | OF_SEVERAL:
            known = listed([*OF_ONE, *OF_SEVERAL, *OF_TEXT], 20)
            raise token.error(f"There is no function {quoted(token.text)}. Use {known}.")
        arguments, separators = [self._comparison()], []
        while (separator := self._tokens[0]) and self._take((",", ";")):
            separators.append(separator)
            arguments.append(self._comparison())
        # With two values, as in max(age-10,0), the comma can only be what parts them.
        for separator in separators if len(arguments) > 2 else ():
            self._refuse_comma_in_number(separator)
        if (len(arguments) == 1) != (name in OF_ONE):
            count = "one value" if name in OF_ONE else "two or more values"
            raise token.error(f"{name} takes {count}.")
        if name in OF_ONE:
            return self._closed(Call(name, (arguments[0],)))
        return self._closed(reduce(lambda a, b: Call(name, (a, b)), arguments))

    def _text_call(self, token: Token) -> TextCall:
        function, text, parameters = OF_TEXT[token.text], self._power(), []
        while self._take((",", ";")):
            parameters.append(self._parameter())
        is_text = isinstance(text, Token) or (isinstance(text, TextCall) and text.gives_text)
        if not is_text or tuple(map(type, parameters)) not in function.signatures:
            raise token.error(f"Write {token.text} as in {function.example}.")
        assert isinstance(text, Token | TextCall)
        return TextCall(token, text, tuple(parameters))

    def _parameter(self) -> int | str:
        sign, token = self._take(("-",)) or "", self._tokens[0]
        if token.kind == "words" and token.text[1:-1] and not sign:
            return self._tokens.pop(0).text[1:-1]
        if token.kind == "number" and token.text.isdecimal() and int(token.text):
            return int(sign + self._tokens.pop(0).text)
        raise self._unexpected("a word in quotes, or a whole number other than 0")

    def _refuse_comma_in_number(self, comma: Token) -> None:
        if comma.text == "," and {comma.start, comma.stop} <= self._edges_of_numbers:
            message = (
                f"At character {comma.start + 1}, a comma stands between digits. Write numbers as "
                "1500 and 2.5, and put a space after a comma that parts two values."
            )
            raise comma.error(message)

    def _closed(self, tree: Tree) -> Tree:
        if not self._take((")",)):
            raise self._unexpected("a closing bracket")
        return tree

    def _unexpected(self, wanted: str) -> FormulaError:
        token = self._tokens[0]
        if token.kind == "end":
            return token.error(f"The formula ends where it needs {wanted}.")
        message = (
            f"At character {token.start + 1}, {quoted(token.text)} stands in place of {wanted}."
        )
        if token.kind == "name" and "quotes" not in wanted:
            message += " Put a name with spaces in backticks, as in `lot area`."
        return token.error(message)
