"""What holds of the judge on any table of homes. The sales are made up."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core.explaining.accuracy import accuracy
from linreg_core.fitting.listings import listings_from
from linreg_core.valuing.valuation import value_listings
from tests.made_up import fitted

seeded = settings(derandomize=True, max_examples=30, deadline=None, database=None)
seeds, counts = st.integers(0, 10**6), st.sampled_from([30, 80, 300, 1000])
TOWNS = np.array([f"{letter}ton" for letter in "ABCDEFGHIJKLMN"])
HOUSE = {"sqft": 1500, "beds": 3, "lot size": 6000, "address": "1 New St, Bton", "agent": "Aton"}
HOUSES = {"sqft": [1200, 2800], "beds": [2, 4], "lot size": [4000, 11_000]}


def market(seed, count, is_skewed=False):
    random = np.random.default_rng(seed)
    sqft = random.integers(800, 3200, count)
    beds = np.clip(np.round(sqft / 650 + random.normal(0, 0.7, count)), 1, 6).astype(int)
    lot = random.integers(3000, 12_000, count)
    worth = 60_000 + 170 * sqft + 8000 * beds + 4 * lot + random.normal(0, 20_000, count)
    price = np.round(worth**2 / 400_000 if is_skewed else worth, -2)
    return pd.DataFrame({"sqft": sqft, "beds": beds, "lot size": lot, "price": price}), random


def of(sales, **options):
    return fitted(sales.to_csv(index=False), **options)


def outcome(model):
    measured = accuracy(model, None)
    value = value_listings(model, listings_from(model.design, HOUSE))
    return [*model.theta, measured["rmse"], measured["coverage"], *value.low, *value.high]


@seeded
@given(seeds, st.sampled_from([14, 60, 400, 4000]), st.booleans())
def test_the_order_of_rows_changes_nothing(seed, count, is_skewed):
    sales, random = market(seed, count, is_skewed)
    town = random.integers(0, len(TOWNS), count)
    sales = sales.assign(
        address=[f"{n} Mill Rd, {name}" for n, name in enumerate(TOWNS[town])],
        agent=random.choice(TOWNS, count),
        beds=np.where(random.random(count) < 0.05, np.nan, sales["beds"]),
        price=np.where(random.random(count) < 0.03, 1, sales["price"] + 9000 * town),
    )
    one, other = of(sales), of(sales.sample(frac=1, random_state=seed))
    assert (one.names, one.rows_used) == (other.names, other.rows_used)
    assert outcome(one) == pytest.approx(outcome(other), rel=1e-6, nan_ok=True)


@seeded
@given(seeds, counts, st.sampled_from([0, 1, 70_001]), st.booleans())
def test_a_rows_number_is_never_a_feature(seed, count, start, is_shuffled):
    sales = market(seed, count)[0].sort_values("price")
    numbered = sales.assign(q=np.arange(count) + start)
    numbered = numbered.sample(frac=1, random_state=seed) if is_shuffled else numbered
    assert of(numbered).theta == pytest.approx(of(sales).theta)


@seeded
@given(seeds, counts, st.floats(1, 6), st.floats(3, 25), st.floats(1, 60))
def test_no_single_row_decides_the_scale_or_a_slope(seed, count, size, price, lot):
    sales, _ = market(seed, count)
    mansion = {"sqft": round(3200 * size), "beds": 6, "lot size": round(12_000 * lot)}
    mansion["price"] = round(700_000 * price, -2)
    before, after = of(sales), of(pd.concat([sales, pd.DataFrame([mansion])]))
    assert after.design.log_target == before.design.log_target
    assert after.predict(HOUSES) == pytest.approx(before.predict(HOUSES), rel=0.1)


@seeded
@given(seeds, counts, st.sampled_from(["ln", "log10", "metres", "hundreds"]), st.booleans())
def test_a_column_and_its_log_or_rounded_copy_are_not_both_features(seed, count, kind, is_first):
    sales, _ = market(seed, count)
    lot = sales["lot size"]
    twin = {
        "ln": np.log(lot).round(4),
        "log10": np.log10(lot).round(6),
        "metres": (lot * 0.092903).round(1),
        "hundreds": lot.round(-2),
    }[kind]
    sales.insert(0 if is_first else 3, "z", twin)
    for table in (sales, sales.rename(columns={"price": "y", "sqft": "a", "beds": "b"})):
        assert len({"z", "lot size"} & set(of(table).inputs)) == 1


@seeded
@given(seeds, counts, st.sampled_from(["", "ask", "4?", 9999, 330]), st.floats(0.005, 0.1))
def test_odd_cells_cost_at_most_a_fiftieth_of_the_rows_and_no_house_its_value(
    seed, count, odd, share
):
    sales, random = market(seed, count)
    is_odd = random.random(count) < share
    sales["beds"] = [
        odd if is_so else beds for is_so, beds in zip(is_odd, sales["beds"], strict=True)
    ]
    model = of(sales, log_target=False)
    assert model.rows_used >= 0.98 * count
    assert model.predict(sales) == pytest.approx(sales["price"], abs=110_000)


@seeded
@given(seeds, st.sampled_from([30, 200]), st.booleans(), st.booleans())
def test_rows_that_are_alike_but_for_a_counter_share_a_side(seed, count, is_dense, textbook):
    sales, random = market(seed, count)
    copies = pd.concat([sales] * 4).sample(frac=1, random_state=seed)
    numbers = random.permutation(4 * count if is_dense else 10**6)[: 4 * count]
    model = of(copies.assign(q=numbers), textbook=textbook)
    for split in model.validation.splits("folds"):
        assert set(copies.index[split.training]).isdisjoint(copies.index[split.held_out])


@settings(seeded, max_examples=5)
@given(seeds)
def test_nor_does_their_order_matter_where_all_but_the_price_is_text(seed):
    sales, random = market(seed, 3500)
    town = random.integers(0, len(TOWNS), len(sales))
    adverts = pd.DataFrame(
        {
            "title": [f"Home of {sqft} sqft" for sqft in sales["sqft"]],
            "address": [f"{n} Mill Rd, {name}" for n, name in enumerate(TOWNS[town])],
            "price": (sales["price"] + 15_000 * town).round(-4),
        }
    )
    one, other = of(adverts), of(adverts.sample(frac=1, random_state=seed))
    assert one.inputs == ["title", "address"]
    assert one.choice.judgement.scale == other.choice.judgement.scale
    assert accuracy(one, None)["rmse"] == pytest.approx(accuracy(other, None)["rmse"])
