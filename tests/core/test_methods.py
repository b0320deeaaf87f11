import numpy as np
import pytest

from linreg_core import LinregError, fit
from tests.made_up import (
    CLEAN,
    HOUSES,
    THETA,
    analysed,
    as_table,
    fitted,
    least_squares,
    normal_numbers,
    notice,
    refusal,
    written,
)

BOTH = pytest.mark.parametrize("method", ["normal", "gradient"])
X, Y = np.array(HOUSES, dtype=float)[:, :2], np.array(HOUSES, dtype=float)[:, 2]
SCALED = {
    "zscore": (X - X.mean(0)) / X.std(0, ddof=1),
    "zscore-population": (X - X.mean(0)) / X.std(0),
    "range": (X - X.mean(0)) / np.ptp(X, axis=0),
    "minmax": (X - X.min(0)) / np.ptp(X, axis=0),
    "none": X,
}


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


@BOTH
def test_known_answer(method):
    model = fitted(CLEAN, method=method)
    assert (model.theta, model.converged) == (THETA, True)
    assert model.predict([[1650, 3]]) == pytest.approx(least_squares(X, Y) @ [1, 1650, 3])


@pytest.mark.parametrize("ridge", [0, 3])
@pytest.mark.parametrize("scaling", SCALED)
def test_given_alpha_and_iterations_descent_is_the_textbook_loop(scaling, ridge):
    x, alpha, theta = with_ones(SCALED[scaling]), 1e-8 if scaling == "none" else 0.05, np.zeros(3)
    for _ in range(137):
        theta -= alpha * (x.T @ (x @ theta - Y) + ridge * theta * [0, 1, 1]) / len(Y)
    model = fitted(
        CLEAN, method="gradient", alpha=alpha, iterations=137, scaling=scaling, ridge=ridge
    )
    assert model.theta_scaled == pytest.approx(theta, rel=1e-10)
    assert model.predict(X) == pytest.approx(x @ theta, rel=1e-10)
    assert not model.converged
    assert np.isnan(model.se).all()


def test_divergence_starts_at_the_alpha_that_is_reported():
    x = with_ones(SCALED["zscore"])
    limit = 2 / np.linalg.eigvalsh(x.T @ x / len(Y))[-1]
    assert fitted(CLEAN, method="gradient", alpha=0.99 * limit).theta == THETA
    for alpha in (1.01 * limit, 1e300):
        model = fitted(CLEAN, method="gradient", alpha=alpha, iterations=5000)
        assert f"{limit:.5f}" in notice(model, "diverged").message
        assert np.isnan([model.r_squared, *model.theta, *model.predict([[1650, 3]])]).all()


def test_momentum_is_used_and_named_where_plain_steps_would_crawl():
    x = normal_numbers(1, 80, 3)
    x[:, 2] = x[:, 0] + 0.01 * x[:, 2]
    y = x @ [1, 2, 3] + normal_numbers(2, 80)
    model = fit(as_table(x, y), method="gradient")
    assert model.theta == pytest.approx(least_squares(x, y), rel=1e-6)
    assert "momentum" in notice(model, "momentum").message


def test_the_step_cap_ends_a_hopeless_run():
    model = fitted(CLEAN, method="gradient", scaling="none", alpha=1e-9)
    assert "cap of 200,000 steps" in notice(model, "not_converged").message


@BOTH
@pytest.mark.parametrize(
    ("cell", "identity"),
    [
        (lambda a, b: a - 100 * b, "extra = area − 100 × beds"),
        (lambda a, b: a * 0.09290304, "extra = 0.092903 × area"),
        (lambda a, b: 7 - b, "extra = 7 − beds"),
        (lambda a, b: 4, "extra = 4"),
    ],
)
def test_a_redundant_term_is_explained_and_left_out(method, cell, identity):
    text = written("area,beds,extra,price", lambda a, b, p, i: f"{a},{b},{cell(a, b)},{p}")
    model = fitted(text, method=method, features=["area", "beds", "extra"])
    assert model.theta[:3] == THETA
    assert np.isnan(model.theta[3])
    assert f"because {identity}." in notice(model, "redundant").message


