"""The ratio study's order and its legal level. The sales are made up."""

import math

import pytest

from tests.made_up import session

# Each district's assessments, as a share of its prices.
SHARES = {"Area 10": 0.35, "Area 2": 0.36, "Area 1": 0.34, "Area 9": 0.25, "Area 11": 0.355}


def roll():
    lines = ["sqft,district,assessed value,price"]
    for n in range(200):
        sqft, (district, share) = 800 + 137 * n % 2300, list(SHARES.items())[n % 5]
        price = round(60_000 + 150 * sqft + 20_000 * math.sin(7 * n), -2)
        lines.append(f"{sqft},{district},{share * price * (1 + 0.02 * math.sin(n)):.0f},{price}")
    return "\n".join(lines)


def study(legal_level=None, **asked):
    ask = session(roll(), legal_level=legal_level)
    return ask("ratios", **{"by": "district", "of": "assessed value", **asked})


def areas(*numbers):
    return ["All", *(f"Area {number}" for number in numbers)]


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ({}, areas(1, 2, 9, 10, 11)),
        ({"is_descending": True}, areas(11, 10, 9, 2, 1)),
        ({"sort": 2}, areas(9, 1, 10, 11, 2)),
        ({"sort": 2, "is_descending": True}, areas(2, 11, 10, 1, 9)),
    ],
)
def test_the_groups_and_their_copy_are_in_the_order_asked_for(order, expected):
    found = study(**order)
    assert [group["name"] for group in found["groups"]] == expected
    copied = [line.split("\t")[0] for line in found["text"].splitlines()]
    assert copied[1:-1] == ["IAAO's range", *expected]


def test_a_column_without_figures_leaves_the_bands_in_order():
    assert study(by=None, sort=4)["groups"] == study(by=None)["groups"]


def test_only_the_district_far_from_the_legal_level_is_flagged():
    def flagged(found):
        return [group["name"] for group in found["groups"] if group["cells"][0]["is_flagged"]]

    assert flagged(study()) == areas(1, 2, 9, 10, 11)
    found = study(0.35)
    assert flagged(found) == ["Area 9"]
    assert found["ranges"] == ["0.315 to 0.385", "5 to 15", "0.98 to 1.03", "−0.05 to 0.05"]
    for kind in ("note", "text", "html"):
        assert "35% of market value" in found[kind]
        assert "Standard on Ratio Studies of 2013" in found[kind]


def test_the_bands_are_in_market_value():
    """The dearest price is about 540,000, and its assessment about 190,000."""
    highest = study(0.35, by=None)["groups"][-1]["name"].split(" to ")[1]
    assert float(highest.strip("$").replace(",", "")) == pytest.approx(540_000, rel=0.05)


def test_the_legal_level_leaves_a_study_of_the_model_alone():
    assert study(0.35, of=None) == study(of=None)


@pytest.mark.parametrize("level", [0, -0.35, 35])
def test_a_legal_level_is_a_share(level):
    assert "The legal level must be a share" in study(level)["error"]["message"]
