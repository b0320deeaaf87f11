"""Why the normal equation works, held to NumPy."""

import numpy as np
import pytest

from tests.made_up import CLEAN, HOUSES, least_squares, session
from tests.page import as_text

AREA, BEDROOMS, PRICE = np.array(HOUSES, dtype=float).T
ROWS = len(PRICE)


def derivation(data=CLEAN, **settings):
    return session(data, textbook=True, **settings)("derivation")


def rise(bowl, theta):
    """How far J is above the bowl's lowest point."""
    a, b, c = bowl["curvature"]
    away = np.subtract(theta, bowl["minimum"])
    return away @ np.array([[a, b], [b, c]]) @ away / 2


def test_one_and_two_parameters_are_the_lines_through_the_first_feature():
    term = derivation()["one_term"]
    [slope], [squares], *_ = np.linalg.lstsq(AREA[:, None], PRICE, rcond=None)
    assert term["name"] == "area"
    assert (term["theta"], term["lowest_cost"]) == pytest.approx((slope, squares / 2 / ROWS))
    assert term["bowl"]["minimum"] == pytest.approx(np.polyfit(AREA, PRICE, 1)[::-1])


@pytest.mark.parametrize("settings", [{}, {"ridge": 50}, {"loss": "huber"}])
def test_the_gradient_is_zero_at_plain_least_squares_whatever_the_model(settings):
    found = derivation(**settings)
    x = np.column_stack([np.ones(ROWS), AREA, BEDROOMS])
    assert found["is_plain"] == (not settings)
    assert found["minimum"]["theta"] == pytest.approx(least_squares(x[:, 1:], PRICE))
    assert np.array(found["minimum"]["xtx"]) == pytest.approx(x.T @ x)
    assert found["minimum"]["xte"] == [0, 0, 0]


def test_the_projection_is_of_three_rows_of_the_table_and_keeps_every_angle():
    found = derivation()["projection"]
    rows = [line - 2 for line in found["lines"]]
    x, y = AREA[rows], PRICE[rows]
    assert found["fitted"] == pytest.approx(np.polyval(np.polyfit(x, y, 1), x))
    columns, arrows = np.array([np.ones(3), x, y]), np.array(found["arrows"])
    assert arrows @ arrows.T == pytest.approx(columns @ columns.T)
    assert arrows[:2, 2].tolist() == [0, 0]
    assert arrows[2, 2] == pytest.approx(np.linalg.norm(found["residuals"]))


def test_a_trough_is_level_along_its_floor_and_ridge_closes_it():
    rows = [(area, beds, 3 * area, price) for area, beds, price in HOUSES]
    trough = derivation(as_text(rows, ["area", "bedrooms", "thrice", "price"]))["trough"]
    assert (trough["names"], trough["feature"]) == (["area", "thrice"], "thrice")

    def cost(pair):
        rest = PRICE - pair[0] * AREA - pair[1] * 3 * AREA
        intercept, slope = least_squares(BEDROOMS, rest)
        return np.mean((rest - intercept - slope * BEDROOMS) ** 2) / 2

    best = trough["plain"]["minimum"]
    assert cost([best[0] - 30, 10]) == pytest.approx(cost(best))
    assert rise(trough["plain"], [50, 7]) == pytest.approx(cost([50, 7]) - cost(best))

    x = np.column_stack([AREA, BEDROOMS, 3 * AREA])
    x -= x.mean(axis=0)
    penalty = trough["ridge"] * np.diag(x.var(axis=0, ddof=1))
    under_ridge = np.linalg.solve(x.T @ x + penalty, x.T @ PRICE)
    assert trough["under_ridge"]["minimum"] == pytest.approx(under_ridge[[0, 2]])


def test_a_table_without_a_redundant_term_says_that_its_trough_is_supposed():
    trough = derivation()["trough"]
    assert (trough["is_supposed"], trough["names"]) == (True, ["area", "2 × area"])
