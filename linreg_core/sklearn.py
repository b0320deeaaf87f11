"""A scikit-learn estimator. It needs the extra: pip install "linreg-core[sklearn]"."""

from itertools import compress
from typing import Any, Literal, Self

import numpy as np
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from . import limits
from .api import Model, fit
from .api.columns import Given, named_columns, one_column, unread_table
from .api.model import analysis_of
from .api.shortest import independent_columns, shortest_theta
from .arrays import Floats
from .messages import LinregError
from .settings import LossName, Method, Scaling

Keywords = dict[str, Any]


class LinregRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Arrays and frames are fitted as they stand: numbers as numbers, and text as categories.

    The parameters are those of `fit`, and `settings` holds any others as a dict. After fitting,
    `model_` is the Model, and `coef_` has one number for each of its terms but the intercept: for
    plain numbers, that is one for each column.
    """

    def __init__(
        self,
        *,
        method: Method = "normal",
        alpha: float | None = None,
        iterations: int | None = None,
        scaling: Scaling = "zscore",
        degree: int = 1,
        ridge: float | Literal["auto"] = 0.0,
        lasso: float | Literal["auto"] = 0.0,
        loss: LossName = "squared",
        intercept: bool = True,
        log_target: bool | None = None,
        settings: dict[str, Any] | None = None,
    ) -> None:
        self.method = method
        self.alpha = alpha
        self.iterations = iterations
        self.scaling = scaling
        self.degree = degree
        self.ridge = ridge
        self.lasso = lasso
        self.loss = loss
        self.intercept = intercept
        self.log_target = log_target
        self.settings = settings

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Rows are paired by position, whatever their index."""
        self._is_of_frame = hasattr(X, "columns")
        prepare = self._from_frame if self._is_of_frame else self._from_array
        X, y, keywords = prepare(X, y, sample_weight, self._keywords())
        is_every_column = "features" not in self._keywords() and _holds_numbers(X)
        try:
            self.model_ = fit(X, y, **keywords)
        except LinregError as error:
            if not (is_every_column and error.notice.code == "too_few_rows"):
                raise
            self.model_ = self._fit_independent_columns(X, y, keywords)
        self._titles = analysis_of(self.model_).table.names[: self.n_features_in_]
        shortest = self._shortest_theta() if is_every_column else None
        self._is_shortest = shortest is not None
        theta = self._theta_of_terms() if shortest is None else shortest
        self.intercept_, self.coef_ = float(theta[0]), theta[1:]
        return self

    def _fit_independent_columns(self, X: Any, y: Any, keywords: Keywords) -> Model:
        """More columns than rows: `fit` refuses them, and LinearRegression does not."""
        columns = _by_title(X)
        titles = list(columns)[: self.n_features_in_]
        x = np.column_stack([columns[title] for title in titles]).astype(float)
        is_used = np.isfinite(x).all(axis=1) & (columns.get(keywords.get("weights", ""), 1) > 0)
        if is_used.sum() > 1:
            is_kept = independent_columns(x[is_used], keywords["intercept"])
            keywords = keywords | {"features": list(compress(titles, is_kept))}
        return fit(X, y, **keywords)

    def _theta_of_terms(self) -> Floats:
        """With an intercept, which is 0 where the model has none, as a redundant term's is."""
        parts = analysis_of(self.model_)
        if parts.coefficients is None:
            return np.full(len(parts.design.names), np.nan)
        return parts.coefficients.copy()

    def _shortest_theta(self) -> Floats | None:
        """None unless the model is a plain sum of the columns, and some of them are redundant."""
        model, parts = self.model_, analysis_of(self.model_)
        is_sum = all(term.is_plain for term in parts.design.terms) and not model.log_target
        if not is_sum or not model.converged or model.settings.is_penalised or parts.uses_nearby:
            return None
        by_title = dict(zip(model.features, model.theta[-len(model.features) :], strict=True))
        slopes = [by_title.get(title, np.nan) for title in self._titles]
        if not np.isnan(slopes).any() or model.settings.weights in self._titles:
            return None
        x = np.column_stack([parts.table[title].values[parts.rows] for title in self._titles])
        theta = np.append(self._theta_of_terms()[0], slopes)
        return shortest_theta(x, theta, parts.design.intercept)

    def _keywords(self) -> Keywords:
        own: Keywords = self.get_params()
        others = own.pop("settings") or {}
        if not isinstance(others, dict):
            raise LinregError("bad_setting", "settings must be a dict of keywords for `fit`.")
        return own | others

    def _from_frame(
        self, X: Any, y: Any, sample_weight: Any, keywords: Keywords
    ) -> tuple[Any, Any, Keywords]:
        validate_data(self, X, y, skip_check_array=True)
        columns = _columns_of(X)
        if isinstance(title := getattr(y, "name", None), str) and title not in columns:
            keywords = {"target": title} | keywords
        y = column_or_1d(y, dtype=float, warn=True) if np.ndim(y) > 1 else y
        if sample_weight is not None:
            name = "sample weight"
            while name in columns:
                name += " 2"
            columns[name] = Given(_checked_weights(sample_weight, len(X), keywords))
            keywords = keywords | {"weights": name}
        return columns, one_column(y)._replace(index=None), keywords

    def _from_array(
        self, X: Any, y: Any, sample_weight: Any, keywords: Keywords
    ) -> tuple[Any, Any, Keywords]:
        X, y = validate_data(self, X, y, accept_sparse="csr", y_numeric=True, ensure_min_samples=2)
        X = _dense(X)
        if sample_weight is not None:
            X = np.column_stack([X, _checked_weights(sample_weight, len(X), keywords)])
            *features, weights = _by_title(X)
            keywords = {"features": features} | keywords | {"weights": weights}
        return X, y, keywords

    def predict(self, X: Any) -> Floats:
        check_is_fitted(self)
        if self._is_of_frame:
            validate_data(self, X, reset=False, skip_check_array=True)
        else:
            X = validate_data(self, X, reset=False, accept_sparse="csr")
        if hasattr(X, "columns"):
            given = list(_columns_of(X).values())
        else:
            X = _dense(X)
            given = list(map(Given, (X if isinstance(X, np.ndarray) else np.array(X, object)).T))
        columns = dict(zip(self._titles, given, strict=True))
        if not self._is_shortest:
            return self.model_.predict(unread_table(columns))
        # The model's theta gives the same only for rows as redundant as the training rows were.
        x = np.array([column.values for column in given], dtype=float)
        values: Floats = self.intercept_ + self.coef_ @ x
        if (has_gap := np.isnan(values)).any():
            values[has_gap] = self.model_.predict(dict(zip(columns, x[:, has_gap], strict=True)))
        return values


