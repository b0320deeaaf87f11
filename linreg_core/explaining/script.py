"""A NumPy script that reproduces theta. Users' text enters it only through `ascii()`."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from .. import progress
from ..fitting.model import Model
from ..formulas import formula_of
from ..solvers.descent.run import Run
from ..solvers.objective import Loss

_SCALING = {
    "zscore": "X.std(axis=0, ddof=1)",
    "zscore-population": "X.std(axis=0)",
    "range": "np.ptp(X, axis=0)",
    "minmax": "np.ptp(X, axis=0)",
    "none": "np.ones(X.shape[1])",
}


def numpy_script(model: Model) -> str:
    lines = [
        '"""Reproduces a Linreg fit. Needs only NumPy; the rows that were used are at the end."""',
        "",
        *_preamble(model),
        "",
        "",
        "def fit(data):",
        *(
            f"    {line}" if line else ""
            for part in (_terms, _scale, _solve, _result)
            for line in part(model)
        ),
        "",
        "",
        "# One column a feature, then any weights, then the target. A date is a decimal year.",
        "# A category is the number of its dummy (-1 for the baseline). Gaps are filled from the",
        "# other features, and marked by a 1 in a column of their own. A formula has a column for",
        "# each input, unless it reads text: then it has its result.",
        *(f"# {c.name!a} is {own.text!a}" for c in model.design.columns if (own := formula_of(c))),
        'ROWS = """',
        *_rows(model),
        '"""',
        "",
        "theta = fit(np.loadtxt(ROWS.splitlines(), ndmin=2))",
        "for name, value in theta:",
        '    print(ascii(name), float(value), sep="\\t")',
    ]
    return "\n".join(lines) + "\n"


def _preamble(model: Model) -> list[str]:
    if not model.estimate.problem.x.has_low_parts:
        return ["import numpy as np"]
    return [
        "from decimal import Decimal, getcontext",
        "",
        "import numpy as np",
        "",
        "# Powers of a column nearly repeat each other, and need more digits than a float has.",
        "getcontext().prec = 50",
        "exact = np.vectorize(Decimal, otypes=[object])",
    ]


def _terms(model: Model) -> Iterator[str]:
    design = model.design
    positions = count()
    variables = {
        name: [f"data[:, {next(positions)}]" for _ in arrays]
        for name, arrays in design.exported().items()
    }
    formulas = [formula for block in design.blocks for formula in block.formulas(variables)]
    yield "terms = ["
    for term, formula, is_kept in zip(
        design.terms, formulas, model.estimate.active[1:], strict=True
    ):
        if is_kept:
            yield f"    ({term.name!a}, {formula}),"
    yield "]"
    yield "names = [name for name, _ in terms]"
    yield "X = np.array([values for _, values in terms], dtype=float).reshape(-1, len(data)).T"
    yield "y = np.log(data[:, -1])" if design.log_target else "y = data[:, -1]"


def _scale(model: Model) -> Iterator[str]:
    scaling, intercept = model.options.scaling, model.design.intercept
    if not model.estimate.run and not model.estimate.is_penalised:
        # Scaling cannot change this theta, and keeps the solve accurate.
        scaling = "zscore"
    shift = "X.min(axis=0)" if scaling == "minmax" else "X.mean(axis=0)"
    yield ""
    yield f"shift = {shift if intercept and scaling != 'none' else 0}"
    yield f"scale = np.where(np.ptp(X, axis=0) > 0, {_SCALING[scaling]}, 1)"
    yield "Z = (X - shift) / scale"
    lambdas = model.estimate.training.penalty.lambdas[model.estimate.active[1:]].tolist()
    if len(set(lambdas)) > 1:
        yield f"penalty = np.array({lambdas})"
    else:
        yield f"penalty = np.full(Z.shape[1], {max(lambdas, default=0.0)!r})"
    if intercept:
        yield "Z, penalty = np.column_stack([np.ones(len(Z)), Z]), np.append(0, penalty)"
    if model.data.weights:
        yield "# A row times the root of its weight has that weight in the squared errors."
        yield "roots = np.sqrt(data[:, -2])"
        yield "Z, y = Z * roots[:, None], y * roots"
    yield ""


