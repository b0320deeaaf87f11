import json

import numpy as np
import pytest

from linreg_core.__main__ import main
from linreg_core.valuing.comparables import Comparables
from tests.made_up import EXPECTED, INPUTS, THETA, sales

CLEAN = str(INPUTS / "clean.csv")


@pytest.fixture
def linreg(capsys):
    def run(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("name", EXPECTED["same_theta"])
def test_every_input(linreg, name):
    result = linreg(INPUTS / name)
    assert [term["theta"] for term in result["terms"]] == THETA
    assert (result["rows_used"], result["converged"]) == (14, True)


def test_features_keep_the_order_given_and_predictions_the_order_of_rows(linreg, tmp_path):
    (tmp_path / "new.csv").write_text("area,bedrooms\n1650,3\nbig,3\n", "utf-8")
    result = linreg(
        CLEAN, "--feature", "bedrooms", "--feature", "area", "--predict", tmp_path / "new.csv"
    )
    assert [term["name"] for term in result["terms"]] == ["intercept", "bedrooms", "area"]
    good, bad = result["predictions"]
    assert good["value"] == pytest.approx(np.dot(EXPECTED["theta"], [1, 1650, 3]))
    assert good["low"] < good["value"] < good["high"]
    assert bad["low"] < good["low"] < good["high"] < bad["high"]
    assert bad["notices"][0]["code"] == "bad_cell"


def test_json_is_printed_before_the_comparables_of_a_long_list_are_all_found(
    tmp_path, capsys, monkeypatch
):
    areas = range(1000, 2200)
    (tmp_path / "new.csv").write_text(
        "area,bedrooms\n" + "".join(f"{a},3\n" for a in areas), "utf-8"
    )
    printed, describe = [], Comparables.describe

    def watched(*arguments):
        printed.append(capsys.readouterr().out)
        return describe(*arguments)

    monkeypatch.setattr(Comparables, "describe", watched)
    assert main([CLEAN, "--predict", str(tmp_path / "new.csv"), "--json"]) == 0
    assert "".join(printed).count('"comparables"') >= len(areas) / 2
    predictions = json.loads("".join(printed) + capsys.readouterr().out)["predictions"]
    expected = [np.dot(EXPECTED["theta"], [1, area, 3]) for area in areas]
    assert [each["value"] for each in predictions] == pytest.approx(expected)


def test_a_lack_of_memory_is_one_message(capsys, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("linreg_core.command.output.value_listings", exhausted)
    assert main([CLEAN, "--predict", CLEAN, "--json"]) == 1
    printed = capsys.readouterr()
    assert (printed.out, "--csv" in printed.err) == ("", True)


def test_lines_left_out_are_listed_unless_taken_as_written(linreg):
    path = INPUTS / "judgement/token_prices.csv"
    assert [each["reason"] for each in linreg(path)["left_out"]] == ["price is a token sum"] * 2
    assert linreg(path, "--as-written")["left_out"] == []


def test_suggest(linreg, tmp_path):
    (tmp_path / "sales.csv").write_text(sales(), "utf-8")
    assert (
        "the log of the target"
        in linreg(tmp_path / "sales.csv", "--suggest", "--no-log-target")["notices"][-1]["message"]
    )


def test_a_question_is_answered_by_an_option(linreg):
    assert linreg(INPUTS / "mixed_units.csv", "--unit", "area", "sqft")["rows_used"] == 14


def test_the_summary_is_readable(capsys):
    assert main([CLEAN]) == 0
    assert "401.5834" in capsys.readouterr().out
    assert main([CLEAN, "--no-intercept"]) == 0
    assert "R-squared (uncentred)" in capsys.readouterr().out


def test_options_of_every_kind_reach_the_model(linreg):
    shape = ["--power", "area", 2, "--log", "area", "--product", "area", "bedrooms"]
    more = ["--role", "Bedrooms", "category", "--baseline", "bedrooms", 4, "--decimal", "point"]
    result = linreg(CLEAN, *shape, *more, "--ridge", 2, "--leave-out", "area", "below", 900)
    names = [term["name"] for term in result["terms"]]
    assert {"log(area)^2", "log(area) × bedrooms = 3"} <= set(names)
    assert ("bedrooms = 4" in names, result["lambda"], result["rows_used"]) == (False, 2, 13)


@pytest.mark.parametrize(
    "arguments",
    [
        *([str(INPUTS / name)] for name in [*EXPECTED["refused"], *EXPECTED["ambiguous"]]),
        ["absent.csv"],
        [CLEAN, "--target", "cost"],
        [CLEAN, "--feature", "price"],
        [CLEAN, "--ridge", "much"],
        [CLEAN, "--power", "area", "two"],
        [CLEAN, "--role", "area", "thing"],
        [CLEAN, "--log", "nosuch"],
        [CLEAN, "--encoding", "none"],
        [CLEAN, "--leave-out", "price", "near", "3"],
    ],
)
def test_bad_input_prints_one_message_and_exits_1(capsys, arguments):
    assert main(arguments) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
