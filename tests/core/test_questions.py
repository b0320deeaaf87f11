"""What the judge makes of files that it once got wrong, and what it asks. All are made up."""

import math

import numpy as np
import pytest

from linreg_core.pipeline import Pipeline
from tests.made_up import (
    AREAS,
    CLEAN,
    INPUTS,
    PRICES,
    fitted,
    least_squares,
    refusal,
    session,
    sixty_sales,
)

FAULTS = INPUTS / "faults"


def features(model):
    return [column.name for column in model.design.columns]


def slope(model, name):
    return model.theta[model.names.index(name)]


def asked(model):
    return [(question.about, *question.columns) for question in model.questions]


def answered(model, code, label):
    [question] = [each for each in model.questions if each.code == code]
    [fix] = [fix for fix in question.fixes if fix.label == label]
    return Pipeline(model.choice.filtered, model.settings.changed(**fix.change)).model


@pytest.mark.parametrize(
    ("name", "rows", "used", "theta"),
    [
        ("parking", 300, ["sqft", "beds", "parking"], {}),
        ("wages", 200, ["experience", "city"], {"experience": 843}),
        ("mansion", 111, ["sqft"], {"sqft": 170}),
        ("wild_area_kept", 699, ["square_feet", "beds"], {"square_feet": 150}),
        ("status_letters", 96, ["Beds", "Baths", "SqFt", "Yr Built"], {}),
        ("column_and_its_log", 90, ["bdrms", "lotsize", "sqrft"], {"sqrft": 0.13}),
        ("noise_category_kept", 400, ["col2", "col5", "col7"], {}),
        ("valuation_kept", 95, ["Acreage", "YearBuilt", "Bedrooms", "FullBath"], {}),
        ("rows_lost_to_a_minor_column", 800, ["Area m2", "Rooms", "Year"], {}),
    ],
)
def test_rows_features_and_slopes(name, rows, used, theta):
    model = fitted(FAULTS / f"{name}.csv")
    assert (model.rows_used, features(model)) == (rows, used)
    assert {term: slope(model, term) for term in theta} == pytest.approx(theta, rel=0.06)


def test_standardised_areas_are_no_sizes():
    assert fitted(FAULTS / "standardised.csv").r_squared == pytest.approx(0.972, abs=0.001)


@pytest.mark.parametrize(
    ("name", "place"), [("town_inside_cell", "Location"), ("code_as_number", "nbhd")]
)
def test_a_place_inside_a_text_or_written_as_a_number(name, place):
    model = fitted(FAULTS / f"{name}.csv")
    assert place in model.inputs
    assert model.held_out(None).errors().median_share < 0.09


def test_with_no_price_it_asks_for_the_target_until_one_is_named():
    model = fitted(FAULTS / "target_is_an_identity.csv")
    assert asked(model)[0][:2] == ("target", "wage")
    assert asked(answered(model, "target_guessed", "Predict wage")) == []
    assert answered(model, "target_guessed", "Predict age").design.target.name == "age"


def test_outside_homes_a_row_is_only_asked_about():
    model = fitted(FAULTS / "wages.csv", target="wage")
    assert "Line 7 " in model.questions[0].message
    assert answered(model, "influential_row", "Yes, keep it").questions == []
    assert (
        7 not in (less := answered(model, "influential_row", "Leave it out")).table.lines[less.rows]
    )


def test_a_second_currency():
    model = fitted(FAULTS / "mixed_currency_and_period.csv")
    assert asked(model)[0] == ("rows", "moneda")
    in_dollars = answered(model, "currencies", "Fit only USD")
    assert set(in_dollars.table["moneda"].texts(in_dollars.rows)) == {"USD"}
    assert ("rows", "moneda") not in asked(in_dollars)
    assert "moneda" in features(answered(model, "currencies", "They are all in one currency"))


def test_a_few_prices_with_another_sign():
    rows = [
        f"{a},{'£' if n % 10 else '€'}{p}"
        for n, (a, p) in enumerate(zip(AREAS, PRICES, strict=True))
    ]
    text = "\n".join(["sqft,price", *rows])
    [question] = (model := fitted(text)).questions
    assert (model.rows_used, question.columns) == (54, ("price",))
    assert "bad_cell" not in [each.code for each in model.notices]
    answers = [fitted(text, **fix.change) for fix in question.fixes]
    assert [(each.rows_used, each.questions) for each in answers] == [(54, []), (6, [])]


def test_goods_that_have_a_size_are_no_homes():
    shoes = [f"{6 + n % 8},{40 + n % 8 * 3 + n % 5 if n % 20 else 0}" for n in range(60)]
    screens = [
        f"{32 + n % 40},{'LG' if n % 3 else 'TCL'},{300 + 9 * (n % 40) if n else 1}"
        for n in range(60)
    ]
    for header, rows in (("size,price", shoes), ("size,brand,price", screens)):
        assert fitted("\n".join([header, *rows])).rows_used == 60


def test_a_cell_that_decides_its_slope_is_a_gap():
    lots = [4000 + n * n * 37 % 8000 for n in range(60)]
    rows = [
        f"{a},{lot if n else 30_000},{p + 15 * lot}"
        for n, (a, lot, p) in enumerate(zip(AREAS, lots, PRICES, strict=True))
    ]
    model = fitted("\n".join(["sqft,lot size,price", *rows]))
    assert slope(model, "lot size") == pytest.approx(15, rel=0.1)


