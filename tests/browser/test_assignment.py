"""A statistics assignment, from the file to the PDF that is handed in."""

import numpy as np
import pandas as pd
import pypdfium2
import pytest
import statsmodels.formula.api as smf
from playwright.sync_api import expect

from tests.made_up import normal_numbers, sales

NOISE = normal_numbers(11, 60, 3)
ROWS = pd.DataFrame({"hours": np.round(10 + 3 * NOISE[:, 0], 1), "tutored": np.arange(60) % 2})
ROWS["score"] = np.round(30 + ROWS["hours"] * (3 + NOISE[:, 1] / 2) + 5 * ROWS["tutored"], 1)
FIT = smf.ols("score ~ hours + tutored", ROWS).fit()


def opened(app):
    return app.paste(ROWS.to_csv(index=False)).choose("Target", "score")


def handed_in(app, **fields):
    app.button("Export").click()
    expect(app.button("Report of this prediction")).to_have_count(0)
    app.button("Report of the model").click()
    for label, text in fields.items():
        app.page.get_by_label(label).fill(text)
    expect(app.button("Print or save as PDF")).to_be_enabled()
    pages = pypdfium2.PdfDocument(app.page.pdf(format="A4"))
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def test_intervals_at_a_level_the_anova_and_the_report(app):
    opened(app).tick("Standard errors and p").type("Level of intervals, %", 90)
    theirs = FIT.get_prediction(pd.DataFrame({"hours": [12], "tutored": [1]}))
    ends = [*theirs.conf_int(obs=True, alpha=0.1)[0], *theirs.conf_int(alpha=0.1)[0]]
    assert app.predict(12, 1) == pytest.approx([*theirs.predicted_mean, *ends])
    squares = [row[0] for row in app.numbers("Analysis of variance")]
    assert squares == pytest.approx([FIT.ess, FIT.ssr, FIT.centered_tss])
    expect(app.table("F tests")).to_have_count(0)
    app.about("hours").shows("Median").shows(f"{ROWS['hours'].std():.5g}").press("Close")

    app.view("Data").press("Undo").press("Redo").edit(2, 2, "").reload()
    text = handed_in(
        app, **{"Title": "Homework 3", "Prepared by": "A. Student", "Remarks": "(a) No."}
    )
    for words in (
        *("Homework 3", "by A. Student", "(a) No.", "score = ", "90% confidence interval"),
        *(
            "Analysis of variance",
            "90% prediction interval",
            "Q-Q",
            "59 of the 60 rows",
            "(line 2)",
        ),
    ):
        assert words in text
    assert "Tick" not in text


def test_whites_test_beside_a_kept_model(app, started):
    theta = opened(app).press("Keep this model").theta()
    app.view("Data").tick("Residuals")
    influence = FIT.get_influence()
    first = [FIT.fittedvalues[0], FIT.resid[0], influence.hat_matrix_diag[0]]
    first += [influence.resid_studentized_external[0], influence.cooks_distance[0][0]]
    assert app.numbers("Rows")[0][:5] == pytest.approx(first)
    app.press("Keep Residual as a column").press("Keep Leverage as a column").press("Undo")
    app.press("Keep Fitted as a column").press("Add a column").type("Name", "u2")
    app.type("Formula", "residual^2").press("Add the column")
    assert app.view("Result").theta() == theta

    app.choose("Target", "u2").tick("fitted")
    for name in ("hours", "tutored", "score"):
        app.tick(name, False)
    second = pd.DataFrame({"u2": FIT.resid**2, "f": FIT.fittedvalues})
    expected = pytest.approx(list(smf.ols("u2 ~ f + I(f**2)", second).fit().params))
    assert app.choose("Shape of fitted", "degree 2").theta() == expected
    later = started().upload(app.download("Save").path())
    assert later.theta() == expected
    text = handed_in(later)
    assert "the residual from a regression of score on hours, tutored" in text
    assert "Kept models" in text
    assert [word for word in ("leverage =", "From earlier data", "Return") if word in text] == []


def test_textbook_puts_the_appraisers_tools_away(app):
    app.paste(sales()).shows("Compare with").page.get_by_role("switch", name="Textbook").check()
    app.settle()
    expect(app.field("Compare with")).to_have_count(0)
    app.view("Diagnostics").shows("Held-out rows")
    expect(app.table("Ratio study")).to_have_count(0)
    assert "Regression of price" in handed_in(app)
