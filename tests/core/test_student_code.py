"""Write it yourself: the verdicts on a student's functions, and the run that is drawn."""

import numpy as np
import pytest

from linreg_core.learning.running import run
from tests.made_up import SOLUTION, session
from tests.student_code import (
    FIRST_WEEK,
    MATRICES,
    NEWER,
    NEWER_DESCENT,
    OLDER,
    OLDER_NUMPY,
    PRINTING,
    RIDGE,
    STOPPING,
    TWO_THETAS,
)

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")

SIZES = np.array([6.1, 5.5, 8.5, 7.0, 5.9, 8.4, 7.5, 8.6, 6.5, 14.2])
AGES = np.array([31.0, 12, 45, 8, 27, 19, 52, 3, 38, 22])
PROFITS = np.array([4.6, 2.1, 6.7, 4.9, 3.8, 6.9, 4.3, 7.0, 3.6, 13.5])
ONE, TWO = [SIZES], [SIZES, AGES]


def asking(features, **settings):
    rows = np.column_stack([*features, PROFITS]).tolist()
    text = "\n".join(",".join(map(str, row)) for row in rows)
    return session(text, textbook=True, **{"alpha": 0.1, "iterations": 25} | settings)


def outcome(code, features=TWO, **settings):
    return run(code, asking(features, **settings)("assignment")["exercise"])


def verdicts(code, features=TWO):
    checks = outcome(code, features)["checks"]
    assert all(check["is_right"] == check["verdict"].startswith("Right") for check in checks)
    return {check["name"]: check["verdict"] for check in checks}


def changed(code, right, wrong):
    assert right in code
    return code.replace(right, wrong)


def theta_after(steps, features):
    x = np.column_stack([np.ones(10), *((f - f.mean()) / f.std(ddof=1) for f in features)])
    theta = np.zeros(x.shape[1])
    for _ in range(steps):
        theta -= 0.1 * x.T @ (x @ theta - PROFITS) / 10
    return theta


RIGHT = {
    "solution": (SOLUTION, TWO),
    "column vectors": (OLDER, TWO),
    "column vectors, one feature": (OLDER, ONE),
    "two thetas": (TWO_THETAS, ONE),
    "np.matrix": (MATRICES, TWO),
    "lambda": (RIDGE, TWO),
    "newer": (NEWER, TWO),
    "newer, one feature": (NEWER, ONE),
    "newer descent alone": (NEWER_DESCENT, TWO),
    "first week": (FIRST_WEEK, ONE),
    "printing": (PRINTING, TWO),
    "older NumPy": (OLDER_NUMPY, TWO),
    "stopping": (STOPPING, TWO),
    "a history of b alone": (changed(NEWER, "cost_function(X, y, w, b))", "b)"), TWO),
    "lambda in full": (changed(RIDGE, "lambda_", "regularization"), TWO),
}


@pytest.mark.parametrize("name", RIGHT)
def test_right_code_is_right_and_is_drawn_on_the_true_path(name):
    code, features = RIGHT[name]
    found = outcome(code, features)
    assert [check["verdict"][:5] for check in found["checks"]] == ["Right"] * code.count("def ")
    assert (found["failure"], found["remark"], found["path"][-1]["step"]) == (None, "", 25)
    for point in found["path"]:
        assert point["theta"] == pytest.approx(theta_after(point["step"], features))


