"""Runs a student's code and checks its functions. The page calls it only in a worker set apart."""

import ast
import inspect
import io
import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TypedDict

import numpy as np

from ..arrays import Floats
from . import slips
from .failures import ERRORS, FILE, Failure, failure
from .signatures import Function, recognise, usual_forms
from .tracing import OurRun, Trace, not_drawn, trace
from .trial_tables import trial_tables
from .verdicts import Progress, Script, Verdict, judge

_MOST_PRINTED, _MOST_PRINTED_IN_A_CHECK = 20_000, 500
_NO_RUN = "that needs X to be the whole table, and J to have no penalty, weights or Huber's loss."

Echo = Callable[[str], object]


class Exercise(TypedDict):
    # By rows, with no column of ones.
    features: list[list[float]]
    y: list[float]
    # None where these are not all the rows, or J is not the plain one.
    run: OurRun | None


class FunctionCheck(TypedDict):
    name: str
    is_right: bool
    verdict: str
    line: int | None


class Outcome(Trace):
    printed: str
    failure: Failure | None
    checks: list[FunctionCheck]


class _Printed(io.StringIO):
    """A print in a long loop must not fill the memory."""

    def __init__(self, echo: Echo | None = None, most: int = _MOST_PRINTED) -> None:
        super().__init__()
        self._echo, self._most = echo, most

    def write(self, text: str) -> int:
        if (room := self._most - self.tell()) > 0:
            kept = text if len(text) < room else f"{text[:room]}\n… and more"
            super().write(kept)
            if self._echo:
                self._echo(kept)
        return len(text)


def run(code: str, exercise: Exercise, echo: Echo | None = None) -> Outcome:
    """`echo` gets what is printed as it comes, since code that is stopped gives no outcome."""
    y = np.array(exercise["y"], dtype=float)
    features = np.array(exercise["features"], dtype=float).reshape(len(y), -1)
    printed = _Printed(echo)
    with _leaving_no_trace(), redirect_stdout(printed), redirect_stderr(printed):
        script, failed = _execute(code, features, y)
    # The checks need NumPy as it was. They call each function many times,
    # and its prints would bury the student's own, so only code that is stopped shows them.
    with _leaving_no_trace(), redirect_stdout(_Printed()), redirect_stderr(_Printed()):
        failed = failed or _scaled_ones(script.variables)
        checks, descents = _check(script, features, y, echo)
        drawn: Trace = {"path": [], "remark": ""}
        if descents:
            # Of the older course's two descents, the one for many features suits any table.
            descent = max(descents, key=lambda each: each.call.features == "many")
            ours = exercise["run"]
            drawn = trace(descent, code, features, y, ours) if ours else not_drawn(_NO_RUN)
    return {"printed": printed.getvalue(), "failure": failed, "checks": checks, **drawn}


@contextmanager
def _leaving_no_trace() -> Iterator[None]:
    """One Python serves run after run, so a stray `np.mean = …` must not outlive its own."""
    before = {module: dict(vars(module)) for module in (np, np.linalg, math)}
    with warnings.catch_warnings(), np.printoptions(), np.errstate(all="ignore"):
        try:
            yield
        finally:
            for module, names in before.items():
                vars(module).update(names)


def _execute(code: str, features: Floats, y: Floats) -> tuple[Script, Failure | None]:
    """After an error only the definitions run, so that a missing plot library hides no function."""
    x = np.column_stack([np.ones(len(y)), features])
    variables: dict[str, Any] = {"__name__": "__main__", "np": np, "X": x, "y": y.copy()}
    try:
        statements = ast.parse(code, FILE).body
    except (SyntaxError, ValueError) as error:
        return Script(code, variables, []), failure(error, code)
    failed: Failure | None = None
    functions: dict[str, Function] = {}
    for statement in statements:
        if failed and not _is_definition(statement):
            continue
        try:
            exec(compile(ast.Module([statement], []), FILE, "exec"), variables)
        except ERRORS as error:
            failed = failed or failure(error, code)
        functions |= {name: value for name, value in variables.items() if _is_theirs(value)}
    # A last line such as `theta, cost = gradient_descent(…)` takes a function's name.
    variables |= functions
    known = (recognise(name, function) for name, function in functions.items())
    return Script(code, variables, [each for each in known if each]), failed


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        return isinstance(statement.value, ast.Constant | ast.Lambda)
    return isinstance(statement, ast.FunctionDef | ast.Import | ast.ImportFrom)


def _is_theirs(value: object) -> bool:
    """`from numpy import *` brings a `gradient` that is not."""
    return inspect.isfunction(value) and value.__code__.co_filename == FILE


def _scaled_ones(variables: dict[str, Any]) -> Failure | None:
    """This slip lies between the functions, so no check of one of them can see it."""
    for name, value in variables.items():
        if isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype == float:
            is_lost = np.isnan(np.asarray(value)).all(axis=0)
            if is_lost[1:].size and is_lost[0] and not is_lost[1:].any():
                advice = "Scale X[:, 1:], and put the ones back afterwards."
                text = f"The first column of {name} is NaN. {slips.SCALED_ONES} {advice}"
                return {"text": text, "line": None}
    return None


def _check(
    script: Script, features: Floats, y: Floats, echo: Echo | None
) -> tuple[list[FunctionCheck], list[Verdict]]:
    """A row for each function that is no longer a stub, and the verdicts on the descents."""
    tables = trial_tables(features, y)
    checks: list[FunctionCheck] = []
    descents = []
    for written in script.functions:
        name = written.name
        if not written.roles:
            words = f"Not checked: it must take {usual_forms(written.task)}."
            if written.task != "scale":
                words += " It may also take lambda_."
            checks.append({"name": name, "is_right": False, "verdict": words, "line": None})
            continue
        with redirect_stdout(_Printed(echo, _MOST_PRINTED_IN_A_CHECK)):
            print(f"\nChecking {name}…")
            found = judge(written, script, tables, features.shape[1])
        if found.progress == Progress.STUB:
            continue
        is_right = found.progress == Progress.RIGHT
        checks.append(
            {"name": name, "is_right": is_right, "verdict": found.words, "line": found.line}
        )
        if written.task == "descent":
            descents.append(found)
    return checks, descents
