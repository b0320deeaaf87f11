"""Kinds of column and row that the default model must judge. The sales are made up."""

import pytest

from linreg_core import read_table
from tests.made_up import AREAS, PRICES, fitted, sixty_sales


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
