"""Columns with nothing of their own to say: empty, constant, or said by another column."""

from itertools import product

import numpy as np

from ..arrays import Flags, Floats, Ints, correlation, has_more_values_than, logs_of, median
from ..choosing.choice import MOST_LEVELS
from ..choosing.judgement import Total
from ..choosing.reason import Reason
from ..formulas import formula_of
from ..reading import Column
from ..reading.table import MISSING_LEVEL
from ..solvers.exact.factor import factorise
from ..solvers.matrix import Matrix
from ..solvers.problem import Problem
from ..terms.pooling import common_levels
from .review import Review
from .sample import Profile, Sample
from .subject import span

_MOST_MISSING, _MOST_MISSING_SIZES = 0.5, 0.8
# In years: the least span that shows a trend, and the most between a listing and its closing.
_SHORTEST_TREND, _LONGEST_SALE = 1 / 8, 1.5
_PAIRS, _FEWEST_ROWS, _MOST_COLUMNS = 300, 5, 80
# Twins order this share of the pairs of rows alike, and lie this close to a line.
_ALIKE, _CLOSE = 0.99, 0.997


def leave_out_unusable(review: Review, sample: Sample) -> None:
    rows = review.rows
    for column in review.columns("number", "date", "category"):
        if column.replaced_by:
            review.leave_out(column.name, Reason.of("replaced", whole=column.replaced_by))
        elif code := _fault(column, rows, review):
            review.leave_out(column.name, Reason.of(code, role=column.role))
    for date in sample.of(review.candidates("date")) if review.subject.is_about_prices else ():
        if len(date.known) and span(date, tail=0.01) < _SHORTEST_TREND:
            review.leave_out(date.name, Reason.of("few_days"))


def _fault(column: Column, rows: Ints, review: Review) -> str | None:
    values = column.values if column.is_numeric else column.codes
    if column.is_numeric and column.has_gaps:
        gaps = rows[np.isnan(values[rows])]
        is_size = column.name in review.subject.floor_areas
        if len(gaps) > len(rows) * (_MOST_MISSING_SIZES if is_size else _MOST_MISSING):
            return "unreadable" if np.isin(gaps, column.unreadable).mean() > 0.5 else "empty"
    elif MISSING_LEVEL in column.levels and column.cells and not review.is_place(column):
        # "NA" is an answer in a column such as the pool's quality; a blank is not.
        gaps = rows[column.codes[rows] == list(column.levels).index(MISSING_LEVEL)]
        is_ticked = len(column.levels) == 2 and len(gaps) < len(rows) - 2
        if len(gaps) > _MOST_MISSING * len(rows) and not is_ticked:
            texts, codes = column.cells.distinct()
            if np.array([not text.strip() for text in texts])[codes[gaps]].mean() > 0.5:
                return "empty"
    is_varied = any(
        has_more_values_than(values[some].astype(float), 1) for some in (rows[:64], rows)
    )
    if is_varied:
        return None
    return "one_number" if column.is_numeric and np.isnan(values[rows]).any() else "constant"


