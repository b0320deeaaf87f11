"""Batches and momentum, against loops written out here."""

from itertools import pairwise

import numpy as np
import pytest

from linreg_core.explaining.script import numpy_script
from tests.made_up import CLEAN, EXPECTED, HOUSES, fitted, notice

DATA = np.array(HOUSES, dtype=float)
Z = np.column_stack([np.ones(14), ((DATA - DATA.mean(0)) / DATA.std(0, ddof=1))[:, :2]])
Y = DATA[:, 2]


def descended(**settings):
    return fitted(CLEAN, method="gradient", **settings)


def test_momentum_is_the_classical_kind():
    theta, velocity = np.zeros(3), np.zeros(3)
    for _ in range(25):
        velocity = 0.8 * velocity - 0.05 * Z.T @ (Z @ theta - Y) / 14
        theta = theta + velocity
    assert descended(alpha=0.05, iterations=25, momentum=0.8).theta_scaled == pytest.approx(theta)


def test_momentum_widens_the_stable_range():
    limit = 2 / np.linalg.eigvalsh(Z.T @ Z / 14)[-1]
    assert descended(alpha=1.45 * limit, momentum=0.5).theta == pytest.approx(EXPECTED["theta"])
    assert descended(alpha=1.55 * limit, momentum=0.5).estimate.diverged


def test_an_epoch_reads_each_row_once_and_the_next_is_shuffled_anew():
    frames = descended(alpha=0.01, iterations=28, batch_size=1, seed=4).estimate.run.frames
    read = []
    for before, after in pairwise(frames):
        landings = before.theta - 0.01 * Z * (Z @ before.theta - Y)[:, None]
        (row,) = np.flatnonzero(np.isclose(landings, after.theta, rtol=1e-12).all(axis=1))
        read.append(row)
    assert sorted(read[:14]) == sorted(read[14:]) == list(range(14))
    assert read[:14] != read[14:]


def test_the_seed_decides_the_run():
    first, again, other = (list(descended(batch_size=4, seed=n).theta) for n in (1, 1, 2))
    assert first == again != other


def test_a_batch_of_every_row_is_plain_descent():
    assert descended(batch_size=14).theta == pytest.approx(EXPECTED["theta"])


def test_a_noisy_run_is_not_called_diverged():
    optimum = dict(zip(("intercept", "area", "bedrooms"), np.linalg.lstsq(Z, Y)[0], strict=True))
    model = descended(batch_size=1, alpha=0.1, iterations=200, start=optimum)
    assert (model.converged, np.isfinite(model.theta).all()) == (False, True)
    assert "never quite settles" in notice(model, "noisy").message
    assert descended(batch_size=1, alpha=3, iterations=200).estimate.diverged


def test_the_script_repeats_a_noisy_run():
    model, found = descended(batch_size=4, momentum=0.5, ridge=2, iterations=90), {}
    exec(numpy_script(model), found)
    assert [value for _, value in found["theta"]] == pytest.approx(model.theta)
