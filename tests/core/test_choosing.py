import math

import numpy as np
import pytest

from linreg_core import Filter, read_table
from tests.made_up import CLEAN, HOUSES, THETA, fitted, least_squares, notice, refusal, written


def with_column(name, cell, first=False):
    def row(area, beds, price, index):
        extra = cell(area, beds, price, index)
        return f"{extra},{area},{beds},{price}" if first else f"{area},{beds},{price},{extra}"

    return written(f"{name},area,beds,price" if first else f"area,beds,price,{name}", row)


def features(model):
    return [column.name for column in model.design.columns]


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [
        ("listing_id", lambda a, b, p, i: 7000 + i * i, "an identifier"),
        ("No.", lambda a, b, p, i: i + 1, "a row number"),
        ("address", lambda a, b, p, i: f"{i} Elm St", "a name or a reference"),
        ("notes", lambda a, b, p, i: f"seen on day {i}", "free text"),
        ("list price", lambda a, b, p, i: p + 1000 * (i * 7 % 5), "named as a price"),
        ("state", lambda a, b, p, i: "OR", "the same in every row"),
        ("hoa", lambda a, b, p, i: i if i < 3 else "", "mostly empty"),
        ("ppsf", lambda a, b, p, i: round(p / a), "computed from the target: price ÷ area"),
        ("k", lambda a, b, p, i: f"{p / a:.2f}", "computed from the target: price ÷ area"),
        ("cut", lambda a, b, p, i: p // a, "computed from the target: price ÷ area"),
        ("per bed", lambda a, b, p, i: round(p / b), "computed from the target: price ÷ beds"),
        ("commission", lambda a, b, p, i: round(p * 0.03), "computed from the target: a fixed"),
        ("log_price", lambda a, b, p, i: f"{math.log(p):.4f}", "computed from the target: the log"),
    ],
)
def test_columns_that_stay_out_by_default(name, cell, reason, first):
    model = fitted(with_column(name, cell, first))
    assert model.theta == THETA
    assert model.choice.reasons[name].text.startswith(reason)


def test_a_rounded_copy_stays_out_and_can_be_brought_in():
    text = with_column("sqm", lambda a, b, p, i: f"{a * 0.09290304:.2f}")
    model = fitted(text)
    assert model.theta == THETA
    assert "sqm (a rounded copy of area" in notice(model, "columns_left_out").message
    assert np.isfinite(fitted(text, features=["area", "sqm"]).theta).all()


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("month", lambda a, b, p, i: i + 1),
        ("No. of baths", lambda a, b, p, i: i % 3 + 1),
        ("lot", lambda a, b, p, i: 3 * a + 40 * (i * 7 % 5)),
    ],
)
def test_real_features_stay(name, cell):
    assert features(fitted(with_column(name, cell))) == ["area", "beds", name]


def test_exact_teaching_data_keeps_its_features():
    assert fitted(
        written("area,beds,price", lambda a, b, p, i: f"{a},{b},{200 * a}")
    ).theta == pytest.approx([0, 200, 0], abs=1e-9)
    assert fitted("1,3\n2,5\n3,7\n4,9").theta == pytest.approx([1, 2])


@pytest.mark.parametrize("name", ["id", "No", ""])
def test_the_only_feature_stays(name):
    assert fitted(f"{name},price\n1,3\n2,5\n3,7\n4,9").theta == pytest.approx([1, 2])


@pytest.mark.parametrize(
    ("header", "target"),
    [
        ("SalePrice,a,b,c", "SalePrice"),
        ("list price,sold price,price per sqft,c", "sold price"),
        ("a,median_house_value,b,c", "median_house_value"),
        ("a,b,c,d", "b"),
    ],
)
def test_default_target(header, target):
    text = written(header, lambda a, b, p, i: f"{a},{p},{b},{i % 2}")
    assert fitted(text).design.target.name == target


def test_an_unreadable_price_column_is_not_passed_over():
    text = written("area,beds,price", lambda a, b, p, i: f"{a},{b},{p} or 6 times {a}")
    assert '"price" looks like the target' in refusal(text).message


@pytest.mark.parametrize("header", ["area,beds,price", ""])
def test_a_constant_target_is_named(header):
    assert "is 5 in every row" in refusal(written(header, lambda a, b, p, i: f"{a},{b},5")).message


def test_categories_baseline_pooling_and_missing_level():
    kinds = [
        "flat",
        "House",
        "house",
        "house ",
        "house",
        "house",
        "flat",
        "flat",
        "NA",
        "",
        "boat",
        "barn",
        "None",
        "None",
    ]
    text = with_column("kind", lambda a, b, p, i: kinds[i])
    model = fitted(text)
    assert model.names[3:] == ["kind = (missing)", "kind = None", "kind = flat", "kind = (other)"]
    groups = [("NA", ""), ("None",), ("flat",), ("boat", "barn")]
    x = [
        [a, b, *(kind in group for group in groups)]
        for (a, b, _), kind in zip(HOUSES, kinds, strict=True)
    ]
    assert model.theta == pytest.approx(least_squares(x, [p for *_, p in HOUSES]))
    changed = fitted(text, baselines={"kind": "flat"}, pool_below=1)
    assert "kind = boat" in changed.names
    assert "kind = flat" not in changed.names


def test_zip_codes_are_categories_however_they_were_saved():
    text = with_column(
        "Zip Code", lambda a, b, p, i: ["02134", "2134", "02134-1001", "98101"][i % 4]
    )
    assert fitted(text).names[3:] == ["Zip Code = 98101"]


