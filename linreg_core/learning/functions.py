"""A check for each function of the assignment. Each raises its complaint, or returns."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Floats
from ..messages import figure
from ..solvers import textbook
from . import slips
from .calling import Call, Unreadable, numbers
from .signatures import Task
from .trial_tables import TrialTable

# Each usual slip, with the answer that it would give. They are worked out only when needed.
Causes = Iterable[tuple[str, Floats | float]]

_TOLERANCE = 1e-6
_PENALISED_INTERCEPT = "a penalty on the intercept, which lambda should leave alone"
_NO_PENALTY = "a lambda that is never used"


class Mistake(Exception):
    """The answer is the right kind of thing, with the wrong values."""


class KnownMistake(Mistake):
    """Its cause has been found."""


def _is_close(found: Floats, wanted: Floats | float, tolerance: float = _TOLERANCE) -> bool:
    wanted = np.ravel(wanted)
    if found.size != wanted.size or not wanted.size or not np.isfinite(wanted).all():
        return False
    allowed = tolerance * (np.abs(wanted) + 1e-3 * np.abs(wanted).max())
    return bool((np.abs(found.ravel() - wanted) <= allowed).all())


def _expect(table: TrialTable, found: Floats, wanted: Floats | float, causes: Causes) -> None:
    if _is_close(found, wanted):
        return
    if cause := next((words for words, slip in causes if _is_close(found, slip)), None):
        raise KnownMistake(f"the likely cause is {cause}.")
    if found.size != np.size(wanted):
        needed = "one number" if np.ndim(wanted) == 0 else f"shape {np.shape(wanted)}"
        given = "one number" if found.size == 1 else f"shape {found.shape}"
        kind = Unreadable if found.size > np.size(wanted) else Mistake
        raise kind(f"it gives {given}, where it needs {needed}.")
    if not np.isfinite(found).all():
        raise Mistake("it gives NaN or Inf.")
    if table.is_own:
        # An exercise keeps this table's theta from the student until they have answered.
        raise Mistake("its values are not the right ones, though they are on made-up tables.")
    raise Mistake(f"it gives {_shown(found)}, where it should give {_shown(wanted)}.")


def _shown(values: Floats | float) -> str:
    first = ", ".join(figure(value, 7) for value in np.ravel(values)[:5].tolist())
    return first + " and so on" * (np.size(values) > 5)


def arguments(call: Call, table: TrialTable) -> dict[str, Any]:
    """All that a function may be given on this table, by role."""
    columns = table.x.shape[1]
    # Small steps leave descent far from the minimum, where one step more or less shows. There are
    # over a hundred, since code may print at every `iterations // 100`.
    run = {"alpha": 0.03 / columns, "iterations": 100 + columns, "lambda": table.strength}
    return call.arguments(table.x, table.y, table.theta) | run


def _answer_leaving_arguments(call: Call, table: TrialTable) -> Any:
    """Descent calls the cost and the gradient again and again on the same arrays."""
    given, before = arguments(call, table), arguments(call, table)
    answer = call(given)
    for name, role in call.written.roles.items():
        if not np.array_equal(np.ravel(given[role]), np.ravel(before[role])):
            raise Mistake(f"it changes the {name} that it is given. Work on a copy.")
    return answer


def _cost_slips(table: TrialTable) -> Causes:
    theta, rows = table.theta, table.rows
    right, errors = table.cost(theta), table.x @ theta - table.y
    against_all = (table.x @ theta)[:, None] - table.y
    yield "no 1/m: J is a mean, and this is a sum", right * rows
    yield "1/m where J has 1/2m", 2 * right
    yield "no 1/2m", 2 * right * rows
    yield "1/2*m, which Python reads as m/2. Write 1/(2*m)", right * rows**2
    yield "a sum that is squared, where J sums the squares", errors.sum() ** 2 / (2 * rows)
    yield "errors that are not squared", errors.mean() / 2
    yield "only the first row: is the return inside the loop?", errors[0] ** 2 / (2 * rows)
    yield "only the last row: is = written for +=?", errors[-1] ** 2 / (2 * rows)
    yield slips.BROADCAST, (against_all**2).sum() / (2 * rows)
    yield f"{slips.BROADCAST}, and then takes their mean", (against_all**2).mean() / 2
    plain = replace(table, strength=0).cost(theta)
    yield _NO_PENALTY, plain
    yield _PENALISED_INTERCEPT, right + table.strength * theta[0] ** 2 / (2 * rows)
    yield "a penalty over m, where J's is over 2m", plain + 2 * (right - plain)


def _gradient_slips(table: TrialTable) -> Causes:
    theta, rows = table.theta, table.rows
    right = table.gradient(theta)
    for words, factor in slips.WRONG_FACTORS.items():
        yield words, right * factor(rows)
    against_all = (table.x @ theta)[:, None] - table.y
    for errors in (against_all, against_all.T):
        yield slips.BROADCAST, table.x.T @ errors / rows
        yield slips.BROADCAST, table.x.T @ errors.sum(axis=1) / rows
    yield _NO_PENALTY, replace(table, strength=0).gradient(theta)
    yield _PENALISED_INTERCEPT, np.append(right[0] + table.strength * theta[0] / rows, right[1:])


def check_cost(call: Call, table: TrialTable) -> None:
    answer, theta = _answer_leaving_arguments(call, table), table.theta
    # The older course's cost with lambda gives its gradient too.
    has_gradient = isinstance(answer, tuple) and len(answer) == 2
    cost = numbers(answer[0] if has_gradient else answer)
    _expect(table, cost, table.cost(theta), _cost_slips(table))
    if has_gradient:
        try:
            _expect(table, numbers(answer[1]), table.gradient(theta), _gradient_slips(table))
        except (Mistake, Unreadable) as complaint:
            raise KnownMistake(f"J is right. As for the gradient with it, {complaint}") from None


def check_gradient(call: Call, table: TrialTable) -> None:
    found, _ = call.read(_answer_leaving_arguments(call, table))
    _expect(table, found, table.gradient(table.theta), _gradient_slips(table))


def _descent_slips(table: TrialTable, alpha: float, path: list[Floats]) -> Causes:
    start, steps = table.theta, len(path) - 1

    def after(steps: int = steps, alpha: float = alpha, start: Floats = start) -> Floats:
        return slips.stepped(table.gradient, start, alpha, steps)

    yield "a theta that is never updated", start
    yield "a return inside the loop, or a theta that is not carried from step to step", path[1]
    yield "one step too few", path[-2]
    yield "one step too many", after(steps + 1)
    for step in range(2, steps - 1):
        yield f"a loop that ends after {step} of the {steps} steps asked for", path[step]
    # Large steps may end at the minimum too, so it comes before the slips that enlarge them.
    # The student's own table may have no single minimum.
    if not table.is_own:
        lowest = textbook.normal_equation(table.x, table.y, table.ridge)
        yield "a run to the minimum, which the alpha and iterations given do not reach", lowest
    for words, factor in slips.WRONG_FACTORS.items():
        yield words, after(alpha=alpha * factor(table.rows))
    yield slips.IN_TURN, slips.stepped_in_turn(table.gradient, start, alpha, steps)
    swapped = slips.stepped(lambda theta: table.gradient(theta)[::-1], start, alpha, steps)
    yield "the slopes for w and b, taken in the wrong order", swapped
    yield "a gradient that is worked out only once", after(1, alpha * steps)
    yield "a start from zeros, and not from the theta that is given", after(start=0 * start)
    yield "a step that is not multiplied by alpha", after(alpha=1.0)


def _scales_the_ones(call: Call, table: TrialTable) -> bool:
    """Its NaNs go once the first column varies."""
    x = table.x.copy()
    x[0, 0] = 0.5
    varied = arguments(call, table) | call.arguments(x, table.y, table.theta)
    return bool(np.isfinite(call.read(call(varied))[0]).all())


def _series(extras: Iterable[Any]) -> Iterator[Floats]:
    """Those that have one number at each place, as a history of J has."""
    for extra in extras:
        with suppress(Unreadable):
            values = numbers(extra)
            if values.ndim and values.size in values.shape:
                yield values


def _is_history(found: Floats, along_path: Floats) -> bool:
    """Code may keep a value at every step or now and then, and before the step or after it."""
    # A lone last value was appended after the loop.
    if not found.size or _is_close(found, along_path[-1]):
        return False
    # Each search goes on from where the last one ended, so the order counts.
    remaining = iter(along_path.tolist())
    return all(
        any(math.isclose(value, right, rel_tol=_TOLERANCE) for right in remaining)
        for value in found.ravel().tolist()
    )


def check_descent(call: Call, table: TrialTable) -> None:
    given = arguments(call, table)
    alpha, steps = given["alpha"], given["iterations"]
    theta, extras = call.read(call(given))
    if np.isnan(theta).any() and _scales_the_ones(call, table):
        raise KnownMistake(f"it gives NaN. {slips.SCALED_ONES}")
    path = [table.theta]
    for _ in range(steps):
        path.append(path[-1] - alpha * table.gradient(path[-1]))
    _expect(table, theta, path[-1], _descent_slips(table, alpha, path))
    # The newer course also keeps a history of w.
    histories = [
        series
        for series in _series(extras)
        if not any(_is_history(series, parameter) for parameter in np.transpose(path))
    ]
    costs = np.array([table.cost(each) for each in path])
    if histories and not any(_is_history(history, costs) for history in histories):
        raise KnownMistake(
            "its theta is right, but its history is not J at each step. If it calls your cost, "
            "check that first."
        )


def _scale_slips(x: Floats) -> Causes:
    mean = x.mean(axis=0)
    for origin in (mean, x.min(axis=0)):
        yield "a division by the range, and not by the SD", (x - origin) / np.ptp(x, axis=0)
    for ddof in (0, 1):
        sd = x.std(axis=0, ddof=ddof)
        whole = (x - x.mean()) / x.std(ddof=ddof)
        yield "one mean and one SD for the whole table. Use axis=0", whole
        yield "a division by the variance, and not by its root", (x - mean) / sd**2
        yield "a mean that is not subtracted", x / sd
        yield "missing brackets: it divides only the mean", x - mean / sd
        but_first = np.column_stack([x[:, 0], ((x - mean) / sd)[:, 1:]])
        yield "a first column left as it is. Here X has no ones", but_first


def check_scale(call: Call, table: TrialTable) -> None:
    x, answer = table.features, call(arguments(call, table))
    if not isinstance(answer, tuple | list) or len(answer) != 3:
        raise Unreadable("it should give three things: the scaled X, the means and the SDs.")
    scaled, means, deviations = map(numbers, answer)
    centred = x - x.mean(axis=0)
    is_sample = _is_close(scaled, centred / x.std(axis=0, ddof=1))
    wanted = x.std(axis=0, ddof=is_sample)
    _expect(table, scaled, centred / wanted, _scale_slips(x))
    # A table that is centred already has means that are all rounding.
    has_means = means.size == wanted.size and _is_close(x - means.ravel(), centred)
    if not (has_means and _is_close(deviations, wanted)):
        raise Mistake("its scaled X is right, but the means and then the SDs should follow it.")


def _normal_equation_slips(table: TrialTable) -> Causes:
    x, y = table.x, table.y
    yield "an inverse taken cell by cell, as 1 / A or A ** -1 does", (1 / (x.T @ x)) @ x.T @ y
    yield "XᵀX that is not inverted", x.T @ x @ x.T @ y
    twice = np.column_stack([x[:, 0], x])
    yield "a second column of ones. Here X has one already", np.linalg.pinv(twice) @ y
    yield _NO_PENALTY, textbook.normal_equation(x, y, 0 * table.ridge)
    yield _PENALISED_INTERCEPT, textbook.normal_equation(x, y, np.full(x.shape[1], table.strength))


def check_normal_equation(call: Call, table: TrialTable) -> None:
    x, found = table.x, numbers(call(arguments(call, table)))
    right = textbook.normal_equation(x, table.y, table.ridge)
    # An inverse loses more of theta's digits than of the predictions'.
    if found.size != right.size or not _is_close(x @ found.ravel(), x @ right, 1e-4):
        _expect(table, found, right, _normal_equation_slips(table))


CHECKS: dict[Task, Callable[[Call, TrialTable], None]] = {
    "cost": check_cost,
    "gradient": check_gradient,
    "descent": check_descent,
    "scale": check_scale,
    "normal_equation": check_normal_equation,
}
