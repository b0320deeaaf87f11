"""All that the judge has decided of a table, with its reasons. Saved work and pickles hold it."""

import binascii
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from .. import limits
from ..arrays import Ints
from ..settings import Settings
from ..spec import Cleaning, Subject
from .reason import Reason
from .verdicts import Recast


def packed(rows: Ints) -> str:
    """As text that stays short for a million rows, since the steps between them are alike."""
    steps = np.diff(rows, prepend=0).astype("<i4")
    return binascii.b2a_base64(zlib.compress(steps.tobytes(), 1), newline=False).decode()


def unpacked(text: str) -> Ints:
    steps = zlib.decompressobj().decompress(binascii.a2b_base64(text), 4 * limits.ROWS)
    return np.cumsum(np.frombuffer(steps, "<i4"), dtype=np.intp)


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
    # They are at fault only in a model that has this feature.
    feature: str | None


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
class ColumnsLeftOut:
    reason: Reason
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Defaults:
    """What the default model does without, beyond the columns that a rule leaves out."""

    # By reason, since thousands of columns can have the same.
    left_out: tuple[ColumnsLeftOut, ...] = ()
    most_levels: Mapping[str, int] = field(default_factory=dict)

    @property
    def reasons(self) -> dict[str, Reason]:
        return {name: group.reason for group in self.left_out for name in group.columns}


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
    # Where the target is a guess, the other likely columns.
    other_targets: tuple[str, ...]
    subject: Subject
    recast: tuple[Recast, ...]
    cleaned: tuple[CleanedCells, ...]
    set_aside: tuple[RowsSetAside, ...]
    # How many rows have sold, where that is so few that asking prices are fitted.
    few_sold: int | None
    # Why a column is no default feature.
    left_out: Mapping[str, Reason]
    totals: tuple[Total, ...] = ()
    defaults: Defaults = field(default_factory=Defaults)
    # A penalty lifts the limit on terms.
    with_penalty: Defaults = field(default_factory=Defaults)
    # For a category, the wider ones that its levels lie in.
    within: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    missing_means_none: tuple[str, ...] = ()
    # Categories that describe a sale, and so are unknown for a house that has not sold.
    terms_of_sale: tuple[str, ...] = ()
    # It takes several fits, and so is None until a model leaves it open.
    scale: Scale | None = None

    def defaults_under(self, settings: Settings) -> Defaults:
        if settings.features is not None:
            groups = self.with_penalty.left_out
            return Defaults(tuple(each for each in groups if each.reason.kind == "redundant"))
        # Descent fits any number of terms too, though that is no way to price homes.
        is_descent = settings.method == "gradient" and not self.subject.is_about_homes
        return self.with_penalty if settings.is_penalised or is_descent else self.defaults


@dataclass(frozen=True)
class Judged:
    """A judgement to store. It is obeyed for as long as what it was made from stays the same."""

    basis: str
    judgement: Judgement


def combined(cleanings: Iterable[Cleaning]) -> Cleaning:
    parts = list(cleanings)
    return Cleaning(
        gap_codes=tuple(code for part in parts for code in part.gap_codes),
        unknown_words=tuple(word for part in parts for word in part.unknown_words),
        is_blank_zero=any(part.is_blank_zero for part in parts),
    )