def test_roles_can_be_changed():
    assert "bedrooms = 2" in fitted(CLEAN, roles={"bedrooms": "category"}).names
    text = with_column("No", lambda a, b, p, i: i + 1)
    assert features(fitted(text, roles={"No": "number"}))[-1] == "No"


def test_few_gaps_are_dropped_and_many_are_filled():
    one, two = CLEAN + "1800,,500000\n", CLEAN + "1800,,500000\n,2,300000\n"
    # A tenth of the rows may go, but among homes only a fiftieth.
    other = fitted(one.replace("area,bedrooms,price", "a,b,y"))
    assert other.theta == THETA
    assert "1 row" in notice(other, "rows_dropped").message
    assert fitted(one).rows_used == 15
    assert fitted(two, missing="drop").theta == THETA
    # Each gap is alone under its term for "unknown", so the other rows decide the rest.
    assert fitted(two).theta[[0, 1, 3]] == THETA
    assert "2 rows" in notice(fitted(two), "rows_filled").message


def test_rows_are_left_out_by_value_or_by_line():
    text = with_column("status", lambda a, b, p, i: "Sold") + "900,2,1,sold\n800,2,99000,active\n"
    rules = [Filter("price", "below", "$1,000"), Filter("status", "is not", "sold")]
    assert fitted(text, filters=rules).theta == THETA
    assert fitted(text, skip_lines=[16, 17]).theta == THETA
    assert fitted(text, as_written=True).rows_used == 16


def test_a_rule_that_cannot_work_says_so_and_can_be_removed():
    def rule(value):
        return [{"column": "price", "test": "below", "value": value}]

    idle = notice(fitted(CLEAN, filters=rule("5")), "idle_filter")
    refused = refusal(CLEAN, filters=rule("cheap"))
    assert "no row where price is below 5" in idle.message
    assert 'price is below cheap cannot be left out: "cheap" is not a number' in refused.message
    assert idle.fixes[0].change == refused.fixes[0].change == {"filters": []}


def test_several_levels_can_be_kept_and_any_line_brought_back():
    text = with_column("zip", lambda a, b, p, i: 98100 + i % 4)
    rules = [Filter("zip", "is not", code) for code in ("98100", "98101", "98102")]
    assert fitted(text, filters=rules).rows_used == 11
    assert fitted(text, filters=rules, keep_lines=[5]).rows_used == 12
    with_total = CLEAN + "{},{},{}".format(*np.sum(HOUSES, axis=0))
    assert [fitted(with_total, keep_lines=lines).rows_used for lines in ([], [16])] == [14, 15]


@pytest.mark.parametrize("name", ["HOA fee", "Concessions", "garage sqft"])
def test_a_blank_fee_is_none_and_a_blank_extra_can_be(name):
    text = with_column(name, lambda a, b, p, i: 100 + i * i if i % 3 else "")
    change = notice(fitted(text), "rows_filled").fixes[-1].change if "garage" in name else {}
    x = [[a, b, 100 + i * i if i % 3 else 0] for i, (a, b, _) in enumerate(HOUSES)]
    model = fitted(text, **change, ticks={name: True})
    assert model.theta == pytest.approx(least_squares(x, [p for *_, p in HOUSES]))
    assert model.predict([[1650, 3, ""]]) == pytest.approx(model.theta @ [1, 1650, 3, 0])


def test_real_zeros_stay_and_a_year_of_zero_does_not():
    for name in ("basement sqft", "yr_renovated", "pool area"):
        model = fitted(with_column(name, lambda a, b, p, i: 1990 + i if i % 2 else 0))
        assert (model.choice.gaps, model.names[-1]) == ([], name)
    model = fitted(with_column("built", lambda a, b, p, i: 1990 + i if i else 0), missing="drop")
    assert model.rows_used == 13


def test_a_level_is_one_however_its_accents_are_composed_or_its_letters_widened():
    spellings = ["Orléans", "Orle\u0301ans", "ＯＲＬÉＡＮＳ", "Tours"]
    assert fitted(with_column("ville", lambda a, b, p, i: spellings[i % 4])).names[3:] == [
        "ville = Tours"
    ]


def test_a_row_that_decides_a_slope_is_set_aside_among_homes_and_else_asked_about():
    text = CLEAN + "4200,3,3000000"
    assert fitted(text).theta == THETA
    model = fitted(text.replace("area,bedrooms,price", "a,b,y"))
    assert (model.rows_used, "Line 16" in model.questions[0].message) == (15, True)


def test_a_column_with_one_number_among_other_words_is_not_called_constant():
    terms = ["1 Year"] * 11 + ["Month-to-month"]
    rows = [f"{50 + 3 * n},{terms[n % 12]},{900 + 40 * n + 25 * (n % 5)}" for n in range(48)]
    model = fitted("\n".join(["area,agreement,rent", *rows]))
    assert model.choice.reasons["agreement"].text == "the same in every row that has a number"


@pytest.mark.parametrize("textbook", [False, True])
def test_levels_that_come_round_in_turn_are_a_category(textbook):
    rows = [f"firm {n % 600}x,{n // 600},{n * 7 % 101}" for n in range(6000)]
    column = read_table("\n".join(["firm,period,output", *rows]), textbook=textbook)["firm"]
    assert (column.role, len(column.levels)) == ("category", 600)
