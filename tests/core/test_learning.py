"""The checks of a student's functions, and of a theta in any surrounding words."""

import numpy as np
import pytest

from linreg_core.learning.running import run
from linreg_core.learning.typed_theta import read_theta
from tests.made_up import SOLUTION, session

SIZES = np.array([6.1, 5.5, 8.5, 7.0, 5.9, 8.4, 7.5, 8.6, 6.5, 14.2])
PROFITS = np.array([4.6, 2.1, 6.7, 4.9, 3.8, 6.9, 4.3, 7.0, 3.6, 13.5])
TEXT = "size,y\n" + "".join(f"{a},{b}\n" for a, b in zip(SIZES, PROFITS, strict=True))
ONES = np.column_stack([np.ones(10), SIZES])
B, W = np.linalg.lstsq(ONES, PROFITS)[0].tolist()
NEWER = """
def compute_cost(x, y, w, b):
    return sum((PRODUCT + b - y[i]) ** 2 for i in range(len(y))) / (2 * len(y))
def compute_gradient(x, y, w, b):
    errors = [PRODUCT + b - y[i] for i in range(len(y))]
    dw, db = sum(e * x[i] for i, e in enumerate(errors)) / len(y), sum(errors) / len(y)
    return ORDER
"""


def outcome(code, **settings):
    return run(code, session(TEXT, **settings)("assignment")["exercise"])


def verdicts(code):
    return {check["name"]: check["verdict"] for check in outcome(code)["checks"]}


def test_the_solution_is_right_and_follows_our_run():
    found = outcome(SOLUTION, alpha=0.1, iterations=5)
    assert [check["is_right"] for check in found["checks"]] == [True] * 5
    x, theta = np.column_stack([np.ones(10), (SIZES - SIZES.mean()) / SIZES.std(ddof=1)]), [0, 0]
    for _ in range(5):
        theta -= 0.1 * x.T @ (x @ theta - PROFITS) / 10
    assert found["path"][-1] == pytest.approx(theta)


@pytest.mark.parametrize(
    ("right", "wrong", "name", "cause"),
    [
        ("/ (2 * len(y))", "/ len(y)", "cost", "1/m where J has 1/2m"),
        ("/ (2 * len(y))", "/ 2 * len(y)", "cost", "reads as m/2"),
        ("- y) ** 2", "- y[:, None]) ** 2", "cost", "broadcast to m × m"),
        ("theta - y) / len(y)", "theta - y)", "gradient", "no 1/m"),
        ("theta - y) / len(y)", "theta - y[:, None]) / len(y)", "gradient", "broadcast"),
        ("theta - alpha", "theta + alpha", "gradient_descent", "wrong sign"),
        (
            "theta = theta - alpha * gradient(X, y, theta)",
            "for j in range(len(theta)): theta[j] -= alpha * gradient(X, y, theta)[j]",
            "gradient_descent",
            "updated in turn",
        ),
        ("history = []", "history, X = [], scale(X)[0]", "gradient_descent", "column of ones"),
        ("append(cost(X, y, theta))", "append(0)", "gradient_descent", "history"),
        ("X.mean(axis=0), X.std(axis=0)", "X.mean(), X.std()", "scale", "axis=0"),
        ("np.linalg.inv(X.T @ X)", "(1 / (X.T @ X))", "normal_equation", "cell by cell"),
        ("np.linalg.inv(X.T @ X) @ X.T @ y", f"[{B}, {W}]", "normal_equation", "made-up table"),
        ("return X.T @ (", "X.T @ (", "gradient", "return is probably missing"),
    ],
)
def test_a_wrong_function_is_told_its_likely_cause(right, wrong, name, cause):
    with np.errstate(all="ignore"):
        verdict = verdicts(SOLUTION.replace(right, wrong))[name]
    assert verdict.startswith("Wrong")
    assert cause in verdict


@pytest.mark.parametrize("order", ["dw, db", "db, dw"])
@pytest.mark.parametrize("product", ["np.dot(x[i], w)", "float(w * x[i])"])
def test_the_newer_course_with_many_features_or_one(product, order):
    found = verdicts(NEWER.replace("PRODUCT", product).replace("ORDER", order))
    assert [verdict[:5] for verdict in found.values()] == ["Right", "Right"]


