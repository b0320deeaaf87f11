"""Comparable sales, nearby sales, the ratio study and the list."""

import io
import json

import numpy as np
import openpyxl
import pytest
import statsmodels.api as sm
from sklearn.neighbors import NearestNeighbors

from linreg_core import fit, limits, read_table
from linreg_core.__main__ import main
from linreg_core.statistics.neighbours import Neighbours
from linreg_core.statistics.ratios import ratio_study
from linreg_core.valuing.comparables import Comparables
from linreg_core.valuing.listings import read_listings
from linreg_core.valuing.valuation import value_listings
from tests.made_up import LISTED, fitted, located_sales, sales, session, suggest
from tests.support import ROOT

HOUSE = "ref,sqft,beds,latitude,longitude\nmine,1800,3,47.55,-122.25"
PLAIN = {"features": ["sqft", "beds"]}


def comparables(model, text=HOUSE):
    return next(Comparables(model).of(read_listings(model.design, text)))


def valued(model, text):
    return value_listings(model, read_listings(model.design, text))


@pytest.mark.parametrize("log_target", [False, True])
def test_adjusted_prices_follow_statsmodels(log_target):
    model = fitted(located_sales(), **PLAIN, log_target=log_target)
    sqft, beds, price = (model.table[name].values for name in ("sqft", "beds", "price"))
    x = np.column_stack([sqft, beds])
    theta = sm.OLS(np.log(price) if log_target else price, sm.add_constant(x)).fit().params[1:]
    found = comparables(model)
    assert len(found) >= 5
    for sale in found:
        row = sale["line"] - 2
        step = ([1800, 3] - x[row]) @ theta
        expected = price[row] * np.exp(step) if log_target else price[row] + step
        assert (sale["price"], sale["adjusted"]) == pytest.approx((price[row], expected))
        assert sum(sale["adjustments"].values()) == pytest.approx(expected - price[row])
        north = (model.table["latitude"].values[row] - 47.55) * 111.2
        east = (model.table["longitude"].values[row] + 122.25) * 111.2 * np.cos(np.radians(47.55))
        assert sale["distance"] == pytest.approx(np.hypot(north, east), rel=0.01)
        assert sale["distance"] < 4


def test_without_coordinates_likeness_chooses():
    model = fitted(sales())
    for sale in comparables(model, "area,beds,district\n1800,3,Quay"):
        assert abs(model.table["area"].values[sale["line"] - 2] - 1800) < 300


def test_neighbours_on_a_map_are_those_of_scikit_learn():
    points = np.random.default_rng(3).normal(size=(3000, 2))
    expected, _ = NearestNeighbors(n_neighbors=20).fit(points[100:]).kneighbors(points[:100])
    found = Neighbours(points[100:], 20).nearest(points[:100]).distances
    assert np.sort(found, axis=1) == pytest.approx(expected)


def test_nearby_sales_find_a_dear_spot_and_leave_theta_alone():
    plain, near = (fitted(located_sales(), **PLAIN, nearby=on) for on in (False, True))
    assert list(near.theta) == list(plain.theta)
    # The made-up price of this house, at the top of the hill.
    assert valued(near, HOUSE).value[0] == pytest.approx(500_000, rel=0.06)
    assert valued(plain, HOUSE).value[0] < 400_000


def test_no_sale_informs_its_own_error():
    def held_out_value(factor):
        header, first, *rest = located_sales().splitlines()
        *cells, price = first.split(",")
        text = "\n".join([header, ",".join([*cells, str(int(price) * factor)]), *rest])
        model = fitted(text, **PLAIN, nearby=True, as_written=True)
        folds = model.validation.by("folds")
        return folds.values[folds.rows == 0]

    assert held_out_value(2) == pytest.approx(held_out_value(1), rel=1e-9)


def test_the_ratio_study_by_hand():
    values, prices = np.array([90.0, 200, 330, 480]), np.array([100.0, 200, 300, 400])
    found = ratio_study(values, prices)
    ratios = np.array([0.9, 1, 1.1, 1.2])
    worth = np.log2((values / 1.05 + prices) / 2)
    prb = sm.OLS(ratios / 1.05 - 1, sm.add_constant(worth)).fit().params[1]
    expected = {"median_ratio": 1.05, "cod": 100 * 0.1 / 1.05, "prd": 1.05 / 1.1, "prb": prb}
    assert np.isnan(list(found.pop("intervals").values())).all(), "too few sales"
    assert found == pytest.approx({**expected, "count": 4, "median_miss": 0.1})