def _solve(model: Model) -> Iterator[str]:
    estimate, loss = model.estimate, model.estimate.training.objective.loss
    is_plain = loss.is_quadratic and not model.data.weights
    if estimate.run:
        yield from _descent(estimate.run)
    elif estimate.problem.is_wide and model.design.intercept and is_plain:
        yield "C = (Z[:, 1:] - Z[:, 1:].mean(axis=0)) / np.sqrt(penalty[1:])"
        yield "w = C.T @ np.linalg.solve(C @ C.T + np.eye(len(y)), y - y.mean())"
        yield "w /= np.sqrt(penalty[1:])"
        yield "theta = np.append(y.mean() - Z[:, 1:].mean(axis=0) @ w, w)"
    else:
        yield "stacked = np.vstack([Z, np.diag(np.sqrt(penalty))])"
        yield "theta = np.linalg.lstsq(stacked, np.append(y, 0 * penalty), rcond=1e-15)[0]"
        if not loss.is_quadratic:
            yield from _reweighting(loss)
        elif estimate.problem.x.has_low_parts and is_plain:
            yield from _corrections(model)


def _reweighting(loss: Loss) -> Iterator[str]:
    yield ""
    yield f"# {loss.name}'s loss: solve again, with less weight on the rows that are far off."
    yield "for _ in range(300):"
    yield "    errors, before = Z @ theta - y, theta"
    yield f"    W = Z.T * ({loss.script(is_tuned=False)})"
    yield "    slope = W @ errors + penalty * theta"
    yield "    theta = theta - np.linalg.solve(W @ Z + np.diag(penalty), slope)"
    yield "    if np.abs(Z @ (theta - before)).max() <= 1e-10 * np.abs(errors).mean():"
    yield "        break"


def _descent(run: Run) -> Iterator[str]:
    start, whole = run.frames[0].theta, run.objective.whole
    first = f"np.array({start.tolist()})" if start.any() else "np.zeros(Z.shape[1])"
    before, update = run.rule.script()
    shuffling, step = run.batches.script() if run.batches else ([], [])
    x, y = ("Z[rows]", "y[rows]") if run.batches else ("Z", "y")
    step.append(f"errors = {x} @ theta - {y}")
    if not whole.loss.is_quadratic:
        step.append(f"errors *= {whole.loss.script(is_tuned=True)}")
    step.append(f"gradient = {x}.T @ errors / len(errors) + penalty * theta / len(y)")
    if not whole.penalty.is_quadratic:
        own = "[1:]" if whole.problem.intercept else "[:]"
        step.append(f"stepped = (theta - alpha * gradient){own}")
        step.append(
            f"gradient{own} = (theta{own} - {whole.penalty.script('stepped', 'alpha')}) / alpha"
        )
    yield f"alpha, theta = {run.alpha!r}, {first}"
    yield from (*shuffling, *before)
    yield f"for _ in range({run.steps}):"
    yield from (f"    {line}" for line in (*step, *update))
    if not whole.penalty.is_quadratic:
        yield "theta[np.abs(theta) <= 1e-14 * np.abs(theta).max()] = 0"


def _corrections(model: Model) -> Iterator[str]:
    yield ""
    yield "# Correct theta by the exact terms, until the gradient of J is zero."
    yield "shift, scale, theta = exact(shift), exact(scale), exact(theta)"
    yield "Z = (np.array([exact(values) for _, values in terms]).T - shift) / scale"
    if model.design.intercept:
        yield "Z = np.column_stack([exact(np.ones(len(Z))), Z])"
    yield 'R = np.linalg.qr(stacked, mode="r")'
    yield "for _ in range(8):"
    yield "    slope = (Z.T @ (exact(y) - Z @ theta) - exact(penalty) * theta).astype(float)"
    yield "    theta += exact(np.linalg.solve(R, np.linalg.solve(R.T, slope)))"


def _result(model: Model) -> Iterator[str]:
    yield ""
    if model.design.intercept:
        yield "weights = theta[1:] / scale"
        yield 'return [("intercept", theta[0] - np.sum(shift * weights)), *zip(names, weights)]'
    else:
        yield "return list(zip(names, theta / scale))"


def _rows(model: Model) -> Iterator[str]:
    columns = [array for arrays in model.design.exported().values() for array in arrays]
    columns += [model.data.weights.values[model.rows]] if model.data.weights else []
    for done, row in enumerate(np.column_stack([*columns, model.design.target.values[model.rows]])):
        progress.report("Writing the rows", done / model.rows_used)
        yield " ".join(repr(value).removesuffix(".0") for value in row.tolist())
