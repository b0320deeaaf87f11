"""A check for each function of the assignment. Each gives its complaint, or nothing."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..arrays import Floats
from ..messages import figure
from ..solvers.exact.factor import factorise
from ..solvers.matrix import Matrix
from ..solvers.problem import Problem
from . import slips
from .cases import Case

Function = Callable[..., Any]

# Beyond it, an inverse of XᵀX has too few digits left.
_MOST_INFLATION = 1e11
_STEPS = 12


class Complaint(Exception):
    """What is wrong with a function's answer."""


def _numbers(answer: Any) -> Floats:
    if answer is None:
        raise Complaint("it gives None. A return is probably missing.")
    try:
        return np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        raise Complaint("what it gives is not numbers of one shape.") from None


def _is_close(found: Floats, wanted: Floats | float, tolerance: float = 1e-7) -> bool:
    wanted = np.ravel(wanted)
    allowed = tolerance * np.abs(wanted) + 1e-3 * tolerance * np.abs(wanted).max()
    return found.size == wanted.size and bool((np.abs(found.ravel() - wanted) <= allowed).all())


def _expect(
    answer: Any, wanted: Floats | float, causes: Mapping[str, Floats | float], case: Case
) -> None:
    """`causes` has the answer that each usual slip would give."""
    found = _numbers(answer)
    if _is_close(found, wanted):
        return
    if cause := next((words for words, slip in causes.items() if _is_close(found, slip)), None):
        raise Complaint(f"the likely cause is {cause}.")
    if found.size != np.size(wanted):
        needed = "one number" if np.ndim(wanted) == 0 else f"shape {np.shape(wanted)}"
        is_broadcast = found.ndim == 2 and case.rows in found.shape and min(found.shape) > 1
        cause = f" The likely cause is {slips.BROADCAST}." if is_broadcast else ""
        raise Complaint(f"it gives shape {found.shape}, where it needs {needed}.{cause}")
    if not np.isfinite(found).all():
        raise Complaint(f"it gives NaN or Inf. {slips.SCALED_ONES}")
    shown = [
        ", ".join(figure(v, 6) for v in np.ravel(each)[:4].tolist()) for each in (found, wanted)
    ]
    raise Complaint(f"it gives {shown[0]}, where it should give {shown[1]}.")


def _expect_cost(answer: Any, case: Case) -> None:
    right, errors = case.cost(case.x, case.theta), case.x @ case.theta - case.y
    against_all = (case.x @ case.theta)[:, None] - case.y
    causes: dict[str, Floats | float] = {
        "no 1/m: J is a mean, and this is a sum": right * case.rows,
        "1/m where J has 1/2m": 2 * right,
        "no 1/2m": 2 * right * case.rows,
        "1/2*m, which Python reads as m/2. Write 1/(2*m)": right * case.rows**2,
        "a sum that is squared, where J sums the squares": errors.sum() ** 2 / (2 * case.rows),
        "errors that are not squared": errors.mean() / 2,
        slips.BROADCAST: (against_all**2).sum() / (2 * case.rows),
        f"{slips.BROADCAST}, and then takes their mean": (against_all**2).mean() / 2,
    }
    _expect(answer, right, causes, case)


def _gradient_slips(case: Case) -> dict[str, Floats]:
    right = case.gradient(case.x, case.theta)
    against_all = (case.x @ case.theta)[:, None] - case.y
    causes = {words: right * factor(case.rows) for words, factor in slips.WRONG_FACTORS.items()}
    return causes | {slips.BROADCAST: (case.x.T @ against_all).sum(axis=1) / case.rows}


def check_cost(cost: Function, case: Case) -> None:
    _expect_cost(cost(case.x, case.y.copy(), case.theta), case)


def check_gradient(gradient: Function, case: Case) -> None:
    answer = gradient(case.x, case.y.copy(), case.theta)
    _expect(answer, case.gradient(case.x, case.theta), _gradient_slips(case), case)


def _newer(function: Function, case: Case, is_flat: bool) -> Any:
    """The newer course has no column of ones, and in its first week x and w are not arrays."""
    b, w = float(case.theta[0]), case.theta[1:]
    if is_flat:
        return function(case.features[:, 0].copy(), case.y.copy(), float(w[0]), b)
    return function(case.features.copy(), case.y.copy(), w, b)


def check_compute_cost(compute_cost: Function, case: Case, is_flat: bool = False) -> None:
    _expect_cost(_newer(compute_cost, case, is_flat), case)


