"""The careful solver against the textbook, and each method as a check on the other."""

import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from linreg_core import fit
from linreg_core.fitting import training
from linreg_core.page.bridge import Session
from linreg_core.solvers import minimum, textbook
from linreg_core.solvers.descent.sums import Sums
from linreg_core.solvers.exact import factor
from linreg_core.solvers.exact.residuals import misfit
from linreg_core.solvers.matrix import Matrix
from linreg_core.solvers.problem import Problem
from linreg_core.terms import Design
from tests import made_up
from tests.made_up import CLEAN, THETA, as_table, fitted, normal_numbers, notice, sales


@pytest.mark.parametrize("ridge", [0, 4])
def test_the_careful_solver_gives_the_textbook_answer(ridge):
    x, y = normal_numbers(1, 60, 5) + 2, normal_numbers(2, 60)
    with_ones = np.column_stack([np.ones(60), x])
    expected = textbook.normal_equation(with_ones, y, ridge * np.array([0, 1, 1, 1, 1, 1]))
    assert fit(as_table(x, y), ridge=ridge, scaling="none").theta == pytest.approx(expected, 1e-10)


@pytest.mark.parametrize(("precision", "digits"), [(1, 20), (2, 26), (3, 29)])
def test_each_step_of_precision_adds_digits(precision, digits):
    x, theta = np.asfortranarray(normal_numbers(1, 30, 3) * [1, 1e4, 1e-3]), normal_numbers(2, 4)
    # Rounding alone makes these residuals, so ordinary arithmetic would get none of their digits.
    y = theta[0] + x @ theta[1:]
    exact = [
        Fraction(value) - sum(map(lambda a, b: Fraction(a) * Fraction(b), [1, *row], theta))
        for row, value in zip(x.tolist(), y.tolist(), strict=True)
    ]
    found = misfit(Problem(Matrix.of(x), y), (theta, np.zeros(4)), precision).residuals
    assert np.abs(found - np.array(exact, dtype=float)).max() < np.abs(y).max() * 10.0**-digits


def call(session, method, settings, **arguments):
    request = json.dumps(arguments | {"settings": settings})
    return json.loads(session.call(method, request, lambda *_: None))["value"]


def agreement(text):
    session = Session()
    session.load("data", text)
    return call(session, "compare", {}, house={})["digits"]


def spoil_the_normal_equation(monkeypatch):
    def with_larger_y(solver):
        return lambda problem, *rest: solver(replace(problem, y=1.1 * problem.y), *rest)

    monkeypatch.setattr(training, "factorise", with_larger_y(training.factorise))
    monkeypatch.setattr(minimum, "solve", with_larger_y(minimum.solve))


def spoil_descent(monkeypatch):
    on_rows, of_sums = textbook.gradient, Sums.of
    monkeypatch.setattr(textbook, "gradient", lambda x, y, *rest: on_rows(x, 1.1 * y, *rest))
    monkeypatch.setattr(Sums, "of", lambda p, *rest: of_sums(replace(p, y=1.1 * p.y), *rest))


@pytest.mark.parametrize("spoil", [spoil_the_normal_equation, spoil_descent])
@pytest.mark.parametrize("copies", [1, 10_000])
def test_a_fault_in_either_method_shows_as_disagreement(monkeypatch, spoil, copies):
    header, rows = CLEAN.split("\n", 1)
    text = f"{header}\n{rows * copies}"
    assert agreement(text) >= 9
    spoil(monkeypatch)
    assert agreement(text) <= 1


def test_descent_is_right_whatever_the_normal_equation_finds(monkeypatch):
    spoil_the_normal_equation(monkeypatch)
    assert fitted(CLEAN, method="gradient").theta == THETA


def test_descent_says_when_it_steps_on_sums():
    header, rows = CLEAN.split("\n", 1)
    assert "on_sums" not in [each.code for each in fitted(CLEAN, method="gradient").notices]
    large = fitted(f"{header}\n{rows * 10_000}", method="gradient")
    assert (large.theta, notice(large, "on_sums").level) == (THETA, "info")


def test_moving_alpha_neither_encodes_nor_factorises_again(monkeypatch):
    session = Session()
    session.load("data", sales())
    call(session, "fit", {"method": "gradient", "alpha": 0.1}, may_take_long=False)
    monkeypatch.delattr(Design, "learn")
    monkeypatch.delattr(factor, "centred_gram")
    reply = call(session, "fit", {"method": "gradient", "alpha": 0.2}, may_take_long=False)
    assert (reply["model"]["alpha"], reply["model"]["converged"]) == (0.2, True)


def test_two_minima_of_hubers_loss_are_no_disagreement():
    # Both of Isle's rows stay beyond the threshold wherever its theta lies between them.
    text = sales(40) + "\nB1,900,2,Isle,40000\nB2,3000,4,Isle,2500000"
    features = ["area", "beds", "district"]
    found = made_up.session(text, loss="huber", features=features, as_written=True)(
        "compare", house={}
    )
    assert found["normal"]["theta"] != pytest.approx(found["gradient"]["theta"], rel=1e-3)
    assert found["normal"]["cost"] == pytest.approx(found["gradient"]["cost"], rel=1e-10)
    assert found["causes"][0].startswith("Equally good")
