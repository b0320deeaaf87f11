"""Share sends what the user sees, as a link or a file. Save keeps everything."""

import base64
import gzip
import json

import openpyxl
import pytest

from tests.browser.app import OFFLINE_FILE
from tests.made_up import HOUSES, INPUTS, THETA, sales


def private_workbook(path, title, rows):
    """Everything but `rows` is a secret, in each of the places where a workbook can keep one."""
    book = openpyxl.Workbook()
    book.properties.creator = "secret author"
    sheet = book.active
    sheet.title = title
    for row in (["A secret title"], [], rows[0], [1, 9, 7777777][: len(rows[0])], *rows[1:]):
        sheet.append(row)
    sheet.row_dimensions[4].hidden = True
    sheet["E3"], sheet["E5"] = "secret column", "secret cell"
    sheet.column_dimensions["E"].hidden = True
    sheet["A5"].comment = openpyxl.comments.Comment("secret comment", "secret author")
    book.create_sheet("Open secret").append(["secret"])
    book.create_sheet("Hidden secret").sheet_state = "hidden"
    book.save(path)
    return path


def unpacked(link):
    return gzip.decompress(base64.urlsafe_b64decode(link.split("#work=")[1] + "===")).decode()


def assert_clean(text):
    assert not any(word in text for word in ("secret", "7777777", "base64"))


@pytest.fixture
def fill(tmp_path):
    data = private_workbook(tmp_path / "sales.xlsx", "Sales", [["area", "beds", "price"], *HOUSES])
    homes = private_workbook(tmp_path / "homes.xlsx", "Homes", [["area", "beds"], *[[900, 2]] * 3])

    def fill(app):
        assert app.upload(data).shows("1 row and 1 column that the workbook hides").theta() == THETA
        app.view("Diagnostics").page.get_by_role("button", name="Line 8").click()
        app.settle().page.get_by_role("button", name="Leave").click()
        app.settle().view("Value a list").upload(homes, "Listings file")
        return app.view("Result").press("Keep this model")

    return fill


def assert_same(recipient, sender):
    assert recipient.theta() == sender.theta() != THETA
    assert recipient.numbers("Kept models") == sender.numbers("Kept models")
    recipient.shows("Used 13 of 14").view("Value a list").shows("3 rows")


def test_a_link_holds_only_the_rows_and_columns_seen(app, new_app, fill):
    fill(app).menu("File", "Share").tick("Put my rows in the link")
    app.shows("14 rows and 3 columns of the sheet Sales, and a list of 3 rows and 2 columns")
    app.shows("Hidden in the workbook, and not shared: 2 rows and 2 columns")
    link = app.link()
    assert_clean(unpacked(link))
    assert_same(new_app().open(link), app.press("Close"))


def test_the_offline_copy_shares_a_file_of_the_same(offline, started, fill, tmp_path):
    app = fill(offline).menu("File", "Share")
    bare = json.loads(app.download("Download the file to send", menu=None).path().read_bytes())
    assert (bare["data"]["example"], bare["list"]["text"], bare["kept"]) == ("sacramento", "", [])
    sent = app.tick("Put my rows in the file").download("Download the file to send", menu=None)
    assert_clean(sent.path().read_text("utf-8"))
    recipient = started(OFFLINE_FILE).upload(sent.path(), "Open saved work")
    assert_same(recipient, app.press("Close"))
    saved = app.saved()
    assert base64.b64decode(saved["data"]["base64"]) == (tmp_path / "sales.xlsx").read_bytes()


def test_rows_too_long_for_a_link_go_in_a_cleaned_file(app, tmp_path):
    (tmp_path / "many.csv").write_text("A secret title\n\n" + sales(9000), "utf-8")
    theta = app.upload(tmp_path / "many.csv").theta()
    app.menu("File", "Share").tick("Put my rows in the link").shows("need more than a link")
    sent = app.download("Download the file to send", menu=None).path()
    assert_clean(sent.read_text("utf-8"))
    app.press("Close").upload(INPUTS / "clean.csv")
    assert app.upload(sent, "Open saved work").theta() == theta


def test_hidden_rows_can_be_read_and_share_then_says_so(app):
    app.upload(INPUTS / "judgement" / "hidden_rows.xlsx").shows("Used 28 of 28").review()
    app.page.get_by_role("button", name="Read what is hidden too").click()
    app.settle().shows("Used 40 of 40")
    app.menu("File", "Share").tick("Put my rows in the link").shows("so they are shared too")


def test_a_link_without_rows_takes_the_log_only_if_the_sharer_chose_it(app):
    def shared_log():
        link = app.menu("File", "Share").link()
        app.press("Close")
        return json.loads(unpacked(link))["settings"]["log_target"]

    app.paste(sales(120))
    # The sample's features are named, and so get no automatic log.
    assert shared_log() is None
    work = app.saved()
    work["settings"]["log_target"] = True
    app.drop("main", "work.json", json.dumps(work)).shows("median price").settle()
    assert shared_log() is True


def test_a_hidden_sheet_is_marked_in_the_list_of_sheets_and_in_share(app):
    app.upload(INPUTS / "judgement" / "hidden_sheet.xlsx")
    [hidden] = [
        name
        for name in app.field("Sheet").locator("option").all_inner_texts()
        if "(hidden)" in name
    ]
    app.choose("Sheet", hidden).menu("File", "Share").tick("Put my rows in the link")
    app.shows(f"The sheet {hidden.removesuffix(' (hidden)')} is hidden in the workbook")
