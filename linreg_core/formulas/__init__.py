"""Computed columns. A formula is parsed by a closed grammar, and its text is never executed."""

from .columns import Computed, computed_column, formula_of, with_formulas
from .grammar import FormulaError, renamed
from .trees import names_in

__all__ = [
    "Computed",
    "FormulaError",
    "computed_column",
    "formula_of",
    "names_in",
    "renamed",
    "with_formulas",
]
