"""One way to edit the data and the list, whatever they came from."""

import random

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.app import App
from tests.made_up import CLEAN, HOUSES, INPUTS, THETA, least_squares
from tests.page import HEADER, as_text, as_workbook

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


def add_row(app, names, cells):
    for name, text in zip(names, cells, strict=True):
        app.field(f"{name}, new row").fill(str(text))
    app.press("Add the row")


def paste_into(app, text):
    app.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    app.page.keyboard.press("Control+v")
    return app.settle()


class Table:
    """The cells of the Data view or of the list, by the names of their columns."""

    def __init__(self, app, label):
        self.app, self.table = app, app.table(label)

    def column(self, name):
        return self.table.locator("thead .sort").all_inner_texts().index(name)

    def row(self, index):
        return self.table.locator("tbody tr").nth(index)

    def click(self, index, name):
        self.row(index).locator("> *").nth(self.column(name)).click()
        return self.row(index).get_by_role("textbox")

    def change(self, index, name, text):
        self.click(index, name).fill(str(text))
        for key in ("Enter", "Escape"):
            self.app.page.keyboard.press(key)
        return self.app.settle()

    def cells(self, names):
        read = "rows => rows.map(row => [...row.children].map(cell => cell.textContent))"
        rows = self.table.locator("tbody tr").evaluate_all(read)
        return [[row[at] for at in map(self.column, names)] for row in rows]


@pytest.mark.parametrize("kind", ["text", "workbook", "list"])
def test_random_edits_undo_reload_save_and_a_corrected_copy(app, tmp_path, kind):
    chance = random.Random(kind)
    values = iter(chance.sample(range(1000, 9000), 500))
    header = ["area", "bedrooms", "lot", "paid"]
    label, view, file_label = (
        ("Values", "Value a list", "Listings file")
        if kind == "list"
        else ("Rows", "Data", "Data file")
    )

    def new_row():
        return [str(next(values)) for _ in header]

    # Each row has its cells, and its place in the file if it came from there.
    file = [new_row() for _ in range(9)]
    names, rows, history = list(header), [(list(r), n) for n, r in enumerate(file)], []
    table = Table(app, label)

    def give():
        if kind == "text":
            return app.paste(as_text(file, header))
        path = tmp_path / ("table.ods" if kind == "workbook" else "list.csv")
        content = (
            as_workbook(file, header) if kind == "workbook" else as_text(file, header).encode()
        )
        path.write_bytes(content)
        return app.upload(path, file_label)

    def change():
        index, column = chance.randrange(len(rows)), chance.randrange(4)
        rows[index][0][column] = str(next(values))
        table.change(index, names[column], rows[index][0][column])

    def add():
        rows.append((new_row(), None))
        add_row(app, names, rows[-1][0])

    def delete():
        del rows[index := chance.randrange(len(rows))]
        table.row(index).get_by_role("button", name="Delete line").click()

    def rename():
        old, names[2] = names[2], f"lot {next(values)}"
        app.page.get_by_role("button", name=f"About {old}:").click()
        app.type("Name", names[2]).press("Rename")

    def paste():
        index, column = chance.randrange(len(rows) - 1), chance.randrange(4)
        block = [str(next(values)) for _ in range(2)]
        rows[index][0][column], rows[index + 1][0][column] = block
        table.click(index, names[column])
        paste_into(app, "\r\n".join([*block, ""]))

    def correct():
        place, column = chance.randrange(len(file)), chance.randrange(4)
        file[place][column] = str(next(values))
        for cells, origin in rows:
            cells[column] = file[place][column] if origin == place else cells[column]
        give()

    def undo():
        names[:], rows[:], file[:] = history.pop()
        app.press("Undo")

    def save():
        app.upload(app.download("Save").path(), "Open saved work")
        history.clear()

    if kind == "list":
        app.paste(CLEAN)
    app.field("Textbook").check()
    app.settle().view(view)
    give()
    edits = [change, add, delete, rename, paste, correct]
    acts = [*edits, *edits, undo, undo, undo, app.reload, app.reload, save]
    for act in chance.sample(acts, len(acts)):
        if act in edits:
            history.append((list(names), [(list(c), n) for c, n in rows], list(map(list, file))))
        if act is not undo or history:
            act()
        app.settle()
        assert table.cells(names) == [cells for cells, _ in rows], act.__name__
        if kind == "text":
            expect(app.pasted).to_have_value(as_text([cells for cells, _ in rows], names))


