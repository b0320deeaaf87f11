"""Kept models. Each holds its own figures, which only the user can have fitted to other data."""

import zlib
from dataclasses import dataclass, replace
from typing import TypedDict

from .. import progress
from ..choosing.choice import spelled_out
from ..choosing.judgement import Judged
from ..explaining.kept import Figures, Measured, PaperTable, compared, side_by_side
from ..formulas import formula_of
from ..messages import Change, LinregError
from ..plain import checksum, to_json
from ..settings import HoldOut, Mark, Settings
from ..validation.held_out import may_hold_out_list
from .workspace import Workspace


@dataclass(frozen=True)
class Kept:
    # With the features and the logs spelled out.
    settings: Settings
    judged: Judged | None = None
    # None until it is first fitted.
    figures: Figures | None = None
    # The computed columns that it uses.
    formulas: tuple[str, ...] = ()
    # Checksums: of the data that it was fitted to, of the model, and of how it was compared.
    data: str = ""
    id: str = ""
    comparison: str = ""


class KeptTable(TypedDict):
    table: PaperTable
    # To be stored in place of those given. None if they stand as they are.
    models: list[Kept] | None
    is_earlier: list[bool]
    # What returning to each one changes.
    returns: list[Change]


def kept_models(work: Workspace, models: list[Kept], refit: int | None, decimal: Mark) -> KeptTable:
    """`refit` is the position of one to fit to the table as it is now."""
    now = [
        _pinned(work, each) if position == refit or not each.figures else each
        for position, each in enumerate(models)
    ]
    ids, is_earlier = [each.id for each in now], [not is_current(work, each) for each in now]
    comparison = checksum(ids, _way_of_comparing(work))
    current = (each for each, is_so in zip(now, is_earlier, strict=True) if not is_so)
    if any(each.comparison != comparison for each in current):
        now = _compared(work, now, refit, comparison)
    return {
        "table": side_by_side([each.figures for each in now], ids, is_earlier, decimal),
        "models": None if now == models else now,
        "is_earlier": is_earlier,
        "returns": [_own_choices(work, each) for each in now],
    }


def is_current(work: Workspace, kept: Kept) -> bool:
    return kept.data == data_checksum(work, kept)


def data_checksum(work: Workspace, kept: Kept) -> str:
    """A formula counts only if the model uses it. One that has been removed is still its own."""
    formulas = {**kept.settings.columns, **work.chosen.columns}
    return checksum(work.data_checksum, [formulas.get(name) for name in kept.formulas])


def own_settings(work: Workspace, kept: Kept) -> Settings:
    """Those that it was fitted under, on the table as it is now."""
    return work.chosen.changed(**kept.settings.where(owner="model"), columns=kept.settings.columns)


def _own_choices(work: Workspace, kept: Kept) -> Change:
    """With any computed column that it needs and that has since been removed."""
    own, present = kept.settings.columns, work.chosen.columns
    removed = {name: own[name] for name in own if name in kept.formulas and name not in present}
    return {**kept.settings.where(owner="model"), "columns": {**present, **removed}}


def _pinned(work: Workspace, kept: Kept) -> Kept:
    """To the data as it is now, and with no figures yet."""
    kept = replace(kept, formulas=_formulas_used(work, kept.settings))
    settings = work.chosen.changed(**_own_choices(work, kept), edits=(), list_edits=())
    kept = Kept(settings, kept.judged, formulas=_formulas_used(work, settings))
    data = data_checksum(work, kept)
    return replace(kept, data=data, id=checksum(data, settings.where(owner="model")))


def _formulas_used(work: Workspace, settings: Settings) -> tuple[str, ...]:
    if not settings.columns:
        return ()
    named = settings.named_columns()
    table = work.branch(work.chosen.changed(columns=settings.columns)).table
    used = [own for name in named if (c := table.find(name)) and (own := formula_of(c))]
    return tuple(n for n in settings.columns if n in named or any(own.uses(n) for own in used))


def _way_of_comparing(work: Workspace) -> object:
    """The choices of errors and of held-out rows serve for all."""
    chosen, listed = work.chosen, 0
    source = work.source("list")
    if source and work.has("choice") and may_hold_out_list(work.choice.data, chosen):
        content = source.encode(errors="replace") if isinstance(source, str) else source
        edits = to_json(chosen.list_edits) if chosen.list_edits else ""
        listed = zlib.crc32(content + edits.encode())
    seed = chosen.seed if isinstance(chosen.hold_out, float) else None
    return chosen.errors, chosen.cluster, chosen.hold_out, seed, listed


def _compared(
    work: Workspace, models: list[Kept], refit: int | None, comparison: str
) -> list[Kept]:
    """Those from earlier data stay as they are."""
    scheme, measured, updated = _scheme(work), list[Measured | None](), []
    for position, kept in enumerate(models):
        own = None
        try:
            with progress.part("Fitting the kept models", position, len(models)):
                if is_current(work, kept):
                    own, judged = _measured(work, kept, scheme)
                    kept = replace(kept, judged=judged, comparison=comparison)
        except LinregError:
            if position == refit:
                raise
        measured.append(own)
        updated.append(kept)
    figures = compared(measured, [each.id for each in models])
    return [
        replace(kept, figures=new or kept.figures)
        for kept, new in zip(updated, figures, strict=True)
    ]


def _scheme(work: Workspace) -> HoldOut:
    scheme = work.model.scheme(work.usable_listings) if work.has("model") else "folds"
    return scheme if scheme != "share" else work.settings.hold_out or "folds"


def _measured(work: Workspace, kept: Kept, scheme: HoldOut) -> tuple[Measured, Judged]:
    settings = own_settings(work, kept).changed(hold_out=scheme)
    if isinstance(scheme, float) and not settings.batch_size:
        settings = settings.changed(seed=work.chosen.seed)

    def build() -> tuple[Measured, Judged]:
        # The model that has just been kept is at hand, folds and all.
        fitted = work if _is_on_screen(work, kept) else work.branch(settings, kept.judged)
        fitted.prepared.resolve(Settings(target=settings.target, features=settings.features))
        model, listings = fitted.model, fitted.usable_listings if scheme == "list" else None
        # The rows that the model on screen holds out may not suit this one.
        can_hold_out = model.validation.splits(model.scheme(listings), model.test_sales(listings))
        held_out = model.held_out(listings) if can_hold_out else None
        return Measured.of(model, held_out), fitted.judged

    # The list can change under them.
    return build() if scheme == "list" else work.cached("table", f"kept {settings}", build)


def _is_on_screen(work: Workspace, kept: Kept) -> bool:
    if not work.has("choice"):
        return False
    shown = work.chosen.changed(**spelled_out(work.choice.data.spec))
    is_same_model = shown.where(owner="model") == kept.settings.where(owner="model")
    return is_same_model and shown.columns == kept.settings.columns
