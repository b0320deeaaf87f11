"""Made-up files on which a value or a statement is easily false. The truths are by construction."""

import json

import numpy as np
import pytest

from linreg_core import Table, fit, read_table
from linreg_core.command import output
from linreg_core.command.options import parse
from tests.made_up import CLEAN, INPUTS, fitted, normal_numbers, notice, sales, session, written

CLAIMS = INPUTS / "claims"


def command(name, *options, predict=None):
    listings = ["--predict", str(CLAIMS / predict)] if predict else []
    request = parse([str(CLAIMS / name), *options, *listings])
    return json.loads("".join(output.as_json(request, *output.fitted(request))))


def values(output):
    return [prediction["value"] for prediction in output["predictions"]]


def coverage(output, name):
    prices = fitted(CLAIMS / name).design.target.values
    low, high = np.array([(each["low"], each["high"]) for each in output["predictions"]]).T
    return np.mean((low <= prices) & (prices <= high))


def test_each_sale_twice_is_each_sale_once():
    once, twice = (command(n, "--suggest", predict="fresh.csv") for n in ("once.csv", "twice.csv"))
    assert values(twice) == values(once)
    assert twice["held_out"]["median_miss"] == pytest.approx(
        twice["checked"]["median_miss"], rel=0.15
    )
    assert 0.93 <= coverage(twice, "fresh.csv") <= 0.97
    assert twice["left_out"][0] == {"line": 302, "reason": "a repeat of line 2"}


def test_copies_that_are_fitted_never_sit_on_both_sides():
    once, twice = (command(name, "--nearby", "--as-written") for name in ("once.csv", "twice.csv"))
    assert twice["rows_used"] == 600
    assert twice["held_out"]["median_miss"] > 0.9 * once["held_out"]["median_miss"]


def test_alike_rows_with_nothing_to_name_the_home_stay():
    assert fitted(CLEAN + CLEAN.splitlines()[1]).rows_used == 15
    with_agent = written("agent,area,price", lambda a, b, p, i: f"{'AB'[i % 2]} Ltd,{a},{p}")
    assert fitted(with_agent + with_agent.splitlines()[1]).rows_used == 15


@pytest.mark.parametrize("hold_out", ["folds", 0.3, "latest"])
def test_sales_of_one_house_stay_on_one_side(hold_out):
    rows = [
        f"{n % 60} Elm {'St.' if n < 60 else 'Street'},"
        f"20{10 + n // 12}-{n % 12 + 1:02}-01,{900 + n % 60 * 31},{2e5 + n * 997}"
        for n in range(120)
    ]
    validation = fitted("\n".join(["address,sold,sqft,price", *rows]), hold_out=hold_out).validation
    splits = validation.splits(validation.scheme())
    assert splits
    for split in splits:
        assert not set((split.training % 60).tolist()) & set((split.held_out % 60).tolist())


def test_a_turning_market_states_the_latest_miss():
    output = command("boom.csv", predict="boom_next.csv")
    assert output["held_out"]["by"] == "latest"
    assert output["held_out"]["median_miss"] == pytest.approx(0.123, abs=0.025)
    assert coverage(output, "boom_next.csv") >= 0.93


def test_a_share_is_drawn_by_the_seed_and_theta_uses_every_row():
    first, second = (command("once.csv", "--hold-out", "0.2", "--seed", s) for s in "12")
    assert (first["held_out"]["by"], first["held_out"]["rows"]) == ("share", 60)
    assert first["held_out"]["rmse"] != second["held_out"]["rmse"]
    assert first["terms"][1]["theta"] == command("once.csv")["terms"][1]["theta"]


def test_the_list_can_be_the_held_out_rows():
    output = command("once.csv", "--hold-out", "list", predict="fresh.csv")
    assert output["held_out"]["median_miss"] == pytest.approx(output["checked"]["median_miss"])


def test_levels_match_as_people_write_them():
    district = values(command("district.csv", predict="district_list.csv"))
    assert district[0] == pytest.approx(502_917, abs=1)
    pool = values(command("pool.csv", predict="pool_list.csv"))
    assert pool == pytest.approx([362_413] * 4, abs=1)


def test_yes_and_no_match_a_column_of_ones_and_zeros():
    model = fitted(written("area,pool,price", lambda a, b, p, i: f"{a},{i % 2},{p}"))
    worded = model.predict([[1500, "Yes"], [1500, "FALSE"], [1500, True]])
    assert worded == pytest.approx(model.predict([[1500, 1], [1500, 0], [1500, 1]]))


def test_an_unknown_zip_is_priced_by_its_city():
    output = command("settled.csv", predict="settled_list.csv")
    assert values(output) == pytest.approx([673_000] * 3, rel=0.002)
    assert "Highton" in output["predictions"][0]["notices"][0]["message"]
    by_python = fitted(CLAIMS / "settled.csv").predict({"city": "Highton", "zip": 1, "sqft": 1500})
    assert by_python == pytest.approx([673_000], rel=0.002)


@pytest.mark.parametrize("options", [[], ["--ridge", "1"]])
def test_a_combination_that_never_sold_is_flagged(options):
    output = command(
        "empty_cell.csv", "--product", "town", "type", *options, predict="empty_cell_list.csv"
    )
    assert [each["code"] for each in output["predictions"][0]["notices"]] == ["never_sold"]


def test_without_an_intercept_every_town_has_a_term():
    terms = command("no_intercept.csv", "--no-intercept")["terms"]
    assert [term["theta"] for term in terms] == pytest.approx([300_000, 400_000, 500_000])


