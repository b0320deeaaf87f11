"""The `linreg` command."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import chain

from .api.warning import LinregWarning, quiet_numpy
from .command.options import Request, parse
from .command.output import as_json, as_text, fitted, write_csv
from .command.terminal import showing_progress
from .messages import LinregError

# How the command gives the answer that the page takes in one click.
_ANSWERS = {
    "decimal_mark": " Add --decimal point or --decimal comma.",
    "century": " Add --last-year COLUMN YEAR.",
    "date_order": " Add --date-order dmy, mdy or ymd.",
    "mixed_units": " Add --unit COLUMN UNIT.",
}
_NO_MEMORY = (
    "There is not enough memory. Use fewer rows or terms; for a long list, --csv FILE needs least."
)


@quiet_numpy
def _answer(request: Request) -> None:
    with showing_progress():
        model, listings = fitted(request)
        if request.csv and listings:
            write_csv(request.csv, model, listings)
        if request.json:
            pieces = as_json(request, model, listings)
        else:
            pieces = iter(["\n".join(as_text(request, model, listings)).replace("−", "-")])
        first = next(pieces)
    # On one terminal, progress would write over the output.
    with nullcontext() if sys.stdout.isatty() else showing_progress():
        sys.stdout.writelines(chain([first], pieces, ["\n"]))
        sys.stdout.flush()


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe has no θ or ᵀ.
        sys.stdout.reconfigure(errors="replace")
    try:
        request = parse(arguments)
        # Every warning is printed among the notes.
        with warnings.catch_warnings(action="ignore", category=LinregWarning):
            _answer(request)
    except LinregError as error:
        print(f"linreg: {error}{_ANSWERS.get(error.notice.code, '')}", file=sys.stderr)
        return 1
    except MemoryError:
        print(f"linreg: {_NO_MEMORY}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


if __name__ == "__main__":
    sys.exit(main())
