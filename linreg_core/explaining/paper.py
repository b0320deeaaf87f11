"""A regression table for a word processor, for LaTeX and for a spreadsheet."""

import html
import math
from typing import TypedDict

from ..settings import Mark
from .latex import tabular
from .spreadsheet import as_text, to_csv


class Cell(TypedDict):
    text: str
    # Under a theta, its standard error in brackets.
    below: str
    value: float | None
    se: float | None
    # It quotes the user's names or cells, whose points and commas stay as written.
    is_quoted: bool


class KeptRow(TypedDict):
    name: str
    cells: list[Cell]


class Copies(TypedDict):
    html: str
    text: str
    latex: str
    csv: str


def copies(terms: list[KeptRow], facts: list[KeptRow], note: str, decimal: Mark) -> Copies:
    head = ["", *(f"({number + 1})" for number in range(len(facts[0]["cells"])))]
    lines = [head, *_lines(terms), *_lines(facts)]
    return {
        "html": as_html(lines, note),
        "text": as_tabbed(lines),
        "latex": tabular(head, _lines(terms), _lines(facts), note),
        "csv": _csv(head, terms + facts, decimal),
    }


def _lines(rows: list[KeptRow]) -> list[list[str]]:
    lines = []
    for row in rows:
        lines.append([row["name"], *(cell["text"] for cell in row["cells"])])
        if any(cell["below"] for cell in row["cells"]):
            lines.append(["", *(cell["below"] for cell in row["cells"])])
    return lines


def as_tabbed(lines: list[list[str]]) -> str:
    return "\n".join("\t".join(" ".join(as_text(c).split()) for c in line) for line in lines)


def as_html(lines: list[list[str]], note: str) -> str:
    def row(name: str, *cells: str) -> str:
        figures = "".join(f'<td align="center">{html.escape(as_text(c))}</td>' for c in cells)
        return f"<tr><td>{html.escape(as_text(name))}</td>{figures}</tr>"

    body = "".join(row(*line) for line in lines)
    return f'<table frame="hsides" cellpadding="3">{body}</table><p>{html.escape(note)}</p>'


def _csv(head: list[str], rows: list[KeptRow], decimal: Mark) -> str:
    def figures(cell: Cell) -> list[str | float]:
        se = math.nan if cell["se"] is None else cell["se"]
        return [cell["text"] if cell["value"] is None else cell["value"], se]

    header = ["term", *(name for n in head[1:] for name in (f"model {n}", f"std. error {n}"))]
    body = ([row["name"], *(f for cell in row["cells"] for f in figures(cell))] for row in rows)
    return to_csv(header, body, decimal)
