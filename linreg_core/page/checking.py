"""Check my answer."""

import numpy as np

from ..learning.answer import Check, Reference, check_answer
from ..messages import counted, figure, listed
from ..settings import only
from ..solvers.exact.solve import seconds_for
from ..terms import Design
from .descent import lowest_point
from .workspace import Workspace

# Nobody asked for the textbook model, so it may not keep the verdict waiting.
_MOST_ROWS, _MOST_SECONDS = 50_000, 2


def check(work: Workspace, text: str) -> Check:
    optimum = work.training.scaled.value.in_data_units(lowest_point(work))
    references = [Reference(work.descended, optimum)]
    if not work.settings.textbook and len(work.table) <= _MOST_ROWS:
        references += work.cached("fit", "textbook answers", lambda: _textbook_models(work))
    return check_answer(text, references)


def _textbook_models(work: Workspace) -> list[Reference]:
    """A book may take the columns that the page ticked, or all that Textbook would."""
    plain = work.chosen.changed(textbook=True, target=work.design.target.name)
    ticked = plain.changed(**only([column.name for column in work.design.columns]))
    references: list[Reference] = []
    for book in map(work.branch, (ticked, plain)):
        # A table that only the judge makes fit has no textbook model.
        if not book.has("design"):
            continue
        is_quick = book.training.is_small and seconds_for(book.design.problem) <= _MOST_SECONDS
        designs = [work.design, *(each.model.design for each in references)]
        if is_quick and all(_differences(d, book.design) for d in designs) and book.has("model"):
            references.append(_reference(book, work.design))
    return references


def _reference(book: Workspace, page: Design) -> Reference:
    remark = (
        "That is for the textbook model, which takes the values as they stand. The page's model "
        f"differs: it {'; it '.join(_differences(page, book.design))}."
    )
    model = book.model if book.settings.iterations is None else book.descended
    return Reference(model, book.training.solution.theta, remark)


def _differences(page: Design, book: Design) -> list[str]:
    differences = []
    if page.log_target != book.log_target:
        differences.append(f"fits {page.target_name}")
    if added := [name for name in page.names if name not in book.names]:
        differences.append(f"has {listed(added)}")
    if lacking := [name for name in book.names if name not in page.names]:
        differences.append(f"lacks {listed(lacking)}")
    if len(page.rows) != len(book.rows):
        rows = counted(len(page.rows), "row")
        differences.append(f"uses {rows}, where the textbook's uses {figure(len(book.rows))}")
    if not differences and not np.array_equal(page.problem.centre, book.problem.centre):
        differences.append("reads some of the values differently")
    return differences
