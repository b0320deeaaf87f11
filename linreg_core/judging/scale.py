"""Money or per cent: whether the rows call for the log of the price, and of the wide features."""

import numpy as np

from ..choosing.judgement import Scale
from ..choosing.reason import Reason
from ..reading import Column
from .evidence import first_fit
from .review import Review
from .sample import MOST_COLUMNS, Sample, filled

# Up to this share of the rows, or one row, may be valued at zero by chance.
_FEW = 0.001
# One scale misses clearly more if, after two standard errors, it still does so by this share.
_CLEARLY = 0.05
_FEWEST_COMPARED = 20


def find_scale(review: Review, sample: Sample, target: Column, features: list[Column]) -> Scale:
    if (target.values[review.rows] <= 0).any():
        return Scale()
    prices, noun = filled(target.values[sample.rows]), review.subject.noun
    features = [column for column in features if column is not target]
    numbers = sample.strongest_first(sample.of([c for c in features if c.is_numeric]))
    categories = sample.of([column for column in features if not column.is_numeric])
    profiles = [*numbers, *sorted(categories, key=lambda category: category.distinct)]
    straight = first_fit(prices, profiles, may_log=False)
    # No single row may decide, so the most influential one gets a term of its own.
    is_other = np.arange(len(prices)) != np.argmax(straight.errors**2 * straight.leverage)
    if len(prices) > len(straight.basis) + 2:
        straight = straight.with_line(1.0 * is_other)
    wide = sample.of(review.columns("number")[:MOST_COLUMNS])
    logs = tuple(
        number.name for number in wide if number.suits_a_log and number.column is not target
    )
    below_zero = np.count_nonzero((prices - straight.residuals)[is_other] <= 0)
    if below_zero > max(_FEW * len(prices), 1):
        return Scale(Reason.of("below_zero", noun=noun), logs)
    if len(prices) < _FEWEST_COMPARED:
        return Scale()
    logged = first_fit(np.log(prices), profiles)
    in_money = np.fmin(np.abs(straight.errors / prices), 1)[is_other]
    in_logs = np.fmin(np.abs(np.expm1(-logged.errors)), 1)[is_other]
    excess = in_money - in_logs
    if excess.mean() - 2 * excess.std() / np.sqrt(len(excess)) > _CLEARLY * in_logs.mean():
        more = round(100 * float(in_money.mean() / max(in_logs.mean(), 1e-15) - 1))
        return Scale(Reason.of("misses_more", per_cent=more, noun=noun), logs)
    return Scale()
