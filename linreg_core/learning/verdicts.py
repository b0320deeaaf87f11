"""The verdict on one function: right if some way of calling it is right on every table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import numpy as np

from .calling import Call, Unreadable, calls
from .failures import ERRORS, SET_M, failure, is_stub
from .functions import CHECKS, KnownMistake, Mistake, arguments
from .signatures import Written, role_of
from .trial_tables import TrialTable

# Beyond it, the textbook's inverse of XᵀX has too few digits left, through no fault of the code.
_WORST_CONDITION = 1e11


class Progress(IntEnum):
    """How far a call got. The furthest is likeliest to be the one that the code was written for."""

    STUB = 0
    ERROR = 1
    UNREADABLE = 2
    MISTAKE = 3
    KNOWN_MISTAKE = 4
    RIGHT = 5


@dataclass(frozen=True)
class Verdict:
    call: Call
    progress: Progress
    words: str
    line: int | None = None


@dataclass(frozen=True)
class Script:
    """The student's code, once it has run."""

    code: str
    variables: dict[str, Any]
    functions: list[Written]


def judge(written: Written, script: Script, tables: Sequence[TrialTable], features: int) -> Verdict:
    """`features` is how many the student's own table has."""
    tried: list[Verdict] = []
    for call in calls(written, script.functions, script.code):
        verdict = _verdict(call, script, _suited(call, tables))
        if verdict.progress == Progress.RIGHT and call.features != "many" and features > 1:
            with_many = [each for each in tried if each.call.features == "many"]
            if not _is_meant_for_one(call, with_many[0]):
                nearest = _nearest(with_many)
                remark = "It works for one feature, but your table has more."
                return replace(nearest, words=f"{nearest.words}\n{remark}")
        if verdict.progress in (Progress.RIGHT, Progress.STUB):
            return verdict
        tried.append(verdict)
    return _nearest(tried)


def _is_meant_for_one(call: Call, with_many: Verdict) -> bool:
    """The newer course starts with a flat, lower-case x, and code that can take no other.

    Code for many features may be right for one by accident, as `X * w` is.
    """
    is_flat = call.features == "flat" and "X" not in call.written.roles
    return is_flat and with_many.progress < Progress.MISTAKE


def _nearest(verdicts: Sequence[Verdict]) -> Verdict:
    return max(verdicts, key=lambda each: (each.progress, each.line or 0))


def _suited(call: Call, tables: Sequence[TrialTable]) -> list[TrialTable]:
    suited = []
    for position, table in enumerate(tables):
        if call.features != "many":
            table = replace(table, features=table.features[:, :1])
        if call.written.takes("lambda"):
            table = replace(table, strength=0.7 + position)
        if call.written.task == "descent":
            table = table.for_descent()
        is_inverted = call.written.task == "normal_equation"
        if not is_inverted or np.linalg.cond(table.x.T @ table.x) < _WORST_CONDITION:
            suited.append(table)
    return suited


def _verdict(call: Call, script: Script, tables: Sequence[TrialTable]) -> Verdict:
    for table in tables:
        if wrong := _fault(call, script, table):
            return _blame_globals(wrong, script, table)
    if call.features != "many":
        return Verdict(call, Progress.RIGHT, f"Right, for {_where(call, 'one feature only')}.")
    where = "your table and on made-up ones" if tables[-1].is_own else "made-up tables"
    return Verdict(call, Progress.RIGHT, f"Right, on {_where(call, where)}.")


def _where(call: Call, tables: str) -> str:
    return f"{tables}, {call.shapes.words}" if call.shapes.words else tables


def _fault(call: Call, script: Script, table: TrialTable) -> Verdict | None:
    where = _where(call, table.name)
    try:
        CHECKS[call.written.task](call, table)
    except KnownMistake as complaint:
        return Verdict(call, Progress.KNOWN_MISTAKE, f"Wrong on {where}: {complaint}")
    except Mistake as complaint:
        return Verdict(call, Progress.MISTAKE, f"Wrong on {where}: {complaint}")
    except Unreadable as complaint:
        return Verdict(call, Progress.UNREADABLE, f"Wrong on {where}: {complaint}")
    except ERRORS as error:
        found = failure(error, script.code)
        progress = Progress.STUB if is_stub(error) else Progress.ERROR
        return Verdict(call, progress, f"It fails on {where}.\n{found['text']}", found["line"])
    return None


def _blame_globals(wrong: Verdict, script: Script, table: TrialTable) -> Verdict:
    """A global such as m is to blame if the answer makes sense once that suits the table."""
    call, variables = wrong.call, script.variables
    roles = {
        name: role
        for name, value in variables.items()
        if (role := name if name == "n" else role_of(name)) and not callable(value)
    }

    def progress_with(names: Iterable[str]) -> Progress:
        before, suited = dict(variables), arguments(call, table)
        variables.update({name: suited.get(roles[name], before[name]) for name in names})
        fault = _fault(call, script, table)
        variables.update(before)
        return fault.progress if fault else Progress.RIGHT

    best = progress_with(roles)
    if best <= max(wrong.progress, Progress.MISTAKE):
        return wrong
    blamed = [name for name in roles if progress_with(roles.keys() - {name}) < best]
    if not blamed:
        return wrong
    advice = SET_M if blamed == ["m"] else "Use its parameters."
    cause = f"it uses the global {' and '.join(blamed)}, from outside the function. {advice}"
    return Verdict(call, Progress.KNOWN_MISTAKE, f"Wrong on {_where(call, table.name)}: {cause}")
