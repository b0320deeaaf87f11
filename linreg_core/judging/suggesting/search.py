"""Suggest: the recipe is followed on some rows, and its result is judged on the others."""

from contextlib import nullcontext
from dataclasses import dataclass, replace

import numpy as np

from ... import progress
from ...arrays import Floats, Ints, evenly_spaced
from ...choosing.choice import Choice, spelled_out
from ...choosing.refusals import refuse_unfittable
from ...fitting.listings import Listings
from ...fitting.splits import Split, by_folds, by_share
from ...fitting.training import Training
from ...messages import LinregError, counted, figure, listed, percent
from ...settings import Settings
from ...validation.held_out import Scheme, Validation, asked_scheme, chosen_splits
from ..sold import sold_in
from .recipe import STEPS, follow_recipe
from .trial import Trial, is_in_shares

_FEWEST_ROWS = 8
# With fewer rows than these, every row takes a turn: in judging, and in the recipe's own tests.
_FOR_ONE_JUDGING, _FOR_ONE_TEST = 100, 500
_MOST_SEARCHED, _MOST_TRAINED, _MOST_JUDGING = 8000, 12_000, 3000
# The miss must fall by this share, and by so many of the fall's standard errors.
_WORTHWHILE, _STANDARD_ERRORS = 0.005, 0.7


@dataclass(frozen=True)
class Suggestion:
    settings: Settings
    # The mean miss of the user's model and of the best one found, on the judging rows.
    before: float
    after: float
    sentence: str
    # What was changed, and what was no help.
    details: str = ""


def suggest(
    choice: Choice, settings: Settings, listings: Listings | None, validation: Validation | None
) -> Suggestion:
    """`listings` must still be priced. `validation` is of the user's model, if it can be fitted."""
    if choice.rows.count < _FEWEST_ROWS:
        message = f"Comparing models needs {_FEWEST_ROWS} rows; there are {choice.rows.count}."
        raise LinregError("too_few_rows", message)
    refuse_unfittable(choice)
    explicit = settings.changed(**{**spelled_out(choice.data.spec), "ticks": settings.ticks})
    scheme, splits = _judging_splits(choice, settings, listings, validation)
    judged = []
    for number, split in enumerate(splits):
        in_turn = progress.part("Testing the suggestion", number, len(splits))
        with in_turn if len(splits) > 1 else nullcontext():
            found, no_help = _best_settings(choice, split.training, explicit, listings)
            with progress.part("Judging the result", len(STEPS), len(STEPS) + 1):
                judged.append([_misses(choice, split, each) for each in (explicit, found)])
    if len(splits) > 1:
        found, no_help = _best_settings(choice, choice.rows.positions, explicit, listings)
    old, new = np.concatenate(judged, axis=1)
    is_known = ~np.isnan(old) & ~np.isnan(new)
    before, after = (float(each[is_known].mean()) for each in (old, new))
    shown = [
        percent(miss, 1) if is_in_shares(choice) else figure(miss, 4) for miss in (before, after)
    ]
    unseen = ", each kept out of the search in its turn" if len(splits) > 1 else ""
    where = f"on {counted(int(is_known.sum()), 'row')}"
    where += unseen or " that played no part in the search"
    if found == explicit or shown[0] == shown[1] or not _wins(new[is_known], old[is_known]):
        own = f", whose average miss is {shown[0]} {where}" if np.isfinite(before) else ""
        return Suggestion(settings, before, before, f"Nothing tried clearly beats this model{own}.")
    start = f"from {shown[0]} " if np.isfinite(before) else ""
    details = f"With {'; '.join(_changes(explicit, found))}."
    details += f" No help: {', '.join(no_help)}." if no_help else ""
    found = _as_settings(found, explicit, settings, choice)
    # The test that it won stays in force, though the new model may not have called for it.
    found = found.changed(hold_out="latest") if scheme == "latest" else found
    sentence = f"The average miss goes {start}to {shown[1]} {where}."
    return Suggestion(found, before, after, sentence, details)


def _wins(new: Floats, old: Floats) -> bool:
    if not np.isfinite(old).all() or not np.isfinite(new).all():
        return bool(np.isfinite(new).all())
    chance = _STANDARD_ERRORS * (old - new).std() / np.sqrt(len(old))
    return bool((old - new).mean() > max(_WORTHWHILE * old.mean(), chance))


