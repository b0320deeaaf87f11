"""The core and the page write a number alike, under either decimal mark."""

import json
import subprocess
from contextvars import copy_context

import pytest

from linreg_core.messages import DECIMAL_MARK, amount, figure
from tests.support import ROOT

# The value, its digits, and how it reads with a point and with a comma.
CASES = [
    (0, 5, "0", "0"),
    (2175, 5, "2,175", "2\u202f175"),
    (2.175, 5, "2.175", "2,175"),
    (-26035.145, 7, "−26,035.15", "−26\u202f035,15"),
    (1000, 2, "1,000", "1\u202f000"),
    (999.9996, 5, "1,000", "1\u202f000"),
    (0.125, 2, "0.12", "0,12"),
    (1235.5, 3, "1,236", "1\u202f236"),
    (2.675, 3, "2.67", "2,67"),
    (0.0000999999, 3, "0.0001", "0,0001"),
    (-0.0000125, 5, "−1.25e−05", "−1,25e−05"),
    (2e13, 3, "20,000,000,000,000", "20\u202f000\u202f000\u202f000\u202f000"),
    (1.5e20, 5, "1.5e+20", "1,5e+20"),
    (1e100, 1, "1e+100", "1e+100"),
]
SWEEP = [((-1) ** n * 1.0137**n * 1e-9, 1 + n % 9) for n in range(4500)]


def in_the_page(language, cases):
    bundle = ["npx", "esbuild", "web/format.ts", "--format=iife", "--global-name=page"]
    source = subprocess.check_output(bundle, cwd=ROOT, encoding="utf-8")
    script = f"""{{
        const {{ toLocaleString }} = Number.prototype;
        Number.prototype.toLocaleString = function (locale = "{language}", options) {{
          return toLocaleString.call(this, locale, options);
        }};
        {source}
        console.log(JSON.stringify({json.dumps(cases)}.map((each) => page.figure(...each))));
    }}"""
    return json.loads(subprocess.check_output(["node"], input=script, encoding="utf-8"))


def with_mark(mark):
    context = copy_context()
    context.run(DECIMAL_MARK.set, mark)
    return context


@pytest.mark.parametrize(("language", "mark", "column"), [("en-US", ".", 2), ("es-ES", ",", 3)])
def test_one_rule_for_figures(language, mark, column):
    cases = [case[:2] for case in CASES] + SWEEP
    in_the_core = [with_mark(mark).run(figure, *case) for case in cases]
    assert in_the_core[: len(CASES)] == [case[column] for case in CASES]
    assert in_the_page(language, cases) == in_the_core


def test_money_keeps_both_its_decimals():
    assert amount(1234.5, "€") == "€1,234.50"
    assert with_mark(",").run(amount, 1234.5, "€") == "€1\u202f234,50"
