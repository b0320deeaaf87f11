"""What is stated of a made-up market, against fresh sales from the same market."""

import numpy as np
import pandas as pd
import pytest

from linreg_core import fit, read_table
from linreg_core.explaining.accuracy import accuracy
from linreg_core.valuing.listings import read_listings
from linreg_core.valuing.valuation import value_listings
from tests.made_up import fitted

SEEDS = range(4)


def market(random, count, days=(0, 1095), turns=False, gaps=0.0):
    """Skewed prices with heavy tails, whose cheapest homes are the least predictable."""
    size, town = random.normal(size=count), random.integers(0, 8, count)
    day = random.integers(*days, count)
    trend = 0.1 * day / 365 - (0.4 * np.maximum(day - 900, 0) / 365 if turns else 0)
    worth = 12.6 + 0.35 * size + 0.09 * town + trend
    noise = random.standard_t(6, count) * (0.07 + 0.04 * (worth < 12.7))
    sqft = np.round(1700 * np.exp(0.4 * size))
    return pd.DataFrame(
        {
            "address": [f"{number} Elm St" for number in random.permutation(10 * count)[:count]],
            "sold": np.datetime64("2020-01-01") + day.astype("timedelta64[D]"),
            "sqft": np.where(random.random(count) < gaps, np.nan, sqft),
            "beds": np.round(3 + size + 0.6 * random.normal(size=count)).clip(1),
            "town": [f"Town {'ABCDEFGH'[n]}" for n in town],
            "price": np.round(np.exp(worth + noise), -2),
        }
    )


def outcome(known, fresh, **settings):
    """The stated and the true median miss, and whether each fresh sale is inside, by value."""
    model = fitted(known.to_csv(index=False), **settings)
    valued = value_listings(model, read_listings(model.design, fresh.to_csv(index=False)))
    prices = fresh["price"].to_numpy()
    assert valued.low.min() > 0
    is_inside = ((valued.low <= prices) & (prices <= valued.high))[np.argsort(valued.value)]
    stated = accuracy(model, None)["median_miss"]
    return stated, np.median(np.abs(valued.value / prices - 1)), is_inside


@pytest.mark.parametrize("settings", [{}, {"log_target": False}, {"ridge": 5.0}])
@pytest.mark.parametrize(("repeats", "gaps"), [(False, 0), (True, 0), (False, 0.25)])
def test_stated_errors_and_ranges_hold_on_fresh_sales(repeats, gaps, settings):
    for seed in SEEDS:
        random = np.random.default_rng(seed)
        known, fresh = (market(random, count, gaps=gaps) for count in (1500, 4000))
        if repeats:
            again = known.assign(price=known["price"] + 100 * (np.arange(1500) % 2))
            known = pd.concat([known, again])
        stated, true, is_inside = outcome(known, fresh, **settings)
        assert stated == pytest.approx(true, rel=0.12)
        assert 0.93 <= is_inside.mean() <= 0.97
        assert min(fifth.mean() for fifth in np.array_split(is_inside, 5)) >= 0.89


def test_ranges_hold_on_average_for_the_weeks_after_a_market_turns():
    understated, coming, earlier = [], [], []
    for seed in range(30):
        random = np.random.default_rng(seed)
        known = market(random, 1500, turns=True)
        fresh = market(random, 1000, (1095, 1140), turns=True).drop(columns="sold")
        stated, true, is_inside = outcome(known, fresh)
        understated.append(stated / true)
        coming.append(is_inside.mean())
        earlier.append(outcome(known, market(random, 500, (0, 900)))[2].mean())
    # Each range rests on some 125 sales, whose quantile varies by about two points.
    assert 0.94 <= np.mean(coming) <= 0.975
    assert np.quantile(coming, 0.1) >= 0.91
    # A sale among the earlier ones gets no such wide range.
    assert np.mean(earlier) <= 0.975
    # The stated miss is of the latest sales, and the sentence says that the next can be worse.
    assert 0.75 <= np.mean(understated) <= 1
    sentence = accuracy(fitted(known.to_csv(index=False)), None)["sentence"]
    assert "will miss the next by more" in sentence


@pytest.mark.parametrize("noise", [0.03, 0.2])
def test_in_straight_money_the_cheapest_houses_get_ranges_from_their_errors(noise):
    def line(random, count):
        sqft = random.integers(300, 3000, count)
        price = np.round(150 * sqft * np.exp(random.normal(0, noise, count)))
        return pd.DataFrame({"sqft": sqft, "price": price})

    held, shares = [], []
    for seed in range(20):
        random = np.random.default_rng(seed)
        model = fit(read_table(line(random, 400).to_csv(index=False)), log_target=False)
        cheap = line(random, 4000).query("sqft < 400")
        found = model.predict_interval(cheap)
        held.append(cheap["price"].between(found["low"], found["high"]).mean())
        shares.append(np.median(found["low"] / found["value"]))
    assert np.mean(held) >= 0.93
    assert np.mean(shares) == pytest.approx(np.exp(-1.96 * noise), rel=0.06)


def test_a_range_widens_for_a_feature_that_only_the_list_lacks():
    random = np.random.default_rng(0)
    known, fresh = market(random, 1500), market(random, 3000, gaps=1)
    assert 0.92 <= outcome(known, fresh)[2].mean() <= 0.98


def test_twelve_sales_give_ranges_that_hold_on_average():
    random = np.random.default_rng(0)
    covered = [outcome(market(random, 12), market(random, 100))[2].mean() for _ in range(40)]
    assert np.mean(covered) >= 0.92
