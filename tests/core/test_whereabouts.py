"""A house far from every sale, and the categories that a point brings. The sales are made up."""

import math
import pickle
import random
import re

import pytest

from linreg_core import fit, read_table
from linreg_core.api.model import analysis_of
from tests.made_up import AREAS, PRICES, session

HEADER = "sqft,outlook,heating,latitude,longitude,price"
KM = 1 / 111.2


def sale(source, east, north):
    """So many km from 0° N, 30° E, where a degree is as long in both directions."""
    sqft, heating = source.randint(900, 3000), source.choice(["Gas", "Gas", "Oil"])
    outlook = "Shore" if east < 2 else "Upland"
    price = 150 * sqft + 90_000 * (outlook == "Shore") + 9000 * (heating == "Gas")
    point = f"{north * KM:.5f},{30 + east * KM:.5f}"
    return f"{sqft},{outlook},{heating},{point},{price + source.gauss(0, 8000):.0f}"


def market(seed=0):
    """A town of 20 by 20 km around a lake 12 km wide, and 60 km of sparse country to its east."""
    source = random.Random(seed)
    town = [(source.uniform(-10, 10), source.uniform(1, 21)) for _ in range(3000)]
    country = [(source.uniform(10, 70), source.uniform(1, 21)) for _ in range(60)]
    points = [point for point in town if math.dist(point, (0, 11)) > 6] + country
    return "\n".join([HEADER, *(sale(source, *point) for point in points)])


SALES = market()


def at(east, north):
    return {"latitude": f"{north * KM:.5f}", "longitude": f"{30 + east * KM:.5f}"}


def remote(price):
    return [notice for notice in price["notices"] if notice["code"] == "remote"]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"features": ["sqft"]},
        {"features": ["sqft", "latitude", "longitude"]},
        {"features": ["sqft"], "surface": True, "nearby": True},
    ],
)
def test_a_point_at_sea_is_told_how_far_the_nearest_sale_is(settings):
    ask = session(SALES, **settings)
    [notice] = remote(ask("price", house=at(-310, 11)))
    assert notice["level"] == "warning"
    assert "The nearest sale is about 300 km away" in notice["message"]
    assert not remote(ask("price", house=at(-8, 3)))
    assert not remote(ask("price", house={}))


def test_a_lake_is_remote_though_the_country_has_gaps_as_wide():
    [notice] = remote(session(SALES)("price", house=at(0, 11)))
    assert float(re.search(r"about ([\d.]+) km", notice["message"])[1]) == pytest.approx(6, abs=0.7)
    notices = fit(read_table(SALES)).predict_interval(read_table(market(seed=1)))["notices"]
    flagged = ["The nearest sale" in text for text in notices]
    assert sum(flagged) < 0.01 * len(flagged)
    assert sum(flagged[-60:]) < 60 / 4


@pytest.mark.parametrize(("north", "east"), [(30, 0.05), (0.05, -30), (1e300, 1e300)])
def test_wild_coordinates_are_remote_in_a_saved_model_too(north, east):
    model = fit(read_table(SALES), features=["sqft"])
    house = {"sqft": 1500, "latitude": north, "longitude": east}
    for each in (model, pickle.loads(pickle.dumps(model))):
        assert "The nearest sale is over 1,000 km" in each.predict_interval(house)["notices"][0]


def test_coordinates_on_a_grid_have_no_unit():
    source, rows = random.Random(0), []
    for sqft, price in zip(AREAS, PRICES, strict=True):
        rows.append(f"{sqft},{source.uniform(0, 900):.1f},{source.uniform(0, 900):.1f},{price}")
    ask = session("\n".join(["sqft,easting,northing,price", *rows]))
    [notice] = remote(ask("price", house={"easting": "50900", "northing": "500"}))
    assert "about 50,000 units" in notice["message"]


def test_a_remote_house_is_not_also_misplaced():
    ask = session(SALES, place="outlook")

    def codes(east, north):
        notices = ask("price", house={**at(east, north), "outlook": "Shore"})["notices"]
        return [each["code"] for each in notices if each["code"] in ("remote", "misplaced")]

    assert codes(-310, 11) == ["remote"]
    assert codes(50, 11) == ["misplaced"]


def test_nothing_is_learned_until_a_row_has_a_point():
    model = fit(read_table(SALES), features=["sqft"])
    model.predict_interval({"sqft": 1500})
    assert analysis_of(model).typical
    assert not {"coverage", "extents", "local_categories"} & vars(analysis_of(model)).keys()


def test_a_point_brings_the_categories_that_follow_location_and_no_others():
    ask = session(SALES)
    assert ask("fit", may_take_long=True)["model"]["places"] == []
    for north in range(2, 21):
        for east, outlook in ((-8, "Shore"), (8, "Upland")):
            typical = ask("price", house=at(east, north))["typical"]
            assert (typical["outlook"], typical["heating"]) == (outlook, "Gas")


def test_a_typed_category_stays_as_typed():
    ask = session(SALES, features=["sqft", "outlook"], log_target=False)
    typed = ask("price", house={**at(8, 3), "outlook": "Shore"})["value"]
    assert typed - ask("price", house=at(8, 3))["value"] == pytest.approx(90_000, abs=2000)


def test_one_miscoded_sale_is_outvoted():
    miscoded = sale(random.Random(0), 8, 3).replace("Upland", "Shore")
    ask = session(f"{SALES}\n{miscoded}", features=["sqft", "outlook"], as_written=True)
    assert ask("price", house=at(8, 3))["typical"]["outlook"] == "Upland"
