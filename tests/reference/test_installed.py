"""The wheel as `pip install` gives it: with the newest dependencies, and not the locked ones."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.made_up import CLEAN, HOUSES, THETA, written
from tests.reference.test_workbooks import HEADER, by_pandas, xls
from tests.support import ROOT

SHEETS = {"Sales": [HEADER, *HOUSES]}
ENVIRONMENT = {name: text for name, text in os.environ.items() if name != "PYTHONPATH"}
# So that a dependency's notice of a change fails here before the change does for users.
STRICT = ENVIRONMENT | {"PYTHONWARNINGS": "error::DeprecationWarning"}


def run(folder, *command, env=ENVIRONMENT):
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(folder, sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", ROOT)
    run(folder, sys.executable, "-m", "venv", "--without-pip", "venv")
    install(folder, *folder.glob("*.whl"))
    return folder


def install(home, *packages):
    pip = (sys.executable, "-m", "pip", "--python", program(home, "python"))
    run(home, *pip, "install", "--no-compile", *packages)


def program(home, name):
    return home / "venv" / ("Scripts" if os.name == "nt" else "bin") / name


# These two come first, while the environment has no extras to hide a missing dependency.
def test_a_plot_without_matplotlib_says_what_to_install(home):
    code = "import linreg_core; linreg_core.fit([1, 2, 3, 4], [1, 3, 2, 5]).plot()"
    done = subprocess.run(
        [program(home, "python"), "-c", code], cwd=home, env=ENVIRONMENT, capture_output=True
    )
    assert b"pip install matplotlib" in done.stderr


def test_the_installed_command_reads_every_format(home, tmp_path):
    cells = written(
        "<tr><td>area<td>beds<td>price", lambda a, b, p, i: f"<tr><td>{a}<td>{b}<td>{p}"
    )
    cyrillic = CLEAN.replace("area,bedrooms,price", "площадь,спальни,цена").encode("cp1251")
    files = {
        "plain.csv": (CLEAN.encode(), "area"),
        "cyrillic.txt": (cyrillic, "площадь"),
        "book.xlsx": (by_pandas("openpyxl")(SHEETS), "area"),
        "book.xls": (xls(SHEETS), "area"),
        "book.ods": (by_pandas("odf")(SHEETS), "area"),
        "page.html": (f"<html><table>{cells}</table>".encode(), "area"),
    }
    for name, (content, feature) in files.items():
        (tmp_path / name).write_bytes(content)
        printed = run(tmp_path, program(home, "linreg"), name, "--json", env=STRICT)
        terms = json.loads(printed)["terms"]
        assert ([term["theta"] for term in terms], terms[1]["name"]) == (THETA, feature), name


def test_every_example_of_the_tutorial_runs(home, tmp_path):
    python, (wheel,) = program(home, "python"), home.glob("*.whl")
    install(home, "pandas", f"{wheel}[plot,sklearn]")
    tutorial = (ROOT / "docs/python.md").read_text("utf-8")
    examples = re.findall(r"^```python\n(.*?)^```", tutorial, re.DOTALL | re.MULTILINE)
    assert len(examples) == tutorial.count("```python")
    (tmp_path / "tutorial.py").write_text("\n".join(examples), "utf-8")
    shutil.copytree(ROOT / "web/samples", tmp_path / "web/samples")

    printed = run(tmp_path, python, "-X", "utf8", "tutorial.py").decode()
    for words in ("Dep. Variable: price", "outside the data", 'no column "rent"', "{'ridge':"):
        assert words in printed
