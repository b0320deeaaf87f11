"""Columns that are arithmetic on others, to within the rounding of the digits written."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Flags, Floats, Ints, correlation, evenly_spaced, logs_of, median
from ...reading import Column, names
from ..case import MOST_COLUMNS, Case
from ..reason import Reason
from ..verdicts import LeaveOut

_SAMPLE_ROWS = 200
_PROBE_ROWS = 17
_FEWEST_ROWS = 5
# Another price of the same home lies within so many times its price.
_NEAR = 1.5
# Stata stores the columns that it computes with only so much precision.
_SINGLE_PRECISION = 2e-7


@dataclass(frozen=True, eq=False)
class Sample:
    """A column at some rows, which are looked up only if a formula is tried on it."""

    column: Column
    rows: Ints

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def values(self) -> Floats:
        return self.column.values[self.rows]

    @cached_property
    def logs(self) -> Floats:
        return np.log10(np.abs(self.values))

    @cached_property
    def rounding(self) -> Floats:
        """For each value, half a unit of the last digit that the column keeps."""
        sizes = np.fmax(np.abs(self.values), 0).tolist()
        written = {size: _digits_and_power(size) for size in set(sizes)}
        digits, powers = np.array([written[size] for size in sizes]).T
        # A few cells typed with more digits do not speak for the column.
        few = len(digits) // 10
        last_place = min(np.sort(powers - digits + 1)[few], 0)
        most_digits = np.sort(digits)[-1 - few]
        return np.asarray(0.5 * 10.0 ** (powers - most_digits + 1).clip(last_place, 0))

    @cached_property
    def is_fine_grained(self) -> bool:
        """Almost anything equals a column of 2s and 3s to within rounding."""
        present = self.values[~np.isnan(self.values)]
        return len(present) > 0 and bool(np.ptp(present) >= 20 * self.rounding.max())

    def equals(self, formula: Floats, slack: Floats | float = 0.0, share: float = 0.8) -> bool:
        known = np.isfinite(formula) & ~np.isnan(self.values) & (self.values != 0)
        close = np.abs(self.values - formula) <= 1.02 * self.rounding + slack + 1e-13 * abs(formula)
        enough = known.sum() >= _FEWEST_ROWS and self.is_fine_grained
        return bool(enough and close[known].mean() >= share)


def _digits_and_power(size: float) -> tuple[int, int]:
    digits, _, power = f"{size:.14e}".partition("e")
    return max(len(digits.rstrip("0")) - 1, 1), int(power or 0)


def derived_columns(case: Case) -> Iterator[LeaveOut]:
    """Columns computed from the target, and rounded copies of earlier ones."""
    columns = [c for c in case.columns("number") if c.name not in case.reasons]
    if 2 <= len(columns) <= MOST_COLUMNS and case.rows.count >= _FEWEST_ROWS:
        found = _derived(case.target, columns, case.rows.positions, case.subject.is_about_homes)
        for name, reason in found.items():
            yield LeaveOut(name, reason)


def _derived(
    target: Column, columns: Sequence[Column], rows: Ints, is_about_homes: bool
) -> dict[str, Reason]:
    rows = rows[evenly_spaced(len(rows), _SAMPLE_ROWS)]
    y, *samples = (Sample(column, rows) for column in (target, *columns))
    reasons: dict[str, Reason] = {}

    def free(positions: Iterable[int], own: int) -> list[Sample]:
        return [samples[n] for n in positions if n != own and samples[n].name not in reasons]

    with np.errstate(all="ignore"):
        probes = rows[evenly_spaced(len(rows), _PROBE_ROWS)]
        of_y, moves = _moves([target], probes), _moves(columns, probes)
        sizes = _in_tens(_in_proportion(of_y - moves, moves), samples, y, sign=-1)
        sources = _in_tens(_in_proportion(of_y + moves, moves), samples, y, sign=1)
        pairs = np.argwhere(_in_proportion(moves, moves)).tolist()
        originals = [(later, earlier) for later, earlier in pairs if later > earlier]
        prices = [n for n, sample in enumerate(samples) if _is_near(sample, y)]
        # Last first: of a rate and an area that explain each other, the rate usually comes later.
        for position, sample in reversed(list(enumerate(samples))):
            formula = _quotient(
                sample, y, free(sizes[position], position), free(sources[position], position)
            )
            if not formula and _is_named_as_money(sample, y):
                others = free(range(len(samples)), position)
                formula = _function_of(sample, y) or _difference(sample, y, others)
            elif not formula and is_about_homes:
                formula = _difference(sample, y, free(prices, position))
            if formula:
                reasons[sample.name] = Reason.of("computed", formula=formula)
        for later, earlier in originals:
            sample, source = samples[later], samples[earlier]
            if not reasons.keys() & {sample.name, source.name} and _is_copy(sample, source):
                reasons[sample.name] = Reason.of("copy", source=source.name)
    return reasons


def _moves(columns: Sequence[Column], probes: Ints) -> Floats:
    """For each column, how its log changes from one probe to the next. NaN where undefined."""
    logs = np.log10(np.abs([column.values[probes] for column in columns]))
    moves = logs[:, 1:] - logs[:, :-1]
    return np.where(np.isfinite(moves), moves, np.nan)


def _in_proportion(wanted: Floats, moves: Floats) -> Flags:
    """A quick screen of every pair: whether they mostly move alike."""
    gaps = np.abs(wanted[:, None] - moves)
    alike, unlike = (
        np.einsum("ijk->ij", flags.view(np.uint8)) for flags in (gaps < 0.03, gaps >= 0.03)
    )
    return np.asarray(2 * alike >= 3 * unlike)


def _in_tens(pairs: Flags, samples: Sequence[Sample], y: Sample, sign: int) -> list[list[int]]:
    """For each sample, the paired ones that are mostly y × sample^`sign`, up to a power of ten."""
    found: list[list[int]] = [[] for _ in samples]
    for row in np.flatnonzero(pairs.any(axis=1)).tolist():
        others = np.flatnonzero(pairs[row])
        wanted = y.logs + sign * samples[row].logs
        gaps = wanted - np.array([samples[other].logs for other in others.tolist()])
        near = (np.abs(gaps - np.rint(gaps)) < 0.05).sum(axis=1)
        found[row] = others[near >= np.maximum(0.6 * np.isfinite(gaps).sum(axis=1), 3)].tolist()
    return found


def _quotient(sample: Sample, y: Sample, sizes: list[Sample], sources: list[Sample]) -> str | None:
    for size in sizes:
        if _is_the_rate(sample, size, y):
            return f"{y.name} ÷ {size.name}"
    for source in sources:
        if _is_ratio(sample, source, y):
            return f"{source.name} ÷ {y.name}"
    return None


def _is_named_as_money(sample: Sample, y: Sample) -> bool:
    """y = 2x or y = a + b may be a lesson's exact data, so the name must point to money too."""
    words, target = names.words(sample.name).split(), names.match_key(y.name)
    is_named_after = target in words or (len(target) > 3 and target in "".join(words))
    return names.is_money(sample.name) or is_named_after


