"""What the rows say that the first model of some prices should be: how large, and on which scale.

It is decided once for a table and its target, so that it does not flip as the user ticks.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..choosing.choice import Choice, choose
from ..choosing.reason import Reason
from ..messages import Fix, LinregError, Notice, counted
from ..reading import Table
from ..settings import Settings
from .few_sales import is_few, unproven_features
from .scale import PerCent, per_cent

# With fewer sales than this, the measured error is itself unsure.
_ENOUGH_SALES = 30
_STRAIGHT_MONEY = Fix("Use straight money", {"log_target": False})


@dataclass(frozen=True)
class FirstModel:
    # The features that so few sales cannot carry.
    waiting: Mapping[str, Reason] = field(default_factory=dict)
    # None for straight money.
    per_cent: PerCent | None = None


# Gives the first model for some settings, perhaps from a cache.
Recall = Callable[[Settings, Callable[[], FirstModel]], FirstModel]


def decide(table: Table, settings: Settings, recall: Recall = lambda _, work: work()) -> Choice:
    """The user's choices, on top of the first model."""
    choice = choose(table, settings)
    if not choice.subject.is_about_prices:
        return choice
    plain = _plain(settings)
    is_plain = settings.key_of("choice") == plain.key_of("choice")
    # A penalty carries any number of features.
    may_wait = settings.features is None and not settings.is_penalised
    may_log = settings.log_target is None and settings.intercept
    first = FirstModel()
    if may_log or (may_wait and is_few(choice)):
        first = recall(plain, lambda: _first_model(table, plain, choice if is_plain else None))
    if may_wait and first.waiting:
        choice = choose(table, settings, first.waiting)
    if may_log and first.per_cent:
        choice = _in_per_cent(choice, first.per_cent)
    if choice.subject.is_about_homes and choice.rows.count < _ENOUGH_SALES:
        message = f"With only {counted(choice.rows.count, 'sale')}, this is a rough guide."
        choice = replace(choice, notices=[*choice.notices, Notice("rough_guide", message)])
    return choice


def _plain(settings: Settings) -> Settings:
    """Only what says which sales there are, and what their cells mean."""
    names = ("target", "sale_date", "filters", "as_written", "trusted", "zero_blanks", "weights")
    return Settings(**{name: getattr(settings, name) for name in names})


def _first_model(table: Table, plain: Settings, choice: Choice | None) -> FirstModel:
    try:
        choice = choice or choose(table, plain)
        if choice.rows.count < 2 or not (choice.target.values[choice.rows.positions] > 0).all():
            return FirstModel()
        with np.errstate(all="ignore"):
            if waiting := unproven_features(choice):
                choice = choose(table, plain, waiting)
            return FirstModel(waiting, per_cent(choice))
    except LinregError:
        # The fit itself says what is wrong, if it is wrong with the user's choices too.
        return FirstModel()


def _in_per_cent(choice: Choice, found: PerCent) -> Choice:
    """An automatic log never costs a row, such as one that the user has brought back."""

    def is_positive(name: str) -> bool:
        return not (choice.table[name].values[choice.rows.positions] <= 0).any()

    if not is_positive(choice.target.name):
        return choice
    logs = tuple(dict.fromkeys([*choice.logs, *filter(is_positive, found.logs)]))
    notice = Notice("per_cent", found.sentence(choice.subject.noun), fixes=(_STRAIGHT_MONEY,))
    return replace(choice, log_target=True, logs=logs, notices=[notice, *choice.notices])
