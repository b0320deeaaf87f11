"""A fault planted in a clean made-up table leaves its slope in place; a clean one loses nothing."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.made_up import fitted, least_squares, notice

seeded = settings(derandomize=True, max_examples=50, deadline=None, database=None)
HEADERS = [
    ("address", "sqft", "beds", "sale price"),
    ("Adresse", "Wohnfläche", "Zimmer", "Kaufpreis"),
    ("adresse", "surface", "pièces", "prix"),
    ("dirección", "superficie m2", "habitaciones", "precio"),
    ("adres", "powierzchnia", "pokoje", "cena"),
    ("地址", "面积", "室", "总价"),
]


@st.composite
def markets(draw):
    """A header, rows of area, rooms and price, and a source of more randomness."""
    source = np.random.default_rng(draw(st.integers(0, 10**6)))
    count, size = draw(st.integers(15, 400)), draw(st.sampled_from([90, 1700]))
    area = np.round(size * source.lognormal(0, 0.4, count))
    rooms = np.clip(np.round(3 * area / size + source.normal(0, 0.7, count)), 1, 9)
    price = (300_000 * area / size + 9000 * rooms) * source.lognormal(0, 0.15, count)
    return draw(st.sampled_from(HEADERS)), np.column_stack([area, rooms, price.round(-2)]), source


def fit_rows(header, rows, labels=None, **options):
    labels = labels or [f"{n} Elm St" for n in range(len(rows))]
    lines = [
        ",".join([label, *(f"{v:.12g}" for v in row)])
        for label, row in zip(labels, rows, strict=True)
    ]
    return fitted("\n".join([",".join(header), *lines]), **options)


def theta_of(rows):
    return pytest.approx(least_squares(rows[:, :2], rows[:, 2]), rel=1e-6)


@seeded
@given(markets())
def test_a_clean_table_is_untouched(market):
    header, rows, _ = market
    assert fit_rows(header, rows).theta == theta_of(rows)


@seeded
@given(
    markets(),
    st.sampled_from(["Total", "Zusammen", "", "7 Oak St"]),
    st.floats(0, 1),
    st.booleans(),
)
def test_a_total_wherever_it_stands_and_whatever_its_label(market, label, place, is_subtotal):
    header, rows, _ = market
    at = max(round(place * len(rows)), 4 if is_subtotal else 0)
    total = rows[at - 4 : at].sum(axis=0) if is_subtotal else rows.sum(axis=0)
    labels = [f"{n} Elm St" for n in range(len(rows))]
    labels.insert(at, label)
    assert fit_rows(header, np.insert(rows, at, total, axis=0), labels).theta == theta_of(rows)


@seeded
@given(
    markets(),
    st.sampled_from(
        [(0, 0), (0, -999), (0, 999_999), (1, 9999), (1, -1), (2, 0), (2, 1), (2, 1500)]
    ),
)
def test_a_zero_a_code_or_a_token(market, planted):
    header, rows, source = market
    spoilt, some = rows.copy(), source.choice(len(rows), max(len(rows) // 15, 1), replace=False)
    spoilt[some, planted[0]] = planted[1]
    assert fit_rows(header, spoilt, missing="drop").theta == theta_of(np.delete(rows, some, axis=0))
    assert fit_rows(header, spoilt, as_written=True).theta == theta_of(spoilt)


@seeded
@given(markets())
def test_many_zero_areas_are_filled_and_keep_the_slope(market):
    header, rows, _ = market
    spoilt, is_known = rows.copy(), np.arange(len(rows)) % 4 > 0
    spoilt[~is_known, 0] = 0
    slope = least_squares(rows[is_known, :1], rows[is_known, 2])[1]
    assert fit_rows(header, spoilt, features=[header[1]]).theta[1] == pytest.approx(slope)


@seeded
@given(markets(), st.sampled_from(["rate", "asking", "commission"]))
def test_a_leak_starts_unticked_and_keeps_its_warning(market, kind):
    header, rows, source = market
    name, leak = {
        "rate": ("k", np.round(rows[:, 2] / rows[:, 0])),
        "asking": ("was", np.round(rows[:, 2] * source.uniform(1, 1.08, len(rows)), -2)),
        "commission": ("commission", np.round(rows[:, 2] * 0.03)),
    }[kind]
    leak[0] *= 1.1
    table = (*header, name), np.column_stack([rows, leak])
    assert fit_rows(*table).theta == theta_of(rows)
    assert "gives the answer away" in notice(fit_rows(*table, ticks={name: True}), "leak").message


def test_a_table_that_is_not_about_homes_keeps_its_outliers_and_zeros():
    x = np.array([[0, 1], [2, 9999], [3, 2], [4, 4], [5, 3], [6, 8], [7, 5], [900, 6]], float)
    y = np.array([0, 5, 7, 8, 11, 12, 15, 40_000], float)
    model = fit_rows(("plot", "dose", "days", "growth"), np.column_stack([x, y]))
    assert model.theta == pytest.approx(least_squares(x, y))


def test_thirty_thousand_zip_codes_get_a_model():
    source = np.random.default_rng(1)
    zips = np.append(np.arange(10_000, 40_000), source.integers(10_000, 10_400, 30_000))
    area = source.integers(600, 4000, len(zips))
    price = 200 * area + 100 * (zips % 500) + source.integers(0, 20_000, len(zips))
    lines = [f"{z},{a},{p}" for z, a, p in zip(zips, area, price, strict=True)]
    model = fitted("\n".join(["zip,sqft,price", *lines]), place="zip")
    assert (model.rows_used, model.theta[model.names.index("sqft")]) == (
        60_000,
        pytest.approx(200, rel=0.01),
    )
    assert 400 <= len(model.names) <= 553
    assert "in zip" in notice(model, "pooled").message
