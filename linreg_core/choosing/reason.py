"""Why a column or some rows were treated as they were: a code with fields, and its sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ..messages import figure

Kind = Literal[
    "label",
    "empty",
    "constant",
    "leak",
    "copy",
    "redundant",
    "idle",
    "crowded",
    "unproven",
    "other",
]

_SENTENCES: dict[str, tuple[Kind, str]] = {
    # Columns that stay out.
    "label": ("label", "{remark}"),
    "weights": ("label", "the weights of the rows"),
    "unproposed": ("label", "a part of a text that was not found to help"),
    "from_a_fit": ("label", "from an earlier fit"),
    "constant": ("constant", "the same in every row"),
    "one_number": ("constant", "the same in every row that has a {role}"),
    "empty": ("empty", "mostly empty or unknown in the rows that are used"),
    "unreadable": ("empty", "most of its cells are not {role}s"),
    "computed": ("leak", "computed from the target: {formula}"),
    "source_of_target": ("leak", "what {target} is computed from"),
    "named_price": ("leak", "named as a price or a value"),
    "named_rate": ("leak", "named as a rate, a share or a change of the price"),
    "ranks_alike": ("leak", "in the same order as {target} in nearly every pair of rows"),
    "valuation": ("leak", "as close to {target} as a valuation would be"),
    "copy": ("copy", "a rounded copy of {source}"),
    "log": ("copy", "the log of {source}"),
    "part": ("redundant", "it equals {rest}"),
    "nested": ("redundant", "{finer} already determines it"),
    "replaced": ("redundant", "it is part of {whole}"),
    "another_date": ("redundant", "it is nearly the same as {date}"),
    "not_named": ("redundant", "not the column that you named as {part}"),
    "of_the_sale": ("other", "a fact of the sale, which a home to be valued does not have"),
    "few_days": ("idle", "its dates lie too close together to show a yearly trend"),
    "idle_levels": ("idle", "its {levels} values add too little to predictions for unseen rows"),
    "too_many_terms": ("idle", "it has more terms than the table has room for"),
    "crowded": ("crowded", "{rows} rows are too few to show that it helps"),
    "unproven": ("unproven", "{rows} sales are too few to show that it helps"),
    # Columns that are read another way.
    "counter": ("other", "a row number"),
    "named_place": ("other", "read as a category, since it is the place"),
    "a_category": ("other", "read as a category, since the target differs between its values"),
    "codes": (
        "other",
        "read as a category, since that fits far better than reading it as a number",
    ),
    "blank_is_zero": ("other", "a blank {column} is read as none"),
    "missing_code": ("other", "{column} is {code}, a code for unknown"),
    "far_value": ("other", "{column} is far from all its other values"),
    "zero": ("other", "{column} is 0"),
    "odd_size": ("other", "{column} is far from the other sizes, while the price is ordinary"),
    "year_zero": ("other", "{column} is the year 0"),
    # Rows that stay out.
    "for_sale": ("other", "for sale, by its {column}"),
    "not_sold": ("other", "pending or withdrawn, by its {column}"),
    "repeat": ("other", "a repeat of another row"),
    "one_deed": ("other", "one price for several parcels, with the same {column}"),
    "no_price": ("other", "{target} is zero or less"),
    "token": ("other", "{target} is a token sum"),
    "far_below": ("other", "{target} is far below that of such homes"),
    "far_above": ("other", "{target} is far above that of such homes"),
    "other_currency": ("other", "{column} is {level}, another currency than most rows have"),
    "deciding": ("other", "so unlike the other rows that it would decide the fit by itself"),
    # Why effects are in per cent: what a first fit in straight money did.
    "below_zero": ("other", "valued some of these {noun}s at zero or less"),
    "misses_more": ("other", "missed unseen {noun}s by {per_cent}% more"),
}

# What rows that stay out are in a summary, for one and for several.
NOUNS = {
    "for_sale": ("row for sale", "rows for sale"),
    "not_sold": ("pending or withdrawn row", "pending or withdrawn rows"),
    "repeat": ("repeated row", "repeated rows"),
    "one_deed": ("parcel of a deed", "parcels of shared deeds"),
    "no_price": ("row with no real price", "rows with no real price"),
    "token": ("token price", "token prices"),
    "far_below": ("price far below the rest", "prices far below the rest"),
    "far_above": ("price far above the rest", "prices far above the rest"),
    "other_currency": ("row in another currency", "rows in another currency"),
    "deciding": ("row that would decide the fit", "rows that would each decide the fit"),
}


@dataclass(frozen=True)
class Reason:
    code: str
    fields: Mapping[str, str | int]
    # False where the rows cannot settle it, so the user is asked.
    is_sure: bool = True

    @classmethod
    def of(cls, code: str, /, *, is_sure: bool = True, **fields: str | int) -> "Reason":
        return cls(code, fields, is_sure)

    @property
    def kind(self) -> Kind:
        return _SENTENCES[self.code][0]

    @property
    def text(self) -> str:
        fields = {k: figure(v) if isinstance(v, int) else v for k, v in self.fields.items()}
        return _SENTENCES[self.code][1].format(**fields)