def _columns_of(frame: Any) -> dict[str, Given]:
    """Without the index, and with booleans as the numbers that they are to scikit-learn."""
    columns = {}
    for name, given in (named_columns(frame) or {}).items():
        values = given.values
        if values.dtype == object and all(isinstance(item, bool | None) for item in values):
            values = values.astype(float)
        columns[name] = Given(values, given.is_category)
    return columns


def _by_title(X: Any) -> dict[str, Any]:
    if isinstance(X, dict):
        return {name: given.values for name, given in X.items()}
    return {f"x{number}": column for number, column in enumerate(X.T, start=1)}


def _holds_numbers(X: Any) -> bool:
    return not isinstance(X, dict) or all(given.values.dtype.kind in "iuf" for given in X.values())


def _dense(X: Any) -> Any:
    if not issparse(X):
        return X
    limits.check_shape(X.shape[0], X.shape[1], "Sparse input is written out in full: use less.")
    return X.toarray()


def _checked_weights(sample_weight: Any, rows: int, keywords: Keywords) -> Floats:
    if keywords.get("weights") is not None:
        raise LinregError("bad_weights", "Give sample_weight or the setting weights, not both.")
    if np.isscalar(sample_weight):
        sample_weight = np.full(rows, sample_weight)
    weights: Floats = check_array(
        sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight"
    )
    if weights.shape != (rows,):
        message = f"sample_weight needs the shape {(rows,)}, and has {weights.shape}."
        raise LinregError("bad_weights", message)
    if (weights < 0).any() or not weights.any():
        message = "sample_weight must be numbers from zero up, and not all zero."
        raise LinregError("bad_weights", message)
    return weights
