"""What a saved model keeps of its design: all that new rows go through, and no training row."""

from collections.abc import Callable, Iterator

import numpy as np

from ..formulas import Computed
from ..formulas.grammar import Call, TextCall, Token
from ..packing import Part
from ..reading import Column, Table
from ..reading.cells.dates import DateForm
from ..reading.cells.levels import answer_key, level_key
from ..reading.cells.made.sale_date import date_of_parts
from ..reading.cells.made.unit_column import with_unit
from ..reading.cells.measures import measure_in
from ..reading.cells.recipe import Recipe
from ..spec import (
    CategorySpec,
    Cleaning,
    Coordinates,
    Naming,
    NumberSpec,
    Preparation,
    Spec,
    Subject,
)
from .block import Term
from .category import Category, Wider
from .centred_product import CentredProduct, Factor
from .dataset import Dataset
from .design import Design
from .filling import Filler, Normal
from .location import Location
from .number import Number, Range
from .product import Product
from .surface import Surface


def _table_to_keep(data: Dataset) -> Table:
    """Of a column that plays no part, only the name, by which a list without a header is read."""
    table = data.table
    playing = filter(None, [data.target, data.sale_date, *data.features, *data.context])
    needed = {name for column in playing for name in _with_sources(table, column)}
    columns = [
        column if column.name in needed else Column(column.name, "label")
        for column in table.columns
        if column.name in needed or not column.is_made
    ]
    return Table(columns, np.arange(len(table)), has_header=table.has_header)


def _with_sources(table: Table, column: Column) -> Iterator[str]:
    yield column.name
    for name in column.recipe.sources if column.recipe else ():
        if name != column.name:
            yield from _with_sources(table, table[name])


_OF_COLUMN = (
    "name",
    "role",
    "decimal",
    "unit",
    "date_order",
    "date_form",
    "wordings",
    "counts_halves",
    "recipe",
    "has_exact_levels",
    "is_zero_or_one",
    "unit_by_size",
)
_OF_RECIPE = ("name", "role", "sources", "write", "power")
_OF_SPEC = ("preparation", "subject", "target", "features", "log_target", "intercept", "weights")
_OF_NUMBER = (
    "column",
    "data",
    "log",
    "degree",
    "knots",
    "has_unknown",
    "is_smooth",
    "range",
    "terms",
    "slopes",
)
_OF_CATEGORY = (
    "column",
    "data",
    "spec",
    "baseline",
    "own",
    "pooled",
    "counts",
    "key_of",
    "tally",
    "wider",
)

PARTS = [
    Part("table", Table, ("columns", "has_header", "row_count")),
    Part("column", Column, _OF_COLUMN),
    Part("date form", DateForm),
    Part("recipe", Recipe, _OF_RECIPE),
    Part("formula", Computed, (*_OF_RECIPE, "tree", "operands", "texts", "cleanings")),
    Part("token", Token),
    Part("call", Call),
    Part("text call", TextCall),
    Part("spec", Spec, _OF_SPEC),
    Part("preparation", Preparation, ("cleanings",)),
    Part("cleaning", Cleaning),
    Part("subject", Subject),
    Part("coordinates", Coordinates),
    Part("naming", Naming),
    Part("number spec", NumberSpec),
    Part("category spec", CategorySpec),
    Part(
        "dataset",
        Dataset,
        ("table", "spec", "sale_date", "latest_sale", "rows_used"),
        instead={"table": _table_to_keep},
    ),
    Part("location", Location),
    Part("design", Design, ("data", "features", "blocks", "filler")),
    Part("term", Term),
    Part("number", Number, _OF_NUMBER),
    Part("range", Range),
    Part("category", Category, _OF_CATEGORY),
    Part("wider", Wider),
    Part("product", Product, ("first", "second", "pairs_sold")),
    Part("centred product", CentredProduct),
    Part("factor", Factor),
    Part("surface", Surface),
    Part(
        "filler",
        Filler,
        ("features", "normal"),
        instead={"normal": lambda filler: filler.normal if filler.can_guess else None},
    ),
    Part("normal", Normal),
]

FUNCTIONS: dict[str, Callable[..., str]] = {
    "as written": str,
    "level key": level_key,
    "answer key": answer_key,
    "date of parts": date_of_parts,
    "with unit": with_unit,
    # Only a table from a pickle of version 3 has this one.
    "measure in": measure_in,
}