def test_twelve_sales_are_typed_corrected_and_reopened_on_a_phone(new_app, site):
    app = new_app(**PHONE, locale="en-AU").open(site)
    expect(app.field("Prediction")).to_be_in_viewport(ratio=1)
    app.press("Type in")
    expect(app.field("area m², new row")).to_be_visible()
    app.choose("Floor area in", "square feet")
    for number, (area, _, price) in enumerate(HOUSES[:12]):
        cells = area, f"{price + (number == 2):,}", f"{number + 1} Elm Road"
        add_row(app, ("sqft", "price", "address"), cells)
        expect(app.button("Add the row")).to_be_in_viewport()
    app.shows("Used 12 of 12").settle().edit(4, 3, HOUSES[2][2]).press("Remember it")
    assert app.page.evaluate("document.documentElement.scrollWidth") <= 390
    data = np.array(HOUSES[:12], dtype=float)
    expected = pytest.approx(least_squares(data[:, :1], data[:, 2]) @ [1, 1800])
    assert app.view("Result").predict(1800)[0] == expected
    expect(app.field("Prediction")).to_be_in_viewport(ratio=1)
    context = app.remembered('"sqft":"1800"').page.context
    app.page.close()
    assert App(context.new_page()).open(site).shows("Used 12 of 12").predict()[0] == expected


def test_enter_moves_through_a_new_row_and_adds_it(app):
    app.paste(as_text(HOUSES[:-2])).view("Data").field("area, new row").click()
    for house in HOUSES[-2:]:
        app.page.keyboard.type("".join(f"{cell}\n" for cell in house))
    expect(app.pasted).to_have_value(CLEAN)
    app.about("area").type("Name", "Price").press("Rename")
    expect(app.alert).to_contain_text('There is a column "price" already')


def test_a_few_pasted_rows_join_and_more_ask(app):
    header, *rows = CLEAN.splitlines()
    start = "\n".join([header, *rows[:8]])
    app.paste_at(30, start).shows("Used 8 of 8 rows")
    app.paste_at(len(start), "\n".join(rows[8:11])).shows("Used 11 of 11 rows")
    app.paste_at(len(header) + 3, "\n".join(rows[11:]))
    assert app.shows("Used 14 of 14 rows").settle().theta() == THETA
    app.paste_at(len(header) + 3, "\n".join(rows)).shows("There is a table here already")
    assert app.theta() == THETA
    app.paste_at(len(header) + 3, start).press("Replace it")
    expect(app.pasted).to_have_value(start)
    app.paste_at(3, as_text([row[::-1] for row in HOUSES[8:]], HEADER[::-1])).press("Go below it")
    expect(app.pasted).to_have_value(CLEAN)


def test_typing_in_the_box_goes_on_from_the_edits_and_spares_an_open_file(app):
    app.paste(as_text([(1, 1, 1), *HOUSES[:-1]])).view("Data").press("Delete line 2")
    expect(app.pasted).to_have_value(as_text(HOUSES[:-1]))
    app.pasted.press("Control+End")
    app.page.keyboard.type(",".join(map(str, HOUSES[-1])))
    assert app.settle().view("Result").theta() == THETA
    app.upload(INPUTS / "workbook.xlsx").pasted.press_sequentially("x\n")
    assert app.shows("Typing here does not change workbook.xlsx").settle().theta() == THETA


def test_a_listed_house_keeps_its_grid_and_its_value_stays_in_sight(new_app, site):
    app = new_app(**PHONE).open(site).paste(CLEAN).view("Value a list")
    listings = "address,area,bedrooms\n12 Long Meadow Crescent,1650,3\n7 Oak Lane,9000,4\n"
    app.type("Paste listings", listings).page.get_by_role("button", name="Strike out").first.click()
    table = Table(app.settle(), "Values")
    table.change(0, "area", 1700).shows("You struck out")
    expect(app.field("Paste listings")).to_have_value(listings.replace("1650", "1700"))
    for left in (0, 5000):
        app.page.locator(".rows").evaluate("(rows, left) => rows.scrollTo(left, 0)", left)
        expect(table.row(1).get_by_role("img", name="flagged")).to_be_in_viewport(ratio=1)
    app.type("Search the list", "oak").shows("Showing 1 row").press("Show all")
    app.page.get_by_role("button", name="About bedrooms:").click()
    app.type("is at least", 4).press("Close").shows("Showing 1 row")
    expect(table.row(0)).to_contain_text("Oak Lane")


def test_a_table_typed_into_an_emptied_box_starts_afresh(app):
    add_row(app.paste(CLEAN).view("Data"), HEADER, (1500, 2, 333000))
    add_row(app.paste(""), ("sqft", "price"), (900, 120000))
    expect(app.rows()).to_have_count(1)
    expect(app.rows().first).to_contain_text("120000")


def test_a_kept_model_follows_a_renamed_column(app):
    app.paste(CLEAN).press("Keep this model").about("area").type("Name", "size").press("Rename")
    expect(app.view("Result").table("Kept models")).to_contain_text("size")
    expect(app.table("Kept models")).not_to_contain_text("earlier data")
    assert [row[0] for row in app.numbers("Kept models")[:3]] == THETA


def test_a_list_is_typed_in(app):
    app.paste(CLEAN).view("Value a list")
    for house in ((1650, 3), (2000, 4)):
        add_row(app, HEADER[:2], house)
    expect(app.field("Paste listings")).to_have_value("area\tbedrooms\n1650\t3\n2000\t4\n")
    theta = least_squares(np.array(HOUSES)[:, :2], np.array(HOUSES)[:, 2])
    assert app.numbers("Values")[1][0] == pytest.approx(theta @ [1, 2000, 4])
