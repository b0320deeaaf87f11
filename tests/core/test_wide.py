"""Tables with more columns than rows."""

import sys

import numpy as np
import pytest

from linreg_core import Table, read_table
from tests.made_up import analysed, normal_numbers, session


def as_text(numbers):
    header = [*(f"gene {position}" for position in range(numbers.shape[1] - 1)), "y"]
    return "\n".join(",".join(map(str, row)) for row in [header, *numbers.tolist()]) + "\n"


def ridge_by_hand(z, y, weights, ridge, intercept):
    """From the terms × terms system, which a wide fit never forms. The intercept is first."""
    x = np.column_stack([np.full(len(z), float(intercept)), z])
    penalty = np.diag([float(not intercept), *[ridge] * z.shape[1]])
    return np.linalg.solve(x.T @ (x * weights[:, None]) + penalty, x.T @ (weights * y))


def made_up(weighted):
    x = normal_numbers(3, 30, 1) * 2 + normal_numbers(4, 30, 45) * 3 + 1
    y = x.mean(axis=1) + 2 * normal_numbers(5, 30) + 7
    weights = 1.0 + np.arange(30) % 4 * weighted
    columns = {f"x{j}": values for j, values in enumerate(x.T)}
    return x, y, weights, Table.from_numbers(columns | {"w": weights, "y": y}), list(columns)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_ridge_and_its_automatic_lambda_are_those_of_the_long_way(intercept, weighted):
    x, y, weights, table, names = made_up(weighted)
    given = {"target": "y", "features": names, "intercept": intercept}
    model = analysed(table, ridge="auto", weights="w" if weighted else None, **given)
    scale = x.std(axis=0, ddof=1)

    def held_out_squares(ridge):
        total = 0
        for split in model.validation.splits("folds"):
            own, others = split.training, split.held_out
            theta = ridge_by_hand(x[own] / scale, y[own], weights[own], ridge, intercept)
            total += weights[others] @ (theta[0] + x[others] / scale @ theta[1:] - y[others]) ** 2
        return total

    chosen = model.estimate.training.strength
    assert held_out_squares(chosen) < min(map(held_out_squares, (chosen / 10, chosen * 10)))
    for ridge in (chosen, 3.0):
        theta = ridge_by_hand(x / scale, y, weights, ridge, intercept) / np.append(1, scale)
        assert model.rerun(ridge=ridge).theta == pytest.approx(theta[int(not intercept) :])


@pytest.mark.parametrize("weighted", [True, False])
def test_folds_from_the_whole_miss_as_those_that_are_fitted_afresh_do(weighted):
    x = normal_numbers(1, 200, 2100) + normal_numbers(2, 200, 1) / 2
    y, weights = 9 * x.mean(axis=1) + normal_numbers(3, 200), 1.0 + np.arange(200) % 3 * weighted
    columns = {f"x{j}": values for j, values in enumerate(x.T)}
    table = Table.from_numbers(columns | {"w": weights, "y": y})
    model = analysed(table, target="y", features=list(columns), weights="w", ridge=300)
    assert model.validation.takes_folds_from_the_whole

    def by_hand(is_scaled_afresh):
        values = np.empty(200)
        for split in model.validation.splits("folds"):
            own, w = split.training, weights[split.training]
            scale = (x[own] if is_scaled_afresh else x).std(axis=0, ddof=1)
            z = (x - np.average(x[own], axis=0, weights=w)) / scale
            level, products = np.average(y[own], weights=w), np.einsum("ik,jk->ij", z, z[own])
            dual = np.linalg.solve(products[own] + np.diag(300 / w), y[own] - level)
            values[split.held_out] = level + products[split.held_out] @ dual
        return values

    found = model.validation.by("folds").values
    assert found == pytest.approx(by_hand(is_scaled_afresh=False))
    assert np.std(y - found) == pytest.approx(np.std(y - by_hand(is_scaled_afresh=True)), rel=0.01)


def test_a_wide_file_under_a_title_is_read_whole():
    numbers = normal_numbers(1, 120, 900).round(2)
    table = read_table("Made-up genes\n\n" + as_text(numbers))
    assert np.array_equal(np.column_stack([column.values for column in table.columns]), numbers)
    assert table.lines.tolist() == list(range(4, 124))


def test_the_work_of_a_fit_and_a_price_grows_no_faster_than_the_columns():
    def calls(columns):
        count, ask = 0, session(as_text(normal_numbers(1, 12, columns).round(2)), ridge=5)

        def note(*_):
            nonlocal count
            count += 1

        sys.setprofile(note)
        try:
            replies = ask("fit", may_take_long=True), ask("price", house={})
        finally:
            sys.setprofile(None)
        assert replies[0]["model"] and replies[1]["value"] is not None
        return count

    calls(20)
    assert calls(1200) < 3.3 * calls(400)


@pytest.mark.parametrize("seed", range(3))
def test_columns_of_noise_are_not_picked_to_flatter_the_held_out_error(seed):
    numbers = normal_numbers(seed, 150, 1001)
    model = analysed(read_table(as_text(numbers.round(2))), target="y")
    assert len(model.design.features) <= 3
    assert np.std(model.validation.by("folds").residuals) > 0.88 * np.std(numbers[:, -1])