def check_compute_gradient(compute_gradient: Function, case: Case, is_flat: bool = False) -> None:
    answer, right = _newer(compute_gradient, case, is_flat), case.gradient(case.x, case.theta)
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise Complaint("it should give two parts, one for w and one for b.")
    parts = [_numbers(part).ravel() for part in answer]
    orders = [np.concatenate(pair) for pair in (parts, parts[::-1]) if pair[0].size == 1]
    known = [right, *_gradient_slips(case).values()]
    likeliest = (order for each in known for order in orders if _is_close(order, each))
    _expect(
        next(likeliest, orders[-1] if orders else np.concatenate(parts)),
        right,
        _gradient_slips(case),
        case,
    )


def theta_and_history(answer: Any, size: int) -> tuple[Any, Any]:
    is_pair = isinstance(answer, tuple | list) and len(answer) == 2 and np.size(answer[0]) == size
    return (answer[0], answer[1]) if is_pair else (answer, None)


def check_gradient_descent(gradient_descent: Function, case: Case) -> None:
    x = case.scaled
    start, alpha = case.y.mean() * np.cos(np.arange(x.shape[1])), 0.3 / x.shape[1]

    def after(steps: int, step_size: float = alpha, first: Floats = start) -> Floats:
        return slips.stepped(lambda theta: case.gradient(x, theta), first, step_size, steps)

    answer = gradient_descent(x.copy(), case.y.copy(), start.copy(), alpha, _STEPS)
    theta, history = theta_and_history(answer, len(start))
    causes = {
        words: after(_STEPS, alpha * f(case.rows)) for words, f in slips.WRONG_FACTORS.items()
    }
    causes |= {
        slips.IN_TURN: slips.stepped_in_turn(lambda t: case.gradient(x, t), start, alpha, _STEPS),
        "one step too few": after(_STEPS - 1),
        "one step too many": after(_STEPS + 1),
        "a return inside the loop, or a theta that is not carried from step to step": after(1),
        "a theta that is never updated": start,
        "a start from zeros, and not from the theta that is given": after(_STEPS, alpha, 0 * start),
        "a step that is not multiplied by alpha": after(_STEPS, 1.0),
    }
    _expect(theta, after(_STEPS), causes, case)
    costs = np.array([case.cost(x, after(steps)) for steps in range(_STEPS + 1)])
    if history is not None and not any(
        _is_close(_numbers(history), each) for each in (costs, costs[1:], costs[:-1])
    ):
        raise Complaint("its theta is right, but its history is not J at each step.")


def check_scale(scale: Function, case: Case) -> None:
    x, answer = case.features, scale(case.features.copy())
    if not isinstance(answer, tuple | list) or len(answer) != 3:
        raise Complaint("it should give three things: the scaled X, the means and the SDs.")
    scaled, means, deviations = map(_numbers, answer)
    centred = x - x.mean(axis=0)
    is_sample = _is_close(scaled, centred / x.std(axis=0, ddof=1))
    wanted = x.std(axis=0, ddof=is_sample)
    causes: dict[str, Floats] = {}
    for ddof in (0, 1):
        own = x.std(axis=0, ddof=ddof)
        found = {
            "one mean and one SD for the whole table. Use axis=0": (x - x.mean())
            / x.std(ddof=ddof),
            "a division by the variance, and not by its root": centred / own**2,
            "a division by the range, and not by the SD": centred / np.ptp(x, axis=0),
            "a mean that is not subtracted": x / own,
            "missing brackets: it divides only the mean": x - x.mean(axis=0) / own,
            "a first column left as it is. Here X has no ones": np.column_stack(
                [x[:, 0], (centred / own)[:, 1:]]
            ),
        }
        causes |= {words: slip for words, slip in found.items() if _is_close(scaled, slip)}
    if not np.isfinite(scaled).all():
        raise Complaint(f"it gives NaN or Inf. {slips.SCALED_ONES}")
    _expect(scaled, centred / wanted, causes, case)
    if not (_is_close(means, x.mean(axis=0)) and _is_close(deviations, wanted)):
        raise Complaint("its scaled X is right, but the means and then the SDs should follow it.")


def check_normal_equation(normal_equation: Function, case: Case) -> None:
    x = case.x
    factor = factorise(Problem(Matrix.of(x), case.y, intercept=False), np.zeros(x.shape[1]))
    # The textbook's inverse is not to blame where the columns nearly repeat each other.
    if factor.dependencies or factor.worst_inflation > _MOST_INFLATION:
        return
    right = factor.weights()
    found = _numbers(normal_equation(x.copy(), case.y.copy()))
    if found.size == right.size and _is_close(x @ found.ravel(), x @ right, 1e-4):
        return
    causes = {
        "an inverse taken cell by cell, as 1 / A or A ** -1 does": (1 / (x.T @ x)) @ x.T @ case.y,
        "XᵀX that is not inverted": x.T @ x @ x.T @ case.y,
    }
    _expect(found, right, causes, case)
