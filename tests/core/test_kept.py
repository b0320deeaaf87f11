"""Kept models side by side."""

import numpy as np
import pytest

from linreg_core.fitting.training import Training
from tests.made_up import CLEAN, HOUSES, least_squares, session, to_keep

DATA = np.array(HOUSES, dtype=float)
X, Y = np.column_stack([np.ones(14), DATA[:, :2]]), DATA[:, 2]
BOTH, AREA = {"features": ["area", "bedrooms"]}, {"features": ["area"]}
# Line 2 is the first house.
WITHOUT = {"skip_lines": [2]}


def kept(*models, **now):
    table = session(CLEAN, **now)("kept_models", models=to_keep(*models), refit=None, decimal=".")[
        "table"
    ]
    return {row["name"]: row["cells"] for row in table["terms"] + table["facts"]}, table["note"]


def values(cells, key="value"):
    return [cell[key] for cell in cells]


def squared_errors(columns):
    return np.linalg.lstsq(X[:, :columns], Y, rcond=None)[1][0]


def test_each_has_its_own_rows_and_theta():
    rows, note = kept(BOTH, BOTH | WITHOUT)
    assert values(rows["Rows"]) == [14, 13]
    slopes = [least_squares(X[first:, 1:], Y[first:])[1] for first in (0, 1)]
    assert values(rows["area"]) == pytest.approx(slopes)
    assert "R² and AIC do not compare" in note


def test_held_out_errors_are_on_shared_rows():
    rows, note = kept(BOTH, BOTH | WITHOUT)
    assert values(rows["Held-out rows"], "text") == ["13", "13"]
    assert "on the same 13 rows" in note


@pytest.mark.parametrize("models", [(AREA, BOTH), (BOTH, AREA)])
def test_nested_models_have_an_f_test(models):
    f = (squared_errors(2) - squared_errors(3)) / (squared_errors(3) / 11)
    assert values(kept(*models)[0]["F against the previous"]) == [None, pytest.approx(f)]


@pytest.mark.parametrize(
    "other",
    [BOTH | WITHOUT, BOTH | {"ridge": 1}, BOTH | {"log_target": True}, {"features": ["bedrooms"]}],
)
def test_others_have_none(other):
    assert "F against the previous" not in kept(AREA, other)[0]


def test_the_choice_of_errors_applies_to_all():
    def hc1(x):
        spread = np.linalg.pinv(x)
        residuals = Y - x @ (spread @ Y)
        return np.sqrt(spread[1] ** 2 @ residuals**2 * 14 / (14 - x.shape[1]))

    rows, _ = kept(AREA, BOTH | {"errors": "hc3"}, errors="hc1")
    assert values(rows["area"], "se") == pytest.approx([hc1(X[:, :2]), hc1(X)])


EDITED = CLEAN.replace("412500", "512500")


def ask(models, data=CLEAN, refit=None, **now):
    return session(data, **now)("kept_models", models=models, refit=refit, decimal=".")


def stored(*models, **now):
    return ask(to_keep(*models), **now)["models"]


def slopes(reply):
    return values(next(row for row in reply["table"]["terms"] if row["name"] == "area")["cells"])


def test_an_edit_changes_no_figure_until_that_model_is_refitted():
    models = stored(BOTH, AREA)
    before, after = ask(models), ask(models, EDITED)
    assert (slopes(after), after["is_earlier"]) == (slopes(before), [True, True])
    assert "earlier data" in after["table"]["copies"]["text"]
    assert "earlier data" not in before["table"]["copies"]["text"]
    refitted = ask(models, EDITED, refit=1)
    edited = np.where(Y == 412_500, 512_500, Y)
    assert slopes(refitted) == [slopes(before)[0], pytest.approx(least_squares(X[:, 1], edited)[1])]
    assert refitted["is_earlier"] == [True, False]
    assert "F against" not in refitted["table"]["copies"]["text"]


def test_stored_models_are_shown_without_a_fit(monkeypatch):
    models = stored(AREA, BOTH, BOTH | WITHOUT, errors="hc3")
    monkeypatch.delattr(Training, "minimum")
    reply = ask(models, errors="hc3", features=["bedrooms"])
    assert reply["models"] is None
    assert slopes(reply)[1] == pytest.approx(least_squares(X[:, 1:], Y)[1])
    assert "F against the previous" in reply["table"]["copies"]["text"]


def test_only_a_formula_that_a_model_uses_can_outdate_it():
    room = {"room": "area / bedrooms"}
    models = stored(AREA, {"features": ["room"], "columns": room}, columns=room)
    assert ask(models, columns=room | {"twice": "2 * area"})["is_earlier"] == [False, False]
    assert ask(models, columns={"room": "area * bedrooms"})["is_earlier"] == [False, True]
    assert [each["columns"] for each in ask(models)["returns"]] == [{}, room]


def test_return_changes_only_the_models_own_choices():
    now = {"errors": "hc1", "columns": {"twice": "2 * area"}, "ridge": 3, "units": {"area": "sqft"}}
    [change] = ask(stored(AREA | WITHOUT), **now)["returns"]
    assert (change["features"], change["skip_lines"], change["ridge"]) == (["area"], [2], 0)
    assert change["columns"] == now["columns"]
    assert not {"errors", "edits", "units", "hold_out"} & change.keys()


def test_a_model_that_cannot_be_refitted_keeps_its_figures():
    models, other = stored(BOTH), CLEAN.replace("bedrooms", "baths")
    assert "bedrooms" in ask(models, other, refit=0)["error"]["message"]
    assert slopes(ask(models, other)) == slopes(ask(models))


def test_a_shared_model_is_of_the_shared_rows():
    padded = CLEAN.replace(",", " , ")
    models = ask(to_keep(BOTH), padded)["models"]
    sent = session(padded)("shared", kept=models, house={}, is_example=False, noted=[], sales=[])
    opened = ask(sent["kept"], sent["data"]["text"], **sent["settings"])
    assert (opened["is_earlier"], opened["models"]) == ([False], None)