def order_alike(columns: list[Floats]) -> Flags:
    """For each two columns, whether they tell most pairs of rows apart, and order those alike."""
    rows, counts = len(columns[0]), np.arange(_PAIRS)
    # Each row with the next, and in a short table also with the ones after that.
    pairs = counts % rows, (counts + 1 + counts // rows) % rows
    signs = np.sign(np.nan_to_num([values[pairs[0]] - values[pairs[1]] for values in columns]))
    agreeing, untied = (np.einsum("ip,jp->ij", each, each) for each in (signs, np.abs(signs)))
    return np.asarray((agreeing >= (2 * _ALIKE - 1) * untied) & (untied >= _PAIRS / 2))


def leave_out_twins(review: Review, sample: Sample) -> None:
    if len(sample.rows) >= _FEWEST_ROWS:
        _leave_out_copies(review, sample)
    _leave_out_other_dates(review, sample)
    _leave_out_parts_of_formulas(review)


def _leave_out_copies(review: Review, sample: Sample) -> None:
    """Of a column and its log the log goes. Of two copies the later goes, unless it is the size."""
    numbers = [n for n in sample.of(review.candidates("number")) if n.distinct >= _FEWEST_ROWS]
    numbers.sort(key=lambda number: number.name not in review.subject.floor_areas[:1])
    target, *_ = numbers = [sample[review.target], *numbers]
    pairs = np.argwhere(np.triu(order_alike([number.values for number in numbers]), 1))
    for first, later in ((numbers[i], numbers[j]) for i, j in pairs.tolist()):
        if not review.left_out.keys().isdisjoint((first.name, later.name)):
            continue
        if first is target:
            # A multiple of the target may be a lesson's exact data. The test for leaks decides.
            if _is_log(later, first):
                review.leave_out(
                    later.name, Reason.of("computed", formula=f"the log of {first.name}")
                )
            elif _is_log(first, later):
                review.leave_out(later.name, Reason.of("source_of_target", target=first.name))
        elif _is_log(later, first):
            review.leave_out(later.name, Reason.of("log", source=first.name))
        elif _is_log(first, later):
            review.leave_out(first.name, Reason.of("log", source=later.name))
        elif _is_rounded_copy(later, first):
            review.leave_out(later.name, Reason.of("copy", source=first.name))


def _is_log(log: Profile, source: Profile) -> bool:
    """To base e or 10, of the source or of one more than it."""
    for shift, base in product((0, 1), (np.e, 10)):
        logs = logs_of(source.values + shift) / np.log(base)
        slack = _rounding(log) + _rounding(source) / (source.values + shift)
        if _agree(log.values, logs, slack):
            return True
    return False


def _is_rounded_copy(copy: Profile, source: Profile) -> bool:
    """Exact copies are left to the rank test, which shows the identity."""
    both = ~np.isnan(copy.values + source.values)
    x, y = source.values[both], copy.values[both]
    factor = x @ y / (x @ x)
    # In the same units and to the same digit, a small difference is a fact and no rounding.
    if abs(factor - 1) < 0.02 and _rounding(copy) == _rounding(source):
        return False
    slack = 1.5 * (_rounding(copy) + abs(factor) * _rounding(source))
    return _agree(y, factor * x, slack) and not np.allclose(y, factor * x, rtol=1e-12, atol=0)


def _agree(values: Floats, formula: Floats, slack: Floats | float) -> bool:
    # Stata stores the columns that it computes with only single precision.
    is_close = np.abs(values - formula) <= slack + 2e-7 * np.abs(formula)
    is_known = ~np.isnan(values + formula)
    return correlation(values, formula) > _CLOSE and bool(is_close[is_known].mean() >= 0.95)


def _rounding(number: Profile) -> float:
    """Half a unit of the last digit that nearly all its values keep."""
    for unit in 10.0 ** np.arange(6, -9, -1):
        units = number.known[number.known != 0] / unit
        if (np.abs(units - np.round(units)) < 1e-7 * np.minimum(np.abs(units), 10)).mean() >= 0.9:
            return float(unit / 2)
    return 0.0


def _leave_out_other_dates(review: Review, sample: Sample) -> None:
    """Fitted side by side, two dates of one sale share a trend at random."""
    if not review.subject.date or not review.subject.is_about_prices:
        return
    sold = sample[review.table[review.subject.date]]
    for other in sample.of(review.candidates("date", "number")):
        if other is not sold and (other.column.role == "date" or other.is_years):
            apart = np.abs(other.values - sold.values)
            is_close = correlation(other.values, sold.values) > 0.7
            if is_close and median(apart[~np.isnan(apart)]) < _LONGEST_SALE:
                review.leave_out(other.name, Reason.of("another_date", date=sold.name))


def _leave_out_parts_of_formulas(review: Review) -> None:
    """Beside all its parts, a sum or a difference could have no theta of its own."""
    for column in review.columns("number"):
        if (formula := formula_of(column)) and formula.is_linear:
            parts = [review.table[name].replaced_by or name for name in formula.sources]
            wanted = {each.name for each in review.candidates("number", "date")}
            if {column.name, *parts} <= wanted:
                part = min(reversed(parts), key=lambda name: name == review.subject.date)
                review.leave_out(part, Reason.of("replaced", whole=column.name))


def find_totals(review: Review, sample: Sample) -> list[Total]:
    """Columns that are the sum of others in every row."""
    numbers = sample.of(review.candidates("number")[:_MOST_COLUMNS])
    numbers = [number for number in numbers if len(number.known) > 0.9 * len(sample.rows)]
    if len(numbers) < 3:
        return []
    x = np.array([number.values for number in numbers]).T
    x = np.asfortranarray(x[~np.isnan(x).any(axis=1)])
    if len(x) < len(numbers) + 3 or np.abs(x).max() > 1e100:
        return []
    problem, found = Problem(Matrix.of(x), np.zeros(len(x)), intercept=False), list[Total]()
    for last, weights in factorise(problem, np.zeros(len(numbers))).dependencies.items():
        signs = np.round(weights)
        if np.abs(weights - signs).max() > 1e-6 or np.abs(signs).max() > 1:
            continue
        signs[last] = -1
        alone, parts = sorted((np.flatnonzero(signs > 0), np.flatnonzero(signs < 0)), key=len)
        parts = parts[np.argsort(-np.abs(x[:, parts]).sum(axis=0), kind="stable")]
        total, *columns = (numbers[j].column for j in (*alone, *parts))
        is_spoken_for = any(each.parts[0] == c.name for each in found for c in (total, *columns))
        if len(alone) == 1 and len(parts) > 1 and not is_spoken_for:
            balance = total.values - sum(column.values for column in columns)
            if not (np.abs(balance) > 1e-9 * np.abs(total.values))[review.rows].any():
                found.append(Total(total.name, tuple(column.name for column in columns)))
    return found


def find_nested(review: Review, features: list[Column]) -> dict[str, Reason]:
    """Such as the region, beside the town. Pooled towns settle nothing, so they count as one."""
    rows, features = review.rows, features[: 2 * _MOST_COLUMNS]
    groups = {c: _pooled(c, rows, review.is_place(c)) for c in features if not c.is_numeric}
    # The finest first, and of equals the earliest.
    finer: list[Column] = []
    found: dict[str, Reason] = {}
    for column in sorted(groups, key=lambda column: -int(groups[column].max())):
        if by := next((c for c in finer if determines(groups[c], groups[column])), None):
            found[column.name] = Reason.of("nested", finer=by.name)
        else:
            finer.append(column)
    places = filter(review.is_place, finer if review.subject.is_about_homes else ())
    for place, column in product(places, features):
        if column.role == "number" and determines(groups[place], column.values[rows]):
            found.setdefault(column.name, Reason.of("nested", finer=place.name))
    return found


def _pooled(column: Column, rows: Ints, is_place: bool) -> Ints:
    codes = column.codes[rows]
    is_common = common_levels(np.bincount(codes), is_place, MOST_LEVELS)
    return np.where(is_common, np.cumsum(is_common), 0).astype(np.intp)[codes]


def determines(finer: Ints, coarser: Ints | Floats) -> bool:
    # The first few rows nearly always show that it does not.
    for some in (slice(200), slice(None)):
        value_of = np.zeros(int(finer[some].max()) + 1, dtype=coarser.dtype)
        value_of[finer[some]] = coarser[some]
        if (value_of[finer[some]] != coarser[some]).any():
            return False
    return True