def test_the_ratio_studys_intervals_hold_the_truth_nine_times_in_ten():
    random = np.random.default_rng(2)

    def study(count):
        worth = np.exp(random.normal(12.5, 0.5, count))
        return ratio_study(*(worth * np.exp(random.normal(0, 0.08, (2, count)))))

    truth, studies = study(400_000), [study(200) for _ in range(400)]
    for measure in ("median_ratio", "cod", "prd", "prb"):
        low, high = np.array([each["intervals"][measure] for each in studies]).T
        assert 0.85 < np.mean((low <= truth[measure]) & (truth[measure] <= high)) < 0.96, measure


def test_the_command_gives_comparables_and_checks_true_prices(tmp_path, capsys):
    header, *rows = located_sales().splitlines()
    (tmp_path / "a.csv").write_text("\n".join([header, *rows[50:]]), "utf-8")
    (tmp_path / "b.csv").write_text("\n".join([header, *rows[:50]]), "utf-8")
    main([str(tmp_path / "a.csv"), "--predict", str(tmp_path / "b.csv"), "--nearby", "--json"])
    result = json.loads(capsys.readouterr().out)
    prices = [float(row.rsplit(",", 1)[1]) for row in rows[:50]]
    ratios = np.array([each["value"] for each in result["predictions"]]) / prices
    assert result["checked"]["median_ratio"] == pytest.approx(np.median(ratios))
    assert [band["count"] for band in result["checked"]["bands"]] == [10] * 5
    assert all(len(each["comparables"]) >= 5 for each in result["predictions"])


def test_totals_are_not_valued_and_square_metres_are_converted():
    model = fitted(located_sales(), **PLAIN)
    rows = "ref,sqft,beds\na,1076.391,3\nb,100 m2,3\nc,2000,4"
    assert valued(model, rows).value[1] == pytest.approx(valued(model, rows).value[0])
    with_total = valued(model, "ref,sqft,beds\na,1000,3\nb,1500,3\nc,2000,4\nTotal,4500,10")
    assert np.count_nonzero(~np.isnan(with_total.value)) == 3


def test_a_value_far_below_every_sale_is_flagged():
    model = fitted(located_sales(), **PLAIN, log_target=True, logs=["sqft"])
    notices = valued(model, "sqft,beds\n1,3").notices[0]
    assert "far_from_sales" in [notice.code for notice in notices]


def test_the_list_leads_with_identifiers_and_shows_the_asking_price():
    ask = session(located_sales(), "sqft,beds,List price,Address\n1800,3,410000,1 Elm St", **PLAIN)
    reply = ask("valued_list", **LISTED)
    assert (reply["columns"][0]["name"], reply["rows"][0]["compared"]) == ("Address", 410_000)


def test_the_list_can_be_any_sheet_and_be_valued_at_any_date():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, sizes in (("Long", [1000, 1100, 1300]), ("Short", [2000])):
        sheet = book.create_sheet(title)
        for row in [("sqft", "beds"), *((size, 3) for size in sizes)]:
            sheet.append(row)
    book.save(saved)

    def listed(**settings):
        ask = session(
            located_sales(), saved.getvalue(), features=["sold", "sqft", "beds"], **settings
        )
        return ask("valued_list", **LISTED)

    assert (listed()["count"], listed()["as_of"]) == (3, "2025-12-15")
    chosen = listed(list_sheet="Short", as_of="2025-03-01")
    assert (chosen["count"], chosen["as_of"]) == (1, "2025-03-01")


@pytest.mark.parametrize("rows", [40, 150, 400])
def test_suggest_changes_nothing_unless_it_improves(rows):
    lines = (ROOT / "web/samples/sacramento.csv").read_text("utf-8").splitlines()
    table = read_table("\n".join(lines[: rows + 1]))
    given = fit(table).settings
    found = suggest(table, given)
    assert found.after < found.before if found.settings != given else found.after == found.before


def test_suggest_keeps_the_users_logs_and_names_what_it_changed():
    table = read_table(sales())
    found = suggest(table, fit(table, features=["area", "beds"], logs=["beds"]).settings)
    assert "beds" in found.settings.logs
    assert "the log of the target" in found.details


def test_suggest_respects_a_typed_alpha_and_the_cell_limit(monkeypatch):
    table = read_table(located_sales())
    found = suggest(table, fit(table, method="gradient", alpha=1.0).settings)
    assert fit(table, found.settings).converged
    monkeypatch.setattr(limits, "CELLS", 6 * len(table))
    assert len(fit(table, suggest(table).settings).names) <= 7
