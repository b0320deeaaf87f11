"""Progress on one line of a terminal. A pipe or a log gets none."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .. import progress

_WIDTH = 60


def _show(text: str) -> None:
    print(f"\r{text:<{_WIDTH}.{_WIDTH}}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def showing_progress() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    try:
        with progress.listening(lambda stage, fraction: _show(f"{fraction:4.0%} {stage}")):
            yield
    finally:
        _show("")
