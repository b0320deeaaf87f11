"""The four charts of the residuals that R draws. The page does not have this module."""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from ..explaining.analysis import Analysis
from ..messages import LinregError
from ..statistics.diagnostics import influence, normal_scores
from .by_row import labels_of

try:
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "plot() needs Matplotlib. Install it: pip install matplotlib", name="matplotlib"
    ) from error

_NAMED_ROWS = 3
_MANY_POINTS = 2000
_COOKS_DISTANCES = (0.5, 1.0)
_GUIDE_COLOUR = "grey"
_STANDARDISED = "standardised residual"


def residual_charts(model: Analysis) -> Figure:
    if model.estimate.diverged:
        message = (
            "Gradient descent diverged, so there are no residuals. Lower alpha, and fit again."
        )
        raise LinregError("diverged", message)
    inference, residuals = model.estimate.inference, model.estimate.residuals
    values = model.estimate.problem.y - residuals
    found = influence(inference) if inference else None
    standardised = found.standardised if found else residuals / (residuals.std() or 1)
    labels, sizes = labels_of(model.table, model.rows), np.abs(standardised)
    fitted = f"fitted {model.design.target_name}"

    figure, ((level, normal), (spread, pull)) = pyplot.subplots(
        2, 2, figsize=(9, 7), layout="constrained"
    )
    _title(level, "Residuals against fitted values", fitted, "residual")
    _points(level, values, residuals, labels, np.abs(residuals))
    level.axhline(0, color=_GUIDE_COLOUR, linewidth=1)

    _title(normal, "Normal Q-Q", "if errors were normal", _STANDARDISED)
    scores = normal_scores(standardised, np.arange(len(standardised)))
    _points(normal, scores, standardised, labels, sizes)
    normal.axline((0, 0), slope=1, color=_GUIDE_COLOUR, linewidth=1)

    _title(spread, "Scale and location", fitted, f"√|{_STANDARDISED}|")
    _points(spread, values, np.sqrt(sizes), labels, sizes)

    _title(pull, "Residuals against leverage", "leverage", _STANDARDISED)
    if inference and found:
        _points(pull, found.leverage, standardised, labels, found.cooks_distance)
        _cooks_contours(pull, inference.rank)
    else:
        words = "Leverage does not apply to a penalty,\nan unfinished descent or an exact fit."
        pull.text(0.5, 0.5, words, ha="center", va="center", transform=pull.transAxes)
        pull.set(xticks=[], yticks=[])
    return figure


def _title(axes: Axes, title: str, x: str, y: str) -> None:
    axes.set(title=title, ylabel=y)
    # A column's name may hold dollar signs.
    axes.set_xlabel(x, parse_math=False)
    axes.locator_params(axis="x", nbins=5)


def _points(axes: Axes, x: Floats, y: Floats, labels: NDArray[np.generic], rank: Floats) -> None:
    """Those that are highest in `rank` get their labels."""
    is_crowded = len(x) > _MANY_POINTS
    size, opacity = (5, 0.3) if is_crowded else (16, 0.7)
    axes.scatter(x, y, s=size, alpha=opacity, linewidths=0, rasterized=is_crowded)
    named, middle = np.argsort(-rank)[:_NAMED_ROWS], sum(axes.get_xlim()) / 2
    axes.scatter(x[named], y[named], s=20, facecolors="none", edgecolors="black", linewidths=0.7)
    for row in named.tolist():
        # Towards the middle, so that it stays inside the chart.
        is_right = x[row] > middle
        axes.annotate(
            str(labels[row]),
            (x[row], y[row]),
            xytext=(-5 if is_right else 5, 0),
            textcoords="offset points",
            ha="right" if is_right else "left",
            va="center",
            fontsize="small",
            parse_math=False,
            in_layout=False,
        )


def _cooks_contours(axes: Axes, rank: int) -> None:
    """Where Cook's distance, r² h / (rank (1 − h)), has each of the usual limits."""
    # The contours go to infinity, and must not stretch the axes.
    axes.set(xlim=(0, axes.get_xlim()[1]), ylim=axes.get_ylim())
    leverage = np.linspace(0, min(axes.get_xlim()[1], 1), 200)[1:]
    for distance in _COOKS_DISTANCES:
        residual = np.sqrt(distance * rank * (1 - leverage) / leverage)
        for side in (residual, -residual):
            axes.plot(leverage, side, color=_GUIDE_COLOUR, linestyle="dashed", linewidth=1)
    distances = " and ".join(f"{distance:g}" for distance in _COOKS_DISTANCES)
    axes.set_xlabel(f"leverage (dashed: Cook's distance {distances})")
