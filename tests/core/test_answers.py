"""Check my answer: made-up right and wrong thetas, printed in many ways among other numbers."""

import csv
import io
import random
from functools import cache

import numpy as np
import pytest

from tests.made_up import least_squares, sales, session

NAMES = ["floor area", "rooms", "age"]
SIZES = [1, 2, 3]


@cache
def table(features):
    """A made-up table's check, and NumPy's theta for it."""
    source = random.Random(features)
    x = np.array([[source.uniform(1, 30) for _ in range(features)] for _ in range(25)]).round(2)
    noise = [source.gauss(0, 1) for _ in x]
    y = (x @ [1.2, -7.5, 0.4][:features] - 40 + noise).round(2)
    rows = [[*NAMES[:features], "y"], *np.column_stack([x, y]).tolist()]
    call = session("\n".join(",".join(map(str, row)) for row in rows))
    # The page's box has one line.
    return lambda text: call("check", text=" ".join(text.split())), least_squares(x, y)


def each(form, *columns, between=" "):
    return between.join(form.format(*row) for row in zip(*columns, strict=False))


def equation(b, w, products):
    return f"{b} {each('+ {}{}', w, products)}".replace("+ -", "- ")


def r_summary(b, w, names):
    return f"""Call: lm(formula = y ~ {" + ".join(names)}, data = ex1)
        Residuals: Min 1Q Median 3Q Max -5.8540 -1.9686 -0.5407 1.5360 14.1982
        Coefficients: Estimate Std. Error t value Pr(>|t|)
        (Intercept) {b} 0.71948 -5.415 4.61e-07 ***
        {each("{} {} 0.0797 14.961 < 2e-16 ***", names, w)}
        --- Signif. codes: 0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
        Residual standard error: 3.024 on 95 degrees of freedom
        Multiple R-squared: 0.702, Adjusted R-squared: 0.6989
        F-statistic: 223.8 on 1 and 95 DF, p-value: < 2.2e-16"""


def statsmodels_summary(b, w, names):
    return f"""OLS Regression Results ===== Dep. Variable: y R-squared: 0.702
        Date: Sun, 03 Jan 2021 Time: 14:02:11 No. Observations: 97 AIC: 491.9 =====
        coef std err t P>|t| [0.025 0.975] -----
        const {b} 0.719 -5.415 0.000 -5.324 -2.467
        {each("{} {} 0.08 14.9 0.000 1.03 1.35", names, w)}
        ===== Omnibus: 39.986 Durbin-Watson: 0.994 Kurtosis: 7.276 Cond. No. 21.4 =====
        Notes: [1] Standard Errors assume that the covariance matrix is correctly specified."""


def printings(theta, digits):
    """Each is a way in which a program or a person gives this theta."""
    b, *w = every = [f"{number:.{digits}f}" for number in theta]
    spaced, slopes = " ".join(every), " ".join(w)
    others, xs = ["Flaeche", "Zimmer", "Alter"][: len(w)], ["x1", "x2", "x3"][: len(w)]
    dotted = [name.replace(" ", ".") for name in NAMES[: len(w)]]
    return [
        spaced,
        f"[{', '.join(every)}]",
        f"array([{each('[{}]', every, between=', ')}])",
        f"[{each('np.float64({})', every, between=', ')}]",
        f"Theta found by gradient descent: {spaced}",
        f"Theta after 1500 iterations: [{spaced}]",
        f"theta = {' '.join(f'{number:.{digits}e}' for number in theta)}",
        f"theta = {len(every)}×1 1.0e+02 * {' '.join(f'{n / 100:.7f}' for n in theta)}",
        f"[,1] {each('[{},] {}', range(1, 9), every)}",
        f"{each('{} {}', range(9), every)} dtype: float64",
        each("theta_{} = {}", range(9), every, between=", "),
        each("theta({}) = {}", range(1, 9), every, between="; "),
        f"Intercept: {b} Coefficients: [{slopes}]",
        f"Coefficients: [{slopes}] Intercept: {b}",
        f"model.coef_ = [[{slopes}]], model.intercept_ = [{b}]",
        f"w_final: [{slopes}], b_final: {b}",
        f"w,b found by gradient descent: [{slopes}] {b}",
        f"{each('{}: {}', NAMES[: len(w)][::-1], w[::-1], between=', ')}, const: {b}",
        f"I got {each('{} for {}', w, NAMES, between=', ')} and {b} for the intercept.",
        f"{each('{} ({})', w, NAMES, between=', ')}, {b} (intercept).",
        equation(b, w, xs if len(w) > 1 else ["x"]),
        f"h(x) = {equation(b, w, [f' * {name}' for name in others])}",
        f"y = {each('{}*{} +', w, NAMES)} {b}".replace("+ -", "- "),
        f"(Intercept) {' '.join(others)} {spaced}",
        f"Call: lm(formula = y ~ .) Coefficients: (Intercept) {' '.join(dotted)} {spaced}",
        r_summary(b, w, others),
        r_summary(b, w, dotted),
        statsmodels_summary(b, w, xs),
    ]


