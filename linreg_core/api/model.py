"""The model as a caller gets it: its results, with the parts out of sight."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar

from ..arrays import Floats
from ..choosing.questions import Question
from ..explaining import report
from ..explaining.accuracy import Accuracy, accuracy
from ..explaining.analysis import Analysis
from ..explaining.hypotheses import FTest, chosen_test
from ..fitting.listings import Listings, listings_from
from ..messages import LinregError, Notice, counted, figure, quoted
from ..pipeline import Pipeline
from ..reading import Table
from ..settings import Settings
from ..statistics.anova import Anova
from ..statistics.breusch_pagan import BreuschPagan, breusch_pagan
from ..terms import Design
from ..valuing.listings import read_listings
from ..valuing.valuation import Valuation, value_listings
from .by_row import left_out_columns, observation_columns
from .columns import new_rows
from .keywords import ALPHA_IS_NO_PENALTY, settings_from
from .migration import from_version_3, from_version_4
from .notebook import short_table
from .summary import Summary, summary
from .warning import quiet_numpy, warn_of_fit, warn_of_values

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Result = TypeVar("Result")


def listings_of(design: Design, rows: Any, settings: Settings) -> Listings:
    if isinstance(rows, PathLike):
        return read_listings(design, rows, settings)
    if not isinstance(rows, Listings | Table):
        rows = new_rows(rows)
    return listings_from(design, rows, settings.as_of)


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A fitted regression. A figure that is undefined is NaN, and a group of figures is None."""

    _analysis: Analysis
    # None in a model that was saved, which has no rows. It has the cached values in their place.
    _pipeline: Pipeline | None = None
    # What Suggest found, if it chose the settings.
    suggestion: Notice | None = None

    @cached_property
    def settings(self) -> Settings:
        return self._analysis.settings

    @property
    def target(self) -> str:
        return self._analysis.design.target.name

    @property
    def log_target(self) -> bool:
        return self._analysis.design.log_target

    @property
    def features(self) -> list[str]:
        return [column.name for column in self._analysis.design.columns]

    @cached_property
    def inputs(self) -> list[str]:
        """The table's columns that the features are, or are computed from."""
        return self._analysis.inputs

    @property
    def rows_used(self) -> int:
        return self._analysis.data.rows_used

    @property
    def level(self) -> float:
        """Of every interval."""
        return self.settings.confidence

    @cached_property
    def notices(self) -> list[Notice]:
        """The most serious first. The questions are among them."""
        return self._analysis.notices

    @cached_property
    def questions(self) -> list[Question]:
        return self._analysis.questions

    @cached_property
    @quiet_numpy
    def _terms(self) -> dict[str, Floats]:
        return report.term_columns(self._analysis)

    @property
    def names(self) -> list[str]:
        """The terms, in the order of `theta`."""
        return self._analysis.names

    @property
    def theta(self) -> Floats:
        """In the data's own units. NaN for a redundant term, and after a run that diverged."""
        return self._theta.copy()

    @cached_property
    def _theta(self) -> Floats:
        """This and `_se` are apart from `_terms`, so as not to wait for each p."""
        return self._analysis.theta

    @property
    def theta_scaled(self) -> Floats:
        return self._terms["theta_scaled"].copy()

    @property
    def se(self) -> Floats:
        return self._se.copy()

    @cached_property
    @quiet_numpy
    def _se(self) -> Floats:
        return self._analysis.se

    @property
    def coefficients(self) -> dict[str, Any]:
        """As columns: name, theta, se, t, p, and the confidence interval's low and high."""
        wanted = ("theta", "se", "t", "p", "low", "high")
        return {"name": self.names, **{key: self._terms[key].copy() for key in wanted}}

    @cached_property
    @quiet_numpy
    def _figures(self) -> report.Summary:
        return report.summary(self._analysis)

    @property
    def converged(self) -> bool:
        return self._figures["converged"]

    @property
    def r_squared(self) -> float:
        """Uncentred without an intercept; of the log when the target is logged."""
        return _or_nan(self._figures["r_squared"])

    @property
    def adjusted_r_squared(self) -> float:
        return _or_nan(self._figures["adjusted_r_squared"])

    @property
    def rmse(self) -> float:
        """On the training rows, in the target's units."""
        return _or_nan(self._figures["rmse"])

    @property
    def residual_se(self) -> float:
        return _or_nan(self._figures["residual_se"])

    @property
    def df_residual(self) -> float:
        return _or_nan(self._figures["df_residual"])

    @property
    def aic(self) -> float:
        return _or_nan(self._figures["aic"])

    @property
    def f(self) -> float:
        """Against the model with no features, under the chosen standard errors."""
        return _or_nan(self._figures["f"])

    @property
    def f_p(self) -> float:
        return _or_nan(self._figures["f_p"])

    @property
    def anova(self) -> Anova | None:
        return self._figures["anova"]

    @cached_property
    @quiet_numpy
    def breusch_pagan(self) -> BreuschPagan | None:
        inference = self._analysis.estimate.inference
        return breusch_pagan(inference) if inference else None

    @property
    def test(self) -> FTest | None:
        """That all terms of the features named in the setting `test` are zero."""
        return _unless_refused(self._test)

    @cached_property
    def _test(self) -> FTest | Notice | None:
        return _or_refusal(lambda: chosen_test(self._analysis))

    @property
    def held_out(self) -> Accuracy | None:
        """The error on rows that a fit has not seen. None where the rows are too few."""
        return _unless_refused(self._held_out)

    @cached_property
    def _held_out(self) -> Accuracy | Notice | None:
        return _or_refusal(lambda: accuracy(self._analysis, None))

    def summary(self) -> Summary:
        """The fit, its terms, its held-out error and what was set aside, ready to print."""
        return Summary(_unless_refused(self._summary))

    @cached_property
    def _summary(self) -> str | Notice:
        return _or_refusal(lambda: str(summary(self._analysis)))

    @property
    @quiet_numpy
    def observations(self) -> dict[str, Any]:
        """Columns for the rows used: index, fitted, residual, leverage, studentised, cooks and
        held_out."""
        self._with_rows("observations")
        return observation_columns(self._analysis)

    @property
    def left_out(self) -> dict[str, Any]:
        """Columns for the other rows: index, line and reason."""
        self._with_rows("left_out")
        return left_out_columns(self._analysis)

    @quiet_numpy
    def plot(self) -> "Figure":
        """The four charts of the residuals, as a Matplotlib figure."""
        self._with_rows("plot")
        # Imported late: Matplotlib is an extra, and slow to load.
        from .charts import residual_charts

        return residual_charts(self._analysis)

    @quiet_numpy
    def predict(self, rows: Any) -> Floats:
        """One value a row: from a frame, a dict of columns, a Path, or rows in feature order."""
        return self._valued(rows, with_ranges=False).value

    @quiet_numpy
    def predict_interval(self, rows: Any) -> dict[str, Any]:
        """As columns: the value, its range from low to high, and each row's notices."""
        valued = self._valued(rows, with_ranges=True)
        notices = [" ".join(notice.message for notice in own) for own in valued.notices]
        return {"value": valued.value, "low": valued.low, "high": valued.high, "notices": notices}

    def _valued(self, rows: Any, with_ranges: bool) -> Valuation:
        listings = listings_of(self._analysis.design, rows, self.settings)
        valued = value_listings(self._analysis, listings, with_ranges)
        warn_of_values(valued)
        return valued

    @quiet_numpy
    def refit(self, **changes: Any) -> "Model":
        """The same table under other settings."""
        pipeline = self._with_rows("refit")
        return fitted_by(pipeline.branch(settings_from(pipeline.chosen, changes)))

    def _with_rows(self, wanted: str) -> Pipeline:
        if self._pipeline is None:
            message = (
                f"{wanted} needs the rows, and a saved model does not hold them. "
                "Fit the table again: fit(table, model.settings)."
            )
            raise LinregError("no_rows_saved", message)
        return self._pipeline

    def __repr__(self) -> str:
        return (
            f"<Model of {quoted(self._analysis.design.target_name)}: "
            f"{counted(len(self.names), 'term')}, {counted(self.rows_used, 'row')}, "
            f"R² {figure(self.r_squared, 4)}>"
        )

    def _repr_html_(self) -> str:
        held_out = None if isinstance(self._held_out, Notice) else self._held_out
        return short_table(self._figures, self.coefficients, held_out, self.notices)

    def __copy__(self) -> "Model":
        """A model never changes, so it is its own copy. By way of pickle it would lose its rows."""
        return self

    def __deepcopy__(self, memo: object) -> "Model":
        return self

    @quiet_numpy
    def __reduce__(self) -> tuple[Any, ...]:
        # Imported late: most models are never saved, and start-up time counts.
        from .saved import VERSION, saved

        return _loaded, (VERSION, saved(self))


