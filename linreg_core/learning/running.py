"""Runs a student's code and checks its functions. The page calls it only in a worker set apart."""

import inspect
import io
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from typing import Any, TypedDict

import numpy as np

from ..arrays import Floats
from . import functions, slips
from .cases import Case, cases
from .functions import Complaint, Function

_FILE = "<your code>"
_MOST_PRINTED, _MOST_FRAMES, _MOST_SECONDS_TRACING = 20_000, 8, 3
_CHECKS: dict[str, Callable[[Function, Case], None]] = {
    "cost": functions.check_cost,
    "compute_cost": functions.check_compute_cost,
    "gradient": functions.check_gradient,
    "compute_gradient": functions.check_compute_gradient,
    "gradient_descent": functions.check_gradient_descent,
    "scale": functions.check_scale,
    "normal_equation": functions.check_normal_equation,
}
_FOR_ONE_FEATURE: dict[str, Callable[[Function, Case], None]] = {
    "compute_cost": partial(functions.check_compute_cost, is_flat=True),
    "compute_gradient": partial(functions.check_compute_gradient, is_flat=True),
}

_PARAMETERS = {
    "cost": ("X", "y", "theta"),
    "compute_cost": ("X", "y", "w", "b"),
    "gradient": ("X", "y", "theta"),
    "compute_gradient": ("X", "y", "w", "b"),
    "gradient_descent": ("X", "y", "theta", "alpha", "iterations"),
    "scale": ("X",),
    "normal_equation": ("X", "y"),
}


class OurRun(TypedDict):
    """What the student's descent needs to follow ours."""

    shift: list[float]
    scale: list[float]
    has_ones: bool
    start: list[float]
    alpha: float
    steps: int


class Exercise(TypedDict):
    # By rows, with no column of ones.
    features: list[list[float]]
    y: list[float]
    # None where these are not all the rows, or J is not the plain one.
    run: OurRun | None


class Failure(TypedDict):
    text: str
    line: int | None


class FunctionCheck(TypedDict):
    name: str
    is_right: bool
    verdict: str
    line: int | None


class Outcome(TypedDict):
    printed: str
    failure: Failure | None
    checks: list[FunctionCheck]
    # The student's theta at each step, from the start.
    path: list[list[float]]


class _Printed(io.StringIO):
    """A print in a long loop must not fill the memory."""

    def write(self, text: str) -> int:
        if (room := _MOST_PRINTED - self.tell()) > 0:
            super().write(text if len(text) < room else f"{text[:room]}\n… and more")
        return len(text)


def run(code: str, exercise: Exercise) -> Outcome:
    y = np.array(exercise["y"], dtype=float)
    features = np.array(exercise["features"], dtype=float).reshape(len(y), -1)
    x = np.column_stack([np.ones(len(y)), features])
    own: dict[str, Any] = {"__name__": "__main__", "np": np, "X": x, "y": y.copy()}
    printed, failure = _Printed(), None
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            exec(compile(code, _FILE, "exec"), own)
        except (Exception, SystemExit) as error:
            failure = _failure(error, code)
    failure = failure or _scaled_ones(own)
    # The checks call each function many times, and its prints would bury the student's own.
    with redirect_stdout(_Printed()), redirect_stderr(_Printed()):
        tables = cases(features, y)
        written = (_check(n, own[n], tables, code) for n in _CHECKS if callable(own.get(n)))
        checks = [check for check in written if check]
        is_traced = exercise["run"] and any(c["name"] == "gradient_descent" for c in checks)
        path = _path(own["gradient_descent"], features, y, exercise["run"]) if is_traced else []
    return {"printed": printed.getvalue(), "failure": failure, "checks": checks, "path": path}


def _scaled_ones(own: dict[str, Any]) -> Failure | None:
    """This slip lies between the functions, so no check of one of them can see it."""
    for name, value in own.items():
        if isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype == float:
            is_lost = np.asarray(np.isnan(value).all(axis=0))
            if is_lost[1:].size and is_lost[0] and not is_lost[1:].any():
                advice = "Scale X[:, 1:], and put the ones back afterwards."
                text = f"The first column of {name} is NaN. {slips.SCALED_ONES} {advice}"
                return {"text": text, "line": None}
    return None


