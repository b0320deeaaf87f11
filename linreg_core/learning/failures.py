"""An error in a student's code, told by their own lines alone."""

import re
import traceback
from typing import TypedDict

# The name that their code is compiled under.
FILE = "<your code>"
# `exit()` ends their code, and must not end ours.
ERRORS = (Exception, SystemExit)

SET_M = "Set m = len(y) inside the function."

_MOST_FRAMES = 8
_OCTAVE = re.compile(
    r"""
    ^\s*function\s.*\( | ^\s*end(for|if|while|function)?;?\s*$  # blocks
    | ^\s*for\s+\w+\s*=.*:\s*\w                                 # for i = 1:m
    | ^\s*%+\s                                                  # comments
    | ^[^'"\#\n]*([\w)]'\s*\* | [a-z)]\s*\.[*^] | \w\(:)        # X' *, .^ and X(:
    """,
    re.MULTILINE | re.VERBOSE,
)
_OCTAVE_ADVICE = (
    "This looks like Octave or MATLAB, and the editor runs Python. Write def for function, "
    "X.T for X', @ for a matrix product, * for .*, ** for .^, X[:, 0] for X(:, 1), and # for %."
)
_NOTEBOOK = re.compile(r"\s*(%+[a-z]|!)")
_NOTEBOOK_ADVICE = "A line that starts with % or ! works only in a notebook. Delete it."
# By what the error's own message says.
_ADVICE = {
    r"bitwise_xor|for \^": "In Python a power is **, where Octave has ^.",
    "'numpy.ndarray' object is not callable": "Python indexes with [ ], from 0, and not with ( ).",
    "name '(zeros|ones|size|length|pinv|mean|std)' is not defined": (
        "That is Octave's name. Python has len, X.shape, np.zeros, np.ones, np.mean, np.std and "
        "np.linalg.pinv."
    ),
    "name 'm' is not defined": SET_M,
    "only 0-dimensional arrays|array element with a sequence": (
        "NumPy no longer takes an array for a number. If it holds just one, .item() gives that."
    ),
    "EOF when reading a line": "This page has no input(). Write the value in the code.",
    "No module named": "This page has NumPy, without numpy.random, and most of Python's library.",
}


class Failure(TypedDict):
    text: str
    line: int | None


def _own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == FILE]


def is_stub(error: BaseException) -> bool:
    """The function that was called is itself still to be written."""
    return isinstance(error, NotImplementedError) and len(_own_frames(error)) == 1


def _syntax_advice(line: str, code: str) -> list[str]:
    # Python may quote Octave in a docstring, so there only the faulty line counts.
    is_python = re.search(r"^def ", code, re.MULTILINE)
    if _OCTAVE.search(line if is_python else code):
        return [_OCTAVE_ADVICE]
    if re.match(r"\s*def .*\blambda\b", line):
        return ["Python keeps the word lambda for itself. Call the parameter lambda_."]
    return [_NOTEBOOK_ADVICE] if _NOTEBOOK.match(line) else []


def failure(error: BaseException, code: str) -> Failure:
    places = [(frame.lineno, frame.name) for frame in _own_frames(error)][-_MOST_FRAMES:]
    message = str(error)[:1000]
    advice = [words for pattern, words in _ADVICE.items() if re.search(pattern, message)]
    source = dict(enumerate(code.split("\n"), start=1))
    if isinstance(error, SyntaxError) and error.filename == FILE:
        places, message = [(error.lineno, "<module>")], error.msg
        advice = _syntax_advice(source.get(error.lineno or 0, ""), code)
    elif isinstance(error, NotImplementedError) and places:
        message = f"{places[-1][1]} is not written yet"
    lines = []
    for line, name in places:
        inside = "" if name == "<module>" else f", in {name}"
        lines.append(f"Line {line}{inside}: {source.get(line or 0, '').strip()}")
    text = "\n".join([*lines, f"{type(error).__name__}: {message}", *advice])
    return {"text": text, "line": places[-1][0] if places else None}
