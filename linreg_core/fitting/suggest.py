"""A better model by cross-validation: each idea is kept only if it lowers the held-out error."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import progress
from ..arrays import Floats, Ints, has_more_values_than, shuffled, times
from ..choosing.choice import Choice, choose, refuse_open_questions
from ..messages import LinregError, counted, figure
from ..reading import Table
from ..reading.names import match_key
from ..settings import Settings, only
from ..solvers.exact.ridge import ridge_path
from ..solvers.exact.solve import estimated_seconds
from ..solvers.problem import Scaler
from ..statistics.errors import Errors, errors_of
from ..terms import Design
from .folds import Folds, lambda_grid
from .listings import Listings

_FEWEST_ROWS = 15
_MOST_ROWS = 25_000
# An idea must cut the error by this share to be worth a less simple model.
_WORTHWHILE = 0.005
_MOST_SECONDS_A_FOLD = 4


@dataclass(frozen=True)
class Suggestion:
    settings: Settings
    before: Errors
    after: Errors
    # What was tried, and whether it was kept.
    trials: list[tuple[str, bool]]

    @property
    def sentence(self) -> str:
        kept = ", ".join(label for label, is_kept in self.trials if is_kept)
        before, after = (
            figure(errors.mean_absolute, 4)
            if np.isnan(errors.median_share)
            else f"{errors.median_share:.1%}"
            for errors in (self.before, self.after)
        )
        measure = "mean" if np.isnan(self.before.median_share) else "median"
        if not kept:
            return f"Nothing tried beats this model, whose {measure} held-out error is {after}."
        return f"With {kept}, the {measure} held-out error goes from {before} to {after}."


class _Trial(NamedTuple):
    settings: Settings
    errors: Errors
    # The best lambda for these settings, 0 included, and its errors.
    ridge: float
    ridge_errors: Errors


def suggest(
    table: Table, settings: Settings | None = None, listings: Listings | None = None
) -> Suggestion:
    """`listings`, read for the current model, must still be priced by the suggested one."""
    settings = table.resolve(settings or Settings())
    choice = choose(table, settings)
    refuse_open_questions(choice)
    # Every idea is judged on the same rows, including those that it would drop from training.
    rows = np.flatnonzero(choose(table, settings.changed(missing="fill")).rows.usable)
    if len(rows) < _FEWEST_ROWS:
        raise LinregError(
            "too_few_rows", f"Comparing models needs {_FEWEST_ROWS} rows; there are {len(rows)}."
        )
    rows = np.sort(rows[shuffled(len(rows))[:_MOST_ROWS]])
    with progress.part("Trying the current model", 0, len(_IDEAS) + 1):
        first = best = _try(table, rows, settings)
    trials = []
    for index, (label, idea) in enumerate(_IDEAS, start=1):
        change = idea(table, choose(table, best.settings), rows)
        changed = _within_reach(best.settings.changed(**change), best.settings, choice, listings)
        if changed == best.settings:
            continue
        try:
            with progress.part(f"Trying {label}", index, len(_IDEAS) + 1):
                trial = _try(table, rows, changed)
        except LinregError:
            continue
        kept = _is_better(trial.ridge_errors, best.ridge_errors)
        trials.append((label, kept))
        best = trial if kept else best
    kept = best.ridge > 0
    trials.append((f"ridge, lambda {figure(best.ridge)}" if kept else "ridge", kept))
    return Suggestion(
        best.settings.changed(ridge=best.ridge), first.errors, best.ridge_errors, trials
    )


def _within_reach(
    new: Settings, old: Settings, choice: Choice, listings: Listings | None
) -> Settings:
    """Without added columns that the listings lack, or logs of numbers that are zero in them."""
    if listings is None:
        return new
    if new.features and new.features != old.features:
        known = [*listings.written, *(column.name for column in choice.features)]
        keys = set(map(match_key, known))
        features = [name for name in new.features if match_key(name) in keys]
        is_more = len(features) > len(choice.features)
        as_before = {"features": old.features, "ticks": old.ticks}
        new = new.changed(**(only(features) if is_more else as_before))
    no_log = {c.name for c in listings.columns if c.is_numeric and (c.values <= 0).any()}
    return new.changed(logs=[name for name in new.logs if name in old.logs or name not in no_log])


def _loss(errors: Errors) -> float:
    loss = errors.mean_absolute if np.isnan(errors.mean_share) else errors.mean_share
    return loss if np.isfinite(loss) else np.inf


def _is_better(new: Errors, old: Errors) -> bool:
    return _loss(new) < (1 - _WORTHWHILE) * _loss(old)


def _try(table: Table, rows: Ints, settings: Settings) -> _Trial:
    choice = choose(table, settings)
    refuse_open_questions(choice)
    design = Design.learn(choice.target, choice.features, rows, settings)
    if estimated_seconds(len(rows), len(design.terms)) > _MOST_SECONDS_A_FOLD:
        terms = counted(len(design.terms), "term")
        raise LinregError("too_large", f"Comparing models of {terms} would take too long.")
    problem = design.problem
    grid = lambda_grid(problem, settings.scaling)[2:]
    current = 0.0 if settings.ridge == "auto" else settings.ridge
    lambdas = np.array([current, 0.0, *grid[:: 1 if problem.is_wide else 2]])

    def predict(fold: Design, held_out: Ints) -> Floats:
        training = fold.rows[choice.rows.usable[fold.rows]]
        if len(training) < 2:
            raise LinregError("too_few_rows", "Too few complete rows are left to compare models.")
        fold = fold.relearn(training)
        problem, x = fold.problem, fold.matrix(fold.sales, held_out)
        path = ridge_path(problem, Scaler.of(problem, settings.scaling), lambdas)
        return fold.to_target_units(np.array([theta[0] + times(x, theta[1:]) for theta in path]))

    errors = [
        errors_of(choice.target.values[rows], each) for each in Folds(design, predict).predictions()
    ]
    winner = min(range(2, len(lambdas)), key=lambda position: _loss(errors[position]))
    # Plain least squares keeps its standard errors, so ridge has to earn its place.
    if not _is_better(errors[winner], errors[1]) and len(design.terms) < 0.8 * len(rows) - 1:
        winner = 1
    as_set = errors[winner] if settings.ridge == "auto" else errors[0]
    return _Trial(settings, as_set, float(lambdas[winner]), errors[winner])


Change = dict[str, object]


def _log_target(table: Table, choice: Choice, rows: Ints) -> Change:
    return {"log_target": True} if (choice.target.values[rows] > 0).all() else {}


def _fill_gaps(table: Table, choice: Choice, rows: Ints) -> Change:
    return {} if choice.rows.usable[rows].all() else {"missing": "fill"}


def _categories(table: Table, choice: Choice, rows: Ints) -> Change:
    unused = [
        column.name
        for column in table.columns
        if column.role == "category"
        and column.name not in [feature.name for feature in choice.features]
        and column.name not in choice.reasons
    ]
    return only([*(column.name for column in choice.features), *unused]) if unused else {}


def _log_sizes(table: Table, choice: Choice, rows: Ints) -> Change:
    """Positive columns that span a wide range, such as areas."""
    ranges = {c.name: c.values[rows] for c in choice.features if c.role == "number"}
    logs = [
        name
        for name, values in ranges.items()
        if has_more_values_than(values, 20)
        and 0 < 5 * np.nanmin(table[name].values) < np.nanmax(values)
    ]
    return {"logs": logs} if logs else {}


def _bends(table: Table, choice: Choice, rows: Ints) -> Change:
    varied = [
        c for c in choice.features if c.is_numeric and has_more_values_than(c.values[rows], 8)
    ]
    return {"bends": [column.name for column in varied]} if varied else {}


_IDEAS: list[tuple[str, Callable[[Table, Choice, Ints], Change]]] = [
    ("the log of the target", _log_target),
    ("filled gaps", _fill_gaps),
    ("categories", _categories),
    ("logs of wide-ranging features", _log_sizes),
    ("piecewise-linear terms", _bends),
]
