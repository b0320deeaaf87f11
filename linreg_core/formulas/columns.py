"""A table with its computed columns, and the recipe by which any list gets them too."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..arrays import Floats
from ..messages import LinregError, quoted
from ..reading import Column, Table
from ..reading.cells.cleaning import cleaned
from ..reading.cells.columns import holding_numbers, read_like
from ..reading.cells.packed import Cells
from ..reading.cells.recipe import Recipe
from ..spec import Cleaning
from .grammar import Call, FormulaError, Token, Tree, parse
from .operations import OPERATIONS

_WHOLE_YEARS = ("year", "floor")


@dataclass(frozen=True)
class Computed(Recipe):
    text: str = ""
    tree: Tree = 0.0
    # By the name that the formula gives each.
    operands: Mapping[str, Column] = field(default_factory=dict)
    # By column: a new row's inputs are cleaned as the table's were.
    cleanings: Mapping[str, Cleaning] = field(default_factory=dict)

    @property
    def inputs(self) -> list[Column]:
        found = (each for column in self.operands.values() for each in column.inputs or [column])
        return list({column.name: column for column in found}.values())

    def uses(self, name: str) -> bool:
        return any(
            column.name == name or ((inner := formula_of(column)) is not None and inner.uses(name))
            for column in self.operands.values()
        )

    def takes_log_of(self, name: str) -> bool:
        """Whether that column enters it through a logarithm that is not undone."""

        def is_logged(tree: Tree, is_inside: bool) -> bool:
            if isinstance(tree, Call):
                is_inside = is_inside or tree.operation == "log"
                return tree.operation != "exp" and any(
                    is_logged(argument, is_inside) for argument in tree.arguments
                )
            if not isinstance(tree, Token):
                return False
            if not (inner := formula_of(column := self.operands[tree.text])):
                return is_inside and column.name == name
            return inner.uses(name) if is_inside else inner.takes_log_of(name)

        return is_logged(self.tree, False)

    @property
    def is_linear(self) -> bool:
        """Nearly so counts too, as in an age from a date's year. That year alone is a step."""
        is_step = isinstance(self.tree, Call) and self.tree.operation in _WHOLE_YEARS
        return not is_step and _degree(self.tree) <= 1

    def script(self, variables: Mapping[str, str]) -> str:
        """As a NumPy expression, given one for each of the `inputs`."""

        def expression(tree: Tree) -> str:
            if isinstance(tree, Call):
                return OPERATIONS[tree.operation].script.format(*map(expression, tree.arguments))
            if not isinstance(tree, Token):
                return repr(tree)
            inner = formula_of(column := self.operands[tree.text])
            return inner.script(variables) if inner else variables[column.name]

        return expression(self.tree)

    def cells_in(self, find: Callable[[str], Cells | None]) -> Cells | None:
        read = {}
        for name, known in self.operands.items():
            cells = (known.recipe and known.recipe.cells_in(find)) or find(known.name)
            if not cells:
                return None
            read[name] = cleaned(read_like(known, cells), self.cleanings.get(known.name))
        values = _evaluated(self.tree, read).tolist()
        texts = ["" if np.isnan(value) else repr(value) for value in values]
        # A slip in an input must stay a slip, and not become a gap that is quietly filled.
        for column in read.values():
            for row, text in zip(column.unreadable, column.texts(column.unreadable), strict=True):
                texts[row] = f"{column.name}: {text}?"
        return Cells.of(texts)


def formula_of(column: Column) -> Computed | None:
    return column.recipe if isinstance(column.recipe, Computed) else None


def with_formulas(
    table: Table, formulas: Mapping[str, str], cleanings: Mapping[str, Cleaning] | None = None
) -> Table:
    """Each formula may use the earlier ones. They take the place of any that the table has."""
    if any(map(formula_of, table.columns)):
        table = replace(table, columns=[c for c in table.columns if not formula_of(c)])
    for name, text in formulas.items():
        try:
            column = computed_column(table, name, text, cleanings)
        except FormulaError as error:
            message = f"The formula for {quoted(name)} cannot be used. {error}"
            raise LinregError("bad_formula", message) from None
        column = cleaned(column, cleanings.get(name) if cleanings else None)
        table = replace(table, columns=[*table.columns, column])
    return table


def computed_column(
    table: Table, name: str, text: str, cleanings: Mapping[str, Cleaning] | None = None
) -> Column:
    """`cleanings` are those that the table has been through."""
    if not name.strip() or name.casefold() in map(str.casefold, table.names):
        raise FormulaError(f"Give the column a name that no other has, in place of {quoted(name)}.")
    tree = parse(text)
    operands = {token.text: _operand(table, token) for token in _names(tree)}
    if not operands:
        raise FormulaError("A formula needs at least one column.", 0, len(text))
    sources = tuple(column.name for column in operands.values())
    tree = _with_whole_years(tree, operands)
    recipe = Computed(
        name,
        "number",
        sources,
        write=str,
        message="",
        text=text,
        tree=tree,
        operands=operands,
        cleanings=cleanings or {},
    )
    question = next((column.question for column in operands.values() if column.question), None)
    values = _evaluated(tree, operands)
    return Column(name, "number", values=values, decimal=".", recipe=recipe, question=question)


def _names(tree: Tree) -> Iterator[Token]:
    if isinstance(tree, Token):
        yield tree
    elif isinstance(tree, Call):
        for argument in tree.arguments:
            yield from _names(argument)


def _operand(table: Table, token: Token) -> Column:
    try:
        column = table[token.text]
    except LinregError as error:
        raise FormulaError(str(error), token.start, token.stop) from None
    if not (numbers := holding_numbers(column)):
        raise FormulaError(f"{quoted(column.name)} holds text, not numbers.", *token[2:])
    return numbers


def _with_whole_years(tree: Tree, operands: Mapping[str, Column]) -> Tree:
    """A date of 2010.0 can fall on 31 December 2009. A number that is no date has no such day."""
    if not isinstance(tree, Call):
        return tree
    columns = [operands[token.text] for token in _names(tree)]
    is_dated = any(each.role == "date" for own in columns for each in own.inputs or [own])
    operation = "floor" if tree.operation == "year" and not is_dated else tree.operation
    return Call(operation, tuple(_with_whole_years(each, operands) for each in tree.arguments))


def _evaluated(tree: Tree, operands: Mapping[str, Column]) -> Floats:
    """NaN where an input is missing, or the arithmetic has no answer."""

    def value(tree: Tree) -> Any:
        if isinstance(tree, Call):
            result = OPERATIONS[tree.operation].apply(*map(value, tree.arguments))
            return np.where(np.isfinite(result), result, np.nan)
        return operands[tree.text].values if isinstance(tree, Token) else np.array(tree)

    with np.errstate(all="ignore"):
        return np.array(value(tree), dtype=float)


def _degree(tree: Tree) -> float:
    """Of a polynomial in the columns. Infinite for any other formula."""
    if not isinstance(tree, Call):
        return float(isinstance(tree, Token))
    degrees = list(map(_degree, tree.arguments))
    if tree.operation in ("+", "-", "negative", *_WHOLE_YEARS) or not any(degrees):
        return max(degrees)
    is_product = tree.operation == "*" or (tree.operation == "/" and not degrees[1])
    return sum(degrees) if is_product else np.inf
