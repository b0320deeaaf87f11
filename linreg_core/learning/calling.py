"""The ways to call a student's function, since each course hands over X, y and theta in its own."""

import inspect
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np

from ..arrays import Floats
from .signatures import Function, Task, Written
from .trial_tables import TrialTable

# "flat" is one feature as a 1-D array, with no ones. Its w is then a number.
Features = Literal["many", "one", "flat"]


class _OlderArray(np.ndarray):
    """Until NumPy 2.4 an array of one number passed for that number, as in `float(e.T @ e)`."""

    def __float__(self) -> float:
        return float(self.item())


class Shapes(NamedTuple):
    words: str
    y: tuple[int, ...]
    theta: tuple[int, ...]
    # What the code must hold for these to be tried. `X * theta` is right for np.matrix alone.
    sign: str = ""
    kind: type[np.ndarray] = np.ndarray


_FLAT, _COLUMN, _ROW = (-1,), (-1, 1), (1, -1)
_MAKES_MATRIX = r"\b(as)?matrix\("
_SHAPES = [
    Shapes("", _FLAT, _FLAT),
    Shapes("with column vectors", _COLUMN, _COLUMN),
    Shapes("with theta as a column", _FLAT, _COLUMN, r"theta\w* *=.*, *1 *[)\]]"),
    Shapes("with theta as a row", _COLUMN, _ROW, r"theta\.(T\b|transpose)"),
    Shapes("with np.matrix", _COLUMN, _COLUMN, _MAKES_MATRIX, np.matrix),
    Shapes("with np.matrix", _COLUMN, _ROW, _MAKES_MATRIX, np.matrix),
    Shapes("with column vectors, as NumPy took them before 2.4", _COLUMN, _COLUMN, "", _OlderArray),
]


class Unreadable(Exception):
    """The answer is not the right kind of thing, whatever its values."""


def numbers(answer: Any) -> Floats:
    if answer is None:
        raise Unreadable("it gives None. A return is probably missing.")
    try:
        return np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        raise Unreadable("what it gives is not numbers of one shape.") from None


@dataclass(frozen=True)
class Call:
    """One way to call one function."""

    written: Written
    shapes: Shapes
    features: Features
    # The first two parts of the answer come the other way round: b and w, or the history and theta.
    is_swapped: bool
    # What the newer course's descent is handed, by role.
    helpers: dict[str, Function]

    def arguments(self, x: Floats, y: Floats, theta: Floats) -> dict[str, Any]:
        """Fresh copies by role, since code may work in place. `x` has its ones."""

        def shaped(values: Floats, shape: tuple[int, ...]) -> Any:
            return np.array(values, dtype=float).reshape(shape).view(self.shapes.kind)

        has_ones = not self.written.takes("b") and self.written.task != "scale"
        table = x if has_ones else x[:, 1:]
        is_flat = self.features == "flat"
        return {
            "X": x[:, 1].copy() if is_flat else shaped(table, table.shape),
            "y": shaped(y, self.shapes.y),
            "theta": shaped(theta, self.shapes.theta),
            "w": float(theta[1]) if is_flat else shaped(theta[1:], self.shapes.theta),
            "b": float(theta[0]),
            "m": len(y),
            "n": table.shape[1],
            **self.helpers,
        }

    def __call__(self, arguments: dict[str, Any]) -> Any:
        function = self.written.function
        bound = inspect.signature(function).bind_partial()
        bound.arguments = {name: arguments[role] for name, role in self.written.roles.items()}
        bound.apply_defaults()
        return function(*bound.args, **bound.kwargs)

    def read(self, answer: Any) -> tuple[Floats, list[Any]]:
        """Theta or the gradient, with the intercept first; and whatever came with it."""
        parts = list(answer) if isinstance(answer, tuple | list) else [numbers(answer)]
        if self.is_swapped:
            parts[:2] = parts[1::-1]
        if not self.written.takes("b"):
            # A list of single numbers is theta itself, and not theta with its history.
            if all(numbers(part).size == 1 for part in parts):
                return numbers(answer), []
            return numbers(parts[0]), parts[1:]
        if len(parts) < 2:
            raise Unreadable("it should give two parts, one for w and one for b.")
        w, b = numbers(parts[0]), numbers(parts[1])
        if b.size != 1:
            raise Unreadable(f"its part for b has shape {b.shape}, where it needs one number.")
        return np.append(b, w), parts[2:]


def calls(written: Written, others: Sequence[Written], code: str) -> Iterator[Call]:
    """The plainest first."""
    shapes = [each for each in _SHAPES if re.search(each.sign, code)]
    layouts: list[tuple[Shapes, Features]] = [(each, "many") for each in shapes]
    # With one feature, a mean of the whole table would pass for a mean of each column.
    if written.task not in ("scale", "normal_equation") and "multi" not in written.name.lower():
        layouts += [(shapes[0], "flat"), *((each, "one") for each in shapes)]
    ways = product(layouts, _orders(written), _helpers(written, others))
    for (shape, features), is_swapped, helpers in ways:
        yield Call(written, shape, features, is_swapped, helpers)


def _orders(written: Written) -> list[bool]:
    if written.task == "descent" and written.takes("b"):
        roles = [written.roles.get(name) for name in inspect.signature(written.function).parameters]
        return [roles.index("b") < roles.index("w")]
    is_free = written.task == "descent" or (written.task == "gradient" and written.takes("b"))
    return [False, True] if is_free else [False]


def _helpers(descent: Written, others: Sequence[Written]) -> list[dict[str, Function]]:
    """The student's own cost and gradient, which their descent must agree with; or else ours."""
    if not descent.takes("gradient_function"):
        return [{}]

    def own(task: Task) -> list[Function]:
        return [
            each.function
            for each in others
            if each.task == task
            and each.takes("b")
            and each.takes("lambda") == descent.takes("lambda")
        ]

    costs = own("cost") or [_our_cost]
    gradients = own("gradient") or [_our_gradient, lambda *given: _our_gradient(*given)[::-1]]
    return [{"cost_function": c, "gradient_function": g} for c, g in product(costs, gradients)]


def _our_cost(x: Floats, y: Floats, w: Floats, b: float, strength: float = 0) -> float:
    return TrialTable(np.asarray(x).reshape(len(y), -1), np.ravel(y), strength).cost(
        np.append(b, w)
    )


def _our_gradient(x: Floats, y: Floats, w: Floats, b: float, strength: float = 0) -> Any:
    table = TrialTable(np.asarray(x).reshape(len(y), -1), np.ravel(y), strength)
    slopes = table.gradient(np.append(b, w))
    return slopes[1:].reshape(np.shape(w))[()], slopes[0]
