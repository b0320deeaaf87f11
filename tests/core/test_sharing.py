"""What Share sends holds only what the page read, and gives its recipient the same model."""

import json

import pytest

from tests.made_up import CLEAN, INPUTS, THETA, fitted, sales, session, to_keep, written

TABLES = [path for path in sorted(INPUTS.rglob("*.*")) if path.suffix != ".json"]
ROWS = written(
    "<tr><td>area<td>beds<td>price",
    lambda a, b, p, i: f"<tr><td>{a}<script>secret({i})</script><td>{b}<!-- secret --><td>{p}",
)
WEB_PAGE = (
    "<html><meta name=author content=secret><h1>secret</h1><table><tr><td>secret<td>1</table>"
    f"<table><caption>secret</caption>{ROWS}</table><script>secret</script>"
)


def share(data, listings="", kept=(), house=None, **settings):
    call = session(data, listings, **settings)
    return call(
        "shared", kept=to_keep(*kept), house=house or {}, is_example=False, noted=[], sales=[]
    )


def test_every_table_and_list_gives_the_recipient_the_same_figures():
    compared = 0
    for path in TABLES:
        data = path.read_bytes()
        sender = session(data, data)
        if not sender("fit", may_take_long=False).get("model"):
            continue
        sent = sender("shared", kept=[], house={}, is_example=False, noted=[], sales=[])
        recipient = session(sent["data"]["text"], sent["listings"]["text"], **sent["settings"])
        for method in ("coefficients_csv", "predictions_csv"):
            assert recipient(method, decimal=".") == sender(method, decimal="."), path.name
        compared += 1
    assert compared > 60


@pytest.mark.parametrize("text", [WEB_PAGE, f"Sales of secret\n\n{CLEAN}\nSource: a secret\n"])
def test_nothing_around_the_table_or_the_list_is_shared(text):
    sent = share(text, text.replace("Source: a secret", ""))
    assert "secret" not in json.dumps(sent)
    assert (sent["data"]["rows"], sent["data"]["columns"], sent["listings"]["rows"]) == (14, 3, 14)
    assert fitted(sent["data"]["text"], **sent["settings"]).theta == THETA


def test_a_row_that_is_too_long_stays_left_out_without_its_unseen_cells():
    sent = share(CLEAN + "1000,2,900000,secret\n")
    assert "secret" not in json.dumps(sent)
    assert fitted(sent["data"]["text"], **sent["settings"]).theta == THETA


def test_rows_named_by_line_are_the_same_rows_in_every_model():
    sent = share("Title\n\n\n" + sales(30), kept=[{"skip_lines": [8]}], skip_lines=[2, 7])
    lines = ["", *sent["data"]["text"].splitlines()]
    assert [lines[n][:3] for n in sent["settings"]["skip_lines"]] == ["A2,"]
    assert [lines[n][:3] for n in sent["kept"][0]["settings"]["skip_lines"]] == ["A3,"]


def test_choices_left_over_from_another_table_are_not_shared():
    left_over = {
        "filters": [{"column": "secret owner", "test": "is", "value": "secret"}],
        "ticks": {"secret": False},
        "start": {"secret": 1, "area": 2},
    }
    house = {"secret": "1", "area": "900"}
    sent = share(CLEAN, kept=[left_over, {"features": ["secret"]}], house=house, **left_over)
    assert "secret" not in json.dumps(sent)
    assert (len(sent["kept"]), sent["house"]) == (1, {"area": "900"})
    assert sent["settings"]["start"] == {"area": 2}


def test_a_list_that_the_page_cannot_show_is_not_shared():
    assert share(CLEAN, "secret,owner\n1,2\n")["listings"] is None