def _takes(function: Function, parameters: tuple[str, ...]) -> bool:
    try:
        inspect.signature(function).bind(*parameters)
    except (TypeError, ValueError):
        return False
    return True


def _own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [f for f in traceback.extract_tb(error.__traceback__) if f.filename == _FILE]


def _failure(error: BaseException, code: str) -> Failure:
    """A traceback of the student's lines alone."""
    places = [(frame.lineno, frame.name) for frame in _own_frames(error)][-_MOST_FRAMES:]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        places, message = [(error.lineno, "<module>")], error.msg
    elif isinstance(error, ImportError):
        message += ". This page has NumPy, without numpy.random, and most of Python's own library."
    elif isinstance(error, NotImplementedError) and places:
        message = f"{places[-1][1]} is not written yet"
    source = dict(enumerate(code.split("\n"), start=1))
    lines = []
    for line, name in places:
        inside = "" if name == "<module>" else f", in {name}"
        lines.append(f"Line {line}{inside}: {source.get(line or 0, '').strip()}")
    text = "\n".join([*lines, f"{type(error).__name__}: {message[:1000]}"])
    return {"text": text, "line": places[-1][0] if places else None}


def _check(name: str, function: Function, tables: list[Case], code: str) -> FunctionCheck | None:
    """None for a function that is still its stub."""
    # Ports of the older course give the newer names to functions of theta.
    spellings = (name, name.removeprefix("compute_"))
    if not (form := next((s for s in spellings if _takes(function, _PARAMETERS[s])), None)):
        verdict = f"Not checked: it must take ({', '.join(_PARAMETERS[name])})."
        return {"name": name, "is_right": False, "verdict": verdict, "line": None}
    found = _tried(name, _CHECKS[form], function, tables, code)
    if found and not found["is_right"] and form in _FOR_ONE_FEATURE:
        flat = [Case(c.where, c.features[:, :1], c.y) for c in tables if c.features.size]
        other = _tried(name, _FOR_ONE_FEATURE[name], function, flat, code)
        if other and other["is_right"]:
            return {**other, "verdict": "Right, for one feature."}
        if other and found["line"] and not other["line"]:
            return other
    return found


def _tried(
    name: str,
    check: Callable[[Function, Case], None],
    function: Function,
    tables: list[Case],
    code: str,
) -> FunctionCheck | None:
    def wrong(verdict: str, line: int | None = None) -> FunctionCheck:
        return {"name": name, "is_right": False, "verdict": verdict, "line": line}

    for case in tables:
        try:
            check(function, case)
        except Complaint as complaint:
            return wrong(f"Wrong {case.where}: {complaint}")
        except (Exception, SystemExit) as error:
            if isinstance(error, NotImplementedError) and len(_own_frames(error)) == 1:
                return None
            failure = _failure(error, code)
            return wrong(f"It fails {case.where}.\n{failure['text']}", failure["line"])
    verdict = "Right, on your table and on made-up ones."
    return {"name": name, "is_right": True, "verdict": verdict, "line": None}


def _path(descend: Function, features: Floats, y: Floats, ours: OurRun | None) -> list[list[float]]:
    """One step at a call, from our start, until it fails or blows up."""
    assert ours
    x = (features - ours["shift"]) / ours["scale"]
    x = np.column_stack([np.ones(len(y)), x]) if ours["has_ones"] else x
    path, deadline = [ours["start"]], time.monotonic() + _MOST_SECONDS_TRACING
    while len(path) <= ours["steps"] and time.monotonic() < deadline:
        try:
            answer = descend(x.copy(), y.copy(), np.array(path[-1], dtype=float), ours["alpha"], 1)
            theta = np.asarray(functions.theta_and_history(answer, x.shape[1])[0], float).ravel()
        except (Exception, SystemExit):
            break
        if theta.size != x.shape[1] or not (np.abs(theta) < 1e100).all():
            break
        path.append(theta.tolist())
    return path if len(path) > 1 else []
