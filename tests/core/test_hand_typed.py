"""Small tables, where one odd cell carries much of the evidence."""

import numpy as np
import pytest

from linreg_core import read_table
from linreg_core.valuing.listings import read_listings
from tests.made_up import CLEAN, HOUSES, THETA, fitted, notice, refusal, written


def lines(text):
    return text.replace(" / ", "\n")


@pytest.mark.parametrize("odd", ["1600,POA", "call,POA"])
@pytest.mark.parametrize("position", [0, 1, 2])
def test_an_early_text_cell_does_not_become_the_header(odd, position):
    rows = ["2104,399900", "2400,369000", "1416,232000", "3000,539900"]
    rows.insert(position, odd)
    model = fitted("\n".join(["sqft,price", *rows]))
    assert (model.names[1], model.rows_used) == ("sqft", 4)
    assert f"Line {position + 2}," in notice(model, "bad_cell").message


@pytest.mark.parametrize(
    ("features", "text", "areas"),
    [
        (None, "ref,area,bedrooms / 12 Oak St,TBD,TBD / 14 Oak St,1700,3", [np.nan, 1700]),
        (None, "area,bedrooms / 1650,3 / 450,studio / 1800,3 / 1900,3", [1650, 450, 1800, 1900]),
        (["area"], "id,area / 1,1650 / 2,2000", [1650, 2000]),
        (["area"], "1650,3,0 / 2000,4,0", [1650, 2000]),
    ],
)
def test_every_listing_keeps_its_place(features, text, areas):
    model = fitted(CLEAN, features=features)
    found = read_listings(model.design, lines(text)).columns[0].values
    assert found == pytest.approx(np.array(areas), nan_ok=True)


@pytest.mark.parametrize("other", ["prix_m2", "Quadratmeterpreis", "pricepersqft", "parking price"])
def test_the_plain_price_is_the_target(other):
    text = written(f"prix,surface,{other}", lambda a, b, p, i: f"{p},{a},{p // a}")
    assert fitted(text).names == ["intercept", "surface"]


def test_an_unreadable_rent_is_not_passed_over():
    text = written("area,beds,rent", lambda a, b, p, i: f"{a},{b},${p} or 6 weeks at ${a}")
    assert refusal(text).code == "bad_target"


SUMS, MEANS = np.sum(HOUSES, axis=0), np.mean(HOUSES, axis=0).round(1)


@pytest.mark.parametrize(
    "foot",
    [
        ["North Total,9000,12,2000000", "Grand Total,{},{},{}".format(*SUMS)],
        [",{},{},{}".format(*SUMS), ",{},{},{}".format(*MEANS)],
        [f",{SUMS[0]},{MEANS[1]},{SUMS[2]}"],
        ["Average,{},{},{}".format(*MEANS), "Max,3980,5,1250000"],
    ],
)
def test_summary_rows_are_not_houses(foot):
    text = written("name,area,beds,price", lambda a, b, p, i: f"n{i},{a},{b},{p}")
    assert fitted(text + "\n".join(foot)).theta == THETA


def test_subtotals_go_and_a_grade_called_total_stays():
    def row(area, beds, price, index):
        subtotal = "\nTotal,{},{},{}".format(*np.sum(HOUSES[max(index - 2, 0) : index + 1], axis=0))
        return f"n{index},{area},{beds},{price}" + subtotal * (index % 3 == 2)

    assert fitted(written("name,area,beds,price", row)).theta == THETA
    graded = written(
        "works,area,price", lambda a, b, p, i: f"{'Total' if i % 3 else 'Part'},{a},{p}"
    )
    assert fitted(graded).rows_used == 14


