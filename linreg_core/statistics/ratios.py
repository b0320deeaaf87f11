"""A ratio study, by the definitions of the IAAO's Standard on Ratio Studies (2013), untrimmed."""

import math
from typing import TypedDict

import numpy as np

from ..arrays import Figure, Floats, Ints, median
from .distributions import t_critical

Interval = tuple[Figure, Figure]
IAAO_LEVEL = 0.9
_FEWEST_FOR_INTERVALS, _MOST_BANDS, _FEWEST_A_BAND = 5, 10, 10


class RatioIntervals(TypedDict):
    median_ratio: Interval
    cod: Interval
    prd: Interval
    prb: Interval


class RatioStudy(TypedDict):
    count: int
    # As a share of the price.
    median_miss: float
    median_ratio: float
    cod: float | None
    prd: float | None
    prb: float | None
    intervals: RatioIntervals


class Band(RatioStudy):
    # Of worth: half the price, and half the value over the median ratio.
    low: float
    high: float


class BandedStudy(RatioStudy):
    bands: list[Band]


def ratio_study(values: Floats, prices: Floats, level: float = IAAO_LEVEL) -> RatioStudy | None:
    """Over the rows that have a value and a price above zero. None if there are none."""
    known = np.isfinite(values) & (prices > 0)
    if not known.any():
        return None
    values, prices = values[known], prices[known]
    ratios = values / prices
    middle = np.float64(median(ratios))
    with np.errstate(all="ignore"):
        dispersion = 100 * np.abs(ratios - middle) / middle
        prd = float(ratios.mean() / (values.sum() / prices.sum()))
        # How far each sale moves the PRD, to first order.
        pulls = prd * (ratios / ratios.mean() - values / values.mean() + prices / prices.mean())
        prb, prb_pulls = _price_related_bias(
            ratios / middle - 1, _worth(values, prices, float(middle))
        )
        return {
            "count": len(ratios),
            "median_miss": median(np.abs(ratios - 1)),
            "median_ratio": float(middle),
            "cod": float(dispersion.mean()),
            "prd": prd,
            "prb": prb,
            "intervals": {
                "median_ratio": _median_interval(ratios, level),
                "cod": _interval(float(dispersion.mean()), dispersion, level),
                "prd": _interval(prd, pulls, level),
                "prb": _interval(prb, prb_pulls, level),
            },
        }


def banded_study(values: Floats, prices: Floats, level: float = IAAO_LEVEL) -> BandedStudy | None:
    """Bands of price alone would make a fair model look regressive, so they are of worth."""
    if not (overall := ratio_study(values, prices, level)):
        return None
    known = np.flatnonzero(np.isfinite(values) & (prices > 0))
    worth = _worth(values, prices, overall["median_ratio"])
    count = min(_MOST_BANDS, len(known) // _FEWEST_A_BAND) or 1
    parts: list[Ints] = np.array_split(known[np.argsort(worth[known], kind="stable")], count)
    bands: list[Band] = [
        {**study, "low": float(worth[rows[0]]), "high": float(worth[rows[-1]])}
        for rows in parts
        if (study := ratio_study(values[rows], prices[rows], level))
    ]
    return {**overall, "bands": bands}


def _worth(values: Floats, prices: Floats, median_ratio: float) -> Floats:
    return (values / (median_ratio or np.nan) + prices) / 2


def _price_related_bias(offsets: Floats, worth: Floats) -> tuple[float, Floats]:
    """How the ratio moves each time that a house's worth doubles, and each sale's pull on that."""
    doublings, offsets = np.log2(worth[worth > 0]), offsets[worth > 0]
    doublings = doublings - doublings.sum() / max(len(doublings), 1)
    squares = np.float64(doublings @ doublings)
    slope = float(doublings @ offsets / squares)
    residuals = offsets - offsets.sum() / max(len(offsets), 1) - slope * doublings
    return slope, len(offsets) * doublings * residuals / squares


def _interval(estimate: float, pulls: Floats, level: float) -> Interval:
    """For an estimate that moves as the mean of `pulls` does."""
    if len(pulls) < _FEWEST_FOR_INTERVALS:
        return np.nan, np.nan
    margin = t_critical(len(pulls) - 1, level) * float(pulls.std(ddof=1)) / math.sqrt(len(pulls))
    return estimate - margin, estimate + margin


def _median_interval(ratios: Floats, level: float) -> Interval:
    """From the ranks, which needs no assumption about the ratios."""
    count = len(ratios)
    if count < _FEWEST_FOR_INTERVALS:
        return np.nan, np.nan
    rank = max(math.floor((count + 1 - t_critical(math.inf, level) * math.sqrt(count)) / 2), 1)
    ordered = np.sort(ratios)
    return float(ordered[rank - 1]), float(ordered[-rank])
