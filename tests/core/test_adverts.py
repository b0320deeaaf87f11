"""Made-up listings, laid out as property sites copy."""

import re
from datetime import date, timedelta

import numpy as np
import pytest

from linreg_core import fit, read_table
from linreg_core.reading.cells.dates import format_date
from linreg_core.valuing.listings import read_listings
from tests.made_up import HOUSES, INPUTS, fitted, notice, refusal, session, written

CARDS = {
    "run together": "${p:,}{b} bds2 ba{a:,} sqftHouse for sale\n{i} Elm St, Quay, WA 98406",
    "price cut": "{i} Elm St\n${p:,}\n{b} bds2 ba{a:,} sqft - House for sale\n{cut}",
    "fees": "NEW\n${p:,}\nEst. $3,412/mo\n{b} beds\n2 baths\n{a:,} sq ft\n$250 HOA\n$212/sq ft",
    "badge": "{i} Elm St\nPrice drop\n${p:,}\n{b} beds 2 baths {a:,} sq ft",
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


# Sold on d, listed on e, and sold before on f.
DATED = {
    "day first": "{i} Elm St, Quay\nFlat\n{b} bed\n{a} sq ft\nSold {d.day} {d:%b %Y}\n£{p:,}",
    "badge": "SOLD {d:%b} {d.day}, {d:%Y}\n${p:,}\n{b} beds\n{a:,} sq ft\n{i} Elm St, Quay, WA",
    "date last": "${p:,}\n{b} bds2 ba{a:,} sqft - Sold\n{i} Elm St, Quay\nSold {d:%m/%d/%y}",
    "under a former price": "${p:,}\n${was:,}\n{b} bd {a} sqft\n{i} Elm St\nSold on {d:%m/%d/%Y}",
    "label above": "{i} Elm St\n{b} beds {a} sq ft\nAdded on\n{e:%d/%m/%Y}\nDate sold\n"
    "{d:%d/%m/%Y}\nSold price\n£{p:,}",
    "bare": "{i} Elm St\n£{p:,}\n{d:%d %B %Y}\n{b} beds {a} sq ft",
    "auction": "Sold at auction {d:%d %b %Y}\n${p:,}\n{i} Elm St, Quay\n{b} Beds\n{a}m²\nHouse",
    "german": "Lindenweg {i}, Kai\nVerkauft am {d:%d.%m.%Y}\n{p} €\n{a} m²\n{b} Zi.\nBaujahr 1987",
    "line": "{i} Elm St Sold {d.day} {d:%b %Y} £{p:,} {b} bed {a} sq ft",
    "bare in a line": "{i} Elm St ${p:,} {b} bd {a:,} sqft {d:%Y-%m-%d}",
    "two in a line": "{i} Elm St ${p:,} {b} bd {a} sqft Listed {e:%m/%d/%Y} Sold {d:%m/%d/%Y}",
    "last sold in a line": "{i} Elm St ${was:,} {b} bd {a} sqft Last sold {d:%d %b %Y} for ${p:,}",
    "estimate first": "{i} Elm St\n{b} beds {a} sq ft\nOur estimate\n£{was:,}\nLast sold\n"
    "{d:%d %b %Y}\n£{p:,}",
    "estimate last": "{i} Elm St\n{b} beds {a} sq ft\nLast sold\n{d:%d %b %Y}\n£{p:,}\n"
    "Estimated price\n£{was:,} - £999,000",
    "asking price": "{i} Elm St\n{b} beds {a} sq ft\n£{p:,}\nSold {d:%d %b %Y}\nListed at £{was:,}",
    "earlier sale": "{i} Elm St\n£{p:,}\n{b} beds {a} sq ft\nSold {d:%d %b %Y}\n"
    "Previously sold {f:%d %b %Y} for £{old:,}",
    "history in rows": "{i}, Elm Road, Quay\n{b} bed {a} sq ft\nDate sold\tPrice\n"
    "{d:%d %b %Y}\t£{p:,}\tFreehold\n{f:%d %b %Y}\t£{old:,}\tFreehold",
    "oldest first": "{i} Elm St\n{b} bed {a} sq ft\n£{old:,}\n{f:%d %b %Y}\n£{p:,}\n{d:%d %b %Y}",
    "history above": "{i} Elm St\n{d:%d %b %Y}\n£{p:,}\n{f:%d %b %Y}\n£{old:,}\n{b} bed {a} sq ft",
    "history under a price": "${p:,}\n{b} bd {a} sqft\n{i} Elm St\nPrice history\n"
    "{d:%m/%d/%Y} Sold ${p:,}\n{e:%m/%d/%Y} Listed for sale ${was:,}\n{f:%m/%d/%Y} Sold ${old:,}",
    "history in lines": "SOLD {d:%b %d, %Y}\n${p:,}\n{b} beds {a} sq ft\n{i} Elm St\n"
    "{d:%b %d, %Y}\nSold (MLS)\n${p:,}\n{e:%b %d, %Y}\nListed\n${was:,}\n"
    "{f:%b %d, %Y}\nSold\n${old:,}",
}
DAYS = [date(2018, 1, 20) + timedelta(days=197 * (5 * i % 14)) for i in range(len(HOUSES))]


def copied(card, gap="", heading=""):
    cuts = ["Price cut: $125,000 (Oct 3)", "3 days on the site", "$10,000 off"]
    cards = []
    for i, ((a, b, p), d) in enumerate(zip(HOUSES, DAYS, strict=True)):
        days = {"d": d, "e": d - timedelta(days=50), "f": d - timedelta(days=3000)}
        prices = {"p": p, "was": p + 20_000, "old": p // 2}
        cards.append(card.format(a=a, b=b, i=100 + i, cut=cuts[i % 3], **prices, **days))
    return heading + f"\n{gap}".join(cards)


def houses_in(table):
    rooms = table.find("beds") or table["rooms"]
    return list(zip(table["area"].values, rooms.values, table["price"].values, strict=True))


def has_own_addresses(table):
    numbers = [re.findall(r"\b1\d\d\b", name) for name in table["listing"].cells]
    return numbers == [[str(100 + i)] for i in range(len(HOUSES))]


def days_in(table):
    return [date.fromisoformat(format_date(year)) for year in table["sold"].values]


@pytest.mark.parametrize("heading", ["", "Homes for sale\nSorted by newest\n"])
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("kind", CARDS)
def test_each_card_is_one_house(kind, gap, heading):
    table = read_table(copied(CARDS[kind], gap, heading))
    assert houses_in(table) == HOUSES
    assert {each.code for each in table.origin.notices} <= {"passed_over"}
    assert "{i}" not in CARDS[kind] or has_own_addresses(table)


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


@pytest.mark.parametrize("heading", ["", "Sold homes\nSorted by newest\n"])
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("kind", DATED)
def test_a_card_has_the_price_and_the_date_of_its_latest_sale(kind, gap, heading):
    table = read_table(copied(DATED[kind], gap, heading))
    assert (houses_in(table), days_in(table)) == (HOUSES, DAYS)
    assert has_own_addresses(table)
    assert not any(
        str(d.year) in name for d, name in zip(DAYS, table["listing"].cells, strict=True)
    )


@pytest.mark.parametrize("label", ["Last sold: {d:%B %Y}", "Sold {d:%m/%Y}", "Sold in {d:%b '%y}"])
def test_a_month_is_a_date_of_sale(label):
    table = read_table(copied("{i} Elm St\n£{p:,}\n{b} beds {a} sq ft\n" + label))
    assert days_in(table) == [day.replace(day=1) for day in DAYS]
    assert (table["listing"].texts([0]), table.origin.notices) == (["100 Elm St"], ())


def test_a_year_of_sale_stands_for_its_middle():
    table = read_table(copied("{i} Elm St {b} bd {a} sqft Last sold in {d:%Y} for ${p:,}"))
    assert (houses_in(table), days_in(table)) == (HOUSES, [date(d.year, 7, 1) for d in DAYS])


def test_a_card_with_no_size_keeps_its_own_history():
    text = copied("{i} Elm St\n3 bed\n{d:%d %b %Y} £{p:,}\n{f:%d %b %Y} £{old:,}")
    table = read_table(text.replace("103 Elm St\n3 bed", "103 Elm St"))
    assert (table["price"].values.tolist(), days_in(table)) == ([p for *_, p in HOUSES], DAYS)


def test_a_blank_line_under_a_title_parts_no_card():
    text = copied("{b} bed flat\n{i} Elm St\n\n£{p:,}\n{b} beds {a} sq ft", "\n")
    table = read_table(re.sub(r"\d bed flat(?=\n103)", "Loft", text))
    assert houses_in(table) == HOUSES
    assert has_own_addresses(table)


@pytest.mark.parametrize(
    "line",
    [
        "Listed on {d:%d %b %Y}",
        "Reduced on {d:%d/%m/%Y}",
        "Open house\n{d:%a, %b %d, %Y}",
        "Price cut: $10,000 ({d:%m/%d/%y})",
        "Completed {d:%B %Y}",
        "Available from {d:%B %Y}",
        "Bezugsfrei ab {d:%d.%m.%Y}",
    ],
)
def test_other_dates_are_not_those_of_sales(line):
    table = read_table(copied("{i} Elm St\n${p:,}\n{b} beds {a} sq ft\n" + line))
    assert (houses_in(table), table.find("sold")) == (HOUSES, None)
    assert "18" in table.origin.notices[0].message


def test_a_size_or_an_address_is_no_date():
    table = read_table(
        copied("3/2015 Elm St ${p:,} {b} bd 12 May {a} sqft").replace("12 May", "Mar")
    )
    assert (houses_in(table), table.find("sold")) == (HOUSES, None)


def test_an_open_order_of_day_and_month_is_asked_about():
    text = copied("{i} Elm St ${p:,} {b} bd {a} sqft Sold {b}/{d:%m/%Y}")
    assert refusal(text).code == "date_order"
    assert days_in(read_table(text, date_order="dmy"))[0] == date(2018, 1, HOUSES[0][1])


def test_made_up_sales_over_years_are_valued_at_the_latest():
    model = fitted((INPUTS / "faults/cards_with_dates.txt").read_text("utf-8"))
    listings = read_listings(model.design, "Flat 1, Quarry Road\n2 bed\n65 sq m\n")
    value = fit(model.table).predict(listings)[0]
    assert value == pytest.approx(360_000, rel=0.03)


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("every", [1, 3])
@pytest.mark.parametrize("kind", ["day first", "badge", "date last", "bare", "history in rows"])
def test_a_blank_line_anywhere_in_a_card_moves_nothing(kind, every, gap):
    lines = copied(DATED[kind]).split("\n")
    height = len(lines) // len(HOUSES)
    for blank in range(1, height):
        cards = [lines[start : start + height] for start in range(0, len(lines), height)]
        for card in cards[::every]:
            card.insert(blank, "")
        table = read_table(f"\n{gap}".join(map("\n".join, cards)))
        assert (houses_in(table), days_in(table)) == (HOUSES, DAYS), blank
        assert has_own_addresses(table), blank


@pytest.mark.parametrize(
    ("card", "examples"),
    [
        (
            "{i} Elm St\n${p:,}\nEst. $3,412/mo\n{b} bd {a} sqft\nFlat",
            '"Est. $3,412/mo" and "Flat"',
        ),
        ("{i} Elm St ${p:,} $212/sqft {b} bd {a} sqft Built 1987", '"$212/sqft" and "Built 1987"'),
        (CARDS["labelled lot"], '"Lot size: 9,000 sqft"'),
    ],
)
def test_the_page_says_what_was_passed_over(card, examples):
    message = f"Other details of the listings are passed over, such as {examples}."
    assert notice(fitted(copied(card)), "passed_over").message == message
    assert message in [each["title"] for each in session(copied(card))("decisions")]


@pytest.mark.parametrize("kind", ["numbers over labels", "labels over numbers", "labels in a line"])
def test_labels_are_not_said_to_be_passed_over(kind):
    assert read_table(copied(CARDS[kind])).origin.notices == ()


def test_cards_to_value_take_the_names_and_the_units_of_the_model():
    text = written("GLA,Bedrooms,Close Date,Price", lambda a, b, p, i: f"{a},{b},{DAYS[i]},{p}")
    model = fitted(text)
    cards = "1 Elm St\n3 beds 100 m²\nSold 1 Jul 2020\n\n2 Elm St\n4 beds 2,000 sq ft\n"
    houses = read_listings(model.design, cards).by_name
    assert houses["GLA"].values == pytest.approx([1076.39, 2000], abs=0.01)
    assert houses["Bedrooms"].values.tolist() == [3, 4]
    assert np.isnan(houses["Close Date"].values[0]), "its last sale is not the date of its value"


FLATS = (INPUTS / "faults/cards_with_dates.txt").read_text("utf-8")


def test_a_card_for_sale_among_sold_ones_is_valued_and_not_fitted():
    offered = "Flat 1, Quarry Road, Exampleton\nFor sale\n2 bed\n1 bath\n65 sq m\n£499,000\n"
    found = session(f"{FLATS.strip()}\n\n{offered}")("fit", may_take_long=True)["model"]
    assert (found["rows_used"], found["unpriced"]) == (12, 1)
    assert [term["theta"] for term in found["terms"]] == pytest.approx(fitted(FLATS).theta)


def test_the_labels_of_what_is_passed_over_stay_out_of_the_name():
    card = (
        "${p:,}\n3 beds 2 baths {a:,} sq ft\n{i} Elm St\n$288/sq ft · 0.25 acre lot\nEst. value $9"
    )
    table = read_table("\n\n".join(card.format(p=p, a=a, i=a) for a, _, p in HOUSES))
    assert table["listing"].texts([0]) == [f"{HOUSES[0][0]} Elm St"]


def test_cards_that_were_named_before_they_had_dates_are_still_found():
    # As release 5.0 named the second and the fourth.
    stored = ["9:e2f3bebf1b0e2844", "25:d92cab4e8c56f89f"]
    identities = read_table(FLATS).identities
    assert identities.find(stored) == [1, 3]
    other = read_table(FLATS.replace("£335,000", "£336,000")).identities
    assert other.find(identities.of([1, 3])) == [None, 3]
