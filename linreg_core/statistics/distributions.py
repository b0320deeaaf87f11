"""The t, F and chi-squared distributions, since SciPy has no WebAssembly wheel."""

import math
from functools import lru_cache


def f_tail(f: float, df_top: float, df_bottom: float) -> float:
    """P(F > f)"""
    if not f < math.inf:
        return 0.0
    if df_bottom == math.inf:
        return chi_squared_tail(f * df_top, int(df_top))
    total = df_bottom + df_top * f
    return _incomplete_beta(df_bottom / 2, df_top / 2, df_bottom / total, df_top * f / total)


def chi_squared_tail(x: float, df: int) -> float:
    """P(χ² > x), by the finite series for whole degrees of freedom."""
    if x <= 0:
        return 1.0
    half = x / 2
    powers = (df / 2 - n for n in range(1, df // 2 + 1))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(math.fsum(terms) + df % 2 * math.erfc(math.sqrt(half)), 1.0)


def t_two_sided(t: float, df: float) -> float:
    """P(|T| > |t|)"""
    return f_tail(t * t, 1, df)


@lru_cache(maxsize=64)
def t_critical(df: float, level: float) -> float:
    """The t with P(|T| < t) = `level`, by Newton's method."""
    tails = 1 - level
    if df == math.inf:
        return _normal_critical(tails)
    peak = math.exp(math.lgamma((df + 1) / 2) - math.lgamma(df / 2)) / math.sqrt(df * math.pi)
    t, step = 0.0, math.inf
    # The tails shrink ever more slowly, so from zero every step falls short.
    while step > 1e-12 * t:
        density = peak * (1 + t * t / df) ** (-(df + 1) / 2)
        step = (t_two_sided(t, df) - tails) / (2 * density)
        t += step
    return t


def _normal_critical(tails: float) -> float:
    # Imported late: theta does not need it, and start-up time counts.
    from statistics import NormalDist

    return NormalDist().inv_cdf(1 - tails / 2)


def _incomplete_beta(a: float, b: float, x: float, rest: float) -> float:
    """The regularised Iₓ(a, b). `rest` is 1 − x, given apart so that tails keep their digits."""
    if x <= 0 or rest <= 0:
        return float(x > 0)
    if x > (a + 1) / (a + b + 2):
        return 1 - _incomplete_beta(b, a, rest, x)
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    front = math.exp(a * math.log(x) + b * math.log(rest) - log_beta) / a
    return front / _continued_fraction(a, b, x)


def _continued_fraction(a: float, b: float, x: float) -> float:
    """Abramowitz and Stegun 26.5.8, by Lentz's method."""
    value, c, d = 1.0, 1.0, 0.0
    for index in range(1, 100_000):
        m = index // 2
        top = -(a + m) * (a + b + m) if index % 2 else m * (b - m)
        term = top * x / ((a + index - 1) * (a + index))
        d = 1 / (1 + term * d or 1e-300)
        c = 1 + term / c or 1e-300
        value *= c * d
        if abs(c * d - 1) < 1e-15:
            break
    return value
