"""The search: ideas are tried in turn on some rows, and the result is judged on the others."""

from dataclasses import dataclass, replace

import numpy as np

from ... import progress
from ...arrays import shuffled, spread
from ...choosing.choice import Choice, spelled_out
from ...messages import LinregError, counted, figure, listed
from ...reading import Table
from ...settings import Settings
from ..first_model import decide
from ..listings import Listings
from ..model import Model, as_named, fit_training, learn_design
from ..splits import Split, by_share
from ..training import Training
from ..validation import Scheme, Validation
from .ideas import IDEAS, Idea
from .trial import Trial, is_better, miss_of

_FEWEST_ROWS = 15
_MOST_SEARCHED = 10_000
_MOST_TRAINED = 25_000
_MOST_JUDGING = 5000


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
    table: Table, settings: Settings | None = None, listings: Listings | None = None
) -> Suggestion:
    """`listings`, read for the current model, must still be priced by the suggested one."""
    table, settings = as_named(table, settings or Settings())
    choice = decide(table, settings)
    rows = choice.rows.positions
    if len(rows) < _FEWEST_ROWS:
        message = f"Comparing models needs {_FEWEST_ROWS} rows; there are {len(rows)}."
        raise LinregError("too_few_rows", message)
    scheme, split = _judging_split(choice, settings, listings)
    training = split.training[shuffled(len(split.training))][:_MOST_TRAINED]
    judging = split.held_out[spread(len(split.held_out), _MOST_JUDGING)]
    split = Split(np.sort(training), judging, split.source)
    as_share = bool((choice.target.values[rows] > 0).all())
    explicit = settings.changed(**{**spelled_out(choice), "ticks": settings.ticks})
    first = Trial(choice, np.sort(training[:_MOST_SEARCHED]), explicit, as_share)
    if not first.is_affordable:
        terms = counted(len(first.design.terms), "term")
        raise LinregError("too_large", f"Comparing models of {terms} would take too long.")

    best, dropped = _search(first, listings)
    kept = _changes(explicit, best.settings)
    with progress.part("Judging the result", len(IDEAS) + 1, len(IDEAS) + 2):
        before, had_interval = _judge(first, explicit, split)
        after, has_interval = _judge(best, best.settings, split)
    shown = [f"{miss:.1%}" if as_share else figure(miss, 4) for miss in (before, after)]
    where = f"on {counted(len(judging), 'row')} that played no part in the search"
    is_improved = is_better(after, before) and shown[0] != shown[1]
    if not kept or not is_improved or (had_interval and not has_interval):
        sentence = f"Nothing tried beats this model, whose average miss is {shown[0]} {where}."
        return Suggestion(settings, before, before, sentence)
    start = f"from {shown[0]} " if np.isfinite(before) else ""
    sentence = f"The average miss goes {start}to {shown[1]} {where}."
    details = f"With {'; '.join(kept)}."
    if dropped:
        details += f" No help: {', '.join(dropped)}."
    found = _as_settings(best.settings, explicit, settings, choice)
    # The test that it won stays in force, though the new model may not have called for it.
    found = found.changed(hold_out="latest") if scheme == "latest" else found
    return Suggestion(found, before, after, sentence, details)


def _judging_split(
    choice: Choice, settings: Settings, listings: Listings | None
) -> tuple[Scheme, Split]:
    """By the model's own choice of held-out rows. Folds leave none unseen, so a share serves."""
    rows, design = choice.rows.positions, learn_design(choice, settings)
    try:
        validation = fit_training(choice, Training(design, settings), settings).validation
    except LinregError:
        validation = Validation(design, settings, lambda _: None)
    scheme = validation.scheme(listings)
    share = max(1 / 5, min(1 / 3, 200 / len(rows)))
    splits = [] if scheme == "folds" else validation.splits(scheme, listings)
    if not (splits := splits or by_share(choice, rows, share, settings.seed + 1)):
        raise LinregError("too_few_rows", "Comparing models needs sales of more houses.")
    return scheme, splits[0]


