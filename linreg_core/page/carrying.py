"""What becomes of the user's choices when the data, the list or the way of reading them changes."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import TypedDict

from .. import limits
from ..edits import Edits, RowName
from ..fitting.training import MOST_SMOOTHED
from ..messages import Fix, LinregError, Notice, counted, figure
from ..settings import BY_ROW, DEFAULTS, Settings
from ..solvers.exact.solve import SLOW_SECONDS, estimated_seconds
from . import following
from .correcting import Correction
from .following import PreviousColumns
from .kept import Kept
from .plain import House
from .workspace import Workspace

_MOST_NAMED = 5
# The settings by which Suggest adds terms, with the words for each.
_ADDING_TERMS = {
    "smooth": "learned penalties",
    "bends": "piecewise curves",
    "products": "products",
    "surface": "the surface",
    "nearby": "nearby sales",
}


@dataclass(frozen=True)
class Earlier:
    """Of the source that has been replaced, which the worker is given too."""

    edits: Edits
    # The new source is its text, with what the user has typed in the paste box.
    is_typed_on: bool
    # The sales that grids name, and the keys of the houses that have a grid or notes.
    sales: list[str]
    houses: list[str]


class Moved(TypedDict):
    """What grids and notes are to name in place of what they did."""

    sales: dict[str, str]
    houses: dict[str, str]


class Followed(TypedDict):
    # None stands for no change.
    settings: Settings | None
    # By each column's earlier name. The page has the typed house and the rates follow.
    renames: dict[str, str]
    kept: list[Kept] | None
    moved: Moved | None
    previous: PreviousColumns
    # Other data has taken the place of the table, and not a corrected copy.
    is_another: bool
    dropped: Notice | None


class FollowedList(TypedDict):
    edits: Edits
    moved: Moved
    dropped: Notice | None


def follow(
    work: Workspace,
    previous: PreviousColumns,
    kept: list[Kept],
    house: House,
    earlier: Earlier | None = None,
) -> Followed:
    """The user's choices, carried over from the table that they were made for."""
    given = work.chosen
    if previous["is_replaced"] and not _is_corrected(work, previous):
        return _afresh(work, given, previous, len(kept), house)
    models = [given, *(model.settings for model in kept)]
    dropped: list[str] = []
    moved: Moved | None = None
    row_now: following.RowNow
    if earlier and (correction := _correction(work, given, earlier, models)):
        work.change(work.chosen.changed(edits=correction.edits))
        row_now, dropped = correction.row, correction.dropped + _lost_rows(correction, given)
        sales = {name: now for name in earlier.sales if (now := correction.row(name))}
        moved = {"sales": sales, "houses": correction.houses}
    else:
        work.change(work.chosen.changed(edits=given.edits))
        work.change(work.chosen.changed(edits=following.edits_now(work.edited("data"), previous)))
        row_now = following.rows_now(_row_names(models), previous, work.edited("data")).get
    table = work.as_read
    renames = following.renames(previous, table)
    before = [renames.get(name, name) for name in previous["columns"]]
    settings = following.followed(work.chosen, renames, row_now)
    work.change(following.with_open_features(settings, before, table))
    if previous["is_replaced"] and len(table) > previous["rows"]:
        dropped += _drop_terms_if_too_many(work)
    # A kept model's features stay as they are named. The edits are the table's, and not its.
    own = (following.followed(model.settings, renames, row_now) for model in kept)
    followed = [
        replace(model, settings=each.changed(edits=(), list_edits=()))
        for model, each in zip(kept, own, strict=True)
    ]
    return {
        "settings": None if work.chosen == given else work.chosen,
        "renames": renames,
        "kept": None if followed == kept else followed,
        "moved": moved,
        "previous": following.columns_of(table, work.edited("data")),
        "is_another": False,
        "dropped": _account(work.chosen.edits if earlier else (), dropped),
    }


def follow_list(work: Workspace, earlier: Earlier) -> FollowedList:
    """Notes about a house that the list no longer has stay, for when it returns."""
    edits, old = work.chosen.list_edits, work.earlier("list", work.chosen, earlier.edits)
    if not old:
        return {"edits": edits, "moved": {"sales": {}, "houses": {}}, "dropped": None}
    new = work.edited("list")
    correction = Correction(old, new, edits, DEFAULTS, (), earlier.houses, earlier.is_typed_on)
    moved: Moved = {"sales": {}, "houses": correction.houses if correction.is_a_copy else {}}
    if not correction.is_a_copy and edits:
        message = "This is another list, so your edits of the last one are dropped."
        return {"edits": (), "moved": moved, "dropped": Notice("dropped", message)}
    edits = correction.edits
    return {"edits": edits, "moved": moved, "dropped": _account(edits, correction.dropped)}


