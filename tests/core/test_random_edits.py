"""Any run of edits gives the cells that a plain list of rows would have."""

import random

import pytest

from tests.made_up import CLEAN
from tests.page import FORMATS, Page, added, as_text


class Trial:
    """Random edits, made alike in a page and in a plain list of rows."""

    def __init__(self, seed, slot, write):
        self.random, self.slot, self.write = random.Random(seed), slot, write
        self.values = iter(self.random.sample(range(1000, 900_000), 3000))
        self.file = [self.row() for _ in range(self.random.randint(8, 30))]
        self.names, self.rows = ["area", "bedrooms", "lot", "price"], [list(r) for r in self.file]
        # For each of the rows, the file's that it was, or None.
        self.origins = list(self.file)
        source = write(self.file, self.names)
        self.page = Page(source, textbook=True) if slot == "data" else Page(CLEAN, source)

    def row(self):
        return [str(next(self.values)) for _ in range(4)]

    def shown(self):
        if self.slot == "data":
            return self.page.previous["columns"], self.page.rows()
        listed = self.page.listed()
        names = [column["name"] for column in listed["columns"]]
        order = [names.index(name) for name in self.names]
        rows = [row | {"cells": [row["cells"][n] for n in order]} for row in listed["rows"]]
        return [names[n] for n in order], rows

    def place(self):
        row = self.random.randrange(len(self.rows))
        return row, [each["line"] for each in self.shown()[1]][row:]

    def change(self):
        (row, [line, *_]), column = self.place(), self.random.randrange(4)
        self.rows[row][column] = text = str(next(self.values))
        self.page.edit("edit_cell", self.slot, line=line, name=self.names[column], text=text)

    def add(self):
        self.rows.append(self.row())
        self.origins.append(None)
        added(self.page, self.rows[-1], self.slot, self.names)

    def delete(self):
        row, [line, *_] = self.place()
        if len(self.rows) > 6:
            del self.rows[row], self.origins[row]
            self.page.edit("delete_row", self.slot, line=line)

    def rename(self):
        old, self.names[2] = self.names[2], f"lot {next(self.values)}"
        self.page.edit("name_column", self.slot, old=old, new=self.names[2])

    def paste(self):
        (row, lines), block = self.place(), [self.row()[:2] for _ in range(3)]
        for at, cells in enumerate(block, row):
            if at == len(self.rows):
                self.rows.append([""] * 4)
                self.origins.append(None)
            self.rows[at][1:3] = cells
        text = "\n".join(map("\t".join, block))
        self.page.edit("paste_block", self.slot, text=text, lines=lines, names=self.names[1:])

    def correct(self):
        """The file gains a first row, and has one cell changed."""
        own, column = self.random.choice(self.file), self.random.randrange(4)
        own[column] = str(next(self.values))
        for row, origin in zip(self.rows, self.origins, strict=True):
            if origin is own:
                row[column] = own[column]
        self.file.insert(0, self.row())
        self.rows.insert(0, list(self.file[0]))
        self.origins.insert(0, self.file[0])
        self.page.load(self.write(self.file, ["area", "bedrooms", "lot", "price"]), self.slot)


@FORMATS
@pytest.mark.parametrize("slot", ["data", "list"])
@pytest.mark.parametrize("seed", range(5))
def test_random_edits_give_what_a_plain_list_of_rows_would(seed, slot, write):
    trial = Trial(seed, slot, write)
    acts = [trial.change, trial.add, trial.delete, trial.rename, trial.paste, trial.correct]
    for act in trial.random.choices(acts, k=25):
        act()
        names, rows = trial.shown()
        assert (names, [row["cells"] for row in rows]) == (trial.names, trial.rows)
        if write is as_text:
            assert trial.page.text(slot) == as_text(trial.rows, trial.names)
