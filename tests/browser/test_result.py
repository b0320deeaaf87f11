import json
import re

import numpy as np
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect
from sklearn.linear_model import Lasso

from tests.made_up import CLEAN, EXPECTED, HOUSES, INPUTS, THETA, written
from tests.support import NIST, correct_digits, nist, reference

SACRAMENTO = [60850.544376, 161.335882, -26035.145212]
PORTLAND = pytest.approx([89597.9095428, 139.21067402, -8738.01911233], rel=1e-9)


def test_opens_on_the_fitted_sample_with_few_controls_and_no_scrolling(new_app, site):
    app = new_app().open(site)
    assert app.theta() == pytest.approx(SACRAMENTO)
    assert app.predict()[0] == pytest.approx(np.dot(SACRAMENTO, [1, 1650, 3]))
    app.shows("price = 60,851 + 161.34 × sqft − 26,035 × beds")
    assert app.page.evaluate("document.documentElement.scrollHeight") <= 768
    app.shows("Half of its predictions are within")
    controls = app.page.locator("button, input, select, textarea, a, summary")
    assert controls.locator("visible=true").count() <= 33
    assert app.predict("2,000", 4)[0] == pytest.approx(np.dot(SACRAMENTO, [1, 2000, 4]))
    app.tick("beds", False).tick("type").shows("baseline: Residential")
    assert len(app.theta()) == 4
    app.choose("Target", "sqft").shows("sqft =")
    assert "Mozilla Public License" in app.page.request.get(app.page.url + "notices.txt").text()


def test_paste_drop_and_switch_method(app):
    # Noted in the page, since the fit may be over before the test can look.
    note = """results => addEventListener("input", () => setTimeout(() => {
        window.busyAfterInput = results.ariaBusy;
    }), { once: true })"""
    app.results.evaluate(note)
    app.pasted.fill(CLEAN)
    assert app.until("window.busyAfterInput").page.evaluate("busyAfterInput") == "true"
    assert app.settle().theta() == THETA
    expect(app.view("Data").table("Rows")).to_contain_text("412500")
    assert app.view("Result").method("Gradient descent").theta() == THETA
    expect(app.page.get_by_role("img", name="cost J by step")).to_be_visible()
    app.drop("main", "a.txt", "1 3\n2 5\n4 9")
    assert app.shows("a.txt").settle().theta() == pytest.approx([1, 2])
    assert app.press("Undo").theta() == THETA


def test_each_error_names_its_cause_and_keeps_the_text(app):
    for text, words in [
        ("", "no data yet"),
        (CLEAN + "1800,3,12O000\n", 'Line 16, "price": "12O000" is not a number'),
        (written("area,beds,price", lambda a, b, p, i: f"{a},{b},5"), '"price" is 5 in every row'),
    ]:
        app.paste(text)
        expect(app.alert).to_contain_text(words)
        expect(app.pasted).to_have_value(text)
        expect(app.page.locator("body")).not_to_contain_text(re.compile("NaN|Traceback|undefined"))
    app.paste("a,b,c,price\n1,5,2,9\n2,3,7,4\n3,9,1,6").shows("would give the model too many terms")
    assert len(app.press("Use ridge").theta()) == 4
    app.paste(CLEAN).descend(5, 100)
    limit = 2 / ((1 + np.corrcoef(np.array(HOUSES).T)[0, 1]) * 13 / 14)
    expect(app.alert).to_contain_text(f"The largest stable alpha here is {limit:.5f}")
    assert app.theta() == [None] * 3
    assert app.press("Choose alpha for me").theta() == THETA


def test_a_refused_setting_leaves_the_columns_in_place(app):
    app.method("Gradient descent").type("Alpha", 0)
    expect(app.alert).to_contain_text("Must be above zero")
    expect(app.field("Target")).to_be_visible()


def test_a_redundant_column_is_explained(app):
    app.paste(written("area,beds,spare,price", lambda a, b, p, i: f"{a},{b},{a - b},{p}"))
    app.shows("it equals area − beds")
    assert app.theta()[:3] == THETA


@pytest.mark.parametrize("name", ["ex1data2.txt", "portland_semicolons.csv"])
def test_portland_by_both_methods_pasted_or_uploaded(app, name):
    path = reference(f"course/{name}")
    for load in (lambda: app.paste(path.read_text("utf-8")), lambda: app.upload(path)):
        load()
        for method in ("Gradient descent", "Normal equation"):
            assert app.method(method).theta() == PORTLAND
            assert app.predict(1650, 3) == pytest.approx(
                [293081.464335, 158238.17, 427924.76], abs=0.006
            )
    app.tick("Standard errors and p").shows("R² 0.733")
    assert app.theta(column=1) == pytest.approx([41767.4187, 14.7950986, 15450.6959])
    app.tick("Standard errors and p", False).shows("−8,738, not distinguishable from zero")


