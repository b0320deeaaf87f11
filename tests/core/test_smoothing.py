"""Learned penalties, the surface, and Location as one thing, on made-up sales."""

import random

import numpy as np
import pytest

from linreg_core import LinregError, read_table
from linreg_core.explaining.script import numpy_script
from linreg_core.valuing.listings import read_listings
from linreg_core.valuing.valuation import value_listings
from tests.made_up import analysed, fitted, refusal, sales, session, suggest

HEADER = "sqft,zipcode,latitude,longitude"
TOP, FOOT = "2000,98004,47.55,-122.25", "2000,98000,47.47,-122.33"


def hill(count=500):
    """150 a square foot, and 200,000 more on a hill in the middle of nine ZIP codes."""
    source, lines = random.Random(3), [f"{HEADER},price"]
    for _ in range(count):
        sqft, north, east = source.randint(900, 3000), source.random(), source.random()
        premium = 200_000 * np.exp(-((north - 0.5) ** 2 + (east - 0.5) ** 2) / 0.25**2)
        place = f"{98000 + 3 * int(3 * north) + int(3 * east)}"
        point = f"{47.45 + north / 5:.4f},{-122.35 + east / 5:.4f}"
        lines.append(f"{sqft},{place},{point},{150 * sqft + premium + source.gauss(0, 8000):.0f}")
    return "\n".join(lines)


def valued(model, *lines):
    return value_listings(model, read_listings(model.design, "\n".join(lines)))


def test_smooth_shrinks_a_rare_level_more_than_a_common_one():
    source = random.Random(1)
    means = dict.fromkeys("ABCD", 0) | dict.fromkeys("EF", -10) | {"common": 10}
    rows = [f"{k},{mean + source.gauss(0, 10):.2f}" for k, mean in means.items() for _ in range(60)]
    text = "\n".join(["kind,y", *rows, *["rare,9", "rare,10", "rare,11"]])
    plain, smooth = (
        valued(fitted(text, features=["kind"], smooth=each), "kind", "rare", "common").value
        for each in (False, True)
    )
    rare, common = smooth / plain
    assert 0 < rare < 0.8 < 0.95 < common < 1


def test_smooth_flattens_an_idle_curve_and_keeps_a_real_one():
    source = random.Random(2)
    points = [(source.uniform(0, 10), source.uniform(0, 10)) for _ in range(300)]
    rows = [f"{a:.3f},{b:.3f},{(a - 5) ** 2 + source.gauss(0, 2):.3f}" for a, b in points]

    def curves(smooth):
        model = fitted("\n".join(["real,idle,y", *rows]), bends=["real", "idle"], smooth=smooth)
        idle = valued(model, "real,idle", *(f"2,{b}" for b in range(1, 10))).value
        return np.diff(idle, 2).std(), valued(model, "real,idle", "1,5", "5,5", "9,5").value

    (plain, _), (smooth, real) = curves(False), curves(True)
    assert smooth < plain / 2
    assert real == pytest.approx([16, 0, 16], abs=1.5)


def test_the_surface_finds_a_hill():
    model = fitted(hill(), features=["sqft"], surface=True, smooth=True)
    assert valued(model, HEADER, TOP, FOOT).value == pytest.approx([500_000, 300_000], rel=0.04)
    assert "no_location" in [each.code for each in valued(model, "sqft", "2000").notices[0]]


def test_a_surface_needs_coordinates():
    assert refusal(sales(), surface=True).code == "no_surface"


def test_the_script_reproduces_a_suggested_model():
    table = read_table(hill())
    model, script = analysed(table, suggest(table).settings), {}
    assert model.settings.smooth
    assert model.settings.surface
    exec(numpy_script(model), script)
    assert [value for _, value in script["theta"]] == pytest.approx(model.theta, rel=1e-5)


def test_location_is_one_row_one_bar_and_one_adjustment():
    ask = session(hill(), surface=True, smooth=True, nearby=True)
    rows = ask("fit", may_take_long=True)["model"]["rows_by_feature"]
    why = ask(
        "why", house=dict(zip(HEADER.split(","), TOP.split(","), strict=True)), row=None, grids={}
    )
    assert {row["name"] for row in rows} == {"Location", "sqft"}
    assert {step["label"].split(":")[0] for step in why["steps"]} == {"Location", "sqft"}
    assert {each["name"] for each in why["grid"]["adjustments"]} == {"Location", "sqft"}


def test_coordinates_far_from_their_place_are_flagged():
    model = fitted(hill(), features=HEADER.split(","))
    notices = valued(model, HEADER, FOOT, FOOT.replace("98000", "98008")).notices
    assert ["misplaced" in [each.code for each in row] for row in notices] == [False, True]


def test_suggest_runs_from_eight_rows():
    def doubling(count):
        return read_table("\n".join(["x,y", *(f"{n},{2**n + n % 2}" for n in range(3, 3 + count))]))

    assert suggest(doubling(8)).settings.log_target
    with pytest.raises(LinregError, match="needs 8 rows"):
        suggest(doubling(7))
