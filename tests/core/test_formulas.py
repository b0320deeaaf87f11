"""Computed columns: the grammar, and all that a formula follows into."""

import json

import numpy as np
import pytest

from linreg_core import read_table
from linreg_core.__main__ import main
from linreg_core.formulas import FormulaError, computed_column
from tests.made_up import CLEAN, HOUSES, INPUTS, THETA, fitted, least_squares, refusal, session

AREA, BEDS, PRICE = np.array(HOUSES, dtype=float).T
SMALL = "a,b,lot area,town,sold\n2,3,100,Ash,2023-12-31\n4,,400,Ash,2024-01-01\n"
SMALL += "9,0,900,Elm,2024-06-30\n"
ROOM = {"columns": {"room": "area / bedrooms"}, "features": ["room"]}
BY_ROOM = least_squares(AREA / BEDS, PRICE)
NAN = np.nan


def values(text):
    return computed_column(read_table(SMALL), "new", text).values


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + a * 3", [7, 13, 28]),
        ("(1 + a) * 3", [9, 15, 30]),
        ("a - 1 - 1", [0, 2, 7]),
        ("a / 2 / 2", [0.5, 1, 2.25]),
        ("-a ^ 2", [-4, -16, -81]),
        ("a ** 1 ^ 2", [2, 4, 9]),
        ("2 ^ -a", [1 / 4, 1 / 16, 1 / 512]),
        ("a × 1e1 − .5", [19.5, 39.5, 89.5]),
        ("a + 1 > 2 * 2", [0, 1, 1]),
        ("SQRT(`lot area`)", [10, 20, 30]),
        ("log(exp(abs(-a)))", [2, 4, 9]),
        ("max(a, 3, min(a; 1))", [3, 4, 9]),
        ("year(sold)", [2023, 2024, 2024]),
        # A gap stays one, and so does arithmetic with no answer.
        ("b = 3", [1, NAN, 0]),
        ("b ^ 0", [1, NAN, 1]),
        ("a / b", [2 / 3, NAN, NAN]),
        ("sqrt(4 - a)", [2**0.5, 0, NAN]),
    ],
)
def test_grammar_and_precedence(text, expected):
    assert values(text) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("a + * b", (4, 5), "At character 5"),
        ("a +", (3, 3), "ends where it needs a number"),
        ("(a + b", (6, 6), "closing bracket"),
        ("a + nosuch", (4, 10), "nosuch"),
        ("lot area", (4, 8), "backticks"),
        ("2 * town", (4, 8), "holds text"),
        ("1 + sin(a)", (4, 7), "no function"),
        ("log(a, b)", (0, 3), "takes one value"),
        ("a * 1e999", (4, 9), "too large"),
        ("1 + 2", (0, 5), "at least one column"),
        ("(" * 99 + "a", (40, 41), "nested too deeply"),
        ("a+" * 300, (500, 600), "500 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_pointed_at(text, place, words):
    with pytest.raises(FormulaError, match=words) as caught:
        values(text)
    assert (caught.value.start, caught.value.stop) == place


@pytest.mark.parametrize(
    "text", ["print(area)", "area.real", "area[0]", "area if 1 else 2", "area; print(1)"]
)
def test_python_is_refused_and_never_run(text, capsys):
    assert refusal(CLEAN, columns={"new": text}).code == "bad_formula"
    assert capsys.readouterr().out == ""


def test_predict_and_lists_ask_for_the_inputs():
    call = session(CLEAN, "id,bedrooms,area\nA,3,1800\nB,3,18O0\n", **ROOM)
    inputs = call("fit", may_take_long=False)["model"]["inputs"]
    assert [each["name"] for each in inputs] == ["area", "bedrooms"]
    expected = pytest.approx(BY_ROOM @ [1, 600])
    assert call("price", house={"area": "1800", "bedrooms": "3"})["value"] == expected
    header, good, slip = call("values_csv", decimal=".").splitlines()
    assert (header, float(good.removeprefix("A,")), slip) == ("id,price", expected, "B,")


def test_a_formula_can_be_the_target_or_a_filter():
    rate = fitted(CLEAN, columns={"rate": "price / area"}, target="rate", features=["bedrooms"])
    assert rate.theta == pytest.approx(least_squares(BEDS, PRICE / AREA))
    rule = {"column": "room", "test": "above", "value": "600"}
    model = fitted(CLEAN, columns=ROOM["columns"], features=["area"], filters=[rule])
    kept = AREA / BEDS <= 600
    assert model.theta == pytest.approx(least_squares(AREA[kept], PRICE[kept]))


def test_a_formula_that_uses_the_target_is_a_leak_even_through_another():
    columns = {"mixed": "sqrt(price) + area", "again": "mixed / bedrooms"}
    assert fitted(CLEAN, columns=columns).theta == THETA
    found = session(CLEAN, columns=columns)("fit", may_take_long=False)["table"]["columns"]
    assert all(columns[each["name"]] in each["reason"] for each in found[3:])


def test_the_script_computes_the_columns_and_reproduces_theta(capsys):
    columns = ROOM["columns"] | {"odd": "-sqrt(room) ^ 3 + 900 * (bedrooms > 3)"}
    script = session(CLEAN, columns=columns, features=["room", "odd"])("script")
    assert "np.sqrt(" in script
    exec(script, {"__name__": "__main__"})
    x = np.column_stack([AREA / BEDS, -((AREA / BEDS) ** 1.5) + 900 * (BEDS > 3)])
    printed = [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()]
    assert printed == pytest.approx(least_squares(x, PRICE))


def test_the_command_takes_a_column(capsys):
    options = ["--column", "room", "area / bedrooms", "--feature", "room", "--json"]
    assert main([str(INPUTS / "clean.csv"), *options]) == 0
    terms = json.loads(capsys.readouterr().out)["terms"]
    assert [term["theta"] for term in terms] == pytest.approx(BY_ROOM)