@pytest.mark.parametrize(("scale", "offset"), [(1e-8, 0), (1e14, 0), (1, 1.7e9), (1e3, 1.7e12)])
def test_rank_and_p_do_not_depend_on_units_or_offsets(scale, offset):
    x = np.round(normal_numbers(3, 60, 2) * 100)
    x = np.column_stack([x, x.sum(axis=1)])
    y = x[:, 0] / 100 + normal_numbers(4, 60)
    plain, moved = (
        analysed(as_table(each, y)) for each in (x, x * [scale, 1, scale] + [offset, 0, offset])
    )
    assert np.isnan(moved.theta).tolist() == [False, False, False, True]
    assert moved.estimate.inference.p[1:3] == pytest.approx(
        plain.estimate.inference.p[1:3], rel=1e-6
    )


def test_a_nearly_redundant_term_stays_and_is_exact():
    x = np.round(normal_numbers(5, 50, 2) * 1000)
    x[:, 1] = x[:, 0] + x[:, 1] / 2**26
    model = fit(as_table(x, 5 + x @ [3, -2]), features=["x1", "x2"])
    assert model.theta == pytest.approx([5, 3, -2], rel=1e-13)
    assert np.isnan(model.se).all()


@BOTH
def test_model_options(method):
    area, beds = X.T
    powers = fitted(CLEAN, method=method, degree=2)
    assert powers.names == ["intercept", "area", "area^2", "bedrooms", "bedrooms^2"]
    assert powers.theta == pytest.approx(
        least_squares(np.column_stack([area, area**2, beds, beds**2]), Y)
    )
    logs = fitted(CLEAN, method=method, logs=["area"], log_target=True)
    expected = least_squares(np.column_stack([np.log(area), beds]), np.log(Y))
    assert logs.theta == pytest.approx(expected)
    assert logs.predict([[1650, 3]]) == pytest.approx(np.exp(expected @ [1, np.log(1650), 3]))
    through_zero = fitted(CLEAN, method=method, intercept=False)
    weights, squares = np.linalg.lstsq(X, Y, rcond=None)[:2]
    assert through_zero.theta == pytest.approx(weights)
    assert through_zero.r_squared == pytest.approx(1 - squares[0] / (Y @ Y))


def test_rows_without_a_log_are_counted():
    model = fitted(CLEAN + "1800,3,0\n", log_target=True, as_written=True)
    assert (model.rows_used, notice(model, "no_log").level) == (14, "warning")


@BOTH
@pytest.mark.parametrize("columns", [4, 40])
def test_ridge_keeps_redundant_terms_and_spares_the_intercept(method, columns):
    x, y = normal_numbers(6, 20, columns) + 3, normal_numbers(7, 20) + 50
    x[:, 1] = 2 * x[:, 0]
    z = with_ones((x - x.mean(0)) / x.std(0, ddof=1))
    expected = np.linalg.solve(z.T @ z + 2.5 * np.diag([0] + [1] * columns), z.T @ y)
    model = fit(as_table(x, y), method=method, ridge=2.5)
    assert model.theta_scaled == pytest.approx(expected, rel=1e-6)
    assert np.isnan(model.se).all()


def test_more_terms_than_rows():
    x, y = normal_numbers(8, 10, 30), normal_numbers(9, 10)
    table = as_table(x, y)
    with pytest.raises(LinregError, match="31 terms need at least 31 rows") as caught:
        fit(table, features=table.names[:-1])
    assert notice(fit(table), "crowded").fixes[0].change == {"ridge": "auto"}
    assert len(caught.value.notice.fixes) == 2
    for fix in caught.value.notice.fixes:
        assert np.isfinite(fit(table, **fix.change).theta).all()
    descended = fit(table, method="gradient")
    assert descended.predict(x) == pytest.approx(y, abs=1e-8)
    assert "many thetas fit exactly" in notice(descended, "underdetermined").message


def test_cross_validation_shrinks_noise_more_than_signal():
    x, noise = normal_numbers(10, 60, 12), normal_numbers(11, 60)
    lambdas = [
        analysed(as_table(x, y), ridge="auto").estimate.training.strength
        for y in (noise, x.sum(1) + noise / 50)
    ]
    assert lambdas[0] > 50
    assert lambdas[1] < 1


@pytest.mark.parametrize(
    "setting",
    [
        {"alpha": 0},
        {"alpha": np.nan},
        {"iterations": -1},
        {"degree": 0},
        {"degree": None},
        {"ridge": -1},
        {"method": "x"},
    ],
)
def test_bad_settings_are_refused(setting):
    assert refusal(CLEAN, **setting).code == "bad_setting"