def test_course_descents(app):
    app.upload(reference("course/ex1data2.txt")).descend(0.01, 400)
    assert app.theta(column=1) == pytest.approx(
        [334302.06399328, 100087.11600585, 3673.54845093], rel=1e-11
    )
    assert app.predict(1650, 3) == pytest.approx([289314.62], abs=0.006)
    expect(app.page.get_by_text("not converged", exact=True)).to_have_count(2)
    app.shows("The sign of x2 is still wrong").view("Descent").shows("Stable below 1.30995")
    app.choose("Scaling", "z-score, population SD").shows("Stable below 1.28208").view("Result")
    assert app.theta(column=1) == pytest.approx(
        [334302.06399328, 99411.44947359, 3267.01285407], rel=1e-11
    )
    assert app.predict(1650, 3) == pytest.approx([289221.55], abs=0.006)
    assert app.press("Carry on to the optimum").theta() == PORTLAND
    app.choose("Scaling", "none")
    expect(app.alert).to_contain_text(re.compile(r"stable alpha here is 4\.3[23]\d*e−0?7"))

    app.upload(reference("course/ex1data1.txt")).type("Iterations", "1,500")
    assert app.theta() == pytest.approx([-3.63029144, 1.16636235])
    expect(app.table("Coefficients").locator("thead th")).to_have_text(["Term", "θ", "Meaning"])
    app.view("Descent").type("Step", 0).shows("At step 0, J = 32.0727")
    assert app.view("Result").method("Normal equation").theta() == pytest.approx(
        [-3.89578, 1.19303], abs=6e-6
    )


def test_nist_in_the_page(app):
    app.more_options()
    for name in NIST:
        text, settings, theta, se = nist(name)
        app.paste("").paste(text).choose("Target", "y").type(
            "Polynomial degree", settings["degree"]
        )
        app.tick("No intercept", not settings["intercept"])
        assert correct_digits(app.theta(), theta) >= 13, name
        if se.all():
            assert correct_digits(app.tick("Standard errors and p").theta(column=1), se) >= 7, name


def test_every_made_up_input(app):
    for name in EXPECTED["same_theta"]:
        assert app.upload(INPUTS / name).shows(name).settle().theta() == THETA, name
        app.shows("Used 14 of")
    for name in [*EXPECTED["refused"], *EXPECTED["ambiguous"]]:
        app.upload(INPUTS / name).shows(name).settle()
        expect(app.alert).to_be_visible()
        expect(app.table("Coefficients")).to_have_count(0)


def test_published_thetas(app):
    for name, case in json.loads(reference("expected.json").read_text("utf-8")).items():
        app.upload(reference(name))
        if "kc_house" in name:
            expect(app.field("Target").locator("option:checked")).to_have_text("price")
            rows = app.table("Coefficients").get_by_role("rowheader").all_inner_texts()
            assert (len(rows), rows[:3]) == (16, ["Location", "sqft_living", "grade"])
            value, low, high = app.shows("Effects are in per cent").predict()
            assert 0 < low < value < high
        app.choose("Target", case["target"])
        if app.button("Use straight money").count():
            app.press("Use straight money")
        ticked = app.page.get_by_role("group", name="Features").get_by_role(
            "checkbox", checked=True
        )
        if app.button("Untick all").count():
            app.press("Untick all")
        while ticked.count():
            ticked.first.click()
        for feature in case["features"]:
            app.tick(feature)
        app.review().choose("Rows with a missing number", "Leave out").view("Result")
        assert sorted(app.theta()) == pytest.approx(sorted(case["theta"]), rel=1e-9), name
        app.shows(f"Used {case['rows_used']:,} of")


def test_ten_thousand_features_are_paged_and_fit_both_ways(app, tmp_path):
    source = np.random.default_rng(1)
    x = source.integers(0, 10, (120, 10_001))
    y = x[:, :20].sum(axis=1)
    np.savetxt(tmp_path / "wide.csv", np.column_stack([x, y]), fmt="%d", delimiter=",")
    app.upload(tmp_path / "wide.csv")
    app.shows("would give the model too many terms").method("Gradient descent")
    app.shows("many thetas fit exactly").shows("1–100 of 10,001")
    z = (x - x.mean(0)) / x.std(0, ddof=1)

    def weights(ridge):
        return (
            z.T
            @ np.linalg.solve(z @ z.T + ridge * np.eye(len(y)) + 1, y - y.mean())
            / x.std(0, ddof=1)
        )

    def assert_first_row(ridge):
        name = app.table("Coefficients").get_by_role("rowheader").first.inner_text()
        [[theta, *_]] = app.press(f"1 term of {name}").numbers(f"Terms of {name}")
        assert theta == pytest.approx(weights(ridge)[int(name[1:]) - 1], abs=1e-8)
        app.press(f"1 term of {name}")

    assert_first_row(0)
    # Lambda is typed at once, so as not to wait for an automatic one.
    app.method("Normal equation").more_options().field("Penalty").select_option(label="ridge")
    app.type("Lambda", 50).press("Next features")
    assert_first_row(50)


