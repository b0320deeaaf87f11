"""What leaves the project: the exported script, and the command's output."""

import subprocess
import sys

import numpy as np
import pytest

from linreg_core.explaining.script import numpy_script
from tests.made_up import INPUTS, THETA, fitted, sales
from tests.support import reference


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *arguments], check=True, capture_output=True, encoding="utf-8", **options
    ).stdout


def script_thetas(model, folder):
    (folder / "fit.py").write_text(numpy_script(model), encoding="ascii")
    return [float(line.split("\t")[-1]) for line in python("-I", folder / "fit.py").splitlines()]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {
            "log_target": True,
            "logs": ["area"],
            "bends": ["area"],
            "ridge": 3.0,
            "scaling": "minmax",
        },
        {"intercept": False, "degree": 2},
        {"logs": ["area"], "products": [("district", "area"), ("area", "beds")], "degree": 2},
        {
            "method": "gradient",
            "alpha": 0.01,
            "iterations": 400,
            "start": {"intercept": 1e5, "area": 5},
        },
        {"method": "gradient", "degree": 3},
        {"degree": 6, "ridge": 2.0, "skip_lines": list(range(12, 400))},
    ],
)
def test_the_script_reproduces_theta(settings, tmp_path):
    model = fitted(sales() + "\nB,,3,Quay,200000", missing="fill", **settings)
    assert script_thetas(model, tmp_path) == pytest.approx(
        model.theta[~np.isnan(model.theta)], rel=1e-7
    )


@pytest.mark.parametrize("degree", [3, 4])
def test_the_script_keeps_its_digits_with_powers_of_coordinates(degree, tmp_path):
    model = fitted(reference("housing/taiwan_real_estate_valuation.csv"), degree=degree)
    expected = model.theta[~np.isnan(model.theta)]
    assert script_thetas(model, tmp_path) == pytest.approx(expected, rel=1e-10)


def test_a_reader_that_stops_early_gets_no_traceback():
    command = [sys.executable, "-m", "linreg_core", INPUTS / "clean.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_names_stay_text_in_the_script(tmp_path):
    hostile = "a\\'); raise SystemExit(1) #''' é"
    text = (INPUTS / "clean.csv").read_text("utf-8").replace("area", hostile)
    assert script_thetas(fitted(text), tmp_path) == THETA
