"""What only a whole column of dates can show."""

from datetime import date

import pytest

from linreg_core import read_table
from linreg_core.reading.cells import date_column
from linreg_core.reading.cells.columns import read_like
from linreg_core.reading.cells.dates import format_date
from linreg_core.reading.cells.packed import Cells
from tests.made_up import INPUTS, fitted, refusal


@pytest.fixture(autouse=True)
def in_2026(monkeypatch):
    class Fixed(date):
        @classmethod
        def today(cls):
            return cls(2026, 6, 1)

    monkeypatch.setattr(date_column, "date", Fixed)


def days(column):
    return list(map(format_date, column.values))


def test_an_old_date_is_not_put_in_the_future():
    built = read_table("built,price\n1/15/35,1\n1/15/62,2\n1/15/99,3\n1/15/04,5")["built"]
    assert [day[:4] for day in days(built)] == ["1935", "1962", "1999", "2004"]
    assert days(read_like(built, Cells.of(["1/15/31", "2031-01-15"]))) == [
        "1931-01-15",
        "2031-01-15",
    ]


def test_years_that_span_a_century_are_asked_about():
    path = INPUTS / "judgement/built_two_digit_years.csv"
    fix = next(fix for fix in refusal(path).fixes if fix.label == "From 1921 to 2016")
    built = read_table(path, **fix.change)["date built"]
    assert (min(days(built))[:4], max(days(built))[:4]) == ("1921", "2016")
    assert "date built" not in fitted(path, **refusal(path).fixes[-1].change).names


def test_half_swapped_days_are_swapped_back_unless_the_user_objects():
    path = INPUTS / "judgement/half_swapped_dates.xlsx"
    sold = read_table(path)["sale date"]
    assert days(sold)[:2] == ["2023-07-03", "2023-08-27"]
    assert days(read_like(sold, Cells.of(["2023-03-07"]))) == ["2023-03-07"]
    assert days(read_like(sold, Cells.of(["2023-03-07", "27/08/2023"]))) == days(sold)[:2]
    as_written = read_table(path, **sold.notices[0].fixes[0].change)["sale date"]
    assert days(as_written)[0] == "2023-03-07"


def test_a_day_beside_a_month_is_no_year():
    path = INPUTS / "claims/mon_day.csv"
    assert read_table(path)["sale date"].remark == "days without a year"
    sold = read_table(path, roles={"sale date": "date"})["sale date"]
    assert days(sold)[:2] == ["2026-06-06", "2026-08-22"]


@pytest.mark.parametrize("ends", ["Jan 31,Feb 28,Mar 31,Apr 30", "Mar-31,Jun-30,Sep-30,Dec-31"])
def test_the_ends_of_months_are_days(ends):
    table = read_table("date,price\n" + "".join(f"{end},5\n" for end in ends.split(",")))
    assert table["date"].remark == "days without a year"


def test_months_of_coming_years_stay_dates():
    table = read_table("due,price\nFeb-28,1\nMar-28,2\nFeb-29,3\nJun-30,4")
    assert days(table["due"]) == ["2028-02-01", "2028-03-01", "2029-02-01", "2030-06-01"]


def test_one_slip_does_not_set_the_order():
    path = INPUTS / "claims/one_month_first_date.csv"
    assert refusal(path).code == "date_order"
    sold = read_table(path, date_order="dmy")["Datum"]
    assert len(sold.unreadable) == 1
    assert format_date(sold.values[1]) == "2022-11-01"
