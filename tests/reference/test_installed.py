"""The wheel as `pip install` gives it: with the newest dependencies, and not the locked ones."""

import json
import os
import subprocess
import sys

from tests.made_up import CLEAN, HOUSES, THETA, written
from tests.reference.test_workbooks import HEADER, by_pandas, xls
from tests.support import ROOT

SHEETS = {"Sales": [HEADER, *HOUSES]}


def test_the_installed_command_reads_every_format(tmp_path):
    environment = {name: text for name, text in os.environ.items() if name != "PYTHONPATH"}
    # So that a dependency's notice of a change fails here before the change does for users.
    strict = environment | {"PYTHONWARNINGS": "error::DeprecationWarning"}

    def run(*command, env=environment):
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout

    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", ROOT)
    run(sys.executable, "-m", "venv", "venv")
    run(programs / "python", "-m", "pip", "install", *tmp_path.glob("*.whl"))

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
        terms = json.loads(run(programs / "linreg", name, "--json", env=strict))["terms"]
        assert ([term["theta"] for term in terms], terms[1]["name"]) == (THETA, feature), name
