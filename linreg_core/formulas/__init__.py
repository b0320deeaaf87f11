"""Computed columns. A formula is parsed by a closed grammar, and its text is never executed."""

from .columns import Computed, computed_column, formula_of, with_formulas
from .grammar import FormulaError, renamed

__all__ = ["Computed", "FormulaError", "computed_column", "formula_of", "renamed", "with_formulas"]
