"""A model as a notebook shows it: one short table, however many terms it has."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any

from ..explaining import report
from ..explaining.accuracy import Accuracy
from ..messages import Notice, counted
from .summary import number

_MOST_TERMS = 10
# Each column's key and digits.
_COLUMNS = (("theta", 6), ("se", 4), ("p", 2))


def short_table(
    facts: report.Summary,
    terms: Mapping[str, Any],
    held_out: Accuracy | None,
    notices: Sequence[Notice],
) -> str:
    target = f"log({facts['target']})" if facts["log_target"] else facts["target"]
    title = f"Linear regression of {target} on {counted(len(facts['features']), 'feature')}"
    body = (
        _row([name, *(number(terms[key][at], digits) for key, digits in _COLUMNS)])
        for at, name in enumerate(terms["name"][:_MOST_TERMS])
    )
    remarks = _remarks(facts, len(terms["name"]), held_out, notices)
    lines = [
        f"<table><caption>{escape(title)}</caption>",
        f"<thead>{_row(['term', *(key for key, _ in _COLUMNS)], tag='th')}</thead><tbody>",
        *body,
        "</tbody><tfoot>",
        *(f'<tr><td colspan="4" style="text-align: left">{escape(r)}</td></tr>' for r in remarks),
        "</tfoot></table>",
    ]
    # Jupyter would set the text between two dollar signs as mathematics.
    return "\n".join(lines).replace("$", "<span>$</span>")


def _row(cells: Iterable[str], tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _remarks(
    facts: report.Summary, terms: int, held_out: Accuracy | None, notices: Sequence[Notice]
) -> Iterator[str]:
    if terms > _MOST_TERMS:
        yield f"And {counted(terms - _MOST_TERMS, 'more term')}."
    fit = f"{facts['r_squared_label']}: {number(facts['r_squared'], 4)}"
    yield f"{fit}, on {facts['rows_used']:,} of {counted(facts['rows'], 'row')}."
    if held_out:
        yield held_out["sentence"]
    if notices and notices[0].level != "info":
        yield notices[0].message
    notes = f", and {counted(len(notices), 'note')}" if notices else ""
    yield f"summary() has every term{notes}."
