"""Check my answer."""

from ..learning.answer import Check, check_answer
from .descent import lowest_point
from .workspace import Workspace


def check(work: Workspace, text: str) -> Check:
    return check_answer(text, work.descended, lowest_point(work))
