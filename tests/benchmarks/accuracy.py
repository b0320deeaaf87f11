"""Correct digits against NIST's certified values."""

from linreg_core import fit, read_table
from tests import support


def accuracy(browser, server):
    for name in support.NIST:
        text, settings, theta, se = support.nist(name)
        model = fit(read_table(text), **settings)
        errors = f"standard errors {support.correct_digits(model.se, se):.1f}" if se.all() else ""
        digits = support.correct_digits(model.theta, theta)
        yield f"Correct digits, {name}", f"{digits:.1f}", "≥ 13", errors
