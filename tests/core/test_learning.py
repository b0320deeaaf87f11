"""The check of a theta in any surrounding words."""

import numpy as np
import pytest

from linreg_core.learning.typed_theta import numbers_for, read_thetas
from tests.made_up import session

SIZES = np.array([6.1, 5.5, 8.5, 7.0, 5.9, 8.4, 7.5, 8.6, 6.5, 14.2])
PROFITS = np.array([4.6, 2.1, 6.7, 4.9, 3.8, 6.9, 4.3, 7.0, 3.6, 13.5])
TEXT = "size,y\n" + "".join(f"{a},{b}\n" for a, b in zip(SIZES, PROFITS, strict=True))
ONES = np.column_stack([np.ones(10), SIZES])
B, W = np.linalg.lstsq(ONES, PROFITS)[0].tolist()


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
        "Achsenabschnitt {b}, Steigung {w}",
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
    names = ["intercept", "size", "rooms"]
    (found,) = read_thetas(text, [names])
    assert numbers_for(found, names) == [12, 2.5, -7]
