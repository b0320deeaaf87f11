"""One candidate model, and its miss on rows that it was not fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Floats
from ...choosing.choice import Choice
from ...fitting.estimate import estimate
from ...fitting.listings import Listings
from ...fitting.model import Model
from ...fitting.splits import Split
from ...fitting.training import Training
from ...messages import LinregError
from ...settings import Method, Settings
from ...terms import Dataset, Design


@dataclass(frozen=True, eq=False)
class Trial:
    choice: Choice
    splits: Sequence[Split]
    # With the features and the logs spelled out.
    settings: Settings
    # The method that the user will fit it by.
    method: Method
    # A trial that differs only in its loss or in nearby sales, whose work this one can use.
    sibling: "Trial | None" = None

    def changed(self, **changes: object) -> "Trial":
        is_sibling = changes.keys() <= {"loss", "nearby"}
        settings = self.settings.changed(**changes)
        return replace(self, settings=settings, sibling=self if is_sibling else None)

    @cached_property
    def data(self) -> Dataset:
        return self.choice.variant(self.settings)

    @cached_property
    def models(self) -> list[Model]:
        """One for each split. Empty if any cannot be fitted."""
        try:
            return [self._model(n) for n in range(len(self.splits))]
        except LinregError:
            return []

    def _model(self, number: int) -> Model:
        options = self.settings.options
        if self.sibling and self.sibling.models:
            training = self.sibling.models[number].estimate.training
            if training.options.loss != options.loss:
                training = training.under_loss(options.loss)
        else:
            design = Design.learn(self.data, self.splits[number].training)
            training = Training(design, options, is_rough=True)
        return Model(estimate(training, options))

    @cached_property
    def misses(self) -> Floats:
        """For each held-out row: as a share of its price if every price is positive."""
        if not self.models:
            return np.full(sum(len(split.held_out) for split in self.splits), np.inf)
        pairs = zip(self.models, self.splits, strict=True)
        values, prices = np.concatenate([_valued(*pair) for pair in pairs], axis=1)
        return np.asarray(np.abs(values - prices) / (prices if is_in_shares(self.choice) else 1))

    @property
    def miss(self) -> float:
        known = self.misses[~np.isnan(self.misses)]
        return float(known.mean()) if len(known) else np.inf


def is_in_shares(choice: Choice) -> bool:
    is_positive = (choice.target.values[choice.rows.positions] > 0).all()
    return bool(is_positive) and not choice.subject.is_in_logs


def _valued(model: Model, split: Split) -> Floats:
    # A trial may use other columns than the model that the split was made for.
    source, design = split.source, model.design
    if source.lines is model.table.lines:
        source = Listings.of_table(model.data)
    else:
        columns = [column for known in design.columns if (column := source.find(known))]
        source = replace(source, columns=columns)
    listings = source.take(split.held_out, with_text=False)
    return np.array([model.predict(listings), listings.by_name[design.target.name].values])
