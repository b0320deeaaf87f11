"""From a pandas frame to a summary, natively, beside the two usual ways."""

import timeit
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from linreg_core import fit
from linreg_core.api.model import analysis_of
from tests.benchmarks.files import AMES, KING_COUNTY, repeated
from tests.benchmarks.harness import paired


def _ours(frame):
    return fit(frame).summary()


def _statsmodels(frame, numbers, categories):
    terms = [*numbers, *(f"C({name})" for name in categories)]
    return str(smf.ols(f"y ~ {' + '.join(terms)}", frame).fit().summary())


def _sklearn(frame, numbers, categories):
    encoder = ColumnTransformer(
        [("levels", OneHotEncoder(drop="first", sparse_output=False), categories)],
        remainder="passthrough",
    )
    return make_pipeline(encoder, LinearRegression()).fit(frame[numbers + categories], frame["y"])


def _for_peers(model):
    """They are handed our columns, chosen, parsed and filled, and measure no held-out error."""
    columns, numbers, categories = {"y": model.design.target.values}, [], []
    for position, column in enumerate(model.design.columns):
        name = f"x{position}"
        (numbers if column.is_numeric else categories).append(name)
        columns[name] = np.nan_to_num(column.values) if column.is_numeric else column.codes
    return pd.DataFrame(columns), numbers, categories


def frame(browser, server):
    for name, copies, target in ((KING_COUNTY, 1, "≥ 2"), (KING_COUNTY, 10, "≥ 2"), (AMES, 1, "")):
        with repeated(name, copies) as (path, _):
            data = pd.read_csv(path, sep="\t" if name == AMES else ",")
        given = _for_peers(analysis_of(fit(data)))
        ways = partial(_statsmodels, *given), partial(_sklearn, *given), partial(_ours, data)
        runs = [[1000 * timeit.timeit(way, number=1) for way in ways] for _ in range(6)]
        # The first round warms all three.
        *peers, ours = zip(*runs[1:], strict=True)
        for peer, times in zip(("statsmodels", "scikit-learn"), peers, strict=True):
            ratio, detail = paired(times, ours)
            yield f"{peer} ÷ us, {name} × {copies}", ratio, target, detail
