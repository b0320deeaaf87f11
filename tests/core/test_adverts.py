"""Made-up listings, laid out as property sites copy."""

import pytest

from linreg_core import read_table
from tests.made_up import HOUSES, fitted, notice

CARDS = {
    "run together": "${p:,}{b} bds2 ba{a:,} sqftHouse for sale\n{i} Elm St, Quay, WA 98406",
    "price cut": "{i} Elm St\n${p:,}\n{b} bds2 ba{a:,} sqft - House for sale\n{cut}",
    "fees": "NEW\n${p:,}\nEst. $3,412/mo\n{b} beds\n2 baths\n{a:,} sq ft\n$250 HOA\n$212/sq ft",
    "former price": "${p:,}\n${was:,}\n{b} beds 2 baths {a:,} sq ft\n{i} Elm St",
    "numbers over labels": "${p:,}\n{b}\nBeds\n2\nBaths\n{a:,}\nSq Ft\n{i} Elm St",
    "labels over numbers": "{i} Elm St\n£{p:,}\nBEDROOMS\n{b}\nBATHROOMS\n2\nSIZE\n{a:,} sq ft",
    "labels in a line": "{i} Elm St Price: ${p:,} Beds: {b} Baths: 2 Sq Ft: {a:,}",
    "labelled lot": "Price: ${p:,}\nBeds: {b}\nLot size: 9,000 sqft\nLiving area: {a} sqft",
    "title first": "{b} bedroom house for sale\n£{p:,}\n{i} Elm St\n{b} beds 2 baths {a:,} sq ft",
    "short title": "{b} bed flat\n£{p:,}\n{b} beds 2 baths {a:,} sq ft",
    "title last": "£{p:,}\n{a:,} sq. ft\n{b} bed terraced house for sale\n{i} Elm St",
    "description": "£{p:,}\n{b} beds\n{a} sq ft\nA fine home with a 1 bedroom annexe in the garden",
    "german": "Wohnung {i}\n{p} €\nKaufpreis\n{a} m²\nWohnfläche\n{b}\nZi.\n500 m²\nGrundstück",
    "german line": "Haus am See {i}\n{p} €{a} m²{b} Zi.\n3.400 €/m²",
    "parking": "${p:,}\n{i} Elm St, Quay\n{b} Beds\n2 Baths\n2 Parking\n{a}m²\nHouse",
    "lettings": "£{p:,} pcm\n{i} Elm St\n{b} beds {a} sq ft",
}


def copied(card, gap="", heading=""):
    cuts = ["Price cut: $125,000 (Oct 3)", "3 days on the site", "$10,000 off"]
    cards = [
        card.format(a=a, b=b, p=p, was=p + 20_000, i=100 + i, cut=cuts[i % 3])
        for i, (a, b, p) in enumerate(HOUSES)
    ]
    return heading + f"\n{gap}".join(cards)


def houses_in(table):
    rooms = table.find("beds") or table["rooms"]
    return list(zip(table["area"].values, rooms.values, table["price"].values, strict=True))


@pytest.mark.parametrize("heading", ["", "Homes for sale\nSorted by newest\n"])
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("kind", CARDS)
def test_each_card_is_one_house(kind, gap, heading):
    table = read_table(copied(CARDS[kind], gap, heading))
    assert (houses_in(table), table.origin.notices) == (HOUSES, ())


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("column", ["price", "area"])
def test_a_card_that_lacks_a_fact_is_named_and_shifts_no_other(column, gap):
    area, _, price = HOUSES[3]
    text = copied("${p:,}\n{b} beds {a:,} sq ft\n{i} Elm St", gap)
    fact = f"${price:,}" if column == "price" else f"{area:,} sq ft"
    model = fitted(text.replace(fact, "Ask"))
    found = houses_in(model.table)
    assert found[:3] + found[4:] == HOUSES[:3] + HOUSES[4:]
    assert f"no {column} in 1 (line " in notice(model, "listing_gaps").message
