"""The `linreg` command."""

import argparse
import io
import math
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn, get_args

from . import report
from .choosing.choice import choose
from .design import Design
from .listings import read_listings
from .messages import LinregError, Notice, figure
from .model import fit
from .reading import read_table
from .settings import DateOrder, Filter, Method, Missing, Role, Scaling, Settings
from .settings import Test as FilterTest
from .suggest import suggest
from .valuation import value_listings

# How the command gives the answer that the page takes in one click.
_ANSWERS = {
    "decimal_mark": " Add --decimal point or --decimal comma.",
    "date_order": " Add --date-order dmy, mdy or ymd.",
    "mixed_units": " Add --unit COLUMN UNIT.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LinregError("usage", f"{message}. See linreg --help.")


def _lambda(text: str) -> float | str:
    return text if text == "auto" else float(text)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="linreg",
        description="Fit a linear regression to a table.",
        argument_default=argparse.SUPPRESS,
    )
    add = parser.add_argument
    add("data", metavar="DATA", type=Path, help="delimited text, xlsx, xls or ods")
    add("--predict", metavar="FILE", type=Path, default=None, help="rows to value")
    add("--suggest", action="store_true", default=False, help="choose a model by cross-validation")
    add("--json", action="store_true", default=False, help="print JSON at full precision")
    add = parser.add_argument_group("model").add_argument
    add("--target", metavar="NAME")
    add("--feature", metavar="NAME", dest="features", action="append")
    add("--degree", metavar="N", type=int, help="powers of each feature up to N")
    add("--log", metavar="NAME", dest="logs", action="append", help="use a feature's log")
    add("--bend", metavar="NAME", dest="bends", action="append", help="make it piecewise linear")
    add("--log-target", action="store_true")
    add("--no-intercept", dest="intercept", action="store_false")
    add("--ridge", metavar="LAMBDA|auto", type=_lambda)
    add("--missing", choices=get_args(Missing))
    add(
        "--leave-out",
        nargs=3,
        metavar=("COLUMN", "TEST", "VALUE"),
        action="append",
        help=f"leave rows out by value; TEST is one of {get_args(FilterTest)}",
    )
    add = parser.add_argument_group("method").add_argument
    add("--method", choices=get_args(Method))
    add("--alpha", metavar="A", type=float)
    add("--iterations", metavar="K", type=int)
    add("--scaling", choices=get_args(Scaling))
    add = parser.add_argument_group("reading").add_argument
    add("--sheet", metavar="NAME")
    add("--encoding", metavar="NAME")
    add("--separator", metavar="CHARACTER")
    add("--header", action=argparse.BooleanOptionalAction)
    add("--decimal", choices=("point", "comma"), help="for columns that the file leaves open")
    add("--date-order", choices=get_args(DateOrder))
    add("--unit", nargs=2, metavar=("COLUMN", "UNIT"), dest="units", action="append")
    add(
        "--role",
        nargs=2,
        metavar=("COLUMN", "ROLE"),
        dest="roles",
        action="append",
        help=f"ROLE is one of {get_args(Role)}",
    )
    return parser


def _settings(options: dict[str, Any]) -> Settings:
    options["filters"] = [Filter(*rule) for rule in options.pop("leave_out", [])]
    options["decimal"] = {"point": ".", "comma": ","}.get(options.get("decimal", ""))
    options |= {name: dict(options.get(name, [])) for name in ("units", "roles")}
    return Settings().changed(**options)


def _run(options: dict[str, Any]) -> report.Json:
    data, houses, wants_suggestion = (options.pop(name) for name in ("data", "predict", "suggest"))
    settings = _settings(options)
    table = read_table(data, settings)
    notices = []
    if wants_suggestion:
        choice = choose(table, settings)
        design = Design.learn(choice.target, choice.features, slice(None), settings)
        to_price = read_listings(design, table, houses, settings.encoding) if houses else None
        suggestion = suggest(table, settings, to_price)
        settings = suggestion.settings
        notices.append(Notice("suggestion", suggestion.sentence))
    model = fit(table, settings)
    predictions = []
    if houses:
        listings = read_listings(model.design, table, houses, settings.encoding)
        predictions = report.predictions(value_listings(model, listings))
    return report.summary(model) | {
        "terms": report.terms(model),
        "predictions": predictions,
        "notices": model.notices + notices,
    }


def _number(value: float | None, digits: int = 7) -> str:
    return figure(value, digits) if value is not None and math.isfinite(value) else "-"


def _readable(result: report.Json) -> Iterator[str]:
    yield f"Target: {result['target']}. Used {result['rows_used']:,} of {result['rows']:,} rows.\n"
    width = max(len(term["name"]) for term in result["terms"]) + 2
    yield f"{'term':<{width}}{'theta':>16}{'scaled':>16}{'std. error':>16}{'p':>12}"
    for term in result["terms"]:
        numbers = "".join(f"{_number(term[key]):>16}" for key in ("theta", "theta_scaled", "se"))
        yield f"{term['name']:<{width}}{numbers}{_number(term['p'], 2):>12}"
    r_squared, rmse = _number(result["r_squared"], 4), _number(result["rmse"], 5)
    yield f"\nR² {r_squared}, typical error (RMSE) {rmse}"
    if result["alpha"]:
        yield f"Gradient descent: {result['steps']:,} steps at alpha {_number(result['alpha'], 4)}"
    for notice in result["notices"]:
        yield f"Note: {notice.message}"
    for row, prediction in enumerate(result["predictions"], start=1):
        value, low, high = (_number(prediction[key], 8) for key in ("value", "low", "high"))
        interval = f" (95% interval {low} to {high})" if low != "-" else ""
        flags = "".join(f" {notice.message}" for notice in prediction["notices"])
        yield f"Prediction {row}: {value}{interval}{flags}"


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe has no θ or ᵀ.
        sys.stdout.reconfigure(errors="replace")
    try:
        options = vars(_parser().parse_args(arguments))
        as_json = options.pop("json")
        result = _run(options)
    except LinregError as error:
        print(f"linreg: {error}{_ANSWERS.get(error.notice.code, '')}", file=sys.stderr)
        return 1
    print(report.to_json(result) if as_json else "\n".join(_readable(result)).replace("−", "-"))
    return 0


if __name__ == "__main__":
    sys.exit(main())
