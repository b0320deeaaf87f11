"""Why a column is not among the default features."""

from typing import Literal, NamedTuple


class Reason(NamedTuple):
    kind: Literal[
        "label", "empty", "constant", "leak", "price", "copy", "redundant", "crowded", "unproven"
    ]
    text: str

    @property
    def gives_the_answer_away(self) -> bool:
        return self.kind in ("leak", "price")