def analysis_of(model: Model) -> Analysis:
    """The parts of a model, for the command and the tests."""
    return model._analysis


def fitted_by(pipeline: Pipeline, suggestion: Notice | None = None) -> Model:
    """It refuses a test that cannot be made, and warns."""
    model = _model_of(pipeline, suggestion)
    _unless_refused(model._test)
    warn_of_fit(model.notices)
    return model


def _model_of(pipeline: Pipeline, suggestion: Notice | None) -> Model:
    settings = pipeline.settings
    is_idle = settings.alpha is not None and settings.method == "normal"
    idle = Notice("idle_alpha", ALPHA_IS_NO_PENALTY, "warning") if is_idle else None
    analysis = replace(pipeline.model, remarks=tuple(filter(None, [idle, suggestion])))
    return Model(analysis, pipeline, suggestion)


def _or_nan(value: float | None) -> float:
    return math.nan if value is None else value


@quiet_numpy
def _or_refusal(work: Callable[[], Result]) -> Result | Notice:
    """A result that is refused must not keep the model from being saved."""
    try:
        return work()
    except LinregError as error:
        return error.notice


def _unless_refused(result: Result | Notice) -> Result:
    if isinstance(result, Notice):
        raise LinregError.of(result)
    return result


# Pickles call the next three by name: today's, those of version 4.0 and 4.1, and of version 3.


def _loaded(version: int, packed: object) -> Model:
    from .saved import loaded

    return loaded(version, packed)


@quiet_numpy
def _unpickled(table: Table, settings: object, judged: object, suggestion: Notice | None) -> Model:
    return _model_of(from_version_4(table, settings, judged), suggestion)


@quiet_numpy
def _fitted_again(table: Table, settings: Settings, suggestion: Notice | None) -> Model:
    return _model_of(from_version_3(table, settings), suggestion)