def other_figures(right):
    """What is printed round a theta. Much of it holds the right one."""
    b, *w = every = [f"{number:.4f}" for number in right]
    zeros = " ".join("0" for _ in right)
    return [
        "",
        f"Expected theta values (approx) {' '.join(every)}",
        f"Expected: w = [{' '.join(w)}], b = {b}",
        f"Expected output: Intercept: {b} Coefficients: [{' '.join(w)}]",
        f"It should be {equation(b, w, ['x1', 'x2', 'x3'])}.",
        f"Expected Output: w, b found by gradient descent [{' '.join(w)}] {b}",
        f"Initial theta: [{zeros}]",
        f"With theta = [{zeros}] Cost computed = 32.07 Expected cost value (approx) 32.07",
        f"Gradient: [{' '.join(every)}]",
        "Iteration 0: Cost 6.74 Iteration 150: Cost 5.31",
        "alpha = 0.01, 1500 iterations, J(theta) = 4.4834",
        "R^2: 0.702 MSE: 8.95",
        "For population = 35,000, we predict a profit of 4519.767868",
    ]


def wrong_theta(right, source):
    one = np.eye(len(right))[source.randrange(len(right))]
    slips = [0 * right, right * (1 - 2 * one), right * (1 + one / 50), right * (1 - one), 2 * right]
    return source.choice([*slips, right[::-1], np.roll(right, -1), np.roll(right, 1)])


def among(text, figures, source):
    """A bare number needs a word to part it from the numbers before it."""
    before, after = source.sample(figures, 2)
    lead = "Result:" if before and not text[0].isalpha() else ""
    return f"{before} {lead} {text} {after}"


def taken(found):
    return [float(number.replace("−", "-")) for _, number in found["taken"]]


@pytest.mark.parametrize("features", SIZES)
def test_a_right_theta_passes_however_it_is_printed(features):
    (check, right), source = table(features), random.Random(0)
    for digits in (3, 4, 6, 8):
        for printed in printings(right, digits):
            text = among(printed, other_figures(right), source)
            found = check(text)
            assert found.get("matched"), text
            assert taken(found) == pytest.approx(right, abs=0.01), text


@pytest.mark.parametrize("features", SIZES)
def test_a_wrong_theta_is_read_as_it_was_given_and_fails(features):
    (check, right), source = table(features), random.Random(0)
    for digits in (3, 4, 6, 8):
        for way in range(len(printings(right, digits))):
            wrong = wrong_theta(right, source)
            text = among(printings(wrong, digits)[way], other_figures(right), source)
            found = check(text)
            assert found.get("matched") is False, text
            assert taken(found) == pytest.approx(wrong, abs=0.01), text


