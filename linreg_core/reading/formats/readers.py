"""The formats, in the order that they are tried. A reader returns None for another's format."""

from collections.abc import Callable
from dataclasses import replace

from .adverts import read_adverts
from .delimited import tidy_lines
from .encoding import decode
from .request import Reading, Request
from .sheets import read_workbook
from .text_table import read_text_table
from .web_page import read_web_page

BINARY_READERS: list[Callable[[bytes, Request], Reading | None]] = [read_workbook]
# Text that none of these takes is a delimited table.
TEXT_READERS: list[Callable[[str, Request], Reading | None]] = [read_web_page, read_adverts]


def read_any(content: bytes | str, request: Request) -> Reading:
    encoding = None
    if isinstance(content, bytes):
        for read_binary in BINARY_READERS:
            if reading := read_binary(content, request):
                return reading
        content, encoding = decode(content, request.settings.encoding)
    content = tidy_lines(content)
    readings = (read_text(content, request) for read_text in TEXT_READERS)
    grid, origin = next(filter(None, readings), None) or read_text_table(content, request)
    return grid, replace(origin, encoding=encoding)