STEP = "theta = theta - alpha * gradient(X, y, theta)"
IN_TURN = "for j in range(len(theta)): theta[j] -= alpha * gradient(X, y, theta)[j]"
EARLY_RETURN = changed(SOLUTION, "    return theta, history", "        return theta, history")
SLIPS = [
    (SOLUTION, "/ (2 * len(y))", "/ len(y)", "cost", "1/m where J has 1/2m"),
    (SOLUTION, "/ (2 * len(y))", "/ 2 * len(y)", "cost", "reads as m/2"),
    (SOLUTION, "- y) ** 2", "- y[:, None]) ** 2", "cost", "broadcast to m × m"),
    (SOLUTION, "- y) ** 2", "- y) ^ 2", "cost", "a power is **"),
    (SOLUTION, "np.sum((X @ theta", "np.sum((X * theta", "cost", "could not be broadcast"),
    (SOLUTION, "theta - y) / len(y)", "theta - y)", "gradient", "no 1/m"),
    (SOLUTION, "theta - y) / len(y)", "theta - y[:, None]) / len(y)", "gradient", "m × m"),
    (SOLUTION, "X.T @ (X @ theta", "X.T @ abs(X @ theta", "gradient", "should give"),
    (SOLUTION, "return X.T @ (", "X.T @ (", "gradient", "return is probably missing"),
    (SOLUTION, "theta - alpha", "theta + alpha", "gradient_descent", "wrong sign"),
    (SOLUTION, STEP, IN_TURN, "gradient_descent", "updated in turn"),
    (SOLUTION, "    return theta, h", "        return theta, h", "gradient_descent", "inside the"),
    (SOLUTION, "range(iterations)", "range(1, iterations)", "gradient_descent", "too few"),
    (SOLUTION, "range(iterations)", "range(1500)", "gradient_descent", "should give"),
    (SOLUTION, "range(iterations)", "range(50)", "gradient_descent", "ends after 50 of"),
    (SOLUTION, STEP, "theta = normal_equation(X, y)", "gradient_descent", "to the minimum"),
    (SOLUTION, "history.append(", "history.insert(0, ", "gradient_descent", "history"),
    (SOLUTION, "/ (2 * len(y))", "/ (2 * m)", "cost", "Set m = len(y)"),
    (SOLUTION, "history = []", "history, X = [], scale(X)[0]", "gradient_descent", "of ones"),
    (SOLUTION, "append(cost(X, y, theta))", "append(0)", "gradient_descent", "history"),
    (SOLUTION, "        history.append", "    history.append", "gradient_descent", "history"),
    (SOLUTION, "X.mean(axis=0), X.std(axis=0)", "X.mean(), X.std()", "scale", "axis=0"),
    (SOLUTION, "sd, mean, sd", "sd, sd, mean", "scale", "the means and then the SDs"),
    (SOLUTION, "np.linalg.inv(X.T @ X)", "(1 / (X.T @ X))", "normal_equation", "cell by cell"),
    (OLDER, "/ (2 * m)", "/ m", "computeCost", "column vectors: the likely cause is 1/m"),
    (OLDER, "alpha / m", "alpha", "gradientDescentMulti", "no 1/m"),
    (OLDER_NUMPY, "alpha / len(y)", "alpha", "gradientDescent", "no 1/m"),
    (MATRICES, "/ len(X) *", "/ len(X) / 2 *", "gradientDescent", "1/2m in the gradient"),
    (RIDGE, "theta[1:] ** 2", "theta ** 2", "cost", "penalty on the intercept"),
    (RIDGE, "lam * np.sum", "0 * np.sum", "cost", "never used"),
    (RIDGE, "theta.copy()", "theta", "linearRegCostFunction", "changes the theta"),
    (RIDGE, "+ lambda_ * weights) / m", ") / m", "linearRegCostFunction", "As for the gradient"),
    (RIDGE, "L[0, 0] = 0", "pass", "normal_equation", "penalty on the intercept"),
    (NEWER, "np.dot(X[i], w)", "X[i] * w", "compute_cost", "but your table has more"),
    (NEWER, "total +=", "total =", "compute_cost", "only the last row"),
    (NEWER, "dj_dw / m", "dj_dw.sum() / m", "compute_gradient", "where it needs shape"),
    (NEWER, "dj_db, dj_dw = grad", "dj_dw, dj_db = grad", "gradient_descent", ""),
    (FIRST_WEEK, "1 / (2 * m)", "1 / 2 * m", "compute_cost", "reads as m/2"),
    (FIRST_WEEK, "return w, b,", "return b, w,", "gradient_descent", "should give"),
    (TWO_THETAS, "(errors *", "((X[:, :2] @ theta[:2] - y) *", "gradientDescent", "in turn"),
]


@pytest.mark.parametrize(("code", "right", "wrong", "name", "cause"), SLIPS, ids=lambda t: t[:20])
def test_a_slip_is_never_right_and_is_told_its_cause(code, right, wrong, name, cause):
    verdict = verdicts(changed(code, right, wrong))[name]
    assert not verdict.startswith("Right")
    assert cause in verdict


@pytest.mark.parametrize("answer", ["np.log(-theta**2)", "np.ones((len(y), 3))", "theta * 7"])
def test_no_cause_is_named_that_would_not_give_the_answer(answer):
    verdict = verdicts(f"def gradient(X, y, theta): return {answer}")["gradient"]
    assert verdict.startswith("Wrong")
    assert not any(word in verdict for word in ("cause", "ones", "broadcast"))


def test_no_verdict_gives_away_the_theta_of_the_students_table():
    wrong_on_ten_rows = "return (len(y) != 10) * "
    code = changed(SOLUTION, "return np.linalg", wrong_on_ten_rows + "np.linalg")
    code = changed(code, "return theta, h", wrong_on_ten_rows + "theta, h")
    found = verdicts(code)
    for name in ("normal_equation", "gradient_descent"):
        assert found[name].startswith("Wrong on your table")
        assert not any(character.isdigit() for character in found[name])


def test_code_for_one_feature_on_a_table_with_two():
    found = outcome(FIRST_WEEK)
    assert [c["verdict"] for c in found["checks"]] == ["Right, for one feature only."] * 3
    other_order = changed(FIRST_WEEK, "dj_dw / m, dj_db / m", "dj_db / m, dj_dw / m")
    assert verdicts(other_order)["compute_gradient"].startswith("Right")
    assert found["path"] == []
    assert "it takes one feature, and this model has 2" in found["remark"]
    assert verdicts(TWO_THETAS)["gradientDescent"].endswith("but your table has more.")
    multi = changed(TWO_THETAS, "Descent", "DescentMulti")
    assert verdicts(multi, ONE)["gradientDescentMulti"].startswith("Wrong")