@pytest.mark.parametrize("name", ["Max", "Average", "Sum Rd"])
def test_a_house_named_like_a_summary_stays(name):
    text = written(
        "name,area,beds,price", lambda a, b, p, i: f"{name if i == 13 else f'n{i}'},{a},{b},{p}"
    )
    assert fitted(text).theta == THETA


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("850k 920 1.2M 880", [850e3, np.nan, 1.2e6, np.nan]),
        ("850 920 1.2m 1.5m", [np.nan, np.nan, 1.2e6, 1.5e6]),
        ("5000 0.5acres 7200 6100", [5000, np.nan, 7200, 6100]),
        ("2000 195m2 1800 2600", [2000, np.nan, 1800, 2600]),
        ("2000sqft 1500 1800 2600", [2000, 1500, 1800, 2600]),
        ("85m 92.50 120.25 60.75", [85, 92.5, 120.25, 60.75]),
        ("99.125 101.250 104 105.375", [99.125, 101.25, 104, 105.375]),
        ("0 5% 0 10% 0", [0, 0.05, 0, 0.1, 0]),
    ],
)
def test_bare_numbers_beside_dressed_ones(cells, values):
    column = read_table("x,y\n" + "\n".join(f"{cell},0.5" for cell in cells.split()))["x"]
    assert column.values == pytest.approx(np.array(values), nan_ok=True)
    assert len(column.unreadable) == np.isnan(values).sum()


@pytest.mark.parametrize("form", ["${}", "${}.00 USD        "])
@pytest.mark.parametrize("slip", ["412,50", "4,12,5", "0,412"])
def test_one_slip_in_a_long_column_of_money(form, slip):
    prices = [200_000 + 137 * n for n in range(2000)]
    cells = [f"{price:,}" for price in prices]
    cells[1001], prices[1001] = slip, np.nan
    column = read_table("x\tprice\n" + "\n".join(f"1\t{form.format(c)}" for c in cells))["price"]
    assert column.values == pytest.approx(np.array(prices), nan_ok=True)
    assert column.unreadable.tolist() == [1001]


def test_half_bedrooms_do_not_settle_the_prices():
    text = lines("Fläche;Zimmer;Preis / 85;2.5;399.900 / 120;4;529.000 / 60;2;232.000")
    assert refusal(text).code == "decimal_mark"
    assert read_table(text, decimal=",")["Preis"].values[0] == 399900


def test_a_thousands_comma_cannot_hide_in_an_empty_column():
    text = written("area,beds,price,notes", lambda a, b, p, i: f"{a},{b},{p},")
    assert fitted(text + "1600,3,329,900,").theta == THETA
    assert (
        refusal(lines("area,price,notes / 2104,399,900 / 1600,330,000 / 900,150,500")).code
        == "ragged"
    )


def test_a_block_of_figures_beside_the_table():
    side = ["Average,455007", "Highest,1250000", "Lowest,171500"]
    text = written(
        "area,beds,worth,,,", lambda a, b, p, i: f"{a},{b},{p},,{side[i] if i < 3 else ','}"
    )
    assert fitted(text).theta == THETA


@pytest.mark.parametrize("header", ["area\t\tbeds\tprice", "area\tbeds\tprice"])
@pytest.mark.parametrize("short", [1000, 9000])
def test_columns_lined_up_with_tabs(header, short):
    text = written(header, lambda a, b, p, i: f"{a}\t" + "\t" * (a < short) + f"{b}\t{p}")
    assert fitted(text).theta == THETA


@pytest.mark.parametrize(
    ("cells", "years"),
    [
        ("15/06/50 20/06/21", [1950, 2021]),
        ("15-Jun-50 20-Jun-21", [1950, 2021]),
        ("06.2020 03.2021", [2020, 2021]),
        ("202006 202103", [2020, 2021]),
    ],
)
def test_short_dates(cells, years):
    table = read_table("date,price\n" + "\n".join(f"{cell},1" for cell in cells.split()))
    assert table["date"].values.astype(int).tolist() == years


def test_a_year_of_two_digits_may_come_first():
    text = lines("sold,price / 23-01-03,1 / 23-02-15,2 / 24-03-28,4")
    assert refusal(text).fixes[-1].change == {"date_order": "ymd"}
    assert read_table(text, date_order="ymd")["sold"].values.astype(int).tolist() == [
        2023,
        2023,
        2024,
    ]


def test_names_that_differ_only_by_a_sign_stay_apart():
    model = fitted(CLEAN.replace("area,bedrooms", "Tax $,Tax %"), features=["Tax $", "Tax %"])
    listings = read_listings(model.design, "tax %,tax $\n3,1650")
    assert [column.values[0] for column in listings.columns] == [1650, 3]