def _row_names(models: Iterable[Settings]) -> list[RowName]:
    return [name for model in models for setting in BY_ROW for name in getattr(model, setting)]


def _correction(
    work: Workspace, given: Settings, earlier: Earlier, models: list[Settings]
) -> Correction | None:
    """None if nothing names a row, which spares reading the earlier file again."""
    names = [*_row_names(models), *earlier.sales]
    if not (names or earlier.houses or given.edits):
        return None
    if not (old := work.earlier("data", given, earlier.edits)):
        return None
    new = work.edited("data")
    return Correction(old, new, given.edits, given, names, earlier.houses, earlier.is_typed_on)


def _lost_rows(correction: Correction, settings: Settings) -> list[str]:
    return [
        f"your choice to {choice} {where}, since that row is gone"
        for choice, names in (("leave out", settings.skip_lines), ("use", settings.keep_lines))
        for name in names
        if not correction.row(name) and (where := correction.where(name))
    ]


def _account(edits: Edits, dropped: list[str]) -> Notice | None:
    """Lines are those of the table that was replaced."""
    sentences = ["Your edits are carried over to this copy."] if edits else []
    if dropped := list(dict.fromkeys(dropped)):
        more = [f"{figure(len(dropped) - _MOST_NAMED)} more"] * (len(dropped) > _MOST_NAMED)
        sentences.append(f"Dropped: {'; '.join(dropped[:_MOST_NAMED] + more)}.")
        sentences.append("Undo returns to the earlier table.")
    return Notice("dropped", " ".join(sentences)) if sentences else None


def _drop_terms_if_too_many(work: Workspace) -> list[str]:
    """Suggest spends the time and memory that its own table leaves, which a longer one lacks."""
    chosen = work.chosen
    if not (adding := [name for name in _ADDING_TERMS if getattr(chosen, name)]):
        return []
    try:
        rows, terms = len(work.design.rows), len(work.design.terms)
    except LinregError as error:
        if error.notice.code != "too_large":
            return []
    else:
        is_slow = chosen.method == "normal" and estimated_seconds(rows, terms) > SLOW_SECONDS
        is_too_large = rows * terms > limits.CELLS or (chosen.smooth and terms > MOST_SMOOTHED)
        if not (is_slow or is_too_large):
            return []
    work.change(chosen.changed(**{name: getattr(DEFAULTS, name) for name in adding}))
    words = ", ".join(_ADDING_TERMS[name] for name in adding)
    return [f"{words}, which make too many terms for {counted(len(work.as_read), 'row')}"]


def _is_corrected(work: Workspace, previous: PreviousColumns) -> bool:
    """By the file alone. How one file had to be read may not suit its corrected copy."""
    for reading in ({}, DEFAULTS.where(owner="table", stage="table", names_columns=False)):
        work.change(work.chosen.changed(**{**reading, "edits": ()}))
        if work.has("as_read") and following.has_its_columns(previous, work.as_read):
            return following.is_like(previous, work.as_read)
    return False


def _afresh(
    work: Workspace, given: Settings, previous: PreviousColumns, models: int, house: House
) -> Followed:
    """For another table, which must be readable before anything is dropped for it."""
    table, fixes = work.as_read, []
    settings, dropped = following.for_another_table(given)
    dropped += [counted(models, "kept model")] if models else []
    dropped += ["the values under Predict"] if house else []
    again = work.chosen.changed(**dict.fromkeys(BY_ROW, ()))
    if following.has_its_columns(previous, table) and settings != again:
        work.change(again)
        _drop_terms_if_too_many(work)
        fixes.append(Fix("Use my choices here too", asdict(work.chosen)))
    work.change(settings)
    message = f"This is another table, so these are dropped: {'; '.join(dropped)}."
    return {
        "settings": settings,
        "renames": {},
        "kept": [],
        "moved": None,
        "previous": following.columns_of(work.as_read, work.edited("data")),
        "is_another": True,
        "dropped": Notice("dropped", message, fixes=tuple(fixes)) if dropped else None,
    }