def _search(first: Trial, listings: Listings | None) -> tuple[Trial, list[str]]:
    """The best trial with its lambda set, and the kinds that were no help."""
    best = first
    refused: list[Idea] = []
    tried: dict[str, bool] = {}
    for index, propose in enumerate(IDEAS):
        with progress.part("Trying ideas", index, len(IDEAS) + 2):
            idea = propose(best, listings) if np.isfinite(best.miss) else None
            if not idea or idea in refused:
                continue
            trial = best.changed(**idea.change)
            helps = (
                trial.is_affordable and is_better(trial.miss, best.miss) and trial.suits_the_descent
            )
        tried[idea.kind] = tried.get(idea.kind, False) or helps
        if helps:
            best = trial
        else:
            refused.append(idea)
    with progress.part("Trying nearby sales", len(IDEAS), len(IDEAS) + 2):
        nearby = _try_nearby(best, listings)
    if nearby is not None:
        tried["nearby sales"] = nearby
    best = best.changed(ridge=best.ridge, nearby=nearby or best.settings.nearby)
    return best, [kind for kind, helped in tried.items() if not helped]


def _changes(old: Settings, new: Settings) -> list[str]:
    """In words, with every column that they touch."""
    before, after = old.features or (), new.features or ()
    by_wording = {
        "{} added": [name for name in after if name not in before],
        "{} dropped": [name for name in before if name not in after],
        "logs of {}": [name for name in new.logs if name in after and name not in old.logs],
        "piecewise {}": [name for name in new.bends if name in after and name not in old.bends],
        "the products {}": [" × ".join(pair) for pair in new.products if pair not in old.products],
    }
    changes = ["the log of the target"] if new.log_target != old.log_target else []
    changes += [words.format(listed(names, 30)) for words, names in by_wording.items() if names]
    if new.ridge != old.ridge and (changes or old.ridge != "auto"):
        changes.append(f"ridge, lambda {figure(float(new.ridge))}" if new.ridge else "no ridge")
    return changes + (["nearby sales"] if new.nearby != old.nearby else [])


def _try_nearby(trial: Trial, listings: Listings | None) -> bool | None:
    """Whether they help. None where they cannot be tried."""
    location = trial.choice.location
    if trial.settings.nearby or not location or not np.isfinite(trial.miss):
        return None
    if listings and np.isnan(listings.points(location)).all():
        return None
    settings = trial.settings.changed(method="normal", ridge=trial.ridge)
    if not (splits := by_share(trial.design.choice, trial.rows, 1 / 4, seed=0)):
        return None
    model = trial.model_of(trial.design_on(splits[0].training), settings)
    with_nearby = replace(model, settings=settings.changed(nearby=True))
    if not with_nearby.uses_nearby:
        return None
    without, with_them = (_miss(each, splits[0], trial) for each in (model, with_nearby))
    return is_better(with_them, without)


def _judge(trial: Trial, settings: Settings, split: Split) -> tuple[float, bool]:
    """The miss of the very model that these settings give, and whether it has an interval."""
    try:
        model = trial.model_of(trial.design_on(split.training), settings)
    except LinregError:
        return np.inf, False
    has_interval = model.converged and bool(model.estimate.is_penalised or model.estimate.inference)
    return _miss(model, split, trial), has_interval


def _miss(model: Model, split: Split, trial: Trial) -> float:
    # A trial may use other columns than the model that the split was made for.
    source, design = split.source, model.design
    if source.lines is model.table.lines:
        source = Listings.of_sales(model.choice)
    else:
        columns = [column for known in design.columns if (column := source.find(known))]
        source = replace(source, columns=columns)
    listings = source.take(split.held_out, with_text=False)
    values, prices = model.predict(listings), listings.houses[design.target.name].values
    has_value = ~np.isnan(values)
    if not has_value.any():
        return np.inf
    return miss_of(prices[has_value], values[has_value], trial.as_share)


def _as_settings(found: Settings, explicit: Settings, given: Settings, choice: Choice) -> Settings:
    """Automatic features stay automatic, unless they were changed or ridge would change them."""
    is_crowded = explicit.most_levels or any(
        reason.kind in ("crowded", "unproven") for reason in choice.reasons.values()
    )
    if found.features != explicit.features or is_crowded:
        return found.changed(ticks={}, target=given.target)
    return found.changed(features=given.features, target=given.target)
