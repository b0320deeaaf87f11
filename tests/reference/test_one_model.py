"""One explicit model behind every door, over random tables and settings. The sales are made up."""

import contextlib
import io
import json
import pickle
import re
from itertools import chain

import numpy as np
import pandas as pd
import pytest

from linreg_core import fit, pipeline, read_table
from linreg_core.__main__ import main
from linreg_core.api.model import analysis_of
from linreg_core.explaining.script import numpy_script
from linreg_core.fitting.estimate import estimate
from linreg_core.fitting.model import Model
from linreg_core.fitting.training import Training
from linreg_core.reading.words import MEANINGS
from linreg_core.settings import DEFAULTS, FACTS
from linreg_core.terms import Dataset, Design, prepared
from tests.made_up import session
from tests.support import ROOT, reference

HOUSE = {"sqft": 1500, "beds": 3, "built": 0, "town": "Elm", "hoa": 90, "deals": 2, "noise": 0.5}


def messy_sales(random):
    """With what the judge acts on: codes for gaps, a token price, a leak and a rare town."""
    count = int(random.choice([14, 25, 60, 150, 400]))
    sqft, built = random.integers(600, 3600, count), random.integers(1930, 2020, count)
    town = random.choice(["Ash", "Elm", "Oak"], count)
    town[:3] = ["Elm", "Elm", "Yew"]
    worth = 170 * sqft * (sqft / 2000) ** random.choice([0, 0.6]) * (1 + 0.5 * (town == "Oak"))
    price = np.round(worth * np.exp(random.normal(0, 0.08, count)) + 500 * (built - 1930), -2)

    def with_some(values, cell, share):
        return np.where(random.random(count) < random.choice([0, share]), cell, values)

    return pd.DataFrame(
        {
            "id": [f"S{n}" for n in random.permutation(count)],
            "sqft": sqft,
            "beds": with_some(random.integers(1, 6, count), np.nan, 0.15),
            "built": with_some(built, 0, 0.06),
            "town": town,
            "hoa": with_some(random.integers(50, 300, count), np.nan, 0.4),
            "deals": with_some(random.integers(1, 9, count), 99, 0.04),
            "noise": random.normal(size=count).round(2),
            "price_per_sqft": np.round(price / sqft, 2),
            "price": with_some(price, 1, 0.03),
        }
    )


def random_settings(random):
    """At most one of each group."""
    groups = [
        [{"ridge": 1.0}, {"ridge": "auto"}, {"lasso": 0.01}, {"smooth": True}],
        [{"method": "gradient"}, {"loss": "huber"}],
        [{"features": ["sqft", "town"]}, {"features": ["sqft", "beds", "built"]}],
        [{"log_target": True}, {"log_target": False}, {"logs": ["sqft"]}],
        [{"weights": "deals"}, {"missing": "fill"}, {"as_written": True}],
        [{"columns": {"age": "2025 - built"}}, {"powers": {"sqft": 2}}],
        [{"textbook": True, "target": "price", "features": ["sqft", "built", "town"]}],
    ]
    chosen = (group[random.integers(len(group))] for group in groups if random.random() < 0.35)
    return {name: value for some in chosen for name, value in some.items()}


def as_options(settings):
    for name, value in settings.items():
        flag = FACTS[name].option.split()[0]
        if isinstance(value, bool):
            yield flag if value else flag.replace("--", "--no-")
        elif isinstance(value, dict):
            yield from chain(*([flag, key, str(item)] for key, item in value.items()))
        else:
            yield from chain(*([flag, str(item)] for item in np.atleast_1d(value)))


def printed(action):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        action()
    return output.getvalue()


def of_model(model):
    return model.names, [*model.theta, *model.predict(HOUSE)]


def of_terms(terms, value):
    numbers = [*(term["theta"] for term in terms), value]
    return [term["name"] for term in terms], np.array(numbers, dtype=float)


def of_page(call, **stored):
    terms = call("fit", may_take_long=True, **stored)["model"]["terms"]
    typed = {name: str(value) for name, value in HOUSE.items()}
    return of_terms(terms, call("price", house=typed, **stored)["value"])


def of_command(text, settings, folder):
    (folder / "sales.csv").write_text(text, "utf-8")
    pd.DataFrame([HOUSE]).to_csv(folder / "list.csv", index=False)
    paths = [str(folder / "sales.csv"), "--predict", str(folder / "list.csv")]
    output = json.loads(printed(lambda: main([*paths, "--json", *as_options(settings)])))
    return of_terms(output["terms"], output["predictions"][0]["value"])


