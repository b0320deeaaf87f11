"""The one test for columns that give the answer away.

A valuation, a rate and a share are each the price times something that the honest columns know.
So the test is how much less those leave unexplained of price ÷ column than of the price itself.
The column's name sets the bar.
"""

import numpy as np

from ..arrays import Floats, correlation, median
from ..choosing.reason import Reason
from ..formulas import formula_of
from ..reading import names
from .computed_target import gives_away, source_of
from .evidence import Fit
from .review import Review
from .sample import Profile, Sample, filled, is_measure, is_money, spread
from .subject import LARGE_AMOUNT
from .twins import order_alike

# The shares at which a column is suspect, is very close, and can only be made from the price.
_SUSPECT, _CLOSE, _CERTAIN = 0.4, 0.9, 0.98
# A column is tested if it follows what the size leaves unexplained at least so closely.
_LEAST_CORRELATION = 0.3
# A valuation lies within so many times the price, and that of a part of a home within so many.
_SAME_SCALE, _SMALLEST_PART = 2.5, 50
_FEWEST_ROWS, _MOST_HONEST, _ROWS_AN_HONEST = 8, 10, 4
_FEWEST_ORDERED, _MOST_BANDS = 25, 12
_FEWEST_FOR_A_FORMULA, _PROBED_FOR_FORMULAS = 5, 200


def leave_out_formulas_of_the_target(review: Review) -> None:
    """Their formulas say exactly what they give away."""
    target = review.target
    if (source := source_of(target)).name != target.name:
        review.leave_out(source.name, Reason.of("source_of_target", target=target.name))
    for column in review.columns("number", "category"):
        if (formula := formula_of(column)) and gives_away(column, target):
            review.leave_out(column.name, Reason.of("computed", formula=formula.text))


