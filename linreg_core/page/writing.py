"""Write it yourself: the table that the student's code gets, and the running of that code."""

import sys
from typing import TypedDict

import numpy as np

from ..arrays import evenly_spaced
from ..learning import running
from ..learning.running import Exercise, Outcome
from ..learning.tracing import OurRun
from .workspace import Workspace

_MOST_CELLS, _MOST_COLUMNS, _MOST_STEPS = 500_000, 200, 1500


class Assignment(TypedDict):
    exercise: Exercise
    # What X and y hold.
    names: list[str]
    rows: int


def assignment(work: Workspace) -> Assignment:
    problem, model = work.training.problem, work.model
    columns = np.flatnonzero(model.estimate.active[1:])[:_MOST_COLUMNS]
    rows = evenly_spaced(
        problem.rows, min(_MOST_CELLS // (len(columns) + 1), 10 * _MOST_CELLS // problem.columns)
    )
    is_whole = len(rows) == problem.rows and len(columns) == model.estimate.active[1:].sum()
    is_plain = work.training.objective.is_quadratic and work.training.penalty.is_none
    is_followed = is_whole and is_plain and problem.weights is None
    return {
        "exercise": {
            "features": problem.x[rows][:, columns].tolist(),
            "y": problem.y[rows].tolist(),
            "run": _our_run(work) if is_followed else None,
        },
        "names": [model.design.terms[column].name for column in columns.tolist()],
        "rows": len(rows),
    }


def _our_run(work: Workspace) -> OurRun:
    run, scaler = work.descended.estimate.run, work.training.scaler
    assert run
    active = run.objective.active
    return {
        "shift": scaler.shift[active[1:]].tolist(),
        "scale": scaler.scale[active[1:]].tolist(),
        "has_ones": bool(active[0]),
        "start": run.frames[0].theta.tolist(),
        "alpha": run.alpha,
        "steps": min(max(run.steps, 1), _MOST_STEPS),
    }


def run_code(work: Workspace, code: str, exercise: Exercise) -> Outcome:
    """Only for the student's own worker, which has no table and no way out."""
    # The worker passes its standard output on to the page.
    output = sys.stdout
    return running.run(code, exercise, lambda text: print(text, end="", file=output, flush=True))
