"""A fit as text, laid out as statistics packages do."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from itertools import zip_longest
from textwrap import wrap

from ..choosing.ledger import groups_left_out
from ..explaining import report
from ..explaining.accuracy import Accuracy, accuracy
from ..explaining.analysis import Analysis
from ..explaining.hypotheses import FTest, chosen_test
from ..fitting.listings import Listings
from ..messages import counted, figure, level_words, listed
from ..statistics.anova import Anova
from ..statistics.breusch_pagan import breusch_pagan

_WIDTH = 88
# Each column's key, title and digits.
_COLUMNS = (
    ("theta", "coef", 7),
    ("se", "std err", 5),
    ("t", "t", 4),
    ("p", "P>|t|", 2),
)


class Summary(str):
    """Text that a notebook shows as it is, and not as a quoted string."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f"<pre>{escape(self)}</pre>"


def number(value: float | None, digits: int = 7) -> str:
    return figure(value, digits) if value is not None and math.isfinite(value) else "-"


def summary(model: Analysis, listings: Listings | None = None) -> Summary:
    """`listings` may be the held-out rows."""
    facts, table = report.summary(model), _aligned(_terms(model))
    width = max(_WIDTH, len(table[0]))
    anova = [*_aligned(_sources(facts["anova"])), "=" * width] if facts["anova"] else []
    remarks = [_test(test, model.settings.test)] if (test := chosen_test(model)) else []
    remarks += [_held_out(accuracy(model, listings), facts["level"]), *_set_aside(model)]
    notes = [n for n in model.notices if n.code != "columns_left_out" and n not in model.questions]
    remarks += [f"Note: {note.message}" for note in notes]
    remarks += [f"Question: {question.message}" for question in model.questions]
    lines = [
        "Linear regression results".center(width),
        "=" * width,
        *_side_by_side(list(_setup(model, facts)), list(_measures(model, facts))),
        "=" * width,
        table[0],
        "-" * width,
        *table[1:],
        "=" * width,
        *anova,
        *(line for remark in remarks for line in wrap(remark, width, subsequent_indent="  ")),
    ]
    return Summary("\n".join(map(str.rstrip, lines)).replace("−", "-"))


def _setup(model: Analysis, facts: report.Summary) -> Iterator[str]:
    yield f"Dep. Variable: {model.design.target_name}"
    yield f"No. Observations: {model.rows_used:,} of {facts['rows']:,} rows"
    if facts["alpha"]:
        yield f"Method: descent, {facts['steps']:,} steps at alpha {number(facts['alpha'], 4)}"
    else:
        yield "Method: the normal equation"
    yield f"Loss: {facts['loss']}" + (f", weighted by {facts['weights']}" * bool(facts["weights"]))
    yield f"Penalty: {facts['penalty'] or 'none'}"
    if facts["df_residual"]:
        yield f"Df Residuals: {facts['df_residual']:,}"
        yield f"Covariance Type: {facts['errors']}"


def _measures(model: Analysis, facts: report.Summary) -> Iterator[str]:
    inference = model.estimate.inference
    spread = breusch_pagan(inference) if inference else None
    measures = (
        (facts["r_squared_label"].replace("R²", "R-squared"), facts["r_squared"], 4),
        ("Adj. R-squared", facts["adjusted_r_squared"], 4),
        ("F-statistic", facts["f"], 5),
        ("Prob (F-statistic)", facts["f_p"], 2),
        ("AIC", facts["aic"], 7),
        ("Residual std. error", facts["residual_se"], 5),
        ("Training RMSE", facts["rmse"], 5),
        ("Prob (Breusch-Pagan)", spread["p"] if spread else None, 2),
    )
    for label, value, digits in measures:
        if (text := number(value, digits)) != "-":
            yield f"{label}: {text}"


def _side_by_side(left: list[str], right: list[str]) -> list[str]:
    width = max(_WIDTH // 2, *map(len, left)) + 2
    return [f"{a:<{width}}{b}" for a, b in zip_longest(left, right, fillvalue="")]


def _terms(model: Analysis) -> list[list[str]]:
    values = report.term_columns(model)
    tail = (1 - model.options.confidence) / 2
    interval = ("low", f"[{figure(tail)}", 5), ("high", f"{figure(1 - tail)}]", 5)
    wanted = (*_COLUMNS, *interval) if model.estimate.inference else _COLUMNS[:1]
    scaled = [("theta_scaled", "scaled", 7)] if model.estimate.run else []
    return [
        ["", *model.names],
        *(
            [title, *(number(value, digits) for value in values[key].tolist())]
            for key, title, digits in (*wanted, *scaled)
        ),
    ]


def _sources(anova: Anova) -> list[list[str]]:
    sources = anova["regression"], anova["residual"], anova["total"]
    return [
        ["Analysis of variance", "Regression", "Residual", "Total"],
        ["sum of squares", *(number(source["ss"]) for source in sources)],
        ["df", *(number(source["df"]) for source in sources)],
        ["mean square", *(number(source["ms"]) for source in sources)],
        ["F", number(anova["f"], 5), "", ""],
        ["P>F", number(anova["p"], 2), "", ""],
    ]


def _test(test: FTest, names: Sequence[str]) -> str:
    degrees = " and ".join(number(each) if math.isfinite(each) else "∞" for each in test["df"])
    return (
        f"Test: F {number(test['f'], 5)} on {degrees} df, p {number(test['p'], 2)}, "
        f"that all terms of {listed(names)} are zero."
    )


def _aligned(columns: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in columns)
    return [
        name.ljust(first) + "".join(c.rjust(w + 3) for c, w in zip(cells, widths, strict=True))
        for name, *cells in zip(*columns, strict=True)
    ]


def _held_out(measured: Accuracy | None, level: float) -> str:
    if not measured:
        return "Held-out error: not measured, since the rows are too few or the run diverged."
    is_covered = math.isfinite(measured["coverage"])
    held = f" The {level_words(level)} ranges held {measured['coverage']:.1%} of them."
    return f"Held-out error: {measured['sentence']}{held if is_covered else ''}"


def _set_aside(model: Analysis) -> Iterator[str]:
    for group in groups_left_out(model.choice):
        lines = listed([str(line) for line in group.lines[:5].tolist()])
        more = " and more" * (len(group.lines) > 5)
        yield f"Set aside, {counted(len(group.lines), 'row')}: {group.title} ({lines}{more})."
    if model.settings.features is not None:
        return
    used = {column.name for column in (*model.design.columns, model.design.target)}
    by_reason: dict[str, list[str]] = {}
    for column in model.table.columns:
        if column.name not in used:
            reason = model.choice.reasons.get(column.name)
            words = reason.text if reason else column.remark or "not chosen"
            by_reason.setdefault(words, []).append(column.name)
    for words, names in by_reason.items():
        yield f"Set aside, {listed(names, 12)}: {words}."
