"""Kept models side by side."""

import numpy as np
import pytest

from tests.made_up import CLEAN, HOUSES, least_squares, session

DATA = np.array(HOUSES, dtype=float)
X, Y = np.column_stack([np.ones(14), DATA[:, :2]]), DATA[:, 2]
BOTH, AREA = {"features": ["area", "bedrooms"]}, {"features": ["area"]}
# Line 2 is the first house.
WITHOUT = {"skip_lines": [2]}


def kept(*models, **now):
    table = session(CLEAN, **now)("kept_models", models=models, decimal=".")
    return {row["name"]: row["cells"] for row in table["terms"] + table["facts"]}, table["note"]


def values(cells, key="value"):
    return [cell[key] for cell in cells]


def squared_errors(columns):
    return np.linalg.lstsq(X[:, :columns], Y, rcond=None)[1][0]


def test_each_has_its_own_rows_and_theta():
    rows, note = kept(BOTH, BOTH | WITHOUT)
    assert values(rows["Rows"]) == [14, 13]
    slopes = [least_squares(X[first:, 1:], Y[first:])[1] for first in (0, 1)]
    assert values(rows["area"]) == pytest.approx(slopes)
    assert "R² and AIC do not compare" in note


def test_held_out_errors_are_on_shared_rows():
    rows, note = kept(BOTH, BOTH | WITHOUT)
    assert values(rows["Held-out rows"], "text") == ["13", "13"]
    assert "on the same 13 rows" in note


@pytest.mark.parametrize("models", [(AREA, BOTH), (BOTH, AREA)])
def test_nested_models_have_an_f_test(models):
    f = (squared_errors(2) - squared_errors(3)) / (squared_errors(3) / 11)
    assert values(kept(*models)[0]["F against the previous"]) == [None, pytest.approx(f)]


@pytest.mark.parametrize(
    "other",
    [BOTH | WITHOUT, BOTH | {"ridge": 1}, BOTH | {"log_target": True}, {"features": ["bedrooms"]}],
)
def test_others_have_none(other):
    assert "F against the previous" not in kept(AREA, other)[0]


def test_the_choice_of_errors_applies_to_all():
    def hc1(x):
        spread = np.linalg.pinv(x)
        residuals = Y - x @ (spread @ Y)
        return np.sqrt(spread[1] ** 2 @ residuals**2 * 14 / (14 - x.shape[1]))

    rows, _ = kept(AREA, BOTH | {"errors": "hc3"}, errors="hc1")
    assert values(rows["area"], "se") == pytest.approx([hc1(X[:, :2]), hc1(X)])
