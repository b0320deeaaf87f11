"""Values decide: other names for the same columns give a model that misses by the same."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.made_up import fitted, least_squares, notice

seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)
HONEST = ["sqft", "beds", "district", "ward code", "sold"]
MISLEADING = {
    "sqft": ["score", "units"],
    "beds": ["class", "type", "views"],
    "district": ["address", "title", "owner", "agent", "host"],
    "ward code": ["score", "block", "count"],
    "sold": ["stamp", "entered"],
    "host name": ["district", "style", "kind"],
    "link": ["location", "kind"],
    "deposit": ["extras", "index", "floor"],
    "valuation": ["score", "median", "units"],
    "rate": ["quality", "sunlight"],
}


def market(seed, count=600):
    random = np.random.default_rng(seed)
    sqft = np.round(1600 * random.lognormal(0, 0.4, count))
    beds = np.clip(np.round(sqft / 550 + random.normal(0, 0.8, count)), 1, 7).astype(int)
    district, ward = random.integers(0, 12, count), random.integers(0, 15, count)
    day = random.integers(0, 1400, count)
    worth = 12 + 0.8 * np.log(sqft / 1600) + 0.03 * beds + 0.08 * day / 365
    worth += random.normal(0, 0.2, 12)[district] + random.normal(0, 0.2, 15)[ward]
    price = np.round(np.exp(worth + random.normal(0, 0.1, count)), -2)
    return pd.DataFrame(
        {
            "sqft": sqft.astype(int),
            "beds": beds,
            "district": [f"{'ABCDEFGHIJKL'[n]}field" for n in district],
            "ward code": 100 + 7 * ward,
            "sold": np.datetime64("2021-01-01") + day.astype("timedelta64[D]"),
            "host name": [f"Host {chr(65 + n // 9)}{chr(97 + n % 9)}" for n in day * 7 % 59],
            "link": [f"https://example.org/{n}" for n in range(count)],
            "deposit": np.round(0.15 * price, -2).astype(int),
            "valuation": np.round(0.7 * price * random.lognormal(0, 0.07, count), -3).astype(int),
            "rate": np.round(price / sqft * 10.764).astype(int),
            "price": price.astype(int),
        }
    )


def miss(sales, **options):
    model = fitted(sales.to_csv(index=False), **options)
    return model.validation.by("folds").errors().mean_share


@seeded
@given(st.integers(0, 10**6), st.data())
def test_nonsense_and_misleading_names_leave_the_held_out_error_alone(seed, data):
    sales = market(seed)
    names = {
        name: data.draw(st.sampled_from([*others, "qq", "zork"]))
        for name, others in MISLEADING.items()
    }
    names = {old: f"{'xyzwvutsrq'[n]}x {new}" for n, (old, new) in enumerate(names.items())}
    analysts = {"features": HONEST, "roles": {"ward code": "category"}, "logs": ["sqft"]}
    expected = miss(sales, log_target=True, **analysts)
    assert miss(sales) == pytest.approx(expected, rel=0.05)
    assert miss(sales.rename(columns=names)) == pytest.approx(expected, rel=0.05)


@seeded
@given(
    st.integers(0, 10**6), st.integers(30, 1500), st.integers(1, 7), st.sampled_from(["y", "price"])
)
def test_a_clean_random_table_loses_no_row_or_column(seed, count, width, target):
    random = np.random.default_rng(seed)
    kinds = [
        lambda: random.integers(0, 10, count),
        lambda: random.integers(500, 4000, count),
        lambda: random.normal(50, 10, count).round(2),
        lambda: random.poisson(3, count),
    ]
    x = np.column_stack([kinds[kind]() for kind in random.integers(0, 4, width)])
    z = (x - x.mean(axis=0)) / x.std(axis=0)
    y = np.round(400_000 + 20_000 * (z @ random.normal(size=width) + random.normal(size=count)), -2)
    table = pd.DataFrame(x, columns=list("abcdefg"[:width])).assign(**{target: y})
    # A trace of ridge keeps every feature however few the rows are.
    model = fitted(table.to_csv(index=False), log_target=False, ridge=1e-9)
    assert model.theta == pytest.approx(least_squares(x, y), rel=1e-6)


def test_a_doubtful_valuation_is_asked_about_once():
    text = market(1).drop(columns=["deposit", "rate"]).rename(columns={"valuation": "CV"})
    text = text.to_csv(index=False)
    keep_out, use = notice(fitted(text), "leak_suspected").fixes
    assert "leak_suspected" not in [each.code for each in fitted(text, **keep_out.change).notices]
    assert "CV" in fitted(text, **use.change).design.training


def test_bands_of_the_price_give_it_away():
    sales = market(2)[[*HONEST, "price"]]
    sales["segment"] = pd.qcut(sales["price"], 3, labels=["low", "middle", "high"])
    assert fitted(sales.to_csv(index=False)).choice.reasons["segment"].kind == "leak"


@pytest.mark.parametrize(("sold", "rows_used", "is_asked"), [(500, 500, False), (3, 600, True)])
def test_only_sales_are_fitted_unless_they_are_too_few(sold, rows_used, is_asked):
    sales = market(3)[[*HONEST, "price"]]
    sales["state"] = (
        ["Sold"] * sold + ["For sale", "Pending"] * ((600 - sold) // 2) + ["Active"] * (sold % 2)
    )
    model = fitted(sales.to_csv(index=False))
    assert model.rows_used == rows_used
    assert ("asking_prices" in [each.code for each in model.notices]) == is_asked


def test_a_kind_of_offer_on_another_scale_stays_out():
    sales = market(4)[[*HONEST, "price"]]
    is_let = np.arange(600) % 3 == 0
    sales = sales.assign(
        tip=np.where(is_let, "chirie", "vanzare"), price=sales["price"] // (1 + 199 * is_let)
    )
    assert fitted(sales.to_csv(index=False)).rows_used == 400
