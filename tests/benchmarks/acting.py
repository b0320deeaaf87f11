"""Runs in the page's runtime: a user's actions in turn, as the requests that the page makes."""

import json
import time

from linreg_core.page.bridge import Session

LOOKING = {"sort": "line", "is_descending": False, "search": "", "group": None, "first_column": 0}
LISTED = {"start": 0, "count": 50, "sort": None, "is_descending": False}
HOUSE = {"house": {}}


class User:
    def __init__(self, data):
        self.session, self.settings, self.rows, self.moments = Session(), {}, [], []
        self.session.load("data", data)

    def ask(self, method, **arguments):
        request = json.dumps(arguments | {"settings": self.settings})
        reply = json.loads(self.session.call(method, request, self.note_progress))
        assert "value" in reply, (method, reply)
        return reply["value"]

    def note_progress(self, *_):
        self.moments.append(time.perf_counter())

    def does(self, name, action):
        """Notes its seconds, and the longest stretch of them without a report of progress."""
        self.moments = [time.perf_counter()]
        result = action()
        self.note_progress()
        silence = max(b - a for a, b in zip(self.moments, self.moments[1:], strict=False))
        self.rows.append((name, self.moments[-1] - self.moments[0], silence))
        return result

    def asks(self, name, method, /, **arguments):
        return self.does(name, lambda: self.ask(method, **arguments))

    def changes(self, name, **changes):
        before, self.settings = self.settings, self.settings | changes
        self.asks(name, "fit", may_take_long=True)
        return before

    def measure(self):
        while self.ask("accuracy", may_take_long=True)["state"] == "measuring":
            self.note_progress()

    def compares(self, kept):
        return self.ask("kept_models", models=kept, refit=None, decimal=".")["models"] or kept

    def opens_report(self):
        self.ask("subject", **HOUSE, row=0)
        self.ask("why", **HOUSE, row=0, grids={})
        for method in ("validation", "decisions", "rates", "sales_map"):
            self.ask(method)


def _look_around(user, feature):
    user.does("The held-out error", user.measure)
    user.asks("A price", "price", **HOUSE)
    user.asks("Why this price", "why", **HOUSE, row=None, grids={})
    user.asks("A feature's picture", "picture", name=feature, with_outliers=False)
    user.asks("The map", "sales_map")
    user.asks("Standard errors and p", "tests")
    user.asks("Data", "window", looking=LOOKING, start=0, count=50)
    user.asks("Columns' sketches", "sketches", first_column=0)
    user.asks("Sort", "window", looking=LOOKING | {"sort": "miss"}, start=0, count=50)
    user.asks("Search", "window", looking=LOOKING | {"search": "12"}, start=0, count=50)
    user.asks("Correlations", "correlations")
    user.asks("What was decided", "decisions")
    user.asks("Diagnostics", "diagnostics")
    user.asks("The ratio study", "ratios", by=None, of=None)
    for along in ("rows", "degree", "lambda"):
        user.asks(f"The curve by {along}", "error_curve", along=along)
    user.asks("Working", "working", **HOUSE)
    user.asks("Write it yourself", "assignment")
    run = {"axes": None, "overlays": [], "keep_step": None, "by_rows": False, "student": []}
    user.asks("Descent", "descent", **run)
    user.asks("The script (whole list)", "script")
    user.asks("Share", "shared", kept=[], **HOUSE, is_example=False, noted=[], sales=[])
    user.asks("Sales CSV (whole list)", "sales_csv", decimal=".")


def _change_the_model(user, feature):
    kept = [{"settings": {}}]
    for name, changes in (
        ("One tick", {"ticks": {feature: False}}),
        ("Leave out a row", {"skip_lines": [5]}),
        ("Ridge, auto", {"ridge": "auto"}),
        ("Lasso, auto", {"lasso": "auto", "method": "gradient"}),
        ("Huber's loss", {"loss": "huber"}),
        ("A power", {"powers": {feature: 2}}),
    ):
        user.settings = {}
        user.ask("fit", may_take_long=True)
        user.changes(name, **changes)
    for changes in ({"ticks": {feature: False}}, {"powers": {feature: 2}}):
        kept = user.compares(kept)
        user.settings = changes
        user.measure()
        kept.append({"settings": changes})
    return user.does("Keep a third model", lambda: user.compares(kept))


def _edit(user, data, feature):
    """Each is timed until theta. The copy is the same file, and every row of it is matched."""
    previous = {"columns": [], "keys": [], "rows": 0, "samples": [], "is_replaced": False}
    previous |= dict.fromkeys(("sheet", "encoding", "separator"))

    def refit(**earlier):
        followed = user.ask("follow", previous=previous, kept=[], **HOUSE, **earlier)
        previous.update(followed["previous"])
        user.settings = followed["settings"] or user.settings
        user.ask("fit", may_take_long=True)

    def edit(method, **arguments):
        user.settings |= user.ask(method, slot="data", **arguments)
        refit()

    def open_a_copy():
        for slot in ("earlier", "data"):
            user.session.load(slot, data)
        previous["is_replaced"] = True
        edits = user.settings["edits"]
        refit(earlier={"edits": edits, "is_typed_on": False, "sales": [], "houses": []})

    user.settings = {}
    refit()
    user.does("Change a cell", lambda: edit("edit_cell", line=5, name=feature, text="900"))
    user.does("Delete a row", lambda: edit("delete_row", line=6))
    user.does("Add a row", lambda: edit("add_row", names=[feature], cells=["900"]))
    user.does("A corrected copy, with those edits", open_a_copy)


def _value_houses(user, houses):
    user.settings = {}
    user.measure()
    change = user.asks("Suggest", "suggest")["change"]
    user.changes("The fit after Suggest", **change)
    user.does("The held-out error after Suggest", user.measure)
    user.session.load("list", houses)
    user.asks("Value 30 houses after Suggest", "valued_list", **LISTED)
    user.does("A report after Suggest", user.opens_report)


def timings(data, feature, houses, long_list):
    """Each action's name and seconds, as JSON. The first is file to theta."""
    User(data).changes("Warm up")
    user = User(data)
    user.changes("File to theta")
    _look_around(user, feature)
    user.session.load("list", long_list)
    user.asks("Predictions CSV (whole list)", "predictions_csv", decimal=".")
    user.session.load("list", "")
    kept = _change_the_model(user, feature)
    again = User(data)

    def reopen():
        again.ask("fit", may_take_long=True)
        again.compares(kept)

    again.does("Open work with three kept models", reopen)
    user.rows += again.rows
    again = None
    _edit(user, data, feature)
    _value_houses(user, houses)
    return json.dumps(user.rows)