def test_a_status_in_letters_is_applied_and_asked_about():
    model = fitted(FAULTS / "status_letters.csv")
    assert asked(model) == [("rows", "Status")]
    assert asked(answered(model, "status", "Yes, it does")) == []
    assert answered(model, "status", "No, fit every row").rows_used == 120


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("garage status", "Closed Open Reserved"),
        ("permit status", "Closed Active Pending"),
        ("furnishing status", "S U F"),
        ("valid permit", "Y N"),
        ("kitchen", "Closed Available"),
        ("grade", "S A P"),
    ],
)
def test_words_alone_cost_no_row(name, levels):
    model = fitted(sixty_sales(**{name: (levels.split() * 30)[:60]}))
    assert (model.rows_used, model.questions) == (60, [])


@pytest.mark.parametrize(
    ("name", "good", "bad"), [("VALID", "Q", "U"), ("valid", 1, 0), ("sold", "yes", "no")]
)
def test_a_column_that_may_say_which_sales_count(name, good, bad):
    model = fitted(sixty_sales(**{name: [good if n % 6 else bad for n in range(60)]}))
    assert (model.rows_used, asked(model)) == (60, [("rows", name)])
    assert answered(model, "validity", f"Fit only {good}").rows_used == 50
    assert asked(answered(model, "validity", "No, fit every row")) == []


def test_more_than_a_few_rows_set_aside():
    one, five = (
        sixty_sales() + "".join(f"\n{1500 + n},1" for n in range(count)) for count in (1, 5)
    )
    assert (asked(fitted(one)), asked(fitted(five))) == ([], [("rows",)])
    assert answered(fitted(five), "rows_set_aside", "No, bring back").rows_used == 65


def test_three_questions_at_most_and_the_next_takes_the_place_of_one_that_is_answered():
    text = sixty_sales(
        currency=["EUR"] * 50 + ["CHF"] * 10,
        status=["S", "S", "S", "S", "A"] * 12,
        valid=["Q", "Q", "U"] * 20,
        land_value=[30_000 + 900 * (n * n % 23) for n in range(60)],
    )
    model = fitted(text)
    assert [question.code for question in model.questions] == [
        "currencies",
        "leak_suspected",
        "status",
    ]
    assert answered(model, "status", "Yes, it does").questions[-1].code == "validity"
    assert fitted(text, textbook=True).questions == []
    of_page = session(text)("fit", may_take_long=False)["model"]
    assert [each["message"] for each in of_page["questions"]] == [
        q.message for q in model.questions
    ]
    assert "currencies" not in [notice["code"] for notice in of_page["notices"]]


def test_the_size_the_place_and_the_date_can_be_corrected():
    text = sixty_sales(
        plan=[area // 100 + n % 7 for n, area in enumerate(AREAS)],
        ward=[n % 4 + 1 for n in range(60)],
        town=["Ash", "Elm", "Oak"] * 20,
        sold=[f"{2020 + n % 4}-0{1 + n % 9}-01" for n in range(60)],
    )

    def roles(**settings):
        table = session(text, **settings)("fit", may_take_long=False)["table"]
        return [table[key] for key in ("size", "place", "sale_date", "possible_codes")]

    assert roles() == ["sqft", "town", "sold", ["plan", "ward"]]
    assert roles(size="plan", place="ward", sale_date="") == ["plan", "ward", None, []]
    assert roles(size="", place="")[:2] == [None, None]
    assert {"ward = 2", "town = Elm"} & set(fitted(text, place="ward").names) == {"ward = 2"}
    assert features(fitted(text, place="", sale_date="")) == ["sqft", "plan", "ward"]
    assert "cannot be the size" in refusal(text, size="town").message
    assert "cannot be the place" in refusal(text, place="price").message


def test_a_label_of_numbers_that_is_named_is_a_number():
    model = fitted(CLEAN.replace("area", "id"), features=["id", "bedrooms"])
    assert model.theta == pytest.approx(fitted(CLEAN).theta)


def test_a_few_days_give_no_yearly_trend():
    model = fitted(sixty_sales(date=[f"2024-03-{1 + n % 9:02}" for n in range(60)]))
    assert model.theta == pytest.approx(least_squares(np.array(AREAS), PRICES))
    assert "yearly trend" in model.choice.reasons["date"].text


def test_a_few_sales_from_years_before_do_give_a_trend():
    dates = [f"{2024 if n % 12 else 2021}-03-{1 + n % 9:02}" for n in range(60)]
    assert "date" in features(fitted(sixty_sales(date=dates)))


def test_bedrooms_that_only_rise_with_the_area_stay():
    assert "sypialni" in features(fitted(sixty_sales(sypialni=[area // 700 for area in AREAS])))


def test_a_column_that_one_row_has_divides_nothing():
    quality = [
        round(price / area + 15 * (n % 5))
        for n, (area, price) in enumerate(zip(AREAS, PRICES, strict=True))
    ]
    assert "quality" in features(fitted(sixty_sales(pool=[300] + [0] * 59, quality=quality)))


def test_a_plain_estimate_is_not_said_to_be_computed():
    estimates = [round(price * (1 + 0.02 * math.cos(3 * n)), -2) for n, price in enumerate(PRICES)]
    model = fitted(sixty_sales(district=["Ash", "Elm", "Oak"] * 20, AVX=estimates))
    assert model.choice.reasons["AVX"].text == "as close to price as a valuation would be"