@pytest.mark.parametrize("features", SIZES)
def test_a_wrong_theta_never_passes_beside_a_right_one(features):
    (check, right), source = table(features), random.Random(0)
    for _ in range(150):
        thetas = source.sample([right, wrong_theta(right, source)], 2)
        texts = [source.choice(printings(theta, 4)) for theta in thetas]
        between = source.choice([" ", " or ", ". The book has ", " in 3 tries, then ", "; "])
        text = among(between.join(texts), other_figures(right), source)
        assert not check(text).get("matched"), text


@pytest.mark.parametrize(
    "form",
    [
        "{right} (expected) 0 0",
        "{right} expected 0 0 mine",
        "Expected {right} but got 0 0",
        "Theta found by gradient descent: Expected theta values (approx) {right}",
        "I expected more, and have 0 0. Theirs: {right}",
        "With the lowest cost: 0 0. Solution: {right}",
        "Steigung 0, Achsenabschnitt 0 bei 97 Zeilen. Lösung: {right}",
        "Initial theta: 1 1 0 0. Solution: {right}",
        "theta = 0 0 0. Solution: {right}",
        "Intercept: 0 (expected {b}) Slope: 0 (expected {w})",
        "term expected mine gap intercept {b} 0 9 slope {w} 0 9",
    ],
)
def test_words_do_not_make_another_theta_the_students(form):
    check, (b, w) = table(1)
    assert not check(form.format(right=f"{b} {w}", b=b, w=w)).get("matched")


@pytest.mark.parametrize("form", ["[{w}] {b}", "(array([{w}]), {b})", "a = {b}, b = {w}"])
def test_the_form_alone_may_tell_the_intercept(form):
    check, (b, w) = table(1)
    assert check(form.format(b=b, w=w))["matched"]
    assert not check(form.format(b=w, w=b))["matched"]


def test_a_rounded_number_is_not_blamed_for_a_wrong_one():
    check, (b, w) = table(1)
    assert "Furthest off is intercept" in check(f"{b * 1.001:.4f} {w:.1f}")["verdict"]


def test_each_of_two_thetas_is_judged():
    check, (b, w) = table(1)
    found = check(f"By descent: 1.5 2.5 By the normal equation: {b:.4f} {w:.4f}")
    assert (found["matched"], taken(found)) == (False, [1.5, 2.5])
    opening, first, second = found["verdict"].split("Number ")
    assert "2 thetas here, and not all are right" in opening
    assert ("None matches" in first, "This is the optimum" in second) == (True, True)
    both = check(f"By descent: {b:.2f} {w:.2f} By the normal equation: {b:.4f} {w:.4f}")
    assert (both["matched"], "each is right" in both["verdict"]) == (True, True)


@pytest.mark.parametrize("form", ["Expected theta: {b} {w}", "{b} {w} 7", "b = {b}", "no idea"])
def test_a_refusal_has_no_figure_of_the_answer(form):
    check, (b, w) = table(1)
    message = check(form.format(b=b, w=w))["error"]["message"]
    assert message.startswith("Theta needs 2 numbers (intercept, floor area); found")
    assert sum(map(str.isdigit, message)) == 2


def test_an_order_that_only_the_answer_tells_is_a_hint_and_no_pass():
    check, right = table(2)
    for order, theta in {"intercept last": np.roll(right, -1), "polyfit": right[::-1]}.items():
        found = check(str(theta))
        assert (found["matched"], order in found["verdict"]) == (False, True)


def test_the_books_theta_is_right_where_the_page_took_logs():
    rows = list(csv.DictReader(io.StringIO(sales())))
    quay, south = ([row["district"] == name for row in rows] for name in ("Quay", "South"))
    area, beds, price = ([float(row[name]) for row in rows] for name in ("area", "beds", "price"))
    theta, call = least_squares(np.column_stack([area, beds, quay, south]), price), session(sales())
    book = call("check", text=str(theta))
    assert book["matched"]
    assert "textbook model" in book["verdict"]
    assert "log(price)" in book["verdict"]
    assert not call("check", text=str(1.01 * theta))["matched"]
