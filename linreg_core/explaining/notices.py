"""What the user should know about a fit."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Ints, has_more_values_than
from ..choosing.questions import Question, agreement
from ..fitting.estimate import Estimate
from ..fitting.model import Model
from ..fitting.nearby import FEWEST_SALES
from ..messages import Fix, Notice, counted, figure, listed, quoted
from ..settings import Settings
from ..solvers.descent.nesterov import Nesterov
from ..solvers.descent.run import Run
from ..statistics.diagnostics import deciding_row
from ..statistics.inference import Inference
from ..terms import Design

CARRY_ON = Fix("Carry on to the optimum", {"iterations": None})
AUTOMATIC = Fix("Choose alpha for me", {"alpha": None, "iterations": None})
_SCALE = Fix("Scale the features", {"scaling": "zscore", "alpha": None, "iterations": None})
_EVERY_ROW = Fix("Read every row in each step", {"batch_size": None, **AUTOMATIC.change})
_NORMAL_EQUATION = Fix("Use the normal equation", {"method": "normal"})
_FEWEST_CLUSTERS = 30


def fit_notices(model: Model, settings: Settings) -> Iterator[Notice]:
    estimate = model.estimate
    if estimate.run:
        yield from _descent_notices(estimate, estimate.run)
    yield from _idle_shape_notices(estimate, settings)
    yield from _redundancy_notices(estimate)
    features = estimate.training.design.features
    if pooled := [
        f"{figure(each.pooled_count)} in {each.name}" for each in features if each.pooled_count
    ]:
        message = f'Levels with too few rows share one term, called "(other)": {listed(pooled)}.'
        yield Notice("pooled", message)
    problem = estimate.problem
    yield from _objective_notices(estimate)
    if problem.is_wide and not estimate.is_penalised:
        yield Notice(
            "underdetermined",
            f"With {counted(problem.columns + problem.intercept, 'term')} and only "
            f"{counted(problem.rows, 'row')}, many thetas fit exactly, so this one says "
            "little about new rows.",
            "warning",
            (Fix("Use ridge", {"ridge": "auto"}),),
        )
    elif estimate.run and not estimate.factor and not estimate.is_penalised:
        message = (
            "With this many terms, there is no test for redundant ones, and no standard error."
        )
        yield Notice("no_rank_test", message)
    elif estimate.converged and not estimate.is_penalised and not estimate.inference:
        cause = "Most rows are fitted exactly" if estimate.has_no_scale else "The fit is exact"
        yield Notice("exact_fit", f"{cause}, so there are no standard errors or intervals.")
    if estimate.inference:
        yield from _sandwich_notices(estimate, estimate.inference)
    if settings.textbook and (line := _deciding_line(model)):
        message = f"Line {figure(line)} is far from the others, and changes theta a lot by itself."
        yield Notice("influential_row", message, fixes=(_leaving_out(line, settings),))
    yield from _idle_option_notices(model)


def _idle_option_notices(model: Model) -> Iterator[Notice]:
    if model.options.nearby and not model.uses_nearby and not model.estimate.diverged:
        message = f"Nearby sales are not used: that needs {FEWEST_SALES} with coordinates."
        yield Notice("no_nearby", message, "warning", (Fix("Turn it off", {"nearby": False}),))
    if model.options.as_of and not model.design.sale_date:
        message = "The model has no date of sale, so the values are not adjusted for time."
        yield Notice("no_time", message, "warning", (Fix("Clear the date", {"as_of": None}),))


def _objective_notices(estimate: Estimate) -> Iterator[Notice]:
    options = estimate.options
    if "auto" in (options.ridge, options.lasso):
        chosen = figure(estimate.training.strength)
        yield Notice("lambda", f"Cross-validation chose lambda = {chosen}.")
    if options.lasso and not estimate.diverged:
        weights = estimate.coefficients[1:]
        message = (
            "The lasso's J has a corner wherever a theta is zero, so it has no normal equation, "
            f"and is fitted by gradient descent. It sets {figure(int((weights == 0).sum()))} "
            f"of {counted(len(weights), 'term')} to zero."
        )
        yield Notice("lasso", message)
    if estimate.robust_weights is not None and not estimate.diverged:
        count = counted(int(np.count_nonzero(estimate.robust_weights < 1)), "row")
        message = f"Huber's loss gives less weight to {count} with large errors. See them in Data."
        yield Notice("discounted", message)


def _sandwich_notices(estimate: Estimate, inference: Inference) -> Iterator[Notice]:
    is_clustered = inference.clusters is not None
    if is_clustered and (count := int(inference.test_df) + 1) < _FEWEST_CLUSTERS:
        message = (
            f"With only {count} clusters, these standard errors are unreliable, and usually too "
            f"small. They need about {_FEWEST_CLUSTERS}."
        )
        yield Notice("few_clusters", message, "warning")
    if is_clustered or inference.errors != "classical":
        unseen = np.flatnonzero(np.isnan(inference.se) & estimate.active).tolist()
        if names := [estimate.training.design.names[position] for position in unseen]:
            kind, unit = ("Clustered", "cluster") if is_clustered else ("Robust", "row")
            message = (
                f"{kind} errors cannot judge a term that rests on a single {unit}, so there is "
                f"no standard error or p for {listed(names, 4)}."
            )
            yield Notice("no_standard_error", message)


def about_a_row(model: Model, settings: Settings) -> Iterator[Question]:
    if settings.textbook or not (line := _deciding_line(model)):
        return
    trusted = model.table.lines[list(model.spec.preparation.trusted_rows)]
    is_vouched_for = line in trusted or model.spec.target in settings.trusted
    if not is_vouched_for and (agree := agreement(f"line {line}", settings, "Yes, keep it")):
        yield Question(
            "influential_row",
            f"Line {figure(line)} is far from the others, and changes theta a lot by itself. "
            "Does it belong?",
            fixes=(agree, _leaving_out(line, settings)),
            about="rows",
        )


def _deciding_line(model: Model) -> int | None:
    if not (inference := model.estimate.inference) or model.estimate.robust_weights is not None:
        return None
    is_slope = np.array([not term.is_indicator for term in model.design.terms], dtype=bool)
    row = deciding_row(inference, is_slope)
    return None if row is None else int(model.table.lines[model.rows[row]])


def _leaving_out(line: int, settings: Settings) -> Fix:
    return Fix("Leave it out", {"skip_lines": [*settings.skip_lines, line]})


def _idle_shape_notices(estimate: Estimate, settings: Settings) -> Iterator[Notice]:
    design = estimate.training.design
    numeric = {column.name for column in design.columns if column.is_numeric}
    idle = [
        name for name in (*settings.logs, *settings.bends, *settings.powers) if name not in numeric
    ]
    idle += [name for name in settings.baselines if name not in design.training.keys() - numeric]
    idle += [name for pair in settings.products for name in pair if name not in design.training]
    if names := [quoted(name) for name in dict.fromkeys(idle)]:
        message = (
            f"The shape, baseline or product chosen for {listed(names)} is not used: it needs a "
            "feature of that kind."
        )
        yield Notice("idle_shape", message)


def _descent_notices(estimate: Estimate, run: Run) -> Iterator[Notice]:
    curvature = run.objective.curvature
    steps, limit = counted(run.steps, "step"), figure(run.stable_alpha, 6)
    unscaled = estimate.options.scaling == "none"
    if run.status == "diverged" and run.batches:
        message = (
            f"Gradient descent diverged: alpha {figure(run.alpha)} overshoots on batches of "
            f"{counted(run.batches.size, 'row')}, which can be steeper than all the rows together."
        )
        yield Notice("diverged", message, "error", (AUTOMATIC,))
    elif run.status == "noisy" and run.batches:
        message = (
            f"A noisy run: each step reads {figure(run.batches.size)} of the "
            f"{figure(estimate.problem.rows)} rows, so theta never quite settles."
            f"{_excess(estimate)}"
        )
        yield Notice("noisy", message, "warning", (_EVERY_ROW,))
    elif run.status == "diverged":
        yield Notice(
            "diverged",
            f"Gradient descent diverged: with alpha {figure(run.alpha)}, the steps overshoot "
            f"ever further and J grows. The largest stable alpha here is {limit}.",
            "error",
            (_SCALE, AUTOMATIC) if unscaled else (AUTOMATIC,),
        )
    elif run.status == "capped":
        fix = AUTOMATIC if estimate.options.alpha else _NORMAL_EQUATION
        message = f"Not converged: the run reached its cap of {steps} before theta settled."
        yield Notice("not_converged", message, "warning", (_SCALE if unscaled else fix,))
    elif run.status == "stopped":
        needed = run.rule.steps_needed(curvature, run.alpha)
        in_reach = needed is not None and needed < 100_000
        further = _SCALE if unscaled else Fix("Carry on with a better alpha", AUTOMATIC.change)
        message = f"Not converged after {steps}: theta is still short of the optimum."
        message += _wrong_signs(estimate)
        if run.alpha > run.stable_alpha:
            message += f" Alpha is above {limit}, so more steps would diverge."
        yield Notice("not_converged", message, "warning", (CARRY_ON if in_reach else further,))
    if run.rule == Nesterov():
        why = "plain steps can be slow with this many terms"
        if not estimate.training.objective.is_quadratic:
            # The curvature foretells the steps only on a bowl.
            why = "plain steps could be slow here"
        elif plain := curvature.steps_needed(run.alpha):
            why = f"plain steps would need about {figure(float(f'{plain:.2g}'))}"
        yield Notice("momentum", f"Descent used Nesterov's momentum and took {steps}; {why}.")
    if not run.is_on_rows:
        message = (
            "To save time, descent summed the rows once and took its steps on those sums. "
            "They give the same gradient."
        )
        yield Notice("on_sums", message)


def _excess(estimate: Estimate) -> str:
    training = estimate.training
    if not training.is_small or not (lowest := training.cost(training.solution.theta)):
        return ""
    excess = 100 * (training.cost(estimate.coefficients) / lowest - 1)
    return f" After its last step, J is {figure(excess, 2)}% above the minimum."


def _wrong_signs(estimate: Estimate) -> str:
    training = estimate.training
    if not training.is_small:
        return ""
    flipped = np.flatnonzero(estimate.coefficients[1:] * training.solution.theta[1:] < 0)
    names = [training.design.terms[position].name for position in flipped]
    return f" The sign of {listed(names, 3)} is still wrong." if names else ""


def _redundancy_notices(estimate: Estimate) -> Iterator[Notice]:
    if not (factor := estimate.factor):
        return
    terms, centre = estimate.training.design.terms, estimate.problem.centre
    # Levels that repeat each other come by the dozen, and are worth one notice in all.
    levels = [terms[j].name for j in factor.dependencies if terms[j].is_indicator]
    if len(levels) > 1:
        message = (
            f"XᵀX is not invertible, because {counted(len(levels), 'term')} repeat others: "
            f"{listed(levels, 3)}. They are left out; the fit is the same without them."
        )
        yield Notice("redundant", message)
    for column, weights in factor.dependencies.items():
        if len(levels) > 1 and terms[column].is_indicator:
            continue
        matter = np.abs(weights) * factor.lengths > 1e-7 * factor.lengths[column]
        if _is_lost_to_rounding(estimate.training.design, column, np.flatnonzero(matter)):
            message = (
                f"{terms[column].name} is left out, since rounding hides how it differs from the "
                "lower powers. To keep it, fit a computed column that subtracts a middle value."
            )
            yield Notice("redundant", message, "warning")
            continue
        parts = [(weights[j], terms[j].in_formula) for j in np.flatnonzero(matter)]
        constant = centre[column] - centre @ weights
        if abs(constant) > 1e-9 * (abs(centre[column]) + np.abs(centre * weights).sum()):
            parts.append((constant, ""))
        term = terms[column]
        yield Notice(
            "redundant",
            f"XᵀX is not invertible, because {term.in_formula} = {_sum(parts)}. "
            f"So {term.name} is left out; the fit is the same without it.",
            "warning" if len(factor.dependencies) == 1 and not term.is_indicator else "info",
        )


def _is_lost_to_rounding(design: Design, position: int, explaining: Ints) -> bool:
    """A power truly repeats the lower ones only where its column has too few different values."""
    term = design.terms[position]
    if term.kind != "curve" or term.is_compound:
        return False
    block, span = next(each for each in design.spans.items() if position < each[1].stop)
    if not all(span.start <= other < span.stop for other in explaining):
        return False
    values = block.features[0].column.values[design.rows]
    return has_more_values_than(values, position - span.start + 1)


def _sum(parts: list[tuple[float, str]], most: int = 6) -> str:
    pieces = []
    for weight, name in sorted(parts, key=lambda part: part[0] < 0)[:most]:
        size = figure(abs(weight), 6)
        factors = [name] if name and size == "1" else [size, name]
        pieces += ["−" if weight < 0 else "+", " × ".join(filter(None, factors))]
    if len(parts) > most:
        pieces.append("…")
    return " ".join(pieces).removeprefix("+ ") or "0"