def from_spec_alone(table, spec):
    design = Design.learn(Dataset.of(prepared(table, spec.preparation), spec), spec.rows)
    return Model(estimate(Training(design, spec.options), spec.options))


@pytest.mark.parametrize("seed", range(60))
def test_every_door_gives_the_same_model(seed, tmp_path, monkeypatch):
    random = np.random.default_rng(seed)
    frame, settings, earlier = messy_sales(random), random_settings(random), random_settings(random)
    text = frame.to_csv(index=False)
    model, page = fit(read_table(text), **settings), session(text, **settings)
    undone = {name: getattr(DEFAULTS, name) for name in earlier}
    refitted = fit(frame, **earlier).refit(**undone | settings)
    doors = {
        "page": of_page(page),
        "command": of_command(text, settings, tmp_path),
        "frame": of_model(fit(frame, **settings)),
        "refit": of_model(refitted),
    }
    judged, pickled = page("fit", may_take_long=True)["judged"], pickle.dumps(refitted)
    table = read_table(text, textbook=model.settings.textbook)
    # What is stored needs no judge, so a later one cannot alter it.
    monkeypatch.delattr(pipeline, "judge")
    doors |= {
        "saved work": of_page(session(text, **settings), judged=judged),
        "pickle": of_model(pickle.loads(pickled)),
        "spec": of_model(from_spec_alone(table, analysis_of(model).spec)),
    }
    names, numbers = of_model(model)
    for door, (own_names, own) in doors.items():
        assert (own_names, own) == (names, pytest.approx(numbers, rel=1e-9, nan_ok=True)), door
    lines = printed(lambda: exec(numpy_script(analysis_of(model)), {})).splitlines()
    of_script = [float(line.split("\t")[1]) for line in lines]
    assert of_script == pytest.approx(model.theta[~np.isnan(model.theta)], rel=1e-5, abs=1e-7)


