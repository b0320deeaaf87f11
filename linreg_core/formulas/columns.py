"""A table with its computed columns, and the recipe by which any list gets them too."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..messages import LinregError, quoted
from ..reading import Column, Table
from ..reading.cells.cleaning import cleaned
from ..reading.cells.columns import holding_numbers, read_like
from ..reading.cells.levels import category_column
from ..reading.cells.packed import Cells
from ..reading.cells.recipe import Recipe
from ..reading.cells.units import kind_of
from ..spec import Cleaning
from .grammar import Call, FormulaError, TextCall, Token, Tree, parse
from .operations import OPERATIONS
from .texts import unit_named
from .trees import WHOLE_YEARS, degree, evaluated, refuse_text_in_arithmetic, text_cells, tokens_in


@dataclass(frozen=True)
class Computed(Recipe):
    text: str = ""
    tree: Tree = 0.0
    # By the name that the formula gives each: the columns read as numbers, and as text.
    operands: Mapping[str, Column] = field(default_factory=dict)
    texts: Mapping[str, Column] = field(default_factory=dict)
    # By column: a new row's inputs are cleaned as the table's were.
    cleanings: Mapping[str, Cleaning] = field(default_factory=dict)

    @property
    def inputs(self) -> list[Column]:
        """Empty if it reads only text: a user gives the town, and need not write an address."""
        if not self.operands:
            return []
        found = (each for column in self._read for each in column.inputs or [column])
        return list({column.name: column for column in found}.values())

    @property
    def _read(self) -> list[Column]:
        return [*self.operands.values(), *self.texts.values()]

    @property
    def is_arithmetic(self) -> bool:
        """Whether `script` can write it, since all its inputs are numbers."""
        inner = (formula_of(column) for column in self.operands.values() if column.inputs)
        return not self.texts and all(each and each.is_arithmetic for each in inner)

    def uses(self, name: str) -> bool:
        return any(
            column.name == name or ((inner := formula_of(column)) is not None and inner.uses(name))
            for column in self._read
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
        is_step = isinstance(self.tree, Call) and self.tree.operation in WHOLE_YEARS
        return not is_step and degree(self.tree) <= 1

    def script(self, variables: Mapping[str, str]) -> str:
        """As a NumPy expression, given one for each of the `inputs`."""

        def expression(tree: Tree) -> str:
            if isinstance(tree, Call):
                return OPERATIONS[tree.operation].script.format(*map(expression, tree.arguments))
            if not isinstance(tree, Token):
                return repr(tree)
            inner = formula_of(column := self.operands[tree.text])
            return inner.script(variables) if inner and column.inputs else variables[column.name]

        return expression(self.tree)

    def cells_in(self, find: Callable[[str], Cells | None]) -> Cells | None:
        if not self.operands and find(self.name):
            return None
        given = {
            known.name: cells
            for known in self._read
            if (cells := (known.recipe and known.recipe.cells_in(find)) or find(known.name))
        }
        if any(known.name not in given for known in self._read):
            return None
        numbers = {
            name: cleaned(read_like(known, given[known.name]), self.cleanings.get(known.name))
            for name, known in self.operands.items()
        }
        texts = {name: given[known.name] for name, known in self.texts.items()}
        if isinstance(self.tree, TextCall) and self.tree.gives_text:
            return text_cells(self.tree, texts)
        values = evaluated(self.tree, numbers, texts).tolist()
        results = ["" if np.isnan(value) else repr(value) for value in values]
        # So that the row's flag can name the input that could not be read.
        for column in numbers.values():
            for row, text in zip(column.unreadable, column.texts(column.unreadable), strict=True):
                results[row] = f"{column.name}: {text}?"
        return Cells.of(results)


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
    refuse_text_in_arithmetic(tree)
    operands = {token.text: _operand(table, token) for token in tokens_in(tree)}
    texts = {token.text: _column(table, token) for token in tokens_in(tree, as_text=True)}
    if not operands and not texts:
        raise FormulaError("A formula needs at least one column.", 0, len(text))
    tree = _with_whole_years(tree, operands)
    recipe = Computed(
        name,
        "number",
        tuple(column.name for column in (*operands.values(), *texts.values())),
        write=str,
        message="",
        text=text,
        tree=tree,
        operands=operands,
        texts=texts,
        cleanings=cleanings or {},
    )
    cells = {name: own for name, column in texts.items() if (own := table.cells_of(column.name))}
    if isinstance(tree, TextCall) and tree.gives_text:
        return replace(category_column(name, text_cells(tree, cells)), recipe=recipe)
    return Column(
        name,
        "number",
        values=evaluated(tree, operands, cells),
        decimal=".",
        unit=_unit(tree),
        recipe=recipe,
        question=next((column.question for column in operands.values() if column.question), None),
    )


def _column(table: Table, token: Token) -> Column:
    try:
        return table[token.text]
    except LinregError as error:
        raise token.error(str(error)) from None


def _operand(table: Table, token: Token) -> Column:
    if not (numbers := holding_numbers(column := _column(table, token))):
        message = f"{quoted(column.name)} holds text, not numbers. Use number or contains on it."
        raise token.error(message)
    return numbers


def _unit(tree: Tree) -> str:
    if not (isinstance(tree, TextCall) and tree.function.text == "number" and tree.parameters):
        return ""
    unit = unit_named(str(tree.parameters[0]))
    return unit if kind_of(unit) in ("area", "length") else ""


def _with_whole_years(tree: Tree, operands: Mapping[str, Column]) -> Tree:
    """A date of 2010.0 can fall on 31 December 2009. A number that is no date has no such day."""
    if not isinstance(tree, Call):
        return tree
    columns = [operands[token.text] for token in tokens_in(tree)]
    is_dated = any(each.role == "date" for own in columns for each in own.inputs or [own])
    operation = "floor" if tree.operation == "year" and not is_dated else tree.operation
    return Call(operation, tuple(_with_whole_years(each, operands) for each in tree.arguments))