def test_a_global_is_named_only_where_it_is_to_blame():
    code = "m = len(y)\n" + changed(SOLUTION, "/ len(y)", "/ m")
    found = verdicts(changed(code, "- y) ** 2", "- y) ** 4"))
    assert "the global m," in found["gradient"]
    assert "the global m," in found["gradient_descent"]
    assert "global" not in found["cost"]
    code = "iters = 400\n" + changed(SOLUTION, "range(iterations)", "range(iters)")
    assert "the global iters," in verdicts(code)["gradient_descent"]


def test_a_wrong_run_is_drawn_as_it_is_or_the_reason_is_given():
    late = outcome(changed(SOLUTION, "range(iterations)", "range(1, iterations)"))
    assert late["path"][-1]["theta"] == pytest.approx(theta_after(24, TWO))
    for found, reason in [
        (outcome(EARLY_RETURN), "the same theta however many steps"),
        (outcome(SOLUTION, ridge=1), "no penalty"),
        (outcome(NEWER, intercept=False), "this model has none"),
        (outcome(PRINTING, iterations=5), "ZeroDivisionError"),
    ]:
        assert found["path"] == []
        assert reason in found["remark"]
    wild = outcome(changed(SOLUTION, "- alpha", "- 1e5 * alpha"))
    assert "as far as step 2. Beyond that, it diverges" in wild["remark"]


def test_the_descent_view_puts_each_point_at_its_own_step():
    view = {"axes": None, "overlays": [], "keep_step": None, "by_rows": False}
    drawn = asking(TWO)("descent", student=outcome(PRINTING)["path"], **view)
    assert drawn["student"]["step"] == [0, *range(10, 26)]
    assert drawn["student"]["cost"][1] == pytest.approx(drawn["path"]["cost"][10])


@pytest.mark.parametrize(
    ("code", "is_octave"),
    [
        ("function J = computeCost(X, y, theta)\n  J = 0;\nend", True),
        ("def gradient(X, y, theta):\n    return X' * (X * theta - y)", True),
        ("J = sum((X * theta - y) .^ 2)", True),
        ("for i = 1:m\n  J = J + 1;", True),
        ("%matplotlib inline", False),
        ('def cost(X, y, theta)\n    """\n    sum((X * theta - y) .^ 2)\n    """', False),
        ("print('a' * 3\nx = 2.*y", False),
    ],
)
def test_octave_is_named(code, is_octave):
    assert ("Octave" in outcome(code)["failure"]["text"]) == is_octave


def test_a_notebooks_command_is_named():
    assert "only in a notebook" in outcome(f"%matplotlib inline\n{SOLUTION}")["failure"]["text"]


def test_a_traceback_has_only_the_students_lines_and_a_stub_has_no_row():
    found = outcome("def cost(X, y, theta):\n    raise NotImplementedError\nprint(7)\nX @ X\n")
    assert (found["printed"], found["checks"], found["failure"]["line"]) == ("7\n", [], 4)
    assert found["failure"]["text"].startswith("Line 4: X @ X\nValueError")


def test_functions_are_found_after_an_error_and_under_a_name_that_was_reused():
    with_constant = changed(SOLUTION, "(2 * len(y))", "(TWO * len(y))")
    found = outcome(f"import no_such_plots\nprint('skipped')\nTWO = 2\n{with_constant}")
    assert (found["printed"], found["failure"]["line"]) == ("", 1)
    assert [check["is_right"] for check in found["checks"]] == [True] * 5
    reused = f"{SOLUTION}theta, cost = gradient_descent(X, y, np.zeros(3), 1e-4, 5)"
    assert [verdict[:5] for verdict in verdicts(reused).values()] == ["Right"] * 5
    assert verdicts("from numpy import gradient") == {}


def test_one_run_leaves_nothing_for_the_next():
    outcome("np.sum = np.linalg.inv = 0\nnp.set_printoptions(precision=1)\nm = 3")
    found = outcome(f"{SOLUTION}print(np.array([0.125]), 'm' in globals())")
    assert found["printed"] == "[0.125] False\n"
    assert [check["is_right"] for check in found["checks"]] == [True] * 5


def test_a_scaled_column_of_ones_outside_the_functions_is_named():
    found = outcome("Z = (X - X.mean(axis=0)) / X.std(axis=0)")
    assert found["failure"]["text"].startswith("The first column of Z is NaN. Scaling the column")


def test_other_parameters_are_understood_or_the_right_ones_are_named():
    found = verdicts(
        "compute_cost = lambda A, t, w: np.mean((A @ w - t) ** 2) / 2\n"
        "def cost(X, y, theta, m): return np.sum((X @ theta - y) ** 2) / 2 / m\n"
        "def gradient_descent(X, y): return 0"
    )
    assert found["compute_cost"][:5] == found["cost"][:5] == "Right"
    assert "must take (X, y, theta, alpha, iterations)" in found["gradient_descent"]


def test_the_textbooks_inverse_is_not_blamed_for_columns_of_very_different_sizes():
    found = verdicts(OLDER, [SIZES * 1e8, AGES])
    assert found["normalEqn"] == "Right, on made-up tables."
