"""Every action, as a multiple of its table's file to theta, in the page's own runtime."""

import io
import json
import random
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from tests import support
from tests.benchmarks.files import AMES, CALIFORNIA, KING_COUNTY, repeated
from tests.benchmarks.harness import measure
from web.tooling.environment import CACHE, ROOT

_UNLIMITED = ("Suggest", "Sales CSV", "Predictions CSV", "The script")


def many_places(rows=13_580, places=500):
    """Made-up sales of flats and houses, in suburbs of very different sizes."""
    draw = random.Random(4)
    towns = [(draw.gauss(0, 0.1), draw.gauss(0, 0.1), draw.gauss(0, 0.2)) for _ in range(places)]
    lines = ["Suburb,Type,Rooms,Bathroom,Landsize,BuildingArea,YearBuilt,Date,Lat,Long,Price"]
    for _ in range(rows):
        number, kind = int(places * draw.random() ** 2), draw.choice(["house", "house", "flat"])
        north, east, premium = towns[number]
        rooms, land = draw.randint(1, 5), 0 if kind == "flat" else draw.randint(150, 900)
        area, month = round(35 * rooms * draw.lognormvariate(0, 0.2)) + 15, draw.randint(1, 12)
        level = premium - 2 * np.hypot(north, east) + land / 3000 + month / 200
        price = round(30_000 * area**0.7 * np.exp(level + draw.gauss(0, 0.15)), -3)
        house = f"{kind},{rooms},{draw.randint(1, 3)},{land},{area},{draw.randint(1890, 2020)}"
        point = f"{north + draw.gauss(-37.8, 0.004):.5f},{east + draw.gauss(145, 0.004):.5f}"
        sold = f"2024-{month:02}-{draw.randint(1, 28):02}"
        lines.append(f"Suburb {number:03}x,{house},{sold},{point},{price:.0f}")
    return "\n".join(lines)


def tables():
    """Each one's name, file, text, and a feature to act on."""
    with repeated(KING_COUNTY, 10) as (path, _):
        text = path.read_text("utf-8")
    yield "tall", text.encode(), text, "sqft_lot"
    text = support.reference(f"housing/{AMES}").read_text("utf-8")
    yield "Ames", text.encode(), text, "Lot Area"
    text = many_places()
    yield "places", text.encode(), text, "Landsize"
    text, book = (
        support.reference(f"housing/{CALIFORNIA}").read_text("utf-8"),
        io.BytesIO(),
    )
    pd.read_csv(io.StringIO(text)).to_excel(book, index=False)
    yield "workbook", book.getvalue(), text, "households"


def actions(browser, server):
    for name, content, text, feature in tables():
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            files = {"data": content, "list": text.encode()}
            for slot, data in files.items():
                (Path(folder) / slot).write_bytes(data)
            address = f"/{Path(folder).relative_to(ROOT).as_posix()}"
            found = measure(browser, server, "actions", folder=address, feature=feature)
        (_, unit, _), *rows = json.loads(found)
        yield f"{name}: file to theta", f"{unit:.2f} s", "", ""
        for action, seconds, silence in sorted(rows, key=lambda row: -row[1]):
            target = "" if action.startswith(_UNLIMITED) else "≤ 3"
            silent = f"; {silence:.1f} s without progress" if silence > 1 else ""
            yield f"  {action}", f"{seconds / unit:.1f}", target, f"{seconds:.2f} s{silent}"
