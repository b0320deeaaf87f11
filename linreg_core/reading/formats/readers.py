"""Which format a source is in, and its grid."""

import re
from dataclasses import replace

from ..layout.grid import lay_out
from ..table import Origin
from .adverts import read_adverts
from .delimited import split_text, tidy_lines
from .encoding import decode
from .request import Reading, Request
from .sheets import read_workbook
from .workbook import is_workbook

# Many sites export a web page or an XML spreadsheet under an .xls name.
_MARKUP = re.compile(r"\s*<(?:!doctype|\?xml|html|table|meta|head|body|div|style)", re.IGNORECASE)


def read_any(content: bytes | str, request: Request) -> Reading:
    encoding = None
    if isinstance(content, bytes):
        if is_workbook(content):
            return read_workbook(content, request)
        content, encoding = decode(content, request.settings.encoding)
    content = tidy_lines(content)
    if _MARKUP.match(content):
        grid, origin = _read_web_page(content, request)
    else:
        grid, origin = read_adverts(content, request) or _read_delimited(content, request)
    return grid, replace(origin, encoding=encoding)


def _read_web_page(text: str, request: Request) -> Reading:
    # Imported late: few files need it, and start-up time counts.
    from .markup import markup_records

    grid = lay_out(iter(markup_records(text)), None, request.settings.header, request.is_training)
    return grid, Origin("web page", tells_hidden=False)


def _read_delimited(text: str, request: Request) -> Reading:
    settings = request.settings
    one_column = (settings.decimal or ".") if request.wanted_columns == 1 else None
    separator, records = split_text(text, settings.separator, one_column)
    grid = lay_out(records, separator, settings.header, request.is_training)
    return grid, Origin("text", separator=separator)