@pytest.mark.parametrize("seed", range(60))
def test_unticking_rows_equals_deleting_them(seed):
    random = np.random.default_rng(1000 + seed)
    frame, settings = messy_sales(random), random_settings(random)
    # Rows that would sway the judge, had it seen them.
    odd = frame.sample(max(len(frame) // 4, 5), random_state=seed).assign(
        id=lambda rows: rows["id"] + "b", price=lambda rows: rows["price"] * 6, town="Fir", built=0
    )
    mixed = pd.concat([frame, odd], ignore_index=True).sample(frac=1, random_state=seed)
    is_odd = mixed.index >= len(frame)
    unticked = fit(mixed, skip_lines=(np.flatnonzero(is_odd) + 1).tolist(), **settings)
    deleted = fit(mixed[~is_odd], **settings)
    assert unticked.names == deleted.names
    assert unticked.theta == pytest.approx(deleted.theta, rel=1e-9, nan_ok=True)
    ranges = (model.predict_interval(HOUSE) for model in (unticked, deleted))
    ours, theirs = ([each[key][0] for key in ("value", "low", "high")] for each in ranges)
    assert ours == pytest.approx(theirs, rel=1e-7, nan_ok=True)


@pytest.mark.parametrize("seed", range(20))
def test_weights_losses_penalties_and_ticks_change_no_decision(seed):
    text = messy_sales(np.random.default_rng(2000 + seed)).to_csv(index=False)
    changes = [
        {},
        {"weights": "deals"},
        {"loss": "huber"},
        {"ridge": 1},
        {"ticks": {"town": False}},
    ]
    first, *others = (
        session(text, **change)("fit", may_take_long=True)["judged"]["judgement"]
        for change in changes
    )
    assert others == [first] * len(others)


def test_saved_work_gives_the_same_suggestion_and_notices():
    text = messy_sales(np.random.default_rng(11)).head(25).to_csv(index=False)
    first = session(text)
    shown = first("fit", may_take_long=True)
    again, stored = session(text), {"judged": shown["judged"]}
    assert again("fit", may_take_long=True, **stored) == shown
    assert again("suggest", **stored) == first("suggest")


def test_a_stored_judgement_is_obeyed_until_a_cell_or_a_row_changes():
    frame = messy_sales(np.random.default_rng(3))
    text = frame.to_csv(index=False)
    judged = session(text)("fit", may_take_long=True)["judged"]
    # As an earlier judge might have decided.
    judged["judgement"]["left_out"]["sqft"] = {"code": "empty", "fields": {}, "is_sure": True}

    def has_area(data, **settings):
        model = session(data, **settings)("fit", may_take_long=True, judged=judged)["model"]
        return "sqft" in model["features"]

    assert not has_area(text, ridge=1, ticks={"beds": True}, target="price")
    assert has_area(text, skip_lines=[2])
    assert has_area(text.replace("S1,", "S1a,"))


WORDS = sorted({w for listing in MEANINGS.values() for w in re.findall(r"[a-z]{2,}", listing)})
TELLING = ["price", "zip", "id", "sqft", "year", "month", "sale date", "lot", "class", "fee", "no"]


def telling_numbers(random, count):
    """Such as a judge would take for codes, dates, gaps, counters and token prices."""
    kinds = [
        lambda: random.normal(size=count).round(4),
        lambda: random.integers(0, 2, count),
        lambda: random.choice([98101, 98102, 98199, 10001], count),
        lambda: random.choice([0, 1950, 1987, 2004, 2019], count),
        lambda: random.choice([-1, 1, 2, 3, 99, 9999], count),
        lambda: random.integers(1, 13, count),
        lambda: 20240100 + random.integers(1, 29, count),
        lambda: random.choice([1, 250_000, 310_000, 480_000, 9_999_999], count),
        lambda: np.arange(1, count + 1),
    ]
    return np.column_stack([kinds[n]() for n in random.permutation(len(kinds))[:5]]).astype(float)


@pytest.mark.parametrize("seed", range(80))
def test_textbook_equals_numpy_whatever_the_columns_are_called(seed, tmp_path):
    random = np.random.default_rng(3000 + seed)
    values = telling_numbers(random, int(random.choice([25, 60, 300])))
    values[random.integers(len(values)), random.integers(5)] = np.nan
    names = random.choice(WORDS if seed % 2 else TELLING, 5, replace=False).tolist()
    frame, target = pd.DataFrame(values, columns=names), names[random.integers(5)]
    whole = frame.dropna()
    x = whole.drop(columns=target).to_numpy()
    slopes = np.linalg.lstsq(x - x.mean(axis=0), whole[target] - whole[target].mean())[0]
    text = frame.to_csv(index=False, float_format="%.10g")
    (tmp_path / "table.csv").write_text(text, "utf-8")
    options = [str(tmp_path / "table.csv"), "--textbook", "--target", target, "--json"]
    of_command = json.loads(printed(lambda: main(options)))
    of_page = session(text, textbook=True, target=target)("fit", may_take_long=True)["model"]
    thetas = [
        *([term["theta"] for term in reply["terms"]] for reply in (of_command, of_page)),
        fit(frame, target=target, textbook=True).theta,
        fit(read_table(text), target=target, textbook=True).theta,
        fit(frame.drop(columns=target), frame[target]).theta,
    ]
    for theta in thetas:
        assert theta[1:] == pytest.approx(slopes, rel=1e-6, abs=1e-12)
    assert (of_command["log_target"], of_command["intervals"]) == (False, "classical")


@pytest.mark.parametrize(
    "name", ["housing/kc_house_data.csv", "housing/AmesHousing.txt", "course/ex1data2.txt"]
)
def test_each_door_fits_the_public_tables_by_both_methods(name):
    path = reference(name)
    exact = fit(path).theta
    for method in ("normal", "gradient"):
        page = session(path.read_bytes(), method=method)("fit", may_take_long=True)["model"]
        command = json.loads(printed(lambda m=method: main([str(path), "--json", "--method", m])))
        for reply in (page, command):
            theta = of_terms(reply["terms"], 0)[1][:-1]
            assert theta == pytest.approx(exact, rel=1e-3, nan_ok=True)
        assert fit(path, method=method).theta == pytest.approx(exact, rel=1e-3, nan_ok=True)


def test_a_pickle_from_version_3_opens():
    stored = ROOT / "tests" / "stored"
    recorded = json.loads((stored / "version-3-theta.json").read_text("utf-8"))["pickle"]
    model = pickle.loads((stored / "version-3-model.pickle").read_bytes())
    # Version 3 left out its few rows with no year, which are now filled.
    model = model.refit(missing="drop")
    for each in (model, pickle.loads(pickle.dumps(model)), model.refit(ridge=0).refit(ridge=2)):
        assert (each.names, each.theta) == (recorded["names"], pytest.approx(recorded["theta"]))
        value = each.predict({"sqft": 1650, "beds": 3, "built": 1990, "town": "Elm"})
        assert value == pytest.approx([recorded["prediction"]])
    assert model.refit(textbook=True).rows_used == 89


def test_a_pickle_from_version_3_with_an_area_from_a_heading_opens():
    model = pickle.loads((ROOT / "tests/stored/version-3-heading.pickle").read_bytes())
    # What version 3 gave.
    assert model.predict({"title": "Cottage of 1200 sqft"}) == pytest.approx([241_851.5205])