def test_a_traceback_has_only_the_students_lines_and_a_stub_has_no_row():
    found = outcome("def cost(X, y, theta):\n    raise NotImplementedError\nprint(7)\nX @ X\n")
    assert (found["printed"], found["checks"], found["failure"]["line"]) == ("7\n", [], 4)
    assert found["failure"]["text"].startswith("Line 4: X @ X\nValueError")


@pytest.mark.parametrize(
    "text",
    [
        "Final w = {w}, Final b = {b}",
        "After 1500 iterations: cost 4.48, w: [{w}] b: {b}",
        "(w,b) found by gradient descent: ({w}, {b})",
        "Call: lm(formula = y ~ size, data = ex1) Coefficients: (Intercept) size {b} {w}",
        "Estimate Std. Error t value (Intercept) {b} 0.7 -4.9 size {w} 0.09 13.2",
        "size {w} const {b} dtype: float64",
        "0 {b} 1 {w} Name: theta, dtype: float64",
        "theta = 2×1 double {b} {w}",
        "[1] {b} {w}",
        "[,1] [1,] {b} [2,] {w}",
        "theta = 2×1 {b} {w}",
        "theta_0={b}; theta_1={w}",
        "Steigung {w}, Achsenabschnitt {b}",
    ],
)
def test_the_numbers_are_found_in_any_words(text):
    found = session(TEXT)("check", text=text.format(w=f"{W:.5f}", b=f"{B:.5f}"))
    assert found["matched"]
    assert [float(number.replace("−", "-")) for _, number in found["taken"]] == pytest.approx(
        [B, W], abs=1e-5
    )


def test_labels_are_believed_and_a_guessed_order_is_said():
    check = session(TEXT)
    swapped = check("check", text=f"Final w = {B:.4f}, Final b = {W:.4f}")
    assert not swapped["matched"]
    assert "swapped" in swapped["verdict"]
    assert "with the intercept last" in check("check", text=f"{W:.4f} {B:.4f}")["verdict"]


def test_ridge_is_refitted_under_the_scaling_that_is_tried():
    z = (SIZES - SIZES.mean()) / SIZES.std()
    text = f"{PROFITS.mean():.6f} {z @ PROFITS / (z @ z + 5):.6f}"
    assert "population SD" in session(TEXT, ridge=5)("check", text=text)["verdict"]


def test_a_correctly_coded_run_that_diverges_is_recognised():
    theta = np.zeros(2)
    for _ in range(40):
        theta -= 0.1 * ONES.T @ (ONES @ theta - PROFITS) / 10
    call = session(TEXT, method="gradient", scaling="none", alpha=0.1, iterations=40)
    assert "Correct code diverges here too" in call("check", text=f"{theta}")["verdict"]
    assert "Correct code diverges here too" in call("check", text="nan nan")["verdict"]


@pytest.mark.parametrize(
    "text",
    [
        "I got 2.5 for size, -7 for rooms and 12 for the intercept",
        "y = 12 + 2.5*size - 7*rooms",
        "y = 12 - 7 rooms + 2.5 size",
        "b = 12, w = [2.5 -7] for size and rooms",
    ],
)
def test_a_label_may_follow_its_number(text):
    (found,) = read_theta(text, [["intercept", "size", "rooms"]])
    assert found.numbers == [12, 2.5, -7]


def test_a_scaled_column_of_ones_outside_the_functions_is_named():
    found = outcome("with np.errstate(all='ignore'): Z = (X - X.mean(axis=0)) / X.std(axis=0)")
    assert found["failure"]["text"].startswith("The first column of Z is NaN. Scaling the column")


def test_other_parameters_are_understood_or_the_right_ones_are_named():
    found = verdicts(
        "compute_cost = lambda X, y, theta: np.mean((X @ theta - y) ** 2) / 2\n"
        "def gradient_descent(X, y, w, b, alpha, steps): return w, b"
    )
    assert found["compute_cost"].startswith("Right")
    assert "must take (X, y, theta, alpha, iterations)" in found["gradient_descent"]
