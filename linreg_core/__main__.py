"""The `linreg` command."""

import io
import os
import sys
from collections.abc import Sequence

from .command.options import parse
from .command.output import readable, run
from .messages import LinregError
from .page.plain import to_json

# How the command gives the answer that the page takes in one click.
_ANSWERS = {
    "decimal_mark": " Add --decimal point or --decimal comma.",
    "century": " Add --last-year COLUMN YEAR.",
    "date_order": " Add --date-order dmy, mdy or ymd.",
    "mixed_units": " Add --unit COLUMN UNIT.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe has no θ or ᵀ.
        sys.stdout.reconfigure(errors="replace")
    try:
        request = parse(arguments)
        output = run(request)
    except LinregError as error:
        print(f"linreg: {error}{_ANSWERS.get(error.notice.code, '')}", file=sys.stderr)
        return 1
    text = to_json(output) if request.json else "\n".join(readable(output)).replace("−", "-")
    try:
        print(text, flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


if __name__ == "__main__":
    sys.exit(main())