def test_shapes_products_and_robust_errors(app):
    area, beds, price = np.array(HOUSES, dtype=float).T
    x = sm.add_constant(np.column_stack([np.log(area), beds, beds**2, np.log(area) * beds]))
    app.paste(CLEAN).choose("Shape of area", "log").choose("Shape of bedrooms", "degree 2")
    app.more_options().press("Add this product").tick("Standard errors and p")
    theirs = sm.OLS(price, x).fit(cov_type="HC1")
    assert app.choose("Standard errors", "robust, HC1").theta() == pytest.approx(theirs.params)
    assert app.theta(column=1) == pytest.approx(theirs.bse)
    assert len(app.press("Remove area × bedrooms").theta()) == 4


def test_weights_tests_and_the_lasso(app):
    data, weights = np.array(HOUSES, dtype=float), np.arange(14) % 3 + 1
    x, y = data[:, :2], data[:, 2]
    app.paste(written("area,bedrooms,w,price", lambda a, b, p, n: f"{a},{b},{weights[n]},{p}"))
    app.more_options().choose("Weights", "w").tick("Standard errors and p")
    theirs = sm.WLS(y, sm.add_constant(x), weights).fit()
    assert app.theta(column=1) == pytest.approx(theirs.bse)
    app.tick("Test area").tick("Test bedrooms").shows("Together: area, bedrooms")
    assert app.numbers("F tests")[-1][0] == pytest.approx(theirs.fvalue)

    app.choose("Penalty", "lasso").type("Lambda", 5000).shows("has no normal equation")
    spread = x.std(0, ddof=1)
    lasso = Lasso(5000, tol=1e-12).fit(x / spread, y, weights)
    assert app.theta()[1:] == pytest.approx(lasso.coef_ / spread, rel=1e-5)
    app.view("Diagnostics").shows("The lasso's path")


def test_questions_and_roles_are_answered_in_a_click(app):
    questions = app.page.get_by_role("region", name="Questions")
    roles = app.page.get_by_role("group", name="What each column was taken for")
    expect(questions.or_(roles)).to_have_count(0)
    app.upload(INPUTS / "faults/status_letters.csv")
    expect(questions).to_contain_text('Does "Status" say which homes have sold?')
    expect(app.button("Used 96 of 120 rows")).to_be_visible()
    app.press("No, fit every row")
    expect(questions).to_have_count(0)
    app.press("Undo")
    app.press("Yes, it does")
    expect(questions).to_have_count(0)
    expect(app.button("Used 96 of 120 rows")).to_be_visible()
    expect(app.field("Taken for the size").locator("option:checked")).to_have_text("SqFt")
    app.choose("Taken for the place", "Beds")
    expect(app.table("Coefficients")).to_contain_text("Beds = 4")
    app.press("That is right of these columns").reload()
    expect(questions.or_(roles)).to_have_count(0)
    expect(app.review().field("Taken for the place").locator("option:checked")).to_have_text("Beds")


def test_a_part_of_a_text_is_proposed_and_another_is_made_in_the_columns_dialog(app):
    app.upload(INPUTS / "faults/town_inside_cell.csv")
    town = app.page.get_by_role("group", name="Predict").get_by_role("combobox")
    expect(town).to_have_accessible_name(re.compile("last word of first part of Location"))
    app.about("Location").page.get_by_text("Make a column from a part of this text").click()
    app.choose("Take", "The number beside a word").type("Word", "Quarter")
    expect(app.table("Preview").locator("td:last-child").first).to_have_text("3")
    app.press("Add the column").view("Result")
    expect(app.table("Coefficients")).to_contain_text("Quarter")


def test_a_role_is_obeyed_among_features_that_a_kept_model_named(app):
    app.upload(INPUTS / "faults/status_letters.csv").press("Keep this model").tick("Baths", False)
    app.press(re.compile("^Return")).choose("Taken for the size", "Yr Built")
    expect(app.table("Coefficients")).not_to_contain_text("SqFt")
