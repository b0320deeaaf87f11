"""All that the judge has decided of a table, with its reasons. Saved work holds it."""

import binascii
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from .. import limits
from ..arrays import Ints
from ..settings import Settings
from ..spec import Cleaning, Subject
from .reason import Reason


def packed(rows: Ints) -> str:
    """As text that stays short for a million rows, since the steps between them are alike."""
    steps = np.diff(rows, prepend=0).astype("<i4")
    return binascii.b2a_base64(zlib.compress(steps.tobytes(), 1), newline=False).decode()


def unpacked(text: str) -> Ints:
    steps = zlib.decompressobj().decompress(binascii.a2b_base64(text), 4 * limits.ROWS)
    return np.cumsum(np.frombuffer(steps, "<i4"), dtype=np.intp)


@dataclass(frozen=True)
class Recast:
    """The column has another role than it was read with."""

    column: str
    role: Literal["category", "label"]
    reason: Reason


@dataclass(frozen=True)
class CleanedCells:
    column: str
    cleaning: Cleaning
    reason: Reason
    # Packed: those whose number is a code for a gap.
    rows: str


@dataclass(frozen=True)
class RowsSetAside:
    reason: Reason
    # Packed: the rows, and of repeats the row that each repeats.
    rows: str
    originals: str | None


@dataclass(frozen=True)
class Total:
    """A column that is the sum of others."""

    name: str
    # The largest first.
    parts: tuple[str, ...]

    @property
    def reason(self) -> Reason:
        """Without its largest part, a total's theta is the rate for that part, as people expect."""
        _largest, *others = self.parts
        return Reason.of("part", rest=" − ".join([self.name, *others]))


@dataclass(frozen=True)
class Doubt:
    """A column that may mean more than was made of it."""

    kind: Literal["validity", "currency", "counter"]
    column: str
    # Its commonest levels, the commonest first.
    levels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Crowded:
    """The columns that the rows are too few for. There can be thousands."""

    reason: Reason
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Scale:
    """Money or per cent."""

    # Why effects are in per cent. None for straight money.
    reason: Reason | None = None
    # The columns that then enter by their log, should they be features.
    logs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Judgement:
    target: str
    # The column that rows are judged by: the target, or the price that it is computed from.
    price: str
    # Where the target is a guess, the other likely columns.
    other_targets: tuple[str, ...]
    subject: Subject
    # The computed columns that it proposes.
    formulas: Mapping[str, str]
    recast: tuple[Recast, ...]
    cleaned: tuple[CleanedCells, ...]
    set_aside: tuple[RowsSetAside, ...]
    # How many rows have sold, where that is so few that asking prices are fitted.
    few_sold: int | None
    # Why a column is no default feature.
    left_out: Mapping[str, Reason]
    doubts: tuple[Doubt, ...]
    # Whole numbers that are read as quantities, though they may be codes.
    possible_codes: tuple[str, ...] = ()
    totals: tuple[Total, ...] = ()
    crowded: Crowded | None = None
    most_levels: Mapping[str, int] = field(default_factory=dict)
    # For a category, the wider ones that its levels lie in.
    within: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    missing_means_none: tuple[str, ...] = ()
    # Categories that describe a sale, and so are unknown for a house that has not sold.
    terms_of_sale: tuple[str, ...] = ()
    scale: Scale = field(default_factory=Scale)

    def crowded_under(self, settings: Settings) -> dict[str, Reason]:
        """A penalty lifts the limit on terms. So does descent, though not to price homes."""
        is_descent = settings.method == "gradient" and not self.subject.is_about_homes
        if not self.crowded or settings.features is not None or settings.is_penalised or is_descent:
            return {}
        return dict.fromkeys(self.crowded.columns, self.crowded.reason)


@dataclass(frozen=True)
class Judged:
    """A judgement to store. It is obeyed for as long as what it was made from stays the same."""

    basis: str
    judgement: Judgement


def combined(cleanings: Iterable[Cleaning]) -> Cleaning:
    parts = list(cleanings)
    return Cleaning(
        gap_codes=tuple(code for part in parts for code in part.gap_codes),
        is_blank_zero=any(part.is_blank_zero for part in parts),
    )