def _judging_splits(
    choice: Choice, settings: Settings, listings: Listings | None, validation: Validation | None
) -> tuple[Scheme, list[Split]]:
    """By the model's own choice of held-out rows, where that leaves some unseen."""
    rows, sold = choice.rows.positions, sold_in(listings, choice, settings) if listings else None
    scheme = asked_scheme(choice.data, settings, sold) or "folds"
    scheme = validation.scheme(sold) if validation else scheme
    splits = [] if scheme == "folds" else chosen_splits(choice.data, settings, scheme, sold)
    if not splits and len(rows) < _FOR_ONE_JUDGING:
        splits = by_folds(choice.data, rows)
    share = max(1 / 5, min(1 / 3, 200 / len(rows)))
    if not (splits := splits or by_share(choice.data, rows, share, settings.seed + 1)):
        raise LinregError("too_few_rows", "Comparing models needs sales of more houses.")
    return scheme, [
        replace(
            split,
            training=choice.data.sample(split.training, _MOST_TRAINED),
            held_out=split.held_out[evenly_spaced(len(split.held_out), _MOST_JUDGING)]
            if scheme == "list"
            else choice.data.sample(split.held_out, _MOST_JUDGING),
        )
        for split in splits
    ]


def _best_settings(
    choice: Choice, rows: Ints, explicit: Settings, listings: Listings | None
) -> tuple[Settings, list[str]]:
    rows = choice.data.sample(rows, _MOST_SEARCHED)
    is_few = len(rows) < _FOR_ONE_TEST
    splits = by_folds(choice.data, rows) if is_few else by_share(choice.data, rows, 1 / 4, seed=0)
    if not splits:
        return explicit, []
    # The minimum is the same by either method, and the normal equation is there sooner.
    start = Trial(choice, splits, explicit.changed(method="normal"), explicit.method)
    kept, no_help = follow_recipe(start, listings)
    for trial in reversed(kept[1:]):
        settings = trial.settings.changed(method=explicit.method)
        if settings.method == "normal" or _suits_the_descent(trial, settings):
            return settings, no_help
    return explicit, no_help


def _suits_the_descent(trial: Trial, settings: Settings) -> bool:
    """Whether a typed alpha stays stable, and a run with no set length still arrives."""
    design = trial.models[0].design
    if settings.alpha is not None:
        # All the rows curve a little differently from these.
        stable = Training(design, settings).scaled.value.curvature.stable_alpha
        if settings.alpha > 0.9 * stable:
            return False
    model = next(iter(Trial(trial.choice, trial.splits[:1], settings, "gradient").models), None)
    if not model or model.estimate.diverged:
        return False
    return model.converged or bool(settings.batch_size) or settings.iterations is not None


def _misses(choice: Choice, split: Split, settings: Settings) -> Floats:
    """Of the very model that these settings give."""
    return Trial(choice, [split], settings, settings.method).misses


def _changes(old: Settings, new: Settings) -> list[str]:
    """In words, with every column that they touch."""
    before, after = old.features or (), new.features or ()
    products = [" × ".join(pair) for pair in new.products if pair not in old.products]
    switched = {
        "the log of the target": new.log_target != old.log_target,
        "a penalty learned for each block of terms": new.smooth != old.smooth,
        "a surface over the coordinates": new.surface != old.surface,
        "Huber's loss": new.loss != old.loss,
        "nearby sales": new.nearby != old.nearby,
    }
    by_wording = {
        "{} added": [name for name in after if name not in before],
        "logs of {}": [name for name in new.logs if name in after and name not in old.logs],
        "piecewise {}": [name for name in new.bends if name in after and name not in old.bends],
        "the products {}": products,
    }
    changes = [words for words, is_new in switched.items() if is_new]
    return changes + [
        words.format(listed(names, 60)) for words, names in by_wording.items() if names
    ]


def _as_settings(found: Settings, explicit: Settings, given: Settings, choice: Choice) -> Settings:
    """Automatic features stay automatic, unless they were changed or a penalty would."""
    is_crowded = explicit.most_levels or any(
        reason.kind in ("crowded", "unproven") for reason in choice.reasons.values()
    )
    if found.features != explicit.features or is_crowded:
        return found.changed(ticks={}, target=given.target)
    return found.changed(features=given.features, target=given.target)
