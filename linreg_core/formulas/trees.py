"""What a formula's tree names, and what it comes to."""

from collections.abc import Iterator, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from ..reading import Column
from ..reading.cells.packed import Cells
from ..reading.cells.units import is_missing
from .grammar import Call, FormulaError, TextCall, Token, Tree, parse
from .operations import OPERATIONS
from .texts import OF_TEXT

WHOLE_YEARS = ("year", "floor")
# The judge computes a column to try it, and the model then computes the same.
_LATEST: WeakKeyDictionary[Cells, tuple[TextCall, NDArray[Any]]] = WeakKeyDictionary()


def names_in(text: str) -> list[str]:
    """The columns that a formula names. Empty if it cannot be parsed."""
    try:
        tree = parse(text)
    except FormulaError:
        return []
    return [token.text for as_text in (False, True) for token in tokens_in(tree, as_text)]


def tokens_in(tree: Tree, as_text: bool = False) -> Iterator[Token]:
    """Of the columns that it reads as numbers, or else as text."""
    if isinstance(tree, Token) and not as_text:
        yield tree
    elif isinstance(tree, TextCall) and as_text:
        yield from [tree.text] if isinstance(tree.text, Token) else tokens_in(tree.text, as_text)
    elif isinstance(tree, Call):
        for argument in tree.arguments:
            yield from tokens_in(argument, as_text)


def refuse_text_in_arithmetic(tree: Tree) -> None:
    for argument in tree.arguments if isinstance(tree, Call) else ():
        if isinstance(argument, TextCall) and argument.gives_text:
            name = argument.function.text
            message = f"{name} gives text. To count with it, write number({name}(…))."
            raise argument.function.error(message)
        refuse_text_in_arithmetic(argument)


def of_one_cell(call: TextCall, text: str) -> Any:
    inner = text if isinstance(call.text, Token) else of_one_cell(call.text, text)
    # No part of "N/A" is anything.
    is_gap = call.gives_text and is_missing(inner)
    return "" if is_gap else OF_TEXT[call.function.text].apply(inner, *call.parameters)


def _by_cell(call: TextCall, texts: Mapping[str, Cells]) -> NDArray[Any]:
    [source] = tokens_in(call, as_text=True)
    cells = texts[source.text]
    if (latest := _LATEST.get(cells)) is None or latest[0] != call:
        distinct, codes = cells.distinct()
        results = [of_one_cell(call, text) for text in distinct]
        by_row = np.array(results, dtype=object if call.gives_text else float)[codes]
        latest = _LATEST[cells] = call, by_row
    return latest[1].copy()


def text_cells(call: TextCall, texts: Mapping[str, Cells]) -> Cells:
    return Cells.of(_by_cell(call, texts).tolist())


def evaluated(tree: Tree, operands: Mapping[str, Column], texts: Mapping[str, Cells]) -> Floats:
    """NaN where an input is missing, or the arithmetic has no answer."""

    def value(tree: Tree) -> Any:
        if isinstance(tree, Call):
            result = OPERATIONS[tree.operation].apply(*map(value, tree.arguments))
            return np.where(np.isfinite(result), result, np.nan)
        if isinstance(tree, TextCall):
            return _by_cell(tree, texts)
        return operands[tree.text].values if isinstance(tree, Token) else np.array(tree)

    with np.errstate(all="ignore"):
        return np.array(value(tree), dtype=float)


def degree(tree: Tree) -> float:
    """Of a polynomial in the columns. Infinite for any other formula."""
    if isinstance(tree, TextCall):
        return np.inf
    if not isinstance(tree, Call):
        return float(isinstance(tree, Token))
    degrees = list(map(degree, tree.arguments))
    if tree.operation in ("+", "-", "negative", *WHOLE_YEARS) or not any(degrees):
        return max(degrees)
    is_product = tree.operation == "*" or (tree.operation == "/" and not degrees[1])
    return sum(degrees) if is_product else np.inf