def test_a_number_beside_a_gap_is_not_read_as_text():
    text = written("area;beds;price", lambda a, b, p, i: f"{a // 10},{i % 10};{b};{p}")
    model = fitted(text)
    with_gap = model.predict({"area": [85.125, None], "beds": [2, 3]})
    assert with_gap[0] == model.predict([[85.125, 2]])[0]
    assert model.predict([[None, None]]) == pytest.approx([np.nan], nan_ok=True)


def test_a_word_that_the_fit_read_as_missing_is_missing_in_a_list():
    text = written("area,plot,price", lambda a, b, p, i: f"{a},{i * 90 if i % 3 else 'ask'},{p}")
    model = fitted(text)
    unknown, blank, slip = model.predict([[1500, "Ask"], [1500, ""], [1500, "12O"]])
    assert unknown == blank == slip


@pytest.mark.parametrize("share", [0.15, 0.45])
@pytest.mark.parametrize("gappy", [["area"], ["area", "rooms", "baths"]])
def test_gaps_do_not_bend_the_slope_of_a_correlated_feature(gappy, share):
    size, *own, noise = normal_numbers(1, 5, 4000)
    truth = {"area": 2000 + 500 * size + 250 * own[0], "rooms": 6 + size + 0.5 * own[1]}
    truth["baths"] = 3 + 0.5 * size + 0.3 * own[2]
    y = 200 * truth["area"] + 5000 * truth["rooms"] + 9000 * truth["baths"] + 20_000 * noise
    lost = np.argsort(normal_numbers(2, 3, 4000)) < share * 4000
    seen = {n: np.where(lost[j] & (n in gappy), np.nan, truth[n]) for j, n in enumerate(truth)}
    model = fit(Table.from_numbers({**seen, "y": y}), missing="fill")
    assert model.theta[1] == pytest.approx(200, rel=0.08 if len(gappy) > 1 else 0.03)


def test_a_gap_in_a_list_is_filled_from_the_rest_of_its_row():
    rooms, own = normal_numbers(3, 2, 1000)
    area = 2000 + 500 * rooms + 100 * own
    model = fit(Table.from_numbers({"area": area, "rooms": rooms, "y": 200 * area + own}))
    assert model.predict([[None, 2], [None, -2]]) == pytest.approx([600_000, 200_000], rel=0.02)


def test_the_rows_choose_per_cent_and_one_setting_gives_straight_money():
    model = fitted(sales())
    assert (model.design.log_target, model.names[1]) == (True, "log(area)")
    straight = fitted(sales(), **notice(model, "per_cent").fixes[0].change)
    assert (straight.design.log_target, straight.names[1]) == (False, "area")
    assert not fitted(sales(), features=["area", "beds"]).design.log_target
    assert fitted(sales(), log_target=True).names[1] == "area"
    assert not fitted(
        sales().replace("area,beds,district,price", "a,b,c,y")
        + "\nB,1,1,N,-1\n"
        + "C,2,1,N,-2\nD,3,1,N,-3"
    ).design.log_target


@pytest.mark.parametrize("change", [{"ticks": {"area": False}}, {"weights": "beds"}, {"ridge": 5}])
def test_the_scale_does_not_flip_as_the_user_ticks(change):
    assert session(sales(), **change)("fit", may_take_long=False)["model"]["log_target"]


def test_an_effect_in_per_cent_is_also_given_in_money():
    call = session(sales())
    model = call("fit", may_take_long=False)["model"]
    quay = next(term for term in model["terms"] if term["name"] == "district = Quay")
    money = call("price", house={})["value"] * np.expm1(quay["theta"])
    assert f"+{float(f'{money:.2g}'):,.0f} on a typical house" in quay["meaning"]


def test_a_row_that_decides_a_slope_is_named_in_a_long_table():
    x, noise = normal_numbers(5, 6000, 30), normal_numbers(6, 6000)
    y = x.sum(axis=1) + noise
    x[4321, 7] = 90
    table = Table.from_numbers({f"x{j}": x[:, j] for j in range(30)} | {"y": y})
    assert "Line 4,322" in notice(fit(table), "influential_row").message


def test_the_error_beside_a_price_with_no_place_leaves_nearby_sales_out():
    text = (CLAIMS / "once.csv").read_text("utf-8")
    with_nearby = session(text, nearby=True)("accuracy", may_take_long=True)
    without = session(text)("accuracy", may_take_long=True)
    assert with_nearby["unplaced"]["median_miss"] == without["unplaced"]["median_miss"]
    assert with_nearby["placed"]["median_miss"] != without["placed"]["median_miss"]


def test_a_percentage_is_given_only_where_it_means_something():
    x, noise = normal_numbers(7, 2, 200)
    rows = (f"{a:.3f},{np.exp(2 * b):.5f}" for a, b in zip(x, noise, strict=True))
    measured = session("\n".join(["x,y", *rows]))("accuracy", may_take_long=True)
    assert "%" not in measured["unplaced"]["sentence"]


def test_a_list_with_cities_and_no_zip_column_is_priced():
    model = fitted(CLAIMS / "settled.csv")
    listings = read_table("city,sqft\nHighton,1500\nHighton,1500")
    assert model.predict(listings) == pytest.approx([673_000] * 2, rel=0.002)


def test_few_sales_keep_the_city_where_the_zip_codes_are_too_many():
    sizes, noise = 1000 + np.arange(20) * 397 % 1500, normal_numbers(1, 3, 20).round(1)
    rows = [
        f"{'AB'[n % 2]}ton,{10_000 + n % 10},{size},{a},{b},{150 * size + 2e5 * (n % 2) + 9e3 * c}"
        for n, (size, a, b, c) in enumerate(zip(sizes, *noise, strict=True))
    ]
    model = fitted("\n".join(["city,zip,sqft,a,b,price", *rows]))
    assert [column.name for column in model.design.columns][:2] == ["city", "sqft"]