def leave_out_leaks(review: Review, sample: Sample) -> None:
    numbers = sample.strongest_first(sample.of(review.candidates("number", "date")))
    fit = Fit.of_mean(sample.y)
    for size in (number for number in numbers if number.is_size):
        fit = fit.with_line(filled(size.logs))
    in_order = _in_the_order_of_prices(review, sample)
    suspects = [n for n in numbers if n in in_order or _is_suspect(n, fit, sample)]
    honest = [number for number in numbers if number not in suspects]
    for number in honest[: min(_MOST_HONEST, len(sample.rows) // _ROWS_AN_HONEST)]:
        fit = fit.with_line(number.line())
    # Prices are commonly set against those of their year or their place.
    categories = sample.of(list(filter(review.is_place, review.candidates("category"))))
    groupings = [each for each in (*honest, *categories) if _groups(each) is not None]
    # From the least suspect to the most. Of a rate and its divisor, the rate mostly stands later.
    suspects.sort(key=lambda each: (_is_amount(each), review.table.names.index(each.name)))
    for number in suspects:
        share = _share(number, sample.y, fit, groupings)
        formula = _formula(number, honest, sample, review.target_name)
        reason = _verdict(number, share, formula, review, sample)
        if reason := reason or in_order.get(number):
            review.leave_out(number.name, reason)
        else:
            honest.append(number)
            fit = fit.with_line(number.line()) if fit.has_room else fit
    for bands in (each for each in in_order if each.column.role == "category"):
        review.leave_out(bands.name, in_order[bands])


def _in_the_order_of_prices(review: Review, sample: Sample) -> dict[Profile, Reason]:
    """Twins of the price: a tax with thresholds, or bands such as "cheap" and "dear"."""
    if not review.size or len(sample.rows) < _FEWEST_ORDERED:
        return {}
    # A count of rooms can follow the size, and so the price, in all the rows that it tells apart.
    numbers = sample.of(review.candidates("number"))
    profiles = [each for each in numbers if each.distinct > _MOST_BANDS and not each.is_size]
    kinds = [
        c for c in review.candidates("category") if not review.is_place(c) and not is_measure(c)
    ]
    profiles += [each for each in sample.of(kinds) if 2 < each.distinct <= _MOST_BANDS]

    def values(profile: Profile) -> Floats:
        if profile.column.is_numeric:
            return profile.values
        groups = profile.groups
        return np.bincount(groups, sample.y)[groups] / profile.counts[groups]

    alike = order_alike([sample.y, *map(values, profiles)])[0, 1:]
    return {
        each: Reason.of("ranks_alike", target=review.target_name, is_sure=each in numbers)
        for each, is_alike in zip(profiles, alike, strict=True)
        if is_alike
    }


def _is_amount(number: Profile) -> bool:
    is_rate = names.is_rate(number.name) or "/" in number.column.unit
    return names.is_money(number.name) or is_money(number.column) or is_rate


def _is_suspect(number: Profile, fit: Fit, sample: Sample) -> bool:
    if number.is_size or number.column.role == "date":
        return False
    if _is_amount(number) or _is_on_the_scale(number, sample.y):
        return True
    is_varied = number.distinct > min(10, len(sample.rows) / 2) and not number.is_years
    if not is_varied or np.isnan(number.logs).mean() > 0.5:
        return False
    return correlation(fit.unexplained(filled(number.logs)), fit.residuals) > _LEAST_CORRELATION


def _is_on_the_scale(number: Profile, y: Floats) -> bool:
    """Below a large price, a floor area or a mileage easily is."""
    ratios = (y - number.logs)[~np.isnan(number.logs)]
    if len(ratios) < 4 or median(y) < np.log(LARGE_AMOUNT) or number.says("area", "extra"):
        return False
    return bool(abs(median(ratios)) < np.log(_SAME_SCALE))


def _groups(profile: Profile) -> Floats | None:
    if profile.column.role == "category":
        return profile.groups.astype(float)
    return np.floor(profile.values) if profile.column.role == "date" or profile.is_years else None


def _share(number: Profile, y: Floats, fit: Fit, groupings: list[Profile]) -> float:
    """Of what the honest columns leave unexplained, the share that price ÷ `number` is without."""
    is_known = ~np.isnan(number.logs)
    if is_known.sum() < _FEWEST_ROWS:
        return 0.0
    divided, whole = filled(y - number.logs), fit.residuals[is_known]
    shares = [1 - _mean_square(fit.unexplained(divided)[is_known]) / _mean_square(whole)]
    for groups in (own[is_known] for each in groupings if (own := _groups(each)) is not None):
        order = np.argsort(groups, kind="stable")
        if (is_pair := np.diff(groups[order]) == 0).sum() >= 2 * _FEWEST_ROWS:
            less, more = (np.diff(each[order])[is_pair] for each in (divided[is_known], whole))
            shares.append(1 - _mean_square(less) / _mean_square(more))
    return max(shares)


def _mean_square(residuals: Floats) -> float:
    """Of all but the largest fifth, which may be slips."""
    squares = np.sort((residuals - median(residuals)) ** 2)
    return max(float(squares[: len(squares) - len(squares) // 5].mean()), 1e-24)


def _formula(number: Profile, honest: list[Profile], sample: Sample, target: str) -> str | None:
    """If the column is the price over another, or over a constant, to within rounding."""
    rows = np.flatnonzero(~np.isnan(number.logs))[:_PROBED_FOR_FORMULAS]
    if len(rows) < _FEWEST_FOR_A_FORMULA:
        return None
    divisor = (sample.y - number.logs)[rows]
    slack = np.sqrt(1 - _CERTAIN) * min(spread(number.logs[rows]), spread(sample.y[rows])) / 2
    if _mostly_one_value(divisor, slack / 4):
        return f"a fixed multiple of {target}, or nearly"
    found = (each for each in honest if _mostly_one_value(divisor - each.logs[rows], slack))
    return f"{target} ÷ {other.name}" if (other := next(found, None)) else None


def _mostly_one_value(values: Floats, slack: float) -> bool:
    """A row with no value counts against it."""
    known = values[~np.isnan(values)]
    return len(known) > 0 and (np.abs(known - median(known)) < slack).sum() > 0.7 * len(values)


def _verdict(
    number: Profile, share: float, formula: str | None, review: Review, sample: Sample
) -> Reason | None:
    is_about_homes = review.subject.is_about_homes
    is_on_the_scale = _is_on_the_scale(number, sample.y)
    is_own = not number.says("charge", "of a market")
    is_rate = is_own and (names.is_rate(number.name) or "/" in number.column.unit)
    # An "R value" is neither of the price's size nor in step with it.
    is_like = np.fmax.reduce(number.logs) > median(sample.y) - np.log(_SMALLEST_PART)
    is_like |= correlation(number.logs, sample.y) > _LEAST_CORRELATION
    is_price = is_own and names.price_likeness(number.name) > 0 and (is_like or is_rate)
    # Without a size to set it against, it may be the one true cause, as in a lesson.
    is_comparable = bool(review.size or _is_amount(number) or is_on_the_scale)
    if formula and (is_comparable or is_about_homes) and not (is_price and is_on_the_scale):
        return Reason.of("computed", formula=formula, is_sure=is_comparable)
    if number.says("discount", "price rate") or (is_rate and (is_price or is_money(number.column))):
        return Reason.of("named_rate")
    if is_price and (is_about_homes or share > _SUSPECT):
        return Reason.of("named_price", is_sure=share > _SUSPECT or number.says("asking"))
    if is_comparable and share > (_SUSPECT if is_on_the_scale or is_rate else _CLOSE):
        return Reason.of("valuation", target=review.target_name, is_sure=share > _CERTAIN)
    return None
