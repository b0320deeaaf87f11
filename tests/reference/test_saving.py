"""A saved model gives what the fitted one gives, and holds none of its rows. All are made up."""

import copy
import pickle
import pickletools
import struct

import joblib
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_equal

from linreg_core import LinregError, Model, fit, pipeline, read_table, suggest
from linreg_core.api import saved
from linreg_core.api.model import analysis_of
from linreg_core.edits import Edit
from linreg_core.sklearn import LinregRegressor
from tests.made_up import INPUTS
from tests.support import ROOT, reference

STORED = ROOT / "tests" / "stored"


def sales(count=400, seed=0):
    random = np.random.default_rng(seed)
    zone, days = random.integers(0, 9, count), random.integers(0, 1500, count)
    sqft = random.uniform(700, 3500, count).round(3)
    upstairs = (sqft * random.uniform(0, 0.5, count)).round(3)
    north = 47.3 + 0.1 * (zone // 3) + random.normal(0, 0.01, count)
    east = -122.3 + 0.1 * (zone % 3) + random.normal(0, 0.01, count)
    kind = random.choice(["House", "Flat", "Loft"], count).astype(object)
    kind[(zone < 3) & (kind == "Loft")] = "Flat"
    kind[:2] = ["Barn", "Mill"]
    level = 0.05 * zone + 0.2 * (kind == "House") + days / 9000 + random.normal(0, 0.1, count)
    return pd.DataFrame(
        {
            "address": [f"{n + 1} Planted Street, Town{'ABC'[z // 3]}" for n, z in enumerate(zone)],
            "owner": [f"Planted owner {n % 7}" for n in range(count)],
            "sold": pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D"),
            "city": np.array(["Ash", "Elm", "Oak"])[zone // 3],
            "zip": (98101 + zone).astype(str),
            "kind": kind,
            "sqft": sqft,
            "upstairs": upstairs,
            "downstairs": sqft - upstairs,
            "built": np.where(
                random.random(count) < 0.2, np.nan, random.integers(1930, 2020, count)
            ),
            "pool": random.integers(0, 2, count),
            "deals": random.uniform(1, 9, count),
            "latitude": north,
            "longitude": east,
            "price": (180 * sqft * np.exp(level)).round(2),
        },
        index=[f"Planted label {n}" for n in range(count)],
    )


def awkward_rows():
    """Ordinary ones, and then one for each kind of flag."""
    changes = [
        {"zip": "99999"},
        {"zip": "99999", "city": "Yew"},
        {"kind": "Barn"},
        {"kind": "Castle"},
        {"kind": None, "built": None, "sqft": None},
        {"kind": "Loft", "city": "Ash"},
        {"sqft": 90_000},
        {"sqft": 1},
        {"sqft": "150 m²", "pool": "yes"},
        {"sqft": "large"},
        {"sold": None},
        {"sold": pd.Timestamp("2031-01-01")},
        {"latitude": None, "deals": None},
        {"latitude": 49.0},
        {"zip": "98101", "latitude": 47.5, "longitude": -122.1},
    ]
    rows = sales(40, seed=1).to_dict("records")
    return pd.DataFrame([*rows, *(rows[5] | change for change in changes)])


SALES, NEW = sales(), awkward_rows()
SOME = ["sqft", "built", "kind", "zip", "sold", "pool"]
KINDS = {
    "default": {},
    "textbook": {"textbook": True, "features": ["sqft", "built", "city"]},
    "straight": {"features": SOME, "log_target": False, "level": 0.8},
    "logs": {"features": SOME, "log_target": True, "logs": ["sqft"], "as_of": "2022-06-01"},
    "held out": {"features": SOME, "intervals": "held-out"},
    "latest": {"features": SOME, "hold_out": "latest"},
    "no intercept": {"features": SOME, "intercept": False},
    "redundant": {"features": ["sqft", "upstairs", "downstairs"]},
    "formulas": {
        "columns": {
            "age": "year(sold) - built",
            "town": 'piece(address, 2, ",")',
            "s": "age * sqft",
        },
        "features": ["sqft", "age", "town", "s"],
    },
    "products": {
        "features": ["sqft", "kind", "city"],
        "products": [("kind", "city"), ("sqft", "city")],
    },
    "curves": {"features": SOME, "bends": ["sqft", "sold"], "powers": {"built": 2}},
    "smooth": {"features": SOME, "smooth": True, "products": [("sqft", "kind")], "bends": "sqft"},
    "surface": {"features": SOME, "surface": True},
    "nearby": {"features": SOME, "nearby": True},
    "weights": {"features": SOME, "weights": "deals", "test": "kind", "errors": "hc3"},
    "clusters": {"features": SOME, "cluster": "owner"},
    "huber": {"features": SOME, "loss": "huber"},
    "ridge": {"features": SOME, "ridge": "auto"},
    "lasso": {"features": SOME, "lasso": 100},
    "descent": {"features": SOME, "method": "gradient"},
    "diverged": {"features": SOME, "method": "gradient", "alpha": 100},
}
NEED_ROWS = ("observations", "left_out")


def reloaded(model):
    return pickle.loads(pickle.dumps(model))


def results(model, *lists):
    # A notice is compared by its words, since it loses any fix that names rows.
    others = (*NEED_ROWS, "notices", "questions", "settings")
    names = [name for name in dir(model) if not name.startswith("_") and name not in others]
    found = {name: getattr(model, name) for name in names if not callable(getattr(model, name))}
    found["words"] = [notice.message for notice in (*model.notices, *model.questions)]
    found["shown"] = model.summary(), repr(model), model._repr_html_()
    found["values"] = [(model.predict(rows), model.predict_interval(rows)) for rows in lists]
    return found


def assert_same_when_loaded(model, *lists):
    # Saved before anything is asked of it, so that no earlier call has filled a cache.
    loaded = reloaded(model)
    expected = results(model, *lists)
    assert_equal(results(loaded, *lists), expected)
    assert_equal(results(reloaded(loaded), *lists), expected)


@pytest.mark.parametrize("settings", KINDS.values(), ids=KINDS)
def test_every_kind_of_model_gives_the_same_once_loaded(settings, tmp_path):
    NEW.to_csv(path := tmp_path / "new.csv", index=False)
    model = fit(SALES, "price", **settings)
    assert_same_when_loaded(model, NEW, path, NEW.iloc[3], read_table(path))


def test_a_suggested_model_gives_the_same_once_loaded():
    assert_same_when_loaded(suggest(SALES, "price"), NEW)


def test_the_awkward_rows_raise_the_flags_that_need_what_was_learned():
    kinds = ("straight", "products", "redundant", "nearby")
    loaded = (reloaded(fit(SALES, "price", **KINDS[kind])) for kind in kinds)
    flags = " ".join(text for model in loaded for text in model.predict_interval(NEW)["notices"])
    for words in (
        "treated like the rows in",
        "other rare levels",
        "estimated from the other features",
        "No row has both",
        "other numbers make it",
        "far above the highest",
        "from the middle of the rows",
        "The nearest sale is about",
        "Nearby sales play no part",
    ):
        assert words in flags


def fitted_files():
    for path in sorted(
        [*INPUTS.glob("judgement/*"), *INPUTS.glob("faults/*"), *INPUTS.glob("*.*")]
    ):
        try:
            model = fit(path)
            model.predict(path)
        except LinregError:
            continue
        yield path, model


def test_a_loaded_model_reads_a_list_as_its_file_was_read():
    count = 0
    for path, model in fitted_files():
        assert_equal(
            reloaded(model).predict_interval(path), model.predict_interval(path), path.name
        )
        count += 1
    assert count > 100


@pytest.mark.parametrize("name", ["AmesHousing.txt", "kc_house_data.csv"])
def test_public_data_gives_the_same_once_loaded(name):
    frame = pd.read_csv(reference(f"housing/{name}"), sep="\t" if name.endswith("txt") else ",")
    assert_same_when_loaded(fit(frame[100:]), frame[:100])


def numbers_found(values, stored):
    """An array holds a number's bytes in one order, and pickle holds a lone one in the other."""
    return sum(any(struct.pack(f"{end}d", value) in stored for end in "<>") for value in values)


@pytest.mark.parametrize("kind", KINDS)
def test_a_pickle_holds_no_row(kind):
    model = fit(SALES, "price", **KINDS[kind])
    rows = model.observations
    stored = pickle.dumps(model)
    assert b"Planted" not in stored
    # A range has two ends and a median or other quantile, and a curve has bends.
    for name, most in {"price": 3, "sqft": 11, "deals": 3, "latitude": 3}.items():
        assert numbers_found(SALES[name], stored) <= most, name
    if kind != "diverged":
        assert numbers_found([*rows["fitted"], *rows["residual"]], stored) == 0


def test_a_pickle_holds_no_point_of_a_sale_on_the_flat_map():
    model = fit(SALES, "price")
    assert numbers_found(analysis_of(model).points.ravel(), pickle.dumps(model)) == 0


def test_the_search_finds_rows_that_are_there():
    assert numbers_found(SALES["price"], pickle.dumps(SALES)) == len(SALES)
    assert numbers_found(SALES["price"], pickle.dumps(SALES["price"].tolist())) == len(SALES)


def test_a_pickle_holds_neither_edits_nor_the_levels_of_rows_left_out():
    frame = SALES.assign(kind=["Planted kind", *SALES["kind"][1:]])
    text = frame.to_csv(index=False)
    table = read_table(text, edits=[Edit(3, "address", "Planted edit")])
    model = fit(table, "price", features=SOME, skip_lines=[2])
    assert b"Planted" not in pickle.dumps(model)


def size_without_squares(count, kind):
    model = fit(sales(count), "price", **KINDS[kind])
    squares = len(analysis_of(model).coverage.middles)
    assert squares <= count / 3
    return len(pickle.dumps(model)) - squares * 3 * 8


@pytest.mark.parametrize("kind", ["straight", "held out", "formulas", "weights", "descent"])
def test_a_pickle_grows_with_the_rows_only_by_the_squares_that_hold_them(kind):
    few, many = (size_without_squares(n, kind) for n in (1000, 8000))
    assert many < few + 1000


def test_nearby_sales_keep_four_numbers_each():
    few, many = (size_without_squares(n, "nearby") for n in (1000, 3000))
    assert many - few == pytest.approx(2000 * 4 * 8, abs=1000)


def test_loading_neither_fits_nor_judges(monkeypatch):
    model = fit(SALES, "price")
    stored, expected = pickle.dumps(model), model.predict(NEW)
    monkeypatch.delattr(pipeline.Pipeline, "__init__")
    monkeypatch.delattr("linreg_core.fitting.training.Training.__init__")
    assert_equal(pickle.loads(stored).predict(NEW), expected)


def test_a_pickle_names_no_class_of_ours():
    operations = pickletools.genops(pickle.dumps(suggest(SALES, "price")))
    named = {text for _, text, _ in operations if isinstance(text, str) and "linreg_core" in text}
    assert named == {"linreg_core.api.model"}


@pytest.mark.parametrize(
    "call",
    [lambda m: m.observations, lambda m: m.left_out, Model.plot, lambda m: m.refit(ridge=1)],
)
def test_what_needs_the_rows_says_so(call):
    with pytest.raises(LinregError, match=r"needs the rows.*fit\(table, model.settings\)"):
        call(reloaded(fit(SALES, "price", features="sqft")))


def test_the_saved_settings_fit_the_table_again():
    loaded = reloaded(fit(SALES, "price", **KINDS["formulas"]))
    assert_equal(fit(SALES, loaded.settings).theta, loaded.theta)


def test_a_result_that_is_refused_does_not_stop_the_saving():
    loaded = reloaded(fit(SALES[["sqft", "price"]], "price", hold_out="list"))
    assert np.isfinite(loaded.predict([1500])).all()
    with pytest.raises(LinregError, match="Holding out the list needs"):
        loaded.summary()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_keeps_its_rows(duplicate):
    assert len(duplicate(fit(SALES, "price", features="sqft")).observations["index"]) == len(SALES)


@pytest.mark.parametrize("mapped", [None, "r"])
def test_a_fitted_estimator_is_saved_without_its_rows(mapped, tmp_path):
    x = SALES[["sqft", "upstairs", "downstairs", "kind"]]
    estimator = LinregRegressor().fit(x, SALES["price"], sample_weight=SALES["deals"])
    joblib.dump(estimator, path := tmp_path / "estimator.joblib")
    assert b"Planted" not in path.read_bytes()
    assert numbers_found([*SALES["price"], *SALES["deals"]], path.read_bytes()) <= 3
    assert_equal(joblib.load(path, mmap_mode=mapped).predict(x), estimator.predict(x))


def test_a_pickle_from_a_later_release_is_refused(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(saved, "VERSION", saved.VERSION + 1)
        stored = pickle.dumps(fit(SALES, "price", features="sqft"))
    with pytest.raises(LinregError, match="Upgrade linreg-core"):
        pickle.loads(stored)


def test_a_pickle_from_version_4_opens_with_its_rows():
    model = pickle.loads((STORED / "version-4-model.pickle").read_bytes())
    for each in (model, reloaded(model), model.refit(test=())):
        found = each.predict_interval({"area": 1650, "beds": 3, "district": "Quay"})
        # What version 4.1 gave.
        expected = [525_926.9337631173], [300_114.15097041504], [921_646.4427388544]
        assert_allclose([found["value"], found["low"], found["high"]], expected)


def test_an_area_from_a_heading_of_version_3_can_be_saved_again():
    model = reloaded(pickle.loads((STORED / "version-3-heading.pickle").read_bytes()))
    assert model.predict({"title": "Cottage of 1200 sqft"}) == pytest.approx([241_851.5205])


def test_models_in_the_first_form_without_rows_open():
    """Each is stored with some rows, and with what it gave for them."""
    for case in pickle.loads((STORED / "saved-form-1.pickle").read_bytes()):
        model, found = case["model"], case["model"].predict_interval(case["rows"])
        for key in ("value", "low", "high"):
            assert_allclose(found[key], case["gave"][key], rtol=1e-9)
        assert list(map(bool, found["notices"])) == list(map(bool, case["gave"]["notices"]))
        assert results(model)["shown"][0] == case["summary"]
