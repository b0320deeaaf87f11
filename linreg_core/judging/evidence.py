"""The one test of evidence: what a column adds for rows that the fit has not seen.

Leaving out one row at a time needs no refitting.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, sum_of_squares
from .sample import Profile

# A level's mean is pulled towards zero as if it had so many more rows there.
_PRIOR_ROWS = 2
# Beyond so many lines, and so many levels, a category enters by its levels' means.
_MOST_LINES, _MOST_DUMMIES = 24, 5
# In root mean squares. A few gross errors must not decide.
_FARTHEST = 4


class Gain(NamedTuple):
    # Of the squared errors.
    share: float
    standard_errors: float


class Bar(NamedTuple):
    share: float
    standard_errors: float

    def is_met_by(self, gain: Gain) -> bool:
        return gain.share > self.share and gain.standard_errors > self.standard_errors


@dataclass(frozen=True, eq=False)
class Fit:
    """Least squares, grown a column at a time by Gram-Schmidt."""

    # Orthonormal rows.
    basis: Floats
    residuals: Floats
    leverage: Floats

    @classmethod
    def of_mean(cls, y: Floats) -> "Fit":
        return cls(np.full((1, len(y)), len(y) ** -0.5), y - y.mean(), np.full(len(y), 1 / len(y)))

    @property
    def errors(self) -> Floats:
        """Each row's, had it been left out."""
        return self.residuals / np.maximum(1 - self.leverage, 0.01)

    @property
    def has_room(self) -> bool:
        return len(self.basis) < _MOST_LINES

    def unexplained(self, values: Floats) -> Floats:
        weights = np.einsum("kn,n->k", self.basis, values)
        return np.asarray(values - np.einsum("k,kn->n", weights, self.basis))

    def with_line(self, x: Floats) -> "Fit":
        x = x - x.mean()
        new = self.unexplained(x)
        if not (size := sum_of_squares(new)) > 1e-12 * sum_of_squares(x):
            return self
        new /= np.sqrt(size)
        residuals = self.residuals - (new @ self.residuals) * new
        return Fit(np.vstack([self.basis, new]), residuals, self.leverage + new**2)

    def with_levels(self, groups: Ints) -> "Fit":
        """Each row gets the mean residual of the other rows of its level."""
        sums, counts = np.bincount(groups, self.residuals), np.bincount(groups)
        effects = (sums[groups] - self.residuals) / (counts[groups] - 1 + _PRIOR_ROWS)
        return replace(self, residuals=self.residuals - effects)

    def with_feature(self, profile: Profile, may_log: bool = True) -> "Fit":
        if profile.column.is_numeric:
            return self.with_line(profile.line(may_log))
        if profile.distinct > _MOST_DUMMIES or not self.has_room:
            return self.with_levels(profile.groups)
        fit = self
        for group in np.flatnonzero(profile.counts > 1)[: profile.distinct - 1].tolist():
            fit = fit.with_line(1.0 * (profile.groups == group))
        return fit

    def gain_over(self, before: "Fit") -> Gain:
        old, new = before.errors**2, self.errors**2
        most = _FARTHEST**2 * old.mean()
        cuts = np.minimum(old, most) - np.minimum(new, most)
        if not (most > 0 and cuts.any()):
            return Gain(0.0, 0.0)
        chance = cuts.std() / np.sqrt(len(cuts))
        return Gain(float(cuts.sum() / np.minimum(old, most).sum()), float(cuts.mean() / chance))


def first_fit(y: Floats, features: list[Profile], may_log: bool = True) -> Fit:
    """Rough, since only so many lines are fitted. `features` has the strongest first."""
    fit = Fit.of_mean(y)
    for each in features:
        is_line = each.column.is_numeric or each.distinct <= _MOST_DUMMIES
        if is_line and fit.has_room:
            fit = fit.with_feature(each, may_log)
        elif not each.column.is_numeric:
            grown = fit.with_levels(each.groups)
            is_better = sum_of_squares(grown.residuals) < sum_of_squares(fit.residuals)
            fit = grown if is_better else fit
    return fit