def _is_near(sample: Sample, y: Sample) -> bool:
    """As an asking price is."""
    return bool((np.abs(sample.logs - y.logs) < np.log10(_NEAR)).mean() > 0.5)


def _function_of(sample: Sample, y: Sample) -> str | None:
    if _is_multiple(sample, y, share=0.9):
        return f"a fixed multiple of {y.name}"
    logs = (logarithm(y.values) for logarithm in (np.log, np.log10, np.log1p))
    if any(sample.equals(values, _SINGLE_PRECISION * np.abs(values)) for values in logs):
        return f"the log of {y.name}"
    return None


def _difference(sample: Sample, y: Sample, others: list[Sample]) -> str | None:
    for source in others:
        gap, slack = y.values - source.values, y.rounding + source.rounding
        is_smaller = np.nansum(np.abs(sample.values)) <= np.nansum(np.abs(source.values))
        if is_smaller and (sample.equals(gap, slack) or sample.equals(-gap, slack)):
            return f"the difference between {y.name} and {source.name}"
        shares = (sign * 100**n * gap / source.values for sign in (1, -1) for n in (0, 1))
        if is_smaller and any(sample.equals(share, sample.rounding) for share in shares):
            return f"the share by which {y.name} differs from {source.name}"
    return None


def _is_ratio(ratio: Sample, top: Sample, bottom: Sample, loosely: bool = True) -> bool:
    """ratio = top ÷ bottom, up to a power of ten, as for per cents and prices in thousands."""
    formula = top.values / bottom.values
    power = np.log10(np.abs(_typical(ratio.values / formula)))
    if not abs(power - np.round(power)) < 0.05:
        return False
    scale = 10.0 ** np.round(power)
    inputs = np.abs(top.rounding / top.values) + np.abs(bottom.rounding / bottom.values)
    # Exports often cut a rate off rather than round it.
    slack = np.abs(scale * formula) * inputs.clip(max=0.01) + ratio.rounding if loosely else 0.0
    return ratio.equals(scale * formula, slack)


def _is_the_rate(rate: Sample, size: Sample, y: Sample) -> bool:
    if not _is_ratio(rate, y, size):
        return False

    def log_correlation(one: Sample) -> float:
        return correlation(logs_of(one.values), logs_of(y.values))

    def likeness(one: Sample, other: Sample) -> tuple[bool, ...]:
        return (
            names.is_rate(one.name) or "/" in one.column.unit,
            not names.says(one.name, "area", "rooms") or names.is_money(one.name),
            # A price follows the size of the house more closely than its rate.
            bool(log_correlation(one) < log_correlation(other) - 0.2),
            _is_ratio(one, y, other, loosely=False),
            bool(one.rounding.max() <= other.rounding.max()),
        )

    return likeness(rate, size) >= likeness(size, rate)


def _is_multiple(sample: Sample, source: Sample, share: float) -> bool:
    both = ~np.isnan(sample.values + source.values)
    fitted = sample.values[both] @ source.values[both] / (source.values[both] @ source.values[both])
    slack = abs(fitted) * source.rounding + 0.5 * sample.rounding
    return source.is_fine_grained and sample.equals(fitted * source.values, slack, share)


def _is_copy(sample: Sample, source: Sample) -> bool:
    """Exact copies are left to the rank test, which shows the identity."""
    if abs(correlation(sample.values, source.values)) < 0.5:
        return False
    ratios = sample.values / source.values
    gaps = np.abs(ratios / _typical(ratios) - 1)
    if (gaps > 0.05).mean() > 0.5:
        return False
    exact = not (gaps > 1e-12).any()
    # Year built and year sold can differ by little more than rounding, and be different facts.
    unconverted = (
        abs(_typical(ratios) - 1) < 0.02 and sample.rounding.max() == source.rounding.max()
    )
    return not exact and not unconverted and _is_multiple(sample, source, share=1.0)


def _typical(values: Floats) -> float:
    finite = values[np.isfinite(values) & (values != 0)]
    return median(finite) if len(finite) else np.nan
