"""Long work reports here; the page and the command listen."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], object]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(stage: str, fraction: float) -> None:
    if listener := _listener.get():
        listener(stage, fraction)


@contextmanager
def _routed_to(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def listening(listener: Listener, every_seconds: float = 0.1) -> AbstractContextManager[None]:
    last = time.monotonic()

    def throttled(stage: str, fraction: float) -> None:
        nonlocal last
        if time.monotonic() - last >= every_seconds:
            last = time.monotonic()
            listener(stage, fraction)

    return _routed_to(throttled)


def part(stage: str, index: int, count: int) -> AbstractContextManager[None]:
    """Shows the work inside as one of `count` parts of `stage`, so that the bar moves one way."""
    outer = _listener.get()
    return _routed_to(outer and (lambda _stage, _fraction: outer(stage, index / count)))
