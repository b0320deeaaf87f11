"""Textbook against statsmodels and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from linreg_core import LinregError, fit
from linreg_core.sklearn import LinregRegressor
from tests.made_up import INPUTS
from tests.support import ROOT


def test_text_gaps_and_intervals_are_as_in_r():
    sales = pd.read_csv(ROOT / "web/samples/sacramento.csv").head(200)
    sales.loc[[3, 50], "type"] = None
    sales.loc[7, "type"] = "Attic"
    sales.loc[::5, "beds"] = np.nan
    sales.loc[9, "price"] = 1
    theirs = smf.ols("price ~ type + sqft + beds", sales).fit()
    ours = fit(sales, target="price", features=["type", "sqft", "beds"], textbook=True)
    assert ours.rows_used == theirs.nobs
    assert (ours.theta, ours.se) == (pytest.approx(theirs.params), pytest.approx(theirs.bse))
    new = pd.DataFrame({"type": ["Condo"], "sqft": [100], "beds": [5]})
    wanted = theirs.get_prediction(new).summary_frame().iloc[0]
    found = ours.predict_interval(new)
    assert wanted["obs_ci_lower"] < 0
    ends = [found["low"][0], found["high"][0]]
    assert ends == pytest.approx([wanted["obs_ci_lower"], wanted["obs_ci_upper"]])


def test_options_that_are_given_still_apply():
    sales = pd.read_csv(ROOT / "web/samples/sacramento.csv")
    theirs = smf.ols("np.log(price) ~ C(beds) + np.log(sqft)", sales).fit()
    options = {"log_target": True, "logs": ["sqft"], "roles": {"beds": "category"}}
    ours = fit(sales, target="price", features=["beds", "sqft"], textbook=True, **options)
    assert ours.theta == pytest.approx(theirs.params)


def test_the_estimator_takes_a_scaled_frame_as_it_stands():
    homes = pd.read_csv(INPUTS / "faults/homes.csv")
    x, y = homes.drop(columns="price"), homes["price"]
    ours, theirs = (
        make_pipeline(StandardScaler().set_output(transform="pandas"), last).fit(x, y)
        for last in (LinregRegressor(), LinearRegression())
    )
    assert ours.predict(x) == pytest.approx(theirs.predict(x))
    assert ours[-1].coef_ == pytest.approx(theirs[-1].coef_)


def test_x_and_y_keep_every_column_and_cannot_be_judged():
    x = pd.DataFrame({"address": [f"{n % 30} Elm St" for n in range(50)], "id": range(50)})
    y = np.sin(np.arange(50))
    assert len(fit(x, y).names) == 31
    with pytest.raises(LinregError, match="give one frame"):
        fit(x, y, textbook=False)
