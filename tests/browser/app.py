"""The page, driven by the names that a user sees."""

import json
import re

from playwright.sync_api import expect

from tests.support import ROOT

OFFLINE_FILE = (ROOT / "dist/linreg.html").as_uri()
PATIENCE_MS = 120_000
expect.set_options(timeout=30_000)


class App:
    def __init__(self, page):
        self.page, self.faults = page, []
        self.results = page.get_by_role("region", name="Results")
        self.alert = page.get_by_role("alert")
        self.pasted = page.get_by_label("Paste data")

    def open(self, url):
        self.page.goto(url)
        return self.started()

    def started(self):
        """The sample shows before Python is ready. This waits for both."""
        return self.settle().until("!document.querySelector('.progress')").settle()

    def clear(self):
        """Back to the first screen, by the page's own control, with Python still running."""
        for other in self.page.context.pages:
            if other != self.page:
                other.close()
        self.page.emulate_media(media="null", color_scheme="light", reduced_motion="no-preference")
        if self.page.locator("main.report").count():
            self.page.go_back()
        # Out of a menu, a dialog or Present.
        self.page.keyboard.press("Escape")
        # A dialog tells of its closing a frame late, which would close the next one.
        self.until("!document.fullscreenElement && !document.querySelector('dialog')")
        # A real click waits for several frames, and this is done after most tests.
        for name in ("Clear all that Linreg keeps", "Clear everything"):
            self.page.locator(f"button:text-is('{name}')").dispatch_event("click")
        self.until("!document.querySelector('dialog')")
        self.page.locator(".banners :has-text('Cleared.') > button").dispatch_event("click")
        self.page.evaluate("scrollTo(0, 0)")
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.started()

    def until(self, condition):
        """Sooner than `expect`, which comes to look only once a second."""
        self.page.wait_for_function(f"() => {condition}", polling=20, timeout=PATIENCE_MS)
        return self

    def settle(self):
        return self.until("document.querySelector('[aria-label=Results][aria-busy=false]')")

    def measured(self):
        """The held-out error comes after the results, and the price is then asked for again."""
        measuring = "document.querySelector('.accuracy')?.textContent.startsWith('Measuring')"
        return self.settle().until(f"!{measuring}").settle()

    def paste(self, text):
        self.pasted.fill(text)
        return self.settle()

    def upload(self, path, label="Data file"):
        self.page.get_by_label(label).set_input_files(path)
        return self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        self.button(name).click()
        return self.settle()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def type(self, label, text):
        self.field(label).fill(str(text))
        return self.settle()

    def choose(self, label, option):
        self.field(label).select_option(label=option)
        return self.settle()

    def menu(self, name, item):
        self.button(name).click()
        return self.press(item)

    def drop(self, selector, name, text):
        make = """([name, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }"""
        transfer = self.page.evaluate_handle(make, [name, text])
        self.page.dispatch_event(selector, "drop", {"dataTransfer": transfer})
        return self

    def tick(self, name, checked=True):
        start = re.compile(rf"^{re.escape(name)}( |$)".replace("/", r"\/"))
        self.page.get_by_role("checkbox", name=start).first.set_checked(checked)
        return self.settle()

    def method(self, name):
        self.page.get_by_role("radio", name=name).check()
        return self.settle()

    def descend(self, alpha, iterations):
        return self.method("Gradient descent").type("Iterations", iterations).type("Alpha", alpha)

    def more_options(self):
        self.page.get_by_text("More options").click()
        return self

    def review(self):
        """Opens the Data view, with the account of how the data was read."""
        return self.press(re.compile("^(Used .* of|How it was read)"))

    def drop_gaps(self):
        return self.review().choose("Rows with a missing number", "Leave out").view("Result")

    def about(self, column):
        return self.view("Data").press(re.compile(f"^About {re.escape(column)}:"))

    def keep_rows(self, column, level):
        self.about(column).tick(level).press("Keep those rows")
        return self.press("Close").view("Result")

    def rows(self):
        return self.table("Rows").locator("tbody tr")

    def edit(self, line, column, text):
        """`column` counts from 0."""
        self.rows().filter(has=self.field(f"Use line {line}")).locator("td").nth(column).click()
        self.rows().get_by_role("textbox").fill(str(text))
        self.page.keyboard.press("Enter")
        self.page.keyboard.press("Escape")
        return self.settle()

    def paste_at(self, caret, text):
        """From the clipboard, which needs its permissions."""
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.pasted.evaluate("(box, at) => { box.focus(); box.setSelectionRange(at, at) }", caret)
        self.page.keyboard.press("Control+v")
        return self.settle()

    def view(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.settle()

    def table(self, name):
        return self.page.get_by_role("table", name=name, exact=True)

    def numbers(self, name):
        """A table's body at full precision: the numbers of each row."""
        read = "rows => rows.map(r => [...r.querySelectorAll('data')].map(d => Number(d.value)))"
        return self.table(name).locator("tbody tr:not(.note)").evaluate_all(read)

    def theta(self, column=0):
        return [row[column] if row else None for row in self.numbers("Coefficients")]

    def predict(self, *values):
        """The prediction, then its interval."""
        inputs = self.page.get_by_role("group", name="Predict").get_by_role("textbox")
        for position, value in enumerate(values):
            inputs.nth(position).fill(str(value))
        return self.measured().figures("Prediction")

    def download(self, name, menu="File"):
        if menu:
            self.button(menu).click()
        with self.page.expect_download() as started:
            self.button(name).or_(self.page.get_by_role("link", name=name)).click()
        return started.value

    def suggest(self):
        self.button("Suggest a better model").click()
        expect(self.button("Suggest a better model")).to_be_enabled(timeout=PATIENCE_MS)
        return self.settle()

    def shows(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()
        return self

    def link(self):
        """In the open Share dialog."""
        expect(self.field("Link")).not_to_have_value("")
        return self.field("Link").input_value()

    def saved(self):
        return json.loads(self.download("Save").path().read_text("utf-8"))

    def figures(self, label):
        found = self.field(label).locator("data")
        return found.evaluate_all("all => all.map(d => Number(d.value))")

    def remembered(self, text):
        """Waits until a piece of work on the device holds this text."""
        holds = """text => new Promise(done => {
            indexedDB.open("linreg remembered").onsuccess = ({ target: { result: base } }) => {
                const all = base.transaction("pieces").objectStore("pieces").getAll();
                all.onsuccess = () => {
                    base.close();
                    done(all.result.some(piece => (piece.title + piece.stored).includes(text)));
                };
            };
        })"""
        for _ in range(100):
            if self.page.evaluate(holds, text):
                return self
            self.page.wait_for_timeout(100)
        raise AssertionError(f"No remembered work holds {text}")
