"""A scikit-learn estimator. It needs the extra: pip install "linreg-core[sklearn]"."""

from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from .api import fit
from .arrays import Floats
from .messages import LinregError
from .settings import LossName, Method, Scaling


class LinregRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Arrays and frames are fitted as they stand: numbers as numbers, and text as categories.

    The parameters are those of `fit`, and `settings` holds any others as a dict. After fitting,
    `model_` is the Model, and `coef_` has one number for each of its terms but the intercept.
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

    def fit(self, X: Any, y: Any) -> Self:
        self._is_of_frame = hasattr(X, "columns")
        if self._is_of_frame:
            validate_data(self, X, y, skip_check_array=True)
            y = column_or_1d(y, dtype=float, warn=True) if np.ndim(y) > 1 else y
        else:
            X, y = validate_data(self, X, y, y_numeric=True, ensure_min_samples=2)
        changes = self.get_params()
        others = changes.pop("settings") or {}
        if not isinstance(others, dict):
            raise LinregError("bad_setting", "settings must be a dict of keywords for `fit`.")
        self.model_ = fit(X, y, **(changes | others))
        # A redundant term has no theta, and adds nothing.
        theta = np.nan_to_num(self.model_.theta) if self.model_.converged else self.model_.theta
        self.intercept_ = float(theta[0]) if self.intercept else 0.0
        self.coef_ = theta[1:] if self.intercept else theta
        return self

    def predict(self, X: Any) -> Floats:
        check_is_fitted(self)
        if not self._is_of_frame:
            return self.model_.predict(validate_data(self, X, reset=False))
        validate_data(self, X, reset=False, skip_check_array=True)
        if not hasattr(X, "columns"):
            titles = self.model_.table.names[: self.n_features_in_]
            X = dict(zip(titles, np.asarray(X, dtype=object).T, strict=True))
        return self.model_.predict(X)
