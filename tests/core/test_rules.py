"""Kinds of column and row that the default model must judge. The sales are made up."""

import pytest

from linreg_core import read_table
from tests.made_up import AREAS, PRICES, fitted, sixty_sales, suggest, written


def test_a_tax_with_a_threshold_is_a_leak_under_any_name():
    model = fitted(sixty_sales(vero=[round(max(price - 250_000, 0) * 0.05) for price in PRICES]))
    assert [column.name for column in model.choice.features] == ["sqft"]


def test_an_unknown_status_beside_known_ones_is_no_sale():
    statuses = ["verkauft", "verkauft", "verkauft", "zu verkaufen", "zurückgezogen"] * 12
    assert fitted(sixty_sales(stand=statuses)).rows_used == 36


def test_a_price_beside_its_total_is_the_rate():
    text = sixty_sales(total=[round(p * a / 10_000, 1) for p, a in zip(PRICES, AREAS, strict=True)])
    assert fitted(text.replace("total", "total price")).choice.target.name == "total price"


@pytest.mark.parametrize(
    "heading", ["flat with 12 m² balcony; {} m²", "garden of 600 m²; {} m² with balcony"]
)
def test_the_area_in_a_heading_is_that_of_the_home(heading):
    rows = [f"{heading.format(50 + n)},{price}" for n, price in enumerate(PRICES)]
    table = fitted("\n".join(["title,price", *rows])).table
    assert table["floor area"].values.tolist() == list(range(50, 110))


def test_the_year_and_month_of_something_else_are_no_date_of_sale():
    years, months = [2018 + n % 4 for n in range(60)], [1 + n % 12 for n in range(60)]
    table = read_table(sixty_sales(**{"inspection year": years, "inspection month": months}))
    assert not table.find("date of sale")


def test_one_cell_with_a_multiple_does_not_spoil_its_column():
    table = read_table(sixty_sales(built=["150k", *range(1950, 2009)]))
    assert table["built"].unreadable.tolist() == [0]


def test_among_few_sales_time_is_tried_before_a_feature_that_follows_it():
    def row(area, beds, _, n):
        years, luck = n / 2, 0.03 * (-1) ** n
        price = round(200 * area * 1.06**years * (1 + luck + 0.06 * (n % 4 // 2)))
        # By chance the garden follows the price a little more closely than the date does.
        garden = round(100 + 20 * years + 100 * luck)
        return f"{area},{beds},{n % 3},{garden},{2018 + n // 2}-{1 + n % 2 * 6:02}-15,{price}"

    model = fitted(written("sqft,beds,baths,garden,sold,price", row))
    assert "sold" in [column.name for column in model.choice.features]


DAYS = [5 + 11 * n % 47 for n in range(60)]


@pytest.mark.parametrize(
    "name", ["DOM", "CDOM", "DaysOnMarket", "Weeks listed", "# of offers", "Views", "Price cuts"]
)
def test_a_fact_of_the_sale_is_a_feature_only_if_ticked(name):
    text = sixty_sales(**{name: DAYS})
    model = fitted(text)
    assert (model.names[1:], model.choice.reasons[name].code) == (["sqft"], "of_the_sale")
    assert name not in (suggest(read_table(text)).settings.features or ())
    assert name in fitted(text, ticks={name: True}).names
    assert name in fitted(text, textbook=True).names
    assert name in fitted(text.replace("sqft", "mileage")).names


@pytest.mark.parametrize("name", ["View", "Views", "Sea views"])
def test_a_view_is_a_fact_of_the_home(name):
    assert name in fitted(sixty_sales(**{name: [days % 5 for days in DAYS]})).names
