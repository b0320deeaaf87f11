"""A ratio study, by the definitions of the IAAO's Standard on Ratio Studies, untrimmed."""

from typing import TypedDict

import numpy as np

from ..arrays import Floats, median


class RatioStudy(TypedDict):
    count: int
    # As a share of the price.
    median_miss: float
    median_ratio: float
    cod: float | None
    prd: float | None
    prb: float | None


def ratio_study(values: Floats, prices: Floats) -> RatioStudy | None:
    """Over the rows that have a value and a price above zero. None if there are none."""
    known = np.isfinite(values) & (prices > 0)
    if not known.any():
        return None
    values, prices = values[known], prices[known]
    ratios = values / prices
    middle = np.float64(median(ratios))
    with np.errstate(all="ignore"):
        # Price-related bias: how the ratio moves each time that a house's worth doubles.
        worth = np.log2((values / middle + prices) / 2)
        has_worth = np.isfinite(worth)
        worth = worth[has_worth] - worth[has_worth].sum() / has_worth.sum()
        return {
            "count": len(ratios),
            "median_miss": median(np.abs(ratios - 1)),
            "median_ratio": float(middle),
            "cod": float(100 * np.abs(ratios - middle).mean() / middle),
            "prd": float(ratios.mean() / (values.sum() / prices.sum())),
            "prb": float(worth @ (ratios[has_worth] / middle - 1) / (worth @ worth)),
        }
