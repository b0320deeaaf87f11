"""About 32 digits from pairs of float64, the same on every platform (Dekker, 1971)."""

import numpy as np

from ...arrays import Floats

Pair = tuple[Floats, Floats]
_SPLITTER = 2.0**27 + 1


def two_sum(a: Floats, b: Floats | float) -> Pair:
    """a + b rounded, and exactly what the rounding lost."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def two_product(a: Floats, b: Floats | float) -> Pair:
    """a × b rounded, and exactly what the rounding lost."""
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(np.asarray(b))
    product = a * b
    return product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low


def _halves(a: Floats) -> Pair:
    stretched = _SPLITTER * a
    high = stretched - (stretched - a)
    return high, a - high


def add(a: Pair, b: Pair) -> Pair:
    high, lost = two_sum(a[0], b[0])
    return two_sum(high, lost + a[1] + b[1])


def multiply(a: Pair, b: Pair) -> Pair:
    high, lost = two_product(a[0], b[0])
    return two_sum(high, lost + a[0] * b[1] + a[1] * b[0])
