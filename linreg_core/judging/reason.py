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
    "scattered": ("label", "different in most rows"),
    "constant": ("constant", "the same in every row"),
    "empty": ("empty", "mostly empty"),
    "empty_here": ("empty", "mostly empty in the rows that are used"),
    "unknown": ("empty", "mostly 0 or unknown"),
    "unreadable": ("empty", "most of its cells are not {role}s"),
    "computed": ("leak", "computed from the target: {formula}"),
    "source_of_target": ("leak", "what {target} is computed from"),
    "over_typical": (
        "leak",
        "computed from the target: {target} divided by the usual one for its {group}",
    ),
    "bands": ("leak", "computed from the target: bands of {target}"),
    "price_rate": ("leak", "a rate made from the price"),
    "discount": ("leak", "a discount or a change, made from the price"),
    "charge": ("leak", "a charge that follows the price"),
    "share": ("leak", "so close to the price that it must be made from it"),
    "another_price": ("leak", "another price of the same {thing}"),
    "valuation": ("leak", "as close to the price as a valuation would be"),
    "copy": ("copy", "a rounded copy of {source} in other units"),
    "part": ("redundant", "it equals {rest}"),
    "nested": ("redundant", "{finer} already determines it"),
    "replaced": ("redundant", "it is part of {whole}"),
    "another_date": ("redundant", "it is nearly the same as {date}"),
    "idle_levels": ("idle", "its {levels} values do not improve predictions for unseen rows"),
    "too_many_terms": ("crowded", "too many terms"),
    "crowded": ("crowded", "{rows} rows are too few for its extra terms"),
    "unproven": ("unproven", "{sales} sales are too few to show that it helps"),
    # Columns that are read another way.
    "a_number": ("other", "read as a number, since the target follows it"),
    "a_category": ("other", "read as a category, since the target differs between its values"),
    "codes": (
        "other",
        "read as a category, since that fits far better than reading it as a number",
    ),
    "unknown_words": ("other", "its words are read as missing"),
    "blank_is_zero": ("other", "a blank {column} is read as none"),
    "missing_code": ("other", "{column} is {code}, a code for unknown"),
    "zero": ("other", "{column} is 0"),
    "tiny_area": ("other", "{column} is too small for a home"),
    "year_zero": ("other", "{column} is the year 0"),
    # Rows that stay out.
    "for_sale": ("other", "for sale, by its {column}"),
    "not_sold": ("other", "pending or withdrawn, by its {column}"),
    "repeat": ("other", "a repeat of an earlier row"),
    "one_deed": ("other", "one price for several parcels, with the same {column}"),
    "no_price": ("other", "{target} is 0, or a code for unknown"),
    "token": ("other", "{target} is a token sum"),
    "far_below": ("other", "{target} is far below the rest, as a rent among sales is"),
    "far_above": ("other", "{target} is far above the rest, as a sale among rents is"),
    "other_market": ("other", "{column} is {level}, whose prices are on another scale"),
    "wild_price": ("other", "{column} is far outside the range of the other rows"),
    "wild_area": ("other", "{column} is far outside the range of the other rows"),
    # Why effects are in per cent: what a first fit in straight money did.
    "below_zero": ("other", "valued {count} of these {noun}s at zero or less"),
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
    "other_market": ("row of another market", "rows of another market"),
    "wild_price": ("wild price", "wild prices"),
    "wild_area": ("wild area", "wild areas"),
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
