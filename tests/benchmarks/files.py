"""From a real file to theta, the first time, as a user meets it."""

import random
import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from linreg_core import fit
from linreg_core.api.model import analysis_of
from linreg_core.page.rehearsal import made_up_sales
from tests import support
from tests.benchmarks.harness import THETA_SHOWN, measure, paired, quiet_page
from tests.browser.app import App
from web.tooling.environment import CACHE, ROOT

KING_COUNTY, AMES = "kc_house_data.csv", "AmesHousing.txt"
CALIFORNIA = "california_housing.csv"
_PRICE, _LOT, _POINT = 2, 6, (17, 18)
_NOTE_THE_UPLOAD = "addEventListener('change', () => { self.chosenAt = performance.now() }, true)"


def _jittered(line, copy, draw):
    """A King County sale as another house: a new identifier, price, lot and point."""
    cells = line.split(",")
    cells[0] = re.sub(r"(?=\d)", str(copy), cells[0], count=1)
    for position in (_PRICE, _LOT):
        cells[position] = f"{float(cells[position]) * draw.lognormvariate(0, 0.05):.0f}"
    for position in _POINT:
        cells[position] = f"{float(cells[position]) + draw.gauss(0, 0.002):.4f}"
    return ",".join(cells)


@contextmanager
def repeated(name, copies):
    """The file's path, and its address on the server."""
    header, rows = support.reference(f"housing/{name}").read_text("utf-8").split("\n", 1)
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        path = Path(folder) / name
        draw, lines = random.Random(2), rows.splitlines()
        more = (_jittered(line, copy, draw) for copy in range(1, copies) for line in lines)
        path.write_text("\n".join([header, *lines, *more]), "utf-8")
        yield path, f"/{path.relative_to(ROOT).as_posix()}"


def _upload_ms(browser, server, path, feature):
    app = App(quiet_page(browser)).open(server.url + "dist/site/")
    app.page.evaluate(_NOTE_THE_UPLOAD)
    # As long as it takes a person to find the file.
    app.page.wait_for_timeout(2000)
    app.page.get_by_label("Data file").set_input_files(path)
    ms = app.page.evaluate(THETA_SHOWN, feature) - app.page.evaluate("self.chosenAt")
    app.page.close()
    return ms


def _task_for_r(source, feature):
    """R is handed the columns and roles that the page has to work out. Also gives our slope."""
    model = analysis_of(fit(source, log_target=False))
    task = {
        "separator": model.table.origin.separator,
        "target": model.design.target.name,
        "roles": {c.name: c.role for c in model.design.columns if not c.is_made},
        "feature": feature,
    }
    return task, model.theta[model.names.index(feature)]


def file(browser, server):
    text = made_up_sales()
    rehearsal = {"rehearsal": _task_for_r(text, "area")[0], "rehearsalText": text}
    cases = (
        (KING_COUNTY, 1, "sqft_living", 2, 7),
        (KING_COUNTY, 10, "sqft_living", 5, 3),
        (AMES, 1, "Gr Liv Area", 0.6, 5),
        (CALIFORNIA, 1, "median_income", 1.2, 5),
    )
    for name, copies, feature, target, pairs in cases:
        with repeated(name, copies) as (path, address):
            task, slope = _task_for_r(path, feature)
            runs = [
                (
                    measure(browser, server, "webR file", file=address, task=task, **rehearsal),
                    _upload_ms(browser, server, path, feature),
                )
                for _ in range(pairs)
            ]
        # Gaps and rare levels are treated differently, so the slopes are only close.
        assert runs[0][0]["slope"] == pytest.approx(slope, rel=0.3)
        ratio, detail = paired([r["ms"] for r, _ in runs], [ours for _, ours in runs])
        measured = f"webR ÷ us, file to theta, {name} × {copies}"
        yield measured, ratio, f"≥ {target}", detail


def size(browser, server):
    times = {}
    for copies in (1, 10, 25):
        with repeated(KING_COUNTY, copies) as (path, address):
            times[copies] = _upload_ms(browser, server, path, "sqft_living")
            if copies == 1:
                continue
            heap = measure(browser, server, "heap", file=address)
            ratio = heap / path.stat().st_size
        yield (
            f"Time at {copies}× ÷ time at 1×",
            f"{times[copies] / times[1]:.1f}",
            f"≤ {copies}",
            "",
        )
        yield f"Heap ÷ file at {copies}×", f"{ratio:.1f}", "≤ 6", f"{heap / 1e6:,.0f} MB"
