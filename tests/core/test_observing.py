"""Residuals in Data, and kept as a column."""

import numpy as np
import pytest

from tests.made_up import HOUSES, LOOKING, least_squares, normal_numbers, session, to_keep
from tests.page import FORMATS, NEW, Page, added, as_text


def residuals_of(houses):
    table = np.array(houses, float)
    theta = least_squares(table[:, :2], table[:, 2])
    return table[:, 2] - theta[0] - table[:, :2] @ theta[1:]


def kept(page):
    texts = [row["written"][3] for row in page.rows()]
    return [float(text.replace(",", ".")) if text else None for text in texts]


def test_residuals_come_on_request_and_sort_the_rows():
    page = Page(as_text(HOUSES))
    assert page.rows()[0]["observed"] == {}
    looking = LOOKING | {"sort": "residual"}
    rows = page.ask("window", looking=looking, start=0, count=99, with_residuals=True)["rows"]
    found = [row["observed"]["residual"] for row in rows]
    assert found == pytest.approx(sorted(residuals_of(HOUSES)))


@FORMATS
def test_a_kept_column_stays_with_its_rows(write):
    page = Page(write(HOUSES)).edit("delete_row", line=3).do("toggle_row", line=5)
    used = [HOUSES[0], HOUSES[2], *HOUSES[4:], NEW]
    theta = added(page, NEW).theta()
    expected = residuals_of(used).tolist()
    expected.insert(2, None)
    assert kept(page.do("keep_column", measure="residual")) == pytest.approx(expected)
    assert page.theta() == theta

    added(page.edit("delete_row", line=2), (1700, 3, 400_000))
    page.edit("edit_cell", line=4, name="price", text="999000")
    assert kept(page) == pytest.approx([*expected[1:], None])


def test_a_kept_column_has_the_tables_decimal_mark():
    text = "area;bedrooms;price\n" + "".join(f"{a};{b};{p},5\n" for a, b, p in HOUSES)
    page = Page(text).do("keep_column", measure="residual")
    [summary] = page.ask("column_summaries", names=["residual"])
    assert summary["sd"] == pytest.approx(residuals_of(HOUSES).std(ddof=1))
    assert "," in page.rows()[0]["written"][3]


def test_the_judge_does_not_see_a_kept_column():
    """Beside the residual and the fitted value, the price is a sum of two columns."""
    noise = normal_numbers(3, 300, 3)
    area, grade = np.round(1800 + 400 * noise[:, 0]), np.round(7 + 1.5 * noise[:, 1])
    price = np.round(150 * area + 900 * grade**2 + 40_000 * noise[:, 2])
    page = Page(as_text(zip(area, grade, price, strict=True), ("area", "grade", "price")))
    theta = page.theta()
    for measure in ("residual", "fitted", "residual"):
        page.do("keep_column", measure=measure)
    page.change(columns={"squared": "residual^2"}, ticks={})
    assert page.theta() == theta
    assert [name for name, _ in page.ask("definitions")] == [
        *("residual", "fitted", "residual2", "squared")
    ]


def test_a_kept_column_is_blank_over_other_rows_and_dropped_with_its_file():
    page = Page(as_text(HOUSES)).do("keep_column", measure="residual")
    other_sheet = Page(as_text(HOUSES[::-1]), edits=page.settings["edits"])
    assert set(kept(other_sheet)) == {None}
    page.load(as_text([*HOUSES, NEW]))
    assert """the column "residual", which was kept from a fit""" in page.dropped["message"]
    assert len(page.cells()[0]) == 3


def test_the_recipient_gets_a_kept_column_and_the_same_model():
    page = Page(as_text(HOUSES)).do("keep_column", measure="residual")
    page.change(columns={"squared": "residual^2"})
    sent = page.ask("shared", kept=to_keep(), house={}, is_example=False, noted=["model"], sales=[])
    theirs = Page(sent["data"]["text"], **sent["settings"])
    assert kept(theirs) == pytest.approx(residuals_of(HOUSES))
    assert theirs.theta() == pytest.approx(page.theta())
    assert sent["moved"]["houses"] == {"model": "model"}


def test_a_figure_that_the_fit_lacks_is_not_kept():
    refusal = session(ridge=1)("keep_column", measure="cooks")["error"]
    assert refusal["message"] == "This fit gives no Cook's distance, so none was kept."


def test_a_kept_column_says_which_fit_it_came_from():
    settings = {"logs": ["area"], "powers": {"bedrooms": 2}, "ridge": 1, "intercept": False}
    page = Page(as_text(HOUSES), **settings).do("keep_column", measure="fitted")
    [[_, words]] = page.ask("definitions")
    assert words == (
        "the fitted value from a regression of price on log(area), bedrooms, bedrooms^2, without "
        "an intercept, with a penalty (ridge, lambda 1), on 14 rows as they then stood"
    )
