"""The main job, with no network, in the two browser engines that the other tests do not use."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from subprocess import PIPE

import numpy as np
import pytest

from tests.browser.app import OFFLINE_FILE
from tests.made_up import EXPECTED, HOUSES, INPUTS, THETA
from tests.support import ROOT


def find_browser(engine):
    if engine == "firefox":
        return shutil.which("firefox-esr") or shutil.which("firefox")
    can_drive = shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")
    return can_drive and next(Path("/usr/lib").glob("*/webkit*/MiniBrowser"), None)


@pytest.mark.parametrize("scheme", ["https", "file"])
@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_paste_workbook_both_methods_every_view_own_code_and_a_drag(engine, scheme, site, server):
    if not (browser := find_browser(engine)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{engine} is not installed")
    page = site if scheme == "https" else OFFLINE_FILE
    tour = ROOT / "tests/browser/engines/tour.mjs"
    arguments = [engine, browser, page, INPUTS / "clean.csv", INPUTS / "workbook.xlsx"]
    with subprocess.Popen(["node", tour, *arguments], stdin=PIPE, stdout=PIPE) as touring:
        if scheme == "https":
            assert touring.stdout.readline().strip() == b"ready"
            server.stop()
        seen = json.loads(touring.communicate(timeout=400)[0])
    assert [seen[step] for step in ("pasted", "workbook", "descended")] == [THETA] * 3
    worth = pytest.approx(np.dot(EXPECTED["theta"], [1, 1650, 3]))
    assert (seen["prediction"], seen["listed"]) == (worth, worth)
    assert min(seen["charts"]["Descent"], seen["charts"]["Diagnostics"]) >= 3
    # The student's worker has no origin.
    assert seen["printed"] == "null\n"
    assert seen["verdict"].startswith("Right")
    dragged = seen["dragged"]
    assert dragged["lifted"] == pytest.approx(100, abs=3)
    area, _, price = np.array(HOUSES, dtype=float).T
    residuals = np.polyval(dragged["line"][::-1], area) - price
    assert dragged["cost"] == pytest.approx(np.mean(residuals**2) / 2)
